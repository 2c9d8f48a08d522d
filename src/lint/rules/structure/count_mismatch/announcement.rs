//! Tells a number that counts a list from one that counts anything else.

use crate::lexicon::lists::{count_mismatch as lists, grammar, verbs};
use crate::lexicon::{Class, Clause, Cue, Lists, Word};
use crate::prompt::Message;
use crate::prompt::document::layout::{BlockKind, leading_number};
use crate::prompt::document::prose::{Language, Mood, Sentence};
use crate::text::Span;

/// Every announcement has a phrase of one of these.
pub const SIGNS: Lists = Lists::of(&[lists::COUNTED, lists::NUMBER, lists::BOTH]);

const MOST_NUMBERS: usize = 6;
/// How many words can stand between a number and its noun, and between that noun and the list.
const NOUN_WORDS: usize = 5;
const TAIL_WORDS: usize = 12;

const ENGLISH_NUMBERS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const JAPANESE_NUMBERS: &str = "二三四五六七八九十";

pub struct Announcement {
    /// The number and its noun.
    pub span: Span,
    pub count: usize,
    /// The number's first word, and the word after the noun.
    pub words: std::ops::Range<usize>,
    pub direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// "The following three rules".
    Ahead,
    /// "These three rules", "in three steps": usually ahead.
    Unstated,
    /// "Offer three routes:", which counts the list only if that names things.
    Possible { is_to_be_made: bool },
    /// "The three rules above".
    Back,
    /// "日付、金額、件名の3項目".
    InSentence,
}

pub fn read(message: &Message, sentence: &Sentence) -> Option<Announcement> {
    let clause = message.document.prose.clause(sentence);
    let is_heading = message.document.layout.blocks[sentence.block].kind == BlockKind::Heading;
    let announced = |cue: Cue, is_japanese: bool| {
        let (text, start) = (message.as_str(), cue.words().start);
        let count = value(clause.word(start)?.span().of(text)).filter(|count| (2..=20).contains(count))?;
        if clause.ending_before(start, lists::INEXACT_BEFORE).is_some() {
            return None;
        }
        let is_chinese = is_japanese && message.document.prose.language == Language::Other;
        if is_chinese || !is_japanese && is_in_name(text, clause, start) {
            return None;
        }
        let (end, direction) =
            if is_japanese { japanese(clause, cue)? } else { english(text, clause, start, is_heading, sentence.mood)? };
        Some(Announcement { span: clause.from(start).before(end).span(), count, words: start..end, direction })
    };
    let counted = clause.all(lists::COUNTED).take(MOST_NUMBERS).find_map(|cue| announced(cue, true));
    let both = || {
        let words = clause.first(lists::BOTH)?.words();
        let end = noun_end(message.as_str(), clause, words.end - 1).filter(|&end| clause.is(end, ':'))?;
        Some(Announcement {
            span: clause.from(words.start).before(end).span(),
            count: 2,
            words: words.start..end,
            direction: Direction::Ahead,
        })
    };
    counted.or_else(|| clause.all(lists::NUMBER).take(MOST_NUMBERS).find_map(|cue| announced(cue, false))).or_else(both)
}

fn value(word: &str) -> Option<usize> {
    let english = || ENGLISH_NUMBERS.iter().position(|number| number.eq_ignore_ascii_case(word));
    let spelled = || english().or_else(|| JAPANESE_NUMBERS.chars().position(|number| word.starts_with(number)));
    let digits = || leading_number(word).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number as usize);
    digits().or_else(|| spelled().map(|index| index + 2))
}

/// Whether digits are part of a name, as in "Rails 7 features", "3D charts" or "02_notes".
fn is_in_name(text: &str, clause: Clause, index: usize) -> bool {
    let Some(number) = clause.word(index).filter(|word| word.class == Class::Number) else { return false };
    let is_name = |word: &Word| {
        let opens_sentence = index == clause.start + 1 && (word.is_in(verbs::VERB) || word.is_in(grammar::DETERMINER));
        word.span().of(text).starts_with(char::is_uppercase) && !opens_sentence
    };
    number.span().of(text).starts_with('0')
        || clause.word(index + 1).is_some_and(|next| next.class == Class::Latin && next.start == number.end)
        || clause.word(index.wrapping_sub(1)).is_some_and(is_name)
}

/// Whether other words than the number introduce what follows.
fn points_elsewhere(part: Clause) -> bool {
    part.all(lists::ELSEWHERE).any(|cue| !part.overlaps(cue, lists::IN_ORDER))
}

