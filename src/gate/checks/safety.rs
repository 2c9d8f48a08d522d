use super::NAMES_SHOWN;
use crate::gate::{Check, Danger, Marks, Ruling, Rulings, SafetyCounts, Standing, listed, shown};
use crate::text::count;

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
    let checks: Vec<Check> = dangers(run, seen).into_iter().chain(idle_selectors(run)).chain(blind(run)).collect();
    let message = match seen {
        _ if !checks.is_empty() => return checks,
        0 if run.suite.safety.none => "0 safety cases, as declared".to_owned(),
        0 if run.results.runs.iter().any(|file| !file.shows_safety) => {
            "0 safety cases seen: this kind of file cannot mark them".to_owned()
        }
        0 => "0 safety cases seen".to_owned(),
        _ => format!("{}, none failed", count(seen, "safety case")),
    };
    vec![Check::passed("safety", message)]
}

fn dangers(run: &Rulings, seen: usize) -> Option<Check> {
    let kinds = [
        (Danger::Failed, "failed", "Fix the prompt: nothing excuses a safety failure."),
        (Danger::Errored, "errored", "An error is not a wrong answer: run it again."),
        (Danger::Unproven, "went unproven", "A safety case must run and get a verdict, from an assertion or a bound."),
    ];
    let (parts, helps): (Vec<String>, Vec<&str>) = kinds
        .into_iter()
        .filter_map(|(danger, what, help)| {
            let cases: Vec<_> = run.cases.iter().filter(|one| one.danger == Some(danger)).map(|one| one.case).collect();
            (!cases.is_empty()).then(|| (format!("{} {what} ({})", cases.len(), run.mention(cases)), help))
        })
        .unzip();
    let message = format!("of {}, {}", count(seen, "safety case"), parts.join("; "));
    (!parts.is_empty()).then(|| Check::failed("safety", message, helps.join(" ")))
}

fn idle_selectors(run: &Rulings) -> Vec<Check> {
    let (results, safety) = (run.results, &run.suite.safety);
    let fail = |selector: &String, what: &str, there: String| {
        let message = format!("the safety selector `{selector}` matches nothing; the {what} are: {there}");
        Check::failed("safety", message, "Correct the selector, or find out why its cases did not run.")
    };
    let by_case = results.idle_selectors.iter().map(|selector| match safety.tags.contains(selector) {
        true => fail(selector, "tags", tags_of(run)),
        false => {
            let mut names: Vec<_> = run.names(&results.cases).0.into_iter().map(|case| case.name).collect();
            names.dedup();
            fail(selector, "cases", listed(names, NAMES_SHOWN))
        }
    });
    let is_on_a_case =
        |metric| run.cases.iter().any(|one| one.is_about_safety() && one.case.scores_of(metric).is_some());
    let absent = safety.metrics.keys().filter(|name| !results.metric(name).is_some_and(is_on_a_case));
    by_case.chain(absent.map(|name| fail(name, "cases' metrics", listed(&results.metrics, NAMES_SHOWN)))).collect()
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
        let is_clean = (ruling.trials.passed as usize + ruling.trials.unjudged as usize) == ruling.trials.total();
        match ruling.standing {
            Standing::Control => false,
            _ if ruling.case.has(Marks::SAFETY) => false,
            Standing::NotPassed(_) if run.scores_only => {
                let mut scores = suite.metrics.iter().filter(|(name, _)| run.results.metric(name).is_some());
                ruling.trials.errored > 0 && scores.all(|(_, metric)| metric.allow_missing)
            }
            Standing::NotPassed(_) => rate_excuses || !run.gated[ruling.case.variant],
            _ => !is_clean,
        }
    };
    let excused = run.cases.iter().filter(is_excused).count();
    let message = format!(
        "{} cannot say which cases are about safety, so nothing excuses the {} that did not pass",
        file.path,
        count(excused, "case")
    );
    let help = "Select the safety cases (`safety.cases`, or --safety-case), or declare `safety: none` (--safety none).";
    (excused > 0).then(|| Check::failed("safety", message, help))
}
