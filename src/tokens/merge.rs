//! Counts the tokens of pieces that are no token themselves, by merging the first pair in rank until none is left.

use std::collections::BinaryHeap;

use wide::f32x4;

use super::layout::{Token, pair_hash};
use super::vocabulary::Vocabulary;

/// Each piece comes with the number of times that it stands in the text.
pub fn count<'a>(vocabulary: &Vocabulary, pieces: impl Iterator<Item = (&'a str, usize)>) -> usize {
    let (mut short, mut long) = (Batch::<16>::new(vocabulary), Batch::<64>::new(vocabulary));
    let (mut tokens, mut count) = (Vec::new(), 0);
    for (piece, times) in pieces {
        if short.has_room_for(piece.len()) && piece.is_ascii() {
            short.add(piece.bytes().map(|byte| vocabulary.byte(byte)), times);
            continue;
        }
        tokens.clear();
        vocabulary.first_tokens(piece, &mut tokens);
        if short.has_room_for(tokens.len()) {
            short.add(tokens.iter().copied(), times);
        } else if long.has_room_for(tokens.len()) {
            long.add(tokens.iter().copied(), times);
        } else {
            count += merge_many(vocabulary, &tokens) * times;
        }
    }
    count + short.finish() + long.finish()
}

const BATCH: usize = 64;
/// A pair is a number that a float holds exactly: the token that it makes, and below that its place from the right.
/// So the greatest is the one to merge, and a processor finds it among four at a time.
const PLACES: u32 = 64;

/// Pieces that each merge one pair in a round, since every merge waits for look-ups in a large table.
struct Batch<'a, const N: usize> {
    vocabulary: &'a Vocabulary,
    pieces: Vec<Piece<N>>,
    /// The pairs that the next round has to look up, with the piece and the place of each.
    hashes: Vec<u64>,
    owners: Vec<(u8, u8)>,
    merged: Vec<Token>,
    count: usize,
}

/// The first place and the one after the last token hold no token, so that every token has two neighbours.
struct Piece<const N: usize> {
    tokens: [Token; N],
    pairs: [f32; N],
    /// A bit for each place that has not been merged into the one before.
    places: u64,
    times: usize,
}

impl<'a, const N: usize> Batch<'a, N> {
    fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, pieces: Vec::new(), hashes: Vec::new(), owners: Vec::new(), merged: Vec::new(), count: 0 }
    }

    fn has_room_for(&self, tokens: usize) -> bool {
        tokens + 2 <= N
    }

    #[inline(always)]
    fn add(&mut self, tokens: impl ExactSizeIterator<Item = Token>, times: usize) {
        if self.pieces.is_empty() {
            self.pieces.reserve(BATCH);
            self.hashes.reserve(BATCH * N);
            self.owners.reserve(BATCH * N);
        }
        let (index, length) = (self.pieces.len() as u8, tokens.len());
        let places = u64::MAX >> (62 - length);
        let piece = self.pieces.push_mut(Piece { tokens: [0; N], pairs: [0.0; N], places, times });
        for (place, token) in (1..).zip(tokens) {
            piece.tokens[place % N] = token;
            self.hashes.push(pair_hash(piece.tokens[(place - 1) % N], token));
            self.owners.push((index, place as u8 - 1));
        }
        if self.pieces.len() == BATCH {
            self.merge();
        }
    }

    fn finish(mut self) -> usize {
        self.merge();
        self.count
    }

    #[inline(never)]
    fn merge(&mut self) {
        let mut open: [(u8, u32); BATCH] = std::array::from_fn(|index| (index as u8, 0));
        let mut length = self.pieces.len();
        self.merged.resize(self.merged.len().max(self.hashes.len()).max(2 * BATCH), 0);
        while length > 0 {
            self.vocabulary.merges.get_all(&self.hashes, &mut self.merged);
            for (&(index, place), merged) in self.owners.iter().zip(&self.merged) {
                let pair = merged * PLACES + (PLACES - 1 - u32::from(place));
                self.pieces[usize::from(index)].pairs[usize::from(place) % N] = pair.cast_signed() as f32;
            }
            for turn in 0..std::mem::take(&mut length) {
                let index = open[turn % BATCH].0;
                let best = self.pieces[usize::from(index)].best();
                open[length % BATCH] = (index, best);
                length += usize::from(best >= PLACES);
            }
            self.hashes.resize(2 * length, 0);
            self.owners.resize(2 * length, (0, 0));
            let new_pairs = self.hashes.as_chunks_mut().0.iter_mut().zip(self.owners.as_chunks_mut().0);
            for ((hashes, owners), &(index, best)) in new_pairs.zip(&open) {
                let changed = self.pieces[usize::from(index)].merge(best);
                (*hashes, *owners) = (changed.map(|(hash, _)| hash), changed.map(|(_, place)| (index, place as u8)));
            }
        }
        let count = |piece: Piece<N>| (piece.places.count_ones() as usize - 2) * piece.times;
        self.count += self.pieces.drain(..).map(count).sum::<usize>();
    }
}

