//! One recorded run.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::evals::Run;
use crate::evidence::audit::Counts;
use crate::evidence::fingerprint::{Basis, Sources, changed, hex};
use crate::evidence::identity::Identity;
use crate::gate::{Excuse, Share, Suite};
use crate::message;
use crate::messages::Message;

/// Version 1 lacks the fields that have defaults here, and its records are the lines of one file.
pub const VERSION: u32 = 2;
/// How many paths a difference names.
const NAMED_PATHS: usize = 5;
/// The settings of a suite that decide a verdict.
const THRESHOLDS: [&str; 11] = [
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
    "baseline",
];
/// The settings that are applied while results are read, and so cannot be applied to a record afterwards.
const READ_WITH: [&str; 5] = ["pass_when", "safety", "columns", "sheet", "allow_leakage"];

/// What a person looks for comes first, and the cases last. All text is masked, and in English.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub date: Date,
    pub suite: String,
    pub release: Option<String>,
    pub passed: bool,
    pub cases: Share,
    pub failed_checks: Vec<String>,
    /// Those of them that failed on something which only the results files show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failed_on_files: Vec<String>,
    pub conditions: Vec<String>,
    /// What differs from the run before.
    pub differs: Vec<String>,
    pub people: People,
    /// The day of the run, as far as that is known, or else of its first record.
    pub made: Date,
    pub recorded_at: Timestamp,
    /// Whether `promptflow run` saw the results being made.
    #[serde(default)]
    pub witnessed: bool,
    /// The models that the results or the person recording named.
    pub models: Vec<String>,
    /// What `--model` said, which can be another name than the results give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stated_model: Option<String>,
    /// The suite's `model` when the run was made.
    pub configured_model: Option<String>,
    pub settings: BTreeMap<String, String>,
    /// Those of the suite's settings that bear on the verdict and are not the defaults.
    pub thresholds: Map<String, Value>,
    /// Whether the command line made them looser than the config's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loosened_by_flags: bool,
    /// The keys of the entries that `policy_changes` had.
    #[serde(default)]
    pub decisions: Vec<String>,
    /// A hash of the rest of the config.
    #[serde(default)]
    pub config: Option<String>,
    /// The keys of the changes that the suite's log had.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub logged: Vec<String>,
    /// The parts of the run's fingerprint.
    pub sources: Sources,
    #[serde(default)]
    pub sent: Option<Sources>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_parts: Vec<u32>,
    #[serde(default)]
    pub covers: Option<Sources<Vec<String>>>,
    /// A hash of the prompt templates that the results held.
    #[serde(default)]
    pub templates: Option<String>,
    /// A hash of the outputs that the case files held.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_outputs: Option<String>,
    pub files: Vec<File>,
    #[serde(default)]
    pub cached: usize,
    pub measures: BTreeMap<String, f64>,
    /// What the audit counted in the trials, for a run that someone signs for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<Counts>,
    /// The cases, which are only parsed when they are needed.
    pub results: Box<RawValue>,
    /// The file that holds it, from the working directory, and its line there.
    #[serde(skip)]
    pub place: (String, usize),
    /// Whether the base branch has it.
    #[serde(skip)]
    pub on_base: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct People {
    pub ran: Option<String>,
    pub graded: Option<String>,
    pub decided: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    pub hash: String,
    #[serde(default)]
    pub run: Identity,
    pub tool: String,
    pub trials: usize,
    pub interrupted: Option<String>,
    /// Whether it could say which cases are about safety, or the suite did.
    pub shows_safety: bool,
    /// The means that it states in place of rows, with their counts.
    pub means: Vec<(String, f64, Option<usize>)>,
}

/// What a record keeps of a suite's settings.
pub fn thresholds(suite: &Suite) -> Map<String, Value> {
    let fields = |suite: &Suite| serde_json::to_value(suite).unwrap_or_default();
    let (set, usual) = (fields(suite), fields(&Suite::default()));
    let keys = THRESHOLDS.into_iter().chain(READ_WITH).filter(|key| set[key] != usual[key]);
    let mut kept: Map<_, _> = keys.map(|key| (key.to_owned(), set[key].clone())).collect();
    // An entry can name a hold-out case, so only its presence is kept.
    if let Some(waivers) = kept.get_mut("allow_leakage") {
        let waiver =
            |it: &Excuse| serde_json::json!({"case": hex(crate::evals::case_id(&it.case)), "reason": "waived"});
        *waivers = suite.allow_leakage.iter().map(waiver).collect();
    }
    kept
}

impl Record {
    pub fn hashes(&self) -> Vec<&str> {
        let mut hashes: Vec<&str> = self.files.iter().map(|file| file.hash.as_str()).collect();
        hashes.sort_unstable();
        hashes
    }

