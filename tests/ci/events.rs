//! Which change each event stands for, from a checkout of depth 1.

use serde_json::{Value, json};

use crate::ci::world::World;
use crate::compare::samples::*;
use crate::support::{Outcome, Sandbox};

/// `old.md` has long been broken, and the pull request breaks `a.md` in the first of two commits.
fn world() -> World {
    let broken = [SOUND, CONFLICT].concat();
    let files = [("prompts/old.md", &*[REMARK, CONFLICT].concat()), ("prompts/a.md", SOUND)];
    let mut world = World::new(&files, &[("prompts/a.md", &broken)]);
    world.push(&[("README.md", "Prose.\n")]);
    world
}

fn judged(world: &World, arguments: &[&str]) -> Vec<String> {
    let report = world.json(arguments);
    assert_eq!(report["passed"], false);
    column(&report["prompts"], "path")
}

pub fn run_of_fork(world: &World) -> Value {
    let (head, fork) = (&world.head, json!({"full_name": "mallory/shop"}));
    let run = json!({"id": 800, "workflow_id": 1, "event": "pull_request", "head_sha": head, "head_branch": "topic",
        "head_repository": fork, "pull_requests": []});
    json!({"workflow_run": run})
}

#[test]
fn a_pull_request_is_measured_from_the_first_parent_of_its_merge() {
    let mut world = world();
    world.origin.git(&["switch", "-q", "main"]);
    world.origin.write("prompts/later.md", CONFLICT);
    world.origin.commit("main moves on, and the payload's base does not");
    world.push(&[]);
    assert_eq!(judged(&world, &[]), ["prompts/a.md"]);
    assert_eq!(judged(&world, &["--all"]).len(), 3);
}

#[test]
fn a_checkout_of_the_branch_is_measured_from_where_it_forked() {
    let mut world = world();
    world.origin.git(&["switch", "-q", "main"]);
    world.origin.write("prompts/old.md", SOUND);
    world.base = world.origin.commit("main mends the old prompt");
    world.push(&[]);
    world.on_pull("pull_request", "topic");
    assert_eq!(judged(&world, &[]), ["prompts/a.md"]);
}

#[test]
fn a_checkout_of_the_base_branch_is_no_pass() {
    let mut world = world();
    world.origin.git(&["switch", "-q", "main"]);
    world.origin.commit("main moves on");
    world.on_pull("pull_request", "main");
    let outcome = world.run(&[]);
    assert!(outcome.code == 2 && outcome.stderr.contains("does not hold the pull request"), "{outcome}");
}

#[test]
fn a_commit_that_an_earlier_step_made_is_a_part_of_the_change() {
    let world = world();
    world.checkout.write("prompts/made.md", SOUND);
    world.checkout.commit("generate");
    assert_eq!(judged(&world, &[]), ["prompts/a.md", "prompts/made.md"]);
}

#[test]
fn a_base_that_cannot_be_fetched_is_an_error() {
    let world = world();
    world.checkout.git(&["remote", "remove", "origin"]);
    let outcome = world.run(&[]);
    assert!(outcome.code == 2 && outcome.stderr.contains("fetch-depth: 0"), "{outcome}");
}

#[test]
fn a_merge_queue_and_a_push_name_their_base() {
    let mut world = world();
    world.on("merge_group", json!({"merge_group": {"base_sha": world.base}}), "refs/pull/7/merge");
    assert_eq!(judged(&world, &[]), ["prompts/a.md"]);
    world.on("push", json!({"before": world.base}), "topic");
    assert_eq!(judged(&world, &[]), ["prompts/a.md"]);
    assert!(world.github.comments().is_empty());
}

#[test]
fn a_new_branch_is_measured_from_the_default_one() {
    let mut world = world();
    world.on("push", json!({"before": "0".repeat(40), "repository": {"default_branch": "main"}}), "topic");
    let report = Outcome::of(world.command(&["--format", "json"]).env("GITHUB_REF", "refs/heads/topic")).json();
    assert_eq!(column(&report["prompts"], "path"), ["prompts/a.md"]);
}

#[test]
fn with_no_change_to_measure_everything_is_judged() {
    let mut world = world();
    let [first_push, forced_push] = ["0", "1"].map(|digit| json!({"before": digit.repeat(40)}));
    for (name, payload) in [("schedule", json!({})), ("push", first_push), ("push", forced_push)] {
        world.on(name, payload, "topic");
        assert_eq!(judged(&world, &[]), ["prompts/a.md", "prompts/old.md"]);
    }
}

#[test]
fn nothing_to_judge_is_no_pass() {
    assert_eq!(Sandbox::new().run(&["ci"]).code, 2);
}

