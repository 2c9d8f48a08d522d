//! Whether the grades can be trusted: who gave them, and whether others agree.
//!
//! A second grade is a score or column named `human_METRIC`, or another row of the case with another `grader`.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Outcome;
use crate::evals::{Trial, Verdict};
use crate::gate::{Rulings, Share, listed, shown};
use crate::text::numbers;

const MIN_REGRADED_PERCENT: usize = 20;
const MAX_REGRADES_APART_PERCENT: usize = 10;
const MAX_GRADERS_APART_PERCENT: usize = 5;
const HUMAN: &str = "human";
/// The grader of a row that names none.
const UNNAMED: &str = "";
const MODEL_WORDS: [&str; 10] = ["model", "llm", "ai", "judge", "auto", "gpt", "gemini", "sonnet", "opus", "モデル"];
const REGRADE: &str = "Have a person regrade a fifth of the cases, as a score or column named `human_METRIC`.";

/// A grader's worst grade on each metric.
type Sheet = BTreeMap<String, f64>;

/// Only the cases that name a grader, or have a second grade: by case, variant and grader.
#[derive(Default)]
pub(super) struct Grades {
    cases: FxHashMap<(u128, String), BTreeMap<String, Sheet>>,
    named_graders: FxHashMap<u128, usize>,
}

/// Each share counts the cases that were regraded, or that differ, as its `passed`.
#[derive(Default)]
pub(super) struct Comparison {
    regraded: Share,
    regrades_apart: Share,
    graders_apart: Share,
}

impl Grades {
    pub(super) fn see(&mut self, trial: &Trial) {
        let grader =
            trial.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case("grader")).map(|(_, name)| name.as_str());
        let scores = || trial.scores.iter().filter_map(|score| Some((score.name.as_str(), score.value?)));
        let columns =
            trial.tags.iter().filter_map(|(key, value)| Some((regraded_metric(key)?, numbers::parse(value)?.value)));
        let regrades: Vec<_> =
            scores().filter_map(|(name, value)| Some((regraded_metric(name)?, value))).chain(columns).collect();
        if grader.is_none() && regrades.is_empty() {
            return;
        }
        let verdict = [Verdict::Failed, Verdict::Passed].iter().position(|verdict| *verdict == trial.verdict);
        let own = scores()
            .filter(|(name, _)| regraded_metric(name).is_none())
            .chain(verdict.map(|passed| ("verdict", passed as f64)));
        let sheets = self.cases.entry((trial.case, trial.variant.clone())).or_default();
        if let Some(grader) = grader.filter(|grader| !sheets.contains_key(*grader)) {
            sheets.insert(grader.to_owned(), Sheet::new());
            let rows = self.named_graders.entry(trial.case).or_default();
            *rows = (*rows).max(sheets.len());
        }
        let grades =
            own.map(|grade| (grader.unwrap_or(UNNAMED), grade)).chain(regrades.into_iter().map(|grade| (HUMAN, grade)));
        for (grader, (metric, value)) in grades {
            let worst = sheets.entry(grader.to_owned()).or_default().entry(metric.to_lowercase()).or_insert(value);
            *worst = worst.min(value);
        }
    }

    pub(super) fn rows_of_one_run(&self, case: u128) -> usize {
        self.named_graders.get(&case).copied().unwrap_or(1)
    }

    pub(super) fn compare(&self, run: &Rulings) -> Comparison {
        let judges: Vec<&String> = run.results.runs.iter().flat_map(|run| &run.judges).collect();
        let is_model = |grader: &str| {
            let name = grader.to_lowercase();
            let has_word = name.split(|c: char| !c.is_alphabetic()).any(|word| MODEL_WORDS.contains(&word));
            grader == UNNAMED || has_word || judges.iter().any(|judge| same_model(judge, grader))
        };
        let (mut found, mut by_people_alone, mut by_a_model) = (Comparison::default(), 0, !judges.is_empty());
        for sheets in self.cases.values() {
            let (models, people): (Vec<_>, Vec<_>) = sheets.iter().partition(|(grader, _)| is_model(grader));
            by_people_alone += usize::from(models.is_empty());
            by_a_model |= !models.is_empty();
            let [models, people] = [models, people].map(|graders| ends(graders.into_iter().map(|(_, sheet)| sheet)));
            gap_between(&models, &people).into_iter().for_each(|gap| found.regrades_apart.count(gap >= 1.0));
            widest_gap(sheets.values()).into_iter().for_each(|gap| found.graders_apart.count(gap >= 2.0));
        }
        if by_a_model {
            let (passed, cases) = (found.regrades_apart.total, run.counted().count().saturating_sub(by_people_alone));
            found.regraded = Share { total: cases.max(passed), passed };
        }
        found
    }
}

