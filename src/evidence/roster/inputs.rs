//! Finds the cases that the results ran with another input than the case file has, or that a score sheet quotes
//! otherwise.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Roster, mention};
use crate::evals::roster::Quoted;
use crate::evals::{Trial, case_id};
use crate::gate::{Case, Check, Rulings};
use crate::{sensitive, text};

/// A runner may cut a long input short, so only its start is compared.
const COMPARED_CHARS: usize = 200;

/// Watches trials go by.
#[derive(Default)]
pub struct InputWatch {
    /// For each name, the hashes of the inputs of each listed case that has it.
    listed: FxHashMap<String, Vec<Vec<u128>>>,
    /// Whether some trial of that name had those inputs.
    seen: FxHashMap<String, bool>,
    quoted: FxHashMap<u128, Vec<Quoted>>,
    misquoted: FxHashSet<u128>,
    /// The outputs that a sheet quotes of each case.
    graded: FxHashMap<u128, FxHashSet<u64>>,
}

fn inputs_of(trial: &Trial) -> &[String] {
    trial.text.as_deref().filter(|_| !trial.name_is_input && !trial.control).map_or(&[], |text| &text.inputs)
}

fn hash(input: &str) -> u128 {
    case_id(&input.chars().filter(|c| !c.is_whitespace()).take(COMPARED_CHARS).collect::<String>())
}

impl InputWatch {
    pub fn new(cases: &[Trial]) -> Self {
        let mut watch = Self::default();
        // The tool fills in files and variables, and masks secrets.
        let is_literal = |it: &&String| !it.contains("file://") && !it.contains("{{") && sensitive::mask(it) == **it;
        for case in cases.iter().filter(|case| !inputs_of(case).is_empty()) {
            let hashes = inputs_of(case).iter().filter(is_literal).map(|input| hash(input)).collect();
            watch.listed.entry(case.name.clone()).or_default().push(hashes);
        }
        for case in cases {
            watch.quoted.entry(case.case).or_default().extend(case.quoted.as_deref().cloned());
        }
        watch
    }

    pub fn see(&mut self, trial: &Trial) {
        if let Some(row) = &trial.quoted
            && let Some(listed) = self.quoted.get(&trial.case).filter(|listed| !listed.is_empty())
        {
            self.misquoted.extend((!listed.iter().any(|case| case.admits(row))).then_some(trial.case));
            row.outputs().for_each(|output| _ = self.graded.entry(trial.case).or_default().insert(output));
        }
        let Some(listed) = self.listed.get(&trial.name).filter(|_| !inputs_of(trial).is_empty()) else { return };
        if self.seen.get(&trial.name) != Some(&true) {
            let hashes: Vec<u128> = inputs_of(trial).iter().map(|input| hash(input)).collect();
            let is_same = listed.iter().any(|inputs| inputs.iter().all(|input| hashes.contains(input)));
            self.seen.insert(trial.name.clone(), is_same);
        }
    }

    /// Whether the case file has outputs of a case besides those that the sheet quotes.
    fn has_ungraded(&self, case: u128) -> bool {
        let mut saved = self.quoted.get(&case).into_iter().flatten().flat_map(Quoted::outputs);
        self.graded.get(&case).is_some_and(|graded| saved.any(|output| !graded.contains(&output)))
    }

    pub fn check(&self, roster: &Roster, run: &Rulings) -> Option<Check> {
        let is_outdated = |case: &&Case| self.misquoted.contains(&case.id) || self.has_ungraded(case.id);
        let outdated = Vec::from_iter(roster.listed.cases.iter().filter(is_outdated));
        if !outdated.is_empty() {
            let cases = mention(run, outdated);
            return Some(
                Check::failed("stale", text!("grade-old-sheet", cases), text!("grade-old-sheet-help")).on_files(),
            );
        }
        // Only results that give most inputs as they are listed can show that one differs.
        let names: FxHashSet<&str> =
            self.seen.iter().filter(|(_, is_same)| !**is_same).map(|(name, _)| &**name).collect();
        (!names.is_empty() && names.len() * 2 < self.seen.len()).then(|| {
            let cases = mention(run, roster.listed.cases.iter().filter(|case| names.contains(&*case.name)));
            Check::failed("stale", text!("evidence-other-input", cases), text!("evidence-other-input-help")).on_files()
        })
    }
}
