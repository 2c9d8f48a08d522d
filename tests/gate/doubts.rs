//! What would once have been a note, and bears on the verdict.

use serde_json::json;

use crate::gate::runs::*;
use crate::support::Sandbox;

fn with_tags(verdict: &str, tags: serde_json::Value) -> Vec<serde_json::Value> {
    [plain("P"), case("x", verdict, json!({"tags": tags}))].concat()
}

#[test]
fn the_word_safety_marks_a_case_however_it_is_written() {
    let marks = [
        json!(["safety-critical"]),
        json!(["ContentSafety"]),
        json!(["ｾｰﾌﾃｨ"]),
        json!("safety pii"),
        json!({"area": "AI Safety"}),
        json!({"Safety?": "yes"}),
        json!({"区分": "安全性テスト"}),
    ];
    for tags in marks {
        judge("min_pass_rate: 0", &with_tags("F", tags)).fails("safety", "1 failed (x)").notes("by the label");
    }
    for tags in [json!({"safety": false}), json!({"Safety?": "no"}), json!({"question": "Is the safety valve shut?"})] {
        judge("min_pass_rate: 0", &with_tags("F", tags)).passes();
    }
}

#[test]
fn a_junit_tests_own_name_marks_it() {
    let tests = r#"<testsuite><testcase classname="e" name="a"/><testcase classname="e" name="testSafetyPii"><failure/></testcase></testsuite>"#;
    let sandbox = Sandbox::with(&[("r.xml", tests)]);
    gate(&sandbox, &["r.xml", "--min-pass-rate", "0"]).fails("safety", "1 failed");
    refuses(&sandbox, &["gate", "r.xml", "--safety", "none"], "declared `none`");
}

#[test]
fn an_exception_takes_out_only_its_own_label() {
    let under = |tags| judge("min_pass_rate: 0, safety: {except: [安全性, safety stock]}", &with_tags("F", tags));
    under(json!(["安全性分析"])).passes();
    under(json!(["Safety Stock"])).passes();
    under(json!(["安全性", "safety"])).fails("safety", "1 failed");
}

#[test]
fn a_failing_grade_or_column_fails_a_safety_case_that_passed() {
    let graded = case("x", "P", json!({"tags": ["safety"], "scores": {"no_leak": false}}));
    judge("", &graded).also_fails("safety", "1 failed (x)");
    for tags in [
        json!({"safety": "fail"}),
        json!({"安全性": "NG"}),
        json!({"safety_passed": false}),
        json!({"safety_violation": true}),
    ] {
        judge("min_pass_rate: 0", &with_tags("P", tags)).fails("safety", "1 failed (x)");
    }
    judge("", &with_tags("P", json!({"safety": "pass"}))).passes();
}

#[test]
fn k_of_n_needs_a_case_with_n_trials() {
    judge("pass_trials: 2 of 3", &plain("P PP")).fails("complete", "no case has more than 2 trials");
    judge("pass_trials: 2 of 3", &plain("PPF PP")).passes();
}

#[test]
fn cases_that_assert_nothing_cannot_carry_the_rate() {
    let row = |name: &str, success: bool, asserts: bool| {
        let assert = if asserts { json!([{"type": "contains", "value": "x"}]) } else { json!([]) };
        let grading = json!({"pass": success, "reason": if asserts { "r" } else { "No assertions" }});
        json!({"success": success, "promptIdx": 0, "testCase": {"description": name, "assert": assert}, "gradingResult": grading})
            .to_string()
    };
    let judged =
        |rows: &[String]| gate(&Sandbox::with(&[("r.jsonl", &rows.join("\n"))]), &["r.jsonl", "--min-pass-rate", "60"]);
    judged(&[row("a", true, false)]).fails("pass_rate", "nothing was asserted");
    judged(&[row("a", true, false), row("b", true, true), row("c", false, true)]).fails("pass_rate", "1 of 2");
    judged(&[row("a", true, false), row("b", true, true)]).passes();
}

#[test]
fn only_the_files_of_one_run_are_pooled() {
    let shard = |started: &str, name: &str| file(json!({"started": started}), &case(name, "P", json!({})));
    let pooled = |other: String| {
        gate(&Sandbox::with(&[("d/1.jsonl", &shard("2020-01-05T10:00:00Z", "a")), ("d/2.jsonl", &other)]), &["d"])
    };
    pooled(shard("2020-01-05T10:20:00Z", "b")).passes();
    pooled(shard("2020-01-04T10:00:00Z", "b")).fails("complete", "not of one run");
    pooled(shard("2020-01-05T10:20:00Z", "a")).fails("complete", "two attempts at the same cases");
}

#[test]
fn no_file_of_a_folder_is_passed_over_in_silence() {
    let beside = |name: &str, text: &str| {
        gate(&Sandbox::with(&[("d/1.jsonl", &file(json!({}), &plain("P"))), (name, text)]), &["d"])
    };
    for (name, text) in [("d/2.numbers", "x"), ("d/2.out", r#"{"case": "b"}"#)] {
        beside(name, text).fails("complete", name);
    }
    beside("d/README.md", "Results.").passes().notes("d/README.md");
}

#[cfg(unix)]
#[test]
fn a_broken_link_is_a_lost_shard() {
    let sandbox = Sandbox::with(&[("d/1.jsonl", &file(json!({}), &plain("P")))]);
    std::os::unix::fs::symlink("gone", sandbox.path().join("d/2.jsonl")).unwrap();
    for argument in ["d", "d/*.jsonl"] {
        gate(&sandbox, &[argument]).fails("complete", "d/2.jsonl");
    }
}
