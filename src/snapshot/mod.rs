//! The one way to read a project: from the disk, as a commit holds it, or with an editor's unsaved text.
//!
//! Paths are relative to the working directory that the snapshot was made for, whatever the process's own is.

mod listing;
mod walk;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::disk::{self, LinkGuard};
use crate::error::Result;
use crate::git::{Blobs, Changes};
use crate::text::decode;

/// The largest file that is read as a prompt.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

#[derive(Clone)]
pub struct Snapshot {
    /// Absolute.
    working_directory: PathBuf,
    /// Nothing outside this folder is read on a prompt file's word.
    boundary: PathBuf,
    /// `None` where the overlay is all that there is.
    disk: Option<Arc<Disk>>,
    /// What differs from the disk, by absolute path.
    overlay: BTreeMap<PathBuf, Version>,
    files: OnceLock<Arc<[PathBuf]>>,
}

/// What is learnt about the disk once, and shared by the snapshots that rest on it.
struct Disk {
    links: LinkGuard,
    /// Every file that git keeps, from the boundary.
    tracked: OnceLock<Vec<PathBuf>>,
    listed: OnceLock<Listed>,
    /// Set once a walk has found the folder too large for a project.
    is_too_large: OnceLock<()>,
}

/// Every file of the project, from the boundary, and those of them that are links.
struct Listed {
    files: Arc<[PathBuf]>,
    links: Vec<PathBuf>,
    linked_folders: Vec<PathBuf>,
    broken_links: Vec<PathBuf>,
}

#[derive(Clone)]
enum Version {
    Absent,
    Held(Arc<[u8]>),
    Committed(Arc<Blobs>, String),
}

impl Snapshot {
    /// Both folders are absolute.
    pub fn on_disk(working_directory: PathBuf, boundary: PathBuf) -> Self {
        let disk = Disk {
            links: LinkGuard::new(&boundary),
            tracked: OnceLock::new(),
            listed: OnceLock::new(),
            is_too_large: OnceLock::new(),
        };
        let disk = Some(Arc::new(disk));
        Self { working_directory, boundary, disk, overlay: BTreeMap::new(), files: OnceLock::new() }
    }

    /// A project of these files alone.
    pub fn in_memory(files: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        let root = Path::new(std::path::MAIN_SEPARATOR_STR).join("project");
        Self { disk: None, ..Self::on_disk(root.clone(), root) }.with_buffers(files)
    }

    /// With this content in the place of these files, which need not exist.
    #[must_use]
    pub fn with_buffers(&self, buffers: impl IntoIterator<Item = (PathBuf, Arc<[u8]>)>) -> Self {
        self.with(buffers.into_iter().map(|(path, bytes)| (self.absolute(&path), Version::Held(bytes))))
    }

    /// With the file as it is on the disk.
    #[must_use]
    pub fn without_buffer(&self, path: &Path) -> Self {
        let mut next = self.clone();
        if next.overlay.remove(&self.absolute(path)).is_some() {
            next.files = OnceLock::new();
        }
        next
    }

    /// With every file as it is on the disk, which is not listed a second time.
    #[must_use]
    pub fn without_overlay(&self) -> Self {
        Self { overlay: BTreeMap::new(), files: OnceLock::new(), ..self.clone() }
    }

    /// The project as it was before these changes. Files that git ignores are as they are on the disk.
    #[must_use]
    pub fn before(&self, changes: &Changes, blobs: &Arc<Blobs>) -> Self {
        let version = |blob: Option<String>| blob.map_or(Version::Absent, |it| Version::Committed(blobs.clone(), it));
        self.with(changes.iter().map(|(path, change)| (path.to_owned(), version(change.old_blob.clone()))))
    }

    fn with(&self, versions: impl Iterator<Item = (PathBuf, Version)>) -> Self {
        let mut next = self.clone();
        for (path, version) in versions {
            let is_listed = |files: &Arc<[PathBuf]>| walk::holds(files, &self.key(&path));
            if next.files.get().is_some_and(is_listed) == matches!(version, Version::Absent) {
                next.files = OnceLock::new();
            }
            next.overlay.insert(path, version);
        }
        next
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        disk::normalize(&self.working_directory.join(path))
    }

    /// The one spelling of a path, by which files are told apart: the shortest way from the working directory.
    pub fn key(&self, path: &Path) -> PathBuf {
        if path.components().all(|part| matches!(part, Component::Normal(_))) {
            return path.components().collect();
        }
        disk::relative_to(&self.working_directory.join(path), &self.working_directory)
    }

    /// The way to a path from [`Self::root`]. `None` outside the project.
    pub fn key_from_root(&self, path: &Path) -> Option<PathBuf> {
        self.absolute(path).strip_prefix(&self.boundary).ok().map(Path::to_owned)
    }

