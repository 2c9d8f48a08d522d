//! Gathers what a suite is judged on: its results, the files that they rest on, its history and its baseline.

mod baseline;
mod covered;
mod files;
mod origin;
mod past;
mod replaced;
mod report;
mod sent_hash;
mod timeline;
mod trace;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use baseline::EarlierRun;
pub use covered::Covered;
use files::Found;
pub use files::{evidence_files, present as results_present, read as read_results, results_of};
use jiff::Timestamp;
use jiff::civil::Date;
pub use past::{HistoryPaths, history};

use crate::config::{Config, Project};
use crate::error::{Error, Result};
use crate::evals::{Run, Trial, case_id};
use crate::evidence::decisions::{BasePolicy, Decisions};
use crate::evidence::fingerprint::{Fingerprint, hex};
use crate::evidence::history::{History, Record};
use crate::evidence::leakage;
use crate::evidence::roster::{InputWatch, Lapses, RollCall};
use crate::evidence::staleness::Origin;
use crate::gate::{Leak, Results, Rulings, Suite, SuiteReport, listed};
use crate::git::{Changes, Commit, Credentials, Repository};
use crate::text::nearest;
use crate::{disk, message, text};

/// The name of the suite that judges where the config has none.
pub const DEFAULT_SUITE: &str = "default";
/// A date that is today somewhere on earth is not in the future.
const FURTHEST_ZONE: jiff::SignedDuration = jiff::SignedDuration::from_hours(14);

/// What a suite is judged on, besides its settings. Paths are from the working directory.
#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// Files, folders or globs that stand in for the suite's `results`.
    pub results: Vec<PathBuf>,
    /// Files, folders or globs that stand in for the suite's baseline.
    pub baseline: Vec<PathBuf>,
    /// The base branch's results, which serve unless the suite pins a baseline or wants none.
    pub base_results: Vec<PathBuf>,
    /// What the report calls them, such as "run 123 on main".
    pub base_results_source: Option<String>,
    /// The commit that the change is made against.
    pub base: Option<Commit>,
    /// Set together with `base`.
    pub base_policy: Option<BasePolicy>,
    /// Judges the record that was made at this time, in place of any results.
    pub record: Option<Timestamp>,
    /// Whether this run is meant to see the provider drift, so that only new, uncached responses count.
    pub scheduled: bool,
    pub freshness: Freshness,
    /// The model of new results that name none, as whoever records them says.
    pub model: Option<String>,
    /// The date for deadlines, in place of the clock's.
    pub today: Option<Date>,
    /// Whether to name hold-out cases like any other.
    pub show_hold_out: bool,
}

impl Inputs {
    /// Whether a record may be judged in place of results files.
    pub fn allows_record(&self, suite: &Suite) -> bool {
        self.results.is_empty() && !self.scheduled && !suite.prompts.is_empty()
    }
}

/// What the command says of results that neither a record nor git accounts for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Freshness {
    #[default]
    Unknown,
    /// They were made just now, as by this CI job.
    Job,
    /// Whoever records them says that they are of the files as they are.
    Vouched,
    /// `promptflow run` saw them being made, whatever a record or git says of the same bytes.
    Witnessed,
}

/// A suite's results, with all that is needed to judge them.
pub struct Examined<'a> {
    pub project: &'a Project,
    pub name: &'a str,
    pub suite: &'a Suite,
    pub inputs: &'a Inputs,
    pub today: Date,
    pub results: Results,
    pub covered: Covered<'a>,
    pub history: History,
    pub repository: Option<Repository>,
    /// The record that is judged, where no results file is.
    pub stand_in: Option<Record>,
    baseline: Result<Option<EarlierRun>>,
    latest_runs: Vec<EarlierRun>,
    roll_call: RollCall,
    lapses: Lapses,
    config_hash: String,
    origins: OnceCell<Result<Vec<Origin>>>,
    changes: OnceCell<Result<Changes>>,
    /// The latest records that git has outside this branch.
    other_branches: OnceCell<History>,
    deleted: OnceCell<Result<History>>,
    /// The fingerprints of the commits that have been looked at.
    fingerprints: RefCell<Vec<(Commit, Rc<Fingerprint>)>>,
    found: Found,
    finder: leakage::Finder,
    input_watch: InputWatch,
}

/// Dates are in UTC, so that every machine agrees on them.
pub fn date_of(time: Timestamp) -> Date {
    jiff::tz::Offset::UTC.to_datetime(time).date()
}

/// The last date that is not in the future. `today` is the date that the command was given.
pub fn latest_date(today: Option<Date>) -> Date {
    date_of(Timestamp::now() + FURTHEST_ZONE).max(today.unwrap_or(Date::MIN))
}

