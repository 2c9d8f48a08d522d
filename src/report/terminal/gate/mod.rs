//! A suite at a glance: its verdict, what failed and why, and then the tables.

mod figures;
pub mod history;
mod table;

use std::io::{self, Write};

use super::{Style, Tone};
use crate::gate::{CaseName, Check, FailureKind, GateReport, SuiteReport, listed};
use crate::report::words;
use crate::text::count;

const MAX_FAILURES: usize = 25;
const MAX_LEAKS: usize = 10;

pub fn render(report: &GateReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    for (index, suite) in report.suites.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        heading(suite, style, out)?;
        checks(suite, style, out)?;
        failures(suite, style, out)?;
        leaks(suite, style, out)?;
        figures::render(suite, style, out)?;
        let origin = suite.origin.iter().map(|origin| format!("origin {origin}"));
        notes(suite.notes.iter().cloned().chain(origin), style, out)?;
    }
    let failed: Vec<&str> =
        report.suites.iter().filter(|suite| !suite.passed).map(|suite| suite.name.as_str()).collect();
    let all = count(report.suites.len(), "suite");
    match (report.suites.len(), failed.len()) {
        (0 | 1, _) => Ok(()),
        (_, 0) => writeln!(out, "\n{}", style.paint(Tone::Good, &format!("✓ {all} passed"))),
        (_, some) => {
            writeln!(out, "\n{}", style.paint(Tone::Bad, &format!("✗ {some} of {all} failed: {}", listed(failed, 10))))
        }
    }
}

fn heading(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let (tone, verdict) = match suite.passed {
        true => (Tone::Good, format!("✓ {} passed", suite.name)),
        false => (Tone::Bad, format!("✗ {} failed on {}", suite.name, suite.failed_names().join(", "))),
    };
    writeln!(out, "{}", style.paint(tone, &verdict))?;
    if suite.files.is_empty() {
        return Ok(());
    }
    let line = format!("{} results in {}", suite.tool, listed(&suite.files, 3));
    let line = if suite.trials.total > 0 { format!("{line}; {}", words::trials(suite)) } else { line };
    writeln!(out, "  {}", style.paint(Tone::Faint, &line))
}

fn checks(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    // That a run is whole goes without saying.
    let is_news = |check: &&Check| check.passed && !matches!(check.name, "complete" | "min_cases");
    let shown: Vec<&Check> = suite.failed_checks().chain(suite.checks.iter().filter(is_news)).collect();
    let width = shown.iter().map(|check| check.name.len()).max().unwrap_or(0);
    writeln!(out)?;
    for (index, check) in shown.iter().enumerate() {
        let (tone, sign) = if check.passed { (Tone::Good, "✓") } else { (Tone::Bad, "✗") };
        let name = style.paint(tone, &format!("{sign} {:width$}", check.name));
        writeln!(out, "  {name}  {}", style.paint(Tone::Plain, &check.message))?;
        let is_said_next = shown.get(index + 1).is_some_and(|next| next.help == check.help);
        if let Some(help) = check.help.as_ref().filter(|_| !is_said_next) {
            writeln!(
                out,
                "    {:width$}  {} {}",
                "",
                style.paint(Tone::Strong, "help:"),
                style.paint(Tone::Plain, help)
            )?;
        }
    }
    Ok(())
}

/// A terminal is the user's own, so it may show the input.
fn case_name(case: &CaseName) -> String {
    words::case(case, true)
}

fn failures(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    if !suite.failures.is_empty() {
        writeln!(out, "\n    {}", style.paint(Tone::Strong, "Cases that did not pass"))?;
    }
    for failure in suite.failures.iter().take(MAX_FAILURES) {
        let sign = if failure.kind == FailureKind::Failed {
            style.paint(Tone::Bad, "✗")
        } else {
            style.paint(Tone::Warning, "!")
        };
        let mark = if failure.safety { style.paint(Tone::Bad, "safety: ") } else { String::new() };
        let name = style.paint(Tone::Plain, &format!("{}: {}", case_name(&failure.case), failure.why));
        writeln!(out, "  {sign} {mark}{name}")?;
        if let Some(detail) = &failure.detail {
            writeln!(out, "    {}", style.paint(Tone::Faint, &format!("└ {detail}")))?;
        }
    }
    table::more(suite.failures.len().saturating_sub(MAX_FAILURES), style, out)
}

fn leaks(suite: &SuiteReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let rows = suite.leaks.iter().take(MAX_LEAKS).map(|leak| {
        vec![leak.case.to_string(), leak.source.clone(), format!("{}:{}", leak.path, leak.line), leak.text.clone()]
    });
    table::table(&["Leaked case", "from", "into", "text"], rows, style, out)?;
    table::more(suite.leaks.len().saturating_sub(MAX_LEAKS), style, out)
}

fn notes(notes: impl Iterator<Item = String>, style: Style, out: &mut dyn Write) -> io::Result<()> {
    for (index, note) in notes.enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        writeln!(out, "{gap}  {} {}", style.paint(Tone::Faint, "note:"), style.paint(Tone::Plain, &note))?;
    }
    Ok(())
}
