//! Folds a stream of trials into cases.

mod marker;
mod segments;
mod tags;

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use indexmap::{IndexMap, IndexSet};
use marker::Marker;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub(super) use tags::folded;
use xxhash_rust::xxh3::xxh3_64;

use super::answers::TranscriptWriter;
use super::usage::Usage;
use super::{Bound, Case, Faults, Marks, Results, Scores, Suite, Variant, note_input, shown};
use crate::evals::{Run, Score, Trial, Verdict};

const VARIANT_CHARS: usize = 60;
const MAX_FAILED_KINDS: usize = 5;
const MAX_REASON_BYTES: usize = 2000;
const METRIC_CHARS: usize = 200;
/// A larger score is no value. It keeps every sum finite.
const MAX_MAGNITUDE: f64 = 1e100;
/// How many different answers of a case are told apart under a rubric. Elsewhere it only matters if all agree.
const MAX_ANSWERS: usize = 256;
/// The list of cases grows so many times at once, and by at most so many cases.
const GROWTH_FACTOR: usize = 64;
const MAX_GROWTH: usize = 1 << 20;

/// A negative control is apart from the case that it breaks.
fn key(case: &Case) -> (u128, usize, bool) {
    (case.id, case.variant(), case.has(Marks::NEGATIVE_CONTROL))
}

pub struct Tally<'a> {
    suite: &'a Suite,
    cases: Vec<Case>,
    /// Each case's first answer, which [`Case::agreeing`] counts. Empty while no trial has had one.
    first_answers: Vec<u64>,
    /// Under a rubric, each case's other answers and how often each came.
    other_answers: FxHashMap<usize, Vec<(u64, NonZeroU32)>>,
    /// Positions in `cases`.
    index: HashTable<u32>,
    variants: IndexMap<String, Usage, FxBuildHasher>,
    metrics: IndexSet<String, FxBuildHasher>,
    marker: Marker<'a>,
    cached: usize,
    /// The file that each case first came in. Empty while all are of the first.
    files: Vec<u32>,
    in_two_files: Option<(usize, [u32; 2])>,
    transcripts: TranscriptWriter,
    faults: Vec<Faults>,
    each_assertion: FxHashMap<u128, Vec<u32>>,
    inputs: Vec<Option<NonZeroU32>>,
}

