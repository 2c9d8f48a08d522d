//! All that can be made of one row without the others.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::row::{Assertion, Grading, Row, Test};
use crate::evals::values::{add_once, brief, members, owned_text, short_name, text, texts};
use crate::evals::{Score, Trial, Verdict, case_id, identity};

/// The assertions whose value is an answer, and not a rubric, a pattern or code.
const ANSWERS: [&str; 8] =
    ["equals", "contains", "icontains", "similar", "starts-with", "factuality", "levenshtein", "contains-all"];
const FORMATS: [&str; 8] = [
    "is-json",
    "contains-json",
    "is-xml",
    "is-sql",
    "is-html",
    "is-valid-function-call",
    "is-valid-openai-function-call",
    "is-valid-openai-tools-call",
];

pub struct Prepared {
    /// Its case and variant may still be tied with others.
    pub trial: Trial,
    pub test_index: Option<u64>,
    pub column: u64,
    pub repeat_group: Option<u128>,
    pub has_test: bool,
    pub has_metadata: bool,
    pub has_verdict: bool,
    pub model: Option<String>,
    pub judges: Vec<String>,
}

impl Prepared {
    pub fn new(mut row: Row, keep_text: bool) -> Self {
        let has_test = row.test_case.is_some();
        let mut test = row.test_case.take().unwrap_or_default();
        let vars = declared_vars(row.vars.take(), test.vars.take());
        let provider = row.provider.label.as_deref().filter(|label| !label.is_empty()).or(row.provider.id.as_deref());
        let prompt = row.prompt.as_ref().and_then(|prompt| prompt.label.as_deref());
        let variant = variant_name(provider.unwrap_or_default(), prompt.unwrap_or_default());
        let mut trial = Trial { variant, scores: scores(&row, &test), ..Trial::default() };
        identify(&mut trial, &test.description, &vars, row.test_idx.unwrap_or(0));
        let answers = test.assertions().filter(|assertion| keep_text && is_one_of(&assertion.kind, &ANSWERS));
        let output = row.response.as_ref().map_or(&Value::Null, |response| &response.output);
        // This comes first, since it notes the secrets in the variables before a reason is cut short.
        trial.set_text(keep_text, &vars, &Value::Null, output);
        if let Some(text) = &mut trial.text {
            answers.for_each(|assertion| text.expected.append(&mut texts(&assertion.value)));
        }
        judge(&mut trial, &row, &test);
        describe(&mut trial, &row, &test);
        let graders = test.assertions().map(|assertion| assertion.provider.get());
        let graders = graders.chain(test.options.as_ref().map(|options| options.provider.get()));
        Self {
            trial,
            test_index: row.test_idx,
            column: row.prompt_idx.unwrap_or(0),
            repeat_group: (!row.repeat_group_id.is_null()).then(|| identity::of(&[&row.repeat_group_id])),
            has_test,
            has_metadata: !test.metadata.is_null(),
            has_verdict: row.success.is_some(),
            model: row.provider.id,
            judges: graders.filter_map(provider_id).map(Into::into).collect(),
        }
    }
}

pub fn variant_name(provider: &str, prompt: &str) -> String {
    match file_of(prompt).unwrap_or(prompt) {
        "" => provider.to_owned(),
        label if label.len() <= 60 && !label.contains('\n') => [provider, label].join(" / "),
        // An unlabelled prompt goes by its whole text.
        label => format!("{provider} / {} ({:06x})", short_name(label), case_id(label) & 0xff_ffff),
    }
}

/// A prompt from a file is labelled `path: text`. The path alone outlasts an edit.
pub fn file_of(label: &str) -> Option<&str> {
    let (path, _) = label.split_once(": ")?;
    let (_, extension) = path.rsplit_once('.')?;
    let is_extension = (1..=6).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_extension && !path.contains(char::is_whitespace)).then_some(path)
}

