//! What the comparison of prompts' content needs from the rest of the project: partials, and the suites.

use std::path::{Path, PathBuf};

use crate::config::Project;
use crate::lint::diff::Outline;
use crate::lint::{FileReport, PromptReport};
use crate::prompt::Medium;
use crate::run::check::Checker;
use crate::run::gate::Covered;
use crate::run::sent;
use crate::sensitive;

/// Adds to the prompts' outlines what their own text does not hold.
pub fn complete(checker: &Checker, file: &mut FileReport) {
    if let [PromptReport { outline: Some(outline), format, .. }] = &mut file.prompts[..]
        && format.medium() != Medium::Text
    {
        outline.add_sampling_settings(&file.source);
    }
    add_partials(checker, file);
}

/// A prompt is compared as it is sent, so that text which moves into a partial is not taken for removed.
fn add_partials(checker: &Checker, file: &mut FileReport) {
    let mut including =
        file.prompts.iter_mut().filter(|it| it.outline.as_ref().is_some_and(|it| it.has_includes())).peekable();
    let Some(path) = including.peek().map(|prompt| PathBuf::from(&prompt.path)) else { return };
    let Ok(sent) = sent::prompts(checker.project, &checker.snapshot, &[path]) else { return };
    let outlines = sent.files.iter().filter(|file| file.is_partial).flat_map(|file| &file.parsed.prompts);
    let outlines: Vec<Outline> =
        outlines.map(|it| Outline::of(it, &|text| sensitive::mask_alone(text).into_owned())).collect();
    for outline in including.filter_map(|prompt| prompt.outline.as_mut()) {
        outlines.iter().for_each(|partial| outline.include(partial));
    }
}

/// Marks the changed prompts that no suite is evidence for.
pub fn mark_uncovered(project: &Project, files: &mut [FileReport]) {
    let suites = || project.config.gate.iter().filter(|(_, suite)| !suite.prompts.is_empty());
    for prompt in files.iter_mut().flat_map(|file| &mut file.prompts) {
        let Some(diff) = prompt.change.as_mut().and_then(|change| change.diff.as_mut()) else { continue };
        let path = project.relative(Path::new(&prompt.path));
        let named = prompt.name.as_ref().map(|name| PathBuf::from(format!("{}#{name}", crate::disk::slashed(&path))));
        diff.uncovered = !suites().any(|(_, suite)| named.iter().chain([&path]).any(|it| suite.prompts.matches(it)));
        // Finding a suite's partials means reading its prompts, so it is done only where the answer shows.
        if diff.uncovered && diff.untested_removals().next().is_some() {
            let has_part = |covered: Covered| covered.partials.iter().any(|partial| Path::new(&partial.key) == path);
            diff.uncovered =
                !suites().any(|(name, suite)| Covered::read(project, name, suite, &[]).is_ok_and(has_part));
        }
    }
}
