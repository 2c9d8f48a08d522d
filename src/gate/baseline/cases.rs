//! Whether the baseline can be compared with, and whether its cases are all still there.

use rustc_hash::FxHashSet;

use super::{Baseline, Pairing, pair};
use crate::gate::{Case, Check, Entries, Marks, Ruling, Rulings, Standing, function_of};
use crate::text;

impl<'a> Baseline<'a> {
    /// A baseline that cannot show a drop must not pass for one that shows none.
    pub(super) fn unusable(&self, after: &Rulings, pairing: &Pairing) -> Option<Check> {
        let (before, policy, source) = (&self.run, &after.suite.baseline, &self.source);
        let is_capped = policy.max_drop.is_some() || policy.max_regressed.is_some();
        let only_means = before.cases.is_empty() && after.cases.is_empty() && before.scores_only;
        let (message, help) = if !before.results.is_complete() {
            (text!("baseline-unfinished", source), text!("baseline-unfinished-help"))
        } else if pairing.common.is_empty() && !only_means {
            (text!("baseline-unrelated", source), text!("baseline-unrelated-help"))
        } else if before.has_only_errors() && !self.is_replaced {
            (text!("baseline-only-errors", source), text!("baseline-only-errors-help"))
        } else if before.scores_only != after.scores_only || is_capped && after.scores_only {
            (text!("baseline-needs-verdicts", source), text!("baseline-needs-verdicts-help"))
        } else {
            return None;
        };
        Some(Check::failed("baseline", message, help))
    }

    pub(super) fn missing(&self, pairing: &Pairing) -> Option<Check> {
        let (count, failing, names) = self.lost(pairing, self.cases_edited, |_| true)?;
        Some(Check::failed(
            "baseline",
            text!("baseline-missing", count, failing, names),
            text!("baseline-missing-help"),
        ))
    }

    /// For a recorded run that need not be the baseline: leaving out the cases that failed in it must not make a pass.
    pub fn dropped_from(&self, after: &Rulings<'a>) -> Option<Check> {
        let pairing = pair(&self.run, after);
        // A model that was tried and given up takes its cases with it.
        let variants: FxHashSet<usize> = pairing.common.iter().map(|(was, _)| was.case.variant()).collect();
        // A filter only takes cases away, so a new one shows that they were edited.
        let is_edited = self.cases_edited || after.suite.baseline.none || !pairing.added.is_empty();
        let (count, failing, names) = self.lost(&pairing, is_edited, |case| variants.contains(&case.variant()))?;
        let message = text!("baseline-dropped", count, failing, names, record = self.source);
        Some(Check::failed("baseline", message, text!("baseline-missing-help")))
    }

    /// The cases that are gone for no known reason: how many, how many of them did not pass, and their names.
    fn lost(
        &self,
        pairing: &Pairing,
        is_edited: bool,
        counts: impl Fn(&Case) -> bool,
    ) -> Option<(usize, usize, String)> {
        let removed = &self.run.suite.baseline.removed;
        let cases = Entries::new(removed.iter().map(|entry| &*entry.case));
        let variants: FxHashSet<&str> =
            removed.iter().filter_map(|entry| entry.case.strip_prefix('[')?.strip_suffix(']')).collect();
        let is_recorded =
            |case: &Case| cases.names(case) || variants.contains(&*self.run.results.variants[case.variant()].name);
        let kept: FxHashSet<u128> = pairing.common.iter().map(|(was, _)| was.case.id).collect();
        let is_unrun =
            |case: &Case| self.unrun_tests.binary_search_by(|it| (**it).cmp(function_of(&case.name))).is_ok();
        let is_harmless = |one: &Ruling| match one.case.has(Marks::SAFETY) && one.standing != Standing::Control {
            // The roster answers for a safety case that no variant has any more.
            true => !kept.contains(&one.case.id),
            false => is_edited && !is_unrun(one.case) && matches!(one.standing, Standing::Passed | Standing::Unjudged),
        };
        let gone = pairing.removed.iter().filter(|one| counts(one.case) && !is_harmless(one) && !is_recorded(one.case));
        let gone: Vec<_> = gone.collect();
        let failing = gone.iter().filter(|one| matches!(one.standing, Standing::NotPassed(_))).count();
        (!gone.is_empty()).then(|| (gone.len(), failing, self.run.mention(gone.iter().map(|one| one.case))))
    }
}

impl Rulings<'_> {
    pub fn has_only_errors(&self) -> bool {
        !self.scores_only && self.cases.iter().all(|one| one.trials().passed == 0 && one.trials().failed == 0)
    }
}
