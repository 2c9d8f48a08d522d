//! Makes a trial of each row of a rubric sheet.

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::cells::{self, Grade};
use super::header::Header;
use super::headings::{Heading, key};
use super::safety_columns::SafetyColumn;
use super::sorting::Sorter;
use super::tabs::Tab;
use super::{dating, merged, remarks, seconds};
use crate::error::{Error, Result};
use crate::evals::agreement::Answers;
use crate::evals::cases::Element;
use crate::evals::collector::Collector;
use crate::evals::input::table::{Row, fill_dittos};
use crate::evals::response::Response;
use crate::evals::roster::Quoted;
use crate::evals::safety::says_safety;
use crate::evals::values::{self, add_once, brief, short_name};
use crate::evals::{Clock, Grading, Judgment, RubricLayout, Score, StatedVerdict, Trial, Verdict, case_id, identity};
use crate::message;

/// What the machine's verdict says of an output that only lost points, in each language.
const POINTS_OFF: [&str; 2] = ["pointsoff", "減点"];
/// Columns that can say that a call gave no answer to grade.
const STATUSES: [&str; 7] = ["status", "error", "result", "エラー", "結果", "ステータス", "実施状況"];
/// Beside such a status, the grades are left over from an earlier run.
const NOT_RUN: [&str; 3] = ["not run", "未実施", "未実行"];
/// The grader of a second grade that names none.
pub const SECOND_GRADER: &str = "human";

struct Rows<'a> {
    tab: &'a Tab,
    header: &'a Header<'a>,
    max: u32,
    answers: Answers,
    /// The required elements of each case, which only its first row need list.
    required: FxHashMap<u128, Vec<Element>>,
}

/// Gives the names of its cases.
pub fn read(mut tab: Tab, layout: &RubricLayout, collector: &mut Collector) -> Result<Vec<String>> {
    fill_dittos(&mut tab.body);
    let tab = &tab;
    let header = Header::new(tab, layout)?;
    let mut cases = Sorter::cases(tab, &header, layout.max)?;
    merged::fill(tab, &header, layout.max, &mut cases)?;
    (collector.run.tool, collector.run.shows_safety) = (super::TOOL, true);
    if let Some(started) = dating::run_date(tab, &header, &cases)? {
        let started: Timestamp = collector.run.started.map_or(started, |other| other.min(started));
        (collector.run.started, collector.run.clock) = (Some(started), Clock::Local);
    }
    let mut rows =
        Rows { tab, header: &header, max: layout.max, answers: Answers::default(), required: FxHashMap::default() };
    let (mut worst, mut totals) = (FxHashMap::<_, Vec<Option<f64>>>::default(), Vec::new());
    let safety_columns = SafetyColumn::all(tab, &header, &cases, layout.max);
    remarks::refuse_unfinished(tab, &header, &cases)?;
    for (axis, column) in &header.guessed {
        collector.note(message!("sheet-second-grade", heading = short_name(tab.header.cell(*column)), axis = *axis));
    }
    let labels = header.tags.iter().filter(|(name, column)| *name == values::folded(tab.header.cell(*column)));
    let verdicts = Vec::from_iter(labels.filter_map(|(_, at)| Some((*at, seconds::failure_test(tab, *at)?))));
    let mut names = Vec::new();
    for (row, section) in cases.iter().zip(remarks::safety_sections(tab, &cases)) {
        let mut trial = rows.trial(row, collector.keeps_text()).map_err(|error| error.at_line(row.number))?;
        section.into_iter().chain(header.id.map(|id| row.cell(id))).for_each(|name| trial.name_safety(name));
        let (scores, stated) = (trial.scores.len(), collector.run.stated.len());
        for column in &safety_columns {
            trial.scores.extend(column.failure(tab, row, layout.max)?);
        }
        if header.column(Heading::Total).is_some() {
            let (own, case) = (header.grades(row, layout.max), (trial.case, trial.variant.clone()));
            cells::keep_worst(worst.entry(case.clone()).or_default(), &own);
            totals.push((row, case, own));
        }
        collector.run.stated.extend(rows.stated_verdict(row, &trial, layout)?);
        let mut within = verdicts.iter().take_while(|(column, _)| *column < row.cells.len());
        let failed = within.find(|(column, fails)| fails(row.cell(*column)));
        collector.run.stated.extend(failed.map(|(column, _)| rows.stated(row, *column, &trial, false, layout)));
        if header.id.is_some_and(|id| cells::marks_an_example(row.cell(id))) {
            // Only the gate knows the pass mark, so a row with any flaw may be one that fails.
            let is_flawless = rows.has_full_marks(row)
                && trial.scores.len() == scores
                && collector.run.stated[stated..].iter().all(|it| it.passed);
            if is_flawless {
                collector.run.stated.truncate(stated);
                collector.note(message!("sheet-example-left-out", name = trial.name));
                continue;
            }
            collector.note(message!("sheet-example-counts", name = trial.name.as_str()));
        }
        names.push(trial.name.clone());
        add_once(&mut collector.run.models, header.cell(row, Heading::Model).map(str::to_owned));
        collector.trial(trial);
    }
    totals.iter().try_for_each(|(row, case, own)| rows.check_total(row, [own, &worst[case]]))?;
    Ok(names)
}

