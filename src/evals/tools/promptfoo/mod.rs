//! promptfoo: JSON (versions 2 and 3), JSONL and CSV. Its JUnit is read with the others'.

mod labels;
mod older_table;
pub mod plan;
mod prepared;
mod row;
mod spreadsheet;
mod trials;
mod version2;

use serde_json::Value;

pub(super) use self::older_table::{find as older_table, read as read_older_table};
use self::prepared::Prepared;
pub use self::prepared::test_case;
use self::trials::Trials;
use super::{Format, Method, json};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::json::Json;
use crate::evals::input::{ResultFile, damaged};
use crate::evals::values::{self, add_once, owned_text};
use crate::message;

const TOOL: &str = "promptfoo";

pub(super) const JSON: Format = Format {
    tool: TOOL,
    signs: &[
        &["evalId", "results"],
        &["results>results", "results>stats"],
        &["results>results", "results>table"],
        &["results>results>success", "results>results>testCase"],
        // The Node API's summary, and the record that `evaluate` returns
        &["results", "stats>tokenUsage"],
        &["results>success", "results>promptIdx"],
        &["results>success", "results>namedScores"],
        &["results>success", "results>gradingResult"],
    ],
    read: Method::Json(read_document),
};
pub(super) const JSONL: Format = Format {
    tool: TOOL,
    signs: &[
        &["success", "promptIdx"],
        &["success", "gradingResult"],
        &["success", "namedScores"],
        &["success", "testCase>assert"],
    ],
    read: Method::Json(read_lines),
};
pub(super) const CSV: Format = Format {
    tool: TOOL,
    signs: &[&["Status", "Score", "Named Scores"]],
    read: Method::Csv(spreadsheet::read, &spreadsheet::COLUMNS),
};

fn read_lines(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    let mut trials = Trials::default();
    let keep_text = collector.keeps_text();
    json(file)?.records_prepared(&|row| Prepared::new(row, keep_text), |row| trials.add(row, collector))?;
    trials.flush(collector);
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
    has_metadata: bool,
    /// Whether it names the release that wrote it. Those that do give each test its metadata, unless told to strip it.
    names_release: bool,
    hides_safety: bool,
    /// The sum of the trials that each column states.
    of_columns: Option<f64>,
}

fn read_document(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    let mut document = Document::default();
    json(file)?.document(|json, key| document.read_member(json, key, collector))?;
    document.trials.flush(collector);
    if !document.has_rows {
        return Err(damaged(message!("results-lacks-part", name = "results")));
    }
    if document.has_rows_without_tests {
        document.pass =
            if document.has_table && collector.run.trials == 0 { Pass::Table } else { Pass::RowsWithoutTests };
        json(file)?.document(|json, key| document.read_member(json, key, collector))?;
        document.trials.flush(collector);
    }
    // Rows without their tests cannot be told by them, and a run without rows fails anyway.
    if !collector.run.shows_safety {
        collector.run.planned.clear();
    }
    collector.run.shows_safety &= !document.hides_safety && (document.has_metadata || !document.names_release);
    collector.run.shows_safety |= collector.run.trials == 0;
    collector.compare_totals(document.of_columns, None);
    let stated = ["successes", "failures", "errors"].map(|key| document.stats[key].as_f64());
    collector.compare_totals(values::sum(stated), values::sum([stated[1], stated[2]]));
    Ok(())
}

impl Document {
    /// The command line wraps the summary in `results`, and the Node API gives it bare.
    fn read_member(&mut self, json: &mut Json, key: &str, collector: &mut Collector) -> Result<()> {
        match key {
            "results" if json.peek()? == Some(b'{') => json.members(|json, key| self.read_member(json, key, collector)),
            "results" if self.pass != Pass::Table => {
                self.has_rows = json.peek()? == Some(b'[');
                let keep_text = collector.keeps_text();
                json.each_prepared(&|row| Prepared::new(row, keep_text), |row| {
                    self.has_rows_without_tests |= !row.has_test;
                    self.has_metadata |= row.has_metadata || !row.has_test;
                    let wanted = row.has_test == (self.pass == Pass::RowsWithTests);
                    if wanted { self.trials.add(row, collector) } else { Ok(()) }
                })
            }
            "table" if self.pass == Pass::Table => version2::read(json, &mut self.trials, collector),
            "table" => {
                self.has_table = true;
                json.skip()
            }
            "version" => match json.value::<Value>()?.as_u64() {
                Some(version @ 4..) => {
                    Err(Error::new(message!("results-unknown-version", version), message!("results-upgrade-help")))
                }
                _ => Ok(()),
            },
            "prompts" if self.pass == Pass::RowsWithTests => json.each(|prompt: Value| {
                let counts =
                    ["testPassCount", "testFailCount", "testErrorCount"].map(|key| prompt["metrics"][key].as_f64());
                self.of_columns = values::sum(counts.into_iter().chain([self.of_columns]));
                add_template(&prompt, collector);
                Ok(())
            }),
            "config" if self.pass == Pass::RowsWithTests && json.peek()? == Some(b'{') => {
                let plan = plan::read(json)?;
                (collector.run.planned, collector.run.lineup) = (plan.cases, plan.lineup);
                (collector.run.providers, self.hides_safety) = (plan.providers, plan.hides_safety);
                Ok(())
            }
            "metadata" => json.value().map(|it: Value| self.names_release |= it["promptfooVersion"].is_string()),
            "evalId" => json.value().map(|id| collector.run.id = owned_text(&id)),
            "timestamp" | "createdAt" => json.value().map(|time| collector.run.start_at(&time)),
            "stats" => json.value().map(|stats| self.stats = stats),
            _ => json.skip(),
        }
    }
}

fn add_template(prompt: &Value, collector: &mut Collector) {
    let label = prompt["label"].as_str().unwrap_or_default();
    let label = prepared::file_of(label).unwrap_or(label).to_owned();
    add_once(&mut collector.run.templates, owned_text(&prompt["raw"]).map(|text| (label, text)));
}
