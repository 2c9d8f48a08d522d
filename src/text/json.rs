//! The strings of a JSON text, found without parsing it.

use std::borrow::Cow;

use super::Span;

/// With their quotation marks.
pub fn string_literals(json: &str) -> impl Iterator<Item = Span> {
    let is_escaped = |at: usize| json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let mut quotes = memchr::memchr_iter(b'"', json.as_bytes()).filter(move |&at| !is_escaped(at));
    std::iter::from_fn(move || Some(Span::new(quotes.next()?, quotes.next()? + 1)))
}

/// The text that one of those literals stands for.
pub fn string_value(literal: &str) -> Cow<'_, str> {
    match literal.contains('\\') {
        true => Cow::Owned(serde_json::from_str(literal).unwrap_or_else(|_| literal.to_owned())),
        false => Cow::Borrowed(&literal[1..literal.len() - 1]),
    }
}
