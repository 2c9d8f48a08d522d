mod approvals;
mod artifacts;
mod comment;
mod events;
mod github;
mod runner;
#[path = "../compare/samples.rs"]
mod samples;
mod suites;
#[path = "../support/mod.rs"]
mod support;
mod world;
