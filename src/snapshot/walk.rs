//! Lists the files on the disk that git keeps or does not ignore.
//!
//! Only ignore files inside the project count, so that every machine finds the same files. One is compiled only once
//! an untracked file has to be matched, which in a fresh checkout is never.

use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::Gitignore;

use crate::error::Result;
use crate::{disk, parallel, text};

/// What a walk leaves out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Other people's code: installed packages, caches and submodules.
    OwnFiles,
    /// Only what no one means by a pattern.
    Pattern,
}

impl Extent {
    pub fn passes_over(self, name: &str) -> bool {
        matches!(name, ".git" | ".promptflow" | ".DS_Store" | "Thumbs.db" | "__pycache__")
            || self == Self::OwnFiles && disk::is_installed(name)
    }
}

/// Paths from the folder that was walked, in order.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    /// Those of the files that are links.
    pub linked_files: Vec<PathBuf>,
    pub linked_folders: Vec<PathBuf>,
    pub broken_links: Vec<PathBuf>,
}

pub struct Walk<'a> {
    /// Absolute.
    pub start: &'a Path,
    pub extent: Extent,
    /// The top of the repository, and in order the files that git keeps, from there.
    pub repository: Option<(&'a Path, &'a [PathBuf])>,
    /// It stops past this many files.
    pub limit: usize,
}

struct Folder {
    /// Absolute.
    path: PathBuf,
    /// `None` at the top of a repository, or where a walk outside any starts.
    parent: Option<Arc<Folder>>,
    /// A folder that the walk starts in, or above it, is meant whatever git says.
    is_ignored: OnceLock<bool>,
    rules: OnceLock<Gitignore>,
}

impl Folder {
    fn new(path: PathBuf, parent: Option<Arc<Self>>, is_ignored: OnceLock<bool>) -> Arc<Self> {
        Arc::new(Self { path, parent, is_ignored, rules: OnceLock::new() })
    }

    fn and_above(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |folder| folder.parent.as_deref())
    }

    /// Whether it ignores one of its own entries. The nearest ignore file that has a say decides.
    fn ignores(&self, entry: &Path, is_folder: bool) -> bool {
        let is_ignored = || self.parent.as_ref().is_some_and(|parent| parent.ignores(&self.path, true));
        let mut verdicts = self.and_above().map(|folder| folder.rules().matched(entry, is_folder));
        *self.is_ignored.get_or_init(is_ignored) || verdicts.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }

    /// Git passes over a pattern that it cannot read, too.
    fn rules(&self) -> &Gitignore {
        self.rules.get_or_init(|| Gitignore::new(self.path.join(".gitignore")).0)
    }

    /// An ignore file that is a pipe or a device, or a link to one, would be read for ever.
    fn refuse_endless_rules(&self) -> io::Result<()> {
        let file = self.path.join(".gitignore");
        match file.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            true => Err(io::Error::other(text!("disk-no-plain-file", path = disk::slashed(&file)))),
            false => Ok(()),
        }
    }
}

