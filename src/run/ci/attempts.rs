//! Running a job again does not clear a wrong answer to a safety case, and nor does a new run of the same pull request.
//!
//! GitHub can drop an earlier attempt's artifacts, and keeps its logs. So each attempt leaves a mark in its log, and a
//! later one looks in both.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::Job;
use crate::error::Result;
use crate::evals::case_id;
use crate::evidence::standing;
use crate::gate::SuiteReport;
use crate::github::{Client, Event, Failure, RunQuery, runner};
use crate::run::gate::Examined;
use crate::text;

const MARK: &str = "promptflow-safety-failure";
const PERMISSION: &str = "actions: read";
/// How many of a pull request's latest failed runs are looked at. One that finds the mark leaves it again.
const MAX_EARLIER_RUNS: usize = 5;

/// What a wrong answer leaves in the log.
struct Marks {
    /// For later attempts, whose commit is the same though a file may be generated anew.
    of_run: String,
    /// For later runs with the same files and decisions.
    of_files: String,
}

impl Marks {
    /// `key` tells the jobs of a matrix apart.
    fn of(examined: &Examined, key: &str) -> Self {
        let models = examined.results.runs.iter().flat_map(|run| &run.models).chain(&examined.suite.model);
        let variants = examined.results.variants.iter().map(|variant| &variant.name);
        let names: BTreeSet<&String> = models.chain(variants).collect();
        let job = (examined.project.folder_in_repository(), key, examined.name, names);
        let files = (&job, &examined.covered.fingerprint.sent, examined.project.config.policy_changes.len());
        let mark = |made_from: String| format!("{MARK} {:016x}", case_id(&made_from) as u64);
        Self { of_run: mark(format!("{job:?}")), of_files: mark(format!("{files:?}")) }
    }

    fn log(&self) {
        // A closed log changes no verdict.
        let _ = writeln!(io::stderr(), "{}\n{}", self.of_run, self.of_files);
    }
}

/// `promptflow run` has no key, so its mark is for every job.
pub fn leave_mark(examined: &Examined, key: &str) {
    if runner::is_listening() && examined.rulings().has_wrong_safety_answer() {
        Marks::of(examined, key).log();
    }
}

/// Fails the report where the log of an earlier attempt or run has this suite's mark.
pub fn check_logs(job: &Job, examined: &Examined, report: &mut SuiteReport) -> Result<()> {
    let marks = [job.options.key, ""].map(|key| Marks::of(examined, key));
    let (of_run, of_files) = (marks.each_ref().map(|it| &*it.of_run), marks.each_ref().map(|it| &*it.of_files));
    let mut earlier = None;
    if let Some((run_id, attempt)) = job.source_attempt() {
        let what = text!("ci-earlier-attempts");
        let found = job.host.ask(&what, PERMISSION, |client| client.attempt_that_logged(run_id, attempt, &of_run))?;
        earlier = found.map(|attempt| text!("ci-attempt", attempt));
    }
    // Without `prompts`, nothing shows that a later commit did not fix the prompt.
    if earlier.is_none() && !examined.suite.prompts.is_empty() {
        earlier = run_that_logged(job, &of_files, report)?.map(|run| text!("ci-earlier-run", run = run.to_string()));
    }
    if let Some(earlier) = earlier {
        marks[0].log();
        report.add([standing::stands(&earlier, &text!("ci-see-attempt"))]);
    }
    Ok(())
}

/// A workflow need not have the permission to read other runs until it is run again, so its lack is only noted.
fn run_that_logged(job: &Job, marks: &[&str], report: &mut SuiteReport) -> Result<Option<u64>> {
    let Some(workflow) = job.host.workflow.as_ref().filter(|_| job.host.has_token()) else { return Ok(None) };
    let (Event::PullRequest { pull, .. }, Some(file)) = (&workflow.event, &workflow.file) else { return Ok(None) };
    let query = RunQuery { workflow: file, branch: &pull.head.branch, event: None, commit: None };
    let search = |client: &Client| {
        let mut runs = client.runs(&query, "failure")?;
        // A fork can have a branch of the same name, and log what it likes.
        runs.retain(|run| run.head_repository.as_ref().is_some_and(|it| it.full_name == workflow.repository));
        for run in runs.iter().filter(|run| Some(run.id) != workflow.run_id).take(MAX_EARLIER_RUNS) {
            if client.attempt_that_logged(run.id, u64::MAX, marks)?.is_some() {
                return Ok::<_, Failure>(Some(run.id));
            }
        }
        Ok(None)
    };
    job.host.ask(&text!("ci-earlier-runs"), PERMISSION, |client| match search(client) {
        Err(failure) if failure.is_denial() => {
            report.notes.push(text!("ci-earlier-runs-unseen", permission = PERMISSION));
            Ok(None)
        }
        found => found,
    })
}
