//! Thresholds as people write them.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Bound;

/// A share. `90%`, `90` and `0.9` are the same, and a bare 1 is 100%.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct Rate(pub f64);

/// A number, or a percentage, which stands for its hundredth.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "f64")]
pub struct Amount {
    pub value: f64,
    pub is_percent: bool,
}

/// The size of a change: in a metric's own unit, or as a percentage of the value that it changed from.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "Written")]
pub struct Limit {
    /// 5 for `5%`.
    pub size: f64,
    pub is_share: bool,
}

/// `2 of 3`. A case with another number of trials must pass the same share of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written", into = "String")]
pub struct KOfN {
    pub k: u32,
    pub n: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a threshold, such as 90%")]
enum Written {
    Number(f64),
    Text(String),
}

impl Written {
    fn parse<T: FromStr<Err = String>>(self) -> Result<T, String> {
        match self {
            Self::Number(number) => number.to_string().parse(),
            Self::Text(text) => text.parse(),
        }
    }
}

macro_rules! from_written {
    ($($name:ty),*) => {$(
        impl TryFrom<Written> for $name {
            type Error = String;

            fn try_from(written: Written) -> Result<Self, String> {
                written.parse()
            }
        }
    )*};
}
from_written!(Rate, Amount, Limit, KOfN);

/// The number, and whether a percent sign follows it.
fn number(text: &str) -> Option<(f64, bool)> {
    let percent = text.trim().strip_suffix(['%', '％']);
    let value = percent.unwrap_or(text).trim().parse().ok().filter(|value: &f64| value.is_finite())?;
    Some((value, percent.is_some()))
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let share = number(text).map(|(value, percent)| if percent || value > 1.0 { value / 100.0 } else { value });
        let rate = share.filter(|share| (0.0..=1.0).contains(share)).map(Self);
        rate.ok_or_else(|| crate::text!("gate-not-a-rate", text))
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let amount = number(text)
            .map(|(value, is_percent)| Self { value: if is_percent { value / 100.0 } else { value }, is_percent });
        amount.ok_or_else(|| crate::text!("gate-not-a-number", text))
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl From<Amount> for f64 {
    fn from(amount: Amount) -> Self {
        amount.value
    }
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let limit = number(text).filter(|(size, _)| *size >= 0.0).map(|(size, is_share)| Self { size, is_share });
        limit.ok_or_else(|| crate::text!("baseline-bad-limit", text))
    }
}

impl Limit {
    /// In the metric's unit, for a change from this value.
    pub fn of(self, before: f64) -> f64 {
        if self.is_share { self.size / 100.0 * before.abs() } else { self.size }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.size, if self.is_share { "%" } else { "" })
    }
}

impl From<Limit> for Written {
    fn from(limit: Limit) -> Self {
        if limit.is_share { Self::Text(limit.to_string()) } else { Self::Number(limit.size) }
    }
}

impl FromStr for KOfN {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once("of").or_else(|| text.split_once('/'));
        let read = parts.and_then(|(k, n)| Some(Self { k: k.trim().parse().ok()?, n: n.trim().parse().ok()? }));
        read.filter(|read| (1..=read.n).contains(&read.k)).ok_or_else(|| crate::text!("gate-not-k-of-n", text))
    }
}

impl From<KOfN> for String {
    fn from(share: KOfN) -> Self {
        format!("{} of {}", share.k, share.n)
    }
}

/// The schema of a setting that has a short form.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Short<S, F> {
    Short(S),
    Full(F),
}

/// Reads a word or a map. An untagged enum would lose the name and place of a misspelt key.
pub fn short_or_full<'de, D: Deserializer<'de>, T>(deserializer: D) -> Result<T, D::Error>
where
    T: Deserialize<'de> + for<'a> TryFrom<&'a str, Error = String>,
{
    struct Either<T>(PhantomData<T>);
    impl<'de, T: Deserialize<'de> + for<'a> TryFrom<&'a str, Error = String>> Visitor<'de> for Either<T> {
        type Value = T;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("`none`, or a map of settings")
        }

        fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
            T::try_from(word).map_err(E::custom)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(map))
        }
    }
    deserializer.deserialize_any(Either(PhantomData))
}

pub fn names_or_bounds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<IndexMap<String, Bound>, D::Error> {
    struct Either;
    impl<'de> Visitor<'de> for Either {
        type Value = IndexMap<String, Bound>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a list of metrics, or a bound for each")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| names.next_element().transpose()).map(|name| Ok((name?, Bound::default()))).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
            Deserialize::deserialize(MapAccessDeserializer::new(map))
        }
    }
    deserializer.deserialize_any(Either)
}
