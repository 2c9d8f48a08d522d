//! Works out from the event which change is to be judged.

use std::path::{Path, PathBuf};

use super::Host;
use super::checkout::Checkout;
use crate::config::working_directory;
use crate::disk;
use crate::error::{Error, Result};
use crate::git::{Commit, Repository};
use crate::github::{Event, PullRequest, Run, Trigger, Workflow};
use crate::text;

#[derive(Default)]
pub struct Subject {
    /// What the change is measured from, and what reports call that. Without one, everything is judged.
    pub base: Option<(Commit, String)>,
    /// Whether every prompt and suite is judged as well as the change.
    pub everything: bool,
    /// The commit to judge, where the checkout is of another.
    pub absent_commit: Option<Commit>,
    /// The branch whose runs hold the baseline.
    pub base_branch: Option<String>,
    /// The pull request to comment on.
    pub pull: Option<PullRequest>,
    pub scheduled: bool,
    /// The working directory, from the repository's root.
    pub folder: String,
    pub notices: Vec<String>,
    /// The commit that a push made, which a merged pull request may account for.
    pushed: Option<Commit>,
    /// The pull request that a merge queue is trying.
    queued: Option<u64>,
}

impl Subject {
    /// `revision` stands in for the event's base.
    pub fn of(host: &Host, revision: Option<&str>, everything: bool) -> Result<Self> {
        let here = working_directory()?;
        let mut subject = Self { everything, ..Self::unknown(host) };
        let checkout = || Checkout::at(&here, host);
        if let Some(workflow) = &host.workflow {
            subject.base_branch = workflow.branch.clone();
            subject.follow(host, workflow, &checkout)?;
        }
        if let Some(revision) = revision {
            subject.base =
                Some((checkout()?.fork_from_revision(revision, subject.absent_commit.as_ref())?, revision.into()));
        }
        Ok(subject)
    }

    /// As much as is known without asking git or GitHub, which is enough to say where that failed.
    pub fn unknown(host: &Host) -> Self {
        let folder = working_directory()
            .ok()
            .and_then(|here| Some(disk::slashed(&disk::relative_to(&here, Repository::around(&here)?.root()))));
        let pull = match host.workflow.as_ref().map(|workflow| &workflow.event) {
            Some(Event::PullRequest { pull, .. }) => Some(pull.clone()),
            _ => None,
        };
        Self { folder: folder.unwrap_or_default(), pull, ..Self::default() }
    }

    /// Where the checkout is of another commit, an absolute path into it would lead past the change.
    pub fn path_in_change(&self, path: &Path) -> PathBuf {
        let here = working_directory().ok().filter(|_| self.absent_commit.is_some());
        let here = here.filter(|here| disk::repository_root(here).is_some_and(|root| path.starts_with(root)));
        here.map_or_else(|| path.to_owned(), |here| Path::new(".").join(disk::relative_to(path, &here)))
    }

    fn follow(&mut self, host: &Host, workflow: &Workflow, checkout: &dyn Fn() -> Result<Checkout>) -> Result<()> {
        match &workflow.event {
            Event::PullRequest { pull, privileged } => self.follow_pull(&checkout()?, pull.clone(), *privileged)?,
            Event::MergeGroup { base, base_branch, pull_number } => {
                let checkout = checkout()?;
                workflow.commit.iter().try_for_each(|queued| checkout.ensure_holds(queued))?;
                checkout.obtain(base)?;
                self.measure_from(base.clone(), Some(base_branch));
                self.queued = *pull_number;
            }
            Event::Push { before } => self.follow_push(&checkout()?, workflow, before.as_ref()),
            Event::WorkflowRun(run) => self.follow_run(&checkout()?, host, run)?,
            Event::Schedule => self.scheduled = true,
            Event::Other => {}
        }
        Ok(())
    }

    fn follow_pull(&mut self, checkout: &Checkout, pull: PullRequest, privileged: bool) -> Result<()> {
        let mut judged = checkout.head.clone();
        let is_at_hand = judged == pull.head.sha || checkout.base_of_merge(&judged, &pull)?.is_some();
        if !is_at_hand && privileged {
            judged = checkout.fetch_change(&pull)?;
            self.absent_commit = Some(judged.clone());
        } else if !is_at_hand {
            checkout.ensure_holds(&pull.head.sha)?;
        }
        let base = match checkout.base_of_merge(&judged, &pull)? {
            Some(first_parent) => checkout.obtain(&first_parent).map(|()| first_parent)?,
            None => checkout.fork_point(&pull.base.sha, &judged)?,
        };
        self.measure_from(base, Some(&pull.base.branch));
        self.pull = Some(pull);
        Ok(())
    }

    /// Where the commit before is gone, as after a forced push, judging everything misses nothing.
    fn follow_push(&mut self, checkout: &Checkout, workflow: &Workflow, before: Option<&Commit>) {
        self.pushed = Some(checkout.head.clone());
        let default_branch = workflow.default_branch.as_ref().filter(|name| workflow.branch.as_ref() != Some(name));
        let base = match (before, default_branch.filter(|_| workflow.branch.is_some())) {
            (Some(before), _) => checkout.obtain(before).map(|()| (before.clone(), None)),
            (None, Some(branch)) => checkout.fork_from_branch(branch).map(|fork| (fork, Some(branch))),
            (None, None) => return,
        };
        match base {
            Ok((commit, branch)) => self.measure_from(commit, branch),
            Err(error) => self.notices.push(text!("ci-everything", error = error.to_string())),
        }
    }

    fn follow_run(&mut self, checkout: &Checkout, host: &Host, run: &Run) -> Result<()> {
        if run.event == Trigger::PullRequest {
            let pull = host.ask(&text!("ci-the-pull"), "pull-requests: read", |client| client.pull_of_run(run))?;
            let pull = pull.ok_or_else(|| {
                let cause = text!("ci-no-pull", commit = run.head_sha.to_string());
                Error::new(cause, text!("ci-no-pull-help"))
            })?;
            return self.follow_pull(checkout, pull, true);
        }
        if checkout.head != run.head_sha {
            checkout.obtain(&run.head_sha)?;
            self.absent_commit = Some(run.head_sha.clone());
        }
        self.scheduled = run.event == Trigger::Schedule;
        self.base_branch = run.head_branch.clone();
        Ok(())
    }

    fn measure_from(&mut self, commit: Commit, branch: Option<&String>) {
        let branch = branch.filter(|branch| !branch.is_empty());
        let name = branch.map_or_else(|| commit.to_string(), |branch| format!("{branch} ({commit})"));
        self.base = Some((commit, name));
        self.base_branch = branch.cloned().or(self.base_branch.take());
    }

    /// Those who approved the latest commit of the pull request that the change comes from.
    pub fn approvals(&self, host: &Host) -> std::result::Result<Vec<String>, String> {
        let client = host.client()?;
        let pull = match (&self.pull, self.queued, &self.pushed) {
            (Some(pull), ..) => Ok(Some(pull.clone())),
            (_, Some(number), _) => client.pull(number).map(Some),
            (.., Some(commit)) => client.pull_merged_as(commit),
            _ => Ok(None),
        };
        let pull = pull.map_err(|failure| failure.to_string())?.ok_or_else(|| text!("ci-not-from-pull"))?;
        client.approvals(&pull).map_err(|failure| failure.to_string())
    }
}
