#[path = "../support/mod.rs"]
mod support;

mod formats;
mod hostile;
mod markdown;
mod sample;
