//! Tokens, cost, latency and format validity, kept in bounded memory.

use rustc_hash::FxHashMap;

use super::Share;
use crate::evals::Trial;

/// Values that agree in their top 13 bits of mantissa share a bucket. Whole numbers to 16,384 each have their own.
const DROPPED_BITS: u32 = 52 - 13;
/// No model answers sooner.
const FASTEST_CALL_MS: f64 = 50.0;

#[derive(Debug, Default)]
pub struct Usage {
    pub trials: usize,
    pub tokens: Spread,
    pub cost: Spread,
    pub latency_ms: Spread,
    pub valid_format: Share,
    /// Whether some trial has the time of a real call.
    is_live: bool,
}

/// Values of zero or more. A percentile is one of them, never too low, and at most 0.013% too high.
#[derive(Debug, Default)]
pub struct Spread {
    pub count: usize,
    pub sum: f64,
    /// The trials that are left out on purpose, and so lack no value.
    pub exempt: usize,
    /// How many values each bucket holds, and the highest of them.
    buckets: FxHashMap<u64, (usize, f64)>,
}

impl Usage {
    pub(super) fn add(&mut self, trial: &Trial) {
        // Some tools give a cached answer the time that it first took. The cache's own counts only where there is no other.
        let is_instant = trial.cached && trial.latency_ms.is_none_or(|time| time < FASTEST_CALL_MS);
        if !is_instant && !std::mem::replace(&mut self.is_live, true) {
            self.latency_ms = Spread { exempt: self.trials, ..Spread::default() };
        }
        match is_instant && self.is_live {
            true => self.latency_ms.exempt += 1,
            false => self.latency_ms.add(trial.latency_ms),
        }
        self.trials += 1;
        self.tokens.add(trial.tokens);
        self.cost.add(trial.cost);
        if let Some(valid) = trial.format_valid {
            self.valid_format.count(valid);
        }
    }
}

impl Spread {
    fn add(&mut self, value: Option<f64>) {
        let Some(value) = value.filter(|value| value.is_finite() && *value >= 0.0).map(f64::abs) else { return };
        self.count += 1;
        self.sum += value;
        let (count, highest) = self.buckets.entry(value.to_bits().div_ceil(1 << DROPPED_BITS)).or_default();
        *count += 1;
        *highest = highest.max(value);
    }

    /// By nearest rank, over several spreads together.
    pub fn percentile(spreads: &[&Self], percent: f64) -> Option<f64> {
        let mut buckets: Vec<_> = spreads.iter().flat_map(|spread| spread.buckets.values().copied()).collect();
        buckets.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let total: usize = spreads.iter().map(|spread| spread.count).sum();
        let rank = (percent * total as f64 / 100.0).ceil() as usize;
        let mut below = 0;
        buckets.into_iter().find_map(|(count, highest)| {
            below += count;
            (below >= rank).then_some(highest)
        })
    }
}
