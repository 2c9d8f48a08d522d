//! What a sheet says outside the rows of its cases: in section headings, in notes and in other tabs.

use rustc_hash::FxHashSet;

use super::cells;
use super::header::Header;
use super::headings::{Heading, Headings};
use super::tabs::Tab;
use crate::error::Result;
use crate::evals::input::table::{MAX_TITLE_ROWS, Row};
use crate::evals::mapped::{Wording, is_plain_failure, verdict_word};
use crate::evals::safety::says_safety;
use crate::evals::values::{folded, short_name};
use crate::evals::{RubricLayout, StatedVerdict, Verdict, case_id};
use crate::message;

const NOT_DONE: &str = "未実施|未実行|未採点|未評価|未完了|未着手|not run|not yet|not graded|not tested|not done|not been|\
    ungraded|untested|to be graded|to be run|still to|skipped";
const THE_REST: [&str; 5] = ["残り", "以降", "remaining", "the rest", "other cases"];
/// A note with one of these tells graders what to write, or is about a later step.
#[rustfmt::skip]
const LEGENDS: [&str; 14] = [
    "場合", "とき", "空欄", "凡例", "=", "if ", "when ", "blank", "再採点", "承認", "regrad", "approv", "signed", "reviewed",
];

fn is_among(row: &Row, cases: &[Row]) -> bool {
    cases.binary_search_by_key(&row.number, |case| case.number).is_ok()
}

/// For each case, the heading about safety that it stands under, or that its tab has.
pub fn safety_sections<'t>(tab: &'t Tab, cases: &[Row]) -> Vec<Option<&'t str>> {
    let (mut section, mut sections) = (None, Vec::new());
    for row in &tab.body {
        if is_among(row, cases) {
            sections.push(section.or(tab.name.as_deref().filter(|name| says_safety(name))));
        } else if let Some(heading) = cells::only_text(row).filter(|it| it.starts_with('#') || !cells::is_note(it)) {
            section = Some(heading).filter(|heading| says_safety(heading));
        }
    }
    sections
}

/// A note which says that some cases were not run or graded, as in "R3 to R10 not run".
pub fn unfinished(tab: &Tab, header: &Header, cases: &[Row]) -> Option<String> {
    tab.above.iter().chain(&tab.body).find_map(|row| {
        let note = if is_among(row, cases) { row.cell(header.id?).to_owned() } else { row.cells.join(" ") };
        let text = folded(&note);
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        // In "not run: 0" the other figures are of something else.
        let is_some = |rest: &str| !rest.trim_start_matches([' ', ':', 'は']).starts_with(['0', 'な']);
        let says_so = NOT_DONE.split('|').filter_map(|words| text.split_once(words)).any(|(_, rest)| is_some(rest));
        let says_which = text.contains(|c| matches!(c, '1'..='9')) || has(&THE_REST);
        let is_a_case = is_among(row, cases) && header.grades(row, u32::MAX).iter().any(Option::is_some);
        (says_so && says_which && !has(&LEGENDS) && !is_a_case).then(|| short_name(note.trim()))
    })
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
    let Some(id) = id_of(&tab.header).filter(|_| !Wording::of(name).is_earlier()) else { return Ok(stated) };
    for (column, heading) in tab.header.cells.iter().enumerate().filter(|(column, _)| *column != id) {
        let (wording, is_of_safety) = (Wording::of(heading), says_safety(name) || says_safety(heading));
        if wording.is_aside() && !says_safety(heading) {
            continue;
        }
        let is_verdict = wording.is_verdict() || wording.ends_in(&["result", "score", "grade"]);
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
