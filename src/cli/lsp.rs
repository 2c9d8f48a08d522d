use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::lsp;

#[derive(clap::Args)]
#[command(after_help = "An editor starts this command, and speaks to it on stdin and stdout. See docs/editors.md.")]
pub struct Args {
    /// The config to use [default: the promptflow.yaml nearest to each file]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Changes nothing. VS Code's client library passes it
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        lsp::serve(self.config)
            .map_err(|error| Error::new(format!("the editor cannot be reached: {error}"), "Restart the editor."))
    }
}
