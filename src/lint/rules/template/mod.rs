//! Rules about variables, template syntax and the file around the prompt.

use crate::lint::context::Check;

pub const CHECKS: &[(&str, Check)] = &[];
