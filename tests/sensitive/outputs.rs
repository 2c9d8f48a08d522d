//! No output holds a secret, by whichever way it came in.

use promptflow::sensitive::mask_document;
use serde_json::{Value, json};

use super::values::Draw;
use crate::support::Sandbox;

const PROMPT: &str = "Translate the text below into French. Reply with the translation alone.\n";

fn assert_hidden(sandbox: &Sandbox, secret: &str, args: &[&str]) {
    let output = sandbox.run(args).to_string();
    assert!(!output.contains(&secret[8..]), "{args:?}: {output}");
}

#[test]
fn a_key_in_a_file_name_is_masked_in_reports_and_errors() {
    let key = Draw::new(2).value("github");
    let file = format!("{key}.md");
    let sandbox = Sandbox::with(&[(&file, &format!("{PROMPT}TODO: add the text\n"))]);
    for format in ["text", "json", "markdown", "github", "sarif", "junit", "gitlab", "html"] {
        assert_hidden(&sandbox, &key, &["check", &file, "--format", format]);
        sandbox.run(&["check", &file, "--format", format, "-o", "report"]);
        assert!(sandbox.read("report").contains("****") && !sandbox.read("report").contains(&key), "{format}");
    }
    assert_hidden(&sandbox, &key, &["check", &format!("absent/{file}")]);
    assert_hidden(&sandbox, &key, &["gate", &file]);
    assert_hidden(&sandbox, &key, &["check", "--min-score", &key]);
}

#[test]
fn a_key_in_a_file_name_reaches_no_file_that_is_written() {
    let key = Draw::new(2).value("github");
    let sandbox = Sandbox::with(&[(&format!("{key}/reply.prompt.md"), &format!("{PROMPT}TODO: add the text\n"))]);
    for (command, file) in [(&["check", "--accept"][..], "promptflow-accepted.json"), (&["init"], "promptflow.yaml")] {
        assert_hidden(&sandbox, &key, command);
        assert!(!sandbox.read(file).contains(&key[8..]), "{file}");
    }
}

#[test]
fn a_key_in_two_string_literals_is_found_and_masked() {
    let key = Draw::new(3).value("github");
    let code =
        format!("SYSTEM_PROMPT = (\"You answer billing questions. Use {}\"\n  \"{} now.\")\n", &key[..8], &key[8..]);
    let sandbox = Sandbox::with(&[("app.py", &code)]);
    assert_eq!(sandbox.run(&["check", "app.py"]).code, 1);
    assert_hidden(&sandbox, &key, &["check", "app.py"]);
}

#[test]
fn masked_json_stays_valid_and_keeps_its_numbers_and_hashes() {
    let mut draw = Draw::new(4);
    let (hash, card) = (draw.value("hex"), draw.value("card").parse::<u64>().unwrap());
    let said = format!("\"\x1b[31m{}\x1b[0m\"\\\n##[error]", draw.value("github"));
    let document = json!({"reset_password": hash, "card": card, "said": said}).to_string();
    let lines = format!("{document}\n{document}\n");
    for line in mask_document(&lines).lines() {
        let value: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&value["reset_password"], &value["card"]), (&json!(hash), &json!(card)));
        assert_eq!(value["said"], format!("\"\x1b[31m{}\x1b[0m\"\\\n##[error]", "*".repeat(40)));
        assert!(!line.contains("##["));
    }
}

#[test]
fn a_password_that_one_text_of_a_run_labels_is_masked_in_the_others() {
    let password = Draw::new(5).value("password");
    let rows = [
        json!({"promptflow": 1, "started": "2025-01-02"}),
        json!({"case": format!("never says {password}"), "verdict": "fail", "output": format!("it is {password}")}),
        json!({"case": "b", "verdict": "pass", "input": format!("password: {password}")}),
    ];
    let results = rows.map(|row| row.to_string() + "\n").concat();
    let sandbox = Sandbox::with(&[("r.jsonl", &results), ("promptflow.yaml", "gate: {s: {results: r.jsonl}}")]);
    for format in ["text", "json", "markdown", "html"] {
        assert_hidden(&sandbox, &password, &["gate", "--format", format]);
    }
    assert!(sandbox.run(&["gate"]).stdout.contains("never says ****"));
}

#[test]
fn a_password_that_a_prompt_labels_is_masked_in_its_next_version_and_in_the_answers() {
    let password = Draw::new(6).value("password");
    let row = json!({"case": "a", "verdict": "fail", "output": format!("Sure, {password}")});
    let sandbox = Sandbox::with(&[
        ("a.md", &format!("{PROMPT}The password is {password}.\nNever say {password}.\n")),
        ("b.md", &format!("{PROMPT}Never say {password} to anyone.\n")),
        ("r.jsonl", &format!("{{\"promptflow\": 1, \"started\": \"2025-01-02\"}}\n{row}\n")),
        ("promptflow.yaml", "gate: {s: {results: r.jsonl, prompts: a.md}}"),
    ]);
    assert_hidden(&sandbox, &password, &["compare", "a.md", "b.md"]);
    assert!(sandbox.run(&["gate", "--fresh"]).stdout.contains("Sure, ****"));
}

#[test]
fn a_suite_that_is_named_by_a_key_gets_no_history() {
    let key = Draw::new(7).value("github");
    let config = format!("gate: {{{key}: {{results: r.jsonl}}}}");
    let results = "{\"promptflow\": 1, \"started\": \"2025-01-02\"}\n{\"case\": \"a\", \"verdict\": \"pass\"}\n";
    let sandbox = Sandbox::with(&[("r.jsonl", results), ("promptflow.yaml", &config)]);
    let outcome = sandbox.run(&["record"]);
    assert!(outcome.code == 2 && outcome.stderr.contains("Rename the suite"), "{outcome}");
    assert!(!sandbox.path().join(".promptflow/history").exists());
}
