//! What the results that `grade` is about to replace know of outputs that do not say it themselves.

use std::path::Path;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outputs::Output;
use crate::evals::cases::CaseFile;
use crate::evals::{self, ReadOptions, case_id};
use crate::sensitive;

/// A case, and its output as results hold it.
type Answer = (u128, Option<String>);

pub(super) struct EarlierGrading {
    started: Timestamp,
    /// In the order of their outputs' file, each with what was asked.
    answers: Vec<(Answer, Vec<String>)>,
}

fn answer_of(output: &Output) -> Answer {
    (case_id(&output.case), output.text.as_deref().map(|text| sensitive::mask(text).into_owned()))
}

impl EarlierGrading {
    pub fn read(results: &Path) -> Option<Self> {
        let (mut answers, options) = (Vec::new(), ReadOptions { keep_text: true, ..ReadOptions::default() });
        let files = results.is_file().then(|| [results.to_owned()])?;
        let runs = evals::read(&files, &options, &mut |trial| {
            let text = trial.text.filter(|text| text.output.is_some() && !trial.control);
            answers.extend(text.map(|text| ((trial.case, text.output), text.inputs)));
        });
        Some(Self { started: runs.ok()?.first()?.started?, answers })
    }

    /// Whether they share no case with the file, and so are some other suite's results.
    pub fn is_of_other_cases(&self, file: &CaseFile) -> bool {
        let ids: FxHashSet<u128> = file.cases.iter().map(|case| case_id(&sensitive::mask(&case.id))).collect();
        !self.answers.is_empty() && !self.answers.iter().any(|((case, _), _)| ids.contains(case))
    }

    /// When the outputs were begun, if they are these or continue them. Their file's time only dates the last of them.
    ///
    /// A new run can give the same answers and have more cases. So in a file that `is_rewritten` since, only an added
    /// repeat shows it.
    pub fn start_of(&self, outputs: &[Output], is_rewritten: bool) -> Option<Timestamp> {
        let known: FxHashSet<u128> = self.answers.iter().map(|((case, _), _)| *case).collect();
        let given = outputs.iter().filter(|it| it.text.is_some() && known.contains(&case_id(&it.case)));
        let is_continued = given.clone().count() >= self.answers.len() + usize::from(is_rewritten)
            && given.zip(&self.answers).all(|(output, (answer, _))| answer_of(output) == *answer);
        (is_continued && !self.answers.is_empty()).then_some(self.started)
    }

    /// Gives the outputs the inputs that they were graded with, if they are of the same run.
    pub fn recall_inputs(&self, outputs: &mut [Output], started: Timestamp) {
        if started != self.started {
            return;
        }
        let asked: FxHashMap<&Answer, &Vec<String>> = self.answers.iter().map(|(answer, it)| (answer, it)).collect();
        for output in outputs.iter_mut().filter(|output| output.input.is_empty()) {
            output.input = asked.get(&answer_of(output)).map(|it| (*it).clone()).unwrap_or_default();
        }
    }
}
