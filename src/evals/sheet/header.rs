//! Which column of a rubric sheet holds what.

use super::cells::{self, Grade};
use super::headings::{Heading, Headings, key, usual_name};
use super::seconds;
use super::tabs::Tab;
use crate::error::{Error, Result};
use crate::evals::RubricLayout;
use crate::evals::input::no_column;
use crate::evals::input::table::Row;
use crate::evals::values::folded;
use crate::message;
use crate::order::Order;

/// Before or after an axis, these head a second grader's column for it: `human_accuracy`, 数値（再採点）.
const SECOND: [&str; 4] = ["human", "second", "regrade", "再採点"];
const REMARKS: [&str; 5] = ["reason", "comment", "note", "理由", "コメント"];
/// A column under one of these headings may hold anything. It holds verdicts if all its cells are such.
const MAYBE_VERDICTS: [&str; 7] = ["result", "outcome", "status", "pass", "passed", "結果", "評価"];
const EARLIER: [&str; 6] = ["prev", "last", "old", "baseline", "前回", "旧"];
#[rustfmt::skip]
const USES: [Heading; 20] = {
    use Heading::*;
    [Input, Expected, Required, Forbidden, Output, Answer, Variant, Model, Run, Time, GradedOn, Total, Verdict,
        CannotJudge, MachineVerdict, MachineReasons, Regrade, SecondGrader, HoldOut, Control]
};

pub struct Header<'a> {
    pub axes: Vec<(&'a str, usize)>,
    pub second_grades: Vec<(&'a str, usize)>,
    /// Those of the second grades whose heading only holds the name of their axis.
    pub guessed: Vec<(&'a str, usize)>,
    pub id: Option<usize>,
    pub comments: Vec<usize>,
    known: Vec<(Heading, usize)>,
    /// Under each name that a suite may call it by.
    pub tags: Vec<(String, usize)>,
}

fn lacking<'a>(names: &[String], layout: &'a RubricLayout) -> Vec<&'a String> {
    let headings = Headings::of(names);
    let needed = layout.axes.iter().filter(|axis| !layout.optional_axes.contains(axis)).chain(&layout.id_column);
    needed.filter(|name| headings.called(name).is_empty()).collect()
}

pub fn has_every_axis(names: &[String], layout: &RubricLayout) -> bool {
    lacking(names, layout).is_empty()
}

/// Another sheet may hold the other axes.
pub fn has_some_axis(names: &[String], layout: &RubricLayout) -> bool {
    let headings = Headings::of(names);
    let has = |name: &str| !headings.called(name).is_empty();
    has(layout.id_column.as_deref().unwrap_or("id"))
        && layout.axes.iter().any(|axis| has(axis) || headings.like(axis).is_some())
}

pub fn not_found<'r>(rows: impl Iterator<Item = &'r Row>, layout: &RubricLayout) -> Error {
    let closest = rows.min_by_key(|row| (lacking(&row.cells, layout).len(), usize::MAX - row.cells.len()));
    let names = closest.map_or(&[][..], |row| &row.cells);
    no_column(lacking(names, layout).first().map_or("", |name| name), names)
        .at_line(closest.map_or(1, |row| row.number))
}

pub fn holds_grades(tab: &Tab, column: usize, max: u32) -> bool {
    tab.holds(column, |cell| Grade::read(cell, max).is_some_and(|grade| grade != Grade::Blank))
}

/// The axis that a second grader's column is for.
fn regraded(name: &str) -> Option<String> {
    let name = folded(name);
    let rest =
        SECOND.iter().find_map(|word| name.strip_prefix(word).or(name.trim_end_matches(')').strip_suffix(word)))?;
    Some(key(rest.trim_end_matches('(')))
}

fn holds_verdicts(tab: &Tab, column: usize) -> bool {
    let is_verdict = |cell: &str| cells::passes(cell).is_some() && !cell.starts_with(char::is_numeric);
    MAYBE_VERDICTS.contains(&&*key(tab.header.cell(column)))
        && tab.holds(column, is_verdict)
        && !tab.holds(column, |cell| !is_verdict(cell) && !cells::is_blank(cell) && !cells::cannot_judge(cell))
}

/// An axis without a column may be graded under a heading with a slip in it.
fn refuse_misnamed_axis(tab: &Tab, layout: &RubricLayout, headings: &Headings, axes: &[(&str, usize)]) -> Result<()> {
    let width = if tab.name.is_some() { usize::MAX } else { tab.header.cells.len() };
    let is_grade = |column: &usize| holds_grades(tab, *column, layout.max);
    // A heading that is merged over two rows leaves its column without one.
    let unnamed =
        axes.last().map(|(_, last)| last + 1).filter(|next| *next < width && tab.header.cell(*next).is_empty());
    for axis in layout.axes.iter().filter(|axis| axes.iter().all(|(found, _)| found != axis)) {
        let similar = headings.like(axis).filter(|column| is_grade(column) || tab.body.is_empty());
        if let Some(column) = similar.or(unnamed.filter(is_grade)) {
            let (fault, help) = (message!("sheet-axis-slip", axis), message!("sheet-axis-slip-help", axis));
            return Err(tab.fault(&tab.header, column, fault, help));
        }
    }
    Ok(())
}

