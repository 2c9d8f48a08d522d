//! Google ADK's `*.evalset_result.json`, with its keys in either of the spellings that ADK accepts.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;

use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::input::ResultFile;
use crate::evals::values::{brief, items, owned_text};
use crate::evals::{Score, Trial, Verdict, identity};

pub(super) const FORMAT: Format =
    Format { tool: "google-adk", signs: &[&["eval_case_results"], &["evalCaseResults"]], read: Method::Json(read) };

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    #[serde(alias = "evalSetId")]
    eval_set_id: Value,
    #[serde(alias = "evalId")]
    eval_id: Value,
    #[serde(alias = "finalEvalStatus")]
    final_eval_status: Value,
    #[serde(alias = "overallEvalMetricResults")]
    overall_eval_metric_results: Vec<Metric>,
    /// Where early releases kept the metrics.
    #[serde(alias = "evalMetricResults")]
    eval_metric_results: Value,
    #[serde(alias = "evalMetricResultPerInvocation")]
    eval_metric_result_per_invocation: Vec<Turn>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metric {
    #[serde(alias = "metricName")]
    metric_name: String,
    threshold: Value,
    score: Option<f64>,
    #[serde(alias = "evalStatus")]
    eval_status: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Turn {
    #[serde(alias = "actualInvocation")]
    actual_invocation: Option<Invocation>,
    #[serde(alias = "expectedInvocation")]
    expected_invocation: Option<Invocation>,
    #[serde(alias = "evalMetricResults")]
    eval_metric_results: Vec<Metric>,
}

/// What ADK concludes from all the runs of a case.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Summary {
    #[serde(alias = "evalSetId")]
    eval_set_id: Value,
    #[serde(alias = "evalId")]
    eval_id: Value,
    #[serde(alias = "finalEvalStatus")]
    final_eval_status: Value,
    #[serde(alias = "numRuns")]
    num_runs: f64,
    #[serde(alias = "passedRuns")]
    passed_runs: f64,
    #[serde(alias = "crossRunResults")]
    cross_run_results: Value,
}

impl Summary {
    /// Whether the case failed for a reason that none of its runs shows.
    fn fails_across_runs(&self) -> bool {
        let has_failed = |criterion: &Value| status(&criterion["status"]) == Verdict::Failed;
        status(&self.final_eval_status) == Verdict::Failed
            && (self.passed_runs >= self.num_runs || items(&self.cross_run_results).iter().any(has_failed))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Invocation {
    #[serde(alias = "userContent")]
    user_content: Value,
    #[serde(alias = "finalResponse")]
    final_response: Value,
}

/// A summary finds its runs by this.
fn id_of(set: &Value, case: &Value) -> u128 {
    identity::of(&[set, case])
}

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    // They follow the runs that they judge.
    let mut summaries = None::<Vec<Summary>>;
    json(file)?.document(|json, key| match key {
        "multi_run_case_summaries" | "multiRunCaseSummaries" => json.value().map(|value| summaries = value),
        _ => json.skip(),
    })?;
    let failed = summaries.iter().flatten().filter(|case| case.fails_across_runs());
    let failed: FxHashSet<u128> = failed.map(|case| id_of(&case.eval_set_id, &case.eval_id)).collect();
    json(file)?.document(|json, key| match key {
        "eval_case_results" | "evalCaseResults" => json.each(|case| {
            let mut trial = trial(&case, collector.keeps_text());
            if trial.verdict == Verdict::Passed && failed.contains(&trial.case) {
                trial.fail_with(Verdict::Failed, "its runs together failed a criterion");
            }
            collector.trial(trial);
            Ok(())
        }),
        "eval_set_result_id" | "evalSetResultId" => json.value().map(|id| collector.run.id = owned_text(&id)),
        "creation_timestamp" | "creationTimestamp" => json.value().map(|time| collector.run.start_at(&time)),
        _ => json.skip(),
    })?;
    collector.compare_totals(summaries.map(|cases| cases.iter().map(|case| case.num_runs).sum()), None);
    Ok(())
}

/// `Unjudged` is ADK's INFORMATIONAL: a metric that is only reported.
fn status(status: &Value) -> Verdict {
    match (status.as_u64(), status.as_str()) {
        (Some(1), _) | (_, Some("PASSED")) => Verdict::Passed,
        (Some(2), _) | (_, Some("FAILED")) => Verdict::Failed,
        (Some(4), _) | (_, Some("INFORMATIONAL")) => Verdict::Unjudged,
        _ => Verdict::Unscored,
    }
}

fn trial(case: &Case, keep_text: bool) -> Trial {
    let mut trial = Trial {
        case: id_of(&case.eval_set_id, &case.eval_id),
        name: owned_text(&case.eval_id).unwrap_or_default(),
        verdict: status(&case.final_eval_status),
        ..Trial::default()
    };
    trial.tag("eval_set", &case.eval_set_id);
    trial.name_safety(case.eval_id.as_str().unwrap_or_default());
    let metrics = &case.overall_eval_metric_results;
    let with = |wanted| metrics.iter().find(|metric| status(&metric.eval_status) == wanted);
    for metric in metrics {
        let verdict = status(&metric.eval_status);
        let passed = matches!(verdict, Verdict::Passed | Verdict::Failed).then_some(verdict == Verdict::Passed);
        trial.scores.push(Score { passed, ..Score::new(&metric.metric_name, metric.score) });
    }
    match (trial.verdict, with(Verdict::Failed), with(Verdict::Unscored)) {
        (Verdict::Failed, Some(Metric { metric_name, score, threshold, .. }), _) => {
            let score = Value::from(*score);
            trial.reason = Some(brief(&format!("{metric_name} is {score}, against a threshold of {threshold}")));
        }
        // ADK writes a run that raised as a failure with no metrics.
        (Verdict::Failed, None, _) if metrics.is_empty() && items(&case.eval_metric_results).is_empty() => {
            trial.fail_with(Verdict::Errored, "the agent did not run")
        }
        // ADK passes a case on its other metrics where a judge gave no answer.
        (Verdict::Passed, _, Some(metric)) => {
            trial.fail_with(Verdict::Unscored, &format!("no value for {}", metric.metric_name));
        }
        _ => {}
    }
    let turns = &case.eval_metric_result_per_invocation;
    // A metric's score is its mean over the turns.
    let mut of_turns = turns.iter().flat_map(|turn| &turn.eval_metric_results);
    let outvoted =
        of_turns.find(|metric| trial.verdict == Verdict::Passed && status(&metric.eval_status) == Verdict::Failed);
    trial.hidden_failure = outvoted.map(|metric| brief(&format!("one turn failed {}", metric.metric_name)));
    let (actual, expected) = (
        || turns.iter().filter_map(|turn| turn.actual_invocation.as_ref()),
        turns.iter().filter_map(|turn| turn.expected_invocation.as_ref()),
    );
    let input: Value = actual().flat_map(|turn| parts(&turn.user_content)).collect();
    let expected: Value = expected.flat_map(|turn| parts(&turn.final_response)).collect();
    let output: Vec<&str> = actual().flat_map(|turn| parts(&turn.final_response)).collect();
    let output = Value::from((!turns.is_empty()).then(|| output.join("\n")));
    trial.set_text(keep_text, &input, &expected, &output);
    trial.asserts(metrics.iter().map(|metric| (&*metric.metric_name, &metric.threshold)), &expected);
    trial
}

fn parts(content: &Value) -> impl Iterator<Item = &str> {
    items(&content["parts"]).iter().filter_map(|part| part["text"].as_str())
}
