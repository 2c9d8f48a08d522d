//! The same instruction twice.

use super::is_in_full_view;
use super::pairs::{Instruction, MOST_FINDINGS, Recent};
use super::said::{self, Said};
use crate::lexicon::lists::{duplicate_instruction as lists, wording};
use crate::lint::context::Context;
use crate::lint::defect::{Defect, Edit, Fix, Safety};
use crate::lint::rules::is_embedded;
use crate::prompt::Message;
use crate::prompt::document::asks::Term;
use crate::prompt::document::prose::Mood;
use crate::text::Span;

/// In running text, a repeat further off than this many blocks or sentences is a reminder, or a step taken again.
const NEAR_BLOCKS: usize = 2;
const NEAR_SENTENCES: usize = 8;

pub fn check(context: &Context) -> Vec<Defect> {
    let (is_short, is_terse) = (!is_embedded(context) && said::is_short(context.prompt), is_in_full_view(context));
    let repeats = context.prompt.messages.iter().flat_map(|message| repeats_in(message, is_short, is_terse));
    let describe = |(first, again): (Instruction, Instruction)| {
        let verdict =
            if first.said.text() == again.said.text() { "is given twice" } else { "repeats an earlier instruction" };
        Defect::new(format!("\"{}\" {verdict}", again.said.quote(context)))
            .at(again.said.place(), "again here")
            .at(first.said.place(), "first here")
            .fix(removal(context, first.said, again.said))
    };
    repeats.take(MOST_FINDINGS).map(describe).collect()
}

fn repeats_in(
    message: &Message,
    is_short: bool,
    is_terse: bool,
) -> impl Iterator<Item = (Instruction<'_>, Instruction<'_>)> {
    let mut earlier = Recent::with_capacity(message.document.asks(message.as_str()).all.len());
    Instruction::all_of(message).filter(|it| it.ask.gist != 0).filter_map(move |again| {
        let same = earlier.under(again.ask.gist).iter().copied().find(|&first| is_repeat(first, again, is_short));
        let first = same.or_else(|| if is_terse { nearly_same(message, again) } else { None });
        let first = first.filter(|_| is_terse || !is_stressed(again.said));
        if first.is_none() {
            earlier.add(again.ask.gist, again);
        }
        Some((first?, again))
    })
}

/// An earlier instruction that differs only in naming what the task is about: "Use bullets" and "Write the summary
/// in bullets". It looks at every pair, so it is for short prompts.
fn nearly_same<'a>(message: &'a Message, again: Instruction<'a>) -> Option<Instruction<'a>> {
    let mut earlier = Instruction::all_of(message).take_while(|it| it.ask.sentence < again.ask.sentence);
    let task = earlier.next()?;
    let adds_nothing = |fewer: Instruction, more: Instruction| {
        let clause = more.said.clause();
        let is_implied = |term: &Term| {
            task.has_term(term.key) && !clause.has_at(term.word, wording::PART) || clause.has_at(term.word, lists::SOFT)
        };
        fewer.ask.gist != 0
            && fewer.full_terms().all(|term| more.has_term(term.key))
            && !fewer.full_terms().all(|term| task.has_term(term.key))
            && more.full_terms().count() <= fewer.full_terms().count() + 2
            && more.full_terms().filter(|term| !fewer.has_term(term.key)).all(is_implied)
    };
    earlier.find(|&first| (adds_nothing(first, again) || adds_nothing(again, first)) && is_repeat(first, again, true))
}

fn is_repeat<'a>(first: Instruction<'a>, again: Instruction<'a>, is_short: bool) -> bool {
    let pair = [first, again];
    let is_alike = first.ask.negative == again.ask.negative
        && first.points_like(again)
        && first.shares_scope(again, is_short)
        && first.is_for_same_party(again);
    if !is_alike || pair.iter().any(|it| is_marker(it.said)) {
        return false;
    }
    let is_adjacent = first.ask.sentence + 1 == again.ask.sentence;
    if !is_adjacent && pair.iter().any(|&it| is_step(it) || !is_short && points_back(it)) {
        return false;
    }
    // Under a condition, the same words in another order are the opposite case.
    let keys = |it: Instruction<'a>| it.terms.iter().map(|term| term.key);
    if again.said.sentence.condition.is_some() && !is_short && !keys(first).eq(keys(again)) {
        return false;
    }
    let is_one_section = first.said.block().section == again.said.block().section;
    if is_short {
        return !is_ruled_off(first.said, again.said)
            && (is_one_section || !surround_input(first.said, again.said))
            && is_same_act(first, again);
    }
    // What follows other words on a line belongs to them, as in rules for parallel fields.
    let stands_alone = |it: &Instruction| it.said.sentence.starts_line && it.said.sentence.verb.is_some();
    // In a long prompt, a rule that returns in another section is a reminder that its author wants.
    let is_one_passage = is_one_section && !is_parted(first.said, again.said) && !first.said.introduces();
    is_one_passage
        && (is_adjacent || pair.iter().all(stands_alone) && are_side_by_side(first, again))
        && is_plainly_same_rule(first, again)
}

