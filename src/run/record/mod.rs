//! Keeps a run in its suite's history, and reviews that history.

mod append;
mod review;

use std::collections::{BTreeMap, BTreeSet};

pub use review::review;

use super::gate::{Examined, Freshness, HistoryPaths, Inputs, examine};
use crate::config::Project;
use crate::error::{Error, Result};
use crate::evidence::fingerprint::{EARLIER, Sources, hex};
use crate::evidence::history::{self, File, People, Record};
use crate::evidence::identity::Identity;
use crate::evidence::staleness::{Origin, logged_changes};
use crate::gate::{Suite, SuiteReport, shown};
use crate::{disk, message, policy};

const TEXT_CHARS: usize = 500;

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
    suite: Suite,
}

/// Judges the results as `gate` does, and writes nothing yet.
pub fn draft(project: &Project, name: &str, suite: &Suite, inputs: &Inputs, notes: &Notes) -> Result<Draft> {
    let inputs = &Inputs { freshness: Freshness::Vouched, model: notes.model.clone(), ..inputs.clone() };
    let examined = examine(project, name, suite, inputs, None)?;
    Draft::of(&examined, &examined.report()?, notes)
}

impl Draft {
    pub fn of(examined: &Examined, report: &SuiteReport, notes: &Notes) -> Result<Self> {
        if let Some(damage) = examined.history.damage.first() {
            return Err(damage.clone());
        }
        let project = examined.project;
        let paths = HistoryPaths::of(project, examined.name, examined.suite);
        let folder = disk::normalize(&project.working_directory.join(&paths.folder))
            .ancestors()
            .find_map(|folder| dunce::canonicalize(folder).ok());
        if !folder.is_some_and(|folder| folder.starts_with(project.boundary()) || folder.starts_with(&project.root)) {
            let error = Error::new(message!("run-history-outside"), message!("run-history-outside-help"));
            return Err(error.in_file(disk::slashed(&paths.folder)));
        }
        // The new outputs would stay tied to the old grades' prompts. A safety failure is kept all the same.
        if let Some(error) = examined.history.old_grades(&examined.results.runs).filter(|_| report.safety.failures == 0)
        {
            return Err(error);
        }
        let record = describe(examined, report, notes)?;
        // A record that is named or decided on later is still of the run that it was.
        let record = match examined.stand_in.clone() {
            Some(first) if first.read_otherwise(examined.suite).is_some() => {
                return Err(Error::new(message!("run-no-results-here"), message!("evidence-record-again-help")));
            }
            Some(Record { files, templates, results, .. }) => Record { files, templates, results, ..record },
            None => record,
        };
        Ok(Self { record, suite: examined.suite.clone() })
    }
}

