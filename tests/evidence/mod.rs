mod history;
mod leakage;
mod memory;
#[cfg(unix)]
mod model;
mod promptfoo;
mod roster;
#[cfg(unix)]
mod run;
mod staleness;
mod story;
mod ties;
mod trend;

use crate::support::Sandbox;
use serde_json::{Value, json};

const HISTORY: &str = ".promptflow/history/support";

fn record_files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    sandbox.path().join(HISTORY).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// Oldest first.
pub fn records(sandbox: &Sandbox) -> Vec<Value> {
    let read = |file| serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap();
    let mut records: Vec<Value> = record_files(sandbox).into_iter().map(read).collect();
    records.sort_by_key(|record| record["recorded_at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
    records
}

/// A `policy_changes` with one entry of today.
fn decision(more: &str) -> String {
    let today = promptflow::run::gate::date_of(jiff::Timestamp::now());
    format!("policy_changes: [{{date: {today}, reason: the grade was wrong, approver: lead, {more}}}]\n")
}

#[track_caller]
fn record(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let outcome = sandbox.run(&[&["record", "--format", "json"], flags].concat());
    assert_eq!(outcome.code, 0, "{outcome}");
    outcome.json()["histories"][0]["runs"][0].clone()
}

/// Writes the results of a run that was made on this day.
fn run_on(sandbox: &Sandbox, date: &str, rows: &[Value]) {
    sandbox.write("run.jsonl", crate::gate::runs::file(json!({"started": format!("{date}T10:00:00Z")}), rows));
}

#[track_caller]
fn record_run(sandbox: &Sandbox, date: &str, rows: &[Value], flags: &[&str]) -> Value {
    run_on(sandbox, date, rows);
    record(sandbox, &[&["--today", date], flags].concat())
}
