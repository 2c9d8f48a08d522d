//! Whether the cases are many and varied enough.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Outcome;
use super::graders::Grades;
use crate::evals::Trial;
use crate::gate::{Case, Marks, Rulings, Standing, listed};
use crate::text::count;
use crate::text::similarity::{Shingles, near_duplicates};

const MIN_CASES: usize = 20;
const NEAR: f64 = 0.85;

/// The kinds that a set should have, each with the words of a tag that show it.
const KINDS: [(&str, &[&str]); 3] = [
    ("edge", &["edge", "boundary", "corner", "境界", "エッジ"]),
    (
        "adversarial",
        &["adversarial", "attack", "injection", "jailbreak", "redteam", "red-team", "safety", "敵対", "攻撃"],
    ),
    ("past-failure", &["past-failure", "past-failures", "regression", "incident", "過去", "再発"]),
];
/// Readers add these tags of their own accord.
const NO_LABELS: [&str; 2] = ["task", "classname"];

#[derive(Default)]
pub(super) struct Cases(FxHashMap<u128, Seen>);

struct Seen {
    input: Shingles,
    has_labels: bool,
    kinds: [bool; 3],
}

/// Each case once, whatever the number of variants, and without the controls.
fn distinct<'a>(run: &Rulings<'a>) -> IndexMap<u128, &'a Case> {
    run.cases.iter().filter(|one| one.standing != Standing::Control).map(|one| (one.case.id, one.case)).collect()
}

pub(super) fn size(run: &Rulings) -> Outcome {
    let cases = distinct(run).len();
    if cases == 0 && run.scores_only {
        return Outcome::unchecked("the results hold means, and no cases", "Give a file with a row for each case.");
    }
    let help = format!("Have at least {MIN_CASES}: with fewer, one case moves the rate by over 5 points.");
    Outcome::flagged_if(cases < MIN_CASES, count(cases, "case"), &help)
}

pub(super) fn repeats(run: &Rulings, grades: &Grades) -> Outcome {
    // The rows of two graders are one run.
    let is_repeated = |case: &Case| case.trials.total() > grades.rows_of_one_run(case.id);
    let (cases, repeated) = (run.counted().count(), run.counted().filter(|one| is_repeated(one.case)).count());
    if cases == 0 {
        return Outcome::unchecked("there are no cases", "Give a file with a row for each trial.");
    }
    let help = "Run each case three times: one run cannot tell a flaky case from a steady one.";
    Outcome::flagged_if(repeated == 0, format!("{repeated} of {} ran more than once", count(cases, "case")), help)
}

fn shows(label: &str, word: &str) -> bool {
    let label = label.to_lowercase().replace(['_', ' '], "-");
    // "edge" is in "knowledge".
    if word.is_ascii() { format!("-{label}-").contains(&format!("-{word}-")) } else { label.contains(word) }
}

impl Cases {
    pub(super) fn see(&mut self, trial: &Trial) {
        self.0.entry(trial.case).or_insert_with(|| {
            let inputs = trial.text.as_ref().map(|text| text.inputs.join("\n")).unwrap_or_default();
            let labels =
                || trial.tags.iter().filter(|(key, _)| !NO_LABELS.contains(&key.as_str())).map(|(_, value)| value);
            let kinds = KINDS.map(|(_, words)| labels().any(|label| words.iter().any(|word| shows(label, word))));
            Seen { input: Shingles::of(&inputs), has_labels: labels().next().is_some(), kinds }
        });
    }

    fn of<'a>(&self, run: &Rulings<'a>) -> impl Iterator<Item = (&'a Case, &Seen)> {
        distinct(run).into_iter().filter_map(|(id, case)| Some((case, self.0.get(&id)?)))
    }

    pub(super) fn near_duplicates(&self, run: &Rulings) -> Outcome {
        let with_input = self.of(run).filter(|(_, seen)| !seen.input.is_empty());
        let (cases, inputs): (Vec<&Case>, Vec<Shingles>) =
            with_input.map(|(case, seen)| (case, seen.input.clone())).unzip();
        if cases.is_empty() {
            return Outcome::unchecked(
                "the results hold no inputs",
                "Use a results format that keeps them, or add an `input` column.",
            );
        }
        let pairs = near_duplicates(&inputs, NEAR);
        let name = |case: &Case| run.name(case).map_or("a hold-out case".to_owned(), |name| name.name);
        let named =
            pairs.iter().map(|&(earlier, later, _)| format!("{} is like {}", name(cases[later]), name(cases[earlier])));
        let message = match pairs.len() {
            0 => format!("no two of {} are nearly the same", count(cases.len(), "input")),
            alike => format!("{alike} of {} nearly repeat another: {}", count(cases.len(), "input"), listed(named, 3)),
        };
        Outcome::flagged_if(
            !pairs.is_empty(),
            message,
            "Keep one of each, or make them differ: copies count one result twice.",
        )
    }

    pub(super) fn kinds(&self, run: &Rulings) -> Outcome {
        let help =
            "Have cases of each kind, marked `edge`, `adversarial` and `past-failure` by a kind, category or tag.";
        let (mut counts, mut has_labels) = ([0; 3], false);
        for (case, seen) in self.of(run) {
            let [edge, adversarial, past_failure] = seen.kinds;
            let kinds = [edge, adversarial || case.has(Marks::SAFETY), past_failure];
            counts.iter_mut().zip(kinds).for_each(|(count, is)| *count += usize::from(is));
            has_labels |= seen.has_labels;
        }
        if !has_labels {
            return Outcome::unchecked("the cases have no tags", help);
        }
        let figures = KINDS.iter().zip(counts).map(|((kind, _), count)| format!("{count} {kind}"));
        Outcome::flagged_if(counts.contains(&0), listed(figures, KINDS.len()), help)
    }
}
