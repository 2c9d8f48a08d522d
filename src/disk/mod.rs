//! Files on disk: reading within a limit, writing atomically, and naming paths.

mod globs;
mod io;
mod paths;

pub use globs::{Globs, expand_glob, is_glob};
pub use io::{read, read_text, unreadable, write_atomically};
pub use paths::{normalize, relative_to, slashed};
