//! Finds the prompts that a change bears on, and checks both versions of each.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::git::Change;
use crate::lint::change::{Reach, Versions};
use crate::lint::{CheckReport, Detail, FileReport};
use crate::order::Order;
use crate::prompt::{Format, MAX_FILE_BYTES};
use crate::run::base::{Base, Under};
use crate::run::check::{Checker, Flags, Target, policy_files};
use crate::{disk, text};

pub struct Comparison {
    pub report: CheckReport,
    /// The prompt files whose text changed, itself or through a partial. From the working directory.
    pub rewritten: Vec<PathBuf>,
    /// About the changed files that may hold prompts, and were not checked.
    pub notices: Vec<String>,
}

/// The earlier versions are always checked under the base's policy: that is what they passed or failed.
pub fn since(base: &Base, under: Under, flags: &Flags, arguments: &[PathBuf]) -> Result<Comparison> {
    let flags = &Flags { detail: Detail::Outlines, ..flags.clone() };
    let (now, then) =
        (base.checker(under, flags)?.on(base.snapshot.without_overlay()), base.checker(Under::Base, flags)?);
    let is_policy_changed = now.project.config.check != then.project.config.check
        || now.project.root != then.project.root
        || policy_files(now.project).iter().any(|file| base.change_to(file).is_some());
    let changed: Vec<PathBuf> = base.changes.iter().map(|(path, _)| base.shown(path)).collect();
    let (touched, changes_code) = (FxHashMap::default(), changed.iter().any(|path| is_program(path)));
    let mut search = Search { base, now: &now, then, touched, arguments, is_policy_changed, changes_code };
    // The base's rules hold for the prompts that only the change's config names, too.
    let own = (under == Under::Base).then(|| base.checker(Under::Own, flags)).transpose()?;
    let targets = search.targets(own.as_ref())?;
    search.touched = now.touched_by(&changed, true, &targets);
    search.then = search.then.on(now.facts_before(base.snapshot.clone(), &changed));
    search.refuse_absent()?;
    let unseen = search.unseen_by_git(&targets)?;
    let found: Vec<_> =
        targets.par_iter().map(|target| search.versions(target, unseen.contains(&target.path))).collect();
    let mut versions: Vec<Versions> = found.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    let (mut notices, mut moved, mut followed) = (Vec::new(), FxHashSet::default(), Vec::new());
    for (from, target, both) in search.no_longer_found(&targets)? {
        let is_dropped = now.select(&target.path).is_none();
        notices.extend(is_dropped.then(|| text!("discover-no-longer-found", path = disk::slashed(&target.path))));
        versions.extend(both);
        moved.insert(from);
        followed.push(target.path);
    }
    moved.extend(targets.iter().filter_map(|it| base.changes.get(&base.absolute(&it.path))?.moved_from.clone()));
    versions.extend(search.deleted(&moved));
    versions.extend(search.faulty_parts(&versions));
    if arguments.is_empty() {
        notices.extend(search.add_passed_over(&mut versions, &FxHashSet::from_iter(followed)));
    }
    let deletes = base.changes.iter().any(|(_, change)| change.deleted);
    let lost = if deletes { super::partials::lost(&search.then, &now, &mut versions) } else { Default::default() };
    versions.par_iter_mut().filter(|it| it.reach != Reach::Surroundings).for_each(|it| {
        super::content::complete(&search.then, &mut it.before);
        super::content::complete(&now, &mut it.after);
    });

    let is_rewritten = |it: &&Versions| it.reach != Reach::Surroundings;
    let edited: FxHashSet<String> = versions.iter().filter(is_rewritten).map(|it| it.after.path.clone()).collect();
    let mut report = super::judged(&now, versions, base.name.clone());
    super::partials::fail(&mut report.files, &lost);
    report.files.order_by(|a, b| a.path.cmp(&b.path));
    let rewritten = report.files.iter().filter(|file| edited.contains(&file.path)).map(|file| (&file.path).into());
    Ok(Comparison { rewritten: rewritten.collect(), report, notices })
}

pub(super) struct Search<'a> {
    pub base: &'a Base<'a>,
    pub now: &'a Checker<'a>,
    pub then: Checker<'a>,
    /// How the changes to other files bear on each file.
    touched: FxHashMap<PathBuf, Reach>,
    arguments: &'a [PathBuf],
    pub is_policy_changed: bool,
    changes_code: bool,
}

