//! Commits, and how they follow each other.

use std::path::Path;

use super::command::{answer_of, output_of};
use super::{Commit, Repository};
use crate::disk;
use crate::error::Result;

/// In a larger file any changed byte counts, so that two versions of it need not be held in memory.
const MAX_RESPACED_BYTES: u64 = 16 << 20;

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

    /// Neither moving a file nor changing its spacing, as a formatter does, changes it.
    pub fn last_change(&self, file: &Path) -> Result<LastChange> {
        let Some(path) = self.inside(file) else { return Ok(LastChange::Untracked) };
        let about = |arguments: &[&str]| output_of(self.git(arguments).arg("--").arg(&path));
        if about(&["ls-files"])?.is_empty() {
            return Ok(LastChange::Untracked);
        }
        let Some(mut entry) = self.log(&["-1", "--no-follow"], &path)?.pop() else {
            return Ok(LastChange::Uncommitted);
        };
        let (blobs, now) = (self.blobs()?, file.is_file().then(|| disk::read(file, MAX_RESPACED_BYTES).ok()).flatten());
        let is_same_in = |commit: &Commit| {
            let then = now.as_ref().and_then(|_| blobs.file(commit, file, MAX_RESPACED_BYTES).ok()?);
            now.as_ref().zip(then).is_some_and(|(now, then)| unspaced(now).eq(unspaced(&then)))
        };
        if !about(&["status", "--porcelain"])?.is_empty() && !is_same_in(&entry.commit) {
            return Ok(LastChange::Uncommitted);
        }
        while let Some(parent) = entry.parents.iter().find(|parent| is_same_in(parent)) {
            let Some(earlier) = self.log(&["-1", "--no-follow", parent.id()], &path)?.pop() else { break };
            entry = earlier;
        }
        // Only a commit that added the path can be a move, and following moves is slow.
        if !entry.parents.is_empty() && self.added_in(&entry.commit, &path)? {
            let options = ["--follow", "--find-renames=100%", "--diff-filter=AMTC", entry.commit.id()];
            let rewrites = self.log(&options, &path)?;
            entry = rewrites.into_iter().next().unwrap_or(entry);
        }
        let Logged { commit, time, parents } = entry;
        Ok(match parents.is_empty() && !self.parents(&commit)?.is_empty() {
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
    /// Those that the checkout holds.
    parents: Vec<Commit>,
}

fn logged(line: &str) -> Option<Logged> {
    let mut words = line.split_whitespace();
    let commit = Commit::parse(words.next()?)?;
    let time = jiff::Timestamp::from_second(words.next()?.parse().ok()?).ok()?;
    Some(Logged { commit, time, parents: words.filter_map(Commit::parse).collect() })
}

fn unspaced(content: &[u8]) -> impl Iterator<Item = &u8> {
    content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content).iter().filter(|byte| !byte.is_ascii_whitespace())
}
