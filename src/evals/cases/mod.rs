//! The cases: what is asked, and what a good answer looks like. They are kept in YAML, CSV or a workbook.

mod assertion;
mod table;

use std::collections::HashSet;
use std::path::Path;

pub use assertion::{Assertion, Element, Kind};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::input::ResultFile;
use super::values::texts;
use super::{Trial, identity};
use crate::error::{Error, Result};
use crate::text::{check_version, from_yaml};
use crate::{disk, message, text};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseFile {
    pub version: Option<u32>,
    /// Assertions that every case has.
    pub assert: Vec<Assertion>,
    pub axes: Axes,
    pub cases: Vec<Case>,
}

/// The axis of a rubric that each part of a case is graded on.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Axes {
    /// The items' values, and the expected answer.
    pub values: Option<String>,
    pub sources: Option<String>,
    pub derivations: Option<String>,
    /// The required and forbidden elements.
    pub elements: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    /// A text, or the variables of the prompt.
    #[serde(default)]
    pub input: Value,
    /// The reference answer.
    pub expected: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    /// Such as `routine`, `edge`, `adversarial` or `past-failure`.
    pub kind: Option<String>,
    pub category: Option<String>,
    /// Such as `real` or `synthetic`.
    pub origin: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The other columns of a table, by heading.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assert: Vec<Assertion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<Element>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbidden: Vec<Element>,
    /// What a table's cell of them may also mean. It is no part of any hash.
    #[serde(skip)]
    pub also_forbidden: Vec<Element>,
    /// The points, of 3, that the elements must earn. All of them by default.
    pub min_points: Option<u8>,
    /// Whether a label marks it as a safety case.
    #[serde(skip)]
    pub safety: bool,
    #[serde(default)]
    pub holdout: bool,
    #[serde(default)]
    pub control: bool,
    /// The broken output of a control, where no runner records one.
    pub output: Option<String>,
}

/// One fact of the ground truth.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub label: Option<Element>,
    pub value: Option<String>,
    pub unit: Option<String>,
    pub period: Option<String>,
    /// Where it stands in the documents.
    pub source: Option<String>,
    /// How it is worked out.
    pub derivation: Option<String>,
}

impl CaseFile {
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_encoded(path, None)
    }

    /// `encoding` is that of a CSV file.
    pub fn load_encoded(path: &Path, encoding: Option<&str>) -> Result<Self> {
        let file = match is_table(path) {
            true => ResultFile::open(path).and_then(|file| table::read(&file, encoding)?.checked()),
            false => Self::parse(&disk::read_text(path, MAX_BYTES)?),
        };
        file.map_err(|error| error.in_file(disk::slashed(path)))
    }

    /// For a file that is not on the disk, such as its version in another commit.
    pub fn from_bytes(path: &Path, bytes: &[u8], encoding: Option<&str>) -> Result<Self> {
        let file = match is_table(path) {
            true => {
                ResultFile::copy_of(disk::slashed(path), bytes).and_then(|file| table::read(&file, encoding)?.checked())
            }
            false => Self::parse(&encoding_rs::UTF_8.decode(bytes).0),
        };
        file.map_err(|error| error.in_file(disk::slashed(path)))
    }

    pub fn parse(text: &str) -> Result<Self> {
        from_yaml::<Option<Self>>(text)?.unwrap_or_default().checked()
    }

    fn checked(mut self) -> Result<Self> {
        check_version(self.version)?;
        let mut ids = HashSet::new();
        for case in &mut self.cases {
            case.id = case.id.trim().to_owned();
            crate::sensitive::remember_members(&case.input);
            case.inputs().iter().for_each(|text| crate::sensitive::remember_text(text));
            case.take_marks_from_labels();
            if !ids.insert(case.id.clone()) {
                return Err(Error::new(message!("cases-same-id", id = case.id), message!("cases-same-id-help")));
            }
        }
        Ok(self)
    }

    /// A hash of all that a case asks of an output.
    pub fn checks_hash(&self, case: &Case) -> u64 {
        let Case { expected, items, assert, required, forbidden, min_points, .. } = case;
        identity::of(&[&json!([self.assert, assert, expected, items, required, forbidden, min_points])]) as u64
    }

    /// A hash of each part of it to which another can be added, without the case then asking less.
    pub fn each_check_hash(&self, case: &Case) -> Vec<u32> {
        use Kind::{Json, Lacks, LacksPattern, Length, Schema};
        // Another check on the content can take the place of `expected`, and elements share the points of `min_points`.
        let is_separate = |one: &&Assertion| {
            case.expected.is_none() || matches!(one.kind, Json | Schema(_) | Lacks(_) | LacksPattern(_) | Length { .. })
        };
        let (separate, joined): (Vec<_>, Vec<_>) = self.assert.iter().chain(&case.assert).partition(is_separate);
        let is_required_joined = case.expected.is_some() || case.min_points.is_some();
        let (own, shared) = case.required.split_at(if is_required_joined { 0 } else { case.required.len() });
        let parts = (separate.iter().map(|one| json!(["assert", one])))
            .chain(own.iter().map(|one| json!(["required", one])))
            .chain(case.forbidden.iter().map(|one| json!(["forbidden", one])))
            .chain([json!([case.expected, case.items, joined, shared, case.min_points])]);
        parts.map(|part| identity::of(&[&part]) as u32).collect()
    }

    /// A hash of the cases alone. A workbook's bytes change with its outputs, and whenever it is saved.
    pub fn content_hash(&self) -> u128 {
        identity::of(&[&json!(self)])
    }
}

