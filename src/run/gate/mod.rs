//! Judges eval results.
