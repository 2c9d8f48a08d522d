//! Lists a project's files: those that git keeps, and those that it does not ignore.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::walk::{Extent, Listing, Walk, holds, sorted, under};
use super::{Listed, Snapshot, Version};
use crate::disk::{self, Globs};
use crate::error::Result;
use crate::git::Repository;

/// A folder that is in no repository may be a home folder. Past this many files it is taken for no project.
const MAX_LOOSE_FILES: usize = 20_000;

impl Snapshot {
    /// Every file of the project by its key, in order, less installed packages and submodules.
    /// Empty where the project cannot be listed.
    pub fn files(&self) -> &[PathBuf] {
        self.files.get_or_init(|| {
            let limit = if disk::repository_root(&self.boundary).is_some() { usize::MAX } else { MAX_LOOSE_FILES };
            let files = self.own_files(&self.boundary, limit).unwrap_or_default();
            match self.is_at_root() {
                true => files,
                false => sorted(files.iter().map(|file| self.key(&self.boundary.join(file))).collect()).into(),
            }
        })
    }

    /// Whether the path is one of `files`.
    pub fn lists(&self, path: &Path) -> bool {
        holds(self.files(), &self.key(path))
    }

    /// Those of `files` that lie in a folder of the project, at any depth.
    pub fn files_in(&self, folder: &Path) -> Vec<&Path> {
        let (files, key) = (self.files(), self.key(folder));
        // The keys of the files in a folder above the working directory have no start in common.
        if key.file_name().is_none() && !(self.is_at_root() && key.as_os_str().is_empty()) {
            let folder = self.absolute(folder);
            return files.iter().map(PathBuf::as_path).filter(|it| self.absolute(it).starts_with(&folder)).collect();
        }
        under(files, &key).iter().map(PathBuf::as_path).collect()
    }

    /// Those of `files` whose path ends as the pattern does, where `*` is any text.
    pub fn files_like(&self, pattern: &str) -> Vec<&Path> {
        let pattern = pattern.rsplit("./").next().unwrap_or_default().trim_start_matches("*/").trim_start_matches('/');
        let pattern = format!("/{pattern}");
        let last = pattern.rsplit(['*', '/']).next().unwrap_or_default();
        let fits = |path: &&Path| {
            let (path, mut pieces) = (format!("/{}", disk::slashed(path)), pattern.rsplit('*'));
            let head = pieces.next().and_then(|last| path.strip_suffix(last));
            head.and_then(|head| pieces.try_fold(head, |head, piece| Some(head.rsplit_once(piece)?.0))).is_some()
        };
        let files = self.files().iter().map(PathBuf::as_path);
        files.filter(|it| it.as_os_str().as_encoded_bytes().ends_with(last.as_bytes())).filter(fits).collect()
    }

