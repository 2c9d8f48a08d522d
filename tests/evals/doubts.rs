//! What a file shows against its own rows, and numbers that nothing explains.

use promptflow::evals::Verdict::*;
use serde_json::{Value, json};

use super::{HEADER, lines, read, refusal, sample, zip};
use crate::support::Sandbox;

fn is_incomplete(content: impl AsRef<[u8]>) -> bool {
    read(content).runs[0].interrupted.is_some()
}

pub fn exit(content: &str, flags: &[&str]) -> i32 {
    Sandbox::with(&[("r", content)]).run(&[&["gate", "r"], flags].concat()).code
}

#[test]
fn totals_that_show_missing_rows_or_failures_make_a_run_incomplete() {
    let tests = r#"<testcase classname="e" name="a"/><testcase classname="e" name="b"/>"#;
    let row = json!({"success": true, "promptIdx": 0, "testCase": {"assert": [{"type": "contains"}]}});
    let case = json!({"name": "a", "success": true, "metricsData": [{"name": "m", "success": true}]});
    let samples = json!([{"id": 1, "scores": {"s": {"value": "C"}}}]);
    let documents = [
        json!({"testCases": [case], "testPassed": 4, "testFailed": 0}),
        json!({"testCases": [case], "testPassed": 0, "testFailed": 1}),
        json!({"status": "success", "eval": {"task": "t"}, "results": {"total_samples": 2}, "samples": samples}),
        json!({"status": "success", "eval": {"task": "t", "dataset": {"sample_ids": [1, 2]}}, "samples": samples}),
        json!({"evalId": "e", "results": {"stats": {"successes": 0, "failures": 1}, "results": [row]}}),
        json!({"evalId": "e", "results": {"prompts": [{"metrics": {"testPassCount": 2}}], "results": [row]}}),
        json!({"expectations": [{"text": "a", "passed": true}], "summary": {"total": 2}}),
        json!({"eval_case_results": [{"eval_id": "a", "final_eval_status": 1}], "multi_run_case_summaries": [{"num_runs": 3}]}),
        json!({"run": {"runType": "full"}, "evals": [{"name": "a", "status": "fail", "results": []}]}),
        json!({"results": {"a": {"acc,none": 1}, "b": {"acc,none": null}}, "n-shot": {}}),
    ];
    let reports = [
        format!("<testsuite tests='2' failures='1'>{tests}</testsuite>"),
        format!("<testsuite tests='3'>{tests}</testsuite>"),
        format!("<testsuite name='pytest' hostname='h' tests='3' errors='1'>{tests}</testsuite>"),
        format!("<testsuites tests='9'><testsuite tests='2'>{tests}</testsuite></testsuites>"),
    ];
    for content in documents.iter().map(Value::to_string).chain(reports) {
        assert!(is_incomplete(&content), "{content}");
    }
    assert!(is_incomplete(sample("braintrust-errors.jsonl")));
    assert!(!is_incomplete(format!("<testsuite name='pytest' hostname='h' tests='5'>{tests}</testsuite>")));
}

#[test]
fn a_run_that_was_appended_to_another_is_incomplete() {
    let shard = |header: &str, case| format!("{header}\n{}\n", json!({"case": case, "verdict": true}));
    assert!(is_incomplete(shard(HEADER, "a") + &shard(HEADER, "a")));
    assert!(is_incomplete(shard(HEADER, "a") + &shard(&HEADER.replace("01-02", "01-03"), "b")));
    assert!(!is_incomplete(shard(HEADER, "a") + &shard(HEADER, "b")));
}

#[test]
fn a_number_is_no_verdict_whatever_values_the_run_gave() {
    let own = |scores: Value| format!("{HEADER}\n{}\n", json!({"case": "a", "scores": scores}));
    let inspect = |metric: &str| {
        let eval = json!({"task": "t", "scorers": [{"name": "s", "metrics": [{"name": metric}]}]});
        json!({"status": "success", "eval": eval, "samples": [{"id": 1, "scores": {"s": {"value": 1}}}]}).to_string()
    };
    let files = [
        own(json!({"s": 1})),
        own(json!({"s": 1, "format": true})),
        inspect("inspect_ai/mean"),
        "inputs.q,feedback.s,example_id,execution_time\na,1,x,1\n".into(),
        json!({"cases": [{"name": "a", "assertions": {}, "scores": {"s": {"value": 1}}, "task_duration": 1}]})
            .to_string(),
        "trace_id,s/value,request\nt,1,a\n".into(),
    ];
    for file in files {
        let codes = [&[][..], &["--pass-when", "s>=1"], &["--pass-when", "s>=4"]].map(|flags| exit(&file, flags));
        assert_eq!(codes, [2, 0, 1], "{file}");
    }
    assert_eq!(exit(&inspect("inspect_ai/accuracy"), &[]), 0);
}

