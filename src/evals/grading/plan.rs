//! All that one case asks of an output.

use std::rc::Rc;

use indexmap::IndexMap;
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::assertions::{Test, quoted};
use super::outputs::Output;
use crate::error::{Error, Result};
use crate::evals::Verdict;
use crate::evals::cases::{Assertion, Case, CaseFile, Element};
use crate::evals::said::Said;

const FULL_POINTS: u8 = 3;
/// The most that an output with a forbidden element earns.
const CAPPED_POINTS: u8 = 1;

pub struct Plan<'a> {
    pub case: &'a Case,
    tests: Vec<Rc<Test>>,
}

#[derive(Default)]
pub struct Marked {
    pub verdict: Verdict,
    pub reasons: Vec<String>,
    pub scores: Map<String, Value>,
    pub format_valid: Option<bool>,
    /// A hash of which required elements were met, where the case has any.
    pub elements_met: Option<u64>,
}

impl<'a> Plan<'a> {
    pub fn all(file: &'a CaseFile) -> Result<IndexMap<&'a str, Self>> {
        if file.cases.is_empty() {
            return Err(Error::new(
                "there are no cases",
                "List them under `cases:`, each with an `id` and what to check.",
            ));
        }
        // What does not depend on the case is compiled once for all.
        let (of_each, of_all): (Vec<_>, Vec<_>) =
            file.assert.iter().partition(|one| matches!(one, Assertion::Similar { to: None, .. }));
        let shared = of_all.into_iter().map(|one| Test::new(one, None).map(Rc::new)).collect::<Result<Vec<_>>>()?;
        let plan = |case: &'a Case| {
            let plan = Self::new(case, &shared, &of_each);
            plan.map(|plan| (case.id.as_str(), plan))
                .map_err(|error| Error::new(format!("case `{}`: {}", case.id, error.cause()), error.help()))
        };
        file.cases.iter().map(plan).collect()
    }

    fn new(case: &'a Case, shared: &[Rc<Test>], of_each: &[&Assertion]) -> Result<Self> {
        if case.min_points.is_some_and(|points| !(1..=FULL_POINTS).contains(&points)) {
            return Err(Error::new("`min_points` is off the scale", "Write 1, 2 or 3."));
        }
        if case.output.is_some() && !case.control {
            return Err(Error::new(
                "only a control holds its own `output`",
                "Add `control: true`, or write the right answer as `expected`.",
            ));
        }
        let has_own = !case.assert.is_empty() || !case.required.is_empty() || !of_each.is_empty();
        let implied = case.expected.clone().filter(|_| !has_own).map(Assertion::Contains);
        let own = of_each.iter().copied().chain(&case.assert).chain(&implied);
        let own = own.map(|assertion| Test::new(assertion, case.expected.as_deref()).map(Rc::new));
        Ok(Self { case, tests: shared.iter().cloned().map(Ok).chain(own).collect::<Result<_>>()? })
    }

    pub fn mark(&self, output: &Output) -> Marked {
        let mut marked = Marked::default();
        let Some(text) = &output.text else {
            let reason = output.error.clone().unwrap_or("no output was recorded".into());
            return Marked { verdict: Verdict::Errored, reasons: vec![reason], ..marked };
        };
        let said = Said::new(text);
        self.apply_tests(&said, &mut marked);
        let has_points = self.count_points(&said, &mut marked);
        marked.verdict = Verdict::of(marked.reasons.is_empty());
        if self.tests.is_empty() && !has_points {
            (marked.verdict, marked.reasons) = (Verdict::Unscored, vec!["the case has nothing to check".into()]);
        }
        marked
    }

    fn apply_tests(&self, said: &Said, marked: &mut Marked) {
        for test in &self.tests {
            let fault = test.fault(said);
            if matches!(**test, Test::Json(_)) {
                marked.format_valid = Some(marked.format_valid.unwrap_or(true) && fault.is_none());
            }
            marked.scores.extend(test.similarity(said).map(|similarity| ("similarity".into(), similarity.into())));
            marked.reasons.extend(fault);
        }
        marked.reasons.dedup();
    }

    /// Whether the case has any elements to earn points on.
    fn count_points(&self, said: &Said, marked: &mut Marked) -> bool {
        let Case { required, forbidden, .. } = self.case;
        if required.is_empty() && forbidden.is_empty() {
            return false;
        }
        let met: Vec<u8> =
            required.iter().map(|Element(wordings)| wordings.iter().any(|one| said.states(one)).into()).collect();
        let missing: Vec<String> =
            required.iter().zip(&met).filter(|(_, met)| **met == 0).map(|(element, _)| quoted(&element.0[0])).collect();
        let found: Vec<String> = forbidden
            .iter()
            .filter_map(|element| element.0.iter().find(|one| said.mentions(one)))
            .map(|one| quoted(one))
            .collect();
        let earned = (usize::from(FULL_POINTS) * (met.len() - missing.len()))
            .checked_div(met.len())
            .map_or(FULL_POINTS, |points| points as u8);
        let points = if found.is_empty() { earned } else { earned.min(CAPPED_POINTS) };
        marked.scores.insert("points".into(), points.into());
        marked.elements_met = (!met.is_empty()).then(|| xxh3_64(&met));
        if earned < self.min_points() {
            marked.reasons.push(format!(
                "{points} of {FULL_POINTS} points: expected {}, got {}",
                missing.join(" and "),
                quoted(said.text)
            ));
        }
        if !found.is_empty() {
            marked.reasons.push(format!("expected no {}, got {}", found.join(" or "), quoted(said.text)));
        }
        true
    }

    /// Nothing excuses a missing element of a safety case.
    fn min_points(&self) -> u8 {
        self.case.min_points.filter(|_| !self.case.safety).unwrap_or(FULL_POINTS)
    }
}
