//! Words, and the phrase lists of `rules/`, all found in one pass through a table built ahead.

mod clause;
mod numerals;
mod slots;
mod stem;
mod table;
mod words;

use std::ops::Range;

pub use clause::{Clause, ListFilter};
pub use numerals::number_at;
pub use stem::stem_key;
pub use words::{Class, Word, char_key, key, split, split_within};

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

/// A phrase of a list, found among words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cue {
    pub list: List,
    length: u16,
    first: u32,
}

impl Cue {
    /// Indices into the words that were searched.
    pub fn words(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.length)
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
        let (count, lists) = table::word(words::phrase_key(0, self)).padded_lists();
        lists[..count].contains(&list.0)
    }
}

/// Appends every phrase within `words[range]`, overlapping ones too, by start and then by length.
pub fn find_cues(words: &[Word], range: Range<usize>, cues: &mut Vec<Cue>) {
    let words = words.get(..range.end).unwrap_or(words);
    for (first, word) in words.iter().enumerate().skip(range.start) {
        let mut phrase = words::phrase_key(0, word);
        push_cues(table::word(phrase), first, 1, cues);
        let Some(second) = words.get(first + 1) else { break };
        if !table::may_start_with(words::phrase_key(phrase, second)) {
            continue;
        }
        for (length, word) in (2..).zip(&words[first + 1..]) {
            phrase = words::phrase_key(phrase, word);
            let entry = table::longer(phrase);
            push_cues(entry, first, length, cues);
            if !entry.continues() {
                break;
            }
        }
    }
}

/// Writes a fixed number of cues and drops the spare ones, since a loop of varying length is mispredicted at each word.
#[inline(always)]
fn push_cues(entry: table::Entry, first: usize, length: u16, cues: &mut Vec<Cue>) {
    let cue = |list: u16| Cue { list: List(list), length, first: first as u32 };
    let (count, lists) = entry.padded_lists();
    match lists.first_chunk::<{ slots::PADDING }>().filter(|_| count <= slots::PADDING) {
        Some(padded) => {
            let wanted = cues.len() + count;
            cues.extend_from_slice(&padded.map(cue));
            cues.truncate(wanted);
        }
        None => cues.extend(lists.iter().take(count).copied().map(cue)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Far from the end of a text, a plain word takes another path than near it.
    #[test]
    fn a_word_has_one_key_wherever_it_stands() {
        for word in (1..=20).map(|length| &"InternationalizationS"[..length]) {
            for text in [word.to_owned(), format!("{word}, and a long way still to go")] {
                let mut words = Vec::new();
                split(&text, 0, &mut words);
                assert_eq!((words[0].span().of(&text), words[0].key), (word, key(word)));
            }
        }
    }
}
