//! Finds prompt files by convention.

mod files;
mod folders;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use self::files::Evidence;
pub use self::files::is_about_the_project;
use self::folders::Place;
use super::address;
use crate::disk;
use crate::error::{Error, Result};

/// Code or data above this size is generated, unless its path says that it holds prompts.
pub const MAX_INCIDENTAL_BYTES: u64 = 1 << 20;

/// The files under `folder` that may hold prompts, in order. `Err` if a part of it cannot be listed.
/// With `by_convention`, only where prompts are usually kept; otherwise every file of a readable type.
pub fn walk(folder: &Path, by_convention: bool) -> Result<Vec<PathBuf>> {
    let real = dunce::canonicalize(folder).map_err(|error| disk::unreadable(folder, &error))?;
    let repository = disk::repository_root(&real);
    let above = repository.and_then(|root| real.strip_prefix(root).ok()).unwrap_or(Path::new(""));
    let start = if by_convention { Place::starting_in(above) } else { Place::CHOSEN };

    let (mut files, mut links) = (Vec::new(), Vec::new());
    // The place of each folder from `folder` down to the entry at hand.
    let mut places = vec![start];
    for entry in entries(folder, start, repository.is_some()) {
        let entry = match entry {
            Ok(entry) => entry,
            // A pattern that git would pass over too.
            Err(error) if !error.is_io() => continue,
            Err(error) => return Err(Error::new(error.to_string(), "Check the folder's permissions.")),
        };
        let Some(kind) = entry.file_type().filter(|_| entry.depth() > 0) else { continue };
        places.truncate(entry.depth());
        let (place, name) = (places[places.len() - 1], entry.file_name().to_string_lossy());
        if kind.is_dir() {
            places.push(place.enter(&name));
        } else if files::evidence(place, &name).is_some_and(|evidence| is_worth_reading(&entry, evidence)) {
            if kind.is_symlink() { &mut links } else { &mut files }.push(entry.into_path());
        }
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    links.retain(|link| {
        let Ok(target) = dunce::canonicalize(link) else { return false };
        let twin = target.strip_prefix(&real).map(|rest| folder.join(rest));
        let is_found = twin.is_ok_and(|twin| files.binary_search_by_key(&twin.as_os_str(), |f| f.as_os_str()).is_ok());
        target.starts_with(repository.unwrap_or(&real)) && target.is_file() && !is_found
    });
    files.append(&mut links);
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

/// Whether `walk` would give this path for its name alone. It is relative to the project's root.
pub fn is_candidate(path: &Path) -> bool {
    evidence(path).is_some_and(|evidence| evidence != Evidence::Template)
}

/// Whether `walk` would give this template for what it says. `file` is where it can be read.
pub fn is_prompt_template(path: &Path, file: &Path) -> bool {
    evidence(path) == Some(Evidence::Template) && speaks_to_model(file)
}

/// Whether the path is that of ordinary code or data, which holds a prompt only now and then.
pub fn is_incidental(path: &Path) -> bool {
    evidence(path) == Some(Evidence::Incidental)
}

fn evidence(path: &Path) -> Option<Evidence> {
    files::evidence(Place::ROOT.below(path.parent()?), &path.file_name()?.to_string_lossy())
}

fn entries(
    folder: &Path,
    start: Place,
    in_repository: bool,
) -> impl Iterator<Item = std::result::Result<DirEntry, ignore::Error>> {
    let mut walk = WalkBuilder::new(folder);
    // Only the ignore files that are committed count, so that every machine finds the same prompts.
    walk.standard_filters(false).git_ignore(true).parents(in_repository).require_git(in_repository);
    let top = folder.to_owned();
    disk::walk(folder, walk, move |entry| match entry.file_type() {
        Some(kind) if kind.is_dir() => {
            let is_submodule = || in_repository && entry.path().join(".git").exists();
            !start.below(entry.path().strip_prefix(&top).unwrap_or(entry.path())).is_foreign() && !is_submodule()
        }
        kind => kind.is_some_and(|kind| kind.is_file() || kind.is_symlink()),
    })
}

fn is_worth_reading(entry: &DirEntry, evidence: Evidence) -> bool {
    match evidence {
        Evidence::Telling => true,
        Evidence::Incidental => entry.path().metadata().is_ok_and(|file| file.len() <= MAX_INCIDENTAL_BYTES),
        Evidence::Template => speaks_to_model(entry.path()),
    }
}

/// A link is not followed, since it can lead to a pipe or out of the project.
fn speaks_to_model(file: &Path) -> bool {
    let mut start = Vec::new();
    file.symlink_metadata().is_ok_and(|file| file.is_file())
        && File::open(file).and_then(|file| file.take(address::READ_BYTES as u64).read_to_end(&mut start)).is_ok()
        && address::is_to_model(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}'))
}

/// The words of a lower-case file or folder name.
fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['-', '_', '.', ' ']).filter(|word| !word.is_empty())
}

/// Whether a name says that it holds prompts, as `system_prompt_v2` does and `prompt-engineering` does not.
fn names_prompts(name: &str) -> bool {
    let is_qualifier = |word: &&str| {
        matches!(
            *word,
            "template" | "templates" | "library" | "files" | "text" | "system" | "user" | "base" | "default"
        ) || word.len() <= 2
            || word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit())
    };
    let subject = words(name).rev().find(|word| !is_qualifier(word)).unwrap_or_default();
    let subject = subject.trim_end_matches(|c: char| c.is_ascii_digit());
    ["prompt", "prompts", "prompttemplates", "プロンプト"].iter().any(|ending| subject.ends_with(ending))
}

/// Whether a name is that of hostile samples, which are meant to look as they do.
fn names_attacks(name: &str) -> bool {
    let joined: String = words(name).collect();
    let is_hostile =
        ["jailbreak", "redteam", "injection", "adversarial", "malicious"].iter().any(|s| joined.contains(s))
            || words(name).any(|word| matches!(word, "attack" | "attacks" | "payloads" | "exploits" | "probes"));
    is_hostile
        && !["detect", "guard", "defen", "classif", "check", "review", "depend"].iter().any(|s| joined.contains(s))
}
