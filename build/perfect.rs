//! Writes the tables that `src/table.rs` reads.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use crate::Result;
use crate::table::{place, slot_of};

const ENTRIES_PER_PILOT: usize = 4;

/// Gives each bucket of hashes, the fullest first, a pilot that sends them all to free slots.
pub fn write(entries: &[(u64, u32)], value_bits: u32, out: &Path, name: &str) -> Result<()> {
    let mut buckets = vec![Vec::new(); entries.len() / ENTRIES_PER_PILOT + 1];
    for &(hash, value) in entries {
        assert!(value < 1 << value_bits, "a value of {name} is too large for a slot");
        let bucket = place(hash, buckets.len());
        buckets[bucket].push((hash, hash << value_bits | u64::from(value)));
    }
    let mut order: Vec<usize> = (0..buckets.len()).collect();
    order.sort_by_key(|&bucket| Reverse(buckets[bucket].len()));

    let (mut pilots, mut slots) = (vec![0u16; buckets.len()], vec![0u64; entries.len() * 11 / 10 + 1]);
    let mut places = Vec::new();
    for bucket in order {
        let fits = |&pilot: &u16| {
            places.clear();
            buckets[bucket].iter().all(|&(hash, _)| {
                let place = slot_of(hash, pilot, slots.len());
                let is_free = slots[place] == 0 && !places.contains(&place);
                places.push(place);
                is_free
            })
        };
        pilots[bucket] = (0..=u16::MAX).find(fits).ok_or_else(|| format!("two entries of {name} have one hash"))?;
        places.iter().zip(&buckets[bucket]).for_each(|(&place, &(_, slot))| slots[place] = slot);
    }
    fs::write(out.join(format!("{name}.pilots")), pilots.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
    Ok(fs::write(out.join(format!("{name}.slots")), slots.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())?)
}
