//! Rules about lists, tags, fences, examples and what refers to them.

use crate::lint::context::Check;

pub const CHECKS: &[(&str, Check)] = &[];
