//! Gathers a run's figures and checks into its report.

use std::collections::BTreeSet;

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::measures::Measure;
use super::{
    Bound, Marks, Ruling, Rulings, Share, Standing, Suite, SuiteReport, TrialCounts, checks, figure, listed, shown,
};
use crate::error::{Error, Result};
use crate::evals::{Run, likely_bound, shell_word};
use crate::message;

/// Tools write local times with no offset, which can be this far ahead of UTC.
const FURTHEST_ZONE: SignedDuration = SignedDuration::from_hours(15);

impl Suite {
    /// The names that the suite holds to a bound, and so gives a meaning.
    pub fn bounded_metrics(&self) -> impl Iterator<Item = &String> {
        let in_segments = self.segments.values().flat_map(|values| values.values()).flat_map(|one| one.metrics.keys());
        let axes = self.rubric.iter().flat_map(|rubric| &rubric.axes);
        self.metrics
            .keys()
            .chain(self.pass_when.keys())
            .chain(self.safety.metrics.keys())
            .chain(in_segments)
            .chain(axes)
    }

    /// For each metric that every trial must keep to one side of a bound, whether it is from below.
    ///
    /// A ceiling on a mean says only how often, and not that each true is a fault.
    pub fn higher_is_better(&self) -> Vec<(String, bool)> {
        let all = self.pass_when.iter().chain(&self.safety.metrics);
        let one_sided = all.filter(|(_, bound)| bound.min.is_some() != bound.max.is_some());
        one_sided.map(|(name, bound)| (name.clone(), bound.min.is_some())).collect()
    }
}

