//! Judges a suite's results.

use std::path::PathBuf;

use jiff::civil::Date;

use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::gate::{Suite, SuiteReport};

/// What a suite is judged on, besides its settings. Paths are from the working directory.
#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// Files, folders or globs that stand in for the suite's `results`.
    pub results: Vec<PathBuf>,
    /// Files, folders or globs that stand in for the suite's baseline.
    pub baseline: Vec<PathBuf>,
    /// The base branch's results, which serve unless the suite pins a baseline or wants none.
    pub base_results: Vec<PathBuf>,
    /// The commit that the change is made against.
    pub base: Option<String>,
    /// Whether this run is meant to see the provider drift, so that cached responses fail it.
    pub scheduled: bool,
    /// Whether results that git does not track were made in this CI run, and so need no record.
    pub fresh: bool,
    /// The date for deadlines, in place of the clock's.
    pub today: Option<Date>,
    /// Whether to name hold-out cases like any other.
    pub show_hold_out: bool,
}

/// The files that the suite's `results` match, which may be none.
pub fn results_of(project: &Project, suite: &Suite) -> Result<Vec<PathBuf>> {
    let found = suite.results.patterns().iter().map(|pattern| disk::expand_glob(&project.resolve(pattern)));
    Ok(found.collect::<Result<Vec<_>>>()?.concat())
}

/// Judges one suite, which need not be the project's own version of it. Having no results is an error.
pub fn judge(_project: &Project, _name: &str, _suite: &Suite, _inputs: &Inputs) -> Result<SuiteReport> {
    Err(Error::new("this command is not built yet", "Use `promptflow check`."))
}
