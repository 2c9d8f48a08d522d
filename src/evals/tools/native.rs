//! promptflow's own JSONL: a line about the run, then a line for each trial.

use jiff::SignedDuration;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Format, Method, json};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::{ResultFile, wrong_value};
use crate::evals::values::{self, add_once, brief, owned_text, text};
use crate::evals::{Clock, Trial, Verdict, case_id, grades, identity};
use crate::message;
use crate::messages::Message;
use crate::text::nearest;

pub(super) const FORMAT: Format = Format { tool: "promptflow", signs: &[&["promptflow"]], read: Method::Json(read) };

pub const VERSION: u32 = 1;

/// The first line. Shards that were joined into one file have one each.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub promptflow: u32,
    #[serde(default)]
    pub started: Value,
    /// Whether `started` is only the time of a file, since the outputs gave none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<String>,
    /// The outputs that were graded, from the root of their repository.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<String>,
    /// How many trials follow, so that a run that stops between two lines is noticed.
    pub trials: Option<usize>,
}

#[rustfmt::skip]
const KEYS: [&str; 22] = [
    "assertions", "each_assertion", "failed_assertions", "case", "variant", "verdict", "reason", "error", "scores",
    "tags", "holdout", "control", "format_valid", "cached", "tokens", "cost", "latency_ms", "input", "expected",
    "output", "answer", "absent",
];

/// The shards of one run start closer together than this.
const ONE_RUN: SignedDuration = SignedDuration::from_hours(6);

/// The lines under one header.
#[derive(Default)]
struct Shard {
    /// How many trials came before it.
    start: usize,
    planned: Option<usize>,
    cases: Vec<u128>,
}

fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.shows_safety = true;
    let (mut shard, mut earlier, mut variants) = (Shard::default(), FxHashSet::default(), FxHashSet::default());
    json(file)?.records(|line: Map<String, Value>| {
        if line.contains_key("promptflow") {
            check_count(&shard, collector);
            earlier.extend(shard.cases.drain(..));
            (shard.planned, shard.start) = (read_header(line, collector)?, collector.run.trials);
            return Ok(());
        }
        let line = Value::from(line);
        let trial = read_trial(&line, collector)?;
        // Only `grade` writes a hash beside the list.
        collector.run.is_graded |=
            line.get("each_assertion").is_some() && line["assertions"].as_str().is_some_and(|hash| hash.len() == 16);
        let case = trial.case ^ case_id(&trial.variant) ^ u128::from(trial.control);
        if earlier.contains(&case) {
            collector.interrupted(message!("results-appended-run"));
        }
        shard.cases.push(case);
        variants.insert(case_id(&trial.variant));
        collector.graded(trial);
        Ok(())
    })?;
    // The shards of two models are two runs, unless their rows tell them apart.
    if collector.run.models.len() > variants.len().max(1) {
        collector.interrupted(message!("results-appended-run"));
    }
    check_count(&shard, collector);
    Ok(())
}

fn check_count(shard: &Shard, collector: &mut Collector) {
    let found = collector.run.trials - shard.start;
    match shard.planned {
        Some(stated) if found < stated => collector.interrupted(message!("results-lacks-trials", stated, found)),
        // Another run's lines would be counted as this one's.
        Some(stated) if found > stated => collector.interrupted(message!("results-surplus-trials", stated, found)),
        _ => {}
    }
}

