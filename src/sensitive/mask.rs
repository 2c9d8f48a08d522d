//! Hides sensitive values. Everything that promptflow prints, posts or stores goes through [`mask_document`].
//! Code that cuts or wraps a text calls [`mask`] first, since half a secret is not recognised.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::de::IgnoredAny;

use super::find::{find, merged};
use super::remembered;
use super::value::Value;
use crate::text::{Span, string_literals, string_value};

/// How many strings of a document are remembered as holding nothing to hide.
const MOST_HARMLESS: usize = 1 << 14;

/// The text with the given values hidden. Offsets, columns and line breaks stay where they are.
pub fn hide<'a>(text: &'a str, values: &[Value]) -> Cow<'a, str> {
    if values.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut hidden = String::with_capacity(text.len());
    for value in values {
        hidden.push_str(Span::new(hidden.len(), value.span.start).of(text));
        let rest = Span::new(hidden.len(), value.span.end).of(text);
        hidden.extend(rest.chars().map(|c| match c.len_utf8() {
            _ if c == '\n' || c == '\r' => c,
            1 => '*',
            2 => '·',
            3 => '＊',
            _ => '🞷',
        }));
    }
    hidden.push_str(Span::new(hidden.len(), text.len()).of(text));
    Cow::Owned(hidden)
}

/// The values that the text itself gives away, and those that were seen under a label earlier in the run.
pub fn find_known(text: &str) -> Vec<Value> {
    let mut values = find(text);
    values.extend(remembered::recognise(text));
    merged(values)
}

/// The text with every sensitive value hidden.
pub fn mask(text: &str) -> Cow<'_, str> {
    hide(text, &find_known(text))
}

/// As [`mask`], without what other texts have labelled, so that it does not depend on the order in which they are read.
pub fn mask_alone(text: &str) -> Cow<'_, str> {
    hide(text, &find(text))
}

/// Masks a whole report or stored file. JSON and JSON Lines are masked string by string, so that they stay valid.
pub fn mask_document(document: &str) -> Cow<'_, str> {
    let mut values = serde_json::Deserializer::from_str(document).into_iter::<IgnoredAny>();
    let is_json = document.starts_with(['{', '[']) && values.all(|value| value.is_ok());
    if is_json { mask_json(document) } else { mask(document) }
}

fn mask_json(json: &str) -> Cow<'_, str> {
    let (mut masked, mut done) = (String::new(), 0);
    // A report repeats its keys, its messages and its help many times.
    let mut harmless = FxHashSet::default();
    for literal in string_literals(json) {
        let written = literal.of(json);
        if harmless.contains(written) {
            continue;
        }
        if let Cow::Owned(hidden) = mask(&string_value(written)) {
            masked += &json[done..literal.start];
            // GitHub's runner takes `##[` anywhere in a line for a command.
            masked += &serde_json::Value::from(hidden).to_string().replace("##[", r"##\u005b");
            done = literal.end;
        } else if harmless.len() < MOST_HARMLESS {
            harmless.insert(written);
        }
    }
    if done == 0 { Cow::Borrowed(json) } else { Cow::Owned(masked + &json[done..]) }
}
