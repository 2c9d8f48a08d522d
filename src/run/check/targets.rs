//! Turns the command line's paths, or the config's, into the files to check.

use std::path::{Path, PathBuf};

use crate::config::Project;
use crate::disk;
use crate::error::Result;
use crate::prompt::discover;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// As given, or relative to the working directory.
    pub path: PathBuf,
    /// Whether the user chose it, so that it is read as a prompt whatever it looks like.
    pub named: bool,
}

/// The files that the arguments stand for, or with none, all the project's prompt files.
pub fn targets(project: &Project, arguments: &[PathBuf]) -> Result<Vec<Target>> {
    let mut found = Vec::new();
    if arguments.is_empty() {
        found.extend(discover::walk(Path::new("."), true)?.iter().filter_map(|path| select(project, path)));
    }
    for argument in arguments {
        if argument.is_dir() {
            found.extend(discover::walk(argument, false)?.into_iter().map(|path| Target { path, named: false }));
        } else if argument.exists() {
            found.push(Target { path: argument.clone(), named: true });
        } else {
            found.extend(disk::expand_glob(argument)?.into_iter().map(|path| Target { path, named: true }));
        }
    }
    Ok(found)
}

pub fn select(project: &Project, path: &Path) -> Option<Target> {
    discover::is_candidate(&project.relative(path)).then(|| Target { path: path.to_owned(), named: false })
}
