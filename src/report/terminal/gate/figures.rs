//! The tables of a suite.

use std::io::{self, Write};

use super::case_name;
use super::table::table;
use crate::gate::{BaselineReport, Points, RubricReport, Share, SuiteReport, figure, listed, percent};
use crate::report::terminal::{Style, Tone};
use crate::report::words;
use crate::text::{count, grouped};

/// How many thresholds are shown on each side of the suite's own.
const NEARBY_TOTALS: u32 = 4;
const NAMED_CASES: usize = 8;
const RECENT_RUNS: usize = 8;

pub fn render(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    shares(suite, style, out)?;
    if let Some(rubric) = &suite.rubric {
        axes(rubric, suite.cases, style, out)?;
    }
    if let Some(baseline) = &suite.baseline {
        flips(baseline, style, out)?;
    }
    metrics(suite, style, out)?;
    let recent =
        suite.trend.iter().skip(suite.trend.len().saturating_sub(RECENT_RUNS)).filter(|_| suite.trend.len() > 1);
    let rows = recent.map(|run| {
        let verdict = words::verdict(run.passed);
        vec![run.date.to_string(), run.cases.to_string(), verdict.to_owned(), run.label.clone().unwrap_or_default()]
    });
    table(&["History", "cases passed", "verdict", ""], rows, style, out)
}

fn shares(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let parts = words::parts(suite);
    let whole = (!parts.is_empty()).then(|| ("all".to_owned(), suite.cases));
    let rows = whole
        .into_iter()
        .chain(parts)
        .map(|(name, share)| vec![name, share.to_string(), share.interval().map(words::interval).unwrap_or_default()]);
    table(&["Cases", "passed", "95% interval"], rows, style, out)
}

fn axes(rubric: &RubricReport, cases: Share, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let of = |points: Points, max: Points| match max.0 > 0.0 {
        true => format!("{points} of {max} ({})", percent(points.0 / max.0)),
        false => "not graded".to_owned(),
    };
    let mean = rubric.mean.map(|mean| format!("mean {} of {}", figure(mean), rubric.max_total));
    let whole = vec!["all".to_owned(), of(rubric.points, rubric.max_points), mean.unwrap_or_default()];
    let rows = rubric.axes.iter().zip(rubric.axes_max.values()).map(|((axis, points), max)| {
        let remark = if rubric.weakest_axis.as_ref() == Some(axis) { "weakest" } else { "" };
        vec![axis.clone(), of(*points, *max), remark.to_owned()]
    });
    table(&["Axis", "points", ""], std::iter::once(whole).chain(rows), style, out)?;

    let nearby = rubric.sensitivity.iter().filter(|(total, _)| total.abs_diff(rubric.min_total) <= NEARBY_TOTALS);
    let rows = nearby.map(|(&total, &passed)| {
        let remark = match (total == rubric.min_total, rubric.passed_without_floors) {
            (true, without) if without != passed => format!("in force; {} without floors", grouped(without)),
            (true, _) => "in force".to_owned(),
            (false, _) => String::new(),
        };
        vec![total.to_string(), Share { passed, ..cases }.to_string(), remark]
    });
    table(&["min_total", "would pass", ""], rows, style, out)
}

fn flips(baseline: &BaselineReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n    {}", style.paint(Tone::Strong, &format!("Against {}", baseline.source)))?;
    let mut lines = Vec::new();
    for flip in words::flips(baseline).into_iter().filter(|flip| flip.total() > 0) {
        let names = (!flip.cases.is_empty()).then(|| listed(flip.cases.iter().map(case_name), NAMED_CASES));
        let parts: Vec<String> = names.into_iter().chain(flip.unnamed()).collect();
        lines.push(format!("{} {}: {}", grouped(flip.total()), flip.word, parts.join(", and ")));
    }
    if lines.is_empty() {
        lines.push("no case changed its verdict".to_owned());
    }
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "  {} {}", style.paint(Tone::Faint, "│"), style.paint(Tone::Plain, line)))
}

fn metrics(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let is_axis = |name: &String| suite.rubric.as_ref().is_some_and(|rubric| rubric.axes.contains_key(name));
    let scores = suite.metrics.iter().filter(|(name, _)| !is_axis(name) || suite.baseline.is_some());
    let scores =
        scores.map(|(name, metric)| (name, metric.mean, (metric.count > 0).then(|| count(metric.count, "trial"))));
    let measures = suite.measures.iter().map(|(name, value)| (name, Some(*value), None));
    let rows = scores.chain(measures).map(|(name, value, over)| {
        let change = suite.baseline.as_ref().and_then(|baseline| baseline.changes.get(name)).map(|change| {
            let (before, sign) = (figure(change.before), if change.after > change.before { "+" } else { "" });
            match before == figure(change.after) {
                true => "same".to_owned(),
                false => format!("{sign}{} from {before}", figure(change.after - change.before)),
            }
        });
        vec![
            name.clone(),
            value.map_or("no values".to_owned(), figure),
            over.unwrap_or_default(),
            change.unwrap_or_default(),
        ]
    });
    table(&["Metric", "value", "mean of", if suite.baseline.is_some() { "change" } else { "" }], rows, style, out)
}
