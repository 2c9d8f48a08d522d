//! Looks phrases up in the tables that the build script wrote.

use std::hint::select_unpredictable;

use super::lists::{MEMBERS, SETS};
use super::slots::{PAIR_BITS, first_choice, second_choice, signature};

/// Single words have a cuckoo table of their own, which is small enough to stay in the cache.
static WORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/phrases.words"));
static PAIRS: &[u8; PAIR_BITS / 8] = include_bytes!(concat!(env!("OUT_DIR"), "/phrases.pairs"));
/// An open-addressed table of every longer phrase, and every beginning of one.
static LONGER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/phrases.longer"));

/// What is known of a run of words. One that is in no table has no lists, and does not continue.
#[derive(Clone, Copy)]
pub struct Entry(u16);

impl Entry {
    /// How many lists hold the phrase, and those lists with others after them.
    #[inline]
    pub fn padded_lists(self) -> (usize, &'static [u16]) {
        let (start, count) = SETS[usize::from(self.0 >> 1)];
        (count as usize, &MEMBERS[start as usize..])
    }

    /// Whether a longer phrase begins with it.
    pub fn continues(self) -> bool {
        self.0 & 1 == 1
    }
}

#[inline]
pub fn word(phrase: u64) -> Entry {
    let (slots, _) = WORDS.as_chunks::<8>();
    let entry_at = |index: usize| {
        let slot = u64::from_le_bytes(slots[index]);
        select_unpredictable(slot >> 16 == signature(phrase), slot as u16, 0)
    };
    Entry(entry_at(first_choice(phrase, slots.len())) | entry_at(second_choice(phrase, slots.len())))
}

/// False for most pairs of words that begin no phrase.
#[inline]
pub fn may_start_with(pair: u64) -> bool {
    let bit = first_choice(pair, PAIR_BITS);
    PAIRS[bit / 8] >> (bit % 8) & 1 == 1
}

#[inline]
pub fn longer(phrase: u64) -> Entry {
    let (slots, _) = LONGER.as_chunks::<8>();
    let mut index = first_choice(phrase, slots.len());
    loop {
        let slot = u64::from_le_bytes(slots[index % slots.len()]);
        if slot == 0 || slot >> 16 == signature(phrase) {
            return Entry(slot as u16);
        }
        index += 1;
    }
}
