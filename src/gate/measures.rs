//! Works out a metric for some cases: a score's mean, or a measure that the gate works out itself.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::usage::{Spread, Usage};
use super::{Marks, Metric, Ruling, Rulings, Scores, Standing};

/// Those that are reported unasked, where the results have them.
const USUAL: [&str; 9] = [
    "tokens_total",
    "tokens_mean",
    "cost_total",
    "cost_mean",
    "latency_p50_ms",
    "latency_p95_ms",
    "format_validity",
    "consistency",
    "output_consistency",
];

/// A metric's value on some cases.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Measurement {
    pub value: Option<f64>,
    /// How many of `total` lack a value.
    pub missing: usize,
    pub total: usize,
    /// Whether those two count cases, and not trials.
    pub counts_cases: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Errors,
    ErrorRate,
    FormatValidity,
    Consistency,
    OutputConsistency,
    Usage(fn(&Usage) -> &Spread, Statistic),
}

#[derive(Clone, Copy)]
pub(super) enum Statistic {
    Total,
    Mean,
    Percentile(f64),
}

/// The measure that a bare `cost`, `tokens` or `latency` stands for in a limit on a change.
pub(super) fn spelled_out(name: &str) -> &str {
    match name {
        "cost" => "cost_mean",
        "tokens" => "tokens_mean",
        "latency" | "latency_ms" => "latency_p50_ms",
        other => other,
    }
}

impl Measure {
    pub fn named(name: &str) -> Option<Self> {
        let (spread, statistic): (fn(&Usage) -> &Spread, &str) = match (name, name.split_once('_')) {
            ("errors", _) => return Some(Self::Errors),
            ("error_rate", _) => return Some(Self::ErrorRate),
            ("format_validity", _) => return Some(Self::FormatValidity),
            ("consistency", _) => return Some(Self::Consistency),
            ("output_consistency", _) => return Some(Self::OutputConsistency),
            (_, Some(("tokens", statistic))) => (|usage| &usage.tokens, statistic),
            (_, Some(("cost", statistic))) => (|usage| &usage.cost, statistic),
            (_, Some(("latency", statistic))) => (|usage| &usage.latency_ms, statistic.strip_suffix("_ms")?),
            _ => return None,
        };
        let statistic = match statistic {
            "total" => Statistic::Total,
            "mean" => Statistic::Mean,
            "max" => Statistic::Percentile(100.0),
            other => Statistic::Percentile(other.strip_prefix('p')?.parse().ok().filter(|p| *p > 0.0 && *p <= 100.0)?),
        };
        Some(Self::Usage(spread, statistic))
    }

    pub fn of<'a>(self, cases: impl Iterator<Item = &'a Ruling<'a>>, usages: &[&Usage]) -> Measurement {
        let cases = cases.filter(|ruling| ruling.is_counted());
        let of_trials = |value: Option<f64>, count: usize| {
            let total = usages.iter().map(|usage| usage.trials).sum();
            Measurement { value: value.filter(|_| count > 0), missing: total - count, total, counts_cases: false }
        };
        match self {
            Self::Errors | Self::ErrorRate => {
                let add = |(errors, all), one: &Ruling| {
                    (errors + f64::from(one.trials().errored), all + one.trials().total())
                };
                let (errors, total) = cases.fold((0.0, 0), add);
                let value = if matches!(self, Self::Errors) { errors } else { errors / total as f64 };
                Measurement { value: (total > 0).then_some(value), missing: 0, total, counts_cases: false }
            }
            Self::FormatValidity => {
                let valid: usize = usages.iter().map(|usage| usage.valid_format.passed).sum();
                let count = usages.iter().map(|usage| usage.valid_format.total).sum();
                of_trials(Some(valid as f64 / count as f64), count)
            }
            // Failures agree only in their outputs, so that one more of them can never raise the figure.
            Self::Consistency => share_of(cases.map(|one| {
                let all = |count: u32| count as usize == one.trials().total();
                // Where `grade` has compared the answers, passes that give other numbers are not the same.
                let differs = one.case.has(Marks::ANSWERS_COMPARED) && same_output(one) == Some(false);
                let same_pass = all(one.trials().passed) && !differs;
                let same_failure = all(one.trials().failed) && same_output(one) == Some(true);
                (one.trials().total() > 1 && one.trials().unjudged == 0).then_some(same_pass || same_failure)
            })),
            Self::OutputConsistency => share_of(cases.map(same_output)),
            Self::Usage(spread, statistic) => {
                let spreads: Vec<&Spread> = usages.iter().map(|usage| spread(usage)).collect();
                let count: usize = spreads.iter().map(|spread| spread.count).sum();
                let sum: f64 = spreads.iter().map(|spread| spread.sum).sum();
                let value = match statistic {
                    Statistic::Total => Some(sum),
                    Statistic::Mean => Some(sum / count as f64),
                    Statistic::Percentile(percent) => Spread::percentile(&spreads, percent),
                };
                let value = value.filter(|_| count > 0);
                of_trials(value, count + spreads.iter().map(|spread| spread.exempt).sum::<usize>())
            }
        }
    }
}

