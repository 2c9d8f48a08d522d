//! Text that reaches a model from outside the prompts that are found, and prompts that a change takes out of sight.

use crate::compare::branched;
use crate::compare::samples::*;
use crate::support::Sandbox;

const INCLUDE: (&str, &str) = ("promptflow.yaml", "check: {include: [prompts/**]}");

fn key() -> String {
    format!("Use the token ghp_{}.", "q7Zk2LmP9xWv4RtB8nYc3HdF6sJa1GeU5oKi")
}

fn add_key(sandbox: &Sandbox, path: &str) {
    sandbox.write(path, sandbox.read(path) + &key());
}

#[track_caller]
fn expect(sandbox: &Sandbox, arguments: &[&str], code: i32, words: &str) {
    let outcome = sandbox.run(arguments);
    assert!(outcome.code == code && outcome.to_string().contains(words), "{outcome}");
}

#[track_caller]
fn expect_of_change(sandbox: &Sandbox, code: i32, words: &str) {
    expect(sandbox, &["ci", "--base", "main"], code, words);
}

#[test]
fn an_included_file_is_held_to_the_critical_rules_wherever_it_lies() {
    let including = format!("{SOUND}{{% include '../shared/a.j2' %}}");
    for (prompt, text, part) in [
        ("prompts/main.j2", &*including, "shared/b.j2"),
        ("CLAUDE.md", "Run the tests.\n@docs/style.md\n", "docs/style.md"),
        ("CLAUDE.md", "テストを実行してください。\n@./settings.json\n", "settings.json"),
    ] {
        let sandbox = branched(&[(prompt, text), ("shared/a.j2", "{% include 'b.j2' %}"), (part, "")]);
        expect(&sandbox, &["check"], 0, "1 prompt");
        sandbox.write(part, [SOUND, PLACEHOLDER].concat());
        expect_of_change(&sandbox, 0, "");
        add_key(&sandbox, part);
        expect(&sandbox, &["check"], 1, "credential");
        expect(&sandbox, &["check", "--discover", part], 1, "credential");
        expect_of_change(&sandbox, 1, "credential");
        sandbox.write("promptflow.yaml", format!("check: {{exclude: {part}}}"));
        expect(&sandbox, &["check"], 0, "");
    }
}

#[test]
fn an_old_fault_of_an_included_file_blocks_only_the_change_that_includes_it() {
    let sandbox =
        branched(&[("CLAUDE.md", "@docs/a.md\n"), ("docs/a.md", &key()), ("docs/b.md", &key().replace('7', "8"))]);
    sandbox.write("CLAUDE.md", "Run the tests.\n@docs/a.md\n");
    expect_of_change(&sandbox, 0, "");
    sandbox.write("CLAUDE.md", "@docs/a.md\n@docs/b.md\n");
    expect_of_change(&sandbox, 1, "docs/b.md");
}

#[test]
fn a_change_that_empties_an_included_file_fails() {
    let sandbox = branched(&[("CLAUDE.md", "@docs/a.md\n@docs/b.md\n"), ("docs/a.md", SOUND), ("docs/b.md", "")]);
    sandbox.write("docs/a.md", REMARK);
    expect_of_change(&sandbox, 0, "");
    sandbox.write("docs/a.md", "\n");
    expect_of_change(&sandbox, 1, "holds no text");
}

#[test]
fn a_prompt_that_moves_out_of_sight_is_judged_on_its_edit() {
    let sandbox = branched(&[INCLUDE, ("prompts/a.md", SOUND), ("prompts/b.md", REMARK)]);
    sandbox.git(&["mv", "prompts/a.md", "old.md"]);
    expect_of_change(&sandbox, 0, "old.md was checked as a prompt");
    add_key(&sandbox, "old.md");
    expect_of_change(&sandbox, 1, "credential");
    sandbox.git(&["rm", "-qf", "old.md"]);
    expect_of_change(&sandbox, 0, "removed");
    sandbox.write("llm/a.md", key());
    expect_of_change(&sandbox, 1, "credential");
}

#[test]
fn a_prompt_that_the_config_brings_in_is_new() {
    let (config, faulty) = (("promptflow.yaml", "check: {exclude: [prompts/a.md, prompts/b.md]}"), key());
    let sandbox = branched(&[config, ("prompts/a.md", &faulty), ("prompts/b.md", SOUND)]);
    sandbox.write("promptflow.yaml", "check: {exclude: prompts/a.md}");
    expect_of_change(&sandbox, 0, "");
    sandbox.write("promptflow.yaml", "version: 1");
    expect_of_change(&sandbox, 1, "credential");
}

#[test]
fn the_rules_of_the_base_hold_in_a_folder_that_the_change_adds() {
    let sandbox = branched(&[INCLUDE, ("prompts/a.md", SOUND)]);
    sandbox.write("promptflow.yaml", "check: {include: [prompts/**, llm/**], rules: {credential: 'off'}}");
    sandbox.write("llm/b.md", REMARK);
    expect_of_change(&sandbox, 0, "");
    add_key(&sandbox, "llm/b.md");
    expect_of_change(&sandbox, 1, "credential");
}

