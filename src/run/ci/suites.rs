//! Which suites a change requires, and their verdicts.

use std::path::{Path, PathBuf};

use super::Job;
use super::evidence::Evidence;
use crate::config::Project;
use crate::disk;
use crate::error::Result;
use crate::gate::{GateReport, Suite, listed};
use crate::github::Event;
use crate::report::Report;
use crate::run::base::{Base, Under};
use crate::run::gate::{Covered, HistoryPaths};
use crate::{sensitive, text};

/// How many suites or prompts a notice names.
const MAX_NAMED: usize = 20;

pub struct Suites<'a> {
    job: &'a Job<'a>,
    base: Option<&'a Base<'a>>,
    evidence: Evidence<'a>,
}

impl<'a> Suites<'a> {
    pub fn new(job: &'a Job<'a>, base: Option<&'a Base<'a>>) -> Self {
        Self { job, base, evidence: Evidence::new(job, base) }
    }

    pub fn required(&self, project: &Project, under: Under) -> Result<Vec<String>> {
        let mut suites = self.chosen(project, under)?;
        suites.retain(|(name, suite)| self.is_required(project, name, suite));
        Ok(suites.into_iter().map(|(name, _)| name).collect())
    }

    /// Adds the required suites to a report. `rewritten` holds the prompt files whose text the change alters.
    pub fn judge(&self, project: &Project, under: Under, rewritten: &[PathBuf], mut report: Report) -> Result<Report> {
        let (mut suites, mut passed_over) = (Vec::new(), Vec::new());
        for (name, suite) in self.chosen(project, under)? {
            let is_required = self.is_required(project, &name, &suite) || self.evidence.is_given(project)?;
            match self.evidence.judge(project, under, &name, &suite, is_required)? {
                Some(report) => suites.push(report),
                None => passed_over.push(name),
            }
        }
        if !passed_over.is_empty() {
            report.notices.push(text!("ci-passed-over", names = listed(passed_over, MAX_NAMED)));
        }
        report.notices.extend(self.uncovered(project, rewritten));
        report.alerts.extend(self.fork_alert().filter(|_| suites.iter().any(|suite| !suite.files.is_empty())));
        report.gate = (!suites.is_empty()).then_some(GateReport { suites });
        Ok(report)
    }

    fn chosen(&self, project: &Project, under: Under) -> Result<Vec<(String, Suite)>> {
        let options = self.job.options;
        let has_results = !options.inputs.results.is_empty() || options.artifact.is_some();
        let has_suites = !project.config.gate.is_empty();
        match (options.suites)(project) {
            _ if !options.stages.gate => Ok(Vec::new()),
            Ok(_) if !has_suites && !has_results => Ok(Vec::new()),
            // The command line can name a suite that the change adds.
            Err(_) if under == Under::Base && !has_results => Ok(self.shared_with_own(project)),
            chosen => chosen,
        }
    }

    /// The base's versions of the suites that are chosen under the change's own policy.
    fn shared_with_own(&self, earlier: &Project) -> Vec<(String, Suite)> {
        let own = self.base.and_then(|base| (self.job.options.suites)(base.project(Under::Own)).ok());
        let in_base = |(name, _): (String, Suite)| earlier.config.gate.get(&name).cloned().map(|suite| (name, suite));
        own.into_iter().flatten().filter_map(in_base).collect()
    }

    fn is_required(&self, project: &Project, name: &str, suite: &Suite) -> bool {
        let Some(base) = self.base else { return true };
        let [before, after] = [Under::Base, Under::Own].map(|under| base.project(under));
        let is_policy_changed =
            before.config.gate.get(name) != after.config.gate.get(name) || before.root != after.root;
        let is_evidence = |name: &str, suite: &Suite, path: &Path| {
            let is_results =
                [&suite.results, &suite.baseline.results].iter().any(|it| it.matches(&project.relative(path)));
            is_results || HistoryPaths::of(project, name, suite).holds(&base.shown(path))
        };
        let has_a_suite = |path: &Path| {
            project.config.gate.iter().any(|(name, it)| {
                let covered = [&it.prompt_files(), &it.cases, &it.depends_on, &it.reference_data];
                covered.iter().any(|files| files.matches(&project.relative(path))) || is_evidence(name, it, path)
            })
        };
        // Whatever keeps the two versions from being compared is for the gate to report.
        let is_resent = || {
            let now = Covered::read(project, name, suite, &[])?;
            // A pattern that matches nothing may be meant for a file of its own suite, or for one that no suite has.
            let may_be_meant = |path: &Path| !has_a_suite(path) || now.rests_on(path);
            if !now.idle_patterns().is_empty() && base.changes.iter().any(|(path, _)| may_be_meant(path)) {
                return Ok(true);
            }
            if !base.changes.iter().any(|(path, change)| change.deleted || now.rests_on(path)) {
                return Ok(false);
            }
            let (then, now) = (now.before(&base.repository, &base.changes)?.fingerprint, now.fingerprint);
            Result::Ok(then.sent != now.sent || then.saved_outputs != now.saved_outputs)
        };
        suite.prompts.is_empty()
            || is_policy_changed
            || base.changes.iter().any(|(path, _)| is_evidence(name, suite, path))
            || is_resent().unwrap_or(true)
    }

    /// A project with no suites has no use for the list.
    fn uncovered(&self, project: &Project, rewritten: &[PathBuf]) -> Option<String> {
        let suites = &project.config.gate;
        let covered: Vec<_> = suites.values().map(Suite::prompt_files).collect();
        let is_covered = |path: &&PathBuf| covered.iter().any(|files| files.matches(&project.relative(path)));
        let paths: Vec<String> =
            rewritten.iter().filter(|path| !is_covered(path)).map(|it| disk::slashed(it)).collect();
        let notice = text!("ci-uncovered", paths = listed(&paths, MAX_NAMED));
        (!suites.is_empty() && !paths.is_empty()).then(|| sensitive::mask(&notice).into_owned())
    }

    fn fork_alert(&self) -> Option<String> {
        let workflow = self.job.host.workflow.as_ref()?;
        let Event::WorkflowRun(run) = &workflow.event else { return None };
        let is_ours = run.head_repository.as_ref().is_some_and(|it| it.full_name == workflow.repository);
        (!is_ours).then(|| text!("ci-fork-results"))
    }
}
