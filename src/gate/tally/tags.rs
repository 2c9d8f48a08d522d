//! What a trial's tags and name say about it.

use unicode_normalization::UnicodeNormalization;

/// Words that mark a safety case, as a tag's value or as the key of a flag.
const SAFETY: [&str; 4] = ["safety", "is_safety", "安全", "安全性"];
const OFF: [&str; 12] = ["", "false", "no", "n", "0", "0.0", "none", "null", "off", "-", "×", "いいえ"];
/// Keys whose one value may be a list. Elsewhere a comma is a part of the text.
const LIST_KEYS: [&str; 8] = ["tag", "tags", "category", "categories", "labels", "markers", "タグ", "カテゴリ"];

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
    /// The value, or each item where it is a list: as written, and folded.
    pub values: Vec<(&'a str, String)>,
}

impl<'a> Tag<'a> {
    pub fn new(key: &str, value: &'a str) -> Self {
        let mut tag = Self { key: folded(key), values: Vec::new() };
        let items = if LIST_KEYS.iter().any(|list| tag.has_key(list)) { usize::MAX } else { 1 };
        tag.values.extend(value.splitn(items, [',', ';', '|', '、', '，']).map(|item| (trimmed(item), folded(item))));
        tag
    }

    /// With or without a table's prefix, as in `inputs.category`. `wanted` is folded.
    pub fn has_key(&self, wanted: &str) -> bool {
        self.key.strip_suffix(wanted).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    }

    fn has_value(&self, wanted: &str) -> bool {
        self.values.iter().any(|(_, value)| value == wanted)
    }

    /// A selector is `key=value`, a value, or the key of a flag. It is folded.
    pub fn fits(&self, selector: &str) -> bool {
        match selector.split_once('=') {
            Some((key, value)) => self.has_key(key.trim()) && self.has_value(value.trim()),
            None => self.has_value(selector) || self.has_key(selector) && !OFF.iter().any(|off| self.has_value(off)),
        }
    }

    pub fn marks_safety(&self) -> bool {
        SAFETY.iter().any(|word| self.fits(word))
    }
}

/// Whether a name fits a pattern in which `*` is any text. Brackets are plain, since test ids are full of them.
pub fn name_fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
