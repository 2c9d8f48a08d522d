//! One recorded run.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::evals::Run;
use crate::evidence::sources::{Sources, changed, hex};
use crate::gate::{Share, listed};

pub const VERSION: u32 = 1;
/// How many paths a difference names.
const NAMED_PATHS: usize = 5;

/// What a person looks for comes first on the line, and the cases last. All text is masked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub date: Date,
    pub suite: String,
    pub release: Option<String>,
    pub passed: bool,
    pub cases: Share,
    pub failed_checks: Vec<String>,
    pub conditions: Vec<String>,
    /// What differs from the run before.
    pub differs: Vec<String>,
    pub people: People,
    /// The day of the run, as far as that is known, or else of its first record.
    pub made: Date,
    pub recorded_at: Timestamp,
    /// The models that the results or the person recording named.
    pub models: Vec<String>,
    /// The suite's `model` when the run was made.
    pub configured_model: Option<String>,
    pub settings: BTreeMap<String, String>,
    pub thresholds: serde_json::Map<String, serde_json::Value>,
    pub sources: Sources,
    pub files: Vec<File>,
    pub measures: BTreeMap<String, f64>,
    /// The cases, which are only parsed when they are needed.
    pub results: Box<RawValue>,
    #[serde(skip)]
    pub line: usize,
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
    pub tool: String,
    pub trials: usize,
    pub interrupted: Option<String>,
    /// Whether it could say which cases are about safety, or the suite did.
    pub shows_safety: bool,
    /// The means that it states in place of rows, with their counts.
    pub means: Vec<(String, f64, Option<usize>)>,
}

impl Record {
    /// What identifies the run.
    pub fn hashes(&self) -> Vec<&str> {
        let mut hashes: Vec<&str> = self.files.iter().map(|file| file.hash.as_str()).collect();
        hashes.sort_unstable();
        hashes
    }

    pub fn holds(&self, run: &Run) -> bool {
        let hash = hex(run.hash);
        self.files.iter().any(|file| file.hash == hash)
    }

    /// Whether it records just these files.
    pub fn is_of(&self, runs: &[Run]) -> bool {
        self.files.len() == runs.len() && runs.iter().all(|run| self.holds(run))
    }

    pub fn title(&self) -> String {
        match &self.release {
            Some(release) => format!("the record of {} ({release})", self.date),
            None => format!("the record of {}", self.date),
        }
    }

    /// "nothing" is worth recording: a rate that moved then points at the provider.
    pub fn differences_from(&self, last: &Self) -> Vec<String> {
        let model = |record: &Self| match record.models.is_empty() {
            true => listed(&record.configured_model, 1),
            false => listed(&record.models, usize::MAX),
        };
        let mut found = Vec::new();
        if model(last) != model(self) {
            found.push(format!("model: {} to {}", model(last), model(self)));
        }
        let paths = last.sources.zip(&self.sources, changed);
        let kinds = paths.kinds().into_iter().filter(|(_, paths)| !paths.is_empty());
        found.extend(kinds.map(|(kind, paths)| format!("{kind}: {}", listed(paths, NAMED_PATHS))));
        let others = [
            ("the number of cases", last.cases.total != self.cases.total && paths.cases.is_empty()),
            ("settings", last.settings != self.settings),
            ("thresholds", last.thresholds != self.thresholds),
            ("grader", last.people.graded != self.people.graded),
        ];
        found.extend(others.into_iter().filter(|(_, differs)| *differs).map(|(what, _)| what.to_owned()));
        if found.is_empty() { vec!["nothing".to_owned()] } else { found }
    }
}
