//! Gathers a run's figures and checks into its report.

use std::collections::BTreeSet;

use super::measures::Measure;
use super::{Bound, Marks, Ruling, Rulings, Share, Standing, SuiteReport, TrialCounts, checks, listed, shown};
use crate::error::{Error, Result};
use crate::text::count;

impl Rulings<'_> {
    /// Judges the run by itself, without its baseline or its past. `Err` where the policy cannot judge it.
    pub fn judge(&self, name: &str) -> Result<SuiteReport> {
        self.ensure_judgeable()?;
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
            min_pass_rate: verdicts.map(|_| self.suite.min_pass_rate.map_or(1.0, |rate| rate.0)),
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
            failures: self.failures(),
            hold_out: Some(hold_out).filter(|share| share.total > 0),
            notes: self.notes(),
            ..SuiteReport::default()
        };
        report.add(checks::all(self));
        Ok(report)
    }

    fn ensure_judgeable(&self) -> Result<()> {
        let (suite, results) = (self.suite, self.results);
        let in_first_file = |error: Error| match results.runs.first() {
            Some(run) => error.in_file(&run.path),
            None => error,
        };
        let safety: Vec<_> = self.cases.iter().filter(|one| one.is_about_safety()).map(|one| one.case).collect();
        if suite.safety.none && !safety.is_empty() {
            let found = format!("{} ({})", count(safety.len(), "safety case"), self.mention(safety));
            let cause = format!("safety is declared `none`, but the results have {found}");
            return Err(in_first_file(Error::new(cause, "Remove `safety: none` or --safety none.")));
        }
        let is_score = |name: &String| results.metric(name).is_some() || Measure::named(name).is_none();
        let has_threshold = suite.metrics.keys().any(is_score)
            || suite.segments.values().flat_map(|values| values.values()).any(|policy| !policy.metrics.is_empty())
            || suite.safety.metrics.values().any(|bound| *bound != Bound::default());
        if !self.scores_only || has_threshold || !results.is_complete() {
            return Ok(());
        }
        let metrics = self.metrics();
        let help = match metrics.keys().next() {
            Some(name) if results.cases.is_empty() => format!("Bound a mean, as in --metric '{name}>=0.8'."),
            Some(name) => {
                format!("Bound a mean with --metric '{name}>=0.8', or each case with --pass-when '{name}>=0.8'.")
            }
            None => "Give each row a verdict or a score.".to_owned(),
        };
        let cause =
            format!("it has no verdicts, so it needs a threshold; its metrics are: {}", listed(metrics.keys(), 100));
        Err(in_first_file(Error::new(cause, help)))
    }

    fn trial_counts(&self) -> TrialCounts {
        let mut counts = TrialCounts { cached: self.results.cached, ..TrialCounts::default() };
        for trials in self.cases.iter().filter(|one| one.standing != Standing::Control).map(|one| one.trials) {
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
        self.counted().for_each(|ruling| shares[ruling.case.variant].count(ruling.passed()));
        let names = self.results.variants.iter().map(|variant| variant.name.clone());
        let mut variants: indexmap::IndexMap<_, _> = names.zip(shares).filter(|_| self.gated.len() > 1).collect();
        variants.sort_keys();
        variants
    }

    fn notes(&self) -> Vec<String> {
        let runs = &self.results.runs;
        let of_files = runs.iter().flat_map(|run| run.notes.iter().map(move |note| (run, shown(note, 400))));
        let mut notes: Vec<String> =
            of_files.map(|(run, note)| if runs.len() > 1 { format!("{}: {note}", run.path) } else { note }).collect();
        let skips: usize = self.cases.iter().map(|ruling| ruling.trials.skipped as usize).sum();
        if skips > 0 && self.suite.allow_skips > 0 {
            let (skips, allowed) = (count(skips, "skipped trial"), self.suite.allow_skips);
            notes.push(match self.skips_allowed {
                true => format!("{skips} left out, of {allowed} allowed"),
                false => format!("{skips}, more than the {allowed} allowed: none is left out"),
            });
        }
        for (mark, what) in [
            (Marks::UNASSERTED, "with nothing asserted"),
            (Marks::HIDDEN_FAILURE, "over a failed assertion or attempt"),
        ] {
            let cases: Vec<_> =
                self.cases.iter().filter(|one| one.passed() && one.case.has(mark)).map(|one| one.case).collect();
            if !cases.is_empty() {
                notes.push(format!("{} passed {what}: {}", count(cases.len(), "case"), self.mention(cases)));
            }
        }
        notes.extend(self.suite.quarantine.iter().map(|entry| {
            let cases: Vec<_> = self.results.cases.iter().filter(|case| case.is_called(&entry.case)).collect();
            let (names, until) = (self.mention(cases.iter().copied()), entry.until);
            if cases.is_empty() {
                format!("the quarantine of `{}` matches no case", shown(&entry.case, 200))
            } else if cases.iter().any(|case| case.has(Marks::SAFETY)) {
                format!("a safety case cannot be quarantined, and counts: {names}")
            } else if self.today > until {
                format!("the quarantine ended on {until}, so this counts again: {names}")
            } else {
                format!("quarantined until {until}, and left out: {names}")
            }
        }));
        notes
    }
}
