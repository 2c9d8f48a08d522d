//! Two drops in a row, each too small for the baseline's test, are a slide.

use std::collections::BTreeMap;

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::history::History;
use crate::error::Result;
use crate::gate::{
    Case, Check, EventKind, Marks, Results, Ruling, Rulings, Share, Standing, SuiteReport, TrendPoint, figure, listed,
    pair, percent,
};
use crate::order::Order;
use crate::text;

/// A drop of more than so many points counts.
const DROP_POINTS: usize = 5;
const NAMED: usize = 4;
/// How many runs before the latest passing one are looked through again.
const MERGED_RUNS: usize = 20;

/// Looks through the recorded runs and this one, back to the last logged investigation.
pub fn check(history: &History, current: &Rulings) -> Result<Option<Check>> {
    let (suite, today) = (current.suite, current.today);
    let mut runs = history.runs();
    runs.retain(|(record, _)| record.files.iter().all(|file| file.interrupted.is_none()));
    let is_recorded = runs.iter().any(|(record, _)| record.is_of(&current.results.runs));
    if runs.len() + usize::from(!is_recorded) < 3 {
        return Ok(None);
    }
    let investigations = suite.log.iter().filter(|event| event.kind == EventKind::Investigation && event.date <= today);
    let answered = investigations.map(|event| event.date).max();
    let is_open = |date: Date| answered.is_none_or(|answered| answered < date);

    // A record that passed has looked through those before it, but for any that a merge brought since.
    let looked_at = runs.iter().rposition(|(record, _)| record.passed).unwrap_or(0).saturating_sub(MERGED_RUNS);
    let first = runs.iter().position(|(record, _)| is_open(record.date)).unwrap_or(runs.len()).max(looked_at);
    let mut window = Vec::new();
    for (record, _) in runs.iter().skip(first.saturating_sub(2)).filter(|_| first < runs.len()) {
        let results = record.results()?;
        if is_outage(&results) {
            continue;
        }
        window.push((record.date, results));
        if let [.., (from, one), (_, two), (to, three)] = &window[..] {
            let [one, two, three] = [one, two, three].map(|results| Rulings::new(results, suite, today));
            if let Some(check) = slide(&one, &two, &three, &text!("evidence-from-to", from, to)) {
                return Ok(Some(check));
            }
            drop((one, two, three));
            window.remove(0);
        }
    }
    // An investigation cannot be dated after a run that CI makes anew each day, so one after the first drop serves.
    if let ([(from, one), (_, two)], false) = (&window[..], is_recorded) {
        let [one, two] = [one, two].map(|results| Rulings::new(results, suite, today));
        if let Some(check) = slide(&one, &two, current, &text!("evidence-from-to-now", from)) {
            return Ok(Some(check));
        }
    }
    Ok(Some(Check::passed("trend", text!("evidence-no-slide", points = DROP_POINTS))))
}

/// A run in which most cases got no answer says nothing of the prompt.
fn is_outage(results: &Results) -> bool {
    let is_unanswered = |case: &&Case| case.trials.errored as usize == case.trials.total() || case.has(Marks::OUTAGE);
    results.cases.iter().filter(is_unanswered).count() * 2 > results.cases.len()
}

/// The failed check, where the pass rate of the cases that all three runs have dropped twice.
fn slide<'a>(one: &Rulings<'a>, two: &Rulings<'a>, three: &Rulings<'a>, when: &str) -> Option<Check> {
    let earlier: FxHashMap<_, _> = pair(one, two).common.into_iter().map(|(a, b)| (std::ptr::from_ref(b), a)).collect();
    let is_judged = |ruling: &&Ruling| matches!(ruling.standing, Standing::Passed | Standing::NotPassed(_));
    let shared =
        pair(two, three).common.into_iter().filter_map(|(b, c)| Some([*earlier.get(&std::ptr::from_ref(b))?, b, c]));
    let shared: Vec<[&Ruling; 3]> =
        shared.filter(|case| case.iter().all(is_judged) && three.gated[case[2].case.variant()]).collect();
    let shares = [0, 1, 2].map(|run| shared.iter().map(|case| case[run].passed()).collect::<Share>());
    let drops = |from: Share, to: Share| from.passed.saturating_sub(to.passed) * 100 > DROP_POINTS * from.total;
    if !(drops(shares[0], shares[1]) && drops(shares[1], shares[2])) {
        return None;
    }
    let [a, b, c] = shares.map(|share| percent(share.rate().unwrap_or(0.0)));
    let mut message = text!("evidence-slide", when, a, b, c, count = shared.len());
    let named = |fell: Vec<String>| (!fell.is_empty()).then(|| listed(fell, NAMED));
    message.extend(named(axes(three, &shared)).map(|names| text!("evidence-slide-axes", names)));
    message.extend(named(segments(three, &shared)).map(|names| text!("evidence-slide-segments", names)));
    let fell = shared.iter().filter(|case| !case[2].passed() && (case[0].passed() || case[1].passed()));
    message += &text!("evidence-slide-cases", names = three.mention(fell.map(|case| case[2].case)));
    let help = text!("evidence-slide-help");
    Some(Check::failed("trend", message, help))
}

fn axes(run: &Rulings, shared: &[[&Ruling; 3]]) -> Vec<String> {
    let axes = run.suite.rubric.iter().flat_map(|rubric| rubric.axes.iter().enumerate());
    steepest(axes.map(|(axis, name)| {
        let grade = |ruling: &Ruling| ruling.grades.as_ref()?.axes[axis];
        let graded = shared.iter().filter_map(|case| grade(case[0]).zip(grade(case[2])));
        (name.clone(), graded.fold((0.0, 0.0), |sum, (from, to)| (sum.0 + from, sum.1 + to)))
    }))
}

fn segments(run: &Rulings, shared: &[[&Ruling; 3]]) -> Vec<String> {
    let mut passes = BTreeMap::<_, (f64, f64)>::new();
    for [first, _, last] in shared {
        for segment in run.results.labels_of(last.case) {
            let (from, to) = passes.entry(segment).or_default();
            *from += f64::from(first.passed());
            *to += f64::from(last.passed());
        }
    }
    steepest(passes.into_iter().map(|((key, value), passes)| (format!("{key} {value}"), passes)))
}

/// Those that fell, the furthest first.
fn steepest(moves: impl Iterator<Item = (String, (f64, f64))>) -> Vec<String> {
    let mut fell: Vec<_> = moves.filter(|(_, (from, to))| to < from).collect();
    fell.order_by(|(_, a), (_, b)| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
    fell.into_iter()
        .map(|(name, (from, to))| text!("evidence-fell", name, from = figure(from), to = figure(to)))
        .collect()
}

/// The recorded runs, and then this one unless it is among them. Empty where nothing is recorded.
pub fn points(history: &History, current: &Rulings, report: &SuiteReport) -> Vec<TrendPoint> {
    let runs = history.runs();
    let recorded = runs.iter().map(|(first, last)| TrendPoint {
        date: first.date,
        label: last.release.clone().or(first.release.clone()),
        cases: last.cases,
        passed: last.passed,
    });
    let is_new = !runs.is_empty() && !runs.iter().any(|(record, _)| record.is_of(&current.results.runs));
    let this = TrendPoint {
        date: current.today,
        label: Some(text!("evidence-this-run")),
        cases: report.cases,
        passed: report.passed,
    };
    recorded.chain(is_new.then_some(this)).collect()
}
