//! What `record` prints.

use std::io::{self, Write};

use super::notes;
use super::table::{MAX_ROWS, table};
use crate::evidence::history::{Review, Verdict};
use crate::report::terminal::{Style, Tone};
use crate::text::count;

fn verdict(verdict: &Verdict) -> String {
    let word =
        if verdict.passed { "passed".to_owned() } else { format!("failed on {}", verdict.failed_checks.join(", ")) };
    if verdict.cases.total == 0 { word } else { format!("{word}: {}", verdict.cases) }
}

/// The latest runs of a history.
pub fn render(review: &Review, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let (all, older) = (review.runs.len(), review.runs.len().saturating_sub(MAX_ROWS));
    let latest = if older > 0 { format!(", of which these are the last {MAX_ROWS}") } else { String::new() };
    writeln!(
        out,
        "{}",
        style.paint(
            Tone::Strong,
            &format!("Suite {}: {} in {}{latest}", review.suite, count(all, "record"), review.file)
        )
    )?;
    let rows = review.runs[older..].iter().map(|run| {
        let conditions = run.conditions.iter().map(|condition| format!("on condition: {condition}"));
        vec![
            format!("{} {}", run.date, run.release.as_deref().unwrap_or_default()).trim_end().to_owned(),
            verdict(&run.then),
            run.today.as_ref().map_or("cannot be judged".to_owned(), verdict),
            run.differs.iter().cloned().chain(conditions).collect::<Vec<_>>().join("; "),
        ]
    });
    table(&["Recorded", "verdict then", "under today's thresholds", "what differed"], rows, style, out)?;
    notes(review.notes.iter().cloned(), style, out)
}

/// A run that was just recorded.
pub fn render_recorded(review: &Review, style: Style, out: &mut dyn Write) -> io::Result<()> {
    for run in &review.runs {
        let tone = if run.then.passed { Tone::Good } else { Tone::Warning };
        let what = style.paint(Tone::Plain, &format!("Recorded {} in {}. It", review.suite, review.file));
        writeln!(out, "{what} {}", style.paint(tone, &verdict(&run.then)))?;
        writeln!(out, "  {}", style.paint(Tone::Plain, &format!("What differs: {}", run.differs.join("; "))))?;
    }
    notes(review.notes.iter().cloned(), style, out)
}
