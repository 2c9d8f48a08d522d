//! Rules over the prompt model, the score, and fixes.

mod context;
mod defect;
mod engine;
mod outcome;
mod rule;
mod rules;
mod score;
mod settings;

pub use defect::{Edit, Fix, Safety};
pub use engine::{Source, lint};
pub use outcome::*;
pub use rule::{Dimension, Rule, Severity, built_in_rules};
pub use score::{Dimensions, Tally};
pub use settings::{Level, Policy, Settings};
