//! Finds the earlier runs that only git remembers: records that are gone, and results that were committed.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use rustc_hash::FxHashSet;

use super::origin::MAX_BLOB_BYTES;
use super::timeline::MAX_COMMITS;
use super::{Examined, HistoryPaths, config_hash};
use crate::disk;
use crate::error::Result;
use crate::evals::{Run, content_hash, is_results_name};
use crate::evidence::fingerprint::hex;
use crate::evidence::history::History;
use crate::evidence::identity::Identity;
use crate::evidence::roster::RollCall;
use crate::evidence::standing::{Attempt, CommittedRun};
use crate::git::{Commit, Repository};

/// The search through committed results ends after so many versions that cannot bear on today's.
const MAX_UNRELATED: usize = 5;

impl Examined<'_> {
    /// Records that were deleted while results of their age would count, left behind when the suite was renamed or
    /// the config moved, or made outside this branch.
    pub(super) fn records_elsewhere(&self) -> Result<Vec<History>> {
        let paths = HistoryPaths::of(self.project, self.name, self.suite);
        let (mut histories, prompts) = (paths.read_orphans(), &self.covered.fingerprint.files.prompts);
        histories.extend(self.repository.iter().flat_map(|repository| paths.read_left_behind(repository)));
        for history in &mut histories {
            history.records.retain(|record| record.sources.prompts.keys().any(|path| prompts.contains_key(path)));
        }
        histories.extend([self.deleted_records()?.clone(), self.other_branches().clone()]);
        let kept: FxHashSet<Timestamp> = self.history.records.iter().map(|record| record.recorded_at).collect();
        for history in &mut histories {
            history.records.retain(|record| !kept.contains(&record.recorded_at));
            // The base may well have had them, and decided on them.
            history.records.iter_mut().for_each(|record| record.on_base = true);
        }
        Ok(histories)
    }

    /// Those that this branch has had while results of their age would count.
    pub(super) fn deleted_records(&self) -> Result<&History> {
        let read = || {
            let Some(repository) = &self.repository else { return Ok(History::default()) };
            let age = SignedDuration::from_hours(i64::from(self.suite.max_age()) * 24);
            let since = Timestamp::now().checked_sub(age).unwrap_or(Timestamp::UNIX_EPOCH);
            HistoryPaths::of(self.project, self.name, self.suite).read_deleted(repository, since)
        };
        self.deleted.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub(super) fn other_branches(&self) -> &History {
        let read = |repository| HistoryPaths::of(self.project, self.name, self.suite).read_other_branches(repository);
        self.other_branches.get_or_init(|| self.repository.as_ref().map(read).unwrap_or_default())
    }

    /// The other results that were committed for the files that `attempt` was made from, and never recorded.
    pub(super) fn committed_runs(&self, attempt: &Attempt) -> Result<Vec<CommittedRun>> {
        let Some(repository) = self.repository.as_ref().filter(|_| !self.suite.prompts.is_empty()) else {
            return Ok(Vec::new());
        };
        let mut seen: FxHashSet<u128> = self.results.runs.iter().map(|run| run.hash).collect();
        let (mut runs, mut unrelated) = (Vec::new(), 0);
        for commit in repository.commits_on_any_side(&self.places_of_results(), MAX_COMMITS)? {
            let (mut versions, before) = (self.results_written_in(repository, &commit)?, runs.len());
            versions.retain(|(_, hash, _)| seen.insert(*hash));
            if versions.is_empty() {
                continue;
            }
            let recorded = || self.history.records.iter().flat_map(|record| &record.files);
            versions.retain(|(_, hash, _)| recorded().all(|file| file.hash != hex(*hash)));
            if !versions.is_empty() {
                runs.extend(self.read_committed(repository, &commit, &versions, attempt)?);
            }
            unrelated += usize::from(runs.len() == before);
            if unrelated == MAX_UNRELATED {
                break;
            }
        }
        Ok(runs)
    }

    /// A tool may give each run's file a new name, so the whole folder of a pattern counts.
    fn places_of_results(&self) -> Vec<PathBuf> {
        let folders =
            self.suite.results.patterns().iter().map(|pattern| disk::fixed_start(&self.project.root, pattern));
        folders.chain(self.found.files.iter().map(|file| self.absolute(file))).collect()
    }

    fn results_written_in(&self, repository: &Repository, commit: &Commit) -> Result<Vec<Version>> {
        let is_results = |file: &PathBuf| {
            is_results_name(file) && self.suite.results.matches(&self.project.relative(file))
                || self.found.files.iter().any(|own| self.absolute(own) == *file)
        };
        let (files, blobs) = (repository.written_in(commit)?, repository.blobs()?);
        let read = |file: PathBuf| {
            let content = blobs.file(commit, &file, MAX_BLOB_BYTES).ok()??;
            Some((file, content_hash(&content[..]).ok()?, content))
        };
        Ok(files.into_iter().filter(is_results).filter_map(read).collect())
    }

    fn read_committed(
        &self,
        repository: &Repository,
        commit: &Commit,
        versions: &[Version],
        attempt: &Attempt,
    ) -> Result<Vec<CommittedRun>> {
        let config = self.config_in(commit).unwrap_or_default();
        let suite = config.gate.get(self.name);
        let (fingerprint, roster) = self.as_run_in(repository, commit, suite)?;
        let model = suite.and_then(|suite| suite.model.as_deref());
        let Some(changed) = attempt.changes_since(fingerprint.basis(), model) else { return Ok(Vec::new()) };
        let read = |(file, _, content): &Version| {
            let mut results = self.read_version(file, content)?;
            RollCall::new(&mut results, &roster, self.suite);
            let is_own =
                |old: &Run| self.results.runs.iter().any(|it| Identity::of(it).is_same_run(&Identity::of(old)));
            Some(CommittedRun {
                is_same_run: results.runs.iter().any(is_own),
                results,
                commit: commit.to_string(),
                changed: changed.clone(),
                decisions: self.decisions().since_config(&config.policy_changes, &config_hash(&config)),
            })
        };
        Ok(versions.iter().filter_map(read).collect())
    }
}

/// A results file as a commit holds it: its path, its hash and its bytes.
type Version = (PathBuf, u128, Vec<u8>);
