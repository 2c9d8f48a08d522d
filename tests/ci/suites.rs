//! Which suites a change requires.

use serde_json::json;

use crate::ci::world::World;
use crate::compare::samples::*;

pub const TWO_SUITES: &str = "gate:
  support: {results: out/support.jsonl, prompts: prompts/support, depends_on: app.py, cases: cases.csv, min_pass_rate: 30%}
  sales: {results: out/sales.jsonl, prompts: prompts/sales}
";

pub fn two_teams(changed: &[(&str, &str)]) -> World {
    let including = format!("{{% include '../../shared/tone.j2' %}}\n{SOUND}");
    let files = [
        ("promptflow.yaml", TWO_SUITES),
        ("prompts/support/a.md", SOUND),
        ("prompts/sales/b.j2", &including),
        ("shared/tone.j2", REMARK),
        ("app.py", ""),
        ("cases.csv", "id\n"),
    ];
    World::new(&files, changed)
}

#[test]
fn a_suite_is_required_by_what_it_rests_on() {
    let (edited, tightened) = ([SOUND, REMARK].concat(), TWO_SUITES.replace("30%", "40%"));
    let changes = [
        (("prompts/support/a.md", &*edited), json!(["support"])),
        (("app.py", "x = 1"), json!(["support"])),
        (("cases.csv", "id\n1\n"), json!(["support"])),
        (("promptflow.yaml", &tightened), json!(["support"])),
        (("out/sales.jsonl", ""), json!(["sales"])),
        (("shared/tone.j2", "Sign as the desk.\n"), json!(["sales"])),
        (("README.md", "Prose.\n"), json!([])),
    ];
    for (change, suites) in changes {
        let world = two_teams(&[change]);
        assert_eq!(world.run(&["--plan"]).code, 0);
        assert_eq!(world.runner.read("output"), format!("suites={suites}\n"), "{change:?}");
    }
}

#[test]
fn a_required_suite_without_results_needs_an_eval_run() {
    let world = two_teams(&[("prompts/support/a.md", &[SOUND, REMARK].concat()), ("prompts/other.md", SOUND)]);
    assert_eq!(world.run(&[]).code, 1);
    let comment = world.github.comments().concat();
    assert!(comment.contains("needs an eval run") && comment.contains("a maintainer can"), "{comment}");

    world.checkout.write("out/support.jsonl", results(0));
    let report = world.json(&[]);
    assert_eq!((&report["passed"], column(&report["suites"], "name")), (&json!(true), vec!["support".to_owned()]));
    let notices = [
        "Suites that this change does not call for: sales.",
        "No suite covers these changed prompts: prompts/other.md.",
    ];
    assert_eq!(report["notices"], json!(notices));
}

#[test]
fn a_suite_that_names_no_prompts_is_always_required() {
    let world = World::new(&[("promptflow.yaml", "gate: {s: {results: r.jsonl}}")], &[("README.md", "Prose.\n")]);
    assert_eq!(world.run(&[]).code, 1);
    assert_eq!(world.run(&["--only", "check"]).code, 0);
}

#[test]
fn results_that_were_named_and_never_made_fail() {
    let world = World::new(&[], &[("prompts/a.md", SOUND)]);
    assert!(world.run(&["out/*.json"]).stdout.contains("needs an eval run"));
}

