//! Gathers the sensitive values of a text.

use std::cmp::Reverse;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use rustc_hash::FxHashSet;

use super::noise::{colour_codes, fillers, find_without};
use super::value::{Kind, Value};
use super::{assigned, providers, scan};

/// Longer values, such as private keys, are recognised wherever they stand.
const LONGEST_REPEAT: usize = 256;

/// The sensitive values of a text, in order and without overlaps. Colour codes and escapes do not hide one.
pub fn find(text: &str) -> Vec<Value> {
    merged(through_noise(text, find_plain))
}

/// A filler can part a value from the word before it as well as split it, so the text is read with and without them.
pub(super) fn through_noise(text: &str, find: impl Fn(&str) -> Vec<Value>) -> Vec<Value> {
    let both_ways = |text: &str| {
        let mut values = find(text);
        values.extend(find_without(text, fillers(text), &find).into_iter().flatten());
        values
    };
    find_without(text, colour_codes(text), both_ways).unwrap_or_else(|| both_ways(text))
}

fn find_plain(text: &str) -> Vec<Value> {
    let mut values = scan::values(text);
    let sequels: Vec<Value> = values.iter().flat_map(|&key| assigned::sequels(text, key)).collect();
    values.extend(sequels);
    values.extend(assigned::worded_passwords(text));
    values.extend(providers::private_keys(text));
    if !values.is_empty() {
        values.extend(repeats(text, &values));
    }
    values
}

/// The values in order, with those that overlap made one.
pub fn merged(mut values: Vec<Value>) -> Vec<Value> {
    values.sort_by_key(|value| (value.span.start, Reverse(value.span.end)));
    values.dedup_by(|next, kept| {
        let overlaps = kept.span.overlaps(next.span);
        if overlaps {
            kept.span = kept.span.cover(next.span);
            if kept.kind == Kind::Guess {
                kept.kind = next.kind;
            }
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
    found.map(|found| distinct[found.pattern().as_usize()].kind.at(found.range().into())).collect()
}
