//! Gives the forms of one English word one key.

use super::Word;
use super::words::ascii_key;

/// Equal for "cite", "cites", "cited" and "citing". Any word but a plain English one keeps its own key.
pub fn stem_key(word: &Word, text: &str) -> u64 {
    let spelling = word.span().of(text).as_bytes();
    let last = spelling.last().map_or(0, u8::to_ascii_lowercase);
    if spelling.len() < 4 || !matches!(last, b's' | b'g' | b'd' | b'y' | b'e' | b'l') {
        return word.key;
    }
    let mut stem = spelling;
    for endings in [&["'s", "’s"][..], &["ies", "ied", "ing", "ed", "s"], &["ly"], &["e", "y"]] {
        let keeps_its_end = strip(stem, "ss").is_some();
        stem = endings.iter().find_map(|ending| strip(stem, ending)).filter(|_| !keeps_its_end).unwrap_or(stem);
    }
    if let [.., before, last] = stem
        && before == last
        && stem.len() > 3
    {
        stem = &stem[..stem.len() - 1];
    }
    if stem.is_ascii() { ascii_key(stem) } else { word.key }
}

fn strip<'a>(word: &'a [u8], ending: &str) -> Option<&'a [u8]> {
    let (stem, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
    (stem.len() >= 3 && end.eq_ignore_ascii_case(ending.as_bytes())).then_some(stem)
}
