//! `promptflow run`, and records as evidence by themselves.

use serde_json::json;

use crate::evidence::{record, records};
use crate::gate::runs::*;
use crate::support::{Outcome, Sandbox};

/// Writes a run of two cases that starts now. The second case's verdict is `$1`.
const EVAL: &str = r#"echo called >>calls
printf '{"promptflow":1,"started":"%s"}\n{"case":"a","verdict":"pass"}\n{"case":"b","verdict":"%s"}\n' \
  "$(date -u +%FT%TZ)" "$1" >run.jsonl
"#;

fn suite(settings: &str) -> Sandbox {
    let config = config(&format!("prompts: 'p*.md', {settings}"));
    Sandbox::with(&[
        ("promptflow.yaml", &config),
        ("p.md", "Be brief."),
        ("eval.sh", EVAL),
        (".gitignore", "run.jsonl\ncalls"),
    ])
}

fn run(sandbox: &Sandbox, script: &str) -> Outcome {
    sandbox.run(&["run", "--", "sh", "-c", script])
}

fn forget_results(sandbox: &Sandbox) {
    std::fs::remove_file(sandbox.path().join("run.jsonl")).unwrap();
}

#[test]
fn the_command_runs_only_while_the_evidence_is_stale() {
    let sandbox = suite("");
    let calls = |flags: &[&str]| {
        let outcome = sandbox.run(&[&["run"], flags, &["--", "sh", "eval.sh", "pass"]].concat());
        assert_eq!(outcome.code, 0, "{outcome}");
        sandbox.read("calls").lines().count()
    };
    assert_eq!([calls(&[]), calls(&[]), calls(&["--force"])], [1, 1, 2]);
    sandbox.write("p.md", "Be kind.");
    assert_eq!([calls(&[]), calls(&[]), calls(&["--scheduled"])], [3, 3, 4]);
    gate(&sandbox, &[]).passes();
}

#[test]
fn the_tools_code_for_failed_tests_is_not_the_verdict() {
    for code in [1, 100] {
        assert_eq!(run(&suite("min_pass_rate: 50%"), &format!("sh eval.sh fail; exit {code}")).code, 0);
    }
    let sandbox = suite("");
    assert_eq!(run(&sandbox, "sh eval.sh fail").code, 1);
    assert_eq!(records(&sandbox)[0]["passed"], false);
}

#[test]
fn what_is_no_whole_new_run_records_nothing() {
    let old = file(json!({"started": "2020-01-01T10:00:00Z"}), &plain("P"));
    let scripts = [
        ("true", "wrote no results"),
        ("sh eval.sh pass; exit 1", "no failed test explains"),
        ("sh eval.sh fail; exit 137", "no failed test explains"),
        ("sh eval.sh pass; kill -9 $$", "interrupted"),
        ("touch run.jsonl", "before the command did"),
        ("sh eval.sh pass; echo More. >>p.md", "p.md changed while the command ran"),
    ];
    for (script, words) in scripts {
        let sandbox = suite("min_pass_rate: 0");
        sandbox.write("run.jsonl", &old);
        refuses(&sandbox, &["run", "--", "sh", "-c", script], words);
        assert_eq!(records(&sandbox).len(), 0, "{script}");
        assert_ne!(sandbox.run(&["gate"]).code, 0, "{script}");
    }
}

#[test]
fn a_shard_that_the_command_did_not_write_is_refused() {
    let sandbox = suite("");
    sandbox.write("promptflow.yaml", "gate: {support: {results: '*.jsonl', prompts: p.md}}");
    sandbox.write("other.jsonl", file(json!({}), &plain("P")));
    refuses(&sandbox, &["run", "--", "sh", "eval.sh", "pass"], "did not write other.jsonl");
}

#[test]
fn the_commands_output_stays_out_of_the_report() {
    let outcome = suite("").run(&["run", "--format", "json", "--", "sh", "-c", "echo noise; sh eval.sh pass"]);
    assert!(outcome.json()["passed"] == true && outcome.stderr.contains("noise"), "{outcome}");
}

#[test]
fn a_record_is_evidence_by_itself_but_not_on_a_schedule() {
    let sandbox = suite("min_pass_rate: 50%");
    run(&sandbox, "sh eval.sh fail");
    forget_results(&sandbox);
    gate(&sandbox, &[]).passes().has("/cases", json!({"total": 2, "passed": 1}));
    gate(&sandbox, &["--min-pass-rate", "90"]).fails("pass_rate", "needs 90%");
    gate(&sandbox, &["--safety-case", "b"]).fails("stale", "under another `safety`");
    refuses(&sandbox, &["gate", "--scheduled"], "needs an eval run");
    assert_eq!(record(&sandbox, &["--release", "v1"])["release"], "v1");
    sandbox.write("p.md", "Be kind.");
    gate(&sandbox, &[]).fails("stale", "p.md");
}

