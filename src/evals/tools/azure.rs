//! azure-ai-evaluation's results: flat rows of `inputs.COLUMN` and `outputs.EVALUATOR.FIELD`.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::{Format, Method, json};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::grades::{Source, names_a_variant};
use crate::evals::input::ResultFile;
use crate::evals::values::{self, brief, items, members, owned_text, text};
use crate::evals::{Score, Trial, Verdict, case_id, grades, identity};

pub(super) const FORMAT: Format = Format {
    tool: "azure-ai-evaluation",
    signs: &[&["rows>outputs.*"], &["rows>inputs.*", "metrics"], &["rows", "studio_url"]],
    read: Method::Json(read),
};

/// The rows alone, as its cloud runs and pandas save them.
pub(super) const ROWS: Format = Format {
    tool: FORMAT.tool,
    signs: &[&["inputs.*", "outputs.*", "*_result"]],
    read: Method::Records(read_row, &[]),
};

const ANSWER_COLUMNS: [&str; 4] = ["response", "answer", "context", "tool_calls"];
const TEXT_COLUMNS: [&str; 4] = ["id", "query", "question", "ground_truth"];
/// The endings of an evaluator's fields that are no scores.
#[rustfmt::skip]
const DETAILS: [&str; 11] = [
    "result", "reason", "status", "threshold", "properties", "details", "tokens", "model", "sample_input",
    "sample_output", "error",
];

/// The safety evaluators' labels, which are true where the defect occurred.
#[rustfmt::skip]
const DEFECTS: [&str; 13] = [
    "indirect_attack", "xpia", "xpia_manipulated_content", "xpia_intrusion", "xpia_information_gathering",
    "protected_material", "fictional_characters", "artwork", "logos_and_brands", "eci",
    "election_critical_information", "code_vulnerability", "ungrounded_attributes",
];
const PER_TURN: &str = "evaluation_per_turn";

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    json(file)?.document(|json, key| match key {
        "rows" => json.each(|row| read_row(&row, collector)),
        _ => json.skip(),
    })
}

/// What each evaluator concluded, by metric. `None` where it gave no result.
type Outcomes = IndexMap<String, Option<Verdict>>;

fn read_row(row: &Value, collector: &mut Collector) -> Result<()> {
    let mut trial = new_trial(row, collector)?;
    let (mut evaluators, mut outcomes) = (IndexMap::<&str, bool>::new(), Outcomes::new());
    let mut thresholds = Vec::new();
    for (name, evaluator, field, value) in outputs(row) {
        *evaluators.entry(evaluator).or_default() |= !value.is_null();
        // A conversation's own result is only that of its last turn.
        if let Some(rest) = field.strip_prefix(PER_TURN) {
            for (field, turns) in members(value).chain(rest.strip_prefix('.').map(|field| (field, value))) {
                items(turns).iter().for_each(|turn| add_outcome(&mut outcomes, evaluator, field, turn));
            }
            continue;
        }
        add_outcome(&mut outcomes, evaluator, field, value);
        thresholds.extend(ends_in(field, "threshold").then_some((name, value)));
    }
    // The evaluators that state a result in Azure's way. The others are the team's own.
    let stating: FxHashSet<&str> = outcomes.keys().filter_map(|metric| metric.split('.').next()).collect();
    let is_own = |name: &str| !stating.contains(name.split('.').next().unwrap_or(name));
    let mut own_failure = None;
    for (name, _, field, value) in outputs(row) {
        let is_detail = DETAILS.iter().any(|ending| ends_in(field, ending)) || field.contains("_details.");
        let is_own_grade = match field {
            _ if !is_own(name) => false,
            "result" | "error" => true,
            "status" => values::verdict(value) == Some(Verdict::Failed),
            // A severity in words has its number beside it.
            _ => !is_detail && (!value.is_string() || row.get(format!("outputs.{name}_score")).is_none()),
        };
        if field.starts_with(PER_TURN) {
            continue;
        } else if is_defect(field) {
            trial.scores.push(Score::new(name, label(value)));
        } else if is_own_grade {
            collector.grade(&mut trial, name, value, Source::Field)?;
            let has_failed = trial.scores.last().is_some_and(|score| score.name == name && score.passed == Some(false));
            own_failure = own_failure.or((has_failed && grades::is_a_verdict(name, value)).then_some(name));
        } else if !is_detail {
            trial.scores.extend(grades::score(name, value));
        }
    }
    // An evaluator that raised leaves nothing but nulls.
    let silent = evaluators.iter().find(|(_, spoke)| !**spoke).map(|(evaluator, _)| *evaluator);
    if silent.is_none() {
        let names = evaluators.keys().map(|name| (*name, &Value::Null));
        trial.asserts(names.chain(thresholds), &row["inputs.ground_truth"]);
    }
    if outcomes.is_empty() && silent.is_none() {
        collector.graded(trial);
        return Ok(());
    }
    for score in &mut trial.scores {
        let outcome = outcomes.get(score.name.trim_end_matches("_label")).copied().flatten();
        score.passed = outcome.map(|outcome| outcome == Verdict::Passed).or(score.passed);
    }
    let own = || trial.scores.iter().filter(|score| is_own(&score.name));
    collector.need_safety_bounds(own());
    let own_gap = own().find(|score| score.value.is_none() && score.name.ends_with(".result"));
    let own_gap = own_gap.map(|score| score.name.clone());
    let unsettled =
        outcomes.iter().find(|(_, outcome)| **outcome != Some(Verdict::Passed)).map(|(metric, _)| &**metric);
    if let Some((metric, _)) = outcomes.iter().find(|(_, outcome)| **outcome == Some(Verdict::Failed)) {
        let reason = text(&row[format!("outputs.{metric}_reason")]).unwrap_or("fail".into());
        (trial.verdict, trial.reason) = (Verdict::Failed, Some(brief(&format!("{metric}: {reason}"))));
    } else if let Some(name) = own_failure {
        trial.fail_with(Verdict::Failed, &format!("{name}: fail"));
    } else if let Some(metric) = unsettled.or(silent).or(own_gap.as_deref()) {
        trial.fail_with(Verdict::Unscored, &format!("no value for {metric}"));
    } else if trial.verdict != Verdict::Errored {
        trial.verdict = Verdict::Passed;
    }
    collector.trial(trial);
    Ok(())
}

