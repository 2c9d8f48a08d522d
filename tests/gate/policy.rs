use serde_json::{Value, json};

use crate::gate::runs::*;
use crate::support::Sandbox;

fn scored(values: &[Option<f64>]) -> Vec<Value> {
    let row = |(n, value)| json!({"case": format!("c{n}"), "scores": {"similarity": value}});
    values.iter().enumerate().map(row).collect()
}

#[test]
fn every_case_must_pass_by_default() {
    judge("", &passing(3, 0)).passes();
    judge("", &passing(199, 1)).fails("pass_rate", "199 of 200 (99.5%) passed, 95% interval 97.2% to 99.9%");
}

#[test]
fn a_threshold_has_three_spellings_and_is_met_exactly() {
    for rate in ["90%", "90", "0.9"] {
        judge(&format!("min_pass_rate: {rate}"), &passing(9, 1)).passes();
        gate(&project("", &passing(9, 1)), &["--min-pass-rate", rate]).passes();
        judge(&format!("min_pass_rate: {rate}"), &passing(899, 101)).fails("pass_rate", "needs 90%");
    }
    judge("min_pass_rate: 57%", &passing(57, 43)).passes();
    judge("min_pass_rate: 1", &passing(9, 1)).fails("pass_rate", "needs 100%");
    for rate in ["101", "-1", "NaN", "most"] {
        refuses(&project("", &passing(1, 0)), &["gate", &format!("--min-pass-rate={rate}")], "is not a rate");
    }
}

#[test]
fn errors_and_skips_stay_in_the_denominator() {
    judge("min_pass_rate: 50%", &plain("P E S S")).fails("pass_rate", "1 of 4").has("/trials/skipped", json!(2));
}

#[test]
fn skips_are_left_out_only_up_to_their_number() {
    judge("allow_skips: 2", &plain("P PS S")).passes().has("/cases", json!({"total": 2, "passed": 2}));
    judge("allow_skips: 2", &plain("P PS S S")).fails("pass_rate", "1 of 4").notes("none is left out");
    judge("allow_skips: 2", &plain("S S")).also_fails("min_cases", "no cases");
}

#[test]
fn k_of_n_is_a_share_of_the_trials() {
    judge("pass_trials: 2 of 3", &plain("PPF PEP PPPPFF P")).passes();
    judge("pass_trials: 2 of 3", &plain("PFF PF PPFFF PPP")).fails("pass_rate", "1 of 4");
}

#[test]
fn a_quarantine_ends_after_its_date() {
    let sandbox = project("quarantine: [{case: c1, until: 2020-03-01}]", &plain("P F"));
    gate(&sandbox, &["--today", "2020-03-01"]).passes().notes("quarantined until 2020-03-01");
    gate(&sandbox, &["--today", "2020-03-02"]).fails("pass_rate", "1 of 2").notes("the quarantine ended");
}

#[test]
fn each_variant_must_meet_the_threshold_unless_some_are_named() {
    let rows = [cases("P P P P", json!({"variant": "large"})), cases("P P F F", json!({"variant": "small"}))].concat();
    judge("min_pass_rate: 75%", &rows).fails("pass_rate", "small: 2 of 4");
    judge("min_pass_rate: 75%, variants: [large]", &rows).passes();
    judge("variants: [large, huge]", &rows).fails("pass_rate", "the results have: large, small");
}

#[test]
fn too_few_cases_fail() {
    judge("min_cases: 3", &plain("P P P")).passes();
    judge("min_cases: 3", &plain("PPP PPP")).fails("min_cases", "2 cases, and needs 3");
    judge("min_pass_rate: 0%", &[]).fails("min_cases", "no cases");
}

#[test]
fn shards_merge_and_a_missing_one_fails() {
    let (one, two) = (file(json!({}), &case("a", "P", json!({}))), file(json!({}), &case("b", "P", json!({}))));
    let sandbox =
        Sandbox::with(&[("out/1.jsonl", &one), ("out/2.jsonl", &two), ("out/copy.jsonl", &two), ("out/README.md", "")]);
    gate(&sandbox, &["out"]).passes().has("/trials/total", json!(2));
    refuses(&sandbox, &["gate", "out/1.jsonl", "out/3.jsonl"], "out/3.jsonl: there is no results file here");
    sandbox.write("promptflow.yaml", "gate: {s: {results: 'out/*.jsonl', shards: 3}}");
    gate(&sandbox, &[]).fails("complete", "2 of 3 expected shards").has("/complete", json!(true));
    sandbox.write("promptflow.yaml", "gate: {s: {results: [out/1.jsonl, out/3.jsonl]}}");
    gate(&sandbox, &[]).fails("complete", "nothing matches out/3.jsonl");
    sandbox.write("out/3.jsonl", file(json!({}), &[]));
    gate(&sandbox, &[]).fails("min_cases", "out/3.jsonl has no cases");
}

