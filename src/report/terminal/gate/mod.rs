use std::io::{self, Write};

use super::Style;
use crate::gate::GateReport;

pub fn render(_report: &GateReport, _style: Style, _out: &mut dyn Write) -> io::Result<()> {
    Ok(())
}
