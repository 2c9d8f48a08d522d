//! Policy over cases: thresholds, safety, rubrics, baselines and their statistics.
//!
//! A [`Tally`] folds trials into [`Results`]. [`Rulings`] decide each case under a [`Suite`], and judge the run.

mod answers;
mod baseline;
mod checks;
mod failures;
mod figures;
mod grounds;
mod judge;
mod measures;
mod models;
mod names;
mod notes;
mod outcome;
mod results;
mod rubric;
mod ruling;
pub mod statistics;
mod suite;
mod tally;
mod usage;

pub use answers::{Answer, Answers, FlakyCase, Status, Transcript, TranscriptRef};
pub use baseline::{Baseline, pair, sign_flip_p_value};
pub use figures::{figure, listed, percent, shown};
pub use grounds::Ground;
pub use models::{is_same_model, is_version_of};
pub use names::{Entries, Lookup, function_of, parameter_of};
pub use outcome::*;
pub use results::{AssertionChange, Case, Faults, Marks, Results, Scores, Trials, Variant, note_input, short_hash};
pub use ruling::{Danger, Ruling, Rulings, Standing, mentioned};
pub use suite::*;
pub use tally::Tally;
