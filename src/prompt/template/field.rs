//! Finds what is written like the hole of an f-string, and is more than a name.

use super::placeholder::{starts_like_name, window};
use crate::text::Span;

/// Each `{row['id']}`, `{len(rows)}` or `{', '.join(rows)}`, with the names that it reads.
pub fn expressions(text: &str) -> impl Iterator<Item = (Span, Vec<&str>)> {
    memchr::memchr_iter(b'{', text.as_bytes()).filter_map(|start| {
        let rest = &window(text, start)[1..];
        let inside = &rest[..rest.find(['{', '}', '\n']).filter(|&end| rest[end..].starts_with('}'))?];
        let head = &inside[..inside.find(['(', '['])?];
        let is_path = starts_like_name(head) && head.chars().all(|c| is_word(c) || c == '.');
        let is_join = head.starts_with(['"', '\'']) && head.ends_with(".join");
        // A format string can look up `{row[id]}` and `{rows[0]}`.
        let is_beyond_format = inside.contains(['(', '"', '\'']) && inside.ends_with([')', ']']);
        let is_hole = (is_path || is_join) && is_beyond_format && !text[..start].ends_with(['{', '$', '=']);
        is_hole.then(|| (Span::new(start, start + inside.len() + 2), names_read(inside)))
    })
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The words outside strings, without attributes.
fn names_read(expression: &str) -> Vec<&str> {
    let outside = expression.split(['"', '\'']).step_by(2);
    let paths = outside.flat_map(|code| code.split(|c| !is_word(c) && c != '.'));
    paths.filter_map(|path| path.split('.').next()).filter(|root| starts_like_name(root)).collect()
}
