//! Gives the forms of one English word one key.

use super::Word;
use super::words::ascii_key;
use crate::table::{leading, mix};

const SHORTEST_STEM: usize = 3;

/// Equal for "cite", "cites", "cited" and "citing". Any word but a plain English one keeps its own key.
#[inline]
pub fn stem_key(word: &Word, text: &str) -> u64 {
    let rest = text.as_bytes().get(word.start as usize..).unwrap_or_default();
    let spelling = rest.get(..word.span().len()).unwrap_or_default();
    let stem = stem_of(spelling);
    if stem.len() == spelling.len() {
        return word.key;
    }
    const EACH: u128 = u128::MAX / 255;
    let window =
        rest.first_chunk().filter(|_| stem.len() <= 16).map(|&bytes| leading(u128::from_le_bytes(bytes), stem.len()));
    match window {
        Some(ascii) if ascii & (EACH * 0x80) == 0 => {
            let capitals = (ascii + EACH * (0x80 - b'A' as u128)) & !(ascii + EACH * (0x7f - b'Z' as u128));
            mix(0, ascii | capitals >> 2 & (EACH * 0x20))
        }
        _ if stem.is_ascii() => ascii_key(stem),
        _ => word.key,
    }
}

#[inline]
fn stem_of(word: &[u8]) -> &[u8] {
    let last = word.last().map_or(0, u8::to_ascii_lowercase);
    if word.len() <= SHORTEST_STEM || !matches!(last, b's' | b'g' | b'd' | b'y' | b'e' | b'l') {
        return word;
    }
    let stem = strip(word, ["'s", "’s"]);
    let is_plural = strip(stem, ["ss"]).len() == stem.len();
    let stem = if is_plural { strip(stem, ["ies", "ied", "ing", "ed", "s"]) } else { stem };
    match strip(strip(stem, ["ly"]), ["e", "y"]) {
        stem @ [.., before, last] if before == last && stem.len() > SHORTEST_STEM => &stem[..stem.len() - 1],
        stem => stem,
    }
}

/// Without the first of the endings that it has.
#[inline(always)]
fn strip<'a, const N: usize>(word: &'a [u8], endings: [&str; N]) -> &'a [u8] {
    let Some(&last) = word.last_chunk() else { return word };
    let last = u32::from_be_bytes(last) | 0x2020_2020;
    let length = endings.iter().rev().fold(0, |length, ending| {
        let wanted = ending.bytes().fold(0, |wanted, byte| wanted << 8 | u32::from(byte | 0x20));
        let fits =
            (last & u32::MAX >> (32 - 8 * ending.len()) == wanted) & (word.len() >= SHORTEST_STEM + ending.len());
        std::hint::select_unpredictable(fits, ending.len(), length)
    });
    &word[..word.len() - length]
}