#[test]
fn scores_need_a_threshold() {
    let sandbox = project("", &scored(&[Some(0.7), Some(0.9)]));
    for flags in [&[][..], &["--min-pass-rate", "0%"], &["--metric", "errors<=0"]] {
        refuses(&sandbox, &[&["gate"], flags].concat(), "its metrics are: similarity");
    }
    gate(&sandbox, &["--metric", "similarity>=0.8"]).passes().has("/pass_rate", Value::Null);
    gate(&sandbox, &["--metric", "similarity<=0.79"]).fails("metric", "similarity is 0.8; needs at most 0.79");
    gate(&sandbox, &["--metric", "similarity>=0.8", "--min-pass-rate", "50%"]).fails("pass_rate", "no verdicts");
    gate(&sandbox, &["--metric", "similar>=0"]).fails("metric", "the results have: similarity");
}

#[test]
fn a_file_of_means_is_judged_by_its_own_threshold() {
    let sandbox = project("", &plain("P"));
    let means = json!({"project_name": "bot", "experiment_name": "main", "scores": {"correct": {"score": 0.5}}});
    sandbox.write("means.jsonl", format!("{means}\n"));
    refuses(&sandbox, &["gate", "run.jsonl", "means.jsonl"], "means.jsonl: it has no verdicts");
    gate(&sandbox, &["run.jsonl", "means.jsonl", "--metric", "correct>=0.6"]).fails("metric", "correct is 0.5");
    gate(&sandbox, &["means.jsonl", "--metric", "correct>=0.5"]).passes();
    gate(&sandbox, &["means.jsonl", "--metric", "correct>=0.5", "--min-cases", "1"]).fails("min_cases", "do not say");
}

#[test]
fn a_bound_on_each_trial_gives_verdicts_and_overturns_no_failure() {
    let settings = "pass_when: {similarity: {min: 0.8}}";
    judge(settings, &scored(&[Some(0.8), Some(0.79), None]))
        .fails("pass_rate", "1 of 3")
        .has("/trials/unscored", json!(1));
    judge(settings, &cases("P F", json!({"scores": {"similarity": 0.9}}))).fails("pass_rate", "1 of 2");
    judge(settings, &plain("P")).fails("metric", "no case has the metric `similarity`");
}

#[test]
fn rows_without_a_verdict_do_not_pass_beside_those_with_one() {
    let rows = [scored(&[Some(0.9); 3]), case("judged", "P", json!({"scores": {"similarity": 0.9}}))].concat();
    judge("metrics: {similarity: {min: 0.5}}", &rows).fails("pass_rate", "1 of 4");
}

#[test]
fn a_gated_metric_must_have_every_value() {
    let rows = scored(&[Some(0.9), None]);
    judge("metrics: {similarity: {min: 0.5}}", &rows).fails("metric", "no value for 1 of 2 cases");
    judge("metrics: {similarity: {min: 0.5, allow_missing: true}}", &rows).passes();
    let one_repeat_errored = [case("a", "PP", json!({"scores": {"m": 1}})), case("a", "E", json!({}))].concat();
    judge("min_pass_rate: 0, metrics: {m: {min: 1}}", &one_repeat_errored).fails("metric", "no value for 1 of 1 case");
}

#[test]
fn rounding_never_hides_a_miss() {
    judge("metrics: {similarity: {min: 0.8}}", &scored(&[Some(0.7999)]))
        .fails("metric", "is 0.7999; needs at least 0.8");
}

#[test]
fn measures_are_worked_out_from_the_trials() {
    let row = |n: u32| {
        let (verdict, format) = (if n == 1 { "error" } else { "pass" }, n > 2);
        json!({"case": (n % 10).to_string(), "verdict": verdict, "latency_ms": n * 100, "tokens": 10, "cost": 0.25, "format_valid": format})
    };
    let sandbox = project("min_pass_rate: 0", &(1..=20).map(row).collect::<Vec<_>>());
    let exact = [
        ("latency_p95_ms", 1900.0),
        ("latency_p50_ms", 1000.0),
        ("latency_max_ms", 2000.0),
        ("latency_mean_ms", 1050.0),
        ("tokens_total", 200.0),
        ("cost_mean", 0.25),
        ("errors", 1.0),
        ("error_rate", 0.05),
        ("format_validity", 0.9),
        ("consistency", 0.9),
    ];
    for (name, value) in exact {
        gate(&sandbox, &["--metric", &format!("{name}<={value}"), "--metric", &format!("{name}>={value}")]).passes();
        gate(&sandbox, &["--metric", &format!("{name}<={}", value * 0.99)]).fails("metric", name);
    }
    judge("metrics: {cost_total: {max: 1}}", &plain("P")).fails("metric", "cost_total has no values");
}