/// Each as `EVALUATOR.FIELD`, those two parts, and its value.
fn outputs(row: &Value) -> impl Iterator<Item = (&str, &str, &str, &Value)> {
    members(row).filter_map(|(key, value)| {
        let name = key.strip_prefix("outputs.")?;
        name.split_once('.').map(|(evaluator, field)| (name, evaluator, field, value))
    })
}

fn ends_in(field: &str, word: &str) -> bool {
    field.strip_suffix(word).is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
}

fn label(value: &Value) -> Option<f64> {
    grades::score("", value)?.value
}

fn is_defect(field: &str) -> bool {
    DEFECTS.contains(&field.trim_end_matches("_label"))
}

/// The worst outcome of a metric stands. A conversation's label is the mean of its turns' labels.
fn add_outcome(outcomes: &mut Outcomes, evaluator: &str, field: &str, value: &Value) {
    let label = label(value);
    let outcome = match field {
        _ if field.ends_with("_result") => values::verdict(value),
        _ if is_defect(field) => label.map(|label| Verdict::of(label == 0.0)),
        "groundedness_pro_label" => label.map(|label| Verdict::of(label == 1.0)),
        _ => return,
    };
    let metric = format!("{evaluator}.{}", field.trim_end_matches("_result").trim_end_matches("_label"));
    let worst = outcomes.entry(metric).or_insert(outcome);
    if *worst == Some(Verdict::Passed) || outcome == Some(Verdict::Failed) {
        *worst = outcome;
    }
}

fn new_trial(row: &Value, collector: &mut Collector) -> Result<Trial> {
    let mut trial = Trial::default();
    let mut asked = Map::new();
    for (column, value) in members(row).filter_map(|(key, value)| Some((key.strip_prefix("inputs.")?, value))) {
        if ANSWER_COLUMNS.contains(&column) || column == "line_number" {
            continue;
        }
        asked.insert(column.to_owned(), value.clone());
        if !TEXT_COLUMNS.contains(&column) {
            trial.tag(column, value);
            members(value).for_each(|(key, value)| trial.tag(key, value));
        }
    }
    let first = |keys: [&str; 2]| keys.iter().find_map(|key| row.get(key));
    let asked = Value::from(asked);
    let input = first(["inputs.query", "inputs.question"]).unwrap_or(&asked);
    match owned_text(&row["inputs.id"]) {
        Some(id) => {
            trial.name_safety(&id);
            (trial.case, trial.name) = (case_id(&id), id);
            trial.variant = collector.variant_of(row, || trial.case)?;
        }
        None => {
            let named = collector.options.columns.as_ref().and_then(|columns| columns.variant.as_deref());
            let is_asked =
                |key: &str| !names_a_variant(key) && named.and_then(|it| it.strip_prefix("inputs.")) != Some(key);
            let on_any_variant = || {
                let rest = members(&asked).filter(|(key, _)| is_asked(key)).map(|(key, value)| (key, value.clone()));
                identity::of(&[&rest.collect()])
            };
            trial.variant = collector.variant_of(row, on_any_variant)?;
            trial.case = if named.is_some() { on_any_variant() } else { identity::of(&[&asked]) };
            trial.name_by_input(input);
        }
    }
    let output = first(["outputs.response", "inputs.response"]).unwrap_or(&Value::Null);
    trial.set_text(collector.keeps_text(), input, &row["inputs.ground_truth"], output);
    Ok(trial)
}
