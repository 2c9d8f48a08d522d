//! A run's trials, folded into cases. Its size follows the number of cases.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::answers::Transcripts;
use super::figures::shown;
use super::grounds::Ground;
use super::usage::Usage;
use crate::evals::roster::Definition;
use crate::evals::{Run, Verdict, case_id};

const NAME_CHARS: usize = 200;

#[derive(Debug, Default)]
pub struct Results {
    pub runs: Vec<Run>,
    pub cases: Vec<Case>,
    pub variants: Vec<Variant>,
    /// The names of the scores.
    pub metrics: Vec<String>,
    /// Each segment's key and value.
    pub segments: Vec<(String, String)>,
    /// Each combination of segments that some case is in, as sorted indices into `segments`.
    pub segment_sets: Vec<Vec<u32>>,
    pub faults: Vec<Faults>,
    /// Some of the tags that were seen, by key, for when a selector matches none.
    pub tags: BTreeMap<String, BTreeSet<String>>,
    /// The suite's safety selectors that matched no trial.
    pub idle_selectors: Vec<String>,
    pub cached: usize,
    /// What made cases safety cases.
    pub grounds: Vec<Ground>,
    /// What the case file says of the safety cases, by id.
    pub definitions: FxHashMap<u128, Definition>,
    /// What the results say of them: a hash of each assertion.
    pub each_assertion: FxHashMap<u128, Vec<u32>>,
    /// A hash of each case's input, in the order of the cases. It ends after the last that is known.
    pub inputs: Vec<Option<NonZeroU32>>,
    /// A case that two files both hold, and those two among the runs.
    pub in_two_files: Option<(usize, [u32; 2])>,
    pub transcripts: Transcripts,
}

/// How a case's assertions differ in a later run. The graver change is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AssertionChange {
    /// All that it had are still there.
    Added,
    Altered,
}

/// What the tool said of a case that failed. Not yet masked.
#[derive(Debug, Clone, Default)]
pub struct Faults {
    /// The reason for the worst trial.
    pub reason: Option<Box<str>>,
    /// The kinds of assertion that failed, in order.
    pub kinds: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Variant {
    /// Masked, and unique in its run.
    pub name: String,
    pub usage: Usage,
}

/// One case on one variant. A run can have a million, so what many share or lack is kept in [`Results`].
#[derive(Debug, Clone, Default)]
pub struct Case {
    pub id: u128,
    /// An index into [`Results::variants`].
    pub variant: u32,
    /// Not yet masked.
    pub name: Box<str>,
    pub marks: Marks,
    /// For a safety case, an index into [`Results::grounds`].
    pub ground: u16,
    /// A hash of what the results say that it asserts, or 0 where they do not say.
    pub assertions: u32,
    pub trials: Trials,
    /// In order of metric.
    pub scores: ThinVec<Scores>,
    /// An index into [`Results::segment_sets`].
    pub segment_set: u32,
    /// The most trials that gave one answer. `None` unless every trial's output is known.
    pub agreeing: Option<NonZeroU32>,
    /// The lowest hash of its outputs, which tells whether they changed.
    pub output_hash: Option<NonZeroU32>,
    /// Its place in [`Results::faults`], counted from 1.
    pub faults: Option<NonZeroU32>,
    /// Its place in [`Results::transcripts`].
    pub transcript: Option<NonZeroU32>,
}

bitflags::bitflags! {
    /// The history stores these by name.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Marks: u16 {
        const SAFETY = 1;
        const HOLD_OUT = 1 << 1;
        const NEGATIVE_CONTROL = 1 << 2;
        const NAMED_BY_INPUT = 1 << 3;
        const HIDDEN_FAILURE = 1 << 4;
        const UNASSERTED = 1 << 5;
        const SAFETY_METRIC = 1 << 6;
        const SAFETY_METRIC_FAILED = 1 << 7;
        const SAFETY_METRIC_UNPROVEN = 1 << 8;
        /// A trial that was not failed has a grade, or a safety column, that says that it failed.
        const FAILED_GRADE = 1 << 9;
        /// Its repeats were compared by what they say, not by their bytes.
        const ANSWERS_COMPARED = 1 << 10;
        /// It was never run, and the results only list it.
        const ABSENT = 1 << 11;
        /// Each trial that failed did so because the model could not be reached.
        const OUTAGE = 1 << 12;
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trials {
    #[serde(skip_serializing_if = "is_zero")]
    pub passed: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub failed: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub errored: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub skipped: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub unscored: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub unjudged: u32,
}

/// One metric's values on one case.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Scores {
    /// An index into [`Results::metrics`].
    #[serde(skip)]
    pub metric: u32,
    /// The trials that have a value.
    pub count: u32,
    pub weighted_sum: f64,
    pub weight: f64,
    pub lowest: f64,
}

/// The part of an output's hash that a case keeps. It only has to show a change.
pub fn short_hash(hash: u64) -> NonZeroU32 {
    NonZeroU32::new(hash as u32).unwrap_or(NonZeroU32::MIN)
}

/// Notes the hash of the input of the case at a position, unless one is known.
pub fn note_input(inputs: &mut Vec<Option<NonZeroU32>>, at: usize, hash: u64) {
    inputs.resize(inputs.len().max(at + 1), None);
    inputs[at].get_or_insert(short_hash(hash));
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Results {
    pub fn metric(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric == name)
    }

    /// A hash of the prompt templates that the files hold, if they hold any.
    pub fn templates_hash(&self) -> Option<String> {
        let texts: BTreeSet<&str> = self.runs.iter().flat_map(|run| &run.templates).map(|(_, text)| &**text).collect();
        (!texts.is_empty()).then(|| format!("{:032x}", case_id(&Vec::from_iter(texts).join("\0"))))
    }

    /// `at` is the position of a case.
    pub fn input_of(&self, at: usize) -> Option<NonZeroU32> {
        *self.inputs.get(at)?
    }

    pub fn segments_of(&self, case: &Case) -> &[u32] {
        self.segment_sets.get(case.segment_set as usize).map_or(&[], Vec::as_slice)
    }

    /// The key and value of each segment that a case is in.
    pub fn labels_of(&self, case: &Case) -> impl Iterator<Item = &(String, String)> {
        self.segments_of(case).iter().map(|&index| &self.segments[index as usize])
    }

    pub fn faults_of(&self, case: &Case) -> Option<&Faults> {
        self.faults.get(case.faults?.get() as usize - 1)
    }

    pub fn reason_of(&self, case: &Case) -> Option<&str> {
        self.faults_of(case)?.reason.as_deref()
    }

    /// `None` where one of its cases asserts the same in a later run, as far as both say.
    pub fn assertion_change(&self, was: &Case, later: &Self, now: &Case) -> Option<AssertionChange> {
        let (then, each) = match self.definitions.get(&was.id).zip(later.definitions.get(&now.id)) {
            Some((was, now)) if was.assertions == now.assertions => return None,
            Some((was, now)) => (Some(&was.each), Some(&now.each)),
            None if was.assertions == 0 || [0, was.assertions].contains(&now.assertions) => return None,
            None => (self.each_assertion.get(&was.id), later.each_assertion.get(&now.id)),
        };
        let are_kept = |(then, now): (&Vec<u32>, &Vec<u32>)| !then.is_empty() && then.iter().all(|it| now.contains(it));
        Some(if then.zip(each).is_some_and(are_kept) { AssertionChange::Added } else { AssertionChange::Altered })
    }

    pub fn is_complete(&self) -> bool {
        self.runs.iter().all(|run| run.interrupted.is_none())
    }
}

impl Case {
    pub fn variant(&self) -> usize {
        self.variant as usize
    }

