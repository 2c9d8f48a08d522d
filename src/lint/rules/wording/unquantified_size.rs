//! An output size with no number.

use super::is_in_full_view;
use super::said::{self, Said};
use crate::lexicon::lists::{grammar, sizes, unquantified_size as lists, wording};
use crate::lexicon::{Class, Clause, Cue, List, number_at};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::prose::{Mood, Voice};

const UNITS: [List; 6] =
    [sizes::CHARACTERS, sizes::WORDS, sizes::SENTENCES, sizes::PARAGRAPHS, sizes::LINES, sizes::OTHER_UNIT];

/// How many words may stand between a verb and the size that it asks for.
const REACH: usize = 5;
/// More words than this after an "and" are a further demand, beside which the size is a passing remark.
const MOST_JOINED_WORDS: usize = 5;

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    if !is_in_full_view(context) || prompt.output.declared {
        return Vec::new();
    }
    let makes_a_piece =
        said::authored(prompt).any(|said| said.sentence.is_instruction() && said.clause().has(lists::MAKING));
    let sized = said::authored(prompt).filter_map(|said| Some((said, size_word(said, makes_a_piece)?)));
    let sized: Vec<_> = sized.collect();
    let shows_size = || said::all(prompt).any(|said| said.sentence.voice == Voice::Example);
    if sized.is_empty() || shows_size() {
        return Vec::new();
    }
    let has_length = said::authored(prompt).any(gives_length);
    let is_open = |&(said, cue): &(Said, Cue)| match cue.list {
        lists::AMOUNT => !gives_count(said) && !said.next().is_some_and(gives_count) && !gives_length(said),
        _ => !has_length && !gives_count(said),
    };
    let open: Vec<_> = sized.into_iter().filter(is_open).map(|(said, cue)| said.phrase(cue)).collect();
    said::one_finding(context, &open, "how much?", |phrase| format!("\"{phrase}\" asks for a size without a number"))
}

/// The phrase with which the sentence sizes the answer. Where no piece of writing is asked for, "be concise" sets
/// the tone of a conversation and not a size.
fn size_word(said: Said, makes_a_piece: bool) -> Option<Cue> {
    let (sentence, whole) = (said.sentence, said.clause());
    let is_clipped = sentence.mood == Mood::Statement && whole.has(lists::CLIPPED);
    let hands_over = sentence.mood == Mood::Practice && whole.has(wording::INPUT);
    if !(sentence.is_instruction() || is_clipped)
        || hands_over
        || (sentence.condition.is_some() || whole.has(lists::ABOUT_TONE)) && whole.has(lists::TONE)
        || said.introduces() && whole.has(lists::SHAPED)
    {
        return None;
    }
    let clause = whole.from(sentence.main);
    let is_free = |&cue: &Cue| {
        !clause.overlaps(cue, lists::FIXED_TERM)
            && !describes_input(clause, cue)
            && !is_in_passing(clause, cue)
            && (makes_a_piece || !clause.overlaps(cue, lists::TONE))
            && (is_clipped || is_what_is_asked(said, clause, cue))
    };
    let find = |list| clause.all(list).find(is_free).and_then(|cue| clause.at(cue.words().start, list));
    let amount = || find(lists::AMOUNT).filter(|_| !sentence.negative);
    find(lists::SURE).or_else(|| find(lists::LENGTH)).or_else(amount)
}

fn is_in_passing(clause: Clause, cue: Cue) -> bool {
    let joint = clause.from(cue.words().end).first(grammar::CONJUNCTION);
    joint.is_some_and(|joint| said::length(clause.from(joint.words().start)) > MOST_JOINED_WORDS)
}

