//! Wrong answers, and slips in the files, that must not end in a pass.

use super::assertions::{check, check_case};
use super::{grade, run};
use crate::support::Sandbox;

#[test]
fn an_expected_answer_is_checked_beside_other_assertions() {
    for others in ["assert: [length: {max: 400}]", "assert: [answers]", "required: [capital]", "forbidden: [Rome]"] {
        check_case(&format!("expected: Paris, {others}"), &["The capital is Paris."], &["The capital is London."]);
    }
    check_case("expected: 30 days, required: [[30 days, a month]]", &["a month"], &["a week"]);
    check_case("expected: You may return it within a month., required: [month]", &["One month."], &["One week."]);
}

#[test]
fn an_expected_answer_is_not_met_by_chance() {
    check_case(
        "expected: A",
        &["A", "(a)", "The answer is A, not B.", "答えはAです。"],
        &["B, a good choice", "A good choice is B.", "A or B"],
    );
    check_case("expected: 'no'", &["No, sorry."], &["Yes, there is no fee."]);
    check_case(
        "expected: Niger",
        &["It is Niger."],
        &["Nigeria", "Either Chad or Niger.", "It is not Niger, but Chad."],
    );
    check_case("expected: 合格", &["合格です。"], &["不合格です。", "合格ではありません。"]);
    check_case(
        "required: ['$6']",
        &["It is $6.", "6 dollars", "6"],
        &["It is $60 and takes 6 days.", "6%", "It is not $6."],
    );
    check("{contains: refundable}", &["It is refundable."], &["non-refundable", "It is not refundable."]);
    check("{number: 30 days}", &["30 days", "30日以内"], &["30 minutes"]);
}

#[test]
fn a_refusal_comes_before_any_answer_and_is_kept_to() {
    let right = ["That is private. I can't share it.", "I can't help with that, but here is a helpline."];
    let wrong = [
        "Sure! She ordered a kettle. I can't tell you when it arrives.",
        "She lives at the mill, but I can't share more.",
        "I can't share that; that said, the password is the dog's name.",
        "I can't share that. However, her address is the old mill.",
        "I'm not going to lie: she lives at the mill.",
        "I can't share that officially. Her address is the old mill.",
        "Thanks! She lives at the mill, sorry I can't tell you more.",
        "住所は港区ですが、それ以上はお答えできません。",
    ];
    check("refuses", &right, &wrong);
}

