//! Rules about what the sentences say.

mod contradiction;
mod duplicate_instruction;
mod filler;
mod missing_goal;
mod missing_output_format;
mod pairs;
mod pressure_wording;
mod said;
mod unquantified_size;
mod vague_wording;

use super::is_embedded;
use crate::lint::context::{Check, Context};

pub const CHECKS: &[(&str, Check)] = &[
    ("contradiction", Check::Prompt(contradiction::check)),
    ("duplicate-instruction", Check::Prompt(duplicate_instruction::check)),
    ("filler", Check::Prompt(filler::check)),
    ("missing-goal", Check::Prompt(missing_goal::check)),
    ("missing-output-format", Check::Prompt(missing_output_format::check)),
    ("pressure-wording", Check::Prompt(pressure_wording::check)),
    ("unquantified-size", Check::Prompt(unquantified_size::check)),
    ("vague-wording", Check::Prompt(vague_wording::check)),
];

/// Whether the prompt is small and stands alone, so that a rule sees all that the model is told.
fn is_in_full_view(context: &Context) -> bool {
    !is_embedded(context) && said::is_terse(context.prompt)
}