#[test]
fn committed_results_go_stale_in_a_shallow_checkout_and_are_their_own_baseline() {
    let config = "gate: {s: {results: r.jsonl, prompts: prompts, min_pass_rate: 30%}}";
    let files = [("promptflow.yaml", config), ("prompts/a.md", SOUND), ("r.jsonl", &results(0))];
    let mut world = World::new(&files, &[("prompts/a.md", &[SOUND, REMARK].concat())]);
    let failed = |world: &World| {
        let checks = world.json(&[])["suites"][0]["checks"].take();
        let names = column(&checks, "name").into_iter().zip(column(&checks, "passed"));
        names.filter(|(_, passed)| passed == "false").map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!(failed(&world), ["stale"]);
    world.push(&[("r.jsonl", &results(6))]);
    assert_eq!(failed(&world), ["baseline"]);
    world.push(&[("r.jsonl", &results(1))]);
    assert_eq!(failed(&world), [""; 0]);
    assert_eq!(world.github.count("", "actions"), 0);
}

#[test]
fn a_scheduled_run_judges_every_suite_and_refuses_a_cache() {
    let mut world = two_teams(&[]);
    world.on("schedule", json!({}), "main");
    world.checkout.write("out/sales.jsonl", results(0));
    world.checkout.write("out/support.jsonl", results(0).replace("\"verdict\"", "\"cached\":true,\"verdict\""));
    assert_eq!(column(&world.json(&[])["suites"], "passed"), ["false", "true"]);
}

#[test]
fn deleting_the_config_does_not_drop_its_suites() {
    let mut world = two_teams(&[]);
    world.origin.git(&["switch", "-q", "topic"]);
    world.origin.git(&["rm", "-q", "promptflow.yaml"]);
    world.push(&[]);
    let report = world.json(&[]);
    assert_eq!(column(&report["suites"], "passed"), ["false", "false"]);
    assert!(report["alerts"][0].to_string().contains("the suite `support` is removed"), "{report}");
}

#[test]
fn committed_results_go_stale_with_a_partial() {
    let (config, run) = ("gate: {s: {results: r.jsonl, prompts: prompts}}", results(0));
    let including = format!("{{% include '../tone.j2' %}}\n{SOUND}");
    let files = [("promptflow.yaml", config), ("prompts/a.j2", &including), ("tone.j2", SOUND), ("r.jsonl", &run)];
    let mut world = World::new(&files, &[("tone.j2", REMARK)]);
    assert!(world.run(&[]).stdout.contains("a prompt changed since the results were made: tone.j2"));
    world.push(&[("r.jsonl", &results(0))]);
    assert_eq!(world.run(&[]).code, 0);
}

#[test]
fn a_partial_calls_for_its_suite_though_the_prompt_is_not_linted() {
    let config = "check: {exclude: [prompts]}\ngate: {s: {results: r.jsonl, prompts: prompts}}";
    let files = [("promptflow.yaml", config), ("prompts/a.j2", "{% include '../tone.j2' %}"), ("tone.j2", SOUND)];
    assert!(World::new(&files, &[("tone.j2", REMARK)]).run(&[]).stdout.contains("needs an eval run"));
}

#[test]
fn committed_outputs_are_not_made_new_by_grading_them_in_the_job() {
    let config = "gate: {s: {results: r.jsonl, prompts: a.md}}";
    let (cases, outputs) = ("cases: [{id: a, expected: fine}]", "case,output\na,fine\n");
    let files = [("promptflow.yaml", config), ("a.md", SOUND), ("c.yaml", cases), ("o.csv", outputs)];
    let world = World::new(&files, &[("a.md", &[SOUND, REMARK].concat())]);
    let judge = || {
        world.checkout.run(&["grade", "c.yaml", "o.csv", "-o", "r.jsonl"]);
        world.run(&["--only", "gate"])
    };
    assert!(judge().stdout.contains("a prompt changed since the results were made: a.md"));
    world.checkout.write("o.csv", "case,output\na,fine now\n");
    assert_eq!(judge().code, 0);
}

#[test]
fn a_shallow_checkout_does_not_hide_an_edit_from_gate() {
    let files = [
        ("promptflow.yaml", "gate: {s: {results: r.jsonl, prompts: a.md}}"),
        ("a.md", SOUND),
        ("r.jsonl", &results(0)),
    ];
    let world = World::new(&files, &[("a.md", REMARK)]);
    world.checkout.git(&["fetch", "-q", "--depth=1", "origin", "main"]);
    let outcome = world.checkout.run(&["gate", "--base", &world.base]);
    assert!(outcome.stdout.contains("a prompt changed since the results were made: a.md"), "{outcome}");
}

#[test]
fn new_outputs_in_a_case_file_require_the_suite_that_grades_them() {
    let config = "gate: {s: {prompts: p.md, cases: cases.csv, results: sheet.xlsx, rubric: {axes: [a], min_total: 3}}}";
    let cases = "id,question,expected,output\na,Capital?,Paris,Paris\n";
    let files = [("promptflow.yaml", config), ("p.md", SOUND), ("cases.csv", cases)];
    let world = World::new(&files, &[("cases.csv", &cases.replace("Paris\n", "Rome\n"))]);
    assert_eq!(world.run(&["--plan"]).code, 0);
    assert_eq!(world.runner.read("output"), "suites=[\"s\"]\n");
}
