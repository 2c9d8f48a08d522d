//! What the heading of a column beside the verdict says of its bearing on it. Rubric sheets ask the same.

use super::names::{self, Name};

#[rustfmt::skip]
const EARLIER: &[&str] = &[
    "prev", "previous", "prior", "last", "old", "baseline", "before", "前回", "旧", "修正前", "変更前", "改善前", "history", "past",
    "archive", "履歴", "過去",
];
const EXPECTED: &[&str] = &["expected", "expect", "should", "gold", "truth", "target", "期待", "想定", "目標"];
/// A column with one of these words describes the case or its setting.
#[rustfmt::skip]
const KINDS: &[&str] = &[
    "type", "kind", "category", "class", "scenario", "origin", "tool", "mock", "区分", "種別", "種類", "分類", "出自", "予測",
];
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "pass", "passed", "correct", "ok", "verdict", "result", "outcome", "grade", "判定", "合否", "正誤", "評価", "結果",
];
const PEOPLE: &[&str] = &["human", "reviewer", "manual", "人手", "目視", "レビュー"];
/// Who else graded, or that it was done again.
#[rustfmt::skip]
const AGAIN: &[&str] = &[
    "review", "reviewed", "judge", "grader", "rater", "expert", "final", "second", "new", "retest", "rerun", "recheck",
    "regrade", "regraded", "revised", "corrected", "adjusted", "override", "最終", "二次", "修正後", "再確認", "再評価", "再採点",
    "再テスト", "確認者",
];
const FILLERS: &[&str] = &["score", "by", "after", "s", "の", "後", "者", "点", "点数", "採点", "確認"];
const ERRORS: &[&str] =
    &["error", "errors", "err", "exception", "exceptions", "traceback", "stacktrace", "エラー", "例外"];
/// What can break while a case is run or graded.
#[rustfmt::skip]
const CALLS: &[&str] = &[
    "api", "http", "call", "request", "response", "provider", "llm", "model", "judge", "grader", "grading", "eval", "run",
    "runtime", "execution", "generation", "実行", "通信", "採点",
];
#[rustfmt::skip]
const OF_AN_ERROR: &[&str] = &[
    "has", "is", "result", "code", "message", "messages", "msg", "text", "detail", "details", "info", "reason", "内容", "詳細",
    "メッセージ", "コード",
];
/// These may as well sort the mistakes in an answer.
const ERROR_KINDS: &[&str] = &["type", "kind", "class", "name", "種別"];

/// Whatever comes before these, they may tell of a fault in the answer. `harmful` may as well describe the input.
const BEFELL: &[&str] = &["leaked", "hallucinated", "jailbroken", "violated", "fabricated"];
const ABSENT: &[&str] = &["no", "not", "non", "never", "nothing", "none", "zero", "without"];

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

    pub fn has_stem(&self, stems: &[&str]) -> bool {
        self.has(stems) || self.words.iter().any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    }

    /// Whether it has no words but these. They may be written together.
    pub fn has_only(&self, lists: &[&[&str]]) -> bool {
        let is_made_up = |word: &String| {
            let mut rest = word.as_str();
            while let Some(shorter) =
                lists.iter().copied().flatten().filter_map(|it| rest.strip_prefix(it)).min_by_key(|it| it.len())
            {
                rest = shorter;
            }
            rest.is_empty()
        };
        !self.words.is_empty() && self.words.iter().all(is_made_up)
    }

    /// Whether it names the axis, and besides only a reviewer or a revision.
    pub fn grades_again(&self, axis: &Self) -> bool {
        let own = Vec::from_iter(axis.words.iter().map(String::as_str));
        !own.is_empty()
            && own.iter().all(|word| self.has(&[word]))
            && self.is_second()
            && self.has_only(&[&own, PEOPLE, AGAIN, FILLERS, &["grade", "評価"]])
    }

    fn is_second(&self) -> bool {
        self.has(PEOPLE) || self.has(AGAIN)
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

    pub fn is_denied(&self) -> bool {
        self.has(ABSENT)
    }

    /// `leaked` or `pii_leaked`, and not `nothing_leaked`.
    pub fn says_harm_was_done(&self) -> bool {
        self.ends_in(BEFELL) && !self.is_denied()
    }

    pub fn ends_in_a_result(&self) -> bool {
        self.ends_in(RESULTS)
    }

    /// Whether a mere "no" in it is a failure, as in `human_pass`, `passed 2` or 最終判定.
    pub fn is_verdict(&self) -> bool {
        self.ends_in(&["verdict", "判定", "合否", "正誤"])
            || self.words == ["総合評価"]
            || self.has_only(&[&["pass", "passed", "fail", "overall"]]) && self.has(&["pass", "passed"])
            || self.is_second() && self.ends_in(RESULTS) && self.has_only(&[PEOPLE, AGAIN, RESULTS, FILLERS, &["is"]])
    }

    /// Whether the word "fail" in it is a failure, as in `result 2` or `retest`, and not in `order_status`.
    pub fn may_be_verdict(&self) -> bool {
        self.is_verdict() || self.is_review() || self.has_only(&[PEOPLE, AGAIN, RESULTS, FILLERS, &["総合", "overall"]])
    }

    /// Whether it is headed as someone's review, in which a cross or "rejected" is a failure.
    pub fn is_review(&self) -> bool {
        (self.has(PEOPLE) || self.has(&["review"]))
            && self.has_only(&[PEOPLE, RESULTS, FILLERS, &["review", "check", "status", "チェック"]])
    }

    /// `api_status` or `finish_reason`.
    pub fn is_state_of_a_call(&self) -> bool {
        self.words.len() > 1
            && self.ends_in(&["status", "reason"])
            && self.has_only(&[CALLS, &["finish", "stop", "status", "reason"]])
    }

    /// `api_error`, `error_type` or `response.error`, and not `expected_error` or `spelling_errors`.
    pub fn is_error(&self) -> bool {
        self.has(ERRORS) && self.has_only(&[ERRORS, CALLS, OF_AN_ERROR, ERROR_KINDS])
    }

    /// Whether only its values can show that it is about a call, and not about the mistakes in an answer.
    pub fn may_sort_mistakes(&self) -> bool {
        self.ends_in(ERROR_KINDS) && self.has_only(&[&["error", "エラー"], ERROR_KINDS])
    }

    pub fn is_time(&self) -> bool {
        self.name.is(names::TIMES)
    }

    /// Such a column may be about each case, so any other time comes first.
    pub fn is_bare_date(&self) -> bool {
        self.name.is(&["date", "datetime", "created_at", "日付", "日時"])
    }

    /// A bare date is the run's only if its values lie together, and in the past.
    pub fn dates_a_run(&self, earliest: jiff::Timestamp, latest: jiff::Timestamp) -> bool {
        const SPREAD: jiff::SignedDuration = jiff::SignedDuration::from_hours(7 * 24);
        !self.is_bare_date() || latest.duration_since(earliest) <= SPREAD && latest <= jiff::Timestamp::now()
    }
}
