//! Reduces a sentence to its terms: stems, synonyms and numbers, without the words that only frame them.

use xxhash_rust::xxh3::xxh3_64;

use crate::lexicon::lists::grammar::{
    BIDDING, COMMANDING_ENDING, FORBIDDING_ENDING, MODAL, NEGATING, NEGATOR, NUMERAL, REQUIRING_ENDING, VERDICT,
};
use crate::lexicon::lists::{grammar, languages, sizes, synonyms, voices, wording};
use crate::lexicon::{Class, Clause, Cue, List, Lists, Ranking, Word, number_at, stem_key};
use crate::prompt::document::prose::Sentence;
use crate::table::mix;

#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub key: u64,
    /// The word that it starts at.
    pub word: usize,
    pub weight: Weight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// A verb or noun that could stand in any instruction: "include", "the response", "the user".
    Light,
    Full,
}

impl Term {
    /// A key for a set of terms.
    pub fn sum<'a>(terms: impl IntoIterator<Item = &'a Self>) -> u64 {
        // Words that differ by a letter have related keys, whose plain sums would collide.
        terms.into_iter().fold(0, |sum, term| sum.wrapping_add(mix(term.key, 0)))
    }
}

/// Appends the sentence's terms, and returns the key of its target.
pub fn read(clause: Clause, sentence: &Sentence, text: &str, terms: &mut Vec<Term>) -> u64 {
    let first = terms.len();
    let has_pointer = clause.has(wording::POINTER);
    // A bit for each key so far, which spares most terms the search for an equal one.
    let mut seen = 0u64;
    let (mut at, mut target, mut points) = (start_of(clause, sentence), 0, false);
    while let Some(word) = clause.word(at) {
        let longest = TELLING.winner(clause, at, |cue| is_telling(cue, sentence, clause));
        let (term, after) = match longest {
            Some(cue) if cue.list == sizes::BEYOND => (Some((synonyms::AT_MOST.key(), Weight::Full)), cue.words().end),
            Some(cue) => of_cue(cue, clause, text),
            None => of_word(word, at, clause, text),
        };
        if let Some((key, weight)) = term {
            if points && weight == Weight::Full && target == 0 {
                target = key;
            }
            if seen >> (key % 64) & 1 == 0 || terms[first..].iter().all(|term| term.key != key) {
                terms.push(Term { key, word: at, weight });
            }
            seen |= 1 << (key % 64);
        }
        let is_pointer =
            has_pointer && target == 0 && word.lists().holds(wording::POINTER) && word.is_in(wording::POINTER);
        if is_pointer && word.class == Class::Hiragana {
            target = noun_before(clause, at, &terms[first..]);
        }
        points |= is_pointer && word.class == Class::Latin;
        at = after;
    }
    target
}

/// A bit for each plain word, by its first letters, which all its forms share. It takes a tenth of the time of the terms,
/// and sentences with the same terms have the same bits.
pub fn sketch(clause: Clause, sentence: &Sentence, text: &str) -> u64 {
    let (mut bits, mut covered) = (0, 0);
    for word in clause.from(start_of(clause, sentence)).words() {
        covered = TELLING.reach(word).max(covered);
        let opening = text.as_bytes()[word.start as usize..].first_chunk().copied().unwrap_or_default();
        let opening = u32::from_le_bytes(opening) & 0xff_ffff | 0x20_2020;
        let is_plain = matches!(word.class, Class::Latin | Class::Kanji) & (word.end - word.start >= 3);
        bits |= u64::from(is_plain & !word.quoted & (covered == 0)) << (opening.wrapping_mul(0x9e37_79b9) >> 26);
        covered = covered.saturating_sub(1);
    }
    bits
}

/// The first word after a label that only stresses, such as "Important:".
fn start_of(clause: Clause, sentence: &Sentence) -> usize {
    let label = clause.at(clause.start, voices::ASIDE).map(|cue| cue.words().end);
    label.filter(|&end| clause.is(end, ':')).unwrap_or(sentence.words.start)
}

const MEANINGS: Lists = synonyms::ALL.and(&languages::ALL);
/// The phrases that decide what becomes of their words: the first lists always, and the second in some places.
static TELLING: Ranking = Ranking::new(
    &MEANINGS.and(&Lists::of(&[wording::FRAME, wording::LIGHT, BIDDING, MODAL, VERDICT, NUMERAL])),
    &Lists::of(&[
        NEGATOR,
        NEGATING,
        COMMANDING_ENDING,
        FORBIDDING_ENDING,
        REQUIRING_ENDING,
        wording::CLIPPED_BAN,
        wording::LEAVE_OUT,
        synonyms::NOT,
        sizes::BEYOND,
    ]),
    &MEANINGS,
);

