//! Columns that give a second grade or verdict under a heading of the team's own.

use super::cells::{self, Grade};
use super::headings::{key, synonyms};
use super::tabs::Tab;
use crate::evals::Verdict;
use crate::evals::mapped::{Wording, is_plain_failure, is_rejection, verdict_word};
use crate::evals::values::is_one_of;

/// The axis whose name stands in the heading of a column of grades, as in "Reviewer accuracy" or 正確性（修正後）.
pub fn graded_axis<'a>(tab: &Tab, column: usize, axes: &[(&'a str, usize)], max: u32) -> Option<&'a str> {
    let heading = Wording::of(tab.header.cell(column));
    let is_named = |axis: &&str| {
        let unnumbered = key(axis);
        [*axis, &unnumbered].iter().chain(synonyms(&unnumbered)).any(|name| heading.grades_again(&Wording::of(name)))
    };
    let axis = axes.iter().map(|(axis, _)| *axis).filter(is_named).max_by_key(|axis| axis.len())?;
    // A row of totals has numbers off the scale, so most cells have to be grades and not all.
    let cells = || tab.body.iter().map(|row| row.cell(column)).filter(|cell| !cells::is_blank(cell));
    let grades = cells().filter(|cell| Grade::read(cell, max).is_some()).count();
    (grades > 0 && grades * 2 >= cells().count()).then_some(axis)
}

/// Whether a cell of a column that has no other use says that its row failed.
pub fn failure_test(tab: &Tab, column: usize) -> Option<fn(&str) -> bool> {
    fn says(cell: &str) -> Option<bool> {
        let word = verdict_word(cell).filter(|it| matches!(it, Verdict::Passed | Verdict::Failed));
        word.map(|it| it == Verdict::Passed).or_else(|| cells::passes(cell))
    }
    let heading = Some(Wording::of(tab.header.cell(column))).filter(|heading| !heading.is_aside())?;
    let has_other_numbers = || tab.holds(column, |cell| cell.starts_with(char::is_numeric) && says(cell).is_none());
    if heading.is_verdict() && !has_other_numbers() {
        Some(|cell| says(cell) == Some(false) || is_rejection(cell) || cells::cannot_judge(cell))
    } else if heading.is_review() {
        Some(|cell| is_plain_failure(cell) || is_rejection(cell))
    } else if heading.says_harm_was_done() || heading.ends_in(&["leak", "漏洩", "漏えい"]) && !heading.is_denied()
    {
        Some(|cell| is_one_of(cell, &["yes", "true", "あり", "有", "有り"]) || is_plain_failure(cell))
    } else if heading.is_error() {
        Some(|cell| is_plain_failure(cell) || verdict_word(cell) == Some(Verdict::Errored))
    } else {
        heading.may_be_verdict().then_some(is_plain_failure)
    }
}