    /// Those of the files like a pattern that `owner` may mean by it: the ones that it names from a folder above,
    /// or the nearest where any name would fit, or else all.
    pub fn meant_by<'a>(&self, owner: &Path, pattern: &str, mut files: Vec<&'a Path>) -> Vec<&'a Path> {
        files.retain(|file| *file != owner);
        let folders = self.folders_above(owner);
        let named: Vec<PathBuf> = folders.iter().map(|folder| self.key(&folder.join(pattern))).collect();
        let mut near: Vec<&Path> = files.iter().copied().filter(|file| named.iter().any(|it| it == file)).collect();
        for folder in folders.iter().filter(|_| pattern.starts_with('*')).map(|folder| self.absolute(folder)) {
            if near.is_empty() {
                near.extend(files.iter().filter(|file| self.absolute(file).starts_with(&folder)));
            }
        }
        if near.is_empty() { files } else { near }
    }

    /// Whether the project's listing has shown that no link leads to the file, which spares asking the disk.
    pub(super) fn is_plain_file(&self, path: &Path) -> bool {
        let listed = self.disk.as_ref().filter(|_| self.is_at_root()).and_then(|disk| disk.listed.get());
        listed.is_some_and(|listed| holds(&listed.files, path) && !holds(&listed.links, path))
    }

    /// The project's links to its other folders, each with the folder that it leads to. Both are absolute.
    pub fn linked_folders(&self) -> Vec<(PathBuf, PathBuf)> {
        let links = self.listed().into_iter().flat_map(|it| &it.linked_folders).map(|link| self.boundary.join(link));
        let is_own = |real: &Path| real.strip_prefix(&self.boundary).is_ok_and(|it| is_reached(it, Extent::OwnFiles));
        let with_targets = links.map(|link| (self.absolute(&self.resolve(&link)), link));
        with_targets
            .filter(|(real, link)| is_own(real) && !link.starts_with(real))
            .map(|(real, it)| (it, real))
            .collect()
    }

    /// The keys of the links to absent files of the project, each with the absolute path that it names.
    pub fn broken_links(&self) -> Vec<(PathBuf, PathBuf)> {
        let with_target = |link: &PathBuf| {
            let link = self.boundary.join(link);
            let target = disk::normalize(&link.parent()?.join(link.read_link().ok()?));
            target.starts_with(&self.boundary).then(|| (self.key(&link), target))
        };
        self.listed().into_iter().flat_map(|it| &it.broken_links).filter_map(with_target).collect()
    }

    fn listed(&self) -> Option<&Listed> {
        self.files();
        self.disk.as_ref()?.listed.get()
    }

    /// The files under any folder, from that folder, in order, less installed packages and submodules.
    pub fn list(&self, folder: &Path) -> Result<Arc<[PathBuf]>> {
        self.own_files(&self.absolute(&self.resolve(folder)), usize::MAX)
    }

    /// The files that the config's patterns cover, by their keys, in order. The patterns start from `root`.
    /// A linked folder that they cover is followed, unless it leads out of the project, which is an error.
    pub fn matching(&self, root: &Path, patterns: &Globs) -> Result<Vec<PathBuf>> {
        let root = self.absolute(root);
        let is_covered = |path: &Path| patterns.matches(&disk::relative_to(path, &root));
        let starts = patterns.patterns().iter().map(|pattern| disk::fixed_start(&root, pattern));
        let mut starts = Vec::from_iter(starts.collect::<BTreeSet<_>>());
        let (mut files, mut followed) = (Vec::new(), BTreeSet::new());
        while let Some(start) = starts.pop() {
            if self.is_file(&start) {
                files.push(start);
                continue;
            }
            let listing = self.walk(&start, Extent::Pattern, usize::MAX)?;
            files.extend(listing.files.iter().map(|file| start.join(file)));
            for link in listing.linked_folders.iter().map(|link| start.join(link)).filter(|link| is_covered(link)) {
                let shown = disk::slashed(&self.key(&link));
                disk::LinkGuard::new(&self.boundary).check(&link).map_err(|error| error.in_file(shown))?;
                starts.extend(followed.insert(self.resolve(&link)).then_some(link));
            }
        }
        Ok(sorted(files.iter().filter(|file| is_covered(file)).map(|file| self.key(file)).collect()))
    }

    fn own_files(&self, folder: &Path, limit: usize) -> Result<Arc<[PathBuf]>> {
        let Some(disk) = self.disk.as_ref().filter(|_| folder == self.boundary) else {
            return Ok(self.walk(folder, Extent::OwnFiles, limit)?.files.into());
        };
        let on_disk = match disk.listed.get() {
            Some(listed) => &listed.files,
            None if limit == MAX_LOOSE_FILES && disk.is_too_large.get().is_some() => return Ok(Arc::default()),
            None => {
                let Listing { files, linked_files: links, linked_folders, broken_links } =
                    self.walk_disk(folder, Extent::OwnFiles, limit)?;
                if files.len() > limit {
                    disk.is_too_large.get_or_init(|| ());
                    return Ok(Arc::default());
                }
                &disk.listed.get_or_init(|| Listed { files: files.into(), links, linked_folders, broken_links }).files
            }
        };
        match self.overlay.is_empty() {
            true => Ok(on_disk.clone()),
            false => Ok(self.overlaid(folder, Extent::OwnFiles, on_disk.to_vec()).into()),
        }
    }

    fn walk(&self, folder: &Path, extent: Extent, limit: usize) -> Result<Listing> {
        let listing = self.walk_disk(folder, extent, limit)?;
        Ok(Listing { files: self.overlaid(folder, extent, listing.files), ..listing })
    }

    fn overlaid(&self, folder: &Path, extent: Extent, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        let mut absent = BTreeSet::new();
        for (path, version) in self.overlay_under(folder) {
            match (path.strip_prefix(folder), version) {
                (Ok(path), Version::Absent) => drop(absent.insert(path)),
                (Ok(path), _) if is_reached(path, extent) => files.push(path.to_owned()),
                _ => {}
            }
        }
        files.retain(|file| !absent.contains(&**file));
        sorted(files)
    }

    /// It stops past `limit` files.
    fn walk_disk(&self, start: &Path, extent: Extent, limit: usize) -> Result<Listing> {
        let Some(disk) = self.disk.as_ref().filter(|_| start.is_dir()) else { return Ok(Listing::default()) };
        let Some(repository) = Repository::around(start) else {
            return Walk { start, extent, repository: None, limit }.list();
        };
        let elsewhere = OnceLock::new();
        let tracked = if repository.root() == self.boundary { &disk.tracked } else { &elsewhere };
        // Where git cannot be asked, the ignore files decide alone.
        let tracked = tracked.get_or_init(|| sorted(repository.tracked().unwrap_or_default()));
        Walk { start, extent, repository: Some((repository.root(), tracked)), limit }.list()
    }
}

fn is_reached(path: &Path, extent: Extent) -> bool {
    !path.iter().any(|name| extent.passes_over(&name.to_string_lossy()))
}
