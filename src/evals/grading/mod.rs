//! Applies the cases' assertions to recorded outputs.

mod assertions;
mod earlier;
mod inputs;
mod marking;
mod number;
pub(super) mod outputs;
mod plan;
mod results;
mod schema;

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use jiff::{SignedDuration, Timestamp};
pub use marking::Marked;

use self::assertions::quoted;
use self::earlier::EarlierGrading;
use self::inputs::Fit;
use self::outputs::{Output, Outputs};
use self::plan::{FULL_POINTS, Plan};
use super::agreement::Answers;
use super::cases::{Case, CaseFile};
use super::input::ResultFile;
use super::response::Response;
use super::sheet::cells::label;
use super::{Verdict, case_id};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::{disk, message, sensitive};

/// A date this close to the time of its file adds nothing to it.
const RECENT: SignedDuration = SignedDuration::from_hours(48);

/// What the command line and the suite add to the files.
#[derive(Debug, Clone, Default)]
pub struct GradeOptions {
    pub model: Option<String>,
    pub started: Option<Timestamp>,
    /// The text encoding of CSV files.
    pub encoding: Option<String>,
    /// The tab and the column that hold the outputs.
    pub sheet: Option<String>,
    pub column: Option<String>,
    /// Whether to leave out the outputs of ids that the cases lack.
    pub skip_unknown: bool,
    /// Where the outputs lie in their repository.
    pub kept_at: Option<String>,
    /// The file that the results will replace.
    pub earlier_results: Option<PathBuf>,
    pub rubric: Option<Rubric>,
}

/// The axes that are graded, and the top grade on each.
#[derive(Debug, Clone)]
pub struct Rubric {
    pub axes: Vec<String>,
    pub max: u32,
    /// The axis that the gate works out from the outputs.
    pub reproducibility: Option<usize>,
}

pub struct Graded {
    /// With a case that has nothing to check for each id that only the outputs have.
    pub cases: CaseFile,
    pub trials: Vec<GradedOutput>,
    pub unknown: IndexSet<String>,
    pub model: Option<String>,
    pub started: Timestamp,
    /// Whether that is only the time of the outputs' file.
    pub is_undated: bool,
    /// Whether it comes from a column such as `date`.
    pub is_date_guessed: bool,
    pub settings: GradeOptions,
}

pub struct GradedOutput {
    /// An index into the cases.
    case: usize,
    pub output: Output,
    /// Which of the case's repeats it is.
    pub run: String,
    pub marked: Marked,
    /// Equal for repeats that agree.
    answer: Option<u64>,
    /// Whether it was made for another input than the case has now.
    is_stale: bool,
}

pub fn grade(cases: &Path, outputs: &Path, settings: GradeOptions) -> Result<Graded> {
    let mut file = CaseFile::load_encoded(cases, settings.encoding.as_deref())?;
    let plans = Plan::all(&file, settings.rubric.as_ref()).map_err(|error| error.in_file(disk::slashed(cases)))?;
    let in_outputs = |error: Error| error.in_file(disk::slashed(outputs));
    refuse_alike_when_masked(&file).map_err(|error| error.in_file(disk::slashed(cases)))?;
    let mut recorded =
        ResultFile::open(outputs).and_then(|file| outputs::read(&file, &settings)).map_err(in_outputs)?;
    place_controls(&plans, &mut recorded.rows);
    let models: IndexSet<&String> = recorded.rows.iter().flat_map(|output| &output.model).collect();
    if let Some(named) = &settings.model
        && let Some(saved) = models.iter().find(|saved| !may_be_model(saved, named))
    {
        let cause = message!("grade-other-model", saved = quoted(saved), named = quoted(named));
        return Err(in_outputs(Error::new(cause, message!("grade-other-model-help"))));
    }
    let model = settings.model.clone().or(models.first().filter(|_| models.len() == 1).map(|model| (*model).clone()));
    let timed = settings.started.or(recorded.rows.iter().filter_map(|output| output.time).min());
    // Beside the cases a date may be their own, and a day without its hour would make new outputs look old.
    let long_ago = written_at(outputs).checked_sub(RECENT).ok().filter(|_| timed.is_none() && cases != outputs);
    let dated = recorded.rows.iter().filter_map(|output| output.date).min().filter(|date| Some(*date) < long_ago);
    let started = timed.or(dated);
    let replaced = settings.earlier_results.as_deref();
    let is_rewritten = replaced.is_some_and(|results| written_at(results) <= written_at(outputs));
    let earlier = replaced.and_then(EarlierGrading::read);
    if let Some(results) = replaced.filter(|_| earlier.as_ref().is_some_and(|earlier| earlier.is_of_other_cases(&file)))
    {
        let error = Error::new(message!("grade-other-results"), message!("grade-other-results-help"));
        return Err(error.in_file(disk::slashed(results)));
    }
    let earlier = earlier.filter(|_| settings.started.is_none());
    let continued = || earlier.as_ref()?.start_of(&recorded.rows, is_rewritten);
    let (is_undated, started) = (started.is_none(), started.or_else(continued).unwrap_or_else(|| written_at(outputs)));
    earlier.inspect(|earlier| earlier.recall_inputs(&mut recorded.rows, started));
    let (trials, unknown) = mark_all(&plans, recorded, settings.skip_unknown, cases).map_err(in_outputs)?;
    file.cases.extend(unknown.iter().map(|id| Case { id: id.clone(), ..Case::default() }));
    Ok(Graded { cases: file, trials, unknown, model, started, is_undated, is_date_guessed: dated.is_some(), settings })
}

