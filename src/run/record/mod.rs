//! Keeps a run in its suite's history, and reviews that history.

mod append;
mod review;

use std::collections::BTreeMap;

pub use review::review;
use serde_json::{Map, Value};

use super::gate::{Examined, Inputs, examine, history_file};
use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::evidence::history::{self, File, People, Record};
use crate::evidence::sources::{EARLIER, Sources, hex};
use crate::evidence::staleness::Origin;
use crate::gate::{Suite, SuiteReport, listed, shown};

const TEXT_CHARS: usize = 500;
/// The settings of a suite that decide a verdict.
const THRESHOLDS: [&str; 10] = [
    "min_pass_rate",
    "min_cases",
    "pass_trials",
    "pass_when",
    "variants",
    "allow_skips",
    "metrics",
    "safety",
    "segments",
    "rubric",
];

/// What only the person who records a run can say.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    pub release: Option<String>,
    pub model: Option<String>,
    pub settings: BTreeMap<String, String>,
    pub people: People,
    pub conditions: Vec<String>,
    /// Whether to keep the tool's reasons, which can quote the model's output.
    pub with_details: bool,
}

/// A run that is ready to be appended.
pub struct Draft {
    record: Record,
    file: std::path::PathBuf,
}

/// Judges the results as `gate` does, and writes nothing yet.
pub fn draft(project: &Project, name: &str, suite: &Suite, inputs: &Inputs, notes: &Notes) -> Result<Draft> {
    // A first record is the word of whoever makes it that the results are of now, unless something shows otherwise.
    let inputs = &Inputs { fresh: true, ..inputs.clone() };
    let examined = examine(project, name, suite, inputs, None)?;
    if let Some(damage) = examined.history.damage.first() {
        return Err(damage.clone());
    }
    let file = history_file(project, name, suite);
    let folder = disk::normalize(&project.working_directory.join(&file))
        .ancestors()
        .find_map(|folder| dunce::canonicalize(folder).ok());
    if !folder.is_some_and(|folder| folder.starts_with(project.boundary()) || folder.starts_with(&project.root)) {
        let error = Error::new(
            "the history lies outside the project",
            "Keep it in the repository, where a change to it is seen.",
        );
        return Err(error.in_file(disk::slashed(&file)));
    }
    Ok(Draft { record: describe(&examined, &examined.report()?, notes)?, file })
}

fn describe(examined: &Examined, report: &SuiteReport, notes: &Notes) -> Result<Record> {
    let (suite, runs, origins) = (examined.suite, &examined.results.runs, examined.origins()?);
    let text = |text: &String| shown(text, TEXT_CHARS);
    let distinct = |mut texts: Vec<String>| {
        texts.sort_unstable();
        texts.dedup();
        texts
    };
    let models = distinct(origins.iter().flat_map(|origin| &origin.models).map(text).collect());
    let judges = distinct(runs.iter().flat_map(|run| &run.judges).map(text).collect());
    let people = &notes.people;
    let committer = || examined.repository.as_ref()?.user_name().ok()?;
    Ok(Record {
        version: history::VERSION,
        date: examined.today,
        suite: examined.name.to_owned(),
        release: notes.release.as_ref().map(text),
        passed: report.passed,
        cases: report.cases,
        failed_checks: report.failed_names().into_iter().map(str::to_owned).collect(),
        conditions: notes.conditions.iter().map(text).collect(),
        differs: Vec::new(),
        people: People {
            ran: people.ran.clone().or_else(committer).as_ref().map(text),
            graded: people.graded.as_ref().map(text).or((!judges.is_empty()).then(|| listed(&judges, 5))),
            decided: people.decided.as_ref().map(text),
        },
        made: origins.iter().filter_map(|origin| origin.made).chain([examined.today]).min().unwrap_or(examined.today),
        recorded_at: jiff::Timestamp::now(),
        models: if models.is_empty() { notes.model.iter().map(text).collect() } else { models },
        configured_model: origins
            .iter()
            .find_map(|origin| origin.configured_model.as_ref())
            .or(suite.model.as_ref())
            .map(text),
        settings: notes.settings.iter().map(|(key, value)| masked_setting(key, value)).collect(),
        thresholds: thresholds(suite),
        sources: sources(&examined.covered.hashes, &origins),
        files: runs.iter().map(|run| file(examined, run)).collect(),
        measures: report
            .measures
            .iter()
            .filter(|(_, value)| value.is_finite())
            .map(|(name, value)| (name.clone(), *value))
            .collect(),
        results: history::store(&examined.rulings(), notes.with_details)?,
        line: 0,
        on_base: false,
    })
}

/// Masks the two together, since a key such as `api_key` is what gives a value away.
fn masked_setting(key: &str, value: &str) -> (String, String) {
    let both = shown(&format!("{key}={value}"), TEXT_CHARS);
    let (key, value) = both.split_once('=').unwrap_or((&both, ""));
    (key.to_owned(), value.to_owned())
}

/// Recording must not vouch for a file that is known to have changed since the run.
fn sources(now: &Sources, origins: &[Origin]) -> Sources {
    origins.iter().fold(now.clone(), |sources, origin| {
        sources.zip(&origin.changed, |hashes, changed| {
            hashes.clone().into_iter().chain(changed.iter().map(|path| (path.clone(), EARLIER.to_owned()))).collect()
        })
    })
}

fn file(examined: &Examined, run: &crate::evals::Run) -> File {
    let safety = &examined.suite.safety;
    let means = run.summary.iter().filter(|(_, mean, _)| mean.is_finite());
    File {
        path: shown(&disk::slashed(&examined.project.relative(run.path.as_ref())), TEXT_CHARS),
        hash: hex(run.hash),
        tool: run.tool.to_owned(),
        trials: run.trials,
        interrupted: run.interrupted.as_ref().map(|_| "it was interrupted".to_owned()),
        shows_safety: run.shows_safety || safety.none || safety.selects_any(),
        means: means.map(|(name, mean, count)| (shown(name, TEXT_CHARS), *mean, *count)).collect(),
    }
}

/// The thresholds that the suite sets.
fn thresholds(suite: &Suite) -> Map<String, Value> {
    let fields = |suite: &Suite| serde_json::to_value(suite).unwrap_or_default();
    let (set, usual) = (fields(suite), fields(&Suite::default()));
    THRESHOLDS.into_iter().filter(|key| set[key] != usual[key]).map(|key| (key.to_owned(), set[key].clone())).collect()
}
