mod archives;
mod cut_short;
mod doubts;
mod graders;
mod home_made;
mod inspect;
mod json_stream;
mod junit;
mod own_format;
mod promptfoo;
mod sheets;
mod tables;
mod tools;
mod unrun;

use std::io::{Cursor, Write};

use crate::support::Sandbox;
use promptflow::error::Result;
use promptflow::evals::{self, ReadOptions, Run, Trial, Verdict};
use serde_json::Value;

const HEADER: &str = r#"{"promptflow": 1, "started": "2027-01-02T09:00:00Z"}"#;

#[derive(Debug)]
struct Read {
    trials: Vec<Trial>,
    runs: Vec<Run>,
}

impl Read {
    fn verdicts(&self) -> Vec<Verdict> {
        self.trials.iter().map(|trial| trial.verdict).collect()
    }

    fn cases(&self) -> usize {
        self.trials.iter().map(|trial| (trial.case, &trial.variant)).collect::<std::collections::HashSet<_>>().len()
    }
}

fn read_files(files: &[&[u8]], options: &ReadOptions) -> Result<Read> {
    let (sandbox, mut trials) = (Sandbox::new(), Vec::new());
    let write = |(index, content)| {
        sandbox.write(&format!("file{index}"), content);
        sandbox.path().join(format!("file{index}"))
    };
    let paths: Vec<_> = files.iter().enumerate().map(write).collect();
    let runs = evals::read(&paths, options, &mut |trial| trials.push(trial))?;
    Ok(Read { trials, runs })
}

fn read(content: impl AsRef<[u8]>) -> Read {
    read_files(&[content.as_ref()], &ReadOptions { keep_text: true, ..ReadOptions::default() }).unwrap()
}

/// The error, from its line on.
fn refusal_under(options: &ReadOptions, content: impl AsRef<[u8]>) -> String {
    let error = read_files(&[content.as_ref()], options).unwrap_err();
    format!("{} | {}", error.to_string().split_once("file0").unwrap().1, error.help())
}

fn refusal(content: impl AsRef<[u8]>) -> String {
    refusal_under(&ReadOptions::default(), content)
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(crate::support::fixture("results/tools").join(name)).unwrap()
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