fn describe(examined: &Examined, report: &SuiteReport, notes: &Notes) -> Result<Record> {
    let (suite, runs, origins) = (examined.suite, &examined.results.runs, examined.origins()?);
    let text = |text: &String| shown(text, TEXT_CHARS);
    let models: BTreeSet<String> = origins.iter().flat_map(|origin| &origin.models).map(text).collect();
    let judges: BTreeSet<String> = runs.iter().flat_map(|run| &run.judges).map(text).collect();
    let (people, fingerprint) = (&notes.people, &examined.covered.fingerprint);
    let committer = || examined.repository.as_ref()?.user_name().ok()?;
    let decisions = &examined.project.config.policy_changes;
    let configured = examined.project.config.gate.get(examined.name);
    let is_signed = suite.rubric.is_some() || people.decided.is_some() || !notes.conditions.is_empty();
    Ok(Record {
        version: history::VERSION,
        date: examined.today,
        suite: examined.name.to_owned(),
        release: notes.release.as_ref().map(text),
        passed: report.passed,
        cases: report.cases,
        failed_checks: report.failed_names().into_iter().map(str::to_owned).collect(),
        failed_on_files: report.failed_checks().filter(|it| it.is_on_files).map(|it| it.name.to_owned()).collect(),
        conditions: notes.conditions.iter().map(text).collect(),
        differs: Vec::new(),
        people: People {
            ran: people.ran.clone().or_else(committer).as_ref().map(text),
            graded: people
                .graded
                .as_ref()
                .map(text)
                .or((!judges.is_empty()).then(|| Vec::from_iter(judges).join(", "))),
            decided: people.decided.as_ref().map(text),
        },
        made: origins.iter().filter_map(|origin| origin.made).chain([examined.today]).min().unwrap_or(examined.today),
        recorded_at: jiff::Timestamp::now(),
        witnessed: examined.inputs.freshness == Freshness::Witnessed,
        models: if models.is_empty() { notes.model.iter().map(text).collect() } else { Vec::from_iter(models) },
        stated_model: notes.model.as_ref().map(text),
        configured_model: origins
            .iter()
            .find_map(|origin| origin.configured_model.as_ref())
            .or(suite.model.as_ref())
            .map(text),
        settings: notes.settings.iter().map(masked_setting).collect(),
        thresholds: history::thresholds(suite),
        loosened_by_flags: configured
            .is_some_and(|it| !policy::suites::differences(examined.name, it, suite).is_empty()),
        decisions: decisions.iter().map(|entry| entry.key(decisions)).collect(),
        config: Some(examined.decisions().config.to_owned()),
        logged: origins.iter().find_map(|origin| origin.logged.clone()).unwrap_or_else(|| logged_changes(suite)),
        sources: as_of_the_run(&fingerprint.files, origins),
        sent: Some(as_of_the_run(&fingerprint.sent, origins)),
        setup_parts: fingerprint.setup.clone(),
        covers: Some(fingerprint.covers.clone()),
        templates: examined.results.templates_hash(),
        saved_outputs: fingerprint.saved_outputs.clone(),
        files: runs.iter().map(|run| file(examined, run)).collect(),
        cached: examined.results.cached,
        measures: report
            .measures
            .iter()
            .filter(|(_, value)| value.is_finite())
            .map(|(name, value)| (name.clone(), *value))
            .collect(),
        audit: if is_signed { super::sign_off::audit_counts(examined)? } else { None },
        results: history::store(&examined.rulings(), notes.with_details)?,
        place: Default::default(),
        on_base: false,
    })
}

/// Masks the two together, since a key such as `api_key` is what gives a value away.
pub(super) fn masked_setting((key, value): (&String, &String)) -> (String, String) {
    let both = shown(&format!("{key}={value}"), TEXT_CHARS);
    let (key, value) = both.split_once('=').unwrap_or((&both, ""));
    (key.to_owned(), value.to_owned())
}

/// Recording must not vouch for a file that is known to have changed since the run, nor for a run that is refuted.
fn as_of_the_run(now: &Sources, origins: &[Origin]) -> Sources {
    let mut sources = origins.iter().fold(now.clone(), |sources, origin| {
        sources.zip(&origin.changed, |hashes, changed| {
            hashes.clone().into_iter().chain(changed.iter().map(|path| (path.clone(), EARLIER.to_owned()))).collect()
        })
    });
    if origins.iter().any(|origin| origin.tie.is_none() && origin.refuted.is_some()) {
        sources.prompts.values_mut().for_each(|hash| EARLIER.clone_into(hash));
    }
    sources
}

fn file(examined: &Examined, run: &crate::evals::Run) -> File {
    let safety = &examined.suite.safety;
    let means = run.summary.iter().filter(|(_, mean, _)| mean.is_finite());
    File {
        path: shown(&disk::slashed(&examined.project.relative(run.path.as_ref())), TEXT_CHARS),
        hash: hex(run.hash),
        run: Identity::of(run),
        tool: run.tool.to_owned(),
        trials: run.trials,
        interrupted: run.interrupted.as_ref().map(|_| "it was interrupted".to_owned()),
        shows_safety: run.shows_safety || safety.none || safety.selects_any(),
        means: means.map(|(name, mean, count)| (shown(name, TEXT_CHARS), *mean, *count)).collect(),
    }
}
