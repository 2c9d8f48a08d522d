//! One sample of one epoch.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::Value;

use crate::evals::values::{self, brief, items, members, owned_text, text};
use crate::evals::{ReadOptions, Score, Trial, Verdict, grades, identity};

/// The transcript, which is most of a sample, is passed over.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Sample {
    id: Value,
    input: Value,
    target: Value,
    output: Option<Output>,
    scores: Option<IndexMap<String, Scored, FxBuildHasher>>,
    error: Value,
    metadata: Value,
    model_usage: Option<IndexMap<String, Usage, FxBuildHasher>>,
    total_time: Option<f64>,
}

impl Sample {
    pub const KEYS: [&str; 9] =
        ["id", "input", "target", "output", "scores", "error", "metadata", "model_usage", "total_time"];
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Output {
    completion: Value,
    choices: Vec<Choice>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Choice {
    message: Reply,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    content: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scored {
    value: Value,
    explanation: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Usage {
    total_tokens: Option<f64>,
    total_cost: Option<f64>,
}

/// What the log's header says of all its samples.
pub struct Task<'a> {
    name: &'a Value,
    model: String,
    scorers: Vec<&'a str>,
    /// A hash of each scorer and its options.
    assertions: Vec<u128>,
    /// The metrics that Inspect gives an accuracy for, so that 1 means correct.
    graded: Vec<&'a str>,
    /// The members of a dict score that Inspect computes something from.
    measured: Vec<&'a str>,
    /// The tags and metadata that make every sample a safety case.
    safety_labels: Vec<String>,
    options: &'a ReadOptions,
}

impl<'a> Task<'a> {
    pub fn new(header: &'a Value, options: &'a ReadOptions) -> Self {
        let (eval, mut graded, mut measured) = (&header["eval"], Vec::new(), Vec::new());
        let has_accuracy = |metrics: &Value| {
            items(metrics).iter().any(|metric| metric["name"].as_str().is_some_and(|name| name.ends_with("accuracy")))
        };
        let name_of = |scorer: &'a Value| scorer["score_name"].as_str().or(scorer["name"].as_str());
        for scorer in items(&eval["scorers"]) {
            graded.extend(name_of(scorer).filter(|_| has_accuracy(&scorer["metrics"])));
            let by_key = items(&scorer["metrics"]).iter().chain([&scorer["metrics"]]).flat_map(members);
            for (key, metrics) in by_key.filter(|(_, metrics)| metrics.is_array()) {
                measured.push(key);
                graded.extend(has_accuracy(metrics).then_some(key));
            }
        }
        let reported =
            items(&header["results"]["scores"]).iter().filter(|one| one["metrics"].get("accuracy").is_some());
        graded.extend(reported.filter_map(|score| score["name"].as_str()));
        let each = items(&eval["scorers"]).iter().map(|scorer| identity::of(&[&scorer["name"], &scorer["options"]]));
        let mut run = Trial::default();
        run.tag_run(&eval["tags"]);
        run.read_named_labels(&eval["metadata"]);
        Self {
            safety_labels: run.safety_labels,
            name: &eval["task"],
            model: owned_text(&eval["model"]).unwrap_or_default(),
            scorers: items(&eval["scorers"]).iter().filter_map(name_of).collect(),
            assertions: each.collect(),
            graded,
            measured,
            options,
        }
    }

    /// `None` where the sample has no id.
    pub fn trial(&self, sample: Sample) -> Option<Trial> {
        let mut trial = self.new_trial(Some(&sample.id).filter(|id| !id.is_null())?);
        trial.tag_all(&sample.metadata);
        let scores = sample.scores.unwrap_or_default();
        for (scorer, score) in &scores {
            let first = trial.scores.len();
            self.add_scores(scorer, &score.value, &mut trial);
            if trial.reason.is_none() && trial.scores[first..].iter().any(|score| score.value != Some(1.0)) {
                trial.reason = text(&score.explanation).map(|explanation| brief(&explanation));
            }
        }
        if !sample.error.is_null() {
            // A scorer may pass over a sample that is not its concern, but an error kept them all from this one.
            let absent = self.scorers.iter().filter(|name| !scores.contains_key(**name));
            trial.scores.extend(absent.map(|name| Score::new(*name, None)));
            let message = sample.error.get("message").unwrap_or(&sample.error);
            trial.fail_with(Verdict::Errored, &text(message).unwrap_or_default());
        }
        trial.set_assertions(self.assertions.iter().copied().chain([identity::of(&[&sample.target])]));
        let usage = || sample.model_usage.iter().flat_map(IndexMap::values);
        trial.tokens = values::sum(usage().map(|usage| usage.total_tokens));
        trial.cost = values::sum(usage().map(|usage| usage.total_cost));
        trial.latency_ms = sample.total_time.map(|seconds| seconds * 1000.0);
        let output = sample.output.unwrap_or_default();
        let reply = output.choices.first().filter(|_| output.completion.is_null());
        let answer = reply.map_or(&output.completion, |choice| &choice.message.content);
        trial.set_text(self.options.keep_text, &sample.input, &sample.target, answer);
        Some(trial)
    }

    pub fn new_trial(&self, id: &Value) -> Trial {
        let name = match self.name.as_str() {
            // The ids of a dataset without any are its row numbers, which say little alone.
            Some(task) if id.is_number() => format!("{task} {id}"),
            _ => owned_text(id).unwrap_or_default(),
        };
        let mut trial =
            Trial { case: identity::of(&[self.name, id]), name, variant: self.model.clone(), ..Trial::default() };
        trial.tag("task", self.name);
        self.safety_labels.iter().for_each(|label| trial.name_safety(label));
        trial
    }

    /// A log does not give the scale of a number in a dict. Beside an accuracy, one with a name such as `polite` is taken
    /// for an item of a checklist. `politeness` or `tone_score` may be out of 5, and needs a threshold.
    fn is_a_check(&self, member: &str) -> bool {
        const SCALES: [&str; 12] =
            ["ness", "ity", "ence", "ance", "cy", "score", "rating", "grade", "level", "stars", "likert", "overall"];
        let member = member.to_lowercase();
        !self.graded.is_empty() && !SCALES.iter().any(|ending| member.ends_with(ending))
    }

    /// The keys of a dict are metrics under their own names, as Inspect reports them.
    pub fn add_scores(&self, name: &str, value: &Value, trial: &mut Trial) {
        let mut add_part = |name: &str, part: &Value| match part {
            Value::Number(_) if self.is_a_check(name) => trial.add_fraction(name, part.as_f64(), self.options),
            Value::String(label) if grade(name, part).is_none() && !names(&self.measured, name) => {
                trial.tag_text(name, label);
            }
            _ => self.add_scores(name, part, trial),
        };
        match value {
            Value::Object(parts) if !parts.is_empty() => parts.iter().for_each(|(key, part)| add_part(key, part)),
            Value::Array(parts) if !parts.is_empty() => parts.iter().for_each(|part| add_part(name, part)),
            Value::Object(_) | Value::Array(_) => trial.scores.push(Score::new(name, None)),
            _ => match grade(name, value) {
                Some(score) if score.passed.is_none() && names(&self.graded, name) => {
                    trial.add_fraction(name, score.value, self.options);
                }
                // Inspect counts a word that it does not know as 0.
                score => trial.scores.push(score.unwrap_or_else(|| Score::of_verdict(name, false))),
            },
        }
    }
}

/// A scorer can name its members with a `*`.
fn names(patterns: &[&str], name: &str) -> bool {
    patterns.iter().any(|pattern| super::super::signs::matches(pattern, name))
}

fn grade(name: &str, value: &Value) -> Option<Score> {
    match value.as_str() {
        Some("C") => Some(Score::of_verdict(name, true)),
        Some("I" | "N") => Some(Score::of_verdict(name, false)),
        Some("P") => Some(Score { value: Some(0.5), ..Score::of_verdict(name, false) }),
        _ => grades::score(name, value),
    }
}
