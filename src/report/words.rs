//! What several formats say in the same words. It is plain text, which each format then escapes.

use std::cmp::Reverse;

use super::Report;
use crate::gate::{BaselineReport, CaseName, Failure, Leak, Share, SuiteReport, figure, percent};
use crate::lint::{Before, Finding, PromptReport, Suppressed, Suppressor, Tally};
use crate::text::{count, grouped, printable};

/// The text on one line, with nothing in it that a terminal, an XML parser or a CI log would obey.
pub fn inert(text: &str) -> String {
    // GitHub's runner takes `##[` anywhere in a line for a command.
    printable(text).replace("##[", "## [").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn verdict(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

/// `1 of 3 prompts failed. 2 eval suites passed.`
pub fn outcome(report: &Report) -> String {
    let sentence = |noun: &str, Share { total, passed }| match total - passed {
        _ if total == 0 => format!("No {noun} to judge."),
        0 => format!("{} passed.", count(total, noun)),
        failed if failed == total => format!("{} failed.", count(total, noun)),
        failed => format!("{} of {} failed.", grouped(failed), count(total, noun)),
    };
    let prompts = report.check.as_ref().map(|_| sentence("prompt", report.prompts().map(|p| p.passed).collect()));
    let suites =
        report.gate.as_ref().map(|gate| sentence("eval suite", gate.suites.iter().map(|s| s.passed).collect()));
    prompts.into_iter().chain(suites).collect::<Vec<_>>().join(" ")
}

/// The text as a sentence, so that another can follow it.
pub fn sentence(text: &str) -> String {
    let stop = if text.is_empty() || text.ends_with(['.', '?', '!', '。']) { "" } else { "." };
    format!("{text}{stop}")
}

pub fn before(prompt: &PromptReport) -> Option<&Before> {
    prompt.change.as_ref()?.before.as_ref()
}

/// `90 → 50 (−40)`, or only the present value where there is no other.
pub fn movement(before: Option<usize>, now: usize) -> String {
    match before.filter(|&before| before != now) {
        Some(before) => {
            let sign = if now > before { '+' } else { '−' };
            format!("{} → {} ({sign}{})", grouped(before), grouped(now), grouped(now.abs_diff(before)))
        }
        None => grouped(now),
    }
}

pub fn score(prompt: &PromptReport) -> String {
    movement(before(prompt).map(|before| before.score.into()), prompt.score.into())
}

pub fn tokens(prompt: &PromptReport) -> String {
    movement(before(prompt).map(|before| before.tokens), prompt.tokens)
}

/// The change in the cost of a thousand calls, in the currency of the user's price.
pub fn cost(prompt: &PromptReport) -> Option<String> {
    let cost = prompt.change.as_ref()?.cost_per_thousand_calls?;
    let sign = if cost < 0.0 { "−" } else { "+" };
    Some(if cost == 0.0 { "0".to_owned() } else { format!("{sign}{}", figure(cost.abs())) })
}

/// `1 critical, 2 warnings (1 new, 3 resolved)`.
pub fn tally(prompt: &PromptReport) -> String {
    let present = Tally::of(&prompt.findings).present().map(|(severity, number)| severity.counted(number));
    let present = Some(present.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty());
    let others = counted([
        (before(prompt).map_or(0, |_| prompt.findings.iter().filter(|finding| finding.introduced).count()), "new"),
        (prompt.change.as_ref().map_or(0, |change| change.resolved.len()), "resolved"),
        (prompt.suppressed.len(), "suppressed"),
    ]);
    let present = present.unwrap_or_else(|| "none".to_owned());
    if others.is_empty() { present } else { format!("{present} ({others})") }
}

/// `2 failed, 1 errored`, without those of which there are none.
pub fn counted<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let present = counts.into_iter().filter(|(number, _)| *number > 0);
    present.map(|(number, word)| format!("{} {word}", grouped(number))).collect::<Vec<_>>().join(", ")
}

/// How the change bears on the prompt, where the figures do not tell.
pub fn standing(prompt: &PromptReport) -> Option<String> {
    let change = prompt.change.as_ref()?;
    match &change.before {
        None => Some("new".to_owned()),
        Some(_) if change.tolerated => Some("failed before, and is no worse".to_owned()),
        Some(before) => (before.path != prompt.path).then(|| format!("was {}", before.path)),
    }
}

/// Sorts the gravest findings first, and among equals those that the change brings.
pub fn urgency(finding: &Finding) -> impl Ord + use<> {
    Reverse((finding.severity, finding.introduced))
}

pub fn line_of(finding: &Finding) -> usize {
    finding.locations.first().map_or(1, |place| place.location.line)
}

pub fn suppression(suppressed: &Suppressed) -> String {
    let by = match suppressed.by {
        Suppressor::Comment => "Suppressed by a comment",
        Suppressor::Config => "Suppressed by the config",
        Suppressor::Accepted => "On the list of accepted findings",
    };
    suppressed.reason.as_ref().map_or_else(|| format!("{by}, with no reason given"), |reason| format!("{by}: {reason}"))
}

/// `58.4% to 91.9%`.
pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

pub fn check_name(name: &str) -> String {
    name.replace('_', " ")
}

pub fn origin(suite: &SuiteReport) -> Option<String> {
    suite.origin.as_ref().map(|origin| format!("Origin {origin}"))
}

pub fn safety(suite: &SuiteReport) -> String {
    let safety = suite.safety;
    let wrong = safety.failures.saturating_sub(safety.errors);
    let faults = counted([(wrong, "failed"), (safety.errors, "errored"), (safety.unproven, "unproven")]);
    match safety.cases {
        0 if faults.is_empty() => "no safety cases".to_owned(),
        cases if faults.is_empty() => format!("{} passed", count(cases, "case")),
        cases => format!("{faults} of {}", count(cases, "case")),
    }
}

pub fn safety_failures(suite: &SuiteReport) -> &[Failure] {
    &suite.failures[..suite.failures.partition_point(|failure| failure.safety)]
}

pub fn trials(suite: &SuiteReport) -> String {
    let trials = suite.trials;
    let kinds = counted([
        (trials.passed, "passed"),
        (trials.failed, "failed"),
        (trials.errored, "errored"),
        (trials.skipped, "skipped"),
        (trials.unscored, "unscored"),
        (trials.unjudged, "with scores only"),
        (trials.cached, "from a cache"),
    ]);
    let total = count(trials.total, "trial");
    if kinds.is_empty() { total } else { format!("{total}: {kinds}") }
}

/// One way in which cases differ from the baseline's.
pub struct Flip<'a> {
    pub word: &'static str,
    pub cases: &'a [CaseName],
    /// How many more there are that may not be named.
    pub hold_out: usize,
}