fn case_index(plans: &IndexMap<&str, Plan>, output: &Output) -> Option<usize> {
    plans.get_index_of(&*output.case).or_else(|| plans.get_index_of(&*label(&output.case)))
}

/// A control is written by hand, so one that names none of the models that answered counts for each.
fn place_controls(plans: &IndexMap<&str, Plan>, outputs: &mut Vec<Output>) {
    let is_control = |output: &Output| case_index(plans, output).is_some_and(|case| plans[case].case.control);
    let answers = outputs.iter().filter(|output| !is_control(output));
    let variants: IndexSet<String> = answers.map(|output| output.variant.clone()).collect();
    let is_loose = |it: &mut Output| !variants.is_empty() && !variants.contains(&it.variant) && is_control(it);
    for control in Vec::from_iter(outputs.extract_if(.., is_loose)) {
        outputs.extend(variants.iter().map(|it| Output { variant: it.clone(), model: None, ..control.clone() }));
    }
}

/// Results hold ids masked, and two that then read the same would be taken for repeats of one case.
fn refuse_alike_when_masked(file: &CaseFile) -> Result<()> {
    let mut stored = IndexSet::new();
    match file.cases.iter().find(|case| !stored.insert(sensitive::mask(&case.id))) {
        Some(case) => {
            Err(Error::new(message!("grade-masked-id", id = quoted(&case.id)), message!("grade-masked-id-help")))
        }
        None => Ok(()),
    }
}

/// An API answers with one version of the model that it was asked for, and either name may start with a provider's.
fn may_be_model(saved: &str, named: &str) -> bool {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let [(saved, saved_version), (named, named_version)] = [saved, named].map(|model| {
        let model = model.to_lowercase();
        let parts: Vec<&str> = model.split(|c: char| !c.is_alphanumeric()).collect();
        let starts_version = |part: &&str| ["latest", "preview"].contains(part) || part.len() > 2 && is_number(part);
        let (name, version) = parts.split_at(parts.iter().position(starts_version).unwrap_or(parts.len()));
        (name.concat(), version.iter().copied().filter(|part| is_number(part)).collect::<String>())
    });
    (saved.ends_with(&named) || named.ends_with(&saved))
        && (saved_version.starts_with(&named_version) || named_version.starts_with(&saved_version))
}

/// The outputs are at least as old as their file.
fn written_at(outputs: &Path) -> Timestamp {
    let file = outputs.metadata().ok().filter(std::fs::Metadata::is_file);
    let written = file.and_then(|file| Timestamp::try_from(file.modified().ok()?).ok());
    written.map_or_else(Timestamp::now, |written| written.min(Timestamp::now()))
}

