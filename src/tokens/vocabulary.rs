//! Looks tokens up in the tables that the build script wrote.

use std::hint::select_unpredictable;

use super::layout::{self, ANY_BYTE, INLINE_BYTES, LONGEST_TOKEN, NO_RANK, RANK_SHIFT, pair_index};
use crate::text::Span;

pub struct Vocabulary {
    buckets: &'static [u8; layout::BUCKETS * 4],
    characters: &'static [u8; 1 << 13],
    slots: &'static CacheAligned<[u8]>,
    pool: &'static [u8],
    pairs: &'static [u8; 4 << 16],
    straddled_pairs: &'static [u8; 1 << 13],
    straddles: &'static [u8],
}

#[repr(align(64))]
struct CacheAligned<T: ?Sized>(T);

macro_rules! vocabulary {
    ($name:literal) => {
        Vocabulary {
            buckets: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".buckets")),
            characters: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".characters")),
            slots: &CacheAligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots"))),
            pool: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pool")),
            pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pairs")),
            straddled_pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".straddled_pairs")),
            straddles: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".straddles")),
        }
    };
}

pub static O200K_BASE: Vocabulary = vocabulary!("o200k_base");
pub static CL100K_BASE: Vocabulary = vocabulary!("cl100k_base");

impl Vocabulary {
    /// The rank of the bytes under the span, or `NO_RANK`.
    #[inline(always)]
    pub fn rank(&self, text: &[u8], span: Span) -> u32 {
        let length = span.end - span.start;
        if length > INLINE_BYTES {
            return self.pooled_rank(&text[span.range()]);
        }
        let key = layout::inline_key(layout::window(text, span.start), length);
        let slot = self.slot(layout::hash_inline(key));
        select_unpredictable(slot % (1 << RANK_SHIFT) == key, (slot >> RANK_SHIFT) as u32, NO_RANK)
    }

    #[inline]
    pub fn pair_rank(&self, first: u8, second: u8) -> u32 {
        u32::from_le_bytes(self.pairs.as_chunks().0[pair_index(first, second)])
    }

    /// Whether the character is a token. `false` past U+FFFF, where few are.
    #[inline]
    pub fn has_character(&self, c: char) -> bool {
        self.characters.get(c as usize / 8).is_some_and(|bits| bits >> (c as usize % 8) & 1 == 1)
    }

    /// Whether a token can join a part of a character to its neighbour, where these two texts meet.
    #[inline]
    pub fn straddles(&self, before: &[u8], after: &[u8]) -> bool {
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

    #[inline(never)]
    fn pooled_rank(&self, token: &[u8]) -> u32 {
        if token.len() > LONGEST_TOKEN {
            return NO_RANK;
        }
        let slot = self.slot(layout::hash_pooled(token));
        let offset = slot as u32 as usize;
        let is_same = slot % (1 << RANK_SHIFT) == layout::pooled_key(offset, token.len())
            && self.pool[offset..].starts_with(token);
        if is_same { (slot >> RANK_SHIFT) as u32 } else { NO_RANK }
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> u128 {
        let bucket = u32::from_le_bytes(self.buckets.as_chunks().0[layout::bucket_of(hash)]);
        let may_hold = (bucket >> 16) as u16 & layout::filter_bit(hash) != 0;
        let (slots, _) = self.slots.0.as_chunks();
        // Any slot will do for what is no token, and the first stays in the cache.
        u128::from_le_bytes(slots[select_unpredictable(may_hold, layout::slot_of(hash, bucket as u16, slots.len()), 0)])
    }
}
