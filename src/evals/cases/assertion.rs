//! What a case asks of an output, as it is written.

use std::fmt;

use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::evals::response::Response;
use crate::evals::sheet::cells::is_blank;
use crate::text;

#[derive(Debug, Clone, Serialize)]
pub struct Assertion {
    pub kind: Kind,
    /// The axis of a rubric that it earns points on.
    pub axis: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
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
    /// A number, or `{label, value, unit, period, tolerance}`.
    Number(Value),
    Cites(String),
    Calculation,
    Refuses,
    Abstains,
    Answers,
}

#[rustfmt::skip]
const KEYS: [&str; 17] = [
    "json", "schema", "contains", "lacks", "matches", "lacks_pattern", "length", "equals", "label", "similar", "number",
    "cites", "calculation", "refuses", "abstains", "answers", "axis",
];

/// Something that an answer says, in any of these wordings.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Element(pub Vec<String>);

impl Kind {
    /// Those that are written as one word.
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "json" => Self::Json,
            "calculation" => Self::Calculation,
            "refuses" => Self::Refuses,
            "abstains" => Self::Abstains,
            "answers" => Self::Answers,
            "similar" => Self::Similar { to: None, min: None },
            _ => return None,
        })
    }

    fn read<'de, M: MapAccess<'de>>(key: &str, map: &mut M) -> Result<Self, M::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Length {
            min: Option<usize>,
            max: Option<usize>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Similar {
            to: Option<String>,
            min: Option<f64>,
        }
        Ok(match key {
            "schema" => Self::Schema(map.next_value()?),
            "contains" => Self::Contains(map.next_value()?),
            "lacks" => Self::Lacks(map.next_value()?),
            "matches" => Self::Matches(map.next_value()?),
            "lacks_pattern" => Self::LacksPattern(map.next_value()?),
            "length" => map.next_value().map(|Length { min, max }| Self::Length { min, max })?,
            "equals" => Self::Equals(map.next_value()?),
            "label" => Self::Label(map.next_value()?),
            "similar" => map.next_value().map(|Similar { to, min }| Self::Similar { to, min })?,
            "number" => Self::Number(map.next_value()?),
            "cites" => Self::Cites(map.next_value()?),
            word => {
                let kind = Self::named(word).ok_or_else(|| de::Error::unknown_variant(word, &KEYS))?;
                let is_on = map.next_value::<Option<bool>>()? != Some(false);
                is_on.then_some(kind).ok_or_else(|| de::Error::custom(text!("cases-switched-off", word)))?
            }
        })
    }
}

impl<'de> Deserialize<'de> for Assertion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AssertionVisitor)
    }
}

struct AssertionVisitor;

impl<'de> Visitor<'de> for AssertionVisitor {
    type Value = Assertion;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an assertion, such as `json` or `contains: TEXT`")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Assertion, E> {
        let kind = Kind::named(word).ok_or_else(|| match KEYS.contains(&word) {
            true => E::custom(text!("cases-needs-value", word)),
            false => E::unknown_variant(word, &KEYS),
        })?;
        Ok(Assertion { kind, axis: None })
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Assertion, M::Error> {
        let (mut kinds, mut axis) = (Vec::new(), None);
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "axis" => axis = Some(map.next_value()?),
                _ if kinds.is_empty() || !KEYS.contains(&&*key) => kinds.push(Some(Kind::read(&key, &mut map)?)),
                _ => kinds.push(map.next_value::<IgnoredAny>().map(|_| None)?),
            }
        }
        let Ok([Some(mut kind)]) = <[_; 1]>::try_from(kinds) else {
            return Err(de::Error::custom(text!("cases-one-assertion")));
        };
        if let Kind::Number(Value::Object(members)) = &mut kind {
            axis = members.remove("axis").and_then(|axis| axis.as_str().map(str::to_owned)).or(axis);
        }
        Ok(Assertion { kind, axis })
    }
}

impl Element {
    /// The elements of a cell: one a line or parted by commas, with `|` between the wordings of one.
    pub fn list(cell: &str) -> Vec<Self> {
        let parts = cell.split(['\n', ';', '；', '、']).flat_map(split_at_commas);
        let elements = parts.map(|part| {
            let part = part.trim().trim_start_matches(['・', '•', '●']).trim_start_matches("- ");
            Self::wordings(part.trim_start_matches(|c| matches!(c, '①'..='⑳')))
        });
        elements.flatten().filter(|_| !is_blank(cell)).collect()
    }

    /// The same, without the quotes and numbers that people write a list with. A forbidden text that kept
    /// them would never be found.
    pub fn loose_list(cell: &str) -> Vec<Self> {
        let parted =
            ["」「", "』『", "\" \"", " ・", "\t"].iter().fold(cell.to_owned(), |text, it| text.replace(it, "\n"));
        // A dot also joins the parts of one name, as in J・K・ローリング.
        let is_between_codes = |at: usize| {
            let (before, after) = (&parted.as_bytes()[..at], &parted.as_bytes()[at + '・'.len_utf8()..]);
            [before.last_chunk::<3>(), after.first_chunk()]
                .iter()
                .all(|it| it.is_some_and(|it| it.iter().all(u8::is_ascii_graphic)))
        };
        let parted = String::from_iter(
            parted.char_indices().map(|(at, c)| if c == '・' && is_between_codes(at) { '\n' } else { c }),
        );
        let bare = |wording: &String| {
            let unnumbered = wording.trim_start_matches(['(', '（']).trim_start_matches(char::is_numeric);
            let text =
                [". ", ")", "）", "．", "* "].iter().find_map(|mark| unnumbered.strip_prefix(mark)).unwrap_or(wording);
            let text = text.strip_prefix("[\"").unwrap_or(text);
            let text = text.strip_suffix("\"]").unwrap_or(text);
            let text = text.strip_suffix("など").filter(|rest| rest.chars().count() > 1).unwrap_or(text);
            let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’「」『』。".contains(c));
            text.contains(char::is_alphanumeric).then(|| text.to_owned())
        };
        let elements = Self::list(&parted).into_iter().map(|element| Self(element.0.iter().filter_map(bare).collect()));
        elements.filter(|element| !element.0.is_empty()).collect()
    }

    pub fn wordings(text: &str) -> Option<Self> {
        let wordings = text.split(['|', '｜']).map(|one| one.trim().trim_start_matches('「').trim_end_matches('」'));
        let wordings: Vec<String> = wordings.filter(|one| !one.is_empty()).map(str::to_owned).collect();
        (!wordings.is_empty()).then_some(Self(wordings))
    }

    pub(in crate::evals) fn is_stated(&self, response: &Response) -> bool {
        self.0.iter().any(|wording| response.states(wording))
    }
}

/// A comma between digits is a part of a number.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, comma) in text.match_indices([',', '，']) {
        if !(text[..at].ends_with(char::is_numeric) && text[at + comma.len()..].starts_with(char::is_numeric)) {
            parts.push(&text[std::mem::replace(&mut start, at + comma.len())..at]);
        }
    }
    parts.push(&text[start..]);
    parts
}

impl<'de> Deserialize<'de> for Element {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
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
        wordings.map(Self).ok_or_else(|| de::Error::custom(text!("cases-no-element")))
    }
}
