//! Both stages on one change, with one verdict.

mod artifacts;
mod attempts;
mod checkout;
mod evidence;
mod host;
mod placement;
mod publish;
mod subject;
mod suites;
mod visit;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use attempts::leave_mark;
pub use host::Host;
pub use publish::Publisher;
pub use subject::Subject;

use self::suites::Suites;
use super::base::{Base, Stages, Under, repository_of};
use super::check::{Checker, Flags};
use super::compare::{self, Comparison};
use super::gate::Inputs;
use crate::config::{FILE_NAME, Project};
use crate::error::{Error, Result};
use crate::gate::Suite;
use crate::github::Event;
use crate::prompt::discover::is_own_code;
use crate::report::Report;
use crate::{disk, text};

/// Gives the suites that the command line chooses from a project, with its thresholds applied.
pub type ChooseSuites<'a> = &'a dyn Fn(&Project) -> Result<Vec<(String, Suite)>>;

pub struct Options<'a> {
    pub config: Option<&'a Path>,
    pub stages: Stages,
    /// The prompts to check, in place of the project's.
    pub paths: &'a [PathBuf],
    pub flags: Flags,
    pub suites: ChooseSuites<'a>,
    /// What the command line adds to each suite: results, a baseline and the date.
    pub inputs: Inputs,
    /// The artifacts of this run, or of the one that triggered it, that hold the results.
    pub artifact: Option<&'a str>,
    /// The artifacts of the base branch's runs that hold the baseline.
    pub baseline_artifact: Option<&'a str>,
    /// The workflow that uploads those, where it is another.
    pub baseline_workflow: Option<&'a str>,
    /// Tells this use from others in one workflow.
    pub key: &'a str,
}

/// One run of `ci`.
pub struct Job<'a> {
    pub host: &'a Host,
    pub subject: &'a Subject,
    pub options: &'a Options<'a>,
}

impl Job<'_> {
    pub fn judge(&self) -> Result<Report> {
        let mut report = self.with_project(|project, base| {
            self.refuse_inner_config(project, base.filter(|_| !self.subject.everything))?;
            match base {
                None => self.judge_everything(project),
                Some(base) if !self.subject.everything => self.judge_change(base),
                // Everything can pass under a policy that the change itself has loosened.
                Some(base) => match self.judge_everything(project)? {
                    failed if !failed.passed() => Ok(failed),
                    all => self
                        .judge_change(base)
                        .map(|it| if it.passed() { Report { alerts: it.alerts, ..all } } else { it }),
                },
            }
        })?;
        report.notices.extend(self.subject.notices.iter().cloned());
        Ok(report)
    }

    /// The suites that the change calls for, under its own policy or the base's.
    pub fn plan(&self) -> Result<Vec<String>> {
        self.with_project(|project, base| {
            let base = base.filter(|_| !self.subject.everything);
            let suites = Suites::new(self, base);
            let Some(base) = base else { return suites.required(project, Under::Own) };
            let mut names = indexmap::IndexSet::new();
            for under in [Under::Own, Under::Base] {
                names.extend(suites.required(base.project(under), under)?);
            }
            Ok(names.into_iter().collect())
        })
    }

    /// The run that made the results, and the number of its attempt, where that is not its first.
    fn source_attempt(&self) -> Option<(u64, u64)> {
        let workflow = self.host.workflow.as_ref()?;
        let attempt = match &workflow.event {
            Event::WorkflowRun(run) => (run.id, run.run_attempt?),
            _ => (workflow.run_id?, workflow.attempt),
        };
        Some(attempt).filter(|(_, number)| *number > 1)
    }

    fn with_project<T>(&self, work: impl FnOnce(&Project, Option<&Base>) -> Result<T>) -> Result<T> {
        let visit = self.subject.absent_commit.as_ref().map(|commit| visit::visit(commit, self.subject)).transpose()?;
        let project = Project::load(self.options.config)?;
        let base = self
            .subject
            .base
            .clone()
            .map(|(commit, name)| Base::new(&project, repository_of(&project.working_directory)?, commit, name));
        let mut base = base.transpose()?;
        base.iter_mut().for_each(|base| base.today = self.options.inputs.today);
        if let (Some(_), Some(base)) = (&visit, &base) {
            visit::refuse_paths_out(base)?;
        }
        work(&project, base.as_ref())
    }

    /// Only one config is read, so the limits and suites of one in a folder below would be dropped in silence.
    fn refuse_inner_config(&self, project: &Project, base: Option<&Base>) -> Result<()> {
        let Options { config, paths, inputs, .. } = self.options;
        if config.is_some() || !paths.is_empty() || !inputs.results.is_empty() {
            return Ok(());
        }
        let snapshot = project.snapshot();
        let files: Vec<PathBuf> = match base {
            Some(base) => base.changes.iter().map(|(path, _)| base.shown(path)).collect(),
            None => snapshot.files_in(Path::new("")).into_iter().map(Path::to_owned).collect(),
        };
        let is_ours = |file: &&PathBuf| {
            let (settings, path) = (&project.config.check, project.relative(file));
            !file.starts_with("..")
                && !settings.exclude.matches(&path)
                && (settings.include.is_empty() || settings.include.matches(&path))
        };
        let folders: BTreeSet<&Path> = files.iter().filter(is_ours).flat_map(|file| file.ancestors().skip(1)).collect();
        let is_inner = |config: &PathBuf| {
            project.file.as_ref() != Some(config) && is_own_code(&project.relative(config)) && config.is_file()
        };
        let Some(config) = folders.into_iter().map(|folder| folder.join(FILE_NAME)).find(is_inner) else {
            return Ok(());
        };
        let folder = disk::slashed(config.parent().unwrap_or(&config));
        Err(Error::new(text!("ci-inner-config"), text!("ci-inner-config-help", folder)).in_file(disk::slashed(&config)))
    }

    fn judge_change(&self, base: &Base) -> Result<Report> {
        let suites = Suites::new(self, Some(base));
        base.judge(self.options.stages, &|| self.subject.approvals(self.host), |under| {
            let Comparison { report, rewritten, notices } =
                compare::since(base, under, &self.options.flags, self.options.paths)?;
            let check = self.options.stages.check.then_some(report);
            let notices = if check.is_some() { notices } else { Vec::new() };
            suites.judge(base.project(under), under, &rewritten, Report { check, notices, ..Report::default() })
        })
    }

    fn judge_everything(&self, project: &Project) -> Result<Report> {
        let check = || {
            let checker = Checker::new(project, self.options.flags.clone())?;
            checker.check(&checker.targets(self.options.paths)?)
        };
        let check = self.options.stages.check.then(check).transpose()?;
        let report = Suites::new(self, None).judge(project, Under::Own, &[], Report { check, ..Report::default() })?;
        if report.check.iter().all(|check| check.files.is_empty()) && report.gate.is_none() {
            let help = text!("ci-nothing-help");
            return Err(Error::new(text!("ci-nothing"), help));
        }
        Ok(report)
    }
}
