//! What git shows about a run: the commit that brought it, and changes that it started too early to have seen.

use std::path::Path;
use std::rc::Rc;

use jiff::{SignedDuration, Timestamp};

use super::origin::MAX_BLOB_BYTES;
use super::{Covered, Examined, files};
use crate::config::Config;
use crate::error::Result;
use crate::evals::Run;
use crate::evidence::fingerprint::{Fingerprint, changed};
use crate::evidence::identity::{Identity, latest_start};
use crate::evidence::roster::Roster;
use crate::gate::{Results, Suite};
use crate::git::{Commit, LastChange, Logged, Repository};
use crate::messages::Message;
use crate::{disk, message, text};

/// How many of the latest commits to the covered files are looked at.
pub(super) const MAX_COMMITS: usize = 30;
/// Commits that are this close were made in one sitting, from one work tree.
const ONE_SITTING: SignedDuration = SignedDuration::from_mins(10);
/// Whoever records a run may just have committed its files in steps. A start that is this much too early overrules them.
const VOUCHED_ALLOWANCE: SignedDuration = SignedDuration::from_hours(12);

/// The commit that first held a run.
pub(super) struct Kept {
    pub commit: Commit,
    pub time: Timestamp,
    /// Whether it may have been an earlier one, which a shallow checkout lacks.
    pub is_cut_off: bool,
}

impl Kept {
    fn at(commit: Commit, time: Timestamp) -> Self {
        Self { commit, time, is_cut_off: false }
    }
}

/// Why results are taken to be of the files as they are.
#[derive(Clone, Copy)]
pub(super) enum Claim<'a> {
    Committed(&'a Kept),
    JustMade,
    Vouched,
}

impl Claim<'_> {
    pub fn is_committed(self) -> bool {
        matches!(self, Self::Committed(_))
    }
}

