//! Finds the outputs that were made for an earlier input of their case. They say nothing about the present one.

use super::outputs::Output;
use crate::evals::cases::Case;
use crate::evals::response::plain;
use crate::order::Order;
use crate::sensitive;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// The case or the output has no input to compare.
    Unknown,
    Same,
    /// The recorded input holds the case's and more, as a whole prompt does.
    Within,
    Other,
}

impl Fit {
    pub fn of(case: &Case, output: &Output) -> Self {
        if output.input.is_empty() {
            return Self::Unknown;
        }
        let wanted = case.inputs();
        if wanted == output.input {
            return Self::Same;
        }
        // Stored results hold no secrets, so none is compared.
        let parts = |texts: &[String]| {
            let mut parts: Vec<String> = without_secrets(texts).into_iter().map(plain).collect();
            parts.order_by(Ord::cmp);
            parts
        };
        let (wanted, recorded) = (parts(&wanted), parts(&output.input));
        let is_within =
            |these: &[String], those: &[String]| these.iter().all(|one| those.iter().any(|it| it.contains(one)));
        match wanted.is_empty() {
            true => Self::Unknown,
            // A runner may save only some of the variables.
            _ if recorded.iter().all(|part| wanted.contains(part)) => Self::Same,
            _ if is_within(&wanted, &recorded) => Self::Within,
            _ => Self::Other,
        }
    }
}

/// The parts around each secret or personal value. A masked text would not be found in a prompt that it leaked into.
pub(super) fn without_secrets(texts: &[String]) -> Vec<&str> {
    let mut parts = Vec::new();
    for text in texts {
        let mut start = 0;
        for span in sensitive::find_known(text).into_iter().map(|value| value.span.range()) {
            parts.push(&text[start..span.start]);
            start = span.end;
        }
        parts.push(&text[start..]);
    }
    parts.retain(|part| !part.trim().is_empty());
    parts
}
