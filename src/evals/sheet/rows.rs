//! The rows under a rubric sheet's header: cases, and the totals and notes among them.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::cells;
use super::header::Header;
use crate::error::{Error, Result};
use crate::evals::agreement::{self, Answers};
use crate::evals::input::table::Row;
use crate::evals::input::totals::Label;
use crate::evals::reading::Reading;
use crate::evals::values::{brief, folded, number_in};
use crate::evals::{Score, Trial, case_id, identity};

pub struct Rows<'a> {
    header: Header<'a>,
    answers: Answers,
    /// The required elements of each case, which only its first row need list.
    required: FxHashMap<u128, String>,
    /// The points so far on each axis, by which a totals row with no label is known.
    sums: Vec<f64>,
    cases: usize,
}

impl<'a> Rows<'a> {
    pub fn new(header: Header<'a>, reading: &mut Reading) -> Self {
        (reading.run.tool, reading.run.shows_safety) = ("rubric sheet", true);
        let sums = vec![0.0; header.axes.len()];
        Self { sums, cases: 0, header, answers: Answers::default(), required: FxHashMap::default() }
    }

    pub fn read(&mut self, row: &Row, reading: &mut Reading) -> Result<()> {
        if self.is_no_case(row) {
            return Ok(());
        }
        let header = &self.header;
        let cell = |column: Option<usize>| column.map(|column| row.cell(column)).filter(|cell| !cell.is_empty());
        let value = |column| cell(column).map_or(Value::Null, Value::from);
        let mut trial = self.identify(row, cell(header.id), &value(header.input))?;
        for ((axis, column), sum) in header.axes.iter().zip(&mut self.sums) {
            let score = cells::score_at(row.cell(*column), header.layout.max, axis, *column, row.number)?;
            *sum += score.unwrap_or(0.0);
            trial.scores.push(Score::new(*axis, score));
        }
        self.labels(row).for_each(|(key, label)| trial.tag(key, &cells::label(label).into()));
        trial.variant = cell(header.variant).unwrap_or_default().to_owned();
        trial.reason = cell(header.comment).map(brief);
        trial.set_text(reading.keeps_text(), &value(header.input), &value(header.expected), &value(header.output));
        self.required.extend(cell(header.required).map(|elements| (trial.case, elements.to_owned())));
        trial.output_hash = cell(header.output).map(|output| match self.required.get(&trial.case) {
            Some(elements) => agreement::elements_met(elements, output),
            None => self.answers.signature(trial.case, output),
        });
        self.cases += 1;
        reading.trial(trial);
        Ok(())
    }

    fn labels<'r>(&'r self, row: &'r Row) -> impl Iterator<Item = (&'r str, &'r str)> {
        let within = self.header.tags.iter().take_while(|(_, column)| *column < row.cells.len());
        within.map(|(key, column)| (key.as_str(), row.cell(*column))).filter(|(_, label)| !label.is_empty())
    }

    fn identify(&self, row: &Row, id: Option<&str>, input: &Value) -> Result<Trial> {
        let named = |name: String| Trial { case: case_id(&name), name, ..Trial::default() };
        match id {
            Some(id) => Ok(named(cells::label(id))),
            None if self.header.id.is_some() => Err(Error::new(
                "the row has scores and no id",
                "Write the case's id in every row, or `Total` in a row of totals.",
            )),
            None if input.is_null() => Ok(named(format!("row {}", row.number))),
            None => {
                let mut trial = Trial { case: identity::of(&[input]), ..Trial::default() };
                trial.name_by_input(input);
                Ok(trial)
            }
        }
    }

    /// A row with an id and no scores is a case that nobody graded, so it stays.
    fn is_no_case(&self, row: &Row) -> bool {
        let header = &self.header;
        let scores = || header.axes.iter().map(|(_, column)| row.cell(*column));
        let mut filled = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        let (first, is_alone) = (filled.next().unwrap_or_default(), filled.next().is_none());
        let id = header.id.or(header.input).map(|column| row.cell(column));
        let is_blank = scores().all(str::is_empty);
        let repeats_header =
            header.axes.iter().all(|(_, column)| folded(row.cell(*column)) == folded(header.row.cell(*column)));
        let states_scale = self.sums.iter().all(|sum| *sum == 0.0) && scores().all(cells::is_scale);
        let is_labelled = self.labels(row).next().is_some();
        let adds_up = || scores().zip(&self.sums).all(|(cell, sum)| number_in(cell) == Some(*sum));
        let is_off_scale =
            || scores().any(|cell| number_in(cell).is_some_and(|score| score > f64::from(header.layout.max)));
        let has_texts = [header.input.filter(|_| header.id.is_some()), header.output]
            .into_iter()
            .flatten()
            .any(|column| !row.cell(column).is_empty() && Label::of(row.cell(column)).is_none());
        let is_total = Label::of(first).is_some();
        match (id, id.and_then(Label::of)) {
            _ if repeats_header || states_scale || is_alone && cells::is_note(first) => true,
            // A case can be called "sum". It has labels or texts as the others do, or grades that sum nothing up.
            (_, Some(label)) => {
                is_off_scale() || !has_texts && (is_blank || adds_up() || !is_labelled && self.may_be(label, scores()))
            }
            (Some(""), _) => is_total || is_blank && is_alone || !is_labelled && (is_blank || adds_up()),
            (Some(_), _) => false,
            (None, _) => is_total || is_off_scale() && adds_up(),
        }
    }

    /// Whether cells on the scale may be what their label says, and not a case's grades.
    fn may_be<'r>(&self, label: Label, cells: impl Iterator<Item = &'r str>) -> bool {
        let is_grade = |cell: &str| number_in(cell).filter(|grade| grade.fract() == 0.0 && !cell.contains(['.', '%']));
        let grades: Option<Vec<f64>> = cells.map(is_grade).collect();
        grades.into_iter().flatten().zip(&self.sums).all(|(grade, sum)| match label {
            Label::Scale => grade == f64::from(self.header.layout.max),
            Label::Sum => grade == *sum,
            Label::Mean => (grade - sum / self.cases as f64).abs() <= 0.5,
        })
    }
}
