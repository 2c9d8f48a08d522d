//! Gathers a suite's results and its baseline, wherever they are, and has the gate judge them.

use std::path::PathBuf;

use super::Job;
use super::artifacts::{Baseline, Store};
use super::placement::Unpacked;
use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::gate::{Check, Suite, SuiteReport};
use crate::git::{LastChange, Repository};
use crate::run::gate::{self, Inputs};
use crate::run::policy::{Base, Under};

const HOW_TO_GET_RESULTS: &str = "Run the evals before this step, or commit their results. A fork's run has no \
    secrets for that: a maintainer can review the change and push it to a branch of this repository.";

pub struct Evidence<'a> {
    job: &'a Job<'a>,
    base: Option<&'a Base<'a>>,
    store: Store<'a>,
}

impl<'a> Evidence<'a> {
    pub fn new(job: &'a Job<'a>, base: Option<&'a Base<'a>>) -> Self {
        Self { job, base, store: Store::new(job) }
    }

    /// Whether the command line names results that exist.
    pub fn is_given(&self, project: &Project) -> Result<bool> {
        Ok(!files_of(project, &self.patterns(project, &Suite::default())?)?.is_empty())
    }

    pub fn judge(&self, project: &Project, name: &str, suite: &Suite) -> Result<SuiteReport> {
        let tidy = |error: Error| Error::new(self.store.tidy(&error.to_string()), error.help());
        let mut report = self.gather_and_judge(project, name, suite).map_err(tidy)?;
        report.files.iter_mut().for_each(|file| *file = self.store.tidy(file));
        report.checks.iter_mut().for_each(|check| check.message = self.store.tidy(&check.message));
        report.leaks.iter_mut().for_each(|leak| leak.source = self.store.tidy(&leak.source));
        Ok(report)
    }

    fn gather_and_judge(&self, project: &Project, name: &str, suite: &Suite) -> Result<SuiteReport> {
        let (scheduled, base) = (self.job.subject.scheduled, self.base.map(|base| base.commit.clone()));
        // On someone's own machine, a file that git does not keep may be of any age.
        let fresh = self.job.host.workflow.is_some() || std::env::var_os("CI").is_some();
        let mut inputs = Inputs { scheduled, base, fresh, ..self.job.options.inputs.clone() };
        let patterns = self.patterns(project, suite)?;
        let on_disk = files_of(project, &patterns)?;
        let is_kept = self.is_kept_in_git(project, &on_disk)?;
        let (downloaded, missing) = self.download(project, &patterns)?;
        // Passing through an artifact does not make committed results fresh.
        let is_copy = is_kept && has_copy_among(&downloaded, &on_disk);
        let is_downloaded = !downloaded.is_empty() && !is_copy;
        if is_downloaded {
            inputs.results = downloaded;
        } else if on_disk.is_empty() {
            return Ok(SuiteReport::needs_run(name, HOW_TO_GET_RESULTS));
        }

        let is_committed = is_kept && !is_downloaded;
        // For committed results the gate takes the base commit's version.
        let baseline = if is_committed { None } else { self.baseline(project, name, suite)? };
        if let Some(Baseline::Found { files, source }) = &baseline {
            (inputs.base_results, inputs.base_results_source) = (files.clone(), Some(source.clone()));
        }
        let mut report = gate::judge(project, name, suite, &inputs)?;
        report.add(missing.into_iter().filter(|_| is_downloaded));

        if let (Some(Baseline::Absent(why)), None) = (baseline, &report.baseline) {
            report.notes.push(format!("there is no baseline to compare with: {why}"));
        }
        Ok(report)
    }

    /// The results that the base branch uploaded, unless the suite or the command line has other wishes.
    fn baseline(&self, project: &Project, name: &str, suite: &Suite) -> Result<Option<Baseline>> {
        let (policy, patterns) = (&suite.baseline, self.patterns(project, suite)?);
        let is_pinned = policy.none || !policy.results.is_empty() || policy.release.is_some();
        if is_pinned || !self.job.options.inputs.baseline.is_empty() || self.is_new(name) {
            return Ok(None);
        }
        self.store.baseline(&|artifact| self.pick(project, artifact, &patterns))
    }

    /// Where the results are, by the command line or else by the suite.
    fn patterns(&self, project: &Project, suite: &Suite) -> Result<Globs> {
        match &self.job.options.inputs.results[..] {
            [] => Ok(suite.results.clone()),
            given => Globs::new(given.iter().map(|path| disk::slashed(&project.relative(path)))),
        }
    }

    /// Also fetches as much history as shows when they last changed, which decides whether they are stale.
    fn is_kept_in_git(&self, project: &Project, files: &[PathBuf]) -> Result<bool> {
        let Some(repository) = Repository::around(&project.working_directory) else { return Ok(false) };
        let Some(head) = repository.resolve("HEAD")? else { return Ok(false) };
        let mut is_kept = false;
        for file in files {
            let last_change = || {
                let found = repository.last_change(&project.working_directory.join(file))?;
                Ok((!matches!(found, LastChange::NoLaterThan { .. })).then_some(found))
            };
            let found = repository.deepen_until(&[&head], self.job.host.credentials().as_ref(), last_change)?;
            is_kept |= found != Some(LastChange::Untracked);
        }
        Ok(is_kept)
    }

    /// The suite's files in the change's artifacts, and a failed check for each pattern that has none.
    fn download(&self, project: &Project, patterns: &Globs) -> Result<(Vec<PathBuf>, Vec<Check>)> {
        let files_for = |patterns: &Globs| self.store.results(&|artifact| self.pick(project, artifact, patterns));
        let mut missing = Vec::new();
        for pattern in patterns.patterns() {
            if files_for(&Globs::new([pattern])?)?.is_empty() {
                let message = format!("an expected shard is missing: no artifact has a file for {pattern}");
                missing.push(Check::failed("complete", message, "Find the job that uploaded none, and run it again."));
            }
        }
        Ok((files_for(patterns)?, missing))
    }

    fn pick(&self, project: &Project, artifact: &Unpacked, wanted: &Globs) -> Result<Vec<PathBuf>> {
        let mut all: Vec<Globs> = project.config.gate.values().map(|suite| suite.results.clone()).collect();
        if all.is_empty() || !self.job.options.inputs.results.is_empty() {
            all = vec![self.patterns(project, &Suite::default())?];
        }
        artifact.files_for(wanted, &all, &project.root)
    }

    /// Whether the change adds the suite to others, so that no earlier run has its results.
    fn is_new(&self, name: &str) -> bool {
        let earlier = self.base.map(|base| &base.project(Under::Base).config.gate);
        earlier.is_some_and(|suites| !suites.is_empty() && !suites.contains_key(name))
    }
}

fn files_of(project: &Project, patterns: &Globs) -> Result<Vec<PathBuf>> {
    gate::results_of(project, &Suite { results: patterns.clone(), ..Suite::default() })
}

fn has_copy_among(files: &[PathBuf], others: &[PathBuf]) -> bool {
    let hash =
        |file: &PathBuf| crate::evidence::sources::hash(std::io::BufReader::new(std::fs::File::open(file).ok()?)).ok();
    let known: Vec<String> = others.iter().filter_map(hash).collect();
    files.iter().filter_map(hash).any(|hash| known.contains(&hash))
}