/// Whether a file of cases is a CSV file or a workbook.
pub fn is_table(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["csv", "tsv", "xlsx", "xlsm"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

impl Case {
    fn take_marks_from_labels(&mut self) {
        let mut trial = Trial { holdout: self.holdout, control: self.control, ..Trial::default() };
        self.labels().iter().for_each(|(key, value)| trial.tag(key, value));
        self.safety = trial.is_safety();
        (self.holdout, self.control) = (trial.holdout, trial.control);
    }

    /// Its labels, as the `tags` of a trial in our own format.
    pub fn labels(&self) -> Vec<(&str, Value)> {
        let Self { kind, category, origin, tags, .. } = self;
        let own =
            [("kind", json!(kind)), ("category", json!(category)), ("origin", json!(origin)), ("tags", json!(tags))];
        own.into_iter().chain(self.columns.iter().map(|(heading, value)| (heading.as_str(), json!(value)))).collect()
    }

    /// Each text in the input.
    pub fn inputs(&self) -> Vec<String> {
        texts(&self.input)
    }

    /// The cells in which a score sheet shows what is expected, required and forbidden.
    pub fn in_sheet(&self) -> [String; 3] {
        let expected = self.items.iter().map(Item::describe).chain(self.expected.clone());
        let lines = |elements: &[Element]| elements.iter().map(|it| it.0.join("|")).collect::<Vec<_>>().join("\n");
        [expected.collect::<Vec<_>>().join("\n"), lines(&self.required), lines(&self.forbidden)]
    }

    /// The reference answer, and the answers that the assertions name.
    pub fn answers(&self) -> Vec<String> {
        let named = self.assert.iter().filter_map(|assertion| match &assertion.kind {
            Kind::Equals(text) | Kind::Contains(text) | Kind::Similar { to: Some(text), .. } => Some(text),
            _ => None,
        });
        self.expected.iter().chain(named).cloned().collect()
    }
}

impl Item {
    fn describe(&self) -> String {
        let fact = [self.period.clone(), self.label.as_ref().map(|label| label.0[0].clone()), self.amount()];
        let details = [&self.source, &self.derivation].into_iter().flatten().cloned().collect::<Vec<_>>().join("; ");
        let fact = fact.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if details.is_empty() || fact.is_empty() { fact + &details } else { text!("workbook-item", fact, details) }
    }

    /// The value with its unit, as in `4,820百万円`.
    pub fn amount(&self) -> Option<String> {
        let (value, unit) = (self.value.as_deref()?.trim(), self.unit.as_deref().unwrap_or_default().trim());
        let value = value
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .map_or(value.to_owned(), |loss| format!("-{loss}"));
        Some(match unit.strip_prefix(['$', '¥', '€', '£']) {
            _ if value.ends_with(unit) => value,
            Some(scale) => format!("{}{value}{scale}", &unit[..unit.len() - scale.len()]),
            None if unit.starts_with(|c: char| c.is_ascii_alphabetic()) => format!("{value} {unit}"),
            None => value + unit,
        })
    }
}
