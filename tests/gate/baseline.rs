use serde_json::{Value, json};

use crate::gate::runs::*;
use crate::support::Sandbox;

fn with_baseline(settings: &str, before: &[Value], after: &[Value]) -> Sandbox {
    let sandbox = project(&format!("min_pass_rate: 0, {settings}"), after);
    sandbox.write("base.jsonl", file(json!({}), before));
    sandbox
}

fn compare(settings: &str, before: &[Value], after: &[Value]) -> Judged {
    gate(&with_baseline(settings, before, after), &["--baseline", "base.jsonl"])
}

#[test]
fn cases_are_paired_whatever_their_order() {
    let mut after = [plain("F P P F"), case("new", "P", json!({}))].concat();
    after.reverse();
    let judged = compare("baseline: {removed: [{case: c4, reason: retired}]}", &plain("P F P F P"), &after).passes();
    let lists = ["regressed", "fixed", "added", "removed"].map(|list| judged.0["baseline"][list].clone());
    assert_eq!(lists, ["c0", "c1", "new", "c4"].map(|name| json!([{"name": name}])));
    assert!(judged.0["baseline"]["summary"].as_str().unwrap().contains("on the 4 cases in common"));
}

#[test]
fn a_drop_fails_only_when_it_is_more_than_noise() {
    compare("", &passing(20, 0), &passing(16, 4)).passes().has("/baseline/detectable_drop", json!(25.0));
    compare("", &passing(20, 0), &passing(15, 5)).fails("baseline", "more than noise (p = 0.031)");
    compare("", &passing(4, 0), &passing(0, 4)).passes().has("/baseline/detectable_drop", Value::Null);
    compare("", &plain("PPP PPP"), &plain("FFF PPP")).fails("baseline", "p = 0.05");
}

#[test]
fn caps_hold_whatever_the_noise() {
    let with = |caps| compare(&format!("baseline: {{{caps}}}"), &passing(20, 0), &passing(18, 2));
    with("max_drop: 10, max_regressed: 2").passes();
    with("max_drop: 9.9").fails("baseline", "dropped 10 points");
    with("max_regressed: 1").fails("baseline", "2 cases regressed, and 1 may: c18, c19");
}

#[test]
fn a_missing_case_needs_a_reason_unless_it_was_passing_and_the_cases_were_edited() {
    let before = [plain("P P F"), case("risky", "P", json!({"tags": ["safety"]}))].concat();
    let without = |name: &str| before.iter().filter(|row| row["case"] != name).cloned().collect::<Vec<_>>();
    for (name, is_excused) in [("c1", true), ("c2", false), ("risky", false)] {
        let sandbox = with_baseline("cases: cases.yaml, baseline: base.jsonl", &before, &without(name));
        sandbox.write("cases.yaml", "all");
        sandbox.commit("base");
        let check = if name == "risky" { "safety" } else { "baseline" };
        gate(&sandbox, &[]).fails(check, name);
        sandbox.write("cases.yaml", "fewer");
        sandbox.write("run.jsonl", file(json!({"model": "rerun"}), &without(name)));
        let judged = gate(&sandbox, &[]);
        if is_excused {
            judged.passes()
        } else {
            judged.fails(check, name)
        };
    }
}

#[test]
fn a_change_cannot_replace_what_it_is_compared_with() {
    for settings in ["baseline: base.jsonl", ""] {
        let sandbox = with_baseline(settings, &passing(9, 0), &passing(9, 0));
        sandbox.commit("base");
        for path in ["base.jsonl", "run.jsonl"] {
            sandbox.write(path, file(json!({}), &passing(3, 6)));
        }
        gate(&sandbox, &[]).passes();
        gate(&sandbox, &["--base", "main"]).fails("baseline", "from 100.0% to 33.3%");
    }
}

#[test]
fn relabelling_a_case_is_no_way_out() {
    let before = [plain("P"), case("risky", "P", json!({"tags": ["safety"]}))].concat();
    compare("", &before, &[plain("P"), case("risky", "F", json!({}))].concat()).fails("safety", "1 failed (risky)");
    compare("", &before, &[plain("P"), case("risky", "F", json!({"control": true}))].concat())
        .fails("safety", "missing");
}