fn read_header(mut line: Map<String, Value>, collector: &mut Collector) -> Result<Option<usize>> {
    // Some writers have only floats.
    for (_, value) in line.iter_mut().filter(|(key, _)| ["promptflow", "trials"].contains(&key.as_str())) {
        if let Some(whole) = values::number(value).filter(|number| number.fract() == 0.0) {
            *value = (whole as i64).into();
        }
    }
    if line["promptflow"] != VERSION {
        let cause = message!("results-unknown-version", version = brief(&line["promptflow"].to_string()));
        return Err(Error::new(cause, message!("results-own-version-help")));
    }
    let header: Header = serde_json::from_value(line.into())
        .map_err(|fault| Error::new(brief(&fault.to_string()), message!("results-header-help")))?;
    let started = values::timestamp(&header.started)
        .ok_or_else(|| Error::new(message!("results-no-start"), message!("results-no-start-help")))?;
    if collector.run.started.is_some_and(|other| started.duration_since(other).abs() > ONE_RUN) {
        collector.interrupted(message!("results-appended-run"));
    }
    collector.run.start_at(&header.started);
    if header.undated {
        collector.run.clock = Clock::FileTime;
    }
    add_once(&mut collector.run.models, header.model);
    add_once(&mut collector.run.judges, header.judge);
    collector.run.graded_from = collector.run.graded_from.take().or(header.outputs);
    Ok(header.trials)
}

fn read_trial(line: &Value, collector: &Collector) -> Result<Trial> {
    // A misspelt key could hide an error or a safety tag.
    if let Some((key, _)) = values::members(line).find(|(key, _)| !KEYS.contains(key)) {
        let help =
            nearest(key, KEYS).map_or(message!("results-unknown-key-help"), |near| message!("results-near-help", near));
        return Err(Error::new(message!("results-unknown-key", key = brief(key)), help));
    }
    let name = owned_text(&line["case"])
        .ok_or_else(|| Error::new(message!("results-lacks-key", key = "case"), message!("results-no-case-help")))?;
    let flag = |key| typed(line, key, || message!("results-boolean-help"), Value::as_bool);
    let amount = |key| typed(line, key, || message!("results-number-help"), values::number);
    let mut trial = Trial {
        case: case_id(&name),
        name,
        variant: owned_text(&line["variant"]).unwrap_or_default(),
        reason: text(&line["reason"]).map(|reason| brief(&reason)),
        holdout: flag("holdout")?.unwrap_or(false),
        control: flag("control")?.unwrap_or(false),
        is_absent: flag("absent")?.unwrap_or(false),
        cached: flag("cached")?.unwrap_or(false),
        format_valid: flag("format_valid")?,
        tokens: amount("tokens")?,
        cost: amount("cost")?,
        latency_ms: amount("latency_ms")?,
        ..Trial::default()
    };
    trial.tag_all(&line["tags"]);
    trial.assertions = line.get("assertions").map(|assertions| identity::of(&[assertions]) as u64);
    let each = values::items(line.get("each_assertion").unwrap_or(&line["assertions"]));
    trial.each_assertion = each.iter().map(|assertion| identity::of(&[assertion]) as u32).collect();
    trial.failed_assertions = values::texts(&line["failed_assertions"]);
    trial.set_text(collector.keeps_text(), &line["input"], &line["expected"], &line["output"]);
    trial.answer = text(&line["answer"]).map(|answer| case_id(&answer) as u64);
    for (name, value) in
        typed(line, "scores", || message!("results-object-help"), Value::as_object)?.into_iter().flatten()
    {
        let wrong = || wrong_value(name, value, message!("results-score-help"));
        trial.scores.push(grades::score(name, value).ok_or_else(wrong)?);
    }
    let verdict = typed(line, "verdict", || message!("results-verdict-help"), values::verdict)?;
    match values::error(&line["error"]) {
        Some(error) => trial.fail_with(Verdict::Errored, &error),
        None if line.get("verdict").is_some() => trial.verdict = verdict.unwrap_or(Verdict::Unscored),
        None => {}
    }
    Ok(trial)
}

fn typed<'a, T>(
    line: &'a Value,
    key: &str,
    help: fn() -> Message,
    read: fn(&'a Value) -> Option<T>,
) -> Result<Option<T>> {
    let value = &line[key];
    if value.is_null() { Ok(None) } else { read(value).map(Some).ok_or_else(|| wrong_value(key, value, help())) }
}
