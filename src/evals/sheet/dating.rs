//! When the run that a sheet grades was made.

use jiff::Timestamp;

use super::cells;
use super::header::Header;
use super::headings::Heading;
use super::tabs::Tab;
use crate::error::Result;
use crate::evals::input::table::Row;
use crate::evals::mapped::Wording;
use crate::evals::values::{self, folded, short_name};
use crate::message;

/// The earliest time of a run, or else the earliest day of grading, from a column or from a line above or below the table.
pub fn run_date(tab: &Tab, header: &Header, cases: &[Row]) -> Result<Option<Timestamp>> {
    let mut found = [Vec::new(), Vec::new()];
    for (heading, times) in [Heading::Time, Heading::GradedOn].into_iter().zip(&mut found) {
        if let Some(column) = header.column(heading) {
            // A column that is only called `time` may hold how long each run took.
            let may_be_other = folded(tab.header.cell(column)).starts_with("time") && heading == Heading::Time;
            for row in cases.iter().filter(|row| !cells::is_blank(row.cell(column))) {
                let found = time(row.cell(column));
                if found.is_none() && !may_be_other {
                    let fault = message!("sheet-no-date", value = short_name(row.cell(column)));
                    return Err(tab.fault(row, column, fault, message!("sheet-date-help")));
                }
                times.extend(found);
            }
        }
        times.extend(
            tab.above
                .iter()
                .chain(&tab.body)
                .filter(|row| !row.is_among(cases))
                .filter_map(|row| labelled(row, heading)),
        );
    }
    if found.iter().all(Vec::is_empty) {
        let dated = header.tags.iter().filter_map(|(name, column)| Some((name, other_times(name, *column, cases)?)));
        let surest = dated.min_by_key(|(name, _)| Wording::of(name).is_bare_date());
        found[0] = surest.map(|(_, times)| times).unwrap_or_default();
    }
    // The gate refuses a run from the future, so such a date must not hide behind an earlier one.
    let tomorrow = Timestamp::now() + jiff::SignedDuration::from_hours(24);
    let future = found.iter().flatten().max().filter(|latest| **latest > tomorrow);
    Ok(future.or(found.iter().find_map(|times| times.iter().min())).copied())
}

/// Those of a column that is only called `date`, or the like.
fn other_times(name: &str, column: usize, cases: &[Row]) -> Option<Vec<Timestamp>> {
    let wording = Some(Wording::of(name)).filter(Wording::is_time)?;
    let times = Vec::from_iter(cases.iter().filter_map(|row| time(row.cell(column))));
    wording.dates_a_run(*times.iter().min()?, *times.iter().max()?).then_some(times)
}

fn time(cell: &str) -> Option<Timestamp> {
    values::timestamp(&cell.into())
}

/// `採点日：2027/1/4`, in one cell or in two.
fn labelled(row: &Row, heading: Heading) -> Option<Timestamp> {
    let cells: Vec<&str> = row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).collect();
    cells.iter().enumerate().find_map(|(index, cell)| {
        let (label, rest) = cell.split_once([':', '：']).unwrap_or((cell, ""));
        heading.is(label).then(|| time(rest.trim()).or_else(|| time(cells.get(index + 1)?)))?
    })
}
