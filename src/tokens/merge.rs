//! Counts the tokens of pieces that are no token themselves, by merging the first pair in rank until none is left.

use std::collections::BinaryHeap;

use wide::bytemuck::cast;
use wide::f32x4;

use super::layout::{TOKEN_BITS, Token, pair_hash};
use super::vocabulary::Vocabulary;

/// How many pairs are searched at once for the best.
const LANES: usize = 16;
/// In a piece of more tokens than this, the best pair is kept in a heap.
const LONGEST_SEARCHED: usize = 128;
const PLACE_BITS: u32 = 11;
const BATCH_TOKENS: usize = (1 << PLACE_BITS) / 2;

/// Each piece comes with the number of times that it stands in the text.
pub fn count<'a>(vocabulary: &Vocabulary, pieces: impl ExactSizeIterator<Item = (&'a str, usize)>) -> usize {
    let (mut batch, mut count) = (Batch::default(), 0);
    batch.tokens.reserve(BATCH_TOKENS + LONGEST_SEARCHED);
    batch.open.reserve(pieces.len().min(BATCH_TOKENS / 2));
    batch.tokens.push(0);
    for (piece, times) in pieces {
        let start = batch.tokens.len();
        vocabulary.first_tokens(piece, &mut batch.tokens);
        let length = batch.tokens.len() - start;
        batch.tokens.push(0);
        count += length * times;
        if length > LONGEST_SEARCHED {
            count -= merge_many(vocabulary, &batch.tokens[start - 1..]) * times;
            batch.tokens.truncate(start);
        } else {
            batch.open.push(Piece { start: start as u16, length: length as u16, best: 0, times });
        }
        if batch.tokens.len() >= BATCH_TOKENS {
            count -= batch.merge(vocabulary);
        }
    }
    count - batch.merge(vocabulary)
}

/// Tokens in a linked list, with a 0 on both sides of each piece.
#[derive(Default)]
struct Parts(Vec<Part>);

#[derive(Clone, Copy)]
struct Part {
    token: Token,
    previous: u32,
    next: u32,
}

impl Parts {
    fn fill(&mut self, tokens: &[Token]) {
        let part =
            |(at, &token): (usize, &Token)| Part { token, previous: (at as u32).wrapping_sub(1), next: at as u32 + 1 };
        self.0.clear();
        self.0.extend(tokens.iter().enumerate().map(part));
    }

    /// Puts the token in the place of a pair. Returns the place that falls away, and the two new pairs with theirs.
    #[inline(always)]
    fn merge(&mut self, place: u32, token: Token) -> (u32, [u32; 2], [u64; 2]) {
        let parts = &mut self.0[..];
        let Part { previous, next: gone, .. } = parts[place as usize];
        let next = parts[gone as usize].next;
        parts[place as usize] = Part { token, previous, next };
        parts[next as usize].previous = place;
        let hashes = [pair_hash(parts[previous as usize].token, token), pair_hash(token, parts[next as usize].token)];
        (gone, [previous, place], hashes)
    }
}

/// Pieces that each merge one pair in a round, since every merge waits for look-ups in a large table.
#[derive(Default)]
struct Batch {
    tokens: Vec<Token>,
    open: Vec<Piece>,
    parts: Parts,
    /// See `pair_at`.
    pairs: Vec<u32>,
    /// The pairs to look up, their places, and what they merge into.
    hashes: Vec<u64>,
    places: Vec<[u32; 2]>,
    merged: Vec<Token>,
}

#[derive(Clone, Copy)]
struct Piece {
    start: u16,
    length: u16,
    best: u32,
    times: usize,
}

/// The bit that makes a pair an ordinary float, of which a processor finds the greatest sooner than of integers.
const AS_FLOAT: u32 = 1 << (TOKEN_BITS + PLACE_BITS);
const LAST_PLACE: u32 = (1 << PLACE_BITS) - 1;

/// The greatest pair is the one to merge: the first in rank, and among equals the leftmost.
#[inline(always)]
fn pair_at(place: u32, merged: Token) -> u32 {
    AS_FLOAT + (merged << PLACE_BITS) + (LAST_PLACE - place)
}