#[test]
fn segments_have_thresholds_of_their_own() {
    let tagged =
        |name, trials, origin| case(name, trials, json!({"tags": {"origin": origin}, "scores": {"m": trials == "P"}}));
    let rows =
        [tagged("a", "P", "real"), tagged("b", "P", "Ｒeal"), tagged("c", "F", "synthetic"), case("d", "P", json!({}))]
            .concat();
    let with = |segments: &str| judge(&format!("min_pass_rate: 75%, segments: {segments}"), &rows);
    let shares = json!({"(none)": {"total": 1, "passed": 1}, "real": {"total": 2, "passed": 2}, "synthetic": {"total": 1, "passed": 0}});
    with("{}").passes().has("/segments/origin", shares);
    with("{origin: {real: {min_pass_rate: 100%, metrics: {m: {min: 1}}}}}").passes();
    with("{origin: {'*': {min_pass_rate: 30%}}}").fails("segment", "origin synthetic: 0 of 1");
    with("{origin: {synthetic: {metrics: {m: {min: 0.5}}}}}").fails("segment", "m is 0");
    with("{origin: {real: {min_cases: 3}}}").fails("segment", "2 cases, and needs 3");
    with("{origin: {public: {}}}").fails("segment", "the results have: (none), real, synthetic");
    with("{language: {}}").fails("segment", "the results have: origin");
}

#[test]
fn cached_responses_fail_only_a_scheduled_run() {
    let sandbox = project("", &cases("P P", json!({"cached": true})));
    gate(&sandbox, &[]).passes().has("/trials/cached", json!(2));
    gate(&sandbox, &["--scheduled"]).fails("stale", "2 responses came from a cache");
}

#[test]
fn a_negative_control_must_be_seen_to_fail() {
    let with = |trials| judge("", &[plain("P"), case("broken", trials, json!({"control": true}))].concat());
    with("F").passes().has("/cases/total", json!(1));
    with("FP").fails("controls", "1 of 1 negative control passed: broken");
    with("E").fails("controls", "got no verdict");
}

#[test]
fn files_go_to_the_named_suite_or_the_only_one() {
    let sandbox = project("min_pass_rate: 50%", &plain("P F"));
    gate(&sandbox, &["run.jsonl"]).passes().has("/name", json!("support"));
    gate(&sandbox, &["--min-pass-rate", "60%"]).fails("pass_rate", "needs 60%");
    sandbox.write(
        "promptflow.yaml",
        "gate: {loose: {results: run.jsonl, min_pass_rate: 0.5}, strict: {results: run.jsonl}}",
    );
    assert_eq!(sandbox.json(&["gate"])["suites"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.run(&["gate"]).code, 1);
    gate(&sandbox, &["run.jsonl", "--suite", "loose"]).passes();
    refuses(&sandbox, &["gate", "run.jsonl"], "--suite: loose, strict");
    refuses(&sandbox, &["gate", "--suite", "strikt"], "Did you mean `strict`?");
}

#[test]
fn nothing_to_judge_is_no_pass() {
    refuses(&Sandbox::new(), &["gate"], "no results are named");
    refuses(&Sandbox::new(), &["gate", "*.json"], "no results file");
    refuses(&Sandbox::with(&[("promptflow.yaml", &config(""))]), &["gate"], "needs an eval run");
}

#[test]
fn settings_that_cannot_be_meant_are_refused() {
    for (settings, words) in [
        ("metrics: {m: {}}", "has no bound"),
        ("metrics: {m: {min: 2, max: 1}}", "above its `max`"),
        ("pass_trials: 4 of 3", "2 of 3"),
        ("safety: nothing", "not a safety setting"),
        ("safety: {tag: [x]}", "Did you mean `tags`?"),
        ("baseline: {max_drop: 500}", "from 0 to 100"),
        ("baseline: {removed: [{case: a, reason: ' '}]}", "empty reason"),
        ("rubric: {axes: [a], floors: {b: 1}}", "`b` is not an axis"),
        ("rubric: {axes: [a], min_total: 4}", "full marks of 3"),
        ("rubric: {axes: []}", "full marks are 0"),
    ] {
        refuses(&project(settings, &plain("P")), &["gate"], words);
    }
}

#[test]
fn allowing_missing_values_allows_no_errors() {
    let rows = [scored(&[Some(0.9)]), case("down", "E", json!({}))].concat();
    let with = |more| judge(&format!("metrics: {{similarity: {{min: 0.5, allow_missing: true}}, {more}}}"), &rows);
    with("").fails("pass_rate", "errored or were left unscored: down");
    with("errors: {max: 1}").passes();
}
