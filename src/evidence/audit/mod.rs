//! The health of an eval set itself: whether a good result on it would mean anything.

mod graders;
mod hold_out;
mod mix;
mod saturation;

use serde::Serialize;

use super::history::History;
use super::leakage;
use crate::evals::Trial;
use crate::gate::{Check, Leak, Rulings};

#[derive(Debug, Serialize)]
pub struct SuiteAudit {
    pub name: String,
    pub checks: Vec<Finding>,
}

/// All its text is masked, and it names no hold-out case.
#[derive(Debug, Serialize)]
pub struct Finding {
    pub group: &'static str,
    pub name: &'static str,
    pub status: Status,
    /// With the figure, or with the data that is lacking.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Flagged,
    /// It lacks its data.
    Unchecked,
}

/// A finding that has no name yet.
struct Outcome(Status, String, Option<String>);

/// What the audit needs from the trials, and the gate does not keep.
#[derive(Default)]
pub struct Auditor {
    cases: mix::Cases,
    grades: graders::Grades,
}

impl Outcome {
    fn flagged_if(flagged: bool, message: String, help: &str) -> Self {
        if flagged { Self(Status::Flagged, message, Some(help.into())) } else { Self(Status::Passed, message, None) }
    }

    fn unchecked(lack: &str, help: &str) -> Self {
        Self(Status::Unchecked, lack.into(), Some(help.into()))
    }
}

impl From<Check> for Outcome {
    fn from(check: Check) -> Self {
        Self(if check.passed { Status::Passed } else { Status::Flagged }, check.message, check.help)
    }
}

impl Auditor {
    pub fn see(&mut self, trial: &Trial) {
        self.cases.see(trial);
        self.grades.see(trial);
    }

    /// `leaks` is `None` where cases and prompts could not be compared.
    pub fn finish(self, name: &str, run: &Rulings, leaks: Option<&[Leak]>, history: &History) -> SuiteAudit {
        let no_controls = "Add a deliberately broken output with `control: true`, or the tag `negative-control`.";
        let controls = run
            .controls()
            .map_or_else(|| Outcome::unchecked("there are no negative controls", no_controls), Outcome::from);
        let graded = self.grades.compare(run);
        let outcomes = [
            ("leakage", "leakage", Some(leaks.map_or_else(|| no_leak_data(run), |leaks| leakage::check(leaks).into()))),
            ("controls", "controls", Some(controls)),
            ("hold_out", "hold_out_gap", Some(hold_out::gap(run))),
            ("saturation", "stuck_rate", Some(saturation::stuck_rate(run, history))),
            ("saturation", "score_band", Some(saturation::score_band(run))),
            ("saturation", "floors", saturation::floors(run)),
            ("mix", "size", Some(mix::size(run))),
            ("mix", "near_duplicates", Some(self.cases.near_duplicates(run))),
            ("mix", "kinds", Some(self.cases.kinds(run))),
            ("mix", "repeats", Some(mix::repeats(run, &self.grades))),
            ("graders", "judge", Some(graders::judge(run))),
            ("graders", "regraded", Some(graded.regraded())),
            ("graders", "regrade_agreement", Some(graded.regrade_agreement())),
            ("graders", "grader_agreement", Some(graded.grader_agreement())),
        ];
        let finding = |(group, name, outcome): (_, _, Option<Outcome>)| {
            outcome.map(|Outcome(status, message, help)| Finding { group, name, status, message, help })
        };
        SuiteAudit { name: name.to_owned(), checks: outcomes.into_iter().filter_map(finding).collect() }
    }
}

fn no_leak_data(run: &Rulings) -> Outcome {
    if run.suite.prompts.patterns().is_empty() {
        Outcome::unchecked("the suite names no prompts", "List them under the suite's `prompts`.")
    } else {
        let help = "Check the suite's `prompts`, and use a results format that keeps the cases' text.";
        Outcome::unchecked("there are no prompts, or no inputs and expected answers, to compare", help)
    }
}

impl SuiteAudit {
    pub fn count(&self, status: Status) -> usize {
        self.checks.iter().filter(|check| check.status == status).count()
    }
}
