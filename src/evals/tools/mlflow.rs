//! MLflow's tables: `result_df` of `mlflow.genai.evaluate`, with a `SCORER/value` column for each scorer, and the older
//! `eval_results_table.json`, with `METRIC/score`.

use serde_json::Value;

use super::{Format, Method};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::grades::Source;
use crate::evals::values::{self, brief, items, members, text};
use crate::evals::{Trial, Verdict, identity};

pub(super) const FORMAT: Format = Format {
    tool: "mlflow",
    signs: &[
        &["trace_id", "*/value"],
        &["request", "*/value"],
        &["outputs", "*/score"],
        &["*/justification", "*/score"],
    ],
    read: Method::Records(read, &[]),
};

fn read(row: &Value, collector: &mut Collector) -> Result<()> {
    let first = |names: &[&str]| names.iter().find_map(|name| row.get(name)).unwrap_or(&Value::Null);
    let input = first(&["request", "inputs", "question", "questions"]);
    let mut trial = Trial { case: identity::of(&[input]), ..Trial::default() };
    if input.is_null() {
        trial.name = format!("row {}", collector.run.trials + 1);
        trial.case = identity::of(&[&collector.run.trials.into()]);
    } else {
        trial.name_by_input(input);
    }
    add_tags(&mut trial, &row["tags"]);
    trial.tag("category", &row["category"]);
    trial.variant = collector.variant_of(row, || trial.case)?;
    let assessments = assessments(&row["assessments"]);
    let mut expected = vec![first(&["targets", "ground_truth"]).clone()];
    for (column, value) in members(row) {
        match column.rsplit_once('/') {
            Some((name, "value")) if is_expectation(name, &assessments) => expected.push(value.clone()),
            Some((name, "value" | "score")) => {
                for value in feedback(name, value, &assessments) {
                    collector.grade(&mut trial, name, value, Source::Grader)?;
                }
            }
            Some((name, "error_message")) => {
                values::error(value).inspect(|error| trial.fail_with(Verdict::Errored, &format!("{name}: {error}")));
            }
            _ => {}
        }
    }
    // A wrong answer is not excused by another scorer's error.
    if let Some(failed) = trial.scores.iter().find(|score| score.passed == Some(false)) {
        trial.reason = text(&row[format!("{}/rationale", failed.name)]).map(|rationale| brief(&rationale));
        trial.verdict = Verdict::Unjudged;
    }
    if text(&row["state"]).is_some_and(|state| !state.ends_with("OK")) {
        trial.fail_with(Verdict::Errored, "the trace did not end well");
    }
    trial.latency_ms = values::number(&row["execution_duration"]).or(values::milliseconds(&row["latency"]));
    trial.tokens = values::number(&row["token_count"]);
    trial.set_text(collector.keeps_text(), input, &expected.into(), first(&["response", "outputs"]));
    collector.run.start_at(&row["request_time"]);
    collector.run.shows_safety |= row.get("tags").or(row.get("category")).is_some();
    collector.graded(trial);
    Ok(())
}

struct Assessment<'a> {
    name: &'a str,
    /// `None` for an expectation.
    feedback: Option<Value>,
    /// The evaluation that logged it.
    run: Option<&'a str>,
    /// False once another has overridden it.
    is_valid: bool,
}

/// In a CSV file they are a Python list of dicts.
fn assessments(cell: &Value) -> Vec<Assessment<'_>> {
    let in_csv = cell.as_str().unwrap_or_default().split("'assessment_name': '").skip(1).map(|rest| {
        let after = |key: &str| rest.split_once(key).map(|(_, after)| after);
        let is_expectation = after("'expectation': ").map(str::len) > after("'feedback': ").map(str::len);
        Assessment {
            name: rest.split('\'').next().unwrap_or_default(),
            feedback: (!is_expectation).then(|| after("'feedback': {'value': ").and_then(python_scalar).into()),
            run: after("'mlflow.assessment.sourceRunId': ").and_then(python_scalar),
            is_valid: !rest.contains("'valid': False"),
        }
    });
    let in_json = items(cell).iter().map(|one| Assessment {
        name: one["assessment_name"].as_str().unwrap_or_default(),
        feedback: (!one["expectation"].is_object()).then(|| one["feedback"]["value"].clone()),
        run: one["metadata"]["mlflow.assessment.sourceRunId"].as_str(),
        is_valid: one["valid"] != false,
    });
    in_csv.chain(in_json).collect()
}

/// The string, number or word that the text starts with.
fn python_scalar(text: &str) -> Option<&str> {
    match text.chars().next()? {
        quote @ ('\'' | '"') => text[1..].split(quote).next(),
        _ => text.split([',', '}']).next(),
    }
}

/// What a case expects has a `/value` column just as a scorer has. Only `assessments` tells them apart.
fn is_expectation(name: &str, assessments: &[Assessment]) -> bool {
    let first = assessments.iter().find(|one| one.name == name);
    first.map_or_else(|| name.starts_with("expected_"), |one| one.feedback.is_none())
}

/// A scorer can give one feedback for each span or document, and the cell holds only the last of them.
fn feedback<'a>(name: &str, cell: &'a Value, assessments: &'a [Assessment]) -> Vec<&'a Value> {
    let named = assessments.iter().filter(|one| one.name == name && one.is_valid);
    let run = named.clone().next_back().and_then(|last| last.run);
    let mut all: Vec<&Value> = named.filter(|one| one.run == run).filter_map(|one| one.feedback.as_ref()).collect();
    if all.len() == 1 {
        all.clear();
    }
    if !all.iter().any(|value| text(value) == text(cell)) {
        all.push(cell);
    }
    all
}

/// In a CSV file the tags are a Python dict of strings.
fn add_tags(trial: &mut Trial, tags: &Value) {
    let written = tags.as_str().unwrap_or_default().trim_matches(['{', '}', '\'']);
    let in_csv = written.split("', '").filter_map(|pair| pair.split_once("': '"));
    let in_json = members(tags).filter_map(|(key, value)| Some((key, value.as_str()?)));
    in_csv
        .chain(in_json)
        .filter(|(key, _)| !key.starts_with("mlflow."))
        .for_each(|(key, value)| trial.tag_text(key, value));
}
