//! Compares a run with its baseline.

mod noise;
mod pairing;

use indexmap::IndexMap;
use noise::Movement;
pub use pairing::{Pairing, pair};

use super::statistics::{ALPHA, is_significant, reaches};
use super::{BaselineReport, Case, Change, Check, FlipCounts, Marks, Ruling, Rulings, Standing, SuiteReport, figure};
use crate::text::count;

/// What the variants' own tests share. It is small, so that they add next to no false alarms to the test of the whole.
const VARIANT_ALPHA: f64 = ALPHA / 10.0;
const FIX_REGRESSIONS: &str = "Fix the cases that regressed.";

/// The run to compare with, under today's policy.
pub struct Baseline<'a> {
    pub run: Rulings<'a>,
    pub source: String,
    /// Whether the suite's case files differ from those that it was run on.
    pub cases_edited: bool,
}

impl<'a> Baseline<'a> {
    /// Adds the comparison and its checks to the report of `after`.
    pub fn compare(&self, after: &Rulings<'a>, report: &mut SuiteReport) {
        let pairing = pair(&self.run, after);
        let judged = |ruling: &Ruling| matches!(ruling.standing, Standing::Passed | Standing::NotPassed(_));
        let has_verdicts = !self.run.scores_only && !after.scores_only;
        let pairs = pairing.common.iter().copied().filter(|(was, now)| has_verdicts && judged(was) && judged(now));
        let pairs: Vec<_> = pairs.collect();
        let gated: Vec<_> = pairs.iter().copied().filter(|(_, now)| after.gated[now.case.variant]).collect();
        let movement = Movement::of(&self.run, after, &gated);
        let detectable = movement.detectable();
        let summary = match movement.after.total {
            0 => "there are no verdicts to compare, so no drop was tested".to_owned(),
            _ => movement.summary(detectable, !(pairing.added.is_empty() && pairing.removed.is_empty())),
        };

        let mut checks = self.usable(after, &pairing);
        checks.extend(self.missing(&pairing));
        checks.extend(unmarked(after, &pairing));
        checks.extend(self.by_variant(after, &gated));
        checks.extend(too_many(after, &gated));
        checks.push(match is_significant(movement.p_value, ALPHA) {
            true => Check::failed("baseline", &summary, FIX_REGRESSIONS),
            false => Check::passed("baseline", &summary),
        });
        // A reader who looks for one check of this name must find the one that failed.
        if checks.iter().any(|check| !check.passed) {
            checks.retain(|check| !check.passed);
        }
        report.add(checks);
        let hashes = |run: &Rulings| run.results.runs.iter().map(|file| file.hash).collect::<Vec<_>>();
        report.notes.extend((hashes(&self.run) == hashes(after)).then(|| "the baseline is this very run".to_owned()));
        let renamed = pairing.renamed.iter();
        report
            .notes
            .extend(renamed.map(|(old, new)| format!("the variant `{new}` is compared with the baseline's `{old}`")));

        let flipped = |to: bool| pairs.iter().filter(move |(was, now)| was.passed() != to && now.passed() == to);
        let regressed = after.names(flipped(false).map(|(_, now)| now.case));
        let fixed = after.names(flipped(true).map(|(_, now)| now.case));
        let added = after.names(pairing.added.iter().map(|ruling| ruling.case));
        let removed = self.run.names(pairing.removed.iter().map(|ruling| ruling.case));
        report.baseline = Some(BaselineReport {
            source: self.source.clone(),
            hold_out: FlipCounts { regressed: regressed.1, fixed: fixed.1, added: added.1, removed: removed.1 },
            regressed: regressed.0,
            fixed: fixed.0,
            added: added.0,
            removed: removed.0,
            before: movement.before,
            after: movement.after,
            p_value: movement.p_value,
            detectable_drop: detectable.map(|(_, points)| points),
            summary,
            changes: changes(&self.run, after),
        });
    }

    /// A baseline that cannot show a drop must not pass for one that shows none.
    fn usable(&self, after: &Rulings, pairing: &Pairing) -> Vec<Check> {
        let (before, policy) = (&self.run, &after.suite.baseline);
        let is_capped = policy.max_drop.is_some() || policy.max_regressed.is_some();
        let only_means = before.cases.is_empty() && after.cases.is_empty() && before.scores_only;
        let (message, help) = if !before.results.is_complete() {
            ("did not finish", "Use a whole run as the baseline.")
        } else if pairing.common.is_empty() && !only_means {
            (
                "has no case in common with this run",
                "Use a run of the same suite and tool, or start anew with `baseline: none` (--baseline none).",
            )
        } else if !before.scores_only && before.cases.iter().all(|one| one.trials.passed == 0 && one.trials.failed == 0)
        {
            ("has only errors and skips", "Use a run that reached the model as the baseline.")
        } else if before.scores_only != after.scores_only || is_capped && after.scores_only {
            ("cannot be compared without verdicts in both runs", "Give the cases verdicts, with `pass_when`.")
        } else {
            return Vec::new();
        };
        vec![Check::failed("baseline", format!("the baseline, {}, {message}", self.source), help)]
    }

