//! Joins the rows that grade the same output, so that a machine's, a model's and people's grades make one rubric.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::headings::Heading;
use super::repeats::Repeats;
use crate::error::{Error, Result};
use crate::evals::values::{brief, folded, short_name};
use crate::evals::{Grading, Judgment, RubricLayout, Run, Trial, Verdict};
use crate::message;

/// The tags by which `grade` says which run an output is, and on which axes alone it fell short.
pub const RUN_TAG: &str = "run";
pub const SHORT_TAG: &str = "points_off";

/// A case on one variant. A negative control is apart from the case that it breaks.
type Subject = (u128, String, bool);

/// `read` streams the trials of the files. The joined trials go to `sink`.
pub fn join(
    layout: &RubricLayout,
    sink: &mut dyn FnMut(Trial),
    read: impl FnOnce(&mut (dyn FnMut(Trial) + Send)) -> Result<Vec<Run>>,
) -> Result<Vec<Run>> {
    let mut trials = Vec::new();
    let mut runs = read(&mut |trial| trials.push(trial))?;
    let mut axes_of_file = vec![vec![false; layout.axes.len()]; runs.len()];
    let axes_of = |trial: &Trial| {
        layout.axes.iter().map(|axis| trial.scores.iter().any(|score| score.name == *axis)).collect::<Vec<_>>()
    };
    for trial in &trials {
        axes_of_file[trial.file as usize].iter_mut().zip(axes_of(trial)).for_each(|(has, found)| *has |= found);
    }
    refuse_missing_axis(layout, &trials, &runs, &axes_of_file)?;
    name_variants(&mut trials);
    respell_ids(&mut trials, &mut runs);
    mark_controls(&mut trials);
    // Rows from one grader on the same axes are repeats. The nth of one grader is the nth of another.
    let mut seen: FxHashMap<_, usize> = FxHashMap::default();
    let mut outputs: IndexMap<(Subject, String, usize), Vec<Trial>> = IndexMap::new();
    let mut repeats = Repeats::default();
    for mut trial in trials {
        let axes = if trial.grading.is_some() { axes_of(&trial) } else { axes_of_file[trial.file as usize].clone() };
        leave_to_rubric(&mut trial, layout);
        let (subject, run) = ((trial.case, trial.variant.clone(), trial.control), run_of(&trial));
        if let Some(number) = run.as_ref().and_then(|run| run.parse().ok()).filter(|_| !trial.control) {
            repeats.add(&trial, number);
        }
        let earlier = seen.entry((subject.clone(), run.clone(), grader(&trial).to_owned(), axes)).or_default();
        let is_numbered = run.is_some();
        let (run, copy) = run.map_or(((*earlier + 1).to_string(), 0), |run| (run, *earlier));
        *earlier += 1;
        let same = outputs.entry((subject, run.clone(), copy)).or_default();
        let agrees = |other: &Trial| other.output_hash.zip(trial.output_hash).is_none_or(|(one, other)| one == other);
        match same.iter().position(agrees) {
            Some(other) => merge(&mut same[other], trial, &runs),
            None if is_numbered && !same.is_empty() => {
                let (case, other) = (if trial.holdout { "*" } else { &trial.name }, &runs[same[0].file as usize].path);
                let cause = message!("sheet-other-output", case = short_name(case), run, other);
                return Err(
                    Error::new(cause, message!("sheet-other-output-help")).in_file(&runs[trial.file as usize].path)
                );
            }
            None => same.push(trial),
        }
    }
    repeats.mark_gap(&mut runs);
    outputs.into_values().flatten().for_each(sink);
    Ok(runs)
}

fn refuse_missing_axis(
    layout: &RubricLayout,
    trials: &[Trial],
    runs: &[Run],
    axes_of_file: &[Vec<bool>],
) -> Result<()> {
    let Some(sheet) = trials.iter().find(|trial| trial.grading.is_some()) else { return Ok(()) };
    let mut axes = layout.axes.iter().enumerate().filter(|(_, axis)| !layout.optional_axes.contains(axis));
    match axes.find(|(index, _)| axes_of_file.iter().all(|has| !has[*index])) {
        Some((_, axis)) => Err(Error::new(message!("sheet-no-axis", axis), message!("sheet-no-axis-help"))
            .in_file(&runs[sheet.file as usize].path)),
        None => Ok(()),
    }
}

/// A sheet that names no model grades the only one that there is.
fn name_variants(trials: &mut [Trial]) {
    let mut named = trials.iter().map(|trial| &trial.variant).filter(|variant| !variant.is_empty());
    if let Some(only) = named.next().filter(|first| named.all(|other| other == *first)).cloned() {
        trials.iter_mut().for_each(|trial| trial.variant.clone_from(&only));
    }
}

/// A grader's sheet need not say which cases are negative controls, where another file does.
fn mark_controls(trials: &mut [Trial]) {
    let controls = || trials.iter().filter(|trial| trial.control);
    let marking: FxHashSet<u32> = controls().map(|trial| trial.file).collect();
    let mut cases: FxHashSet<u128> = controls().map(|trial| trial.case).collect();
    // A control can share its id with the case that it breaks.
    trials.iter().filter(|it| !it.control && marking.contains(&it.file)).for_each(|it| _ = cases.remove(&it.case));
    for trial in trials.iter_mut().filter(|trial| trial.grading.is_some()) {
        trial.control |= cases.contains(&trial.case);
    }
}

