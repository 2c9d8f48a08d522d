//! Lints and scores prompt files.

mod accept;
mod content;
mod examples;
mod facts;
mod fix;
mod graph;
mod hook;
mod parts;
mod patterns;
mod targets;
mod unchecked;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

pub use examples::ExampleResults;
pub use facts::Facts;
pub use fix::Rewrite;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
pub use targets::{Target, targets};

use self::content::Content;
use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::link::Links;
use crate::lint::{self, Accepted, CheckReport, Detail, FileReport, OwnRule, Policy, Rule, built_in_rules};
use crate::message;
use crate::order::Order;
use crate::prompt::{Format, Inventory, MAX_FILE_BYTES, discover};
use crate::snapshot::Snapshot;
use crate::text::nearest;
use crate::tokens::Tokenizer;

/// Fewer files than this are checked sooner than threads start.
const PARALLEL_FROM: usize = 3;
/// A batch is linted together, and ends at this many files or bytes.
const BATCH_FILES: usize = 32;
const BATCH_BYTES: usize = 96 << 10;
const MAX_LINKED_FOLDERS: usize = 64;
const MAX_POLICY_BYTES: u64 = 8 * MAX_FILE_BYTES;

/// Settings from the command line, which win over the config's.
#[derive(Debug, Clone, Default)]
pub struct Flags {
    pub min_score: Option<u8>,
    pub max_tokens: Option<usize>,
    pub tokenizer: Option<Tokenizer>,
    pub detail: Detail,
}

/// Checks files under one project's settings.
pub struct Checker<'a> {
    pub project: &'a Project,
    pub flags: Flags,
    pub snapshot: Snapshot,
    links: Arc<OnceLock<Links>>,
    inventory: Arc<Inventory>,
    /// Whether the config is the one in force. An earlier one's patterns can name files that have since moved.
    is_current: bool,
    own_rules: Vec<OwnRule>,
    accepted: Accepted,
}

