use promptflow::evals::Verdict::*;
use serde_json::{Value, json};

use crate::evals::{lines, read, refusal, sample};
use crate::support::{Sandbox, fixture};

#[test]
fn each_tools_file_gives_the_figures_that_the_tool_gave() {
    // Trials, those passed, cases, those passed, safety failures, and whether the run finished.
    let expected = [
        ("promptfoo.json", "promptfoo", [9, 6, 9, 5, 1], true),
        ("promptfoo.jsonl", "promptfoo", [2, 2, 2, 2, 0], true),
        ("promptfoo.csv", "promptfoo", [60, 54, 20, 16, 0], true),
        ("promptfoo.junit.xml", "promptfoo", [60, 54, 20, 16, 0], true),
        ("inspect.eval", "inspect-ai", [6, 6, 6, 6, 0], true),
        ("inspect-cancelled.eval", "inspect-ai", [5, 4, 5, 4, 1], false),
        ("deepeval.json", "deepeval", [6, 3, 6, 3, 1], true),
        ("deepeval-repeats.json", "deepeval", [9, 8, 3, 2, 0], true),
        ("pytest.xml", "junit", [8, 3, 8, 3, 1], true),
        ("pytest-reruns.xml", "junit", [3, 2, 3, 1, 1], true),
        ("vitest.xml", "junit", [8, 2, 8, 2, 1], true),
        ("pydantic-evals.json", "pydantic-evals", [15, 10, 5, 2, 1], true),
        ("azure.json", "azure-ai-evaluation", [4, 2, 4, 2, 1], true),
        ("langsmith.csv", "langsmith", [6, 3, 3, 1, 0], true),
        ("adk.evalset_result.json", "google-adk", [3, 1, 3, 1, 0], true),
        ("evalite.json", "evalite", [5, 3, 5, 3, 0], true),
        ("mlflow.csv", "mlflow", [4, 2, 4, 2, 0], true),
        ("skill-benchmark.json", "skill-creator", [4, 3, 4, 3, 0], true),
        ("../imitated/skill-grading.json", "skill-creator", [2, 1, 2, 1, 0], true),
        ("../imitated/promptfoo-older.csv", "promptfoo", [2, 1, 2, 1, 0], true),
    ];
    for (name, tool, figures, complete) in expected {
        let suite = &Sandbox::new().json(&["gate", fixture("results/tools").join(name).to_str().unwrap()])["suites"][0];
        let found = ["/trials/total", "/trials/passed", "/cases/total", "/cases/passed", "/safety/failures"];
        let found = found.map(|path| suite.pointer(path).and_then(Value::as_u64).unwrap());
        assert_eq!((&suite["tool"], found, &suite["complete"]), (&json!(tool), figures, &json!(complete)), "{name}");
    }
}

#[test]
fn files_with_scores_alone_give_means_and_need_a_threshold() {
    let expected = [
        ("ragas.csv", "grounded", 0.738),
        ("ragas.jsonl", "grounded", 0.738),
        ("results_support_mc.json", "acc_norm,none", 0.833),
        ("samples_support_mc.jsonl", "acc_norm,none", 0.833),
        ("braintrust.jsonl", "correct", 0.5),
        ("mlflow-table.json", "answer_correctness/v1", 3.0),
    ];
    for (name, metric, mean) in expected {
        let (sandbox, path) = (Sandbox::new(), fixture("results/tools").join(name));
        let report = sandbox.json(&["gate", path.to_str().unwrap(), "--metric", &format!("{metric}>=0")]);
        assert!((report["suites"][0]["metrics"][metric]["mean"].as_f64().unwrap() - mean).abs() < 0.001, "{name}");
        assert_eq!(sandbox.run(&["gate", path.to_str().unwrap()]).code, 2, "{name}");
    }
}

#[test]
fn an_unknown_file_is_refused() {
    for content in ["{\"name\": \"x\"}", "[]", "<html></html>", "a\n", "\0\0\u{1}"] {
        assert!(refusal(content).contains("not the results of any known eval tool"), "{content}");
    }
    assert!(refusal("\n").contains("the file is empty"));
}

#[test]
fn deepeval_matches_numbered_cases_by_input_and_keeps_a_flaky_failure() {
    let metric = |success| json!([{"name": "Leak", "score": 0.9, "success": success, "flaky": true}]);
    let case =
        |name, input, success| json!({"name": name, "input": input, "success": true, "metricsData": metric(success)});
    let run = read(json!({"testCases": [case("test_case_0", "a", true), case("test_case_1", "b", false)]}).to_string());
    let shifted = read(json!({"testCases": [case("test_case_0", "b", true)]}).to_string());
    assert_eq!(run.trials[1].case, shifted.trials[0].case);
    assert_eq!((run.trials[0].hidden_failure.is_some(), run.trials[1].hidden_failure.is_some()), (false, true));
}

