//! Whether the repeats of a case gave the same answer.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::said::Said;
use super::values::folded;
use crate::text::numbers::{self, Number};

/// Keeps the search short for a case with very many different answers.
const MAX_ANSWERS: usize = 64;

/// The different sets of numbers that each case has been answered with.
#[derive(Default)]
pub struct Answers(FxHashMap<u128, Vec<(Vec<Number>, u64)>>);

/// Equal for outputs that meet the same of the elements that a cell lists.
pub fn elements_met(list: &str, output: &str) -> u64 {
    let said = Said::new(output);
    let elements = list
        .split(['\n', ';', '；', '、'])
        .map(|element| element.trim().trim_start_matches(['・', '•']).trim_start_matches("- "));
    let met: Vec<u8> =
        elements.filter(|element| !element.is_empty()).map(|element| said.states(element).into()).collect();
    xxh3_64(&met)
}

impl Answers {
    /// Equal for outputs whose numbers are equal after rounding, or, with no numbers, whose words are the same.
    pub fn signature(&mut self, case: u128, output: &str) -> u64 {
        let words = || xxh3_64(folded(output).replace(|c: char| !c.is_alphanumeric(), "").as_bytes());
        let found = numbers::find(output);
        if found.is_empty() {
            return words();
        }
        let known = self.0.entry(case).or_default();
        let agrees =
            |other: &[Number]| other.len() == found.len() && other.iter().zip(&found).all(|(a, b)| a.agrees(b));
        if let Some((_, signature)) = known.iter().find(|(other, _)| agrees(other)) {
            return *signature;
        }
        let signature = xxh3_64(output.as_bytes());
        if known.len() < MAX_ANSWERS {
            known.push((found, signature));
        }
        signature
    }
}
