//! Reads the results of eval tools into one model, and grades recorded outputs.

mod agreement;
pub mod cases;
mod collector;
mod files;
mod grades;
pub mod grading;
mod identity;
mod input;
mod mapped;
mod model;
mod options;
mod response;
pub mod roster;
pub mod safety;
pub mod sheet;
pub mod tags;
mod tools;
mod values;

pub use files::{is_results_name, read};
pub use grades::likely_bound;
pub use input::{content_hash, no_scratch_space};
pub use mapped::is_verdict_name;
pub use model::*;
pub use options::{Columns, ReadOptions, RubricLayout};
pub use tools::promptfoo::test_case as promptfoo_test;

pub(crate) use values::shell_word;
