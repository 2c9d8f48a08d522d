//! Refuses a pattern of the config that matches nothing, since what it was meant for would go unchecked.

use std::path::{Path, PathBuf};

use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::lint::{Level, Override, OwnRule};
use crate::message;
use crate::snapshot::Snapshot;
use crate::text::edits_within;

/// Refuses a pattern that starts at a path which is absent, where a similar one exists. It is quick, so every run does it.
pub fn refuse_misspelt(project: &Project, snapshot: &Snapshot) -> Result<()> {
    let settings = &project.config.check;
    let of_overrides = settings.overrides.iter().flat_map(|entry| entry.paths.patterns());
    for pattern in settings.include.patterns().iter().chain(of_overrides) {
        if let Some(error) = misspelt(project, snapshot, pattern) {
            return Err(project.blame(error, pattern));
        }
    }
    Ok(())
}

/// For a run over the whole project. `found` are the files that `include` or the conventions gave.
pub fn refuse_idle(project: &Project, snapshot: &Snapshot, found: &[PathBuf]) -> Result<()> {
    let settings = &project.config.check;
    let matches = |pattern: &str, files: &[PathBuf]| {
        Globs::new([pattern]).is_ok_and(|one| files.iter().any(|file| one.matches(&project.relative(file))))
    };
    let idle_include = settings.include.patterns().iter().find(|pattern| !matches(pattern, found));
    let strict = settings.overrides.iter().filter(|entry| may_tighten(project, entry));
    let mut of_overrides = strict.flat_map(|entry| entry.paths.patterns());
    let idle = idle_include.or_else(|| of_overrides.find(|it| !matches(it, found) && !matches(it, snapshot.files())));
    idle.map_or(Ok(()), |pattern| {
        Err(project.blame(Error::new(message!("config-idle-pattern", pattern), message!("config-idle-help")), pattern))
    })
}

/// As `refuse_misspelt`, for the `paths` of the team's own rules, which are in the order of the config.
/// Several projects can share a rule, so a pattern that only matches nothing is no fault.
pub fn refuse_misspelt_rules(project: &Project, snapshot: &Snapshot, rules: &[OwnRule]) -> Result<()> {
    for (rule, file) in rules.iter().zip(&project.config.check.own_rules) {
        for pattern in rule.paths.patterns() {
            if let Some(error) = misspelt(project, snapshot, pattern) {
                return Err(error.in_file(disk::slashed(&project.resolve(file))));
            }
        }
    }
    Ok(())
}

fn misspelt(project: &Project, snapshot: &Snapshot, pattern: &str) -> Option<Error> {
    let likely = respelt(project, snapshot, pattern)?;
    Some(Error::new(message!("config-idle-pattern", pattern), message!("config-misspelt-help", likely)))
}

/// An override that only allows more can fail a prompt by matching nothing, but never pass one.
fn may_tighten(project: &Project, entry: &Override) -> bool {
    let usual = project.config.check.policy_for(Path::new(""));
    entry.min_score.is_some_and(|least| least > usual.min_score)
        || entry.max_tokens.is_some_and(|most| usual.max_tokens.is_none_or(|usual| most < usual))
        || entry.rules.values().any(|level| *level > Level::Info)
        || entry.format.is_some()
        || entry.engine.is_some()
        || entry.kind.is_some()
}

/// The pattern with its first absent name replaced by a like one from the same folder.
fn respelt(project: &Project, snapshot: &Snapshot, pattern: &str) -> Option<String> {
    let mut parts: Vec<&str> = pattern.split('/').collect();
    let path_of = |parts: &[&str]| project.resolve(parts.join("/"));
    let fixed = parts.iter().take_while(|part| !disk::is_glob(part)).count();
    let absent = (0..fixed).find(|&index| !snapshot.exists(&path_of(&parts[..=index])))?;
    let folder = snapshot.absolute(&path_of(&parts[..absent]));
    let inside =
        snapshot.files_in(&folder).into_iter().map(|file| disk::relative_to(&snapshot.absolute(file), &folder));
    let mut names: Vec<String> = inside.filter_map(|path| Some(path.iter().next()?.to_str()?.to_owned())).collect();
    names.dedup();
    let letters = |name: &str| name.to_lowercase().replace('_', "-");
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let wrong = parts[absent];
    // `v3` beside `v2`, or `ja` beside `js`, is no slip.
    let allowed = wrong.chars().count().min(10) / 5;
    let is_like = |name: &&String| {
        digits(name) == digits(wrong) && edits_within(&letters(name), &letters(wrong), allowed).is_some()
    };
    parts[absent] = names.iter().find(is_like)?;
    Some(parts.join("/"))
}
