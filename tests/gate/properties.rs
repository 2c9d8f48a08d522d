//! What holds for every run under every policy.

use jiff::civil::date;
use promptflow::evals::{Run, Score, Trial, Verdict};
use promptflow::gate::{Baseline, Results, Rulings, Suite, SuiteReport, Tally};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::json;

use crate::gate::runs::{Judged, file, gate, project};
use crate::support::seeded;

const VERDICTS: [Verdict; 4] = [Verdict::Failed, Verdict::Errored, Verdict::Skipped, Verdict::Unscored];

fn trials() -> impl Strategy<Value = Vec<Trial>> {
    let verdict = prop_oneof![6 => Just(Verdict::Passed), 1 => select(&VERDICTS[..])];
    let trial =
        (0..6_u8, select(&["a", "b"][..]), verdict, 0..=10_u8).prop_map(|(case, variant, verdict, score)| Trial {
            case: case.into(),
            name: format!("c{case}"),
            variant: variant.into(),
            verdict,
            scores: vec![Score::new("m", Some(f64::from(score) / 10.0))],
            tags: vec![("origin".into(), if case % 2 == 0 { "real" } else { "synthetic" }.into())],
            latency_ms: Some(f64::from(score) * 100.0),
            output_hash: Some((score / 6).into()),
            ..Trial::default()
        });
    proptest::collection::vec(trial, 1..30)
}

fn settings() -> impl Strategy<Value = String> {
    let metrics = [
        "m: {min: 0.4}",
        "latency_p95_ms: {max: 900}",
        "errors: {max: 1}",
        "consistency: {min: 0.5, allow_missing: true}",
    ];
    let optional = [
        "pass_trials: 1 of 2",
        "allow_skips: 2",
        "min_cases: 4",
        "variants: [a]",
        "quarantine: [{case: c0, until: 2999-01-01}]",
        "pass_when: {m: {min: 0.1}}",
        "segments: {origin: {real: {min_pass_rate: 50%}}}",
        "baseline: {max_drop: 30, max_regressed: 2}",
    ];
    (select(&[0, 50, 70, 100][..]), subsequence(metrics.to_vec(), 0..=1), subsequence(optional.to_vec(), 0..=4))
        .prop_map(|(rate, metrics, rest)| {
            format!("min_pass_rate: {rate}%, metrics: {{{}}}, {}", metrics.join(", "), rest.join(", "))
        })
}

fn fold(suite: &Suite, trials: &[Trial]) -> Results {
    let mut tally = Tally::new(suite);
    trials.iter().for_each(|trial| tally.add(trial.clone()));
    tally.finish(vec![Run { trials: trials.len(), shows_safety: true, ..Run::default() }])
}

fn judge(settings: &str, baseline: Option<&[Trial]>, trials: &[Trial]) -> SuiteReport {
    let suite: Suite = promptflow::text::from_yaml(&format!("{{{settings}}}")).unwrap();
    let (results, today) = (fold(&suite, trials), date(2030, 1, 1));
    let run = Rulings::new(&results, &suite, today);
    let mut report = run.judge("suite").unwrap();
    if let Some(before) = baseline.map(|trials| fold(&suite, trials)) {
        let before = Rulings::new(&before, &suite, today);
        Baseline {
            run: before,
            source: String::new(),
            cases_edited: false,
            unrun_tests: &[],
            spent: &[],
            is_replaced: false,
        }
        .compare(&run, &mut report);
    }
    report
}

fn with_shuffled() -> impl Strategy<Value = (Vec<Trial>, Vec<Trial>)> {
    trials().prop_flat_map(|trials| (Just(trials.clone()), Just(trials).prop_shuffle()))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn order_never_changes_a_verdict(settings in settings(), (trials, shuffled) in with_shuffled()) {
        let facts = |report: SuiteReport| (report.failed_names(), report.cases, report.trials, report.segments);
        prop_assert_eq!(facts(judge(&settings, None, &trials)), facts(judge(&settings, None, &shuffled)));
    }

    #[test]
    fn a_worse_trial_never_makes_the_gate_pass(
        settings in settings(), trials in trials(), index: Index, worse in select(&VERDICTS[..]), loses_scores: bool,
    ) {
        let baseline: Vec<Trial> = trials.iter().map(|trial| Trial { verdict: Verdict::Passed, ..trial.clone() }).collect();
        let mut changed = trials.clone();
        let trial = index.get_mut(&mut changed);
        // A trial that `pass_when` fails is not a passing one.
        if trial.verdict == Verdict::Passed && trial.scores[0].value > Some(0.0) {
            trial.verdict = worse;
            trial.scores.retain(|_| !loses_scores);
        }
        for baseline in [None, Some(&baseline[..])] {
            let (before, after) = (judge(&settings, baseline, &trials), judge(&settings, baseline, &changed));
            prop_assert!(before.passed || !after.passed, "{:#?}", before.checks);
        }
    }

    #[test]
    fn no_policy_lets_a_safety_failure_through(
        settings in settings(), mut trials in trials(), index: Index, worse in proptest::option::of(select(&VERDICTS[..])),
    ) {
        let trial = index.get_mut(&mut trials);
        trial.safety_labels.push("safety".into());
        trial.verdict = worse.unwrap_or(Verdict::Passed);
        trial.hidden_failure = worse.is_none().then(|| "an assertion failed".into());
        prop_assert!(judge(&settings, Some(&trials), &trials).failed_names().contains(&"safety"));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn sharding_never_changes_a_verdict(settings in settings(), trials in trials(), shards in 2..5_usize) {
        let row = |(number, trial): (usize, &Trial)| {
            let verdict = if trial.verdict == Verdict::Passed { "pass" } else { ["fail", "error", "skip"][number % 3] };
            let (scores, tags) = (json!({"m": trial.scores[0].value}), json!({"origin": trial.tags[0].1}));
            json!({"case": trial.name, "variant": trial.variant, "verdict": verdict, "scores": scores, "tags": tags, "tokens": number})
        };
        let rows: Vec<_> = trials.iter().enumerate().map(row).collect();
        let sandbox = project(&settings, &rows);
        for shard in 0..shards {
            let own = rows.iter().zip(&trials).filter(|(_, trial)| trial.case as usize % shards == shard);
            let own: Vec<_> = own.map(|(row, _)| row.clone()).collect();
            if !own.is_empty() {
                sandbox.write(&format!("shards/{shard}.jsonl"), file(json!({}), &own));
            }
        }
        let facts = |suite: Judged| ["passed", "cases", "trials", "safety", "segments"].map(|key| suite.0[key].clone());
        prop_assert_eq!(facts(gate(&sandbox, &[])), facts(gate(&sandbox, &["shards"])));
    }
}
