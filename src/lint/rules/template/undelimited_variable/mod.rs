//! Outside text that nothing sets apart from the instructions.

mod around;

use rustc_hash::{FxHashMap, FxHashSet};

use self::around::{Around, NEARBY_BYTES, is_data};
use super::names::{Content, Name};
use super::{Use, one_per_name};
use crate::lexicon::lists::undelimited_variable as lists;
use crate::lint::context::Context;
use crate::lint::defect::{Defect, Edit, Fix, Safety};
use crate::lint::rules::is_embedded;
use crate::prompt::document::layout::{BlockKind, Section, SectionKind};
use crate::prompt::document::prose::Voice;
use crate::prompt::template::{MarkerKind, Variable};
use crate::prompt::{Message, Role};
use crate::text::Span;

/// Fewer words than this around the variables of a message are labels, and no instructions to mistake them for.
const MIN_OWN_WORDS: usize = 4;
/// In a message of more bytes than this, labels and blank lines are a layout that the author has chosen.
const LAID_OUT_BYTES: usize = 400;

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    let scalars: FxHashSet<&str> = prompt.inputs.declared.iter().filter(|it| it.scalar).map(|it| &*it.name).collect();
    let mut contents = FxHashMap::default();
    let mut bare: Vec<(&str, Use, Content)> = Vec::new();
    for message in prompt.messages.iter().filter(|it| !matches!(it.role, Role::Assistant | Role::Tool)) {
        let mut has_prose = None;
        let is_laid_out = is_embedded(context) || message.as_str().len() > LAID_OUT_BYTES;
        // A model's chat template puts whole messages between its own markers.
        if message.template.variables.iter().any(|it| it.path.starts_with("system_")) {
            continue;
        }
        for variable in message.template.variables.iter().filter(|it| it.printed && !scalars.contains(&*it.path)) {
            let content = *contents
                .entry((&*variable.path, is_laid_out))
                .or_insert_with(|| outside_text(&variable.path, is_laid_out));
            let Some(content) = content else { continue };
            if *has_prose.get_or_insert_with(|| has_own_prose(message))
                && is_bare(message, variable, content, is_laid_out)
            {
                let place = Use { message, span: variable.span };
                // Labels part the fields of a run from each other, so one finding stands for the run.
                match bare.last_mut().filter(|(_, previous, _)| are_fields_of_one_run(*previous, place)) {
                    Some((.., Content::Sure)) if content != Content::Sure => {}
                    Some(previous) => *previous = (&variable.path, place, content),
                    None => bare.push((&variable.path, place, content)),
                }
            }
        }
    }
    let mut places = FxHashMap::<&str, Vec<Use>>::default();
    bare.iter().for_each(|&(path, place, _)| places.entry(path).or_default().push(place));
    one_per_name(bare.into_iter(), "nothing marks where it starts and ends", |path, first, _| {
        let name = path.rsplit('.').next().unwrap_or(path);
        let tag: String = name.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        let written = first.quote(context);
        Defect::new(format!("`{written}` pastes outside text among the instructions, with no delimiter"))
            .help(format!("Put it between tags, as in `<{tag}>{written}</{tag}>`, or in a message of its own."))
            .fix(places.get(path).and_then(|places| wrapping(context, &tag, places)))
    })
}

/// What the name says of the value, if that is text to be set apart. A request is meant to be obeyed, and where the
/// author has laid the message out, a name that could stand for the program's own text is no evidence.
fn outside_text(path: &str, is_laid_out: bool) -> Option<Content> {
    let name = Name::of(path);
    name.content().filter(|&content| match is_laid_out {
        true => matches!(content, Content::Sure | Content::WhenAlone) && !name.ends_in(lists::SHORT),
        false => content == Content::Sure || !name.ends_in(lists::REQUEST),
    })
}

fn are_fields_of_one_run(first: Use, second: Use) -> bool {
    let gap = Span::new(first.span.end, second.span.start).of(first.message.as_str());
    std::ptr::eq(first.message, second.message)
        && gap.len() < NEARBY_BYTES
        && gap.contains('\n')
        && gap.contains([':', '：'])
        && gap.lines().all(|line| is_data(line.trim()))
}

/// `None` inside Semantic Kernel's XML, and where the file spells the variable outside the string, as in `"a" + b`.
fn wrapping(context: &Context, tag: &str, places: &[Use]) -> Option<Fix> {
    let file = context.file.text;
    if !tag.starts_with(char::is_alphabetic) || file.contains("<message role=") {
        return None;
    }
    let mut edits = Vec::new();
    for place in places {
        let (span, written) = (place.message.locate(place.span), place.span.of(place.message.as_str()));
        if span.of(file) != written || !written.ends_with('}') {
            return None;
        }
        edits.push(Edit { span: Span::new(span.start, span.start), text: format!("<{tag}>") });
        edits.push(Edit { span: Span::new(span.end, span.end), text: format!("</{tag}>") });
    }
    Some(Fix { title: format!("Put the variable between <{tag}> tags"), safety: Safety::Suggestion, edits })
}

