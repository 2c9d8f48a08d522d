//! Chooses one among the phrases that start at a word, as far as possible when the program is compiled.

use super::lists::{PHRASES, RANGES};
use super::{Clause, Cue, List, Lists, Word};

/// The longest phrase of some lists wins. Among equals, that of a preferred list does.
pub struct Ranking {
    lists: Lists,
    preferred: Lists,
    /// By the number that a word has for its phrases.
    winners: [Winner; RANGES.len()],
}

#[derive(Clone, Copy)]
struct Winner {
    list: List,
    /// 0 where no phrase wins, and longer than any sentence where it depends on the sentence.
    length: u16,
}

impl Ranking {
    /// A phrase of the `doubtful` lists takes part only where a test lets it.
    pub const fn new(sure: &Lists, doubtful: &Lists, preferred: &Lists) -> Self {
        let none = Winner { list: List(0), length: 0 };
        let mut ranking = Self { lists: sure.and(doubtful), preferred: *preferred, winners: [none; _] };
        let mut number = 0;
        while number < RANGES.len() {
            let (mut at, end) = RANGES[number];
            while at < end {
                let (list, length) = PHRASES[at as usize];
                let (best, list) = (ranking.winners[number].length, List(list));
                if doubtful.holds(list) {
                    ranking.winners[number].length = u16::MAX;
                    break;
                } else if sure.holds(list) && ranking.beats(list, length as usize, best as usize) {
                    ranking.winners[number] = Winner { list, length };
                }
                at += 1;
            }
            number += 1;
        }
        ranking
    }

    /// Phrases come shortest first.
    const fn beats(&self, list: List, length: usize, best: usize) -> bool {
        length > best || self.preferred.holds(list)
    }

    /// The length of the winner at a word: 0 where there is none, and 1 where it depends on the sentence.
    #[inline(always)]
    pub fn reach(&self, word: &Word) -> usize {
        let length = self.winners[usize::from(word.phrases)].length;
        usize::from(if length == u16::MAX { 1 } else { length })
    }

    /// The winner at this word. `counts` must let the phrases of the sure lists pass.
    #[inline(always)]
    pub fn winner(&self, clause: Clause, index: usize, counts: impl Fn(Cue) -> bool) -> Option<Cue> {
        let word = clause.word(index).filter(|word| !word.quoted)?;
        match self.winners[usize::from(word.phrases)] {
            Winner { length: 0, .. } => None,
            Winner { list, length } if length < u16::MAX && index + usize::from(length) <= clause.end => {
                Some(Cue::new(list, index, length))
            }
            _ => (clause.among_at(index, &self.lists).filter(|&cue| counts(cue))).reduce(|best, cue| {
                if self.beats(cue.list, cue.words().len(), best.words().len()) { cue } else { best }
            }),
        }
    }
}
