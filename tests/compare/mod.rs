mod base;
mod content;
mod files;
mod history;
mod policy;
mod reach;
pub mod samples;
mod strays;

use crate::support::Sandbox;
use serde_json::Value;

/// A repository whose `main` holds these files, with another branch checked out.
fn branched(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.commit("base");
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox
}

fn against_main(sandbox: &Sandbox) -> Value {
    sandbox.json(&["check", "--base", "main"])
}
