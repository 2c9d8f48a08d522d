//! References to a tag, a section or a step that the prompt does not have.

mod sections;
mod steps;
mod tags;
mod titles;

use rustc_hash::FxHashSet;

use super::MOST_DEFECTS;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Message;
use crate::prompt::template::MarkerKind;
use crate::text::Span;

/// How many references of each kind are looked up in a message.
const MOST_REFERENCES: usize = 200;

struct Dangling {
    span: Span,
    summary: String,
    help: Option<String>,
}

pub fn check(context: &Context) -> Vec<Defect> {
    let messages = &context.prompt.messages;
    let mut markers = messages.iter().flat_map(|message| &message.template.markers);
    let is_complete = !markers.any(|marker| marker.kind == MarkerKind::Include);
    let mut seen = FxHashSet::default();
    let mut defects = Vec::new();
    for message in messages {
        let mut found = steps::check(context, message, is_complete);
        if is_complete {
            found.extend(tags::check(context, message));
            found.extend(sections::check(context, message));
        }
        defects.extend(
            found.into_iter().filter(|found| seen.insert(found.summary.clone())).map(|found| defect(message, found)),
        );
    }
    defects.truncate(MOST_DEFECTS);
    defects
}

fn defect(message: &Message, Dangling { span, summary, help }: Dangling) -> Defect {
    let defect = Defect::new(&summary).at(message.locate(span), "referred to here").subject(summary);
    help.into_iter().fold(defect, Defect::help)
}
