//! Holds each metric to its value in the baseline: a paired test, and the limits on its change.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::noise::p_text;
use super::sign_flip::sign_flip_p_value;
use super::{Pair, usage};
use crate::gate::answers::WorseScores;
use crate::gate::checks::segment_metrics;
use crate::gate::statistics::{is_significant, reaches};
use crate::gate::{Bound, Change, Check, MetricPolicy, Ruling, Rulings, ScoreChange, figure, percent};
use crate::messages::Message;
use crate::{message, text};

/// The chance of a false failure that all the metrics share, in a run with no verdicts.
const ALPHA_ALONE: f64 = 0.025;
/// The same where the pass rate is tested too, which takes most of the 5%.
const ALPHA_BESIDE_VERDICTS: f64 = 0.005;
/// The smallest change that counts, as a share of the baseline's mean or the bound, whichever is larger.
const USUAL_MIN_CHANGE: f64 = 0.02;

/// One metric in one variant, on all its cases or those of a segment.
struct Watched<'r, 'a> {
    name: &'a str,
    policy: MetricPolicy,
    variant: usize,
    segment: Option<String>,
    /// Each case that has the score in both runs, with its weight.
    cases: Vec<(&'r Ruling<'a>, Change, f64)>,
    /// For a measure or a stated mean, which no case has a value of.
    whole: Option<Change>,
}

pub struct PairedScores<'r, 'a> {
    after: &'r Rulings<'a>,
    watched: Vec<Watched<'r, 'a>>,
    /// The cases that got worse on some metric.
    worse: FxHashSet<(u128, usize)>,
}

#[derive(Default)]
pub struct Judged {
    pub checks: Vec<Check>,
    pub changes: Vec<ScoreChange>,
    pub notes: Vec<String>,
    /// For each case, the failing metrics on which it got worse.
    pub worse: FxHashMap<(u128, usize), WorseScores>,
}

