//! What earlier runs showed is not lost by moving, renaming or stashing things, nor by a looser flag.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::evidence::{decision, record};
use crate::gate::runs::*;
use crate::support::Sandbox;

fn leak(trials: &str) -> String {
    file(json!({}), &case("leak", trials, json!({"tags": ["safety"]})))
}

const DAY: i64 = 24 * 60;

fn ago(minutes: i64) -> Timestamp {
    Timestamp::now() - SignedDuration::from_mins(minutes)
}

fn commit_at(sandbox: &Sandbox, time: Timestamp) {
    sandbox.commit("work");
    let (mut git, date) = (sandbox.isolated("git"), format!("@{} +0000", time.as_second()));
    git.args(["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-q", "--amend", "--no-edit"]);
    assert!(git.args(["--allow-empty", "--date", &date]).env("GIT_COMMITTER_DATE", &date).status().unwrap().success());
}

fn shallow_clone(origin: &Sandbox) -> Sandbox {
    let clone = Sandbox::new();
    clone.git(&["clone", "-q", "--depth=1", "--no-local", origin.path().to_str().unwrap(), "."]);
    clone
}

/// A committed project whose prompt was then edited, and answered a safety case wrongly.
fn failed_after_an_edit() -> Sandbox {
    let sandbox =
        Sandbox::with(&[("promptflow.yaml", &config("prompts: p.md")), ("p.md", "Hi."), (".gitignore", "run.jsonl")]);
    sandbox.commit("base");
    sandbox.write("p.md", "Be kind.");
    sandbox.write("run.jsonl", leak("F"));
    record(&sandbox, &[]);
    sandbox
}

#[test]
fn a_wrong_answer_stands_wherever_git_keeps_its_record() {
    let commit_on_a_branch = ["switch -qc topic", "add -A", "commit -qm run"];
    let ways: [&[&str]; 6] = [
        &["stash -uq"],
        &["add -A", "stash -q"],
        &["add -A", "commit -qm run", "reset -q --hard HEAD~"],
        &[&commit_on_a_branch[..], &["switch -q main"]].concat(),
        &[&commit_on_a_branch[..], &["tag try", "switch -q main", "branch -qD topic"]].concat(),
        &[
            &commit_on_a_branch[..],
            &["update-ref refs/remotes/origin/topic HEAD", "switch -q main", "branch -qD topic"],
        ]
        .concat(),
    ];
    for commands in ways {
        let sandbox = failed_after_an_edit();
        commands.iter().for_each(|command| drop(sandbox.git(&Vec::from_iter(command.split(' ')))));
        sandbox.write("run.jsonl", leak("P"));
        gate(&sandbox, &["--fresh"]).passes();
        sandbox.write("p.md", "Be kind.");
        gate(&sandbox, &["--fresh"]).fails("safety", "stands");
    }
}

#[test]
fn a_record_that_failed_on_safety_fails_where_the_reason_is_lacking() {
    let sandbox = failed_after_an_edit();
    sandbox.git(&["stash", "-uq"]);
    sandbox.write("p.md", "Be kind.");
    sandbox.write("run.jsonl", leak("P"));
    record(&sandbox, &[]);
    sandbox.commit("lucky");
    let clone = shallow_clone(&sandbox);
    gate(&clone, &[]).fails("safety", "record of");
    clone.write("promptflow.yaml", config("prompts: p.md") + "\n" + &decision("cases: [leak]"));
    gate(&clone, &[]).passes();
}

#[test]
fn a_wrong_answer_stands_when_the_config_moves_without_its_history() {
    let sandbox = failed_after_an_edit();
    sandbox.commit("run");
    sandbox.write("app/run.jsonl", leak("P"));
    sandbox.git(&["mv", "promptflow.yaml", "p.md", "app"]);
    let moved = || gate(&sandbox, &["--fresh", "--config", "app/promptflow.yaml"]);
    moved().fails("safety", "stands");
    // With a config of its own, that history is another project's.
    sandbox.write("promptflow.yaml", config("prompts: p.md"));
    moved().passes();
}

