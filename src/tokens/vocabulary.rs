//! Looks tokens up in the tables that the build script wrote.

use super::layout::{self, INLINE_BYTES, LONGEST_TOKEN, NO_RANK, RANK_SHIFT, pair_index};
use crate::text::Span;

pub struct Vocabulary {
    pilots: &'static [u8; layout::BUCKETS * 2],
    slots: &'static CacheAligned<[u8]>,
    pool: &'static [u8],
    pairs: &'static [u8; 4 << 16],
    straddles: &'static [u8; 1 << 13],
}

#[repr(align(64))]
struct CacheAligned<T: ?Sized>(T);

macro_rules! vocabulary {
    ($name:literal) => {
        Vocabulary {
            pilots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pilots")),
            slots: &CacheAligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots"))),
            pool: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pool")),
            pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pairs")),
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
        std::hint::select_unpredictable(slot % (1 << RANK_SHIFT) == key, (slot >> RANK_SHIFT) as u32, NO_RANK)
    }

    #[inline]
    pub fn pair_rank(&self, first: u8, second: u8) -> u32 {
        u32::from_le_bytes(self.pairs.as_chunks().0[pair_index(first, second)])
    }

    /// Whether a token can join a part of a character to its neighbour, where these two bytes meet.
    #[inline]
    pub fn straddles(&self, last: u8, first: u8) -> bool {
        let index = pair_index(last, first);
        self.straddles[index / 8] >> (index % 8) & 1 == 1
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
        let pilot = u16::from_le_bytes(self.pilots.as_chunks().0[layout::bucket_of(hash)]);
        let (slots, _) = self.slots.0.as_chunks();
        u128::from_le_bytes(slots[layout::slot_of(hash, pilot, slots.len())])
    }
}
