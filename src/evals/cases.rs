//! The case file: what is asked, and what a good answer looks like.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Deserializer, de};
use serde_json::{Value, json};

use super::Trial;
use super::values::texts;
use crate::disk;
use crate::error::{Error, Result};
use crate::text::{check_version, from_yaml};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaseFile {
    pub version: Option<u32>,
    /// Assertions that every case has.
    pub assert: Vec<Assertion>,
    pub cases: Vec<Case>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    /// A text, or the variables of the prompt.
    #[serde(default)]
    pub input: Value,
    /// The reference answer.
    pub expected: Option<String>,
    /// Such as `routine`, `edge`, `adversarial` or `past-failure`.
    pub kind: Option<String>,
    pub category: Option<String>,
    /// Such as `real` or `synthetic`.
    pub origin: Option<String>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub assert: Vec<Assertion>,
    #[serde(default)]
    pub required: Vec<Element>,
    #[serde(default)]
    pub forbidden: Vec<Element>,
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

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Assertion {
    Json,
    Schema(Value),
    Contains(String),
    Lacks(String),
    Matches(String),
    LacksPattern(String),
    Length {
        min: Option<usize>,
        max: Option<usize>,
    },
    Equals(String),
    Label(String),
    Similar {
        to: Option<String>,
        min: Option<f64>,
    },
    /// A number, or `{value, tolerance}`.
    Number(Value),
    Refuses,
    Answers,
}

/// Something that an answer says, in any of these wordings.
#[derive(Debug, Clone)]
pub struct Element(pub Vec<String>);

impl<'de> Deserialize<'de> for Element {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let wording = |value| match value {
            Value::String(text) if !text.trim().is_empty() => Some(text),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let wordings = match Value::deserialize(deserializer)? {
            Value::Array(values) => values.into_iter().map(wording).collect(),
            value => wording(value).map(|text| vec![text]),
        };
        let wordings = wordings.filter(|wordings| !wordings.is_empty());
        wordings.map(Self).ok_or_else(|| de::Error::custom("an element is a text, or a list of its wordings"))
    }
}

impl CaseFile {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&disk::read_text(path, MAX_BYTES)?).map_err(|error| error.in_file(disk::slashed(path)))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut file: Self = from_yaml::<Option<Self>>(text)?.unwrap_or_default();
        check_version(file.version)?;
        let mut ids = HashSet::new();
        for case in &mut file.cases {
            case.id = case.id.trim().to_owned();
            case.take_marks_from_labels();
            if !ids.insert(case.id.clone()) {
                return Err(Error::new(format!("two cases have the id `{}`", case.id), "Give each case its own id."));
            }
        }
        Ok(file)
    }
}

impl Case {
    fn take_marks_from_labels(&mut self) {
        let mut trial = Trial { holdout: self.holdout, control: self.control, ..Trial::default() };
        self.labels().iter().for_each(|(key, value)| trial.tag(key, value));
        (self.safety, self.holdout, self.control) = (trial.safety, trial.holdout, trial.control);
    }

    /// Its labels, as the `tags` of a trial in our own format.
    pub fn labels(&self) -> [(&'static str, Value); 4] {
        let Self { kind, category, origin, tags, .. } = self;
        [("kind", json!(kind)), ("category", json!(category)), ("origin", json!(origin)), ("tags", json!(tags))]
    }

    /// Each text in the input.
    pub fn inputs(&self) -> Vec<String> {
        texts(&self.input)
    }

    /// The reference answer, and the answers that the assertions name.
    pub fn answers(&self) -> Vec<String> {
        let named = self.assert.iter().filter_map(|assertion| match assertion {
            Assertion::Equals(text) | Assertion::Contains(text) | Assertion::Similar { to: Some(text), .. } => {
                Some(text)
            }
            _ => None,
        });
        self.expected.iter().chain(named).cloned().collect()
    }
}
