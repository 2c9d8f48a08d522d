//! Holds results against the cases that should have run. The results cannot vouch for themselves.

mod inputs;
mod lapses;
mod roll_call;

use std::collections::BTreeSet;

pub use inputs::InputWatch;
pub use lapses::{Lapses, Precedent};
pub use roll_call::RollCall;
use rustc_hash::{FxHashMap, FxHashSet};

use super::templates::names;
use crate::evals::roster::{Definition, Lineup, ListedCase};
use crate::gate::{Case, Check, Marks, Results, Rulings, Suite, Tally, listed, mentioned, shown};
use crate::text;

const PROMPTFOO: &str = "promptfoo";

/// The cases of a suite's case files.
#[derive(Default)]
pub struct Roster {
    /// Marked as the suite marks results, and each with its definition.
    pub listed: Results,
    /// Where all the files are promptfoo's configs: the models that they name.
    pub providers: Option<Vec<String>>,
    /// The files that those configs name as prompts.
    pub prompts: Vec<String>,
    pub lineups: Vec<Lineup>,
    /// Whether the results of those configs hold every prompt that was sent.
    pub shows_all_prompts: bool,
    /// The cases whose files are of the user's own format.
    guessed: FxHashSet<u128>,
}

impl Roster {
    /// Each case comes with whether its file's format was guessed.
    pub fn new(suite: &Suite, cases: impl Iterator<Item = (ListedCase, bool)>) -> Self {
        let (mut tally, mut guessed) = (Tally::new(suite), FxHashSet::default());
        let mut definitions = FxHashMap::<u128, Definition>::default();
        for (ListedCase { mut trial, definition }, is_guessed) in cases {
            // Tests with the same name and input are one case, which asserts all that they do.
            definitions.entry(trial.case).and_modify(|known| known.join(&definition)).or_insert(definition);
            guessed.extend(is_guessed.then_some(trial.case));
            trial.text = None;
            tally.add(trial);
        }
        Self { listed: Results { definitions, ..tally.finish(Vec::new()) }, guessed, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.cases.is_empty()
    }

    /// Fails where promptfoo's results have no row of a model that its config names.
    pub fn check_providers(&self, results: &Results) -> Option<Check> {
        // Results may leave out the middle of `openai:chat:gpt-4o`.
        let name = |id: &String| id.rsplit(':').next().unwrap_or(id).to_lowercase();
        let runs = results.runs.iter().filter(|run| run.tool == PROMPTFOO);
        let ran: Vec<String> = runs.flat_map(|run| &run.models).map(name).collect();
        let absent: Vec<_> = self.providers.as_ref()?.iter().filter(|id| !ran.contains(&name(id))).collect();
        (!ran.is_empty() && !absent.is_empty()).then(|| {
            let message = text!("evidence-provider-absent", providers = shown(&listed(absent, 5), 400));
            Check::failed("complete", message, text!("evidence-provider-absent-help"))
        })
    }

    /// The same for its prompts, where the results call them by their files.
    pub fn check_prompts(&self, results: &Results) -> Option<Check> {
        let templates = || results.runs.iter().flat_map(|run| &run.templates);
        let absent: Vec<_> =
            self.prompts.iter().filter(|path| !templates().any(|(label, _)| names(label, path))).collect();
        (!absent.is_empty() && absent.len() < self.prompts.len()).then(|| {
            let message = text!("evidence-prompt-absent", prompts = shown(&listed(absent, 5), 400));
            Check::failed("complete", message, text!("evidence-prompt-absent-help"))
        })
    }

    /// Fails where promptfoo's results have fewer variants than its config gives, be that the suite's or their own.
    pub fn check_variants(&self, results: &Results, suite: &Suite) -> Option<Check> {
        let runs = &results.runs;
        if !suite.variants.is_empty() || runs.iter().any(|run| run.tool != PROMPTFOO) {
            return None;
        }
        // One entry of the config can give several prompts.
        let own = runs.iter().map(|run| Lineup { prompts: run.lineup.prompts.max(run.templates.len()), ..run.lineup });
        let needed = own.chain(self.lineups.iter().copied()).map(|lineup| match suite.model {
            Some(_) if lineup.limited > 0 || lineup.providers == 0 => 0,
            Some(_) => lineup.prompts,
            None => lineup.providers.saturating_mul(lineup.prompts).saturating_add(lineup.limited),
        });
        let count = needed.max().filter(|needed| (1..*needed).contains(&results.variants.len()))?;
        let variants = shown(&listed(results.variants.iter().map(|variant| &variant.name), 5), 400);
        let message = text!("evidence-variant-absent", count, variants);
        Some(Check::failed("complete", message, text!("evidence-variant-absent-help")).on_files())
    }

    /// Whether the results show by themselves that they were made from these very cases.
    pub fn is_shown_by(&self, results: &Results) -> bool {
        let ran: FxHashSet<_> = results.cases.iter().map(|case| (case.id, case.assertions)).collect();
        !self.is_empty()
            && self.listed.cases.iter().all(|it| it.assertions != 0 && ran.contains(&(it.id, it.assertions)))
    }
}

fn is_control(case: &Case) -> bool {
    case.has(Marks::NEGATIVE_CONTROL)
}

fn is_safety(case: &Case) -> bool {
    case.has(Marks::SAFETY) && !is_control(case)
}

/// Names cases of another run, whose variants are not this one's.
pub(super) fn mention<'c>(run: &Rulings, cases: impl IntoIterator<Item = &'c Case>) -> String {
    let (shown, hidden): (Vec<&Case>, Vec<&Case>) =
        cases.into_iter().partition(|case| run.show_hold_out || !case.has(Marks::HOLD_OUT));
    let names: BTreeSet<String> = shown.into_iter().map(Case::label).collect();
    mentioned(Vec::from_iter(names), hidden.len())
}
