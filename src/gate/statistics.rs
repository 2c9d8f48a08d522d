//! The interval of a rate, and the exact test of a drop.

use std::collections::BTreeMap;

use statrs::function::factorial::ln_binomial;

use super::Share;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;
/// A drop whose p-value is at most this is more than noise.
pub const ALPHA: f64 = 0.05;
/// The relative error that adding up floats may have caused, in any order.
const ROUNDING: f64 = 1e-10;
/// Outcomes less likely than this are dropped, which keeps a distribution as narrow as its spread.
const NEGLIGIBLE: f64 = 1e-40;

/// `value >= line`, where 0.7 + 0.1 reaches 0.8. NaN reaches nothing.
pub fn reaches(value: f64, line: f64) -> bool {
    value >= line - ROUNDING * line.abs()
}

/// The 95% Wilson score interval.
pub fn wilson(passed: usize, total: usize) -> [f64; 2] {
    let (k, n) = (passed as f64, total as f64);
    let (centre, reach) = (k + Z * Z / 2.0, Z * (k * (n - k) / n + Z * Z / 4.0).sqrt());
    let end = |value: f64| value / (n + Z * Z);
    [if passed == 0 { 0.0 } else { end(centre - reach) }, if passed == total { 1.0 } else { end(centre + reach) }]
}

/// One case's trials in two runs.
#[derive(Debug, Clone, Copy)]
pub struct Stratum {
    pub before: Share,
    pub after: Share,
}

/// The chance of so few passing trials in the later run, were each case's passes dealt between the runs at random.
pub fn p_value(strata: impl IntoIterator<Item = Stratum>) -> f64 {
    let mut alike = BTreeMap::<_, usize>::new();
    let mut observed = 0;
    for Stratum { before, after } in strata {
        let (trials, passes) = (before.total + after.total, before.passed + after.passed);
        if passes > 0 && passes < trials {
            *alike.entry((trials, passes, after.total)).or_default() += 1;
            observed += after.passed;
        }
    }
    let sum = alike.into_iter().fold(Distribution::zero(), |sum, ((trials, passes, drawn), cases)| {
        sum.plus(&Distribution::hypergeometric(trials, passes, drawn).times(cases))
    });
    sum.at_most(observed)
}

pub fn is_significant(p_value: f64, alpha: f64) -> bool {
    reaches(alpha, p_value)
}

/// How many of the cases that passed every trial of both runs would have had to break outright for the drop to be
/// more than noise. `None` if all of them would not do.
pub fn breaks_needed(strata: &[Stratum]) -> Option<usize> {
    let is_steady = |case: &Stratum| case.before.passed + case.after.passed == case.before.total + case.after.total;
    let (mut steady, rest): (Vec<Stratum>, Vec<Stratum>) = strata.iter().copied().partition(is_steady);
    steady.sort_unstable_by_key(|case| (case.before.total, case.after.total));
    let shows = |count: usize| {
        let broken = steady[..count].iter().map(|case| Stratum { after: Share { passed: 0, ..case.after }, ..*case });
        is_significant(p_value(rest.iter().copied().chain(broken)), ALPHA)
    };
    let counts: Vec<usize> = (0..=steady.len()).collect();
    counts.get(counts.partition_point(|&count| !shows(count))).copied()
}

/// The chances of the whole numbers from `least` up.
#[derive(Clone)]
struct Distribution {
    least: usize,
    chances: Vec<f64>,
}

impl Distribution {
    fn zero() -> Self {
        Self { least: 0, chances: vec![1.0] }
    }

    fn hypergeometric(trials: usize, passes: usize, drawn: usize) -> Self {
        let ways = |n: usize, k: usize| ln_binomial(n as u64, k as u64);
        let least = drawn.saturating_sub(trials - passes);
        let chance = |k| (ways(passes, k) + ways(trials - passes, drawn - k) - ways(trials, drawn)).exp();
        Self::trimmed(least, (least..=passes.min(drawn)).map(chance).collect())
    }

    fn trimmed(least: usize, mut chances: Vec<f64>) -> Self {
        let matters = |chance: &f64| *chance > NEGLIGIBLE;
        chances.truncate(chances.iter().rposition(matters).map_or(0, |last| last + 1));
        let first = chances.iter().position(matters).unwrap_or(0);
        chances.drain(..first);
        Self { least: least + first, chances }
    }

    fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len()];
        for (shift, one) in self.chances.iter().enumerate() {
            chances[shift..].iter_mut().zip(&other.chances).for_each(|(sum, two)| *sum += one * two);
        }
        Self::trimmed(self.least + other.least, chances)
    }

    /// The sum of so many independent copies.
    fn times(&self, copies: usize) -> Self {
        if copies == 1 {
            return self.clone();
        }
        let half = self.times(copies / 2);
        if copies.is_multiple_of(2) { half.plus(&half) } else { half.plus(&half).plus(self) }
    }

    fn at_most(&self, value: usize) -> f64 {
        let below = self.chances.iter().take((value + 1).saturating_sub(self.least)).fold(0.0, |sum, one| sum + one);
        below / self.chances.iter().sum::<f64>()
    }
}
