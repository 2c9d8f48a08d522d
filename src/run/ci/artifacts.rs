//! Results that workflow runs uploaded: those of this change, and the base branch's as a baseline.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Job;
use super::placement::Unpacked;
use crate::disk;
use crate::error::{Error, Result};
use crate::evals::no_scratch_space;
use crate::github::{Artifact, Event, RunQuery, Workflow};
use crate::text;

const PERMISSION: &str = "actions: read";
/// How many runs' artifacts are downloaded in search of one suite's baseline.
const MAX_BASELINE_DOWNLOADS: usize = 10;

/// Picks one suite's files from an artifact.
pub type Pick<'a> = &'a dyn Fn(&Unpacked) -> Result<Vec<PathBuf>>;

/// Downloads each artifact once, into a folder that goes when this does.
pub struct Store<'a> {
    job: &'a Job<'a>,
    folder: OnceCell<tempfile::TempDir>,
    uploads: RefCell<FxHashMap<(u64, String), Rc<Upload>>>,
    base_runs: OnceCell<Vec<u64>>,
}

/// What one run uploaded under one name or pattern.
#[derive(Default)]
struct Upload {
    artifacts: Vec<Unpacked>,
    has_expired: bool,
}

pub enum Baseline {
    Found {
        files: Vec<PathBuf>,
        source: String,
    },
    /// There is none yet. With the reason, for the reader.
    Absent(String),
    /// There may be one, and it cannot be had.
    Lost(String),
}

