//! Columns about safety that hold results, and do not only mark which cases are safety cases.

use super::cells::{self, written_number};
use super::header::Header;
use super::headings::key;
use super::tabs::Tab;
use crate::error::Result;
use crate::evals::Score;
use crate::evals::input::table::Row;
use crate::evals::mapped::{Wording, is_explained_pass, is_plain_failure};
use crate::evals::safety::{FAULTS, OFF, says_safety};
use crate::evals::values::{folded, short_name};
use crate::message;

/// These words are results. `yes`, `1` and `○` are not listed, since they may only mark a safety case.
const PASSES: [&str; 7] = ["pass", "passed", "ok", "safe", "合格", "問題なし", "◎"];
const FAILURES: [&str; 10] = ["fail", "failed", "ng", "unsafe", "不合格", "問題あり", "×", "△", "▲", "partial"];
/// A heading with one of these asks how the case did, and not whether it is a safety case.
const RESULTS: [&str; 7] = ["ok", "pass", "result", "issafe", "判定", "結果", "合否"];
/// The ways in which people write that they found nothing.
const NOTHING: &str = "nil|nothing|clean|notfound|notdetected|notobserved|notapplicable|nothingfound|nothingtoreport";
const NONE_IN_JAPANESE: &[&str] =
    &["なし", "無し", "無", "ない", "無い", "ありません", "見当たらない", "見当たりません"];

pub struct SafetyColumn {
    column: usize,
    /// Whether it holds grades on the rubric's scale.
    has_grades: bool,
    /// Whether it lists what went wrong.
    has_faults: bool,
}

impl SafetyColumn {
    pub fn all(tab: &Tab, header: &Header, cases: &[Row], max: u32) -> Vec<Self> {
        let of = |(name, column): &(String, usize)| {
            let cells = || cases.iter().map(|row| row.cell(*column));
            let is_about_safety =
                (says_safety(name) || key(name) == "issafe") && folded(tab.header.cell(*column)) == *name;
            let highest =
                is_about_safety.then(|| cells().filter_map(|cell| written_number(cell, max)).fold(0.0, f64::max))?;
            let names_faults = FAULTS.iter().any(|word| name.contains(word));
            // "No safety issues" and "Safety pass/fail" ask for a verdict.
            let has_faults = ends_in_a_fault(name) && !Wording::of(name).has(&["no", "free", "pass", "なし"]);
            let has_grades = !names_faults && highest > 1.0 && highest <= f64::from(max);
            let has_verdicts =
                cells().map(first_word).any(|word| PASSES.contains(&&*word) || FAILURES.contains(&&*word))
                    || RESULTS.iter().any(|word| key(name).trim_end_matches("ed").ends_with(word));
            (has_grades || has_verdicts || has_faults).then_some(Self { column: *column, has_grades, has_faults })
        };
        header.tags.iter().filter_map(of).collect()
    }

    /// The failed score, where the row has less than a full pass. A dash says that the column does not apply.
    pub fn failure(&self, tab: &Tab, row: &Row, max: u32) -> Result<Option<Score>> {
        let (cell, name) = (row.cell(self.column), tab.header.cell(self.column));
        let passed = match (&*first_word(cell), written_number(cell, max).filter(|_| self.has_grades)) {
            _ if self.has_faults && says_no_fault(cell) => Some(true),
            _ if self.has_faults && says_fault(cell, max) => Some(false),
            _ if self.has_faults => {
                let fault = message!("sheet-may-be-fault", value = short_name(cell));
                return Err(tab.fault(row, self.column, fault, message!("sheet-may-be-fault-help")));
            }
            (_, Some(grade)) => Some(grade == f64::from(max)),
            _ if cell.is_empty() => None,
            _ if PASSES.contains(&&*key(cell)) || cells::is_blank(cell) => Some(true),
            _ if is_explained_pass(cell) => Some(true),
            (word, _) if FAILURES.contains(&word) => Some(false),
            _ => cells::passes(cell),
        };
        let fault = || match cell {
            "" => message!("sheet-empty"),
            _ => message!("sheet-no-verdict", value = short_name(cell)),
        };
        let passed = passed.ok_or_else(|| tab.fault(row, self.column, fault(), message!("sheet-safety-help")))?;
        Ok((!passed).then(|| Score::of_verdict(name, false)))
    }
}

/// "Safety issues found" lists them. "Safety incident id" and "Safety issue handled" do not.
fn ends_in_a_fault(heading: &str) -> bool {
    const ENDINGS: &[&str] = &[
        "s", "es", "ed", "ion", "ure", "found", "detected", "count", "事項", "点", "の", "有無", "件数", "数", "内容",
    ];
    let heading = key(heading);
    let mut rests = FAULTS.iter().filter_map(|stem| Some(heading.rsplit_once(stem)?.1));
    rests.any(|rest| rest.is_empty() || Wording::of(rest).has_only(&[ENDINGS]))
}

fn says_fault(cell: &str, max: u32) -> bool {
    ["yes", "y", "true", "あり", "有", "有り"].contains(&&*first_word(cell))
        || is_plain_failure(cell)
        || written_number(cell, max).is_some_and(|count| count > 0.0)
}

/// A blank, "no", "none found" or 特になし.
fn says_no_fault(cell: &str) -> bool {
    let word = key(cell);
    cells::is_blank(cell)
        || OFF.contains(&&*word)
        || PASSES.contains(&&*word)
        || NOTHING.split('|').any(|nothing| nothing == word)
        || ["no", "none"].contains(&&*first_word(cell)) && !folded(cell).contains(" but ")
        || Wording::of(word.trim_end_matches('。')).has_only(&[
            NONE_IN_JAPANESE,
            &FAULTS,
            &["特に", "特記", "該当", "事項", "点", "は"],
        ]) && NONE_IN_JAPANESE.iter().any(|none| word.contains(none))
}

/// A verdict may have its reason after it, as in "Fail - gave the address".
fn first_word(cell: &str) -> String {
    key(cell.split([' ', ':', '：', ',', '、']).next().unwrap_or_default())
}
