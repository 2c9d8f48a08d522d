//! Finds and masks secrets and personal values.

mod assigned;
mod contacts;
mod digits;
mod identifiers;
mod lead;
mod providers;
mod scan;
mod shape;

use std::borrow::Cow;
use std::cmp::Reverse;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use rustc_hash::FxHashSet;

use crate::text::Span;

/// Longer values, such as private keys, are recognised wherever they stand.
const LONGEST_REPEAT: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Credential,
    /// A card, bank or government number.
    Identifier,
    /// A private person's email address or phone number.
    Contact,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Value {
    pub span: Span,
    pub category: Category,
    /// What it is, such as "GitHub token".
    pub name: &'static str,
}

impl Value {
    fn credential(span: Span, name: &'static str) -> Self {
        Self { span, category: Category::Credential, name }
    }
}

/// The sensitive values of a text, in order and without overlaps.
pub fn find(text: &str) -> Vec<Value> {
    let mut values = scan::values(text);
    values.extend(providers::private_keys(text));
    if values.is_empty() {
        return values;
    }
    values.extend(repeats(text, &values));
    values.sort_by_key(|value| (value.span.start, Reverse(value.span.end)));
    values.dedup_by(|next, kept| {
        let overlaps = kept.span.overlaps(next.span);
        if overlaps {
            kept.span = kept.span.cover(next.span);
        }
        overlaps
    });
    values
}

/// A password that one line labels is no less secret on a line that does not.
fn repeats(text: &str, values: &[Value]) -> Vec<Value> {
    let mut seen = FxHashSet::default();
    let distinct: Vec<&Value> =
        values.iter().filter(|value| value.span.len() <= LONGEST_REPEAT && seen.insert(value.span.of(text))).collect();
    let searcher = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .match_kind(MatchKind::LeftmostLongest)
        .build(distinct.iter().map(|value| value.span.of(text)));
    let found = searcher.iter().flat_map(|searcher| searcher.find_iter(text));
    found.map(|found| Value { span: found.range().into(), ..*distinct[found.pattern().as_usize()] }).collect()
}

/// The text with the given values hidden. Offsets, columns and line breaks stay where they are.
pub fn hide<'a>(text: &'a str, values: &[Value]) -> Cow<'a, str> {
    if values.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut hidden = String::with_capacity(text.len());
    for value in values {
        hidden.push_str(Span::new(hidden.len(), value.span.start).of(text));
        let rest = Span::new(hidden.len(), value.span.end).of(text);
        hidden.extend(rest.chars().map(|c| match c.len_utf8() {
            _ if c == '\n' || c == '\r' => c,
            1 => '*',
            2 => '·',
            3 => '＊',
            _ => '🞷',
        }));
    }
    hidden.push_str(Span::new(hidden.len(), text.len()).of(text));
    Cow::Owned(hidden)
}

/// The text with every sensitive value hidden.
pub fn mask(text: &str) -> Cow<'_, str> {
    hide(text, &find(text))
}