/// Whether a phrase that may decide what becomes of its words does so here.
#[inline]
fn is_telling(cue: Cue, sentence: &Sentence, clause: Clause) -> bool {
    let start = cue.words().start;
    match cue.list {
        NEGATOR => start >= sentence.main && sentence.verb.is_some_and(|verb| start < verb),
        wording::CLIPPED_BAN => start == clause.start || sentence.verb == start.checked_sub(1),
        wording::LEAVE_OUT | COMMANDING_ENDING | FORBIDDING_ENDING | REQUIRING_ENDING => sentence.verb == Some(start),
        NEGATING => is_final(start, sentence),
        synonyms::NOT => clause.word(start).is_some_and(|word| match word.class {
            Class::Latin if start == clause.start => false,
            Class::Latin => start < sentence.main || sentence.verb.is_none_or(|verb| start > verb + 1),
            _ => !is_final(start, sentence),
        }),
        sizes::BEYOND => sets_ceiling(clause, sentence),
        _ => true,
    }
}

fn is_meaning(list: List) -> bool {
    MEANINGS.holds(list)
}

/// "Must not exceed 50 words" asks the same as "Stay under 50 words".
pub fn sets_ceiling(clause: Clause, sentence: &Sentence) -> bool {
    sentence.negative && clause.has(sizes::BEYOND) && (clause.has_number() || clause.has(grammar::NUMERAL))
}

/// Whether a Japanese negation stands in the sentence's ending, and so is its polarity.
fn is_final(word: usize, sentence: &Sentence) -> bool {
    sentence.negative && sentence.verb.is_some_and(|ending| word + 6 >= ending)
}

type Found = (Option<(u64, Weight)>, usize);

fn of_cue(cue: Cue, clause: Clause, text: &str) -> Found {
    let (start, end) = (cue.words().start, cue.words().end);
    match cue.list {
        grammar::NUMERAL => number(clause, start, text).unwrap_or((None, end)),
        wording::LIGHT => (clause.word(start).map(|word| (stem_key(word, text), Weight::Light)), end),
        list if is_meaning(list) => (Some((list.key(), Weight::Full)), end),
        _ => (None, end),
    }
}

fn number(clause: Clause, at: usize, text: &str) -> Option<Found> {
    number_at(clause, at, text).map(|(number, after)| (Some((u64::from(number) + 1, Weight::Full)), after))
}

fn of_word(word: &Word, at: usize, clause: Clause, text: &str) -> Found {
    let full = |key| Some((key, Weight::Full));
    if word.quoted {
        let after = clause.from(at).position(|_| true).unwrap_or(clause.end);
        return (full(xxh3_64(clause.from(at).before(after).span().of(text).as_bytes())), after);
    }
    match word.class {
        Class::Latin => (full(stem_key(word, text)), at + 1),
        Class::Number => number(clause, at, text).unwrap_or((full(word.key), at + 1)),
        Class::Kanji | Class::Foreign => (full(word.key), at + 1),
        Class::Katakana => {
            let run = clause.from(at).words().iter().take_while(|word| word.class == Class::Katakana);
            let key = run.clone().filter(|word| !word.is('ー')).fold(0, |key: u64, word| key.rotate_left(9) ^ word.key);
            (full(key), at + run.count())
        }
        // Hiragana is grammar, unless it starts a word of its own after a particle.
        Class::Hiragana => {
            let follows_particle =
                clause.word(at.wrapping_sub(1)).is_none_or(|it| it.is_any(['を', 'は', 'に', 'で', '、']));
            (full(word.key).filter(|_| follows_particle && !word.is_in(grammar::PARTICLE)), at + 1)
        }
        Class::Mark => (full(word.key).filter(|_| word.is_any(['<', '>', '=', '+', '#', '%', '$'])), at + 1),
    }
}

/// The key of the Japanese noun that a particle follows, by its last two terms.
fn noun_before(clause: Clause, particle: usize, terms: &[Term]) -> u64 {
    let run = clause.before(particle).words().iter().rev();
    let length = run.take_while(|word| !matches!(word.class, Class::Hiragana | Class::Mark)).count();
    Term::sum(terms.iter().rev().take(2).filter(|term| term.word + length >= particle))
}
