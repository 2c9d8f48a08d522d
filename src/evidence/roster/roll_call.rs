//! Looks for each listed case in the results.

use rustc_hash::FxHashSet;

use super::{PROMPTFOO, Roster, is_control, is_safety, mention};
use crate::evals::roster::Demand;
use crate::gate::{Case, Check, Ground, Lookup, Marks, Results, Rulings, Suite, SuiteReport, Tally, note_input};
use crate::{message, sensitive, text};

#[derive(Default)]
pub struct RollCall {
    /// Listed cases that the run lacks, on some variant or on all.
    missing: Vec<Case>,
    /// The cases that the results' own config has, and no row.
    filtered: Vec<Case>,
    /// Listed cases that `grade` judged by other assertions than the listed ones.
    misgraded: Vec<Case>,
    /// The same for promptfoo, whose results hold each test's assertions.
    outdated: Vec<Case>,
    /// Those of them that are about safety, and ran with fewer assertions.
    underasserted: Vec<Case>,
    /// Whether the results call some listed cases in a way of their own.
    is_unmatched: bool,
}

/// How surely results call a listed case as its file does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Naming {
    Sure,
    ByInput,
    Guessed,
}

impl RollCall {
    /// Also gives the results what the roster knows of their cases: safety marks and definitions.
    pub fn new(results: &mut Results, roster: &Roster, suite: &Suite) -> Self {
        let mut roll = if roster.is_empty() { Self::default() } else { Self::of_listed(results, roster) };
        roll.filtered = hold_against_plan(results, suite, roster.is_empty());
        roll
    }

    fn of_listed(results: &mut Results, roster: &Roster) -> Self {
        let naming = |case: &Case| match case.has(Marks::NAMED_BY_INPUT) {
            _ if roster.guessed.contains(&case.id) => Naming::Guessed,
            true => Naming::ByInput,
            false => Naming::Sure,
        };
        let real = results.cases.iter().filter(|case| !is_control(case));
        let variants = real.map(|case| case.variant()).collect::<FxHashSet<_>>().len();
        let is_graded = results.runs.iter().all(|run| run.is_graded || run.graded_from.is_some());
        let is_promptfoos =
            roster.providers.is_some() && results.runs.iter().all(|run| run.tool == PROMPTFOO && run.id.is_some());

        let (ran, listed) = (Lookup::new(&results.cases), Lookup::new(&roster.listed.cases));
        let (mut roll, mut matched, mut pairs) = (Self::default(), FxHashSet::default(), Vec::new());
        for case in &roster.listed.cases {
            let Some(definition) = roster.listed.definitions.get(&case.id) else { continue };
            let mut found = ran.find(case, &listed);
            // `grade` writes ids masked, and refuses two that would then read the same.
            if found.is_empty() && is_graded {
                found = ran.find(&Case { name: sensitive::mask(&case.name).as_ref().into(), ..case.clone() }, &listed);
            }
            let run = found.iter().map(|&at| &results.cases[at]).filter(|case| !case.has(Marks::ABSENT));
            let on = run.map(Case::variant).collect::<FxHashSet<_>>().len();
            let needed = match definition.demand {
                Demand::EveryVariant if !is_control(case) => variants.max(1),
                Demand::Untraceable => 0,
                _ => 1,
            };
            let is_other =
                |at: &usize| case.assertions != 0 && ![0, case.assertions].contains(&results.cases[*at].assertions);
            roll.missing.extend((on < needed).then(|| case.clone()));
            roll.misgraded.extend((is_graded && found.iter().any(is_other)).then(|| case.clone()));
            if is_promptfoos && on > 0 && found.iter().all(is_other) {
                let count = |of: &Results, id| of.each_assertion.get(&id).map(Vec::len);
                let has_fewer = |&at: &usize| {
                    count(results, results.cases[at].id).is_some_and(|it| Some(it) < count(&roster.listed, case.id))
                };
                roll.underasserted.extend(found.iter().all(has_fewer).then(|| case.clone()));
                roll.outdated.push(case.clone());
            }
            matched.extend((on > 0).then(|| naming(case)));
            pairs.extend(found.into_iter().map(|at| (at, case, definition)));
        }
        // Where the results name all such cases in some other way, only their number can be compared.
        let is_untraced = |case: &Case| naming(case) != Naming::Sure && !matched.contains(&naming(case));
        let safety_cases =
            |cases: &[Case]| FxHashSet::from_iter(cases.iter().filter(|it| is_safety(it)).map(|it| it.id)).len();
        let are_too_few = ran.distinct() < listed.distinct();
        let lacks_safety = safety_cases(&results.cases) < safety_cases(&roster.listed.cases);
        roll.is_unmatched = roll.missing.iter().any(is_untraced);
        roll.missing.retain(|case| !is_untraced(case) || are_too_few || lacks_safety && is_safety(case));

        let ground = Ground::Roster(message!("evidence-the-case-file"));
        for (at, listed, definition) in pairs {
            if is_safety(listed) {
                results.mark_safety(at, &ground);
            }
            if definition.has_input() {
                note_input(&mut results.inputs, at, definition.input);
            }
            // A case that failed may be marked later.
            let case = &results.cases[at];
            if case.has(Marks::SAFETY | Marks::SAFETY_METRIC) || case.trials.failed > 0 {
                results.definitions.insert(case.id, definition.clone());
            }
        }
        roll
    }

