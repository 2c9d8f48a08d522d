//! The change in what belongs to a whole run: cost, tokens, latency, and means that a file only states.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Pair;
use crate::gate::measures::{Measure, mean_score, spelled_out};
use crate::gate::statistics::reaches;
use crate::gate::{Change, Check, MetricPolicy, Ruling, Rulings, figure};
use crate::text;

/// A cost, token count or latency that grows so many times is worth a note, where nothing limits it.
const NOTABLE_GROWTH: f64 = 2.0;
/// A cost that grows so many times fails, where the suite sets no limit on cost. Tokens and latency have no such
/// limit: they are a price only through the cost, and a cached baseline takes no time.
const RUNAWAY_GROWTH: f64 = 5.0;

/// Each metric and measure that both runs have.
pub fn changes(before: &Rulings, after: &Rulings) -> IndexMap<String, Change> {
    let was = values(before);
    let change = |(name, after): (String, f64)| was.get(&name).map(|&before| (name, Change { before, after }));
    values(after).into_iter().filter_map(change).collect()
}

fn values(run: &Rulings) -> IndexMap<String, f64> {
    run.metrics().into_iter().filter_map(|(name, metric)| Some((name, metric.mean?))).chain(run.measures()).collect()
}

/// One run, gone through once however many variants it has.
pub struct Side<'r, 'a> {
    run: &'r Rulings<'a>,
    by_variant: OnceCell<Vec<Vec<&'r Ruling<'a>>>>,
    whole: OnceCell<(IndexMap<String, f64>, usize)>,
}

impl<'r, 'a> Side<'r, 'a> {
    pub fn of(run: &'r Rulings<'a>) -> Self {
        Self { run, by_variant: OnceCell::new(), whole: OnceCell::new() }
    }

    /// The value, and the number of trials behind it.
    fn in_variant(&self, variant: usize, name: &str) -> Option<(f64, usize)> {
        let usage = &self.run.results.variants.get(variant)?.usage;
        let cases = self.by_variant.get_or_init(|| self.run.by_variant())[variant].iter().copied();
        let measured = match self.run.results.metric(name) {
            Some(score) => mean_score(score, cases),
            None => Measure::named(name)?.of(cases, &[usage]),
        };
        Some((measured.value.filter(|_| usage.trials > 0)?, usage.trials))
    }

    fn in_whole(&self, name: &str) -> Option<(f64, usize)> {
        let trials = || self.run.counted().map(|one| one.trials().total()).sum();
        let (values, trials) = self.whole.get_or_init(|| (values(self.run), trials()));
        Some((*values.get(name)?, *trials))
    }
}

/// In one variant where both runs know its usage, and otherwise in the whole runs, as with a record. A variant
/// that the baseline lacks is held to the whole of it.
/// The baseline's total is scaled to today's number of trials, so that adding cases is no increase.
pub fn change(before: (&Side, Option<usize>), after: (&Side, usize), name: &str) -> Option<Change> {
    let name = if after.0.run.results.metric(name).is_some() { name } else { spelled_out(name) };
    let earlier = || before.1.map_or_else(|| before.0.in_whole(name), |variant| before.0.in_variant(variant, name));
    let by_variant = || earlier().zip(after.0.in_variant(after.1, name));
    let in_whole = || before.0.in_whole(name).zip(after.0.in_whole(name));
    let ((old, old_trials), (new, new_trials)) = by_variant().or_else(in_whole)?;
    let is_total = Measure::named(name).is_some() && name.contains("_total") && old_trials > 0 && new_trials > 0;
    Some(Change { before: if is_total { old * new_trials as f64 / old_trials as f64 } else { old }, after: new })
}

pub fn growth_notes<'r>(after: &'r Rulings, changes: &'r IndexMap<String, Change>) -> impl Iterator<Item = String> {
    ["cost", "tokens", "latency"].into_iter().filter_map(|kind| {
        let is_limited =
            after.suite.metrics.iter().any(|(name, it)| name.starts_with(kind) && it.max_increase.is_some());
        let metric = spelled_out(kind);
        let change = changes.get(metric).filter(|it| it.before > 0.0 && it.after >= it.before * NOTABLE_GROWTH)?;
        (!is_limited).then(|| text!("baseline-usage-grew", metric, times = times(*change), kind))
    })
}

fn times(change: Change) -> String {
    figure((change.after / change.before * 10.0).round() / 10.0)
}

/// The failed check for the first variant whose trials cost many times what they did.
pub fn runaway_cost(before: &Rulings, after: &Rulings, pairs: &[Pair]) -> Option<Check> {
    let limits_cost = |(name, it): (&String, &MetricPolicy)| {
        name.starts_with("cost") && (it.max.is_some() || it.max_increase.is_some())
    };
    if after.suite.metrics.iter().any(limits_cost) {
        return None;
    }
    let (sides, name) = ((Side::of(before), Side::of(after)), spelled_out("cost"));
    // A record knows only the whole run's cost, which another variant would raise.
    let is_alike = before.results.variants.len() == after.results.variants.len();
    let variants: BTreeMap<_, _> = pairs.iter().map(|(was, now)| (now.case.variant(), was.case.variant())).collect();
    variants.into_iter().filter(|(now, _)| after.gated[*now]).find_map(|(now, was)| {
        let is_known = is_alike || sides.0.in_variant(was, name).is_some();
        let cost = change((&sides.0, Some(was)), (&sides.1, now), name).filter(|_| is_known)?;
        (cost.before > 0.0 && reaches(cost.after, cost.before * RUNAWAY_GROWTH)).then(|| {
            let (from, to, times) = (figure(cost.before), figure(cost.after), times(cost));
            let message = after.about(now) + &text!("baseline-cost-runaway", from, to, times);
            let percent = figure((cost.after / cost.before).ceil() * 100.0);
            Check::failed("baseline", message, text!("baseline-cost-runaway-help", percent))
        })
    })
}