impl Batch {
    /// Returns the number of merges, and is then empty.
    #[inline(never)]
    fn merge(&mut self, vocabulary: &Vocabulary) -> usize {
        self.start(vocabulary);
        let Self { open, parts, pairs, hashes, places, merged, .. } = self;
        let mut merges = 0;
        while !open.is_empty() {
            keep_mergeable(open, pairs);
            let hashes = &mut hashes[..2 * open.len()];
            for ((piece, hashes), places) in open.iter().zip(hashes.as_chunks_mut().0).zip(places.iter_mut()) {
                let gone;
                (gone, *places, *hashes) = parts.merge(!piece.best & LAST_PLACE, (piece.best - AS_FLOAT) >> PLACE_BITS);
                pairs[gone as usize] = 0;
                merges += piece.times;
            }
            vocabulary.merges.get_all(hashes, merged);
            for (&place, &merged) in places.as_flattened().iter().zip(&merged[..hashes.len()]) {
                pairs[place as usize] = pair_at(place, merged);
            }
        }
        self.tokens.truncate(1);
        merges
    }

    fn start(&mut self, vocabulary: &Vocabulary) {
        self.parts.fill(&self.tokens);
        self.hashes.clear();
        self.hashes.extend(self.tokens.array_windows().map(|&[first, second]| pair_hash(first, second)));
        self.pairs.resize(self.hashes.len() + LANES, 0);
        vocabulary.merges.get_all(&self.hashes, &mut self.pairs);
        let first_pairs = self.pairs[..self.hashes.len()].iter_mut();
        first_pairs.enumerate().for_each(|(place, pair)| *pair = pair_at(place as u32, *pair));
        self.places.resize(self.open.len(), [0; 2]);
        self.merged.resize(2 * self.open.len(), 0);
    }
}

/// Finds each piece's best pair. A piece that has none is written over, which takes no branch.
#[inline(always)]
fn keep_mergeable(open: &mut Vec<Piece>, pairs: &[u32]) {
    let mut kept = 0;
    for index in 0..open.len() {
        let piece = open[index];
        let best = greatest(&pairs[usize::from(piece.start)..], usize::from(piece.length));
        open[kept] = Piece { best, ..piece };
        kept += usize::from(best > pair_at(0, 0));
    }
    open.truncate(kept);
}

/// Of the first `length` pairs, which at least `LANES` more follow.
#[inline(always)]
fn greatest(pairs: &[u32], length: usize) -> u32 {
    static MASKS: [[u32; LANES]; 2] = [[u32::MAX; LANES], [0; LANES]];
    let fours = |lanes: &[u32]| cast::<[u32; LANES], [f32x4; 4]>(lanes.first_chunk().copied().unwrap_or_default());
    let (last, mut best) = ((length - 1) / LANES * LANES, f32x4::ZERO);
    for start in (0..last).step_by(LANES) {
        best = fours(&pairs[start..]).into_iter().fold(best, f32x4::fast_max);
    }
    let masks = fours(&MASKS.as_flattened()[LANES - (length - last)..]);
    best = fours(&pairs[last..]).into_iter().zip(masks).fold(best, |best, (four, mask)| best.fast_max(four & mask));
    best.to_array().into_iter().reduce(|a, b| if a > b { a } else { b }).unwrap_or_default().to_bits()
}

/// The number of merges in one piece, with a heap, so that a megabyte of one character stays near linear.
fn merge_many(vocabulary: &Vocabulary, tokens: &[Token]) -> usize {
    let mut parts = Parts::default();
    parts.fill(tokens);
    let mut merged: Vec<Token> = tokens.array_windows().map(|&[a, b]| vocabulary.merges.get(pair_hash(a, b))).collect();
    let pair = |place: u32, merged: Token| (merged != 0).then_some(u64::from(merged) << 32 | u64::from(!place));
    let mut heap: BinaryHeap<u64> = (0..).zip(&merged).filter_map(|(place, &token)| pair(place, token)).collect();
    let mut merges = 0;
    while let Some(best) = heap.pop() {
        let (place, token) = (!(best as u32), (best >> 32) as Token);
        if merged[place as usize] != token {
            continue;
        }
        let (gone, places, hashes) = parts.merge(place, token);
        (merged[gone as usize], merges) = (0, merges + 1);
        for (place, hash) in places.into_iter().zip(hashes) {
            merged[place as usize] = vocabulary.merges.get(hash);
            heap.extend(pair(place, merged[place as usize]));
        }
    }
    merges
}