fn regraded_metric(name: &str) -> Option<&str> {
    name.strip_prefix(HUMAN)?.strip_prefix(['_', '.', ' ', '-'])
}

/// For each metric, the lowest and the highest grade, and how many there are.
type Ends<'a> = BTreeMap<&'a str, (f64, f64, usize)>;

fn ends<'a>(sheets: impl Iterator<Item = &'a Sheet>) -> Ends<'a> {
    let mut ends = Ends::new();
    for (metric, &grade) in sheets.flatten() {
        let (low, high, grades) = ends.entry(metric).or_insert((grade, grade, 0));
        (*low, *high, *grades) = (low.min(grade), high.max(grade), *grades + 1);
    }
    ends
}

/// The most that these graders differ on one metric. `None` where no metric has two grades.
fn widest_gap<'a>(sheets: impl Iterator<Item = &'a Sheet>) -> Option<f64> {
    ends(sheets).values().filter(|(_, _, grades)| *grades > 1).map(|(low, high, _)| high - low).reduce(f64::max)
}

/// The most that a grader of one group differs from one of the other, on a metric that both have.
fn gap_between(one: &Ends, other: &Ends) -> Option<f64> {
    let shared = one.iter().filter_map(|(metric, ends)| Some((ends, other.get(metric)?)));
    shared.map(|((low, high, _), (other_low, other_high, _))| (high - other_low).max(other_high - low)).reduce(f64::max)
}

/// `openai:chat:gpt-5` and `openai/gpt-5` are one model.
fn same_model(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    // In `llama3:8b` and `qwen:8b`, what follows the colon is a size and not a name.
    let name = |model: &str| {
        model
            .rsplit([':', '/'])
            .find(|part| part.starts_with(char::is_alphabetic) && *part != "latest")
            .map(String::from)
    };
    one == other || name(&one).is_some_and(|one| Some(one) == name(&other))
}

pub(super) fn judge(run: &Rulings) -> Outcome {
    let runs = || run.results.runs.iter();
    let models: indexmap::IndexSet<&String> = runs().flat_map(|run| &run.models).chain(&run.suite.model).collect();
    let judges: indexmap::IndexSet<&String> = runs().flat_map(|run| &run.judges).collect();
    if judges.is_empty() {
        return Outcome::unchecked(
            "the results name no judge model",
            "If a model grades, name it in the eval's settings.",
        );
    } else if models.is_empty() {
        return Outcome::unchecked("the results do not name the model under test", "Give the suite `model`.");
    }
    let own = judges.iter().find(|judge| models.iter().any(|model| same_model(judge, model)));
    let message = match own {
        Some(judge) => format!("{} grades its own answers", shown(judge, 80)),
        None => {
            format!("graded by {}, which is not under test", listed(judges.iter().map(|judge| shown(judge, 80)), 3))
        }
    };
    Outcome::flagged_if(own.is_some(), message, "Grade with another model: each favours its own answers.")
}

fn is_over(share: Share, percent: usize) -> bool {
    share.passed * 100 > share.total * percent
}

impl Comparison {
    pub(super) fn regraded(&self) -> Outcome {
        let share = self.regraded;
        if share.total == 0 {
            return Outcome::unchecked("the results do not show that a model graded", REGRADE);
        }
        let too_few = share.passed * 100 < share.total * MIN_REGRADED_PERCENT;
        Outcome::flagged_if(too_few, format!("a person regraded {share}"), REGRADE)
    }

    pub(super) fn regrade_agreement(&self) -> Outcome {
        let share = self.regrades_apart;
        if share.total == 0 {
            return Outcome::unchecked("no case has the grades of both a model and a person", REGRADE);
        }
        let message = format!("the person differs from the model by a point or more on {share}");
        Outcome::flagged_if(
            is_over(share, MAX_REGRADES_APART_PERCENT),
            message,
            "Read those cases, and correct the judge's instructions.",
        )
    }

    pub(super) fn grader_agreement(&self) -> Outcome {
        let share = self.graders_apart;
        if share.total == 0 {
            return Outcome::unchecked(
                "no case has two graders",
                "Grade some cases twice, in rows with the same id and a `grader` column.",
            );
        }
        let message = format!("two graders differ by 2 or more on {share}");
        Outcome::flagged_if(
            is_over(share, MAX_GRADERS_APART_PERCENT),
            message,
            "Agree on what each grade means, with an example of each.",
        )
    }
}
