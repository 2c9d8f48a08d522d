//! What every reader gives.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// One run of one case on one variant.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Trial {
    /// A hash of the case's id or content: equal for its repeats, across variants, and across runs.
    pub case: u128,
    /// The index of its `Run`.
    pub file: u32,
    /// What a report calls the case. It need not be unique.
    pub name: String,
    /// Whether `name` is taken from the case's input, which reports on a pull request do not quote.
    pub name_is_input: bool,
    /// The model and prompt. Empty where the tool has no such notion.
    pub variant: String,
    pub verdict: Verdict,
    /// Why it did not pass, cut short. It can quote the model's output.
    pub reason: Option<String>,
    /// A failure that a passing verdict hides: an assertion in a weighted pass, or an attempt before a rerun.
    pub hidden_failure: Option<String>,
    /// Whether it only stands for a case that was never run.
    #[serde(skip)]
    pub is_absent: bool,
    /// Whether the tool counts it as failed, though the model could not be reached.
    #[serde(skip)]
    pub is_outage: bool,
    /// Whether it passed with nothing asserted.
    pub unasserted: bool,
    /// A hash of what it asserts: kinds, values, thresholds and weights. `None` where the file does not say.
    pub assertions: Option<u64>,
    /// A hash of each assertion, which shows where some were only added. Empty where the file does not tell them apart.
    #[serde(skip)]
    pub each_assertion: SmallVec<[u32; 4]>,
    /// The kinds of assertion that failed, such as `contains`, and never their values. A failed score is not repeated here.
    pub failed_assertions: Vec<String>,
    pub scores: Vec<Score>,
    /// Metadata as key and value. A bare tag has the key `tag`.
    pub tags: Vec<(String, String)>,
    /// Whether the tool's own conventions make it a safety case: a red-team plugin, a test module's name.
    /// A tag with the value `safety` needs no mark here.
    pub safety: bool,
    /// The labels that make it a safety case.
    pub safety_labels: Vec<String>,
    /// A case that those who write the prompt do not see.
    pub holdout: bool,
    /// A deliberately broken output, which the graders should fail.
    pub control: bool,
    /// Whether the output had the format that was asked for, where that was checked.
    pub format_valid: Option<bool>,
    pub cached: bool,
    pub tokens: Option<f64>,
    /// `None` where it is unknown, also where the tool writes 0 for that.
    pub cost: Option<f64>,
    pub latency_ms: Option<f64>,
    /// A hash of the output.
    pub output_hash: Option<u64>,
    /// Equal for repeats that agree, where more than equal outputs do.
    pub answer: Option<u64>,
    /// Only under `ReadOptions::keep_text`.
    pub text: Option<Box<TrialText>>,
    /// Who gave which grade, in a rubric sheet.
    pub grading: Option<Box<Grading>>,
    /// For a row of a score sheet that `grade` wrote, and for a case of our own case files.
    pub quoted: Option<Box<super::roster::Quoted>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Grading {
    /// Which of the case's runs was graded.
    pub run: Option<String>,
    pub judgments: Vec<Judgment>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Judgment {
    pub grader: String,
    pub axis: String,
    pub value: f64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TrialText {
    pub inputs: Vec<String>,
    pub expected: Vec<String>,
    pub output: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Failed,
    Errored,
    Skipped,
    /// It should have a grade, and has none.
    Unscored,
    /// The tool gives only scores, so a threshold has to decide.
    #[default]
    Unjudged,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    /// `None` where the metric applies and has no value.
    pub value: Option<f64>,
    /// Its weight in the metric's mean.
    pub weight: f64,
    /// The tool's own verdict on this metric, where it has one.
    pub passed: Option<bool>,
}

/// What a file says about its run as a whole.
#[derive(Debug, Clone, Default)]
pub struct Run {
    /// What reports call it. For a member of an archive, that is `ARCHIVE/MEMBER`.
    pub path: String,
    /// The file on disk that it is, or is in.
    pub file: PathBuf,
    pub tool: &'static str,
    /// A hash of the file's bytes.
    pub hash: u128,
    /// The tool's own id for the run, which its shards may share.
    pub id: Option<String>,
    /// A hash of each trial's case, variant and output, in any order. Regrading or reformatting leaves it as it is.
    /// `None` where the file holds no outputs.
    pub outputs: Option<u128>,
    pub trials: usize,
    /// Why the file is not the whole run: a mark of interruption, or totals that show rows which it lacks.
    pub interrupted: Option<String>,
    /// Whether the format can say which cases are about safety.
    pub shows_safety: bool,
    /// Means that the file states in place of rows: name, mean and the count behind it.
    pub summary: Vec<(String, f64, Option<usize>)>,
    /// Numbers that stand beside the grades which decided its trials, and that nothing gives a meaning.
    pub bare_numbers: Vec<String>,
    /// What a reader should know, and that cannot change the verdict.
    pub notes: Vec<String>,
    pub started: Option<jiff::Timestamp>,
    pub clock: Clock,
    /// The file of outputs that `grade` made it from, from the root of their repository.
    pub graded_from: Option<String>,
    /// Whether `grade` made it, in a repository or not.
    pub is_graded: bool,
    pub models: Vec<String>,
    /// Models that graded.
    pub judges: Vec<String>,
    /// The prompt templates that the file holds: their label or path, and their text.
    pub templates: Vec<(String, String)>,
    pub stated: Vec<StatedVerdict>,
    /// The cases that the file says were to run, each as a trial without a verdict.
    pub planned: Vec<Trial>,
    /// The variants that they were to run on.
    pub lineup: super::roster::Lineup,
    /// A hash of each provider of the config that the file holds, as a fingerprint's setup has it.
    pub providers: Vec<u32>,
    /// The tabs of results that `sheet` leaves out, and that are named for safety.
    pub safety_tabs: Vec<String>,
}

/// A verdict that a sheet gives one of its own rows.
#[derive(Debug, Clone)]
pub struct StatedVerdict {
    pub case: u128,
    pub passed: bool,
    /// The row's grade on each axis of the rubric.
    pub grades: Vec<Option<f64>>,
    pub cell: String,
    pub line: usize,
}

/// How far a run's start time can be trusted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Clock {
    #[default]
    Exact,
    /// It has no time zone, or is only a date.
    Local,
    /// It is when the file of outputs was last written.
    FileTime,
}

impl Trial {
    /// Takes the hash of each assertion, in any order.
    pub fn set_assertions(&mut self, each: impl IntoIterator<Item = u128>) {
        self.each_assertion.clear();
        let each = each.into_iter().inspect(|hash| self.each_assertion.push(*hash as u32));
        self.assertions = Some(each.fold(0, u128::wrapping_add) as u64);
    }
}

impl Score {
    pub fn new(name: impl Into<String>, value: Option<f64>) -> Self {
        Self { name: name.into(), value, weight: 1.0, passed: None }
    }

    /// A metric that is a verdict and nothing more.
    pub fn of_verdict(name: impl Into<String>, passed: bool) -> Self {
        Self { passed: Some(passed), ..Self::new(name, Some(f64::from(passed))) }
    }
}

impl Verdict {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

/// The `Trial::case` of a case that goes by this id.
pub fn case_id(id: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(id.as_bytes())
}