/// A 3 in a column that is graded out of 5 would be taken for full marks.
fn refuse_other_scale(tab: &Tab, max: u32, axes: &[(&str, usize)]) -> Result<()> {
    let second_header =
        tab.body.first().filter(|row| axes.iter().all(|(_, column)| cells::is_scale(row.cell(*column))));
    for (row, &(_, column)) in
        second_header.into_iter().chain([&tab.header]).flat_map(|row| axes.iter().map(move |it| (row, it)))
    {
        if let Some(stated) = cells::top_of_scale(row.cell(column)).filter(|stated| *stated != max) {
            return Err(tab.fault(
                row,
                column,
                message!("sheet-other-scale", stated, max),
                message!("sheet-other-scale-help", stated),
            ));
        }
    }
    Ok(())
}

impl<'a> Header<'a> {
    pub fn new(tab: &Tab, layout: &'a RubricLayout) -> Result<Self> {
        use Heading::{CannotJudge, Comment, Grader, MachineReasons, Verdict};
        let mut headings = Headings::of(&tab.header.cells);
        let is_axis = |name: &str| layout.axes.iter().any(|axis| folded(axis) == folded(name));
        let (mut axes, mut second_grades) = (Vec::new(), Vec::new());
        for axis in &layout.axes {
            let is_its = |rest: String| {
                rest == key(axis) || usual_name(&rest).is_some_and(|usual| Some(usual) == usual_name(axis))
            };
            let columns = headings.take_all(|name| !is_axis(name) && regraded(name).is_some_and(is_its));
            second_grades.extend(columns.into_iter().map(|column| (axis.as_str(), column)));
        }
        let is_remark =
            |name: &str| REMARKS.iter().any(|word| folded(name).trim_end_matches([')', 's']).ends_with(word));
        let is_other = |name: &str| is_axis(name) || CannotJudge.is(name) || MachineReasons.is(name);
        let comments = headings.take_all(|name| !is_other(name) && (Comment.is(name) || is_remark(name)));
        // Exact names go first, so that an axis never takes another's column by a synonym.
        let mut by_exactness: Vec<&String> = layout.axes.iter().collect();
        by_exactness.order_by_key(|axis| !tab.header.cells.iter().any(|name| folded(name) == folded(axis)));
        for axis in by_exactness {
            match headings.called(axis)[..] {
                [] => {}
                [column] => {
                    headings.take_column(column);
                    axes.push((axis.as_str(), column));
                }
                _ => {
                    return Err(Error::new(message!("sheet-unclear-axis", axis), message!("sheet-unclear-axis-help"))
                        .at_line(tab.header.number));
                }
            }
        }
        axes.order_by_key(|(axis, _)| layout.axes.iter().position(|known| known == axis));
        let id = headings.called(layout.id_column.as_deref().unwrap_or("id")).first().copied();
        id.iter().for_each(|column| headings.take_column(*column));
        for (axis, _) in &axes {
            // `accuracy 2` and `accuracy (Sato)` are another grader's, and `accuracy (last run)` is not.
            let is_further = |name: &str| {
                key(name).trim_end_matches(char::is_numeric) == key(axis)
                    && !EARLIER.iter().any(|it| folded(name).contains(it))
            };
            let further =
                headings.rest().filter(|at| is_further(tab.header.cell(*at)) && holds_grades(tab, *at, layout.max));
            for column in further.collect::<Vec<_>>() {
                headings.take_column(column);
                second_grades.push((*axis, column));
            }
        }
        let mut known: Vec<_> = USES.iter().filter_map(|&heading| Some((heading, headings.take(heading)?))).collect();
        known.extend(headings.find(Grader).map(|column| (Grader, column)));
        known.extend(headings.rest().find(|column| holds_verdicts(tab, *column)).map(|column| (Verdict, column)));
        refuse_misnamed_axis(tab, layout, &headings, &axes)?;
        refuse_other_scale(tab, layout.max, &axes)?;
        let guess = |column| Some((seconds::graded_axis(tab, column, &axes, layout.max)?, column));
        let guessed = Vec::from_iter(headings.rest().filter_map(guess));
        guessed.iter().for_each(|(_, column)| headings.take_column(*column));
        second_grades.extend(&guessed);
        let mut tags = Vec::new();
        for column in headings.rest() {
            let name = folded(tab.header.cell(column));
            tags.extend(usual_name(&name).filter(|usual| *usual != name).map(|usual| (usual.to_owned(), column)));
            tags.push((name, column));
        }
        Ok(Self { axes, second_grades, guessed, id, comments, known, tags })
    }

    pub fn column(&self, wanted: Heading) -> Option<usize> {
        let find = |wanted| self.known.iter().find(|(heading, _)| *heading == wanted).map(|(_, column)| *column);
        match wanted {
            Heading::Output => find(wanted).or(find(Heading::Answer)),
            Heading::Expected => find(wanted).or(find(Heading::Output).and(find(Heading::Answer))),
            Heading::Variant => find(wanted).or(find(Heading::Model)),
            _ => find(wanted),
        }
    }

    /// `None` where there is no such column, or its cell is empty.
    pub fn cell<'r>(&self, row: &'r Row, heading: Heading) -> Option<&'r str> {
        self.column(heading).map(|column| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The row's points on each axis that has a column.
    pub fn grades(&self, row: &Row, max: u32) -> Vec<Option<f64>> {
        self.axes.iter().map(|(_, column)| Grade::read(row.cell(*column), max)?.points()).collect()
    }

    pub fn labels<'r>(&'r self, row: &'r Row) -> impl Iterator<Item = (&'r str, &'r str)> {
        let within = self.tags.iter().take_while(|(_, column)| *column < row.cells.len());
        within.map(|(key, column)| (key.as_str(), row.cell(*column))).filter(|(_, label)| !label.is_empty())
    }
}
