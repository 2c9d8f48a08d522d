//! Compares a run with its baseline.

mod accepted;
mod cases;
mod noise;
mod pairing;
mod scores;
mod sign_flip;
mod usage;

use accepted::Accepted;
use noise::Movement;
pub use pairing::{Pairing, pair};
use rustc_hash::FxHashMap;
use scores::PairedScores;
pub use sign_flip::sign_flip_p_value;

use super::answers::{Earlier, has_regressed, output_differs};
use super::statistics::{ALPHA, is_significant, reaches};
use super::{BaselineReport, Check, Excuse, FlipCounts, OutputCounts, Ruling, Rulings, Standing, SuiteReport, figure};
use crate::order::Order;
use crate::text;

/// What the variants' own tests share. It is small, so that they add next to no false alarms to the test of the whole.
const VARIANT_ALPHA: f64 = ALPHA / 10.0;

/// One case in the baseline, and now.
type Pair<'r, 'a> = (&'r Ruling<'a>, &'r Ruling<'a>);

/// The run to compare with, under today's policy.
pub struct Baseline<'a> {
    pub run: Rulings<'a>,
    pub source: String,
    /// Whether the suite's case files differ from those that it was run on.
    pub cases_edited: bool,
    /// The test functions that those files still define and the run lacks, which no edit took out.
    pub unrun_tests: &'a [String],
    /// The entries of `baseline.accepted` that were already there when it was made. They have served their turn.
    pub spent: &'a [Excuse],
    /// Whether the change replaces its files, which is the only way to mend ones without verdicts.
    pub is_replaced: bool,
}

impl<'a> Baseline<'a> {
    /// Completes the report of a run that has no baseline.
    pub fn absent(run: &Rulings, report: &mut SuiteReport) {
        report
            .notes
            .extend((run.suite.limits_change() && !run.suite.baseline.none).then(|| text!("baseline-none-yet")));
        report.add(scores::unheld(run));
        report.answers = run.answers(None, |_| Earlier::default());
    }

