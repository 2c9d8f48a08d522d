//! The other files that users write or store, each read and then used. The first byte picks the kind.
#![no_main]

use std::path::Path;

use promptflow::config::Project;
use promptflow::evals::grading;
use promptflow::lint::Accepted;
use promptflow::run::check::{Checker, ExampleResults, Flags, Target};
use promptflow::text::numbers;
use promptflow_fuzz::{in_project, judge, pick, render_check};

const PROMPT: &[u8] = include_bytes!("../../fixtures/flawed/reply.md");
const RESULTS: &[u8] = include_bytes!("../../fixtures/results/support.jsonl");
const CASES: &[u8] = include_bytes!("../../fixtures/grading/cases.yaml");
const OUTPUTS: &[u8] = include_bytes!("../../fixtures/grading/outputs.jsonl");
const KINDS: &[fn(&[u8])] = &[config, own_rule, accepted, cases, outputs, history, number];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((read, bytes)) = pick(KINDS, input) {
        read(bytes);
    }
});

fn config(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    in_project(&text, &[("results", RESULTS)], |project| {
        // Only settings that name no file are used, since a made-up path could lead anywhere on the machine.
        let mut project = project.clone();
        project.config.check.own_rules.clear();
        for suite in project.config.gate.values_mut() {
            (suite.results, suite.prompts, suite.depends_on, suite.reference_data) = Default::default();
            (suite.cases, suite.history, suite.baseline.results) = Default::default();
        }
        check(&project);
        judge(&project, "results", true);
    });
}

fn own_rule(bytes: &[u8]) {
    in_project("check: {own_rules: [rule.yaml]}", &[("rule.yaml", bytes)], |project| {
        let Ok(checker) = Checker::new(project, Flags::default()) else { return };
        let _ = checker.test(checker.rules().last().unwrap(), &mut ExampleResults::default());
        check(project);
    });
}

fn accepted(bytes: &[u8]) {
    in_project("", &[(Accepted::FILE_NAME, bytes)], check);
}

fn cases(bytes: &[u8]) {
    grade(bytes, OUTPUTS);
}

fn outputs(bytes: &[u8]) {
    grade(CASES, bytes);
}

fn history(bytes: &[u8]) {
    let files = [("history", bytes), ("results", RESULTS)];
    in_project("gate: {a: {history: history}}", &files, |project| judge(project, "results", false));
}

fn number(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let whole = numbers::parse(&text);
    for number in numbers::find(&text) {
        number.agrees(whole.as_ref().unwrap_or(&number));
    }
}

fn check(project: &Project) {
    let Ok(checker) = Checker::new(project, Flags::default()) else { return };
    render_check(&checker, checker.check_bytes(&Target { path: "a.md".into(), named: true }, PROMPT, checker.disk()));
}

fn grade(cases: &[u8], outputs: &[u8]) {
    in_project("", &[("cases.yaml", cases), ("outputs", outputs)], |_| {
        if let Ok(graded) = grading::grade(Path::new("cases.yaml"), Path::new("outputs"), &Default::default()) {
            graded.write(&mut Vec::new()).unwrap();
        }
    });
}
