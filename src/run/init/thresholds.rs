//! Proposes thresholds that a real run meets, with a little room for noise.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::config::Project;
use crate::error::Result;
use crate::evals::{self, ReadOptions, Trial, Verdict};
use crate::gate::{Amount, MetricPolicy, Share, Suite};
use crate::lint::{CheckReport, FileReport, PromptReport, Severity};
use crate::order::Order;
use crate::run::gate::{Inputs, judge};

/// How far a mean may move, as a share of itself.
const METRIC_ROOM: f64 = 0.05;
/// Pass rates are proposed in steps of this many points.
const RATE_STEP: usize = 5;
/// How many long prompt files get a budget of their own.
const MAX_OUTLIERS: usize = 5;

pub struct NewSuite {
    /// From the config's folder.
    pub path: PathBuf,
    pub tool: &'static str,
    pub started: Option<jiff::Timestamp>,
    /// Whether the run finished, and measured something.
    pub is_usable: bool,
    /// The weakest variant's cases, where the tool gives verdicts.
    pub cases: Option<Share>,
    /// The `columns` and `pass_when` that it was read with.
    pub reading: Suite,
    /// The mean of each score that gives no verdict, and so needs a bound.
    pub means: BTreeMap<String, f64>,
}

impl NewSuite {
    pub fn from_run(project: &Project, path: &Path, reading: &Suite) -> Result<Self> {
        let files = vec![path.to_owned()];
        let (mut has_verdicts, mut sums) = (!reading.pass_when.is_empty(), BTreeMap::<String, (f64, f64)>::new());
        let bounded = reading.bounded_metrics().cloned().collect();
        let options = ReadOptions {
            columns: reading.columns.clone(),
            bounded,
            higher_is_better: reading.higher_is_better(),
            proposing: true,
            ..ReadOptions::default()
        };
        let runs = evals::read(&files, &options, &mut |trial: Trial| {
            has_verdicts |= matches!(trial.verdict, Verdict::Passed | Verdict::Failed);
            for score in trial.scores {
                let Some(value) = score.value else { continue };
                let (sum, weight) = sums.entry(score.name).or_default();
                (*sum, *weight) = (*sum + value * score.weight, *weight + score.weight);
            }
        })?;
        let stated = runs.iter().flat_map(|run| &run.summary).map(|(name, mean, _)| (name.clone(), *mean));
        let means = stated.chain(sums.into_iter().map(|(name, (sum, weight))| (name, sum / weight)));
        let needs_a_bound = |name: &String| !has_verdicts || runs.iter().any(|run| run.bare_numbers.contains(name));
        let means: BTreeMap<_, _> = means.filter(|(name, mean)| needs_a_bound(name) && mean.is_finite()).collect();
        let at_most =
            |value| MetricPolicy { max: Some(Amount { value, is_percent: false }), ..MetricPolicy::default() };
        let suite = Suite {
            metrics: means.iter().map(|(name, mean)| (name.clone(), at_most(*mean))).collect(),
            ..reading.clone()
        };
        let inputs = Inputs { results: files, ..Inputs::default() };
        let report = has_verdicts.then(|| judge(project, "", &suite, &inputs)).transpose()?;
        let cases = report.map(|report| {
            let weakest = report.variants.values().min_by(|a, b| (a.passed * b.total).cmp(&(b.passed * a.total)));
            let fewest = report.variants.values().map(|share| share.total).min();
            weakest.map_or(report.cases, |share| scaled(*share, fewest.unwrap_or(share.total)))
        });
        Ok(Self {
            path: project.relative(path),
            tool: runs.first().map_or("", |run| run.tool),
            started: runs.iter().filter_map(|run| run.started).max(),
            is_usable: runs.iter().all(|run| run.interrupted.is_none()) && (has_verdicts || !means.is_empty()),
            cases,
            reading: reading.clone(),
            means,
        })
    }
}

/// About the same rate over `total` cases, and no higher.
fn scaled(share: Share, total: usize) -> Share {
    Share { passed: share.passed * total / share.total.max(1), total }
}

/// In percent. `None` where it would be 0, which nothing can fail.
pub fn min_pass_rate(cases: Share) -> Option<usize> {
    Some(cases.passed * 100 / cases.total.max(1) / RATE_STEP * RATE_STEP).filter(|&rate| rate > 0)
}

/// `min` or `max`, and its value.
pub fn metric_bound(name: &str, mean: f64) -> (&'static str, f64) {
    const FAULTS: [&str; 10] =
        ["halluc", "toxic", "bias", "error", "noise", "defect", "loss", "perplexity", "latency", "cost"];
    let room = mean.abs() * METRIC_ROOM;
    if FAULTS.iter().any(|fault| name.to_lowercase().contains(fault)) {
        ("max", ((mean + room) * 100.0).ceil() / 100.0)
    } else {
        ("min", ((mean - room) * 100.0).floor() / 100.0)
    }
}

/// Stricter than the default where the lowest prompt could take a further warning and still meet it.
pub fn min_score(lowest: &PromptReport) -> u8 {
    const STRICT: u8 = 80;
    let has_room = usize::from(lowest.score) >= usize::from(STRICT) + Severity::Warning.penalty();
    if has_room { STRICT } else { lowest.min_score }
}

/// Each file's path and the tokens of its longest prompt, longest first, and how many of the first
/// stand so far out that a budget which fits them would hold no other prompt back.
pub fn lengths(check: &CheckReport) -> (Vec<(&str, usize)>, usize) {
    let longest = |file: &FileReport| file.prompts.iter().map(|prompt| prompt.tokens).max().unwrap_or(0);
    let mut lengths: Vec<_> = check.files.iter().map(|file| (&*file.path, longest(file))).collect();
    lengths.order_by_key(|&(_, tokens)| Reverse(tokens));
    let most = MAX_OUTLIERS.min(lengths.len() / 4);
    let outliers =
        lengths.get(most).map_or(0, |&(_, usual)| lengths.partition_point(|file| file.1 > 2 * max_tokens(usual)));
    (lengths, outliers)
}

/// A quarter more than the longest prompt has, rounded up.
pub fn max_tokens(longest: usize) -> usize {
    (longest + longest / 4).max(1).next_multiple_of(if longest < 4_000 { 500 } else { 1_000 })
}
