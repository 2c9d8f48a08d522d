//! A suite of the config: where its results are, and the policy that they are held to.

mod validate;
mod values;

use std::fmt;
use std::path::PathBuf;

use indexmap::IndexMap;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use values::{Amount, KOfN, Limit, Rate};
use values::{Short, short_or_full};

use super::statistics::reaches;
use crate::disk::Globs;
use crate::evals::Columns;
use crate::text;

/// A set of eval cases, and the policy that their results are held to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Suite {
    /// The results files. Several are shards of one run, and each pattern must match a file.
    pub results: Globs,
    /// How many different results files the run must have.
    pub shards: Option<usize>,
    /// Which column holds what, for a CSV or JSONL file of no known tool.
    pub columns: Option<Columns>,
    /// The text encoding of CSV files, such as `shift_jis`.
    pub encoding: Option<String>,
    /// The tab of a workbook.
    pub sheet: Option<String>,

    /// The prompts that this suite is evidence for. `app.py#SYSTEM_PROMPT` names one prompt of a file.
    pub prompts: Globs,
    /// Other files that the answers depend on. Results go stale when one changes.
    pub depends_on: Globs,
    /// The files that define the cases. Every case in them must run.
    pub cases: Globs,
    /// The data that the answers rest on. Results go stale 30 days after it changes.
    pub reference_data: Globs,
    /// The model in use. Results from another are stale.
    pub model: Option<String>,

    /// The share of cases that must pass, in each variant. All of them by default.
    pub min_pass_rate: Option<Rate>,
    /// The fewest cases that the run may have. A case counts once for each variant.
    pub min_cases: Option<usize>,
    /// How many of a case's trials must pass, such as `2 of 3`. All of them by default.
    pub pass_trials: Option<KOfN>,
    /// Bounds on each trial's scores, which give verdicts where the tool has none.
    pub pass_when: IndexMap<String, Bound>,
    /// The variants that the thresholds apply to, by name or a part of it. All of them by default.
    pub variants: Vec<String>,
    /// Up to this many skipped trials are left out. With more, none is.
    pub allow_skips: usize,
    /// Flaky cases that are left out until a date.
    pub quarantine: Vec<Quarantine>,
    /// Bounds on a score's mean, or on a measure such as `latency_p95_ms`.
    pub metrics: IndexMap<String, MetricPolicy>,
    /// Further safety cases and metrics, or `none` to declare that there are none.
    #[serde(deserialize_with = "short_or_full")]
    #[schemars(with = "Short<String, Safety>")]
    pub safety: Safety,
    /// For each tag or column to report on, thresholds for its values. `"*"` stands for each value.
    pub segments: IndexMap<String, IndexMap<String, SegmentPolicy>>,
    /// Set where the results are a rubric sheet.
    pub rubric: Option<Rubric>,
    /// The run to compare with: its settings, its results file, or `none`.
    #[serde(deserialize_with = "short_or_full")]
    #[schemars(with = "Short<String, BaselinePolicy>")]
    pub baseline: BaselinePolicy,

    /// The folder that holds the records. `.promptflow/history/SUITE` by default.
    pub history: Option<PathBuf>,
    /// Older results are stale. 100 by default.
    pub max_age_days: Option<u32>,
    /// Dated events that bear on whether the results still count.
    pub log: Vec<Event>,
    /// Cases whose text may stand in a prompt.
    pub allow_leakage: Vec<Excuse>,
}

