//! The commit that a change is measured from: its files, and the policy that it holds.

mod earlier_policy;
mod judge;
mod lint;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use judge::{Stages, judge_against};

use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::git::{Blobs, Change, Changes, Commit, Repository};
pub use crate::policy::Under;
use crate::run::check::{Checker, Flags};
use crate::snapshot::Snapshot;
use crate::{message, text};

pub struct Base<'a> {
    pub repository: Repository,
    pub commit: Commit,
    /// What reports call it.
    pub name: String,
    pub changes: Changes,
    /// The files as the base holds them.
    pub snapshot: Snapshot,
    /// What a reader should know about the comparison.
    pub notices: Vec<String>,
    /// The date that the command was given, if any.
    pub today: Option<jiff::civil::Date>,
    own: &'a Project,
    earlier: Project,
    /// Whether the base's rule files and accepted findings are usable.
    has_sound_rules: bool,
    blobs: Arc<Blobs>,
}

impl<'a> Base<'a> {
    /// The commit at which the checked-out branch left `revision`, as that is what a merge would change.
    pub fn of_revision(project: &'a Project, revision: &str) -> Result<Self> {
        let repository = repository_of(&project.working_directory)?;
        let tip = repository.resolve(revision)?.ok_or_else(|| {
            let help = message!("policy-unknown-commit-help");
            Error::new(message!("policy-unknown-commit", revision), help)
        })?;
        let head = repository.resolve("HEAD")?.unwrap_or_else(|| tip.clone());
        let is_parent = repository.parents(&head)?.contains(&tip);
        let fork = if is_parent { Some(tip.clone()) } else { repository.merge_base(&tip, &head)? };
        let notice = fork.is_none().then(|| text!("policy-no-fork", revision));
        let mut base = Self::new(project, repository, fork.unwrap_or(tip), revision.to_owned())?;
        base.notices.extend(notice);
        Ok(base)
    }

    pub fn new(own: &'a Project, repository: Repository, commit: Commit, name: String) -> Result<Self> {
        let (changes, blobs) = (repository.changes_since(&commit)?, Arc::new(repository.blobs()?));
        let (earlier, snapshot) = (own.clone(), own.snapshot().before(&changes, &blobs));
        let mut base = Self {
            repository,
            commit,
            name,
            changes,
            notices: Vec::new(),
            today: None,
            own,
            earlier,
            has_sound_rules: true,
            blobs,
            snapshot,
        };
        base.load_policy()?;
        Ok(base)
    }

    pub fn project(&self, under: Under) -> &Project {
        if under == Under::Base { &self.earlier } else { self.own }
    }

    pub fn checker(&self, under: Under, flags: &Flags) -> Result<Checker<'_>> {
        match under {
            Under::Base if self.has_sound_rules => Checker::reading(&self.earlier, flags.clone(), &self.snapshot),
            _ => Checker::new(self.own, flags.clone()),
        }
    }

    /// A path from the working directory, as git's answers give it.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        disk::normalize(&self.own.working_directory.join(path))
    }

    /// The way to an absolute path from the working directory.
    pub fn shown(&self, path: &Path) -> PathBuf {
        disk::relative_to(path, &self.own.working_directory)
    }

    /// The change to a file, or to the one that it is a link to.
    pub fn change_to(&self, path: &Path) -> Option<&Change> {
        let path = self.absolute(path);
        self.changes.get(&path).or_else(|| self.changes.get(&dunce::canonicalize(&path).ok()?))
    }

    /// What a changed path held in the base.
    pub fn content(&self, change: &Change, limit: u64) -> Result<Option<Vec<u8>>> {
        change.old_blob.as_ref().map_or(Ok(None), |blob| self.blobs.read(blob, limit))
    }
}

pub fn repository_of(folder: &Path) -> Result<Repository> {
    Repository::around(folder).ok_or_else(|| {
        let help = message!("policy-no-repository-help");
        Error::new(message!("policy-no-repository"), help)
    })
}
