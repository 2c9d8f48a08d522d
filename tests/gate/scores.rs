//! Scores, cost and latency against a baseline, and regressions that are accepted.

use serde_json::{Value, json};

use crate::gate::runs::*;

fn compare(settings: &str, before: &[Value], after: &[Value]) -> Judged {
    let rate = if after[0]["verdict"].is_null() { "" } else { "min_pass_rate: 0, " };
    let sandbox = project(&format!("{rate}{settings}"), after);
    sandbox.write("base.jsonl", file(json!({}), before));
    gate(&sandbox, &["--baseline", "base.jsonl"])
}

/// A case with no verdict for each value of `m`.
fn scored(values: impl IntoIterator<Item = f64>) -> Vec<Value> {
    values.into_iter().enumerate().map(|(n, value)| json!({"case": format!("c{n}"), "scores": {"m": value}})).collect()
}

fn around(mean: f64, cases: u32) -> Vec<Value> {
    scored((0..cases).map(|n| mean + f64::from(n % 3) / 100.0))
}

#[test]
fn a_bounded_score_fails_when_it_moves_the_wrong_way() {
    let (high, low) = (around(0.96, 21), around(0.8, 21));
    compare("metrics: {m: {min: 0.5}}", &high, &low)
        .fails("baseline", "m fell from 0.97 to 0.81, which is more than noise: 21 of 21 cases got worse")
        .has("/baseline/scores/0/worse", json!(21));
    compare("metrics: {m: {min: 0.5}}", &low, &high).passes();
    compare("metrics: {m: {max: 1}}", &low, &high).fails("baseline", "m rose from 0.81 to 0.97");
    compare("metrics: {m: {max: 1}}", &high, &low).passes();
    compare("pass_when: {m: {min: 0.5}}", &high, &low).fails("baseline", "m fell");
    compare("metrics: {m: {min: 0.5, max: 1}}", &high, &low).passes().notes("its change was not tested");
}

#[test]
fn a_change_must_be_both_real_and_large_enough() {
    let bound = "metrics: {m: {min: 0.5}}";
    compare(bound, &around(0.96, 3), &around(0.8, 3)).passes();
    compare(bound, &around(0.96, 99), &around(0.95, 99)).passes();
    compare("metrics: {m: {min: 0.5, min_change: 0.01}}", &around(0.96, 99), &around(0.95, 99))
        .fails("baseline", "m fell");
    compare("metrics: {m: {min: 0.5, min_change: 20%}}", &around(0.96, 99), &around(0.8, 99)).passes();
}

#[test]
fn a_limit_holds_whatever_the_noise() {
    let with = |limit| compare(&format!("metrics: {{m: {{{limit}}}}}"), &scored([0.8]), &scored([0.7]));
    with("max_drop: 0.1").passes();
    with("max_drop: 12.5%").passes();
    with("max_increase: 0").passes();
    with("max_drop: 0.09").fails("baseline", "by 0.1, where its `max_drop` is 0.09");
    with("max_drop: 12%").fails("baseline", "by 12.5%");
    refuses(&project("metrics: {m: {max_drop: -1}}", &scored([0.7])), &["gate"], "not a limit on a change");
}

#[test]
fn a_limit_with_nothing_to_compare_is_no_pass_for_scores_alone() {
    judge("metrics: {m: {max_drop: 0.1}}", &scored([0.1])).fails("baseline", "nothing was judged");
    judge("metrics: {m: {min: 0, max_drop: 0.1}}", &scored([0.1])).passes().notes("no baseline yet");
    judge("metrics: {n: {max_drop: 0.1}}", &cases("P", json!({"scores": {"m": 1}}))).fails("metric", "`n`");
}

#[test]
fn cost_tokens_and_latency_can_be_limited() {
    let run = |trials, size: f64| cases(trials, json!({"cost": size / 100.0, "tokens": size, "latency_ms": size}));
    for name in ["cost", "cost_total", "cost_mean", "tokens", "tokens_total", "latency", "latency_p95_ms"] {
        let limit = format!("metrics: {{{name}: {{max_increase: 50%}}}}");
        compare(&limit, &run("P P", 10.0), &run("P P", 100.0)).fails("baseline", "by 900.0%");
        compare(&limit, &run("P P", 10.0), &run("P P P P", 15.0)).passes();
        compare(&limit, &run("P P", 10.0), &plain("P P")).fails("metric", "has no values");
    }
    compare("", &run("P", 10.0), &run("P", 30.0)).passes().notes("cost_mean is 3 times the baseline's");
    compare("", &run("P", 10.0), &run("P", 100.0)).fails("baseline", "which is 10 times the baseline's");
    compare("metrics: {cost: {max_increase: 1000%}}", &run("P", 10.0), &run("P", 100.0)).passes();
}