pub fn identify(trial: &mut Trial, description: &Value, vars: &Value, position: u64) {
    // promptfoo numbers the tests of a file that have no description, and a position is no identity.
    let number = description.as_str().and_then(|text| text.strip_prefix("Row #"));
    let is_numbered = number.is_some_and(|number| number.parse::<u64>().is_ok()) && members(vars).next().is_some();
    trial.case = identity::of(&[if is_numbered { &Value::Null } else { description }, vars]);
    trial.read_named_labels(vars);
    trial.read_description(description.as_str().unwrap_or_default());
    match owned_text(description) {
        Some(description) => trial.name = description,
        None if vars.as_object().is_some_and(|vars| !vars.is_empty()) => trial.name_by_input(vars),
        None => {
            trial.name = format!("test {}", position.saturating_add(1));
            trial.case = case_id(&trial.name);
        }
    }
}

/// The row's variables, without those that promptfoo makes anew for each run.
fn declared_vars(of_row: Value, of_test: Option<Box<RawValue>>) -> Value {
    let of_test = of_test.filter(|_| of_row.is_null()).and_then(|vars| serde_json::from_str(vars.get()).ok());
    let mut vars = of_test.unwrap_or(of_row);
    if let Some(vars) = vars.as_object_mut() {
        vars.retain(|name, _| !name.starts_with("__") && name != "_conversation" && name != "sessionId");
    }
    vars
}

fn is_one_of(kind: &Option<String>, kinds: &[&str]) -> bool {
    kind.as_deref().is_some_and(|kind| kinds.contains(&kind))
}

fn provider_id(provider: &Value) -> Option<&str> {
    provider.as_str().or(provider["id"].as_str())
}

fn is_error(row: &Row) -> bool {
    match row.failure_reason {
        Some(reason) => reason == 2,
        None => row.success != Some(true) && row.grading_result.is_none(),
    }
}

fn judge(trial: &mut Trial, row: &Row, test: &Test) {
    let grading = row.grading_result.as_ref();
    if row.success != Some(true) || is_error(row) {
        let reasons = [
            Some(&row.error),
            grading.map(|grading| &grading.reason),
            row.response.as_ref().map(|response| &response.error),
        ];
        trial.reason = reasons.into_iter().flatten().find_map(text).map(|reason| brief(&reason));
        trial.verdict = if is_error(row) { Verdict::Errored } else { Verdict::Failed };
        return;
    }
    trial.verdict = Verdict::Passed;
    trial.unasserted = match grading {
        Some(grading) if grading.components().next().is_some() => false,
        Some(grading) if grading.reason == "No assertions" => true,
        _ => test.assert.as_ref().map_or(grading.is_none() && trial.scores.len() <= 1, Vec::is_empty),
    };
    trial.hidden_failure = match grading {
        Some(grading) => {
            grading.first_failure().map(|part| brief(&text(&part.reason).unwrap_or("an assertion failed".into())))
        }
        // With the grading stripped, only the scores can show that a threshold outvoted an assertion.
        None => {
            let can_outvote = test.threshold.is_some()
                || test.assertions().any(|one| one.assert.is_some() || one.weight == Some(0.0));
            let short = trial.scores.iter().find(|score| can_outvote && score.value.is_some_and(|value| value < 1.0));
            short.map(|score| format!("{} is short of full marks, and the file does not say why", score.name))
        }
    };
}

/// What a test of promptfoo's config says of its case, just as the rows of its results do. `None` if it is no test.
/// The caller merges `defaultTest` into it and expands its lists of variables.
pub fn test_case(test: &Value, position: u64) -> Option<Trial> {
    let (mut test, mut trial) = (Test::deserialize(test).ok()?, Trial::default());
    let vars = declared_vars(Value::Null, test.vars.take());
    identify(&mut trial, &test.description, &vars, position);
    test.assert.get_or_insert_default();
    describe(&mut trial, &Row::default(), &test);
    Some(trial)
}

