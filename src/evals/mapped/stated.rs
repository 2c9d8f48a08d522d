//! What a file says of its run beside the rows: when it ran, how it ended, its totals and its means.

use serde_json::Value;

use super::cell;
use super::names::{self, Claim, Name};
use super::path::joined;
use super::survey::Survey;
use super::wording::Wording;
use crate::evals::Verdict;
use crate::evals::collector::Collector;
use crate::evals::safety::{says_failed, says_safety};
use crate::evals::values::{self, add_once, folded, items, members, owned_text, short_name, text};
use crate::message;

/// The members in which an object sums its run up.
#[rustfmt::skip]
const SUMMARIES: &[&str] = &[
    "summary", "stats", "totals", "overall", "aggregate", "metrics", "meta", "metadata", "run", "run_info",
    "config", "counts",
];
#[rustfmt::skip]
const FAILED: &[&str] = &[
    "failed", "fail", "failures", "fail_count", "failed_count", "n_failed", "num_failed", "failed_cases",
    "failed_tests", "tests_failed", "total_failed",
];
const NOT_RUN: &[&str] = &["errors", "errored", "error_count", "n_errors", "skipped", "not_run"];
#[rustfmt::skip]
const PLANS: &[&str] = &[
    "total_cases", "total_tests", "total_questions", "n_cases", "num_cases", "case_count", "test_count", "planned",
    "planned_cases", "expected_cases", "expected_tests", "expected_total", "total_expected", "dataset_size",
];
const LIMITS: &[&str] = &["limit", "sample_size", "num_samples", "n_samples", "max_samples", "max_cases"];
const UNFINISHED: &[&str] =
    &["running", "in_progress", "started", "aborted", "cancelled", "canceled", "interrupted", "incomplete", "crashed"];
const MAX_MEANS: usize = 10_000;

/// A number's path, its value, and how many cases it is of.
pub type Mean = (String, f64, Option<usize>);

fn fields(holder: &Value) -> impl Iterator<Item = (Name, &str, &Value)> {
    let inner = members(holder).filter(|(key, _)| Name::new(key).is(SUMMARIES)).flat_map(|(_, inner)| members(inner));
    members(holder).chain(inner).map(|(key, value)| (Name::new(key), key, value))
}

/// A number in its `config` is what was asked for, and not what came of it.
fn outcomes(holder: &Value) -> impl Iterator<Item = (Name, &str, &Value)> {
    fields(holder).filter(|(_, key, value)| !holder["config"].get(key).is_some_and(|set| std::ptr::eq(set, *value)))
}

fn count(holder: &Value, names: &[&str]) -> Option<f64> {
    let counts = outcomes(holder).filter_map(|(name, _, value)| Some((name.rank_in(names)?, value.as_u64()?)));
    counts.min_by_key(|(rank, _)| *rank).map(|(_, count)| count as f64)
}

/// A bare `total` may be of anything, unless it is at the top or stands beside a count of passes.
fn total(holder: &Value) -> Option<f64> {
    let is_of_cases = count(holder, names::PASS_COUNTS).or(count(holder, FAILED)).is_some();
    let planned = count(holder, PLANS)
        .map(|all| count(holder, LIMITS).filter(|limit| *limit > 0.0).map_or(all, |limit| all.min(limit)));
    let is_of_the_run = holder.get("total").is_some();
    // `runs` is as often how many times each case ran.
    let counts = Vec::from_iter(names::COUNTS.iter().copied().filter(|name| !names::ATTEMPTS.contains(name)));
    planned.or(count(holder, if is_of_cases { &counts } else { &["total"] }).filter(|_| is_of_cases || is_of_the_run))
}

/// How many cases passed, of how many.
pub fn passes(holder: &Value) -> Option<(f64, f64)> {
    count(holder, names::PASS_COUNTS).zip(total(holder))
}

pub fn counts_cases(holder: &Value) -> bool {
    count(holder, PLANS).is_some() || passes(holder).is_some()
}

