//! The sections about eval suites.

use indexmap::IndexMap;

use super::escape::{code, prose, sentence};
use super::section::Section;
use super::{OPEN_ROWS, mark};
use crate::gate::{Failure, SuiteReport, percent};
use crate::report::Report;
use crate::report::words::{self, Flip};

/// How many failed checks a step lists.
const OPEN_CHECKS: usize = 4;

/// The failed checks, safety first. Those of a suite that have one remedy are one step.
pub fn steps(report: &Report) -> Vec<String> {
    let mut steps = IndexMap::<_, Vec<&str>>::new();
    for suite in report.suites() {
        for check in suite.failed_checks() {
            steps.entry((&suite.name, check.name, &check.help)).or_default().push(&check.message);
        }
    }
    steps.sort_by_key(|(_, name, _), _| *name != "safety");
    let step = |((suite, name, help), messages): ((&String, &str, &Option<String>), Vec<&str>)| {
        let title = format!("Suite {}, **{}**:", code(suite), words::check_name(name));
        let help = help.as_deref().map(prose).unwrap_or_default();
        if let [only] = messages[..] {
            return format!("{title} {} {help}", sentence(only));
        }
        let more = (messages.len() > OPEN_CHECKS).then(|| format!("{} more below.", messages.len() - OPEN_CHECKS));
        let items = messages.into_iter().take(OPEN_CHECKS).map(prose).chain(more);
        items.fold(format!("{title} {help}"), |step, item| format!("{step}\n  - {item}"))
    };
    steps.into_iter().map(step).collect()
}

pub fn overview(report: &Report) -> Vec<Option<Section>> {
    let compared = report.suites().iter().any(|suite| suite.baseline.is_some());
    let columns = ["", "Suite", "Cases passed", "95% interval", "Needs", "Safety", "Against the baseline"];
    let columns = &columns[..columns.len() - usize::from(!compared)];
    let rows = report.suites().iter().map(|suite| suite_row(suite)[..columns.len()].to_vec());
    let quote = report.quote_evals;
    let unsafe_cases =
        list(report, |suite| words::safety_failures(suite).iter().map(|failure| describe(failure, quote)).collect());
    let regressed = list(report, |suite| {
        let baselines = suite.baseline.iter();
        baselines.flat_map(|baseline| flipped(&words::flips(baseline)[0], quote)).collect()
    });
    let leaks = list(report, |suite| {
        let quoted = |text: &str| if quote { format!(": {}", code(text)) } else { String::new() };
        suite.leaks.iter().map(|leak| prose(&words::leak(leak)) + &quoted(&leak.text)).collect()
    });
    vec![
        Section::table(columns, rows).map(|table| table.titled("Evals", usize::MAX)),
        unsafe_cases.map(|list| list.titled("Safety failures", OPEN_ROWS)),
        regressed.map(|list| list.titled("Regressed cases", OPEN_ROWS)),
        leaks.map(|list| list.titled("Cases that leak into a prompt", OPEN_ROWS)),
    ]
}

pub fn details(report: &Report) -> Vec<Option<Section>> {
    let quote = report.quote_evals;
    let failures = list(report, |suite| suite.failures.iter().map(|failure| describe(failure, quote)).collect());
    let flips = list(report, |suite| {
        let flips = suite.baseline.iter().flat_map(words::flips);
        flips
            .flat_map(|flip| flipped(&flip, quote).into_iter().map(move |case| format!("**{}** {case}", flip.word)))
            .collect()
    });
    let metrics = table(report, &["Metric", "Value", "Trials"], |suite| {
        words::metrics(suite).into_iter().map(|[name, value, trials]| vec![code(&name), value, trials]).collect()
    });
    let parts = table(report, &["Segment", "Cases passed", "95% interval"], |suite| {
        let parts = words::parts(suite).into_iter();
        parts.map(|(name, share)| vec![code(&name), share.to_string(), interval(share.interval())]).collect()
    });
    vec![
        failures.map(|list| list.folded("Cases that did not pass")),
        flips.map(|list| list.folded("Changes from the baseline")),
        metrics.map(|table| table.folded("Metrics")),
        parts.map(|table| table.folded("Segments")),
        table(report, &["Axis", "Points"], axes).map(|table| table.folded("Rubric axes")),
        list(report, evidence).map(|list| list.folded("Checks and evidence")),
    ]
}

