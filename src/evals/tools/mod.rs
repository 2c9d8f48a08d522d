//! One reader for each eval tool, and the list that recognises its files by their content.

mod adk;
mod azure;
mod braintrust;
mod deepeval;
mod evalite;
mod garak;
pub mod inspect;
pub mod junit;
mod langsmith;
mod lm_eval;
mod mlflow;
pub mod native;
mod openai_evals;
pub mod promptfoo;
mod pydantic;
mod ragas;
mod signs;
mod skill_creator;

use serde_json::Value;

use super::Columns;
use super::collector::Collector;
use super::input::json::Json;
use super::input::table::{Headers, Table};
use super::input::{ResultFile, unknown};
use super::mapped::{self, Document};
use super::values::{is_one_of, members};
use crate::error::{Error, Result};
use crate::message;

/// A format is recognised by the keys of its first object, or by the names in its header.
struct Format {
    tool: &'static str,
    /// A file that has all the names of any one of these. They must not fit a file that a team made itself.
    signs: &'static [&'static [&'static str]],
    read: Method,
}

/// A reader of tables comes with the names of the columns that it knows. One that ends in a dot is a prefix.
enum Method {
    Json(fn(&ResultFile, &mut Collector) -> Result<()>),
    Csv(fn(Table, &mut Collector) -> Result<()>, &'static [&'static str]),
    /// Reads a row of CSV and a line of JSONL alike.
    Records(fn(&Value, &mut Collector) -> Result<()>, &'static [&'static str]),
}

const FORMATS: [Format; 22] = [
    native::FORMAT,
    promptfoo::JSON,
    promptfoo::JSONL,
    promptfoo::CSV,
    inspect::JSON,
    deepeval::FORMAT,
    pydantic::FORMAT,
    azure::FORMAT,
    lm_eval::RESULTS,
    lm_eval::SAMPLES,
    braintrust::SUMMARY,
    braintrust::EVENTS,
    openai_evals::FORMAT,
    garak::FORMAT,
    adk::FORMAT,
    evalite::FORMAT,
    skill_creator::GRADING,
    skill_creator::BENCHMARK,
    langsmith::FORMAT,
    azure::ROWS,
    mlflow::FORMAT,
    ragas::FORMAT,
];

impl Format {
    fn fits(&self, has: impl Fn(&str) -> bool) -> bool {
        self.signs.iter().any(|names| names.iter().all(|name| has(name)))
    }

    fn fits_header(&self, names: &[impl AsRef<str>], collector: &Collector) -> bool {
        let names = || names.iter().map(|name| name.as_ref().trim());
        // Many teams borrow a tool's names for a table with verdicts of their own, most of all from Ragas, which has none.
        let (options, is_ragas) = (collector.options, self.tool == ragas::FORMAT.tool);
        let is_a_verdict = |name: &str| {
            mapped::is_verdict_name(name) && !options.bounds(name) && (is_ragas || !name.contains(['.', '/']))
                || is_ragas && mapped::may_be_verdict_name(name) && options.bounded.is_empty()
        };
        // Ragas marks no column as its own, so any mapping is that of a team's table.
        let is_borrowed = matches!(self.read, Method::Records(..)) && names().any(is_a_verdict)
            || is_ragas && options.columns.is_some();
        !is_borrowed && self.fits(|sign| names().any(|name| signs::matches(sign, name) || is_one_of(name, &[sign])))
    }

    /// Gives a header that was retyped the tool's own spelling. In any other, a like name is one of the user's.
    fn respell(&self, header: &mut [String]) {
        let (Method::Csv(_, known) | Method::Records(_, known)) = self.read else { return };
        if self.fits(|sign| header.iter().any(|name| signs::matches(sign, name))) {
            return;
        }
        for name in header {
            let start = ..name.find('.').map_or(name.len(), |dot| dot + 1);
            if let Some(own) = known.iter().find(|own| is_one_of(&name[start], &[own])) {
                name.replace_range(start, own);
            }
        }
    }
}

fn json(file: &ResultFile) -> Result<Json<'_>> {
    file.text(None).map(Json::new)
}

pub fn read_json(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    let columns = collector.options.columns.as_ref();
    let says_where_rows_are = columns.is_some_and(|columns| !columns.rows.is_empty());
    if !says_where_rows_are
        && let Some(Format { tool, read: Method::Json(read), .. }) = signs::format_of(json(file)?)?
        && !signs::has_own_verdicts(json(file)?)
    {
        collector.run.tool = tool;
        return read(file, collector);
    }
    let document = Document::of(file)?;
    let names: Vec<&str> = document.first_record().into_iter().flat_map(members).map(|(name, _)| name).collect();
    let mut inner = document.first_record().into_iter().flat_map(members).flat_map(|(_, value)| members(value));
    let is_borrowed = inner.any(signs::is_a_verdict) && names.iter().all(|name| !name.contains(['.', '/']));
    // A mapping says how to read a table, even one whose names happen to be those of a tool.
    for format in FORMATS.iter().filter(|_| columns.is_none_or(Columns::only_explains) && !is_borrowed) {
        if let Method::Records(read, _) = format.read
            && format.fits(|sign| names.iter().any(|name| signs::matches(sign, name)))
            && format.fits_header(&names, collector)
        {
            collector.run.tool = format.tool;
            return document.each_record(&mut |record| read(record, collector));
        }
    }
    mapped::read_document(&document, collector)
}

pub fn read_table(headers: &Headers, collector: &mut Collector) -> Result<()> {
    let columns = collector.options.columns.as_ref();
    if columns.is_some_and(|columns| !columns.only_explains()) {
        return mapped::read_table(headers, collector);
    }
    let may_read = |format: &&Format| match format.read {
        Method::Json(_) => false,
        Method::Csv(..) => columns.is_none(),
        Method::Records(..) => true,
    };
    for format in FORMATS.iter().filter(may_read) {
        let Some(mut table) = headers.table(|names| format.fits_header(names, collector))? else { continue };
        collector.run.tool = format.tool;
        format.respell(&mut table.header.cells);
        return match format.read {
            Method::Csv(read, _) => read(table, collector),
            Method::Records(read, _) => table.each_record(|record| read(record, collector)),
            Method::Json(_) => Err(unknown()),
        };
    }
    if columns.is_some() {
        return mapped::read_table(headers, collector);
    }
    if let Some(table) = promptfoo::older_table(headers)? {
        return promptfoo::read_older_table(table, collector);
    }
    let starts_with = |marks: &[&str], cell: &str| marks.iter().any(|mark| cell.starts_with(mark));
    let mut first_cells = headers.rows().map(|row| row.cell(0));
    if first_cells.next().is_some_and(|cell| starts_with(&["```", "//", "/*"], cell))
        && first_cells.any(|cell| starts_with(&["{", "["], cell))
    {
        return Err(Error::new(message!("results-comment"), message!("results-comment-help")).at_line(1));
    }
    mapped::read_table(headers, collector)
}
