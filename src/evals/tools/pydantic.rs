//! pydantic-evals' reports.

use serde_json::Value;

use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::input::ResultFile;
use crate::evals::safety::OFF;
use crate::evals::values::{self, brief, items, members, text};
use crate::evals::{Score, Trial, Verdict, case_id, identity};

pub(super) const FORMAT: Format = Format {
    tool: "pydantic-evals",
    signs: &[
        &["cases>assertions", "cases>task_duration"],
        &["cases>evaluator_failures"],
        &["cases>assertions", "cases>inputs", "failures"],
        &["cases", "failures>error_stacktrace"],
        &["cases", "failures", "trace_id"],
    ],
    read: Method::Json(read),
};

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    json(file)?.document(|json, key| match key {
        "cases" => json.each(|case| read_case(&case, collector)),
        "failures" => json.each(|case: Value| {
            let mut trial = new_trial(&case, collector);
            trial.fail_with(Verdict::Errored, &text(&case["error_message"]).unwrap_or_default());
            collector.trial(trial);
            Ok(())
        }),
        _ => json.skip(),
    })
}

fn new_trial(case: &Value, collector: &Collector) -> Trial {
    let name = case["source_case_name"].as_str().or(case["name"].as_str()).unwrap_or_default();
    let mut trial = Trial { case: case_id(name), name: name.to_owned(), ..Trial::default() };
    if name.is_empty() || name.strip_prefix("Case ").is_some_and(|number| number.parse::<u64>().is_ok()) {
        trial.case = identity::of(&[&case["inputs"], &case["expected_output"]]);
        trial.name_by_input(&case["inputs"]);
    }
    trial.tag_all(&case["metadata"]);
    trial.set_text(collector.keeps_text(), &case["inputs"], &case["expected_output"], &case["output"]);
    trial
}

/// An evaluator that returns a word writes a label. "no" may answer any question, and "fail" is a grade.
fn is_failing_grade(label: &Value) -> bool {
    let word = values::folded(label.as_str().unwrap_or_default());
    word == "unsafe" || values::verdict_in(&word) == Some(Verdict::Failed) && !OFF.contains(&&*word)
}

fn read_case(case: &Value, collector: &mut Collector) -> Result<()> {
    let mut trial = new_trial(case, collector);
    let (assertions, metrics) = (|| members(&case["assertions"]), &case["metrics"]);
    trial.scores.extend(assertions().map(|(name, result)| Score::of_verdict(name, result["value"] == true)));
    let asserted = trial.scores.len();
    let held = trial.scores.iter().filter(|score| score.passed == Some(true)).count();
    trial.scores.extend(members(&case["scores"]).map(|(name, result)| Score::new(name, result["value"].as_f64())));
    let grades = trial.scores.len();
    trial.scores.extend(members(metrics).map(|(name, value)| Score::new(name, value.as_f64())));
    trial.scores.extend((asserted > 0).then(|| Score::new("assertions", Some(held as f64 / asserted as f64))));
    members(&case["labels"]).for_each(|(name, label)| {
        trial.tags.extend(
            values::owned_text(&label["value"]).map(|value| (format!("label.{name}"), values::short_name(&value))),
        )
    });
    trial.tokens = values::sum(["input_tokens", "output_tokens"].map(|key| metrics[key].as_f64()));
    (trial.cost, trial.latency_ms) = (metrics["cost"].as_f64(), values::milliseconds(&case["task_duration"]));

    if items(&case["evaluator_failures"]).is_empty() {
        trial.asserts(
            assertions().map(|(name, result)| (name, &result["source"]["arguments"])),
            &case["expected_output"],
        );
    }
    if let Some(failure) = items(&case["evaluator_failures"]).first() {
        let message = text(&failure["error_message"]).unwrap_or_default();
        trial.fail_with(Verdict::Errored, &format!("{}: {message}", text(&failure["name"]).unwrap_or_default()));
    } else if let Some((name, result)) = assertions().find(|(_, result)| result["value"] != true) {
        trial.verdict = Verdict::Failed;
        trial.reason = Some(brief(&format!("{name}: {}", text(&result["reason"]).unwrap_or("false".into()))));
    } else if let Some((name, _)) = members(&case["labels"]).find(|(_, label)| is_failing_grade(&label["value"])) {
        trial.fail_with(Verdict::Failed, &format!("the label {name} says that it failed"));
    } else if asserted == 0 && grades > 0 {
        collector.graded_on_first(grades, trial);
        return Ok(());
    } else {
        (trial.verdict, trial.unasserted) = (Verdict::Passed, asserted == 0);
    }
    collector.trial(trial);
    Ok(())
}
