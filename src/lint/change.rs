//! How prompts differ from their earlier versions.
