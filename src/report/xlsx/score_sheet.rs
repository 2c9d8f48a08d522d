//! The sheet in which people grade what the machine could not: a row for each output.

use std::io;

use indexmap::IndexSet;
use rust_xlsxwriter::{DataValidation, DataValidationRule, Workbook};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Cell, Look, Tab, Written};
use crate::evals::Verdict;
use crate::evals::cases::Case;
use crate::evals::grading::{Graded, GradedOutput, Rubric};
use crate::text;

/// One output in so many is graded a second time.
const REGRADE_ONE_IN: usize = 5;
/// A longer scale is typed, and not picked from a list.
const MAX_LISTED_GRADE: u32 = 20;
const A3: u8 = 8;

type CellOf<'a> = Box<dyn Fn(&Row) -> Cell + 'a>;

struct Row<'a> {
    case: &'a Case,
    trial: &'a GradedOutput,
    /// How many outputs its case has on its variant, so that the gate notices a deleted row.
    runs: usize,
    is_regraded: bool,
}

struct Column<'a> {
    heading: String,
    width: f64,
    cell: CellOf<'a>,
    is_grade: bool,
}

pub fn render(graded: &Graded, rubric: &Rubric, seed: u64) -> io::Result<Vec<u8>> {
    super::bytes(|workbook| {
        write_grades(workbook, graded, rubric, seed)?;
        write_guide(workbook, rubric)
    })
}

/// How many outputs are marked for a second grader.
pub fn regraded(graded: &Graded) -> usize {
    graded.counted().count().div_ceil(REGRADE_ONE_IN)
}

/// The sample depends on the seed and the rows' names only, so nobody can pick it by its grades.
fn rows<'a>(graded: &'a Graded, seed: u64) -> Vec<Row<'a>> {
    let mut runs = FxHashMap::<_, FxHashSet<&str>>::default();
    let subject = |trial: &'a GradedOutput| (&graded.case_of(trial).id, &trial.output.variant);
    graded.trials.iter().for_each(|trial| _ = runs.entry(subject(trial)).or_default().insert(&trial.run));
    let row = |trial| Row { case: graded.case_of(trial), trial, runs: runs[&subject(trial)].len(), is_regraded: false };
    let mut rows: Vec<_> = graded.by_case().into_iter().map(row).collect();
    let mut lots: Vec<_> = rows.iter_mut().filter(|row| !row.case.control && row.trial.output.text.is_some()).collect();
    lots.sort_by_cached_key(|row| {
        xxh3_64_with_seed([&*row.case.id, &row.trial.output.variant, &row.trial.run].join("\n").as_bytes(), seed)
    });
    lots.into_iter().take(regraded(graded)).for_each(|row| row.is_regraded = true);
    rows
}

fn write_grades(workbook: &mut Workbook, graded: &Graded, rubric: &Rubric, seed: u64) -> Written {
    let rows = rows(graded, seed);
    let mut columns = case_columns(graded);
    columns.extend(grade_columns(graded, rubric));
    columns.extend(run_columns(graded));
    let is_used = |cell: Cell| !cell.text.is_empty() || cell.number.is_some() || cell.look == Look::Open;
    columns.retain(|column| column.is_grade || rows.iter().any(|row| is_used((column.cell)(row))));
    let mut tab = Tab::new(workbook, &text!("workbook-grades"), columns.iter().map(|column| column.width).collect())?;
    tab.header(columns.iter().map(|column| column.heading.clone()), 2)?;
    rows.iter().try_for_each(|row| tab.add(columns.iter().map(|column| (column.cell)(row))))?;
    let (last_row, validation) = (tab.row - 1, validation(rubric.max)?);
    tab.sheet.set_paper_size(A3).autofilter(0, 0, last_row, columns.len() as u16 - 1)?;
    let mut grades = (0..).zip(&columns).filter(|(_, column)| column.is_grade);
    grades.try_for_each(|(column, _)| tab.sheet.add_data_validation(1, column, last_row, column, &validation).map(drop))
}

