//! The one pass over the text. Every sensitive value has a digit, a telling symbol or a long unbroken run in it, so
//! only words that do get a closer look.

use super::digits::Digits;
use super::{Value, assigned, contacts, identifiers, providers};
use crate::text::Span;

/// No value is shorter.
const SHORTEST: usize = 6;
const LONG_RUN: u32 = 16;

/// What a byte adds to the run that it is in. 0 ends the run.
static WEIGHTS: [u8; 256] = {
    let (mut weights, mut byte) = ([0; 256], 0);
    while byte < 256 {
        weights[byte] = match byte as u8 {
            // 0xEF starts a full-width digit.
            b'0'..=b'9' | b'@' | 0xef => LONG_RUN as u8,
            b'!' | b'$' | b'%' | b'^' => LONG_RUN as u8 / 2,
            b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'_' | b'+' => 1,
            _ => 0,
        };
        byte += 1;
    }
    weights
};

pub fn values(text: &str) -> Vec<Value> {
    let (bytes, mut values, mut at) = (text.as_bytes(), Vec::new(), 0);
    while let Some(notable) = next_notable(bytes, at) {
        at = if bytes[notable].is_ascii() {
            let word = word_around(bytes, notable, at);
            examine(text, word, &mut values);
            word.end.max(notable + 1)
        } else {
            values.extend(number_at(text, notable));
            notable + 1
        };
        at = at.max(values.last().map_or(0, |value| value.span.end));
    }
    values
}

#[inline(never)]
fn next_notable(bytes: &[u8], from: usize) -> Option<usize> {
    let mut run = 0;
    let is_notable = |&byte: &u8| {
        let weight = u32::from(WEIGHTS[usize::from(byte)]);
        run = std::hint::select_unpredictable(weight == 0, 0, run + weight);
        run >= LONG_RUN
    };
    Some(from + bytes.get(from..)?.iter().position(is_notable)?)
}

/// Whether the byte can stand in a value that has no quotes around it.
pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_graphic()
        && !matches!(byte, b'"' | b'\'' | b'`' | b'<' | b'>' | b'(' | b')' | b'[' | b']' | b'{' | b'}')
        && !matches!(byte, b',' | b';' | b'|' | b'\\')
}

/// The word, without the rest of an escape such as `\n` or `\u3042` that stands right before it.
fn word_around(bytes: &[u8], at: usize, floor: usize) -> Span {
    let start = at - bytes[floor..at].iter().rev().take_while(|&&byte| is_in_word(byte)).count();
    let end = at + bytes[at..].iter().take_while(|&&byte| is_in_word(byte)).count();
    let is_hex = |digits: &[u8], count| digits.get(..count).is_some_and(|all| all.iter().all(u8::is_ascii_hexdigit));
    let escape = match &bytes[start.saturating_sub(1)..end] {
        [b'\\', b'n' | b'r' | b't' | b'f' | b'_', ..] => 1,
        [b'\\', b'x', digits @ ..] if is_hex(digits, 2) => 3,
        [b'\\', b'u', digits @ ..] if is_hex(digits, 4) => 5,
        [b'\\', b'U', digits @ ..] if is_hex(digits, 8) => 9,
        _ => 0,
    };
    Span::new(start + escape, end)
}

fn examine(text: &str, word: Span, values: &mut Vec<Value>) {
    let bytes = text.as_bytes();
    if word.len() >= SHORTEST && bytes[word.range()].contains(&b'@') {
        values.extend(assigned::url_password(text, word));
    }
    let (mut at, mut starts_value) = (word.start, true);
    while at < word.end {
        let is_long = word.end - at >= SHORTEST;
        let found = match bytes[at] {
            b'@' => contacts::email(text, word, at),
            b'0'..=b'9' => number_at(text, at),
            _ => is_long.then(|| providers::key(text, at)).flatten().or_else(|| identifiers::iban(text, at)),
        };
        let found = found.or_else(|| (is_long && starts_value).then(|| assigned::secret(text, word, at))?);
        at = match (&found, bytes[at]) {
            (Some(value), _) => value.span.end.max(at + 1),
            (_, b'%') if bytes.get(at + 1).is_some_and(u8::is_ascii_digit) => at + 3,
            _ => at + bytes[at..word.end].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count().max(1),
        };
        starts_value =
            matches!(bytes.get(at - 1), Some(b':' | b'=')) || starts_value && bytes.get(at - 1) == Some(&b'*');
        values.extend(found);
    }
}

/// The longest run of groups from here that is someone's number.
fn number_at(text: &str, at: usize) -> Option<Value> {
    Digits::at(text, at)?
        .readings()
        .find_map(|digits| identifiers::number(text, &digits).or_else(|| contacts::phone(text, &digits)))
}
