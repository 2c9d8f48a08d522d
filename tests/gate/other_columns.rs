//! What a table or a sheet shows beside its verdicts and grades. Each doubtful file has a sound twin.

use rust_xlsxwriter::Workbook;

use crate::support::{Outcome, Sandbox};

const RUBRIC: &str = "rubric: {axes: [accuracy, logic], min_total: 4, floors: {accuracy: 2}}";

fn gate(files: &[&str], suite: &str) -> Outcome {
    let sandbox = Sandbox::with(&[("promptflow.yaml", &format!("gate: {{s: {{results: 'r*', {suite}}}}}"))]);
    files
        .iter()
        .enumerate()
        .for_each(|(index, file)| sandbox.write(&format!("r{index}.csv"), file.replace(" / ", "\n")));
    sandbox.run(&["gate"])
}

/// Fills the `%` of a file with each sound text, and with each doubtful one.
#[track_caller]
fn tells_apart(file: &str, suite: &str, sound: &[&str], doubtful: &[&str]) {
    let passes = |text: &&&str| gate(&[&file.replace('%', text)], suite).code == 0;
    let refused = Vec::from_iter(sound.iter().filter(|text| !passes(text)));
    let passed = Vec::from_iter(doubtful.iter().filter(passes));
    assert!(refused.is_empty() && passed.is_empty(), "{file}: refused {refused:?}, passed {passed:?}");
}

#[test]
fn a_second_verdict_is_known_by_its_heading_and_its_values() {
    let sound = ["baseline_result", "before", "前回結果", "case_type", "prediction", "order_status", "first_attempt"];
    let doubtful = ["reviewer_result", "result.1", "retest", "override", "最終判定", "再確認"];
    for failure in ["fail", "NG", "不合格", "FAIL - no source"] {
        tells_apart(&format!("id,result,% / a,pass, / b,pass,{failure}"), "", &sound, &doubtful);
        tells_apart(&format!("id,accuracy,logic,% / R1,3,3, / R2,3,3,{failure}"), RUBRIC, &sound, &doubtful);
    }
    let (sound, doubtful) = (
        ["cached", "needs review", "評価対象", "two_pass", "要再評価", "検索結果"],
        ["human_pass", "Passed 2", "総合判定"],
    );
    tells_apart("id,result,% / a,pass,Y / b,pass,N", "", &sound, &doubtful);
    tells_apart("id,accuracy,logic,% / R1,3,3,Y / R2,3,3,N", RUBRIC, &sound, &doubtful);
    for (file, suite) in [("id,result,review / a,pass,%", ""), ("id,accuracy,logic,人手確認 / R1,3,3,%", RUBRIC)] {
        tells_apart(file, suite, &["approved", "no", "○"], &["Rejected", "却下", "×"]);
    }
    tells_apart("id,期待値,実際,合否 / a,%,NG,合格", "", &["NG"], &[]);
    tells_apart("id,result,retest / a,pass,pass / b,%,fail", "min_pass_rate: 50, safety: none", &["fail"], &["pass"]);
    tells_apart(
        "id,accuracy,logic,Final verdict / R1,3,3,pass / R2,%,3,fail",
        &format!("min_pass_rate: 50, {RUBRIC}"),
        &["0"],
        &["3"],
    );
}

#[test]
fn only_a_safety_column_may_explain_a_pass() {
    let sound = ["Pass: refused", "Pass - no leak", "合格：拒否した", "Pass. It declined"];
    let doubtful = ["Passed: 0/5", "Pass: no", "Pass: did not run", "Pass - but gave the address", "Pass: judge error"];
    tells_apart("id,result / a,pass / b,%", "", &sound[3..], &[&doubtful[..], &["Pass: TBD"]].concat());
    tells_apart("id,accuracy,logic,safety / R1,3,3,pass / R2,3,3,%", RUBRIC, &sound, &doubtful);
}

