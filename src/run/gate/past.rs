//! Finds and reads a suite's history.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::config::{FILE_NAME, Project};
use crate::disk;
use crate::error::Result;
use crate::evidence::history::{History, MAX_BYTES};
use crate::gate::Suite;
use crate::git::{Commit, Repository};

const FOLDER: &str = ".promptflow/history";
/// How many of the latest records outside this branch are read.
const MAX_OTHER_RECORDS: usize = 50;

/// Where a suite's history is, from the working directory.
pub struct HistoryPaths<'a> {
    project: &'a Project,
    suite: String,
    /// It has a file for each record.
    pub folder: PathBuf,
    /// Records of version 1 are the lines of this file.
    lines: PathBuf,
}

impl<'a> HistoryPaths<'a> {
    pub fn of(project: &'a Project, name: &str, suite: &Suite) -> Self {
        let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let usual = || Path::new(FOLDER).join(format!("{}.jsonl", name.chars().map(safe).collect::<String>()));
        let lines = project.resolve(suite.history.clone().unwrap_or_else(usual));
        let ending = if lines.extension().is_none() && lines.is_file() { "d" } else { "" };
        Self { project, suite: name.to_owned(), folder: lines.with_extension(ending), lines }
    }

    pub fn holds(&self, path: &Path) -> bool {
        path == self.lines || path.parent() == Some(&self.folder) && is_record_name(path)
    }

    /// The files that there are.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let records = entries.map(|entry| self.folder.join(entry.file_name())).filter(|path| self.holds(path));
        let mut files: Vec<PathBuf> = records.chain(self.lines.is_file().then(|| self.lines.clone())).collect();
        files.sort_unstable();
        files
    }

    pub fn read(&self) -> Result<History> {
        let (boundary, mut history) = (self.project.boundary(), History::new(disk::slashed(&self.folder)));
        for file in self.files() {
            disk::refuse_link_out_of(&boundary, &file)?;
            history.add_file(&self.suite, &disk::slashed(&file), &disk::read(&file, MAX_BYTES)?);
        }
        Ok(history.sorted())
    }

    /// The history as a commit holds it.
    pub fn read_at(&self, repository: &Repository, commit: &Commit) -> Result<History> {
        let files = repository.files_at(commit, &[self.absolute(&self.folder), self.absolute(&self.lines)])?;
        self.read_committed(repository, files.into_iter().map(|file| (commit.clone(), file)).collect())
    }

    /// The records that git has had since some time, and that are gone from the work tree.
    pub fn read_deleted(&self, repository: &Repository, since: jiff::Timestamp) -> Result<History> {
        let folder = self.absolute(&self.folder);
        let mut files = repository.deleted_since(&folder, since)?;
        if let Some(head) = repository.resolve("HEAD")? {
            files.extend(repository.files_at(&head, &[folder])?.into_iter().map(|file| (head.clone(), file)));
        }
        files.retain(|(_, file)| !file.exists());
        self.read_committed(repository, files)
    }

    /// The histories beside this one that no suite has any more, as after a suite was renamed.
    pub fn read_orphans(&self) -> Vec<History> {
        let project = self.project;
        let owned: Vec<_> = project.config.gate.iter().map(|(name, it)| Self::of(project, name, it).folder).collect();
        let entries = project.resolve(FOLDER).read_dir().into_iter().flatten().flatten();
        let names: BTreeSet<String> =
            entries.map(|it| it.file_name().to_string_lossy().trim_end_matches(".jsonl").to_owned()).collect();
        let all = names.iter().map(|name| Self::of(project, name, &Suite::default()));
        all.filter(|it| it.folder != self.folder && !owned.contains(&it.folder)).flat_map(|it| it.read()).collect()
    }

    /// The histories of this name that git keeps in a folder with no config, as after the config was moved.
    pub fn read_left_behind(&self, repository: &Repository) -> Vec<History> {
        let usual = Path::new(FOLDER).join(self.folder.file_name().unwrap_or_default());
        let tracked = repository.tracked().unwrap_or_default();
        let folders = tracked.iter().filter_map(|file| file.parent()).filter(|folder| folder.ends_with(&usual));
        let is_left = |folder: &PathBuf| {
            let root = folder.ancestors().nth(usual.iter().count());
            *folder != disk::normalize(&self.absolute(&self.folder))
                && !root.is_some_and(|it| it.join(FILE_NAME).exists())
        };
        let left: BTreeSet<PathBuf> = folders.map(|folder| repository.root().join(folder)).filter(is_left).collect();
        let read = |folder: PathBuf| {
            let folder = disk::relative_to(&folder, &self.project.working_directory);
            Self { project: self.project, suite: self.suite.clone(), lines: folder.with_extension("jsonl"), folder }
                .read()
        };
        left.into_iter().flat_map(read).collect()
    }

    /// The latest records that git has outside this branch. What cannot be read has none.
    pub fn read_other_branches(&self, repository: &Repository) -> History {
        let mut files = repository.added_elsewhere(&self.absolute(&self.folder), MAX_OTHER_RECORDS).unwrap_or_default();
        // A rebase or a stash repeats records, and most of those are in the work tree.
        let mut seen = BTreeSet::new();
        files.retain(|(_, file)| !file.exists() && seen.insert(file.clone()));
        files.truncate(MAX_OTHER_RECORDS);
        self.read_committed(repository, files).unwrap_or_default()
    }

    fn read_committed(&self, repository: &Repository, files: Vec<(Commit, PathBuf)>) -> Result<History> {
        let mut history = History::new(disk::slashed(&self.folder));
        if files.is_empty() {
            return Ok(history);
        }
        let blobs = repository.blobs()?;
        for (commit, file) in files {
            let path = disk::relative_to(&file, &self.project.working_directory);
            if self.holds(&path)
                && let Some(content) = blobs.file(&commit, &file, MAX_BYTES)?
            {
                history.add_file(&self.suite, &disk::slashed(&path), &content);
            }
        }
        Ok(history.sorted())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.project.working_directory.join(path)
    }
}

/// A record's file is named for when it was made, so that other files can lie beside it.
fn is_record_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".json") && name.get(..10).is_some_and(|date| date.parse::<jiff::civil::Date>().is_ok())
}

pub fn history(project: &Project, name: &str, suite: &Suite) -> Result<History> {
    HistoryPaths::of(project, name, suite).read()
}
