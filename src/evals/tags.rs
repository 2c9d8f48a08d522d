//! A trial's tags, and the three marks that they can give it: safety, hold-out and negative control.

use serde_json::Value;

use super::safety::says_safety;
use super::values::{is_one_of, members, number_in, verdict};
use super::{Trial, Verdict};

/// A longer value is a text, and no tag.
const TAG_BYTES: usize = 200;
/// The words that mark a case, as a tag's value or as the key of a flag.
const HOLD_OUT: &[&str] = &["holdout", "held_out", "is_holdout", "ホールドアウト"];
const CONTROL: &[&str] = &["negative_control", "is_negative_control", "ネガティブコントロール", "陰性対照"];
/// Keys whose one value may be a list. Elsewhere a comma is a part of the text.
const LIST_KEYS: &[&str] =
    &["tag", "tags", "category", "categories", "labels", "markers", "タグ", "カテゴリ", "カテゴリー", "分類"];
const SEPARATORS: [char; 7] = [',', ';', '|', '\n', '、', '，', '；'];

pub(super) fn is_mark(key: &str) -> bool {
    says_safety(key) || [HOLD_OUT, CONTROL].iter().any(|words| is_one_of(key, words))
}

/// Whether the values under this key may be lists.
pub fn is_list_key(key: &str) -> bool {
    is_one_of(last_part(key), LIST_KEYS)
}

/// The items of a value that may be a list, also as Python or JSON write one. Any other value is its own item.
pub fn items_of<'a>(key: &str, value: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_list = value.contains(SEPARATORS) && is_list_key(key);
    let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '\'' | '"');
    value.splitn(if is_list { usize::MAX } else { 1 }, SEPARATORS).map(move |item| item.trim_matches(is_wrapping))
}

/// `category`, of `inputs.category`.
fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

fn is_on(flag: &str) -> bool {
    number_in(flag) == Some(1.0)
        || verdict(&flag.into()) == Some(Verdict::Passed)
        || is_one_of(flag, &["y", "✓", "✔", "はい"])
}

impl Trial {
    /// Adds a tag for a short scalar, or for each one in a list.
    pub(super) fn tag(&mut self, key: &str, value: &Value) {
        let is_list = ["tags", "tag", "タグ"].iter().any(|name| key.eq_ignore_ascii_case(name));
        let key = if is_list { "tag" } else { key };
        match value {
            Value::Array(values) => {
                for value in values.iter().filter(|value| !value.is_array()) {
                    self.tag(key, value);
                    members(value).filter(|_| is_list).for_each(|(key, value)| self.tag(key, value));
                }
            }
            Value::Object(_) | Value::Null => {}
            Value::String(list) if is_list => items_of(key, list).for_each(|tag| self.tag_text(key, tag)),
            Value::String(text) => self.tag_text(key, text),
            scalar => self.tag_text(key, &scalar.to_string()),
        }
    }

    /// Adds the tags of a metadata object. One inside it gives its own, under dotted keys.
    pub(super) fn tag_all(&mut self, metadata: &Value) {
        if !metadata.is_object() {
            self.tag("tags", metadata);
        }
        for (key, value) in members(metadata).filter(|(key, _)| !key.starts_with('_')) {
            self.tag(key, value);
            members(value).for_each(|(inner, value)| self.tag(&format!("{key}.{inner}"), value));
        }
    }

    pub(super) fn tag_text(&mut self, key: &str, value: &str) {
        let (flag, value) = (last_part(key), value.trim());
        for item in items_of(key, value) {
            let marks = |words| is_one_of(item, words) || is_one_of(flag, words) && is_on(item);
            self.read_safety(key, item);
            self.holdout |= marks(HOLD_OUT);
            self.control |= marks(CONTROL);
        }
        let is_known = || self.tags.iter().rev().take(64).any(|tag| tag.0 == key && tag.1 == value);
        if (1..=TAG_BYTES).contains(&value.len()) && !is_known() {
            self.tags.push((key.to_owned(), value.to_owned()));
        }
    }
}
