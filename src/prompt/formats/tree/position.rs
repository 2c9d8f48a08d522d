//! Maps a string that a parser has decoded back to the bytes that spell it.

use crate::text::{MappedText, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quoting {
    /// The length of the quotation mark at each end.
    pub mark: u8,
    /// Whether a backslash starts an escape.
    pub escapes: bool,
}

impl Quoting {
    pub const BARE: Self = Self { mark: 0, escapes: false };
    pub const SINGLE: Self = Self { mark: 1, escapes: false };
    pub const DOUBLE: Self = Self { mark: 1, escapes: true };
}

/// Walks both spellings together. Whatever the syntax, they differ only in escapes, doubled quotes and white space.
pub fn align(value: &str, file: &str, span: Span, quoting: Quoting) -> MappedText {
    let mark = usize::from(quoting.mark);
    let (mut at, end) = (span.start + mark, span.end.saturating_sub(mark));
    let (mut rest, mut mapped) = (value, MappedText::default());
    while let Some(next) = rest.chars().next() {
        let raw = Span::new(at, end).of(file);
        let is_escape = quoting.escapes && raw.starts_with('\\');
        let same = if is_escape { 0 } else { same_length(raw, rest, quoting) };
        let (read, written) = if same > 0 {
            mapped.push_verbatim(file, Span::new(at, at + same));
            (same, same)
        } else {
            let (read, written) = if is_escape { escape(raw, next) } else { difference(raw, rest, next) };
            mapped.push_decoded(&rest[..written], Span::new(at, at + read));
            (read, written)
        };
        at += read;
        rest = &rest[written..];
        if written > 0 && file.as_bytes()[..at.min(file.len())].ends_with(b"\n") {
            at += indentation(Span::new(at, end).of(file)).saturating_sub(indentation(rest));
        }
    }
    mapped
}

/// How far the two agree, up to an escape or the end of the line.
fn same_length(raw: &str, value: &str, quoting: Quoting) -> usize {
    let mut length = 0;
    for (a, b) in raw.bytes().zip(value.bytes()) {
        if a != b || a == b'\r' || a == b'\\' && quoting.escapes {
            break;
        }
        length += 1;
        if a == b'\n' || a == b'\'' && quoting == Quoting::SINGLE && raw[length..].starts_with('\'') {
            // The first of a doubled quote is left to `difference`, which takes both.
            return length - usize::from(a == b'\'');
        }
    }
    raw.floor_char_boundary(length)
}

/// The bytes of an escape, and those that it gives.
fn escape(raw: &str, next: char) -> (usize, usize) {
    let after = raw[1..].trim_start_matches([' ', '\t']);
    let read = match raw.as_bytes().get(1) {
        _ if after.starts_with(['\n', '\r']) => return (raw.len() - after.trim_ascii_start().len(), 0),
        Some(b'x') => 4,
        Some(b'u') => 6 * next.len_utf16(),
        Some(b'U') => 10,
        _ => 2,
    };
    (raw.ceil_char_boundary(read), next.len_utf8())
}

/// The bytes to read and to write where the spellings part.
fn difference(raw: &str, value: &str, next: char) -> (usize, usize) {
    match (raw.as_bytes(), next) {
        ([b'\r', b'\n', ..], '\n' | ' ') | ([b'\'', b'\'', ..], '\'') => (2, 1),
        ([b'\n', ..], ' ') => (1, 1),
        ([b' ' | b'\t' | b'\r' | b'\n', ..], _) => (1, 0),
        (_, ' ' | '\n') => (0, 1),
        _ => (raw.len(), value.len()),
    }
}

fn indentation(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}
