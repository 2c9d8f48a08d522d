//! How the tokenizers' tables are laid out. The build script writes them with this same code.
//!
//! A vocabulary is a perfect hash table. A token's hash picks a bucket, the bucket's pilot picks a slot, and the
//! slot's 128 bits hold the token's bytes, its length and its rank. A token too long for that is kept in a pool.

/// What the splitting patterns ask of a character.
pub mod class {
    /// Can stand in the capitalised start of a word: any letter but a lower-case one, or a combining mark.
    pub const HEAD: u8 = 1;
    /// Can stand in the rest of a word: any letter but a capital, or a combining mark.
    pub const TAIL: u8 = 2;
    pub const LETTER: u8 = 4;
    pub const NUMBER: u8 = 8;
    pub const SPACE: u8 = 16;
    pub const LINE_BREAK: u8 = 32;
    /// No letter, number or space.
    pub const SYMBOL: u8 = 64;
}

/// The classes are stored in blocks of this many characters, and equal blocks only once.
pub const CLASS_BLOCK: usize = 256;
pub const BUCKETS: usize = 1 << 16;
pub const INLINE_BYTES: usize = 13;
pub const LONGEST_TOKEN: usize = 128;
pub const RANK_SHIFT: u32 = 110;
/// Above every rank.
pub const NO_RANK: u32 = 1 << (128 - RANK_SHIFT);
/// Pads a character to four bytes. UTF-8 never has it.
pub const ANY_BYTE: u8 = 0xff;
const LENGTH_SHIFT: usize = INLINE_BYTES * 8;

/// The 16 bytes from `at`, with zeros past the end.
#[inline]
pub fn window(bytes: &[u8], at: usize) -> u128 {
    let rest = bytes.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(chunk) => u128::from_le_bytes(*chunk),
        None => rest.iter().rev().fold(0, |window, &byte| window << 8 | u128::from(byte)),
    }
}

/// A slot without its rank, for the token that fills the first `length` bytes of the window.
#[inline]
pub fn inline_key(window: u128, length: usize) -> u128 {
    static MASKS: [u128; 16] = {
        let (mut masks, mut length) = ([0; 16], 0);
        while length < 16 {
            masks[length] = (1 << (length * 8)) - 1;
            length += 1;
        }
        masks
    };
    window & MASKS[length % 16] | (length as u128) << LENGTH_SHIFT
}

/// A slot without its rank, for a token in the pool. Its length field is 0, so it equals no inline key.
pub fn pooled_key(offset: usize, length: usize) -> u128 {
    (length as u128) << 32 | offset as u128
}

#[inline]
pub fn hash_inline(key: u128) -> u64 {
    let product =
        u128::from(key as u64 ^ 0x243f_6a88_85a3_08d3) * u128::from((key >> 64) as u64 ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

pub fn hash_pooled(token: &[u8]) -> u64 {
    let starts = (0..token.len()).step_by(16);
    starts.fold(token.len() as u64, |hash, at| hash_inline(window(token, at) ^ u128::from(hash)))
}

#[inline]
pub fn bucket_of(hash: u64) -> usize {
    (hash >> 24) as usize % BUCKETS
}

/// Each token sets one bit of its bucket's filter, which spares most other byte strings a read of the large table.
#[inline]
pub fn filter_bit(hash: u64) -> u16 {
    1 << (hash >> 60)
}

#[inline]
pub fn slot_of(hash: u64, pilot: u16, slots: usize) -> usize {
    let mixed = (hash ^ u64::from(pilot)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (((mixed >> 32) * slots as u64) >> 32) as usize
}

#[inline]
pub fn pair_index(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}
