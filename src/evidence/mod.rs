//! What needs both prompts and results, or the past: history, staleness, leakage and the audit.
