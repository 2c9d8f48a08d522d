//! Works out what results were made from: by their record, or else by what they hold and by git.

use std::path::Path;

use jiff::civil::Date;

use super::{Examined, date_of};
use crate::config::Config;
use crate::disk;
use crate::error::{Error, Result};
use crate::evals::Run;
use crate::evidence::history::Record;
use crate::evidence::sources::{self, Changed};
use crate::evidence::staleness::Origin;
use crate::evidence::templates;
use crate::gate::shown;
use crate::git::{Commit, LastChange, Repository};

/// The largest earlier version of a file that is read from git.
const MAX_BLOB_BYTES: u64 = 256 << 20;
const MODEL_CHARS: usize = 200;

impl Examined<'_> {
    /// The different origins among the shards.
    pub fn origins(&self) -> Result<Vec<Origin>> {
        let mut origins = Vec::new();
        for run in &self.results.runs {
            let origin = match self.history.first_record_of(run) {
                Some(record) => self.recorded(run, record)?,
                None => self.unrecorded(run)?,
            };
            if !origins.contains(&origin) {
                origins.push(origin);
            }
        }
        Ok(origins)
    }

    fn recorded(&self, run: &Run, record: &Record) -> Result<Origin> {
        // A file that the suite no longer names has not changed by that.
        let changed = self.covered.among(&record.sources.zip(&self.covered.hashes, sources::changed));
        let then = |path: &str| record.sources.reference_data.get(path).cloned();
        Ok(Origin {
            known_from: vec![record.title()],
            made: Some(record.made),
            models: if run.models.is_empty() { record.models.clone() } else { models_of(run) },
            configured_model: record.configured_model.clone(),
            reference_changed_on: self.first_change(&changed.reference_data, record.made, |path| Ok(then(path)))?,
            changed,
            doubted: Vec::new(),
        })
    }

    fn unrecorded(&self, run: &Run) -> Result<Origin> {
        let mut origin = Origin { models: models_of(run), ..Origin::default() };
        // Someone who only wants a file judged has set no deadline for it.
        if !self.project.config.gate.contains_key(self.name) {
            return Ok(origin);
        }
        origin.made = run.started.map(date_of);
        let is_kept = match self.by_git(run, &mut origin) {
            // With nothing to go stale against, a machine without git can still judge.
            Err(_) if self.covered.names_nothing() => false,
            is_kept => is_kept?,
        };
        if !is_kept && self.inputs.fresh {
            origin.known_from.push("this CI run".to_owned());
            origin.made.get_or_insert(self.today);
            origin.configured_model.clone_from(&self.suite.model);
        }
        let held = templates::compare(&run.templates, &self.covered.prompts);
        if origin.known_from.is_empty() {
            origin.doubted = held.doubted;
        }
        if [&held.same, &held.same_in_part, &held.changed].iter().any(|keys| !keys.is_empty()) {
            origin.known_from.push("the prompt templates that the file holds".to_owned());
        }
        origin.changed.prompts.retain(|key| !held.same.contains(key));
        origin.changed.prompts.extend(held.changed);
        origin.changed.prompts.sort_unstable();
        origin.changed.prompts.dedup();
        Ok(origin)
    }

    /// Fills in what git knows, and says whether it keeps the file as it is.
    fn by_git(&self, run: &Run, origin: &mut Origin) -> Result<bool> {
        let Some(repository) = &self.repository else { return Ok(false) };
        let results = disk::normalize(&self.project.working_directory.join(&run.file));
        let kept = match (repository.last_change(&results)?, &run.graded_from) {
            // Grading committed outputs again does not make them new.
            (LastChange::Untracked, Some(outputs)) => {
                let outputs = repository.root().join(outputs);
                ("outputs", repository.last_change(&outputs)?, outputs)
            }
            (last_change, _) => ("results", last_change, results),
        };
        let (commit, time) = match kept {
            (_, LastChange::Untracked | LastChange::Uncommitted, _) => return Ok(false),
            (what, LastChange::In { commit, time }, _) => {
                origin.known_from.push(format!("git, where the {what} last changed in {commit}"));
                (commit, time)
            }
            (_, LastChange::NoLaterThan { commit, time }, file) => (self.earliest(repository, commit, &file)?, time),
        };
        let made = *origin.made.insert(origin.made.map_or(date_of(time), |started| started.min(date_of(time))));
        origin.changed = self.changed_since(repository, &commit)?;
        let then = |path: &Path| repository.blobs()?.file(&commit, path, MAX_BLOB_BYTES);
        if let Some(file) = self.project.file.as_ref().filter(|_| self.suite.model.is_some()) {
            let text =
                then(&self.project.working_directory.join(file))?.and_then(|bytes| String::from_utf8(bytes).ok());
            let config = text.and_then(|text| Config::parse(&text).ok());
            origin.configured_model = config.and_then(|config| config.gate.get(self.name)?.model.clone());
        }
        let hash_then = |path: &str| Ok(hash_of(then(&self.project.root.join(path))?));
        origin.reference_changed_on = self.first_change(&origin.changed.reference_data, made, hash_then)?;
        Ok(true)
    }

    /// A shallow checkout can end after the base, which then shows more of what changed since the file did.
    fn earliest(&self, repository: &Repository, last_seen: Commit, file: &Path) -> Result<Commit> {
        let Some((base, changes)) = self.inputs.base.as_ref().zip(self.changes()?) else { return Ok(last_seen) };
        let is_older =
            changes.get(file).is_some() || repository.merge_base(&last_seen, base)?.as_ref() == Some(&last_seen);
        Ok(if is_older { last_seen } else { base.clone() })
    }

    pub(super) fn changed_since(&self, repository: &Repository, commit: &Commit) -> Result<Changed> {
        if self.covered.names_nothing() {
            return Ok(Changed::default());
        }
        let changes = repository.changes_since(commit)?;
        let paths = changes.iter().map(|(path, _)| disk::slashed(&disk::relative_to(path, &self.project.root)));
        let paths: Vec<String> = paths.collect();
        Ok(self.covered.among(&self.covered.patterns.try_map(|_| Ok::<_, Error>(paths.clone()))?))
    }

    /// The day on which the first of the files left the content that it had then. Later edits do not move it.
    fn first_change(
        &self,
        paths: &[String],
        made: Date,
        hash_then: impl Fn(&str) -> Result<Option<String>>,
    ) -> Result<Option<Date>> {
        let Some(repository) = self.repository.as_ref().filter(|_| !paths.is_empty()) else { return Ok(None) };
        let (blobs, mut dates) = (repository.blobs()?, Vec::new());
        for path in paths {
            let (then, path) = (hash_then(path)?, self.project.root.join(path));
            let commits = repository.commits_touching(&path)?;
            if commits.is_empty() && then.is_some() {
                return Ok(None);
            }
            // An edit that is not committed yet is as new as can be.
            let mut since = date_of(jiff::Timestamp::now());
            for (commit, time) in commits.into_iter().take_while(|(_, time)| date_of(*time) >= made) {
                if blobs.file(&commit, &path, MAX_BLOB_BYTES).is_ok_and(|content| hash_of(content) == then) {
                    break;
                }
                since = date_of(time);
            }
            dates.push(since);
        }
        Ok(dates.into_iter().min())
    }
}

fn hash_of(content: Option<Vec<u8>>) -> Option<String> {
    sources::hash(content?.as_slice()).ok()
}

fn models_of(run: &Run) -> Vec<String> {
    run.models.iter().map(|model| shown(model, MODEL_CHARS)).collect()
}
