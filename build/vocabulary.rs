//! The tokenizers' tables.

use std::path::Path;

use crate::Result;

pub fn write(_out: &Path) -> Result<()> {
    Ok(())
}
