//! Finds prompt files by convention.

use std::path::{Path, PathBuf};

use crate::error::Result;

/// The files under `folder` that may hold prompts, in order. `Err` if a part of it cannot be listed.
/// With `by_convention`, only where prompts are usually kept; otherwise every file of a readable type.
pub fn walk(_folder: &Path, _by_convention: bool) -> Result<Vec<PathBuf>> {
    Ok(Vec::new())
}

/// Whether `walk` would give this path by convention. It is relative to the project's root.
pub fn is_candidate(_path: &Path) -> bool {
    true
}
