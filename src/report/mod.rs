//! One renderer for each output format.

mod json;
pub mod terminal;

use std::io::{self, Write};

use crate::gate::GateReport;
use crate::lint::CheckReport;

/// What a run found, in the stages that it ran.
#[derive(Debug, Default)]
pub struct Report {
    pub check: Option<CheckReport>,
    pub gate: Option<GateReport>,
    /// What a reader must see first, such as a loosened policy.
    pub alerts: Vec<String>,
    /// What is worth knowing and changes no verdict.
    pub notices: Vec<String>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.check.as_ref().is_none_or(CheckReport::passed) && self.gate.as_ref().is_none_or(GateReport::passed)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub fn render(format: Format, report: &Report, style: terminal::Style, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => terminal::render(report, style, out),
        Format::Json => json::render(report, out),
    }
}
