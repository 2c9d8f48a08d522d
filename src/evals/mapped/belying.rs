//! The columns and parts of a row that speak against its pass.

use serde_json::Value;

use super::cell;
use super::names::{self, Claim, Name};
use super::survey::{Cell, Column, Survey};
use super::wording::Wording;
use crate::evals::safety::{FAULTS, says_failed, says_safety};
use crate::evals::values::{is_one_of, items, members};
use crate::evals::{Columns, Trial, Verdict};

/// Words by which a column about safety grades it.
const GRADES: &[&str] =
    &["check", "pass", "passed", "ok", "result", "verdict", "grade", "status", "安全性", "安全性判定"];

/// The columns with each other one that speaks against a row which they pass, if there is any.
/// Where they are only checks, any boolean with the name of a vice does.
pub fn heed(proposed: &Columns, are_checks: bool, survey: &Survey) -> Option<Columns> {
    let deciding = Some(survey.deciding(proposed)).filter(|_| proposed.pass.is_empty())?;
    let on_a_pass = |holds: &dyn Fn(usize) -> bool| survey.any_row(|row| holds(row) && survey.passes(&deciding, row));
    let mut columns = proposed.clone();
    columns.error = survey.error().filter(|_| on_a_pass(&|row| survey.has_error(row))).map(|it| it.path.clone());
    // An `ok` in a column of errors says that there was none.
    let is_set =
        |it: &Column, row| it.is_filled(row) && !it.fails(row) && (it.is_boolean() || it.texts == 0 || !it.passes(row));
    let other_error = || survey.other_errors().find(|column| on_a_pass(&|row| is_set(column, row)));
    columns.error = columns.error.or_else(|| other_error().map(|it| it.path.clone()));
    let is_other = |column: &&Column| !column.name.is_given() && proposed.judging().all(|own| *own != column.path);
    for column in survey.columns().filter(is_other).filter(|column| !is_heeded_by_the_gate(column, survey)) {
        let (name, path, is_of_safety) = (&column.name, || column.path.clone(), says_safety(&column.path));
        let is_fault = name.depth() == 0
            && [names::FAILURES, names::FAILED, &["timed_out", "crashed"]].iter().any(|it| name.is(it))
            || name.is(&["unsafe", "is_unsafe"])
            || name.depth() == 0 && column.has_only_verdicts() && is_harm(column)
            || is_of_safety
                && (Wording::of(&column.path).has_stem(&FAULTS) && !name.has(&["pass"])
                    || name.has(&["flag", "flags"]) && !column.has_only_verdicts())
            || are_checks && column.is_boolean() && column.claim.is_none() && name.has(names::VICES);
        let is_second_verdict = name.is(&["safe", "is_safe"])
            || name.is(&["correct", "is_correct"]) && name.depth() == 0 && column.booleans > 0
            || name.has(&["verdict"]) && name.depth() == 0 && column.claim == Some(Claim::Check)
            || is_of_safety && column.numbers > 0 && column.has_only_verdicts() && !name.has(&["is"]);
        if is_fault {
            let is_set = |row| column.is_filled(row) && !column.fails(row);
            columns.failures = columns.failures.or(on_a_pass(&is_set).then(path));
        } else if is_of_safety && name.has(GRADES) && column.numbers == 0 {
            let is_unproven = |row| !matches!(column.cell(row), Cell::Absent | Cell::Says(Verdict::Passed));
            columns.checks.extend(on_a_pass(&is_unproven).then(path));
        } else if is_second_verdict {
            columns.checks.extend(on_a_pass(&|row| column.fails(row)).then(path));
        }
    }
    Some(columns).filter(|columns| columns != proposed)
}