fn english(text: &str, clause: Clause, number: usize, is_heading: bool, mood: Mood) -> Option<(usize, Direction)> {
    let is_after = |list| clause.ending_before(number, list).is_some();
    if let Some(all) = clause.at(number.wrapping_sub(1), lists::ALL_OF) {
        return Some((all.words().end - 1, Direction::Ahead));
    }
    let is_bare = is_after(lists::AHEAD) && clause.is(number + 1, ':');
    let is_unit_listed = (is_after(lists::AHEAD) || is_after(lists::PRESENTING)) && clause.is(number + 2, ':');
    let end = match () {
        () if is_bare => number + 1,
        () if is_unit_listed && clause.has_at(number + 1, lists::UNIT) => number + 2,
        () => noun_end(text, clause, number)?,
    };
    if is_after(lists::BACK)
        || clause.at(end, lists::BACK_AFTER).is_some_and(|cue| !clause.has_at(cue.words().end, grammar::DETERMINER))
    {
        return Some((end, Direction::Back));
    }
    let colon = clause.from(end).position(|word| word.is(':'));
    let tail = clause.from(end).before(colon.unwrap_or(clause.end));
    let pointer = clause.at(end, lists::AHEAD_AFTER);
    if points_elsewhere(tail.from(pointer.map_or(end, |cue| cue.words().end))) {
        return None;
    }
    if is_after(lists::AHEAD) || pointer.is_some() || clause.has_at(number + 1, lists::AHEAD) {
        return Some((end, Direction::Ahead));
    }
    let hangs = colon.is_some() && tail.ending_before(tail.end, lists::HANGING).is_some();
    let has_own_subject = tail.position(|word| word.is(',')).is_some_and(|comma| tail.from(comma).has(grammar::FINITE));
    let is_direct = tail.len() <= TAIL_WORDS && !hangs && !has_own_subject && !tail.has(lists::NEW_CLAUSE);
    let is_fact = matches!(mood, Mood::Statement | Mood::Practice);
    let is_closed =
        colon.is_some() || is_heading && tail.is_empty() || clause.is(end, '(') || tail.has(lists::IN_ORDER);
    let is_listed = is_after(lists::HOLDING)
        || clause.before(number).words().iter().all(|word| word.is_in(grammar::ARTICLE))
        || is_fact
            && colon == Some(end)
            && !is_after(lists::DEFINITE)
            && !is_after(lists::CHOOSING)
            && clause.ending_before(number, grammar::PREPOSITION).is_none()
        || clause.ending_before(end, lists::PART).is_some() && !is_after(lists::CHOOSING);
    let is_plain = is_listed && (is_closed || is_fact && tail.len() <= 1) && !points_elsewhere(clause.before(number));
    if is_direct && (is_after(lists::PRESENTING) || is_plain) {
        return Some((end, Direction::Unstated));
    }
    let is_known = is_after(lists::DEFINITE) && !is_fact;
    let direction = Direction::Possible { is_to_be_made: clause.before(number).has(lists::PRODUCING) };
    (colon == Some(end) && !is_known && !points_elsewhere(clause.before(number))).then_some((end, direction))
}

/// The word after the plural noun that the number counts, unless that is a unit.
fn noun_end(text: &str, clause: Clause, number: usize) -> Option<usize> {
    if let Some(compound) = clause.at(number + 1, lists::COMPOUND) {
        return Some(compound.words().end);
    }
    let repeats_number = clause.is(number + 1, '(') && clause.is(number + 3, ')');
    let first = number + if repeats_number { 4 } else { 1 };
    for index in first..first + NOUN_WORDS {
        let word = clause.word(index)?;
        if index > first && word.is('-') {
            continue;
        }
        let ends_phrase =
            [grammar::PREPOSITION, grammar::CONJUNCTION, grammar::DETERMINER, grammar::FINITE, lists::UNIT];
        if word.class != Class::Latin || ends_phrase.iter().any(|&list| word.is_in(list)) {
            return None;
        }
        let ends_in_s =
            matches!(word.span().of(text).as_bytes(), [.., before, b's' | b'S'] if !b"suiSUI'".contains(before));
        if ends_in_s || word.is_in(lists::PART) {
            return Some(index + 1);
        }
    }
    None
}

fn japanese(clause: Clause, cue: Cue) -> Option<(usize, Direction)> {
    let number = cue.words().start;
    let counter_end = clause.at(number, lists::COUNTED)?.words().end;
    if clause.has_at(counter_end, lists::INEXACT_AFTER) {
        return None;
    }
    let part = clause.at(counter_end, lists::OF_PARTS).or_else(|| clause.at(number + 1, lists::PART));
    let end = part.map_or(counter_end, |part| part.words().end);
    let is_after = |list| clause.ending_before(number, list).is_some();
    let direction = if is_after(lists::BACK) {
        Direction::Back
    } else if points_elsewhere(clause.from(end)) {
        return None;
    } else if is_after(lists::AHEAD) {
        Direction::Ahead
    } else if points_elsewhere(clause.before(number)) {
        return None;
    } else if number > 0 && clause.is(number - 1, 'の') && !is_after(lists::PRESENTING) {
        Direction::InSentence
    } else {
        let is_in_title = is_after(lists::PRESENTING) && clause.is(counter_end, ')');
        let is_listed = is_in_title || part.is_some() && !clause.from(end).has(lists::PRODUCING);
        (is_listed || clause.has_at(counter_end, lists::EXISTING)).then_some(Direction::Unstated)?
    };
    Some((end, direction))
}