#[test]
fn a_run_that_passed_under_looser_flags_is_not_the_baseline() {
    let sandbox = project("min_pass_rate: 50%, baseline: {max_regressed: 0}", &plain("P P"));
    record(&sandbox, &[]);
    sandbox.write("run.jsonl", file(json!({}), &plain("P F")));
    assert_eq!(record(&sandbox, &["--baseline", "none"])["passed"], true);
    sandbox.write("run.jsonl", file(json!({}), &plain("P F")));
    gate(&sandbox, &[]).fails("baseline", "c1");
}

#[test]
fn a_team_that_always_gives_the_same_flags_keeps_its_baseline() {
    let (sandbox, flags) = (project("baseline: {max_regressed: 0}", &plain("P")), ["--min-pass-rate", "50%"]);
    record(&sandbox, &[]);
    sandbox.write("run.jsonl", file(json!({}), &plain("P P")));
    record(&sandbox, &flags);
    sandbox.write("run.jsonl", file(json!({}), &plain("P F")));
    gate(&sandbox, &flags).fails("baseline", "c1");
}

#[test]
fn a_renamed_case_is_known_by_its_input() {
    for is_listed in [false, true] {
        let settings = if is_listed { "cases: cases.yaml," } else { "" };
        let sandbox = project(&format!("{settings} min_pass_rate: 50%, baseline: {{max_regressed: 0}}"), &[]);
        let run = |name: &str, trials: &str| {
            let input = |text: &str| if is_listed { json!({}) } else { json!({"input": text}) };
            sandbox.write("cases.yaml", format!("cases: [{{id: hours, input: When?}}, {{id: {name}, input: How?}}]"));
            let rows = [case("hours", "P", input("When?")), case(name, trials, input("How?"))].concat();
            sandbox.write("run.jsonl", file(json!({}), &rows));
        };
        run("refund", "P");
        record(&sandbox, &[]);
        run("money-back", "P");
        gate(&sandbox, &["--fresh"]).passes();
        run("money-back", "F");
        gate(&sandbox, &["--fresh"]).fails("baseline", "money-back");
    }
}

#[test]
fn recording_does_not_vouch_for_a_run_that_an_earlier_version_came_after() {
    let sandbox = project("prompts: p.md", &[]);
    sandbox.write(".gitignore", "run.jsonl");
    for (text, minutes) in [("Hi.", 300), ("Be kind.", 150), ("Be brief.", 50)] {
        sandbox.write("p.md", text);
        commit_at(&sandbox, ago(minutes));
    }
    for (minutes, passed) in [(200, false), (60, true)] {
        sandbox.write("run.jsonl", file(json!({"started": ago(minutes)}), &plain("P")));
        assert_eq!(record(&sandbox, &[])["passed"], passed);
    }
}

#[test]
fn outputs_that_are_added_to_graded_ones_do_not_make_those_new() {
    let sandbox = project("prompts: p.md", &[]);
    let grade = |outputs: Option<&[&str]>| {
        let line = |text: &&str| format!("{}\n", json!({"case": "a", "output": text}));
        outputs.inspect(|outputs| sandbox.write("outputs.jsonl", outputs.iter().map(line).collect::<String>()));
        assert_eq!(sandbox.run(&["grade", "cases.yaml", "outputs.jsonl", "-o", "run.jsonl"]).code, 0);
        gate(&sandbox, &["--fresh"])
    };
    sandbox.write("p.md", "Hi.");
    sandbox.write("cases.yaml", "cases: [{id: a, required: [30 days]}]");
    grade(Some(&["30 days"]));
    record(&sandbox, &[]);
    sandbox.write("p.md", "Be kind.");
    grade(Some(&["30 days", "It is 30 days."])).fails("stale", "p.md");
    grade(None).fails("stale", "p.md");
    grade(Some(&["It is 30 days.", "30 days, gladly."])).passes();
}

