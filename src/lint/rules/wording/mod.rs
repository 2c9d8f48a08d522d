//! Rules about what the sentences say.

use crate::lint::context::Check;

pub const CHECKS: &[(&str, Check)] = &[];
