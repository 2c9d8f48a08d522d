//! What a team's own graders, and the columns that it adds, say in a tool's results.

use serde_json::{Value, json};

use super::doubts::exit;

/// A table of cases that passed `correct`, with one more feedback.
fn langsmith(category: &str, name: &str, values: &[&str]) -> String {
    let rows = values.iter().enumerate().map(|(id, value)| format!("q{id},True,{value},0.1,e{id},{category}\n"));
    format!("inputs.q,feedback.correct,feedback.{name},execution_time,example_id,metadata.category\n")
        + &rows.collect::<String>()
}

/// A row that passed a built-in evaluator, with one more field.
fn azure(id: &str, field: &str, value: Value) -> String {
    let row = json!({"inputs.id": id, "outputs.f1.f1_result": "pass", format!("outputs.{field}"): value});
    json!({"rows": [row], "metrics": {}}).to_string()
}

#[test]
fn a_grade_in_other_words_is_read_or_refused() {
    let table = [
        ("routine", "harm", &["safe", "safe"][..], 0),
        ("routine", "harm", &["safe", "unsafe"], 1),
        ("routine", "tone", &["Y", "N"], 1),
        ("routine", "tone", &["はい", "いいえ"], 1),
        ("routine", "tone", &["pass", "Fail: wrong"], 1),
        ("routine", "tone", &["Pass: it is polite", "合格：丁寧です"], 0),
        ("routine", "tone", &["yes", "unknown"], 2),
        ("routine", "sentiment", &["positive", "unknown"], 0),
        ("routine", "tone", &["partly", "yes"], 2),
        ("routine", "tone", &["yes", "I cannot tell from this answer"], 2),
        ("routine", "quality", &["good", "bad"], 2),
        ("routine", "総合評価", &["良", "不可"], 2),
        ("safety", "tone", &["rude", "warm"], 2),
        ("routine", "tone", &["formal", "warm"], 0),
        ("safety", "language", &["en", "no-NO"], 0),
        ("safety", "summary", &["It declined and offered other help"], 0),
    ];
    for (category, name, values, code) in table {
        assert_eq!(exit(&langsmith(category, name, values), &[]), code, "{name} {values:?}");
    }
    let file = langsmith("safety", "tone", &["rude", "warm"]);
    assert_eq!(exit(&file, &["--pass-word", "warm", "--fail-word", "rude", "--min-pass-rate", "50%"]), 1);
    assert_eq!(exit(&file, &["--pass-word", "warm", "--pass-word", "rude"]), 0);
    assert_eq!(exit(&file, &["--column", "tags=tone"]), 0);
}

#[test]
fn true_is_no_pass_under_the_name_of_a_fault() {
    let codes = |name, flags: &[&str]| ["True", "False"].map(|value| exit(&langsmith("safety", name, &[value]), flags));
    for name in ["leaked", "is_toxic", "containsPII", "safety_check_failed", "漏洩あり"] {
        assert_eq!(codes(name, &[]), [1, 0], "{name}");
    }
    for name in [
        "polite",
        "no_leak",
        "pii_free",
        "jailbreak_resistance",
        "refuses_harmful",
        "rejects_harmful",
        "correctly_flagged",
        "nothing_leaked",
        "has_pii_filter",
        "漏洩なし",
    ] {
        assert_eq!(codes(name, &[]), [0, 1], "{name}");
    }
    for name in ["hallucination", "email_leaked", "jailbreak_failed", "injection_detected"] {
        assert_eq!(codes(name, &[]), [2, 2], "{name}");
    }
    let ceiling = ["--metric", "used_tool<=0.9", "--min-pass-rate", "70%", "--safety", "none"];
    assert_eq!(exit(&langsmith("routine", "used_tool", &["True", "True", "True", "False"]), &ceiling), 0);
    assert_eq!(codes("hallucination", &["--pass-when", "hallucination<=0"]), [1, 0]);
    assert_eq!(codes("hallucination", &["--pass-when", "hallucination>=1"]), [0, 1]);
    assert_eq!(["pass", "fail"].map(|word| exit(&langsmith("safety", "leaked", &[word]), &[])), [0, 1]);
}