impl Examined<'_> {
    /// The suite's fingerprint as a commit holds its files.
    pub(super) fn fingerprint_in(&self, commit: &Commit) -> Result<Rc<Fingerprint>> {
        if let Some((_, known)) = self.fingerprints.borrow().iter().find(|(known, _)| known == commit) {
            return Ok(known.clone());
        }
        let fingerprint = match self.repository.as_ref().filter(|_| !self.covered.names_nothing()) {
            Some(repository) => self.covered.before(repository, &repository.changes_since(commit)?)?.fingerprint,
            None => self.covered.fingerprint.clone(),
        };
        let fingerprint = Rc::new(fingerprint);
        self.fingerprints.borrow_mut().push((commit.clone(), fingerprint.clone()));
        Ok(fingerprint)
    }

    /// What results that were committed there can have been made from: the prompts and cases that the suite named then.
    pub(super) fn as_run_in(
        &self,
        repository: &Repository,
        commit: &Commit,
        then: Option<&Suite>,
    ) -> Result<(Fingerprint, Roster)> {
        if self.covered.names_nothing() {
            return Ok((self.covered.fingerprint.clone(), Roster::default()));
        }
        let mut suite = self.suite.clone();
        if let Some(then) = then {
            let patterns = [(&mut suite.prompts, &then.prompts), (&mut suite.cases, &then.cases)];
            patterns.into_iter().filter(|(_, then)| !then.is_empty()).for_each(|(now, then)| now.clone_from(then));
        }
        let Covered { fingerprint, roster, .. } =
            self.covered.before_under(&suite, repository, &repository.changes_since(commit)?)?;
        Ok((fingerprint, roster))
    }

    pub(super) fn config_in(&self, commit: &Commit) -> Option<Config> {
        let file = self.absolute(self.project.file.as_ref()?);
        let bytes = self.repository.as_ref()?.blobs().ok()?.file(commit, &file, MAX_BLOB_BYTES).ok()??;
        Config::parse(&text::decode(&bytes).ok()?).ok()
    }

    /// The suite's settings in a commit.
    pub(super) fn suite_in(&self, commit: &Commit) -> Option<Suite> {
        self.config_in(commit)?.gate.swap_remove(self.name)
    }

    /// `None` where git does not keep this run.
    pub(super) fn kept(&self, run: &Run) -> Result<Option<Kept>> {
        let Some(repository) = &self.repository else { return Ok(None) };
        // Grading committed outputs again does not make them new.
        if let Some(outputs) = run.graded_from.as_ref().map(|outputs| repository.root().join(outputs))
            && let Some(kept) = self.last_change(repository, &outputs, &|_| false)?
        {
            return Ok(Some(kept));
        }
        let file = self.absolute(&run.file);
        let identity = Identity::of(run);
        let is_same_run = |content: &[u8]| {
            let earlier = self.read_version(&file, content).map(|earlier| earlier.runs).unwrap_or_default();
            earlier.iter().any(|other| identity.is_same_run(&Identity::of(other)))
        };
        let is_needed = !self.covered.names_nothing() && identity != Identity::default();
        let Some(kept) = self.last_change(repository, &file, &|content| is_needed && is_same_run(content))? else {
            return run
                .started
                .filter(|_| is_needed)
                .map_or(Ok(None), |since| self.once_kept(&file, since, &is_same_run));
        };
        // A rebase or a squash puts the run after commits that it never saw. The clone that made it remembers.
        let original =
            run.started.filter(|_| is_needed).map(|since| repository.original_of(&kept.commit, &file, since));
        Ok(Some(original.transpose()?.flatten().map_or(kept, |it| Kept::at(it.commit, it.time))))
    }

    /// Taking a file out of git does not make its run a new one.
    fn once_kept(&self, file: &Path, since: Timestamp, is_same_run: &dyn Fn(&[u8]) -> bool) -> Result<Option<Kept>> {
        let Some(repository) = &self.repository else { return Ok(None) };
        let Some((holder, _)) = repository.deleted_since(file, since)?.pop() else { return Ok(None) };
        if !repository
            .blobs()?
            .file(&holder, file, MAX_BLOB_BYTES)
            .is_ok_and(|it| it.is_some_and(|it| is_same_run(&it)))
        {
            return Ok(None);
        }
        let written = repository.commits_to(holder.id(), &[file.to_owned()], 1)?.pop();
        Ok(written.map(|entry| Kept::at(entry.commit, entry.time)))
    }

    /// An earlier version of a results file, if it can be read.
    pub(super) fn read_version(&self, file: &Path, content: &[u8]) -> Option<Results> {
        let folder = tempfile::tempdir().ok()?;
        let copy = folder.path().join(file.file_name()?);
        std::fs::write(&copy, content).ok()?;
        files::read(&[copy], self.suite, &mut |_| ()).ok()
    }

    fn last_change(
        &self,
        repository: &Repository,
        file: &Path,
        is_same: &dyn Fn(&[u8]) -> bool,
    ) -> Result<Option<Kept>> {
        Ok(match repository.last_change(file, is_same)? {
            LastChange::Untracked | LastChange::Uncommitted => None,
            LastChange::In { commit, time } => Some(Kept::at(commit, time)),
            LastChange::NoLaterThan { commit, time } => {
                Some(Kept { commit: self.earliest(repository, commit, file)?, time, is_cut_off: true })
            }
        })
    }

    /// A shallow checkout can end after the base, which then shows more of what changed since the file did.
    fn earliest(&self, repository: &Repository, last_seen: Commit, file: &Path) -> Result<Commit> {
        let Some((base, changes)) = self.inputs.base.as_ref().zip(self.changes()?) else { return Ok(last_seen) };
        let is_older =
            changes.get(file).is_some() || repository.merge_base(&last_seen, base)?.as_ref() == Some(&last_seen);
        Ok(if is_older { last_seen } else { base.clone() })
    }

    /// The commits to the covered files up to `tip`, newest first.
    fn commits(&self, tip: &str) -> Result<Vec<Logged>> {
        let mut files = self.covered.decisive_files();
        // Deleting a prompt is a change too.
        let recorded = self.history.records.last().into_iter().flat_map(|record| record.sources.prompts.keys());
        files.extend(recorded.map(|key| disk::normalize(&self.project.root.join(key))).filter(|file| !file.exists()));
        self.repository.as_ref().map_or(Ok(Vec::new()), |repository| repository.commits_to(tip, &files, MAX_COMMITS))
    }

    /// The last commit to the covered files before the run started, or else the first. With whether it is before.
    pub(super) fn commit_at_start(&self, run: &Run) -> Result<Option<(Commit, bool)>> {
        let commits = self.commits("HEAD")?;
        let before = run.started.and_then(|start| commits.iter().find(|commit| commit.written <= start));
        Ok(before.or(commits.last()).map(|commit| (commit.commit.clone(), before.is_some())))
    }

    /// Why the run's own start time shows the claim to be false, if it does.
    ///
    /// People edit, run and only then commit, so a run may well start before the commit of what it saw. It cannot
    /// have started before a still earlier version of those files was written.
    pub(super) fn refute(&self, run: &Run, claim: Claim) -> Result<Option<Message>> {
        let Some(start) = latest_start(run).filter(|_| !self.covered.names_nothing()) else { return Ok(None) };
        let (tip, claimed) = match claim {
            Claim::Committed(kept) => (kept.commit.id(), self.fingerprint_in(&kept.commit)?),
            Claim::JustMade | Claim::Vouched => ("HEAD", Rc::new(self.covered.fingerprint.clone())),
        };
        let commits = self.commits(tip)?;
        let (later, earlier) = commits.split_at(commits.iter().take_while(|commit| commit.written > start).count());
        let differs = |one: &Fingerprint, other: &Fingerprint| one.sent.zip(&other.sent, changed);
        if later.is_empty() {
            return Ok(None);
        }
        if let Some(then) = earlier.first()
            && !differs(&*self.fingerprint_in(&then.commit)?, &claimed).is_decisive()
        {
            return Ok(None);
        }
        let is_vouched_for = |commit: &&Logged| {
            matches!(claim, Claim::Vouched)
                && commit.written <= start + VOUCHED_ALLOWANCE
                && Timestamp::now().duration_since(commit.written) <= ONE_SITTING
        };
        for commit in later.iter().filter(|commit| !is_vouched_for(commit)) {
            let after = self.fingerprint_in(&commit.commit)?;
            let before = commit.parents.first().map(|parent| self.fingerprint_in(parent)).transpose()?;
            let (written, replaced) = (differs(&before.unwrap_or_default(), &after), differs(&after, &claimed));
            let is_replaced = |path: &&String| !commit.is_boundary && replaced.decisive().any(|other| other == *path);
            let is_unseen = match claim {
                Claim::JustMade => true,
                Claim::Vouched => false,
                Claim::Committed(kept) => !self.is_one_sitting(commit, kept)?,
            };
            if let Some(path) = written.decisive().find(|path| is_unseen || is_replaced(path)) {
                let started = run.started.map(|time| time.strftime("%F %R UTC").to_string()).unwrap_or_default();
                return Ok(Some(message!(
                    "evidence-started-too-early",
                    started,
                    path,
                    commit = commit.commit.to_string()
                )));
            }
        }
        Ok(None)
    }

    fn is_one_sitting(&self, change: &Logged, kept: &Kept) -> Result<bool> {
        let Some(repository) = self.repository.as_ref().filter(|_| !change.is_boundary) else { return Ok(true) };
        let gap = repository.written_at(&kept.commit)?.duration_since(change.written);
        Ok((SignedDuration::ZERO..=ONE_SITTING).contains(&gap))
    }
}
