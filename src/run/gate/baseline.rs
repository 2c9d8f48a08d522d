//! Picks the run to compare with.

use std::path::PathBuf;

use super::Examined;
use super::files::{self, Found};
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::evidence::history::Record;
use crate::evidence::sources;
use crate::gate::{Baseline, Results, Rulings, SuiteReport, listed};
use crate::git::LastChange;

struct Chosen {
    results: Results,
    source: String,
    cases_edited: bool,
}

impl Examined<'_> {
    pub(super) fn compare_with_baseline(&self, rulings: &Rulings, report: &mut SuiteReport) -> Result<()> {
        let policy = &self.suite.baseline;
        let Some(Chosen { results, source, cases_edited }) = self.choose_baseline()? else {
            if !policy.none && (policy.max_drop.is_some() || policy.max_regressed.is_some()) {
                report.notes.push("there is no baseline yet, so no drop was measured".to_owned());
            }
            return Ok(());
        };
        let mut run = Rulings::new(&results, self.suite, self.today);
        run.show_hold_out = rulings.show_hold_out;
        let cases_edited = cases_edited || self.change_edits_cases()?;
        Baseline { run, source, cases_edited }.compare(rulings, report);
        Ok(())
    }

    fn choose_baseline(&self) -> Result<Option<Chosen>> {
        let (policy, inputs) = (&self.suite.baseline, self.inputs);
        let chosen = if !inputs.baseline.is_empty() {
            self.named_baseline(Found::of(&inputs.baseline)?, &Globs::default())
        } else if policy.none {
            return Ok(None);
        } else if !policy.results.is_empty() {
            self.named_baseline(Found::of_config(self.project, &policy.results)?, &policy.results)
        } else if let Some(release) = &policy.release {
            self.recorded_baseline(self.pinned(release)?)
        } else if !inputs.base_results.is_empty() {
            let source = inputs.base_results_source.as_deref().unwrap_or("the base branch's run");
            self.read_baseline(&Found::of(&inputs.base_results)?.all("baseline")?, source)
        } else if let Some(committed) = self.committed(&self.files, &self.suite.results)? {
            self.read_baseline(&committed.files, &committed.source)
        } else if let Some(record) = self.latest_passing() {
            self.recorded_baseline(record)
        } else {
            return Ok(None);
        };
        chosen.map(Some)
    }

    /// A change that replaces the baseline's files is still compared with the old ones.
    fn named_baseline(&self, found: Found, patterns: &Globs) -> Result<Chosen> {
        let files = found.all("baseline")?;
        let chosen = match self.committed(&files, patterns)? {
            Some(committed) => self.read_baseline(&committed.files, &committed.source)?,
            None => self.read_baseline(&files, &listed(files.iter().map(|file| disk::slashed(file)), 3))?,
        };
        Ok(Chosen { cases_edited: self.cases_edited_after(&files)?, ..chosen })
    }

    fn read_baseline(&self, files: &[PathBuf], source: &str) -> Result<Chosen> {
        let results = files::read(files, self.suite, false, &mut |_| ());
        let results =
            results.map_err(|error| Error::new(format!("the baseline cannot be read: {error}"), error.help()))?;
        Ok(Chosen { results, source: source.to_owned(), cases_edited: false })
    }

    /// A name stays with the first run that was given it, on the base branch if there.
    fn pinned(&self, release: &str) -> Result<&Record> {
        let records = &self.history.records;
        let named = records.iter().filter(|record| record.release.as_deref() == Some(release));
        named.min_by_key(|record| (!record.on_base, record.recorded_at)).ok_or_else(|| {
            let known = listed(records.iter().rev().filter_map(|record| record.release.as_ref()), 10);
            let cause = format!("no run is recorded as the release `{release}`; the releases are: {known}");
            Error::new(cause, "Correct `baseline.release`, or record that run with --release.")
                .in_file(&self.history.path)
        })
    }

    /// A change cannot bring its own baseline, where the base branch has one.
    fn latest_passing(&self) -> Option<&Record> {
        let passing = self.history.records.iter().filter(|record| record.passed && !record.is_of(&self.results.runs));
        passing.max_by_key(|record| record.on_base)
    }

    fn recorded_baseline(&self, record: &Record) -> Result<Chosen> {
        let then = &record.sources.cases;
        let cases_edited = !then.is_empty() && !sources::changed(then, &self.covered.hashes.cases).is_empty();
        Ok(Chosen { results: self.history.results(record)?, source: record.title(), cases_edited })
    }

    fn change_edits_cases(&self) -> Result<bool> {
        if self.suite.cases.is_empty() {
            // A sheet is its own list of cases.
            return Ok(self.suite.rubric.is_some());
        }
        let mut paths = self.changes()?.into_iter().flat_map(|changes| changes.iter());
        Ok(paths.any(|(path, _)| self.suite.cases.matches(&self.project.relative(path))))
    }

    /// Whether the cases were edited after a baseline that git keeps.
    fn cases_edited_after(&self, files: &[PathBuf]) -> Result<bool> {
        let kept = self.repository.as_ref().zip(files.first()).filter(|_| !self.suite.cases.is_empty());
        let Some((repository, file)) = kept else { return Ok(false) };
        match repository.last_change(&self.project.working_directory.join(file))? {
            LastChange::In { commit, .. } => Ok(!self.changed_since(repository, &commit)?.cases.is_empty()),
            _ => Ok(false),
        }
    }
}