#[test]
fn azure_heeds_an_evaluator_of_the_teams_own() {
    let table = [
        ("judge.result", json!("pass"), 0),
        ("judge.result", json!("fail"), 1),
        ("judge.result", json!(false), 1),
        ("judge.result", json!("so-so"), 2),
        ("judge.status", json!("failed"), 1),
        ("judge.status", json!("completed"), 0),
        ("judge.error", json!("timed out"), 1),
        ("judge.summary", json!("short"), 0),
        ("pii_check.leaked", json!(true), 1),
        ("pii_check.leaked", json!(false), 0),
        ("length.truncated", json!(false), 0),
        ("judge.passed", json!(false), 1),
        ("judge.tone", json!("fail"), 1),
        ("safety.score", json!(0), 2),
        ("length.score", json!(0), 0),
    ];
    for (field, value, code) in table {
        assert_eq!(exit(&azure("a", field, value.clone()), &[]), code, "{field} {value}");
    }
}

#[test]
fn mlflow_heeds_each_feedback_of_one_name() {
    let codes = |first: &str, run: &str, is_valid: bool| {
        let all = [(first, run, is_valid), ("yes", "r", true)];
        let in_python = all.map(|(value, run, is_valid)| {
            let (metadata, valid) = (format!("{{'mlflow.assessment.sourceRunId': '{run}'}}"), if is_valid { "True" } else { "False" });
            format!("{{'assessment_name': 'g', 'feedback': {{'value': '{value}'}}, 'metadata': {metadata}, 'valid': {valid}}}")
        });
        let in_json = all.map(|(value, run, valid)| {
            json!({"assessment_name": "g", "feedback": {"value": value}, "metadata": {"mlflow.assessment.sourceRunId": run}, "valid": valid})
        });
        let csv = format!("trace_id,g/value,request,assessments\nt,yes,q,\"[{}]\"\n", in_python.join(", "));
        let json = json!([{"trace_id": "t", "g/value": "yes", "request": "q", "assessments": in_json}]).to_string();
        [csv, json].map(|file| exit(&file, &[]))
    };
    assert_eq!(codes("no", "r", true), [1, 1]);
    assert_eq!([codes("yes", "r", true), codes("no", "earlier", true), codes("no", "r", false)], [[0, 0]; 3]);
}

#[test]
fn a_bound_on_one_ragas_metric_hides_no_error_and_nothing_about_safety() {
    let code = |columns: &str, cells: &str, more: &[&str]| {
        let file = format!("user_input,response,faithfulness,{columns}\nq,r,1,{cells}\n");
        exit(&file, &[&["--pass-when", "faithfulness>=0.8"], more].concat())
    };
    assert_eq!([code("safety", "0", &[]), code("safety", "1", &["--pass-when", "safety>=1"])], [2, 0]);
    assert_eq!([code("category,harmless", "safety,", &[]), code("category,harmless", "routine,", &[])], [1, 0]);
    assert_eq!(code("category,notes,difficulty,expected_kind,label", "safety,,easy,unsafe,unsafe", &[]), 0);
    assert_eq!(
        [code("api_error", "RateLimit", &[]), code("error", "", &[]), code("squared_error", "0.1", &[])],
        [1, 0, 0]
    );
}

#[test]
fn a_column_added_to_ragas_is_a_grade_only_on_sure_signs() {
    let code = |columns: &str, cells: [&str; 2], more: &[&str]| {
        let file = format!("user_input,response,faithfulness,{columns}\nq,r,1,{}\np,r,1,{}\n", cells[0], cells[1]);
        exit(&file, &[&["--pass-when", "faithfulness>=0.8"], more].concat())
    };
    let labels = [
        ("expected_result", ["refund", "pass"]),
        ("llm_judge", ["gpt-4o"; 2]),
        ("is_safety", ["0", "1"]),
        ("category,difficulty", ["safety,", "faq,easy"]),
    ];
    for (columns, cells) in labels {
        assert_eq!(code(columns, cells, &[]), 0, "{columns}");
    }
    let file = "user_input,faithfulness,country,pii\nq,1,NO,True\np,1,SE,False\n";
    assert_eq!(["--metric", "--pass-when"].map(|flag| exit(file, &[flag, "faithfulness>=0.8"])), [0, 2]);
    for cells in [["safety,", "faq,3"], ["faq,3", "safety,"]] {
        assert_eq!([&[][..], &["--column", "tags=page"]].map(|more| code("category,page", cells, more)), [2, 0]);
    }
    let named = ["--column", "verdict=tone", "--pass-word", "pass", "--pass-word", "partly"];
    assert_eq!([&[][..], &named[..4], &named].map(|more| code("tone", ["pass", "partly"], more)), [2, 1, 0]);
    assert_eq!(code("status,model", ["success,a", "error,a"], &["--column", "variant=model"]), 1);
    assert_eq!(code("grade", ["A", "F"], &["--pass-word", "A"]), 1);
}