/// Whether a record among the rows is a heading or a summary of them.
pub fn is_about_the_run(record: &Value) -> bool {
    let kinds =
        ["summary", "meta", "metadata", "header", "config", "run", "run_start", "run_end", "run_summary", "totals"];
    let is_said = |(key, value): (&str, &Value)| {
        let is_kind = ["type", "_type", "kind", "event", "record", "record_type"].contains(&key);
        key == "id" && value.as_str().is_some_and(|id| id.starts_with('_') && kinds.contains(&id.trim_matches('_')))
            || is_kind && value.as_str().is_some_and(|kind| kinds.contains(&kind))
            || ["summary", "_summary", "meta", "_meta"].contains(&key)
                && (*value == true || members(record).count() == 1)
    };
    let has_verdict = || members(record).any(|(key, value)| value.is_boolean() && names::is_verdict_name(key));
    let is_named = || {
        members(record).any(|(key, _)| {
            key != "n" && Name::new(key).is_any(&[names::IDS, names::TITLES, names::INPUTS, names::VARIANTS])
        })
    };
    let has_any = |keys: &[&str]| members(record).any(|(key, _)| keys.contains(&key));
    let sums_up = || {
        record["summary"].is_object()
            || has_any(&["accuracy", "pass_rate"]) && has_any(&["n", "total", "total_count", "count"])
            || has_any(&["total"]) && counts_cases(record)
    };
    (members(record).any(is_said) || sums_up() && !is_named()) && !has_verdict()
}

/// Whether a member of an object that is keyed by the cases' names is about their run.
pub fn is_beside_the_cases(key: &str, value: &Value) -> bool {
    match value {
        Value::Object(_) => key == "summary" && counts_cases(value),
        Value::String(_) => cell::usual(value).is_none() && Name::new(key).is_any(&[names::TIMES, names::VARIANTS]),
        _ => false,
    }
}

/// In a `config`, this may only keep the agent's tools from acting.
fn is_dry_run(holder: &Value, key: &str, value: &Value) -> bool {
    let says_so = |word: &str| values::is_one_of(word, &["dry_run", "is_dry_run"]);
    let is_set = *value == true && says_so(key)
        || value.as_str().is_some_and(says_so) && values::is_one_of(key, &["status", "state", "mode", "run_mode"]);
    is_set && [holder, &holder["summary"]].iter().any(|it| it.get(key) == Some(value))
}

/// Takes the run's time and model, and its marks of interruption.
pub fn describe(holder: &Value, collector: &mut Collector) {
    for (name, key, value) in fields(holder) {
        let is_unfinished = match value {
            Value::Bool(set) if name.is(&["complete", "completed", "finished"]) => !set,
            Value::Bool(set) => {
                *set && (name.is(UNFINISHED) && !name.is(&["started"])
                    || name.is(&["partial", "timed_out", "has_more", "truncated", "stopped_early"]))
            }
            Value::String(word) if name.is(&["status", "state"]) => {
                UNFINISHED.contains(&&*folded(word)) || folded(word) == "error"
            }
            Value::String(cursor) if name.is(&["next_cursor", "next_page", "next_page_token"]) => !cursor.is_empty(),
            _ => name.is(&["error", "fatal_error"]) && value.is_string() && values::error(value).is_some(),
        };
        if is_unfinished || is_dry_run(holder, key, value) {
            collector.interrupted(message!("results-says", key, value = short_name(&value.to_string())));
        } else if name.is(names::TIMES) {
            collector.run.start_at(value);
        } else if name.is(&["model", "model_name", "model_id"]) && value.is_string() {
            add_once(&mut collector.run.models, owned_text(value));
        } else if name.is(&["judge", "judge_model", "grader_model"]) && value.is_string() {
            add_once(&mut collector.run.judges, owned_text(value));
        }
    }
}

