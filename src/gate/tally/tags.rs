//! What a trial's tags and name say about it.

use unicode_normalization::UnicodeNormalization;

use crate::evals::safety::OFF;
use crate::evals::tags::{is_list_key, items_of};

const ONE_NAME: [&str; 4] = ["category", "カテゴリ", "カテゴリー", "分類"];

/// A word without what a typist or a list literal leaves around it.
fn trimmed(word: &str) -> &str {
    let is_stray = |c: char| c.is_whitespace() || c.is_control() || "[]\"'\u{200b}\u{feff}".contains(c);
    word.trim_matches(is_stray).trim_end_matches(['.', '。'])
}

/// The form in which keys and values are compared.
pub fn folded(word: &str) -> String {
    if word.is_ascii() {
        trimmed(word).to_ascii_lowercase()
    } else {
        trimmed(&word.nfkc().collect::<String>()).to_lowercase()
    }
}

pub struct Tag<'a> {
    /// Folded.
    pub key: String,
    /// The value as a whole: as written, and folded.
    pub whole: (&'a str, String),
    /// The same for each item, of which a value that is no list has one.
    pub values: Vec<(&'a str, String)>,
}

impl<'a> Tag<'a> {
    pub fn new(key: &str, value: &'a str) -> Self {
        let (key, spellings) = (folded(key), |word: &'a str| (trimmed(word), folded(word)));
        Self { whole: spellings(value), values: items_of(&key, value).map(spellings).collect(), key }
    }

    /// With or without a table's prefix, as in `inputs.category`. `wanted` is folded.
    pub fn has_key(&self, wanted: &str) -> bool {
        self.key.strip_suffix(wanted).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    }

    /// A category is one name, commas and all. The items in it are categories only where `is_named` says so.
    pub fn segment_values(&self, is_named: impl Fn(&str) -> bool) -> impl Iterator<Item = &(&'a str, String)> {
        let is_one_name = self.values.len() > 1 && ONE_NAME.iter().any(|key| self.has_key(key));
        let items = self.values.iter().filter(move |(_, value)| !value.is_empty() && (!is_one_name || is_named(value)));
        is_one_name.then_some(&self.whole).into_iter().chain(items)
    }

    fn has_value(&self, wanted: &str) -> bool {
        self.values.iter().chain([&self.whole]).any(|(_, value)| value == wanted)
    }

    /// People also join tags with a space, a slash or a dot, which may as well be a part of one tag.
    fn has_part(&self, wanted: &str) -> bool {
        let has = |(_, value): &(&str, String)| value.split([' ', '/', '・', '+', '&']).any(|part| part == wanted);
        let is_denied = |(_, value): &&(&str, String)| ["no ", "non ", "not "].iter().any(|no| value.starts_with(no));
        self.has_value(wanted)
            || (is_list_key(&self.key) || self.has_key("区分"))
                && self.values.iter().filter(|it| !is_denied(it)).any(has)
    }

    /// A selector is `key=value`, a value, or the key of a flag. It is folded.
    pub fn fits(&self, selector: &str) -> bool {
        match selector.split_once('=') {
            Some((key, value)) => self.has_key(key.trim()) && self.has_part(value.trim()),
            None => self.has_part(selector) || self.has_key(selector) && !OFF.iter().any(|off| self.has_value(off)),
        }
    }
}

/// Whether a name fits a pattern in which `*` is any text. Brackets are plain, since test ids are full of them.
pub fn name_fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