    pub fn report(&self, run: &Rulings, report: &mut SuiteReport) {
        let help = || text!("evidence-missing-help");
        let (safety, others): (Vec<&Case>, Vec<&Case>) = self.missing.iter().partition(|case| is_safety(case));
        if !safety.is_empty() {
            let message = text!("evidence-safety-missing", count = safety.len(), cases = mention(run, safety));
            report.add([Check::failed("safety", message, help())]);
        }
        if !others.is_empty() {
            let message = text!("evidence-missing", count = others.len(), cases = mention(run, others));
            report.add([Check::failed("complete", message, help())]);
        }
        let (safety, others): (Vec<&Case>, Vec<&Case>) = self.filtered.iter().partition(|case| is_safety(case));
        if !safety.is_empty() {
            let message = text!("evidence-safety-filtered", count = safety.len(), cases = mention(run, safety));
            report.add([Check::failed("safety", message, text!("evidence-safety-filtered-help")).on_files()]);
        }
        // A suite that says how many cases it needs may be meant to run only some.
        if !others.is_empty() && run.suite.min_cases.is_none() {
            let message = text!("evidence-filtered", count = others.len(), cases = mention(run, others));
            report.add([Check::failed("complete", message, text!("evidence-filtered-help"))]);
        }
        report.add(other_assertions("stale", run, &self.misgraded, text!("evidence-rerun-help")));
        report.notes.extend((self.is_unmatched && self.missing.is_empty()).then(|| text!("evidence-unmatched")));
    }

    /// Results that were seen being made can differ by how promptfoo rewrites an assertion, but not by a missing one.
    pub fn check_outdated(&self, run: &Rulings, is_seen: bool) -> Option<Check> {
        if is_seen {
            other_assertions("complete", run, &self.underasserted, text!("evidence-other-config-help"))
        } else {
            other_assertions("complete", run, &self.outdated, text!("evidence-rerun-help"))
        }
    }
}

fn other_assertions(check: &'static str, run: &Rulings, cases: &[Case], help: String) -> Option<Check> {
    let message = || text!("evidence-misgraded", cases = mention(run, cases));
    (!cases.is_empty()).then(|| Check::failed(check, message(), help).on_files())
}

/// Gives the cases that the files say should run, and that none of them has. Marks those that they say are about safety.
/// Where the suite lists its own cases, the plan only shows the tests that such a list cannot tell apart.
fn hold_against_plan(results: &mut Results, suite: &Suite, is_only_list: bool) -> Vec<Case> {
    // Each shard holds the whole plan.
    let plans = results.runs.iter().filter(|run| !run.planned.is_empty()).count();
    if plans == 0 {
        return Vec::new();
    }
    let mut tally = Tally::new(suite);
    results.runs.iter_mut().flat_map(|run| std::mem::take(&mut run.planned)).for_each(|trial| tally.add(trial));
    let planned = tally.finish(Vec::new()).cases;
    let (ran, plan) = (Lookup::new(&results.cases), Lookup::new(&planned));
    // The tool can rewrite an input, so a case without a name is missed only where the rows are too few as well.
    let is_traceable = |case: &Case| !case.has(Marks::NAMED_BY_INPUT) || ran.distinct() < plan.distinct();
    let (mut absent, mut marks) = (Vec::new(), Vec::new());
    for case in &planned {
        let found = ran.find(case, &plan);
        // Tests with the same name and input are trials of one case, or in a run with repeats have the next ids.
        let is_short = |it: &Case| it.id == case.id && it.trials.total() < case.trials.total() / plans;
        let lacks_twin = found.iter().all(|&at| is_short(&results.cases[at]))
            && ran.find(&Case { id: case.id.wrapping_add(1), ..Case::default() }, &plan).is_empty();
        let is_absent = if found.is_empty() { is_only_list && is_traceable(case) } else { lacks_twin };
        absent.extend(is_absent.then(|| case.clone()));
        marks.extend(found.into_iter().filter(|_| is_safety(case)));
    }
    let ground = Ground::Roster(message!("evidence-the-runs-config"));
    marks.into_iter().for_each(|at| results.mark_safety(at, &ground));
    absent
}