impl<'r, 'a> PairedScores<'r, 'a> {
    pub fn pair(before: &Rulings, after: &'r Rulings<'a>, pairs: &[Pair<'r, 'a>]) -> Self {
        let earlier: FxHashMap<_, _> = pairs.iter().map(|(was, now)| (now.key(), *was)).collect();
        let was_variant: FxHashMap<_, _> =
            pairs.iter().rev().map(|(was, now)| (now.case.variant(), was.case.variant())).collect();
        let sides = (usage::Side::of(before), usage::Side::of(after));
        let policies = policies(after);
        let mut watched = Vec::new();
        let mut watch = |name: &'a str, policy, variant, segment: Option<&String>, cases: &[&'r Ruling<'a>]| {
            let metrics = before.results.metric(name).zip(after.results.metric(name));
            let paired = |now: &&'r Ruling<'a>| {
                let was = earlier.get(&now.key()).filter(|_| now.is_counted())?;
                let (old, new) = (was.case.scores_of(metrics?.0)?, now.case.scores_of(metrics?.1)?);
                let change = Change { before: old.weighted_sum / old.weight, after: new.weighted_sum / new.weight };
                (change.before.is_finite() && change.after.is_finite()).then_some((*now, change, new.weight))
            };
            let cases: Vec<_> = cases.iter().filter_map(paired).collect();
            let whole = (cases.is_empty() && segment.is_none())
                .then(|| usage::change((&sides.0, was_variant.get(&variant).copied()), (&sides.1, variant), name))
                .flatten();
            watched.push(Watched { name, policy, variant, segment: segment.cloned(), cases, whole });
        };
        let mut variants = after.by_gated_variant();
        // A file of means has no cases, and so no variant.
        variants.extend(after.cases.is_empty().then(|| (0, Vec::new())));
        for (variant, cases) in &variants {
            policies.iter().for_each(|(name, policy)| watch(name, *policy, *variant, None, cases));
        }
        for (segment, cases, metrics) in segment_metrics(after) {
            let mut by_variant = FxHashMap::<usize, Vec<_>>::default();
            cases.into_iter().for_each(|now| by_variant.entry(now.case.variant()).or_default().push(now));
            for (variant, _) in &variants {
                let cases = by_variant.remove(variant).unwrap_or_default();
                metrics.iter().for_each(|(name, policy)| watch(name, *policy, *variant, Some(&segment), &cases));
            }
        }
        let mut worse = FxHashSet::default();
        for metric in &watched {
            let is_loss = |change| metric.direction().is_some_and(|direction| direction.loss(change) > 0.0);
            worse.extend(metric.cases.iter().filter(|it| is_loss(it.1)).map(|(case, ..)| case.key()));
        }
        Self { after, watched, worse }
    }

    pub fn is_worse(&self, now: &Ruling) -> bool {
        self.worse.contains(&now.key())
    }

    pub fn judge(mut self, is_accepted: impl Fn(&Ruling) -> bool) -> Judged {
        let mut judged = Judged::default();
        // A metric whose every case is accepted has been compared all the same.
        let (compared, absent): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.watched).into_iter().partition(|it| it.change().is_some());
        let lacking = absent.iter().filter(|metric| metric.policy.is_capped());
        judged.notes.extend(lacking.map(|metric| text!("baseline-score-absent", metric = self.title(metric))));
        let is_held = !compared.is_empty() || absent.iter().any(|metric| metric.policy.bound() != Bound::default());
        judged.checks.extend(unheld(self.after).filter(|_| !is_held));

        let tests = compared.iter().filter(|metric| metric.is_tested()).count();
        let alpha = if self.after.scores_only { ALPHA_ALONE } else { ALPHA_BESIDE_VERDICTS } / tests.max(1) as f64;
        for mut metric in compared {
            metric.cases.retain(|(case, ..)| !is_accepted(case));
            if let Some(change) = metric.change() {
                self.judge_one(&metric, change, alpha, &mut judged);
            }
        }
        judged
    }

    fn judge_one(&self, metric: &Watched, change: Change, alpha: f64, judged: &mut Judged) {
        let (title, policy) = (self.title(metric), metric.policy);
        let moved = moved(&title, change);
        let mut checks = Vec::new();
        let mut failing = None;
        for (limit, worse) in [(policy.max_drop, Worse::Lower), (policy.max_increase, Worse::Higher)] {
            let Some(limit) = limit else { continue };
            let (loss, setting) = (worse.loss(change), worse.setting());
            let by =
                if limit.is_share && change.before != 0.0 { percent_of(loss, change.before) } else { figure(loss) };
            let is_idle = matches!(worse, Worse::Lower)
                && loss > 0.0
                && !limit.is_share
                && limit.size > 1.0
                && metric.has_only_shares();
            let (holds, limit) = (reaches(limit.of(change.before), loss), limit.to_string());
            checks.push(match holds {
                // `baseline.max_drop` is in points, so 5 is easily written here for 0.05.
                true if is_idle => Check::failed(
                    "baseline",
                    text!("baseline-limit-out-of-reach", moved, limit),
                    text!("gate-rate-above-one-help"),
                ),
                true => Check::passed("baseline", text!("baseline-score-within-limit", moved, setting, limit)),
                false => Check::failed(
                    "baseline",
                    text!("baseline-score-over-limit", moved, by, setting, limit),
                    text!("baseline-score-over-limit-help", setting),
                ),
            });
            failing = failing.or((!holds).then_some(worse));
        }
        let direction = failing.or(metric.direction());
        let losses = || metric.cases.iter().filter_map(|&(_, change, weight)| Some(direction?.loss(change) * weight));
        let (worse, cases) = (losses().filter(|loss| *loss > 0.0).count(), metric.cases.len());
        let p_value = metric.is_tested().then(|| sign_flip_p_value(losses()));
        if let Some((p_value, direction)) = p_value.zip(direction).filter(|_| failing.is_none()) {
            let (loss, least, p) = (direction.loss(change), metric.min_change(change.before), p_text(p_value));
            let passed = |message: Message| Check::passed("baseline", message);
            checks.push(if loss <= 0.0 {
                passed(moved.clone())
            } else if !is_significant(p_value, alpha) {
                passed(message!("baseline-score-chance", moved, p))
            } else if !reaches(loss, least) {
                passed(message!("baseline-score-slight", moved, least = figure(least)))
            } else {
                failing = Some(direction);
                let help = text!("baseline-score-worse-help");
                Check::failed("baseline", text!("baseline-score-worse", moved, worse, cases, p), help)
            });
        } else if cases > 0 && direction.is_none() && !policy.is_capped() {
            judged.notes.push(text!("baseline-score-no-direction", metric = title));
        }
        judged.checks.extend(checks);

        let name: Arc<str> = metric.name.into();
        for (case, change, _) in metric.cases.iter().filter(|it| failing.is_some_and(|worse| worse.loss(it.1) > 0.0)) {
            let known = judged.worse.entry(case.key()).or_default();
            known.extend(known.iter().all(|(other, _)| *other != name).then(|| (name.clone(), *change)));
        }
        judged.changes.push(ScoreChange {
            metric: metric.name.to_owned(),
            variant: self.variant(metric).map(str::to_owned),
            segment: metric.segment.clone(),
            change,
            cases,
            worse,
            p_value,
            passed: failing.is_none(),
        });
    }

    fn variant(&self, metric: &Watched) -> Option<&str> {
        self.after.variant_name(Some(metric.variant).filter(|&it| it < self.after.results.variants.len())?)
    }

    fn title(&self, metric: &Watched) -> String {
        let parts = self.variant(metric).into_iter().chain(metric.segment.as_deref()).chain([metric.name]);
        parts.collect::<Vec<_>>().join(": ")
    }
}