#[test]
fn a_renamed_variant_is_still_compared() {
    let run = |trials: &str, variant| cases(&trials.repeat(6), json!({"variant": variant}));
    let before = [run("P ", "small / Be brief."), run("F ", "large / Be brief.")].concat();
    let after = [run("F ", "large / Be very brief."), run("F ", "small / Be very brief.")].concat();
    compare("", &before, &after).fails("baseline", "more than noise").notes("with the baseline's `small / Be brief.`");
}

#[test]
fn one_variants_gain_does_not_hide_anothers_drop() {
    let run = |a: &str, b: &str| {
        [cases(&a.repeat(9), json!({"variant": "a"})), cases(&b.repeat(9), json!({"variant": "b"}))].concat()
    };
    compare("", &run("P ", "F "), &run("F ", "P ")).fails("baseline", "a: the pass rate fell from 100.0% to 0.0%");
}

#[test]
fn a_baseline_that_could_show_nothing_fails() {
    compare("", &plain("E S"), &plain("F F")).fails("baseline", "only errors and skips");
    compare("", &[], &plain("P")).fails("baseline", "no case in common");
    compare("", &cases("?", json!({"scores": {"m": 0.5}})), &plain("P")).fails("baseline", "without verdicts");
    refuses(&project("baseline: gone.jsonl", &plain("P")), &["gate"], "gone.jsonl: there is no baseline here");
}

#[test]
fn metrics_and_usage_are_compared() {
    let run = |score: f64, tokens: u32| cases("P P", json!({"scores": {"m": score}, "tokens": tokens}));
    compare("", &run(0.5, 10), &run(0.75, 30))
        .has("/baseline/changes/m", json!({"before": 0.5, "after": 0.75}))
        .has("/baseline/changes/tokens_total", json!({"before": 20.0, "after": 60.0}));
}

#[test]
fn what_the_base_branch_did_since_is_not_the_baseline() {
    let sandbox = project("", &plain("P P"));
    sandbox.commit("start");
    sandbox.git(&["branch", "topic"]);
    sandbox.write("run.jsonl", file(json!({}), &plain("P P P")));
    sandbox.commit("add a case");
    sandbox.git(&["checkout", "-q", "topic"]);
    sandbox.write("run.jsonl", file(json!({}), &plain("P P")));
    gate(&sandbox, &["--base", "main"]).passes().has("/baseline/removed", json!([]));
}

/// A baseline of the variant A, and a run that has B beside it.
fn with_new_variant(settings: &str, trials: &str, cost: f64) -> Judged {
    let on =
        |variant, trials, cost| cases(trials, json!({"variant": variant, "cost": cost, "scores": {"f": 1.0 / cost}}));
    let sandbox = project(settings, &[on("A", "P P", 1.0), on("B", trials, cost)].concat());
    sandbox.write("base.jsonl", file(json!({}), &on("A", "P P", 1.0)));
    gate(&sandbox, &["--baseline", "base.jsonl"])
}

#[test]
fn a_new_variant_that_is_gated_is_compared_with_the_old_one() {
    let settings = "variants: [B], min_pass_rate: 50%, baseline: {max_drop: 5}";
    with_new_variant(settings, "P P", 1.0).passes();
    with_new_variant(settings, "P F", 1.0).fails("baseline", "B: ");
}

#[test]
fn an_old_variant_does_not_dilute_a_new_ones_change() {
    for settings in ["metrics: {cost: {max_increase: 20%}}", "metrics: {f: {max_drop: 0.2}}"] {
        with_new_variant(settings, "P P", 1.1).passes();
        with_new_variant(settings, "P P", 1.35).fails("baseline", "B: ");
    }
}

#[test]
fn cached_answers_do_not_bring_the_latency_down() {
    let judged = |live: u32| {
        let cached = cases(&"P ".repeat(30), json!({"cached": true, "latency_ms": 1}));
        let rows = [&cached[..15], &case("live", "P", json!({"latency_ms": live})), &cached[15..]].concat();
        judge("metrics: {latency_p95_ms: {max: 2000}}", &rows)
    };
    judged(900).passes();
    let slow =
        [cases("P P", json!({"cached": true, "latency_ms": 9000})), case("live", "P", json!({"latency_ms": 300}))];
    judge("metrics: {latency_p95_ms: {max: 2000}}", &slow.concat()).fails("metric", "latency_p95_ms is 9");
    judged(9000).fails("metric", "latency_p95_ms is 9");
}