/// Whether the phrase sizes the very thing that the sentence asks for, and not some detail of it.
fn is_what_is_asked(said: Said, clause: Clause, cue: Cue) -> bool {
    let (start, end) = (cue.words().start, cue.words().end);
    if clause.is_japanese() {
        let rest = clause.from(end);
        let asks = if cue.list == lists::AMOUNT { lists::OFFERING } else { lists::PRODUCING };
        return cue.list == lists::SURE
            || said::length(rest) <= REACH + 2 && (rest.has(asks) || clause.overlaps(cue, asks));
    }
    let verb = said.sentence.verb.unwrap_or(clause.start);
    let between = clause.from(verb).before(start);
    let is_near =
        between.len() <= REACH && !between.has(grammar::CONJUNCTION) && between.position(|word| word.is(',')).is_none();
    let is_one_of_several = [end, start.saturating_sub(1)].iter().any(|&at| clause.has_at(at, lists::JOINING));
    let is_last = clause.word(end).is_none_or(|next| next.class == Class::Mark) || clause.has_at(end, lists::TRAILING);
    match cue.list {
        lists::AMOUNT => {
            is_near && between.has(lists::OFFERING) || clause.from(end).before(end + 3).has(lists::TEXT_UNIT)
        }
        _ if is_one_of_several && clause.overlaps(cue, lists::TONE) => false,
        lists::SURE => is_near || is_last,
        _ => {
            let sizes_text = is_last || start < verb || clause.from(end).before(end + REACH).has(lists::PIECE);
            sizes_text
                && is_near
                && (is_last || !said.sentence.negative)
                && (clause.has(lists::PRODUCING) || said.sentence.mood == Mood::Requirement)
        }
    }
}

/// "The long report", "a summary of a short story" and "長めの議事録を読み" are not about the answer.
fn describes_input(clause: Clause, cue: Cue) -> bool {
    let (start, end) = (cue.words().start, cue.words().end);
    let article = clause.ending_before(start, grammar::ARTICLE).map_or(start, |article| article.words().start);
    let before = clause.before(start);
    clause.ending_before(start, lists::GIVEN).is_some()
        || clause.ending_before(article, lists::GIVEN).is_some()
        || before.has(lists::READING) && !before.has(lists::PRODUCING)
        || clause.from(end).before(end + 14).has(lists::READ_AFTER)
        || before.has(wording::INPUT) && !before.has(lists::PRODUCING) && clause.has(grammar::FINITE)
}

/// The word after each number in the sentence, but for one that describes the input: "the 40-page report".
fn numbers(said: Said) -> impl Iterator<Item = usize> {
    let clause = said.clause();
    let own = (clause.start..clause.end)
        .filter(move |&index| clause.ending_before(index, grammar::DEFINITE).is_none() || clause.has(sizes::AT_MOST));
    own.filter_map(move |index| Some(number_at(clause, index, said.message.as_str())?.1))
}

fn gives_length(said: Said) -> bool {
    let clause = said.clause();
    let is_unit = |index| UNITS.iter().any(|&unit| clause.has_at(index, unit));
    let is_about_input = !said.sentence.is_instruction()
        && clause.has_any(&[wording::INPUT, lists::DESCRIBING])
        && !clause.has_any(&[sizes::AT_MOST, sizes::AT_LEAST, wording::SETTING, lists::AIM]);
    let is_variable = |index: usize| clause.word(index).is_some_and(|word| word.quoted) && is_unit(index + 1);
    clause.has(lists::MEASURED)
        || !is_about_input
            && (numbers(said).any(|after| (after..after + 3).any(is_unit))
                || (clause.start..clause.end).any(is_variable))
        || clause.has(wording::SETTING) && numbers(said).next().is_some()
}

fn gives_count(said: Said) -> bool {
    let clause = said.clause();
    let is_bounded = clause.has_any(&[sizes::AT_MOST, sizes::AT_LEAST, lists::AIM]);
    numbers(said).any(|after| {
        let stands_alone = clause.word(after).is_none_or(|word| [')', ',', '.'].iter().any(|&mark| word.is(mark)));
        is_bounded
            || stands_alone
            || (after..after + 2).any(|at| clause.has_at(at, lists::DURATION))
            || clause.has_at(after, sizes::COUNTER)
            || clause.has_at(after, sizes::RANGE) && !clause.is(after, '-')
    })
}