    /// The key of the file that a path leads to through links.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let real = self.disk.as_ref().and_then(|_| dunce::canonicalize(self.working_directory.join(path)).ok());
        self.key(real.as_deref().unwrap_or(path))
    }

    /// The top of the repository, or else of the project.
    pub fn root(&self) -> PathBuf {
        self.key(&self.boundary)
    }

    /// Whether the working directory is that top.
    pub fn is_at_root(&self) -> bool {
        self.boundary.as_os_str() == self.working_directory.as_os_str()
    }

    /// The folders that hold a file, from its own up to the top of its repository or project.
    pub fn folders_above(&self, path: &Path) -> Vec<PathBuf> {
        let path = self.absolute(path);
        let top = Some(&*self.boundary).filter(|top| path.starts_with(top)).or_else(|| disk::repository_root(&path));
        let top = top.or(path.parent()).unwrap_or(&path);
        path.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).map(|folder| self.key(folder)).collect()
    }

    /// The bytes of a file that the user or the config chose, up to one past [`MAX_FILE_BYTES`].
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.start_of(path, MAX_FILE_BYTES + 1)
    }

    /// The first `length` bytes of a file that the user or the config chose, or all of a shorter one.
    pub fn start_of(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        let absent = || disk::unreadable(path, &std::io::ErrorKind::NotFound.into());
        let mut bytes = match (self.version(path), &self.disk) {
            (Some(Version::Held(bytes)), _) => bytes.to_vec(),
            (Some(Version::Committed(blobs, name)), _) => {
                let read = blobs.read(name, length.max(MAX_FILE_BYTES));
                read.map_err(|error| error.in_file(disk::slashed(path)))?.ok_or_else(absent)?
            }
            (None, Some(disk)) => {
                let file = self.working_directory.join(path);
                if !self.is_plain_file(path) {
                    disk.links.check(&file).map_err(|error| error.in_file(disk::slashed(path)))?;
                }
                disk::start_of(&file, length).map_err(|error| disk::unreadable(path, &error))?
            }
            (Some(Version::Absent), _) | (None, None) => return Err(absent()),
        };
        bytes.truncate(length as usize);
        Ok(bytes)
    }

    /// The text of a file that another one names. `None` if it is absent, too large, or outside the project.
    pub fn text(&self, path: &Path) -> Option<String> {
        self.text_within(&self.boundary, path)
    }

    /// As `text`. Where the user points at an `owner` outside the project, its own folder stands in for the project.
    pub fn text_for(&self, owner: &Path, path: &Path) -> Option<String> {
        let owner = self.absolute(owner);
        if owner.starts_with(&self.boundary) {
            return self.text(path);
        }
        self.text_within(&dunce::canonicalize(owner.parent()?).ok()?, path)
    }

    fn text_within(&self, folder: &Path, path: &Path) -> Option<String> {
        let is_plain_file = |real: PathBuf| real.starts_with(folder) && real.is_file();
        if self.version(path).is_none() && !dunce::canonicalize(self.absolute(path)).is_ok_and(is_plain_file) {
            return None;
        }
        let bytes = self.bytes(path).ok().filter(|bytes| bytes.len() as u64 <= MAX_FILE_BYTES)?;
        decode(&bytes).ok().map(Into::into)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match self.version(path) {
            Some(version) => !matches!(version, Version::Absent),
            None => self.disk.is_some() && self.working_directory.join(path).is_file(),
        }
    }

    pub fn is_link(&self, path: &Path) -> bool {
        self.disk.is_some() && !self.is_plain_file(path) && self.working_directory.join(path).is_symlink()
    }

    /// Whether there is such a file or folder.
    pub fn exists(&self, path: &Path) -> bool {
        let path = self.absolute(path);
        if self.overlay_under(&path).any(|(_, version)| !matches!(version, Version::Absent)) {
            return true;
        }
        // Git keeps no empty folder, so one whose files were all added since is absent too.
        let is_added = || {
            self.overlay.contains_key(&path)
                || self.overlay_under(&path).next().is_some() && self.files_in(&self.key(&path)).is_empty()
        };
        self.disk.is_some() && path.exists() && !is_added()
    }

    /// Whether the files around `owner` are at hand, so that the absence of one means something.
    /// A file outside the project and in no repository is a copy, cut off from what it refers to.
    pub fn surrounds(&self, owner: &Path) -> bool {
        self.holds(owner) || disk::repository_root(&self.absolute(owner)).is_some()
    }

    /// Whether a path lies in the project.
    pub fn holds(&self, path: &Path) -> bool {
        self.is_plain_file(path) || self.absolute(path).starts_with(&self.boundary)
    }

    /// What stands in for a file, or for the one that it is a link to.
    fn version(&self, path: &Path) -> Option<&Version> {
        if self.overlay.is_empty() {
            return None;
        }
        let behind_link = || self.overlay.get(&self.absolute(&self.resolve(path)));
        self.overlay.get(&self.absolute(path)).or_else(|| (!self.is_plain_file(path)).then(behind_link)?)
    }

    fn overlay_under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Version)> {
        self.overlay.range(path.to_owned()..).take_while(move |(file, _)| file.starts_with(path))
    }
}
