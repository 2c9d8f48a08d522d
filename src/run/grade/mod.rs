//! Grades recorded outputs.

use std::path::Path;

use crate::disk;
use crate::error::Result;
use crate::evals::grading::{self, Graded, Settings};
use crate::git::Repository;

pub fn grade(cases: &Path, outputs: &Path, settings: Settings) -> Result<Graded> {
    // Whoever gives the time of the run vouches for it.
    let kept_at = dunce::canonicalize(outputs)
        .ok()
        .filter(|_| settings.started.is_none())
        .and_then(|file| Some(disk::slashed(&disk::relative_to(&file, Repository::around(file.parent()?)?.root()))));
    grading::grade(cases, outputs, &Settings { kept_at, ..settings })
}