/// The failed check for scores that have limits on their change, no bound, and nothing to be compared with.
pub fn unheld(run: &Rulings) -> Option<Check> {
    let is_capped = run.suite.metrics.values().any(|policy| policy.is_capped());
    let is_bounded = policies(run).values().any(|policy| policy.bound() != Bound::default());
    (run.scores_only && is_capped && !is_bounded)
        .then(|| Check::failed("baseline", text!("baseline-nothing-judged"), text!("baseline-nothing-judged-help")))
}

/// The suite's metrics. A bound under `pass_when` or `safety` gives a score its direction too.
fn policies<'a>(run: &Rulings<'a>) -> IndexMap<&'a str, MetricPolicy> {
    let suite = run.suite;
    let mut policies: IndexMap<_, _> = suite.metrics.iter().map(|(name, policy)| (name.as_str(), *policy)).collect();
    for (name, bound) in suite.pass_when.iter().chain(&suite.safety.metrics).filter(|it| *it.1 != Bound::default()) {
        let policy = policies.entry(name).or_default();
        if policy.bound() == Bound::default() {
            (policy.min, policy.max) = (bound.min, bound.max);
        }
    }
    policies
}

#[derive(Clone, Copy)]
enum Worse {
    Lower,
    Higher,
}

impl Worse {
    /// Negative for a gain. What only rounding tells apart is no change.
    fn loss(self, Change { before, after }: Change) -> f64 {
        match self {
            _ if reaches(before, after) && reaches(after, before) => 0.0,
            Self::Lower => before - after,
            Self::Higher => after - before,
        }
    }

    fn setting(self) -> &'static str {
        match self {
            Self::Lower => "max_drop",
            Self::Higher => "max_increase",
        }
    }
}

impl Watched<'_, '_> {
    fn change(&self) -> Option<Change> {
        let weight: f64 = self.cases.iter().map(|(.., weight)| weight).sum();
        let mean = |side: fn(&Change) -> f64| self.cases.iter().map(|(_, it, own)| side(it) * own / weight).sum();
        if self.cases.is_empty() {
            self.whole
        } else {
            Some(Change { before: mean(|it| it.before), after: mean(|it| it.after) })
        }
    }

    /// A range has none of its own, and takes that of its limit.
    fn direction(&self) -> Option<Worse> {
        let MetricPolicy { min, max, max_drop, max_increase, .. } = self.policy;
        match (min.is_some(), max.is_some(), max_drop.is_some(), max_increase.is_some()) {
            (true, false, ..) => Some(Worse::Lower),
            (false, true, ..) => Some(Worse::Higher),
            (.., true, false) => Some(Worse::Lower),
            (.., false, true) => Some(Worse::Higher),
            _ => None,
        }
    }

    fn has_only_shares(&self) -> bool {
        let changes = self.cases.iter().map(|(_, change, _)| change).chain(&self.whole);
        changes.flat_map(|it| [it.before, it.after]).all(|value| (0.0..=1.0).contains(&value))
    }

    fn is_tested(&self) -> bool {
        !self.cases.is_empty() && self.policy.bound() != Bound::default() && self.direction().is_some()
    }

    fn min_change(&self, before: f64) -> f64 {
        let bounds = [self.policy.min, self.policy.max].into_iter().flatten();
        let scale = bounds.map(|bound| bound.value.abs()).fold(before.abs(), f64::max);
        self.policy.min_change.map_or(USUAL_MIN_CHANGE * scale, |limit| limit.of(before))
    }
}

fn moved(metric: &str, change: Change) -> Message {
    let (from, to) = (figure(change.before), figure(change.after));
    match change.after < change.before {
        _ if from == to => message!("baseline-score-stayed", metric, to),
        true => message!("baseline-score-fell", metric, from, to),
        false => message!("baseline-score-rose", metric, from, to),
    }
}

fn percent_of(loss: f64, before: f64) -> String {
    percent(loss / before.abs())
}
