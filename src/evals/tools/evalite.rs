//! Evalite's `--outputPath` export. Version 1 calls an eval a suite, and a result an eval.

use serde::Deserialize;
use serde_json::Value;

use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::input::ResultFile;
use crate::evals::values::{self, items, owned_text, short_name};
use crate::evals::{Trial, Verdict, identity};
use crate::message;

pub(super) const FORMAT: Format = Format {
    tool: "evalite",
    signs: &[&["run>runType", "evals"], &["run>runType", "suites"]],
    read: Method::Json(read),
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Eval {
    name: String,
    filepath: String,
    status: Value,
    variant_name: Value,
    variant_group: Value,
    #[serde(alias = "evals")]
    results: Vec<Row>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    status: Value,
    duration: Option<f64>,
    input: Value,
    expected: Value,
    output: Value,
    scores: Vec<Scorer>,
    traces: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scorer {
    name: String,
    score: Option<f64>,
}

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    let mut evals = Vec::<Eval>::new();
    json(file)?.document(|json, key| match key {
        "run" => json.value().map(|run: Value| collector.run.start_at(&run["createdAt"])),
        "evals" | "suites" => json.each(|eval| {
            evals.push(eval);
            Ok(())
        }),
        _ => json.skip(),
    })?;
    // Each group has variants of its own, which do not run the other groups' cases.
    let has_one_group = evals.iter().all(|eval| eval.variant_group == evals[0].variant_group);
    evals.iter().for_each(|eval| read_eval(eval, has_one_group, collector));
    Ok(())
}

/// A status of `success` says only that nothing was thrown.
fn read_eval(eval: &Eval, has_one_group: bool, collector: &mut Collector) {
    if eval.status != "success" && eval.results.iter().all(|row| row.status == "success") {
        collector.interrupted(message!("results-eval-broke", name = short_name(&eval.name)));
    } else if eval.results.is_empty() {
        collector.interrupted(message!("results-eval-empty", name = short_name(&eval.name)));
    }
    let group = Value::from(owned_text(&eval.variant_group).unwrap_or_else(|| eval.name.clone()));
    let (variant, in_case) =
        if has_one_group { (&eval.variant_name, &Value::Null) } else { (&Value::Null, &eval.variant_name) };
    for row in &eval.results {
        let mut trial = Trial {
            case: identity::of(&[&group, in_case, &row.input]),
            variant: owned_text(variant).unwrap_or_default(),
            latency_ms: row.duration,
            tokens: values::sum(items(&row.traces).iter().map(|trace| trace["totalTokens"].as_f64())),
            ..Trial::default()
        };
        trial.name_by_input(&row.input);
        trial.tag("eval", &group);
        trial.name_safety(eval.filepath.rsplit(['/', '\\']).next().unwrap_or_default());
        trial.tag("variant", in_case);
        row.scores.iter().for_each(|scorer| trial.add_fraction(&scorer.name, scorer.score, collector.options));
        trial.set_text(collector.keeps_text(), &row.input, &row.expected, &row.output);
        if row.status == "success" {
            trial.asserts(row.scores.iter().map(|scorer| (&*scorer.name, &Value::Null)), &row.expected);
        } else {
            trial.fail_with(Verdict::Errored, row.output["message"].as_str().unwrap_or("the task did not finish"));
        }
        collector.graded(trial);
    }
}
