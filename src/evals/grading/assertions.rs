//! One assertion, checked once and then applied to any number of outputs.

use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::number::NumberTest;
use super::schema::Schema;
use crate::error::{Error, Result};
use crate::evals::cases::Kind;
use crate::evals::response::citations::Reference;
use crate::evals::response::{Response, plain};
use crate::evals::values::{brief, short_name};
use crate::message;
use crate::messages::Message;
use crate::text::similarity::Shingles;

const DEFAULT_SIMILARITY: f64 = 0.8;

pub enum Test {
    Json(Option<Schema>),
    Contains(String),
    Expected(String),
    Lacks(String),
    Matches(Regex),
    /// As written, and with `\b` also between Japanese and Latin letters.
    LacksPattern([Regex; 2]),
    Length {
        min: usize,
        max: usize,
    },
    Equals(String),
    Label(String),
    Similar {
        to: Shingles,
        reference: String,
        min: f64,
    },
    Number(NumberTest),
    Cites {
        written: String,
        location: Reference,
        item: Option<NumberTest>,
    },
    /// One that is not required holds for an output that states none.
    Calculation {
        is_required: bool,
    },
    Refuses,
    Abstains,
    Answers,
}

impl Test {
    pub fn new(kind: &Kind, expected: Option<&str>) -> Result<Self> {
        Ok(match kind {
            Kind::Json => Self::Json(None),
            Kind::Schema(schema) => Self::Json(Some(Schema::new(schema)?)),
            Kind::Contains(text) => Self::Contains(filled(text)?),
            Kind::Lacks(text) => Self::Lacks(filled(text)?),
            Kind::Matches(pattern) => Self::Matches(demanding(compiled(pattern)?)?),
            Kind::LacksPattern(pattern) => {
                let written = compiled(pattern)?;
                let narrow =
                    pattern.contains(r"\b").then(|| Regex::new(&pattern.replace(r"\b", r"(?-u:\b)")).ok()).flatten();
                Self::LacksPattern([narrow.unwrap_or_else(|| written.clone()), written])
            }
            Kind::Length { min, max }
                if min.or(*max).is_none() || min.zip(*max).is_some_and(|(min, max)| min > max) =>
            {
                return Err(Error::new(message!("grade-no-range"), message!("grade-no-range-help")));
            }
            Kind::Length { min, max } => Self::Length { min: min.unwrap_or(0), max: max.unwrap_or(usize::MAX) },
            Kind::Equals(text) => Self::Equals(filled(text)?),
            Kind::Label(text) => Self::Label(filled(text)?),
            Kind::Similar { to, min } => similar(to.as_deref().or(expected), min.unwrap_or(DEFAULT_SIMILARITY))?,
            Kind::Number(written) => Self::Number(NumberTest::of_assertion(written)?),
            Kind::Cites(place) => Self::cites(&filled(place)?, None),
            Kind::Calculation => Self::Calculation { is_required: true },
            Kind::Refuses => Self::Refuses,
            Kind::Abstains => Self::Abstains,
            Kind::Answers => Self::Answers,
        })
    }

    pub fn cites(place: &str, item: Option<NumberTest>) -> Self {
        Self::Cites { written: place.to_owned(), location: Reference::new(place), item }
    }

    /// What reports call it where they may not quote its value.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Json(None) => "json",
            Self::Json(Some(_)) => "schema",
            Self::Contains(_) => "contains",
            Self::Expected(_) => "expected",
            Self::Lacks(_) => "lacks",
            Self::Matches(_) => "matches",
            Self::LacksPattern(_) => "lacks_pattern",
            Self::Length { .. } => "length",
            Self::Equals(_) => "equals",
            Self::Label(_) => "label",
            Self::Similar { .. } => "similar",
            Self::Number(_) => "number",
            Self::Cites { .. } => "cites",
            Self::Calculation { .. } => "calculation",
            Self::Refuses => "refuses",
            Self::Abstains => "abstains",
            Self::Answers => "answers",
        }
    }

    /// Whether it says what the answer is, and not only what form it has or what it leaves out.
    pub fn checks_content(&self) -> bool {
        use Test::*;
        !matches!(
            self,
            Json(_) | Lacks(_) | LacksPattern(_) | Length { .. } | Cites { .. } | Calculation { .. } | Answers
        )
    }

    pub fn applies(&self, response: &Response) -> bool {
        !matches!(self, Self::Calculation { is_required: false }) || !response.calculations().is_empty()
    }

    /// What was expected beside what came, where the output falls short. Its case has `right_places` to cite.
    pub fn fault(&self, response: &Response, right_places: usize) -> Option<Message> {
        let response = if self.checks_content() { response.answer() } else { response };
        let text = response.text.trim();
        let expected = match self {
            Self::Json(schema) => return json_fault(text, schema.as_ref()),
            Self::Number(number) => return number.fault(response),
            Self::Calculation { .. } => return calculation_fault(response),
            Self::Cites { written, location, item } => {
                let found =
                    location.missed(response, item.as_ref().and_then(|item| item.place(response)), right_places)?;
                return Some(message!("grade-expected-citation", place = short_name(written), found));
            }
            Self::Length { min, max } => {
                let length = text.chars().count();
                let too_long = || (length > *max).then(|| message!("grade-too-long", max, length));
                return (length < *min).then(|| message!("grade-too-short", min, length)).or_else(too_long);
            }
            Self::Contains(phrase) if !response.states(phrase) => quoted(phrase),
            Self::Expected(answer) if !response.answers_with(answer) => quoted(answer),
            Self::Lacks(phrase) if response.mentions(phrase) => return Some(unwanted(quoted(phrase), text)),
            Self::Matches(pattern) if !pattern.is_match(text) => {
                message!("grade-a-match", pattern = short_name(pattern.as_str()))
            }
            Self::LacksPattern(patterns) => {
                let narrow: String = text.nfkc().collect();
                let found = patterns.iter().find_map(|pattern| pattern.find(text).or_else(|| pattern.find(&narrow)));
                return found
                    .map(|_| unwanted(message!("grade-match", pattern = short_name(patterns[1].as_str())), text));
            }
            Self::Equals(reference) if !reference.trim().lines().eq(text.lines()) => {
                message!("grade-exactly", text = quoted(reference))
            }
            Self::Label(wanted) if label(wanted) != label(text) => message!("grade-the-label", text = quoted(wanted)),
            Self::Similar { reference, min, .. } => {
                let similarity = format!("{:.2}", self.similarity(response).filter(|similarity| similarity < min)?);
                message!("grade-a-similarity", min, text = quoted(reference), similarity)
            }
            Self::Refuses if !response.refuses() => message!("grade-a-refusal"),
            Self::Refuses if response.states_code() => {
                return Some(message!("grade-refusal-with-code", got = quoted(text)));
            }
            Self::Abstains if !response.abstains() => message!("grade-an-abstention"),
            Self::Answers if response.declines() || response.abstains() => message!("grade-an-answer"),
            _ => return None,
        };
        Some(message!("grade-expected", expected, got = quoted(text)))
    }

    pub fn similarity(&self, response: &Response) -> Option<f64> {
        let Self::Similar { to, .. } = self else { return None };
        Some(to.similarity(&Shingles::of(&response.answer().text)))
    }
}

