//! Finds the header of a CSV file or of a workbook's tab, and reads the rows below it.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::document::Take;
use super::names::{self, Claim, Name};
use super::{Context, Selection, read_rows, read_summary};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::table::{Headers, Row, fill_dittos};
use crate::evals::input::totals::{Label, Totals};
use crate::evals::input::workbook::Workbook;
use crate::evals::input::{no_column, unknown};
use crate::evals::sheet::tabs::{Tab, Tabs};
use crate::evals::values::{folded, is_missing, is_one_of, members, number};

/// Which row is the header: the one with the columns that the suite names, or else the first that looks like one.
struct Wanted(Vec<String>);

impl Wanted {
    fn new(collector: &Collector) -> Self {
        Self(collector.options.columns.iter().flat_map(|columns| columns.names()).cloned().collect())
    }

    fn lacking<'a>(&'a self, names: &[String]) -> impl Iterator<Item = &'a String> + use<'a> {
        let names = Vec::from_iter(names.iter().map(|name| folded(name)));
        self.0.iter().filter(move |wanted| !names.contains(&folded(wanted)))
    }

    fn fits(&self, cells: &[String]) -> bool {
        if !self.0.is_empty() {
            return self.lacking(cells).next().is_none();
        }
        let names = || cells.iter().filter(|cell| cell.len() < 60).map(|cell| Name::new(cell));
        let names_cases = names().any(|name| name.is_any(&[names::IDS, names::TITLES, names::INPUTS]));
        names_cases
            && names().any(|name| name.claim().is_some_and(|claim| claim <= Claim::Check) || name.is_score())
            && cells.iter().all(|cell| number(&cell.as_str().into()).is_none())
    }

    fn no_header<'r>(&self, rows: impl Iterator<Item = &'r Row>) -> Error {
        let closest = rows.min_by_key(|row| (self.lacking(&row.cells).count(), usize::MAX - row.cells.len()));
        let names = closest.map_or(&[][..], |row| &row.cells);
        self.lacking(names).next().map_or_else(unknown, |name| no_column(name, names))
    }
}

pub fn read_table(headers: &Headers, collector: &mut Collector) -> Result<()> {
    let wanted = Wanted::new(collector);
    let widest = headers.widest_rows().next().filter(|_| wanted.0.is_empty());
    // A row further down that looks like a header is a case, unless it stands under headings that span several columns.
    let different = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).collect::<HashSet<_>>().len();
    let below = widest.zip(headers.widest_rows().nth(1)).filter(|(above, row)| different(row) > different(above) + 1);
    let is_in_place = |row: &&Row| widest.is_none_or(|widest| row.number <= widest.number);
    let mut rows = below.map(|(_, row)| row).into_iter().chain(headers.rows().filter(is_in_place));
    let header = rows.find(|row| wanted.fits(&row.cells)).or(widest);
    let header = header.ok_or_else(|| headers.explain(wanted.no_header(headers.rows())))?;
    let mut each_row = |take: &mut Take| {
        let mut table = headers.table(|cells| cells == header.cells)?.ok_or_else(unknown)?;
        table.each_record(|record| if is_no_case(record) { Ok(()) } else { take(record) })
    };
    let is_summary = matches!(&header.cells[..], [name, value] if Name::new(name).is(&["metric", "指標"]) && Name::new(value).is(&["value", "score", "mean", "値"]));
    if !is_summary {
        return read_rows(&mut each_row, &Selection::default(), &Context::default(), collector).map(drop);
    }
    let mut means = Map::new();
    each_row(&mut |row| {
        let cells = Vec::from_iter(members(row).map(|(_, cell)| cell));
        means.insert(cells[0].as_str().unwrap_or_default().to_owned(), cells[1].clone());
        Ok(())
    })?;
    read_summary(&means.into(), collector)
}

fn is_no_case(record: &Value) -> bool {
    sums_up(record) || is_of_units(record)
}

/// A row called `Total` that has a blank and otherwise only figures, among them one such as `80%`, `8/10` or `0.8`.
fn sums_up(record: &Value) -> bool {
    let mut cells = members(record).map(|(_, cell)| cell).filter(|cell| !is_missing(cell));
    let is_label = |first: &str| first.len() <= 16 && (Label::of(first).is_some() || is_one_of(first, &["overall"]));
    if !cells.next().and_then(Value::as_str).is_some_and(is_label) {
        return false;
    }
    let is_share =
        |cell: &&Value| cell.as_str().is_some_and(|it| it.ends_with('%') || super::cell::share(it).is_some());
    let is_rate = |cell: &&Value| is_share(cell) || number(cell).is_some_and(|number| number.fract() != 0.0);
    let cells = Vec::from_iter(cells);
    cells.iter().any(is_rate)
        && cells.iter().all(|it| is_share(it) || number(it).is_some())
        && cells.len() + 1 < members(record).count()
}

/// A row that only says, in brackets, what its columns are measured in.
fn is_of_units(record: &Value) -> bool {
    let mut cells = members(record).map(|(_, cell)| cell).filter(|cell| !is_missing(cell)).filter_map(Value::as_str);
    cells.all(|cell| cell.starts_with(['(', '（']) && cell.ends_with([')', '）']))
}

/// Reads the one tab that has the columns. The suite's `sheet` says which, where several do.
pub fn read_workbook(workbook: Workbook, collector: &mut Collector) -> Result<()> {
    let wanted = Wanted::new(collector);
    let mut tabs = Tabs::of(workbook, collector.options.sheet.as_deref(), |names| wanted.fits(names))?;
    let Tab { header, mut body, .. } = tabs.only()?.ok_or_else(|| wanted.no_header(tabs.tops()))?;
    fill_dittos(&mut body);
    collector.run.safety_tabs = tabs.left_out;
    let mut each_row = |take: &mut Take| {
        let mut totals = Totals::default();
        for row in body.iter().filter(|row| row.cells != header.cells) {
            let named = (0..header.cells.len()).filter(|column| !header.cell(*column).is_empty());
            let record = Value::from_iter(named.map(|column| (header.cell(column), row.cell(column))));
            if !totals.are_in(&row.cells) && !is_no_case(&record) {
                totals.add(&row.cells);
                take(&record).map_err(|error| error.at_line(row.number))?;
            }
        }
        Ok(())
    };
    read_rows(&mut each_row, &Selection::default(), &Context::default(), collector).map(drop)
}