impl<const N: usize> Piece<N> {
    #[inline(always)]
    fn best(&self) -> u32 {
        let fours = self.pairs.as_chunks().0.iter().map(|&four| f32x4::from_array(four));
        let greatest = fours.reduce(f32x4::fast_max).unwrap_or_default().to_array();
        greatest.into_iter().reduce(|a, b| if a > b { a } else { b }).unwrap_or_default() as u32
    }

    /// Returns the hash and the place of the two pairs that the new token is in.
    #[inline(always)]
    fn merge(&mut self, pair: u32) -> [(u64, usize); 2] {
        let (token, place) = (pair / PLACES, (PLACES - 1 - pair % PLACES) as usize);
        let (before, after) = (self.places & ((1 << place) - 1), self.places & (u64::MAX << place << 1));
        let (previous, next) =
            ((before | 1).ilog2() as usize, (after & after.wrapping_sub(1)).trailing_zeros() as usize);
        self.places ^= after & after.wrapping_neg();
        (self.tokens[place % N], self.pairs[after.trailing_zeros() as usize % N]) = (token, 0.0);
        [(pair_hash(self.tokens[previous % N], token), previous), (pair_hash(token, self.tokens[next % N]), place)]
    }
}

/// The same with a heap, so that a megabyte of one character stays near linear.
fn merge_many(vocabulary: &Vocabulary, tokens: &[Token]) -> usize {
    #[derive(Clone, Copy)]
    struct Part {
        previous: u32,
        next: u32,
        token: Token,
    }
    let bounded = [0].iter().chain(tokens).chain(&[0]);
    let part = |(at, &token): (u32, &Token)| Part { previous: at.saturating_sub(1), next: at + 1, token };
    let mut parts: Vec<Part> = (0..).zip(bounded).map(part).collect();
    let pair = |parts: &[Part], first: u32| {
        let Part { next, token, .. } = parts[first as usize];
        let merged = vocabulary.merges.get(pair_hash(token, parts[next as usize].token));
        (merged != 0).then_some(u64::from(merged) << 32 | u64::from(!first))
    };
    let mut heap: BinaryHeap<u64> = (1..tokens.len() as u32).filter_map(|first| pair(&parts, first)).collect();
    let mut left = tokens.len();
    while let Some(best) = heap.pop() {
        let first = !(best as u32);
        if pair(&parts, first) != Some(best) {
            continue;
        }
        let Part { previous, next: second, .. } = parts[first as usize];
        let next = parts[second as usize].next;
        parts[first as usize] = Part { previous, next, token: (best >> 32) as Token };
        (parts[second as usize].token, parts[next as usize].previous) = (0, first);
        left -= 1;
        heap.extend([previous, first].into_iter().filter_map(|changed| pair(&parts, changed)));
    }
    left
}