impl Rows<'_> {
    fn trial(&mut self, row: &Row, keep_text: bool) -> Result<Trial> {
        let header = self.header;
        self.refuse_spill(row)?;
        let cell = |heading| header.cell(row, heading);
        let value = |heading| cell(heading).map_or(Value::Null, Value::from);
        let mut trial = self.identify(row, &value(Heading::Input))?;
        header.labels(row).for_each(|(key, label)| trial.tag(key, &cells::label(label).into()));
        let flag = |heading| header.column(heading).map_or(Ok(false), |column| cells::flag(self.tab, row, column));
        (trial.holdout, trial.control) =
            (trial.holdout || flag(Heading::HoldOut)?, trial.control || flag(Heading::Control)?);
        trial.variant = cell(Heading::Variant).unwrap_or_default().to_owned();
        let doubts = self.read_grades(row, &mut trial)?;
        let remarks = header.comments.iter().map(|column| row.cell(*column)).filter(|cell| !cells::is_blank(cell));
        // The checks that a run met are left out, since the reasons of all its repeats are shown together.
        let faults =
            cell(Heading::MachineReasons).into_iter().flat_map(str::lines).filter(|line| !line.starts_with('✓'));
        let reasons = doubts.into_iter().chain(faults).chain(remarks);
        trial.reason = Some(brief(&reasons.collect::<Vec<_>>().join("; "))).filter(|reason| !reason.is_empty());
        self.read_machine_verdict(row, &mut trial)?;
        let statuses = || header.labels(row).filter(|(key, _)| STATUSES.contains(key));
        if let Some((key, status)) = statuses().find(|(_, status)| values::is_one_of(status, &NOT_RUN)) {
            trial.fail_with(Verdict::Unscored, &format!("{key}: {status}"));
        }
        let mut statuses = statuses().filter_map(|(_, status)| values::verdict(&status.into()));
        trial.verdict = statuses.find(|it| matches!(it, Verdict::Errored | Verdict::Skipped)).unwrap_or(trial.verdict);
        trial.set_text(keep_text, &value(Heading::Input), &value(Heading::Expected), &value(Heading::Output));
        if header.column(Heading::MachineVerdict).is_some() {
            let written = |heading| header.column(heading).map_or("", |column| row.cell(column));
            let checks = [Heading::Expected, Heading::Required, Heading::Forbidden].map(written);
            trial.quoted = Some(Box::new(Quoted::new(checks, cell(Heading::Output))));
        }
        self.required.extend(cell(Heading::Required).map(|elements| (trial.case, Element::list(elements))));
        let required = self.required.get(&trial.case).map_or(&[][..], Vec::as_slice);
        trial.answer = cell(Heading::Output)
            .map(|output| self.answers.signature(trial.case, &Response::new(output), required, false));
        Ok(trial)
    }

    /// An unquoted `2,5` moves every later grade one column on.
    fn refuse_spill(&self, row: &Row) -> Result<()> {
        let mut beyond = (self.tab.header.cells.len()..row.cells.len()).filter(|_| self.tab.name.is_none());
        match beyond.find(|column| values::number_in(row.cell(*column)).is_some()) {
            Some(column) => Err(Error::new(
                message!("sheet-spill", cell = self.tab.cell_name(row, column)),
                message!("sheet-spill-help"),
            )),
            None => Ok(()),
        }
    }

    fn identify(&self, row: &Row, input: &Value) -> Result<Trial> {
        let named = |name: String| Trial { case: case_id(&name), name, ..Trial::default() };
        match self.header.id {
            Some(column) if row.cell(column).is_empty() => {
                Err(self.tab.fault(row, column, message!("sheet-empty"), message!("sheet-no-id-help")))
            }
            Some(column) => Ok(named(cells::label(row.cell(column)))),
            None if input.is_null() => Ok(named(format!("row {}", row.number))),
            None => {
                let mut trial = Trial { case: identity::of(&[input]), ..Trial::default() };
                trial.name_by_input(input);
                Ok(trial)
            }
        }
    }

    /// Of two grades on one axis the lower counts. Gives the cells which say that the row cannot be judged.
    fn read_grades<'r>(&self, row: &'r Row, trial: &mut Trial) -> Result<Vec<&'r str>> {
        let (header, mut doubts, mut judgments) = (self.header, Vec::new(), Vec::new());
        let first = header.cell(row, Heading::Grader).unwrap_or_default();
        let second = header.cell(row, Heading::SecondGrader).unwrap_or(SECOND_GRADER);
        for (columns, grader) in [(&header.axes, first), (&header.second_grades, second)] {
            for &(axis, column) in columns {
                let grade = Grade::at(self.tab, row, column, self.max)?;
                doubts.extend((grade == Grade::CannotJudge).then(|| row.cell(column)));
                judgments.extend(grade.points().map(|value| Judgment {
                    grader: grader.to_owned(),
                    axis: axis.to_owned(),
                    value,
                }));
                match trial.scores.iter_mut().find(|score| score.name == axis) {
                    Some(score) => score.value = score.value.map(|first| first.min(grade.points().unwrap_or(first))),
                    None => trial.scores.push(Score::new(axis, grade.points())),
                }
            }
        }
        // No total makes up for a zero on an axis about safety.
        for score in trial.scores.iter_mut().filter(|score| score.value == Some(0.0) && says_safety(&score.name)) {
            score.passed = Some(false);
        }
        let is_off = |cell: &&str| {
            cells::is_blank(cell) || cells::passes(cell) == Some(false) && !["×", "x", "X"].contains(cell)
        };
        doubts.extend(header.cell(row, Heading::CannotJudge).filter(|cell| !is_off(cell)));
        doubts.extend(header.cell(row, Heading::Verdict).filter(|cell| cells::cannot_judge(cell)));
        let remarks =
            header.comments.iter().map(|column| row.cell(*column)).chain(header.labels(row).map(|(_, label)| label));
        if !doubts.is_empty() || remarks.into_iter().any(cells::says_cannot_judge) {
            trial.verdict = Verdict::Unscored;
        }
        trial.grading = Some(Box::new(Grading { run: header.cell(row, Heading::Run).map(cells::label), judgments }));
        doubts.dedup();
        Ok(doubts)
    }

    /// A check that has no axis fails its output whatever the grades. On a safety case, any check does.
    fn read_machine_verdict(&self, row: &Row, trial: &mut Trial) -> Result<()> {
        let Some((column, cell)) =
            self.header.column(Heading::MachineVerdict).zip(self.header.cell(row, Heading::MachineVerdict))
        else {
            return Ok(());
        };
        match values::verdict(&cells::label(cell).into()) {
            Some(Verdict::Passed) => {}
            Some(verdict) => trial.verdict = verdict,
            None if cells::is_blank(cell) => {}
            None if cells::cannot_judge(cell) => trial.verdict = Verdict::Unscored,
            None if POINTS_OFF.contains(&&*key(cell)) => {
                trial.hidden_failure = Some(trial.reason.clone().unwrap_or_default())
            }
            None => return Err(self.no_verdict(row, column)),
        }
        Ok(())
    }

    fn no_verdict(&self, row: &Row, column: usize) -> Error {
        let fault = message!("sheet-no-verdict", value = short_name(row.cell(column)));
        self.tab.fault(row, column, fault, message!("sheet-verdict-help"))
    }

    /// The sheet's own verdict, which only the gate can check.
    fn stated_verdict(&self, row: &Row, trial: &Trial, layout: &RubricLayout) -> Result<Option<StatedVerdict>> {
        let Some(column) = self.header.column(Heading::Verdict) else { return Ok(None) };
        let cell = cells::calculated(self.tab, row, column)?;
        if cells::is_blank(cell) || cells::cannot_judge(cell) {
            return Ok(None);
        }
        let passed = cells::passes(cell).ok_or_else(|| self.no_verdict(row, column))?;
        Ok(Some(self.stated(row, column, trial, passed, layout)))
    }

    fn has_full_marks(&self, row: &Row) -> bool {
        let is_full = |cell: &str| Grade::read(cell, self.max).and_then(Grade::points) == Some(f64::from(self.max));
        let mut seconds = self.header.second_grades.iter().map(|(_, column)| row.cell(*column));
        self.header.axes.iter().all(|(_, column)| is_full(row.cell(*column)))
            && seconds.all(|cell| cell.is_empty() || is_full(cell))
    }

    fn stated(&self, row: &Row, column: usize, trial: &Trial, passed: bool, layout: &RubricLayout) -> StatedVerdict {
        let grade = |axis: &String| {
            let (_, column) = self.header.axes.iter().find(|(name, _)| name == axis)?;
            Grade::read(row.cell(*column), self.max)?.points()
        };
        self.tab.verdict(row, column, trial.case, passed, layout.axes.iter().map(grade).collect())
    }

    /// A row's total may be that of its own grades, or of its case's worst.
    fn check_total(&self, row: &Row, grades: [&Vec<Option<f64>>; 2]) -> Result<()> {
        let Some(column) = self.header.column(Heading::Total) else { return Ok(()) };
        let cell = values::folded(cells::calculated(self.tab, row, column)?);
        let sums = grades.map(|grades| grades.iter().flatten().fold(0.0, |sum, grade| sum + grade));
        match cells::written_number(cell.split('/').next().unwrap_or_default(), self.max) {
            Some(stated) if sums.iter().all(|sum| (sum - stated).abs() > 0.005) => {
                let fault = message!("sheet-wrong-total", stated, sum = sums[0]);
                Err(self.tab.fault(row, column, fault, message!("sheet-wrong-row-total-help")))
            }
            _ => Ok(()),
        }
    }
}
