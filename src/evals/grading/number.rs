//! The assertion that an output gives a number: anywhere, or for a named item.

use serde_json::Value;

use super::assertions::quoted;
use crate::error::{Error, Result};
use crate::evals::cases::{Element, Item};
use crate::evals::response::figures::Figure;
use crate::evals::response::items::{Given, ItemSearch};
use crate::evals::response::{Response, plain};
use crate::evals::values::{members, owned_text, short_name};
use crate::message;
use crate::messages::Message;
use crate::text::numbers::{self, Number, Unit};

const KEYS: [&str; 5] = ["label", "value", "unit", "period", "tolerance"];
/// How many of the figures that were found a failure shows.
const SHOWN_FIGURES: usize = 4;

pub struct NumberTest {
    expected: Message,
    pub value: Number,
    /// What it counts, such as days.
    counter: Option<usize>,
    tolerance: Option<f64>,
    item: Option<(String, ItemSearch)>,
}

impl NumberTest {
    pub fn of_assertion(written: &Value) -> Result<Self> {
        if let Some((key, _)) = members(written).find(|(key, _)| !KEYS.contains(key)) {
            return Err(Error::new(message!("grade-number-key", key), message!("grade-number-help")));
        }
        let text = |key| owned_text(&written[key]);
        let label = serde_json::from_value::<Option<Element>>(written["label"].clone())
            .map_err(|fault| Error::new(fault.to_string(), message!("grade-number-help")))?;
        let value = if written.is_object() { text("value") } else { owned_text(written) };
        Self::new(
            &Item { label, value, unit: text("unit"), period: text("period"), ..Item::default() },
            text("tolerance"),
        )
    }

    /// A tolerance in percent is a share of the value, or points where the value is a percentage itself.
    pub fn new(item: &Item, margin: Option<String>) -> Result<Self> {
        let amount = item.amount().unwrap_or_default();
        let (mut value, counter) = read(&amount)?;
        let tolerance = margin.as_deref().map(read).transpose()?.map(|(tolerance, _)| {
            let is_relative = tolerance.unit == Some(Unit::Percent) && value.unit != Some(Unit::Percent);
            if is_relative { value.value * tolerance.value / 100.0 } else { tolerance.value }.abs()
        });
        let named = item
            .label
            .as_ref()
            .map(|Element(labels)| (labels[0].clone(), ItemSearch::new(labels, item.period.as_deref())));
        if named.as_ref().is_some_and(|(_, item)| item.is_loss) {
            value.value = -value.value.abs();
        }
        let words: Vec<&str> = [item.period.as_deref(), named.as_ref().map(|(label, _)| &**label), Some(&amount)]
            .into_iter()
            .flatten()
            .collect();
        let expected = match margin {
            Some(margin) => message!("grade-within", value = words.join(" "), margin),
            None => message!("grade-plain", text = words.join(" ")),
        };
        Ok(Self { expected, value, counter, tolerance, item: named })
    }

    /// Whether a value is an amount, and not a text or a date that has digits in it.
    pub fn fits(amount: &str) -> bool {
        let response = Response::new(amount);
        let mut amounts = response.figures().amounts();
        let is_most = |figure: &Figure| {
            figure.counter.is_some() || response.figures().written(figure).len() + 6 >= plain(amount).len()
        };
        numbers::parse(amount).is_some() || amounts.next().is_some_and(is_most) && response.figures().all().count() == 1
    }

    fn counts_alike(&self, figure: &Figure) -> bool {
        self.counter.zip(figure.counter).is_none_or(|(ours, theirs)| ours == theirs)
    }

    /// Where the output names the item.
    pub fn place(&self, response: &Response) -> Option<usize> {
        Some(self.item.as_ref()?.1.find(response.figures(), &self.value).ok()?.first()?.at)
    }

    pub fn fault(&self, response: &Response) -> Option<Message> {
        let figures = response.figures();
        let found = match &self.item {
            None => {
                let mut giving = response.giving(&self.value, self.tolerance.unwrap_or(0.0));
                if giving.any(|figure| !figure.is_denied && self.counts_alike(figure)) {
                    return None;
                }
                return Some(message!("grade-expected", expected = self.expected, got = quoted(&response.text)));
            }
            Some((label, item)) => {
                let show = |given: &[Given]| {
                    let shown = given.iter().take(SHOWN_FIGURES).map(|one| {
                        let is_unsigned_loss = one.number.value < 0.0 && one.figure.written.value > 0.0;
                        format!("{}{}", if is_unsigned_loss { "△" } else { "" }, figures.written(one.figure))
                    });
                    short_name(&shown.collect::<Vec<_>>().join(", "))
                };
                match item.find(figures, &self.value) {
                    Ok(given) if given.iter().all(|one| self.is_right(one)) => return None,
                    Ok(given) => message!("grade-found", found = show(&given)),
                    Err(others) if others.is_empty() => {
                        message!("grade-found-no-figure", label, got = quoted(&response.text))
                    }
                    Err(others) => message!("grade-found-other-period", found = show(&others)),
                }
            }
        };
        Some(message!("grade-expected-found", expected = self.expected, found))
    }

    fn is_right(&self, given: &Given) -> bool {
        let is_near = self.tolerance.map_or_else(
            || given.number.rounds_like(&self.value),
            |tolerance| given.number.is_within(&self.value, tolerance),
        );
        is_near && self.counts_alike(given.figure)
    }
}

fn read(text: &str) -> Result<(Number, Option<usize>)> {
    let response = Response::new(text);
    match (numbers::parse(text), response.figures().all().as_slice()) {
        (Some(number), _) => Ok((number, None)),
        (None, [figure]) => Ok((figure.signed(), figure.counter)),
        _ => Err(Error::new(message!("grade-not-one-number", text = quoted(text)), message!("grade-number-help"))),
    }
}
