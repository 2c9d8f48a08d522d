//! The result of `check` and `compare`: each prompt that has something to show, and a summary.

mod change;
mod diagnostic;
mod snippet;

use std::fmt::Write as _;
use std::io::{self, Write};

use rayon::prelude::*;

use self::snippet::Source;
use super::{Style, Tone};
use crate::lint::{CheckReport, FileReport, Finding, PromptReport, Safety, Suppressor, Tally};
use crate::report::words;
use crate::text::{LineIndex, count, grouped};

const MAX_FINDINGS_DRAWN: usize = 50;

/// Fewer files than this are drawn sooner than threads start.
const PARALLEL_FROM: usize = 64;

pub fn render(report: &CheckReport, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let draw = |file: &FileReport| file_text(file, style);
    for files in report.files.chunks(PARALLEL_FROM * 8) {
        let texts: Vec<String> = if files.len() < PARALLEL_FROM {
            files.iter().map(draw).collect()
        } else {
            files.par_iter().map(draw).collect()
        };
        texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    for prompt in &report.removed {
        writeln!(
            out,
            "{} is removed ({})\n",
            style.paint(Tone::Strong, &prompt.title()),
            count(prompt.tokens, "token")
        )?;
    }
    Ok(())
}

fn file_text(file: &FileReport, style: Style) -> String {
    let source = Source { path: &file.path, text: &file.source, lines: LineIndex::new(&file.source) };
    let mut text = String::new();
    for prompt in &file.prompts {
        let rows = rows(prompt);
        if rows.is_empty() {
            continue;
        }
        for finding in drawn(prompt) {
            text += &diagnostic::draw(finding, &source, style);
            text.push('\n');
        }
        let (tone, word) = if prompt.passed { (Tone::Good, "pass") } else { (Tone::Bad, "FAIL") };
        let (word, title) = (style.paint(tone, word), style.paint(Tone::Strong, &prompt.title()));
        let _ = writeln!(text, "{word} {title}: score {}, {}", prompt.score, count(prompt.tokens, "token"));
        for (label, row) in rows {
            let _ = writeln!(
                text,
                "  {} {}",
                style.paint(Tone::Faint, &format!("{label:<10}")),
                style.paint(Tone::Plain, &row)
            );
        }
        text.push('\n');
    }
    text
}

/// Against a base, the old findings of a prompt that passes are only counted.
fn drawn(prompt: &PromptReport) -> Vec<&Finding> {
    let is_old = |finding: &Finding| prompt.passed && prompt.change.is_some() && !finding.introduced;
    let mut findings: Vec<&Finding> = prompt.findings.iter().filter(|finding| !is_old(finding)).collect();
    if findings.len() > MAX_FINDINGS_DRAWN {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        findings.truncate(MAX_FINDINGS_DRAWN);
    }
    findings
}

/// The lines under a prompt's title. A prompt with none is not shown.
fn rows(prompt: &PromptReport) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    if !prompt.failures.is_empty() {
        rows.push(("because", prompt.failures.join("; ")));
    }
    if !prompt.findings.is_empty() {
        rows.push(("score", Tally::of(&prompt.findings).arithmetic()));
        let mut weak: Vec<_> = prompt.dimensions.iter().filter(|&(_, score)| score < 100).collect();
        weak.sort_by_key(|&(_, score)| score);
        let weak: Vec<String> = weak.iter().map(|(dimension, score)| format!("{} {score}", dimension.name())).collect();
        rows.push(("weak", weak.join(", ")));
    }
    if let hidden @ 1.. = prompt.findings.len() - drawn(prompt).len() {
        rows.push(("not shown", format!("{}; `--format json` lists all", count(hidden, "other finding"))));
    }
    rows.extend(prompt.change.iter().flat_map(|change| change::rows(prompt, change)));
    for entry in prompt.suppressed.iter().filter(|entry| entry.by != Suppressor::Accepted || entry.newly_suppressed) {
        let (rule, line) = (&entry.finding.rule, words::line_of(&entry.finding));
        let new = if entry.newly_suppressed { ", by this change" } else { "" };
        let reason = entry.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        rows.push(("suppressed", format!("{rule}, line {line}{new}{reason}")));
    }
    for place in &prompt.unused_suppressions {
        rows.push(("unused", format!("the suppression on line {}: {}", place.location.line, place.label)));
    }
    rows
}

pub fn summary(report: &CheckReport) -> String {
    let total = report.prompts().count();
    let Some(lowest) = report.prompts().map(|prompt| prompt.score).min() else {
        return "no prompt to check.".to_owned();
    };
    let mut clauses = vec![match report.prompts().filter(|prompt| !prompt.passed).count() {
        0 if total == 1 => format!("1 prompt, score {lowest}"),
        0 => format!("{}, lowest score {lowest}", count(total, "prompt")),
        failed if failed == total => count(total, "prompt"),
        failed => format!("{} of {}", grouped(failed), count(total, "prompt")),
    }];
    if report.passed() {
        clauses.push(count(report.prompts().map(|prompt| prompt.tokens).sum(), "token"));
    }
    let findings = || report.prompts().flat_map(|prompt| &prompt.findings);
    clauses.extend(Tally::of(findings()).present().map(|(severity, number)| severity.counted(number)));
    let silenced = || report.prompts().flat_map(|prompt| &prompt.suppressed);
    let accepted = silenced().filter(|entry| entry.by == Suppressor::Accepted).count();
    let fixable = findings().filter(|it| it.fix.as_ref().is_some_and(|fix| fix.safety == Safety::Safe)).count();
    let others =
        [(silenced().count() - accepted, "suppressed"), (accepted, "accepted"), (fixable, "fixable with --fix")];
    clauses.extend(Some(words::counted(others)).filter(|others| !others.is_empty()));
    clauses.join(", ") + "."
}
