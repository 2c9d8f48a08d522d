//! Bad input, and what the fuzzers have found.

mod growth;
#[path = "../support/mod.rs"]
mod support;
mod unread;