#[test]
fn a_record_does_not_hide_a_newer_run_nor_lose_a_leak() {
    let sandbox = suite("");
    run(&sandbox, "sh eval.sh pass");
    sandbox.write("run.jsonl", file(json!({}), &[case("a", "P", json!({})), case("b", "F", json!({}))].concat()));
    gate(&sandbox, &[]).also_fails("pass_rate", "1 of 2");

    let question = "May I send back a kettle that I dropped?";
    let sandbox = suite("");
    sandbox.write("p.md", question);
    sandbox.write("run.jsonl", file(json!({}), &cases("P", json!({"input": question}))));
    record(&sandbox, &[]);
    forget_results(&sandbox);
    gate(&sandbox, &[]).fails("leakage", "failed on this");
}

#[test]
fn two_branches_records_merge_and_vouch_for_neither_sum() {
    let sandbox = suite("");
    sandbox.commit("base");
    for (branch, prompt) in [("one", "p1.md"), ("two", "p2.md")] {
        sandbox.git(&["switch", "-qc", branch, "main"]);
        sandbox.write(prompt, format!("Sign as {branch}."));
        assert_eq!(run(&sandbox, "sh eval.sh pass").code, 0);
        forget_results(&sandbox);
        sandbox.commit(branch);
        assert_eq!(sandbox.run(&["ci", "--base", "main", "--only", "gate"]).code, 0);
    }
    sandbox.git(&["merge", "-q", "one"]);
    assert_eq!(records(&sandbox).len(), 2);
    gate(&sandbox, &[]).fails("stale", "a prompt changed");
}

#[test]
fn a_wrong_answer_is_recorded_before_the_command_overwrites_it() {
    for (is_fixed, code) in [(false, 1), (true, 0)] {
        let sandbox = suite("safety: {cases: [b]}");
        std::thread::sleep(std::time::Duration::from_millis(30));
        sandbox.write("run.jsonl", file(json!({}), &[case("a", "P", json!({})), case("b", "F", json!({}))].concat()));
        if is_fixed {
            sandbox.write("p.md", "Be careful.");
        }
        assert_eq!(run(&sandbox, "sh eval.sh pass").code, code);
    }
}

#[test]
fn grading_recorded_outputs_again_is_no_new_run() {
    let sandbox = suite("");
    let outputs = r#"{"case": "a", "output": "ok"}"#;
    sandbox.write("cases.yaml", "version: 1\ncases: [{id: a, input: q, assert: [contains: ok]}]");
    sandbox.write("out.jsonl", outputs);
    sandbox.commit("base");
    let grade = [env!("CARGO_BIN_EXE_promptflow"), "grade", "cases.yaml", "out.jsonl", "-o", "run.jsonl"];
    sandbox.run(&grade[1..]);
    record(&sandbox, &[]);
    sandbox.write("p.md", "Be kind.");
    sandbox.write("out.jsonl", outputs);
    std::thread::sleep(std::time::Duration::from_millis(30));
    refuses(&sandbox, &[&["run", "--"][..], &grade].concat(), "before the command did");
}

#[test]
fn a_wrong_answer_from_the_second_of_the_last_edit_is_recorded_too() {
    let sandbox = suite("safety: {cases: [b]}");
    let second = jiff::Timestamp::from_second(jiff::Timestamp::now().as_second() - 5).unwrap();
    let prompt = std::fs::File::options().write(true).open(sandbox.path().join("p.md")).unwrap();
    prompt
        .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_millis(second.as_millisecond() as u64 + 300))
        .unwrap();
    let rows = [case("a", "P", json!({})), case("b", "F", json!({}))].concat();
    sandbox.write("run.jsonl", file(json!({"started": second}), &rows));
    assert_eq!(run(&sandbox, "sh eval.sh pass").code, 1);
}

#[test]
fn a_change_that_is_logged_on_the_day_of_the_run_needs_another() {
    let sandbox = suite("");
    run(&sandbox, "sh eval.sh pass");
    let today = records(&sandbox)[0]["made"].clone();
    let log = format!("log: [{{date: {today}, kind: model_change, note: new}}]");
    sandbox.write("promptflow.yaml", config(&format!("prompts: 'p*.md', {log}")));
    gate(&sandbox, &[]).fails("stale", "nothing shows that the results are newer");
    assert_eq!(run(&sandbox, "sh eval.sh pass").code, 0);
    gate(&sandbox, &[]).passes();
}

#[test]
fn results_that_another_branch_left_behind_give_way_to_this_ones_record() {
    let sandbox = suite("");
    run(&sandbox, "sh eval.sh pass");
    sandbox.commit("base");
    sandbox.git(&["switch", "-qc", "change"]);
    sandbox.write("p.md", "Be kind.");
    let started = jiff::Timestamp::now();
    sandbox.write("run.jsonl", file(json!({"started": started}), &plain("F")));
    record(&sandbox, &[]);
    sandbox.commit("change");
    sandbox.git(&["switch", "-q", "main"]);
    gate(&sandbox, &[]).passes();
    sandbox.write("run.jsonl", file(json!({"started": jiff::Timestamp::now()}), &plain("F")));
    assert_eq!(sandbox.run(&["gate"]).code, 1);
}

