//! Tells the rows that are cases from the totals, notes and signatures among them, and checks those totals.

use rustc_hash::FxHashMap;

use super::cells::{self, Grade, written_number};
use super::header::Header;
use super::headings::{Heading, key};
use super::tabs::Tab;
use crate::error::Result;
use crate::evals::input::table::Row;
use crate::evals::input::totals::Label;
use crate::evals::values::{folded, number_in};
use crate::message;

/// The labels of a row that adds up the rows above it, and not some group of them.
const PLAIN_TOTALS: [&str; 8] = ["合計", "合計点", "総計", "軸別合計", "total", "totals", "grandtotal", "sum"];

pub struct Sorter<'a> {
    tab: &'a Tab,
    header: &'a Header<'a>,
    max: u32,
    rows: usize,
    /// The number of the last row that has a grade.
    last_graded: usize,
    /// Whether the id of that row has a number in it. Where ids are words, any word may be one.
    is_numbered: bool,
    /// For each axis: its points so far, and those at the last row of totals.
    sums: Vec<(f64, f64)>,
    /// The worst grades of each case.
    worst: FxHashMap<&'a str, Vec<Option<f64>>>,
}

impl<'a> Sorter<'a> {
    pub fn cases(tab: &'a Tab, header: &'a Header<'a>, max: u32) -> Result<Vec<Row>> {
        let is_graded = |row: &&Row| {
            let is_total =
                row.cells.iter().find(|cell| !cell.trim().is_empty()).is_some_and(|it| Label::of(it).is_some());
            let has_points =
                |(_, column): &(&str, usize)| Grade::read(row.cell(*column), max).and_then(Grade::points).is_some();
            !is_total && !header.axes.is_empty() && header.axes.iter().all(has_points)
        };
        let is_named = |row: &&Row| header.id.is_some_and(|id| row.cell(id).contains(|c: char| c.is_ascii_digit()));
        if let Some(row) = tab.above.iter().filter(is_graded).find(is_named) {
            let (fault, help) = (message!("sheet-above-header"), message!("sheet-above-header-help"));
            return Err(tab.fault(row, header.axes[0].1, fault, help));
        }
        let last = tab.body.iter().rfind(is_graded);
        let (last_graded, is_numbered) = last.map_or((0, true), |row| (row.number, is_named(&row)));
        let sums = vec![(0.0, 0.0); header.axes.len()];
        let mut sorter =
            Self { tab, header, max, rows: 0, last_graded, is_numbered, sums, worst: FxHashMap::default() };
        let mut cases = Vec::new();
        for row in &tab.body {
            if sorter.is_no_case(row) {
                sorter.check_totals(row)?;
            } else {
                sorter.add(row);
                cases.push(row.clone());
            }
        }
        Ok(cases)
    }

    fn scores<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> + use<'a, 'r> {
        self.header.axes.iter().map(|(_, column)| row.cell(*column))
    }

    fn add(&mut self, row: &'a Row) {
        let grades: Vec<_> = self.scores(row).map(|cell| written_number(cell, self.max)).collect();
        self.rows += 1;
        self.sums.iter_mut().zip(&grades).for_each(|((sum, _), grade)| *sum += grade.unwrap_or(0.0));
        cells::keep_worst(self.worst.entry(self.header.id.map_or("", |column| row.cell(column))).or_default(), &grades);
    }

