//! The recorded outputs: JSONL, CSV or a workbook, with a case's id and its output in each row.

use jiff::Timestamp;
use serde_json::{Map, Value};

use super::GradeOptions;
use crate::error::{Error, Result};
use crate::evals::input::amount;
use crate::evals::input::json::Json;
use crate::evals::input::table::{Headers, Row};
use crate::evals::input::{Container, ResultFile};
use crate::evals::mapped::ERRORS;
use crate::evals::sheet::cells;
use crate::evals::sheet::headings::{Heading, Headings, key};
use crate::evals::sheet::tabs::{Tab, Tabs};
use crate::evals::values::{folded, members, owned_text, short_name};
use crate::evals::{Verdict, values};
use crate::message;

/// The year 2020, as spreadsheets count days.
const FIRST_SERIAL_DATE: f64 = 43_831.0;
const USAGE: [&str; 4] = ["cached", "tokens", "cost", "latency_ms"];
const DETAILS: [Heading; 4] = [Heading::Variant, Heading::Model, Heading::Run, Heading::Time];
#[rustfmt::skip]
const DATES: [&str; 14] = [
    "date", "datetime", "created", "createdat", "generatedat", "startedat", "finishedat", "completedat", "answeredat", "ts",
    "日付", "作成日", "作成日時", "生成日時",
];
/// What a heading adds to `output` where it holds another version of the outputs.
const VERSIONS: &str = "a b new old before after final latest revised retry fixed updated candidate baseline \
    新 旧 改 最新 最終 修正後 修正前 修正版 変更後 変更前 改善後 改善前";

/// How a runner says in some column that a call gave no answer.
#[derive(Clone, Copy)]
enum Mishap {
    InWords,
    ByYes,
    ByStatus,
}

impl Mishap {
    fn of_column(name: &str) -> Option<Self> {
        match &*key(name) {
            "skipped" | "timedout" | "timeout" | "errored" | "iserror" => Some(Self::ByYes),
            "status" | "finishreason" | "statuscode" | "httpstatus" => Some(Self::ByStatus),
            word => (word == "errors" || values::is_one_of(word, ERRORS)).then_some(Self::InWords),
        }
    }