/// Whether the two are rules of one list, or lines of a passage in which no label starts a new subject.
fn are_side_by_side(first: Instruction, again: Instruction) -> bool {
    let (message, block) = (again.said.message, again.said.block());
    if let Some((list, item)) = block.item {
        // Items can open alike and go on to different things.
        if sequel(first.said) != sequel(again.said) {
            return false;
        }
        let is_numbered = message.document.layout.lists[list].items[item].number.is_some();
        // A procedure takes a small step, such as "Report back", as often as it needs to.
        return !is_numbered || again.ask.negative || said::length(again.said.clause()) > 4;
    }
    let mut between = (first.ask.sentence + 1..again.ask.sentence).filter_map(|index| Said::at(message, index));
    again.said.sentence.block - first.said.sentence.block <= NEAR_BLOCKS
        && between.size_hint().1 <= Some(NEAR_SENTENCES)
        && between.all(|said| said.clause().position(|word| word.is(':')).is_none())
}

/// The next sentence of the same block.
fn sequel(said: Said<'_>) -> Option<&str> {
    said.next().filter(|next| next.sentence.block == said.sentence.block).map(Said::text)
}

/// Whoever repeats a rule in capitals means to.
fn is_stressed(said: Said) -> bool {
    let mut words = said.text().split(' ').filter(|word| word.len() > 2 && word.is_ascii());
    let is_shouted =
        |word: &str| word.bytes().any(|byte| byte.is_ascii_uppercase()) && !word.contains(char::is_lowercase);
    words.next().is_some_and(is_shouted) && words.any(is_shouted)
}

/// Light words can carry the difference in a few words, in a path or in an equation.
fn is_plainly_same_rule(first: Instruction, again: Instruction) -> bool {
    let has_mark = |it: Instruction, mark| it.said.clause().position(|word| word.is(mark)).is_some();
    let is_rule = again.said.sentence.mood != Mood::Practice || first.said.text() == again.said.text();
    let says_enough = first.full_terms().count() > 3 && first.terms.len().abs_diff(again.terms.len()) < 2;
    is_rule
        && !has_mark(again, '=')
        && said::length(again.said.clause()) > 2
        && (says_enough && !has_mark(first, '/') || first.is_worded_like(again) && first.terms.len() > 1)
}

/// A lead, a slot, a lone word or a line such as "END EXAMPLES" marks a place and asks for nothing.
fn is_marker(said: Said) -> bool {
    let length = said::length(said.clause());
    let is_in_capitals = || said.text().bytes().all(|byte| byte.is_ascii_uppercase() || byte == b' ');
    said.clause().ends_with(':')
        || said.clause().ends_with(']') && said.text().starts_with('[')
        || length < 2
        || length <= 3 && is_in_capitals()
}

/// Whether a procedure may rightly take this step again further on.
fn is_step(it: Instruction) -> bool {
    let clause = it.said.clause();
    let names_step =
        |verb: usize| clause.has_at(verb, lists::STEP) || clause.from(verb.saturating_sub(4)).has(lists::STEP_ENDING);
    !it.ask.negative && !clause.has(lists::STANDING) && it.said.sentence.verb.is_some_and(names_step)
}

/// In a few words, "it" or "this" is whatever stands before them. A longer sentence names its own subject.
fn points_back(it: Instruction) -> bool {
    it.said.clause().has(lists::POINTING) && said::length(it.said.clause()) < 8
}

/// Saying the task again in a section after a long input is a known technique.
fn surround_input(first: Said, again: Said) -> bool {
    let between = first.sentence.span.cover(again.sentence.span);
    first.message.template.variables.iter().any(|variable| between.contains(variable.span))
}

/// A rule across the page parts the variants of a prompt.
fn is_ruled_off(first: Said, again: Said) -> bool {
    first.sentence.span.cover(again.sentence.span).of(first.message.as_str()).matches("\n---").count() % 2 == 1
}

/// With one term in common, the verb has to agree too: "Use French" and "Mention French" differ.
fn is_same_act(first: Instruction, again: Instruction) -> bool {
    let answers = |it: Instruction| it.said.clause().has(lists::ANSWERING);
    let one_word = if first.said.clause().is_japanese() { 2 } else { 1 };
    first.full_terms().count() > one_word || first.ask.negative || answers(first) == answers(again)
}

/// Whether the two stand in different lists, which are then about different things.
fn is_parted(first: Said, again: Said) -> bool {
    let list = |said: Said| said.block().item.map(|(list, _)| list);
    list(first) != list(again)
}

/// Removes the later line, if it is the earlier one to the letter and has a line of the file to itself.
fn removal(context: &Context, first: Said, again: Said) -> Option<Fix> {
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
    let in_file = line_around(file, message.locate(own));
    let span = if in_file.of(file).trim() == own.of(text) {
        with_break_before(file, in_file)?
    } else {
        // In a quoted string, the break before the line is an escape.
        let escaped = message.locate(Span::new(line.start.checked_sub(1)?, line.end));
        (escaped.of(file).strip_prefix("\\n") == Some(line.of(text))).then_some(escaped)?
    };
    let edit = Edit { span, text: String::new() };
    Some(Fix { title: "Remove the repeated line".to_owned(), safety: Safety::Safe, edits: vec![edit] })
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