/// The files besides the config that decide verdicts, from the working directory. They need not exist.
pub fn policy_files(project: &Project) -> Vec<PathBuf> {
    let own_rules = project.config.check.own_rules.iter().map(|path| project.resolve(path));
    own_rules.chain([project.resolve(Accepted::FILE_NAME)]).collect()
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a Project, flags: Flags) -> Result<Self> {
        let snapshot = project.snapshot();
        Self::load(project, flags, |path| {
            let read = || disk::text_of(&snapshot.start_of(path, MAX_POLICY_BYTES + 1)?, path, MAX_POLICY_BYTES);
            snapshot.is_file(path).then(read).transpose()
        })
    }

    /// As `new`, with the policy files that `files` holds.
    pub fn reading(project: &'a Project, flags: Flags, files: &Snapshot) -> Result<Self> {
        Self::load(project, flags, |path| Ok(files.text(path))).map(|checker| Self { is_current: false, ..checker })
    }

    fn load(project: &'a Project, flags: Flags, read: impl Fn(&Path) -> Result<Option<String>>) -> Result<Self> {
        let path = project.resolve(Accepted::FILE_NAME);
        let accepted = read(&path)?.map(|text| Accepted::parse(&text)).transpose();
        let accepted = accepted.map_err(|error| error.in_file(disk::slashed(&path)))?.unwrap_or_default();
        let Facts { snapshot, links, inventory } = project.snapshot().into();
        let mut checker =
            Self { project, flags, snapshot, links, inventory, is_current: true, own_rules: Vec::new(), accepted };
        for path in project.config.check.own_rules.iter().map(|path| project.resolve(path)) {
            let absent = || Error::new(message!("config-no-rule-file"), message!("config-no-rule-file-help"));
            let added = read(&path)?.ok_or_else(absent).and_then(|text| checker.add(OwnRule::parse(&text)?));
            added.map_err(|error| error.in_file(disk::slashed(&path)))?;
        }
        for id in project.config.check.named_rules() {
            checker.rule(id).map_err(|error| project.blame(error, id))?;
        }
        Ok(checker)
    }

    fn add(&mut self, own: OwnRule) -> Result<()> {
        if self.rules().any(|rule| rule.id == own.rule.id) {
            return Err(Error::new(
                message!("config-rule-twice", id = own.rule.id),
                message!("config-rule-twice-help"),
            ));
        }
        self.own_rules.push(own);
        Ok(())
    }

    /// The built-in rules, then the team's own.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        built_in_rules().iter().chain(self.own_rules.iter().map(|own| &own.rule))
    }

    pub fn rule(&self, id: &str) -> Result<&Rule> {
        self.rules().find(|rule| rule.id == id).ok_or_else(|| {
            let guess = nearest(id, self.rules().map(|rule| &*rule.id));
            let help = guess.map_or_else(
                || message!("config-unknown-rule-help"),
                |likely| message!("config-misspelt-rule-help", likely),
            );
            Error::new(message!("config-unknown-rule", id), help)
        })
    }

    /// The same policy, for another version of the project's files.
    #[must_use]
    pub fn on(self, facts: impl Into<Facts>) -> Self {
        let Facts { snapshot, links, inventory } = facts.into();
        Self { snapshot, links, inventory, ..self }
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| Links::of(&self.snapshot))
    }

    /// The project is linked only once a file needs it.
    fn links_for(&self, path: &Path) -> &Links {
        static NONE: LazyLock<Links> = LazyLock::new(Links::default);
        if Links::bear_on(path, &self.snapshot) { self.links() } else { &NONE }
    }

    /// Checks the files in parallel. Those that hold no prompt are left out, and an included file with a critical
    /// finding is added.
    pub fn check(&self, targets: &[Target]) -> Result<CheckReport> {
        let is_silent = |it: &&Target| !it.named && self.links_for(&it.path).is_silent(&it.path, &self.snapshot);
        let targets: Vec<&Target> = targets.iter().filter(|target| !is_silent(target)).collect();
        let size = (targets.len() / BATCH_FILES).clamp(1, BATCH_FILES);
        let batches = for_each(&targets.chunks(size).collect::<Vec<_>>(), |batch| self.check_in_batches(batch))?;
        let mut files: Vec<FileReport> = batches.into_iter().flatten().collect();
        let mut parts = self.check_parts(&Vec::from_iter(&files));
        parts.retain(|part| part.critical_in_text().next().is_some());
        if !parts.is_empty() {
            files.extend(parts);
            files.order_by(|a, b| a.path.cmp(&b.path));
        }
        Ok(self.report(files))
    }

    fn check_in_batches(&self, targets: &[&Target]) -> Result<Vec<FileReport>> {
        let (mut reports, mut batch) = (Vec::new(), Vec::new());
        for (index, &target) in targets.iter().enumerate() {
            batch.extend(self.read_unless_generated(target)?.map(|bytes| (target, bytes)));
            if index + 1 == targets.len() || batch.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() >= BATCH_BYTES {
                reports.extend(self.check_batch(&std::mem::take(&mut batch)));
            }
        }
        Ok(reports)
    }

    /// Gathers checked files into a report.
    pub fn report(&self, mut files: Vec<FileReport>) -> CheckReport {
        files.retain(|file| !file.prompts.is_empty());
        let own_rules = self.own_rules.iter().map(|own| own.rule.clone()).collect();
        CheckReport { files, own_rules, ..CheckReport::default() }
    }

    /// Checks content that stands for the target's, such as an older or an unsaved version.
    pub fn check_bytes(&self, target: &Target, bytes: &[u8]) -> FileReport {
        let file = (!self.is_generated(target, bytes)).then_some((target, bytes));
        let nothing = || FileReport { path: disk::slashed(&target.path), ..FileReport::default() };
        self.check_batch(file.as_slice()).pop().unwrap_or_else(nothing)
    }

    fn check_batch(&self, files: &[(&Target, impl AsRef<[u8]>)]) -> Vec<FileReport> {
        let contents: Vec<_> = files.iter().map(|(target, bytes)| Content::decode(target, bytes.as_ref())).collect();
        lint::lint(contents.iter().map(|it| self.parse(it)).collect(), &self.inventory)
    }

    fn parse<'s>(&'s self, content: &'s Content) -> lint::ParsedFile<'s> {
        let path = &content.target.path;
        content.parse(self.policy_for(path), &self.snapshot, self.links_for(path))
    }

    /// Only the start of a large file is read to tell.
    fn read_unless_generated(&self, target: &Target) -> Result<Option<Vec<u8>>> {
        let start = self.snapshot.start_of(&target.path, discover::MAX_INCIDENTAL_BYTES + 1)?;
        if start.len() as u64 <= discover::MAX_INCIDENTAL_BYTES {
            return Ok(Some(start));
        }
        (!self.is_generated(target, &start)).then(|| self.snapshot.bytes(&target.path)).transpose()
    }

    fn is_generated(&self, target: &Target, bytes: &[u8]) -> bool {
        let limit = discover::MAX_INCIDENTAL_BYTES as usize;
        !target.named
            && bytes.len() > limit
            && discover::is_incidental(&self.project.relative(&target.path))
            && !discover::sets_a_prompt(&String::from_utf8_lossy(&bytes[..limit]))
    }

    /// The files that the arguments stand for, each of which must match some. With no arguments, all the
    /// project's prompt files, of which there may be none.
    pub fn targets(&self, arguments: &[PathBuf]) -> Result<Vec<Target>> {
        let mut targets = targets::among(self.project, &self.snapshot, arguments, self.is_current)?;
        if self.is_current && arguments.is_empty() {
            patterns::refuse_misspelt_rules(self.project, &self.snapshot, &self.own_rules)?;
        }
        let folders: Vec<PathBuf> =
            arguments.iter().filter(|it| it.is_dir()).map(|it| self.snapshot.absolute(it)).collect();
        // A program that the user names among tests or fixtures is linked with those beside it.
        let is_aside = |path: &&PathBuf| {
            Format::of_path(path).is_some_and(Format::is_source_code)
                && !discover::is_candidate(&self.project.relative(path))
        };
        let beside = arguments.iter().filter(is_aside).filter_map(|path| path.parent()).map(Path::to_owned);
        let tops: Vec<PathBuf> = folders.iter().cloned().chain(beside).take(MAX_LINKED_FOLDERS).collect();
        if !tops.is_empty() {
            self.links.get_or_init(|| Links::with_folders(&self.snapshot, &tops));
        }
        if arguments.is_empty() && self.project.config.check.include.is_empty() || !folders.is_empty() {
            let is_wanted = |path: &&Path| {
                arguments.is_empty() || folders.iter().any(|it| self.snapshot.absolute(path).starts_with(it))
            };
            let known: FxHashSet<PathBuf> = targets.iter().map(|target| self.snapshot.key(&target.path)).collect();
            let loaded = self.links().loaded_files().filter(is_wanted).filter(|path| !known.contains(*path));
            targets.extend(loaded.filter_map(|path| self.as_loaded(path)));
            targets.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        }
        Ok(targets)
    }

    /// The target that a check with no paths would make of this file, if any. The file need not exist.
    pub fn select(&self, path: &Path) -> Option<Target> {
        let is_loaded =
            || self.project.config.check.include.is_empty() && self.links_for(path).is_loaded(path, &self.snapshot);
        targets::select(self.project, &self.snapshot, path).or_else(|| self.as_loaded(path).filter(|_| is_loaded()))
    }

    /// The target for a file that code loads as a prompt, wherever it lies.
    fn as_loaded(&self, path: &Path) -> Option<Target> {
        let is_left_out = self.excludes(path) || self.project.relative(path).starts_with("..");
        (!is_left_out).then(|| Target { path: path.to_owned(), named: false })
    }

    pub fn excludes(&self, path: &Path) -> bool {
        targets::is_excluded(self.project, path)
    }

    fn policy_for(&self, path: &Path) -> Policy<'_> {
        let path = self.project.relative(path);
        let policy = self.project.config.check.policy_for(&path);
        Policy {
            min_score: self.flags.min_score.unwrap_or(policy.min_score),
            max_tokens: self.flags.max_tokens.or(policy.max_tokens),
            tokenizer: self.flags.tokenizer.unwrap_or(policy.tokenizer),
            own_rules: self.own_rules.iter().filter(|own| own.covers(&path)).collect(),
            accepted: self.accepted.of_file(&disk::slashed(&path)),
            detail: self.flags.detail,
            ..policy
        }
    }
}

/// The results in the items' order, or the error of the first that has one.
fn for_each<I: Sync, T: Send>(items: &[I], job: impl Fn(&I) -> Result<T> + Sync) -> Result<Vec<T>> {
    if items.len() < PARALLEL_FROM {
        return items.iter().map(job).collect();
    }
    items.par_iter().with_max_len(1).map(&job).collect::<Vec<_>>().into_iter().collect()
}
