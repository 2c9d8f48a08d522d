//! Where each piece of a text ends. These are tiktoken's splitting patterns, written out to need no regex.

use super::layout::CLASS_BLOCK;
use super::layout::class::{HEAD, LETTER, LINE_BREAK, NUMBER, SPACE, SYMBOL, TAIL};
use crate::table::built;
use crate::text::code_at;

static CLASS_INDEX: &[u8] = built!("classes.index");
static CLASS_BLOCKS: &[u8] = built!("classes.blocks");

pub fn o200k_end(text: &str, start: usize) -> usize {
    let (first, second_at) = class_at(text, start);
    if first & (HEAD | TAIL) != 0 {
        return cased_word_end(text, start);
    }
    if first & NUMBER != 0 {
        return number_end(text, second_at);
    }
    let (second, _) = class_at(text, second_at);
    if first & LINE_BREAK == 0 && second & (HEAD | TAIL) != 0 {
        cased_word_end(text, second_at)
    } else if first & SYMBOL != 0 || second & SYMBOL != 0 && text.as_bytes()[start] == b' ' {
        symbols_end(text, second_at, |byte| matches!(byte, b'\r' | b'\n' | b'/'))
    } else {
        spaces_end(text, start, false)
    }
}

pub fn cl100k_end(text: &str, start: usize) -> usize {
    if let Some(end) = contraction_end(text, start) {
        return end;
    }
    let (first, second_at) = class_at(text, start);
    if first & NUMBER != 0 {
        return number_end(text, second_at);
    }
    let (second, _) = class_at(text, second_at);
    if first & LETTER != 0 || first & LINE_BREAK == 0 && second & LETTER != 0 {
        run_end(text, second_at, LETTER)
    } else if first & SYMBOL != 0 || second & SYMBOL != 0 && text.as_bytes()[start] == b' ' {
        symbols_end(text, second_at, |byte| matches!(byte, b'\r' | b'\n'))
    } else {
        spaces_end(text, start, true)
    }
}

/// Capitals and then small letters. Letters without case count as either, but end a word before capitals alone.
fn cased_word_end(text: &str, mut at: usize) -> usize {
    let mut caseless_end = None;
    let end = loop {
        let (class, next) = class_at(text, at);
        if class & HEAD == 0 {
            break if class & TAIL == 0 { caseless_end.unwrap_or(at) } else { run_end(text, next, TAIL) };
        }
        caseless_end = if class & TAIL == 0 { caseless_end } else { Some(next) };
        at = next;
    };
    contraction_end(text, end).unwrap_or(end)
}

#[inline]
fn contraction_end(text: &str, at: usize) -> Option<usize> {
    match text.as_bytes().get(at..)?.strip_prefix(b"'")? {
        [b's' | b'S' | b't' | b'T' | b'm' | b'M' | b'd' | b'D', ..] => Some(at + 2),
        [b'r' | b'R' | b'v' | b'V', b'e' | b'E', ..] | [b'l' | b'L', b'l' | b'L', ..] => Some(at + 3),
        // The long s, which Unicode folds to `s`.
        [0xc5, 0xbf, ..] => Some(at + 3),
        _ => None,
    }
}

/// Up to two more digits.
fn number_end(text: &str, at: usize) -> usize {
    let step = |at| match class_at(text, at) {
        (NUMBER, next) => next,
        _ => at,
    };
    step(step(at))
}

#[inline]
fn symbols_end(text: &str, at: usize, trails: impl Fn(u8) -> bool) -> usize {
    let end = run_end(text, at, SYMBOL);
    end + text.as_bytes()[end..].iter().take_while(|&&byte| trails(byte)).count()
}

/// White space up to its last line break, or else without the last space, which goes with what follows.
#[inline]
fn spaces_end(text: &str, start: usize, whole_at_end: bool) -> usize {
    let (mut last, mut end, mut break_end) = (start, start, None);
    loop {
        let (class, next) = class_at(text, end);
        if class & SPACE == 0 {
            break;
        }
        if class & LINE_BREAK != 0 {
            break_end = Some(next);
        }
        (last, end) = (end, next);
    }
    match break_end {
        Some(break_end) if !(whole_at_end && end == text.len()) => break_end,
        _ if end == text.len() || last == start => end,
        _ => last,
    }
}

#[inline]
fn run_end(text: &str, mut at: usize, wanted: u8) -> usize {
    loop {
        let (class, next) = class_at(text, at);
        if class & wanted == 0 {
            return at;
        }
        at = next;
    }
}

/// The class of the character at `at`, and where it ends. The end of the text has no class.
#[inline(always)]
fn class_at(text: &str, at: usize) -> (u8, usize) {
    let Some((code, width)) = code_at(text, at) else { return (0, at) };
    (CLASS_BLOCKS[usize::from(CLASS_INDEX[code / CLASS_BLOCK]) * CLASS_BLOCK + code % CLASS_BLOCK], at + width)
}
