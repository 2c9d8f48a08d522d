//! All that one case asks of an output.

use std::rc::Rc;

use indexmap::IndexMap;

use super::Rubric;
use super::assertions::{Test, quoted};
use super::number::NumberTest;
use crate::error::{Error, Result};
use crate::evals::cases::{Assertion, Axes, Case, CaseFile, Item, Kind};
use crate::evals::response::calculation::Calculation;
use crate::evals::response::{Response, is_abstention};
use crate::evals::sheet::headings::{Headings, UsualAxis};
use crate::message;

pub const FULL_POINTS: u8 = 3;
/// An expected answer of more words or characters is a model answer, which no output repeats to the letter.
const ANSWER_WORDS: usize = 3;
const ANSWER_CHARS: usize = 20;

pub struct Plan<'a> {
    pub case: &'a Case,
    pub checks: Vec<AxisTest>,
    pub elements_axis: Option<String>,
}

#[derive(Clone)]
pub struct AxisTest {
    pub test: Rc<Test>,
    pub axis: Option<String>,
}

/// What the plans of all the cases are made with.
struct Planner<'a> {
    rubric: Option<&'a Rubric>,
    axes: Axes,
    shared: Vec<AxisTest>,
    /// The file's assertions that depend on the case.
    of_each: Vec<&'a Assertion>,
}

impl<'a> Plan<'a> {
    pub fn all(file: &'a CaseFile, rubric: Option<&Rubric>) -> Result<IndexMap<&'a str, Self>> {
        if file.cases.is_empty() {
            return Err(Error::new(message!("cases-none"), message!("cases-none-help")));
        }
        let (of_each, of_all): (Vec<_>, Vec<_>) =
            file.assert.iter().partition(|one| matches!(one.kind, Kind::Similar { to: None, .. }));
        let mut planner = Planner { rubric, axes: Axes::default(), shared: Vec::new(), of_each };
        planner.axes = planner.axes_of(&file.axes)?;
        planner.shared = of_all.into_iter().map(|one| planner.check(one, None)).collect::<Result<_>>()?;
        let plan = |case: &'a Case| {
            let in_case =
                |error: Error| Error::new(message!("cases-in-case", id = case.id, cause = error.cause()), error.help());
            Ok((case.id.as_str(), planner.plan(case).map_err(in_case)?))
        };
        file.cases.iter().map(plan).collect()
    }

    pub fn has_elements(&self) -> bool {
        !(self.case.required.is_empty() && self.case.forbidden.is_empty())
    }

    /// Whether it names anything that an answer must have. An empty output meets every other kind of check.
    pub fn asks_for_something(&self) -> bool {
        let asks = |check: &AxisTest| check.test.checks_content() || matches!(*check.test, Test::Json(_));
        !self.case.required.is_empty() || self.checks.iter().any(asks)
    }

    /// The axes that it grades, each at least once.
    pub fn axes(&self) -> impl Iterator<Item = &String> {
        self.checks
            .iter()
            .flat_map(|check| &check.axis)
            .chain(self.elements_axis.iter().filter(|_| self.has_elements()))
    }
}

