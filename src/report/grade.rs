//! What `grade` tells a person, beside the results that it writes.

use std::path::Path;

use super::terminal::{Style, Tone};
use crate::disk;
use crate::evals::grading::Summary;
use crate::gate::{Share, listed, shown};
use crate::text::{count, grouped};

const NAME_CHARS: usize = 80;

pub fn summarise(summary: &Summary, results: Option<&Path>, style: Style) -> String {
    let mut lines: Vec<String> =
        summary.failures.iter().map(|(case, reason)| format!("✗ {}: {reason}", shown(case, NAME_CHARS))).collect();
    let unlisted = summary.trials - summary.passed - summary.failures.len();
    if unlisted > 0 {
        lines.push(format!("✗ {} not listed here", count(unlisted, "trial")));
    }
    if !summary.unknown.is_empty() {
        let ids = listed(summary.unknown.iter().map(|id| shown(id, NAME_CHARS)), 5);
        lines.push(format!("note: passed over the outputs of ids that the case file lacks: {ids}"));
    }
    lines.push(format!("{} of {} passed.", grouped(summary.passed), count(summary.trials, "trial")));
    if summary.repeated > 0 {
        let consistent = Share { total: summary.repeated, passed: summary.consistent };
        lines.push(format!("Consistency: {consistent} of the repeated cases gave the same answer each time."));
    }
    lines.extend(results.map(|results| format!("For the verdict, run: promptflow gate {}", disk::slashed(results))));
    lines.iter().map(|line| style.paint(Tone::Plain, line) + "\n").collect()
}
