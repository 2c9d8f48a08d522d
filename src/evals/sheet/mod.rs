//! Rubric sheets as people save them, from CSV, TSV and xlsx.

pub(super) mod cells;
mod dating;
mod header;
pub mod headings;
pub(super) mod join;
mod merged;
mod remarks;
mod repeats;
mod rows;
mod safety_columns;
mod seconds;
mod sorting;
pub(super) mod tabs;

use std::path::Path;

pub use join::grader;
pub use rows::SECOND_GRADER;

use self::headings::Headings;
use self::tabs::{Tab, Tabs};
use super::RubricLayout;
use super::collector::Collector;
use super::input::table::Headers;
use super::input::workbook::Workbook;
use super::input::{Container, ResultFile};
use crate::error::Result;

/// The `Run::tool` of a sheet.
pub const TOOL: &str = "rubric sheet";

/// The headings of a sheet's columns of grades, where two or more go by the usual names of axes.
pub fn likely_axes(path: &Path) -> Option<Vec<String>> {
    let fits = |names: &[String]| names.iter().filter(|name| headings::is_usual_axis(name)).count() > 1;
    let file = ResultFile::open(path).ok()?;
    let tab = match file.container().ok()? {
        Container::Zip => Tabs::of_zip(&file, None, fits).ok()??.fitting.into_iter().next()?,
        _ => Tab::of_text(&Headers::of(&file, None).ok()?, fits).ok()??,
    };
    let is_axis = |name: &String| headings::is_usual_axis(name) || name.starts_with(|c| matches!(c, '①'..='⑳'));
    let axes = tab.header.cells.iter().enumerate().filter(|(_, name)| is_axis(name) && !name.contains("再採点"));
    let are_grades =
        |column: usize| tab.body.first().is_some_and(|row| cells::Grade::read(row.cell(column), 3).is_some());
    axes.map(|(column, name)| are_grades(column).then(|| name.trim().to_owned())).collect()
}

pub(super) fn read_text(headers: &Headers, layout: &RubricLayout, collector: &mut Collector) -> Result<()> {
    let tab = match Tab::of_text(headers, |names| header::has_every_axis(names, layout))? {
        None => Tab::of_text(headers, |names| header::has_some_axis(names, layout))?,
        whole => whole,
    };
    let tab = tab.ok_or_else(|| headers.explain(header::not_found(headers.rows(), layout)))?;
    rows::read(tab, layout, collector).map(drop)
}

/// One tab has every axis, or several have different ones. Any other tab with grades or failures in it is a doubt.
pub(super) fn read_workbook(workbook: Workbook, layout: &RubricLayout, collector: &mut Collector) -> Result<()> {
    let is_whole = |names: &[String]| header::has_every_axis(names, layout);
    let fits = |names: &[String]| is_whole(names) || header::has_some_axis(names, layout);
    let mut tabs = Tabs::of(workbook, collector.options.sheet.as_deref(), fits)?;
    collector.run.safety_tabs = std::mem::take(&mut tabs.left_out);
    let graded_axes = |tab: &Tab| -> Vec<bool> {
        let headings = Headings::of(&tab.header.cells);
        let columns = |axis| headings.called(axis).into_iter().chain(headings.like(axis));
        layout
            .axes
            .iter()
            .map(|axis| columns(axis).any(|column| header::holds_grades(tab, column, layout.max)))
            .collect()
    };
    let has_no_grades = |tab: &mut Tab| !is_whole(&tab.header.cells) && !graded_axes(tab).contains(&true);
    let ungraded = Vec::from_iter(tabs.fitting.extract_if(.., has_no_grades));
    let parts: indexmap::IndexSet<_> =
        tabs.fitting.iter().filter(|tab| !is_whole(&tab.header.cells)).map(graded_axes).collect();
    let graded = if parts.len() > 1 && parts.len() == tabs.fitting.len() {
        tabs.fitting
    } else {
        vec![tabs.only()?.ok_or_else(|| header::not_found(tabs.tops(), layout))?]
    };
    let mut names = rustc_hash::FxHashSet::default();
    for tab in graded {
        names.extend(rows::read(tab, layout, collector)?);
    }
    for tab in tabs.others.into_iter().chain(ungraded) {
        collector.run.stated.extend(remarks::failures_in(tab, &names, layout)?);
    }
    Ok(())
}
