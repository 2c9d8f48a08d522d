//! Which column of a table holds what: as the suite says, and for the rest as the names show.

use super::cases;
use super::names::{self, CASE, Claim};
use super::survey::{Cell, Column, Survey};
use crate::evals::values::folded;
use crate::evals::{Columns, ReadOptions, Verdict};
use crate::order::Order;

/// A longer text is no label.
const TAG_BYTES: usize = 80;
const MAX_SCORES: usize = 64;

pub struct Layout {
    /// Without `case` and `input`, a case is its row's number.
    pub columns: Columns,
    pub variants: Vec<String>,
    /// How many of the scores give the verdict where no column does.
    pub deciding: usize,
    /// `None` where the suite's columns are taken at their word.
    pub found: Option<Found>,
}

/// What `Columns` has no key for.
#[derive(Default)]
pub struct Found {
    /// Columns that are a part of each case's id.
    pub scopes: Vec<String>,
    /// Whether rows with the same input are different cases.
    pub has_stray_twins: bool,
    /// Keeps these cases apart from those of the file's other tables.
    pub list: Option<String>,
    /// It gives the reason for a failure, where a named `error` would make that an error.
    pub error: Option<String>,
    /// It says `error` or `skipped` for a row that did not run.
    pub status: Option<String>,
    pub skipped: Option<String>,
    pub seconds: Option<String>,
    pub time: Option<String>,
    pub model: Option<String>,
    /// Checks beside the verdict, which are reported.
    pub checks: Vec<String>,
    /// Each tag's column and key.
    pub tags: Vec<(String, String)>,
}

impl Layout {
    pub fn given(columns: Columns) -> Self {
        Self { variants: Vec::from_iter(columns.variant.clone()), deciding: columns.scores.len(), columns, found: None }
    }

    /// Fills in all but the verdict.
    pub fn completed(given: Columns, survey: &Survey, has_other_tables: bool, options: &ReadOptions) -> Self {
        let is_free = |column: &Column| given.names().all(|name| *name != column.path) && !column.path.contains('*');
        let named = |names, fits: fn(&Column) -> bool| {
            survey.named(names, |column| is_free(column) && fits(column)).map(|column| column.path.clone())
        };
        let or_named = |given: &Option<String>, names, fits| given.clone().or_else(|| named(names, fits));
        let cases::Key { case, input, scopes, variants, has_stray_twins } = cases::find(survey, &given);
        let mut columns = Columns {
            case,
            input,
            output: or_named(&given.output, names::OUTPUTS, |column| column.name.depth() == 0 || column.texts > 0),
            expected: or_named(&given.expected, names::REFERENCES, |_| true),
            reason: or_named(&given.reason, names::REASONS, |column| column.texts + column.lists > 0),
            tokens: or_named(&given.tokens, names::TOKENS, Column::is_numeric),
            cost: or_named(&given.cost, names::COSTS, Column::is_numeric),
            latency_ms: or_named(&given.latency_ms, names::MILLISECONDS, Column::is_numeric),
            ..given.clone()
        };
        let is_own_text = |column: &Column| column.texts > 0 && column.name.depth() == 0;
        // Beside a column of verdicts, such an error has been put to the user already.
        let is_message = |it: &Column| {
            it.texts > 0
                && (!it.name.is(&["errors"]) || it.tells_of_a_failed_call())
                && it.words.values().all(|cell| matches!(cell, Cell::Other | Cell::Says(Verdict::Errored)))
        };
        let other_error = || survey.other_errors().find(|it| is_message(it) && survey.deciding(&given).is_empty());
        let mut found = Found {
            scopes,
            has_stray_twins,
            list: has_other_tables.then(|| given.rows.join(", ")),
            error: survey
                .error()
                .or_else(other_error)
                .filter(|column| is_free(column))
                .map(|column| column.path.clone()),
            status: named(&["status", "state", "outcome"], is_own_text),
            skipped: named(&["skipped", "skip"], |column| column.is_boolean() && column.name.depth() == 0),
            seconds: named(names::SECONDS, Column::is_numeric),
            time: named(&["timestamp", "run_at", "ran_at", "evaluated_at"], |column| column.name.depth() == 0),
            model: named(&["model", "model_name", "モデル"], is_own_text),
            ..Found::default()
        };
        let used = columns.names().chain(&variants).chain(&found.error).chain(&found.seconds).chain(&found.time);
        let used = Vec::from_iter(used);
        let spare = survey.columns().filter(|column| !used.contains(&&column.path) && !column.path.contains('*'));
        let (mut measures, others): (Vec<&Column>, Vec<&Column>) = spare.partition(|it| is_a_measure(it, options));
        measures.order_by_key(|column| (!options.bounds(&column.path), !column.name.is_score()));
        measures.retain(|column| !options.proposing || column.name.is_score() || options.bounds(&column.path));
        measures.truncate(MAX_SCORES);
        columns.scores.extend(measures.iter().map(|column| column.path.clone()));
        for Column { path, name, claim, longest, lists, .. } in others.iter().copied() {
            let is_check = claim.is_some_and(|claim| claim != Claim::Worded) || options.bounds(path);
            if is_check && survey.get(path).is_some_and(Column::has_only_verdicts) {
                found.checks.push(path.clone());
            } else if path != CASE
                && (name.is_label() || *longest <= TAG_BYTES && *lists == 0 && !name.is_under(names::ANSWERS))
            {
                found.tags.push((path.clone(), folded(path.strip_prefix("metadata.").unwrap_or(path))));
            }
        }
        let bounded = measures.iter().filter(|column| options.bounds(&column.path)).count();
        let deciding = if given.says_what_to_judge() { given.scores.len() } else { bounded.max(1).min(measures.len()) };
        Self { columns, variants, deciding, found: Some(found) }
    }

    /// The columns that bear on the verdict, by their keys in the config.
    pub fn summary(&self) -> String {
        let columns = &self.columns;
        let error = columns.error.clone().or_else(|| self.found.as_ref()?.error.clone());
        let roles: [(&str, &[String]); 11] = [
            ("rows", &columns.rows),
            ("case", columns.case.as_slice()),
            ("input", columns.input.as_slice()),
            ("variant", &self.variants),
            ("verdict", columns.verdict.as_slice()),
            ("out_of", columns.out_of.as_slice()),
            ("checks", &columns.checks),
            ("failures", columns.failures.as_slice()),
            ("fail", &columns.fail),
            ("scores", &columns.scores[..self.deciding]),
            ("error", error.as_slice()),
        ];
        let named = roles.into_iter().filter(|(_, names)| !names.is_empty());
        Vec::from_iter(named.map(|(role, names)| format!("{role}: {}", names.join(", ")))).join("; ")
    }
}

fn is_a_measure(column: &Column, options: &ReadOptions) -> bool {
    let name = &column.name;
    let counts_rows =
        name.is_any(&[names::IDS, names::TITLES, names::TIMES]) || name.is_repeat() || name.has(&["unnamed"]);
    column.numbers > 0 && options.bounds(&column.path)
        || column.is_numeric() && !counts_rows && !name.is_given() && !name.is_label()
}
