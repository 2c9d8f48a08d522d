//! What `grade` tells a person, beside the results that it writes.

use std::path::Path;

use super::terminal::{Style, Tone};
use super::xlsx::score_sheet;
use crate::evals::grading::Graded;
use crate::evals::{Verdict, shell_word};
use crate::gate::{Share, listed, shown};
use crate::messages::Language;
use crate::{disk, text};

const NAME_CHARS: usize = 80;
/// How many failures are shown. The results hold them all.
const MAX_FAILURES: usize = 20;

/// `is_sheet` says that the file is a score sheet, in which people grade what has nothing to check.
pub fn summarise(graded: &Graded, file: Option<&Path>, is_sheet: bool) -> String {
    let checked = graded.counted().filter(|trial| !is_sheet || trial.marked.verdict != Verdict::Unscored);
    let failed = checked.clone().filter(|trial| trial.marked.verdict != Verdict::Passed);
    let named = failed.clone().filter(|trial| !graded.case_of(trial).holdout).take(MAX_FAILURES);
    let mut lines: Vec<String> = named
        .map(|trial| {
            format!("✗ {}: {}", shown(&graded.case_of(trial).id, NAME_CHARS), trial.reason(Language::current()))
        })
        .collect();
    let (total, failed) = (checked.count(), failed.count());
    if failed > lines.len() {
        lines.push(format!("✗ {}", text!("grade-unlisted", count = failed - lines.len())));
    }
    if !graded.unknown.is_empty() {
        lines.push(text!("grade-unknown-ids", ids = listed(graded.unknown.iter().map(|id| shown(id, NAME_CHARS)), 5)));
    }
    lines.extend(
        graded.is_date_guessed.then(|| text!("grade-date-guessed", date = graded.started.strftime("%F").to_string())),
    );
    lines.push(text!("grade-passed", passed = total - failed, total));
    let consistent: Share = graded.consistency().collect();
    lines.extend((consistent.total > 0).then(|| text!("grade-consistency", share = consistent.to_string())));
    lines.extend(file.map(disk::slashed).map(|path| match is_sheet {
        true => text!("grade-next-for-sheet", path, regraded = score_sheet::regraded(graded)),
        false => text!("grade-next", path = shell_word(&path)),
    }));
    lines.iter().map(|line| Style::PLAIN.paint(Tone::Plain, line) + "\n").collect()
}