/// The suites that a command means: those named, or with results given the only one, or else all.
pub fn suites(project: &Project, names: &[String], has_results: bool) -> Result<Vec<(String, Suite)>> {
    let all = &project.config.gate;
    let known = || listed(all.keys(), 20);
    let named = |name: &String| {
        let suite = all.get(name).ok_or_else(|| {
            let help = match nearest(name, all.keys().map(String::as_str)) {
                Some(near) => text!("run-did-you-mean", near),
                None => text!("run-suites-are", known = known()),
            };
            Error::new(text!("run-no-such-suite", name), help)
        })?;
        Ok((name.clone(), suite.clone()))
    };
    let chosen: Vec<_> = if names.is_empty() {
        all.keys().map(named).collect::<Result<_>>()?
    } else {
        names.iter().map(named).collect::<Result<_>>()?
    };
    match chosen.len() {
        0 => Ok(vec![(DEFAULT_SUITE.to_owned(), Suite::default())]),
        2.. if has_results => {
            Err(Error::new(message!("run-several-suites"), message!("run-several-suites-help", known = known())))
        }
        _ => Ok(chosen),
    }
}

/// Judges one suite, which need not be the project's own version of it. Having no evidence is an error.
pub fn judge(project: &Project, name: &str, suite: &Suite, inputs: &Inputs) -> Result<SuiteReport> {
    let examined = examine(project, name, suite, inputs, None)?;
    // Where nothing can be fetched, the report says what is lacking.
    examined.with_more_history(None).ok().flatten().unwrap_or(examined).report()
}

/// Reads the results once. `watch` sees each trial, and so needs results files: no record stands in for them.
pub fn examine<'a>(
    project: &'a Project,
    name: &'a str,
    suite: &'a Suite,
    inputs: &'a Inputs,
    mut watch: Option<&mut (dyn FnMut(&Trial) + Send)>,
) -> Result<Examined<'a>> {
    validate(project, name, suite, inputs.today)?;
    let repository = Repository::around(&project.root);
    if inputs.base.is_some() && repository.is_none() {
        return Err(Error::new(message!("run-config-outside"), message!("run-config-outside-help")));
    }
    let paths = HistoryPaths::of(project, name, suite);
    let history = match repository.as_ref().zip(inputs.base.as_ref()) {
        Some((repository, base)) => paths.read()?.resting_on(paths.read_at(repository, base)?),
        None => paths.read()?,
    };
    let mut found =
        if inputs.record.is_some() { Found::default() } else { files::find(project, suite, &inputs.results)? };
    let covered = Covered::read(project, name, suite, &[found.files.clone(), results_of(project, suite)?].concat())?;
    // Whoever records results means the files that there are.
    let is_open = found.files.is_empty() || matches!(inputs.freshness, Freshness::Unknown | Freshness::Job);
    let may_stand_in = is_open && watch.is_none() && inputs.allows_record(suite);

    let mut finder = leakage::Finder::new(&Vec::from_iter(covered.prompts.iter().chain(&covered.partials)));
    let mut input_watch = InputWatch::new(&covered.case_texts);
    let mut results = files::read(&found.files, suite, &mut |trial| {
        finder.see(trial);
        input_watch.see(trial);
        watch.iter_mut().for_each(|watch| watch(trial));
    })?;
    // Results that hold no text are searched for by that of the case file.
    covered.case_texts.iter().for_each(|case| finder.see(case));
    let other_branches = OnceCell::new();
    // Results that git ignores stay behind when the branch is switched, and their record does not.
    let is_left_behind = |run: &Run| {
        let is_of_other_files = |record: &Record| {
            record.has_bytes_of(run) && {
                let changed = covered.changed_since(record.basis());
                !changed.prompts.is_empty() || record.passed && changed.is_decisive()
            }
        };
        let read = |repository| other_branches.get_or_init(|| paths.read_other_branches(repository));
        repository
            .as_ref()
            .filter(|_| run.started.is_some())
            .is_some_and(|it| read(it).records.iter().any(is_of_other_files))
    };
    let is_current = |record: &Record| !covered.changed_since(record.basis()).is_decisive() && record.fits_model(suite);
    let stand_in = match inputs.record {
        Some(time) => history.records.iter().find(|record| record.recorded_at == time),
        None if may_stand_in => {
            let is_unsafe = || Rulings::new(&results, suite, Date::MIN).has_wrong_safety_answer();
            history.stand_in(&results.runs, is_unsafe, is_current, is_left_behind)
        }
        None => None,
    };
    match stand_in {
        Some(record) => (results, found) = (record.results()?, Found::default()),
        None if found.files.is_empty() => return Err(in_suite(project, name, &found.absence())),
        None => {}
    }
    let mut examined = Examined {
        project,
        name,
        suite,
        inputs,
        today: inputs.today.unwrap_or_else(|| date_of(Timestamp::now())),
        results,
        covered,
        stand_in: stand_in.cloned(),
        history,
        repository,
        baseline: Ok(None),
        latest_runs: Vec::new(),
        roll_call: RollCall::default(),
        lapses: Lapses::default(),
        config_hash: config_hash(&project.config),
        origins: OnceCell::new(),
        changes: OnceCell::new(),
        other_branches,
        deleted: OnceCell::new(),
        fingerprints: RefCell::default(),
        found,
        finder,
        input_watch,
    };
    examined.baseline = examined.choose_baseline();
    examined.latest_runs = examined.read_latest_runs()?;
    examined.call_roll()?;
    Ok(examined)
}

