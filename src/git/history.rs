//! Commits, and how they follow each other.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::command::{answer_of, fields, output_of, path_from};
use super::{Commit, Repository};
use crate::disk;
use crate::error::Result;
use crate::order::Order;

/// In a larger file any changed byte counts, so that two versions of it need not be held in memory.
const MAX_COMPARED_BYTES: u64 = 256 << 20;
/// How many of the files that a commit deletes are tried as where an added one came from.
const MAX_MOVED_FROM: usize = 16;
/// With more paths than this, git is asked about their folders, since a command line has a limit.
const MAX_PATHS: usize = 200;

/// When a file got the content that it has on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LastChange {
    /// Git does not keep it.
    Untracked,
    /// It has changed since the last commit.
    Uncommitted,
    In {
        commit: Commit,
        time: Timestamp,
    },
    /// In this commit or an earlier one: a shallow checkout's history ends here.
    NoLaterThan {
        commit: Commit,
        time: Timestamp,
    },
}

pub struct Logged {
    pub commit: Commit,
    pub time: Timestamp,
    /// The author's time, which a rebase keeps.
    pub written: Timestamp,
    /// Those that the checkout holds.
    pub parents: Vec<Commit>,
    /// Whether a shallow checkout's history ends here, so that the commit seems to add every file.
    pub is_boundary: bool,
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

    /// The files that a commit holds at or below some paths.
    pub fn files_at(&self, commit: &Commit, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let paths: Vec<PathBuf> = paths.iter().filter_map(|path| self.inside(path)).collect();
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let names = output_of(self.git(&["ls-tree", "-r", "-z", "--name-only", commit.id(), "--"]).args(paths))?;
        Ok(fields(&names).map(|name| self.root.join(path_from(name))).collect())
    }

    /// Neither moving a file nor changing its spacing changes it. Nor does an edit after which it `is_same`.
    pub fn last_change(&self, file: &Path, is_same: &dyn Fn(&[u8]) -> bool) -> Result<LastChange> {
        let Some(mut path) = self.inside(file) else { return Ok(LastChange::Untracked) };
        let about = |arguments: &[&str]| output_of(self.git(arguments).arg("--").arg(&path));
        if about(&["ls-files"])?.is_empty() {
            return Ok(LastChange::Untracked);
        }
        let is_edited = !about(&["status", "--porcelain"])?.is_empty();
        let (blobs, now) = (self.blobs()?, file.is_file().then(|| disk::read(file, MAX_COMPARED_BYTES).ok()).flatten());
        let is_same_in = |commit: &Commit, path: &Path| {
            let then = now.as_ref().and_then(|_| blobs.file(commit, &self.root.join(path), MAX_COMPARED_BYTES).ok()?);
            now.as_ref().zip(then).is_some_and(|(now, then)| unspaced(now).eq(unspaced(&then)) || is_same(&then))
        };
        let last = |tip: &str, path: &Path| self.log(&["-1", tip], &[path.to_owned()]).map(|mut log| log.pop());
        let latest = if self.resolve("HEAD")?.is_some() { last("HEAD", &path)? } else { None };
        let Some(mut entry) = latest.filter(|entry| !is_edited || is_same_in(&entry.commit, &path)) else {
            return Ok(LastChange::Uncommitted);
        };
        loop {
            let kept = entry.parents.iter().find(|parent| is_same_in(parent, &path)).map(|it| (it, path.clone()));
            let from = match (kept, entry.parents.first()) {
                (None, Some(parent)) => {
                    let deleted = self.deleted_in(&entry.commit)?.into_iter();
                    let mut alike = deleted.filter(|old| old.extension() == path.extension()).take(MAX_MOVED_FROM);
                    alike.find(|old| is_same_in(parent, old)).map(|old| (parent, old))
                }
                (kept, _) => kept,
            };
            let Some((parent, old)) = from else { break };
            let Some(earlier) = last(parent.id(), &old)? else { break };
            (entry, path) = (earlier, old);
        }
        let Logged { commit, time, is_boundary, .. } = entry;
        Ok(if is_boundary { LastChange::NoLaterThan { commit, time } } else { LastChange::In { commit, time } })
    }