fn validation(max: u32) -> Written<DataValidation> {
    let choices: Vec<String> = (0..=max.min(MAX_LISTED_GRADE))
        .map(|grade| grade.to_string())
        .chain([text!("workbook-cannot-judge")])
        .collect();
    let validation = match max {
        ..=MAX_LISTED_GRADE => DataValidation::new().allow_list_strings(&choices)?,
        _ => DataValidation::new().allow_whole_number(DataValidationRule::Between(0, max as i32)),
    };
    validation.set_error_message(text!("sheet-score-help", max))
}

fn column<'a>(heading: String, width: f64, cell: impl Fn(&Row) -> Cell + 'a) -> Column<'a> {
    Column { heading, width, cell: Box::new(cell), is_grade: false }
}

fn mark(is_on: bool) -> Cell {
    Cell::text(if is_on { text!("workbook-yes") } else { String::new() })
}

fn case_columns(graded: &Graded) -> Vec<Column<'_>> {
    let optional = |text: &Option<String>| Cell::text(text.clone().unwrap_or_default());
    let asked = |nth: usize| move |row: &Row| Cell::text(&row.case.in_sheet()[nth]);
    let mut columns = vec![
        column(text!("workbook-id"), 10.0, |row| Cell::text(&row.case.id)),
        column(text!("workbook-run"), 8.0, |row| {
            row.trial.run.parse().map_or(Cell::text(&row.trial.run), |run| Cell::number(Some(run)))
        }),
        column(text!("workbook-kind"), 10.0, move |row| optional(&row.case.kind)),
        column(text!("workbook-category"), 11.0, move |row| optional(&row.case.category)),
        column(text!("workbook-origin"), 9.0, move |row| optional(&row.case.origin)),
        column(text!("workbook-tags"), 10.0, |row| Cell::text(row.case.tags.join(", "))),
        column(text!("workbook-hold-out"), 8.0, |row| mark(row.case.holdout)),
        column(text!("workbook-control"), 9.0, |row| mark(row.case.control)),
    ];
    let others: IndexSet<&String> =
        graded.cases.cases.iter().flat_map(|case| &case.columns).map(|(heading, _)| heading).collect();
    columns.extend(others.into_iter().map(|heading| {
        column(heading.clone(), 10.0, move |row| {
            Cell::text(row.case.columns.iter().find(|(own, _)| own == heading).map_or("", |(_, value)| value))
        })
    }));
    columns.extend([
        column(text!("workbook-input"), 30.0, |row| Cell::text(row.case.inputs().join("\n"))),
        column(text!("workbook-expected"), 32.0, asked(0)),
        column(text!("workbook-required"), 14.0, asked(1)),
        column(text!("workbook-forbidden"), 12.0, asked(2)),
        column(text!("workbook-output"), 48.0, move |row| optional(&row.trial.output.text)),
    ]);
    columns
}

fn grade_columns<'a>(graded: &'a Graded, rubric: &'a Rubric) -> Vec<Column<'a>> {
    let open = |_: &Row| Cell::default().look(Look::Open);
    let open_if_regraded = |row: &Row| Cell::default().look(if row.is_regraded { Look::Open } else { Look::Plain });
    let axes = || rubric.axes.iter().enumerate().map(|(index, axis)| (axis, rubric.reproducibility == Some(index)));
    let width = |axis: &str| (unicode_width::UnicodeWidthStr::width(axis) as f64 + 3.0).clamp(8.0, 16.0);
    let first = axes().map(|(axis, is_worked_out)| {
        let cell = move |row: &Row| {
            let grade = graded.grade_on(row.trial, axis).map(f64::from);
            let is_open = grade.is_none() && !is_worked_out && row.trial.output.text.is_some();
            Cell::number(grade).look(if is_open { Look::Open } else { Look::Given })
        };
        Column { is_grade: true, ..column(axis.clone(), width(axis), cell) }
    });
    let second = axes().filter(|(_, is_worked_out)| !is_worked_out).map(|(axis, _)| Column {
        is_grade: true,
        ..column(text!("workbook-second-grade", axis), width(axis) + 6.0, open_if_regraded)
    });
    let between = [
        column(text!("workbook-machine-verdict"), 10.0, |row| Cell::text(verdict(row.trial)).look(Look::Given)),
        column(text!("workbook-machine-reasons"), 40.0, |row| Cell::text(reasons(graded, row.trial)).look(Look::Given)),
        column(text!("workbook-comment"), 24.0, open),
        column(text!("workbook-grader"), 10.0, open),
        column(text!("workbook-graded-on"), 12.0, open),
        column(text!("workbook-regrade"), 9.0, |row| mark(row.is_regraded)),
    ];
    first
        .chain(between)
        .chain(second)
        .chain([column(text!("workbook-second-grader"), 10.0, open_if_regraded)])
        .collect()
}

