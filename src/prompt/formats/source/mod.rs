//! Prompts inside programs.

pub mod python;
pub mod typescript;
