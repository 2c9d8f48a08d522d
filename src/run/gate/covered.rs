//! The files that a suite's results rest on, as they are now.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::parts::Parts;
use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::evidence::CoveredPrompt;
use crate::evidence::sources::{self, Changed, Hashes, Sources};
use crate::gate::{Check, Suite};
use crate::prompt::{self, ReadOptions};

/// Case files up to this size are searched for the line of a leak.
const MAX_CASE_FILE_BYTES: u64 = 64 << 20;
/// What tools leave in folders, and no one means by a pattern.
const LITTER: [&str; 5] = [".git", ".promptflow", ".DS_Store", "Thumbs.db", "__pycache__"];

fn is_litter(name: &OsStr) -> bool {
    LITTER.iter().any(|litter| name == *litter)
}

pub struct Covered<'a> {
    project: &'a Project,
    pub patterns: Sources<&'a Globs>,
    /// Files that the patterns may match and that a run itself writes. From the config's folder.
    outputs: Vec<PathBuf>,
    pub hashes: Sources,
    pub prompts: Vec<CoveredPrompt>,
    /// The files that they include, at any depth, and that no pattern names.
    pub partials: Vec<CoveredPrompt>,
    /// The paths of those, of the settings beside the prompts, and of what they are links to. From the config's folder.
    parts: BTreeSet<PathBuf>,
}

impl<'a> Covered<'a> {
    /// `outputs` are from the working directory.
    pub fn read(project: &'a Project, suite: &'a Suite, outputs: impl Iterator<Item = PathBuf>) -> Result<Self> {
        let Suite { prompts, reference_data, cases, depends_on, .. } = suite;
        let mut covered = Self {
            project,
            patterns: Sources { prompts, reference_data, cases, depends_on },
            outputs: outputs.map(|path| project.relative(&path)).collect(),
            hashes: Sources::default(),
            prompts: Vec::new(),
            partials: Vec::new(),
            parts: BTreeSet::new(),
        };
        covered.hashes = covered.patterns.try_map(|patterns| covered.hash_all(patterns))?;
        let parts = Parts::within(project.boundary());
        covered.prompts = covered.hashes.prompts.keys().filter_map(|key| covered.read_prompt(key, &parts)).collect();
        covered.add_parts(&parts);
        Ok(covered)
    }

    /// Whether a file is one that the suite's prompts are made of, though it names only the prompts.
    pub fn has_part(project: &Project, suite: &Suite, mut paths: impl Iterator<Item = PathBuf>) -> bool {
        let suite = Suite { prompts: suite.prompts.clone(), ..Suite::default() };
        let covered = Covered::read(project, &suite, std::iter::empty());
        covered.is_ok_and(|covered| paths.any(|path| covered.parts.contains(&path)))
    }

    fn add_parts(&mut self, parts: &Parts) {
        while let Some(part) = parts.take() {
            let path = self.project.relative(&part.path);
            let key = disk::slashed(&path);
            if self.patterns.prompts.matches(&path) || !self.parts.insert(path) {
                continue;
            }
            let Some(hash) = parts.text_of(&part).and_then(|text| sources::hash(text.as_bytes()).ok()) else {
                continue;
            };
            if part.is_sent {
                self.partials.extend(self.read_prompt(&key, parts));
            }
            self.hashes.prompts.insert(key, hash);
        }
        // Git shows an edit under the path that a link leads to.
        let root = &self.project.root;
        let real = self.hashes.prompts.keys().filter_map(|key| dunce::canonicalize(root.join(key)).ok());
        let real = real.map(|path| disk::relative_to(&path, root));
        self.parts.extend(real.filter(|path| !self.patterns.prompts.matches(path)));
    }

    pub fn names_nothing(&self) -> bool {
        self.patterns.kinds().iter().all(|(_, patterns)| patterns.is_empty())
    }

    /// Those of each kind's paths that the suite covers.
    pub fn among(&self, paths: &Changed) -> Changed {
        let mut covered = paths.zip(&self.patterns, |paths, patterns| -> Vec<String> {
            paths.iter().filter(|path| self.includes(patterns, Path::new(path))).cloned().collect()
        });
        covered.prompts.extend(paths.prompts.iter().filter(|path| self.parts.contains(Path::new(path))).cloned());
        covered
    }

    /// `path` is from the config's folder.
    fn includes(&self, patterns: &Globs, path: &Path) -> bool {
        patterns.matches(path) && !path.iter().any(is_litter) && !self.outputs.iter().any(|output| output == path)
    }

