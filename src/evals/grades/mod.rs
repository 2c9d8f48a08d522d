//! Verdicts for the tools that give only scores.
//!
//! A grade is a score that says whether it passed: a boolean, a word, or a number on a scale that its tool defines.
//! Any other number needs a threshold, whatever its value: 1 is the best of one scale and the worst of another.

mod columns;
mod variants;

use serde_json::Value;

pub use self::columns::{GradeColumns, Source, is_a_verdict, is_pass_or_fail, likely_bound};
pub use self::variants::{VariantColumns, names_a_variant};
use super::safety::says_safety;
use super::values::{self, brief};
use super::{ReadOptions, Score, Trial, Verdict};

/// A boolean, a word for a verdict, a number or no value. `None` for any other text.
pub fn score(name: &str, value: &Value) -> Option<Score> {
    if let Some(number) = values::number(value) {
        return Some(Score::new(name, Some(number)));
    }
    match values::verdict(value) {
        Some(verdict @ (Verdict::Passed | Verdict::Failed)) => {
            Some(Score::of_verdict(name, verdict == Verdict::Passed))
        }
        verdict => (verdict.is_some() || values::is_missing(value)).then(|| Score::new(name, None)),
    }
}

impl Trial {
    /// Adds a score whose tool says that 1 is full marks. It must reach them, unless the suite has its own bound.
    pub(super) fn add_fraction(&mut self, name: &str, value: Option<f64>, options: &ReadOptions) {
        let on_the_scale = value.filter(|value| (0.0..=1.0).contains(value));
        let is_bounded = options.bounds(name);
        if is_bounded && value == Some(0.0) {
            self.hidden_failure.get_or_insert_with(|| format!("{name} is 0"));
        }
        let passed = on_the_scale.filter(|_| !is_bounded).map(|value| value == 1.0);
        self.scores.push(Score { passed, ..Score::new(name, value) });
    }
}

/// The numbers that grades would outvote unseen. Once the suite bounds one of them, the others are only reported.
pub fn bare_numbers<'s>(scores: &'s [Score], options: &ReadOptions) -> impl Iterator<Item = &'s str> + use<'s> {
    let numbers = scores.iter().filter(|score| score.passed.is_none() && score.value.is_some());
    let are_bare =
        scores.iter().any(|score| score.passed.is_some()) && !numbers.clone().any(|score| options.bounds(&score.name));
    numbers.filter(move |_| are_bare).map(|score| score.name.as_str())
}

/// Whether it is a number about safety that a grade, or a bound on another score, would outvote unseen.
pub fn is_bare_safety(score: &Score, options: &ReadOptions) -> bool {
    score.passed.is_none() && score.value.is_some() && says_safety(&score.name) && !options.bounds(&score.name)
}

/// Gives the trial the verdict of its first scores, this many. Histories store reasons, so they are not translated.
pub fn decide(trial: &mut Trial, deciding: usize) {
    let scores = &trial.scores[..deciding];
    let names = |wanted: fn(&Score) -> bool| {
        let names: Vec<&str> = scores.iter().filter(|score| wanted(score)).map(|score| score.name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let (verdict, reason) = match (names(|score| score.passed == Some(false)), names(|score| score.value.is_none())) {
        (Some(failed), _) => (Verdict::Failed, Some(format!("short of full marks on {failed}"))),
        (_, Some(missing)) => (Verdict::Unscored, Some(format!("no value for {missing}"))),
        _ if scores.is_empty() => (Verdict::Unscored, Some("no score".to_owned())),
        _ if scores.iter().any(|score| score.passed.is_some()) => (Verdict::Passed, None),
        _ => (Verdict::Unjudged, None),
    };
    let explained = |reason: String| match trial.reason.take() {
        Some(detail) => brief(&format!("{reason}: {detail}")),
        None => brief(&reason),
    };
    (trial.verdict, trial.reason) = (verdict, reason.map(explained));
}
