//! Lints and scores prompt files.

mod targets;

use std::path::Path;

use rayon::prelude::*;
pub use targets::{Target, targets};

use crate::config::Project;
use crate::disk;
use crate::error::Result;
use crate::lint::{self, CheckReport, FileReport, Source};
use crate::prompt::{self, Disk, Neighbours, ReadOptions};
use crate::tokens::Tokenizer;

/// Settings from the command line, which win over the config's.
#[derive(Debug, Clone, Default)]
pub struct Flags {
    pub min_score: Option<u8>,
    pub max_tokens: Option<usize>,
    pub tokenizer: Option<Tokenizer>,
    /// Whether to count each prompt's tokens by section as well.
    pub sections: bool,
}

/// Checks files under one project's settings.
pub struct Checker<'a> {
    pub project: &'a Project,
    pub flags: Flags,
    disk: Disk,
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a Project, flags: Flags) -> Result<Self> {
        Ok(Self { project, flags, disk: Disk { root: project.root.clone() } })
    }

    /// The files on disk, as a prompt's neighbours.
    pub fn disk(&self) -> &dyn Neighbours {
        &self.disk
    }

    /// Checks the files in parallel. Those that hold no prompt are left out.
    pub fn check(&self, targets: &[Target]) -> Result<CheckReport> {
        let check = |target: &Target| {
            Ok(self.check_bytes(target, &disk::read(&target.path, prompt::MAX_FILE_BYTES)?, self.disk()))
        };
        let files: Result<Vec<FileReport>> = targets.par_iter().map(check).collect();
        Ok(self.report(files?))
    }

    /// Gathers checked files into a report.
    pub fn report(&self, mut files: Vec<FileReport>) -> CheckReport {
        files.retain(|file| !file.prompts.is_empty());
        CheckReport { files, price: self.project.config.check.price_per_million_tokens, ..CheckReport::default() }
    }

    /// Checks content that stands for the target's, such as an older or an unsaved version.
    pub fn check_bytes(&self, target: &Target, bytes: &[u8], neighbours: &dyn Neighbours) -> FileReport {
        let text = crate::text::decode(bytes).unwrap_or_else(|lossy| lossy);
        let mut policy = self.project.config.check.policy_for(&self.project.relative(&target.path));
        policy.min_score = self.flags.min_score.unwrap_or(policy.min_score);
        policy.max_tokens = self.flags.max_tokens.or(policy.max_tokens);
        policy.tokenizer = self.flags.tokenizer.unwrap_or(policy.tokenizer);
        let options = ReadOptions {
            format: policy.format,
            engine: policy.engine,
            kind: policy.kind,
            named: target.named,
            neighbours,
        };
        let parsed = prompt::read(&target.path, &text, options);
        lint::lint(Source { path: &target.path, text: &text, parsed, neighbours }, &policy)
    }

    /// The target that a check with no paths would make of this file, if any. The file need not exist.
    pub fn select(&self, path: &Path) -> Option<Target> {
        targets::select(self.project, path)
    }
}