    /// The commit that first gave a file the content that it has in `commit`, where that one was since rebased or
    /// squashed. Only the clone in which that was done knows of it.
    pub fn original_of(&self, commit: &Commit, file: &Path, since: Timestamp) -> Result<Option<Logged>> {
        let Some(path) = self.inside(file) else { return Ok(None) };
        let name = format!("{}:{}", commit.id(), disk::slashed(&path));
        let Some(blob) = answer_of(&mut self.git(&["rev-parse", "--verify", "--quiet", &name]))? else {
            return Ok(None);
        };
        let options = [format!("--find-object={blob}"), format!("--since=@{} +0000", since.as_second().max(1) - 1)];
        let found =
            self.log(&["--walk-reflogs", "--no-merges", &options[0], &options[1], "HEAD"], std::slice::from_ref(&path));
        let holds = |entry: &Logged| {
            let name = format!("{}:{}", entry.commit.id(), disk::slashed(&path));
            answer_of(&mut self.git(&["rev-parse", "--verify", "--quiet", &name]))
                .is_ok_and(|id| id.as_ref() == Some(&blob))
        };
        // An amended commit has the same parents, and was made from the same work tree.
        let parents = self.parents(commit)?;
        Ok(found
            .unwrap_or_default()
            .into_iter()
            .rfind(holds)
            .filter(|first| !first.is_boundary && first.parents != parents))
    }

    /// The commits that added, changed or deleted a file, newest first, as far back as the checkout reaches.
    pub fn commits_touching(&self, path: &Path) -> Result<Vec<(Commit, Timestamp)>> {
        let Some(path) = self.inside(path) else { return Ok(Vec::new()) };
        Ok(self.log(&[], &[path])?.into_iter().map(|entry| (entry.commit, entry.time)).collect())
    }

    /// The latest commits up to `tip` that touch some of the files, newest first by their authors' time.
    pub fn commits_to(&self, tip: &str, files: &[PathBuf], limit: usize) -> Result<Vec<Logged>> {
        let mut commits = self.log_of(&[&format!("-{limit}")], tip, files)?;
        commits.retain(|entry| entry.parents.len() < 2);
        commits.order_by_key(|entry| std::cmp::Reverse(entry.written));
        Ok(commits)
    }

    /// The latest commits that touch some paths, with those whose work a merge threw away.
    pub fn commits_on_any_side(&self, paths: &[PathBuf], limit: usize) -> Result<Vec<Commit>> {
        let commits = self.log_of(&["--full-history", "--no-merges", &format!("-{limit}")], "HEAD", paths)?;
        Ok(commits.into_iter().filter(|entry| !entry.is_boundary).map(|entry| entry.commit).collect())
    }

    fn log_of(&self, options: &[&str], tip: &str, files: &[PathBuf]) -> Result<Vec<Logged>> {
        let mut paths: Vec<PathBuf> = files.iter().filter_map(|file| self.inside(file)).collect();
        while paths.len() > MAX_PATHS {
            let folder =
                |path: &PathBuf| path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")).to_owned();
            paths = paths.iter().map(folder).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        }
        if paths.is_empty() || self.resolve(tip)?.is_none() {
            return Ok(Vec::new());
        }
        self.log(&[options, &[tip]].concat(), &paths)
    }

    /// The files at or below a path that commits since some time deleted, each with a commit that still held it.
    pub fn deleted_since(&self, path: &Path, since: Timestamp) -> Result<Vec<(Commit, PathBuf)>> {
        let Some(path) = self.inside(path).filter(|_| self.resolve("HEAD").is_ok_and(|head| head.is_some())) else {
            return Ok(Vec::new());
        };
        let since = format!("--since=@{} +0000", since.as_second().max(1) - 1);
        let mut deleted = Vec::new();
        for entry in
            self.log(&["--full-history", "--no-renames", "--diff-filter=D", &since], std::slice::from_ref(&path))?
        {
            let Some(parent) = entry.parents.first() else { continue };
            let files = self.deleted_in(&entry.commit)?.into_iter().filter(|file| file.starts_with(&path));
            deleted.extend(files.map(|file| (parent.clone(), self.root.join(file))));
        }
        Ok(deleted)
    }