impl Rulings<'_> {
    /// Judges the run by itself, without its baseline or its past. `Err` where the policy cannot judge it.
    pub fn judge(&self, name: &str) -> Result<SuiteReport> {
        self.ensure_results_can_be_judged()?;
        self.ensure_safety_is_as_declared()?;
        self.ensure_scores_have_a_threshold()?;
        self.ensure_percentages_are_of_shares()?;
        self.ensure_grades_are_on_the_scale()?;
        self.ensure_sheets_agree()?;
        let (results, cases) = (self.results, self.share());
        let verdicts = Some(cases).filter(|_| !self.scores_only);
        let hold_out: Share = self.counted().filter(|one| one.case.has(Marks::HOLD_OUT)).map(Ruling::passed).collect();
        let mut report = SuiteReport {
            name: name.to_owned(),
            tool: Vec::from_iter(results.runs.iter().map(|run| run.tool).collect::<BTreeSet<_>>()).join("+"),
            complete: results.is_complete(),
            files: results.runs.iter().map(|run| run.path.clone()).collect(),
            trials: self.trial_counts(),
            cases,
            pass_rate: verdicts.and_then(Share::rate),
            interval: verdicts.and_then(Share::interval),
            min_pass_rate: verdicts.map(|_| self.suite.pass_rate()),
            variants: self.variant_shares(),
            metrics: self.metrics(),
            measures: self.measures(),
            safety: checks::safety_counts(self),
            segments: checks::segment_shares(self),
            rubric: self.suite.rubric.as_ref().map(|rubric| {
                let is_sound = |one: &Ruling| {
                    let own = one.case.trials;
                    own.passed as usize + own.unjudged as usize == own.total()
                };
                let graded = self.counted().filter_map(|one| Some((one.grades.as_deref()?, is_sound(one))));
                rubric.report(&graded.collect::<Vec<_>>())
            }),
            safety_cases: self.safety_cases(),
            failures: self.failures(),
            hold_out: Some(hold_out).filter(|share| share.total > 0),
            notes: self.notes(),
            ..SuiteReport::default()
        };
        report.add(checks::all(self));
        Ok(report)
    }

    fn ensure_results_can_be_judged(&self) -> Result<()> {
        let latest = Timestamp::now() + FURTHEST_ZONE;
        for run in &self.results.runs {
            // Such results would never grow old, and would seem newer than any change.
            let date = run.started.filter(|started| *started > latest).map(|time| Offset::UTC.to_datetime(time).date());
            if let Some(date) = date.filter(|date| *date > self.today) {
                let error = Error::new(message!("results-future", date), message!("results-future-help"));
                return Err(error.in_file(&run.path));
            }
            if let Some(first) = run.bare_numbers.first().filter(|_| run.interrupted.is_none()) {
                let names = listed(run.bare_numbers.iter().map(|name| shown(name, 200)), 20);
                let bound = shell_word(&format!("{first}{}", likely_bound(first))).into_owned();
                let help = message!("results-bare-numbers-help", bound);
                return Err(Error::new(message!("results-bare-numbers", names), help).in_file(&run.path));
            }
        }
        Ok(())
    }

    fn ensure_safety_is_as_declared(&self) -> Result<()> {
        let cases: Vec<_> = self.cases.iter().filter(|one| one.is_about_safety()).map(|one| one.case).collect();
        if !self.suite.safety.none || cases.is_empty() {
            return Ok(());
        }
        let cause = message!("gate-none-but-found", count = cases.len(), cases = self.mention(cases));
        Err(Error::new(cause, message!("gate-none-but-found-help")))
    }

    /// `80%` is 0.8, which nearly any score out of 5 or 100 would reach.
    fn ensure_percentages_are_of_shares(&self) -> Result<()> {
        let (suite, results) = (self.suite, self.results);
        let in_segments = suite.segments.values().flat_map(|values| values.values()).flat_map(|one| &one.metrics);
        let of_means = suite.metrics.iter().chain(in_segments).map(|(name, policy)| (name, policy.min));
        let of_trials = suite.pass_when.iter().chain(&suite.safety.metrics).map(|(name, bound)| (name, bound.min));
        for (name, min) in of_means.chain(of_trials) {
            let Some(min) = min.filter(|min| min.is_percent && min.value <= 1.0) else { continue };
            let metric = results.metric(name);
            let of_cases = results.cases.iter().filter_map(|case| case.scores_of(metric?));
            let stated = results.runs.iter().flat_map(|run| &run.summary).filter(|(stated, _, _)| stated == name);
            let mut values = of_cases.map(|it| it.weighted_sum / it.weight).chain(stated.map(|(_, mean, _)| *mean));
            // A similarity can pass 1 by a rounding error.
            if let Some(value) = values.find(|value| *value > 1.001) {
                let cause = message!("gate-percent-of-points", name, min = figure(min.value), value = figure(value));
                return Err(Error::new(cause, message!("gate-percent-of-points-help")));
            }
        }
        Ok(())
    }

    /// A sheet's reader names the cell. This is for a rubric over the scores of any other file.
    fn ensure_grades_are_on_the_scale(&self) -> Result<()> {
        let Some(rubric) = &self.suite.rubric else { return Ok(()) };
        for ruling in &self.cases {
            let Some((axis, grade)) = ruling.grades.as_ref().and_then(|grades| rubric.off_the_scale(grades)) else {
                continue;
            };
            let (case, grade, max) = (self.mention([ruling.case]), figure(grade), rubric.max);
            let cause = message!("gate-off-the-scale", case, grade, axis, max);
            return Err(Error::new(cause, message!("gate-off-the-scale-help")));
        }
        Ok(())
    }

    /// Scores say nothing until they are held to something. A file of means is not carried by the files beside it.
    fn ensure_scores_have_a_threshold(&self) -> Result<()> {
        let (suite, results) = (self.suite, self.results);
        let is_score = |name: &String| results.metric(name).is_some() || Measure::named(name).is_none();
        let has_threshold = suite.metrics.keys().any(is_score)
            || suite.segments.values().flat_map(|values| values.values()).any(|policy| !policy.metrics.is_empty())
            || suite.safety.metrics.values().any(|bound| *bound != Bound::default());
        let is_unheld = |run: &&Run| {
            let is_held = run.summary.iter().any(|(name, _, _)| suite.metrics.contains_key(name));
            results.runs.len() > 1 && run.trials == 0 && !run.summary.is_empty() && !is_held
        };
        let (run, metrics): (_, Vec<String>) = match (results.runs.iter().find(is_unheld), results.runs.first()) {
            _ if !results.is_complete() => return Ok(()),
            (Some(run), _) => (run, run.summary.iter().map(|(name, _, _)| shown(name, 200)).collect()),
            (None, Some(run)) if self.scores_only && !has_threshold => (run, self.metrics().into_keys().collect()),
            _ => return Ok(()),
        };
        let help = match metrics.first() {
            Some(name) if run.trials == 0 => message!("gate-bound-a-mean", name),
            Some(name) => {
                message!("gate-bound-mean-or-case", name)
            }
            None => message!("gate-give-verdicts"),
        };
        let cause = message!("gate-needs-threshold", metrics = listed(metrics, 100));
        Err(Error::new(cause, help).in_file(&run.path))
    }

    fn trial_counts(&self) -> TrialCounts {
        let mut counts = TrialCounts { cached: self.results.cached, ..TrialCounts::default() };
        for trials in self.cases.iter().filter(|one| one.standing != Standing::Control).map(|one| one.trials()) {
            counts.total += trials.total();
            counts.passed += trials.passed as usize;
            counts.failed += trials.failed as usize;
            counts.errored += trials.errored as usize;
            counts.skipped += trials.skipped as usize;
            counts.unscored += trials.unscored as usize;
            counts.unjudged += trials.unjudged as usize;
        }
        counts
    }

    fn variant_shares(&self) -> indexmap::IndexMap<String, Share> {
        let mut shares = vec![Share::default(); self.results.variants.len()];
        self.counted().for_each(|ruling| shares[ruling.case.variant()].count(ruling.passed()));
        let named = |(variant, share)| Some((self.variant_name(variant)?.to_owned(), share));
        let mut variants: indexmap::IndexMap<_, _> = shares.into_iter().enumerate().filter_map(named).collect();
        variants.sort_keys();
        variants
    }
}
