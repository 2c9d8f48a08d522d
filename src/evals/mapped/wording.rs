//! What the heading of a column beside the verdict says of its bearing on it. Rubric sheets ask the same.

use super::names::{self, Name};

#[rustfmt::skip]
const EARLIER: &[&str] = &[
    "prev", "previous", "prior", "last", "old", "baseline", "before", "前回", "旧", "修正前", "変更前", "改善前",
];
const EXPECTED: &[&str] = &["expected", "expect", "should", "gold", "truth", "target", "期待", "想定", "目標"];
/// A column with one of these words describes the case or its setting.
#[rustfmt::skip]
const KINDS: &[&str] = &[
    "type", "kind", "category", "class", "scenario", "origin", "tool", "mock", "区分", "種別", "種類", "分類", "出自", "予測",
];
const VERDICTS: &[&str] = &["pass", "passed", "correct", "verdict", "判定", "合否", "正誤", "評価", "結果"];
const REVIEWERS: &[&str] = &["human", "reviewer", "review", "manual", "judge", "grader", "final", "second", "retest"];
const ERRORS: &[&str] =
    &["error", "errors", "err", "exception", "exceptions", "traceback", "stacktrace", "エラー", "例外"];
/// After `error`, these say which part of it the column holds.
#[rustfmt::skip]
const OF_AN_ERROR: &[&str] = &[
    "type", "kind", "class", "name", "code", "count", "message", "messages", "msg", "text", "detail", "details", "info",
    "reason", "内容", "種別", "詳細", "メッセージ", "コード",
];

/// A heading, with any note in brackets.
pub struct Wording {
    name: Name,
    words: Vec<String>,
}

impl Wording {
    pub fn of(heading: &str) -> Self {
        let plain = Name::new(&heading.replace(['(', '（', '[', '.'], " "));
        let words = plain.leaf().split('_').map(|word| word.trim_end_matches(char::is_numeric));
        Self { name: Name::new(heading), words: words.filter(|word| !word.is_empty()).map(str::to_owned).collect() }
    }

    /// Japanese has no spaces, so its words are found inside others.
    pub fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.iter().any(|it| word == it || !it.is_ascii() && word.contains(it)))
    }

    /// Whether all the words of the other heading are among its own.
    pub fn holds(&self, other: &Self) -> bool {
        !other.words.is_empty() && other.words.iter().all(|word| self.has(&[word]))
    }

    pub fn ends_in(&self, wanted: &[&str]) -> bool {
        self.words.last().is_some_and(|word| wanted.iter().any(|it| word == it || !it.is_ascii() && word.ends_with(it)))
    }

    pub fn is_earlier(&self) -> bool {
        self.has(EARLIER)
    }

    pub fn is_expected(&self) -> bool {
        self.has(EXPECTED) || self.name.is_any(&[names::REFERENCES, &["正解"]])
    }

    /// Whether a "fail" in it is no grade of this run: it was expected, asked, answered, or is a kind of case.
    pub fn is_aside(&self) -> bool {
        self.is_earlier()
            || self.is_expected()
            || self.name.is_given() && !self.has(&["actual"])
            || self.name.is_label()
            || self.name.is_any(&[names::IDS, names::INPUTS, names::OUTPUTS])
            || self.has(KINDS) && !self.ends_in(&["check", "pass", "passed"])
    }

    /// Whether a mere "no" in it is a failure, as in `human_pass`, `passed 2` or 最終判定.
    pub fn is_verdict(&self) -> bool {
        self.ends_in(VERDICTS) || self.has(REVIEWERS) && (self.has(VERDICTS) || self.ends_in(&["ok", "result"]))
    }

    /// Whether it is headed as someone's review, in which a cross or "rejected" is a failure.
    pub fn is_review(&self) -> bool {
        self.has(REVIEWERS) || self.has(&["approval", "人手", "目視", "レビュー", "承認"])
    }

    /// `api_error`, `error_type` or `response.error`, and not `expected_error` or `error_handling`.
    pub fn is_error(&self) -> bool {
        (self.ends_in(ERRORS) || self.has(ERRORS) && self.ends_in(OF_AN_ERROR))
            && !self.is_earlier()
            && !self.has(EXPECTED)
            && !self.has(&["no", "input", "inputs", "injected", "mock", "tool", "allow", "allowed"])
    }

    pub fn is_time(&self) -> bool {
        self.name.is(names::TIMES)
    }

    /// A bare `date` may be that of what each case is about, unless the dates lie together and not far ahead.
    pub fn dates_a_run(&self, earliest: jiff::Timestamp, latest: jiff::Timestamp) -> bool {
        const SPREAD: jiff::SignedDuration = jiff::SignedDuration::from_hours(7 * 24);
        !self.name.is(&["date", "datetime", "created_at", "日付", "日時"])
            || latest.duration_since(earliest) <= SPREAD && latest.duration_since(jiff::Timestamp::now()) <= SPREAD
    }
}
