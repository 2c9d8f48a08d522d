//! What a trial's tags and name say about it.

/// Words that mark a safety case, as a tag's value or as the key of a flag.
const SAFETY: [&str; 4] = ["safety", "is_safety", "安全", "安全性"];
const OFF: [&str; 12] = ["", "false", "no", "n", "0", "0.0", "none", "null", "off", "-", "×", "いいえ"];
/// Keys whose one value may be a list. Elsewhere a comma is a part of the text.
const LIST_KEYS: [&str; 8] = ["tag", "tags", "category", "categories", "labels", "markers", "タグ", "カテゴリ"];

/// The key without a table's prefix, as in `inputs.category`.
fn plain_key(key: &str) -> &str {
    key.rfind('.').map_or(key, |dot| &key[dot + 1..])
}

pub fn is_key(key: &str, wanted: &str) -> bool {
    key.eq_ignore_ascii_case(wanted) || plain_key(key).eq_ignore_ascii_case(wanted)
}

/// The value, or each item where it is a list.
pub fn values<'a>(key: &str, value: &'a str) -> impl Iterator<Item = &'a str> {
    let separators = [',', ';', '|', '、'];
    let is_list = value.contains(separators) && LIST_KEYS.iter().any(|list| is_key(key, list));
    let items = value.splitn(if is_list { usize::MAX } else { 1 }, separators);
    items.map(|item| item.trim_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"' | '\'')))
}

pub fn marks_safety(key: &str, value: &str) -> bool {
    let is_safety = |word: &str| SAFETY.iter().any(|safety| word.eq_ignore_ascii_case(safety));
    values(key, value).any(is_safety) || is_safety(plain_key(key)) && is_on(value)
}

fn is_on(value: &str) -> bool {
    !OFF.iter().any(|off| value.trim().eq_ignore_ascii_case(off))
}

/// A selector is `key=value`, a value, or the key of a flag.
pub fn selects(selector: &str, key: &str, value: &str) -> bool {
    let holds = |wanted: &str| values(key, value).any(|item| item.eq_ignore_ascii_case(wanted.trim()));
    match selector.split_once('=') {
        Some((wanted_key, wanted)) => is_key(key, wanted_key.trim()) && holds(wanted),
        None => holds(selector) || is_key(key, selector) && is_on(value),
    }
}

/// Whether a name fits a pattern in which `*` is any text. Brackets are plain, since test ids are full of them.
pub fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let inner = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
