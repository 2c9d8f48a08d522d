#[path = "../support/mod.rs"]
mod support;

mod comment;
mod formats;
mod hostile;
mod markdown;
mod sample;