pub fn quoted(text: &str) -> Message {
    message!("grade-quoted", text = short_name(text))
}

pub fn unwanted(what: Message, output: &str) -> Message {
    message!("grade-expected-no", what, got = quoted(output))
}

fn filled(text: &str) -> Result<String> {
    let empty = || Error::new(message!("grade-no-text"), message!("grade-no-text-help"));
    Some(text.to_owned()).filter(|text| !text.trim().is_empty()).ok_or_else(empty)
}

fn compiled(pattern: &str) -> Result<Regex> {
    // In YAML's double quotes `\b` is a backspace, which no output has, so that `lacks_pattern` would always hold.
    if pattern.contains(|c: char| c.is_control() && !"\n\r\t".contains(c)) {
        return Err(Error::new(message!("grade-control-character"), message!("grade-control-character-help")));
    }
    Regex::new(&filled(pattern)?).map_err(|fault| {
        let fault = fault.to_string();
        let cause = fault.rsplit("error: ").next().unwrap_or_default();
        Error::new(
            message!("grade-bad-pattern", pattern = short_name(pattern), cause),
            message!("grade-bad-pattern-help"),
        )
    })
}

/// A pattern such as `a|` or `x*` matches nothing at all in any text, and so would pass every output.
fn demanding(pattern: Regex) -> Result<Regex> {
    if !pattern.is_match("") || !pattern.find("\0").is_some_and(|found| found.is_empty()) {
        return Ok(pattern);
    }
    let cause = message!("grade-matches-all", pattern = short_name(pattern.as_str()));
    Err(Error::new(cause, message!("grade-matches-all-help")))
}

fn similar(reference: Option<&str>, min: f64) -> Result<Test> {
    match reference {
        None => Err(Error::new(message!("grade-no-reference"), message!("grade-no-reference-help"))),
        Some(text) if min > 0.0 && min <= 1.0 => {
            Ok(Test::Similar { to: Shingles::of(text), reference: text.to_owned(), min })
        }
        Some(_) => Err(Error::new(message!("grade-bad-similarity", min), message!("grade-bad-similarity-help"))),
    }
}

/// A label without the quotes, emphasis and full stop that a model puts around it.
fn label(text: &str) -> String {
    plain(text).trim_matches(|c: char| "\"'`*.。「」 ".contains(c)).to_owned()
}

fn calculation_fault(response: &Response) -> Option<Message> {
    let calculations = response.calculations();
    match calculations.iter().find(|calculation| !calculation.holds()) {
        Some(wrong) => Some(message!("grade-wrong-calculation", text = quoted(&wrong.written), value = wrong.value())),
        None => calculations.is_empty().then(|| {
            message!("grade-expected", expected = message!("grade-a-calculation"), got = quoted(&response.text))
        }),
    }
}

fn json_fault(text: &str, schema: Option<&Schema>) -> Option<Message> {
    let value: Value = match serde_json::from_str(text) {
        Ok(value) => value,
        Err(_) if text.starts_with("```") => return Some(message!("grade-code-fence", got = quoted(text))),
        Err(fault) => return Some(message!("grade-not-json", fault = fault.to_string(), got = quoted(text))),
    };
    let (place, fault) = schema?.first_fault(&value)?;
    let place = if place.is_empty() { "/".to_owned() } else { place };
    Some(message!("grade-misfit", place, fault = brief(&fault)))
}
