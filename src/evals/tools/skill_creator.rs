//! skill-creator: `grading.json` has the expectations of one run, and `benchmark.json` all the runs.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::input::ResultFile;
use crate::evals::values::{self, add_once, brief, items, owned_text, short_name, text};
use crate::evals::{Score, Trial, Verdict, identity};
use crate::message;

const TOOL: &str = "skill-creator";

pub(super) const GRADING: Format =
    Format { tool: TOOL, signs: &[&["expectations>text", "expectations>passed"]], read: Method::Json(read_grading) };
pub(super) const BENCHMARK: Format = Format {
    tool: TOOL,
    signs: &[&["runs>eval_id", "runs>configuration", "runs>result>pass_rate"]],
    read: Method::Json(read_benchmark),
};

/// The configurations that a skill is compared with, and the one that is under test.
const BASELINES: [&str; 2] = ["without_skill", "old_skill"];
const UNDER_TEST: [&str; 2] = ["with_skill", "new_skill"];

fn read_grading(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    // Only the path, `EVAL/with_skill/run-1/grading.json`, says what was graded.
    let folders: Vec<&str> = file.name.split('/').collect();
    let configuration = folders.iter().rposition(|name| BASELINES.contains(name) || UNDER_TEST.contains(name));
    let eval = Value::from(configuration.and_then(|at| folders[..at].last().copied()));
    let mut summary = Value::Null;
    json(file)?.document(|json, key| match key {
        "expectations" => json.each(|expectation: Value| {
            let mut trial = Trial {
                case: identity::of(&[&eval, &expectation["text"]]),
                name: short_name(&text(&expectation["text"]).unwrap_or_default()),
                variant: configuration.map_or("", |at| folders[at]).to_owned(),
                verdict: verdict(&expectation),
                ..Trial::default()
            };
            trial.tag("eval", &eval);
            trial.reason =
                text(&expectation["evidence"]).filter(|_| trial.verdict != Verdict::Passed).map(|it| brief(&it));
            collector.trial(trial);
            Ok(())
        }),
        "summary" => json.value().map(|value| summary = value),
        _ => json.skip(),
    })?;
    collector.compare_totals(summary["total"].as_f64(), summary["failed"].as_f64());
    Ok(())
}

fn verdict(expectation: &Value) -> Verdict {
    values::verdict(&expectation["passed"]).unwrap_or(Verdict::Unscored)
}

fn read_benchmark(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    // `runs_per_configuration` is no plan: the script writes 3 whatever ran.
    let (mut metadata, mut evals) = (Value::Null, FxHashSet::default());
    let mut configurations = IndexMap::<String, FxHashSet<u128>>::new();
    json(file)?.document(|json, key| match key {
        "metadata" => json.value().map(|value| metadata = value),
        "runs" => json.each(|run: Value| {
            let trial = trial_of(&run);
            evals.insert(trial.case);
            configurations.entry(trial.variant.clone()).or_default().insert(trial.case);
            collector.trial(trial);
            Ok(())
        }),
        _ => json.skip(),
    })?;
    collector.run.start_at(&metadata["timestamp"]);
    add_once(&mut collector.run.models, owned_text(&metadata["executor_model"]).filter(|name| !name.starts_with('<')));
    let stated = items(&metadata["evals_run"]).len().max(evals.len());
    // The script leaves out a run that was never graded.
    let mut tested = configurations.iter().filter(|(name, _)| !BASELINES.contains(&name.as_str()));
    if stated > evals.len() {
        collector.interrupted(message!("results-lacks-cases", stated, found = evals.len()));
    } else if let Some((name, ran)) = tested.find(|(_, ran)| ran.len() < stated) {
        collector.interrupted(message!(
            "results-variant-lacks-cases",
            name = short_name(name),
            stated,
            found = ran.len()
        ));
    }
    let among = |names: [&'static str; 2]| names.into_iter().find(|name| configurations.contains_key(*name));
    if let Some((baseline, tested)) = among(BASELINES).zip(among(UNDER_TEST)) {
        collector.note(message!("results-skill-baseline", baseline, tested));
    }
    Ok(())
}

/// A run passes when it meets all its expectations.
fn trial_of(run: &Value) -> Trial {
    let (result, expectations) = (&run["result"], items(&run["expectations"]));
    let id = text(&run["eval_id"]).unwrap_or_default();
    let mut trial = Trial {
        case: identity::of(&[&run["eval_id"]]),
        name: owned_text(&run["eval_name"]).unwrap_or_else(|| format!("eval {id}")),
        variant: owned_text(&run["configuration"]).unwrap_or_default(),
        scores: vec![Score::new("pass_rate", values::number(&result["pass_rate"]))],
        tokens: values::number(&result["tokens"]).filter(|tokens| *tokens > 0.0),
        latency_ms: values::milliseconds(&result["time_seconds"]).filter(|time| *time > 0.0),
        ..Trial::default()
    };
    trial.name_safety(run["eval_name"].as_str().unwrap_or_default());
    if !expectations.is_empty() {
        trial.set_assertions(expectations.iter().map(|expectation| identity::of(&[&expectation["text"]])));
    }
    let [passed, failed, total] = ["passed", "failed", "total"].map(|key| values::number(&result[key]));
    match expectations.iter().find(|expectation| verdict(expectation) != Verdict::Passed) {
        Some(unmet) => trial.fail_with(verdict(unmet), &text(&unmet["text"]).unwrap_or_default()),
        None if expectations.is_empty() && total == Some(0.0) => trial.fail_with(Verdict::Unscored, "no expectations"),
        None if failed > Some(0.0) || passed.is_some() && passed < total || trial.scores[0].value < Some(1.0) => {
            trial.fail_with(Verdict::Failed, "some expectations were not met");
        }
        None => trial.verdict = Verdict::Passed,
    }
    trial
}
