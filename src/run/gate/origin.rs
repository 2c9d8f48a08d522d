//! Finds what ties each results file to a fingerprint.

use std::path::Path;

use jiff::SignedDuration;
use jiff::civil::Date;

use super::timeline::{Claim, Kept, MAX_COMMITS};
use super::{Examined, Freshness, date_of};
use crate::error::Result;
use crate::evals::Run;
use crate::evidence::fingerprint::{self, Changed};
use crate::evidence::history::Record;
use crate::evidence::identity::latest_start;
use crate::evidence::staleness::{Origin, Tie, logged_changes};
use crate::evidence::templates::{self, Held};
use crate::gate::shown;
use crate::git::{Commit, Repository};
use crate::message;
use crate::messages::Message;

/// The largest earlier version of a file that is read from git.
pub(super) const MAX_BLOB_BYTES: u64 = 256 << 20;
const MODEL_CHARS: usize = 200;
/// No job, and no run that was made just now, started longer ago.
const LONGEST_JOB: SignedDuration = SignedDuration::from_hours(24);

impl Examined<'_> {
    /// The different origins among the shards.
    pub(super) fn find_origins(&self) -> Result<Vec<Origin>> {
        let mut origins = Vec::new();
        for run in &self.results.runs {
            let recorded =
                || self.stand_in.as_ref().or_else(|| self.record_of(run).or_else(|| self.stray_record_of(run)));
            let origin = match (self.inputs.freshness != Freshness::Witnessed).then(recorded).flatten() {
                Some(record) => self.recorded(run, record)?,
                None => self.unrecorded(run)?,
            };
            if !origins.contains(&origin) {
                origins.push(origin);
            }
        }
        Ok(origins)
    }

    /// Whether a shallow checkout ends too early to date the results, or a change to their reference data.
    pub(super) fn lacks_history(&self) -> Result<bool> {
        let mut is_lacking = false;
        for origin in self.origins()? {
            let undated = origin.made.filter(|_| !origin.changed.reference_data.is_empty());
            is_lacking |= origin.is_cut_off || undated.map_or(Ok(false), |made| self.is_cut_off_after(made))?;
        }
        Ok(is_lacking)
    }

    fn is_cut_off_after(&self, date: Date) -> Result<bool> {
        let known_since = self.repository.as_ref().map(Repository::known_since).transpose()?.flatten();
        Ok(known_since.is_some_and(|time| date_of(time) >= date))
    }

    pub(super) fn record_of(&self, run: &Run) -> Option<&Record> {
        self.history.record_of(run, Some(&|record| !self.covered.changed_since(record.basis()).is_decisive()))
    }

    /// The record on another branch which shows that results left behind by it were made from other files.
    fn stray_record_of(&self, run: &Run) -> Option<&Record> {
        if run.started.is_none() || self.suite.prompts.is_empty() {
            return None;
        }
        let record = self.other_branches().record_of(run, None);
        record.filter(|record| self.covered.changed_since(record.basis()).is_decisive())
    }

    fn recorded(&self, run: &Run, record: &Record) -> Result<Origin> {
        let changed = self.covered.changed_since(record.basis());
        let then = |path: &str| record.sources.reference_data.get(path).cloned();
        Ok(Origin {
            tie: Some(Tie::Record(record.title())),
            refuted: None,
            is_cut_off: false,
            made: Some(record.made),
            models: if run.models.is_empty() { record.models.clone() } else { models_of(run) },
            configured_model: record.configured_model.clone().or_else(|| self.model_named_after(record)),
            logged: (record.version > 1).then(|| record.logged.clone()),
            reference_changed_on: self.first_change(&changed.reference_data, record.made, then)?,
            changed,
        })
    }

    /// A record from before the suite named a model is of the first one that it named.
    fn model_named_after(&self, record: &Record) -> Option<String> {
        self.suite.model.as_ref().filter(|_| record.models.is_empty())?;
        let mut later = self.history.records.iter().filter(|it| it.recorded_at > record.recorded_at);
        let committed = || {
            let config = [self.absolute(self.project.file.as_ref()?)];
            let commits = self.repository.as_ref()?.commits_to("HEAD", &config, MAX_COMMITS).ok()?;
            let since = commits.iter().rev().filter(|it| it.written.as_second() >= record.recorded_at.as_second());
            since.map(|it| &it.commit).chain(&self.inputs.base).find_map(|commit| self.suite_in(commit)?.model)
        };
        later.find_map(|it| it.configured_model.clone()).or_else(committed)
    }

    fn unrecorded(&self, run: &Run) -> Result<Origin> {
        let stated = || self.inputs.model.iter().map(|model| shown(model, MODEL_CHARS)).collect();
        let models = if run.models.is_empty() { stated() } else { models_of(run) };
        let mut origin = Origin { models, ..Origin::default() };
        // Someone who only wants a file judged has set no deadline for it.
        if !self.project.config.gate.contains_key(self.name) {
            return Ok(origin);
        }
        origin.made = run.started.map(date_of);
        let held = templates::compare(&run.templates, &self.covered.prompts);
        let kept = match self.inputs.freshness {
            Freshness::Witnessed => None,
            // With nothing to go stale against, a machine without git can still judge.
            _ if self.covered.names_nothing() => self.kept(run).unwrap_or_default(),
            _ => self.kept(run)?,
        };
        match (kept, self.inputs.freshness) {
            (Some(kept), _) => self.by_git(run, &kept, &mut origin)?,
            (None, Freshness::Unknown) => {}
            (None, freshness) => self.by_word(run, freshness, &mut origin)?,
        }
        if origin.tie.is_none() {
            self.by_templates(run, &held, &mut origin)?;
        }
        if origin.changed.cases.is_empty() && self.inputs.freshness != Freshness::Witnessed {
            origin.changed.cases = self.configs_with_new_providers(run)?;
        }
        origin.changed.prompts.retain(|key| !held.same.contains(key));
        origin.changed.prompts.extend(held.changed);
        origin.changed.prompts.sort_unstable();
        origin.changed.prompts.dedup();
        Ok(origin)
    }

    /// The case files that changed, if the run names a provider that they had when it started and no longer have.
    /// promptfoo rewrites some providers, so one that merely differs from today's shows nothing.
    fn configs_with_new_providers(&self, run: &Run) -> Result<Vec<String>> {
        let setup = &self.covered.fingerprint.setup;
        let mut gone = run.providers.iter().filter(|it| !setup.is_empty() && !setup.contains(it)).peekable();
        let start = gone.peek().map(|_| self.commit_at_start(run)).transpose()?.flatten();
        let Some(then) = start.map(|(commit, _)| self.fingerprint_in(&commit)).transpose()? else {
            return Ok(Vec::new());
        };
        Ok(if gone.any(|it| then.setup.contains(it)) { self.covered.changed_from(&then).cases } else { Vec::new() })
    }

    fn by_git(&self, run: &Run, kept: &Kept, origin: &mut Origin) -> Result<()> {
        let Some(repository) = &self.repository else { return Ok(()) };
        let committed = date_of(kept.time);
        let made = *origin.made.insert(origin.made.map_or(committed, |started| started.min(committed)));
        let earlier = self.suite_in(&kept.commit);
        origin.configured_model = self.suite.model.as_ref().and_then(|_| earlier.as_ref()?.model.clone());
        origin.logged = earlier.as_ref().map(logged_changes);
        let (then, _) = self.as_run_in(repository, &kept.commit, earlier.as_ref())?;
        origin.changed = self.covered.changed_since(then.basis());
        let hash_then = |path: &str| then.files.reference_data.get(path).cloned();
        origin.reference_changed_on = self.first_change(&origin.changed.reference_data, made, hash_then)?;
        let claim = if self.inputs.freshness == Freshness::Vouched { Claim::Vouched } else { Claim::Committed(kept) };
        origin.is_cut_off = kept.is_cut_off && !self.suite.prompts.is_empty();
        let unseen = kept.is_cut_off.then(|| message!("git-too-shallow")).or(self.unkept_prompt(repository)?);
        origin.refuted = self.refute(run, claim)?.or(unseen.filter(|_| claim.is_committed()));
        origin.tie = origin.refuted.is_none().then(|| Tie::Git(kept.commit.to_string()));
        Ok(())
    }

    /// Git says nothing of a prompt that it ignores, such as a generated one.
    fn unkept_prompt(&self, repository: &Repository) -> Result<Option<Message>> {
        let files =
            self.covered.prompts.iter().filter_map(|it| dunce::canonicalize(self.project.root.join(&it.key)).ok());
        let unkept = repository.untracked_among(files.collect())?.into_iter().min();
        Ok(unkept.map(|path| {
            message!("evidence-prompt-not-in-git", path = crate::disk::slashed(&self.project.relative(&path)))
        }))
    }

    fn by_word(&self, run: &Run, freshness: Freshness, origin: &mut Origin) -> Result<()> {
        origin.refuted = match freshness {
            Freshness::Job if self.is_too_old_for_a_job(run) => {
                origin.made.map(|made| message!("evidence-not-this-job", made))
            }
            Freshness::Job => self.refute(run, Claim::JustMade)?,
            Freshness::Vouched => self.refute(run, Claim::Vouched)?,
            Freshness::Witnessed | Freshness::Unknown => None,
        };
        if origin.refuted.is_none() {
            origin.tie = Some(if freshness == Freshness::Witnessed { Tie::Witnessed } else { Tie::Fresh });
            origin.made.get_or_insert(self.today);
            origin.configured_model.clone_from(&self.suite.model);
        }
        Ok(())
    }

    pub(super) fn is_too_old_for_a_job(&self, run: &Run) -> bool {
        let ends = latest_start(run).and_then(|start| start.checked_add(LONGEST_JOB).ok());
        ends.is_some_and(|ends| ends < jiff::Timestamp::now() && self.inputs.today.is_none_or(|it| date_of(ends) < it))
    }

    /// Templates vouch for the prompts that they are. All else must not have changed since before the run.
    fn by_templates(&self, run: &Run, held: &Held, origin: &mut Origin) -> Result<()> {
        if held.same.is_empty() {
            return Ok(());
        }
        let mut unvouched: Changed = self.covered.fingerprint.sent.map(|hashes| hashes.keys().cloned().collect());
        unvouched.prompts.retain(|key| !held.same.contains(key));
        if self.covered.roster.is_shown_by(&self.results) {
            unvouched.cases.clear();
        }
        if let Some((commit, is_before)) = self.commit_at_start(run)? {
            let changed = self.covered.changed_from(&*self.fingerprint_in(&commit)?);
            origin.changed = changed.zip(&unvouched, |changed, unvouched| {
                changed.iter().filter(|path| unvouched.contains(path)).cloned().collect()
            });
            unvouched.prompts.retain(|_| !is_before);
        }
        if unvouched.prompts.is_empty() {
            (origin.tie, origin.refuted) = (Some(Tie::Templates), None);
        }
        Ok(())
    }

    /// The day on which the first of the files left the content that it had then. Later edits do not move it.
    fn first_change(
        &self,
        paths: &[String],
        made: Date,
        hash_then: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Date>> {
        let Some(repository) = self.repository.as_ref().filter(|_| !paths.is_empty()) else { return Ok(None) };
        if self.is_cut_off_after(made)? {
            return Ok(None);
        }
        let (blobs, mut dates) = (repository.blobs()?, Vec::new());
        let hash_in = |commit: &Commit, path: &Path| {
            blobs.file(commit, path, MAX_BLOB_BYTES).map(|content| fingerprint::hash(content?.as_slice()).ok())
        };
        for path in paths {
            let (then, path) = (hash_then(path), self.project.root.join(path));
            let commits = repository.commits_touching(&path)?;
            if commits.is_empty() && then.is_some() {
                return Ok(None);
            }
            // An edit that is not committed yet is as new as can be.
            let mut since = date_of(jiff::Timestamp::now());
            for (commit, time) in commits.into_iter().take_while(|(_, time)| date_of(*time) >= made) {
                if hash_in(&commit, &path).is_ok_and(|hash| hash == then) {
                    break;
                }
                since = date_of(time);
            }
            dates.push(since);
        }
        Ok(dates.into_iter().min())
    }
}

fn models_of(run: &Run) -> Vec<String> {
    run.models.iter().map(|model| shown(model, MODEL_CHARS)).collect()
}
