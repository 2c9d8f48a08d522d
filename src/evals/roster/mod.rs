//! Reads which cases a suite's case files define, so that results can be held against them.

mod promptfoo;
mod quoted;
mod references;
mod setup;

use std::path::{Path, PathBuf};

pub use quoted::Quoted;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::setup::{PartKind, SetupPart, provider_hash, without_endpoint};
use super::cases::{CaseFile, is_table};
use super::grading::{GradeOptions, outputs};
use super::input::ResultFile;
use super::sheet::cells::label;
pub use super::tools::junit::repeated;
pub use super::tools::promptfoo::plan::Lineup;
use super::values::{members, owned_text};
use super::{Trial, TrialText, case_id, identity};
use crate::disk;
use crate::error::Result;
use crate::text::{decode, from_yaml};

// The keys of a list of cases in a format of the user's own.
const NAME_KEYS: [&str; 4] = ["id", "case", "case_id", "name"];
const LIST_KEYS: [&str; 6] = ["cases", "test_cases", "tests", "examples", "evals", "samples"];
const LABEL_KEYS: [&str; 6] = ["tags", "category", "kind", "type", "origin", "safety"];
const INPUT_KEYS: [&str; 5] = ["input", "question", "query", "prompt", "vars"];
const REMARK_KEYS: [&str; 5] = ["description", "note", "notes", "comment", "metadata"];

/// Gives the bytes of a file that a case file refers to.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

#[derive(Default)]
pub struct CaseList {
    pub cases: Vec<ListedCase>,
    /// A hash of what the file says, without its comments and layout.
    pub hash: u128,
    /// Each thing that it says besides the cases, such as a provider of promptfoo's.
    pub setup: Vec<SetupPart>,
    pub lineup: Lineup,
    /// For promptfoo's config: the ids of those providers whose id names their model.
    pub providers: Option<Vec<String>>,
    /// For the same: the files that it names as prompts.
    pub prompts: Vec<String>,
    /// Whether it is such a config, and runs no program that could load other prompts than those in the results.
    pub shows_all_prompts: bool,
    /// The other files that it takes cases, inputs, assertions or providers from.
    pub parts: Vec<PathBuf>,
    /// Whether the format is the user's own, so that results may well name the cases in another way.
    pub is_guessed: bool,
}

impl CaseList {
    /// `None` where it holds no outputs. Their order does not count.
    pub fn hash_of_outputs(&self) -> Option<u128> {
        let outputs = self.cases.iter().flat_map(|ListedCase { trial, .. }| {
            trial.quoted.iter().flat_map(|it| it.outputs()).map(|output| case_id(&format!("{}{output:x}", trial.name)))
        });
        outputs.reduce(u128::wrapping_add)
    }
}

pub struct ListedCase {
    /// As a trial of it would be, without a verdict.
    pub trial: Trial,
    pub definition: Definition,
}

/// Hashes of what a case file says of one case. The history stores them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Definition {
    #[serde(with = "as_hex")]
    pub assertions: u64,
    /// Of each assertion, where they can be told apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each: Vec<u32>,
    #[serde(with = "as_hex")]
    pub input: u64,
    /// Of the part of the input that reaches the model, where that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<u32>,
    #[serde(skip)]
    pub demand: Demand,
}

impl Definition {
    pub fn has_input(&self) -> bool {
        [Value::Null, Value::Array(Vec::new())].iter().all(|none| self.input != identity::of(&[none]) as u64)
    }

    /// Whether the model is asked what it was under an earlier definition.
    pub fn has_input_of(&self, earlier: &Self) -> bool {
        self.input == earlier.input || self.sent == Some(earlier.sent.unwrap_or(earlier.input as u32))
    }

    /// Adds the assertions of another test of the same case.
    pub fn join(&mut self, other: &Self) {
        self.assertions = self.assertions.wrapping_add(other.assertions);
        self.each.extend(&other.each);
    }
}

/// A tool that reformats JSON would round so large a number.
mod as_hex {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(de::Error::custom)
    }
}

/// Where the results must have a case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Demand {
    #[default]
    EveryVariant,
    /// The file limits it to some providers or prompts.
    SomeVariant,
    /// It has no name, and its input is only known when the tool runs.
    Untraceable,
}

/// `None` for a file that holds no list of cases, such as a program.
pub fn list(path: &Path, bytes: &[u8], encoding: Option<&str>, read: ReadFile) -> Result<Option<CaseList>> {
    let document = document(path, bytes)?;
    if let Some(list) = document.as_ref().and_then(|document| promptfoo::list(path, document, read)) {
        return Ok(Some(list));
    }
    let may_be_ours = document.is_some() || is_table(path);
    let ours = may_be_ours
        .then(|| CaseFile::from_bytes(path, bytes, encoding).ok())
        .flatten()
        .filter(|file| !file.cases.is_empty());
    // Any table with ids can be read as our case file, so only YAML and JSON are sure to be one.
    let is_guessed = !document.as_ref().is_some_and(Value::is_object);
    Ok(ours
        .map(|file| CaseList { is_guessed, ..of_case_file(&file, &saved_outputs(path, bytes, encoding)) })
        .or_else(|| of_rows(&document?)))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file of data as one value. A table is a list of its rows.
fn document(path: &Path, bytes: &[u8]) -> Result<Option<Value>> {
    let Ok(text) = decode(bytes) else { return Ok(None) };
    Ok(match &*extension(path) {
        "yaml" | "yml" => Some(from_yaml(&text)?),
        "json" => Some(json(&text)?),
        "jsonl" | "ndjson" => Some(match serde_json::Deserializer::from_str(&text).into_iter::<Value>().collect() {
            Ok(rows) => rows,
            Err(_) => {
                let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
                lines.map(|(line, number)| json(line).map_err(|error| error.at_line(number))).collect::<Result<_>>()?
            }
        }),
        "csv" => rows(&text),
        _ => None,
    })
}

/// YAML also reads what Python and people write as JSON, such as `NaN` or a comma at the end.
fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text).or_else(|_| from_yaml(text))
}

