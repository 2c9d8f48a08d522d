//! A run's cases as the history keeps them: enough to judge them again, and nothing that they said.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Record, damaged};
use crate::error::{Error, Result};
use crate::evals::Run;
use crate::evals::roster::Definition;
use crate::evidence::fingerprint::hex;
use crate::gate::{Case, Faults, Marks, Results, Ruling, Rulings, Scores, Trials, Variant, short_hash};
use crate::message;
use crate::messages::Language;

#[derive(Serialize, Deserialize)]
struct StoredCase {
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    variant: String,
    trials: Trials,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    segments: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<String, Scores>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    agreeing: Option<NonZeroU32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    failed_kinds: Vec<String>,
    /// Hashes of its input and its output, of what the results say that it asserts, and of what the case file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    input: Option<NonZeroU32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assertions: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    each_assertion: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<Definition>,
    id: String,
}

/// The tool's reasons can quote the model's output, so they are kept only `with_details`.
pub fn store(run: &Rulings, with_details: bool) -> Result<Box<RawValue>> {
    let results = run.results;
    let stored = |(at, ruling): (usize, &Ruling)| {
        let case = ruling.case;
        StoredCase {
            name: case.recorded_name(),
            variant: results.variants[case.variant()].name.clone(),
            trials: case.trials,
            why: run.why(ruling, Language::En),
            detail: run.detail(case).filter(|_| with_details && !case.has(Marks::HOLD_OUT)),
            marks: case.marks.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect(),
            segments: results.labels_of(case).cloned().collect(),
            scores: case
                .scores
                .iter()
                .map(|scores| (results.metrics[scores.metric as usize].clone(), *scores))
                .collect(),
            agreeing: case.agreeing.filter(|_| case.trials.total() > 1),
            failed_kinds: run.failed_assertions(case),
            input: results.input_of(at),
            output: case.output_hash.filter(|_| !case.has(Marks::HOLD_OUT)).map(|hash| format!("{hash:x}")),
            assertions: Some(case.assertions).filter(|hash| *hash != 0),
            each_assertion: results.each_assertion.get(&case.id).cloned().unwrap_or_default(),
            definition: results.definitions.get(&case.id).cloned(),
            id: hex(case.id),
        }
    };
    let mut cases: Vec<StoredCase> = run.cases.iter().enumerate().map(stored).collect();
    cases.sort_by(|a, b| (&a.name, &a.variant, &a.id).cmp(&(&b.name, &b.variant, &b.id)));
    serde_json::value::to_raw_value(&cases)
        .map_err(|error| Error::new(error.to_string(), crate::text!("run-nothing-recorded", help = "")))
}

impl Record {
    /// Its run, to be judged again.
    pub fn results(&self) -> Result<Results> {
        let restored = serde_json::from_str(self.results.get()).ok().and_then(|cases| restore(self, cases));
        restored.ok_or_else(|| damaged(message!("evidence-record-cases")).in_file(&self.place.0).at_line(self.place.1))
    }
}

fn restore(record: &Record, cases: Vec<StoredCase>) -> Option<Results> {
    let mut results = Results { runs: runs(record)?, cached: record.cached, ..Results::default() };
    let (mut variants, mut metrics) = (IndexSet::new(), IndexSet::new());
    let (mut segments, mut segment_sets) = (IndexSet::new(), IndexSet::new());
    for stored in cases {
        let id = u128::from_str_radix(&stored.id, 16).ok()?;
        let numbered = |(name, scores)| Scores { metric: metrics.insert_full(name).0 as u32, ..scores };
        let set: Vec<u32> = stored.segments.into_iter().map(|pair| segments.insert_full(pair).0 as u32).collect();
        let marks = stored.marks.iter().map(|name| Marks::from_name(&name.to_ascii_uppercase()));
        let mut case = Case {
            id,
            variant: variants.insert_full(stored.variant).0 as u32,
            name: stored.name.into(),
            marks: marks.collect::<Option<_>>()?,
            trials: stored.trials,
            scores: stored.scores.into_iter().map(numbered).collect(),
            segment_set: segment_sets.insert_full(set).0 as u32,
            agreeing: stored.agreeing,
            output_hash: stored.output.and_then(|hash| u64::from_str_radix(&hash, 16).ok()).map(short_hash),
            assertions: stored.assertions.unwrap_or(0),
            ..Case::default()
        };
        case.scores.sort_unstable_by_key(|scores| scores.metric);
        if stored.detail.is_some() || !stored.failed_kinds.is_empty() {
            let faults = Faults { reason: stored.detail.map(Into::into), kinds: stored.failed_kinds };
            *case.faults_in(&mut results.faults) = faults;
        }
        results.definitions.extend(stored.definition.map(|definition| (id, definition)));
        results.each_assertion.extend((!stored.each_assertion.is_empty()).then_some((id, stored.each_assertion)));
        results.inputs.push(stored.input);
        results.cases.push(case);
    }
    Some(Results {
        variants: variants.into_iter().map(|name| Variant { name, ..Variant::default() }).collect(),
        metrics: metrics.into_iter().collect(),
        segments: segments.into_iter().collect(),
        segment_sets: segment_sets.into_iter().collect(),
        ..results
    })
}

/// The trials' usage is not kept, so the measures that came of it are given as stated means.
fn runs(record: &Record) -> Option<Vec<Run>> {
    let run = |file: &super::File| {
        Some(Run {
            path: file.path.clone(),
            hash: u128::from_str_radix(&file.hash, 16).ok()?,
            trials: file.trials,
            interrupted: file.interrupted.clone(),
            shows_safety: file.shows_safety,
            summary: file.means.clone(),
            ..Run::default()
        })
    };
    let mut runs: Vec<Run> = record.files.iter().map(run).collect::<Option<_>>()?;
    runs.first_mut()?.summary.extend(record.measures.iter().map(|(name, value)| (name.clone(), *value, None)));
    Some(runs)
}