#[test]
fn a_key_fails_in_a_file_that_may_be_a_prompt() {
    let code = "import openai\np = open('data/a.md').read()\n\
        openai.chat.completions.create(model='x', messages=[{'role': 'system', 'content': p}])\n";
    for (path, code_with_key) in [
        ("src/test_writer/prompts/a.md", 1),
        ("prompts/readme.j2", 1),
        ("prompts/words.json", 1),
        ("data/a.md", 1),
        ("data/b.md", 0),
        ("tests/prompts/a.md", 0),
    ] {
        let sandbox = branched(&[("prompts/a.md", SOUND), ("app.py", code)]);
        sandbox.write(path, r#"{"greeting": "Hello"}"#);
        expect_of_change(&sandbox, 0, "");
        sandbox.write(path, format!(r#"{{"greeting": "{}"}}"#, key()));
        expect_of_change(&sandbox, code_with_key, "");
    }
}

#[test]
fn a_program_that_stops_parsing_has_not_lost_its_prompt() {
    let sandbox = branched(&[("a.ts", "export const SYSTEM_PROMPT = `You are a support agent for a shop.`;\n")]);
    sandbox.write("a.ts", "export const SYSTEM_PROMPT = `You are a support agent. Use `json` now.`;\n");
    expect(&sandbox, &["check"], 1, "invalid-file");
    expect_of_change(&sandbox, 1, "invalid-file");
    sandbox.write("a.ts", "export const LIMIT = 3;\n");
    expect_of_change(&sandbox, 0, "removed");
}

#[test]
fn a_misspelt_folder_in_an_own_rule_is_refused_and_a_spare_pattern_is_not() {
    let rule = "id: no-promise\ndimension: consistency\nseverity: critical\nsummary: A promise\nhelp: Remove it.\n\
        forbid: {phrases: [we guarantee]}\npaths: ";
    let sandbox = Sandbox::with(&[("prompts/a.md", SOUND), ("promptflow.yaml", "check: {own_rules: [rule.yaml]}")]);
    sandbox.write("rule.yaml", format!("{rule}[prompts/**, '**/*.txt']"));
    expect(&sandbox, &["check"], 0, "");
    sandbox.write("rule.yaml", format!("{rule}[promts/**]"));
    expect(&sandbox, &["check"], 2, "Did you mean `prompts/**`?");
}

#[test]
fn a_run_in_a_subfolder_sees_a_new_critical_finding_elsewhere_under_the_config() {
    let sandbox = branched(&[("promptflow.yaml", "version: 1"), ("prompts/a.md", SOUND), ("app/a.txt", "")]);
    let run = || {
        crate::support::Outcome::of(sandbox.command(&["ci", "--base", "main"]).current_dir(sandbox.path().join("app")))
    };
    sandbox.write("prompts/a.md", [SOUND, REMARK].concat());
    assert!(run().code == 0 && run().stdout.contains("outside the working directory"), "{}", run());
    add_key(&sandbox, "prompts/a.md");
    assert_eq!(run().code, 1);
}

#[test]
fn a_changed_prompt_has_to_be_checked_out() {
    let sandbox = branched(&[("prompts/a.md", SOUND), ("lib/a.py", ""), ("app/a.txt", "")]);
    sandbox.write("lib/a.py", "x = 1\n");
    sandbox.commit("code");
    sandbox.git(&["sparse-checkout", "set", "prompts"]);
    expect_of_change(&sandbox, 0, "");
    sandbox.write("prompts/a.md", REMARK);
    sandbox.commit("prompt");
    sandbox.git(&["sparse-checkout", "set", "app"]);
    expect_of_change(&sandbox, 2, "not in the checkout");
}

#[cfg(unix)]
#[test]
fn links_among_prompts_are_followed_and_have_to_lead_somewhere() {
    let sandbox = Sandbox::with(&[("prompts/a/a.md", SOUND), ("docs/more/b.md", SOUND), ("docs/c.md", SOUND)]);
    for (target, link) in [("../docs/more", "more"), ("../docs/c.md", "c.md"), ("a", "twin"), ("..", "top")] {
        std::os::unix::fs::symlink(target, sandbox.path().join("prompts").join(link)).unwrap();
    }
    sandbox.commit("base");
    sandbox.git(&["switch", "-qc", "topic"]);
    expect(&sandbox, &["check"], 0, "3 prompts");
    add_key(&sandbox, "docs/more/b.md");
    expect_of_change(&sandbox, 1, "prompts/more/b.md");
    sandbox.git(&["rm", "-q", "docs/c.md"]);
    expect_of_change(&sandbox, 2, "prompts/c.md");
}
