//! Rubric sheets as people save them, from CSV, TSV and xlsx.

mod cells;
mod header;
mod rows;

use serde_json::{Map, Value};

use self::header::Header;
use self::rows::Rows;
use super::input::table::{Headers, MAX_TITLE_ROWS, Row};
use super::input::totals::Totals;
use super::input::workbook::Workbook;
use super::mapped::Mapped;
use super::reading::Reading;
use super::tools;
use super::values::folded;
use super::{Columns, RubricLayout};
use crate::error::{Error, Result};

pub fn read_text(headers: &Headers, layout: &RubricLayout, reading: &mut Reading) -> Result<()> {
    let table = headers.table(|names| header::fits(names, layout))?;
    let mut table = table.ok_or_else(|| headers.explain(header::not_found(headers.rows(), layout)))?;
    let mut rows = Rows::new(Header::new(&table.header, layout)?, reading);
    while let Some(row) = table.next_row()? {
        rows.read(&row, reading).map_err(|error| error.at_line(row.number))?;
    }
    Ok(())
}

pub fn read_workbook(workbook: Workbook, reading: &mut Reading) -> Result<()> {
    let options = reading.options;
    match (&options.rubric, &options.columns) {
        (Some(layout), _) => read_rubric_tab(workbook, layout, reading),
        (None, Some(columns)) => read_mapped_tab(workbook, columns, reading),
        (None, None) => Err(tools::unknown()),
    }
}

fn read_rubric_tab(workbook: Workbook, layout: &RubricLayout, reading: &mut Reading) -> Result<()> {
    let (fits, not_found) =
        (|names: &[String]| header::fits(names, layout), |rows: &[Row]| header::not_found(rows.iter(), layout));
    let (header, body) = pick_tab(workbook, reading.options.sheet.as_deref(), fits, not_found)?;
    let mut rows = Rows::new(Header::new(&header, layout)?, reading);
    body.iter().try_for_each(|row| rows.read(row, reading).map_err(|error| error.at_line(row.number)))
}

fn read_mapped_tab(workbook: Workbook, columns: &Columns, reading: &mut Reading) -> Result<()> {
    let mut mapped = Mapped::new(columns, reading)?;
    let wanted = reading.options.sheet.as_deref();
    let (header, body) = pick_tab(workbook, wanted, |names| mapped.fits(names), |rows| mapped.no_header(rows.iter()))?;
    let mut totals = Totals::default();
    for row in body {
        if totals.are_in(&row) {
            continue;
        }
        totals.add(&row);
        let cells =
            (0..header.cells.len()).map(|column| (header.cell(column).to_owned(), Value::from(row.cell(column))));
        mapped.read(&cells.collect::<Map<_, _>>().into(), reading).map_err(|error| error.at_line(row.number))?;
    }
    mapped.finish(reading)
}

/// The header and the rows below it, of the one tab that fits.
fn pick_tab(
    mut workbook: Workbook,
    wanted: Option<&str>,
    fits: impl Fn(&[String]) -> bool,
    not_found: impl Fn(&[Row]) -> Error,
) -> Result<(Row, Vec<Row>)> {
    let tabs = workbook.tabs();
    let listed = |names: Vec<&str>| format!("Set `sheet` to one of: {}.", names.join(", "));
    let is_wanted = |(name, shown): &&(String, bool)| wanted.map_or(*shown, |wanted| folded(wanted) == folded(name));
    if let Some(wanted) = wanted.filter(|_| !tabs.iter().any(|tab| is_wanted(&tab))) {
        return Err(Error::new(
            format!("there is no tab `{wanted}`"),
            listed(tabs.iter().map(|tab| &*tab.0).collect()),
        ));
    }
    let (mut fitting, mut first, mut tops) = (Vec::new(), None, Vec::new());
    for (name, _) in tabs.iter().filter(is_wanted) {
        let mut rows = workbook.rows(name)?;
        match rows.iter().take(MAX_TITLE_ROWS).position(|row| fits(&row.cells)) {
            Some(header) => {
                let body = rows.split_off(header + 1);
                fitting.push(name.as_str());
                first = first.or(rows.pop().map(|header| (header, body)));
            }
            None => tops.extend(rows.into_iter().take(MAX_TITLE_ROWS)),
        }
    }
    if fitting.len() > 1 {
        return Err(Error::new("several tabs have these columns", listed(fitting)));
    }
    first.ok_or_else(|| not_found(&tops))
}