/// One grader's `r01` is another's `R-1`. Ids that one grader tells apart stay apart.
fn respell_ids(trials: &mut [Trial], runs: &mut [Run]) {
    let (mut own, mut usual) = (FxHashMap::default(), FxHashMap::default());
    // A tool's spelling comes first, since the roster knows the case by it.
    let of = |is_graded| trials.iter().filter(move |it| !it.name_is_input && it.grading.is_some() == is_graded);
    for trial in of(false).chain(of(true)) {
        let id = bare_id(&trial.name);
        let is_only = *own.entry((id.clone(), trial.file, grader(trial))).or_insert(trial.case) == trial.case;
        usual.entry(id).or_insert_with(|| Some((trial.case, trial.name.clone()))).take_if(|_| !is_only);
    }
    let mut moved = FxHashMap::default();
    for trial in trials.iter_mut().filter(|trial| trial.grading.is_some() && !trial.name_is_input) {
        if let Some(Some((case, name))) = usual.get(&bare_id(&trial.name)) {
            moved.insert(trial.case, *case);
            (trial.case, trial.name) = (*case, name.clone());
        }
    }
    for stated in runs.iter_mut().flat_map(|run| &mut run.stated) {
        stated.case = moved.get(&stated.case).copied().unwrap_or(stated.case);
    }
}

/// The words and numbers of an id, without their letter case, leading zeros and what joins them.
fn bare_id(id: &str) -> Vec<String> {
    let letters = Vec::from_iter(folded(id).chars());
    let words = letters.split(|c| " -_".contains(*c));
    let parts = words.flat_map(|word| word.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()));
    parts.map(|part| part.iter().skip_while(|c| **c == '0').collect()).collect()
}

fn tag(trial: &Trial, heading: Heading) -> Option<&str> {
    trial.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(heading.names()[0])).map(|(_, value)| value.as_str())
}

pub fn grader(trial: &Trial) -> &str {
    tag(trial, Heading::Grader).unwrap_or_default()
}

/// `2`, for 2回目 and "run 2" alike.
fn run_of(trial: &Trial) -> Option<String> {
    let run = trial.grading.as_ref().map_or_else(|| tag(trial, Heading::Run), |grading| grading.run.as_deref())?;
    let number = run.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>();
    Some(number.map_or(run.to_owned(), |number| number.to_string()))
}

/// `grade` fails an output that loses any point. Under a rubric that has those axes, the total and floors decide.
fn leave_to_rubric(trial: &mut Trial, layout: &RubricLayout) {
    let mut short_on = trial.tags.iter().filter(|(key, _)| key == SHORT_TAG).peekable();
    if trial.verdict == Verdict::Failed
        && short_on.peek().is_some()
        && short_on.all(|(_, axis)| layout.axes.contains(axis))
    {
        (trial.verdict, trial.hidden_failure) = (Verdict::Unjudged, Some(trial.reason.clone().unwrap_or_default()));
    }
}

fn merge(trial: &mut Trial, mut other: Trial, runs: &[Run]) {
    // An output that a machine had nothing to check on is for the others to grade.
    let severity = |trial: &Trial| match trial.verdict {
        Verdict::Unscored if trial.grading.is_none() && trial.scores.is_empty() => 0,
        Verdict::Passed => 1,
        Verdict::Unjudged => 2,
        Verdict::Skipped | Verdict::Unscored => 3,
        Verdict::Errored => 4,
        Verdict::Failed => 5,
    };
    let reasons: Vec<_> =
        [&*trial, &other].into_iter().filter(|one| severity(one) > 0).filter_map(|one| one.reason.as_deref()).collect();
    let reason = (!reasons.is_empty()).then(|| brief(&reasons.join("; ")));
    trial.verdict = if severity(&other) > severity(trial) { other.verdict } else { trial.verdict };
    trial.reason = reason;
    let judgments = [judgments(trial, runs), judgments(&mut other, runs)].concat();
    trial.grading = Some(Box::new(Grading { run: None, judgments }));
    for score in other.scores {
        match trial.scores.iter_mut().find(|known| known.name == score.name) {
            Some(known) if known.value.is_none() || score.value.is_some_and(|value| Some(value) < known.value) => {
                *known = score
            }
            Some(_) => {}
            None => trial.scores.push(score),
        }
    }
    other.tags.retain(|tag| !trial.tags.contains(tag));
    trial.tags.append(&mut other.tags);
    trial.safety_labels.append(&mut other.safety_labels);
    trial.failed_assertions.append(&mut other.failed_assertions);
    (trial.safety, trial.holdout, trial.cached) =
        (trial.safety | other.safety, trial.holdout | other.holdout, trial.cached | other.cached);
    trial.hidden_failure = trial.hidden_failure.take().or(other.hidden_failure);
    (trial.assertions, trial.format_valid) =
        (trial.assertions.or(other.assertions), trial.format_valid.or(other.format_valid));
    (trial.tokens, trial.cost, trial.latency_ms) =
        (trial.tokens.or(other.tokens), trial.cost.or(other.cost), trial.latency_ms.or(other.latency_ms));
    if trial.output_hash.is_none() && other.output_hash.is_some() {
        (trial.output_hash, trial.answer, trial.text) = (other.output_hash, other.answer, other.text);
    }
}

/// Those of a sheet's row, or else the scores of a tool, which its judge gave.
fn judgments(trial: &mut Trial, runs: &[Run]) -> Vec<Judgment> {
    let judge = runs[trial.file as usize].judges.first().filter(|_| grader(trial).is_empty());
    let grader = judge.map_or(grader(trial), String::as_str).to_owned();
    let scores = trial
        .scores
        .iter()
        .filter_map(|score| Some(Judgment { grader: grader.clone(), axis: score.name.clone(), value: score.value? }));
    trial.grading.take().map_or_else(|| scores.collect(), |grading| grading.judgments)
}
