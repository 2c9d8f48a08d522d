//! Whether the whole run is there: `complete` and `min_cases`.

use std::collections::BTreeSet;

use crate::gate::{Check, Rulings, shown};
use crate::text::{count, grouped};

pub fn check(run: &Rulings) -> Vec<Check> {
    let runs = &run.results.runs;
    let interrupted = runs.iter().filter_map(|file| {
        let message = format!("{} did not finish: {}", file.path, shown(file.interrupted.as_ref()?, 200));
        Some(Check::failed("complete", message, "Run the eval again, to its end."))
    });
    let mut checks: Vec<Check> = interrupted.collect();
    let files = runs.iter().map(|file| file.hash).collect::<BTreeSet<_>>().len();
    if let Some(shards) = run.suite.shards.filter(|&shards| files < shards) {
        let message = format!("{} of {} are there", grouped(files), count(shards, "expected shard"));
        checks.push(Check::failed("complete", message, "Find the job that left no results, and run it again."));
    }
    // An empty shard would otherwise hide among the others.
    for file in runs.iter().filter(|file| runs.len() > 1 && file.trials == 0 && file.summary.is_empty()) {
        let help = "Check that shard's filter, or leave the file out.";
        checks.push(Check::failed("min_cases", format!("{} has no cases", file.path), help));
    }
    if checks.iter().all(|check| check.name != "complete") {
        checks.push(Check::passed("complete", "no mark of interruption"));
    }
    checks.push(min_cases(run));
    checks
}

fn min_cases(run: &Rulings) -> Check {
    let help = "Look for a filter, a crash or a missing shard that left cases out.";
    let cases = match run.cases.is_empty() {
        true => stated_cases(run),
        false => Some(run.counted().filter(|ruling| run.gated[ruling.case.variant]).count()),
    };
    match (cases, run.suite.min_cases) {
        (Some(0), _) => Check::failed("min_cases", "there are no cases to judge", help),
        (Some(cases), Some(least)) if cases < least => {
            Check::failed("min_cases", format!("{}, and needs {}", count(cases, "case"), grouped(least)), help)
        }
        (Some(cases), _) => Check::passed("min_cases", count(cases, "case")),
        (None, Some(_)) => {
            Check::failed("min_cases", "the results do not say how many cases ran", "Give results with a row for each.")
        }
        (None, None) => Check::passed("min_cases", "the results state means, and no number of cases"),
    }
}

/// The least number of cases that files with no rows vouch for.
fn stated_cases(run: &Rulings) -> Option<usize> {
    let counts = run.results.runs.iter().map(|file| match file.summary.is_empty() {
        true => Some(0),
        false => file.summary.iter().filter_map(|(_, _, count)| *count).max(),
    });
    counts.sum()
}
