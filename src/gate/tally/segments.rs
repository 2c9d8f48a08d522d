//! Keeps those of the tags that the report is broken down by.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{Equivalent, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::UnicodeNormalization;

use super::tags;
use crate::gate::{Case, Suite, shown};

/// Keys that are reported unasked.
const USUAL_KEYS: [&str; 7] = ["origin", "category", "出所", "由来", "カテゴリ", "カテゴリー", "分類"];
/// A key with one of these values is reported too, so that real and synthetic cases are never only pooled.
const SYNTHETIC: [&str; 4] = ["synthetic", "合成", "合成データ", "人工"];
/// Keys that are watched for those values in files that are not sheets, where every key is.
const ORIGIN_KEYS: [&str; 6] = ["source", "kind", "type", "provenance", "tag", "tags"];
/// A key that the suite does not name is not reported when it has more values.
const MAX_USUAL_VALUES: usize = 30;
const VALUE_CHARS: usize = 80;
/// How much is kept for saying what tags there are.
const SAMPLE_KEYS: usize = 24;
const SAMPLE_VALUES: usize = 13;

pub struct Segments<'a> {
    suite: &'a Suite,
    /// Each key of the suite, after the spelling that a sheet's reader gives it.
    named: Vec<(String, &'a str)>,
    pairs: IndexSet<(String, String), FxBuildHasher>,
    /// How many values each key that the suite does not name has had.
    unasked: FxHashMap<String, usize>,
    sample: BTreeMap<String, BTreeSet<String>>,
}

/// Looks a pair up without allocating one.
#[derive(Hash)]
struct Pair<'a>(&'a str, &'a str);

impl Equivalent<(String, String)> for Pair<'_> {
    fn equivalent(&self, pair: &(String, String)) -> bool {
        self.0 == pair.0 && self.1 == pair.1
    }
}

type Finished = (Vec<(String, String)>, BTreeMap<String, BTreeSet<String>>);

impl<'a> Segments<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let named = suite.segments.keys().map(|key| (key.nfkc().collect::<String>().to_lowercase(), key.as_str()));
        Self {
            suite,
            named: named.collect(),
            pairs: IndexSet::default(),
            unasked: FxHashMap::default(),
            sample: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, case: &mut Case, key: &str, value: &str) {
        self.take_sample(key, value);
        let named = self.named.iter().find(|(folded, named)| key == folded || tags::is_key(key, named));
        let is_named = named.is_some();
        let usual = || USUAL_KEYS.into_iter().chain(ORIGIN_KEYS).find(|usual| tags::is_key(key, usual));
        let known = named.map(|(_, named)| *named).or_else(usual);
        let Some(key) = known.or(self.suite.rubric.as_ref().map(|_| key)) else { return };
        for value in tags::values(key, value).filter(|value| !value.is_empty()) {
            let found = self.pairs.get_index_of(&Pair(key, value));
            if found.is_none() && !is_named && !self.has_room(key) {
                continue;
            }
            let index = found.unwrap_or_else(|| self.pairs.insert_full((key.to_owned(), value.to_owned())).0) as u32;
            if !case.segments.contains(&index) {
                case.segments.push(index);
            }
        }
    }

    /// A key with a new value in every trial must not fill the memory. Past this room it is not reported anyway.
    fn has_room(&mut self, key: &str) -> bool {
        let values = self.unasked.entry(key.to_owned()).or_default();
        *values += 1;
        *values <= 4 * MAX_USUAL_VALUES
    }

    fn take_sample(&mut self, key: &str, value: &str) {
        if !self.sample.contains_key(key) && self.sample.len() < SAMPLE_KEYS {
            self.sample.insert(key.to_owned(), BTreeSet::new());
        }
        // A tag is a word or two. Longer text may be a case's input, which reports do not quote.
        let is_word = || value.len() <= 32 && value.matches(' ').count() <= 1;
        if let Some(values) = self.sample.get_mut(key)
            && values.len() < SAMPLE_VALUES
            && !values.contains(value)
            && is_word()
        {
            values.insert(value.to_owned());
        }
    }

    /// Drops the keys that are not reported, and joins values that differ only in letter case.
    pub fn finish(self, cases: &mut [Case]) -> Finished {
        let mut by_key = BTreeMap::<&str, BTreeMap<String, &str>>::new();
        for (key, value) in &self.pairs {
            let spelling = by_key.entry(key).or_default().entry(value.to_lowercase()).or_insert(value);
            *spelling = value.as_str().max(spelling);
        }
        by_key.retain(|key, values| {
            let is_usual = USUAL_KEYS.contains(key) || SYNTHETIC.iter().any(|word| values.contains_key(*word));
            self.suite.segments.contains_key(*key) || is_usual && values.len() <= MAX_USUAL_VALUES
        });
        let mut kept = IndexSet::new();
        let renumber = |(key, value): &(String, String)| {
            let spelling = by_key.get(key.as_str())?.get(&value.to_lowercase())?;
            Some(kept.insert_full((shown(key, VALUE_CHARS), shown(spelling, VALUE_CHARS))).0 as u32)
        };
        let numbers: Vec<Option<u32>> = self.pairs.iter().map(renumber).collect();
        for case in cases {
            case.segments = case.segments.iter().filter_map(|&index| numbers[index as usize]).collect();
            case.segments.sort_unstable();
            case.segments.dedup();
        }
        (kept.into_iter().collect(), self.sample)
    }
}
