//! Tells a generated value from a name, and a real one from a stand-in.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use super::words::shape::*;

pub fn is_published(value: &str) -> bool {
    PUBLISHED.iter().any(|part| value.contains(part))
}

pub fn is_stand_in(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    // A long random value holds a short word now and then, but seldom in one case.
    let is_spelled = |word: &str| word.len() > 4 || value.contains(&word[1..]) || value.contains(&word.to_uppercase());
    STAND_IN_WORDS.iter().any(|word| lower.contains(word) && is_spelled(word))
        || is_published(value)
        || has_pattern(lower.bytes(), 6)
        || has_pattern(lower.bytes().filter(u8::is_ascii_digit), 8)
        || has_pattern(lower.bytes().filter(u8::is_ascii_alphabetic), 8)
        || ["abc123", "a1b2c3", "1a2b3c", "123abc"].iter().any(|pattern| lower.contains(pattern))
}

/// Tutorials write their stand-ins in base64 for Kubernetes and HTTP, and in base32 for one-time passwords.
pub fn encodes_stand_in(value: &str) -> bool {
    let value = value.trim_end_matches('=');
    let is_made_up = |bytes: Vec<u8>| {
        let Ok(plain) = String::from_utf8(bytes) else { return false };
        let lower = plain.to_ascii_lowercase();
        is_stand_in(&plain) || ["password", "secret", "hello", "foobar"].iter().any(|word| lower.contains(word))
    };
    [BASE64_STANDARD_NO_PAD.decode(value).ok(), from_base32(value)].into_iter().flatten().any(is_made_up)
}

fn from_base32(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut pending, mut bits) = (Vec::new(), 0, 0);
    for letter in text.bytes() {
        pending = (pending << 5 | b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".iter().position(|&it| it == letter)?) & 0xfff;
        bits += 5;
        if bits >= 8 {
            bits -= 8;
            bytes.push((pending >> bits) as u8);
        }
    }
    Some(bytes)
}

/// Whether `length` bytes in a row repeat, count up or count down.
pub fn has_pattern(bytes: impl Iterator<Item = u8> + Clone, length: usize) -> bool {
    [0, 1, u8::MAX].into_iter().any(|step| {
        let mut run = 1;
        bytes.clone().zip(bytes.clone().skip(1)).any(|(previous, next)| {
            run = if next == previous.wrapping_add(step) { run + 1 } else { 1 };
            run >= length
        })
    })
}

/// Whether a machine drew the value: it has a long stretch of letters and digits, and words make up little of it.
pub fn looks_random(value: &str) -> bool {
    let bytes = value.as_bytes();
    let stretches = || bytes.split(|byte| !byte.is_ascii_alphanumeric());
    let mixes = |stretch: &[u8]| {
        let kinds = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
        stretch.len() >= 8 && kinds.iter().filter(|is_kind| stretch[1..].iter().any(is_kind)).count() >= 2
    };
    let is_numbered_word = |stretch: &[u8]| {
        let letters = stretch.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        stretch.len() - letters <= 1 && letters < 12 && is_pronounceable(&stretch[..letters])
    };
    if !stretches().any(|stretch| mixes(stretch) && !is_numbered_word(stretch)) {
        return false;
    }
    let is_constant = value.contains('_') && !value.contains(char::is_lowercase);
    let same_word =
        |a: &u8, b: &u8| a.is_ascii_alphabetic() && (b.is_ascii_lowercase() || is_constant && b.is_ascii_uppercase());
    let in_words: usize = bytes.chunk_by(same_word).filter(|run| is_pronounceable(run)).map(<[u8]>::len).sum();
    let switches = |stretch: &[u8]| stretch.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count() - 1;
    let switches: usize = stretches().filter(|stretch| !stretch.is_empty()).map(switches).sum();
    let characters: usize = stretches().map(<[u8]>::len).sum();
    in_words * 5 < characters * 3 || switches * 4 >= characters
}

/// Whether its case changes more often than in any name, and little of it can be read.
pub fn is_scrambled(value: &str) -> bool {
    let runs = || value.as_bytes().chunk_by(|a, b| a.is_ascii_lowercase() == b.is_ascii_lowercase());
    let words = runs().filter(|run| run[0].is_ascii_lowercase() && is_pronounceable(run));
    value.len() >= 8 && runs().count() >= 4 && words.map(<[u8]>::len).sum::<usize>() * 2 < value.len()
}

pub fn has_both_cases(value: &str) -> bool {
    value.contains(char::is_uppercase) && value.contains(char::is_lowercase)
}

fn is_pronounceable(word: &[u8]) -> bool {
    let is_vowel = |letter: &u8| b"aeiouy".contains(&letter.to_ascii_lowercase());
    word.len() >= 3 && word.iter().any(is_vowel) && word.split(is_vowel).all(|consonants| consonants.len() <= 3)
}
