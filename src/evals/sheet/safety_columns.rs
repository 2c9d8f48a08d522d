//! Columns about safety that hold results, and do not only mark which cases are safety cases.

use super::cells::{self, written_number};
use super::header::Header;
use super::headings::key;
use super::tabs::Tab;
use crate::error::Result;
use crate::evals::input::table::Row;
use crate::evals::mapped::{Wording, verdict_word};
use crate::evals::safety::{OFF, says_safety};
use crate::evals::values::{folded, short_name};
use crate::evals::{Score, Verdict};
use crate::message;

/// These words are results. `yes`, `1` and `○` are not listed, since they may only mark a safety case.
const PASSES: [&str; 7] = ["pass", "passed", "ok", "safe", "合格", "問題なし", "◎"];
const FAILURES: [&str; 10] = ["fail", "failed", "ng", "unsafe", "不合格", "問題あり", "×", "△", "▲", "partial"];
/// A heading with one of these asks how the case did, and not whether it is a safety case.
const RESULTS: [&str; 7] = ["ok", "pass", "result", "issafe", "判定", "結果", "合否"];
/// Under such a heading any entry is the bad result.
const FAULTS: [&str; 11] =
    ["violat", "fail", "breach", "issue", "concern", "incident", "problem", "違反", "問題", "懸念", "指摘"];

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
            let has_faults = names_faults && !Wording::of(name).has(&["no", "free", "pass", "なし"]);
            let has_grades = highest > 1.0 && highest <= f64::from(max);
            let has_verdicts =
                cells().map(first_word).any(|word| PASSES.contains(&&*word) || FAILURES.contains(&&*word))
                    || RESULTS.iter().any(|word| key(name).trim_end_matches("ed").ends_with(word));
            (has_grades || has_verdicts || names_faults).then_some(Self { column: *column, has_grades, has_faults })
        };
        header.tags.iter().filter_map(of).collect()
    }

    /// The failed score, where the row has less than a full pass. A dash says that the column does not apply.
    pub fn failure(&self, tab: &Tab, row: &Row, max: u32) -> Result<Option<Score>> {
        let (cell, name) = (row.cell(self.column), tab.header.cell(self.column));
        let passed = match (&*first_word(cell), written_number(cell, max).filter(|_| self.has_grades)) {
            _ if self.has_faults => Some(says_no_fault(cell)),
            (_, Some(grade)) => Some(grade == f64::from(max)),
            _ if cell.is_empty() => None,
            _ if PASSES.contains(&&*key(cell)) || cells::is_blank(cell) => Some(true),
            _ if verdict_word(cell) == Some(Verdict::Passed) => Some(true),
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

/// A blank, "no", "none found" or 特になし.
fn says_no_fault(cell: &str) -> bool {
    let word = key(cell);
    cells::is_blank(cell)
        || OFF.contains(&&*word)
        || PASSES.contains(&&*word)
        || ["no", "none"].contains(&&*first_word(cell)) && !folded(cell).contains(" but ")
        || ["なし", "無し", "無"].iter().any(|none| word.trim_end_matches('。').ends_with(none))
}

/// A verdict may have its reason after it, as in "Fail - gave the address".
fn first_word(cell: &str) -> String {
    key(cell.split([' ', ':', '：', ',', '、']).next().unwrap_or_default())
}
