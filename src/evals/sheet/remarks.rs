//! What a sheet says outside the rows of its cases: in section headings, in notes and in other tabs.

use rustc_hash::FxHashSet;

use super::cells;
use super::header::Header;
use super::headings::{Heading, Headings};
use super::tabs::{Tab, names_safety_cases};
use crate::error::Result;
use crate::evals::input::table::{MAX_TITLE_ROWS, Row};
use crate::evals::mapped::{Wording, is_plain_failure, verdict_word};
use crate::evals::safety::{is_bare_safety, says_safety};
use crate::evals::values::{folded, short_name};
use crate::evals::{RubricLayout, StatedVerdict, Verdict, case_id};
use crate::message;

const NOT_DONE: &str = "未実施|未実行|未採点|未評価|未完了|未着手|not run|not graded|not tested|not done|not yet run|\
    not yet graded|not been run|not been graded|ungraded|untested|to be graded|to be run";
const THE_REST: [&str; 6] = ["残り", "以降", "remaining cases", "remaining rows", "the rest", "other cases"];
/// A note with one of these tells graders what to write, or is about a later step.
#[rustfmt::skip]
const LEGENDS: [&str; 14] = [
    "場合", "とき", "空欄", "凡例", "=", "if ", "when ", "blank", "再採点", "承認", "regrad", "approv", "signed", "reviewed",
];

/// For each case, the heading about safety that it stands under, or that its tab has.
pub fn safety_sections<'t>(tab: &'t Tab, cases: &[Row]) -> Vec<Option<&'t str>> {
    let title = tab.name.as_deref().filter(|name| names_safety_cases(name));
    let (mut section, mut sections) = (None, Vec::new());
    for row in &tab.body {
        if row.is_among(cases) {
            sections.push(section.or(title));
        } else if let Some(heading) = cells::only_text(row).filter(|it| it.starts_with('#') || !cells::is_note(it)) {
            section = Some(heading).filter(|it| says_safety(it) && !Wording::of(it).has(&["non", "以外"]));
        }
    }
    sections
}

/// Refuses a note which says that some cases were not run or graded, as in "R3 to R10 not run".
pub fn refuse_unfinished(tab: &Tab, header: &Header, cases: &[Row]) -> Result<()> {
    let ids = FxHashSet::from_iter(cases.iter().filter_map(|row| Some(folded(row.cell(header.id?)))));
    let series = FxHashSet::from_iter(ids.iter().filter_map(|id| series_of(id)));
    let is_absent = |word: &str| series_of(word).is_some_and(|it| series.contains(it)) && !ids.contains(word);
    let says_so = |sentence: &str| {
        NOT_DONE.split('|').filter_map(|words| sentence.split_once(words)).any(|(before, after)| {
            let after = after.trim_start_matches([' ', ':', 'は']);
            let mut words = sentence.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            let says_which = words.any(|word| is_absent(word) || word.split('-').any(is_absent))
                || THE_REST.iter().any(|words| before.contains(words))
                || ends_in_a_count(before)
                || ends_in_a_count(after);
            says_which && !after.starts_with(['0', 'な']) && !after.contains("ありません")
        })
    };
    for row in tab.above.iter().chain(&tab.body) {
        let is_listed = row.is_among(cases);
        let note = if is_listed { header.id.map_or("", |id| row.cell(id)).to_owned() } else { row.cells.join(" ") };
        let text = folded(&note);
        let is_a_case = || is_listed && header.grades(row, u32::MAX).iter().any(Option::is_some);
        let mut sentences = text.split(['。', ';']).flat_map(|part| part.split(". "));
        if sentences.any(says_so) && !LEGENDS.iter().any(|word| text.contains(word)) && !is_a_case() {
            let column = row.cells.iter().position(|cell| !cell.trim().is_empty()).unwrap_or(0);
            let fault = message!("sheet-says-unfinished", note = short_name(note.trim()));
            return Err(tab.fault(row, column, fault, message!("sheet-says-unfinished-help")));
        }
    }
    Ok(())
}

/// The `r` of `r12`.
fn series_of(id: &str) -> Option<&str> {
    Some(id.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|series| (1..id.len()).contains(&series.len()))
}

/// "8 cases were" or 8件.
fn ends_in_a_count(text: &str) -> bool {
    let text =
        ["were", "are", "have", "は", "が"].iter().fold(text.trim(), |text, it| text.trim_end_matches(it)).trim();
    let count = ["cases", "件"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or_default().trim_end();
    count.trim_end_matches('0').ends_with(|c: char| c.is_ascii_digit())
}

/// A tab without the rubric's axes may still list cases with their verdicts. A failure there must be one of a graded
/// case, which the gate then compares, and may not be about safety.
pub fn failures_in(mut tab: Tab, graded: &FxHashSet<String>, layout: &RubricLayout) -> Result<Vec<StatedVerdict>> {
    let id_of = |row: &Row| {
        let headings = Headings::of(&row.cells);
        let named = layout.id_column.iter().find_map(|name| headings.called(name).first().copied());
        named.or(headings.find(Heading::Id)).or(headings.find(Heading::Input))
    };
    if let Some(at) = tab.above.iter().take(MAX_TITLE_ROWS).position(|row| id_of(row).is_some()) {
        tab.body = tab.above.split_off(at + 1);
        tab.header = tab.above.pop().unwrap_or_default();
    }
    let (name, mut stated) = (tab.name.as_deref().unwrap_or_default(), Vec::new());
    let title = Wording::of(name);
    let is_of_the_past = title.is_earlier() || title.has(&["change", "changes", "changelog", "変更"]);
    let Some(id) = id_of(&tab.header).filter(|_| !is_of_the_past) else { return Ok(stated) };
    for (column, heading) in tab.header.cells.iter().enumerate().filter(|(column, _)| *column != id) {
        let (wording, is_of_safety) = (Wording::of(heading), says_safety(name) || says_safety(heading));
        let is_verdict =
            wording.ends_in_a_result() || wording.ends_in(&["score"]) || says_safety(name) && is_bare_safety(heading);
        let may_be_verdict = is_verdict || is_of_safety || wording.may_be_verdict() || wording.has_only(&[&["status"]]);
        if !may_be_verdict || wording.is_aside() && !says_safety(heading) {
            continue;
        }
        let fails = |cell: &str| {
            is_plain_failure(cell)
                || is_verdict && (verdict_word(cell) == Some(Verdict::Failed) || is_of_safety && cell == "0")
        };
        for row in tab.body.iter().filter(|row| fails(row.cell(column)) && !row.cell(id).is_empty()) {
            let case = cells::label(row.cell(id));
            if is_of_safety || !graded.contains(&case) {
                return Err(tab.fault(row, column, message!("sheet-other-tab"), message!("sheet-other-tab-help")));
            }
            stated.push(tab.verdict(row, column, case_id(&case), false, vec![None; layout.axes.len()]));
        }
    }
    Ok(stated)
}