fn mark_all(
    plans: &IndexMap<&str, Plan>,
    outputs: Outputs,
    skip_unknown: bool,
    cases: &Path,
) -> Result<(Vec<GradedOutput>, IndexSet<String>)> {
    let index_of = |output: &Output| case_index(plans, output);
    if !outputs.rows.is_empty() && outputs.rows.iter().all(|output| index_of(output).is_none()) {
        return Err(Error::new(
            message!("grade-no-known-case"),
            message!("grade-no-known-case-help", cases = disk::slashed(cases)),
        ));
    }
    let is_reference = |output: &Output| index_of(output).is_none_or(|case| plans[case].case.expected == output.text);
    if let Some(column) = outputs.doubtful.filter(|_| outputs.rows.iter().all(is_reference)) {
        return Err(Error::new(message!("grade-gold-column", column), message!("grade-name-column")));
    }
    let fit_of = |output: &Output| index_of(output).map_or(Fit::Unknown, |case| Fit::of(plans[case].case, output));
    // Where other outputs have their input word for word, one that has more is from before the input was cut.
    let is_verbatim = outputs.rows.iter().any(|output| fit_of(output) == Fit::Same);
    let (mut trials, mut unknown, mut answers) = (Vec::new(), IndexSet::new(), Answers::default());
    let mut repeats: IndexMap<String, IndexMap<usize, usize>> = IndexMap::new();
    let mut add = |case: usize, output: Output, number: usize| {
        let fit = fit_of(&output);
        let is_stale = fit == Fit::Other || fit == Fit::Within && is_verbatim;
        let response = output.text.as_deref().filter(|_| !is_stale).map(Response::new);
        let (marked, answer) = match (plans.get_index(case), &response) {
            (None, _) => (Marked::without_verdict(Verdict::Unscored, message!("grade-unknown-case")), None),
            (Some((id, plan)), Some(response)) => {
                let marked = plan.mark(response);
                let is_right =
                    marked.verdict == Verdict::Passed && plan.checks.iter().any(|check| check.test.checks_content());
                (marked, Some(answers.signature(case_id(id), response.answer(), &plan.case.required, is_right)))
            }
            (Some((_, plan)), None) => {
                let reason = match &output.error {
                    Some(text) => message!("grade-plain", text),
                    None if is_stale => message!("grade-earlier-input", input = quoted(&output.input.join(" / "))),
                    None => message!("grade-no-output-recorded"),
                };
                let axes = plan.axes().map(|axis| (axis.clone(), Default::default())).collect();
                (Marked { axes, ..Marked::without_verdict(Verdict::Errored, reason) }, None)
            }
        };
        trials.push(GradedOutput {
            case,
            run: output.run.clone().unwrap_or(number.to_string()),
            output,
            marked,
            answer,
            is_stale,
        });
    };
    for output in outputs.rows {
        let case = match index_of(&output) {
            // A control that holds its own broken output is graded on that alone.
            Some(case) if plans[case].case.output.is_some() => continue,
            Some(case) => case,
            None if skip_unknown => continue,
            None => plans.len() + unknown.insert_full(output.case.clone()).0,
        };
        let number = repeats.entry(output.variant.clone()).or_default().entry(case).or_default();
        *number += 1;
        add(case, output, *number);
    }
    if repeats.is_empty() {
        repeats.insert(String::new(), IndexMap::new());
    }
    // A case with no output is an error on each variant that lacks it.
    for (variant, seen) in &repeats {
        for case in (0..plans.len()).filter(|case| !seen.contains_key(case)) {
            let text = plans[case].case.output.clone();
            add(case, Output { variant: variant.clone(), is_absent: text.is_none(), text, ..Output::default() }, 1);
        }
    }
    Ok((trials, unknown))
}

impl Graded {
    pub fn case_of(&self, trial: &GradedOutput) -> &Case {
        &self.cases.cases[trial.case]
    }

    /// Without the negative controls.
    pub fn counted(&self) -> impl Iterator<Item = &GradedOutput> + Clone {
        self.trials.iter().filter(|trial| !self.case_of(trial).control)
    }

    /// In the order of the cases, and then as they were recorded.
    pub fn by_case(&self) -> Vec<&GradedOutput> {
        let mut trials: Vec<_> = self.trials.iter().collect();
        trials.order_by_key(|trial| trial.case);
        trials
    }

    /// For each case that was run more than once, whether it always gave the same answer.
    pub fn consistency(&self) -> impl Iterator<Item = bool> {
        let mut answers: IndexMap<_, Vec<_>> = IndexMap::new();
        self.counted()
            .for_each(|trial| answers.entry((trial.case, &trial.output.variant)).or_default().push(trial.answer));
        let repeated = answers.into_values().filter(|answers| answers.len() > 1);
        repeated.map(|answers| answers.iter().all(|answer| answer.is_some() && *answer == answers[0]))
    }

    /// The machine's grade on the rubric's scale.
    pub fn grade_on(&self, trial: &GradedOutput, axis: &str) -> Option<u32> {
        let max = self.settings.rubric.as_ref().map_or(FULL_POINTS.into(), |rubric| rubric.max);
        Some(u32::from(trial.marked.axes.get(axis)?.points()?) * max / u32::from(FULL_POINTS))
    }
}
