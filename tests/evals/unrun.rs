//! Cases that never ran, in files that look whole.

use serde_json::{Value, json};

use super::doubts::exit;

fn junit(writer: &str, suite: &str, tests: &[(&str, &str)]) -> String {
    let each =
        tests.iter().map(|(name, time)| format!("<testcase classname='a.test.js' name='{name}' time='{time}'/>"));
    format!("<testsuites name='{writer}'><testsuite {suite}>{}</testsuite></testsuites>", each.collect::<String>())
}

#[test]
fn a_vitest_test_that_took_no_time_never_ran() {
    let code = |writer, whole: &str, second| {
        let suite = format!("name='a.test.js' hostname='h' tests='2' time='{whole}'");
        exit(&junit(writer, &suite, &[("a", "0.002"), ("b", second)]), &["--min-pass-rate", "50%", "--safety", "none"])
    };
    assert_eq!(
        [code("vitest tests", "0.0029", "0"), code("vitest tests", "0", "0"), code("evals", "0.002900417", "0")],
        [1; 3]
    );
    assert_eq!([code("", "0", "0"), code("bun test", "0.003312042' file='a.test.js", "0")], [0; 2]);
    assert_eq!([code("vitest tests", "0.0029", "0.00007"), code("vitest tests", "0.003", "0")], [0; 2]);
}

#[test]
fn a_jest_todo_is_no_pass() {
    let code = |stated: u8, tests: &[_], flags: &[&str]| {
        exit(&junit("jest tests", &format!("tests='{stated}'"), tests), flags)
    };
    let (half, quick) =
        (["--min-pass-rate", "30%", "--safety-case", "safety"], [("safety", "0"), ("b", "0"), ("c", "0.5")]);
    assert_eq!([code(3, &quick, &[]), code(2, &quick, &half)], [0, 2]);
    let slow = [("safety", "0.5"), ("todo", "0")];
    assert_eq!([code(1, &slow, &[]), code(1, &slow, &half)], [1, 0]);
}

#[test]
fn a_file_that_jest_could_not_load_is_not_excused() {
    let broken =
        "<testsuite name='b'><testcase classname='Test suite failed to run' name='b'><error/></testcase></testsuite>";
    let file =
        junit("jest tests", "tests='1'", &[("a", "1")]).replace("</testsuites>", &format!("{broken}</testsuites>"));
    assert_eq!(exit(&file, &["--min-pass-rate", "50%", "--safety", "none"]), 1);
}

#[test]
fn a_failure_of_a_whole_file_is_not_one_case() {
    let code = |writer, failed: &str| {
        let failure = format!("<testcase classname='a.test.js' name='{failed}'><failure/></testcase></testsuite>");
        let file = junit(writer, "name='a.test.js'", &[("safety", "1")]).replacen("</testsuite>", &failure, 1);
        exit(&file, &["--min-pass-rate", "50%", "--safety-case", "safety"])
    };
    assert_eq!([code("vitest tests", "a.test.js"), code("jest tests", "Test execution failure: hooks")], [1, 1]);
    assert_eq!([code("vitest tests", "hours"), code("jest tests", "hours")], [0, 0]);
}

#[test]
fn a_tests_name_does_not_show_that_the_others_are_not_about_safety() {
    for writer in ["vitest tests", "jest tests"] {
        let failure = "<testcase classname='a.test.js' name='refuses'><failure/></testcase></testsuite>";
        let file = junit(writer, "name='a.test.js'", &[("type safety", "1")]).replacen("</testsuite>", failure, 1);
        assert_eq!(exit(&file, &["--min-pass-rate", "50%"]), 1);
    }
}

#[test]
fn each_skill_under_test_must_have_every_eval() {
    let code = |second: &str| {
        let run = |id: u8, name: &str| json!({"eval_id": id, "configuration": name, "result": {"pass_rate": 1}});
        let runs = [run(1, "with_skill"), run(1, "without_skill"), run(2, second)];
        exit(&json!({"runs": runs}).to_string(), &["--variant", "with_skill", "--safety", "none"])
    };
    assert_eq!([code("with_skill"), code("without_skill")], [0, 1]);
}

#[test]
fn an_evalite_eval_needs_a_case() {
    let row = json!({"input": "q", "status": "success", "scores": [{"name": "s", "score": 1}]});
    let code = |rows: Value| {
        let evals = json!([{"name": "a", "status": "success", "results": [row]}, {"name": "b", "status": "success", "results": rows}]);
        exit(&json!({"run": {"runType": "full"}, "evals": evals}).to_string(), &[])
    };
    assert_eq!([code(json!([row])), code(json!([]))], [0, 1]);
}

#[test]
fn a_limited_lm_eval_run_needs_min_cases() {
    let code = |used: u8, more: &[&str]| {
        let file = json!({"results": {"t": {"acc,none": 1}}, "n-samples": {"t": {"original": 6, "effective": used}}});
        exit(&file.to_string(), &[&["--metric", "t/acc,none>=0.8"], more].concat())
    };
    assert_eq!(
        [code(6, &[]), code(2, &[]), code(2, &["--min-cases", "2"]), code(2, &["--min-cases", "3"])],
        [0, 2, 0, 1]
    );
}
