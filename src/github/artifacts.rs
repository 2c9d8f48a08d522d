//! Finds workflow runs, and downloads what they uploaded.

use std::io::Seek;
use std::path::Path;

use serde::Deserialize;

use super::client::{Answer, Client, Failure, encoded};
use super::{Run, archive};
use crate::disk::{self, Globs};
use crate::git::Commit;
use crate::order::Order;

/// How many of a branch's latest runs are asked for their artifacts.
const MAX_RUNS: usize = 100;
const MAX_LOG_BYTES: u64 = 256 << 20;

#[derive(Debug, Clone, Deserialize)]
pub struct Artifact {
    pub id: u64,
    pub name: String,
    pub expired: bool,
}

/// The runs of one workflow on one branch.
pub struct RunQuery<'a> {
    /// A file's name, or an id.
    pub workflow: &'a str,
    pub branch: &'a str,
    /// Without one, or with `pull_request`, a fork's branch of the same name counts too.
    pub event: Option<&'a str>,
    pub commit: Option<&'a Commit>,
}

#[derive(Deserialize)]
struct Runs {
    workflow_runs: Vec<Run>,
}

impl Client {
    /// Those that ended in one way, newest first. A workflow that the repository does not have yet has none.
    pub fn runs(&self, query: &RunQuery, status: &str) -> Answer<Vec<Run>> {
        let RunQuery { workflow, branch, event, commit } = query;
        let commit = commit.map(|commit| format!("&head_sha={}", commit.id())).unwrap_or_default();
        let event = event.map(|event| format!("&event={event}")).unwrap_or_default();
        let filter = format!("branch={}{event}&status={status}{commit}&per_page={MAX_RUNS}", encoded(branch));
        match self.get::<Runs>(&format!("actions/workflows/{}/runs?{filter}", encoded(workflow))) {
            Err(failure) if failure.is_not_found() => Ok(Vec::new()),
            runs => Ok(runs?.workflow_runs),
        }
    }

    /// False only if GitHub says that no run at all has uploaded one of this name.
    pub fn may_have_artifact(&self, name: &str) -> bool {
        let listing = || self.get::<serde_json::Value>(&format!("actions/artifacts?name={}&per_page=1", encoded(name)));
        disk::is_glob(name) || !listing().is_ok_and(|listing| listing["total_count"] == 0)
    }

    /// A run's artifacts with this name or pattern, by name. Of those that a rerun uploaded again, the last is first.
    pub fn artifacts(&self, run_id: u64, name: &str) -> Answer<Vec<Artifact>> {
        let pattern = Globs::new([name]).map_err(Failure::new)?;
        let filter = if disk::is_glob(name) { String::new() } else { format!("?name={}", encoded(name)) };
        let mut found: Vec<Artifact> =
            self.list(&format!("actions/runs/{run_id}/artifacts{filter}"), Some("artifacts"))?;
        found.retain(|artifact| pattern.matches(Path::new(&artifact.name)));
        found.order_by(|a, b| a.name.cmp(&b.name).then(b.id.cmp(&a.id)));
        Ok(found)
    }

    /// Unpacks an artifact into a new folder, and gives its files' paths within that.
    pub fn unpack(&self, artifact: &Artifact, folder: &Path) -> Answer<Vec<std::path::PathBuf>> {
        let mut file = self.retrying(|| {
            let mut file = tempfile::tempfile().map_err(Failure::new)?;
            self.download(&format!("actions/artifacts/{}/zip", artifact.id), &mut file, archive::MAX_BYTES)?;
            Ok(file)
        })?;
        file.rewind().and_then(|()| archive::unpack(file, &artifact.name, folder)).map_err(Failure::new)
    }
}

#[derive(Deserialize)]
struct JobOfRun {
    id: u64,
    #[serde(default)]
    run_attempt: u64,
    conclusion: Option<String>,
}

impl Client {
    /// The first attempt before `current` in which a job that failed or was cancelled logged one of the marks.
    pub fn attempt_that_logged(&self, run_id: u64, current: u64, marks: &[&str]) -> Answer<Option<u64>> {
        let jobs: Vec<JobOfRun> = match self.list(&format!("actions/runs/{run_id}/jobs?filter=all"), Some("jobs")) {
            Err(failure) if failure.is_not_found() => Vec::new(),
            jobs => jobs?,
        };
        let is_suspect = |job: &&JobOfRun| matches!(job.conclusion.as_deref(), Some("failure" | "cancelled"));
        for job in jobs.iter().filter(|job| job.run_attempt < current).filter(is_suspect) {
            let log = self.retrying(|| {
                let mut log = Vec::new();
                self.download(&format!("actions/jobs/{}/logs", job.id), &mut log, MAX_LOG_BYTES).map(|()| log)
            });
            match log {
                Ok(log) if marks.iter().any(|mark| memchr::memmem::find(&log, mark.as_bytes()).is_some()) => {
                    return Ok(Some(job.run_attempt));
                }
                // A job that was cancelled before it started has no log, and an old one's has expired.
                Err(failure) if !failure.is_not_found() && !failure.is_gone() => return Err(failure),
                _ => {}
            }
        }
        Ok(None)
    }
}
