//! Reads the earlier runs that a run is held against: its baseline, and the latest records.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::files::{self, Found};
use super::{Examined, date_of};
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::evals::{is_results_name, no_scratch_space};
use crate::evidence::history::Record;
use crate::gate::{Excuse, Marks, Results, listed};
use crate::git::{Commit, LastChange};
use crate::messages::Message;
use crate::policy::PolicyChange;
use crate::{message, text};

/// The largest results file that is taken from a commit.
const MAX_COMMITTED_BYTES: u64 = 1 << 30;

pub(super) struct EarlierRun {
    pub results: Results,
    pub title: Message,
    /// The entries of `policy_changes` that came after it.
    pub decisions: Vec<PolicyChange>,
    /// Whether the suite's cases were edited since.
    pub cases_edited: bool,
    /// The entries that `baseline.accepted` had when it was made.
    pub spent: Vec<Excuse>,
    /// Whether the run that is judged must still have its cases.
    pub binds: bool,
    /// Whether the change replaces its files.
    pub is_replaced: bool,
}

impl Examined<'_> {
    pub(super) fn choose_baseline(&self) -> Result<Option<EarlierRun>> {
        let (policy, inputs) = (&self.suite.baseline, self.inputs);
        let absent = || message!("run-no-baseline-here");
        let passing = LazyCell::new(|| self.history.latest_passing(&self.results.runs, self.suite));
        let serves = |run: &EarlierRun| passing.is_none() || !self.rulings_on(&run.results).has_only_errors();
        let mut chosen = if !inputs.baseline.is_empty() {
            self.named_baseline(&Found::of(&inputs.baseline)?.all(absent())?, &Globs::default())?
        } else if policy.none {
            return Ok(None);
        } else if !policy.results.is_empty() {
            self.named_baseline(&Found::of_config(self.project, &policy.results)?.all(absent())?, &policy.results)?
        } else if let Some(release) = &policy.release {
            self.recorded_run(self.history.pinned(release)?)?
        } else if !inputs.base_results.is_empty() {
            let title = inputs.base_results_source.as_ref().map_or(message!("baseline-of-base-branch"), titled);
            self.read_baseline(&Found::of(&inputs.base_results)?.all(absent())?, title, true)?
        } else if let Some(committed) = self.as_in_base(&self.found.files, &self.suite.results)?.filter(serves) {
            committed
        } else if let Some(record) = *passing {
            self.recorded_run(record)?
        } else {
            return Ok(None);
        };
        chosen.cases_edited = chosen.cases_edited || self.cases_edited_after(inputs.base.as_ref())?;
        Ok(Some(chosen))
    }

    pub(super) fn read_latest_runs(&self) -> Result<Vec<EarlierRun>> {
        let own = self.record().map(|record| record.recorded_at);
        let read = |record: &Record| {
            let is_earlier = own.is_none_or(|own| record.recorded_at < own);
            // `baseline: none` starts anew from the runs that passed, and excuses no case that has failed since.
            let binds = is_earlier && !(record.passed && self.suite.baseline.none);
            Ok(EarlierRun { binds, ..self.recorded_run(record)? })
        };
        self.history.precedents().into_iter().map(read).chain(self.reverted_failures()?.into_iter().map(Ok)).collect()
    }

    /// The wrong safety answers in deleted records. Reverting a case together with its record does not mend the prompt.
    fn reverted_failures(&self) -> Result<Vec<EarlierRun>> {
        let deleted = if self.suite.prompts.is_empty() { &[][..] } else { &self.deleted_records()?.records };
        let stands = |record: &&Record| {
            let changed = self.covered.changed_since(record.basis());
            changed.prompts.is_empty() && changed.depends_on.is_empty() && record.fits_model(self.suite)
        };
        let read = |record: &Record| {
            let mut run = EarlierRun { binds: false, ..self.recorded_run(record)? };
            run.results.cases.retain(|case| case.has(Marks::SAFETY) && case.has_wrong_answer(case.trials));
            run.results.inputs.clear();
            Ok(run)
        };
        deleted.iter().filter(|record| record.failed("safety")).filter(stands).map(read).collect()
    }

    fn recorded_run(&self, record: &Record) -> Result<EarlierRun> {
        let is_edited =
            !record.sources.cases.is_empty() && !self.covered.changed_since(record.basis()).cases.is_empty();
        Ok(EarlierRun {
            results: record.results()?,
            title: record.title(),
            decisions: self.decisions().since_record(record),
            cases_edited: is_edited || self.cases_edited_after(None)?,
            spent: record.excuses("accepted"),
            binds: true,
            is_replaced: false,
        })
    }

    /// A change that replaces the baseline's files is still compared with the old ones.
    fn named_baseline(&self, files: &[PathBuf], patterns: &Globs) -> Result<EarlierRun> {
        let title = || titled(&listed(files.iter().map(|file| disk::slashed(file)), 3));
        let mut run =
            self.as_in_base(files, patterns)?.map_or_else(|| self.read_baseline(files, title(), false), Ok)?;
        let made_in = self.last_commit_of(files)?;
        run.cases_edited = self.cases_edited_after(made_in.as_ref())?;
        // The suite's own baseline file can be older than the base, and so stand before a regression that is accepted.
        if !patterns.is_empty() {
            run.spent = self.accepted_in(made_in.as_ref());
        }
        Ok(run)
    }

    /// The base's version of some files, where the change alters or deletes any of them. `patterns` find the latter.
    fn as_in_base(&self, files: &[PathBuf], patterns: &Globs) -> Result<Option<EarlierRun>> {
        let (Some(repository), Some(base), Some(changes)) = (&self.repository, &self.inputs.base, self.changes()?)
        else {
            return Ok(None);
        };
        let files: Vec<PathBuf> = files.iter().map(|file| self.absolute(file)).collect();
        let was_one = |path: &Path| patterns.matches(&self.project.relative(path)) && is_results_name(path);
        let altered =
            changes.iter().filter(|(path, it)| files.iter().any(|file| file == path) || it.deleted && was_one(path));
        let altered: Vec<_> = altered.filter_map(|(path, change)| Some((path, change.old_blob.as_ref()?))).collect();
        if altered.is_empty() {
            return Ok(None);
        }
        let (folder, blobs) = (tempfile::tempdir().map_err(no_scratch_space)?, repository.blobs()?);
        let mut earlier: Vec<PathBuf> = files.iter().filter(|file| changes.get(file).is_none()).cloned().collect();
        for (path, blob) in altered {
            let name = disk::relative_to(path, repository.root());
            let content = blobs.read(blob, MAX_COMMITTED_BYTES).map_err(|error| error.in_file(disk::slashed(&name)))?;
            if let Some(content) = content {
                earlier.push(folder.path().join(&name));
                disk::write_atomically(&folder.path().join(name), &content)?;
            }
        }
        let run = self.read_baseline(&earlier, message!("evidence-committed-in", base = base.to_string()), true)?;
        Ok(Some(EarlierRun { is_replaced: true, ..run }))
    }

    fn read_baseline(&self, files: &[PathBuf], title: Message, is_the_bases: bool) -> Result<EarlierRun> {
        let unreadable =
            |error: Error| Error::new(text!("baseline-unreadable", error = error.to_string()), error.help());
        let results = files::read(files, self.suite, &mut |_| ()).map_err(unreadable)?;
        let made = results.runs.iter().filter_map(|run| run.started).min().map(date_of);
        let mut decisions = self.decisions().since_day(made);
        // The base's own results came after all that it has decided.
        if let Some(base) = self.inputs.base_policy.as_ref().filter(|_| is_the_bases) {
            decisions.retain(|entry| !base.decisions.contains(entry) || !entry.cases.is_empty());
        }
        let spent = self.accepted_in(self.inputs.base.as_ref());
        Ok(EarlierRun { results, title, decisions, cases_edited: false, spent, binds: true, is_replaced: false })
    }

    /// What the suite's `baseline.accepted` held in a commit.
    fn accepted_in(&self, commit: Option<&Commit>) -> Vec<Excuse> {
        let suite = commit.filter(|_| !self.suite.baseline.accepted.is_empty()).and_then(|it| self.suite_in(it));
        suite.map(|suite| suite.baseline.accepted).unwrap_or_default()
    }

    /// The commit that wrote a baseline which git keeps, where anything depends on it.
    fn last_commit_of(&self, files: &[PathBuf]) -> Result<Option<Commit>> {
        let matters = !self.suite.cases.is_empty() || !self.suite.baseline.accepted.is_empty();
        let Some((repository, file)) = self.repository.as_ref().zip(files.first()).filter(|_| matters) else {
            return Ok(None);
        };
        match repository.last_change(&self.absolute(file), &|_| false)? {
            LastChange::In { commit, .. } => Ok(Some(commit)),
            _ => Ok(None),
        }
    }

    /// A sheet is its own list of cases, so whatever it lacks was edited out.
    fn cases_edited_after(&self, commit: Option<&Commit>) -> Result<bool> {
        match commit {
            _ if self.suite.cases.is_empty() => Ok(self.suite.rubric.is_some()),
            Some(commit) => Ok(!self.covered.changed_from(&*self.fingerprint_in(commit)?).cases.is_empty()),
            None => Ok(false),
        }
    }
}

fn titled(names: &String) -> Message {
    message!("evidence-names", names)
}
