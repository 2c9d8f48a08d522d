//! Refuses settings that could not mean what their author meant.

use jiff::civil::Date;

use super::{Bound, EventKind, MetricPolicy, Rubric, Suite};
use crate::error::{Error, Result};
use crate::message;

/// The highest total that a rubric may have.
const MAX_RUBRIC_TOTAL: u64 = 10_000;

impl Suite {
    pub fn validate(&self) -> Result<()> {
        let in_segments = self.segments.values().flat_map(|values| values.values()).flat_map(|policy| &policy.metrics);
        let is_bounded_elsewhere =
            |name: &str| self.pass_when.contains_key(name) || self.safety.metrics.contains_key(name);
        let only_compared = |(name, policy): &(&String, &MetricPolicy)| {
            let is_tested = policy.min_change.is_some() && is_bounded_elsewhere(name.as_str());
            policy.bound() == Bound::default() && (policy.is_capped() || is_tested)
        };
        let metrics = self.metrics.iter().chain(in_segments).filter(|metric| !only_compared(metric));
        let metrics = metrics.map(|(name, policy)| (name, policy.bound()));
        for (name, bound) in metrics.chain(self.pass_when.iter().map(|(name, bound)| (name, *bound))) {
            require(bound != Bound::default(), message!("gate-unbounded", name), message!("gate-unbounded-help"))?;
            let ordered = bound.min.zip(bound.max).is_none_or(|(min, max)| min.value <= max.value);
            require(ordered, message!("gate-min-above-max", name), message!("gate-min-above-max-help"))?;
            let is_idle = name == "error_rate" && bound.max.is_some_and(|max| max.value > 1.0);
            require(!is_idle, message!("gate-rate-above-one", name), message!("gate-rate-above-one-help"))?;
        }
        require(
            !(self.safety.none && self.safety.selects_any()),
            message!("gate-none-and-selected"),
            message!("gate-none-and-selected-help"),
        )?;
        let baseline = &self.baseline;
        let sources = [baseline.none, !baseline.results.is_empty(), baseline.release.is_some()];
        require(
            sources.into_iter().filter(|&given| given).count() <= 1,
            message!("gate-two-baselines"),
            message!("gate-two-baselines-help"),
        )?;
        require(
            baseline.max_drop.is_none_or(|points| (0.0..=100.0).contains(&points)),
            message!("gate-max-drop-range"),
            message!("gate-max-drop-range-help"),
        )?;
        for excuse in baseline.removed.iter().chain(&baseline.accepted).chain(&self.allow_leakage) {
            require(
                !excuse.reason.trim().is_empty(),
                message!("gate-empty-reason", case = excuse.case),
                message!("gate-empty-reason-help"),
            )?;
        }
        require(
            self.rubric.is_none() || self.pass_trials.is_none(),
            message!("gate-trials-with-rubric"),
            message!("gate-trials-with-rubric-help"),
        )?;
        self.rubric.as_ref().map_or(Ok(()), Rubric::validate)
    }

    /// A change can be announced ahead. A failure or an investigation can only have happened.
    pub fn ensure_log_is_past(&self, latest: Date) -> Result<()> {
        let happened =
            self.log.iter().filter(|it| matches!(it.kind, EventKind::ProductionFailure | EventKind::Investigation));
        happened.map(|event| event.date).try_for_each(|date| {
            require(date <= latest, message!("gate-log-future", date), message!("gate-log-future-help"))
        })
    }
}

impl Rubric {
    fn validate(&self) -> Result<()> {
        let top = u64::from(self.max) * self.axes.len() as u64;
        require(
            (1..=MAX_RUBRIC_TOTAL).contains(&top),
            message!("gate-rubric-top", top, limit = MAX_RUBRIC_TOTAL),
            message!("gate-rubric-top-help"),
        )?;
        for (index, axis) in self.axes.iter().enumerate() {
            require(
                !self.axes[..index].contains(axis),
                message!("gate-axis-twice", axis),
                message!("gate-axis-twice-help"),
            )?;
        }
        for axis in self.floors.keys().chain(&self.reproducibility) {
            let help = message!("gate-unknown-axis-help", axes = self.axes.join(", "));
            require(self.axes.contains(axis), message!("gate-unknown-axis", axis), help)?;
        }
        for (axis, &floor) in &self.floors {
            let cause = message!("gate-floor-too-high", axis, max = self.max);
            require(floor <= self.max, cause, message!("gate-floor-too-high-help"))?;
        }
        require(
            self.min_total.is_none_or(|total| u64::from(total) <= top),
            message!("gate-total-too-high", top),
            message!("gate-total-too-high-help"),
        )
    }
}

fn require(holds: bool, cause: impl Into<String>, help: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(cause, help)) }
}