impl Walk<'_> {
    pub fn list(&self) -> Result<Listing> {
        let unlisted = |folder: &Path, error: io::Error| {
            disk::unlisted(&ignore::Error::WithPath { path: folder.to_owned(), err: Box::new(error.into()) })
        };
        let (mut all, count) = (Listing::default(), AtomicUsize::new(0));
        let mut level = Vec::from_iter(self.first_folder().map_err(|error| unlisted(self.start, error))?);
        while !level.is_empty() && all.files.len() <= self.limit {
            let read = |folder: &Arc<Folder>| match count.load(Ordering::Relaxed) > self.limit {
                true => Ok(Default::default()),
                false => self.read(folder, &count).map_err(|error| unlisted(&folder.path, error)),
            };
            for found in parallel::map(&std::mem::take(&mut level), read) {
                let (listing, folders) = found?;
                all.files.extend(listing.files);
                all.linked_files.extend(listing.linked_files);
                all.linked_folders.extend(listing.linked_folders);
                all.broken_links.extend(listing.broken_links);
                level.extend(folders);
            }
        }
        let [files, linked_files, linked_folders, broken_links] =
            [all.files, all.linked_files, all.linked_folders, all.broken_links].map(sorted);
        Ok(Listing { files, linked_files, linked_folders, broken_links })
    }

    fn first_folder(&self) -> io::Result<Option<Arc<Folder>>> {
        let top = self.repository.map_or(self.start, |(top, _)| top);
        let paths: Vec<&Path> = self.start.ancestors().take_while(|path| path.starts_with(top)).collect();
        paths.iter().rev().try_fold(None, |parent, path| {
            let folder = Folder::new(path.to_path_buf(), parent, false.into());
            folder.refuse_endless_rules().map(|()| Some(folder))
        })
    }

    /// A folder's own files, and the folders to go on with.
    fn read(&self, folder: &Arc<Folder>, count: &AtomicUsize) -> io::Result<(Listing, Vec<Arc<Folder>>)> {
        let entry = |entry: io::Result<fs::DirEntry>| entry.and_then(|it| Ok((it.file_name(), it.file_type()?)));
        let entries: Vec<(_, FileType)> = fs::read_dir(&folder.path)?.map(entry).collect::<io::Result<_>>()?;
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        let (mut listing, mut folders) = (Listing::default(), Vec::new());
        let is_submodule = self.repository.is_some() && folder.path != self.start && has(".git");
        if is_submodule && self.extent == Extent::OwnFiles {
            return Ok((listing, folders));
        }
        let folder = &if is_submodule { Folder::new(folder.path.clone(), None, false.into()) } else { folder.clone() };
        if has(".gitignore") && (self.repository.is_some() || self.extent == Extent::OwnFiles) {
            folder.refuse_endless_rules()?;
        } else {
            folder.rules.get_or_init(Gitignore::empty);
        }
        let (top, tracked) = self.repository.unwrap_or((self.start, &[]));
        let from = |start| folder.path.strip_prefix(start).unwrap_or(&folder.path);
        let (from_top, from_start) = (from(top), from(self.start));
        let tracked = under(tracked, from_top);
        for (name, kind) in entries.iter().filter(|(name, _)| !self.extent.passes_over(&name.to_string_lossy())) {
            let (key, path) = (from_top.join(name), || folder.path.join(name));
            let is_tracked = if kind.is_dir() { !under(tracked, &key).is_empty() } else { holds(tracked, &key) };
            if !is_tracked && folder.ignores(&path(), kind.is_dir()) {
                continue;
            }
            if kind.is_dir() {
                folders.push(Folder::new(path(), Some(Arc::clone(folder)), OnceLock::new()));
            } else if kind.is_file() || kind.is_symlink() && path().is_file() {
                listing.linked_files.extend(kind.is_symlink().then(|| from_start.join(name)));
                listing.files.push(from_start.join(name));
            } else if kind.is_symlink() && path().is_dir() {
                listing.linked_folders.push(from_start.join(name));
            } else if kind.is_symlink() && !path().exists() {
                listing.broken_links.push(from_start.join(name));
            }
        }
        count.fetch_add(listing.files.len(), Ordering::Relaxed);
        Ok((listing, folders))
    }
}

/// By bytes, which is quicker than by components.
pub fn sorted(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
    files
}

pub fn holds(sorted: &[PathBuf], file: &Path) -> bool {
    sorted.binary_search_by_key(&file.as_os_str(), |listed| listed.as_os_str()).is_ok()
}

/// The files at any depth in a folder.
pub fn under<'a>(sorted: &'a [PathBuf], folder: &Path) -> &'a [PathBuf] {
    let start = folder.join("").into_os_string();
    let from = &sorted[sorted.partition_point(|file| *file.as_os_str() < *start)..];
    &from[..from.partition_point(|file| file.as_os_str().as_encoded_bytes().starts_with(start.as_encoded_bytes()))]
}
