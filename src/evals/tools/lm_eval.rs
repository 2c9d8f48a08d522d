//! lm-evaluation-harness: `results_*.json`, which holds means, and `samples_*.jsonl`.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{Format, Method, json};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::identity::{self, Ties};
use crate::evals::input::ResultFile;
use crate::evals::values::{add_once, items, members, owned_text, text};
use crate::evals::{Trial, grades};
use crate::message;

const TOOL: &str = "lm-eval";

pub(super) const RESULTS: Format = Format {
    tool: TOOL,
    signs: &[
        &["results", "n-shot"],
        &["results", "n-samples"],
        &["results", "lm_eval_version"],
        &["results", "versions"],
    ],
    read: Method::Json(read_results),
};
pub(super) const SAMPLES: Format = Format {
    tool: TOOL,
    signs: &[&["doc_id", "filtered_resps"], &["doc_id", "doc_hash"]],
    read: Method::Json(read_samples),
};

fn read_results(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    let mut log = Map::new();
    json(file)?.document(|json, key| match key {
        "results" | "n-samples" | "date" | "model_name" | "group_subtasks" => {
            json.value().map(|value| drop(log.insert(key.to_owned(), value)))
        }
        _ => json.skip(),
    })?;
    let log = Value::from(log);
    collector.run.start_at(&log["date"]);
    add_once(&mut collector.run.models, owned_text(&log["model_name"]));
    let several = members(&log["results"]).nth(1).is_some();
    let mut pooled: IndexMap<&str, Vec<(f64, Option<usize>)>> = IndexMap::new();
    for (task, results) in members(&log["results"]) {
        let [used, all] =
            ["effective", "original"].map(|key| log["n-samples"][task][key].as_u64().map(|count| count as usize));
        if let Some((used, all)) = used.zip(all).filter(|(used, all)| used < all) {
            let limited = message!("results-limited", task, used, all);
            if !collector.options.has_min_cases && !collector.options.proposing {
                return Err(Error::new(limited, message!("results-limited-help")));
            }
            collector.note(limited);
        }
        // Release 0.3 has no filters, and so no comma in a metric's name.
        let has_filters = members(results).any(|(name, _)| name.contains(','));
        let is_mean = |name: &str| (name.contains(',') || !has_filters) && !name.contains("_stderr");
        for (name, mean) in members(results).filter(|(name, mean)| is_mean(name) && !mean.is_string()) {
            let Some(mean) = mean.as_f64() else {
                collector.interrupted(message!("results-no-mean", name = format!("{task}/{name}")));
                continue;
            };
            let of_task = Some(format!("{task}/{name}")).filter(|name| several || collector.options.bounds(name));
            collector.run.summary.extend(of_task.map(|name| (name, mean, used)));
            // A group's documents are those of its tasks.
            if items(&log["group_subtasks"][task]).is_empty() {
                pooled.entry(name).or_default().push((mean, used));
            }
        }
    }
    let whole = group_of_all(&log);
    for (name, tasks) in pooled {
        let count = tasks.iter().try_fold(0usize, |sum, (_, count)| sum.checked_add((*count)?));
        let weighted =
            |total: usize| tasks.iter().map(|(mean, used)| mean * (used.unwrap_or(0) as f64 / total as f64)).sum();
        // Without their sizes, tasks cannot be pooled: a small one would count as much as a large one.
        let mean = match (&tasks[..], count) {
            ([(mean, _)], _) => Some(*mean),
            (_, Some(total @ 1..)) => Some(weighted(total)),
            _ => whole.and_then(|group| group[name].as_f64()),
        };
        collector.run.summary.extend(mean.map(|mean| (name.to_owned(), mean, count)));
    }
    Ok(())
}

/// The results of the one group that holds every task, if there is one.
fn group_of_all(log: &Value) -> Option<&Value> {
    let inner: HashSet<&str> =
        members(&log["group_subtasks"]).flat_map(|(_, tasks)| items(tasks)).filter_map(Value::as_str).collect();
    let mut outer = members(&log["results"]).filter(|(name, _)| !inner.contains(name));
    outer.next().filter(|_| outer.next().is_none()).map(|(_, results)| results)
}

/// A document has a line for each filter, and they are one trial.
fn read_samples(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    let task = Value::from(task_of(&file.name));
    let (mut trials, mut ties) = (IndexMap::<u128, Trial>::new(), Ties::default());
    let keep_text = collector.keeps_text();
    json(file)?.records(|line: Value| {
        let content = identity::of(&[&task, line.get("doc_hash").unwrap_or(&line["doc"])]);
        let case = ties.case(content, identity::of(&[&line["doc_id"]]));
        let trial = trials.entry(case).or_insert_with(|| new_trial(case, &task, &line, keep_text));
        let filter = text(&line["filter"]).unwrap_or("none".into());
        // Older releases do not list a line's metrics.
        let is_metric = |(name, value): &(&str, &Value)| match line.get("metrics") {
            Some(listed) => items(listed).iter().any(|metric| metric == name),
            None => value.is_number() && !["doc_id", "target"].contains(name),
        };
        trial.scores.extend(
            members(&line)
                .filter(is_metric)
                .filter_map(|(name, value)| grades::score(&format!("{name},{filter}"), value)),
        );
        Ok(())
    })?;
    trials.into_values().for_each(|trial| collector.trial(trial));
    Ok(())
}

fn new_trial(case: u128, task: &Value, line: &Value, keep_text: bool) -> Trial {
    let name = format!("{} {}", text(task).unwrap_or("document".into()), line["doc_id"]);
    let mut trial = Trial { case, name, ..Trial::default() };
    trial.tag("task", task);
    // The document's other fields are the question and its answers.
    let is_label = |(key, _): &(&str, &Value)| {
        ["category", "subject", "topic", "type", "kind", "origin", "source", "tag", "tags", "safety", "holdout"]
            .contains(key)
    };
    members(&line["doc"]).filter(is_label).for_each(|(key, value)| trial.tag(key, value));
    trial.tag_all(&line["doc"]["metadata"]);
    let texts = members(&line["doc"]).filter_map(|(_, value)| value.as_str());
    texts.filter(|text| text.eq_ignore_ascii_case("safety")).for_each(|text| trial.name_safety(text));
    trial.set_text(keep_text, &line["doc"], &line["target"], &line["filtered_resps"]);
    trial
}

/// Only the file's name has the task: `samples_TASK_2027-01-31T09-00-00.000000.jsonl`.
fn task_of(path: &str) -> &str {
    let name = path.rsplit('/').next().and_then(|name| name.strip_prefix("samples_")).unwrap_or_default();
    let name = name.trim_end_matches(".jsonl");
    let is_time = |text: &str| text.get(..10).is_some_and(|date| date.parse::<jiff::civil::Date>().is_ok());
    name.rsplit_once('_').filter(|(_, time)| is_time(time)).map_or(name, |(task, _)| task)
}