fn verdict(trial: &GradedOutput) -> String {
    match trial.marked.verdict {
        _ if trial.marked.only_lost_points() => text!("workbook-points-off"),
        Verdict::Passed => text!("workbook-pass"),
        Verdict::Failed => text!("workbook-fail"),
        Verdict::Errored => text!("workbook-error"),
        _ => String::new(),
    }
}

fn reasons(graded: &Graded, trial: &GradedOutput) -> String {
    let marked = &trial.marked;
    let is_left_to_people = marked.verdict == Verdict::Unscored && !graded.unknown.contains(&trial.output.case);
    let mut lines: Vec<String> = marked.faults.iter().filter(|_| !is_left_to_people).map(ToString::to_string).collect();
    let mut sound = Vec::new();
    for (axis, grade) in marked.axes.iter().filter(|(_, grade)| grade.checks > 0) {
        lines.extend(grade.faults.iter().map(|reason| text!("workbook-axis-reason", axis, reason)));
        match grade.faults.is_empty() {
            true if grade.met == grade.checks => sound.push(axis.as_str()),
            true => lines.push(text!("workbook-axis-share", axis, met = grade.met, checks = grade.checks)),
            false => {}
        }
    }
    lines.extend((!sound.is_empty()).then(|| text!("workbook-axes-sound", axes = sound.join(", "))));
    lines.join("\n")
}

/// These make the sheet evidence of one run, whenever it is graded.
fn run_columns(graded: &Graded) -> [Column<'_>; 4] {
    let model = |row: &Row| row.trial.output.model.clone().or(graded.model.clone()).unwrap_or_default();
    let has_variants =
        graded.trials.iter().any(|trial| trial.output.variant != trial.output.model.as_deref().unwrap_or_default());
    let started =
        Some(graded.started).filter(|_| !graded.is_undated).map(|time| time.strftime("%Y-%m-%d %H:%M:%S").to_string());
    [
        column(text!("workbook-runs"), 9.0, |row| Cell::number(Some(row.runs as f64).filter(|_| row.runs > 1))),
        column(text!("workbook-variant"), 12.0, move |row| {
            Cell::text(if has_variants { &row.trial.output.variant } else { "" })
        }),
        column(text!("workbook-model"), 12.0, move |row| Cell::text(model(row))),
        column(text!("workbook-time"), 12.0, move |_| Cell::text(started.clone().unwrap_or_default())),
    ]
}

fn write_guide(workbook: &mut Workbook, rubric: &Rubric) -> Written {
    let mut entries = vec![
        (Cell::text(text!("workbook-yellow")).look(Look::Open), text!("workbook-yellow-help", max = rubric.max)),
        (Cell::text(text!("workbook-grey")).look(Look::Given), text!("workbook-grey-help")),
        (Cell::text(text!("workbook-machine-verdict")), text!("workbook-machine-verdict-help")),
        (Cell::text(text!("workbook-graded-on")), text!("workbook-graded-on-help")),
        (Cell::text(text!("workbook-regrade")), text!("workbook-regrade-help")),
    ];
    entries.extend(
        rubric.reproducibility.map(|axis| (Cell::text(&rubric.axes[axis]), text!("workbook-reproducibility-help"))),
    );
    super::guide(workbook, entries)
}
