//! Writes the tables that `src/tokens` counts with; see `src/tokens/layout.rs`.

#[path = "../src/tokens/layout.rs"]
mod layout;

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use layout::{BUCKETS, CLASS_BLOCK, INLINE_BYTES, NO_RANK, RANK_SHIFT, class, pair_index};
use regex_automata::meta::Regex;
use tiktoken_rs::CoreBPE;

use crate::Result;

/// The tables depend on nothing else, so an edit to a rule need not rebuild them.
const RECIPE: &str = concat!(include_str!("vocabulary.rs"), include_str!("../src/tokens/layout.rs"));

pub fn write(out: &Path) -> Result<()> {
    let stamp = out.join("vocabulary.stamp");
    if fs::read_to_string(&stamp).is_ok_and(|recipe| recipe == RECIPE) {
        return Ok(());
    }
    fs::write(&stamp, "")?;
    write_classes(out)?;
    write_vocabulary(&tiktoken_rs::o200k_base()?, &out.join("o200k_base"))?;
    write_vocabulary(&tiktoken_rs::cl100k_base()?, &out.join("cl100k_base"))?;
    Ok(fs::write(stamp, RECIPE)?)
}

/// Asks the regex engine that tiktoken uses, so that both go by one version of Unicode.
fn write_classes(out: &Path) -> Result<()> {
    let every_character: String = ('\0'..=char::MAX).collect();
    let mut classes = vec![class::SYMBOL; char::MAX as usize + 1];
    for (pattern, flags) in [
        (r"[\p{Lu}\p{Lt}]+", class::LETTER | class::HEAD),
        (r"\p{Ll}+", class::LETTER | class::TAIL),
        (r"[\p{Lm}\p{Lo}]+", class::LETTER | class::HEAD | class::TAIL),
        (r"\p{M}+", class::SYMBOL | class::HEAD | class::TAIL),
        (r"\p{N}+", class::NUMBER),
        (r"\s+", class::SPACE),
        (r"[\r\n]", class::SPACE | class::LINE_BREAK),
    ] {
        for found in Regex::new(pattern)?.find_iter(&every_character) {
            every_character[found.range()].chars().for_each(|c| classes[c as usize] = flags);
        }
    }
    let (mut blocks, mut index) = (Vec::<&[u8]>::new(), Vec::new());
    for block in classes.chunks(CLASS_BLOCK) {
        let known = blocks.iter().position(|other| *other == block);
        index.push(u8::try_from(known.unwrap_or(blocks.len()))?);
        blocks.extend(known.is_none().then_some(block));
    }
    fs::write(out.join("classes.index"), index)?;
    Ok(fs::write(out.join("classes.blocks"), blocks.concat())?)
}

fn write_vocabulary(source: &CoreBPE, stem: &Path) -> Result<()> {
    // A gap in the ranks parts the ordinary tokens from the special ones.
    let tokens: Vec<Vec<u8>> = (0..).map_while(|rank| source.decode_bytes(&[rank]).ok()).collect();
    let (mut pool, mut entries, mut pairs) = (Vec::new(), Vec::new(), vec![NO_RANK; 1 << 16]);
    for (rank, token) in (0u32..).zip(&tokens) {
        assert!(rank < NO_RANK && token.len() <= layout::LONGEST_TOKEN);
        let (hash, key) = if token.len() <= INLINE_BYTES {
            let key = layout::inline_key(layout::window(token, 0), token.len());
            (layout::hash_inline(key), key)
        } else {
            pool.extend(token);
            (layout::hash_pooled(token), layout::pooled_key(pool.len() - token.len(), token.len()))
        };
        entries.push((hash, key | u128::from(rank) << RANK_SHIFT));
        if let [first, second] = token[..] {
            pairs[pair_index(first, second)] = rank;
        }
    }
    let (buckets, slots) = perfect_table(&entries)?;
    let save = |part: &str, bytes: &[u8]| fs::write(stem.with_extension(part), bytes);
    save("buckets", buckets.as_flattened())?;
    let characters = tokens.iter().filter_map(|token| str::from_utf8(token).ok()?.parse::<char>().ok());
    save("characters", &bit_set(characters.map(|c| c as usize)))?;
    save("slots", slots.as_flattened())?;
    save("pairs", &pairs.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
    let straddles = straddles(&tokens);
    save("straddled_pairs", &bit_set(straddles.iter().map(|straddle| pair_index(straddle[3], straddle[4]))))?;
    save("straddles", straddles.as_flattened())?;
    Ok(save("pool", &pool)?)
}

/// Each bucket's pilot and filter.
type Buckets = Vec<[u8; 4]>;

/// Gives each bucket, the fullest first, a pilot that sends all its entries to free slots.
fn perfect_table(entries: &[(u64, u128)]) -> Result<(Buckets, Vec<[u8; 16]>)> {
    let mut buckets = vec![Vec::new(); BUCKETS];
    entries.iter().for_each(|&entry| buckets[layout::bucket_of(entry.0)].push(entry));
    let mut order: Vec<usize> = (0..BUCKETS).collect();
    order.sort_by_key(|&bucket| Reverse(buckets[bucket].len()));

    let (mut headers, mut slots) = (vec![[0; 4]; BUCKETS], vec![0u128; entries.len() * 103 / 100]);
    let mut places = Vec::new();
    for bucket in order {
        let fits = |&pilot: &u16| {
            places.clear();
            buckets[bucket].iter().all(|&(hash, _)| {
                let place = layout::slot_of(hash, pilot, slots.len());
                let is_free = slots[place] == 0 && !places.contains(&place);
                places.push(place);
                is_free
            })
        };
        let pilot = (0..=u16::MAX).find(fits).ok_or("two tokens have one hash")?;
        let filter = buckets[bucket].iter().fold(0, |filter, &(hash, _)| filter | layout::filter_bit(hash));
        headers[bucket] = (u32::from(filter) << 16 | u32::from(pilot)).to_le_bytes();
        places.iter().zip(&buckets[bucket]).for_each(|(&place, &(_, slot))| slots[place] = slot);
    }
    Ok((headers, slots.into_iter().map(u128::to_le_bytes).collect()))
}

/// A bit for each number below 65,536.
fn bit_set(members: impl Iterator<Item = usize>) -> Vec<u8> {
    let mut bits = vec![0; 1 << 13];
    members.filter(|&member| member < 1 << 16).for_each(|member| bits[member / 8] |= 1 << (member % 8));
    bits
}

/// Where a token joins a part of a character to its neighbour: four bytes on each side, ordered by the two that meet.
fn straddles(tokens: &[Vec<u8>]) -> Vec<[u8; 8]> {
    let mut found = Vec::new();
    for token in tokens.iter().filter(|token| str::from_utf8(token).is_err()) {
        let characters: Vec<&[u8]> = token.chunk_by(|_, &next| next & 0xc0 == 0x80).collect();
        for pair in characters.windows(2).filter(|pair| pair.iter().any(|part| str::from_utf8(part).is_err())) {
            let mut straddle = [layout::ANY_BYTE; 8];
            straddle[4 - pair[0].len()..4 + pair[1].len()].copy_from_slice(&pair.concat());
            found.push(straddle);
        }
    }
    found.sort_by_key(|straddle| pair_index(straddle[3], straddle[4]));
    found
}