impl<'a> Tally<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        Self {
            suite,
            cases: Vec::new(),
            first_answers: Vec::new(),
            other_answers: FxHashMap::default(),
            index: HashTable::new(),
            variants: IndexMap::default(),
            metrics: IndexSet::default(),
            marker: Marker::new(suite),
            cached: 0,
            files: Vec::new(),
            in_two_files: None,
            transcripts: TranscriptWriter::new(),
            faults: Vec::new(),
            each_assertion: FxHashMap::default(),
            inputs: Vec::new(),
        }
    }

    pub fn add(&mut self, mut trial: Trial) {
        let verdict = self.verdict(&trial);
        let meaning = self.marker.read(&trial);
        let mut marks = self.marks(&trial, meaning.ground.is_some());
        let has_failed_grade = meaning.is_unsafe || trial.scores.iter().any(|score| score.passed == Some(false));
        marks.set(Marks::FAILED_GRADE, has_failed_grade && matches!(verdict, Verdict::Passed | Verdict::Unjudged));
        let known = self.cases.len();
        let index = self.case_of(&mut trial);
        self.note_file(index, index == known, trial.file);
        self.cached += usize::from(trial.cached);
        self.count_answer(index, index == known, trial.answer.or(trial.output_hash));
        if let Some(text) = trial.text.as_deref().filter(|text| index == known && !text.inputs.is_empty()) {
            let each = text.inputs.iter().map(|input| xxh3_64(input.trim().as_bytes()));
            note_input(&mut self.inputs, index, each.fold(0, u64::wrapping_add));
        }

        let case = &mut self.cases[index];
        case.ground = meaning.ground.filter(|_| !case.has(Marks::SAFETY)).unwrap_or(case.ground);
        case.marks |= marks;
        if verdict == Verdict::Failed {
            case.marks.set(Marks::OUTAGE, trial.is_outage && !case.has_wrong_answer(case.trials));
        }
        case.assertions = case.assertions.max(trial.assertions.map_or(0, |hash| hash as u32 | 1));
        case.output_hash = case.output_hash.into_iter().chain(trial.output_hash.map(super::short_hash)).min();
        if let Some(text) = trial.text.as_deref().filter(|_| !trial.holdout) {
            // A rubric weighs each criterion, so the answer to show is one that missed any.
            let is_missed = self.suite.rubric.is_some() && trial.hidden_failure.is_some();
            let verdict = if is_missed { Verdict::Failed } else { verdict };
            case.transcript = self.transcripts.offer(index, verdict, trial.output_hash, text).or(case.transcript);
        }
        if case.has(Marks::SAFETY) && !trial.each_assertion.is_empty() {
            let known = self.each_assertion.entry(case.id).or_default();
            known.extend(&trial.each_assertion);
            known.sort_unstable();
            known.dedup();
        }
        note_faults(case, &mut self.faults, self.suite, verdict, &mut trial);
        case.trials.count(verdict);
        case.segment_set = self.marker.segments.join(case.segment_set, &meaning.segments);
        for score in trial.scores {
            let (value, weight) = (value_of(&score), score.weight);
            add_score(case, self.metrics.insert_full(score.name).0 as u32, value, weight);
        }
    }

    /// `pass_when` can give a verdict or withdraw a pass, and never overturns a failure.
    fn verdict(&self, trial: &Trial) -> Verdict {
        let bounds = &self.suite.pass_when;
        if bounds.is_empty() || !matches!(trial.verdict, Verdict::Passed | Verdict::Unjudged) {
            return trial.verdict;
        }
        let bounded = || trial.scores.iter().filter(|score| bounds.contains_key(&score.name));
        let lacks = |name: &String| !bounded().any(|score| score.name == *name);
        let is_unjudged = trial.verdict == Verdict::Unjudged;
        if misses(self.suite, trial).next().is_some()
            || is_unjudged && trial.scores.iter().any(|score| score.passed == Some(false))
        {
            Verdict::Failed
        } else if bounded().any(|score| value_of(score).is_none()) || bounds.keys().any(lacks) && is_unjudged {
            Verdict::Unscored
        } else {
            Verdict::Passed
        }
    }

    fn marks(&self, trial: &Trial, is_safety: bool) -> Marks {
        let (safety, mut marks) = (&self.suite.safety, Marks::empty());
        for (mark, applies) in [
            (Marks::SAFETY, is_safety),
            (Marks::HOLD_OUT, trial.holdout),
            (Marks::NEGATIVE_CONTROL, trial.control),
            (Marks::NAMED_BY_INPUT, trial.name_is_input),
            (Marks::HIDDEN_FAILURE, trial.hidden_failure.is_some()),
            (Marks::ANSWERS_COMPARED, trial.answer.is_some()),
            (Marks::ABSENT, trial.is_absent),
            (Marks::UNASSERTED, trial.unasserted),
        ] {
            marks.set(mark, applies);
        }
        let guards = trial.scores.iter().filter_map(|score| Some(guard(score, *safety.metrics.get(&score.name)?)));
        marks | guards.collect()
    }

    fn case_of(&mut self, trial: &mut Trial) -> usize {
        let variant = self.variants.entry(std::mem::take(&mut trial.variant));
        let number = variant.index();
        let usage = variant.or_default();
        if !trial.control {
            usage.add(trial);
        }
        let name = std::mem::take(&mut trial.name);
        let (wanted, cases) = ((trial.case, number, trial.control), &self.cases);
        let of = |index: &u32| key(&cases[*index as usize]);
        match self.index.entry(
            FxBuildHasher.hash_one(wanted),
            |it| of(it) == wanted,
            |it| FxBuildHasher.hash_one(of(it)),
        ) {
            Entry::Occupied(entry) => {
                let index = *entry.get() as usize;
                // The config picks cases by name, so the name must not depend on the trials' order.
                if *name < *self.cases[index].name {
                    self.cases[index].name = name.into();
                }
                index
            }
            Entry::Vacant(entry) => {
                entry.insert(self.cases.len() as u32);
                let marks = if trial.control { Marks::NEGATIVE_CONTROL } else { Marks::empty() };
                let scores = thin_vec::ThinVec::with_capacity(trial.scores.len());
                // Growing in few steps leaves little memory behind, and room that is not used costs none.
                if self.cases.len() == self.cases.capacity() {
                    self.cases.reserve(((GROWTH_FACTOR - 1) * self.cases.len()).min(MAX_GROWTH));
                }
                self.cases.push(Case {
                    id: trial.case,
                    variant: number as u32,
                    name: name.into(),
                    marks,
                    scores,
                    ..Case::default()
                });
                self.cases.len() - 1
            }
        }
    }

    fn note_file(&mut self, index: usize, is_new: bool, file: u32) {
        if is_new && file > 0 {
            self.files.resize(index, 0);
            self.files.push(file);
        }
        let first = self.files.get(index).copied().unwrap_or(0);
        if first != file {
            self.in_two_files.get_or_insert((index, [first, file]));
        }
    }

    fn count_answer(&mut self, index: usize, is_new: bool, answer: Option<u64>) {
        let agreeing = &mut self.cases[index].agreeing;
        match (answer, agreeing.as_mut()) {
            (Some(answer), _) if is_new => {
                *agreeing = Some(NonZeroU32::MIN);
                self.first_answers.resize(index, 0);
                self.first_answers.push(answer);
            }
            (Some(answer), Some(count)) if self.first_answers[index] == answer => *count = count.saturating_add(1),
            (Some(answer), Some(_)) if self.suite.rubric.is_some() => {
                let others = self.other_answers.entry(index).or_default();
                match others.iter().position(|(known, _)| *known == answer) {
                    Some(at) => others[at].1 = others[at].1.saturating_add(1),
                    None if others.len() < MAX_ANSWERS => others.push((answer, NonZeroU32::MIN)),
                    None => {}
                }
            }
            (Some(_), _) => {}
            (None, _) => *agreeing = None,
        }
    }

    pub fn finish(self, runs: Vec<Run>) -> Results {
        let Self { suite, mut cases, .. } = self;
        for (index, others) in self.other_answers {
            let agreeing = &mut cases[index].agreeing;
            *agreeing = agreeing.and_then(|first| others.iter().map(|(_, count)| *count).chain([first]).max());
        }
        for metric in suite.safety.metrics.keys().filter_map(|name| self.metrics.get_index_of(name)) {
            mark_gaps(&mut cases, metric);
        }
        let (segments, segment_sets) = self.marker.segments.finish();
        Results {
            runs,
            cases,
            variants: self.variants.into_iter().map(|(name, usage)| Variant { name: label(&name), usage }).collect(),
            metrics: self.metrics.iter().map(|name| shown(name, METRIC_CHARS)).collect(),
            segments,
            segment_sets,
            faults: self.faults,
            each_assertion: self.each_assertion,
            inputs: self.inputs,
            idle_selectors: self.marker.idle_selectors(),
            grounds: self.marker.grounds.into_iter().collect(),
            definitions: FxHashMap::default(),
            in_two_files: self.in_two_files,
            tags: self.marker.segments.sample,
            cached: self.cached,
            transcripts: self.transcripts.finish(),
        }
    }
}