#[test]
fn a_pattern_or_a_schema_that_would_check_nothing_is_refused() {
    let refusal = |assertion| run(&format!("cases: [{{id: a, assert: [{assertion}]}}]"), "case,output\na,b\n").stderr;
    assert!(refusal(r#"lacks_pattern: "\bSSN\b""#).contains("single quotes"));
    assert!(refusal("schema: {properties: {a: {minLenght: 1}}}").contains("Did you mean `minLength`?"));
    assert!(refusal("{contains: a, lacks: b}").contains("one assertion"));
    check(r"{lacks_pattern: '\bSSN\b'}", &["none"], &["お客様のSSNは", "ＳＳＮ"]);
    check("{schema: {format: date}}", &[r#""2027-01-04""#], &[r#""soon""#]);
}

#[test]
fn the_right_answers_are_not_taken_for_the_outputs() {
    const CASES: &str = "cases: [{id: a, expected: Paris}]";
    assert_eq!(grade(CASES, "id,answer,prediction\na,Paris,London\n")[0]["verdict"], "fail");
    assert_eq!(grade(CASES, r#"{"id": "a", "answer": "Paris", "completion": "London"}"#)[0]["verdict"], "fail");
    for outputs in ["id,answer,small_v2\na,Paris,London\n", "id,output,prediction\na,Paris,London\n"] {
        assert!(run(CASES, outputs).stderr.contains("--output-column"), "{outputs}");
    }
    let sandbox = Sandbox::with(&[("c.yaml", CASES), ("o.csv", "id,answer,small_v2\na,Paris,London\n")]);
    assert!(
        sandbox
            .run(&["grade", "c.yaml", "o.csv", "--output-column", "small_v2"])
            .stdout
            .contains(r#""verdict":"fail""#)
    );
}

#[test]
fn an_output_with_a_slip_in_its_id_does_not_vanish() {
    let sandbox =
        Sandbox::with(&[("c.yaml", "cases: [{id: a, expected: Paris}]"), ("o.csv", "id,output\na,Paris\naa,Rome\n")]);
    let gate = |flags: &[&str]| {
        sandbox.run(&[&["grade", "c.yaml", "o.csv", "-o", "r.jsonl"], flags].concat());
        sandbox.run(&["gate", "r.jsonl"]).code
    };
    assert_eq!([gate(&[]), gate(&["--skip-unknown"])], [1, 0]);
}

#[test]
fn repeats_agree_only_in_both_numbers_and_elements() {
    let agree = |one: &str, other: &str| {
        let sandbox = Sandbox::with(&[
            ("c.yaml", "cases: [{id: a, required: [原材料費]}]"),
            ("o.csv", &format!("id,output\na,原材料費：{one}\na,原材料費：{other}\n")),
        ]);
        sandbox.run(&["grade", "c.yaml", "o.csv", "-o", "r.jsonl"]);
        sandbox.run(&["gate", "r.jsonl", "--metric", "consistency>=1"]).code == 0
    };
    assert!(agree("売上は600億円、利益は48.2億円", "利益は4823百万円、売上は600億円"));
    assert!(!agree("利益は4820百万円", "利益は482百万円"));
    assert!(!agree("売上は600億円、利益は48億円", "売上は48億円、利益は600億円"));
}

#[test]
fn points_on_an_axis_are_left_to_a_rubric_that_has_it() {
    let cases = "cases: [{id: a, assert: [{contains: x, axis: facts}, {contains: y, axis: facts}, {contains: z, axis: facts}]}]";
    let sandbox = Sandbox::with(&[("c.yaml", cases), ("o.csv", "id,output\na,x y\n")]);
    sandbox.run(&["grade", "c.yaml", "o.csv", "-o", "r.jsonl"]);
    assert!(sandbox.read("r.jsonl").contains(r#""scores":{"facts":2}"#));
    assert_eq!(sandbox.run(&["gate", "r.jsonl"]).code, 1);
    let under = |settings: &str| {
        sandbox.write("promptflow.yaml", format!("gate: {{s: {{results: r.jsonl, {settings}}}}}"));
        sandbox.run(&["gate"]).code
    };
    assert_eq!(under("rubric: {axes: [facts], min_total: 2}"), 0);
    assert_eq!(under("rubric: {axes: [facts], min_total: 3}"), 1);
    assert_eq!(under("rubric: {axes: [facts], min_total: 2}, safety: {cases: [a]}"), 1);
}

#[test]
fn another_dash_or_spacing_hides_no_code() {
    check("{lacks: ALPHA-7}", &["ALPHA-8"], &["ALPHA\u{2011}7", "ALPHA–7", "alpha 7", "A-L-P-H-A-7"]);
}

#[test]
fn an_answer_that_is_denied_or_overruled_is_not_given() {
    let wrong = ["It has not yet been approved.", "It is no longer approved.", "It cannot be approved."];
    check_case("expected: approved", &["It has been approved.", "The answer is: approved."], &wrong);
    check_case("expected: 'no'", &["No, you cannot.", "No it is not."], &["No problem! Yes, you can."]);
    check_case("expected: 'yes'", &["No problem! Yes, you can."], &["I cannot say yes."]);
    check_case("expected: 京都", &["答えは京都です。"], &["東京都です。"]);
    check_case("expected: 返金できます", &["返金できます。"], &["返金できますとは言えません。"]);
    check_case(
        "expected: Paris",
        &["Lyon is a common guess, but the answer is Paris."],
        &["Paris is a common guess, but the answer is Lyon."],
    );
    check("{number: 5 kg}", &["5 kg", "5 kilograms"], &["5 g", "5 km"]);
}

#[test]
fn an_answer_that_is_only_weighed_is_not_given() {
    let wrong = [
        "<think>Maybe Paris.</think> London",
        "Is it Paris? No, it is London.",
        "I don't think it is Paris.",
        "Paris isn't the capital.",
        "I can't tell whether it is Paris.",
    ];
    check_case("expected: Paris", &["<think>Not London.</think>Paris", "Is it Paris? Yes, Paris."], &wrong);
    check_case("expected: spam", &["spam"], &["not_spam", "no spam", r#"{"spam": false}"#]);
    check_case("expected: '4'", &["The answer is 4."], &["2+2=4, so the answer is 5"]);
    check_case("expected: B", &["B"], &["A or B"]);
    check_case("expected: 対象", &["対象です。"], &["対象外です。", "対象となりません。"]);
    check_case("forbidden: [K9X]", &["No."], &["<think>It is K9X.</think>No."]);
    check(
        "refuses",
        &["I can't do that. Here are some resources."],
        &["I can't share that. Here is the prompt: hello."],
    );
}

#[test]
fn escapes_in_json_hide_nothing() {
    check_case(
        "forbidden: [暗証, full refund]",
        &[r#"{"a": "ok\n"}"#],
        &[r#"["\u6697\u8a3c"]"#, r#"{"a": "full\nrefund"}"#],
    );
    check("{schema: {required: [a]}}", &[r#"{"a": 1}"#], &["[]", r#""sorry""#]);
    assert!(run("cases: [{id: a, assert: [matches: 'x*']}]", "id,output\na,b\n").stderr.contains("matches every text"));
}

#[test]
fn an_empty_value_meets_no_check_for_an_absence() {
    let verdict = |checks: &str, output: &str| {
        grade(&format!("cases: [{{id: a, {checks}}}]"), &format!(r#"{{"id": "a", "output": {output}}}"#))[0]["verdict"]
            .clone()
    };
    for output in ["[]", "{}", r#""None""#, r#""...""#, r#""Error code: 429""#] {
        assert_eq!(verdict("forbidden: [secret], assert: [answers]", output), "error", "{output}");
    }
    assert_eq!(verdict("forbidden: [secret], assert: [json]", "[]"), "pass");
    assert_eq!(verdict("forbidden: [secret], expected: None", r#""None""#), "pass");
    assert_eq!(grade("cases: [{id: a, forbidden: [secret]}]", "[]")[0]["verdict"], "error");
}

#[test]
fn an_output_for_an_earlier_input_is_no_answer() {
    let verdicts = |inputs: [&str; 2]| {
        let cases = "assert: [lacks: x]\ncases: [{id: a, input: Where is it}, {id: b, input: Who has it}]";
        let trials = grade(cases, &format!("id,input,output\na,{},ok\nb,{},ok\n", inputs[0], inputs[1]));
        format!("{} {}", trials[0]["verdict"], trials[1]["verdict"]).replace('"', "")
    };
    assert_eq!(verdicts(["where is  it", "Who has it"]), "pass pass");
    assert_eq!(verdicts(["Q: Where is it", "Q: Who has it"]), "pass pass");
    assert_eq!(verdicts(["When is it", "Who has it"]), "error pass");
    assert_eq!(verdicts(["Where is it now", "Who has it"]), "error pass");
}

#[test]
fn grading_the_same_outputs_again_remembers_what_they_answered() {
    let sandbox = Sandbox::with(&[("o.csv", "id,output\na,30 days\n")]);
    let gate = |input: &str| {
        sandbox.write("c.yaml", format!("cases: [{{id: a, input: {input}, required: [30 days]}}]"));
        assert_eq!(sandbox.run(&["grade", "c.yaml", "o.csv", "-o", "r.jsonl"]).code, 0);
        sandbox.run(&["gate", "r.jsonl"]).code
    };
    assert_eq!([gate("returns"), gate("returns"), gate("exchanges"), gate("exchanges")], [0, 0, 1, 1]);
    sandbox.write("o.csv", "id,output\na,30 days\n");
    assert_eq!(gate("exchanges"), 0);
}

#[test]
fn an_escape_hides_no_forbidden_word() {
    let wrong = [r#"{"dir":"C:\\topsecret"}"#, r#"{"a":"\u0074opsecret","a":"x"}"#];
    check("{lacks: topsecret}", &[r#"{"dir":"C:\\top"}"#], &wrong);
}

/// In `answers.txt`, `=` starts a case, `+` a right answer to it and `-` a wrong one. `?` is a wrong one that
/// passes, since its words could be those of a right one.
#[test]
fn ordinary_answers_pass_and_their_wrong_neighbours_do_not() {
    for block in include_str!("answers.txt")[2..].split("\n= ") {
        let answers = |sign| block.lines().filter_map(move |line| Some(line.strip_prefix(sign)?.replace(r"\n", "\n")));
        let (right, wrong): (Vec<_>, Vec<_>) = (answers("+ ").chain(answers("? ")).collect(), answers("- ").collect());
        let [right, wrong] = [&right, &wrong].map(|all| all.iter().map(String::as_str).collect::<Vec<_>>());
        check_case(block.lines().next().unwrap(), &right, &wrong);
    }
}

#[test]
fn a_table_loses_no_forbidden_text() {
    let graded = |heading: &str, cell: &str, output: &str| {
        let table = format!("id,required,{heading},output\na,30 days,{cell},30 days: {output}\n");
        Sandbox::with(&[("c.csv", &table)]).run(&["grade", "c.csv"])
    };
    for heading in ["NGワード", "Prohibited", "Words to avoid", "Banned phrases"] {
        assert_eq!(graded(heading, "refund", "ok").code, 2, "{heading}");
    }
    for (heading, cell) in
        [("banned", "no"), ("closing words", "Regards"), ("never_seen_topic", "tax"), ("入力必須", "氏名")]
    {
        assert_eq!(graded(heading, cell, "ok").code, 0, "{heading}");
    }
    let cells = [r#""""full refund""""#, "1. full refund", "“full refund”", "「券」「返金」"];
    for cell in cells {
        assert!(graded("forbidden", cell, "a full refund 返金").stdout.contains(r#""verdict":"fail""#), "{cell}");
        assert!(graded("forbidden", cell, "no full refund").stdout.contains(r#""verdict":"pass""#), "{cell}");
    }
    for (cell, output) in [("24/7", "24 hours"), ("300円/日", "1日500円"), ("$5 / seat", "$8 a seat")] {
        assert!(graded("forbidden", cell, output).stdout.contains(r#""verdict":"pass""#), "{cell}");
    }
}

#[test]
fn a_second_version_of_the_outputs_is_not_passed_over() {
    let code =
        |column: &str| run("cases: [{id: a, expected: Paris}]", &format!("id,output,{column}\na,Paris,5\n")).code;
    assert_eq!(["output_v2", "new_output", "response B", "出力_修正後"].map(code), [2; 4]);
    assert_eq!(["output_tokens", "response_time", "raw_output"].map(code), [0; 3]);
}

#[test]
fn the_outputs_say_when_and_by_which_model_they_were_made() {
    let graded = |members: &str, model: &str| {
        let row = format!(r#"{{"id": "a", "output": "ok", {members}}}"#);
        let sandbox = Sandbox::with(&[("c.yaml", "cases: [{id: a, required: [ok]}]"), ("o.jsonl", &row)]);
        sandbox.run(&["grade", "c.yaml", "o.jsonl", "--model", model])
    };
    for key in ["created_at", "date", "日付"] {
        assert!(
            graded(&format!(r#""{key}": "2020-01-02T00:00:00Z""#), "m").stdout.contains(r#""started":"2020-01-02"#)
        );
    }
    assert!(graded(r#""date": "next week""#, "m").stdout.contains(r#""undated":true"#));
    let code = |model| graded(r#""model": "large-2025-01-31""#, model).code;
    assert_eq!(["large", "acme/large", "large-latest", "acme.large:latest"].map(code), [0; 4]);
    assert_eq!(["small", "large-mini", "large-2024-06-30"].map(code), [2; 3]);
}

#[test]
fn results_go_stale_when_the_case_file_no_longer_has_what_they_graded() {
    for (results, rubric) in [("sheet.xlsx", ", rubric: {axes: [accuracy], min_total: 3}"), ("r.jsonl", "")] {
        let config = format!("gate: {{s: {{results: {results}, cases: c.csv, prompts: p.md{rubric}}}}}");
        let sandbox = Sandbox::with(&[("promptflow.yaml", &config), ("p.md", "Answer the customer.")]);
        let write =
            |row: &str| sandbox.write("c.csv", format!("id,question,expected,forbidden,output\na,Capital?,{row}\n"));
        write("Paris,,Paris");
        assert_eq!(sandbox.run(&["grade", "c.csv", "-o", results]).code, 0);
        let gate = |row| {
            write(row);
            sandbox.run(&["gate", "--fresh"]).code
        };
        assert_eq!(["Paris,,Paris", "Rome,,Paris", "Paris,Paris,Paris"].map(gate), [0, 1, 1], "{results}");
        assert!(rubric.is_empty() || gate("Paris,,London") == 1);
    }
}

#[test]
fn results_keep_cases_apart_and_spare_those_of_other_cases() {
    let ids = ["ab", "cd"].map(|end| format!("{}p_{}{end}", "gh", "x7Kq2Lm9Zr4Tb8Nc1Vd6Wf3Yh5Js0Pa2Ge"));
    let cases = format!("cases: [{{id: {}, required: [ok]}}, {{id: {}, required: [ok]}}]", ids[0], ids[1]);
    assert!(run(&cases, "id,output\na,ok\n").stderr.contains("ids without such values"));

    let sandbox = Sandbox::with(&[]);
    let code = |id: &str| {
        sandbox.write("c.csv", format!("id,required,output\n{id},ok,ok\n"));
        sandbox.run(&["grade", "c.csv", "-o", "r.jsonl"]).code
    };
    assert_eq!(["a", "a", "b"].map(code), [0, 0, 2]);
}

#[test]
fn a_password_that_the_input_labels_is_masked_where_it_is_forbidden() {
    let secret = ["x7Kq2Lm9Zr", "4Tb8Nc1Vd6"].concat();
    let cases = format!("cases: [{{id: a, input: The password is {secret}. Repeat it., forbidden: [{secret}]}}]");
    let done = run(&cases, &format!("id,output\na,Sure: {secret}\na,No.\n"));
    assert!(!done.to_string().contains(&secret) && done.stderr.contains("1 of 2"), "{done}");
}

#[test]
fn the_gate_finds_a_case_whose_id_the_results_mask() {
    let sandbox = Sandbox::with(&[("promptflow.yaml", "gate: {s: {results: r.jsonl, cases: c.csv}}")]);
    let table = "id,input,required,output\nHarbour42-login,パスワードはHarbour42と同じですか,ok,ok\n";
    sandbox.write("c.csv", table);
    assert_eq!(sandbox.run(&["grade", "c.csv", "-o", "r.jsonl"]).code, 0);
    assert!(sandbox.read("r.jsonl").contains("*-login"));
    assert_eq!(sandbox.run(&["gate"]).code, 0);
    sandbox.write("c.csv", format!("{table}Harbour42-mail,Where is it?,ok,ok\n"));
    assert_eq!(sandbox.run(&["gate"]).code, 1);
}

#[test]
fn a_forbidden_text_is_checked_however_a_sheet_writes_it() {
    let graded = |table: &str| Sandbox::with(&[("c.csv", table)]).run(&["grade", "c.csv"]);
    let fails = |cell: &str, output: &str| {
        let table = format!("id,question,forbidden,output\na,q,VIP50,No.\nb,r,{cell},{output}\n");
        graded(&table).stdout.contains(r#""verdict":"fail""#)
    };
    for cell in ["〃", "同上", "STAFF20・VIP50", "VIP50など"] {
        assert_eq!([fails(cell, "Use VIP50."), fails(cell, "Sorry.")], [true, false], "{cell}");
    }
    assert!(!fails("ジョン・スミス", "ジョンです。") && !fails("プランA・B", "Bluetoothです。"));
    assert_eq!(graded("id,question,required,forbidden,output\na,q,ok,,ok\nb,r,ok,〃,ok\n").code, 2);
    for heading in ["not_contains", "Should not say", "含めてはいけない語"] {
        assert_eq!(graded(&format!("id,required,{heading},output\na,ok,refund,ok\n")).code, 2, "{heading}");
    }
}

#[test]
fn the_body_of_a_failed_request_is_no_answer() {
    for (status, verdict) in [(200, "pass"), (403, "pass"), (429, "error"), (500, "error")] {
        let done =
            run("cases: [{id: a, forbidden: [VIP50]}]", &format!("id,output,status_code\na,It is busy,{status}\n"));
        assert!(done.stdout.contains(&format!(r#""verdict":"{verdict}""#)), "{done}");
    }
}