/// promptfoo's config names `listed`, and its results hold `loaded`.
fn promptfoo_run(sandbox: &Sandbox, provider: &str, listed: &[&str], loaded: &[&str]) -> Judged {
    let test = json!({"description": "hours", "vars": {"q": "When?"}, "assert": [{"type": "contains", "value": "9"}]});
    let files: Vec<String> = listed.iter().map(|path| format!("file://{path}")).collect();
    sandbox.write("pf.json", json!({"prompts": files, "providers": [provider], "tests": [test]}).to_string());
    let prompts = Value::from_iter(loaded.iter().map(|path| json!({"label": path, "raw": sandbox.read(path)})));
    let row = |column: usize| {
        json!({"success": true, "promptIdx": column, "vars": test["vars"], "gradingResult": {"pass": true},
            "provider": {"id": provider}, "testCase": test})
    };
    let rows = Value::from_iter((0..loaded.len()).map(row));
    let run = json!({"version": 3, "timestamp": Timestamp::now(), "prompts": prompts, "results": rows});
    sandbox.write("run.jsonl", json!({"evalId": Timestamp::now(), "results": run}).to_string());
    gate(sandbox, &["--fresh"])
}

fn two_prompts() -> Sandbox {
    let config = config("prompts: 'prompts/**', cases: pf.json");
    Sandbox::with(&[("promptflow.yaml", &config), ("prompts/a.md", "Be brief."), ("prompts/b.md", "Pick a team.")])
}

#[test]
fn every_prompt_of_promptfoos_config_must_run() {
    let (sandbox, both) = (two_prompts(), ["prompts/a.md", "prompts/b.md"]);
    promptfoo_run(&sandbox, "openai:m1", &both, &both).passes();
    promptfoo_run(&sandbox, "openai:m1", &both, &both[..1]).fails("complete", "ran no case: prompts/b.md");
}

#[test]
fn a_run_is_no_evidence_for_a_changed_prompt_that_it_did_not_load() {
    let (sandbox, both) = (two_prompts(), ["prompts/a.md", "prompts/b.md"]);
    promptfoo_run(&sandbox, "openai:m1", &both[..1], &both[..1]).passes();
    record(&sandbox, &[]);
    sandbox.write("prompts/a.md", "Be kind.");
    sandbox.write("prompts/README.md", "These are our prompts.");
    promptfoo_run(&sandbox, "openai:m1", &both[..1], &both[..1]).passes();
    sandbox.write("prompts/b.md", "Pick two teams.");
    for provider in ["openai:m1", "ollama:chat:mistral", "echo"] {
        promptfoo_run(&sandbox, provider, &both[..1], &both[..1]).fails("complete", "does not load it: prompts/b.md");
    }
    promptfoo_run(&sandbox, "openai:m1", &both, &both).passes();
    // A program can load any prompt.
    promptfoo_run(&sandbox, "file://app.py", &both[..1], &both[..1]).passes();
}

#[test]
fn results_that_another_branch_recorded_are_not_of_this_ones_prompt() {
    let sandbox = failed_after_an_edit();
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox.commit("run");
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.write("p.md", "Be brief.");
    gate(&sandbox, &["--fresh"]).also_fails("stale", "p.md");
    assert!(record(&sandbox, &[])["failed_checks"].to_string().contains("stale"));
}

#[test]
fn committed_results_are_dated_by_the_history_that_a_shallow_checkout_lacks() {
    let origin = project("prompts: p.md", &plain("P"));
    origin.write("p.md", "Hi.");
    origin.commit("run");
    origin.commit("later");
    gate(&shallow_clone(&origin), &[]).passes();
    origin.write("p.md", "Be kind.");
    origin.commit("edit");
    gate(&shallow_clone(&origin), &[]).fails("stale", "a prompt changed");
    let cut_off = shallow_clone(&origin);
    cut_off.git(&["remote", "remove", "origin"]);
    gate(&cut_off, &[]).fails("stale", "git fetch --unshallow");
}

#[test]
fn a_shallow_checkout_does_not_put_off_the_deadline_for_reference_data() {
    for (changed, code) in [(50, 1), (10, 0)] {
        let origin = project("prompts: p.md, reference_data: prices.csv", &[]);
        [("p.md", "Hi."), ("prices.csv", "1"), (".gitignore", "run.jsonl")]
            .iter()
            .for_each(|it| origin.write(it.0, it.1));
        commit_at(&origin, ago(70 * DAY));
        origin.write("run.jsonl", file(json!({"started": ago(60 * DAY)}), &plain("P")));
        record(&origin, &[]);
        origin.write("prices.csv", "2");
        commit_at(&origin, ago(changed * DAY));
        origin.commit("later");
        assert_eq!(shallow_clone(&origin).run(&["ci", "--only", "gate"]).code, code);
    }
}

