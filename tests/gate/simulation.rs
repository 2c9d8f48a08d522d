//! How often the baseline fails an unchanged run with five metrics, and what size of drop it catches.

use promptflow::evals::{Score, Trial, Verdict};
use promptflow::gate::{Baseline, Results, Rulings, Suite, SuiteReport, Tally, sign_flip_p_value};

const RUNS: usize = 400;
const METRICS: [&str; 5] = ["a", "b", "c", "d", "e"];

#[test]
fn p_values_count_every_flip_of_the_signs() {
    assert_eq!(sign_flip_p_value([0.1; 5]), 1.0 / 32.0);
    assert_eq!(sign_flip_p_value([0.3, 0.1, -0.2, 0.0]), 3.0 / 8.0);
    assert_eq!(sign_flip_p_value([]), 1.0);
    // With losses of one size it is the sign test, for which 20 of 30 gives 0.0494.
    assert!((sign_flip_p_value([[1.0; 10], [1.0; 10], [-1.0; 10]].concat()) - 0.0494).abs() < 0.002);
}

/// A case's chance of passing, and its true score on each metric.
type Truth = (f64, [f64; 5]);

fn run(suite: &Suite, cases: &[Truth], has_verdicts: bool, drop: f64, random: &mut fastrand::Rng) -> Results {
    let mut tally = Tally::new(suite);
    for (case, (chance, levels)) in cases.iter().enumerate() {
        let verdict = if has_verdicts { Verdict::of(random.f64() < *chance) } else { Verdict::Unjudged };
        let scores = METRICS.iter().zip(levels).map(|(name, level)| {
            // Three uniform draws make a bell with a standard deviation of 0.1.
            let noise = (random.f64() + random.f64() + random.f64() - 1.5) / 5.0;
            Score::new(*name, Some((level + noise - if *name == "a" { drop } else { 0.0 }).clamp(0.0, 1.0)))
        });
        // A hold-out case is not listed in the report, which only saves time here.
        tally.add(Trial { case: case as u128, verdict, holdout: true, scores: scores.collect(), ..Trial::default() });
    }
    tally.finish(Vec::new())
}

/// The percentage of pairs of runs in which the baseline fails, when one metric's true mean falls by `drop`.
fn failures(cases: usize, has_verdicts: bool, drop: f64, runs: usize) -> f64 {
    let bounds: serde_json::Map<_, _> =
        METRICS.map(|name| (name.into(), serde_json::json!({"min": 0.5}))).into_iter().collect();
    let suite: Suite = serde_json::from_value(serde_json::json!({"metrics": bounds})).unwrap();
    let (mut random, today) = (fastrand::Rng::with_seed(1), jiff::civil::date(2027, 1, 1));
    let mut fails = || {
        let truth = |case| {
            let chance = [[1.0; 7].as_slice(), &[0.0], &[0.3 + 0.6 * random.f64(); 2]].concat()[case % 10];
            (chance, METRICS.map(|_| 0.6 + 0.35 * random.f64()))
        };
        let cases: Vec<Truth> = (0..cases).map(truth).collect();
        let [before, after] = [0.0, drop].map(|drop| run(&suite, &cases, has_verdicts, drop, &mut random));
        let run = Rulings::new(&before, &suite, today);
        let mut report = SuiteReport::default();
        Baseline { run, source: String::new(), cases_edited: false, unrun_tests: &[], spent: &[], is_replaced: false }
            .compare(&Rulings::new(&after, &suite, today), &mut report);
        !report.passed
    };
    (0..runs).filter(|_| fails()).count() as f64 * 100.0 / runs as f64
}

#[test]
fn five_metrics_seldom_fail_an_unchanged_run_and_the_docs_give_the_power() {
    let mut table = String::new();
    for cases in [20, 50, 100] {
        for (has_verdicts, kind) in [(false, "Scores only"), (true, "Scores and verdicts")] {
            let unchanged = failures(cases, has_verdicts, 0.0, RUNS);
            assert!(unchanged <= 5.0, "{cases} cases, {kind}: {unchanged}%");
            let [five, ten, fifteen] = [0.05, 0.1, 0.15].map(|drop| failures(cases, has_verdicts, drop, RUNS / 8));
            table += &format!("| {cases} | {kind} | {unchanged:.1}% | {five:.0}% | {ten:.0}% | {fifteen:.0}% |\n");
        }
    }
    assert!(include_str!("../../docs/baselines.md").replace('\r', "").contains(&table), "\n{table}");
}