impl Search<'_> {
    /// The files to check, with the changed ones that `.gitignore` matches and git tracks, or that `also` checks.
    fn targets(&self, also: Option<&Checker>) -> Result<Vec<Target>> {
        let mut found = self.now.targets(self.arguments)?;
        let known: FxHashSet<PathBuf> = found.iter().map(|target| self.base.absolute(&target.path)).collect();
        let changed = self.base.changes.iter().filter(|(path, change)| !change.deleted && !known.contains(*path));
        let select = |path| self.select(self.now, path).or_else(|| self.select(also?, path));
        found.extend(changed.filter_map(|(path, _)| select(path)).filter(|it| it.path.is_file()));
        found.order_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(found)
    }

    /// The target for an absolute path, if the command is about that file.
    pub fn select(&self, checker: &Checker, path: &Path) -> Option<Target> {
        self.is_in_scope(checker, path).then(|| checker.select(&self.base.shown(path)))?
    }

    pub fn is_in_scope(&self, checker: &Checker, path: &Path) -> bool {
        match self.arguments {
            [] => {
                !checker.project.config.check.include.is_empty() || path.starts_with(&checker.project.working_directory)
            }
            arguments => arguments.iter().any(|argument| path.starts_with(self.base.absolute(argument))),
        }
    }

    /// Files that the user chose and git ignores. Nothing says that they are as they were.
    fn unseen_by_git(&self, targets: &[Target]) -> Result<FxHashSet<PathBuf>> {
        let named = targets.iter().filter(|target| target.named && self.base.change_to(&target.path).is_none());
        let real: Vec<_> = named.filter_map(|it| Some((dunce::canonicalize(&it.path).ok()?, &it.path))).collect();
        let untracked = self.base.repository.untracked_among(real.iter().map(|(real, _)| real.clone()).collect())?;
        Ok(real.into_iter().filter(|(real, _)| untracked.contains(real)).map(|(_, path)| path.clone()).collect())
    }

    pub fn versions(&self, target: &Target, is_unseen: bool) -> Result<Option<Versions>> {
        // Asking the disk whether each of very many programs is a link would be slow.
        let may_lead_to_change =
            !is_program(&target.path) || self.changes_code && self.now.snapshot.is_link(&target.path);
        let change = match may_lead_to_change {
            true => self.base.change_to(&target.path),
            false => self.base.changes.get(&self.base.absolute(&target.path)),
        };
        if change.is_none() && !is_unseen {
            return Ok(self.unedited(target));
        }
        let bytes = self.now.snapshot.bytes(&target.path)?;
        let before = change.map(|change| self.earlier(target, change)).unwrap_or_default();
        Ok(Some(self.edited(target, before, &bytes)))
    }

    /// A file that held a prompt is not meant to be blank or broken, whatever it is called.
    pub fn edited(&self, target: &Target, before: FileReport, bytes: &[u8]) -> Versions {
        let mut after = self.now.check_bytes(target, bytes);
        if !target.named && !before.prompts.is_empty() && after.prompts.is_empty() {
            let as_named = self.now.check_bytes(&Target { path: target.path.clone(), named: true }, bytes);
            if as_named.findings().any(|finding| finding.rule == "invalid-file") {
                after = as_named;
            }
        }
        let reach = self.reach(target).filter(|reach| *reach == Reach::Whole).unwrap_or(Reach::Edited);
        Versions { before, after, reach }
    }

    fn reach(&self, target: &Target) -> Option<Reach> {
        self.touched.get(&self.now.snapshot.key(&target.path)).copied()
    }

    /// An unedited file that cannot be read is left out, since this change did not break it.
    fn unedited(&self, target: &Target) -> Option<Versions> {
        let reach = self.reach(target).or(self.is_policy_changed.then_some(Reach::Surroundings))?;
        let bytes = self.now.snapshot.bytes(&target.path).ok()?;
        let after = self.now.check_bytes(target, &bytes);
        // What the config or the code brings in is new, and has no failures to be excused.
        let is_new = after.prompts.iter().any(|prompt| !prompt.passed)
            && self.then.select(&target.path).is_none()
            && self.now.select(&target.path).is_some();
        let before = if is_new { FileReport::default() } else { self.then.check_bytes(target, &bytes) };
        Some(Versions { before, after, reach })
    }

    fn earlier(&self, target: &Target, change: &Change) -> FileReport {
        let Some(moved_from) = &change.moved_from else { return self.check_earlier(target, change) };
        let old = Target { path: self.base.shown(moved_from), ..*target };
        // What is moved in from where nothing was checked is new, and has no failures to be excused.
        if self.then.select(&old.path).is_none() && self.then.select(&target.path).is_some() {
            return FileReport::default();
        }
        self.base.changes.get(moved_from).map(|change| self.check_earlier(&old, change)).unwrap_or_default()
    }

    /// With no readable earlier version, the prompt is judged as a new one, which excuses nothing.
    pub fn check_earlier(&self, target: &Target, change: &Change) -> FileReport {
        let bytes = self.base.content(change, MAX_FILE_BYTES).ok().flatten();
        bytes.map(|bytes| self.then.check_bytes(target, &bytes)).unwrap_or_default()
    }

    fn deleted(&self, moved: &FxHashSet<PathBuf>) -> Vec<Versions> {
        let gone = self.base.changes.iter().filter(|(path, change)| change.deleted && !moved.contains(*path));
        let before =
            gone.filter_map(|(path, change)| Some(self.check_earlier(&self.select(&self.then, path)?, change)));
        before.map(|before| Versions { before, after: FileReport::default(), reach: Reach::Edited }).collect()
    }
}

fn is_program(path: &Path) -> bool {
    Format::of_path(path).is_some_and(Format::is_source_code)
}
