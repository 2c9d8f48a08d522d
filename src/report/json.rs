use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::gate::GateReport;
use crate::lint::PromptReport;

const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    passed: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    alerts: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notices: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompts: Option<Vec<&'a PromptReport>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    removed: &'a [PromptReport],
    #[serde(flatten)]
    gate: Option<&'a GateReport>,
}

pub fn render(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let check = report.check.as_ref();
    let document = Document {
        schema: SCHEMA_VERSION,
        passed: report.passed(),
        alerts: &report.alerts,
        notices: &report.notices,
        base: check.and_then(|check| check.base.as_deref()),
        prompts: check.map(|check| check.prompts().collect()),
        removed: check.map_or(&[], |check| &check.removed),
        gate: report.gate.as_ref(),
    };
    write(&document, out)
}

/// Writes any value as JSON that is safe to print in a CI log.
pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let text = serde_json::to_vec_pretty(value)?;
    let mut done = 0;
    // GitHub's runner takes `##[` anywhere in a line for a command.
    for at in memchr::memmem::find_iter(&text, "##[") {
        out.write_all(&text[done..at])?;
        out.write_all(br"##\u005b")?;
        done = at + "##[".len();
    }
    out.write_all(&text[done..])?;
    writeln!(out)
}
