//! How the tokenizers' tables are laid out. The build script writes them with this same code.

use crate::table::{leading, mix};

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

/// Tokens are numbered down from the first to be merged, so that 0 is left for "no token".
pub type Token = u32;
pub const TOKEN_BITS: u32 = 18;

/// The classes are stored in blocks of this many characters, and equal blocks only once.
pub const CLASS_BLOCK: usize = 256;
/// Pads a character to four bytes. UTF-8 never has it.
pub const ANY_BYTE: u8 = 0xff;

/// The hash of the `length` bytes that `rest` starts with. They are inverted, so that none is taken for padding.
#[inline(always)]
pub fn piece_hash(rest: &[u8], length: usize) -> u64 {
    match rest.first_chunk() {
        Some(&bytes) if length <= 16 => mix(0, leading(!u128::from_le_bytes(bytes), length)),
        _ => any_piece_hash(rest, length),
    }
}

#[inline(never)]
fn any_piece_hash(rest: &[u8], length: usize) -> u64 {
    (0..length).step_by(16).fold(0, |hash, at| {
        let last_bytes = || rest[at..].iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte));
        let bytes = rest[at..].first_chunk().map_or_else(last_bytes, |&bytes| u128::from_le_bytes(bytes));
        mix(hash, leading(!bytes, (length - at).min(16)))
    })
}

/// No two pairs agree in the bits of this that a table keeps.
#[inline(always)]
pub fn pair_hash(first: Token, second: Token) -> u64 {
    (u64::from(first) << TOKEN_BITS | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
pub fn pair_index(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}
