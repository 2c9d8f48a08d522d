//! Reads the results of eval tools into one model.

pub mod cases;
mod model;

use std::path::PathBuf;

pub use model::*;

use crate::error::{Error, Result};

/// How to read files that do not explain themselves.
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
    /// Whether trials carry their `input`, `expected` and `output`.
    pub keep_text: bool,
}

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Columns {}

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

/// Streams the trials of all the files into `sink`, and says what each file held. A zip of results
/// gives a run for each member, and a file with the same content as an earlier one is passed over.
pub fn read(_files: &[PathBuf], _options: &ReadOptions, _sink: &mut dyn FnMut(Trial)) -> Result<Vec<Run>> {
    Err(Error::new("no reader knows this file", "Give the results of a supported tool."))
}

/// Whether a file that is found in a folder or an archive is meant to hold results.
pub fn is_results_name(path: &std::path::Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let beside_results =
        ["logs.json", "listing.json", "eval-set.json"].contains(&&*name) || name.ends_with(".hitlog.jsonl");
    let hidden = name.starts_with(['.', '~']) && name != ".latest_test_run.json";
    match name.rsplit_once('.') {
        _ if beside_results || hidden => false,
        Some((_, extension)) => {
            ["json", "jsonl", "ndjson", "xml", "csv", "tsv", "xlsx", "eval", "zip"].contains(&extension)
        }
        // DeepEval 3 names a run by its time alone.
        None => name.starts_with(|c: char| c.is_ascii_digit()),
    }
}
