//! The layout of a text, and the rules that stand on it.

mod layout;
#[path = "../support/mod.rs"]
mod support;
