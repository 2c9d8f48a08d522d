use std::io::{self, Write};

use super::Style;
use crate::lint::CheckReport;

pub fn render(report: &CheckReport, _style: Style, out: &mut dyn Write) -> io::Result<()> {
    for prompt in report.prompts() {
        for finding in &prompt.findings {
            writeln!(
                out,
                "{}:{}: {}: {}",
                prompt.path, finding.locations[0].location.line, finding.rule, finding.message
            )?;
        }
    }
    Ok(())
}