/// Refuses settings that could not mean what their author meant, and dates that have not come yet.
pub fn validate(project: &Project, name: &str, suite: &Suite, today: Option<Date>) -> Result<()> {
    let latest = latest_date(today);
    ensure_decisions_are_past(project, latest)?;
    suite.validate().and_then(|()| suite.ensure_log_is_past(latest)).map_err(|error| in_suite(project, name, &error))
}

pub fn ensure_decisions_are_past(project: &Project, latest: Date) -> Result<()> {
    let Some(entry) = project.config.policy_changes.iter().find(|entry| entry.date > latest) else { return Ok(()) };
    let error = Error::new(message!("policy-future", date = entry.date), message!("policy-future-help"));
    Err(project.blame(error, &entry.date.to_string()))
}

/// A hash of the settings, without the entries that only record what happened and who decides.
fn config_hash(config: &Config) -> String {
    let mut settings = Config { policy_changes: Vec::new(), approvers: Vec::new(), ..config.clone() };
    for suite in settings.gate.values_mut() {
        (suite.log, suite.baseline.removed) = Default::default();
    }
    hex(case_id(&serde_json::to_string(&settings).unwrap_or_default()))
}

fn in_suite(project: &Project, name: &str, error: &Error) -> Error {
    if !project.config.gate.contains_key(name) {
        return error.clone();
    }
    let cause = message!("run-in-suite", name, cause = error.cause());
    project.blame(Error::new(cause, error.help()), name)
}

impl Examined<'_> {
    /// The same again, after fetching the history that a shallow checkout lacks for it. `None` where it lacks none.
    pub fn with_more_history(&self, credentials: Option<&Credentials>) -> Result<Option<Self>> {
        let (Some(repository), true) = (&self.repository, self.lacks_history()?) else { return Ok(None) };
        let Some(head) = repository.resolve("HEAD")? else { return Ok(None) };
        repository.deepen_until(&[&head], credentials, || {
            let again = examine(self.project, self.name, self.suite, self.inputs, None)?;
            Ok((!again.lacks_history()?).then_some(again))
        })
    }

    pub fn rulings(&self) -> Rulings<'_> {
        self.rulings_on(&self.results)
    }

    fn rulings_on<'r>(&'r self, results: &'r Results) -> Rulings<'r> {
        Rulings { show_hold_out: self.inputs.show_hold_out, ..Rulings::new(results, self.suite, self.today) }
    }

    pub fn decisions(&self) -> Decisions<'_> {
        let (entries, base) = (&self.project.config.policy_changes, self.inputs.base_policy.as_ref());
        Decisions { entries, config: &self.config_hash, base, history: &self.history }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        disk::normalize(&self.project.working_directory.join(path))
    }

    /// What the shards were made from.
    pub fn origins(&self) -> Result<&[Origin]> {
        self.origins.get_or_init(|| self.find_origins()).as_deref().map_err(Error::clone)
    }

    /// The latest record of the run that is judged.
    pub fn record(&self) -> Option<&Record> {
        self.history.latest_of(&self.results.runs)
    }

    /// Whether the results can have been made by the job that judges them.
    pub fn may_be_of_this_job(&self) -> bool {
        self.stand_in.is_none() && self.results.runs.iter().any(|run| !self.is_too_old_for_a_job(run))
    }

    /// How the work tree differs from the base, where there is one.
    fn changes(&self) -> Result<Option<&Changes>> {
        let Some((repository, base)) = self.repository.as_ref().zip(self.inputs.base.as_ref()) else { return Ok(None) };
        self.changes.get_or_init(|| repository.changes_since(base)).as_ref().map(Some).map_err(Error::clone)
    }

    /// `None` where there are no covered prompts, or no text of the cases is at hand.
    pub fn leaks(&self, rulings: &Rulings) -> Option<Vec<Leak>> {
        self.finder.has_compared().then(|| self.finder.leaks(rulings, || self.covered.case_files()))
    }
}