/// Whether the author says anything in the message, besides labels.
fn has_own_prose(message: &Message) -> bool {
    let (prose, text) = (&message.document.prose, message.as_str());
    prose.sentences.iter().filter(|sentence| sentence.voice == Voice::Author).any(|sentence| {
        let own = prose.words_of(sentence).iter().filter(|word| !word.quoted).count();
        let is_label = sentence.span.of(text).ends_with(['}', ':', '：']) && own < 2 * MIN_OWN_WORDS;
        sentence.is_instruction() && own > 1 || own >= MIN_OWN_WORDS && !is_label
    })
}

fn is_bare(message: &Message, variable: &Variable, content: Content, is_laid_out: bool) -> bool {
    let (text, layout, span) = (message.as_str(), &message.document.layout, variable.span);
    let block = span.find_in(&layout.blocks, |block| block.span);
    let is_apart = block.is_some_and(|block| block.kind != BlockKind::Paragraph)
        || layout.sections_around(layout.section_at(span.start)).any(|it| is_own_element(message, it));
    let is_latex = text[..span.start].ends_with("\\end") || text[..span.start].ends_with("\\begin");
    if is_apart || is_latex || is_encoded(span.of(text)) || is_optional_section(message, span) {
        return false;
    }
    let around = Around::of(text, span);
    let runs_on = || !around.is_ruled_off_below() && is_instruction_next(message, span);
    let label_ends_in = |list| Name::of(around.label()).ends_in(list);
    let is_ordered = || message.document.prose.sentence_at(span).is_some_and(|it| it.is_instruction());
    let is_field = || around.label().ends_with([':', '：']) && !is_ordered();
    let counts = match content {
        Content::WhenAlone if !around.is_alone() => false,
        _ if is_laid_out => {
            (around.is_wedged() || !is_field() && around.meets_prose() && runs_on()) && !label_ends_in(lists::ORDER)
        }
        Content::Sure => around.is_inline() || around.is_prose_next() || follows_instruction(message, span),
        Content::WhenAlone => true,
        Content::Likely => !around.is_inline() && runs_on() && !label_ends_in(lists::ONE_LINE),
        Content::Short => around.is_alone() && !around.is_under_delimiter() && runs_on(),
    };
    counts && !around.is_delimited()
}

/// Whether an instruction leads straight into the value, with no label between them.
fn follows_instruction(message: &Message, span: Span) -> bool {
    let sentences = &message.document.prose.sentences;
    sentences[..sentences.partition_point(|it| it.span.start < span.start)].last().is_some_and(|it| it.is_instruction())
}

/// Whether the author goes on instructing soon after the span.
fn is_instruction_next(message: &Message, span: Span) -> bool {
    let following = message.document.prose.sentences_within(Span::new(span.end, span.end + NEARBY_BYTES));
    following.iter().any(|sentence| sentence.is_instruction())
}

/// A value that is all of a conditional block is mostly a section that code has already laid out.
fn is_optional_section(message: &Message, span: Span) -> bool {
    let markers = &message.template.markers;
    let index = markers.partition_point(|marker| marker.span.start < span.start);
    let Some([open, _, close]) = markers.get(index.saturating_sub(1)..).and_then(|rest| rest.first_chunk()) else {
        return false;
    };
    let is_blank = |start, end| Span::new(start, end).trimmed(message.as_str()).is_empty();
    open.kind == MarkerKind::If
        && matches!(close.kind, MarkerKind::End | MarkerKind::Else)
        && is_blank(open.span.end, span.start)
        && is_blank(span.end, close.span.start)
}

/// A tag around the whole prompt, or around its instructions, sets nothing apart.
fn is_own_element(message: &Message, section: &Section) -> bool {
    let name = section.title.of(message.as_str()).trim_end_matches('s');
    let is_for_instructions =
        ["instruction", "task", "system", "rule", "指示"].iter().any(|it| it.eq_ignore_ascii_case(name));
    let sentences = message.document.prose.sentences_within(section.span).iter().take(12);
    let allowed = if is_for_instructions { 0 } else { 2 };
    section.kind == SectionKind::Element && sentences.filter(|it| it.is_instruction()).count() <= allowed
}

fn is_encoded(marker: &str) -> bool {
    ["json", "JSON", "dump", "!r}", "repr(", "xml", "quote"].iter().any(|sign| marker.contains(sign))
}