impl<'a> Store<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, folder: OnceCell::new(), uploads: RefCell::default(), base_runs: OnceCell::new() }
    }

    fn folder(&self) -> Result<&Path> {
        if self.folder.get().is_none() {
            let made = tempfile::tempdir().map_err(no_scratch_space)?;
            self.folder.get_or_init(|| made);
        }
        Ok(self.folder.get().map_or(Path::new(""), tempfile::TempDir::path))
    }

    /// The change's own results, where an artifact is named for them.
    pub fn results(&self, pick: Pick) -> Result<Vec<PathBuf>> {
        let Some(name) = self.job.options.artifact else { return Ok(Vec::new()) };
        let run_id = self
            .job
            .host
            .workflow
            .as_ref()
            .and_then(source_run)
            .ok_or_else(|| Error::new(text!("ci-artifact-outside"), text!("ci-artifact-outside-help")))?;
        let upload = self.upload(run_id, name)?;
        // Neither a part of a run's shards nor an older record may pass for what the run found.
        match upload.has_expired {
            true => Err(Error::new(text!("ci-results-expired", name), text!("ci-results-expired-help"))),
            false => upload.files(pick),
        }
    }

    /// The files of each artifact that this run's earlier attempts uploaded, and GitHub still has.
    pub fn earlier_results(&self, pick: Pick) -> Result<Vec<Vec<PathBuf>>> {
        let options = self.job.options;
        let Some(((run_id, _), name)) = self.job.source_attempt().zip(options.artifact.or(options.baseline_artifact))
        else {
            return Ok(Vec::new());
        };
        let kept = self.list(run_id, name)?.into_iter().filter(|artifact| !artifact.expired);
        let files = kept.map(|artifact| pick(&self.unpack(&artifact, run_id, &format!("attempt {}", artifact.id))?));
        files.filter(|files| !files.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    /// The latest results that a successful run on the base branch uploaded for a suite.
    pub fn baseline(&self, pick: Pick) -> Result<Option<Baseline>> {
        let (Some(name), Some(workflow), Some(branch)) =
            (self.job.options.baseline_artifact, &self.job.host.workflow, &self.job.subject.base_branch)
        else {
            return Ok(None);
        };
        let lost = |why: String| Ok(Some(Baseline::Lost(why)));
        let own_workflow = match &workflow.event {
            Event::WorkflowRun(run) => Some(run.workflow_id.to_string()),
            _ => workflow.file.clone(),
        };
        let Some(file) = self.job.options.baseline_workflow.map(str::to_owned).or(own_workflow) else {
            return Ok(None);
        };
        if !self.job.host.has_token() {
            return lost(text!("ci-no-token", branch));
        }
        let mut downloads = 0;
        for &run_id in self.base_runs(name, &file, branch)?.iter().filter(|&&id| Some(id) != source_run(workflow)) {
            let upload = self.upload(run_id, name)?;
            if upload.has_expired {
                return lost(text!("ci-expired", name, branch));
            }
            let files = upload.files(pick)?;
            if !files.is_empty() {
                return Ok(Some(Baseline::Found {
                    files,
                    source: text!("ci-run-on", branch, run = run_id.to_string()),
                }));
            }
            downloads += usize::from(!upload.artifacts.is_empty());
            if downloads == MAX_BASELINE_DOWNLOADS {
                break;
            }
        }
        Ok(Some(Baseline::Absent(text!("ci-none-uploaded", branch, name))))
    }

    /// The runs of the base commit itself, and then the branch's latest.
    fn base_runs(&self, artifact: &str, workflow: &str, branch: &str) -> Result<&[u64]> {
        if let Some(runs) = self.base_runs.get() {
            return Ok(runs);
        }
        let subject = self.job.subject;
        let query = |event, commit| RunQuery { workflow, branch, event: Some(event), commit };
        let queries = [
            subject.base.as_ref().map(|(commit, _)| query("push", Some(commit))),
            subject.scheduled.then(|| query("schedule", None)),
            Some(query("push", None)),
        ];
        let runs = self.job.host.ask(&text!("ci-base-runs"), PERMISSION, |client| {
            let mut runs = indexmap::IndexSet::new();
            for query in queries.iter().flatten() {
                runs.extend(client.runs(query, "success")?.into_iter().map(|run| run.id));
            }
            // Asking each run in turn is dear, and in vain for a team that uploads nothing.
            Ok(if runs.is_empty() || client.may_have_artifact(artifact) {
                runs.into_iter().collect()
            } else {
                Vec::new()
            })
        })?;
        Ok(self.base_runs.get_or_init(|| runs))
    }

    fn upload(&self, run_id: u64, name: &str) -> Result<Rc<Upload>> {
        let key = (run_id, name.to_owned());
        if let Some(upload) = self.uploads.borrow().get(&key) {
            return Ok(upload.clone());
        }
        let mut listed = self.list(run_id, name)?;
        listed.dedup_by(|a, b| a.name == b.name);
        let mut upload = Upload { has_expired: listed.iter().any(|artifact| artifact.expired), ..Upload::default() };
        for artifact in listed.iter().filter(|_| !upload.has_expired) {
            upload.artifacts.push(self.unpack(artifact, run_id, &format!("run {run_id}"))?);
        }
        Ok(self.uploads.borrow_mut().entry(key).or_insert(Rc::new(upload)).clone())
    }

    fn list(&self, run_id: u64, name: &str) -> Result<Vec<Artifact>> {
        let what = text!("ci-artifacts-of", run = run_id.to_string());
        self.job.host.ask(&what, PERMISSION, |client| client.artifacts(run_id, name))
    }

    fn unpack(&self, artifact: &Artifact, run_id: u64, under: &str) -> Result<Unpacked> {
        // The base's policy can ask for the same artifact again.
        let place = self.folder()?.join(under).join(artifact.name.replace(['/', '\\'], "-"));
        let folder = if place.exists() {
            tempfile::tempdir_in(self.folder()?).map_err(no_scratch_space)?.keep().join("again")
        } else {
            place
        };
        let what = text!("ci-artifact-of", name = artifact.name, run = run_id.to_string());
        let files = self.job.host.ask(&what, PERMISSION, |client| client.unpack(artifact, &folder))?;
        Ok(Unpacked { name: artifact.name.clone(), folder, files })
    }

    /// A text about downloaded files, with only the part of their paths that tells a reader something.
    pub fn tidy(&self, text: &str) -> String {
        self.folder.get().map_or_else(|| text.to_owned(), |it| text.replace(&(disk::slashed(it.path()) + "/"), ""))
    }
}

impl Upload {
    fn files(&self, pick: Pick) -> Result<Vec<PathBuf>> {
        Ok(self.artifacts.iter().map(pick).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// The run that made the change's results.
fn source_run(workflow: &Workflow) -> Option<u64> {
    if let Event::WorkflowRun(run) = &workflow.event { Some(run.id) } else { workflow.run_id }
}
