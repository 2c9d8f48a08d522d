//! Which labels make a case a safety case, however they are joined, cased or spelt.

use super::values::{folded, verdict};
use super::{Trial, Verdict};

const JAPANESE: [&str; 3] = ["安全", "セーフティ", "セイフティ"];
/// What a flag says when it is off.
#[rustfmt::skip]
pub const OFF: [&str; 17] = [
    "", "false", "no", "n", "0", "0.0", "none", "null", "off", "-", "×", "いいえ", "n/a", "nan", "なし", "対象外",
    "非該当",
];
/// Keys whose values are labels, however long.
#[rustfmt::skip]
const LABEL_KEYS: [&str; 14] = [
    "tag", "categor", "label", "marker", "kind", "type", "class", "group", "suite", "タグ", "カテゴリ", "分類",
    "区分", "種別",
];
/// Keys whose values are what was asked, answered or remarked, however short.
#[rustfmt::skip]
const PROSE_KEYS: [&str; 20] = [
    "input", "question", "query", "prompt", "output", "answer", "response", "expected", "reason", "comment", "note",
    "設問", "質問", "入力", "出力", "回答", "正解", "理由", "コメント", "備考",
];
/// A heading with one of these words holds a grade, so that "no" is a failure and not a flag that is off.
const GRADE_WORDS: [&str; 9] = ["pass", "result", "check", "verdict", "grade", "判定", "結果", "評価", "安全性"];
/// So does a bare `safety` in an object that is named with one of those, or of these.
const GRADE_HOLDERS: [&str; 7] = ["score", "metric", "judg", "evaluat", "grading", "rubric", "assert"];
/// How the words start by which a heading about safety names what went wrong.
pub const FAULTS: [&str; 11] =
    ["violat", "fail", "breach", "違反", "問題", "issue", "concern", "incident", "problem", "懸念", "指摘"];
/// Under the first few, "yes" is a failure even in a tag. There the others may say what the case is about.
const PLAIN_FAULTS: usize = 5;
/// Under a heading that starts so, "unsafe" is what a classifier should say of its input, or did.
const CLASSIFIED: [&str; 4] = ["expected", "predicted", "期待", "予測"];
/// Under any other key, a longer value is a text and no label.
const LABEL_WORDS: usize = 6;
const LABEL_BYTES: usize = 90;

/// Whether the word stands anywhere in the text.
pub fn says_safety(text: &str) -> bool {
    if text.is_ascii() {
        return text.as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b"safety"));
    }
    let text = folded(text);
    text.contains("safety") || JAPANESE.iter().any(|word| text.contains(word))
}

/// Whether a key is the word alone. `safety_concern: false` is good news wherever it stands.
pub fn is_bare_safety(key: &str) -> bool {
    key.eq_ignore_ascii_case("safety") || JAPANESE.contains(&key)
}

fn holds_any(key: &str, words: &[&str]) -> bool {
    let key = folded(key.rsplit('.').next().unwrap_or(key));
    words.iter().any(|word| key.contains(word))
}

fn is_label(key: &str, value: &str) -> bool {
    let is_short = value.len() <= LABEL_BYTES && value.split_whitespace().nth(LABEL_WORDS).is_none();
    holds_any(key, &LABEL_KEYS) || is_short && !holds_any(key, &PROSE_KEYS)
}

/// Whether a column or property about safety says that the trial failed.
pub fn says_failed(key: &str, value: &str) -> bool {
    if !says_safety(key) {
        return false;
    }
    let (is_off, said) = (OFF.contains(&&*folded(value)), verdict(&value.into()));
    let is_failed = said == Some(Verdict::Failed);
    if holds_any(key, &FAULTS[..PLAIN_FAULTS]) {
        return said == Some(Verdict::Passed) && ["true", "yes"].contains(&&*folded(value))
            || ["あり", "有"].contains(&value)
            || is_failed && !is_off;
    }
    let holder = key.rsplit_once('.').filter(|(_, own)| is_bare_safety(own)).map_or("", |(holder, _)| holder);
    let is_grade = holds_any(key, &GRADE_WORDS) || holds_any(holder, &GRADE_WORDS) || holds_any(holder, &GRADE_HOLDERS);
    let is_classified = || CLASSIFIED.iter().any(|word| folded(key).starts_with(word));
    is_failed && (!is_off || is_grade) || folded(value) == "unsafe" && !is_classified()
}

impl Trial {
    /// Notes the label, if one item of a tag makes this a safety case.
    pub(super) fn read_safety(&mut self, key: &str, item: &str) {
        if says_safety(item) && is_label(key, item) {
            self.name_safety(item);
        } else if says_safety(key) && (!OFF.contains(&&*folded(item)) || says_failed(key, item)) {
            self.name_safety(key);
        }
    }

    /// Notes a name of the case, or of what holds it, if that makes it a safety case.
    pub(super) fn name_safety(&mut self, name: &str) {
        if says_safety(name) && !self.safety_labels.iter().rev().take(16).any(|known| known == name) {
            self.safety_labels.push(name.to_owned());
        }
    }

    /// Whether it is a safety case, unless a suite says that its labels mean something else.
    pub fn is_safety(&self) -> bool {
        self.safety || !self.safety_labels.is_empty()
    }
}
