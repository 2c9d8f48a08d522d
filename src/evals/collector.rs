//! Where a reader puts what it finds in one file.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::grades::{GradeColumns, VariantColumns};
use super::values::add_once;
use super::{ReadOptions, Run, Score, Trial, Verdict, grades};
use crate::message;

/// Takes the trials one at a time and in order, on whichever thread read them.
pub type Sink<'a> = dyn FnMut(Trial) + Send + 'a;

pub struct Collector<'a> {
    pub run: Run,
    pub options: &'a ReadOptions,
    pub grade_columns: GradeColumns,
    pub variant_columns: VariantColumns,
    sink: &'a mut Sink<'a>,
    /// The index that its run will have.
    index: u32,
    passed: usize,
}

impl<'a> Collector<'a> {
    pub fn new(run: Run, index: u32, options: &'a ReadOptions, sink: &'a mut Sink<'a>) -> Self {
        let (grade_columns, variant_columns) = Default::default();
        Self { run, options, grade_columns, variant_columns, sink, index, passed: 0 }
    }

    pub fn keeps_text(&self) -> bool {
        self.options.keep_text
    }

    pub fn trial(&mut self, mut trial: Trial) {
        trial.file = self.index;
        self.run.trials += 1;
        if let Some(output) = trial.output_hash {
            let answer = xxh3_128_with_seed(trial.variant.as_bytes(), output ^ trial.case as u64);
            self.run.outputs = Some(self.run.outputs.unwrap_or(0).wrapping_add(answer));
        }
        // That one test's name has the word does not show that the others would.
        self.run.shows_safety |= trial.safety || trial.safety_labels.iter().any(|label| *label != trial.name);
        self.passed += usize::from(trial.verdict == Verdict::Passed);
        (self.sink)(trial);
    }

    /// A trial whose scores give its verdict, if it has none.
    pub fn graded(&mut self, trial: Trial) {
        self.graded_on_first(trial.scores.len(), trial);
    }

    pub fn graded_on_first(&mut self, scores: usize, mut trial: Trial) {
        if trial.verdict == Verdict::Unjudged {
            for name in grades::bare_numbers(&trial.scores[..scores], self.options) {
                add_once(&mut self.run.bare_numbers, Some(name.to_owned()));
            }
            self.need_safety_bounds(&trial.scores[..scores]);
            grades::decide(&mut trial, scores);
        }
        self.trial(trial);
    }

    pub fn need_safety_bounds<'s>(&mut self, scores: impl IntoIterator<Item = &'s Score>) {
        for score in scores.into_iter().filter(|score| grades::is_bare_safety(score, self.options)) {
            add_once(&mut self.run.bare_numbers, Some(score.name.clone()));
        }
    }

    pub fn not_passed(&self) -> usize {
        self.run.trials - self.passed
    }

    pub fn interrupted(&mut self, mark: impl Into<String>) {
        self.run.interrupted.get_or_insert_with(|| mark.into());
    }

    pub fn note(&mut self, note: impl Into<String>) {
        add_once(&mut self.run.notes, Some(note.into()));
    }

    /// The file is incomplete where its own totals show trials or failures that its rows lack.
    pub fn compare_totals(&mut self, trials: Option<f64>, not_passed: Option<f64>) {
        let beyond = |stated: Option<f64>, found| stated.map(|stated| stated as usize).filter(|stated| *stated > found);
        if let Some(stated) = beyond(trials, self.run.trials) {
            self.interrupted(message!("results-lacks-trials", stated, found = self.run.trials));
        } else if let Some(stated) = beyond(not_passed, self.not_passed()) {
            self.interrupted(message!("results-lacks-failures", stated, found = self.not_passed()));
        }
    }
}