    /// Adds the comparison and its checks to the report of `after`.
    pub fn compare(&self, after: &Rulings<'a>, report: &mut SuiteReport) {
        let pairing = pair(&self.run, after);
        let mut common = pairing.common.clone();
        common.retain(|(_, now)| now.standing != Standing::Control);
        let scores = PairedScores::pair(&self.run, after, &common);
        let accepted = Accepted::find(self, after, &common, |(_, now)| scores.is_worse(now));
        let is_accepted = |now: &Ruling| accepted.reason(now).is_some();
        let scores = scores.judge(is_accepted);

        let judged = |ruling: &Ruling| matches!(ruling.standing, Standing::Passed | Standing::NotPassed(_));
        let has_verdicts = !self.run.scores_only && !after.scores_only;
        let pairs: Vec<_> =
            common.iter().copied().filter(|(was, now)| has_verdicts && judged(was) && judged(now)).collect();
        let gated: Vec<_> = pairs.iter().copied().filter(|(_, now)| after.gated[now.case.variant()]).collect();
        let movement = Movement::of(&self.run, after, &gated, is_accepted);
        let detectable = movement.detectable();
        let sets_differ = !(pairing.added.is_empty() && pairing.removed.is_empty());
        let summary = match movement.after.total {
            0 if scores.checks.is_empty() => text!("baseline-no-verdicts"),
            0 => text!("baseline-only-scores"),
            _ => movement.summary(detectable.map(|(cases, _)| cases), sets_differ).into(),
        };

        let mut checks = Vec::from_iter(self.unusable(after, &pairing));
        checks.extend(self.missing(&pairing));
        checks.extend(self.by_variant(after, &gated, &accepted));
        checks.extend(too_many(after, &gated, &accepted));
        if is_significant(movement.p_value, ALPHA) {
            // A safety case cannot be accepted, so the help must not suggest it.
            let mut regressed =
                gated.iter().filter(|(was, now)| has_regressed(was, now) && !is_accepted(now)).peekable();
            checks.push(match regressed.peek().is_some() && regressed.all(|(_, now)| now.danger.is_some()) {
                true => Check::failed("baseline", &summary, text!("baseline-safety-regression-help")),
                false => regression(&summary),
            });
        } else if movement.after.total > 0 || scores.checks.is_empty() {
            checks.push(Check::passed("baseline", &summary));
        }
        checks.extend(scores.checks);
        checks.extend(usage::runaway_cost(&self.run, after, &common));
        report.add(checks);

        let changes = usage::changes(&self.run, after);
        let hashes = |run: &Rulings| run.results.runs.iter().map(|file| file.hash).collect::<Vec<_>>();
        report.notes.extend((hashes(&self.run) == hashes(after)).then(|| text!("baseline-same-run")));
        report.notes.extend(pairing.renamed.iter().map(|(old, new)| text!("baseline-renamed-variant", old, new)));
        report.notes.extend(accepted.notes.iter().cloned().chain(scores.notes));
        report.notes.extend(usage::growth_notes(after, &changes));

        let earlier: FxHashMap<_, _> = common.iter().map(|(was, now)| (now.key(), *was)).collect();
        report.answers = after.answers(Some(&self.run), |now| Earlier {
            ruling: earlier.get(&now.key()).copied(),
            excuse: accepted.reason(now),
            worse_scores: scores.worse.get(&now.key()).cloned().unwrap_or_default(),
        });
        let outputs = || common.iter().filter_map(|(was, now)| output_differs(was, now));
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
            accepted: accepted.report(after),
            outputs: OutputCounts { compared: outputs().count(), changed: outputs().filter(|&it| it).count() },
            before: movement.before,
            after: movement.after,
            p_value: movement.p_value,
            detectable_drop: detectable.map(|(_, points)| points),
            summary,
            scores: scores.changes,
            changes,
        });
    }

    /// One variant's gain must not hide another's drop. Caps hold for each, too.
    fn by_variant(&self, after: &Rulings, pairs: &[Pair], accepted: &Accepted) -> Vec<Check> {
        let mut groups = vec![Vec::new(); after.gated.len()];
        pairs.iter().for_each(|pair| groups[pair.1.case.variant()].push(*pair));
        let tested = groups.iter().filter(|pairs| !pairs.is_empty()).count();
        let mut checks = Vec::new();
        for (variant, pairs) in groups.iter().enumerate().filter(|(_, pairs)| !pairs.is_empty()) {
            let movement = Movement::of(&self.run, after, pairs, |now| accepted.reason(now).is_some());
            let about = after.about(variant);
            if tested > 1 && is_significant(movement.p_value, VARIANT_ALPHA / tested as f64) {
                checks.push(regression(&format!("{about}{}", movement.summary(None, false))));
            }
            if let Some(cap) = after.suite.baseline.max_drop.filter(|&cap| !reaches(cap, movement.drop())) {
                checks
                    .push(regression(&(about + &text!("baseline-over-max-drop", drop = figure(movement.drop()), cap))));
            }
        }
        checks.order_by(|a, b| a.message.cmp(&b.message));
        checks
    }
}

impl Ruling<'_> {
    /// Tells it from the other cases of its run, negative controls aside.
    fn key(&self) -> (u128, usize) {
        (self.case.id, self.case.variant())
    }
}

fn regression(message: &str) -> Check {
    Check::failed("baseline", message, text!("baseline-regression-help"))
}

fn too_many(after: &Rulings, pairs: &[Pair], accepted: &Accepted) -> Option<Check> {
    let regressed = pairs.iter().filter(|(was, now)| was.passed() && !now.passed() && accepted.reason(now).is_none());
    let regressed: Vec<_> = regressed.map(|(_, now)| now.case).collect();
    let (count, cap) = (regressed.len(), after.suite.baseline.max_regressed.filter(|&cap| regressed.len() > cap)?);
    let brief = text!("baseline-over-max-regressed", count, cap);
    let check = regression(&format!("{brief}: {}", after.mention(regressed)));
    Some(Check { brief: Some(brief), ..check })
}
