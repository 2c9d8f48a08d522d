//! Words, and the phrase lists of `rules/`, all found in one pass through a table built ahead.

mod clause;
mod numerals;
mod stem;
mod words;

use std::ops::Range;

pub use clause::{Clause, ListFilter};
pub use numerals::number_at;
pub use stem::stem_key;
pub use words::{Class, Word, char_key, key, split};

use crate::text::Span;

/// One phrase list. `rules/some-rule.yaml` names its lists `lists::some_rule::NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct List(u16);

impl List {
    /// A key that stands for every phrase of the list, and for no word.
    pub const fn key(self) -> u64 {
        (self.0 as u64 + 1).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}

/// The lists of one file, as the first and their number. `lists::some_rule::ALL` is one.
#[derive(Debug, Clone, Copy)]
pub struct Lists(u16, u16);

impl Lists {
    pub const fn holds(self, list: List) -> bool {
        list.0.wrapping_sub(self.0) < self.1
    }
}

pub mod lists {
    include!(concat!(env!("OUT_DIR"), "/lists.rs"));
}

/// An open-addressed table of every phrase and every beginning of one; see `build/phrases.rs`.
static SLOTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/phrases.bin"));

/// A phrase of a list, found among words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cue {
    pub list: List,
    first: u32,
    after: u32,
}

impl Cue {
    /// Indices into the words that were searched.
    pub fn words(self) -> Range<usize> {
        self.first as usize..self.after as usize
    }
}

impl Word {
    pub fn span(&self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    /// Whether it is this mark or Japanese character, in either width.
    pub const fn is(&self, c: char) -> bool {
        self.key == char_key(c)
    }

    pub const fn is_japanese(&self) -> bool {
        matches!(self.class, Class::Kanji | Class::Hiragana | Class::Katakana)
    }

    /// Whether the list holds this word as a phrase of its own.
    pub fn is_in(&self, list: List) -> bool {
        look_up(words::phrase_key(0, self)).is_some_and(|(lists, _)| lists.contains(&list.0))
    }
}

/// Appends every phrase within `words[range]`, overlapping ones too, by start and then by length.
pub fn find_cues(words: &[Word], range: Range<usize>, cues: &mut Vec<Cue>) {
    let words = words.get(..range.end).unwrap_or(words);
    for first in range {
        let mut phrase = 0;
        for (last, word) in words.iter().enumerate().skip(first) {
            phrase = words::phrase_key(phrase, word);
            let Some((found, continues)) = look_up(phrase) else { break };
            cues.extend(found.iter().map(|&list| Cue {
                list: List(list),
                first: first as u32,
                after: last as u32 + 1,
            }));
            if !continues {
                break;
            }
        }
    }
}

/// The lists that hold the phrase, and whether a longer phrase begins with it.
#[inline]
fn look_up(phrase: u64) -> Option<(&'static [u16], bool)> {
    let (slots, _) = SLOTS.as_chunks::<8>();
    let mut index = (phrase >> (64 - slots.len().ilog2())) as usize;
    loop {
        let slot = u64::from_le_bytes(slots[index % slots.len()]);
        if slot == 0 {
            return None;
        }
        if slot >> 16 == (phrase >> 16 | 1) {
            let (start, end) = lists::SETS[usize::from(slot as u16 >> 1)];
            return Some((&lists::MEMBERS[start as usize..end as usize], slot & 1 == 1));
        }
        index += 1;
    }
}