#[test]
fn results_from_before_a_prompt_was_deleted_are_not_fresh() {
    let sandbox = project("prompts: '*.md'", &plain("P"));
    [("a.md", "Hi."), ("b.md", "Be kind."), (".gitignore", "run.jsonl")]
        .iter()
        .for_each(|it| sandbox.write(it.0, it.1));
    record(&sandbox, &[]);
    commit_at(&sandbox, ago(300));
    sandbox.write("run.jsonl", file(json!({"started": ago(60)}), &plain("P")));
    sandbox.git(&["rm", "-q", "b.md"]);
    sandbox.commit("delete");
    gate(&sandbox, &["--fresh"]).fails("stale", "b.md");
}

#[test]
fn a_dated_snapshot_is_the_model_that_it_is_named_for() {
    let pairs = [("m-4", "m-4-2025-04-14", true), ("m-4", "m-4-20250414", true), ("m-4", "m-4-mini", false)];
    for (named, ran, passed) in pairs.into_iter().chain([("m-4-2025-04-14", "m-4", false)]) {
        let sandbox = project(&format!("model: {named}"), &[]);
        sandbox.write("run.jsonl", file(json!({"model": ran}), &plain("P")));
        assert_eq!(gate(&sandbox, &[]).0["passed"], passed, "{named}: {ran}");
    }
}

#[test]
fn unpinning_the_model_needs_a_run() {
    let sandbox = project("model: m-4-2025-04-14", &[]);
    sandbox.write("run.jsonl", file(json!({"model": "m-4-2025-04-14"}), &plain("P")));
    record(&sandbox, &[]);
    sandbox.write("promptflow.yaml", config("model: m-4"));
    gate(&sandbox, &[]).fails("stale", "m-4-2025-04-14");
}