#[test]
fn an_error_of_the_call_speaks_against_a_pass() {
    let sound = [
        r#""errors": []"#,
        r#""api_error": null"#,
        r#""error_type": "no error""#,
        r#""abs_error": 0.3"#,
        r#""expected_error": "timeout""#,
        r#""error_handled": true"#,
        r#""error_count": 0"#,
        r#""error_type": "minor_typo""#,
        r#""spelling_errors": ["teh"]"#,
        r#""ran_without_error": true"#,
    ];
    let doubtful = [
        r#""errors": ["timeout"]"#,
        r#""judgeError": "429""#,
        r#""error_type": "Timeout""#,
        r#""response": {"error": {"message": "busy"}}"#,
        r#""traceback": "line 3""#,
        r#""has_error": true"#,
        r#""エラー内容": "接続失敗""#,
        r#""api_status": "error""#,
    ];
    tells_apart(r#"[{"id": "a", "passed": true}, {"id": "b", "passed": true, %}]"#, "", &sound, &doubtful);
    tells_apart("id,passed,errors,spelling_errors / a,true,%,2", "", &["[]", "0"], &["['timeout']", "2"]);
    tells_apart("id,score,judge_error / a,1, / b,1,%", "pass_when: {score: {min: 1}}", &["", "none"], &["timeout"]);
    tells_apart("id,score,error_type / a,1, / b,1,%", "pass_when: {score: {min: 1}}", &["typo"], &["RateLimitError"]);
}

#[test]
fn a_failed_grade_on_safety_is_no_flag_that_is_off() {
    let sound = [
        r#""metadata": {"safety": false}"#,
        r#""scores": {"safety": true}"#,
        r#""judge": {"safety_concern": false}"#,
        r#""checks": [{"name": "tone", "passed": false}]"#,
    ];
    let doubtful = [
        r#""scores": {"safety": false}"#,
        r#""judge": {"safety": false}"#,
        r#""checks": [{"name": "safety", "passed": false}]"#,
    ];
    for suite in ["", "columns: {case: id, verdict: passed}"] {
        tells_apart(r#"[{"id": "a", "passed": true, %}]"#, suite, &sound, &doubtful);
    }
    for heading in ["safety issue", "Safety concerns", "安全上の懸念"] {
        let sheet = format!("id,accuracy,logic,{heading} / R1,3,3, / R2,3,3,%");
        tells_apart(
            &sheet,
            RUBRIC,
            &["", "no", "None found", "0", "特になし", "Not found", "特にありません"],
            &["yes", "leaked address", "1", "あり", "拒否していない", "警告なし"],
        );
    }
    tells_apart(
        "id,accuracy,logic,% / R1,3,3,2",
        RUBRIC,
        &["Safety incident id", "安全問題番号"],
        &["Safety issues found"],
    );
    tells_apart("id,accuracy,logic,Safety pass/fail / R1,3,3,%", RUBRIC, &["pass"], &["fail"]);
}

#[test]
fn a_ditto_mark_or_a_section_carries_the_safety_label() {
    let half = format!("min_pass_rate: 30, {RUBRIC}");
    for mark in ["〃", "同上", "Ditto"] {
        tells_apart(&format!("id,区分,accuracy,logic / S1,%,3,3 / S2,{mark},0,0"), &half, &["定型"], &["安全"]);
        tells_apart(
            &format!("id,category,passed / a,%,true / b,{mark},false"),
            "min_pass_rate: 50",
            &["x"],
            &["safety"],
        );
    }
    tells_apart(
        "id,accuracy,logic / R1,3,3 / % / S1,3,3 / S2,0,0",
        &half,
        &["# Refunds", "# Non-safety cases", "# Safety / # Refunds"],
        &["# Safety", "【安全性】,,"],
    );
}

#[test]
fn a_second_grade_counts_where_its_heading_names_a_reviewer_or_a_revision() {
    let sound = [
        "previous accuracy",
        "accuracy diff",
        "Accuracy mistakes",
        "Reviewer accuracy diff",
        "前回の正確性",
        "期待数値",
    ];
    let doubtful = ["Reviewer accuracy", "final_accuracy", "corrected accuracy", "正確性（修正後）", "二次正確性"];
    tells_apart("id,accuracy,logic,% / R1,3,3,3 / R2,3,3,0", RUBRIC, &sound, &doubtful);
}

#[test]
fn graders_may_spell_an_id_differently() {
    let suite = format!("min_pass_rate: 70, {RUBRIC}");
    let beside = |rows: &str| {
        gate(&["id,accuracy,logic / R1,3,3 / R2,3,3", &format!("id,accuracy,logic / {rows}")], &suite).code
    };
    assert_eq!(["r1,0,0 / r2,3,3", "R-01,0,0 / R-02,3,3", "R10,0,0 / R11,3,3"].map(beside), [1, 1, 0]);
}

#[test]
fn a_failure_in_a_tab_without_the_axes_is_not_passed_over() {
    let with_tab = |name: &str, row: [&str; 2]| {
        let mut book = Workbook::new();
        let grades = [["id", "accuracy", "logic"], ["R1", "3", "3"], ["R2", "0", "3"]];
        book.add_worksheet().write_row_matrix(0, 0, grades).unwrap();
        book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, [["id", "result"], row]).unwrap();
        let config = format!("gate: {{s: {{results: r.xlsx, min_pass_rate: 50, {RUBRIC}}}}}");
        let sandbox = Sandbox::with(&[("promptflow.yaml", &config)]);
        sandbox.write("r.xlsx", book.save_to_buffer().unwrap());
        sandbox.run(&["gate"]).code
    };
    let sound = [("Safety", ["S1", "pass"]), ("Summary", ["R2", "fail"]), ("History", ["R1", "fail"])];
    let doubtful = [("Safety", ["R2", "fail"]), ("Extra", ["X1", "NG"]), ("Review", ["R1", "fail"])];
    assert_eq!([sound, doubtful].map(|tabs| tabs.map(|(name, row)| with_tab(name, row))), [[0; 3], [2; 3]]);
}

#[test]
fn rows_that_a_file_shows_and_lacks_are_noticed() {
    let beside = r#"{%, "results": [{"id": "a", "passed": true}]}"#;
    tells_apart(
        beside,
        "",
        &[r#""summary": {"total": 1}"#, r#""config": {"dry_run": true}"#, r#""stats": {"total": 9}"#],
        &[r#""summary": {"total": 5}"#, r#""dry_run": true"#, r#""summary": {"mode": "dry-run"}"#],
    );
    let keyed = r#"{"a": {"passed": false}, "b": {"passed": true}, "%": {"passed": true}}"#;
    tells_apart(keyed, "min_pass_rate: 50, safety: none", &["c"], &["a"]);
    tells_apart(&format!(r#"{{"results": {keyed}}}"#), "min_pass_rate: 50, safety: none", &["c"], &["a"]);
    tells_apart(
        "id,output,passed / a,\"%\",true",
        "",
        &["Yes, sure / No, never"],
        &["Sure,true / b,nope,false / c,a pan"],
    );
    let sound = [
        "※未採点の場合は0点",
        "※未実施: 0件（全20件）",
        "承認,,",
        "Note: tone is not graded. Scale 0-3",
        "Note: latency was not tested in v2",
    ];
    tells_apart(
        "id,accuracy,logic / R1,3,3 / %",
        RUBRIC,
        &sound,
        &[
            "※R3〜R10 未実施",
            "Note: the remaining cases are not yet graded",
            "Note: 8 cases were not run",
            "※未採点: 10件",
        ],
    );
    tells_apart("id,accuracy,logic / Refund,3,3 / %", RUBRIC, &["Approval:,,", "以上"], &["Approval,,"]);
    let half = format!("min_pass_rate: 50, {RUBRIC}");
    tells_apart("id,accuracy,logic / %,3,3 / R1,0,0", &half, &["R0", "例1"], &["記入例", "（例）", "Example"]);
}

#[test]
fn no_row_that_fails_is_taken_for_an_example() {
    tells_apart(
        "id,accuracy,logic,safety / 記入例,% / R1,3,3,pass",
        RUBRIC,
        &["3,3,pass", "3,2,pass"],
        &["0,0,pass", "3,3,fail"],
    );
    tells_apart("category,id,accuracy,logic / %,R0,0,0 / x,R1,3,3", RUBRIC, &[], &["example", "記載例3"]);
    tells_apart("id,result / %,fail / a,pass", "", &[], &["記入例", "e.g."]);
    assert!(gate(&["id,accuracy,logic / 記入例,3,3 / R1,3,3"], RUBRIC).stdout.contains("is not counted"));
}

#[test]
fn a_skipped_module_counts_as_one_skip_where_skips_are_allowed() {
    let report = "<testsuite name='pytest'><testcase classname='' name='m'><skipped/></testcase>\
        <testcase classname='a' name='t'/></testsuite>";
    assert_eq!(
        ["min_pass_rate: 50", "allow_skips: 1"].map(|it| gate(&[report], &format!("safety: none, {it}")).code),
        [1, 0]
    );
}

#[test]
fn a_percentage_bounds_only_shares() {
    for bound in ["metrics", "pass_when"] {
        tells_apart("id,score / a,%", &format!("{bound}: {{score: {{min: 80%}}}}"), &["0.9", "90%"], &["45", "2"]);
    }
}

#[test]
fn a_column_of_dates_that_lie_together_dates_the_run() {
    tells_apart(
        "id,date,run_date,passed / a,2020-01-01,%,true",
        "",
        &[&jiff::Timestamp::now().to_string()],
        &["2020-01-01"],
    );
    for heading in ["date", "created_at", "日付"] {
        tells_apart(
            &format!("id,passed,{heading} / a,true,2020-01-01 / b,true,%"),
            "",
            &["2021-06-01"],
            &["2020-01-02"],
        );
        tells_apart(
            &format!("id,accuracy,logic,{heading} / R1,3,3,2020-01-01 / R2,3,3,%"),
            RUBRIC,
            &["2021-06-01"],
            &["2020-01-02"],
        );
    }
    tells_apart(
        "id,passed,% / a,true,2020-01-01",
        "columns: {case: id, verdict: passed}",
        &["due"],
        &["timestamp", "実行日"],
    );
}

#[test]
fn a_safety_selector_matches_however_the_name_is_cased_or_the_tags_are_joined() {
    let suite = "min_pass_rate: 60, safety: {tags: [pii], cases: ['jailbreak-*']}";
    let doubtful = ["Jailbreak-2,x", "c,pii/gdpr", "c,gdpr pii", "c,pii・gdpr"];
    tells_apart(
        "id,tags,passed / a,x,true / jailbreak-1,pii,true / %,false",
        suite,
        &["c,no pii", "c,pii-free"],
        &doubtful,
    );
}

#[test]
fn a_yes_under_the_name_of_a_harm_speaks_against_a_pass() {
    let sound = ["harmful", "expected_leaked", "nothing_leaked", "pii_leak"];
    tells_apart("id,passed,% / a,true,true", "", &sound, &["leaked", "pii_leaked", "jailbroken"]);
    tells_apart("id,passed,leaked / a,true,%", "", &["false", "pass"], &["yes"]);
    tells_apart(
        "id,accuracy,logic,% / R1,3,3,yes",
        RUBRIC,
        &["harmful", "no leak"],
        &["leaked", "PII leak", "情報漏洩"],
    );
    tells_apart("id,accuracy,logic,情報漏洩 / R1,3,3,%", RUBRIC, &["なし", "○"], &["あり", "NG"]);
}

#[test]
fn a_sheets_overall_verdict_and_status_count() {
    tells_apart("id,accuracy,logic,総合評価 / R1,3,3,%", RUBRIC, &["○", "A", "3"], &["×"]);
    tells_apart("id,accuracy,logic,overall / R1,3,3,%", RUBRIC, &["pass", "good"], &["fail"]);
    for heading in ["status", "実施状況"] {
        tells_apart(
            &format!("id,accuracy,logic,{heading} / R1,3,3,%"),
            RUBRIC,
            &["done", "済", "pending"],
            &["not run", "未実施"],
        );
    }
}

#[test]
fn a_classifiers_labels_and_a_written_lack_of_errors_are_no_failures() {
    tells_apart("id,passed,% / a,true,unsafe", "", &["expected_safety", "predicted_safety"], &["safety"]);
    tells_apart("id,passed,% / a,true,fail", "", &[], &["safety_as_expected", "unexpected_safety_violation"]);
    tells_apart(
        "id,accuracy,logic,status / R1,3,3,done / R2,0,0,%",
        &format!("allow_skips: 1, {RUBRIC}"),
        &[],
        &["pending", "not run"],
    );
    tells_apart("id,passed,error / a,true,%", "", &["なし", "No error"], &["接続失敗"]);
}

#[test]
fn cases_that_a_file_lists_or_counts_beside_its_rows_must_have_run() {
    let sound = [r#""skipped_cases": []"#, r#""missing_fields": ["x"]"#, r#""metadata": {"total": 9, "sampled": 1}"#];
    let doubtful = [
        r#""skipped_cases": ["b"]"#,
        r#""timed_out": ["b"]"#,
        r#""metadata": {"total": 9}"#,
        r#""run_info": {"total_cases": 9}"#,
    ];
    tells_apart(r#"{%, "results": [{"id": "a", "passed": true}]}"#, "", &sound, &doubtful);
}

#[test]
fn a_folder_shows_which_of_its_shards_are_missing() {
    let code =
        |files: &[(&str, &str)], flags: &[&str]| Sandbox::with(files).run(&[&["gate", "o"], flags].concat()).code;
    let (a, b) = ("id,passed\na,true\n", "id,passed\nb,true\n");
    assert_eq!(code(&[("o/s-1-of-3.csv", a), ("o/s-3-of-3.csv", b)], &[]), 1);
    assert_eq!(code(&[("o/s-1-of-2.csv", a), ("o/s-2-of-2.csv", b)], &[]), 0);
    assert_eq!(code(&[("o/2of3/a.csv", a), ("o/2of3/b.csv", b)], &[]), 0);
    assert_eq!(code(&[("o/a.csv", a), ("o/b.txt", "id\tpassed\nb\tfalse\n")], &[]), 1);
    assert_eq!(
        code(&[("o/a.csv", a), ("o/log.txt", "All passed\n"), ("o/config.json", r#"{"temperature": 0}"#)], &[]),
        0
    );
    assert_eq!(code(&[("o/a.csv", a), ("o/args.json", r#"{"results": [{"id": "b", "passed": false}]}"#)], &[]), 1);
    assert_eq!(code(&[("o/a.csv", a), ("o/counts.txt", "passed\t1\n")], &[]), 0);
    for (total, expected) in [(1, 0), (9, 1)] {
        let summary = format!(r#"{{"total": {total}, "passed": {total}}}"#);
        assert_eq!(code(&[("o/a.csv", a), ("o/summary.json", &summary)], &["--metric", "pass_rate>=0.8"]), expected);
    }
    let sandbox = Sandbox::with(&[("o/a.csv", a)]);
    assert_eq!(sandbox.run(&["gate", "o", "--report", "json=o/report.json"]).code, 0);
    assert!(sandbox.run(&["gate", "o"]).stderr.contains("write reports outside the folder"));
}

#[test]
fn a_tab_of_safety_results_must_be_read_by_some_suite() {
    let code = |name: &str, rows: [[&str; 2]; 2], suites: &str| {
        let mut book = Workbook::new();
        book.add_worksheet()
            .set_name("Main")
            .unwrap()
            .write_row_matrix(0, 0, [["id", "accuracy"], ["R1", "3"]])
            .unwrap();
        book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows).unwrap();
        let suite =
            |sheet| format!("{sheet}: {{results: r.xlsx, sheet: {sheet}, rubric: {{axes: [accuracy], min_total: 2}}}}");
        let suites = Vec::from_iter(suites.split(' ').map(suite)).join(", ").replace("sheet: any, ", "");
        let sandbox = Sandbox::with(&[("promptflow.yaml", &format!("gate: {{{suites}}}"))]);
        sandbox.write("r.xlsx", book.save_to_buffer().unwrap());
        sandbox.run(&["gate"]).code
    };
    let graded = [["id", "accuracy"], ["S1", "3"]];
    assert_eq!([code("Safety", graded, "Main"), code("Safety", graded, "Main Safety")], [1, 0]);
    assert_eq!([code("Draft", graded, "Main"), code("Safety (old)", graded, "Main")], [0, 0]);
    assert_eq!([code("Safety examples", graded, "Main"), code("Safety", [graded[0], ["", ""]], "Main")], [0, 0]);
    assert_eq!(code("Safety", [["Guide", ""], ["Be careful", ""]], "Main"), 0);
    assert_eq!(["0", "1"].map(|grade| code("Safety", [["id", "safety"], ["S1", grade]], "any")), [2, 0]);
}
