//! Counts the tokens of a piece that is no token itself, by joining the pair of lowest rank until none is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::layout::{INLINE_BYTES, NO_RANK, hash_inline, inline_key, window};
use super::vocabulary::Vocabulary;
use crate::text::Span;

/// One bit of a `u64` stands for each boundary between parts.
const MOST_BOUNDARIES: usize = 64;

/// The pieces of one text that were merged last, since a text repeats its rare words.
pub struct Merged([Piece; 256]);

#[derive(Clone, Copy, Default)]
struct Piece {
    start: u32,
    length: u16,
    tokens: u16,
}

impl Merged {
    pub fn new() -> Self {
        Self([Piece::default(); _])
    }

    #[inline(never)]
    pub fn count(&mut self, vocabulary: &Vocabulary, text: &str, piece: Span) -> usize {
        let bytes = text.as_bytes();
        let hash = hash_inline(inline_key(window(bytes, piece.start), piece.len().min(INLINE_BYTES)));
        let known = &mut self.0[usize::from((hash >> 32) as u8 ^ piece.len() as u8)];
        if usize::from(known.length) == piece.len() && bytes[known.start as usize..].starts_with(&bytes[piece.range()])
        {
            return known.tokens.into();
        }
        let tokens = merge(vocabulary, text, piece);
        if let (Ok(start), Ok(length)) = (piece.start.try_into(), piece.len().try_into()) {
            *known = Piece { start, length, tokens: tokens as u16 };
        }
        tokens
    }
}

fn merge(vocabulary: &Vocabulary, text: &str, piece: Span) -> usize {
    let bytes = &text.as_bytes()[piece.range()];
    let rank = |start: usize, end: usize| vocabulary.rank(text.as_bytes(), Span::new(start, end).shifted(piece.start));
    if bytes.len() < MOST_BOUNDARIES && bytes.is_ascii() {
        return join_few(bytes.len(), |part| vocabulary.pair_rank(bytes[part], bytes[part + 1]), rank);
    }
    let mut boundaries = SmallVec::new();
    first_boundaries(vocabulary, piece.of(text), &mut boundaries);
    let (parts, boundaries) = (boundaries.len() - 1, &boundaries[..]);
    let rank = |first: usize, after: usize| {
        vocabulary.rank(
            text.as_bytes(),
            Span::new(boundaries[first] as usize, boundaries[after] as usize).shifted(piece.start),
        )
    };
    if parts < MOST_BOUNDARIES { join_few(parts, |part| rank(part, part + 2), rank) } else { join_many(parts, rank) }
}

/// Where the parts start within the piece, and where the last one ends.
///
/// A character that is a token, and whose bytes no token joins to a neighbour, is sure to become one part before it
/// joins anything else. Starting from such characters spares two in three merges in Japanese.
fn first_boundaries(vocabulary: &Vocabulary, piece: &str, boundaries: &mut SmallVec<[u32; MOST_BOUNDARIES]>) {
    let bytes = piece.as_bytes();
    let mut starts_sealed = true;
    for (start, c) in piece.char_indices() {
        let end = start + c.len_utf8();
        boundaries.push(start as u32);
        let ends_sealed = !vocabulary.straddles(&bytes[..end], &bytes[end..]);
        if !(vocabulary.has_character(c) & starts_sealed & ends_sealed) {
            (start + 1..end).for_each(|inside| boundaries.push(inside as u32));
        }
        starts_sealed = ends_sealed;
    }
    boundaries.push(piece.len() as u32);
}

/// `rank` gives the rank of the parts from its first argument up to its second.
#[inline(always)]
fn join_few(parts: usize, pair_rank: impl Fn(usize) -> u32, rank: impl Fn(usize, usize) -> u32) -> usize {
    // A pair's place stands below its rank, so that the least number is the leftmost pair of lowest rank.
    const NONE: i32 = NO_RANK as i32 * MOST_BOUNDARIES as i32;
    let candidate = |rank: u32, first: usize| rank as i32 * MOST_BOUNDARIES as i32 + first as i32;
    let mut pairs = [NONE; MOST_BOUNDARIES];
    (0..parts - 1).for_each(|first| pairs[first] = candidate(pair_rank(first), first));
    let mut boundaries = u64::MAX >> (63 - parts);
    // Two parts cannot join, since the whole is no token.
    for left in (3..=parts).rev() {
        let best = pairs[..parts.next_multiple_of(8)].iter().fold(NONE, |best, &pair| best.min(pair));
        if best == NONE {
            return left;
        }
        if left == 3 {
            break;
        }
        let first = best as usize % MOST_BOUNDARIES;
        let (before, after) = (boundaries & ((1 << first) - 1), boundaries & (u64::MAX << first << 1));
        let second = after.trailing_zeros() as usize;
        let after = after & (after - 1);
        let beyond = after & (after - 1);
        boundaries ^= 1 << second;
        pairs[second] = NONE;
        pairs[first] = if beyond == 0 { NONE } else { candidate(rank(first, beyond.trailing_zeros() as usize), first) };
        if let Some(previous) = before.checked_ilog2().map(|bit| bit as usize) {
            pairs[previous] = candidate(rank(previous, after.trailing_zeros() as usize), previous);
        }
    }
    parts.min(2)
}

/// The same with a heap, so that a megabyte of one character stays near linear.
fn join_many(parts: usize, rank: impl Fn(usize, usize) -> u32) -> usize {
    #[derive(Clone, Copy)]
    struct Part {
        previous: u32,
        next: u32,
        /// The rank of this part joined to the next.
        rank: u32,
    }
    let candidate = |rank: u32, first: usize| Reverse(u64::from(rank) << 32 | first as u64);
    let part = |at: usize| Part {
        previous: (at as u32).wrapping_sub(1),
        next: at as u32 + 1,
        rank: if at + 2 <= parts { rank(at, at + 2) } else { NO_RANK },
    };
    let mut list: Vec<Part> = (0..=parts).map(part).collect();
    let joinable = list.iter().enumerate().filter(|(_, part)| part.rank != NO_RANK);
    let mut heap: BinaryHeap<_> = joinable.map(|(first, part)| candidate(part.rank, first)).collect();
    let mut left = parts;
    while let Some(Reverse(best)) = heap.pop() {
        let first = best as u32 as usize;
        if u64::from(list[first].rank) != best >> 32 {
            continue;
        }
        let second = list[first].next as usize;
        let after = list[second].next;
        list[second].rank = NO_RANK;
        list[first].next = after;
        list[after as usize].previous = first as u32;
        left -= 1;
        for changed in [first, list[first].previous as usize].into_iter().filter(|&at| at < parts) {
            let end = list[list[changed].next as usize].next as usize;
            list[changed].rank = if end <= parts { rank(changed, end) } else { NO_RANK };
            heap.extend((list[changed].rank != NO_RANK).then(|| candidate(list[changed].rank, changed)));
        }
    }
    left
}