    fn hash_all(&self, patterns: &Globs) -> Result<Hashes> {
        let (mut hashes, boundary) = (Hashes::new(), self.project.boundary());
        for pattern in patterns.patterns() {
            for path in self.candidates(pattern, patterns)?.into_iter().filter(|path| self.includes(patterns, path)) {
                disk::refuse_link_out_of(&boundary, &self.project.resolve(&path))?;
                let hash =
                    File::open(self.project.root.join(&path)).and_then(|file| sources::hash(BufReader::new(file)));
                hashes.insert(
                    disk::slashed(&path),
                    hash.map_err(|error| disk::unreadable(&self.project.resolve(&path), &error))?,
                );
            }
        }
        Ok(hashes)
    }

    /// The files below a pattern's fixed start. Ignored ones are left out, since other machines do not have them.
    /// Unlike a glob on the command line, it follows a linked folder that the pattern covers, whose edits must be seen.
    fn candidates(&self, pattern: &str, patterns: &Globs) -> Result<Vec<PathBuf>> {
        let fixed: PathBuf =
            Path::new(pattern).iter().take_while(|part| !disk::is_glob(&part.to_string_lossy())).collect();
        let mut starts =
            Vec::from_iter(Some(disk::normalize(&self.project.root.join(fixed))).filter(|start| start.exists()));
        let (mut files, mut linked_folders) = (Vec::new(), BTreeSet::new());
        while let Some(start) = starts.pop() {
            let mut walk = ignore::WalkBuilder::new(&start);
            walk.standard_filters(false).git_ignore(true).parents(true);
            for entry in disk::walk(&start, walk, |entry| !is_litter(entry.file_name())) {
                let entry = entry.map_err(|error| Error::new(error.to_string(), "Check the folder's permissions."))?;
                let path = disk::relative_to(entry.path(), &self.project.root);
                if entry.path().is_file() {
                    files.push(path);
                } else if entry.depth() > 0
                    && entry.path_is_symlink()
                    && entry.path().is_dir()
                    && patterns.matches(&path)
                {
                    disk::refuse_link_out_of(&self.project.boundary(), &self.project.resolve(&path))?;
                    let is_new = dunce::canonicalize(entry.path()).is_ok_and(|real| linked_folders.insert(real));
                    starts.extend(is_new.then(|| entry.into_path()));
                }
            }
        }
        Ok(files)
    }

    /// `None` for a file that is not text.
    fn read_prompt(&self, key: &str, neighbours: &Parts) -> Option<CoveredPrompt> {
        let path = self.project.resolve(key);
        let bytes = disk::read(&path, prompt::MAX_FILE_BYTES).ok().filter(|bytes| !bytes.is_empty())?;
        let text = crate::text::decode(&bytes).unwrap_or_else(|lossy| lossy).into_owned();
        let policy = self.project.config.check.policy_for(Path::new(key));

        let options =
            ReadOptions { format: policy.format, engine: policy.engine, kind: policy.kind, named: true, neighbours };
        (!text.contains('\0')).then(|| CoveredPrompt {
            key: key.to_owned(),
            path: disk::slashed(&path),
            parsed: prompt::read(&path, &text, options),
            text,
        })
    }

    /// Each case file's path and text.
    pub fn case_files(&self) -> Vec<(String, String)> {
        let paths = self.hashes.cases.keys().map(|key| self.project.resolve(key));
        paths
            .filter_map(|path| Some((disk::slashed(&path), disk::read_text(&path, MAX_CASE_FILE_BYTES).ok()?)))
            .collect()
    }

    /// A pattern that matches no file would never see a change.
    pub fn idle_patterns(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for ((kind, patterns), (_, hashes)) in self.patterns.kinds().into_iter().zip(self.hashes.kinds()).take(3) {
            let files = || hashes.keys().map(Path::new).chain(self.outputs.iter().map(PathBuf::as_path));
            let is_idle =
                |pattern: &&String| Globs::new([pattern]).is_ok_and(|one| !files().any(|file| one.matches(file)));
            checks.extend(patterns.patterns().iter().filter(is_idle).map(|pattern| {
                let message = format!("`{pattern}` matches no file, so a change to the {kind} would go unseen");
                Check::failed(
                    "stale",
                    message,
                    "Correct the pattern. It starts at the config's folder, and skips ignored files.",
                )
            }));
        }
        checks
    }
}
