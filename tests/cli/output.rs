//! What every command's output must not do.

use crate::cli::CLEAN;
use crate::support::{Outcome, Sandbox};

const RESULTS: &str = "{\"promptflow\": 1, \"started\": \"2027-01-02\"}\n{\"case\": \"a\", \"verdict\": true}\n";
const COMMAND: &str = "##[add-mask]x";

#[test]
fn a_report_never_replaces_an_input() {
    let config = "gate: {s: {results: r.jsonl, history: past}}";
    let files = [("a.md", CLEAN), ("b.md", CLEAN), ("r.jsonl", RESULTS), ("old", RESULTS), ("past", "")];
    let sandbox = Sandbox::with(&[&files[..], &[("promptflow.yaml", config)]].concat());
    for line in [
        "check a.md -o ./a.md",
        "check a.md --diff -o a.md",
        "compare a.md b.md --report json=a.md",
        "gate -o r.jsonl",
        "gate --baseline old -o old",
        "audit -o r.jsonl",
        "record r.jsonl -o r.jsonl",
        "record -o past",
    ] {
        let outcome = sandbox.run(&line.split(' ').collect::<Vec<_>>());
        assert!(outcome.code == 2 && outcome.stderr.contains("would replace one of the inputs"), "{line}: {outcome}");
    }
    assert!(files.iter().all(|(path, content)| sandbox.read(path) == *content));
}

#[test]
fn a_report_never_replaces_a_file_that_the_command_did_not_read() {
    let config = "gate: {s: {results: r.jsonl, prompts: notes/a.txt, cases: cases.csv}}";
    let files = [
        ("promptflow.yaml", config),
        ("prompts/a.md", CLEAN),
        ("prompts/b.md", CLEAN),
        ("notes/a.txt", CLEAN),
        ("cases.csv", "id,input\na,hello\n"),
        ("more-cases.yaml", "cases: [{id: a}]"),
        ("r.jsonl", RESULTS),
        ("older.jsonl", RESULTS),
        ("notes/unlisted.md", CLEAN),
        ("system", "You answer tickets.\n"),
        ("outputs.jsonl", "{\"case\": \"a\", \"output\": \"x\"}\n"),
        ("one-word.md", "Summarise\n"),
        ("my.patch", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"),
        ("ours.json", r#"{"schema": 1, "passed": true, "results": []}"#),
        ("ours.xml", r#"<?xml version="1.0"?><testsuites name="promptflow"><testsuite name="t"/></testsuites>"#),
        ("cases.json", "[\n  {\n    \"id\": \"a\"\n  }\n]"),
        (
            "junit.xml",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"t\"><testcase name=\"a\"/></testsuite>",
        ),
    ];
    let sandbox = Sandbox::with(&files);
    for (path, content) in files.into_iter().filter(|(path, _)| *path != "prompts/b.md") {
        let report = format!("json={path}");
        let commands = [
            &["check", "prompts/b.md", "-o", path][..],
            &["check", "prompts/b.md", "--format", "junit", "-o", path],
            &["rules", "--format", "json", "-o", path],
            &["check", "-o", "new", "--report", &report],
        ];
        for args in commands {
            let outcome = sandbox.run(args);
            assert!(outcome.code == 2 && outcome.stderr.contains("would replace"), "{args:?}: {outcome}");
            assert!(sandbox.read(path) == content && !sandbox.path().join("new").exists());
        }
    }
}

#[test]
fn a_report_replaces_an_earlier_one() {
    let files = [
        ("prompts/a.md", CLEAN),
        ("cases.yaml", "cases: [{id: a, expected: x}]"),
        ("outputs.csv", "case,output\na,x\n"),
    ];
    let sandbox = Sandbox::with(&files);
    let reports =
        ["text=r.txt", "json=r.json", "markdown=r.md", "junit=r.xml", "sarif=s.json", "gitlab=g.json", "html=r.html"];
    let check: Vec<&str> =
        std::iter::once("check").chain(reports.into_iter().flat_map(|it| ["--report", it])).collect();
    let commands = [
        &check[..],
        &["grade", "cases.yaml", "outputs.csv", "-o", "r.jsonl"],
        &["gate", "r.jsonl", "-o", "r.txt", "--report", "markdown=r.md", "--report", "xlsx=r.xlsx", "--lang", "ja"],
        &["gate", "r.jsonl", "--report", "json=r.json", "--report", "junit=r.xml"],
        &["rules", "-o", "rules.txt"],
        &["rules", "--format", "json", "-o", "rules.json"],
        &["rules", "--format", "json", "-o", "rules.json", "--lang", "ja"],
    ];
    for args in commands.repeat(2) {
        let outcome = sandbox.run(args);
        assert_eq!(outcome.code, 0, "{outcome}");
    }
}

#[test]
fn a_report_to_sign_never_replaces_a_workbook_of_cases() {
    let sandbox = Sandbox::with(&[("r.jsonl", RESULTS)]);
    sandbox.run(&["init", "--workbook", "cases.xlsx"]);
    std::fs::remove_file(sandbox.path().join("promptflow.yaml")).unwrap();
    let outcome = sandbox.run(&["gate", "r.jsonl", "--format", "xlsx", "-o", "cases.xlsx"]);
    assert!(outcome.code == 2 && outcome.stderr.contains("would replace"), "{outcome}");
}

#[test]
fn no_text_of_an_eval_can_steer_a_runner() {
    let results = format!("{COMMAND}.jsonl");
    let sandbox = Sandbox::with(&[
        (&results, RESULTS),
        ("cases.yaml", "cases: [{id: a, expected: never}]"),
        ("outputs.csv", &format!("case,output\na,{COMMAND}\n")),
    ]);
    let run = |args: &[&str]| Outcome::of(sandbox.command(args).env("GITHUB_ACTIONS", "true"));
    let assert_guarded = |log: &str| {
        let (token, rest) = log.strip_prefix("::stop-commands::").and_then(|rest| rest.split_once('\n')).expect(log);
        assert!(rest.contains("add-mask") && rest.ends_with(&format!("\n::{token}::\n")), "{log}");
    };
    assert_guarded(&run(&["init", &results]).stdout);
    sandbox.write("promptflow.yaml", format!("gate: {{'{COMMAND}': {{}}}}"));
    for command in ["gate", "audit", "record"] {
        assert_guarded(&run(&[command, &results]).stdout);
    }
    let graded = run(&["grade", "cases.yaml", "outputs.csv"]);
    assert_guarded(&graded.stderr);
    let trial: serde_json::Value = serde_json::from_str(graded.stdout.lines().last().unwrap()).unwrap();
    assert!(trial["output"] == COMMAND && !graded.stdout.contains(COMMAND), "{graded}");
}
