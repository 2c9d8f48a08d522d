//! Finds prompt files, and reads every format into one model.

mod address;
pub mod discover;
pub mod document;
mod formats;
mod model;
mod neighbours;
pub mod template;

pub use formats::{Format, ReadOptions, read};
pub use model::*;
pub use neighbours::{Disk, Neighbours};