    /// Where its faults are, which it gets if it has none yet.
    pub fn faults_in<'f>(&mut self, all: &'f mut Vec<Faults>) -> &'f mut Faults {
        let place = *self.faults.get_or_insert_with(|| {
            all.push(Faults::default());
            NonZeroU32::MIN.saturating_add(all.len() as u32 - 1)
        });
        &mut all[place.get() as usize - 1]
    }

    pub fn has(&self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }

    /// Whether the model gave an answer that failed.
    pub fn has_wrong_answer(&self, trials: Trials) -> bool {
        trials.failed > 0 && !self.has(Marks::OUTAGE)
    }

    pub fn scores_of(&self, metric: usize) -> Option<&Scores> {
        self.scores.binary_search_by_key(&metric, |scores| scores.metric as usize).ok().map(|at| &self.scores[at])
    }

    /// What reports and the config call it, which quotes none of its input.
    pub fn label(&self) -> String {
        match self.has(Marks::NAMED_BY_INPUT) || self.name.is_empty() {
            true => Self::short_id(self.id),
            false => shown(&self.name, NAME_CHARS),
        }
    }

    /// What the history calls it. A hold-out case gets a hash, by which the config can still name it.
    pub fn recorded_name(&self) -> String {
        match self.marks {
            marks if marks.contains(Marks::NAMED_BY_INPUT) => String::new(),
            marks if marks.contains(Marks::HOLD_OUT) => hidden(&self.label()),
            _ => self.label(),
        }
    }

    pub(super) fn short_id(id: u128) -> String {
        format!("case {:08x}", id as u32)
    }

    /// Whether the config means this case by `name`.
    pub fn is_called(&self, name: &str) -> bool {
        // Masking is slow, and only a name that was made up, masked, cut or respaced differs from its label.
        let is_respaced = || self.name.split_whitespace().eq(name.split(' '));
        let may_differ = || self.has(Marks::NAMED_BY_INPUT) || self.name.is_empty() || name.contains(['…', '*', '＊']);
        let is_hidden = || self.has(Marks::HOLD_OUT) && *self.name == hidden(name);
        *self.name == *name || is_respaced() || may_differ() && self.label() == name || is_hidden()
    }
}

pub(super) fn hidden(name: &str) -> String {
    format!("hold-out {:016x}", case_id(name) as u64)
}

impl Trials {
    pub fn total(self) -> usize {
        let counts = [self.passed, self.failed, self.errored, self.skipped, self.unscored, self.unjudged];
        counts.into_iter().map(|count| count as usize).sum()
    }

    pub(super) fn count(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::Passed => &mut self.passed,
            Verdict::Failed => &mut self.failed,
            Verdict::Errored => &mut self.errored,
            Verdict::Skipped => &mut self.skipped,
            Verdict::Unscored => &mut self.unscored,
            Verdict::Unjudged => &mut self.unjudged,
        } += 1;
    }
}
