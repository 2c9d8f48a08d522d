//! Ragas' table, as CSV or JSON: the sample's columns, then one for each metric.

use serde_json::Value;

use super::{Format, Method};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::grades::{Source, is_pass_or_fail};
use crate::evals::values::{is_one_of, members};
use crate::evals::{Score, Trial, Verdict, identity};

pub(super) const FORMAT: Format = Format {
    tool: "ragas",
    signs: &[
        &["user_input"],
        &["retrieved_contexts"],
        &["response", "reference"],
        // Ragas 0.1
        &["question", "contexts"],
        &["question", "answer_relevancy"],
        &["question", "context_precision"],
        &["question", "context_recall"],
    ],
    read: Method::Records(read, &SAMPLE),
};

/// The fields of a sample, which are no metrics even where they look like numbers.
#[rustfmt::skip]
const SAMPLE: [&str; 21] = [
    "user_input", "retrieved_contexts", "reference_contexts", "retrieved_context_ids", "reference_context_ids",
    "response", "multi_responses", "reference", "rubrics", "persona_name", "query_style", "query_length",
    "reference_tool_calls", "reference_topics", "question", "contexts", "answer", "ground_truth", "ground_truths",
    "index", "Unnamed: 0",
];

fn read(row: &Value, collector: &mut Collector) -> Result<()> {
    let mut trial = Trial::default();
    let [mut input, mut contexts, mut output, mut expected] = [&Value::Null; 4];
    for (column, value) in members(row) {
        match column {
            "user_input" => input = value,
            "retrieved_contexts" => contexts = value,
            "response" => output = value,
            "reference" => expected = value,
            "question" if input.is_null() => input = value,
            "answer" if output.is_null() => output = value,
            "ground_truth" | "ground_truths" if expected.is_null() => expected = value,
            _ if SAMPLE.contains(&column) => {}
            _ => collector.grade(&mut trial, column, value, Source::Anyone)?,
        }
    }
    if input.is_null() {
        // Many cases can expect one answer, so only their position tells them apart.
        trial.name = format!("row {}", collector.run.trials + 1);
        trial.case = identity::of(&[expected, contexts, &collector.run.trials.into()]);
    } else {
        trial.case = identity::of(&[input]);
        trial.name_by_input(input);
    }
    trial.set_text(collector.keeps_text(), input, expected, output);
    trial.variant = collector.variant_of(row, || trial.case)?;
    let is_graded = |score: &Score| score.passed.is_some() && is_pass_or_fail(&row[&score.name]);
    if trial.scores.iter().any(is_graded) {
        collector.graded(trial);
        return Ok(());
    }
    if trial.is_safety() && trial.verdict == Verdict::Unjudged {
        collector.heed_blanks(&mut trial)?;
    }
    // These say what kind of case it is.
    let is_flag = |score: &Score| is_one_of(&score.name, &["is_safety", "safety_case", "is_safety_case"]);
    collector.need_safety_bounds(trial.scores.iter().filter(|score| !is_flag(score)));
    collector.trial(trial);
    Ok(())
}