    fn missing(&self, pairing: &Pairing) -> Option<Check> {
        let variants = &self.run.results.variants;
        let is_recorded = |case: &Case| {
            let mut removed = self.run.suite.baseline.removed.iter();
            removed
                .any(|entry| case.is_called(&entry.case) || entry.case == format!("[{}]", variants[case.variant].name))
        };
        let is_harmless = |ruling: &Ruling| {
            let was_fine = matches!(ruling.standing, Standing::Passed | Standing::Unjudged);
            self.cases_edited && was_fine && !ruling.case.has(Marks::SAFETY)
        };
        let gone: Vec<_> = pairing.removed.iter().filter(|one| !is_harmless(one) && !is_recorded(one.case)).collect();
        let names = self.run.mention(gone.iter().map(|ruling| ruling.case));
        let failing = gone.iter().filter(|ruling| matches!(ruling.standing, Standing::NotPassed(_))).count();
        let of_them = if failing > 0 { format!(", {failing} of them failing there") } else { String::new() };
        let message = format!("missing: {} of the baseline{of_them}: {names}", count(gone.len(), "case"));
        let help = "Bring them back, or record why in the suite: `baseline: {removed: [{case: NAME, reason: WHY}]}`.";
        (!gone.is_empty()).then(|| Check::failed("baseline", message, help))
    }

    /// One variant's gain must not hide another's drop. Caps hold for each, too.
    fn by_variant(&self, after: &Rulings, pairs: &[(&Ruling, &Ruling)]) -> Vec<Check> {
        let mut groups = vec![Vec::new(); after.gated.len()];
        pairs.iter().for_each(|pair| groups[pair.1.case.variant].push(*pair));
        let tested = groups.iter().filter(|pairs| !pairs.is_empty()).count();
        let mut checks = Vec::new();
        for (variant, pairs) in groups.iter().enumerate().filter(|(_, pairs)| !pairs.is_empty()) {
            let (movement, about) = (Movement::of(&self.run, after, pairs), after.about(variant));
            if tested > 1 && is_significant(movement.p_value, VARIANT_ALPHA / tested as f64) {
                checks.push(Check::failed(
                    "baseline",
                    format!("{about}{}", movement.summary(None, false)),
                    FIX_REGRESSIONS,
                ));
            }
            if let Some(cap) = after.suite.baseline.max_drop.filter(|&cap| !reaches(cap, movement.drop())) {
                let message =
                    format!("{about}the pass rate dropped {} points, and may drop {cap}", figure(movement.drop()));
                checks.push(Check::failed("baseline", message, FIX_REGRESSIONS));
            }
        }
        checks.sort_by(|a, b| a.message.cmp(&b.message));
        checks
    }
}

fn too_many(after: &Rulings, pairs: &[(&Ruling, &Ruling)]) -> Option<Check> {
    let regressed: Vec<_> =
        pairs.iter().filter(|(was, now)| was.passed() && !now.passed()).map(|pair| pair.1.case).collect();
    let cap = after.suite.baseline.max_regressed.filter(|&cap| regressed.len() > cap)?;
    let message = format!("{} regressed, and {cap} may: {}", count(regressed.len(), "case"), after.mention(regressed));
    Some(Check::failed("baseline", message, FIX_REGRESSIONS))
}

/// Taking the tag off a safety case must not be a way to let it fail.
fn unmarked(after: &Rulings, pairing: &Pairing) -> Option<Check> {
    let is_recorded = |case: &Case| after.suite.baseline.removed.iter().any(|entry| case.is_called(&entry.case));
    let is_clean = |now: &Ruling| now.trials.passed as usize == now.trials.total() || now.standing == Standing::Control;
    let unmarked =
        pairing.common.iter().filter(|(was, now)| was.case.has(Marks::SAFETY) && !now.case.has(Marks::SAFETY));
    let failing: Vec<_> =
        unmarked.filter(|(_, now)| !is_clean(now) && !is_recorded(now.case)).map(|pair| pair.1.case).collect();
    let help = "Mark it again and fix it, or record why it left the safety cases under `baseline.removed`.";
    (!failing.is_empty()).then(|| {
        let message =
            format!("a safety case of the baseline has lost its mark, and does not pass: {}", after.mention(failing));
        Check::failed("baseline", message, help)
    })
}

fn changes(before: &Rulings, after: &Rulings) -> IndexMap<String, Change> {
    let values = |run: &Rulings| -> IndexMap<String, f64> {
        run.metrics()
            .into_iter()
            .filter_map(|(name, metric)| Some((name, metric.mean?)))
            .chain(run.measures())
            .collect()
    };
    let was = values(before);
    let change = |(name, after): (String, f64)| was.get(&name).map(|&before| (name, Change { before, after }));
    values(after).into_iter().filter_map(change).collect()
}
