//! Grades count only for the outputs that they were given to, whoever gave them.

use crate::support::Sandbox;

const ACCURACY: &str = "results: sheet.xlsx, rubric: {axes: [accuracy], min_total: 3}";
const WITH_PEOPLE: &str = "results: [sheet.xlsx, people.csv], rubric: {axes: [accuracy, format], min_total: 6}";
const CASES: &str = "id,question,expected,output\na,Capital?,Paris,Paris\n";
const PEOPLE: &str = "id,run,format\na,1,3\n";

fn suite(settings: &str, cases: &str) -> Sandbox {
    let config = format!("gate: {{s: {{prompts: p.md, cases: cases.csv, {settings}}}}}");
    Sandbox::with(&[("promptflow.yaml", &config), ("p.md", "Be brief."), ("cases.csv", cases), ("people.csv", PEOPLE)])
}

#[track_caller]
fn ends(sandbox: &Sandbox, command: &str, code: i32, words: &str) {
    let done = sandbox.run(&Vec::from_iter(command.split(' ')));
    assert!(done.code == code && [&done.stdout, &done.stderr].iter().any(|text| text.contains(words)), "{done}");
}

#[track_caller]
fn grade(sandbox: &Sandbox, results: &str) {
    _ = std::fs::remove_file(sandbox.path().join(results));
    ends(sandbox, &format!("grade cases.csv -o {results}"), 0, "");
}

#[test]
fn a_sheet_is_stale_once_the_cases_have_other_outputs_or_more() {
    let graded =
        "id,question,expected,output\na,Capital?,Paris,Paris\na,Capital?,Paris,It is Paris.\nb,River?,Seine,Seine\n";
    let config = "gate: {s: {cases: cases.csv, results: sheet.xlsx, rubric: {axes: [accuracy], min_total: 3}}}";
    let sandbox = Sandbox::with(&[("promptflow.yaml", config), ("cases.csv", graded)]);
    assert_eq!(sandbox.run(&["grade", "cases.csv", "-o", "sheet.xlsx"]).code, 0);
    let edits = [
        (graded.to_owned(), 0),
        (format!("{graded}a,Capital?,Paris,\n"), 0),
        (graded.replace("It is Paris.", "Rome"), 1),
        (graded.replace("River?,Seine", "River?,Loire"), 1),
        (format!("{graded}b,River?,Seine,Loire\n"), 1),
    ];
    for (cases, code) in edits {
        sandbox.write("cases.csv", &cases);
        let outcome = sandbox.run(&["gate"]);
        assert_eq!(
            (outcome.code, outcome.stdout.contains("quotes other outputs")),
            (code, code == 1),
            "{cases}{outcome}"
        );
    }
}

#[test]
fn a_record_is_stale_once_the_cases_have_other_outputs() {
    for (settings, results) in [(ACCURACY, "sheet.xlsx"), ("results: run.jsonl", "run.jsonl")] {
        let sandbox = suite(settings, CASES);
        grade(&sandbox, results);
        ends(&sandbox, "record", 0, "");
        sandbox.write("cases.csv", CASES.replace("Paris\n", "It is Paris.\n"));
        ends(&sandbox, "gate", 1, "other outputs");
        std::fs::remove_file(sandbox.path().join(results)).unwrap();
        for _ in 0..2 {
            ends(&sandbox, "gate", 1, "has other outputs than the record");
            ends(&sandbox, "record", 0, "");
        }
        grade(&sandbox, results);
        ends(&sandbox, "record", 0, "");
        ends(&sandbox, "gate", 0, "still count");
    }
}

#[test]
fn peoples_grades_do_not_carry_over_to_new_outputs() {
    let sandbox = suite(WITH_PEOPLE, CASES);
    grade(&sandbox, "sheet.xlsx");
    ends(&sandbox, "record", 0, "");
    grade(&sandbox, "sheet.xlsx");
    ends(&sandbox, "gate", 0, "still count");

    sandbox.write("cases.csv", CASES.replace("Paris\n", "It is Paris.\n"));
    grade(&sandbox, "sheet.xlsx");
    ends(&sandbox, "gate --fresh", 1, "people.csv has not changed");
    sandbox.write("p.md", "Be kind.");
    ends(&sandbox, "record", 2, "people.csv has not changed");
    let today = promptflow::run::gate::date_of(jiff::Timestamp::now());
    sandbox.write("people.csv", format!("id,run,format,graded on\na,1,3,{today}\n"));
    ends(&sandbox, "record", 0, "");
    ends(&sandbox, "gate", 0, "still count");
}

#[test]
fn a_change_can_finish_a_sheet_that_the_base_has_ungraded() {
    let sandbox = suite(WITH_PEOPLE, CASES);
    grade(&sandbox, "sheet.xlsx");
    sandbox.write("people.csv", PEOPLE.replace(",3", ",cannot judge"));
    sandbox.commit("for the graders");
    sandbox.write("people.csv", PEOPLE);
    ends(&sandbox, "record", 0, "");
    ends(&sandbox, "gate --base main", 0, "1 of 1");
}

#[test]
fn a_graders_row_joins_the_control_that_it_grades() {
    let cases = "id,question,expected,negative control,output\na,Capital?,Paris,,Paris\nn,River?,Seine,yes,Loire\n";
    let sandbox = suite(WITH_PEOPLE, cases);
    grade(&sandbox, "sheet.xlsx");
    ends(&sandbox, "gate --fresh", 1, "fill in their empty grades");
    sandbox.write("people.csv", format!("{PEOPLE}n,1,3\n"));
    ends(&sandbox, "gate --fresh", 0, "1 of 1 (100.0%)");
}

#[test]
fn a_control_need_not_name_a_model_that_answered() {
    for model in ["", "by hand"] {
        let answers = "a,Capital?,Paris,,Paris,m1\na,Capital?,Paris,,Paris,m2";
        let cases = format!(
            "id,question,expected,negative control,output,model\n{answers}\nn,River?,Seine,yes,Loire,{model}\n"
        );
        let sandbox = suite("results: run.jsonl", &cases);
        grade(&sandbox, "run.jsonl");
        ends(&sandbox, "gate --fresh", 0, "failed, as intended");
    }
}