    /// The files below a folder that were added by the latest commits which this branch lacks: those of other
    /// branches, of tags and of stashes, and those that were undone. Each comes with its commit.
    pub fn added_elsewhere(&self, folder: &Path, limit: usize) -> Result<Vec<(Commit, PathBuf)>> {
        let Some(folder) = self.inside(folder) else { return Ok(Vec::new()) };
        let mut command = self.git(&["log", "--no-show-signature", "--no-follow", "--format=%H", "-z", "--name-only"]);
        // A stash is a merge, and keeps untracked files in a commit that has no parent.
        command.args(["--full-history", "--no-merges", "--root", "--no-renames", "--diff-filter=A"]);
        command.args([&format!("--max-count={limit}"), "--all", "--reflog", "--not", "HEAD", "--"]).arg(folder);
        let (mut commit, mut files) = (None, Vec::new());
        for field in fields(&output_of(&mut command)?).map(<[u8]>::trim_ascii_start) {
            match str::from_utf8(field).ok().and_then(Commit::parse) {
                Some(next) => commit = Some(next),
                None => files.extend(commit.clone().map(|commit| (commit, self.root.join(path_from(field))))),
            }
        }
        Ok(files)
    }

    /// The time before which a shallow checkout lacks commits. `None` where it has them all.
    pub fn known_since(&self) -> Result<Option<Timestamp>> {
        if !self.is_shallow()? {
            return Ok(None);
        }
        let ends = self.log(&["--max-parents=0", "HEAD"], &[])?;
        Ok(ends.iter().filter(|end| end.is_boundary).map(|end| end.time).max())
    }

    /// The author's time of a commit.
    pub fn written_at(&self, commit: &Commit) -> Result<Timestamp> {
        Ok(self.log(&["-1", commit.id()], &[])?.pop().map_or(Timestamp::UNIX_EPOCH, |entry| entry.written))
    }

    fn log(&self, options: &[&str], paths: &[PathBuf]) -> Result<Vec<Logged>> {
        let mut command =
            self.git(&["log", "--no-show-signature", "--no-patch", "--no-follow", "--format=%H %ct %at %P"]);
        let output = output_of(command.args(options).arg("--").args(paths))?;
        let mut entries: Vec<Logged> = String::from_utf8_lossy(&output).lines().filter_map(logged).collect();
        for entry in entries.iter_mut().filter(|entry| entry.parents.is_empty()) {
            entry.is_boundary = !self.parents(&entry.commit)?.is_empty();
        }
        Ok(entries)
    }

    /// The files that a commit adds or changes.
    pub fn written_in(&self, commit: &Commit) -> Result<Vec<PathBuf>> {
        Ok(self.changed_in(commit, "--diff-filter=AM")?.into_iter().map(|path| self.root.join(path)).collect())
    }

    fn deleted_in(&self, commit: &Commit) -> Result<Vec<PathBuf>> {
        self.changed_in(commit, "--diff-filter=D")
    }

    fn changed_in(&self, commit: &Commit, filter: &str) -> Result<Vec<PathBuf>> {
        let options = ["diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", filter, commit.id()];
        Ok(fields(&output_of(&mut self.git(&options))?).map(path_from).collect())
    }
}

fn logged(line: &str) -> Option<Logged> {
    let mut words = line.split_whitespace();
    let commit = Commit::parse(words.next()?)?;
    let mut time = || Timestamp::from_second(words.next()?.parse().ok()?).ok();
    let (time, written) = (time()?, time()?);
    Some(Logged { commit, time, written, parents: words.filter_map(Commit::parse).collect(), is_boundary: false })
}

fn unspaced(content: &[u8]) -> impl Iterator<Item = &u8> {
    content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content).iter().filter(|byte| !byte.is_ascii_whitespace())
}
