//! Applies fixes to a file's text, and keeps only those that leave it no worse.

use std::collections::BTreeMap;

use super::{Edit, FileReport, Fix, Safety, Severity};

/// One fix can uncover another, as when a repeated item's removal leaves a gap in the numbering.
const MAX_ROUNDS: usize = 10;

/// Fixes are tried one by one only after they have failed together, and each try lints the file.
const MAX_SINGLE_TRIES: usize = 20;

struct Fixed {
    text: String,
    report: FileReport,
    count: usize,
}

/// Applies fixes up to the given safety until none is left. Gives the text, and how many were applied.
pub fn converge(text: &str, safety: Safety, lint: impl Fn(&str) -> FileReport) -> (String, usize) {
    let mut current = Fixed { text: text.to_owned(), report: lint(text), count: 0 };
    for _ in 0..MAX_ROUNDS {
        let findings = current.report.prompts.iter().flat_map(|prompt| &prompt.findings);
        let fixes: Vec<&Fix> = findings.filter_map(|it| it.fix.as_ref()).filter(|fix| fix.safety <= safety).collect();
        let attempt = |fixes: &[&Fix]| {
            let (text, count) = apply(&current.text, fixes);
            let report = (text != current.text).then(|| lint(&text))?;
            is_no_worse(&report, &current.report).then(|| Fixed { text, report, count: current.count + count })
        };
        let singly = || fixes.chunks(1).filter(|_| fixes.len() > 1).take(MAX_SINGLE_TRIES).find_map(attempt);
        match attempt(&fixes).or_else(singly) {
            Some(better) => current = better,
            None => break,
        }
    }
    (current.text, current.count)
}

/// The text with each fix that overlaps no earlier one, and how many those are.
fn apply(text: &str, fixes: &[&Fix]) -> (String, usize) {
    let mut chosen = BTreeMap::<usize, &Edit>::new();
    let mut count = 0;
    for fix in fixes {
        let fits = |edit: &Edit| {
            let last_before_end = chosen.range(..edit.span.end.max(edit.span.start + 1)).next_back();
            text.get(edit.span.range()).is_some()
                && last_before_end
                    .is_none_or(|(&start, other)| start < edit.span.start && !other.span.overlaps(edit.span))
        };
        if fix.edits.iter().all(fits) {
            chosen.extend(fix.edits.iter().map(|edit| (edit.span.start, edit)));
            count += 1;
        }
    }
    let (mut fixed, mut done) = (String::with_capacity(text.len()), 0);
    for edit in chosen.values() {
        fixed += text.get(done..edit.span.start).unwrap_or_default();
        fixed += &edit.text;
        done = done.max(edit.span.end);
    }
    (fixed + &text[done..], count)
}

/// Whether the file still holds the same prompts, none with a lower score or a new critical rule.
fn is_no_worse(after: &FileReport, before: &FileReport) -> bool {
    after.prompts.len() == before.prompts.len()
        && after.prompts.iter().zip(&before.prompts).all(|(after, before)| {
            let mut grave =
                after.findings.iter().filter(|it| it.severity == Severity::Critical || it.rule == "invalid-file");
            after.score >= before.score && grave.all(|new| before.findings.iter().any(|old| old.rule == new.rule))
        })
}