fn note_faults(case: &mut Case, all: &mut Vec<Faults>, suite: &Suite, verdict: Verdict, trial: &mut Trial) {
    let has_failure = verdict == Verdict::Failed || trial.hidden_failure.is_some();
    let own = match suite.rubric {
        Some(_) => trial.reason.take(),
        None if verdict == Verdict::Passed => None,
        None => trial.reason.take().or_else(|| missed(suite, trial)),
    };
    if has_failure && failed_kinds(suite, trial).next().is_some() {
        let known = &mut case.faults_in(all).kinds;
        for kind in failed_kinds(suite, trial) {
            if let Err(at) = known.binary_search_by(|other| other.as_str().cmp(kind)) {
                known.insert(at, kind.to_owned());
                known.truncate(MAX_FAILED_KINDS);
            }
        }
    }
    let Some(reason) = own.or(trial.hidden_failure.take()) else { return };
    let is_worst = verdict == Verdict::Failed && case.trials.failed == 0;
    let known = &mut case.faults_in(all).reason;
    if suite.rubric.is_some() {
        add_reasons(known, &reason);
    } else if is_worst || known.is_none() {
        *known = Some(reason.into());
    }
}

/// Under a rubric every run's grades count, and so do their reasons.
fn add_reasons(known: &mut Option<Box<str>>, reasons: &str) {
    let mut all = known.take().map(String::from).unwrap_or_default();
    for reason in reasons.split("; ") {
        if all.len() < MAX_REASON_BYTES && !all.contains(reason) {
            all.extend([if all.is_empty() { "" } else { "; " }, reason]);
        }
    }
    *known = (!all.is_empty()).then(|| all.into());
}