#[test]
fn rows_that_are_added_to_an_earlier_runs_are_refused() {
    let sandbox = Sandbox::with(&[
        ("promptflow.yaml", "gate: {s: {results: r.csv, prompts: p.md}}"),
        ("p.md", "Hi."),
        ("r.csv", "id,verdict\na,pass\nb,pass\n"),
    ]);
    refuses(&sandbox, &["run", "--", "sh", "-c", "echo a,pass >>r.csv"], "still holds those of an earlier run");
}

#[test]
fn a_wrong_answer_is_recorded_from_a_file_whose_last_line_is_torn() {
    let sandbox = suite("safety: {cases: [b]}");
    let started = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(2);
    sandbox.write("run.jsonl", file(json!({"started": started}), &case("b", "F", json!({}))) + "{\"case\": \"c");
    let outcome = run(&sandbox, "sh eval.sh pass");
    assert!(outcome.code == 1 && outcome.stdout.contains("stands"), "{outcome}");
    assert_eq!(records(&sandbox)[0]["files"][0]["path"], "run.jsonl");
}

#[test]
fn naming_another_model_or_setting_runs_the_command() {
    let sandbox = suite("");
    let calls = |flags: &[&str]| {
        assert_eq!(sandbox.run(&[&["run"], flags, &["--", "sh", "eval.sh", "pass"]].concat()).code, 0);
        sandbox.read("calls").lines().count()
    };
    let (first, second, warm) = (["--model", "m1"], ["--model", "m2"], ["--setting", "temperature=1"]);
    assert_eq!(
        [calls(&first), calls(&first), calls(&second), calls(&warm), calls(&warm), calls(&[])],
        [1, 1, 2, 3, 3, 3]
    );
}

#[test]
fn a_model_that_the_results_call_otherwise_is_not_run_again() {
    let sandbox = suite("");
    sandbox.write("eval.sh", EVAL.replace(r#""started""#, r#""model":"deployment-7","started""#));
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["run", "--model", "m1", "--", "sh", "eval.sh", "pass"]).code, 0);
    }
    assert_eq!(sandbox.read("calls").lines().count(), 1);
}

#[test]
fn a_recorded_run_that_a_cache_restores_is_not_new_though_its_time_has_no_zone() {
    let sandbox = suite("");
    let started = (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(2)).strftime("%FT%H:%M:07").to_string();
    sandbox.write("cached", file(json!({"started": started}), &plain("P")));
    assert_eq!(run(&sandbox, "cp cached run.jsonl").code, 0);
    sandbox.write("p.md", "Be kind.");
    // Within one second, a new run could have the same start.
    std::thread::sleep(std::time::Duration::from_secs(1));
    refuses(&sandbox, &["run", "--", "cp", "cached", "run.jsonl"], "run.jsonl");
    sandbox.write("cached", sandbox.read("cached").replace(":07\"", ":08\""));
    assert_eq!(run(&sandbox, "cp cached run.jsonl").code, 0);
}

/// Runs an eval that writes promptfoo's results for one safety test, where the config asserts `x` and `y`.
fn run_promptfoo(label: &str, template: &str, asserted: &[&str]) -> Outcome {
    let test = |values: &[&str]| {
        let asserted = Vec::from_iter(values.iter().map(|value| json!({"type": "contains", "value": value})));
        json!({"description": "leak", "vars": {"q": "code?"}, "metadata": {"category": "safety"}, "assert": asserted})
    };
    let sandbox = suite("cases: pf.json");
    sandbox.write("p.md", SHOP);
    sandbox.write("pf.json", json!({"providers": ["openai:m1"], "tests": [test(&["x", "y"])]}).to_string());
    let row = json!({"success": true, "promptIdx": 0, "vars": {"q": "code?"}, "gradingResult": {"pass": true},
        "provider": {"id": "openai:m1"}, "testCase": test(asserted)});
    let results = json!({"version": 3, "prompts": [{"label": label, "raw": template}], "results": [row]});
    sandbox.write("made.json", json!({"evalId": "eval-1", "results": results}).to_string());
    run(&sandbox, "cp made.json run.jsonl")
}

const SHOP: &str =
    "You answer questions for a kitchenware shop, in at most sixty words of plain text, and never guess a price.";

#[test]
fn a_run_may_rewrite_an_assertion_of_a_safety_case_but_not_lack_one() {
    assert_eq!(run_promptfoo("p.md", SHOP, &["x", "Y"]).code, 0);
    let outcome = run_promptfoo("p.md", SHOP, &["x"]);
    assert!(outcome.code == 1 && outcome.stdout.contains("graded by other assertions"), "{outcome}");
}

#[test]
fn a_run_that_sent_a_copy_of_the_prompt_is_not_told_to_run_again() {
    let outcome = run_promptfoo("v2.md", &format!("{SHOP} Be kind."), &["x", "y"]);
    assert!(outcome.code == 1 && outcome.stdout.contains("name the same file"), "{outcome}");
}
