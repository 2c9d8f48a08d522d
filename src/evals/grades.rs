//! Verdicts for the tools that give only grades.
//!
//! A 0 or a 1 is a grade, unless its metric takes other values elsewhere in the run. That is known only
//! when every file has been read, so these trials wait in a temporary file.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use serde_json::Value;
use tempfile::SpooledTempFile;

use super::input::no_scratch_space;
use super::values::{self, brief};
use super::{Score, Trial, Verdict};
use crate::error::Result;

const IN_MEMORY_BYTES: usize = 8 << 20;

pub struct Waiting {
    trials: BufWriter<SpooledTempFile>,
    continuous: HashSet<String>,
}

/// A boolean, a word for a verdict, a number or no value. `None` for any other text.
pub fn score(name: &str, value: &Value) -> Option<Score> {
    match (values::number(value), values::verdict(value)) {
        (Some(number), _) => Some(Score::new(name, Some(number))),
        (_, Some(verdict @ (Verdict::Passed | Verdict::Failed))) => {
            Some(Score::of_verdict(name, verdict == Verdict::Passed))
        }
        (_, verdict) => (verdict.is_some() || values::is_missing(value)).then(|| Score::new(name, None)),
    }
}

impl Waiting {
    pub fn new() -> Self {
        Self { trials: BufWriter::new(SpooledTempFile::new(IN_MEMORY_BYTES)), continuous: HashSet::new() }
    }

    /// The trial's first scores, this many, decide its verdict if it has none.
    pub fn add(&mut self, trial: &Trial, deciding: usize) -> Result<()> {
        let is_continuous =
            |score: &&Score| score.passed.is_none() && score.value.is_some_and(|value| value != 0.0 && value != 1.0);
        for score in trial.scores.iter().take(deciding).filter(is_continuous) {
            if !self.continuous.contains(&score.name) {
                self.continuous.insert(score.name.clone());
            }
        }
        serde_json::to_writer(&mut self.trials, &(trial, deciding)).map_err(no_scratch_space)?;
        self.trials.write_all(b"\n").map_err(no_scratch_space)
    }

    pub fn settle(self, sink: &mut dyn FnMut(Trial)) -> Result<()> {
        let mut file = self.trials.into_inner().map_err(no_scratch_space)?;
        file.rewind().map_err(no_scratch_space)?;
        for line in BufReader::new(file).lines() {
            let (mut trial, deciding) =
                serde_json::from_str(&line.map_err(no_scratch_space)?).map_err(no_scratch_space)?;
            decide(&mut trial, deciding, &self.continuous);
            sink(trial);
        }
        Ok(())
    }
}

fn decide(trial: &mut Trial, deciding: usize, continuous: &HashSet<String>) {
    let scores = &mut trial.scores[..deciding];
    for score in scores.iter_mut().filter(|score| !continuous.contains(&score.name)) {
        score.passed = score.passed.or(score.value.map(|value| value == 1.0));
    }
    if trial.verdict != Verdict::Unjudged {
        return;
    }
    let names = |wanted: fn(&Score) -> bool| {
        let names: Vec<&str> = scores.iter().filter(|score| wanted(score)).map(|score| score.name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let (verdict, reason) = match (names(|score| score.passed == Some(false)), names(|score| score.value.is_none())) {
        (Some(failed), _) => (Verdict::Failed, Some(format!("short of full marks on {failed}"))),
        (_, Some(missing)) => (Verdict::Unscored, Some(format!("no value for {missing}"))),
        _ if scores.is_empty() => (Verdict::Unscored, Some("no score".to_owned())),
        _ if scores.iter().any(|score| score.passed.is_some()) => (Verdict::Passed, None),
        _ => (Verdict::Unjudged, None),
    };
    let detail = trial.reason.take().map(|detail| format!(": {detail}")).unwrap_or_default();
    (trial.verdict, trial.reason) = (verdict, reason.map(|reason| brief(&(reason + &detail))));
}
