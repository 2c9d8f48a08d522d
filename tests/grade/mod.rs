mod assertions;
mod command;
mod items;
mod numbers;
mod regrading;
mod sign_off;
mod workbooks;
mod wrong_answers;

use crate::support::{Outcome, Sandbox};
use serde_json::Value;

fn run(cases: &str, outputs: &str) -> Outcome {
    Sandbox::with(&[("cases.yaml", cases), ("outputs", outputs)]).run(&["grade", "cases.yaml", "outputs"])
}

/// The trials of the results.
fn grade(cases: &str, outputs: &str) -> Vec<Value> {
    let done = run(cases, outputs);
    assert_eq!(done.code, 0, "{done}");
    done.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}
