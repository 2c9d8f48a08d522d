//! Keeps a run in the history.
