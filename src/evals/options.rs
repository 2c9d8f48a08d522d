//! How to read files that do not explain themselves.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Which column holds what, for a table of no known tool.
    pub columns: Option<Columns>,
    /// The text encoding of CSV files, such as `shift_jis`.
    pub encoding: Option<String>,
    /// The tab of a workbook.
    pub sheet: Option<String>,
    /// Set where the files are rubric sheets.
    pub rubric: Option<RubricLayout>,
    /// The metrics that the suite holds to a bound, which then need not be full marks.
    pub bounded: Vec<String>,
    /// For those that each trial must keep to one side of a bound, whether it is from below.
    pub higher_is_better: Vec<(String, bool)>,
    /// Whether the suite says how many cases are enough, so that a run may be limited on purpose.
    pub has_min_cases: bool,
    /// Whether the suite allows any skips.
    pub allows_skips: bool,
    /// Set by `init`, which reads scores in order to propose their bounds.
    pub proposing: bool,
    /// Whether trials carry their `input`, `expected` and `output`.
    pub keep_text: bool,
}

impl ReadOptions {
    pub(super) fn bounds(&self, metric: &str) -> bool {
        self.bounded.iter().any(|name| name == metric)
    }
}

/// Which column of a table, or which key of a JSON row, holds what. `a.b` reaches into an object.
/// Unless it names both the case and the verdict, the other columns are found by their names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Columns {
    /// Where the rows are in a JSON file, as in `results` or `suites.*.tests`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<String>,
    /// The case's id. Rows with the same id are repeats. Without it, cases are told apart by `input`.
    pub case: Option<String>,
    /// The model or prompt.
    pub variant: Option<String>,
    /// Pass or fail, as a word, a boolean, or 1 and 0.
    pub verdict: Option<String>,
    /// How many checks or repeats the row had, where `verdict` counts those that passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_of: Option<String>,
    /// Verdicts that must all pass. A blank one does not apply to its row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<String>,
    /// A list of what went wrong, which is empty for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failures: Option<String>,
    /// The words for a pass. With these given, any other word is a failure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pass: Vec<String>,
    /// Further words for a failure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fail: Vec<String>,
    /// Holds a message where the trial could not run.
    pub error: Option<String>,
    /// Why the trial failed.
    pub reason: Option<String>,
    /// What the model was asked.
    pub input: Option<String>,
    /// The reference answer.
    pub expected: Option<String>,
    /// What the model answered.
    pub output: Option<String>,
    /// The tokens that the trial used.
    pub tokens: Option<String>,
    /// What the trial cost.
    pub cost: Option<String>,
    /// How long the trial took, in milliseconds.
    pub latency_ms: Option<String>,
    /// Each of these is a metric.
    pub scores: Vec<String>,
    /// Each of these is a tag. By default, every column that has no other use.
    pub tags: Vec<String>,
}

impl Columns {
    /// Whether it only adds to what a tool's own table says, which is then still read as that tool's.
    pub(super) fn only_explains(&self) -> bool {
        Self { pass: Vec::new(), fail: Vec::new(), tags: Vec::new(), variant: None, ..self.clone() } == Self::default()
    }
}

/// A rubric sheet gives one unjudged trial a row: each axis is a score, each other column a tag.
#[derive(Debug, Clone, Default)]
pub struct RubricLayout {
    pub axes: Vec<String>,
    /// Those of the axes that the sheet may lack.
    pub optional_axes: Vec<String>,
    /// A score outside 0 to `max` is an error that names its cell.
    pub max: u32,
    pub id_column: Option<String>,
}
