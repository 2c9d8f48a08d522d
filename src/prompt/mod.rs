//! Finds prompt files, and reads every format into one model.

mod address;
pub mod discover;
pub mod document;
pub(crate) mod formats;
mod front_matter;
pub(crate) mod inventory;
mod model;
pub mod template;
mod usage;

pub(crate) use formats::includes::{includes_of, is_file_name, is_literal_path};
pub(crate) use formats::read_linked;
pub use formats::{Format, ReadOptions, read};
pub use front_matter::{Dialect, Flaw, FrontMatter, Handling};
pub use inventory::Inventory;
pub use model::*;
pub use usage::*;
