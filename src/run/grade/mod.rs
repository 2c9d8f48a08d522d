//! Grades recorded outputs.

use std::path::Path;

use crate::disk;
use crate::error::{Error, Result};
use crate::evals::grading::{self, Graded, Settings};

/// `results` is where the caller will write them, which must be neither of the inputs.
pub fn grade(cases: &Path, outputs: &Path, results: Option<&Path>, settings: &Settings) -> Result<Graded> {
    let real = |path: &Path| dunce::canonicalize(path).ok();
    if let Some(results) =
        results.filter(|results| real(results).is_some() && [real(cases), real(outputs)].contains(&real(results)))
    {
        return Err(Error::new("the results would replace an input", "Give --output a file of its own.")
            .in_file(disk::slashed(results)));
    }
    grading::grade(cases, outputs, settings)
}