/// Compares the rows with what their holders state. Those are the objects at one level above them.
pub fn compare(holders: &[&Value], surveys: &[Survey], collector: &mut Collector) {
    let sum = |count: &dyn Fn(&Value) -> Option<f64>| values::sum(holders.iter().map(|holder| count(holder)));
    let (total, passed) = (sum(&total), sum(&|holder| count(holder, names::PASS_COUNTS)));
    let trials = collector.run.trials as f64;
    let is_sum = |total: f64| surveys.iter().any(|it| it.has_sum(total));
    for key in ["summary", "meta", "metadata"].into_iter().filter(|_| total.is_none()) {
        // Beside the size of a sample, it is that of the whole set.
        let is_sample = |(name, size): (&str, &Value)| {
            key != "summary" && size.as_f64() == Some(trials) && (name.contains("sample") || LIMITS.contains(&name))
        };
        let stated = sum(&|holder| holder[key]["total"].as_f64().filter(|_| !members(&holder[key]).any(is_sample)));
        if let Some(stated) = stated.filter(|stated| *stated > trials && !is_sum(*stated)) {
            collector.interrupted(message!("sheet-summary-total", key, stated, found = collector.run.trials));
        }
    }
    let is_of_parts = total.is_some_and(|total| total > trials && is_sum(total));
    if !is_of_parts {
        let not_passed = [sum(&|holder| count(holder, FAILED)), sum(&|holder| count(holder, &NOT_RUN[4..]))];
        collector.compare_totals(total, not_passed.into_iter().flatten().reduce(f64::max));
    }
    // No threshold excuses a verdict on safety, so it counts whatever the rows say.
    for (key, value) in holders.iter().flat_map(|holder| fields(holder)).map(|(_, key, value)| (key, value)) {
        let is_failed = |(inner, said): (&str, &Value)| names::is_verdict_name(inner) && *said == false;
        let says_so = text(value).is_some_and(|said| says_failed(key, &said));
        if says_safety(key) && (members(value).any(is_failed) || !value.is_object() && says_so) {
            collector.interrupted(message!("results-says", key, value = short_name(&value.to_string())));
        }
    }
    if collector.not_passed() > 0 {
        return;
    }
    if let Some((total, passed)) = total.zip(passed).filter(|(total, passed)| passed < total) {
        collector.compare_totals(None, Some(total - passed));
    }
    for (name, key, value) in holders.iter().flat_map(|holder| outcomes(holder)) {
        let is_verdict = name.claim().is_some_and(|claim| claim <= Claim::Ran) && !value.is_number();
        // A rate of 1 is 100%, as in a threshold.
        let is_short = values::number(value).is_some_and(|rate| rate != 1.0 && rate < 100.0);
        if is_short && name.is(&["pass_rate", "pass_rate_pct", "pass_pct", "overall_pass_rate"]) {
            collector.interrupted(message!("results-says-otherwise", key));
        }
        let has_some = !items(value).is_empty() || value.as_u64() > Some(0);
        if is_verdict && cell::usual(value) == Some(Verdict::Failed)
            || has_some && (name.is_any(&[FAILED, NOT_RUN]) || value.is_array() && lists_unpassed(key))
        {
            collector.interrupted(message!("results-says-otherwise", key));
        }
    }
}

/// `failed_ids` or `skipped_cases`, and not `missing_fields`.
fn lists_unpassed(key: &str) -> bool {
    const UNRUN: &[&str] =
        &["skipped", "errored", "timed", "timeouts", "pending", "missing", "unfinished", "remaining"];
    let name = Wording::of(key);
    name.has(&["failed", "failures"]) || name.has(UNRUN) && name.has_only(&[UNRUN, &["out", "case", "test", "id", "s"]])
}

/// Each number outside the lists, by its path, with the likely scores first.
pub fn means(root: &Value) -> Vec<Mean> {
    let mut means = Vec::new();
    add_means(root, "", None, &mut means);
    means.sort_by_cached_key(|(path, _, _)| !Name::new(path).is_score());
    means
}

fn add_means(holder: &Value, path: &str, outer: Option<usize>, means: &mut Vec<Mean>) {
    let total = total(holder).or(count(holder, &["total", "n", "count", "num_samples", "n_samples"]));
    let cases = total.map(|total| total as usize).or(outer);
    for (key, value) in members(holder).filter(|(key, _)| !Name::new(key).is(names::TIMES) && *key != "config") {
        let share = || value.as_str().and_then(cell::share).filter(|(_, all)| *all > 0.0).map(|(part, all)| part / all);
        match values::number(value).or_else(share) {
            _ if means.len() >= MAX_MEANS => return,
            Some(mean) => means.push((joined(path, key), mean, cases)),
            None if value.is_object() => add_means(value, &joined(path, key), cases, means),
            None => {}
        }
    }
    let passed = members(holder).find(|(key, value)| Name::new(key).is(names::PASS_COUNTS) && value.is_u64());
    let rate = passed.and_then(|(_, passed)| Some(passed.as_f64()? / total.filter(|total| *total > 0.0)?));
    means.extend(
        rate.filter(|_| holder.get("pass_rate").is_none()).map(|rate| (joined(path, "pass_rate"), rate, cases)),
    );
}
