//! Finds and reads a suite's history.

use std::path::{Path, PathBuf};

use crate::config::Project;
use crate::disk;
use crate::error::Result;
use crate::evidence::history::{History, MAX_BYTES};
use crate::gate::Suite;
use crate::git::{Commit, Repository};

const FOLDER: &str = ".promptflow/history";

/// From the working directory.
pub fn history_file(project: &Project, name: &str, suite: &Suite) -> PathBuf {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let usual = || Path::new(FOLDER).join(format!("{}.jsonl", name.chars().map(safe).collect::<String>()));
    project.resolve(suite.history.clone().unwrap_or_else(usual))
}

/// The file's bytes. A history that does not exist yet is empty.
pub fn history_bytes(file: &Path) -> Result<Vec<u8>> {
    if file.exists() { disk::read(file, MAX_BYTES) } else { Ok(Vec::new()) }
}

pub fn history(project: &Project, name: &str, suite: &Suite, base: Option<(&Repository, &Commit)>) -> Result<History> {
    let file = history_file(project, name, suite);
    disk::refuse_link_out_of(&project.boundary(), &file)?;
    let parse = |bytes: &[u8]| History::parse(&disk::slashed(&file), bytes, name);
    let mut history = parse(&history_bytes(&file)?);
    if let Some((repository, commit)) = base {
        let bytes = repository.blobs()?.file(commit, &project.working_directory.join(&file), MAX_BYTES)?;
        history.rest_on(parse(&bytes.unwrap_or_default()));
    }
    Ok(history)
}
