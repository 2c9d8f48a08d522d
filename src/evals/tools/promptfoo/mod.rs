//! promptfoo: JSON (versions 2 and 3), JSONL and CSV. Its JUnit is read with the others'.

mod prepared;
mod row;
mod spreadsheet;
mod trials;
mod version2;

use serde_json::Value;

use self::prepared::Prepared;
use self::trials::Trials;
use super::{Format, Reader, json};
use crate::error::{Error, Result};
use crate::evals::input::json::Json;
use crate::evals::input::{Source, damaged};
use crate::evals::reading::Reading;
use crate::evals::values::{self, add_once, owned_text};

const TOOL: &str = "promptfoo";

pub(super) const JSON: Format = Format {
    tool: TOOL,
    signs: &[&["results.results"], &["evalId", "results"], &["version", "timestamp", "results"]],
    read: Reader::Json(read_document),
};
pub(super) const JSONL: Format = Format {
    tool: TOOL,
    signs: &[&["success", "testCase"], &["success", "promptIdx"], &["success", "gradingResult"]],
    read: Reader::Json(read_lines),
};
pub(super) const CSV: Format = Format {
    tool: TOOL,
    signs: &[&["Status", "Score", "Named Scores"]],
    read: Reader::Csv(spreadsheet::read, &spreadsheet::COLUMNS),
};

fn read_lines(source: &Source, reading: &mut Reading) -> Result<()> {
    let mut trials = Trials::default();
    let keep_text = reading.keeps_text();
    json(source)?.records_prepared(&|row| Prepared::new(row, keep_text), |row| trials.add(row, reading))?;
    trials.flush(reading);
    Ok(())
}

/// What one pass over a JSON file takes its trials from.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pass {
    #[default]
    RowsWithTests,
    /// Version 2 keeps its tests only in the table, which follows the rows.
    Table,
    RowsWithoutTests,
}

#[derive(Default)]
struct Document {
    pass: Pass,
    trials: Trials,
    has_rows: bool,
    has_table: bool,
    has_rows_without_tests: bool,
    stats: Value,
}

fn read_document(source: &Source, reading: &mut Reading) -> Result<()> {
    let mut document = Document::default();
    json(source)?.document(|json, key| document.read_member(json, key, reading))?;
    document.trials.flush(reading);
    if !document.has_rows {
        return Err(damaged("the file has no list of results"));
    }
    if document.has_rows_without_tests {
        document.pass =
            if document.has_table && reading.run.trials == 0 { Pass::Table } else { Pass::RowsWithoutTests };
        json(source)?.document(|json, key| document.read_member(json, key, reading))?;
        document.trials.flush(reading);
    }
    reading.run.shows_safety |= reading.run.trials == 0;
    let stated = ["successes", "failures", "errors"].map(|key| document.stats[key].as_f64());
    reading.compare_totals(values::sum(stated), stated[0]);
    Ok(())
}

impl Document {
    /// The command line wraps the summary in `results`, and the Node API gives it bare.
    fn read_member(&mut self, json: &mut Json, key: &str, reading: &mut Reading) -> Result<()> {
        match key {
            "results" if json.peek()? == Some(b'{') => json.members(|json, key| self.read_member(json, key, reading)),
            "results" if self.pass != Pass::Table => {
                self.has_rows = json.peek()? == Some(b'[');
                let keep_text = reading.keeps_text();
                json.each_prepared(&|row| Prepared::new(row, keep_text), |row| {
                    self.has_rows_without_tests |= !row.has_test;
                    let wanted = row.has_test == (self.pass == Pass::RowsWithTests);
                    if wanted { self.trials.add(row, reading) } else { Ok(()) }
                })
            }
            "table" if self.pass == Pass::Table => version2::read(json, &mut self.trials, reading),
            "table" => {
                self.has_table = true;
                json.skip()
            }
            "version" => match json.value::<Value>()?.as_u64() {
                Some(version @ 4..) => Err(Error::new(
                    format!("version {version} of promptfoo's results is not known"),
                    "Upgrade promptflow.",
                )),
                _ => Ok(()),
            },
            "prompts" => json.each(|prompt| {
                add_template(&prompt, reading);
                Ok(())
            }),
            "timestamp" => json.value().map(|time| reading.run.started = values::timestamp(&time)),
            "stats" => json.value().map(|stats| self.stats = stats),
            _ => json.skip(),
        }
    }
}

fn add_template(prompt: &Value, reading: &mut Reading) {
    let label = prompt["label"].as_str().unwrap_or_default();
    let label = prepared::file_of(label).unwrap_or(label).to_owned();
    add_once(&mut reading.run.templates, owned_text(&prompt["raw"]).map(|text| (label, text)));
}