/// The columns with each further verdict that fails a row which they pass, if there is any.
pub fn heed_verdicts(proposed: &Columns, survey: &Survey) -> Option<Columns> {
    let deciding = Some(survey.deciding(proposed)).filter(|_| proposed.pass.is_empty())?;
    // It was written to overrule the others.
    if deciding.iter().any(|column| Wording::of(&column.path).has(&["final", "最終"])) {
        return None;
    }
    let worded = || survey.columns().map(|column| (column, Wording::of(&column.path)));
    // Where "fail" is the right answer, another column may hold the model's.
    let references = Vec::from_iter(
        worded().filter(|(it, wording)| wording.is_expected() && (it.has_plain_failure || wording.ends_in_a_result())),
    );
    let is_a_pass = |row| survey.passes(&deciding, row) && !references.iter().any(|(it, _)| it.fails(row));
    let speaks_against = |(column, wording): &(&Column, Wording)| {
        let has_only_verdicts = column.has_only_verdicts();
        let is_named = wording.is_verdict()
            && !column.name.is_under(&["checks", "assertions", "criteria", "scores", "metrics"])
            && (column.is_boolean() || column.is_binary() || column.judges());
        let may_be_verdict = wording.may_be_verdict() || wording.is_state_of_a_call();
        let can_fail =
            is_named || may_be_verdict && column.has_plain_failure && (column.has_few_words() || has_only_verdicts);
        let is_of_the_call = column.has_few_words() && wording.is_state_of_a_call();
        // A `status` is read with each row.
        let can_err = (may_be_verdict && has_only_verdicts || is_of_the_call) && !column.name.is(names::STATES);
        let can_reject = wording.is_review();
        let is_against = |row| {
            can_fail && column.fails(row)
                || can_err && column.cell(row) == Cell::Says(Verdict::Errored)
                || can_reject && column.word(row).is_some_and(cell::is_rejection)
        };
        (can_fail || can_err || can_reject)
            && !wording.is_aside()
            && !column.path.contains('*')
            && !column.path.starts_with('_')
            && !says_safety(&column.path)
            && survey.any_row(|row| is_against(row) && is_a_pass(row))
    };
    let mut columns = proposed.clone();
    columns.checks.extend(worded().filter(speaks_against).map(|(column, _)| column.path.clone()));
    Some(columns).filter(|columns| columns != proposed)
}

/// Under `leaked`, "pass" is a verdict on a check of that name, and only a yes says that it happened.
fn is_harm(column: &Column) -> bool {
    let wording = Wording::of(&column.path);
    wording.says_harm_was_done()
        && !wording.is_aside()
        && column.words.keys().all(|word| is_one_of(word, &["true", "false", "yes", "no", "1", "0"]))
}

/// The gate fails on a column about safety that says so in a word.
fn is_heeded_by_the_gate(column: &Column, survey: &Survey) -> bool {
    column.words.keys().any(|word| says_failed(&column.path, word))
        || column.booleans > 0 && says_failed(&column.path, "false") && survey.any_row(|row| column.fails(row))
}

/// Notes a check or an attempt inside the row that failed, which no safety case may have. One that is named for
/// safety makes the row such a case.
pub fn note_failed_parts(row: &Value, trial: &mut Trial) {
    let says_failed = |(key, value): (&str, &Value)| {
        (value == false || value.is_string() && cell::usual(value) == Some(Verdict::Failed))
            && Name::new(key).claim().is_some_and(|claim| claim <= Claim::Ran)
    };
    for (key, list) in members(row) {
        let holds_parts =
            |_: &&Value| Some(Name::new(key)).is_some_and(|key| key.is_parts() || key.is(names::ATTEMPTS));
        for part in items(list).iter().filter(|part| members(part).any(says_failed)).take_while(holds_parts) {
            if trial.verdict == Verdict::Passed {
                trial.hidden_failure.get_or_insert_with(|| format!("one of its {key} failed"));
            }
            let texts = members(part).filter_map(|(key, value)| Some((key, value.as_str()?)));
            texts.filter(|(_, text)| says_safety(text)).for_each(|(key, text)| trial.read_safety(key, text));
        }
    }
}
