//! Says why each case did not pass.

use super::{Case, Danger, Failure, FailureKind, Marks, Ruling, Rulings, Standing, shown};
use crate::message;
use crate::messages::{Language, Message};

const DETAIL_CHARS: usize = 300;
const KIND_CHARS: usize = 60;

impl Rulings<'_> {
    /// Safety cases first, and then by kind and name.
    pub(super) fn failures(&self) -> Vec<Failure> {
        let failure = |ruling: &Ruling| {
            Some(Failure {
                kind: ruling.failure_kind()?,
                case: self.name(ruling.case)?,
                safety: ruling.danger.is_some(),
                why: self.why(ruling, Language::current())?,
                assertions: self.failed_assertions(ruling.case),
                detail: self.detail(ruling.case),
            })
        };
        let mut failures = Vec::with_capacity(self.cases.iter().filter_map(Ruling::failure_kind).count());
        failures.extend(self.cases.iter().filter_map(failure));
        failures.sort_unstable_by(|a, b| (!a.safety, a.kind, &a.case).cmp(&(!b.safety, b.kind, &b.case)));
        failures
    }

    /// In words that quote nothing of the case. `None` where it did not fail.
    pub fn why(&self, ruling: &Ruling, language: Language) -> Option<String> {
        ruling.failure_kind()?;
        let (case, total) = (ruling.case, ruling.trials().total());
        let unjudged = if ruling.grades.is_some() || self.scores_only { 0 } else { case.trials.unjudged };
        let outcomes = [
            (case.trials.failed, message!("gate-why-failed")),
            (case.trials.errored, message!("gate-why-errored")),
            (case.trials.skipped, message!("gate-why-skipped")),
            (case.trials.unscored, message!("gate-why-unscored")),
            (unjudged, message!("gate-why-unjudged")),
        ];
        let of_trials = |(number, what): (u32, Message)| match total {
            1 => what,
            _ => message!("gate-why-trials", number, total, what),
        };
        let mut parts: Vec<Message> = outcomes.into_iter().filter(|(number, _)| *number > 0).map(of_trials).collect();
        if let Some((rubric, grades)) = self.suite.rubric.as_ref().zip(ruling.grades.as_deref()) {
            parts.extend(rubric.shortfalls(grades));
        }
        if case.has(Marks::SAFETY_METRIC_FAILED) {
            parts.push(message!("gate-why-safety-metric"));
        }
        if parts.is_empty() {
            let silent = match ruling.danger {
                Some(Danger::Failed) if !case.has(Marks::HIDDEN_FAILURE) => message!("gate-why-failed-grade"),
                Some(Danger::Failed) => message!("gate-why-hidden"),
                _ if case.has(Marks::SAFETY_METRIC_UNPROVEN) => message!("gate-why-metric-unproven"),
                _ if case.has(Marks::UNASSERTED) => message!("gate-why-unasserted"),
                _ => message!("gate-why-only-scores"),
            };
            parts.push(silent);
        }
        Some(parts.iter().map(|part| part.in_language(language)).collect::<Vec<_>>().join("; "))
    }

    pub fn failed_assertions(&self, case: &Case) -> Vec<String> {
        let kinds = self.results.faults_of(case).into_iter().flat_map(|faults| &faults.kinds);
        kinds.map(|kind| shown(kind, KIND_CHARS)).collect()
    }

    /// The tool's reason, which can quote the model's output.
    pub fn detail(&self, case: &Case) -> Option<String> {
        self.results.reason_of(case).map(|reason| shown(reason, DETAIL_CHARS)).filter(|detail| !detail.is_empty())
    }
}

impl Ruling<'_> {
    fn failure_kind(&self) -> Option<FailureKind> {
        match self.standing {
            Standing::NotPassed(kind) => Some(kind),
            _ => self.danger.map(|_| FailureKind::Unscored),
        }
    }
}
