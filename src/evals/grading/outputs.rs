//! The recorded outputs: a JSONL or CSV file with a case's id and its output in each row.

use std::path::Path;

use jiff::Timestamp;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::evals::input::json::Json;
use crate::evals::input::table::Headers;
use crate::evals::input::{Container, Source};
use crate::evals::mapped::{amount, field, wrong};
use crate::evals::values::{folded, owned_text};
use crate::evals::{Verdict, values};

const CASE: [&str; 3] = ["case", "id", "case_id"];
const OUTPUT: [&str; 3] = ["output", "response", "answer"];
/// The year 2020, as spreadsheets count days.
const FIRST_SERIAL_DATE: f64 = 43_831.0;
const HELP: &str =
    r#"Give JSONL with lines such as {"case": "refund", "output": "..."}, or CSV with those two columns."#;

#[derive(Debug, Default)]
pub struct Output {
    pub case: String,
    pub variant: String,
    pub model: Option<String>,
    /// `None` where it is missing or blank.
    pub text: Option<String>,
    pub error: Option<String>,
    pub time: Option<Timestamp>,
    pub cached: bool,
    pub tokens: Option<f64>,
    pub cost: Option<f64>,
    pub latency_ms: Option<f64>,
}

pub fn read(path: &Path, encoding: Option<&str>, take: &mut dyn FnMut(Output)) -> Result<()> {
    let source = Source::open(path)?;
    let read_record = |record: Value| Output::of(&record).map(&mut *take);
    match source.container()? {
        Container::Json => Json::new(source.text(None)?).records(read_record),
        Container::Table => {
            let headers = Headers::of(&source, encoding)?;
            let has = |names: &[String], wanted: [&str; 3]| names.iter().any(|name| wanted.contains(&&*folded(name)));
            let table = headers.table(|names| has(names, CASE) && has(names, OUTPUT))?;
            table
                .ok_or_else(|| headers.explain(Error::new("there are no `case` and `output` columns", HELP)))?
                .records(read_record)
        }
        Container::Xml | Container::Zip => Err(Error::new("the outputs are neither JSONL nor CSV", HELP)),
    }
}

impl Output {
    fn of(record: &Value) -> Result<Self> {
        let first = |names: &[&str]| names.iter().find_map(|name| field(record, name));
        let get = |names: &[&str]| first(names).unwrap_or(&Value::Null);
        let case = owned_text(get(&CASE)).ok_or_else(|| Error::new("the row names no case", HELP))?;
        let error = values::error(get(&["error"]));
        if first(&OUTPUT).is_none() && error.is_none() {
            return Err(Error::new("the row has no `output`", HELP));
        }
        Ok(Self {
            case: case.trim().to_owned(),
            variant: owned_text(get(&["variant", "model"])).unwrap_or_default(),
            text: owned_text(get(&OUTPUT)).filter(|text| !text.trim().is_empty() && error.is_none()),
            model: owned_text(get(&["model"])),
            error,
            time: time(get(&["timestamp", "time"]))?,
            cached: values::verdict(get(&["cached"])) == Some(Verdict::Passed),
            tokens: amount("tokens", get(&["tokens"]))?,
            cost: amount("cost", get(&["cost"]))?,
            latency_ms: amount("latency_ms", get(&["latency_ms"]))?,
        })
    }
}

/// A time that is passed over would make old outputs look new. A small number is how long the trial took.
fn time(value: &Value) -> Result<Option<Timestamp>> {
    let is_duration = values::number(value).is_some_and(|number| number < FIRST_SERIAL_DATE);
    match values::timestamp(value) {
        None if !is_duration && !values::is_missing(value) => {
            Err(wrong("time", value, "Write it as 2027-01-31T09:00:00Z, or in Unix seconds."))
        }
        time => Ok(time),
    }
}
