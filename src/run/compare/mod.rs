//! Judges prompts against an earlier version.