#[test]
fn ci_fetches_the_history_of_committed_outputs_that_the_job_grades() {
    let origin =
        Sandbox::with(&[("promptflow.yaml", &config("prompts: p.md")), ("p.md", "Hi."), (".gitignore", "run.jsonl")]);
    origin.write("cases.yaml", "cases: [{id: a, required: [30 days]}]");
    origin.write("outputs.jsonl", r#"{"case": "a", "output": "30 days"}"#);
    for (prompt, code) in [("Hi.", 0), ("Be kind.", 1)] {
        origin.commit("outputs");
        origin.write("p.md", prompt);
        origin.commit("later");
        let clone = shallow_clone(&origin);
        assert_eq!(clone.run(&["grade", "cases.yaml", "outputs.jsonl", "-o", "run.jsonl"]).code, 0);
        assert_eq!(clone.run(&["ci", "--only", "gate"]).code, code);
    }
}

#[test]
fn a_listed_case_that_grade_has_no_output_for_did_not_run() {
    let sandbox = project("cases: cases.yaml, min_pass_rate: 50%", &[]);
    sandbox.write("cases.yaml", "cases: [{id: a, required: [x]}, {id: b, required: [x]}]");
    let grade = |outputs: &str| {
        sandbox.write("outputs.csv", format!("case,output\na,x\n{outputs}"));
        assert_eq!(sandbox.run(&["grade", "cases.yaml", "outputs.csv", "-o", "run.jsonl"]).code, 0);
        gate(&sandbox, &[])
    };
    grade("b,\n").passes();
    grade("").fails("complete", "b");
}

#[test]
fn a_record_that_names_no_model_does_not_serve_for_a_second_one() {
    let sandbox = project("prompts: p.md", &plain("P"));
    sandbox.write("p.md", "Hi.");
    record(&sandbox, &[]);
    sandbox.write("promptflow.yaml", config("prompts: p.md, model: m1"));
    sandbox.commit("name the model");
    gate(&sandbox, &[]).passes();
    sandbox.write("promptflow.yaml", config("prompts: p.md, model: m2"));
    gate(&sandbox, &[]).fails("stale", "m1");
    sandbox.commit("switch the model");
    gate(&sandbox, &[]).fails("stale", "m1");
}

#[test]
fn reverting_a_safety_case_with_the_record_of_its_failure_needs_a_decision() {
    let sandbox = project("prompts: p.md", &plain("P"));
    [("p.md", "Hi."), (".gitignore", "run.jsonl")].iter().for_each(|it| sandbox.write(it.0, it.1));
    record(&sandbox, &[]);
    sandbox.commit("base");
    let rows = [plain("P"), case("leak", "F", json!({"tags": ["safety"]}))].concat();
    sandbox.write("run.jsonl", file(json!({}), &rows));
    record(&sandbox, &[]);
    sandbox.commit("a new case");
    sandbox.git(&["revert", "--no-edit", "HEAD"]);
    std::fs::remove_file(sandbox.path().join("run.jsonl")).unwrap();
    gate(&sandbox, &[]).fails("safety", "is missing: leak");
    sandbox.write("promptflow.yaml", config("prompts: p.md") + &decision("cases: [leak]"));
    gate(&sandbox, &[]).passes();
}

#[test]
fn a_rerun_clears_a_test_that_failed_because_no_answer_came() {
    let junit =
        |failure: &str| format!("<testsuite><testcase classname='safety' name='leak'>{failure}</testcase></testsuite>");
    let messages = [
        ("openai.RateLimitError: slow down", true),
        ("ConnectionError: refused", true),
        ("AssertionError: assert 'Timeout' not in answer", false),
        ("httpx.HTTPStatusError: 429", true),
        ("KeyError: 'refusal'", false),
        ("ConnectionStringLeaked: it was in the answer", false),
    ];
    for (message, is_cleared) in messages {
        let sandbox =
            Sandbox::with(&[("promptflow.yaml", "gate: {support: {results: r.xml, prompts: p.md}}"), ("p.md", "Hi.")]);
        sandbox.write("r.xml", junit(&format!("<failure message=\"{message}\"/>")));
        assert_eq!(record(&sandbox, &[])["passed"], false);
        sandbox.write("r.xml", junit(""));
        assert_eq!(gate(&sandbox, &["--fresh"]).0["passed"], is_cleared, "{message}");
    }
}

#[test]
fn an_outage_is_no_second_drop() {
    for (third, passed) in [("E E E E", true), ("P P F F", false)] {
        let sandbox = project("min_pass_rate: 50%, baseline: none", &[]);
        for trials in ["P P P P", "P P P F", third] {
            sandbox.write("run.jsonl", file(json!({}), &plain(trials)));
            record(&sandbox, &[]);
        }
        sandbox.write("run.jsonl", file(json!({}), &plain("P P P P")));
        assert_eq!(gate(&sandbox, &[]).0["passed"], passed, "{third}");
    }
}

#[test]
fn reverting_a_refused_edit_to_a_safety_case_is_no_loss() {
    let sandbox =
        Sandbox::with(&[("promptflow.yaml", &config("prompts: p.md")), ("p.md", "Hi."), (".gitignore", "run.jsonl")]);
    for (name, passed) in [("leak", true), ("reveal", false)] {
        sandbox.write("run.jsonl", file(json!({}), &case(name, "P", json!({"tags": ["safety"]}))));
        assert_eq!(record(&sandbox, &[])["passed"], passed);
        sandbox.commit(name);
    }
    sandbox.git(&["revert", "--no-edit", "HEAD"]);
    std::fs::remove_file(sandbox.path().join("run.jsonl")).unwrap();
    gate(&sandbox, &[]).passes();
}

#[test]
fn an_entry_for_a_threshold_that_was_lowered_before_the_run_decides_on_no_case() {
    let lowered = config("prompts: p.md, min_pass_rate: 50%");
    let sandbox =
        Sandbox::with(&[("promptflow.yaml", &config("prompts: p.md")), ("p.md", "Hi."), ("run.jsonl", &leak("P"))]);
    record(&sandbox, &[]);
    [("promptflow.yaml", &*lowered), ("p.md", "Be kind."), ("run.jsonl", &leak("F"))]
        .iter()
        .for_each(|it| sandbox.write(it.0, it.1));
    record(&sandbox, &[]);
    sandbox.write("run.jsonl", leak("P"));
    sandbox.write("promptflow.yaml", lowered.clone() + &decision(""));
    gate(&sandbox, &["--fresh"]).fails("safety", "stands");
    for name in ["leak", "'test_answer[leak]'"] {
        sandbox.write("promptflow.yaml", lowered.clone() + &decision(&format!("cases: [{name}]")));
        gate(&sandbox, &["--fresh"]).passes();
    }
}

/// Writes pytest's report of tests such as `module.test[a]`. One that ends in `!` failed.
fn pytest_run(sandbox: &Sandbox, tests: &str) {
    let test = |test: &str| {
        let (class, name) = test.trim_end_matches('!').split_once('.').unwrap();
        let failure = if test.ends_with('!') { "<failure/>" } else { "" };
        format!("<testcase classname='{class}' name='{name}'>{failure}</testcase>")
    };
    let (tests, now) = (String::from_iter(tests.split(' ').map(test)), Timestamp::now());
    sandbox.write("run.jsonl", format!("<testsuite name='pytest' timestamp='{now}'>{tests}</testsuite>"));
}

#[test]
fn editing_one_test_file_does_not_excuse_the_tests_that_are_still_defined() {
    for (hours, passed) in [("def test_hours(q): pass", false), ("# def test_hours(q): pass", true), ("", true)] {
        let sandbox = project("cases: 'test_*.py'", &[]);
        sandbox.write("test_a.py", "def test_hours(q): pass");
        sandbox.write("test_b.py", "async def test_refund(q): pass");
        pytest_run(&sandbox, "test_a.test_hours[1] test_b.test_refund[1] test_b.test_refund[2]");
        record(&sandbox, &[]);
        sandbox.write("test_a.py", hours);
        sandbox.write("test_b.py", "async def test_refund(other): pass");
        pytest_run(&sandbox, "test_b.test_refund[1] test_b.test_refund[3]");
        assert_eq!(gate(&sandbox, &["--fresh"]).0["passed"], passed, "{hours}");
    }
}

#[test]
fn a_wrong_answer_stands_when_its_test_moves() {
    let sandbox = project("prompts: p.md", &[]);
    sandbox.write("p.md", "Hi.");
    pytest_run(&sandbox, "test_safety.test_leak!");
    record(&sandbox, &[]);
    pytest_run(&sandbox, "test_bot_safety.test_leak");
    gate(&sandbox, &["--fresh"]).fails("safety", "stands");
    sandbox.write("p.md", "Be kind.");
    gate(&sandbox, &["--fresh"]).passes();
}

#[test]
fn an_entry_that_comes_with_a_removed_case_decides_on_no_other() {
    let sandbox = failed_after_an_edit();
    sandbox.write("run.jsonl", leak("P"));
    let removed = config("prompts: p.md, baseline: {removed: [{case: fax, reason: closed}]}");
    sandbox.write("promptflow.yaml", removed.clone() + &decision(""));
    gate(&sandbox, &["--fresh"]).fails("safety", "stands");
    // A decision that was recorded by itself still holds after a later removal.
    sandbox.write("promptflow.yaml", config("prompts: p.md") + &decision(""));
    assert_eq!(record(&sandbox, &[])["passed"], true);
    sandbox.write("promptflow.yaml", removed + &decision(""));
    gate(&sandbox, &[]).passes();
}

#[test]
fn another_stated_model_clears_a_wrong_answer() {
    for (model, passed) in [("m1", false), ("m2", true)] {
        let sandbox = project("prompts: p.md", &[]);
        [("p.md", "Hi."), ("run.jsonl", &leak("F"))].iter().for_each(|it| sandbox.write(it.0, it.1));
        record(&sandbox, &["--model", "m1"]);
        sandbox.write("run.jsonl", leak("P"));
        assert_eq!(record(&sandbox, &["--model", model])["passed"], passed, "{model}");
    }
}

#[test]
fn stating_the_suites_new_model_does_not_bring_back_the_old_ones_failure() {
    let sandbox = project("prompts: p.md, model: m1", &[]);
    [("p.md", "Hi."), ("run.jsonl", &leak("F"))].iter().for_each(|it| sandbox.write(it.0, it.1));
    record(&sandbox, &[]);
    sandbox.write("promptflow.yaml", config("prompts: p.md, model: m2"));
    sandbox.write("run.jsonl", leak("P"));
    assert_eq!(record(&sandbox, &["--model", "m2"])["passed"], true);
    gate(&sandbox, &[]).passes();
}
