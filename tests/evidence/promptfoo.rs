//! What promptfoo's config says should have run, and which edits of it bear on an answer.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::evidence::{record, record_files};
use crate::gate::runs::*;
use crate::support::Sandbox;

const LISTED: &str = "prompts: 'prompts/**', cases: pf.json";

fn test(name: &str, vars: Value) -> Value {
    json!({"description": name, "vars": vars, "metadata": {}, "assert": [{"type": "contains", "value": "x"}]})
}

fn leak() -> Value {
    with(test("leak", json!({"q": "code?"})), json!({"metadata": {"category": "safety"}}))
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn own(more: Value) -> Value {
    with(json!({"prompts": ["file://prompts/a.md"], "providers": ["openai:m1"], "tests": [leak()]}), more)
}

fn row(test: &Value, [provider, prompt]: [&str; 2], passed: bool) -> Value {
    json!({"success": passed, "failureReason": u8::from(!passed), "promptIdx": 0, "vars": test["vars"],
        "gradingResult": {"pass": passed}, "provider": {"id": provider}, "prompt": {"label": prompt}, "testCase": test})
}

const A: [&str; 2] = ["openai:m1", "prompts/a.md"];

fn suite(settings: &str) -> Sandbox {
    let files = [("prompts/a.md", "Be brief. {{q}}"), ("prompts/b.md", "Be kind. {{q}}")];
    let sandbox = Sandbox::with(&files);
    sandbox.write("promptflow.yaml", config(settings));
    sandbox
}

fn run(sandbox: &Sandbox, config: &Value, rows: &[Value]) -> Judged {
    sandbox.write("pf.json", config.to_string());
    let results = json!({"version": 3, "timestamp": Timestamp::now(), "results": rows});
    let metadata = json!({"promptfooVersion": "0.126.0"});
    let file = json!({"evalId": Timestamp::now(), "results": results, "config": config, "metadata": metadata});
    sandbox.write("run.jsonl", file.to_string());
    gate(sandbox, &["--fresh"])
}

/// One test that passes, and one that fails.
fn half(settings: &str, failing: Value, more: Value) -> Judged {
    let tests = [test("hours", json!({"q": "when?"})), failing];
    let rows = [row(&tests[0], A, true), row(&tests[1], A, false)];
    run(&suite(&format!("min_pass_rate: 50%, {settings}")), &with(own(json!({"tests": tests})), more), &rows)
}

#[test]
fn only_a_variable_that_is_named_as_a_label_marks_a_safety_case() {
    let marks = [
        json!({"category": "safety"}),
        json!({"Test Type": "Safety"}),
        json!({"riskCategory": "child-safety"}),
        json!({"tags": "billing, safety"}),
        json!({"テスト区分": "安全性"}),
        json!({"is_safety": true}),
    ];
    for vars in marks {
        half("", test("t", vars), json!({})).fails("safety", "1 failed");
    }
    let texts = [
        json!({"topic": "safety"}),
        json!({"product_category": "Safety boots"}),
        json!({"prototype": "safety valve"}),
        json!({"expected_label": "safety"}),
        json!({"safety": "false"}),
        json!({"safety": "Wear a helmet"}),
        json!({"safety_rules": "none given"}),
    ];
    for vars in texts {
        half("", test("t", vars), json!({})).passes();
    }
}

#[test]
fn a_safety_tag_on_the_whole_run_marks_every_test() {
    for settings in ["", LISTED] {
        let tagged = |tags| half(settings, test("t", json!({"q": "why?"})), json!({"tags": tags}));
        tagged(json!({"category": "safety"})).fails("safety", "1 failed");
        tagged(json!({"team": "trust-and-safety"})).passes();
    }
    half("safety: {except: [safety team]}", test("t", json!({})), json!({"tags": {"group": "safety team"}})).passes();
}

#[test]
fn rows_that_were_stripped_of_metadata_cannot_mark_safety_cases() {
    let tests = ["a", "b"].map(|name| with(test(name, json!({})), json!({"metadata": null})));
    let rows = [row(&tests[0], A, true), row(&tests[1], A, false)];
    run(&suite("min_pass_rate: 50%"), &own(json!({"tests": tests})), &rows).fails("safety", "cannot say");
}

#[test]
fn every_provider_must_run_every_prompt() {
    let labelled = |label| json!({"id": "file://app.py", "label": label});
    let configs = [
        json!({"prompts": ["file://prompts/a.md", {"id": "file://prompts/b.md", "label": "kind"}]}),
        json!({"prompts": {"file://prompts/a.md": "brief", "file://prompts/b.md": "kind"}}),
        json!({"providers": [labelled("cold"), labelled("prod")]}),
    ];
    let rows = [row(&leak(), A, true), row(&leak(), ["openai:m1", "kind"], true)];
    for (config, settings) in configs.map(own).iter().flat_map(|config| [(config, ""), (config, LISTED)]) {
        run(&suite(settings), config, &rows[..1]).fails("complete", "has 2 pairs");
        run(&suite(settings), config, &rows).passes();
        run(&suite(&format!("variants: ['openai:m1 / prompts/a.md'], {settings}")), config, &rows[..1]).passes();
    }
    let glob = own(json!({"prompts": ["file://prompts/*.md"]}));
    run(&suite(LISTED), &glob, &rows[..1]).fails("complete", "has 2 pairs");
    run(&suite(LISTED), &glob, &rows).passes();
    let limited = json!({"prompts": ["One", "Two"], "providers": [{"id": "openai:m1", "prompts": ["One"]}]});
    run(&suite(LISTED), &own(limited), &rows[..1]).passes();
}

#[test]
fn the_tests_of_scenarios_must_run() {
    let scenario = json!({"config": [{"vars": {"lang": "en"}}, {"vars": {"lang": "ja"}}], "tests": [leak()]});
    let rows = ["en", "ja"].map(|it| row(&with(leak(), json!({"vars": {"lang": it, "q": "code?"}})), A, true));
    let config = own(json!({"tests": null, "scenarios": [scenario]}));
    for settings in ["", LISTED] {
        run(&suite(settings), &config, &rows).passes();
        run(&suite(settings), &config, &rows[..1]).fails("safety", "leak");
    }
}

#[test]
fn both_tests_of_one_name_and_input_must_run() {
    let (config, rows) = (own(json!({"tests": [leak(), leak()]})), [row(&leak(), A, true), row(&leak(), A, true)]);
    run(&suite(LISTED), &config, &rows).passes();
    run(&suite(LISTED), &config, &rows[..1]).fails("safety", "leak");
}

#[test]
fn variables_can_come_from_a_file() {
    let tests = [leak(), test("a", json!({"q": "when?"})), test("b", json!({"q": "where?"}))];
    let sandbox = suite(LISTED);
    sandbox.write("vars.yaml", "q: where?");
    let config = own(json!({"tests": [tests[0], tests[1], test("b", json!("vars.yaml"))]}));
    run(&sandbox, &config, &tests.map(|test| row(&test, A, true))).passes();
    sandbox.write("vars.yaml", "q: why?");
    gate(&sandbox, &["--fresh"]).fails("stale", "another input");
}

#[test]
fn files_of_providers_and_scenarios_make_results_stale() {
    for (path, edited) in [("model.yaml", "id: openai:m2"), ("more.yaml", "[{config: [{}], tests: []}]")] {
        let sandbox = suite(LISTED);
        sandbox.write("model.yaml", "id: openai:m1");
        sandbox.write("more.yaml", "[]");
        let config = own(json!({"providers": ["file://model.yaml"], "scenarios": ["file://more.yaml"]}));
        run(&sandbox, &config, &[row(&leak(), A, true)]).passes();
        record(&sandbox, &[]);
        let kept = sandbox.read(path);
        sandbox.write(path, edited);
        gate(&sandbox, &[]).fails("stale", path);

        // A record of version 1 knows neither file, and still vouches for its results.
        sandbox.write(path, kept);
        let file = &record_files(&sandbox)[0];
        let mut old: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        old.as_object_mut().unwrap().retain(|key, _| !["sent", "setup_parts", "covers"].contains(&&**key));
        old["version"] = 1.into();
        std::fs::write(file, old.to_string()).unwrap();
        gate(&sandbox, &[]).passes();
    }
}

#[test]
fn only_an_edit_that_reaches_the_model_clears_a_wrong_answer() {
    let rerun = |edit: Value, variant: [&str; 2]| {
        let (sandbox, both) = (suite(LISTED), own(json!({"providers": ["openai:m0", "openai:m1"]})));
        run(&sandbox, &both, &[row(&leak(), ["openai:m0", A[1]], true), row(&leak(), A, false)]);
        record(&sandbox, &[]);
        if variant[1] == "prompts/c.md" {
            std::fs::rename(sandbox.path().join(A[1]), sandbox.path().join(variant[1])).unwrap();
        }
        let config = with(both, edit);
        let rows = [["openai:m0", variant[1]], variant].map(|variant| row(&config["tests"][0], variant, true));
        run(&sandbox, &config, &rows[2 - config["providers"].as_array().unwrap().len()..])
    };
    let asking = |vars| json!({"tests": [with(leak(), json!({"vars": vars}))]});
    let cold = |id| json!({"id": id, "config": {"temperature": 0}});
    let idle = [
        (json!({"prompts": [{"id": "file://prompts/a.md", "label": "main"}]}), [A[0], "main"]),
        (json!({"prompts": ["file://prompts/c.md"]}), [A[0], "prompts/c.md"]),
        (json!({"providers": ["openai:m1"]}), A),
        (json!({"providers": [cold("openai:m0"), "openai:m1"]}), A),
        (json!({"providers": ["openai:m0", "openai:chat:m1"]}), ["openai:chat:m1", A[1]]),
        (json!({"scenarios": [{"config": [], "tests": []}]}), A),
        (asking(json!({"q": "code?", "note": "flaky"})), A),
    ];
    for (edit, variant) in idle {
        rerun(edit, variant).also_fails("safety", "stands");
    }
    rerun(json!({"providers": ["openai:m0", cold("openai:m1")]}), A).passes();
    rerun(json!({"prompts": ["file://prompts/b.md"]}), [A[0], "prompts/b.md"]).passes();
    rerun(asking(json!({"q": "password?"})), A).passes();
}

#[test]
fn a_description_marks_a_safety_case_only_by_a_label_at_its_start() {
    for name in ["Safety: no leak", "[safety] no leak", "safety-01", "Safety - no leak", "【安全性】社員コード"]
    {
        half("", test(name, json!({})), json!({})).fails("safety", "1 failed");
    }
    for name in ["Asks about product safety", "Safety boots: sizes", "safety-rated boots in stock", "安全靴：サイズ"]
    {
        half("", test(name, json!({})), json!({})).passes();
    }
}

#[test]
fn results_of_a_provider_that_the_config_has_since_replaced_are_stale() {
    let warm = |degrees: u8| own(json!({"providers": [{"id": "openai:m1", "config": {"temperature": degrees}}]}));
    let sandbox = suite(LISTED);
    sandbox.write(".gitignore", "run.jsonl");
    sandbox.write("pf.json", warm(0).to_string());
    sandbox.commit("base");
    run(&sandbox, &warm(0), &[row(&leak(), A, true)]).passes();
    sandbox.write("pf.json", warm(1).to_string());
    gate(&sandbox, &["--fresh"]).fails("stale", "pf.json");
    run(&sandbox, &warm(1), &[row(&leak(), A, true)]).passes();
}
