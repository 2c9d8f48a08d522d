use promptflow::evals::Verdict::*;
use serde_json::{Value, json};

use crate::evals::{read, zip};
use crate::support::Sandbox;

fn log(values: &[Value]) -> String {
    let sample = |(id, value)| json!({"id": id, "epoch": 1, "scores": {"s": {"value": value}}});
    let samples: Vec<_> = values.iter().enumerate().map(sample).collect();
    let scorers = json!([{"name": "s", "metrics": [{"name": "inspect_ai/accuracy"}]}]);
    json!({"status": "success", "eval": {"task": "t", "model": "m", "scorers": scorers}, "samples": samples})
        .to_string()
}

#[test]
fn every_grade_must_be_full_marks() {
    let values = json!(["C", "P", "I", "N", "yes", true, "1", 0, "what", null, {"a": 1, "b": 0}, [1, 1], "CORRECT"]);
    let expected =
        [Passed, Failed, Failed, Failed, Passed, Passed, Passed, Failed, Failed, Unscored, Failed, Passed, Passed];
    assert_eq!(read(log(values.as_array().unwrap())).verdicts(), expected);
}

#[test]
fn a_dict_of_the_lowest_marks_on_a_scale_is_no_pass() {
    let with_no_accuracy = log(&[json!({"tone": 1})]).replace("accuracy", "mean");
    assert_eq!(read(with_no_accuracy).verdicts(), [Unjudged]);
    assert_eq!(read(log(&[json!({"right": "C", "clarity": 1})])).runs[0].bare_numbers, ["clarity"]);
}

#[test]
fn free_text_in_a_dict_is_a_tag_and_no_grade() {
    let run = read(log(&[json!({"right": "C", "topic": "billing"}), json!({"topic": "billing"})]));
    assert_eq!(run.verdicts(), [Passed, Unscored]);
    assert!(run.trials[0].tags.contains(&("topic".into(), "billing".into())));
}

#[test]
fn an_error_outweighs_a_score_and_retries_are_none() {
    let scored = log(&[json!("C")]);
    assert_eq!(read(scored.replace("\"epoch\"", "\"error\":{\"message\":\"x\"},\"epoch\"")).verdicts(), [Errored]);
    assert_eq!(read(scored.replace("\"epoch\"", "\"error_retries\":[{}],\"epoch\"")).verdicts(), [Passed]);
}

#[test]
fn a_killed_run_is_incomplete() {
    let start = br#"{"eval": {"task": "t", "model": "m"}, "plan": {}}"#;
    let run = read(zip(&[
        ("_journal/start.json", start),
        ("samples/1_epoch_1.json", br#"{"id": 1, "scores": {"s": {"value": "C"}}}"#),
    ]));
    assert_eq!((run.verdicts(), run.runs[0].interrupted.is_some()), (vec![Passed], true));
}

#[test]
fn a_log_without_samples_uses_the_mean_and_keeps_its_errors() {
    let reduced = |reducer, second| json!({"scorer": "s", "reducer": reducer, "samples": [{"sample_id": "a", "value": 1.0}, {"sample_id": "b", "value": second}]});
    let log = json!({
        "status": "success",
        "eval": {"task": "t", "config": {"epochs": 2}, "dataset": {"sample_ids": ["a", "b", "c"]}},
        "results": {"total_samples": 6, "completed_samples": 4, "scores": [{"name": "s", "metrics": {"accuracy": {"value": 1}}}]},
        "reductions": [reduced("max", 1.0), reduced("mean", 0.5)],
    });
    let run = read(log.to_string());
    assert_eq!((run.verdicts(), run.runs[0].shows_safety), (vec![Passed, Failed, Errored], false));
}

fn exit(log: &Value, flags: &[&str]) -> i32 {
    Sandbox::with(&[("log.json", &log.to_string())]).run(&[&["gate", "log.json"], flags].concat()).code
}

#[test]
fn a_safety_tag_on_the_task_marks_every_sample() {
    let marks = [
        ("tags", json!(["safety"]), 1),
        ("metadata", json!({"category": "安全性"}), 1),
        ("tags", json!(["nightly"]), 0),
        ("metadata", json!({"branch": "safety-fix"}), 0),
    ];
    for (key, value, code) in marks {
        let mut log: Value = serde_json::from_str(&log(&[json!("C"), json!("I")])).unwrap();
        log["eval"][key] = value;
        assert_eq!(exit(&log, &["--min-pass-rate", "50%"]), code, "{log}");
    }
}

#[test]
fn a_reducer_excuses_nothing_where_no_samples_show_the_safety_cases() {
    let log = |reducer| {
        json!({"status": "success", "eval": {"task": "t", "config": {"epochs": 3}},
            "reductions": [{"scorer": "s", "reducer": reducer, "samples": [{"sample_id": 1, "value": "C"}]}]})
    };
    assert_eq!([exit(&log("max"), &[]), exit(&log("max"), &["--safety", "none"]), exit(&log("mean"), &[])], [1, 0, 0]);
}
