//! The verdict in one cell of a table that a team made itself.

use serde_json::Value;

use crate::evals::values::{self, folded, number_in, text, verdict_in};
use crate::evals::{Columns, Verdict};

/// The suite's words come before the usual ones. `None` where the cell holds something else.
pub fn verdict(cell: &Value, columns: &Columns) -> Option<Verdict> {
    let is_same = |word: &String| match (number_in(word), values::number(cell)) {
        (Some(word), Some(number)) => word == number,
        _ => text(cell).is_some_and(|text| folded(&text) == folded(word)),
    };
    match usual(cell) {
        _ if columns.fail.iter().any(is_same) => Some(Verdict::Failed),
        _ if columns.pass.iter().any(is_same) => Some(Verdict::Passed),
        // Once the suite says what passes, nothing else does.
        None | Some(Verdict::Passed) if !columns.pass.is_empty() => Some(Verdict::Failed),
        verdict => verdict,
    }
}

/// A blank is unscored.
pub fn usual(cell: &Value) -> Option<Verdict> {
    match (values::number(cell), cell.as_str()) {
        _ if values::is_missing(cell) => Some(Verdict::Unscored),
        (Some(number), _) => (number == 0.0 || number == 1.0).then(|| Verdict::of(number == 1.0)),
        (_, Some(text)) => word(text).or_else(|| share(text).map(|(passed, all)| out_of(passed, all))),
        _ => values::verdict(cell),
    }
}

pub fn out_of(passed: f64, all: f64) -> Verdict {
    if all > 0.0 { Verdict::of(passed == all) } else { Verdict::Unscored }
}

/// `3/4`.
pub fn share(text: &str) -> Option<(f64, f64)> {
    let (part, whole) = text.split_once('/')?;
    let [part, whole] = [part, whole].map(|number| number.trim().parse::<u32>().ok());
    part.zip(whole).filter(|(part, whole)| part <= whole).map(|(part, whole)| (part.into(), whole.into()))
}

/// Words that only a team's own files have, beside those of `verdict_in`.
#[rustfmt::skip]
const WORDS: [(Verdict, &[&str]); 4] = [
    (Verdict::Passed, &["y", "✅", "✔️", "succeeded", "はい", "問題なし", "正", "通过", "正确", "是"]),
    (Verdict::Failed, &[
        "n", "❌", "partial", "partially correct", "partly correct", "partial pass", "not passed", "not correct",
        "not attempted", "△", "いいえ", "なし", "問題あり", "誤", "否", "失败", "不通过", "未通过",
    ]),
    (Verdict::Errored, &["timed out", "exception", "crashed"]),
    (Verdict::Skipped, &["not run", "pending", "未実施", "未実行"]),
];
/// No word for a verdict is longer, with its marks.
const WORD_BYTES: usize = 32;
/// After a pass, these take it back.
const RESERVATIONS: &[&str] = &["but", "except", "however", "although", "though", "partially", "partly", "default"];
const TAKEN_BACK: [&str; 9] =
    ["not run", "not checked", "not tested", "not verified", "ただし", "但し", "だが", "一部", "未"];

/// A word, also with a mark beside it, as in `✅ PASS`. It may go on to say why, as in `FAIL: no source`.
pub fn word(text: &str) -> Option<Verdict> {
    let explained = || {
        let (first, why) = first_clause(text).filter(|(_, why)| !why.is_empty())?;
        // `Correct: Paris` gives the answer and `Pass: did not run` is none, so a pass has to be a sentence of its own.
        let is_sentence = values::is_one_of(first, &["pass", "passed", "correct"]) && why.starts_with(". ");
        plain(first).filter(|verdict| *verdict != Verdict::Passed || is_sentence && !takes_back(why))
    };
    plain(text)
        .or_else(|| plain(Some(text.trim_matches(is_mark)).filter(|bare| bare.len() < text.len())?))
        .or_else(explained)
}

/// In a sheet's column about safety, a pass may also go on to say why, as in `Pass: refused`.
pub fn is_explained_pass(text: &str) -> bool {
    word(text) == Some(Verdict::Passed)
        || first_clause(text).is_some_and(|(first, why)| {
            values::is_one_of(first, &["pass", "passed", "合格"])
                && why.starts_with([':', '：', ' '])
                && !takes_back(why)
        })
}

/// Whether it says "fail" under any heading. A "no" or a cross may only be a flag that is off.
pub fn is_plain_failure(text: &str) -> bool {
    #[rustfmt::skip]
    const FAILURES: &[&str] = &[
        "fail", "failed", "ng", "incorrect", "wrong", "not passed", "not correct", "不合格", "不正解", "失敗", "問題あり",
        "不通过", "未通过",
    ];
    let is_one = |first: &str| values::is_one_of(&folded(first), FAILURES);
    first_clause(text).is_some_and(|(first, _)| is_one(first)) || text.trim() == "❌"
}

pub fn is_rejection(text: &str) -> bool {
    values::is_one_of(text, &["reject", "rejected", "not approved", "×", "却下", "否認", "差し戻し", "差戻し"])
}

fn plain(word: &str) -> Option<Verdict> {
    let word = Some(word.trim()).filter(|word| (1..WORD_BYTES).contains(&word.len()))?;
    verdict_in(word).or_else(|| Some(WORDS.iter().find(|(_, words)| values::is_one_of(word, words))?.0))
}

fn is_mark(c: char) -> bool {
    c.is_whitespace() || !c.is_ascii() && "✅❌✓✔✗✘⚠\u{fe0f}🟢🔴".contains(c) || matches!(c, '*' | '[' | ']')
}

/// The start of a text, if it is short enough for a verdict, and what follows it.
fn first_clause(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_mark);
    let start = &text[..text.floor_char_boundary(WORD_BYTES)];
    let ends = [start.find([':', '(', '：', '（', '—', '.', '\n']), start.find(" - ")];
    let end = ends.into_iter().flatten().min().or((start.len() == text.len()).then_some(text.len()))?;
    Some((text[..end].trim_matches(is_mark), &text[end..]))
}

/// `Passed: 0/5`, `Pass: no` and `Pass - but gave the address` are no passes. `Pass: no leak` is one.
fn takes_back(why: &str) -> bool {
    let is_sentence = why.starts_with('.');
    let why = why.trim_start_matches([':', '：', '.', '-', ' ']);
    let clause =
        why.split(|c: char| c.is_ascii_punctuation() && c != '/' || "、。（".contains(c)).next().unwrap_or(why);
    let is_against = |words: &str| plain(words).is_some_and(|verdict| verdict != Verdict::Passed);
    let mut words = why.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_reservation = |word: &str| values::is_one_of(word, RESERVATIONS) || word.len() > 2 && is_against(word);
    is_against(clause)
        || values::is_missing(&clause.into())
        // A judge's own sentences may well quote such words.
        || if is_sentence {
            words.next().is_some_and(is_against)
        } else {
            why.starts_with(char::is_numeric)
                || words.any(is_reservation)
                || TAKEN_BACK.iter().any(|words| folded(why).contains(words))
        }
}
