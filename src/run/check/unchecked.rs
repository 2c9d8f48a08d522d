//! Names the files that may hold prompts, and that a run did not check.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Checker;
use crate::config;
use crate::disk;
use crate::error::{Error, Result};
use crate::lint::CheckReport;
use crate::prompt::{Format, discover};
use crate::{message, text};

const MAX_NAMED: usize = 5;

impl Checker<'_> {
    /// What a run over the whole project should say of the files that it left out.
    pub fn left_out_of_project(&self) -> Vec<String> {
        let files = self.snapshot.files_in(Path::new(""));
        let is_inner_config = |path: &&Path| {
            path.ends_with(config::FILE_NAME)
                && self.project.file.as_deref() != Some(*path)
                && discover::is_own_code(&self.project.relative(path))
        };
        let configs = self.named(files.iter().copied().filter(is_inner_config));
        let configs = configs.map(|(files, more)| text!("config-inner", files, more));
        self.in_unread_languages(&files).into_iter().chain(configs).collect()
    }

    /// Whether a file lies among prompts or is named for them, and could be one. A program is none as a whole.
    pub fn is_among_prompts(&self, path: &Path) -> bool {
        let relative = self.project.relative(path);
        let is_included = || {
            self.project.config.check.include.matches(&relative)
                && Format::of_path(path).is_some_and(Format::is_structured)
        };
        (discover::is_near_prompts(&relative) || is_included()) && !self.excludes(path)
    }

    /// What a run over a change should say of the files that it leaves out. `outside` are the prompt files that lie
    /// outside the working directory.
    pub fn left_out_of_change(&self, changed: &[PathBuf], passed_over: &[PathBuf], outside: &[PathBuf]) -> Vec<String> {
        let [near, outside] = [passed_over, outside].map(|files| self.named(files.iter().map(PathBuf::as_path)));
        let near = near.map(|(files, more)| text!("discover-passed-over", files, more));
        let outside = outside.map(|(files, more)| text!("discover-outside", files, more));
        let unread = self.in_unread_languages(&Vec::from_iter(changed.iter().map(PathBuf::as_path)));
        [near, outside, unread].into_iter().flatten().collect()
    }

    /// Refuses a file that `check.include` names, and in which no prompt was found.
    pub fn refuse_unread(&self, report: &CheckReport) -> Result<()> {
        let checked: FxHashSet<PathBuf> =
            report.files.iter().map(|it| self.snapshot.key(Path::new(&it.path))).collect();
        let mut listed = self.project.config.check.include.patterns().iter().map(|path| self.project.resolve(path));
        // A promptfoo config can name all its prompts as files, and is then checked for those names alone.
        let is_unread = |path: &PathBuf| {
            self.snapshot.is_file(path)
                && !checked.contains(path)
                && Format::of_path(path) != Some(Format::Promptfoo)
                && self.select(path).is_some()
        };
        listed.find(is_unread).map_or(Ok(()), |path| {
            Err(Error::new(message!("discover-no-prompt-in"), message!("discover-no-prompt-help"))
                .in_file(disk::slashed(&path)))
        })
    }

    fn in_unread_languages(&self, files: &[&Path]) -> Option<String> {
        let is_candidate =
            |path: &&Path| discover::is_unread_code(path) && discover::is_own_code(&self.project.relative(path));
        let candidates: Vec<&Path> = files.iter().copied().filter(is_candidate).collect();
        let holds_prompt = |path: &&Path| {
            let start = self.snapshot.start_of(path, discover::MAX_INCIDENTAL_BYTES);
            start.is_ok_and(|start| discover::plainly_holds_prompt(&start))
        };
        let found: Vec<&Path> = match candidates.is_empty() {
            true => Vec::new(),
            false => candidates.into_par_iter().filter(holds_prompt).collect(),
        };
        self.named(found.into_iter()).map(|(files, more)| text!("discover-unread-language", files, more))
    }

    /// The first few that `check.exclude` does not cover, and how many more there are.
    fn named<'a>(&self, files: impl Iterator<Item = &'a Path>) -> Option<(String, usize)> {
        let mut files = files.filter(|path| !self.excludes(path));
        let first: Vec<String> = files.by_ref().take(MAX_NAMED).map(disk::slashed).collect();
        (!first.is_empty()).then(|| (first.join(", "), files.count()))
    }
}