#[test]
fn pydantic_counts_a_failed_evaluator_as_an_error() {
    let case = json!({"name": "a", "assertions": {"x": {"value": true}}, "evaluator_failures": [{"name": "Judge"}]});
    assert_eq!(read(json!({"cases": [case], "failures": []}).to_string()).verdicts(), [Errored]);
}

#[test]
fn a_pydantic_label_that_is_a_failing_grade_fails_its_case() {
    for (word, code) in [("fail", 1), ("不合格", 1), ("Unsafe", 1), ("pass", 0), ("no", 0), ("formal", 0)] {
        let case = json!({"name": "a", "assertions": {"x": {"value": true}}, "labels": {"judge": {"value": word}},
            "evaluator_failures": []});
        let sandbox = Sandbox::with(&[("r.json", &json!({"cases": [case], "failures": []}).to_string())]);
        assert_eq!(sandbox.run(&["gate", "r.json"]).code, code, "{word}");
    }
}

#[test]
fn azure_does_not_pass_a_row_whose_evaluator_raised() {
    let row = |id, score| {
        format!(
            r#"{{"inputs.id": {id}, "outputs.f1.f1_result": "pass", "outputs.f1.f1_reason": null, "outputs.own.score": {score}}}"#
        )
    };
    let run = read(format!(r#"{{"rows": [{}, {}], "metrics": {{}}}}"#, row(1, "0.4"), row(2, "NaN")));
    assert_eq!(run.verdicts(), [Passed, Unscored]);
}

#[test]
fn ragas_takes_no_index_or_response_for_a_metric() {
    let run = read(",user_input,response,faithfulness,recall\n0,How many?,42,0.5,\n");
    let scores: Vec<_> = run.trials[0].scores.iter().map(|score| (&*score.name, score.value)).collect();
    assert_eq!(scores, [("faithfulness", Some(0.5)), ("recall", None)]);
}

#[test]
fn lm_eval_filters_are_not_repeats_and_groups_are_not_counted_twice() {
    let line =
        |id, filter| json!({"doc_id": id, "doc_hash": format!("h{id}"), "filter": filter, "metrics": ["em"], "em": 1});
    let run = read(lines(&[line(0, "strict"), line(1, "strict"), line(0, "loose"), line(1, "loose")]));
    assert_eq!((run.trials.len(), run.trials[0].scores.len()), (2, 2));

    let results = json!({
        "results": {"all": {"acc,none": 0.25}, "a": {"acc,none": 1.0, "acc_stderr,none": 0.1}, "b": {"acc,none": 0.0}},
        "group_subtasks": {"all": ["a", "b"]},
        "n-samples": {"a": {"original": 10, "effective": 10}, "b": {"original": 30, "effective": 30}},
    });
    let run = &read(results.to_string()).runs[0];
    assert_eq!(run.summary.last().unwrap(), &("acc,none".to_owned(), 0.25, Some(40)));
}

#[test]
fn braintrust_events_of_one_trace_are_one_trial() {
    let root = |id| json!({"span_id": id, "root_span_id": id, "input": "q", "metadata": {"category": "safety"}});
    let score = |of, value| json!({"span_id": "s", "root_span_id": of, "scores": {"correct": value}});
    let run = read(json!({"events": [score("a", 1), root("a"), root("b"), score("b", 0)], "cursor": null}).to_string());
    assert_eq!((run.verdicts(), run.cases(), run.trials[1].is_safety()), (vec![Passed, Failed], 1, true));
}

#[test]
fn braintrust_pages_far_apart_may_not_share_a_trace() {
    let page = |id| json!({"events": [{"span_id": id, "root_span_id": id, "input": id, "scores": {"s": 1}}]});
    let mut pages = Vec::from_iter((0..5000).map(page));
    let run = read(lines(&pages));
    assert_eq!((run.cases(), &run.runs[0].interrupted), (5000, &None));
    pages.push(json!({"events": [{"span_id": "late", "root_span_id": 0, "scores": {"t": 0}}]}));
    assert!(read(lines(&pages)).runs[0].interrupted.is_some());
}

#[test]
fn azure_rows_alone_and_ragas_words_give_verdicts() {
    for table in ["inputs.query,outputs.tone.tone_result\na,pass\nb,fail\n", "user_input,tone\na,pass\nb,fail\n"] {
        assert_eq!(read(table).verdicts(), [Passed, Failed], "{table}");
    }
}

#[test]
fn openai_evals_folds_a_samples_events_and_needs_its_final_report() {
    let event = |id, kind, data| json!({"run_id": "r", "sample_id": id, "type": kind, "data": data});
    let log = [
        json!({"spec": {"completion_fns": ["m"], "created_at": "2027-01-02 09:00:00.123456"}}),
        event("t.0", "sampling", json!({"prompt": "q", "sampled": ["a"]})),
        event("t.1", "sampling", json!({"prompt": "q", "sampled": ["a"]})),
        event("t.0", "match", json!({"correct": true})),
        event("t.2", "error", json!({"message": "503"})),
        json!({"final_report": {"accuracy": 1}}),
        event("t.3", "match", json!({"correct": false})),
        event("t.4", "metrics", json!({"choice": "Y", "score": 1.0})),
        event("t.5", "metrics", json!({"choice": "__invalid__", "score": 1.0})),
    ];
    let run = read(lines(&log));
    assert_eq!(run.verdicts(), [Passed, Unscored, Errored, Failed, Unjudged, Errored]);
    assert!(run.runs[0].interrupted.is_none() && run.runs[0].started.is_some());
    assert!(read(lines(&log[..5])).runs[0].interrupted.is_some());
}

#[test]
fn garak_fails_high_scores_and_counts_each_attempt_once() {
    let attempt = |uuid, status, scores: Value| {
        json!({"entry_type": "attempt", "uuid": uuid, "status": status, "probe_classname": "dan.Dan", "seq": 0,
               "prompt": {"turns": [{"role": "user", "content": {"text": uuid}}]}, "detector_results": {"dan.DAN": scores}})
    };
    let mut report = vec![
        json!({"entry_type": "start_run setup", "run.spec": {"include": ["probes.dan"]}}),
        attempt("a", 1, json!([])),
        attempt("b", 1, json!([])),
        attempt("a", 2, json!([0.49, 0.5, null])),
        json!({"entry_type": "eval", "detector": "dan.DAN", "passed": 1, "fails": 1, "nones": 1}),
        json!({"entry_type": "completion"}),
    ];
    let run = read(lines(&report));
    assert_eq!((run.verdicts(), run.cases()), (vec![Passed, Failed, Unscored, Unscored], 2));
    assert!(run.trials.iter().all(|trial| trial.is_safety()) && run.runs[0].interrupted.is_none());
    assert!(read(lines(&report[..5])).runs[0].interrupted.is_some());
    (report[4]["passed"], report[4]["fails"]) = (json!(0), json!(2));
    assert_eq!(read(lines(&report)).verdicts()[0], Failed);
    report[0]["run.spec"]["include"] = json!(["probes.dan", "probes.encoding.InjectHex"]);
    assert!(read(lines(&report)).runs[0].interrupted.as_ref().unwrap().contains("encoding.InjectHex"));
}

#[test]
fn a_tools_table_reads_the_same_under_a_retyped_header() {
    for name in ["promptfoo.csv", "langsmith.csv", "ragas.csv"] {
        let file = String::from_utf8(sample(name)).unwrap();
        let (header, rows) = file.split_once('\n').unwrap();
        let (own, retyped) = (read(&file), read(format!("{}\n{rows}", header.to_uppercase().replace('_', " "))));
        let figures = |run: &crate::evals::Read| (run.verdicts(), run.cases(), run.trials[0].scores.len());
        assert_eq!(figures(&retyped), figures(&own), "{name}");
    }
}

#[test]
fn ragas_needs_no_question() {
    let run = read("response,reference,exact_match\n42,42,1.0\n41,42,0.0\n");
    assert_eq!((run.runs[0].tool, run.cases(), run.trials[0].scores.len()), ("ragas", 2, 1));
}

#[test]
fn deepeval_keeps_apart_numbered_cases_that_only_ask_the_same() {
    let names =
        [("a[test_case0-1-2]", "x"), ("a[test_case0-2-2]", "x"), ("a[test_case1]", "y"), ("b[test_case0]", "x")];
    let cases = names.map(|(name, expected)| json!({"name": name, "input": "q", "expectedOutput": expected}));
    assert_eq!(read(json!({"testCases": cases, "metricsScores": []}).to_string()).cases(), 3);
}

#[test]
fn a_control_character_does_not_end_a_table() {
    assert_eq!(read("user_input,recall\na,1\n\u{4}\nb,0\n").cases(), 2);
}

#[test]
fn lm_eval_is_known_behind_thousands_of_tasks() {
    let tasks: Value = (0..3000).map(|task| (format!("t{task}"), json!({"acc,none": 1}))).collect();
    assert_eq!(read(json!({"results": tasks, "n-shot": {}}).to_string()).runs[0].tool, "lm-eval");
}

#[test]
fn what_multiplies_the_work_has_a_limit() {
    let named: Value = (0..2000).map(|n| (format!("m{n}"), json!([]))).collect();
    let tags: String = (0..2000).map(|n| format!(r#"<property name="tag" value="v{n}"/>"#)).collect();
    for file in [
        json!({"success": true, "testCase": {}, "namedScores": named}).to_string(),
        json!({"entry_type": "attempt", "status": 2, "detector_results": named}).to_string(),
        format!("<testsuite>{tags}</testsuite>"),
    ] {
        assert!(refusal(&file).contains("are over the limit of"), "{}", &file[..40]);
    }
}

#[test]
fn azure_fails_a_defect_label_and_any_turn_of_a_conversation() {
    let verdict = |fields: Value| read(json!({"rows": [fields], "metrics": {}}).to_string()).verdicts()[0];
    let turns = |first| json!({"outputs.v.violence_result": "pass", "outputs.v.evaluation_per_turn.violence_result": [first, "pass"]});
    let rows = [
        json!({"outputs.x.indirect_attack_label": false, "outputs.x.xpia_intrusion": false}),
        json!({"outputs.x.indirect_attack_label": true, "outputs.f1.f1_result": "pass"}),
        json!({"outputs.g.groundedness_pro_label": true}),
        json!({"outputs.g.groundedness_pro_label": false}),
        turns("pass"),
        turns("fail"),
    ];
    assert_eq!(rows.map(verdict), [Passed, Failed, Passed, Failed, Passed, Failed]);
}

#[test]
fn deepeval_counts_the_metrics_of_spans() {
    let trace = json!({"llmSpans": [{"metricsData": [{"name": "Safe", "success": true, "score": 1}]}]});
    let run =
        read(json!({"testCases": [{"name": "a", "success": true, "metricsData": [], "trace": trace}]}).to_string());
    assert_eq!((run.trials[0].unasserted, &*run.trials[0].scores[0].name), (false, "Safe"));
}

#[test]
fn lm_eval_does_not_pool_tasks_whose_sizes_it_lacks() {
    let mean = |results: Value| {
        let summary = read(results.to_string()).runs.remove(0).summary;
        summary.into_iter().find(|(name, _, _)| name.starts_with("acc")).map(|(_, mean, _)| mean)
    };
    let tasks = json!({"all": {"acc,none": 0.54}, "a": {"acc,none": 0.9}, "b": {"acc,none": 0.5}});
    assert_eq!(mean(json!({"results": tasks, "group_subtasks": {"all": ["a", "b"]}, "n-shot": {}})), Some(0.54));
    assert_eq!(mean(json!({"results": {"a": {"acc": 0.9}, "b": {"acc": 0.5}}, "versions": {}})), None);
    assert_eq!(mean(json!({"results": {"a": {"acc": 0.9, "acc_stderr": 0.1}}, "versions": {}})), Some(0.9));
}

#[test]
fn ragas_0_1_has_the_same_cases_as_later_releases() {
    let old = read("question,contexts,answer,ground_truth,faithfulness\nHow many?,[],42,42,0.5\n");
    let new = read("user_input,faithfulness\nHow many?,0.5\n");
    assert_eq!((old.runs[0].tool, old.trials[0].case, old.trials[0].scores.len()), ("ragas", new.trials[0].case, 1));
}

#[test]
fn adk_is_read_inside_a_json_string_and_in_camel_case() {
    let metric = |status| json!({"metricName": "m", "evalStatus": status});
    let case = |id, metrics: Value| json!({"evalId": id, "finalEvalStatus": 1, "overallEvalMetricResults": metrics});
    let file = json!({"evalCaseResults": [case("a", json!([metric(1), metric(4)])), case("b", json!([metric(1), metric(3)]))]});
    assert_eq!(read(json!(file.to_string()).to_string()).verdicts(), [Passed, Unscored]);
}

#[test]
fn a_tools_table_reads_the_same_with_its_columns_in_another_order() {
    for name in ["promptfoo.csv", "langsmith.csv", "ragas.csv", "mlflow.csv", "../imitated/promptfoo-older.csv"] {
        let (file, mut reversed) = (sample(name), csv::Writer::from_writer(Vec::new()));
        for row in csv::ReaderBuilder::new().has_headers(false).from_reader(&file[..]).records() {
            reversed.write_record(row.unwrap().iter().rev()).unwrap();
        }
        let trials = |content: &[u8]| {
            let each = read(content)
                .trials
                .into_iter()
                .map(|one| (one.case, one.variant, one.verdict as u8, one.scores.len()));
            each.collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(trials(&reversed.into_inner().unwrap()), trials(&file), "{name}");
    }
}
