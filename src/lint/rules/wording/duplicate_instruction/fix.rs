//! Removes a line that is given twice.

use crate::lexicon::lists::{clauses, duplicate_instruction as lists};
use crate::lint::context::Context;
use crate::lint::defect::{Edit, Fix, Safety};
use crate::lint::rules::wording::sentences::SentenceRef;
use crate::text::Span;

/// How many sentences may lie between a line and a repeat that is removed.
const FURTHEST: usize = 64;

/// Removes the later line, if it is the earlier one to the letter and has a line of the file to itself.
pub fn removal(context: &Context, first: SentenceRef, again: SentenceRef) -> Option<Fix> {
    let (message, file) = (again.message, context.file.text);
    let (text, layout) = (message.as_str(), &message.document.layout);
    let line = line_around(text, again.sentence.span);
    let item = again.block().item.map(|(list, item)| layout.lists[list].items[item]);
    let own = item.map_or(again.sentence.span, |item| item.marker.cover(again.sentence.span));
    let is_whole_item = item.is_none_or(|item| item.number.is_none() && item.span.trimmed(text) == own);
    let is_exact = line.of(text) == line_around(text, first.sentence.span).of(text) && line.trimmed(text) == own;
    if !is_exact || !is_whole_item || again.introduces() || first.block().section != again.block().section {
        return None;
    }
    if again.index != first.index + 1 && !stands_alone(first, again) {
        return None;
    }
    let in_file = line_around(file, message.locate(own));
    let span = if in_file.of(file).trim() == own.of(text) {
        with_break_before(file, in_file)?
    } else {
        // In a quoted string, the break before the line is an escape.
        let escaped = message.locate(Span::new(line.start.checked_sub(1)?, line.end));
        (escaped.of(file).strip_prefix("\\n") == Some(line.of(text))).then_some(escaped)?
    };
    let edit = Edit { span, text: String::new() };
    Some(Fix { title: crate::text!("wording-duplicate-fix"), safety: Safety::Safe, edits: vec![edit] })
}

/// Whether the repeat says the same in its own place as in the first. A line can take its object or its case from the
/// lines above, so those between the two must be plain rules that bring in neither.
fn stands_alone(first: SentenceRef, again: SentenceRef) -> bool {
    let clause = again.clause();
    let is_plain_rule = |it: SentenceRef| {
        it.instructs() && it.sentence.condition == first.sentence.condition && !it.clause().has(clauses::NEW_PIECE)
    };
    let names_its_object =
        if again.sentence.is_japanese { again.text().contains(['は', 'を']) } else { !clause.has_number() };
    let follow_like_lines = first.previous().zip(again.previous()).is_some_and(|(one, other)| act(one) == act(other));
    (1..=FURTHEST).contains(&again.index.saturating_sub(first.index))
        && names_its_object
        && !follow_like_lines
        && ![Some(again), again.next()].into_iter().flatten().any(|it| it.clause().has(lists::BACKWARD))
        && (first.index + 1..=again.index).filter_map(|at| SentenceRef::at(again.message, at)).all(is_plain_rule)
}

/// The verb of an English sentence, or what follows the object in a Japanese one.
fn act(sentence: SentenceRef<'_>) -> Option<&str> {
    match sentence.sentence.is_japanese {
        true => sentence.text().rsplit('を').next(),
        false => Some(sentence.clause().word(sentence.sentence.verb?)?.span().of(sentence.message.as_str())),
    }
}

/// Without its line break.
fn line_around(text: &str, span: Span) -> Span {
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let end = text.get(span.end..).and_then(|after| after.find(['\r', '\n'])).map_or(text.len(), |at| span.end + at);
    Span::new(start, end)
}

/// The line with the break before it, and with the blank line before that if another follows.
fn with_break_before(file: &str, line: Span) -> Option<Span> {
    fn without_break(text: &str) -> Option<&str> {
        text.strip_suffix('\n').map(|rest| rest.strip_suffix('\r').unwrap_or(rest))
    }
    let before = without_break(file.get(..line.start)?)?;
    let is_blank_after = file.get(line.end..)?.lines().nth(1).is_none_or(|next| next.trim().is_empty());
    let before = without_break(before).filter(|_| is_blank_after).unwrap_or(before);
    Some(Span::new(before.len(), line.end))
}
