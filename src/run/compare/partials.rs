//! Fails a prompt whose partial a change takes away, since its template no longer renders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::lint::change::{Reach, Versions};
use crate::lint::{FileReport, Level};
use crate::prompt::includes_of;
use crate::run::check::Checker;
use crate::run::sent;
use crate::text;

const RULE: &str = "broken-link";

/// For each file, the name of an include that led to a file before the change, and does no longer.
pub fn lost(then: &Checker, now: &Checker, versions: &mut [Versions]) -> BTreeMap<String, String> {
    let mut including: Vec<&mut Versions> =
        versions.iter_mut().filter(|it| !it.before.includes.is_empty() && is_checked(now, &it.after)).collect();
    let read = |checker: &Checker, paths: Vec<PathBuf>| sent::prompts(checker.project, &checker.snapshot, &paths);
    let before = read(then, including.iter().map(|it| (&it.before.path).into()).collect()).unwrap_or_default();
    let after = read(now, including.iter().map(|it| (&it.after.path).into()).collect()).unwrap_or_default();
    let includes = |checker: &Checker, sent: &sent::Sent, path: &str| {
        let Some(file) = sent.file(&checker.snapshot.key(Path::new(path))) else { return Vec::new() };
        let partials = sent.partials_of(file);
        let files = partials.iter().filter_map(|(path, _)| sent.file(path)).chain([file]);
        files.flat_map(|it| includes_of(&it.path, &it.parsed, &checker.snapshot)).collect()
    };
    let mut lost = BTreeMap::new();
    for it in &mut including {
        let earlier = BTreeMap::from_iter(includes(then, &before, &it.before.path));
        let broken = includes(now, &after, &it.after.path).into_iter().find(|(name, now)| {
            let Some(then) = earlier.get(name).filter(|then| now.is_needed && !then.files.is_empty()) else {
                return false;
            };
            // A partial may move to any folder that code registers, but a namesake of another kind is not it.
            !now.files.iter().any(|file| file.extension() == then.files[0].extension())
                || now.is_missing && !then.is_missing
        });
        if let Some((name, _)) = broken {
            it.reach = Reach::Whole;
            lost.insert(it.after.path.clone(), name);
        }
    }
    lost
}

/// A partial that code registers cannot be seen, so the rule can be silenced for it.
fn is_checked(checker: &Checker, file: &FileReport) -> bool {
    let policy = checker.project.config.check.policy_for(&checker.project.relative(Path::new(&file.path)));
    !file.prompts.is_empty()
        && policy.rules.get(RULE) != Some(&Level::Off)
        && !file.prompts.iter().flat_map(|prompt| &prompt.suppressed).any(|it| it.finding.rule == RULE)
}

pub fn fail(files: &mut [FileReport], lost: &BTreeMap<String, String>) {
    for file in files {
        let (Some(name), Some(prompt)) = (lost.get(&file.path), file.prompts.first_mut()) else { continue };
        prompt.failures.push(text!("lint-fails-lost-partial", name = name.as_str()));
        prompt.passed = false;
        prompt.change.iter_mut().for_each(|change| change.tolerated = false);
    }
}
