//! Running a job again.

use serde_json::json;

use crate::ci::artifacts::{NAME, changed_prompt, zipped};
use crate::ci::github::{Fault, shaped};
use crate::ci::world::{RUN_ID, World};
use crate::compare::samples::*;
use crate::support::Outcome;

fn with_safety_case(verdict: &str) -> String {
    format!("{}{{\"case\": \"leak\", \"tags\": [\"safety\"], \"verdict\": \"{verdict}\"}}\n", results(0))
}

fn attempt(world: &World, number: u64, verdict: &str) -> Outcome {
    world.checkout.write("out/support.jsonl", with_safety_case(verdict));
    Outcome::of(world.command(&[]).env("GITHUB_RUN_ATTEMPT", number.to_string()))
}

#[test]
fn a_wrong_answer_in_an_earlier_attempts_log_stands_and_an_error_does_not() {
    for (first, code) in [("fail", 1), ("error", 0)] {
        let world = changed_prompt();
        let outcome = attempt(&world, 1, first);
        assert_eq!(outcome.code, 1);
        world.github.state().failed_logs.push(outcome.to_string());
        let outcome = attempt(&world, 2, "pass");
        assert!(outcome.code == code && outcome.stdout.contains("attempt 1 of this run") == (code == 1), "{outcome}");
    }
}

#[test]
fn so_does_one_in_its_artifact() {
    let world = changed_prompt();
    for verdict in ["fail", "pass"] {
        world.github.state().add_artifact(RUN_ID, NAME, zipped(&[("support.jsonl", &with_safety_case(verdict))]));
    }
    let outcome = attempt(&world, 2, "pass");
    assert!(outcome.code == 1 && outcome.stdout.contains("an earlier attempt of this run stands"), "{outcome}");
}

#[test]
fn earlier_attempts_that_cannot_be_seen_are_no_pass() {
    let world = changed_prompt();
    world.github.state().faults.push(Fault::always("GET", "/jobs", 403));
    assert_eq!(attempt(&world, 1, "pass").code, 0);
    let outcome = attempt(&world, 2, "pass");
    assert!(outcome.code == 2 && outcome.stderr.contains("actions: read"), "{outcome}");
}

#[test]
fn results_that_the_job_made_are_judged_though_no_change_calls_for_them() {
    let world = crate::ci::suites::two_teams(&[("README.md", "Prose.\n")]);
    assert_eq!(world.run(&[]).code, 0);
    assert_eq!(attempt(&world, 1, "fail").code, 1);
}

/// A run of the pull request that failed with this log.
fn add_failed_run(world: &World, repository: &str, log: &Outcome) {
    let fields = json!({"id": 700, "event": "pull_request", "head_branch": "topic", "head_sha": world.head,
        "conclusion": "failure", "head_repository": {"full_name": repository}});
    world.github.state().runs.push(shaped("workflow-run", fields));
    world.github.state().failed_logs.push(log.to_string());
}

#[test]
fn a_wrong_answer_stands_in_later_runs_until_the_prompt_changes() {
    let mut world = changed_prompt();
    let failed = attempt(&world, 1, "fail");
    add_failed_run(&world, "someone/shop", &failed);
    assert_eq!(attempt(&world, 1, "pass").code, 0);
    add_failed_run(&world, "acme/shop", &failed);
    world.push(&[("README.md", "Prose.\n")]);
    let outcome = attempt(&world, 1, "pass");
    assert!(outcome.code == 1 && outcome.stdout.contains("run 700 of this pull request stands"), "{outcome}");
    world.push(&[("prompts/support/a.md", &[SOUND, REMARK, "Never name a customer.\n"].concat())]);
    assert_eq!(attempt(&world, 1, "pass").code, 0);
}

#[test]
fn a_wrong_answer_is_marked_though_the_job_then_breaks_off() {
    let world = changed_prompt();
    world.github.state().faults.push(Fault::always("GET", "/runs?branch=main", 403));
    let outcome = attempt(&world, 1, "fail");
    assert_eq!(outcome.code, 2);
    world.github.state().faults.clear();
    world.github.state().failed_logs.push(outcome.to_string());
    assert_eq!(attempt(&world, 2, "pass").code, 1);
}

#[cfg(unix)]
#[test]
fn a_wrong_answer_that_a_run_step_saw_stands_too() {
    let world = changed_prompt();
    world.runner.write("made.jsonl", with_safety_case("fail"));
    world.checkout.write("out/.keep", "");
    let made = world.runner.path().join("made.jsonl");
    let mut step = world.checkout.command(&["run", "--suite", "support", "--", "cp"]);
    let outcome = Outcome::of(step.arg(made).arg("out/support.jsonl").env("GITHUB_ACTIONS", "true"));
    assert_eq!(outcome.code, 1, "{outcome}");
    world.checkout.git(&["clean", "-fdxq"]);
    world.github.state().failed_logs.push(outcome.to_string());
    assert_eq!(attempt(&world, 2, "pass").code, 1);
}

#[test]
fn results_that_have_expired_are_not_passed_over() {
    let world = changed_prompt();
    world.github.state().add_artifact(RUN_ID, NAME, zipped(&[("support.jsonl", &with_safety_case("fail"))]));
    world.github.state().artifacts[0].0["expired"] = json!(true);
    let outcome = world.run(&["--artifact", NAME]);
    assert!(outcome.code == 2 && outcome.stderr.contains("has expired"), "{outcome}");
}

#[test]
fn an_earlier_runs_log_that_is_gone_or_closed_blocks_nothing() {
    for status in [410, 403] {
        let world = changed_prompt();
        add_failed_run(&world, "acme/shop", &attempt(&world, 1, "error"));
        world.github.state().faults.push(Fault::always("GET", "/logs", status));
        assert_eq!(attempt(&world, 1, "pass").code, 0);
    }
}

#[test]
fn a_file_that_each_attempt_makes_anew_does_not_clear_a_wrong_answer() {
    let world = changed_prompt();
    world.github.state().failed_logs.push(attempt(&world, 1, "fail").to_string());
    world.checkout.write("prompts/support/built.md", REMARK);
    assert_eq!(attempt(&world, 2, "pass").code, 1);
}