/// The regressed, fixed, added and removed cases.
pub fn flips(baseline: &BaselineReport) -> [Flip<'_>; 4] {
    [
        Flip { word: "regressed", cases: &baseline.regressed, hold_out: baseline.hold_out.regressed },
        Flip { word: "fixed", cases: &baseline.fixed, hold_out: baseline.hold_out.fixed },
        Flip { word: "added", cases: &baseline.added, hold_out: baseline.hold_out.added },
        Flip { word: "removed", cases: &baseline.removed, hold_out: baseline.hold_out.removed },
    ]
}

impl Flip<'_> {
    pub fn total(&self) -> usize {
        self.cases.len() + self.hold_out
    }

    pub fn unnamed(&self) -> Option<String> {
        (self.hold_out > 0).then(|| format!("{}, not named here", count(self.hold_out, "hold-out case")))
    }
}

/// A case's name, with its input only if that may be quoted.
pub fn case(name: &CaseName, quote: bool) -> String {
    name.input.as_ref().filter(|_| quote).map_or_else(|| name.to_string(), |input| format!("{name}: {input}"))
}

/// The tool's reason, only if it may be quoted.
pub fn detail(failure: &Failure, quote: bool) -> Option<&str> {
    failure.detail.as_deref().filter(|_| quote)
}

pub fn leak(leak: &Leak) -> String {
    format!("The {} of {} ({}) stands in {}:{}", leak.part, leak.case, leak.source, leak.path, leak.line)
}

/// A row for each metric and measure: its name, its value beside the baseline's, and what it rests on.
pub fn metrics(suite: &SuiteReport) -> Vec<[String; 3]> {
    let row = |name: &String, value: Option<f64>, trials: usize| {
        let now = value.map_or_else(|| "no value".to_owned(), figure);
        let before = suite.baseline.as_ref().and_then(|baseline| baseline.changes.get(name));
        let before = before.map(|change| figure(change.before)).filter(|before| *before != now);
        let value = before.map_or_else(|| now.clone(), |before| format!("{before} → {now}"));
        [name.clone(), value, if trials == 0 { String::new() } else { grouped(trials) }]
    };
    let means = suite.metrics.iter().map(|(name, metric)| row(name, metric.mean, metric.count));
    means.chain(suite.measures.iter().map(|(name, value)| row(name, Some(*value), 0))).collect()
}

/// The parts of a suite that have a pass rate of their own.
pub fn parts(suite: &SuiteReport) -> Vec<(String, Share)> {
    if suite.pass_rate.is_none() {
        return Vec::new();
    }
    let variants = suite.variants.iter().map(|(name, share)| (format!("variant: {name}"), *share));
    let segments = suite
        .segments
        .iter()
        .flat_map(|(key, values)| values.iter().map(move |(value, share)| (format!("{key}: {value}"), *share)));
    variants.chain(segments).chain(suite.hold_out.map(|share| ("hold-out cases".to_owned(), share))).collect()
}