fn describe_assertions(trial: &mut Trial, row: &Row, test: &Test) {
    let hash = |one: &Assertion| {
        let kind = case_id(one.kind.as_deref().unwrap_or_default());
        let numbers = [one.threshold, one.weight].map(Value::from);
        identity::of(&[&one.value, &numbers[0], &numbers[1], one.transform.get()]).wrapping_mul(kind | 1)
    };
    let threshold = test.threshold.map(|threshold| identity::of(&[&threshold.into()]));
    // A row that was stripped of its test does not say that nothing is asserted.
    if test.assert.is_some() || trial.unasserted {
        trial.set_assertions(test.assertions().map(hash).chain(threshold));
    }
    let parts = row.grading_result.as_deref().into_iter().flat_map(Grading::components);
    let failed = parts.filter(|part| part.failed()).filter_map(|part| part.assertion.as_ref());
    failed.for_each(|one| add_once(&mut trial.failed_assertions, one.kind.clone()));
}

fn describe(trial: &mut Trial, row: &Row, test: &Test) {
    describe_assertions(trial, row, test);
    trial.tag_all(&test.metadata);
    if let Some(marks) = &row.metadata {
        // The row's metadata repeats the test's.
        let own = [("category", &marks.category), ("tags", marks.tags.get()), ("pluginId", marks.plugin_id.get())];
        let is_new = |(key, value): &(&str, &Value)| !value.is_null() && test.metadata[key] != **value;
        own.into_iter().filter(is_new).for_each(|(key, value)| trial.tag(key, value));
    }
    trial.safety |= trial.tags.iter().any(|(key, _)| key == "pluginId")
        || test.assertions().filter_map(|one| one.kind.as_ref()).any(|kind| kind.starts_with("promptfoo:redteam:"));
    let formats = row.grading_result.as_deref().into_iter().flat_map(Grading::components);
    let formats =
        formats.filter(|part| part.assertion.as_ref().is_some_and(|assertion| is_one_of(&assertion.kind, &FORMATS)));
    trial.format_valid = formats.map(|part| !part.failed()).reduce(|all, valid| all && valid);
    let response = row.response.as_ref();
    let usage = [row.token_usage.as_ref(), response.and_then(|response| response.token_usage.as_ref())];
    // promptfoo writes 0 where a provider counts no tokens, or has no price.
    trial.tokens = usage.into_iter().flatten().find_map(|usage| usage.total.filter(|total| *total > 0.0));
    trial.cached = response.is_some_and(|response| response.cached == Some(true));
    (trial.cost, trial.latency_ms) = (row.cost.filter(|cost| *cost > 0.0), row.latency_ms);
}

fn scores(row: &Row, test: &Test) -> Vec<Score> {
    let named = row.named_scores.iter().flat_map(|named| &named.0);
    let mut scores: Vec<Score> = named.map(|(name, value)| named_score(name, value.0, row, test)).collect();
    let is_scored = |name: &str| row.named_scores.as_ref().is_some_and(|named| named.get(name).is_some());
    let due = test.assertions().filter_map(|assertion| assertion.metric.as_deref());
    let due: BTreeSet<_> = due.filter(|name| !is_scored(name) && !name.contains("{{")).collect();
    scores.extend(due.into_iter().map(|name| Score::new(name, None)));
    if scores.iter().all(|score| score.name != "score") {
        scores.push(Score::new("score", row.score.filter(|_| !is_error(row))));
    }
    scores
}

fn named_score(name: &str, value: Option<f64>, row: &Row, test: &Test) -> Score {
    let Some(grading) = &row.grading_result else {
        let assertions = test.assertions().filter(|assertion| assertion.metric.as_deref() == Some(name));
        let weight =
            assertions.map(|one| one.weight.filter(|weight| *weight > 0.0).unwrap_or(1.0)).reduce(|a, b| a + b);
        return Score { weight: weight.unwrap_or(1.0), ..Score::new(name, value) };
    };
    let parts = || grading.components().filter(|part| part.metric() == Some(name));
    let passed = parts().map(|part| !part.failed()).reduce(|all, passed| all && passed);
    let (value, weight) = match &grading.named_score_weights {
        Some(weights) => (value, weights.get(name).copied().flatten().unwrap_or(1.0)),
        // Releases without weights give the sum over the metric's assertions.
        None => {
            let count = parts().count().max(1) as f64;
            (value.map(|sum| sum / count), count)
        }
    };
    Score { name: name.to_owned(), value, weight, passed }
}
