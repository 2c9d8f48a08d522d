//! The inside of a Jinja or Liquid tag: where it ends, and the names that it reads.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::placeholder::starts_like_name;
use super::{Engine, Template};
use crate::text::Span;

/// Longer or deeper tags are not given to the engines' parsers, which recurse.
const MAX_PARSED_BYTES: usize = 600;
const MAX_PARSED_BRACKETS: usize = 12;

const KEYWORDS: &[&str] = &[
    "and",
    "or",
    "not",
    "in",
    "is",
    "if",
    "else",
    "true",
    "false",
    "none",
    "True",
    "False",
    "None",
    "null",
    "recursive",
];
const LIQUID_KEYWORDS: &[&str] = &["contains", "nil", "empty", "blank", "reversed", "with", "for", "as"];

/// Where `closer` ends the tag, outside strings and braces. `Err` says whether a brace of the tag's own closed it.
pub fn find_closer(text: &str, from: usize, closer: &str) -> Result<usize, bool> {
    let bytes = text.as_bytes();
    let (mut at, mut depth) = (from, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            _ if depth == 0 && bytes[at..].starts_with(closer.as_bytes()) => return Ok(at),
            b'"' | b'\'' => at = string_end(bytes, at).ok_or(false)? - 1,
            b'{' => depth += 1,
            b'}' => depth = depth.checked_sub(1).ok_or(true)?,
            _ => {}
        }
        at += 1;
    }
    Err(false)
}

/// The offset after the quote that closes the one at `open`.
pub fn string_end(bytes: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    while *bytes.get(at)? != bytes[open] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The expression with its strings emptied, since engines differ in their escapes. `None` if too large to parse.
pub fn without_strings(expression: &str) -> Option<String> {
    let (mut bare, mut rest) = (String::new(), expression);
    while let Some(open) = rest.find(['"', '\'']) {
        let Some(end) = string_end(rest.as_bytes(), open) else { break };
        bare.extend([&rest[..open], "\"s\""]);
        rest = &rest[end..];
    }
    bare.push_str(rest);
    (bare.len() <= MAX_PARSED_BYTES && bare.matches(['(', '[', '{']).count() <= MAX_PARSED_BRACKETS).then_some(bare)
}

/// The first word, and what follows it.
pub fn split_keyword(body: &str) -> (&str, &str) {
    let (keyword, rest) = body.split_at(body.find(|c: char| !is_word(c)).unwrap_or(body.len()));
    (keyword, rest.trim_start())
}

/// Every word of a list of targets or parameters.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !is_word(c)).filter(|word| starts_like_name(word))
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Records each name that the expression reads. With `prints`, the first one is what the tag prints.
pub fn read_names(builder: &mut Builder, expression: &str, tag: Span, mut prints: bool) {
    let is_liquid = builder.engine() == Engine::Liquid;
    let is_part = |c: char| is_word(c) || c == '.' || is_liquid && c == '-';
    let is_guarded = words(expression).any(|word| matches!(word, "default" | "d" | "defined" | "undefined"));
    prints &= !words(expression).any(|word| matches!(word, "length" | "size" | "count"));
    let (mut rest, mut previous) = (expression.trim_start(), "");
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => string_end(rest.as_bytes(), 0).unwrap_or(rest.len()),
            _ if is_part(first) => rest.find(|c| !is_part(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = (&rest[..length], rest[length..].trim_start());
        let is_argument_name = after.starts_with('=') && !after.starts_with("==")
            || after.starts_with(':') && (is_liquid || matches!(previous, "{" | ","));
        let is_keyword = KEYWORDS.contains(&token) || is_liquid && LIQUID_KEYWORDS.contains(&token);
        let path = if after.starts_with('(') { token.rsplit_once('.').map_or("", |(owner, _)| owner) } else { token };
        if starts_like_name(path) && !is_keyword && !is_argument_name && !matches!(previous, "|" | "is" | ".") {
            let variable = builder.variable(path, tag);
            variable.printed = std::mem::take(&mut prints) && !after.starts_with('[');
            variable.optional = is_guarded || after.starts_with("or ");
        }
        prints &= token != "if";
        if !(previous == "is" && token == "not") {
            previous = token;
        }
        rest = after;
    }
}

/// An assignment holds for the whole template, and one guard covers every use of its name.
pub fn settle_names(template: &mut Template, assigned: &FxHashSet<&str>) {
    let guarded = template.variables.iter().filter(|variable| variable.optional);
    let guarded: FxHashSet<String> = guarded.map(|variable| variable.root().to_owned()).collect();
    for variable in &mut template.variables {
        variable.local |= assigned.contains(variable.root());
        variable.optional |= guarded.contains(variable.root());
    }
}

/// The next tag `{% name %}`, as ends a raw block.
pub fn find_statement(builder: &Builder, mut from: usize, name: &str) -> Option<Span> {
    loop {
        let start = builder.next(from, "{%")?;
        from = start + 2;
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '-' | '+');
        let after = builder.text[from..].trim_start_matches(is_padding).strip_prefix(name);
        if let Some(rest) = after.and_then(|after| after.trim_start_matches(is_padding).strip_prefix("%}")) {
            return Some(Span::new(start, builder.text.len() - rest.len()));
        }
    }
}