    /// A row with an id or a question and no scores is a case that nobody graded, so it stays.
    fn is_no_case(&self, row: &Row) -> bool {
        let (header, scores) = (self.header, || self.scores(row));
        let mut filled = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty());
        let (first, is_alone) = (filled.next().unwrap_or_default(), filled.next().is_none());
        let input = header.column(Heading::Input);
        let id = header.id.or(input).map(|column| row.cell(column));
        let has_points = scores().any(|cell| matches!(Grade::read(cell, self.max), Some(Grade::Points(_))));
        if has_points && id.is_some_and(|id| !id.is_empty() && Label::of(id).is_none()) {
            return false;
        }
        let is_blank = scores().all(str::is_empty);
        let repeats_header =
            header.axes.iter().all(|(_, column)| folded(row.cell(*column)) == folded(self.tab.header.cell(*column)));
        let states_scale = self.sums.iter().all(|(sum, _)| *sum == 0.0) && scores().all(cells::is_scale);
        let is_labelled = header.labels(row).next().is_some();
        let adds_up = || scores().zip(&self.sums).all(|(cell, (sum, _))| number_in(cell) == Some(*sum));
        let is_off_scale = || {
            scores().any(|cell| {
                cell.contains(['%', '％']) || number_in(cell).is_some_and(|score| score > f64::from(self.max))
            })
        };
        let texts = [input.filter(|_| header.id.is_some()), header.column(Heading::Output)];
        let is_text = |column: &usize| !row.cell(*column).is_empty() && Label::of(row.cell(*column)).is_none();
        let has_texts = || texts.iter().flatten().any(is_text);
        let has_grade = scores().any(|cell| Grade::read(cell, self.max).is_some_and(|grade| grade != Grade::Blank));
        // A sheet is signed below its cases. Among them, "approval" is the id of a case that nobody graded.
        let is_sign_off = || cells::is_sign_off(first) && header.cell(row, Heading::Output).is_none();
        let is_signed = !has_grade && is_sign_off();
        let may_be_id = !self.is_numbered && is_alone && !first.contains([':', '：']) && !first.starts_with("以上");
        if is_signed && self.rows > 0 && (row.number < self.last_graded || may_be_id) && id == Some(first) {
            return false;
        }
        let is_total = || Label::of(first).is_some();
        match (id, id.and_then(Label::of)) {
            _ if row.cells.iter().all(|cell| cells::is_blank(cell)) => true,
            _ if repeats_header || states_scale || is_signed || cells::is_remark(row) => true,
            // A case can be called "sum". It has labels or texts as the others do, or grades that sum nothing up.
            (_, Some(label)) => {
                is_off_scale()
                    || !has_texts() && (is_blank || adds_up() || !is_labelled && self.may_be(label, scores()))
            }
            (Some(""), _) => {
                is_total() || !has_texts() && (is_blank && is_alone || !is_labelled && (is_blank || adds_up()))
            }
            (Some(_), _) => false,
            (None, _) => is_total() || is_off_scale() && adds_up(),
        }
    }

    /// Whether cells on the scale may be what their label says, and not a case's grades.
    fn may_be<'r>(&self, label: Label, cells: impl Iterator<Item = &'r str>) -> bool {
        let is_grade = |cell: &str| number_in(cell).filter(|grade| grade.fract() == 0.0 && !cell.contains(['.', '%']));
        let grades: Option<Vec<f64>> = cells.map(is_grade).collect();
        grades.into_iter().flatten().zip(&self.sums).all(|(grade, (sum, _))| match label {
            Label::Scale => grade == f64::from(self.max),
            Label::Sum => grade == *sum,
            Label::Mean => (grade - sum / self.rows as f64).abs() <= 0.5,
            Label::Rate => (grade - sum / self.rows as f64 / f64::from(self.max)).abs() <= 0.005,
        })
    }

    /// A total that the rows do not give shows that one was lost, or changed after the sheet was added up.
    fn check_totals(&mut self, row: &Row) -> Result<()> {
        let mut words =
            row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic) && !cell.starts_with(char::is_numeric));
        if !words.next().is_some_and(|label| PLAIN_TOTALS.contains(&&*key(label)))
            || words.next().is_some()
            || self.rows == 0
        {
            return Ok(());
        }
        let full_marks = [self.rows, self.worst.len()].map(|count| count as f64 * f64::from(self.max));
        let states_full_marks = row.cells.iter().any(|cell| cell.contains("満点"))
            && self.scores(row).all(|cell| number_in(cell).is_some_and(|cell| full_marks.contains(&cell)));
        for (index, (_, column)) in self.header.axes.iter().enumerate() {
            let (sum, earlier) = self.sums[index];
            let worst: f64 = self.worst.values().filter_map(|grades| grades[index]).sum();
            let stated = written_number(row.cell(*column).split('/').next().unwrap_or_default(), self.max);
            let is_right = |stated: &f64| [sum, sum - earlier, worst].iter().any(|due| (due - stated).abs() < 0.005);
            if let Some(stated) = stated.filter(|stated| !is_right(stated) && !states_full_marks) {
                let fault = message!("sheet-wrong-total", stated, sum);
                return Err(self.tab.fault(row, *column, fault, message!("sheet-wrong-total-help")));
            }
            self.sums[index].1 = sum;
        }
        Ok(())
    }
}
