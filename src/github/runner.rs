//! Talks to the runner: through the log, and through the files that it reads after the step.

use std::fs::OpenOptions;
use std::io::{self, Write};

use super::event::variable;

/// A larger summary is dropped whole.
const MAX_SUMMARY_BYTES: usize = 1 << 20;

pub fn is_listening() -> bool {
    variable("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Under a runner, keeps whatever `write` prints from being taken for a workflow command.
pub fn inert(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if !is_listening() {
        return write(out);
    }
    let token = unguessable();
    writeln!(out, "::stop-commands::{token}")?;
    write(out)?;
    writeln!(out, "::{token}::")
}

/// Adds to the job's summary. `render` is told how many bytes there is room for.
pub fn summarize(render: impl FnOnce(usize) -> String) -> io::Result<()> {
    let Some(file) = variable("GITHUB_STEP_SUMMARY") else { return Ok(()) };
    let used = std::fs::metadata(&file).map_or(0, |metadata| metadata.len() as usize);
    append(&file, &render(MAX_SUMMARY_BYTES.saturating_sub(used)))
}

pub fn set_outputs(outputs: &[(&str, String)]) -> io::Result<()> {
    let Some(file) = variable("GITHUB_OUTPUT") else { return Ok(()) };
    let entry = |(name, value): &(&str, String)| {
        if value.contains(['\n', '\r']) {
            let end = unguessable();
            format!("{name}<<{end}\n{value}\n{end}\n")
        } else {
            format!("{name}={value}\n")
        }
    };
    append(&file, &outputs.iter().map(entry).collect::<String>())
}

fn append(file: &str, text: &str) -> io::Result<()> {
    OpenOptions::new().create(true).append(true).open(file)?.write_all(text.as_bytes())
}

/// The standard library seeds each `RandomState` from the operating system.
fn unguessable() -> String {
    use std::hash::{BuildHasher, RandomState};
    let state = RandomState::new();
    format!("{:016x}{:016x}", state.hash_one(0), state.hash_one(1))
}