#[test]
fn variants_and_segments_are_compared_apart() {
    let run = |key: &str, a: f64, b: f64| {
        let rows = |name: &str, value: f64| {
            let row = |n| json!({"case": format!("{name}{n}"), "scores": {"m": value}});
            let mut rows: Vec<Value> = (0..12).map(row).collect();
            rows.iter_mut().for_each(|row| row[key] = if key == "tags" { json!({"lang": name}) } else { json!(name) });
            rows
        };
        [rows("a", a), rows("b", b)].concat()
    };
    compare("metrics: {m: {min: 0}}", &run("variant", 0.9, 0.5), &run("variant", 0.5, 0.9))
        .fails("baseline", "a: m fell");
    let by_segment = "segments: {lang: {'*': {metrics: {m: {min: 0}}}}}";
    compare(by_segment, &run("tags", 0.9, 0.5), &run("tags", 0.5, 0.9)).fails("baseline", "lang a: m fell");
}

const ACCEPTED: &str = "baseline: {max_regressed: 0, accepted: [{case: c1, reason: a cheaper model}]}";

#[test]
fn an_accepted_regression_passes_and_still_counts_against_the_rate() {
    compare(ACCEPTED, &plain("PPP PPP"), &plain("PPP FFF"))
        .passes()
        .has("/cases/passed", json!(1))
        .has("/baseline/accepted", json!([{"name": "c1", "reason": "a cheaper model"}]));
    compare(ACCEPTED, &plain("P P"), &plain("F F")).fails("baseline", "1 case regressed, and 0 may: c0");
    compare(ACCEPTED, &plain("P P"), &plain("P P")).passes().notes("did not regress");
    let risky = |trials| cases(trials, json!({"tags": ["safety"]}));
    compare(ACCEPTED, &risky("P P"), &risky("P F")).also_fails("baseline", "c1").notes("no effect on a safety case");
    let limit = "metrics: {m: {max_drop: 0.1}}, baseline: {accepted: [{case: c1, reason: expected}]}";
    compare(limit, &scored([0.9, 0.9]), &scored([0.9, 0.1])).passes();
}

#[test]
fn an_entry_that_the_base_already_has_is_spent() {
    let sandbox = project(&format!("min_pass_rate: 0, {ACCEPTED}"), &plain("P P"));
    sandbox.commit("base");
    sandbox.write("run.jsonl", file(json!({}), &plain("P F")));
    gate(&sandbox, &["--base", "main"]).fails("baseline", "c1").notes("already let this case through once");
}

#[test]
fn an_entry_that_the_recorded_baseline_had_is_spent() {
    let sandbox = project("min_pass_rate: 0", &[]);
    let run =
        |number: u32, trials| sandbox.write("run.jsonl", file(json!({}), &cases(trials, json!({"output": number}))));
    run(1, "P P");
    assert_eq!(sandbox.run(&["record"]).code, 0);
    sandbox.write("promptflow.yaml", config(&format!("min_pass_rate: 0, {ACCEPTED}")));
    for (number, trials) in [(2, "P F"), (3, "P P")] {
        run(number, trials);
        gate(&sandbox, &[]).passes();
        assert_eq!(sandbox.run(&["record"]).code, 0);
    }
    run(4, "P F");
    gate(&sandbox, &[]).fails("baseline", "c1").notes("already let this case through once");
}

#[test]
fn outputs_that_changed_and_still_pass_are_counted() {
    let run = |outputs: [&str; 3], last| {
        let rows = outputs.iter().zip(["P", "P", last]).enumerate();
        rows.flat_map(|(n, (output, trial))| case(&format!("c{n}"), trial, json!({"output": output})))
            .collect::<Vec<_>>()
    };
    compare("", &run(["a", "b", "c"], "P"), &run(["a", "B", "C"], "F"))
        .has("/baseline/outputs", json!({"compared": 2, "changed": 1}));
}

#[test]
fn cases_that_flip_between_recorded_runs_are_listed() {
    let sandbox = project("min_pass_rate: 0, baseline: none", &[]);
    for (run, trials) in ["P P P", "F P E", "P F P"].into_iter().enumerate() {
        sandbox.write("run.jsonl", file(json!({}), &cases(trials, json!({"output": run.to_string()}))));
        assert!(run == 2 || sandbox.run(&["record"]).code == 0);
    }
    gate(&sandbox, &[]).has("/flaky", json!([{"name": "c0", "passed": [true, false, true]}]));
}

#[test]
fn a_limit_that_could_never_fail_does_not_pass() {
    compare("metrics: {m: {max_drop: 5}}", &around(0.9, 3), &around(0.1, 3)).fails("baseline", "no score from 0 to 1");
    compare("metrics: {m: {max_drop: 5}}", &around(90.0, 3), &around(88.0, 3)).passes();
    refuses(&project("metrics: {error_rate: {max: 5}}", &plain("P")), &["gate"], "write `5%` or `0.05`");
    let costing = |cost| cases("P", json!({"cost": cost}));
    compare("metrics: {cost: {max_drop: 20%}}", &costing(1), &costing(100)).fails("baseline", "100 times");
}

#[test]
fn a_measure_in_a_segment_is_refused_with_its_place() {
    let rows = cases("P", json!({"cost": 1, "tags": {"category": "billing"}}));
    judge("segments: {category: {billing: {metrics: {cost_mean: {max: 2}}}}}", &rows).fails("segment", "whole variant");
}
