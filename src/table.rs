//! Perfect hash tables, which the build script fills with this same code.
//!
//! A hash picks a pilot, and the pilot picks a slot. The slot holds a value of `BITS` bits, below as much of the hash
//! as fits.

use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub struct Table<const BITS: u32> {
    pub pilots: &'static [[u8; 2]],
    pub slots: &'static [[u8; 8]],
}

impl<const BITS: u32> Table<BITS> {
    /// The hash's value, or 0.
    #[inline(always)]
    pub fn get(self, hash: u64) -> u32 {
        self.read(self.slot(hash), hash)
    }

    /// As `get` for each hash. The shorter a loop, the more of its reads wait for memory side by side.
    #[inline(never)]
    pub fn get_all(self, hashes: &[u64], values: &mut [u32]) {
        values.iter_mut().zip(hashes).for_each(|(slot, &hash)| *slot = self.slot(hash) as u32);
        values.iter_mut().zip(hashes).for_each(|(slot, &hash)| *slot = self.read(*slot as usize, hash));
    }

    #[inline(always)]
    fn slot(self, hash: u64) -> usize {
        slot_of(hash, u16::from_le_bytes(self.pilots[place(hash, self.pilots.len())]), self.slots.len())
    }

    #[inline(always)]
    fn read(self, slot: usize, hash: u64) -> u32 {
        let value = u64::from_le_bytes(self.slots[slot]) ^ hash << BITS;
        select_unpredictable(value < 1 << BITS, value as u32, 0)
    }
}

#[inline(always)]
pub fn place(hash: u64, places: usize) -> usize {
    ((u128::from(hash) * places as u128) >> 64) as usize
}

#[inline(always)]
pub fn slot_of(hash: u64, pilot: u16, slots: usize) -> usize {
    place((hash ^ u64::from(pilot)).wrapping_mul(0xd6e8_feb8_6659_fd93), slots)
}

/// Adds up to 16 bytes to a hash. Only bytes with a zero before others could make a factor zero.
#[inline(always)]
pub const fn mix(hash: u64, bytes: u128) -> u64 {
    let low = (bytes as u64 ^ hash ^ 0xcbf2_9ce4_8400_2325) as u128;
    let product = low * ((bytes >> 64) as u64 ^ 0x9e37_79b9_7f00_7c15) as u128;
    product as u64 ^ (product >> 64) as u64
}

/// The first `length` of 16 bytes, with zeros after them.
#[inline(always)]
pub fn leading(bytes: u128, length: usize) -> u128 {
    static MASKS: [u128; 17] = {
        let (mut masks, mut length) = ([u128::MAX; 17], 0);
        while length < 16 {
            masks[length] = (1 << (length * 8)) - 1;
            length += 1;
        }
        masks
    };
    bytes & MASKS[length]
}

/// Keeps each slot within one cache line.
#[repr(align(8))]
pub struct Aligned<T: ?Sized>(pub T);

/// A file that the build script wrote.
macro_rules! built {
    ($($name:literal),+) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $($name),+))
    };
}

/// The table that the build script wrote under this name.
macro_rules! built_table {
    ($($name:literal),+) => {{
        static SLOTS: &$crate::table::Aligned<[u8]> = &$crate::table::Aligned(*$crate::table::built!($($name),+, ".slots"));
        let pilots = $crate::table::built!($($name),+, ".pilots").as_chunks().0;
        $crate::table::Table { pilots, slots: SLOTS.0.as_chunks().0 }
    }};
}

pub(crate) use {built, built_table};
