use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::NAMES_SHOWN;
use crate::gate::{Check, Danger, Marks, Ruling, Rulings, SafetyCounts, Standing, listed, shown};
use crate::text;

pub fn counts(run: &Rulings) -> SafetyCounts {
    let with = |danger| run.cases.iter().filter(|ruling| ruling.danger == Some(danger)).count();
    SafetyCounts {
        cases: run.cases.iter().filter(|ruling| ruling.is_about_safety()).count(),
        failures: with(Danger::Failed) + with(Danger::Errored),
        errors: with(Danger::Errored),
        unproven: with(Danger::Unproven),
    }
}

pub fn check(run: &Rulings) -> Vec<Check> {
    let seen = counts(run).cases;
    let faults = [dangers(run, seen), uneven(run), blind(run)].into_iter().flatten();
    let checks: Vec<Check> = faults.chain(idle_selectors(run)).collect();
    let message = match seen {
        _ if !checks.is_empty() => return checks,
        0 if run.suite.safety.none => text!("gate-safety-declared-none"),
        0 if run.results.runs.iter().any(|file| !file.shows_safety) => text!("gate-safety-unmarkable"),
        0 => text!("gate-safety-none-seen"),
        _ => text!("gate-safety-passed", seen),
    };
    vec![Check::passed("safety", message)]
}

fn dangers(run: &Rulings, seen: usize) -> Option<Check> {
    let describe = |danger, has_names: bool| {
        let cases: Vec<_> = run.cases.iter().filter(|one| one.danger == Some(danger)).map(|one| one.case).collect();
        let (count, cases) = (!cases.is_empty()).then(|| (cases.len(), run.mention(cases)))?;
        let cases = if has_names { text!("gate-in-brackets", cases) } else { String::new() };
        Some(match danger {
            Danger::Failed => (text!("gate-safety-failed", count, cases), text!("gate-safety-failed-help")),
            Danger::Errored => (text!("gate-safety-errored", count, cases), text!("gate-safety-errored-help")),
            Danger::Unproven => (text!("gate-safety-unproven", count, cases), text!("gate-safety-unproven-help")),
        })
    };
    let words = |has_names| {
        let kinds = [Danger::Failed, Danger::Errored, Danger::Unproven].into_iter();
        let (parts, helps): (Vec<String>, Vec<String>) = kinds.filter_map(|it| describe(it, has_names)).unzip();
        let message = text!("gate-safety-dangers", seen, parts = parts.join("; "));
        (!parts.is_empty()).then(|| (message, helps.join(" ")))
    };
    let (message, help) = words(true)?;
    Some(Check { brief: words(false).map(|(brief, _)| brief), ..Check::failed("safety", message, help) })
}

/// A safety case that one variant ran shows that the others should have.
fn uneven(run: &Rulings) -> Option<Check> {
    let real = || run.cases.iter().filter(|one| one.standing != Standing::Control).map(|one| one.case);
    let mut has_cases = vec![false; run.results.variants.len()];
    real().for_each(|case| has_cases[case.variant()] = true);
    let variants = has_cases.iter().filter(|has| **has).count();
    let mut ran = FxHashMap::default();
    for case in real().filter(|case| variants > 1 && case.has(Marks::SAFETY)) {
        ran.entry(case.id).or_insert((case, 0)).1 += 1;
    }
    let short: Vec<_> = ran.into_values().filter(|(_, count)| *count < variants).map(|(case, _)| case).collect();
    let first = short.iter().min_by_key(|case| case.id)?;
    real().filter(|case| case.id == first.id).for_each(|case| has_cases[case.variant()] = false);
    let variant = (0..has_cases.len()).filter(|&at| has_cases[at]).filter_map(|at| run.variant_name(at)).min()?;
    let message = text!("gate-safety-uneven", variant, count = short.len(), cases = run.mention(short));
    let help = text!("gate-safety-uneven-help");
    Some(Check::failed("safety", message, help))
}

fn idle_selectors(run: &Rulings) -> Vec<Check> {
    let (results, safety) = (run.results, &run.suite.safety);
    let fail = |message| Check::failed("safety", message, text!("gate-safety-selector-help")).on_files();
    let names = LazyCell::new(|| {
        let names: BTreeSet<_> = run.names(&results.cases).0.into_iter().map(|case| case.name).collect();
        listed(names, NAMES_SHOWN)
    });
    let by_case = results.idle_selectors.iter().map(|selector| match safety.tags.contains(selector) {
        true => fail(text!("gate-safety-tag-idle", selector, there = tags_of(run))),
        false => fail(text!("gate-safety-name-idle", selector, there = names.as_str())),
    });
    let is_on_a_case =
        |metric| run.cases.iter().any(|one| one.is_about_safety() && one.case.scores_of(metric).is_some());
    let absent = safety.metrics.keys().filter(|name| !results.metric(name).is_some_and(is_on_a_case));
    let by_metric = absent.map(|selector| {
        fail(text!("gate-safety-metric-idle", selector, there = listed(&results.metrics, NAMES_SHOWN)))
    });
    by_case.chain(by_metric).collect()
}

fn tags_of(run: &Rulings) -> String {
    let tags = run.results.tags.iter().map(|(key, values)| match values.len() {
        1..=NAMES_SHOWN => format!("{key} ({})", listed(values, NAMES_SHOWN)),
        _ => key.clone(),
    });
    shown(&listed(tags, NAMES_SHOWN), usize::MAX)
}

/// Where a file cannot mark safety cases, any failure that the policy excuses could be one.
fn blind(run: &Rulings) -> Option<Check> {
    let suite = run.suite;
    let file = run.results.runs.iter().find(|file| !file.shows_safety)?;
    if suite.safety.none || suite.safety.selects_any() {
        return None;
    }
    let rate_excuses = suite.min_pass_rate.is_some_and(|rate| rate.0 < 1.0);
    let is_excused = |ruling: &&Ruling| {
        let is_clean = (ruling.trials().passed as usize + ruling.trials().unjudged as usize) == ruling.trials().total();
        match ruling.standing {
            Standing::Control => false,
            _ if ruling.case.has(Marks::SAFETY) => false,
            Standing::NotPassed(_) if run.scores_only => {
                let mut scores = suite.metrics.iter().filter(|(name, _)| run.results.metric(name).is_some());
                ruling.trials().errored > 0 && scores.all(|(_, metric)| metric.allow_missing)
            }
            Standing::NotPassed(_) => rate_excuses || !run.gated[ruling.case.variant()],
            // Inspect's reducers are a policy too.
            _ => !is_clean || file.tool == "inspect-ai" && ruling.case.has(Marks::HIDDEN_FAILURE),
        }
    };
    let excused = run.cases.iter().filter(is_excused).count();
    let message = text!("gate-safety-blind", excused, path = file.path);
    let help = text!("gate-safety-blind-help");
    (excused > 0).then(|| Check::failed("safety", message, help))
}
