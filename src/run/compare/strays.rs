//! Judges what a change does to files that are not among the prompts to check, and may reach a model all the same.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::touched::Search;
use crate::error::{Error, Result};
use crate::git::Change;
use crate::lint::change::{Reach, Versions};
use crate::lint::{FileReport, Finding, Severity, Suppressor};
use crate::prompt::{MAX_FILE_BYTES, discover};
use crate::run::check::Target;
use crate::{disk, message, text};

impl Search<'_> {
    /// A change cannot pass while a prompt that it edits, or leaves a link to, is not there to be read.
    pub(super) fn refuse_absent(&self) -> Result<()> {
        let is_prompt = |path: &Path, change: &Change| {
            let shown = self.base.shown(path);
            self.select(self.now, path).is_some() && !discover::is_incidental(&self.now.project.relative(&shown))
                || self.select(&self.then, path).is_some_and(|it| !self.check_earlier(&it, change).prompts.is_empty())
                    && !self.now.excludes(&shown)
        };
        let mut kept = self.base.changes.iter().filter(|(path, change)| !change.deleted && !path.exists());
        let edited = kept.find(|(path, change)| is_prompt(path, change)).map(|(path, _)| self.base.shown(path));
        let is_cut_off = |(link, target): &(PathBuf, PathBuf)| {
            self.is_in_scope(self.now, &self.base.absolute(link))
                && (self.now.select(link).is_some() || self.now.is_among_prompts(link))
                && self.base.changes.iter().any(|(path, change)| change.deleted && path.starts_with(target))
        };
        let cut_off = || self.now.snapshot.broken_links().into_iter().find(is_cut_off).map(|(link, _)| link);
        edited.or_else(cut_off).map_or(Ok(()), |path| {
            Err(Error::new(message!("discover-absent"), message!("discover-absent-help")).in_file(disk::slashed(&path)))
        })
    }

    /// A prompt that the base checked, and whose file is still there, is judged on its edit. Each comes with the
    /// absolute path that it had.
    pub(super) fn no_longer_found(&self, targets: &[Target]) -> Result<Vec<(PathBuf, Target, Option<Versions>)>> {
        let known: FxHashSet<PathBuf> = targets.iter().map(|target| self.base.absolute(&target.path)).collect();
        let mut found = Vec::new();
        for (path, change) in self.base.changes.iter().filter(|(path, it)| !it.deleted && !known.contains(*path)) {
            // Where the config drops a file, it is for the policy to say whether it may.
            let from = change.moved_from.as_deref().or((!self.is_policy_changed).then_some(path));
            let Some((from, old)) = from.and_then(|from| Some((from, self.select(&self.then, from)?))) else {
                continue;
            };
            let Some(earlier) = self.base.changes.get(from).filter(|_| path.is_file()) else { continue };
            let before = self.check_earlier(&old, earlier);
            if before.prompts.is_empty() {
                continue;
            }
            let target = Target { path: self.base.shown(path), ..old };
            let bytes = self.now.snapshot.bytes(&target.path)?;
            let is_edited = self.base.content(earlier, MAX_FILE_BYTES)?.is_none_or(|old| old != bytes);
            let both = is_edited.then(|| self.edited(&target, before, &bytes));
            found.push((from.to_owned(), target, both));
        }
        Ok(found)
    }

    /// A file that is passed over may be a prompt all the same. Its score means nothing if it is none, but a new
    /// critical finding in it bears on the verdict, so such a file is judged. The notices name the others.
    pub(super) fn add_passed_over(&self, versions: &mut Vec<Versions>, followed: &FxHashSet<PathBuf>) -> Vec<String> {
        let project = self.now.project;
        let here = &project.working_directory;
        let top = if here.starts_with(&project.root) { &project.root } else { here };
        let gone = versions.iter().filter(|it| it.after.path.is_empty() && !it.before.prompts.is_empty());
        // Git takes a small file that is both moved and edited for a new one.
        let gone: FxHashSet<&OsStr> = gone.filter_map(|it| Path::new(&it.before.path).file_name()).collect();
        let read: FxHashMap<&str, &Versions> = versions.iter().map(|it| (&*it.after.path, it)).collect();

        let (mut changed, mut passed_over, mut outside, mut judged) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (real, change) in self.base.changes.iter().filter(|(path, it)| !it.deleted && path.starts_with(top)) {
            let path = self.base.shown(real);
            changed.extend(real.starts_with(here).then(|| path.clone()));
            let read = read.get(&*disk::slashed(&path));
            if read.is_some_and(|it| !it.after.prompts.is_empty()) || self.now.excludes(&path) {
                continue;
            }
            let is_near = self.now.is_among_prompts(&path);
            let is_outside = read.is_none() && !real.starts_with(here) && self.now.select(&path).is_some();
            let was_prompt = read.is_some_and(|it| !it.before.prompts.is_empty())
                || change.old_blob.is_none() && path.file_name().is_some_and(|name| gone.contains(name));
            if !(is_near || is_outside || was_prompt) || real.is_dir() {
                continue;
            }
            match self.as_doubtful(&path, change, is_near || was_prompt) {
                Some(both) if gains_critical(&both) => judged.push(both),
                _ if read.is_some() || followed.contains(&path) => {}
                Some(both) if is_outside => outside.extend((!both.after.prompts.is_empty()).then_some(path)),
                _ => passed_over.extend(is_near.then_some(path)),
            }
        }
        let notices = judged.iter().map(|both| text!("discover-judged-anyway", path = both.after.path));
        let notices = notices.chain(self.now.left_out_of_change(&changed, &passed_over, &outside)).collect();
        versions.extend(judged);
        notices
    }

    /// Both versions of a file as prompts, or `with_secrets`, where it holds none, as plain text.
    fn as_doubtful(&self, path: &Path, change: &Change, with_secrets: bool) -> Option<Versions> {
        let both = self.versions(&Target { path: path.to_owned(), named: false }, false).ok().flatten()?;
        if !with_secrets || both.after.prompts.iter().any(|prompt| prompt.tokens > 0) {
            return Some(both);
        }
        let earlier = change.moved_from.as_ref().and_then(|from| self.base.changes.get(from)).unwrap_or(change);
        let before = self.base.content(earlier, MAX_FILE_BYTES).ok().flatten();
        let before = before.map(|bytes| self.then.check_for_secrets(path, &bytes)).unwrap_or_default();
        Some(Versions { before, after: self.now.check_for_secrets(path, &self.now.snapshot.bytes(path).ok()?), ..both })
    }

    /// The included files through which the prompts send a critical finding that they did not send before, and
    /// those that the change empties or makes unreadable.
    pub(super) fn faulty_parts(&self, versions: &[Versions]) -> Vec<Versions> {
        let touched = || versions.iter().filter(|it| it.reach != Reach::Surroundings);
        let mut parts = self.now.check_parts(&Vec::from_iter(touched().map(|it| &it.after)));
        parts.retain(|part| is_unreadable(part) || criticals([part]).next().is_some());
        if parts.is_empty() {
            return Vec::new();
        }
        let earlier = self.then.check_parts(&Vec::from_iter(touched().map(|it| &it.before)));
        let known = criticals(&earlier).map(|it| it.fingerprint.clone()).collect::<FxHashSet<_>>();
        let mut readable: FxHashMap<String, FileReport> =
            earlier.into_iter().filter(|it| !is_unreadable(it)).map(|it| (it.path.clone(), it)).collect();
        let if_worse = |after: FileReport| {
            let before = readable.remove(&after.path);
            let is_worse = before.is_some() && is_unreadable(&after)
                || criticals([&after]).any(|it| !known.contains(&it.fingerprint));
            is_worse.then(|| Versions { before: before.unwrap_or_default(), after, reach: Reach::Whole })
        };
        parts.into_iter().filter_map(if_worse).collect()
    }
}

fn is_unreadable(file: &FileReport) -> bool {
    file.findings().any(|finding| finding.rule == "invalid-file")
}

fn gains_critical(Versions { before, after, .. }: &Versions) -> bool {
    let known: FxHashSet<&str> = criticals([before]).map(|finding| &*finding.fingerprint).collect();
    criticals([after]).any(|finding| !known.contains(&*finding.fingerprint))
}

/// One that a comment silences counts too, so that a new comment is reported.
fn criticals<'a>(files: impl IntoIterator<Item = &'a FileReport>) -> impl Iterator<Item = &'a Finding> {
    files.into_iter().flat_map(|file| {
        let silenced = file.prompts.iter().flat_map(|prompt| &prompt.suppressed);
        let by_comment =
            silenced.filter(|it| it.by == Suppressor::Comment && it.finding.severity == Severity::Critical);
        file.critical_in_text().chain(by_comment.map(|it| &it.finding))
    })
}
