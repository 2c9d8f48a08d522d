//! A record as evidence by itself, and what is wrong with a history.

use jiff::civil::Date;

use super::{History, Record, thresholds};
use crate::evals::Run;
use crate::gate::{Check, Suite, SuiteReport, is_version_of};
use crate::text;

/// How many damaged records a report names.
const NAMED_DAMAGE: usize = 3;

impl Record {
    /// Adds to a report on the record's cases what only its results files could show.
    pub fn complete(&self, suite: &Suite, has_same_config: bool, report: &mut SuiteReport) {
        let tools: std::collections::BTreeSet<&str> = self.files.iter().map(|file| &*file.tool).collect();
        (report.tool, report.files) = (Vec::from_iter(tools).join("+"), vec![self.place.0.clone()]);
        report.metrics.retain(|name, _| !self.measures.contains_key(name));
        report.measures.extend(self.measures.clone());
        let help = || text!("evidence-record-again-help");
        if let Some(key) = self.read_otherwise(suite) {
            let message = text!("evidence-read-otherwise", key, record = self.title());
            report.add([Check::failed("stale", message, help())]);
        }
        // A record keeps no text, and measures only for the whole run.
        let has_same_bounds = self.thresholds.get("metrics") == thresholds(suite).get("metrics");
        let of_files = |name: &str| match name {
            "complete" | "leakage" => self.failed(name),
            "metric" => self.failed(name) && has_same_bounds,
            // An earlier wrong answer can have stood against it, in a record that this clone lacks.
            "safety" if has_same_config => self.failed(name),
            _ => self.failed_on_files.iter().any(|failed| failed == name),
        };
        for name in ["complete", "leakage", "metric", "safety", "stale"] {
            if of_files(name) && !report.has_failed(name) {
                let message = text!("evidence-failed-then", record = self.title());
                report.add([Check::failed(name, message, help()).on_files()]);
            }
        }
    }

    /// Whether it can be of the model that the suite names.
    pub fn fits_model(&self, suite: &Suite) -> bool {
        let models = self.models_or_configured();
        suite.model.as_ref().is_none_or(|now| {
            models.is_empty() || models.iter().any(|then| is_version_of(then, now, self.configured_model.as_deref()))
        })
    }
}

impl History {
    /// The record to judge: where there are no results files, or only ones that a record of today's files has replaced.
    /// Files with a wrong safety answer are set aside only if they have a record too. `is_left_behind` tells whether another branch has recorded a run.
    pub fn stand_in(
        &self,
        runs: &[Run],
        is_unsafe: impl Fn() -> bool,
        is_current: impl Fn(&Record) -> bool,
        is_left_behind: impl Fn(&Run) -> bool,
    ) -> Option<&Record> {
        let latest = self.records.iter().max_by_key(|it| (is_current(it), it.made, it.started(), it.recorded_at))?;
        let is_replaced = |run: &Run| {
            let is_older = run.started.zip(latest.started()).is_some_and(|(run, record)| run < record);
            !latest.holds(run)
                && (is_older && !is_unsafe() || self.record_of(run, None).is_some() || is_left_behind(run))
        };
        (runs.is_empty() || is_current(latest) && runs.iter().all(is_replaced)).then_some(latest)
    }

    /// A damaged record may be the very one that shows results to be stale. One from the future would stay the latest.
    pub fn checks(&self, latest: Date) -> Vec<Check> {
        let damage = self.damage.iter().map(|error| Check::failed("stale", error.to_string(), error.help()));
        let ahead = self.records.iter().filter(|record| record.date.max(record.made) > latest).map(|record| {
            let message = text!("evidence-record-future", path = record.place.0, date = record.date.max(record.made));
            Check::failed("stale", message, text!("evidence-record-future-help"))
        });
        damage.chain(ahead).take(NAMED_DAMAGE).collect()
    }
}
