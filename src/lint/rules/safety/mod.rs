//! Rules about secrets, personal data and hidden or hostile text.

use crate::lint::context::Check;

pub const CHECKS: &[(&str, Check)] = &[];
