//! The rule hidden-characters.

mod characters;

use std::collections::{BTreeMap, BTreeSet};

use self::characters::{Hidden, Kind};
use super::Scope;
use crate::lint::context::FileContext;
use crate::lint::defect::Defect;
use crate::lint::{Edit, Fix, Safety, Severity};
use crate::order::Order;
use crate::prompt::Medium;
use crate::prompt::document::prose::Voice;
use crate::text::Span;
use crate::{message, text};

pub fn check(file: &FileContext) -> Vec<Defect> {
    let mut found = characters::find(file.text);
    found.extend(escaped(file));
    if found.iter().any(|hidden| hidden.kind == Kind::Garbled && is_named(&file.text[hidden.span.end..])) {
        found.retain(|hidden| hidden.kind != Kind::Garbled);
    }
    if found.is_empty() {
        return Vec::new();
    }
    found.order_by_key(|hidden| hidden.span);
    found.dedup_by(|next, kept| kept.span.overlaps(next.span));

    let shown = shown(file);
    for hidden in found.iter_mut().filter(|hidden| hidden.kind == Kind::Stray && shown.contains(&hidden.span.start)) {
        hidden.kind = Kind::Parting;
    }

    let scope = Scope::of(file);
    // The other values of a JSON or YAML file are not sent, so only what is critical matters there.
    let sent = if file.parsed.medium() == Medium::Data { Scope::of_prompts(file) } else { Scope(None) };
    found.retain(|hidden| hidden.kind <= Kind::Reordering || sent.holds(hidden.span));
    let first_messages = file.parsed.prompts.iter().filter_map(|prompt| prompt.messages.first());
    let mut starts: Vec<usize> = first_messages.map(|message| message.text.extent().start).collect();
    starts.sort_unstable();
    let mut by_prompt = BTreeMap::<usize, Vec<Hidden>>::new();
    for hidden in found.into_iter().filter(|hidden| scope.holds(hidden.span)) {
        let prompt = starts.partition_point(|&start| start <= hidden.span.start).saturating_sub(1);
        by_prompt.entry(prompt).or_default().push(hidden);
    }
    by_prompt.into_values().map(defect).collect()
}

/// Whether the words after a character show that the prompt is about it.
fn is_named(after: &str) -> bool {
    ["symbol", "character", "記号", "という文字"].iter().any(|noun| after.trim_start_matches(' ').starts_with(noun))
}

/// Where the file has hidden characters in a quote or a sample, which may be there to show them.
fn shown(file: &FileContext) -> BTreeSet<usize> {
    let messages = file.parsed.prompts.iter().flat_map(|prompt| &prompt.messages);
    let starts = messages.flat_map(|message| {
        let prose = &message.document.prose;
        let is_shown =
            |span| prose.is_quoted(span) || prose.sentence_at(span).is_some_and(|it| it.voice != Voice::Author);
        let spans = characters::find(message.as_str()).into_iter().map(|hidden| hidden.span);
        spans.filter(move |&span| is_shown(span)).map(|span| message.locate(span).start)
    });
    starts.collect()
}

/// Tools that save JSON and YAML escape what was pasted in. In a program, an escape is the author's own choice.
fn escaped(file: &FileContext) -> Vec<Hidden> {
    if file.parsed.medium() != Medium::Data {
        return Vec::new();
    }
    let messages = file.parsed.prompts.iter().flat_map(|prompt| &prompt.messages);
    let located = messages.flat_map(|message| {
        let found = characters::find(message.as_str()).into_iter();
        found.map(|hidden| Hidden { span: message.locate(hidden.span), ..hidden })
    });
    located.filter(|hidden| hidden.span.of(file.text).starts_with('\\')).collect()
}

fn defect(mut found: Vec<Hidden>) -> Defect {
    found.order_by_key(|hidden| hidden.kind);
    let gravest = found[0].kind;
    let is_stray = |kind| (Kind::Stray..=Kind::Control).contains(&kind);
    let count = found.iter().filter(|it| it.kind == gravest || is_stray(it.kind) && is_stray(gravest)).count();
    let (message, severity) = match gravest {
        Kind::Smuggled => (message!("safety-smuggled"), Severity::Critical),
        Kind::Reordering => (message!("safety-reordering"), Severity::Critical),
        Kind::LookAlike(_) => (message!("safety-look-alike"), Severity::Warning),
        Kind::Stray | Kind::Parting | Kind::Control => (message!("safety-stray"), Severity::Warning),
        Kind::Garbled => (message!("safety-garbled"), Severity::Warning),
    };
    let message = if count > 1 { message!("safety-in-places", message, count) } else { message };
    let defect = Defect::new(message).severity(severity).subject("").fix(fix(&found));
    found.iter().fold(defect, |defect, hidden| defect.at(hidden.span, format!("U+{:04X}", u32::from(hidden.first))))
}

/// What is safe comes first; the next run then suggests the rest.
fn fix(found: &[Hidden]) -> Option<Fix> {
    let edit = |span: Span, kind| match kind {
        Kind::LookAlike(latin) => Edit { span, text: latin.to_string() },
        _ => Edit { span, text: String::new() },
    };
    let has_strays = found.iter().any(|hidden| hidden.kind == Kind::Stray);
    let chosen = found.iter().filter(|hidden| hidden.kind == Kind::Stray || !has_strays && hidden.kind < Kind::Control);
    let mut edits: Vec<Edit> = chosen.map(|hidden| edit(hidden.span, hidden.kind)).collect();
    edits.order_by_key(|edit| edit.span);
    let (title, safety) = match found[0].kind {
        _ if has_strays => (text!("safety-remove-strays"), Safety::Safe),
        Kind::LookAlike(_) => (text!("safety-write-latin"), Safety::Suggestion),
        _ => (text!("safety-remove-invisible"), Safety::Suggestion),
    };
    (!edits.is_empty()).then_some(Fix { title, safety, edits })
}
