//! Gathers a suite's results and its baseline, wherever they are, and has the gate judge them.

use std::path::PathBuf;

use super::artifacts::{Baseline, Store};
use super::placement::Unpacked;
use super::{Job, attempts};
use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::gate::{Check, Suite, SuiteReport};
use crate::git::{LastChange, Repository};
use crate::run::base::{Base, Under};
use crate::run::gate::{self, Examined, Freshness, Inputs};
use crate::text;

/// How many versions of a committed results file a shallow checkout is deepened for.
const TRACED_VERSIONS: usize = 4;

fn how_to_get_results() -> String {
    text!("ci-needs-run-help")
}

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

    /// `None` for a suite that is not required, and that the job has made no results for.
    pub fn judge(
        &self,
        project: &Project,
        under: Under,
        name: &str,
        suite: &Suite,
        is_required: bool,
    ) -> Result<Option<SuiteReport>> {
        let tidy = |error: Error| Error::new(self.store.tidy(&error.to_string()), error.help());
        let Some(mut report) = self.gather_and_judge(project, under, name, suite, is_required).map_err(tidy)? else {
            return Ok(None);
        };
        report.files.iter_mut().for_each(|file| *file = self.store.tidy(file));
        report.checks.iter_mut().for_each(|check| check.message = self.store.tidy(&check.message));
        report.leaks.iter_mut().for_each(|leak| leak.source = self.store.tidy(&leak.source));
        Ok(Some(report))
    }

    fn gather_and_judge(
        &self,
        project: &Project,
        under: Under,
        name: &str,
        suite: &Suite,
        is_required: bool,
    ) -> Result<Option<SuiteReport>> {
        let inputs = Inputs {
            scheduled: self.job.subject.scheduled,
            freshness: Freshness::Job,
            ..self.job.options.inputs.clone()
        };
        let mut inputs = self.base.map_or(inputs.clone(), |base| base.inputs(under, &inputs));
        let patterns = self.patterns(project, suite)?;
        let on_disk = files_of(project, &patterns)?;
        let (downloaded, missing) = self.download(project, &patterns)?;
        let is_kept = self.is_kept_in_git(project, &on_disk, is_required)?;
        // Passing through an artifact does not make committed results fresh.
        let is_copy = is_kept && has_copy_among(&downloaded, &on_disk);
        let is_downloaded = !downloaded.is_empty() && !is_copy;
        let is_made = is_downloaded || !is_kept && !on_disk.is_empty();
        if !is_required && !is_made {
            return Ok(None);
        }
        let allows_record = inputs.allows_record(suite);
        let has_record = || Result::Ok(allows_record && !gate::history(project, name, suite)?.records.is_empty());
        if is_downloaded {
            inputs.results = downloaded;
        } else if on_disk.is_empty() && !has_record()? {
            return Ok(Some(SuiteReport::needs_run(name, how_to_get_results())));
        }

        // Committed results and records have their baseline in the base commit.
        let baseline = if is_made { self.baseline(project, name, suite) } else { Ok(None) };
        if let Ok(Some(Baseline::Found { files, source })) = &baseline {
            (inputs.base_results, inputs.base_results_source) = (files.clone(), Some(source.clone()));
        }
        let examined = gate::examine(project, name, suite, &inputs, None)?;
        if !is_required && !examined.may_be_of_this_job() {
            return Ok(None);
        }
        // What fails only under the base's policy may be rightly passed later, once the change is approved.
        if is_made && under == Under::Own {
            attempts::leave_mark(&examined, self.job.options.key);
        }
        let examined = examined.with_more_history(self.job.host.credentials().as_ref())?.unwrap_or(examined);
        let (baseline, mut report) = (baseline?, examined.report()?);
        report.add(missing.into_iter().filter(|_| is_downloaded));
        if examined.stand_in.is_some() && examined.origins()?.iter().any(|origin| origin.changed.is_decisive()) {
            report.add(SuiteReport::needs_run(name, how_to_get_results()).checks);
        }
        if is_made {
            self.check_attempts(&examined, &patterns, &mut report)?;
        }
        if let (Some(absent), None) = (baseline, &report.baseline) {
            report_absent(absent, suite, &mut report);
        }
        Ok(Some(report))
    }

    fn check_attempts(&self, examined: &Examined, patterns: &Globs, report: &mut SuiteReport) -> Result<()> {
        if report.safety.cases == 0 || report.safety.failures > report.safety.errors {
            return Ok(());
        }
        for files in self.store.earlier_results(&|artifact| self.pick(examined.project, artifact, patterns))? {
            // An attempt that broke off may have left a file that cannot be read.
            let Ok(earlier) = gate::read_results(&files, examined.suite, &mut |_| ()) else { continue };
            examined.check_same_commit(&earlier, &text!("ci-earlier-attempt"), report);
            if report.safety.failures > report.safety.errors {
                return Ok(());
            }
        }
        attempts::check_logs(self.job, examined, report)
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
    fn is_kept_in_git(&self, project: &Project, files: &[PathBuf], is_dated: bool) -> Result<bool> {
        let Some(repository) = Repository::around(&project.working_directory) else { return Ok(false) };
        let Some(head) = repository.resolve("HEAD")? else { return Ok(false) };
        if !is_dated {
            let real = files.iter().filter_map(|file| dunce::canonicalize(project.working_directory.join(file)).ok());
            return Ok(repository.untracked_among(real.collect())?.len() < files.len());
        }
        let mut is_kept = false;
        for file in files {
            let last_change = || {
                let found = repository.last_change(&project.working_directory.join(file), &|_| false)?;
                Ok((!matches!(found, LastChange::NoLaterThan { .. })).then_some(found))
            };
            let found = repository.deepen_until(&[&head], self.job.host.credentials().as_ref(), last_change)?;
            // An edited copy of a run is traced back through the commits before it.
            if matches!(found, Some(LastChange::In { .. })) {
                let has_parent_version = || {
                    let versions =
                        repository.commits_to("HEAD", &[project.working_directory.join(file)], TRACED_VERSIONS)?;
                    Ok(versions.iter().all(|version| !version.is_boundary).then_some(()))
                };
                repository.deepen_until(&[&head], self.job.host.credentials().as_ref(), has_parent_version)?;
            }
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
                missing.push(Check::missing_shard(text!("ci-shard-missing", pattern)));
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

/// A limit on the drop that cannot be applied is no pass, unless the base branch has had no run yet.
fn report_absent(baseline: Baseline, suite: &Suite, report: &mut SuiteReport) {
    let (Baseline::Absent(why) | Baseline::Lost(why)) = &baseline else { return };
    let message = text!("ci-no-baseline", why);
    if suite.limits_change() && matches!(baseline, Baseline::Lost(_)) {
        let help = text!("ci-no-baseline-help");
        report.add([Check::failed("baseline", message, help)]);
    } else {
        report.notes.push(message);
    }
}

fn files_of(project: &Project, patterns: &Globs) -> Result<Vec<PathBuf>> {
    gate::results_of(project, &Suite { results: patterns.clone(), ..Suite::default() })
}

fn has_copy_among(files: &[PathBuf], others: &[PathBuf]) -> bool {
    let hash = |file: &PathBuf| {
        crate::evidence::fingerprint::hash(std::io::BufReader::new(std::fs::File::open(file).ok()?)).ok()
    };
    let known: Vec<String> = others.iter().filter_map(hash).collect();
    files.iter().filter_map(hash).any(|hash| known.contains(&hash))
}