    fn read(self, name: &str, value: &Value) -> Option<String> {
        match (self, values::verdict(value)) {
            (Self::InWords, _) => values::error(value),
            (Self::ByYes, Some(Verdict::Passed)) | (Self::ByStatus, Some(Verdict::Errored | Verdict::Skipped)) => {
                Some(format!("{name}: {}", owned_text(value)?))
            }
            (Self::ByStatus, _) => {
                // A guardrail gives its refusal with one of the other codes from 400.
                let is_outage = |code: &f64| [408.0, 429.0].contains(code) || (500.0..600.0).contains(code);
                values::number(value).filter(is_outage).map(|code| format!("{name}: {code}"))
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    pub case: String,
    pub variant: String,
    pub model: Option<String>,
    /// Which of the case's repeats it is, where the file says.
    pub run: Option<String>,
    /// What the model was asked, where the file says.
    pub input: Vec<String>,
    /// `None` where it is missing or blank.
    pub text: Option<String>,
    /// Whether it stands for a case that the file does not have.
    pub is_absent: bool,
    pub error: Option<String>,
    pub time: Option<Timestamp>,
    /// From a column such as `date`, which may also mean something else.
    pub date: Option<Timestamp>,
    pub cached: bool,
    pub tokens: Option<f64>,
    pub cost: Option<f64>,
    pub latency_ms: Option<f64>,
}

pub struct Outputs {
    pub rows: Vec<Output>,
    /// The outputs' column, where it may be the right answers, since another column could be the outputs.
    pub doubtful: Option<String>,
}

/// Whether a column is about the outputs, and so no part of the cases that it may stand beside.
pub(in crate::evals) fn is_own_column(name: &str) -> bool {
    let is_one = |heading: &Heading| heading.is(name);
    DETAILS.iter().chain(&[Heading::Output, Heading::Answer]).any(is_one)
        || matches!(Mishap::of_column(name), Some(Mishap::InWords))
        || run_of(name).is_some()
        || USAGE.contains(&&*folded(name))
}

/// The run that a column such as 出力2, `Output (run 2)` or 2回目 holds.
fn run_of(name: &str) -> Option<String> {
    let number: String = folded(name).matches(|c: char| c.is_ascii_digit()).collect();
    let stem = key(name).replace(|c: char| c.is_ascii_digit(), "");
    let is_output = stem == "回目"
        || [Heading::Output, Heading::Answer, Heading::Run].iter().any(|one| one.is(stem.trim_end_matches("回目")));
    (is_output && !number.is_empty() && !folded(name).starts_with(|c: char| c.is_ascii_digit())
        || stem == "回目" && !number.is_empty())
    .then_some(number)
}

/// Whether a column such as `output_v2` or 新出力 holds outputs too.
fn is_version(name: &str) -> bool {
    let name = key(name);
    let mut rests =
        Heading::Output.names().iter().filter_map(|word| name.strip_prefix(word).or(name.strip_suffix(word)));
    let is_numbered = |rest: &str| {
        ["v", "ver", "gpt", "prompt"]
            .iter()
            .any(|word| rest.strip_prefix(word).is_some_and(|it| it.starts_with(char::is_numeric)))
    };
    rests.any(|rest| is_numbered(rest) || VERSIONS.split(' ').any(|word| word == rest.trim_matches('の')))
}

pub(in crate::evals) fn read(file: &ResultFile, settings: &GradeOptions) -> Result<Outputs> {
    let mut outputs = Outputs { rows: Vec::new(), doubtful: None };
    let named = settings.column.as_deref();
    // A header whose outputs are ambiguous fits too, so that the error names its columns.
    let fits = |names: &[String]| {
        Headings::of(names).find(Heading::Id).is_some()
            && Layout::of(names, named).map_or(true, |layout| !layout.outputs.is_empty())
    };
    let no_header = || Error::new(message!("grade-no-output-column"), message!("grade-outputs-help"));
    let tab = match file.container()? {
        Container::Json => {
            let mut last: Option<(Vec<String>, Layout)> = None;
            Json::new(file.text(None)?).records(|record: Map<String, Value>| {
                // An object beside the output, such as the API's whole `response`, is no rival to it.
                let has_text = record.get("output").is_some();
                let names = record.iter().filter(|(name, value)| !(has_text && value.is_object() && *name != "output"));
                let names: Vec<String> = names.map(|(name, _)| name.clone()).collect();
                let known = last.take().filter(|(known, _)| *known == names).map(|(_, layout)| layout);
                let layout = known.map_or_else(|| Layout::of(&names, named), Ok)?;
                outputs.add(&layout, &record.into())?;
                last = Some((names, layout));
                Ok(())
            })?;
            return Ok(outputs);
        }
        Container::Table => {
            let headers = Headers::of(file, settings.encoding.as_deref())?;
            Tab::of_whole_rows(&headers, fits)?.ok_or_else(|| headers.explain(no_header()))?
        }
        Container::Zip => {
            let mut tabs = Tabs::of_zip(file, settings.sheet.as_deref(), fits)?.ok_or_else(no_header)?;
            let has_outputs = |tab: &Tab| {
                let layout = Layout::of(&tab.header.cells, named);
                let columns = (0..tab.header.cells.len()).filter(|column| {
                    layout.as_ref().map_or(true, |layout| layout.is_output(&tab.header.cells[*column]))
                });
                columns.into_iter().any(|column| tab.holds(column, |cell| !cell.is_empty()))
            };
            if tabs.fitting.iter().any(has_outputs) {
                tabs.fitting.retain(has_outputs);
            }
            tabs.only()?.ok_or_else(no_header)?
        }
        Container::Xml => return Err(no_header()),
    };
    outputs.add_tab(&tab, &Layout::of(&tab.header.cells, named).map_err(|error| error.at_line(tab.header.number))?)?;
    Ok(outputs)
}

/// The name of the column that holds each thing.
struct Layout {
    id: Option<String>,
    /// Each with its run, where the repeats stand side by side.
    outputs: Vec<(String, Option<String>)>,
    input: Option<String>,
    date: Option<String>,
    details: [Option<String>; 4],
    usage: [Option<String>; 4],
    mishaps: Vec<(String, Mishap)>,
    is_doubtful: bool,
}

impl Layout {
    fn of(names: &[String], named: Option<&str>) -> Result<Self> {
        let mut headings = Headings::of(names);
        let name = |column: usize| names[column].clone();
        let id =
            headings.take_all(|name| folded(name) == "case").pop().or_else(|| headings.take(Heading::Id)).map(name);
        let runs = headings.take_all(|name| named.is_none() && run_of(name).is_some());
        let plain = headings
            .take_all(|name| named.map_or_else(|| Heading::Output.is(name), |named| folded(named) == folded(name)));
        let answers = headings.take_all(|name| named.is_none() && Heading::Answer.is(name));
        let is_answer = plain.is_empty() && runs.is_empty();
        let single = if is_answer { answers } else { plain };
        let versions = headings.take_all(|name| named.is_none() && is_version(name));
        let rivals = single.iter().chain(runs.first()).chain(&versions);
        if rivals.clone().count() > 1 {
            let columns = rivals.map(|column| short_name(&name(*column))).collect::<Vec<_>>().join(", ");
            return Err(Error::new(message!("grade-several-output-columns", columns), message!("grade-name-column")));
        }
        let outputs = single
            .into_iter()
            .chain(runs)
            .map(|column| (name(column), run_of(&names[column]).filter(|_| named.is_none())))
            .collect();
        let details = DETAILS.map(|heading| headings.take(heading).map(name));
        let input = headings.find(Heading::Input).map(name);
        let date = names.iter().find(|name| DATES.contains(&&*key(name))).cloned();
        let usage = USAGE.map(|wanted| names.iter().find(|name| folded(name) == wanted).cloned());
        let mishaps = headings.rest().filter_map(|at| Some((name(at), Mishap::of_column(&names[at])?))).collect();
        let is_known = |name: &str| {
            use Heading::*;
            [Input, Expected, Required, Forbidden, Category, Kind, Origin, Tags, Comment].iter().any(|one| one.is(name))
                || is_own_column(name)
        };
        let is_doubtful = is_answer
            && headings.find(Heading::Expected).is_none()
            && headings.rest().any(|column| !is_known(&names[column]));
        Ok(Self { id, outputs, input, date, details, usage, mishaps, is_doubtful })
    }

    fn is_output(&self, name: &str) -> bool {
        self.outputs.iter().any(|(output, _)| output == name)
    }

    /// What shows that the text beside it is no answer of the model's. Such a text would pass any check for an absence.
    fn mishap(&self, record: &Value) -> Option<String> {
        let in_place_of_output = |(name, _): &(String, _)| {
            let output = &record[name];
            output
                .get("error")
                .filter(|error| error.is_object() && members(output).count() == 1)
                .and_then(values::error)
        };
        let stated = self.mishaps.iter().find_map(|(name, mishap)| mishap.read(name, &record[name]));
        stated.or_else(|| self.outputs.iter().find_map(in_place_of_output))
    }
}

impl Outputs {
    /// In a tab that also holds the cases, the further rows of a case's items hold no further outputs.
    fn add_tab(&mut self, tab: &Tab, layout: &Layout) -> Result<()> {
        let names = &tab.header.cells;
        let headings = Headings::of(names);
        let id_column = names.iter().position(|name| Some(name) == layout.id.as_ref()).unwrap_or_default();
        let own: Vec<usize> = (0..names.len())
            .filter(|column| is_own_column(&names[*column]) || layout.is_output(&names[*column]))
            .collect();
        let input = headings.find(Heading::Input);
        let mishaps = (0..names.len()).filter(|&column| Mishap::of_column(&names[column]).is_some());
        let others: Vec<usize> =
            mishaps.chain(input).chain(names.iter().position(|name| Some(name) == layout.date.as_ref())).collect();
        let (item, mut id, mut above) = (headings.find(Heading::Item), "", None::<&Row>);
        for row in tab.body.iter().filter(|row| !cells::is_remark(row) && row.cells != *names) {
            let is_same_case = [id, ""].contains(&row.cell(id_column));
            let has_input = input.is_some_and(|column| !row.cell(column).is_empty());
            id = if row.cell(id_column).is_empty() && !has_input { id } else { row.cell(id_column) };
            let is_next_item = |above: &&Row| {
                let is_repeated =
                    own.iter().all(|column| row.cell(*column).is_empty() || row.cell(*column) == above.cell(*column));
                is_same_case
                    && is_repeated
                    && item.is_some_and(|column| row.cell(column) != above.cell(column) && !row.cell(column).is_empty())
            };
            if above.as_ref().is_some_and(is_next_item) {
                continue;
            }
            above = Some(row);
            let mut record = Map::new();
            for &column in &own {
                let cell = Some(cells::calculated(tab, row, column)?).filter(|cell| !cell.is_empty());
                record.insert(names[column].clone(), cell.into());
            }
            for &column in &others {
                record.insert(names[column].clone(), Some(row.cell(column)).filter(|cell| !cell.is_empty()).into());
            }
            record.insert(names[id_column].clone(), id.into());
            self.add(layout, &record.into()).map_err(|error| error.at_line(row.number))?;
        }
        Ok(())
    }

    fn add(&mut self, layout: &Layout, record: &Value) -> Result<()> {
        let get = |name: &Option<String>| name.as_ref().and_then(|name| record.get(name)).unwrap_or(&Value::Null);
        let [variant, model, run, time] = layout.details.each_ref().map(get);
        let [cached, tokens, cost, latency] = layout.usage.each_ref().map(get);
        let case = owned_text(get(&layout.id))
            .ok_or_else(|| Error::new(message!("grade-no-case"), message!("grade-outputs-help")))?;
        let error = layout.mishap(record);
        if layout.outputs.is_empty() && error.is_none() {
            let keys = members(record).map(|(key, _)| key).collect::<Vec<_>>().join(", ");
            return Err(Error::new(
                message!("grade-no-output", keys = short_name(&keys)),
                message!("grade-outputs-help"),
            ));
        }
        let output = Output {
            case: case.trim().to_owned(),
            variant: owned_text(variant).or(owned_text(model)).unwrap_or_default(),
            model: owned_text(model),
            run: owned_text(run),
            input: values::texts(get(&layout.input)),
            text: None,
            is_absent: false,
            error,
            time: read_time(time)?,
            date: values::timestamp(get(&layout.date)),
            cached: values::verdict(cached) == Some(Verdict::Passed),
            tokens: amount("tokens", tokens)?,
            cost: amount("cost", cost)?,
            latency_ms: amount("latency_ms", latency)?,
        };
        self.rows.extend(layout.outputs.iter().map(|(name, run)| Output {
            text: owned_text(&record[name]).filter(|text| !text.trim().is_empty() && output.error.is_none()),
            run: run.clone().or(output.run.clone()),
            ..output.clone()
        }));
        self.rows.extend(layout.outputs.is_empty().then_some(output));
        if layout.is_doubtful {
            self.doubtful = layout.outputs.first().map(|(name, _)| name.clone());
        }
        Ok(())
    }
}

/// A time that is passed over would make old outputs look new. A small number is how long the trial took.
fn read_time(value: &Value) -> Result<Option<Timestamp>> {
    let is_duration = values::number(value).is_some_and(|number| number < FIRST_SERIAL_DATE);
    match values::timestamp(value) {
        None if !is_duration && !values::is_missing(value) => Err(Error::new(
            message!("grade-no-time", value = short_name(&value.to_string())),
            message!("grade-time-help"),
        )),
        time => Ok(time),
    }
}
