//! Lengths and counts, as the range that an instruction allows.

use super::claim::{Stated, Value};
use crate::lexicon::lists::{contradiction as lists, grammar, sizes};
use crate::lexicon::{Class, Clause, List, number_at, stem_key};
use crate::lint::rules::wording::pairs::Instruction;

/// Units of length, with the fewest and the most characters that one of them can plausibly hold.
const LENGTHS: [(List, u64, u64); 5] = [
    (sizes::CHARACTERS, 1, 1),
    (sizes::WORDS, 3, 12),
    (sizes::SENTENCES, 15, 280),
    (sizes::LINES, 5, 280),
    (sizes::PARAGRAPHS, 80, 1200),
];

#[derive(Clone, Copy)]
pub struct Size {
    /// A unit's key, or that of the thing that is counted.
    unit: u64,
    least: u64,
    most: u64,
}

impl Size {
    pub fn clash(self, other: Self) -> Option<&'static str> {
        if self.unit == other.unit {
            let are_apart = self.least > other.most || other.least > self.most;
            return are_apart.then_some("ask for sizes that exclude each other");
        }
        (self.exceeds(other) || other.exceeds(self)).then_some("ask for lengths that exclude each other")
    }

    /// Whether the least that this allows is more than the most that the other does, in another unit.
    fn exceeds(self, other: Self) -> bool {
        let length = |size: Self| LENGTHS.iter().find(|length| length.0.key() == size.unit);
        let Some((own, others)) = length(self).zip(length(other)) else { return false };
        let holds_the_other = own.0 == sizes::PARAGRAPHS || own.0 == sizes::SENTENCES && others.0 == sizes::WORDS;
        holds_the_other && self.least > other.most || self.least * own.1 > other.most.saturating_mul(others.2)
    }
}

pub fn read(instruction: Instruction, stated: &mut Stated) {
    let (clause, text) = (instruction.said.clause(), instruction.said.message.as_str());
    let first = [grammar::DIGITS, grammar::NUMERAL].map(|list| clause.first(list).map(|cue| cue.words().start));
    let Some(start) = first.into_iter().flatten().min() else { return };
    let Some((low, after)) = number_at(clause, start, text) else { return };
    let upper = clause.at(after, sizes::RANGE).and_then(|range| number_at(clause, range.words().end, text));
    let (high, after) = upper.unwrap_or((low, after));
    let Some((unit, end)) = unit_at(clause, after, text) else { return };
    let has_more_numbers = (end..clause.end).any(|index| number_at(clause, index, text).is_some());
    let Some((least, most)) = bounds(instruction, low.into(), high.into()).filter(|_| !has_more_numbers) else {
        return;
    };
    stated.values.push(Value::Size(Size { unit, least, most }));
    stated.words.push(start..end);
    for list in [sizes::AT_MOST, sizes::AT_LEAST, sizes::BEYOND, sizes::ABOUT] {
        stated.words.extend(clause.all(list).map(|cue| cue.words()));
    }
}

/// The unit after a number, and the word after it.
fn unit_at(clause: Clause, after: usize, text: &str) -> Option<(u64, usize)> {
    let mut at = after + usize::from(clause.is(after, '-'));
    while let Some(adjective) = clause.at(at, lists::SIZE_ADJECTIVE) {
        at = adjective.words().end;
    }
    if let Some(cue) =
        LENGTHS.iter().find_map(|length| clause.at(at, length.0)).or_else(|| clause.at(at, lists::BULLETS))
    {
        return Some((cue.list.key(), cue.words().end));
    }
    if let Some(counter) = clause.at(at, sizes::COUNTER) {
        return Some((sizes::COUNTER.key(), counter.words().end));
    }
    let is_noun = |word: &&crate::lexicon::Word| {
        word.class == Class::Latin
            && !word.quoted
            && ![grammar::PREPOSITION, grammar::CONJUNCTION, grammar::DETERMINER, grammar::SUBORDINATOR, sizes::AT_MOST]
                .iter()
                .any(|&list| word.is_in(list))
    };
    let nouns = clause.from(at).words().iter().take(3).take_while(is_noun);
    let key = nouns.clone().fold(0, |key: u64, word| key.rotate_left(9) ^ stem_key(word, text));
    (key != 0 && at == after).then(|| (key, at + nouns.count()))
}

fn bounds(instruction: Instruction, low: u64, high: u64) -> Option<(u64, u64)> {
    let clause = instruction.said.clause();
    let (is_most, is_least) = (clause.has(sizes::AT_MOST), clause.has(sizes::AT_LEAST));
    let (at_most, at_least) = ((0, high), (low, u64::MAX));
    match (instruction.said.sentence.negative, is_most, is_least) {
        (false, _, true) if !clause.has(lists::CEILING) => Some(at_least),
        (false, true, false) => Some(at_most),
        (false, false, false) if clause.has(sizes::BEYOND) => Some(at_least),
        (false, false, false) if clause.has(sizes::ABOUT) => Some((low * 3 / 4, high * 5 / 4)),
        (false, false, false) => Some((low, high)),
        (true, _, false) if clause.has(sizes::BEYOND) => Some(at_most),
        (true, true, _) if clause.has(lists::SHORT_OF) => Some(at_least),
        _ => None,
    }
}
