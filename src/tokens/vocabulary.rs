//! Looks tokens up in the tables that the build script wrote.

use super::layout::{ANY_BYTE, TOKEN_BITS, Token, pair_index};
use crate::table::{Table, built, built_table};
use crate::text::code_at;

pub struct Vocabulary {
    /// The hashes of the pieces that are one token.
    pub pieces: Table<1>,
    /// What each pair of tokens is merged into.
    pub merges: Table<TOKEN_BITS>,
    bytes: &'static [u8; 4 << 8],
    characters: &'static [u8; 4 << 16],
    straddled_pairs: &'static [u8; 1 << 13],
    straddles: &'static [u8],
}

macro_rules! vocabulary {
    ($name:literal) => {
        Vocabulary {
            pieces: built_table!($name, ".pieces"),
            merges: built_table!($name, ".merges"),
            bytes: built!($name, ".bytes"),
            characters: built!($name, ".characters"),
            straddled_pairs: built!($name, ".straddled_pairs"),
            straddles: built!($name, ".straddles"),
        }
    };
}

pub static O200K_BASE: Vocabulary = vocabulary!("o200k_base");
pub static CL100K_BASE: Vocabulary = vocabulary!("cl100k_base");

impl Vocabulary {
    #[inline]
    fn byte(&self, byte: u8) -> Token {
        Token::from_le_bytes(self.bytes.as_chunks().0[usize::from(byte)])
    }

    /// Appends the tokens that a piece is merged from.
    ///
    /// A character that is a token, and whose bytes no token joins to a neighbour, is sure to become that token before
    /// it joins anything else. Starting from such characters spares two in three merges in Japanese.
    pub fn first_tokens(&self, piece: &str, tokens: &mut Vec<Token>) {
        if piece.is_ascii() {
            return tokens.extend(piece.bytes().map(|byte| self.byte(byte)));
        }
        let (mut start, mut starts_sealed) = (0, true);
        while let Some((code, width)) = code_at(piece, start) {
            let (before, after) = piece.as_bytes().split_at(start + width);
            let ends_sealed = !self.straddles(before, after);
            let token = self.characters.as_chunks().0.get(code).map_or(0, |&token| Token::from_le_bytes(token));
            if (token != 0) & starts_sealed & ends_sealed {
                tokens.push(token);
            } else {
                tokens.extend(before[start..].iter().map(|&byte| self.byte(byte)));
            }
            (start, starts_sealed) = (start + width, ends_sealed);
        }
    }

    /// Whether a token can join a part of a character to its neighbour, where these two texts meet.
    #[inline]
    fn straddles(&self, before: &[u8], after: &[u8]) -> bool {
        let (Some(&last), Some(&first)) = (before.last(), after.first()) else { return false };
        let index = pair_index(last, first);
        self.straddled_pairs[index / 8] >> (index % 8) & 1 == 1 && self.has_straddle(index, before, after)
    }

    #[inline(never)]
    fn has_straddle(&self, index: usize, before: &[u8], after: &[u8]) -> bool {
        let index_of = |straddle: &[u8; 8]| pair_index(straddle[3], straddle[4]);
        let (all, _) = self.straddles.as_chunks();
        let from = all.partition_point(|straddle| index_of(straddle) < index);
        all[from..].iter().take_while(|straddle| index_of(straddle) == index).any(|straddle| {
            let mut pairs = straddle[..4].iter().rev().zip(before.iter().rev()).chain(straddle[4..].iter().zip(after));
            pairs.all(|(&wanted, &found)| wanted == ANY_BYTE || wanted == found)
        })
    }
}
