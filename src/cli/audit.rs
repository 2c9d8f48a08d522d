use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<bool> {
        Err(Error::new("this command is not built yet", "Use `promptflow check`."))
    }
}
