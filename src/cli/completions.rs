use clap::CommandFactory;
use clap_complete::Shell;

use super::output::{Content, emit};
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  promptflow completions bash > ~/.local/share/bash-completion/completions/promptflow
  promptflow completions fish > ~/.config/fish/completions/promptflow.fish
  source <(promptflow completions zsh)";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that the script is for
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        // The generator panics if it cannot write, as into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "promptflow", &mut script);
        emit(None, Content::Data, |_, out| out.write_all(&script)).map(|()| true)
    }
}
