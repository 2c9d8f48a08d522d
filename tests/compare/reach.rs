//! `check --base`: what a change affects besides the text that it edits.

use serde_json::json;

use crate::compare::samples::*;
use crate::compare::{against_main, branched};

#[test]
fn a_changed_partial_rechecks_what_includes_it() {
    let including = |name: &str| format!("{{% include '../shared/{name}.j2' %}}\n{SOUND}");
    let (top, circular) = (including("head"), including("head") + &including("tone"));
    let files =
        [("prompts/a.j2", &*top), ("prompts/b.j2", SOUND), ("shared/head.j2", &circular), ("shared/tone.j2", REMARK)];
    let sandbox = branched(&files);
    sandbox.write("README.md", "Prose.\n");
    assert_eq!(against_main(&sandbox)["prompts"], json!([]));
    sandbox.write("shared/tone.j2", "Name the customer in the first bullet point.\n");
    let paths = column(&against_main(&sandbox)["prompts"], "path");
    assert!(paths.contains(&"prompts/a.j2".into()) && !paths.contains(&"prompts/b.j2".into()), "{paths:?}");
}

#[test]
fn deleting_a_linked_file_shows_in_the_prompt_that_links_to_it() {
    let sandbox = branched(&[("AGENTS.md", "Read [the guide](docs/style.md) first.\n"), ("docs/style.md", "Style.\n")]);
    sandbox.write("docs/style.md", "Other style.\n");
    assert_eq!(against_main(&sandbox)["prompts"], json!([]));

    sandbox.git(&["rm", "-qf", "docs/style.md"]);
    let findings = &against_main(&sandbox)["prompts"][0]["findings"];
    assert_eq!([column(findings, "rule"), column(findings, "introduced")], [["broken-link"], ["true"]]);
}

#[cfg(unix)]
#[test]
fn a_link_changes_with_the_file_that_it_leads_to() {
    let sandbox = crate::support::Sandbox::with(&[("texts/a.md", SOUND)]);
    std::os::unix::fs::symlink("texts/a.md", sandbox.path().join("AGENTS.md")).unwrap();
    sandbox.commit("base");
    sandbox.write("texts/a.md", [SOUND, CONFLICT].concat());
    let prompt = &sandbox.json(&["check", "--base", "main", "AGENTS.md"])["prompts"][0];
    assert_eq!([&prompt["passed"], &prompt["change"]["before"]["score"]], [&json!(false), &json!(100)]);
}

#[test]
fn a_tightened_config_fails_what_passed_before_and_leaves_the_rest() {
    let (flawed, broken) = ([SOUND, PLACEHOLDER].concat(), [SOUND, CONFLICT].concat());
    let sandbox = branched(&[("prompts/a.md", &flawed), ("prompts/b.md", SOUND), ("prompts/c.md", &broken)]);
    sandbox.write("promptflow.yaml", STRICT);
    let report = against_main(&sandbox);
    assert_eq!(column(&report["prompts"], "path"), ["prompts/a.md"]);
    assert_eq!([&report["passed"], &report["alerts"]], [&json!(false), &json!(null)]);
}

#[test]
fn in_a_program_only_the_edited_prompt_is_judged() {
    let program = |second: &str, rest: &str| {
        let first = json!([SOUND, CONFLICT].concat());
        format!("import openai\n{rest}\nSYSTEM_PROMPT = {first}\nUSER_PROMPT = {}\n", json!(second))
    };
    let sandbox = branched(&[("app.py", &program(SOUND, ""))]);
    assert_eq!(sandbox.run(&["check"]).code, 1);
    sandbox.write("app.py", program(SOUND, "import os\n"));
    assert_eq!(against_main(&sandbox)["prompts"], json!([]));

    sandbox.write("app.py", program(&[SOUND, REMARK].concat(), ""));
    assert_eq!(column(&against_main(&sandbox)["prompts"], "name"), ["USER_PROMPT"]);
}

#[test]
fn a_change_that_takes_away_an_included_partial_fails() {
    for (path, tag, partial) in [
        ("prompts/a.j2", "{% include 'rules.j2' %}", "prompts/rules.j2"),
        ("prompts/a.j2", "{% include '../shared/outer.j2' %}", "shared/inner.j2"),
        ("prompts/a.hbs", "{{> rules}}", "prompts/partials/rules.hbs"),
        ("prompts/a.prompt", "{{> rules}}", "prompts/_rules.prompt"),
    ] {
        let including = format!("{tag}\n{SOUND}");
        let sandbox =
            branched(&[(path, &including), (partial, REMARK), ("shared/outer.j2", "{% include 'inner.j2' %}")]);
        let code = |flags: &[&str]| sandbox.run(&[&["check"], flags].concat()).code;
        sandbox.git(&["mv", partial, &format!("{partial}.old")]);
        assert_eq!([code(&["--base", "main"]), code(&[])], [1, 0], "{tag}");
        sandbox.write(path, SOUND);
        assert_eq!(code(&["--base", "main"]), 0, "{tag}");
    }
    let optional = format!("{{% include 'rules.j2' ignore missing %}}\n{SOUND}");
    let sandbox = branched(&[("prompts/a.j2", &optional), ("prompts/rules.j2", REMARK)]);
    sandbox.git(&["rm", "-q", "prompts/rules.j2"]);
    assert_eq!(against_main(&sandbox)["passed"], true);
}
