//! Credentials that their own shape gives away.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::ascii::run;
use super::shape;
use super::value::{Kind, Value};
use crate::text::Span;

/// No key is shorter.
const SHORTEST: usize = 20;
/// How much of a key is looked at to recognise it.
const SAMPLE: usize = 200;
const LONGEST_BLOCK: usize = 16 << 10;
/// Words that get glued to the front of a key, as in a header that has lost its space.
const LABELS: [&str; 5] = ["bearer", "key", "token", "secret", "password"];

/// An entry of `keys` in `rules/credential.yaml`, which explains the fields.
struct Format {
    mark: &'static str,
    name: &'static str,
    before: usize,
    least: usize,
    most: usize,
    symbols: &'static [u8],
    capitals: bool,
}

include!(concat!(env!("OUT_DIR"), "/keys.rs"));

/// Adds the keys that start anywhere in the word.
pub fn keys(text: &str, word: Span, values: &mut Vec<Value>) {
    let mut at = word.start;
    while word.len() >= SHORTEST && at + 2 < word.end {
        let found = key(text, at);
        at = found.map_or(at + 1, |value| value.span.end);
        values.extend(found);
    }
}

fn key(text: &str, at: usize) -> Option<Value> {
    let named = |length, name| Kind::Key(name).at(Span::new(at, at + length));
    match text.as_bytes()[at..] {
        [b'A', b'A', ..] => Some(named(telegram_token(&text[..at], &text[at..])?, "Telegram bot token")),
        [b'e', b'y', b'J', ..] if can_start(text, at) => Some(named(web_token(&text[at..])?, "JSON Web Token")),
        [first, second, ..] => {
            let formats = formats_opening([first, second]);
            let mark = formats.iter().find(|format| text[at..].starts_with(format.mark))?.mark;
            let mut marked = formats.iter().filter(|format| format.mark == mark);
            marked.find_map(|format| Some(Kind::Key(format.name).at(format.key(text, at)?)))
        }
        _ => None,
    }
}

impl Format {
    /// The key whose mark stands at `at`.
    fn key(&self, text: &str, at: usize) -> Option<Span> {
        // A short mark, or one of only letters, also turns up inside words and in any long stretch of base64.
        let is_unmistakable = self.mark.len() >= 4 && !self.mark.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let fits = |byte: u8| byte.is_ascii_alphanumeric() || self.symbols.contains(&byte);
        let start =
            at.checked_sub(self.before).filter(|&start| text.as_bytes()[start..at].iter().copied().all(fits))?;
        let body = |limit| run(&text[at + self.mark.len()..], limit, fits).trim_end_matches('.');
        // Capitals still stand out from a word that they are glued to, if the key has just its length.
        let stands_out = || {
            self.mark.len() >= 4
                && self.mark.starts_with(char::is_uppercase)
                && text[..start].ends_with(char::is_lowercase)
                && text[..start].bytes().rev().take(SHORTEST).any(|byte| matches!(byte, b' ' | b'\n' | b'"'))
                && body(SAMPLE).len() == self.least
        };
        if !is_unmistakable && !can_start(text, start) && !stands_out() {
            return None;
        }
        let end = at + self.mark.len() + body(SAMPLE).len();
        let sample = if self.before > 0 { &text[start..end] } else { body(SAMPLE) };
        let is_drawn =
            || if self.capitals { !sample.contains(char::is_lowercase) } else { shape::looks_random(sample) };
        let is_real =
            (self.least..=self.most).contains(&body(SAMPLE).len()) && is_drawn() && !shape::is_stand_in(sample);
        is_real.then(|| Span::new(start, at + self.mark.len() + body(usize::MAX).len()))
    }
}

/// Whether what stands before the offset is no part of the same token.
fn can_start(text: &str, at: usize) -> bool {
    let before = &text.as_bytes()[..at];
    let ends_with = |label: &&str| before[at.saturating_sub(label.len())..].eq_ignore_ascii_case(label.as_bytes());
    match before {
        [.., b'%', b'0'..=b'9', _] | [.., b'\\', _] | [.., b'\\', b'x', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        [.., last] if last.is_ascii_alphanumeric() => LABELS.iter().any(ends_with),
        _ => true,
    }
}

fn telegram_token(before: &str, rest: &str) -> Option<usize> {
    let bot = before.strip_suffix(':')?.bytes().rev().take(12).take_while(u8::is_ascii_digit).count();
    let secret = run(rest, SAMPLE, is_url_safe);
    (matches!((bot, secret.len()), (8..=10, 34..=35)) && !shape::is_stand_in(secret)).then_some(secret.len())
}

fn web_token(rest: &str) -> Option<usize> {
    let header = run(rest, SAMPLE * 5, is_url_safe);
    let claims = run(rest[header.len()..].strip_prefix('.')?, LONGEST_BLOCK, is_url_safe);
    let signed = header.len() + 1 + claims.len();
    let signature = run(rest[signed..].strip_prefix('.')?, LONGEST_BLOCK, is_url_safe);
    let is_real = claims.starts_with("ey") && signature.len() >= 20;
    (is_real && !shape::is_published(claims) && !shape::is_stand_in(signature)).then_some(signed + 1 + signature.len())
}

pub fn private_keys(text: &str) -> impl Iterator<Item = Value> {
    const OPENING: &str = "----BEGIN ";
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(OPENING));
    FINDER.find_iter(text.as_bytes()).filter_map(|at| private_key(text, at + OPENING.len()))
}

/// What stands between the armour's lines, however the file around it breaks, indents or quotes them.
fn private_key(text: &str, at: usize) -> Option<Value> {
    let title = run(&text[at..], 40, |byte| byte.is_ascii_uppercase() || byte == b' ');
    if !title.contains("PRIVATE KEY") {
        return None;
    }
    let start = at + title.len() + run(&text[at + title.len()..], 5, |byte| byte == b'-').len();
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_BLOCK)];
    let block = &rest[..rest.find("----").unwrap_or(rest.len())];
    let is_closed = rest[block.len()..].trim_start_matches(['-', ' ']).starts_with("END");
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let (mut offset, mut lines) = (start, Vec::new());
    for chunk in block.as_bytes().chunk_by(|a, b| is_base64(a) == is_base64(b)) {
        let line = Span::new(offset, offset + chunk.len());
        offset = line.end;
        if is_base64(&chunk[0]) && chunk.len() >= 16 {
            let escape = usize::from(text[..line.start].ends_with('\\'));
            lines.push(Span::new(line.start + escape, line.end));
        } else if !is_closed && offset > lines.last().map_or(start, |line| line.end) + SAMPLE {
            break;
        }
    }
    let (first, last) = (lines.first()?, lines.last()?);
    let end = if is_closed { start + block.trim_end().trim_end_matches("\\n").len() } else { last.end };
    let is_real = lines.iter().filter(|line| shape::looks_random(line.of(text))).map(|line| line.len()).sum::<usize>()
        >= 60
        && !text[first.end..].starts_with("...");
    is_real.then(|| Kind::PrivateKey.at(Span::new(first.start, end)))
}

fn is_url_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}
