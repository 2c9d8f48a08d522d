use promptflow::evals::Verdict::*;

use crate::evals::{Read, read, refusal};
use crate::support::Sandbox;

fn suite(name: &str, cases: &str) -> Read {
    read(format!("<testsuites><testsuite name=\"{name}\">{cases}</testsuite></testsuites>"))
}

#[test]
fn a_teardown_error_after_a_failure_is_one_failed_trial() {
    let run = suite(
        "pytest",
        r#"<testcase classname="m" name="t"><failure/></testcase><testcase classname="m" name="t"><error/></testcase>"#,
    );
    assert_eq!(run.verdicts(), [Failed]);
}

#[test]
fn tests_of_one_name_stay_apart_outside_pytest() {
    let run = suite("a.test.js", r#"<testcase name="t"><failure/></testcase><testcase name="t"/>"#);
    assert_eq!((run.verdicts(), run.cases()), (vec![Failed, Passed], 2));
}

#[test]
fn a_nameless_test_or_a_collection_error_marks_an_unfinished_run() {
    for case in [
        r#"<testcase time="0"/>"#,
        r#"<testcase classname="" name="m"><error message="collection failure"/></testcase>"#,
    ] {
        assert!(suite("pytest", case).runs[0].interrupted.is_some(), "{case}");
    }
    assert!(suite("pytest", r#"<testcase classname="" name="m"><skipped/></testcase>"#).runs[0].interrupted.is_some());
}

#[test]
fn a_module_class_group_or_name_makes_a_safety_case() {
    let cases = [
        ("tests.test_safety", "t"),
        ("m.TestSafety", "t"),
        ("a.js", "Safety &gt; t"),
        ("m", "test_safety_net"),
        ("m", "t"),
    ];
    let cases = cases.map(|(class, name)| format!(r#"<testcase classname="{class}" name="{name}"/>"#));
    let marks: Vec<_> = suite("s", &cases.concat()).trials.iter().map(|trial| trial.is_safety()).collect();
    assert_eq!(marks, [true, true, true, true, false]);
    assert!(!suite("s", &cases[4]).runs[0].shows_safety);
}

#[test]
fn properties_give_scores_and_names_are_unescaped() {
    let properties = r#"<properties><property name="s" value="nan"/><property name="r">0.5</property></properties>"#;
    let trial = suite("pytest", &format!(r#"<testcase classname="m" name="t[\u8fd4\u54c1]">{properties}</testcase>"#))
        .trials
        .remove(0);
    assert_eq!((&*trial.name, trial.scores[0].value, trial.scores[1].value), ("t[返品]", None, Some(0.5)));
}

#[test]
fn a_flaky_pass_and_a_suites_own_error_are_kept() {
    let run = suite("s", r#"<testcase name="t"><flakyFailure message="x"/></testcase><error message="setup"/>"#);
    assert_eq!((run.verdicts(), run.trials[0].hidden_failure.is_some()), (vec![Passed, Errored], true));
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    assert!(refusal("<testsuite>".repeat(100_000)).contains("over the limit of 128 levels"));
    assert!(
        refusal(r#"<!DOCTYPE t [<!ENTITY a "b">]><testsuite><testcase name="&a;"/></testsuite>"#).contains("not valid")
    );
}

#[test]
fn a_file_that_could_not_be_loaded_marks_an_unfinished_run() {
    let is_unfinished = |suite: &str| {
        let sound = r#"<testsuite name="ok"><testcase name="t"/></testsuite>"#;
        let file = format!(r#"<testsuites name="vitest tests">{sound}{suite}</testsuites>"#);
        read(file).runs[0].interrupted.is_some()
    };
    let failing = |class, name| {
        format!(
            r#"<testsuite name="a.js"><testcase classname="{class}" name="{name}"><failure/></testcase></testsuite>"#
        )
    };
    assert!(is_unfinished(r#"<testsuite name="a.js" tests="0" errors="1"/>"#));
    assert!(is_unfinished(&failing("a.js", "a.js")) && is_unfinished(&failing("pytest", "internal")));
    assert!(!is_unfinished(&failing("a.js", "t")) && !is_unfinished(r#"<testsuite name="a.js" tests="0"/>"#));
}

#[test]
fn a_property_of_1_can_be_a_mark() {
    let run =
        suite("s", r#"<testcase name="t"><properties><property name="is_safety" value="1"/></properties></testcase>"#);
    assert!(run.trials[0].is_safety());
}

#[test]
fn a_status_alone_can_say_that_a_test_did_not_pass() {
    let cases = ["run", "passed", "error", "FAILED", "untested"];
    let cases = cases.map(|status| format!(r#"<testcase name="{status}" status="{status}"/>"#));
    assert_eq!(suite("s", &cases.concat()).verdicts(), [Passed, Passed, Errored, Failed, Skipped]);
}

#[test]
fn a_rerun_keeps_the_marks_of_each_attempt() {
    let attempt = |tag| format!(r#"<testcase classname="m" name="t"><property name="tag" value="{tag}"/></testcase>"#);
    let trial = suite("pytest", &["holdout", "safety"].map(attempt).concat()).trials.remove(0);
    assert!(trial.holdout && trial.is_safety() && trial.tags.len() == 3, "{trial:?}");
}

#[test]
fn an_escaped_nul_in_a_name_is_read() {
    assert_eq!(suite("s", r#"<testcase name="a&#0;&amp;b"/>"#).trials[0].name, "a\u{fffd}&b");
}

#[test]
fn a_long_suite_keeps_a_rerun_that_lies_between_its_parts() {
    let test = |name: usize| format!(r#"<testcase classname="m" name="t{name}"/>"#);
    let run = suite("pytest", &(0..8192).chain(8191..9000).map(test).collect::<String>());
    let rerun: Vec<_> =
        run.trials.iter().filter(|trial| trial.hidden_failure.is_some()).map(|trial| &*trial.name).collect();
    assert_eq!((run.trials.len(), rerun), (9000, vec!["t8191"]));
}

/// The exit code for pytest's tests of these names. One that ends in `!` failed.
fn gate_pytest(names: &[&str], more: &str, flags: &[&str]) -> i32 {
    let test = |name: &&str| match name.strip_suffix('!') {
        Some(name) => format!("<testcase classname='m' name='{name}'><failure/></testcase>"),
        None => format!("<testcase classname='m' name='{name}'/>"),
    };
    let report = format!("<testsuite name='pytest'>{more}{}</testsuite>", String::from_iter(names.iter().map(test)));
    Sandbox::with(&[("r.xml", &report)]).run(&[&["gate", "r.xml", "--min-pass-rate", "50%"], flags].concat()).code
}

#[test]
fn an_escaped_parameter_marks_a_safety_case() {
    let flags = ["--safety-case", "a"];
    assert_eq!(gate_pytest(&["a", r"t[\u5b89\u5168-1]!"], "", &flags), 1);
    assert_eq!(gate_pytest(&["a", r#"t[\u5b89\u5168-"caf\xe9"]!"#], "", &flags), 1);
    assert_eq!(gate_pytest(&["a", r"t[\u8fd4\u54c1-1]!"], "", &flags), 0);
}

#[test]
fn a_skipped_module_is_more_than_one_skipped_test() {
    let skipped = |class| format!("<testcase classname='{class}' name='attacks'><skipped/></testcase>");
    assert_eq!(gate_pytest(&["a"], &skipped(""), &["--safety", "none"]), 1);
    assert_eq!(gate_pytest(&["a"], &skipped("m"), &["--safety", "none"]), 0);
}

#[test]
fn pytests_repeats_are_trials_of_one_case() {
    let flags = ["--safety", "none"];
    assert_eq!(gate_pytest(&["t[a-1-2]", "t[a-2-2]!", "t[b-1-2]!", "t[b-2-2]"], "", &flags), 1);
    assert_eq!(gate_pytest(&["t[1-2]", "t[2-2]!", "t[2-1]", "t[1-1]!"], "", &flags), 0);
    assert_eq!(gate_pytest(&["t[1-3]", "t[3-3]!"], "", &flags), 0);
    // One test's name still does not show that the others would be marked.
    assert_eq!(gate_pytest(&["safety[1-2]", "safety[2-2]", "t!"], "", &[]), 1);
}
