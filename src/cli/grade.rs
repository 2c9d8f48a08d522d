use std::io;
use std::path::PathBuf;

use super::output::{Content, emit, refuse_to_replace};
use crate::error::Result;
use crate::evals::grading::Settings;
use crate::github::runner;
use crate::report::grade::summarise;
use crate::report::terminal::Style;
use crate::run::grade::grade;

#[derive(clap::Args)]
pub struct Args {
    /// The YAML file of cases and their assertions
    cases: PathBuf,
    /// A JSONL or CSV file with a `case` and an `output` in each row
    outputs: PathBuf,
    /// Write the results to this file, not to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The model that gave the outputs
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// When the outputs were made, as 2027-01-31T09:00:00Z [default: their earliest `time`, or else the file's]
    #[arg(long, value_name = "TIME")]
    started: Option<jiff::Timestamp>,
    /// The text encoding of a CSV file, such as shift_jis [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl Args {
    /// Wrong answers do not fail this command: how many are too many is for `gate` to say.
    pub fn run(self) -> Result<bool> {
        let settings = Settings { model: self.model, started: self.started, encoding: self.encoding, kept_at: None };
        self.output.iter().try_for_each(|file| refuse_to_replace(file, [&self.cases, &self.outputs]))?;
        let graded = grade(&self.cases, &self.outputs, settings)?;
        emit(self.output.as_deref(), Content::Data, |_, out| graded.write(out))?;
        // The results are written, and there is nowhere to report a failure of stderr.
        let summary = summarise(&graded.summary, self.output.as_deref(), Style::PLAIN);
        let _ = runner::inert(&mut io::stderr(), |out| out.write_all(summary.as_bytes()));
        Ok(true)
    }
}
