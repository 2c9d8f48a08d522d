//! What a score sheet quotes of a case, so that it can be held against the case file that it was made from.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::evals::case_id;
use crate::sensitive;

/// A cell cannot hold a text of any length, so only its start is compared.
const COMPARED_CHARS: usize = 4000;
static BLANK: LazyLock<Option<u64>> = LazyLock::new(|| hash(""));

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quoted {
    /// A hash of each of the cells that say what is expected, required and forbidden.
    checks: [Option<u64>; 3],
    outputs: Vec<Option<u64>>,
}

/// Of the words alone, since a sheet's punctuation depends on its language. `None` for a text that a sheet would mask.
fn hash(text: &str) -> Option<u64> {
    let words = text.chars().filter(|c| c.is_alphanumeric() || *c == '-').take(COMPARED_CHARS);
    (sensitive::mask(text) == text).then(|| case_id(&words.collect::<String>()) as u64)
}

impl Quoted {
    pub fn new<'t>(checks: [&str; 3], outputs: impl IntoIterator<Item = &'t str>) -> Self {
        Self { checks: checks.map(hash), outputs: outputs.into_iter().map(hash).collect() }
    }

    /// Whether a sheet's row may have been made from this case. The case file need not hold the outputs.
    pub fn admits(&self, row: &Self) -> bool {
        let fits = |ours: &Option<u64>, theirs: &Option<u64>| ours.is_none() || ours == theirs;
        let is_saved = |output| self.outputs.is_empty() || self.outputs.iter().any(|saved| fits(saved, output));
        self.checks.iter().zip(&row.checks).all(|(ours, theirs)| fits(ours, theirs)) && row.outputs.iter().all(is_saved)
    }

    /// The hashes of those outputs that have words to compare.
    pub fn outputs(&self) -> impl Iterator<Item = u64> {
        self.outputs.iter().filter(|output| **output != *BLANK).flatten().copied()
    }
}