impl Planner<'_> {
    /// The axis as the rubric spells it.
    fn axis(&self, written: &Option<String>) -> Result<Option<String>> {
        let Some((axis, rubric)) = written.as_ref().zip(self.rubric) else { return Ok(written.clone()) };
        let found = Headings::of(&rubric.axes).called(axis).first().map(|index| rubric.axes[*index].clone());
        let unknown = || {
            Error::new(message!("grade-unknown-axis", axis), message!("grade-axes-help", axes = rubric.axes.join(", ")))
        };
        found.map(Some).ok_or_else(unknown)
    }

    fn axes_of(&self, named: &Axes) -> Result<Axes> {
        let axis = |named, usual: UsualAxis| {
            let usual = self.rubric.and_then(|rubric| Some(rubric.axes[usual.among(&rubric.axes)?].clone()));
            Ok::<_, Error>(self.axis(named)?.or(usual))
        };
        Ok(Axes {
            values: axis(&named.values, UsualAxis::Accuracy)?,
            sources: axis(&named.sources, UsualAxis::Sourcing)?,
            derivations: axis(&named.derivations, UsualAxis::Logic)?,
            elements: axis(&named.elements, UsualAxis::Accuracy)?,
        })
    }

    fn check(&self, assertion: &Assertion, expected: Option<&str>) -> Result<AxisTest> {
        Ok(AxisTest { test: Rc::new(Test::new(&assertion.kind, expected)?), axis: self.axis(&assertion.axis)? })
    }

    fn plan<'c>(&self, case: &'c Case) -> Result<Plan<'c>> {
        if case.min_points.is_some_and(|points| !(1..=FULL_POINTS).contains(&points)) {
            return Err(Error::new(message!("cases-min-points"), message!("cases-min-points-help")));
        }
        if case.output.is_some() && !case.control {
            return Err(Error::new(message!("cases-own-output"), message!("cases-own-output-help")));
        }
        let own = self.of_each.iter().copied().chain(&case.assert).map(|one| self.check(one, case.expected.as_deref()));
        let mut checks: Vec<AxisTest> = own.collect::<Result<_>>()?;
        let on = |axis: &Option<String>, test| AxisTest { test: Rc::new(test), axis: axis.clone() };
        for item in &case.items {
            let number = || {
                item.amount().filter(|amount| NumberTest::fits(amount)).map(|_| NumberTest::new(item, None)).transpose()
            };
            match (number()?, item.amount()) {
                (Some(number), _) => {
                    refuse_wrong_derivation(item, &number)?;
                    checks.push(on(&self.axes.values, Test::Number(number)));
                }
                (None, Some(text)) => checks.extend(self.answer(&text).map(|test| on(&self.axes.values, test))),
                (None, None) if item.label.is_some() => {
                    return Err(Error::new(message!("cases-no-value"), message!("cases-no-value-help")));
                }
                (None, None) => {}
            }
            if let Some(place) = &item.source {
                checks.push(on(&self.axes.sources, Test::cites(place, number()?)));
            }
        }
        if case.items.iter().any(|item| item.derivation.is_some()) {
            checks.push(on(&self.axes.derivations, Test::Calculation { is_required: false }));
        }
        let expected = case.expected.as_deref().filter(|expected| !is_covered(expected, case, &checks));
        checks.extend(expected.and_then(|expected| self.answer(expected)).map(|test| on(&self.axes.values, test)));
        Ok(Plan { case, checks: [self.shared.clone(), checks].concat(), elements_axis: self.axes.elements.clone() })
    }

    /// Under a rubric, a model answer is for people to compare with.
    fn answer(&self, expected: &str) -> Option<Test> {
        match expected.trim() {
            "" => None,
            expected if is_abstention(expected) => Some(Test::Abstains),
            expected => (self.rubric.is_none() || is_short(expected)).then(|| Test::Expected(expected.to_owned())),
        }
    }
}

fn is_short(answer: &str) -> bool {
    answer.split_whitespace().count() <= ANSWER_WORDS && (answer.is_ascii() || answer.chars().count() <= ANSWER_CHARS)
}

/// Whether the case's other checks say what its expected answer does, so that the answer itself need not be there.
fn is_covered(expected: &str, case: &Case, checks: &[AxisTest]) -> bool {
    let response = Response::new(expected);
    let mut tests = checks.iter().map(|check| &*check.test).filter(|test| test.checks_content());
    let covers = |test: &Test| match test {
        Test::Refuses | Test::Abstains | Test::Similar { .. } => true,
        Test::Number(number) => response.giving(&number.value, number.value.step / 2.0).next().is_some(),
        test => test.fault(&response, 0).is_none(),
    };
    match is_short(expected) {
        true => case.required.iter().any(|element| element.is_stated(&response)) || tests.any(covers),
        false => !case.required.is_empty() || tests.next().is_some(),
    }
}

/// A ground truth that contradicts itself would fail right answers.
fn refuse_wrong_derivation(item: &Item, number: &NumberTest) -> Result<()> {
    let calculation = item.derivation.as_deref().and_then(|written| Calculation::of_derivation(written, number.value));
    let Some(wrong) = calculation.filter(|calculation| !calculation.holds()) else { return Ok(()) };
    let cause = message!(
        "cases-wrong-derivation",
        text = quoted(&wrong.written),
        result = wrong.value(),
        value = item.amount().unwrap_or_default()
    );
    Err(Error::new(cause, message!("cases-wrong-derivation-help")))
}