#[test]
fn privileged_events_judge_the_change_and_leave_the_checkout_alone() {
    let mut world = world();
    world.on_pull("pull_request_target", "main");
    assert_eq!(judged(&world, &[]), ["prompts/a.md"]);

    world.origin.git(&["update-ref", "-d", "refs/pull/7/merge"]);
    world.on("workflow_run", run_of_fork(&world), "main");
    assert_eq!(judged(&world, &["--report", "junit=a.xml"]), ["prompts/a.md"]);
    assert_eq!(world.github.comments().len(), 1);
    assert_eq!(world.checkout.git(&["status", "--short"]), "?? a.xml");
    assert_eq!(world.checkout.git(&["worktree", "list"]).lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn under_a_privileged_event_a_change_cannot_name_the_runners_files() {
    let private = Sandbox::with(&[("notes", "private words")]);
    let notes = private.path().join("notes");
    let config = format!("gate: {{s: {{results: {}}}}}", json!(notes));
    let mut by_config = World::new(&[], &[("promptflow.yaml", &config)]);
    let mut by_link = World::new(&[], &[]);
    std::os::unix::fs::symlink(&notes, by_link.origin.path().join("promptflow.yaml")).unwrap();
    by_link.push(&[]);
    for world in [&mut by_config, &mut by_link] {
        world.on_pull("pull_request_target", "main");
        let outcome = world.run(&[]);
        assert!(outcome.code == 2 && outcome.stderr.contains("leads out of the repository"), "{outcome}");
    }
}

#[test]
fn another_ci_system_names_the_base_itself() {
    let mut world = world();
    for base in [world.base.clone(), "origin/main".to_owned()] {
        world.on("unused", Value::Null, "topic");
        let outcome = world.checkout.run(&["ci", "--base", &base]);
        assert!(outcome.code == 1 && !outcome.stdout.contains("old.md") && !outcome.stdout.contains("::"), "{outcome}");
    }
}

#[test]
fn judging_everything_does_not_drop_the_bases_policy() {
    let files = [("promptflow.yaml", STRICT), ("prompts/a.md", SOUND), ("prompts/b.md", SOUND)];
    let lowered = ("promptflow.yaml", "check: {min_score: 80}");
    let report = World::new(&files, &[lowered, ("prompts/a.md", &[SOUND, PLACEHOLDER].concat())]).json(&["--all"]);
    assert!(report["passed"] == false && report["alerts"][0].to_string().contains("from 95 to 80"), "{report}");
    let report = World::new(&files, &[lowered]).json(&["--all"]);
    assert!(report["passed"] == true && report["alerts"][0].to_string().contains("from 95 to 80"), "{report}");
    assert_eq!(column(&report["prompts"], "path"), ["prompts/a.md", "prompts/b.md"]);
}

#[test]
fn a_merge_queue_is_not_judged_on_a_checkout_of_its_base() {
    let mut world = world();
    for (reference, code) in [("refs/pull/7/merge", 1), ("main", 2)] {
        world.on("merge_group", json!({"merge_group": {"base_sha": world.base}}), reference);
        assert_eq!(Outcome::of(world.command(&[]).env("GITHUB_SHA", &world.merge)).code, code);
    }
}

#[test]
fn under_a_privileged_event_an_absolute_path_means_the_changes_file() {
    let mut world = world();
    world.on_pull("pull_request_target", "main");
    let folder = dunce::canonicalize(world.checkout.path().join("prompts")).unwrap();
    assert_eq!(judged(&world, &["--prompts", folder.to_str().unwrap()]).len(), 1);
}

#[test]
fn a_change_to_an_inner_project_is_not_judged_under_the_outer_config() {
    let files = [("shop/promptflow.yaml", STRICT), ("shop/prompts/a.md", SOUND), ("prompts/b.md", SOUND)];
    let mut world = World::new(&files, &[("prompts/b.md", &[SOUND, REMARK].concat())]);
    assert_eq!(world.run(&[]).code, 0);
    world.push(&[("shop/prompts/a.md", &[SOUND, PLACEHOLDER].concat())]);
    let outcome = world.run(&[]);
    assert!(outcome.code == 2 && outcome.stderr.contains("`working-directory: shop`"), "{outcome}");
    assert_eq!(Outcome::of(world.command(&[]).current_dir(world.checkout.path().join("shop"))).code, 1);
    world.push(&[("promptflow.yaml", "check: {exclude: ['shop/**']}")]);
    assert_eq!(world.run(&[]).code, 0);
}

fn plan(world: &World) -> String {
    world.run(&["--plan"]).stdout.lines().filter(|line| line.starts_with('[')).collect()
}

#[test]
fn a_suite_whose_pattern_matches_nothing_is_called_for_by_a_file_that_no_suite_has() {
    let config = "gate: {a: {results: a.json, prompts: 'promts/*'}, b: {results: b.json, prompts: b.md}}";
    let files = [("promptflow.yaml", config), ("prompts/a.md", SOUND), ("b.md", SOUND)];
    assert_eq!(plan(&World::new(&files, &[("prompts/a.md", REMARK)])), r#"["a"]"#);
    assert_eq!(plan(&World::new(&files, &[("b.md", REMARK)])), r#"["b"]"#);
}

#[cfg(unix)]
#[test]
fn editing_what_a_dependency_links_to_calls_for_the_suite() {
    let config = "gate: {a: {results: a.json, prompts: a.md, depends_on: settings.py}}";
    let sandbox = Sandbox::with(&[("promptflow.yaml", config), ("a.md", SOUND), ("shared/settings.py", "T = 1")]);
    std::os::unix::fs::symlink("shared/settings.py", sandbox.path().join("settings.py")).unwrap();
    sandbox.commit("base");
    sandbox.write("shared/settings.py", "T = 2");
    assert_eq!(sandbox.run(&["ci", "--base", "main", "--plan"]).stdout.trim(), r#"["a"]"#);
}
