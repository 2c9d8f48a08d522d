//! Where reports and errors go.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use crate::config::Project;
use crate::error::{Error, Result};
use crate::report::terminal::{Style, Tone};
use crate::report::{self, Format, Report};
use crate::{disk, sensitive};

/// The flags of every command that reports.
#[derive(clap::Args)]
#[command(next_help_heading = "Config and output")]
pub struct ReportArgs {
    /// The config to use [default: the nearest promptflow.yaml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The report's format, which never changes the verdict
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write the report to this file, not to stdout
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl ReportArgs {
    pub fn project(&self) -> Result<Project> {
        Project::load(self.config.as_deref())
    }

    /// Writes the report, and gives its verdict.
    pub fn deliver(&self, report: &Report) -> Result<bool> {
        emit(self.output.as_deref(), |style, out| report::render(self.format, report, style, out))?;
        Ok(report.passed())
    }
}

/// Sends what `write` makes to a file, atomically, or else to stdout. A closed pipe is no error.
pub fn emit(file: Option<&std::path::Path>, write: impl FnOnce(Style, &mut dyn Write) -> io::Result<()>) -> Result<()> {
    let failed =
        |error: io::Error| Error::new(format!("the report cannot be written: {error}"), "Check the free space.");
    if let Some(file) = file {
        let mut content = Vec::new();
        write(Style::PLAIN, &mut content).map_err(failed)?;
        return disk::write_atomically(file, &content);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match write(style_of(&io::stdout()), &mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failed(error)),
        _ => Ok(()),
    }
}

pub fn print_error(error: &Error) {
    let style = style_of(&io::stderr());
    let line = |tone, label, text: &str| {
        format!("{} {}\n", style.paint(tone, label), style.paint(Tone::Plain, &sensitive::mask(text)))
    };
    let text = line(Tone::Bad, "error:", &error.to_string()) + &line(Tone::Strong, " help:", error.help());
    // There is nowhere left to report a failure of stderr.
    let _ = io::stderr().write_all(text.as_bytes());
}

fn style_of(stream: &impl IsTerminal) -> Style {
    Style { colour: stream.is_terminal() && std::env::var_os("NO_COLOR").is_none(), ..Style::PLAIN }
}
