//! Where a phrase's key stands in the tables. The build script fills them with this same code.
//!
//! A slot holds 48 bits of the key, 15 bits that index its set of lists, and one bit that says whether a longer phrase
//! begins with it. An empty slot is 0, and so is the index of the empty set.

/// How many lists can be read from the start of any set.
pub const PADDING: usize = 8;
/// The bits of the filter over phrases' first two words.
pub const PAIR_BITS: usize = 1 << 19;

/// The part of a slot that comes from the key.
pub fn signature(phrase: u64) -> u64 {
    phrase >> 16 | 1
}

/// The slot that a search starts at, among a power of two of them.
pub fn first_choice(phrase: u64, slots: usize) -> usize {
    (phrase >> (64 - slots.ilog2())) as usize
}

/// The only other slot that a single word can have.
pub fn second_choice(phrase: u64, slots: usize) -> usize {
    (phrase >> 20) as usize % slots
}
