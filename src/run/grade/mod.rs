//! Grades recorded outputs.

use std::path::Path;

use crate::disk;
use crate::error::{Error, Result};
use crate::evals::grading::{self, Graded, Settings};
use crate::git::Repository;

/// `results` is where the caller will write them, which must be neither of the inputs.
pub fn grade(cases: &Path, outputs: &Path, results: Option<&Path>, settings: Settings) -> Result<Graded> {
    let real = |path: &Path| dunce::canonicalize(path).ok();
    if let Some(results) =
        results.filter(|results| real(results).is_some() && [real(cases), real(outputs)].contains(&real(results)))
    {
        return Err(Error::new("the results would replace an input", "Give --output a file of its own.")
            .in_file(disk::slashed(results)));
    }
    // Whoever gives the time of the run vouches for it.
    let kept_at = real(outputs)
        .filter(|_| settings.started.is_none())
        .and_then(|file| Some(disk::slashed(&disk::relative_to(&file, Repository::around(file.parent()?)?.root()))));
    grading::grade(cases, outputs, &Settings { kept_at, ..settings })
}
