//! Looks through what can stand inside a key, or between a label and its value, and is no part of either.

use super::ascii::run;
use super::value::Value;
use crate::text::Span;

/// The escape character, and the ways in which logs, JSON, XML and our own reports spell it.
const ESCAPES: &[&str] = &[
    "\x1b",
    "\\u001b",
    "\\u001B",
    "\\x1b",
    "\\x1B",
    "\\033",
    "\\e",
    "#x1B",
    "&#27;",
    "&#x1b;",
    "&#x1B;",
    "<U+001B>",
    "&lt;U+001B&gt;",
    "^[",
    "␛",
];
const LONGEST_CODE: usize = 40;

/// What `find` gives for the text without the `noise`, at its places in the whole text. `None` if there is no noise.
pub fn find_without(
    text: &str,
    noise: impl Iterator<Item = Span>,
    find: impl Fn(&str) -> Vec<Value>,
) -> Option<Vec<Value>> {
    // For each gap, where in `plain` it is, and how many bytes are left out up to its end.
    let (mut plain, mut gaps, mut done) = (String::new(), Vec::new(), 0);
    for span in noise {
        plain += Span::new(done, span.start).of(text);
        done = span.end;
        gaps.push((plain.len(), done - plain.len()));
    }
    let shift = |offset| gaps[..gaps.partition_point(|gap| gap.0 <= offset)].last().map_or(0, |gap| gap.1);
    let locate =
        |Value { span: Span { start, end }, kind }| kind.at(Span::new(start + shift(start), end + shift(end - 1)));
    (done > 0).then(|| find(&(plain + &text[done..])).into_iter().map(locate).collect())
}

pub fn colour_codes(text: &str) -> impl Iterator<Item = Span> {
    memchr::memchr2_iter(b'[', b'(', text.as_bytes()).filter_map(|bracket| {
        let end =
            bracket + 1 + run(&text[bracket + 1..], LONGEST_CODE, |byte| byte.is_ascii_digit() || byte == b';').len();
        matches!(text.as_bytes()[bracket..=end.min(text.len() - 1)], [b'[', .., b'm' | b'K'] | [b'(', b'B'])
            .then_some(())?;
        let escape = ESCAPES.iter().find(|escape| text[..bracket].ends_with(**escape))?;
        Some(Span::new(bracket - escape.len(), end + 1))
    })
}

/// Zero-width characters, and the backslashes that Markdown and JSON put before symbols.
pub fn fillers(text: &str) -> impl Iterator<Item = Span> {
    memchr::memchr2_iter(b'\\', 0xe2, text.as_bytes()).filter_map(|at| match text.as_bytes()[at..] {
        [b'\\', b'_' | b'-' | b'/' | b'!' | b'#' | b'*' | b'~' | b'&' | b'$', ..] => Some(Span::new(at, at + 1)),
        [0xe2, 0x80, 0x8b..=0x8d, ..] | [0xe2, 0x81, 0xa0, ..] => Some(Span::new(at, at + 3)),
        _ => None,
    })
}
