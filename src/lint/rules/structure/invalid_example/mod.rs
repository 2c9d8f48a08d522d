//! Examples of JSON and YAML that do not parse.

mod json;
mod yaml;

use super::{MOST_DEFECTS, markers_within};
use crate::lexicon::List;
use crate::lexicon::lists::invalid_example as lists;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Message;
use crate::prompt::document::layout::BlockKind;
use crate::prompt::document::prose::Voice;
use crate::prompt::template::MarkerKind;
use crate::text::Span;

/// Longer examples are data, and are not read.
const MAX_EXAMPLE_BYTES: usize = 64 << 10;

struct Flaw {
    span: Span,
    language: &'static str,
    /// Completes "The example is not valid JSON: ".
    cause: String,
}

/// One defect for each kind of flaw, since examples are copied from each other.
pub fn check(context: &Context) -> Vec<Defect> {
    let mut kinds: Vec<(String, Vec<Span>)> = Vec::new();
    for message in &context.prompt.messages {
        for flaw in flaws(context, message) {
            let summary = format!("The example is not valid {}: {}", flaw.language, flaw.cause);
            match kinds.iter_mut().find(|(known, _)| *known == summary) {
                Some((_, places)) => places.push(message.locate(flaw.span)),
                None => kinds.push((summary, vec![message.locate(flaw.span)])),
            }
        }
    }
    let defect = |(summary, places): (String, Vec<Span>)| {
        places.into_iter().fold(Defect::new(&summary).subject(summary), |defect, place| defect.at(place, "here"))
    };
    kinds.into_iter().map(defect).collect()
}

fn flaws(context: &Context, message: &Message) -> Vec<Flaw> {
    let (text, layout) = (message.as_str(), &message.document.layout);
    let speaks_of_json = std::cell::LazyCell::new(|| {
        let mut cues = context.prompt.messages.iter().flat_map(|message| &message.document.prose.cues);
        context.prompt.output.json_mode.is_some() || cues.any(|cue| cue.list == lists::JSON)
    });
    let (mut flaws, mut done) = (Vec::new(), 0);
    for (index, block) in layout.blocks.iter().enumerate() {
        let fence = if let BlockKind::Fence(fence) = block.kind { layout.fences.get(fence) } else { None };
        let language = fence.map_or("", |fence| fence.language.of(text));
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(language));
        let known = flaws.len();
        if is(&["yaml", "yml"]) {
            flaws.extend(yaml::flaw(message, block.span).filter(|_| is_as_written(message, block.span)));
        } else if is(&["json", "jsonl", "jsonc", "", "text", "txt"]) && block.kind != BlockKind::Comment {
            let limit = fence
                .filter(|fence| fence.close.is_some())
                .map_or_else(|| unfenced_end(message, block.span), |f| f.body.end);
            for start in json::starts(text, block.span, is(&["json", "jsonl", "jsonc"])) {
                if start < done {
                    continue;
                }
                let span = Span::new(start, text.floor_char_boundary(limit.min(start + MAX_EXAMPLE_BYTES)));
                let reading = json::read(message, span);
                done = reading.end;
                let is_strict = is(&["json", "jsonl"]) || !is(&["jsonc"]) && *speaks_of_json;
                let is_called_json =
                    is(&["json", "jsonl"]) || !is(&["jsonc"]) && is_introduced_by(message, index, start, lists::JSON);
                let flaw = reading.flaw.filter(|flaw| flaw.counts(is_strict, is_called_json));
                let is_whole =
                    reading.end - start < MAX_EXAMPLE_BYTES && is_as_written(message, Span::new(start, reading.end));
                flaws.extend(flaw.filter(|_| is_whole).map(|flaw| Flaw {
                    span: flaw.span,
                    language: "JSON",
                    cause: flaw.kind.cause(),
                }));
            }
        }
        if flaws.get(known).is_some_and(|flaw| is_wrong_on_purpose(message, index, flaw.span)) {
            flaws.truncate(known);
        }
        if flaws.len() >= MOST_DEFECTS {
            break;
        }
    }
    flaws
}

/// Without a fence, an example can run on over several blocks, but not into a fence.
fn unfenced_end(message: &Message, block: Span) -> usize {
    let fences = &message.document.layout.fences;
    let next = fences.get(fences.partition_point(|fence| fence.open.start < block.start));
    next.map_or(message.as_str().len(), |fence| fence.open.start)
}

/// Whether no template statement decides which parts of the span are sent.
fn is_as_written(message: &Message, span: Span) -> bool {
    markers_within(message, span).iter().all(|marker| marker.kind == MarkerKind::Value)
}

/// Whether one of the two sentences before the offset has a phrase of the list.
fn is_introduced_by(message: &Message, block: usize, at: usize, list: List) -> bool {
    let prose = &message.document.prose;
    let before = &prose.sentences[..prose.sentences.partition_point(|sentence| sentence.span.start < at)];
    let mut leads = before.iter().rev().take(2).filter(|sentence| sentence.block + 2 >= block);
    leads.any(|sentence| prose.clause(sentence).with_quoted().has(list))
}

fn is_wrong_on_purpose(message: &Message, block: usize, flaw: Span) -> bool {
    let (layout, prose) = (&message.document.layout, &message.document.prose);
    let span = layout.blocks[block].span;
    let voice = prose.sentence_at(flaw).map_or(prose.voices[block], |sentence| sentence.voice);
    let is_paragraph = !layout.blocks[block].is_code();
    let before = prose
        .sentences
        .partition_point(|sentence| sentence.span.start <= if is_paragraph { flaw.start } else { span.start });
    let is_called_wrong = prose.sentences[..before].last().is_some_and(|lead| {
        let clause = prose.clause(lead);
        clause.all(lists::WRONG).any(|cue| !clause.overlaps(cue, lists::NOT_WRONG))
    });
    let has_wrong_comment = !is_paragraph
        && ["❌", "// Bad", "// BAD", "// Wrong", "// WRONG", "# Bad", "# BAD", "# Wrong", "# WRONG"]
            .iter()
            .any(|mark| span.of(message.as_str()).contains(mark));
    voice == Voice::BadExample
        || is_called_wrong
        || has_wrong_comment
        || is_introduced_by(message, block, span.start, lists::REPAIR)
}
