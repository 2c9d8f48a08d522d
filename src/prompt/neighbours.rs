use std::path::{Path, PathBuf};

use crate::disk;

/// The files around a prompt file: on disk, or as a commit holds them.
pub trait Neighbours: Sync {
    fn read(&self, path: &Path) -> Option<String>;
    fn exists(&self, path: &Path) -> bool;

    /// As `exists`, for a partial or an import, whose text becomes a part of the prompt.
    fn includes(&self, path: &Path) -> bool {
        self.exists(path)
    }

    /// Whether the files around `owner` are at hand, so that the absence of one means something.
    fn surrounds(&self, _owner: &Path) -> bool {
        true
    }

    /// Reads a file that the prompt file `owner` refers to.
    fn read_for(&self, _owner: &Path, path: &Path) -> Option<String> {
        self.read(path)
    }
}

pub struct Disk {
    /// Nothing outside this folder is read on a prompt file's word.
    pub root: PathBuf,
}

impl Neighbours for Disk {
    fn read(&self, path: &Path) -> Option<String> {
        let inside = dunce::canonicalize(path).is_ok_and(|real| real.starts_with(&self.root) && real.is_file());
        inside.then(|| disk::read_text(path, super::MAX_FILE_BYTES).ok())?
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    /// A file outside the project and in no repository is a copy, cut off from what it refers to.
    fn surrounds(&self, owner: &Path) -> bool {
        let Ok(owner) = std::path::absolute(owner).map(|path| disk::normalize(&path)) else { return true };
        owner.starts_with(&self.root) || disk::repository_root(&owner).is_some()
    }

    /// Where the user points at a file outside the project, its own folder stands in for the root.
    fn read_for(&self, owner: &Path, path: &Path) -> Option<String> {
        let owner = disk::normalize(&std::path::absolute(owner).ok()?);
        if owner.starts_with(&self.root) {
            return self.read(path);
        }
        Self { root: dunce::canonicalize(owner.parent()?).ok()? }.read(path)
    }
}
