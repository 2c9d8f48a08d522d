use super::NAMES_SHOWN;
use crate::gate::figures::threshold;
use crate::gate::ruling::variants_called;
use crate::gate::statistics::reaches;
use crate::gate::{Check, Ruling, Rulings, Share, Standing, listed, percent};

pub const NO_VERDICTS: &str = "Give each case a verdict with a bound on a score: `pass_when`, or --pass-when.";

pub fn check(run: &Rulings) -> Vec<Check> {
    let unknown = run.suite.variants.iter().filter(|name| variants_called(run.results, name).is_empty());
    let mut checks: Vec<Check> = unknown.map(|name| unknown_variant(run, name)).collect();
    if run.scores_only {
        checks.extend(without_verdicts(run));
        return checks;
    }
    let line = run.suite.min_pass_rate.map_or(1.0, |rate| rate.0);
    for (variant, cases) in run.by_gated_variant() {
        let share: Share = cases.into_iter().filter(|ruling| ruling.is_counted()).map(Ruling::passed).collect();
        let (holds, message) = compare(share, line);
        let message = run.about(variant) + &message;
        checks.push(match run.suite.min_pass_rate {
            _ if holds => Check::passed("pass_rate", message),
            Some(_) => Check::failed("pass_rate", message, "Fix the cases that did not pass."),
            None => {
                let help = "Fix the cases that did not pass, or set a threshold: `min_pass_rate`, or --min-pass-rate.";
                Check::failed("pass_rate", message, help)
            }
        });
    }
    checks
}

/// Whether the share meets the line, and the words for it.
pub fn compare(share: Share, line: f64) -> (bool, String) {
    let Some((rate, [low, high])) = share.rate().zip(share.interval()) else {
        return (false, "no case is left to judge".to_owned());
    };
    let interval = format!("95% interval {} to {}", percent(low), percent(high));
    (reaches(rate, line), format!("{share} passed, {interval}; needs {}", threshold(line)))
}

fn unknown_variant(run: &Rulings, name: &str) -> Check {
    let names = run.results.variants.iter().map(|variant| &variant.name).filter(|name| !name.is_empty());
    let message = format!("no variant is called `{name}`; the results have: {}", listed(names, NAMES_SHOWN));
    Check::failed("pass_rate", message, "Correct `variants`.")
}

/// Means say nothing of the cases that broke, so those fail unless the suite allows missing values.
/// An error is more than a missing value, and only a bound on errors allows one.
fn without_verdicts(run: &Rulings) -> Option<Check> {
    if run.suite.min_pass_rate.is_some() {
        return Some(Check::failed(
            "pass_rate",
            "a pass rate is required, and the results have no verdicts",
            NO_VERDICTS,
        ));
    }
    // A metric of the whole suite reports these cases itself, or allows them.
    let scores = || run.suite.metrics.iter().filter(|(name, _)| run.results.metric(name).is_some());
    let holds_errors = scores().any(|(_, policy)| !policy.allow_missing)
        || ["errors", "error_rate"].iter().any(|name| run.suite.metrics.contains_key(*name));
    let is_held = |one: &Ruling| scores().next().is_some() && (one.trials.errored == 0 || holds_errors);
    let broken = run.counted().filter(|one| run.gated[one.case.variant] && one.standing != Standing::Unjudged);
    let mut broken = broken.filter(|one| !is_held(one)).peekable();
    broken.peek().is_some().then(|| {
        let message = format!("some cases errored or were left unscored: {}", run.mention(broken.map(|one| one.case)));
        Check::failed("pass_rate", message, "Run them again. Beside `allow_missing`, a bound on `errors` allows some.")
    })
}