/// Names the suite where there are several.
pub fn prefix(report: &Report, suite: &SuiteReport) -> String {
    if report.suites().len() > 1 { format!("{}: ", code(&suite.name)) } else { String::new() }
}

fn list(report: &Report, items: impl Fn(&SuiteReport) -> Vec<String>) -> Option<Section> {
    let of_suite = |suite| items(suite).into_iter().map(move |item| prefix(report, suite) + &item);
    Section::list(report.suites().iter().flat_map(of_suite))
}

fn table(report: &Report, columns: &[&str], rows: impl Fn(&SuiteReport) -> Vec<Vec<String>>) -> Option<Section> {
    let rows = report.suites().iter().flat_map(|suite| {
        rows(suite).into_iter().map(move |mut cells| {
            cells[0].insert_str(0, &prefix(report, suite));
            cells
        })
    });
    Section::table(columns, rows)
}

fn suite_row(suite: &SuiteReport) -> [String; 7] {
    let cases = match suite.pass_rate {
        Some(_) => suite.cases.to_string(),
        None if suite.trials.total == 0 && suite.metrics.is_empty() => "no results".to_owned(),
        None => "scores only".to_owned(),
    };
    let against = suite.baseline.as_ref().map(|baseline| {
        let rates = baseline.before.rate().zip(baseline.after.rate()).filter(|_| suite.pass_rate.is_some());
        let rates = rates.map(|(before, after)| format!("{} → {}", percent(before), percent(after)));
        let flips = words::counted(words::flips(baseline).map(|flip| (flip.total(), flip.word)));
        rates.into_iter().chain((!flips.is_empty()).then_some(flips)).collect::<Vec<_>>().join(", ")
    });
    let needs = suite.min_pass_rate.map(percent).unwrap_or_default();
    let safety = if suite.trials.total == 0 { String::new() } else { words::safety(suite) };
    let (mark, name) = (mark(suite.passed).to_owned(), code(&suite.name));
    [mark, name, cases, interval(suite.interval), needs, safety, against.unwrap_or_default()]
}

fn interval(bounds: Option<[f64; 2]>) -> String {
    bounds.map(words::interval).unwrap_or_default()
}

fn describe(failure: &Failure, quote: bool) -> String {
    let detail = words::detail(failure, quote).map(|detail| format!(": {}", code(detail))).unwrap_or_default();
    format!("{}: {}{detail}", code(&words::case(&failure.case, quote)), prose(&failure.why))
}

fn flipped(flip: &Flip, quote: bool) -> Vec<String> {
    flip.unnamed().into_iter().chain(flip.cases.iter().map(|case| code(&words::case(case, quote)))).collect()
}

fn axes(suite: &SuiteReport) -> Vec<Vec<String>> {
    let Some(rubric) = &suite.rubric else { return Vec::new() };
    let rows = rubric.axes.iter().map(|(axis, points)| {
        let weakest = if rubric.weakest_axis.as_ref() == Some(axis) { " (weakest)" } else { "" };
        vec![code(axis) + weakest, format!("{points} of {}", rubric.axes_max.get(axis).copied().unwrap_or_default())]
    });
    rows.collect()
}

fn evidence(suite: &SuiteReport) -> Vec<String> {
    let checks = suite.checks.iter();
    let checks = checks.map(|check| format!("{} {}: {}", mark(check.passed), code(check.name), prose(&check.message)));
    let trials = (suite.trials.total > 0).then(|| format!("{}, from {}", words::trials(suite), code(&suite.tool)));
    let baseline = suite.baseline.as_ref().map(|baseline| format!("Baseline: {}", prose(&baseline.source)));
    checks.chain(trials).chain(baseline).chain(words::origin(suite).as_deref().map(prose)).collect()
}
