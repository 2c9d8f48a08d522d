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
    // serde_json writes a few bytes at a time, which is slow through `dyn Write`.
    let mut buffered = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer_pretty(&mut buffered, &document)?;
    writeln!(buffered)?;
    buffered.flush()
}
