mod baseline;
mod policy;
mod properties;
mod report;
mod rubric;
mod runs;
mod safety;
mod statistics;
#[path = "../support/mod.rs"]
mod support;
mod tags;
