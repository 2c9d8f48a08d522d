//! Whether the whole run is there, and nothing but that run: `complete` and `min_cases`.

use std::collections::BTreeSet;

use jiff::SignedDuration;

use crate::evals::Run;
use crate::gate::{Check, Marks, Rulings, is_same_model, listed, shown};
use crate::text;

/// How far apart the shards of one run can start. A CI job is stopped after six hours.
const SHARD_SPREAD: SignedDuration = SignedDuration::from_hours(6);
/// The same, where the suite says how many shards there are.
const DECLARED_SHARD_SPREAD: SignedDuration = SignedDuration::from_hours(24);
/// People grade the sheets of one run over weeks.
const SHEET_SPREAD: SignedDuration = SignedDuration::from_hours(30 * 24);

pub fn check(run: &Rulings) -> Vec<Check> {
    let runs = &run.results.runs;
    let interrupted = runs.iter().filter_map(|file| {
        let message = text!("gate-interrupted", path = file.path, mark = shown(file.interrupted.as_ref()?, 200));
        Some(Check::failed("complete", message, text!("gate-interrupted-help")))
    });
    let mut checks: Vec<Check> = interrupted.collect();
    let files = runs.iter().map(|file| file.hash).collect::<BTreeSet<_>>().len();
    if let Some(shards) = run.suite.shards.or_else(|| shards_by_name(runs)).filter(|&shards| files < shards) {
        let message = text!("gate-shards-missing", files, shards);
        checks.push(Check::missing_shard(message));
    }
    checks.extend(earlier_run(run).or_else(|| second_attempt(run)).or_else(|| other_model(run)));
    checks.extend(too_few_trials(run));
    checks.extend(fewer_than_summed_up(runs).filter(|_| run.suite.shards.is_none()));
    // An empty shard would otherwise hide among the others.
    for file in runs.iter().filter(|file| runs.len() > 1 && file.trials == 0 && file.summary.is_empty()) {
        let message = text!("gate-shard-empty", path = file.path);
        let help = text!("gate-shard-empty-help");
        checks.push(Check::failed("min_cases", message, help));
    }
    checks.extend([Check::passed("complete", text!("gate-complete")), min_cases(run)]);
    checks
}

/// How many shards there should be, where several files are numbered as in `shard-1-of-3`.
fn shards_by_name(runs: &[Run]) -> Option<usize> {
    let numbered: BTreeSet<_> = runs.iter().filter_map(|file| shard_number(&file.path)).collect();
    numbered.iter().map(|(_, all)| *all).min().filter(|_| numbered.len() > 1)
}

fn shard_number(path: &str) -> Option<(usize, usize)> {
    path.rmatch_indices("of").find_map(|(at, word)| {
        let is_other = |c: char| !c.is_ascii_digit();
        let nth = path[..at].trim_end_matches(['-', '_']).rsplit(is_other).next()?.parse().ok()?;
        let all = path[at + word.len()..].trim_start_matches(['-', '_']).split(is_other).next()?.parse().ok()?;
        (nth <= all).then_some((nth, all))
    })
}

/// A file that sums the run up says how many cases the others should hold.
fn fewer_than_summed_up(runs: &[Run]) -> Option<Check> {
    let found: usize = runs.iter().map(|file| file.trials).sum();
    runs.iter().filter(|file| file.trials == 0 && found > 0).find_map(|file| {
        let stated = file.summary.iter().find(|(name, ..)| name == "pass_rate")?.2.filter(|stated| *stated > found)?;
        let message = text!("gate-fewer-than-summary", path = file.path, stated, found);
        Some(Check::failed("complete", message, text!("gate-fewer-than-summary-help")))
    })
}

impl Check {
    pub fn missing_shard(message: String) -> Self {
        Self::failed("complete", message, text!("gate-shards-missing-help"))
    }
}