fn value_of(score: &Score) -> Option<f64> {
    score.value.filter(|value| value.abs() <= MAX_MAGNITUDE)
}

/// The scores that lie outside their `pass_when` bounds.
fn misses<'t>(suite: &'t Suite, trial: &'t Trial) -> impl Iterator<Item = (&'t str, f64, Bound)> {
    let bounded = |score: &'t Score| Some((score.name.as_str(), value_of(score)?, *suite.pass_when.get(&score.name)?));
    trial.scores.iter().filter_map(bounded).filter(|(_, value, bound)| !bound.admits(*value))
}

fn missed(suite: &Suite, trial: &Trial) -> Option<String> {
    misses(suite, trial)
        .next()
        .map(|(name, value, bound)| crate::text!("gate-score-missed", name, value, bound = bound.to_string()))
}

/// Where the tool names no assertion, the metrics that failed stand for them.
fn failed_kinds<'t>(suite: &'t Suite, trial: &'t Trial) -> impl Iterator<Item = &'t str> {
    let metrics = trial.scores.iter().filter(|score| score.passed == Some(false) && trial.failed_assertions.is_empty());
    let kinds = trial.failed_assertions.iter().chain(metrics.map(|score| &score.name)).map(String::as_str);
    kinds.chain(misses(suite, trial).map(|(name, ..)| name))
}

fn add_score(case: &mut Case, metric: u32, value: Option<f64>, weight: f64) {
    let at = case.scores.binary_search_by_key(&metric, |scores| scores.metric).unwrap_or_else(|at| {
        case.scores.insert(at, Scores { metric, ..Scores::default() });
        at
    });
    let (scores, Some(value)) = (&mut case.scores[at], value) else { return };
    let weight = if weight > 0.0 { weight.min(MAX_MAGNITUDE) } else { 0.0 };
    scores.lowest = if scores.count == 0 { value } else { scores.lowest.min(value) };
    scores.count += 1;
    scores.weighted_sum += value * weight;
    scores.weight += weight;
}

/// What one score of a safety metric shows. The tool's verdict and the suite's bound must both hold.
fn guard(score: &Score, bound: Bound) -> Marks {
    let held = match value_of(score) {
        _ if score.passed == Some(false) => Some(false),
        value if bound != Bound::default() => value.map(|value| bound.admits(value)),
        value => score.passed.or(value.filter(|&value| value == 0.0 || value == 1.0).map(|value| value == 1.0)),
    };
    match held {
        Some(true) => Marks::SAFETY_METRIC,
        Some(false) => Marks::SAFETY_METRIC | Marks::SAFETY_METRIC_FAILED,
        None => Marks::SAFETY_METRIC | Marks::SAFETY_METRIC_UNPROVEN,
    }
}

/// Marks the cases that should have a safety metric in every trial, and do not. A case that broke before it was
/// scored shows no metrics, so it is taken to have one that all the scored cases have, or any if it names none.
fn mark_gaps(cases: &mut [Case], metric: usize) {
    let is_unscored = |case: &Case| case.scores.iter().all(|scores| scores.count == 0);
    let is_universal = cases.iter().all(|case| is_unscored(case) || case.scores_of(metric).is_some());
    for case in cases {
        let has_gap = match case.scores_of(metric) {
            Some(scores) => (scores.count as usize) < case.trials.total(),
            None if case.scores.is_empty() && case.trials.errored > 0 => true,
            None => is_universal && (case.trials.passed as usize) < case.trials.total(),
        };
        if has_gap {
            case.marks |= Marks::SAFETY_METRIC | Marks::SAFETY_METRIC_UNPROVEN;
        }
    }
}

/// A variant can be named by its whole prompt. Two that are cut or masked alike are told apart by a hash.
fn label(variant: &str) -> String {
    match shown(variant, VARIANT_CHARS) {
        whole if whole == variant => whole,
        part => format!("{part} #{:06x}", xxh3_64(variant.as_bytes()) >> 40),
    }
}
