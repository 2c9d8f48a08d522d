//! Commits, and how they follow each other.

use std::path::Path;

use super::command::{answer_of, output_of};
use super::{Commit, Repository};
use crate::error::Result;

/// When a file got the content that it has on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LastChange {
    /// Git does not keep it.
    Untracked,
    /// It has changed since the last commit.
    Uncommitted,
    In {
        commit: Commit,
        time: jiff::Timestamp,
    },
    /// In this commit or an earlier one: a shallow checkout's history ends here.
    NoLaterThan {
        commit: Commit,
        time: jiff::Timestamp,
    },
}

impl Repository {
    /// The commit that a branch, a tag or another revision names, if the checkout holds it.
    pub fn resolve(&self, revision: &str) -> Result<Option<Commit>> {
        let mut command = self.git(&["rev-parse", "--verify", "--quiet", "--end-of-options"]);
        Ok(answer_of(command.arg(format!("{revision}^{{commit}}")))?.and_then(|id| Commit::parse(&id)))
    }

    /// The parents that the commit itself names, which a shallow checkout may not hold.
    pub fn parents(&self, commit: &Commit) -> Result<Vec<Commit>> {
        let object = output_of(&mut self.git(&["cat-file", "commit", commit.id()]))?;
        let object = String::from_utf8_lossy(&object);
        let header = object.lines().take_while(|line| !line.is_empty());
        Ok(header.filter_map(|line| Commit::parse(line.strip_prefix("parent ")?)).collect())
    }

    /// Where two lines of history parted, if the checkout reaches back that far.
    pub fn merge_base(&self, one: &Commit, other: &Commit) -> Result<Option<Commit>> {
        Ok(answer_of(&mut self.git(&["merge-base", one.id(), other.id()]))?.and_then(|id| Commit::parse(&id)))
    }

    pub fn is_shallow(&self) -> Result<bool> {
        Ok(output_of(&mut self.git(&["rev-parse", "--is-shallow-repository"]))?.starts_with(b"true"))
    }

    /// The `user.name` that commits are made under.
    pub fn user_name(&self) -> Result<Option<String>> {
        answer_of(&mut self.git(&["config", "user.name"]))
    }

    /// Moving a file does not change it.
    pub fn last_change(&self, path: &Path) -> Result<LastChange> {
        let Some(path) = self.inside(path) else { return Ok(LastChange::Untracked) };
        let about = |arguments: &[&str]| output_of(self.git(arguments).arg("--").arg(&path));
        if about(&["ls-files"])?.is_empty() {
            return Ok(LastChange::Untracked);
        }
        if !about(&["status", "--porcelain"])?.is_empty() {
            return Ok(LastChange::Uncommitted);
        }
        let Some(mut entry) = self.log(&["-1", "--no-follow"], &path)?.pop() else {
            return Ok(LastChange::Uncommitted);
        };
        // Only a commit that added the path can be a move, and following moves is slow.
        if !entry.is_first && self.added_in(&entry.commit, &path)? {
            let rewrites = self.log(&["--follow", "--find-renames=100%", "--diff-filter=AMTC"], &path)?;
            entry = rewrites.into_iter().next().unwrap_or(entry);
        }
        let Logged { commit, time, is_first } = entry;
        Ok(match is_first && !self.parents(&commit)?.is_empty() {
            true => LastChange::NoLaterThan { commit, time },
            false => LastChange::In { commit, time },
        })
    }

    /// The commits that added, changed or deleted a file, newest first, as far back as the checkout reaches.
    pub fn commits_touching(&self, path: &Path) -> Result<Vec<(Commit, jiff::Timestamp)>> {
        let Some(path) = self.inside(path) else { return Ok(Vec::new()) };
        Ok(self.log(&["--no-follow"], &path)?.into_iter().map(|entry| (entry.commit, entry.time)).collect())
    }

    fn log(&self, options: &[&str], path: &Path) -> Result<Vec<Logged>> {
        let mut command = self.git(&["log", "--no-show-signature", "--no-patch", "--format=%H %ct %P"]);
        let output = output_of(command.args(options).arg("--").arg(path))?;
        Ok(String::from_utf8_lossy(&output).lines().filter_map(logged).collect())
    }

    fn added_in(&self, commit: &Commit, path: &Path) -> Result<bool> {
        let mut command = self.git(&["diff-tree", "-r", "--name-only", "--diff-filter=A", commit.id(), "--"]);
        Ok(!output_of(command.arg(path))?.is_empty())
    }
}

struct Logged {
    commit: Commit,
    time: jiff::Timestamp,
    /// Whether the checkout holds nothing before it.
    is_first: bool,
}

fn logged(line: &str) -> Option<Logged> {
    let mut words = line.split_whitespace();
    let commit = Commit::parse(words.next()?)?;
    let time = jiff::Timestamp::from_second(words.next()?.parse().ok()?).ok()?;
    Some(Logged { commit, time, is_first: words.next().is_none() })
}