fn earlier_run(run: &Rulings) -> Option<Check> {
    let dated = || run.results.runs.iter().filter_map(|file| Some((file.started?, &file.path)));
    let ((from, earlier), (to, later)) = (dated().min()?, dated().max()?);
    let spread = match (&run.suite.rubric, run.suite.shards) {
        (Some(_), _) => SHEET_SPREAD,
        (None, Some(_)) => DECLARED_SHARD_SPREAD,
        (None, None) => SHARD_SPREAD,
    };
    (to.duration_since(from) > spread).then(|| {
        let [from, to] = [from, to].map(|time| time.strftime("%F %R").to_string());
        let message = text!("gate-earlier-run", earlier, from, later, to);
        let help = text!("gate-earlier-run-help");
        Check::failed("complete", message, help)
    })
}

/// The shards of two models are two runs, unless their rows tell them apart as variants.
fn other_model(run: &Rulings) -> Option<Check> {
    let (mut models, most) = (Vec::<&String>::new(), run.results.variants.len());
    for file in run.results.runs.iter().filter(|file| file.trials > 0) {
        if let [model] = &file.models[..]
            && !models.iter().any(|known| is_same_model(known, model))
        {
            models.push(model);
        }
    }
    (models.len() > most).then(|| {
        let message = text!("gate-other-model", models = shown(&listed(models, 5), 400));
        Check::failed("complete", message, text!("gate-other-model-help"))
    })
}

/// Several graders' sheets hold the same cases by design.
fn second_attempt(run: &Rulings) -> Option<Check> {
    let &(case, files) = run.results.in_two_files.as_ref().filter(|_| run.suite.rubric.is_none())?;
    let [one, other] = files.map(|file| run.results.runs.get(file as usize));
    let (one, other) = one.zip(other).filter(|(one, other)| one.id.is_none() || one.id != other.id)?;
    let message = text!(
        "gate-second-attempt",
        one = one.path,
        other = other.path,
        name = run.mention([&run.results.cases[case]])
    );
    let help = text!("gate-second-attempt-help");
    Some(Check::failed("complete", message, help))
}

/// `2 of 3` says nothing of cases that each ran once.
fn too_few_trials(run: &Rulings) -> Option<Check> {
    let share = run.suite.pass_trials?;
    let (variant, most) = run.by_gated_variant().into_iter().find_map(|(variant, cases)| {
        let real = cases.iter().filter(|one| !one.case.has(Marks::NEGATIVE_CONTROL));
        let most = real.map(|one| one.trials().total()).max()?;
        (most < share.n as usize).then_some((variant, most))
    })?;
    let message = text!("gate-too-few-trials", most, k = share.k, n = share.n);
    let help = text!("gate-too-few-trials-help", n = share.n);
    Some(Check::failed("complete", run.about(variant) + &message, help))
}

fn min_cases(run: &Rulings) -> Check {
    let failed = |message| Check::failed("min_cases", message, text!("gate-min-cases-help"));
    let cases = match run.cases.is_empty() {
        true => stated_cases(run),
        false => Some(run.counted().filter(|ruling| run.gated[ruling.case.variant()]).count()),
    };
    match (cases, run.suite.min_cases) {
        (Some(0), _) => failed(text!("gate-no-cases")),
        (Some(cases), Some(least)) if cases < least => failed(text!("gate-too-few-cases", cases, least)),
        (Some(cases), _) => Check::passed("min_cases", text!("gate-cases", cases)),
        (None, Some(_)) => Check::failed("min_cases", text!("gate-cases-unknown"), text!("gate-cases-unknown-help")),
        (None, None) => Check::passed("min_cases", text!("gate-only-means")),
    }
}

/// The least number of cases that files with no rows vouch for.
fn stated_cases(run: &Rulings) -> Option<usize> {
    let counts = run.results.runs.iter().map(|file| match file.summary.is_empty() {
        true => Some(0),
        false => file.summary.iter().filter_map(|(_, _, count)| *count).max(),
    });
    counts.sum()
}