fn rows(text: &str) -> Option<Value> {
    let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
    let names = table.headers().ok()?.clone();
    let row = |cells: csv::StringRecord| names.iter().map(str::trim).zip(cells.iter()).collect::<Value>();
    table.into_records().map(|cells| cells.ok().map(row)).collect()
}

/// The outputs that a table holds beside its cases, by id.
fn saved_outputs(path: &Path, bytes: &[u8], encoding: Option<&str>) -> FxHashMap<String, Vec<String>> {
    let settings = GradeOptions { encoding: encoding.map(str::to_owned), ..GradeOptions::default() };
    let file = is_table(path).then(|| ResultFile::copy_of(disk::slashed(path), bytes).ok()).flatten();
    let mut saved = FxHashMap::<_, Vec<_>>::default();
    for output in file.and_then(|file| outputs::read(&file, &settings).ok()).into_iter().flat_map(|read| read.rows) {
        saved.entry(label(&output.case)).or_default().extend(output.text);
    }
    saved
}

fn of_case_file(file: &CaseFile, saved: &FxHashMap<String, Vec<String>>) -> CaseList {
    let listed = |case: &super::cases::Case| {
        let text = TrialText { inputs: case.inputs(), expected: case.answers(), output: None };
        let mut trial = Trial { holdout: case.holdout, control: case.control, ..named(&case.id) };
        case.labels().iter().for_each(|(key, value)| trial.tag(key, value));
        trial.text = Some(Box::new(text));
        let outputs = saved.get(&case.id).into_iter().flatten().chain(&case.output).map(String::as_str);
        trial.quoted = Some(Box::new(Quoted::new(case.in_sheet().each_ref().map(String::as_str), outputs)));
        let (assertions, input) = (file.checks_hash(case), identity::of(&[&case.input]) as u64);
        // This is how `grade` writes it into the results.
        trial.assertions = Some(identity::of(&[&format!("{assertions:016x}").into()]) as u64);
        let each = file.each_check_hash(case);
        ListedCase { trial, definition: Definition { assertions, each, input, ..Definition::default() } }
    };
    CaseList { cases: file.cases.iter().map(listed).collect(), hash: file.content_hash(), ..CaseList::default() }
}

fn named(name: &str) -> Trial {
    Trial { case: case_id(name), name: name.to_owned(), ..Trial::default() }
}

/// Rows that each have an id or an input. Whatever is neither a label nor an input is taken for an assertion.
fn of_rows(document: &Value) -> Option<CaseList> {
    let rows = document.as_array().or_else(|| LIST_KEYS.iter().find_map(|key| document[key].as_array()))?;
    let listed = |row: &Value| {
        let part = |is_wanted: &dyn Fn(&str) -> bool| {
            let fields: Value =
                members(row).filter(|(key, _)| is_wanted(key)).map(|(key, it)| (key, it.clone())).collect();
            identity::of(&[&fields]) as u64
        };
        let is_assertion = |key: &str| {
            [&NAME_KEYS[..], &LABEL_KEYS, &INPUT_KEYS, &REMARK_KEYS].iter().all(|keys| !keys.contains(&key))
        };
        let (assertions, input) = (part(&is_assertion), part(&|key| INPUT_KEYS.contains(&key)));
        let mut trial = match NAME_KEYS.iter().find_map(|key| owned_text(&row[key])) {
            Some(name) => named(name.trim()),
            None if INPUT_KEYS.iter().all(|key| row[key].is_null()) => return None,
            None => Trial { case: input.into(), name_is_input: true, ..Trial::default() },
        };
        LABEL_KEYS.iter().for_each(|key| trial.tag(key, &row[key]));
        trial.tag_all(&row["metadata"]);
        // Only the runner knows what its keys mean, so a new one might ask less.
        let definition = Definition { assertions, input, ..Definition::default() };
        Some(ListedCase { trial, definition })
    };
    let cases: Vec<_> = rows.iter().filter_map(listed).collect();
    let hash = identity::of(&[document]);
    (!cases.is_empty()).then(|| CaseList { cases, hash, is_guessed: true, ..CaseList::default() })
}

/// A hash of what a file says: of its data where it holds any, and else of its bytes.
pub fn content_hash(path: &Path, bytes: &[u8]) -> Option<u128> {
    let data = document(path, bytes).ok().flatten().map(|document| identity::of(&[&document]));
    data.or_else(|| super::content_hash(bytes).ok())
}