fn same_output(ruling: &Ruling) -> Option<bool> {
    let total = ruling.trials().total();
    ruling.case.agreeing.filter(|_| total > 1).map(|agreeing| agreeing.get() as usize == total)
}

fn share_of(cases: impl Iterator<Item = Option<bool>>) -> Measurement {
    let mut total = 0;
    let share: super::Share = cases.inspect(|_| total += 1).flatten().collect();
    Measurement { value: share.rate(), missing: total - share.total, total, counts_cases: true }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    weighted_sum: f64,
    weight: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, scores: &Scores) {
        self.weighted_sum += scores.weighted_sum;
        self.weight += scores.weight;
        self.count += scores.count as usize;
    }

    fn value(self) -> Option<f64> {
        Some(self.weighted_sum / self.weight).filter(|mean| mean.is_finite())
    }
}

fn is_scored(ruling: &Ruling) -> bool {
    !matches!(ruling.standing, Standing::Control | Standing::Quarantined)
}

/// A case lacks a value if any of its trials does, or errored: leaving that trial out could only flatter the mean.
pub(super) fn mean_score<'a>(metric: usize, cases: impl Iterator<Item = &'a Ruling<'a>>) -> Measurement {
    let (mut mean, mut found) = (Mean::default(), Measurement { counts_cases: true, ..Measurement::default() });
    for ruling in cases.filter(|ruling| is_scored(ruling)) {
        let scores = ruling.case.scores_of(metric).copied().unwrap_or_default();
        mean.add(&scores);
        found.total += 1;
        found.missing += usize::from((scores.count as usize) < ruling.trials().total() || ruling.trials().errored > 0);
    }
    Measurement { value: mean.value(), ..found }
}

impl Rulings<'_> {
    /// The mean of each score. A mean that a file states serves where no row has that score.
    pub fn metrics(&self) -> BTreeMap<String, Metric> {
        let mut means = vec![Mean::default(); self.results.metrics.len()];
        let scores = self.cases.iter().filter(|ruling| is_scored(ruling)).flat_map(|ruling| &ruling.case.scores);
        scores.for_each(|scores| means[scores.metric as usize].add(scores));
        let mut stated = BTreeMap::<String, Mean>::new();
        for (name, mean, count) in self.results.runs.iter().flat_map(|run| &run.summary) {
            let (sum, weight) = (stated.entry(super::shown(name, usize::MAX)).or_default(), count.unwrap_or(1) as f64);
            sum.weighted_sum += mean * weight;
            sum.weight += weight;
            sum.count += count.unwrap_or(0);
        }
        stated.extend(self.results.metrics.iter().cloned().zip(means));
        stated.into_iter().map(|(name, mean)| (name, Metric { mean: mean.value(), count: mean.count })).collect()
    }

    /// The usual measures, and those that the suite bounds.
    pub fn measures(&self) -> IndexMap<String, f64> {
        let usages: Vec<&Usage> = self.results.variants.iter().map(|variant| &variant.usage).collect();
        let names = USUAL.into_iter().chain(self.suite.metrics.keys().map(String::as_str));
        let read = |name: &str| Some((name.to_owned(), Measure::named(name)?.of(self.cases.iter(), &usages).value?));
        names.filter(|name| self.results.metric(name).is_none()).filter_map(read).collect()
    }
}