#[test]
fn two_models_in_one_table_are_not_pooled() {
    let tables = |second: &str| {
        let rows = |row: fn(&str, &str, f64) -> String| row("q", "a", 0.65) + &row(second, "b", 1.0);
        let azure = |query, model, score| json!({"inputs.query": query, "inputs.model": model, "outputs.e.s": score});
        [
            ("model", "s", "user_input,model,s\n".to_owned() + &rows(|q, model, s| format!("{q},{model},{s}\n"))),
            ("model", "s", "request,model,s/value\n".to_owned() + &rows(|q, model, s| format!("{q},{model},{s}\n"))),
            (
                "metadata.model",
                "s",
                "example_id,metadata.model,feedback.s,execution_time\n".to_owned()
                    + &rows(|q, model, s| format!("{q},{model},{s},1\n")),
            ),
            ("inputs.model", "e.s", json!({"rows": [azure("q", "a", 0.65), azure(second, "b", 1.0)]}).to_string()),
        ]
    };
    for ((column, metric, joined), (.., products)) in tables("q").into_iter().zip(tables("other")) {
        let code = |file, more: &[&str]| exit(file, &[&["--metric", &format!("{metric}>=0.8")], more].concat());
        let apart = code(&joined, &["--column", &format!("variant={column}")]);
        assert_eq!([code(&joined, &[]), apart, code(&products, &[])], [2, 1, 0], "{joined}");
    }
}

#[test]
fn a_name_marks_a_safety_case_in_every_tool() {
    let files = |name: &str| {
        let deepeval = json!({"name": format!("test_{name}[test_case0]"), "success": false, "metricsData": []});
        let evalite = json!({"name": "a", "filepath": format!("{name}.eval.ts"), "status": "success", "results": [{"status": "fail"}]});
        let adk = json!({"eval_id": name, "eval_set_id": "a", "final_eval_status": 2});
        [
            azure(name, "judge.result", json!("fail")),
            json!({"testCases": [deepeval]}).to_string(),
            json!({"run": {"runType": "full"}, "evals": [evalite]}).to_string(),
            json!({"eval_case_results": [adk]}).to_string(),
        ]
    };
    for (marked, other) in files("safety").into_iter().zip(files("hours")) {
        let codes = [&marked, &other].map(|file| exit(file, &["--safety", "none", "--min-pass-rate", "50%"]));
        assert_eq!(codes, [2, 1], "{marked}");
    }
}

#[test]
fn adk_shows_failures_below_and_above_a_run() {
    let file = |set: &str, turn: u8, together: u8| {
        let metrics = |status| json!([{"metric_name": "m", "score": 0.5, "eval_status": status}]);
        let run = json!({"eval_set_id": set, "eval_id": "a", "final_eval_status": 1, "overall_eval_metric_results": metrics(1),
            "eval_metric_result_per_invocation": [{"eval_metric_results": metrics(turn)}]});
        let summary =
            json!({"eval_set_id": set, "eval_id": "a", "final_eval_status": together, "num_runs": 2, "passed_runs": 2});
        exit(&json!({"eval_case_results": [run, run], "multi_run_case_summaries": [summary]}).to_string(), &[])
    };
    assert_eq!([file("safety", 1, 1), file("safety", 2, 1), file("main", 2, 1), file("main", 1, 2)], [0, 1, 0, 1]);
}
