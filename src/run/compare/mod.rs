//! Compares prompts with their earlier versions: two files, or a work tree and a commit.

mod content;
mod partials;
mod strays;
mod touched;

use std::path::{Path, PathBuf};

pub use touched::{Comparison, since};

use super::base::{Base, Stages};
use super::check::{Checker, Flags, Target};
use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::lint::change::{self, Reach, Versions};
use crate::lint::{CheckReport, Detail, FileReport};
use crate::message;
use crate::policy::unknown_approvals;
use crate::prompt::MAX_FILE_BYTES;
use crate::report::Report;

/// `check --base`: judges what has changed since a revision, among the files that the arguments stand for.
pub fn against(project: &Project, flags: &Flags, revision: &str, arguments: &[PathBuf]) -> Result<Report> {
    let base = Base::of_revision(project, revision)?;
    base.judge(Stages { check: true, gate: false }, &unknown_approvals, |under| {
        let Comparison { report, notices, .. } = since(&base, under, flags, arguments)?;
        Ok(Report { notices, ..report_in(project, report) })
    })
}

/// `compare OLD NEW`.
pub fn files(project: &Project, flags: Flags, old: &Path, new: &Path) -> Result<Report> {
    let checker = Checker::new(project, Flags { detail: Detail::Outlines, ..flags })?;
    let check = |path: &Path, read_as: &Path| {
        let target = Target { path: read_as.to_owned(), named: true };
        let file = checker.check_bytes(&target, &disk::read(path, MAX_FILE_BYTES)?);
        let none = || {
            Error::new(message!("discover-no-version"), message!("discover-no-version-help"))
                .in_file(disk::slashed(path))
        };
        if file.prompts.is_empty() { Err(none()) } else { Ok(file) }
    };
    let mut before = check(old, if is_copy_of(project, old, new) { new } else { old })?;
    before.prompts.iter_mut().for_each(|prompt| prompt.path = disk::slashed(old));
    let mut versions = Versions { before, after: check(new, new)?, reach: Reach::Whole };
    content::complete(&checker, &mut versions.before);
    content::complete(&checker, &mut versions.after);
    Ok(report_in(project, judged(&checker, vec![versions], disk::slashed(old))))
}

fn report_in(project: &Project, check: CheckReport) -> Report {
    Report { check: Some(check), folder: project.folder_in_repository(), ..Report::default() }
}

/// Whether the old file's own name and place say nothing of it, so that it is read as if it stood in the new one's.
fn is_copy_of(project: &Project, old: &Path, new: &Path) -> bool {
    let is_astray = old.parent() == new.parent() || project.relative(old).starts_with("..");
    match old.extension() {
        Some(ending) if Some(ending) == new.extension() => is_astray,
        Some(ending) => ["bak", "old", "orig"].iter().any(|backup| ending == *backup),
        None => true,
    }
}

fn judged(checker: &Checker, versions: Vec<Versions>, base: String) -> CheckReport {
    let (mut files, removed): (Vec<FileReport>, _) = change::judge(versions, &checker.project.config.check);
    content::mark_uncovered(checker.project, &mut files);
    CheckReport { base: Some(base), removed, ..checker.report(files) }
}
