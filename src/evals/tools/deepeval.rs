//! DeepEval's test runs.

use serde_json::{Map, Value};

use super::junit::repeated;
use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::identity::{self, Ties};
use crate::evals::input::ResultFile;
use crate::evals::input::json::Json;
use crate::evals::values::{self, add_once, brief, items, members, owned_text, text};
use crate::evals::{Score, Trial, Verdict, case_id};

pub(super) const FORMAT: Format = Format {
    tool: "deepeval",
    signs: &[
        &["testCases>metricsData"],
        &["testCases>metricsMetadata"],
        &["testCases", "metricsScores"],
        &["testCases", "testPassed"],
        &["conversationalTestCases"],
        &["testRunData"],
    ],
    read: Method::Json(read),
};

#[derive(Default)]
struct TestRun {
    ties: Ties,
    totals: Map<String, Value>,
    /// The name of the file of tests.
    file: String,
}

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    let mut run = TestRun::default();
    json(file)?.document(|json, key| run.read_member(json, key, collector))?;
    let stated = ["testPassed", "testFailed"].map(|key| run.totals.get(key).and_then(Value::as_f64));
    collector.compare_totals(values::sum(stated), stated[1]);
    Ok(())
}

impl TestRun {
    fn read_member(&mut self, json: &mut Json, key: &str, collector: &mut Collector) -> Result<()> {
        match key {
            "testRunData" => json.members(|json, key| self.read_member(json, key, collector)),
            "testCases" | "conversationalTestCases" => json.each(|case| {
                self.read_case(&case, collector);
                Ok(())
            }),
            "testFile" => json.value().map(|path: Value| {
                self.file =
                    path.as_str().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default().to_owned();
            }),
            "hyperparameters" => json.value().map(|settings: Value| {
                let model = members(&settings).find(|(name, _)| name.eq_ignore_ascii_case("model"));
                add_once(&mut collector.run.models, model.and_then(|(_, model)| owned_text(model)));
            }),
            "testPassed" | "testFailed" => json.value().map(|total| drop(self.totals.insert(key.to_owned(), total))),
            _ => json.skip(),
        }
    }

    fn read_case(&mut self, case: &Value, collector: &mut Collector) {
        let asked = items(&case["turns"]).iter().filter(|turn| turn["role"] != "assistant");
        let turns = asked.map(|turn| turn.get("content").unwrap_or(&turn["input"]).clone()).collect();
        let input = case.get("input").unwrap_or(&turns);
        let name = case["name"].as_str().unwrap_or_default();
        let (name, content) =
            (repeated(name).map_or_else(|| name.to_owned(), |(name, _)| name), identity::of(&[input]));
        let mut trial = Trial { case: content, ..Trial::default() };
        trial.name_safety(&self.file);
        trial.name_safety(&name);
        if let Some(stem) = positional_stem(&name) {
            // Two tests can ask the same, and so can two cases that expect different things.
            let expects = identity::of(&[&case["expectedOutput"], &case["context"]]);
            trial.case = self.ties.case(identity::of(&[&stem.into(), input]), expects);
            trial.name_by_input(input);
        } else {
            (trial.case, trial.name) = (self.ties.case(case_id(&name), content), name);
        }
        trial.tag("tags", &case["tags"]);
        trial.tag_all(&case["metadata"]);
        trial.tag_all(&case["additionalMetadata"]);
        let metrics = metrics_of(case);
        judge(&mut trial, case, &metrics);
        trial.asserts(metrics.iter().map(|metric| (name_of(metric), &metric["threshold"])), &case["expectedOutput"]);
        trial.tokens = values::sum(["inputTokenCount", "outputTokenCount"].map(|key| case[key].as_f64()));
        (trial.cost, trial.latency_ms) = (case["tokenCost"].as_f64(), values::milliseconds(&case["completionTime"]));
        trial.set_text(collector.keeps_text(), input, &case["expectedOutput"], &case["actualOutput"]);
        for metric in metrics {
            add_once(&mut collector.run.judges, owned_text(&metric["evaluationModel"]));
        }
        collector.trial(trial);
    }
}

/// The case's own metrics, and those of its trace and of each span that `@observe` gave some.
fn metrics_of(case: &Value) -> Vec<&Value> {
    let spans = members(&case["trace"]).filter(|(key, _)| key.ends_with("Spans")).flat_map(|(_, spans)| items(spans));
    let own = items(case.get("metricsData").unwrap_or(&case["metricsMetadata"]));
    // A trace's metrics are also copied to its case.
    let of_trace = items(&case["trace"]["metricsData"]).iter().filter(|_| own.is_empty());
    own.iter().chain(of_trace).chain(spans.flat_map(|span| items(&span["metricsData"]))).collect()
}

fn name_of(metric: &Value) -> &str {
    metric["name"].as_str().or(metric["metric"].as_str()).unwrap_or_default()
}

/// A metric's direction is not recorded, so only its `success` says whether it passed.
fn judge(trial: &mut Trial, case: &Value, metrics: &[&Value]) {
    let score = |metric: &&Value| {
        let passed = metric["success"].as_bool().filter(|_| metric["error"].is_null());
        Score { passed, ..Score::new(name_of(metric), values::number(&metric["score"])) }
    };
    trial.scores = metrics.iter().map(score).collect();
    let errored = metrics.iter().find(|metric| !metric["error"].is_null());
    let failed = metrics.iter().find(|metric| metric["success"] == false && metric["error"].is_null());
    let reason = failed.or(errored).map(|metric| {
        let cause = text(&metric["error"]).or(text(&metric["reason"])).unwrap_or("failed".into());
        brief(&format!("{}: {cause}", name_of(metric)))
    });
    let has_verdicts = metrics.iter().any(|metric| metric["success"].is_boolean());
    trial.verdict = match case["success"].as_bool() {
        Some(true) => Verdict::Passed,
        _ if failed.is_none() && errored.is_some() => Verdict::Errored,
        Some(false) => Verdict::Failed,
        None if has_verdicts || metrics.is_empty() => Verdict::Unscored,
        None => Verdict::Unjudged,
    };
    // A metric that is marked flaky fails without failing its case.
    if trial.verdict == Verdict::Passed {
        (trial.hidden_failure, trial.unasserted) = (reason, !has_verdicts);
    } else {
        trial.reason = reason;
    }
}

/// DeepEval and pytest number the cases that have no name, and the numbers shift when one is added.
fn positional_stem(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(']').trim_end_matches(|c: char| c.is_ascii_digit());
    let is_positional = name.is_empty()
        || ["test_case_", "conversational_test_case_"].contains(&stem)
        || stem.ends_with("[test_case")
        || stem.ends_with("[golden");
    is_positional.then_some(stem)
}
