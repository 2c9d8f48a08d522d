//! Policy over cases: thresholds, safety, rubrics, baselines and their statistics.

mod figures;
mod outcome;
pub mod statistics;
mod suite;

pub use figures::{figure, percent};
pub use outcome::*;
pub use suite::*;