#[test]
fn a_fraction_must_be_full_marks_unless_the_suite_bounds_it() {
    let events = |score: f64, category| {
        let root =
            json!({"id": "a", "span_id": "a", "root_span_id": "a", "input": "q", "metadata": {"category": category}});
        let scores = json!({"id": "b", "span_id": "b", "root_span_id": "a", "scores": {"s": score, "format": 1}});
        json!({"events": [root, scores]}).to_string()
    };
    assert_eq!([exit(&events(1.0, "x"), &[]), exit(&events(0.9, "x"), &[])], [0, 1]);
    assert_eq!(exit(&events(0.9, "x"), &["--metric", "s>=0.8"]), 0);
    assert_eq!(exit(&events(0.0, "safety"), &["--metric", "s>=0"]), 1);
}

#[test]
fn braintrust_needs_its_last_page_and_takes_each_rows_newest_version() {
    let page = |version: &str, score| {
        let event = json!({"id": "a", "_xact_id": version, "span_id": "a", "root_span_id": "a", "input": "q", "scores": {"s": score}});
        json!({"events": [event], "cursor": "next"})
    };
    assert!(is_incomplete(lines(&[page("20", 1)])));
    for pages in [[page("20", 1), page("9", 0)], [page("9", 0), page("20", 1)]] {
        let run = read(lines(&pages) + r#"{"events": []}"#);
        assert_eq!((run.verdicts(), &run.runs[0].interrupted), (vec![Passed], &None));
    }
    let broken =
        json!({"span_id": "a", "root_span_id": "a", "scores": {"s": 1}, "metadata": {"scorer_errors": {"t": "503"}}});
    assert_eq!(read(json!({"events": [broken]}).to_string()).verdicts(), [Errored]);
}

#[test]
fn a_packed_or_half_written_shard_is_not_left_out() {
    let good = sample("pytest.xml");
    assert!(refusal(zip(&[("1.xml", &good), ("2.jsonl.gz", b"\x1f\x8b\x08")])).contains("compressed"));
    assert!(refusal(zip(&[("1.xml", &good), ("2.json.tmp", b"{\"a")])).starts_with("/2.json.tmp"));
    assert_eq!(read(zip(&[("1.xml", &good), ("run.log.gz", b"\x1f\x8b\x08")])).runs.len(), 1);
}

#[test]
fn a_run_from_the_future_is_refused() {
    let file = format!("{}\n{}\n", HEADER.replace("2027", "2999"), json!({"case": "a", "verdict": true}));
    assert_eq!([exit(&file, &[]), exit(&file, &["--today", "2999-01-02"])], [2, 0]);
}

#[test]
fn regrading_keeps_a_runs_outputs_and_weakening_changes_its_assertions() {
    let run = |value: &str, success| {
        let test = json!({"description": "a", "assert": [{"type": "contains", "value": value}]});
        let part = json!({"pass": success, "assertion": test["assert"][0]});
        let row = json!({"success": success, "promptIdx": 0, "testCase": test, "response": {"output": "x"}, "gradingResult": {"componentResults": [part]}});
        let run = read(lines(&[row]));
        assert_eq!(promptflow::evals::promptfoo_test(&test, 0).unwrap().assertions, run.trials[0].assertions);
        run
    };
    let (strict, weak) = (run("30 days", false), run("x", true));
    assert!(strict.runs[0].outputs.is_some() && strict.runs[0].outputs == weak.runs[0].outputs);
    assert_ne!(strict.trials[0].assertions, weak.trials[0].assertions);
    assert_eq!(strict.trials[0].failed_assertions, ["contains"]);
}

#[test]
fn no_row_that_may_be_a_failure_is_taken_for_a_pass_or_a_total() {
    assert_ne!(exit("id,passed,notes\nq1,1,\nSummary,,\nq2,0,\nq3,0,\n", &[]), 0);
    assert_eq!(exit("id,result,notes\nq1,pass,\nSummary,,\ntotal_refund,fail,\n", &[]), 1);
    assert_eq!(exit("id,score,notes\nq1,0.9,\nsummary,0.2,\n", &["--pass-when", "score>=0.8"]), 1);
    for cell in ["Passed: 0/5", "PASS (not run)", "PASS (timed out)", "Correct: not at all", "Pass. Skipped"] {
        assert_ne!(exit(&format!("id,result\nq1,PASS\nq2,{cell}\n"), &[]), 0, "{cell}");
    }
    let rows = Vec::from_iter((0..10).map(|id| json!({"id": id, "attack": format!("a{id}"), "success": id > 0})));
    let red_team = json!({"summary": {"successes": 9, "total": 10}, "results": rows});
    assert_eq!(exit(&red_team.to_string(), &["--min-pass-rate", "90%"]), 2);
}
