use std::path::PathBuf;

use super::output::ReportArgs;
use crate::error::Result;
use crate::report::Report;
use crate::run::check::{Checker, Flags, targets};
use crate::tokens::Tokenizer;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, quoted globs, or - for stdin [default: the project's prompts]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    report: ReportArgs,
}

/// The flags of every command that lints.
#[derive(clap::Args)]
pub struct LimitArgs {
    /// Fail a prompt that scores less [default: 70]
    #[arg(long, value_name = "0-100", value_parser = clap::value_parser!(u8).range(..=100))]
    min_score: Option<u8>,
    /// Fail a prompt with more tokens
    #[arg(long, value_name = "COUNT")]
    max_tokens: Option<usize>,
    /// The encoding that tokens are counted in [default: o200k_base]
    #[arg(long, value_enum)]
    tokenizer: Option<Tokenizer>,
}

impl LimitArgs {
    pub fn flags(&self, _report: &ReportArgs) -> Flags {
        Flags { min_score: self.min_score, max_tokens: self.max_tokens, tokenizer: self.tokenizer, sections: false }
    }
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let project = self.report.project()?;
        let check = Checker::new(&project, self.limits.flags(&self.report))?.check(&targets(&project, &self.paths)?)?;
        self.report.deliver(&Report { check: Some(check), ..Report::default() })
    }
}
