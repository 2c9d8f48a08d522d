//! Lays a commit's files out in a temporary folder, leaving the checkout as it is.

use std::path::Path;

use super::command::output_of;
use super::{Commit, Repository};
use crate::disk;
use crate::error::Result;

/// It is removed when it is dropped.
pub struct Worktree {
    pub repository: Repository,
    owner: Repository,
    _folder: tempfile::TempDir,
}

impl Repository {
    /// Runs no hook, and downloads nothing that the commit's files point to.
    pub fn lay_out(&self, commit: &Commit) -> Result<Worktree> {
        let failed = |error| disk::unreadable(&std::env::temp_dir(), &error);
        let folder = tempfile::tempdir().map_err(failed)?;
        let root = dunce::canonicalize(folder.path()).map_err(failed)?.join("change");
        let no_hooks = format!("core.hooksPath={}", disk::slashed(&folder.path().join("none")));
        let mut command = self.git(&["-c", &no_hooks, "worktree", "add", "--quiet", "--detach"]);
        output_of(command.arg(&root).arg(commit.id()).env("GIT_LFS_SKIP_SMUDGE", "1"))?;
        Ok(Worktree { repository: Repository { root }, owner: self.clone(), _folder: folder })
    }
}

impl Worktree {
    pub fn root(&self) -> &Path {
        self.repository.root()
    }
}

impl Drop for Worktree {
    fn drop(&mut self) {
        // Git forgets a folder that is gone by itself, in time.
        let _ = output_of(self.owner.git(&["worktree", "remove", "--force"]).arg(self.root()));
    }
}