/// The range that a value must lie in. Its ends are inside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bound {
    pub min: Option<Amount>,
    pub max: Option<Amount>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MetricPolicy {
    pub min: Option<Amount>,
    pub max: Option<Amount>,
    /// The most that it may fall from the baseline, noise or not: in its own unit, or as `5%` of the baseline's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_drop: Option<Limit>,
    /// The most that it may rise from the baseline, written in the same way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_increase: Option<Limit>,
    /// The smallest change from the baseline that the paired test fails on. About 2% by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_change: Option<Limit>,
    /// Whether some cases may lack a value.
    pub allow_missing: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SegmentPolicy {
    pub min_pass_rate: Option<Rate>,
    pub min_cases: Option<usize>,
    /// Bounds on a score's mean within the segment.
    pub metrics: IndexMap<String, MetricPolicy>,
}

/// Cases tagged `safety` are safety cases whatever this says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Safety {
    /// Declares that the suite has no safety cases. `safety: none` is short for it.
    pub none: bool,
    /// Tags of safety cases: a value, or `key=value`.
    pub tags: Vec<String>,
    /// Names of safety cases. `*` stands for any text.
    pub cases: Vec<String>,
    /// Labels that hold the word and mean something else, as 安全性 does in credit analysis.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
    /// Metrics that no trial may fail: a list of names, or a bound for each.
    #[serde(deserialize_with = "values::names_or_bounds")]
    #[schemars(with = "Short<Vec<String>, IndexMap<String, Bound>>")]
    pub metrics: IndexMap<String, Bound>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quarantine {
    /// The case's name, as reports give it.
    pub case: String,
    /// The last day on which it is left out.
    #[schemars(with = "String")]
    #[serde(deserialize_with = "crate::text::dates::deserialize")]
    pub until: Date,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Excuse {
    /// The case's name, as reports give it.
    pub case: String,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    /// The columns that hold grades.
    pub axes: Vec<String>,
    /// The top grade on each axis. 3 by default.
    #[serde(default = "Rubric::usual_max")]
    pub max: u32,
    /// The total that a case must reach. Full marks by default.
    pub min_total: Option<u32>,
    /// The total for a case run once, with no grade for reproducibility. By default `min_total`, scaled and rounded up.
    pub min_total_single: Option<u32>,
    /// The grade that a case must reach on each axis named.
    #[serde(default)]
    pub floors: IndexMap<String, u32>,
    /// The column whose value tells cases apart. `id` by default.
    pub id: Option<String>,
    /// The axis that is worked out from the outputs where it is not graded. By default, one named such as `reproducibility` or `⑤再現`.
    pub reproducibility: Option<String>,
}

/// With no `results` or `release`, the baseline is the latest passing run in the history.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BaselinePolicy {
    /// Compares with nothing. `baseline: none` is short for it.
    pub none: bool,
    /// The baseline's results files.
    pub results: Globs,
    /// Pins the baseline to the run that was recorded with `--release` and this name.
    pub release: Option<String>,
    /// The most points that the pass rate may drop by, noise or not.
    pub max_drop: Option<f64>,
    /// The most cases that may regress, noise or not.
    pub max_regressed: Option<usize>,
    /// Baseline cases that were taken out on purpose.
    pub removed: Vec<Excuse>,
    /// Regressions that are let through once. They still count against the pass rate.
    pub accepted: Vec<Excuse>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// When it happened, or for requirements, when they come into force.
    #[schemars(with = "String")]
    #[serde(deserialize_with = "crate::text::dates::deserialize")]
    pub date: Date,
    pub kind: EventKind,
    /// What happened.
    pub note: String,
    /// For a production failure, the name of the case that it became.
    pub case: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// Results from before it stop counting on its date.
    RequirementsChange,
    /// Results from before it stop counting on its date, as when a provider updates a model under its name.
    ModelChange,
    /// It has 14 days to become a case.
    ProductionFailure,
    /// It answers the drops that came before it.
    Investigation,
}

impl Suite {
    pub const USUAL_PASS_RATE: f64 = 1.0;
    pub const USUAL_MAX_AGE_DAYS: u32 = 100;

    pub fn pass_rate(&self) -> f64 {
        self.min_pass_rate.map_or(Self::USUAL_PASS_RATE, |rate| rate.0)
    }

    pub fn max_age(&self) -> u32 {
        self.max_age_days.unwrap_or(Self::USUAL_MAX_AGE_DAYS)
    }

    /// Whether it sets any limit on the change from the baseline.
    pub fn limits_change(&self) -> bool {
        let BaselinePolicy { max_drop, max_regressed, .. } = self.baseline;
        max_drop.is_some() || max_regressed.is_some() || self.metrics.values().any(|metric| metric.is_capped())
    }

    /// The files of its prompts.
    pub fn prompt_files(&self) -> Globs {
        let files = self.prompts.patterns().iter().map(|pattern| split_prompt(pattern).map_or(&**pattern, |it| it.0));
        Globs::new(files).unwrap_or_else(|_| self.prompts.clone())
    }
}

/// The file and the prompt's name in `app.py#SYSTEM_PROMPT`.
pub fn split_prompt(pattern: &str) -> Option<(&str, &str)> {
    let (file, name) = pattern.split_once('#')?;
    (std::path::Path::new(file).extension().is_some() && !name.is_empty()).then_some((file, name))
}

impl Rubric {
    fn usual_max() -> u32 {
        3
    }
}

impl Safety {
    pub fn selects_any(&self) -> bool {
        !(self.tags.is_empty() && self.cases.is_empty() && self.metrics.is_empty())
    }
}

impl MetricPolicy {
    pub fn bound(self) -> Bound {
        Bound { min: self.min, max: self.max }
    }

    /// Whether its change from the baseline is limited.
    pub fn is_capped(self) -> bool {
        self.max_drop.is_some() || self.max_increase.is_some()
    }
}

impl TryFrom<&str> for Safety {
    type Error = String;

    fn try_from(word: &str) -> Result<Self, String> {
        match word {
            "none" => Ok(Self { none: true, ..Self::default() }),
            _ => Err(text!("gate-not-a-safety-setting", word)),
        }
    }
}

impl TryFrom<&str> for BaselinePolicy {
    type Error = String;

    fn try_from(word: &str) -> Result<Self, String> {
        match word {
            "none" => Ok(Self { none: true, ..Self::default() }),
            "history" => Ok(Self::default()),
            path => Ok(Self { results: Globs::new([path]).map_err(|error| error.to_string())?, ..Self::default() }),
        }
    }
}

impl Bound {
    pub fn admits(self, value: f64) -> bool {
        self.min.is_none_or(|min| reaches(value, min.value)) && self.max.is_none_or(|max| reaches(max.value, value))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match (self.min.map(f64::from), self.max.map(f64::from)) {
            (Some(min), Some(max)) => text!("gate-bound-between", min, max),
            (Some(min), None) => text!("gate-bound-least", min),
            (None, Some(max)) => text!("gate-bound-most", max),
            (None, None) => text!("gate-bound-any"),
        })
    }
}