    pub fn has_bytes_of(&self, run: &Run) -> bool {
        let hash = hex(run.hash);
        self.files.iter().any(|file| file.hash == hash)
    }

    /// Whether one of its files is of this run, though it may have been edited or regraded since.
    pub fn holds(&self, run: &Run) -> bool {
        let identity = Identity::of(run);
        self.has_bytes_of(run) || self.files.iter().any(|file| file.run.is_same_run(&identity))
    }

    /// Whether it records just these files, as they are.
    pub fn is_of(&self, runs: &[Run]) -> bool {
        self.files.len() == runs.len() && runs.iter().all(|run| self.has_bytes_of(run))
    }

    pub fn started(&self) -> Option<Timestamp> {
        self.files.iter().filter_map(|file| file.run.started).min()
    }

    /// What the suite's `baseline` held under `accepted` or `removed`.
    pub fn excuses(&self, key: &str) -> Vec<Excuse> {
        let entries = self.thresholds.get("baseline").map(|policy| policy[key].clone());
        entries.and_then(|entries| serde_json::from_value(entries).ok()).unwrap_or_default()
    }

    /// The models that it names, or else the suite's at the time.
    pub fn models_or_configured(&self) -> &[String] {
        if self.models.is_empty() { self.configured_model.as_slice() } else { &self.models }
    }

    pub fn failed(&self, check: &str) -> bool {
        self.failed_checks.iter().any(|name| name == check)
    }

    pub fn basis(&self) -> Basis<'_> {
        Basis { files: &self.sources, sent: self.sent.as_ref(), setup: &self.setup_parts, covers: self.covers.as_ref() }
    }

    /// A setting of the suite that was another when the results were read, so that its cases cannot be judged by it.
    pub fn read_otherwise(&self, suite: &Suite) -> Option<&'static str> {
        let now = thresholds(suite);
        let keys = |all: &Map<String, Value>| Vec::from_iter(all.get("segments")?.as_object()?.keys().cloned()).into();
        let (segments, then): (Option<Vec<String>>, Option<Vec<String>>) = (keys(&now), keys(&self.thresholds));
        let has_segments = segments.iter().flatten().all(|key| then.iter().flatten().any(|known| known == key));
        let kept = if self.version == 1 { &READ_WITH[..2] } else { &READ_WITH };
        let other = kept.iter().copied().find(|key| self.thresholds.get(*key) != now.get(*key));
        other.or((!has_segments).then_some("segments"))
    }

    pub fn title(&self) -> Message {
        match &self.release {
            Some(release) => message!("evidence-release-record", release, date = self.date),
            None => message!("evidence-record", date = self.date),
        }
    }

    /// "nothing" is worth recording: a rate that moved then points at the provider.
    pub fn differences_from(&self, last: &Self) -> Vec<Message> {
        let named = |names: &[String], limit| match names.split_at(names.len().min(limit)) {
            ([], _) => message!("gate-none"),
            (names, []) => message!("evidence-names", names = names.join(", ")),
            (names, more) => message!("gate-and-more", names = names.join(", "), more = more.len()),
        };
        let model = |record: &Self| named(record.models_or_configured(), usize::MAX);
        let mut found = Vec::new();
        if model(last) != model(self) {
            found.push(message!("evidence-differs-model", from = model(last), to = model(self)));
        }
        let (then, now) = last.sent.as_ref().zip(self.sent.as_ref()).unwrap_or((&last.sources, &self.sources));
        let changed = then.zip(now, changed).map(|paths| (!paths.is_empty()).then(|| named(paths, NAMED_PATHS)));
        let is_recounted = last.cases.total != self.cases.total && changed.cases.is_none();
        let decisive = |record: &Self| {
            // Version 1 did not keep the baseline's settings.
            let keys = THRESHOLDS.into_iter().filter(|key| *key != "baseline" || last.version > 1);
            keys.map(|key| record.thresholds.get(key).cloned()).collect::<Vec<_>>()
        };
        let others = [
            changed.prompts.map(|paths| message!("evidence-differs-prompts", paths)),
            changed.reference_data.map(|paths| message!("evidence-differs-data", paths)),
            changed.cases.map(|paths| message!("evidence-differs-cases", paths)),
            changed.depends_on.map(|paths| message!("evidence-differs-dependencies", paths)),
            is_recounted.then(|| message!("evidence-differs-count")),
            (last.settings != self.settings).then(|| message!("evidence-differs-settings")),
            (decisive(last) != decisive(self)).then(|| message!("evidence-differs-thresholds")),
            (last.people.graded != self.people.graded).then(|| message!("evidence-differs-grader")),
        ];
        found.extend(others.into_iter().flatten());
        if found.is_empty() { vec![message!("evidence-differs-nothing")] } else { found }
    }
}
