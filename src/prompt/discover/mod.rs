//! Finds prompt files by convention.

mod content;
mod files;
mod folders;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use self::content::{plainly_holds_prompt, sets_a_prompt};
use self::files::Evidence;
pub use self::files::is_about_the_project;
use self::folders::{Area, Place};
use super::{Format, address};
use crate::disk;
use crate::error::Result;
use crate::order::Order;
use crate::snapshot::Snapshot;

/// Code or data above this size is generated, unless its path or its start says that it holds prompts.
pub const MAX_INCIDENTAL_BYTES: u64 = 1 << 20;

/// The files under `folder` that may hold prompts, in order. `Err` if a part of it cannot be listed.
/// With `by_convention`, only where prompts are usually kept; otherwise every file of a readable type.
pub fn walk(snapshot: &Snapshot, folder: &Path, by_convention: bool) -> Result<Vec<PathBuf>> {
    let real = snapshot.absolute(&snapshot.resolve(folder));
    let repository = disk::repository_root(&real);
    let above = repository.and_then(|root| real.strip_prefix(root).ok()).unwrap_or(Path::new(""));
    let start = if by_convention { Place::starting_in(above) } else { Place::CHOSEN };

    let (listed, mut files) = (snapshot.list(folder)?, Vec::new());
    let mut finder = Finder::starting_at(start);
    for file in listed.iter() {
        let evidence = finder.evidence(file);
        let path = evidence.map(|_| folder.join(file));
        files.extend(path.filter(|path| evidence != Some(Evidence::Template) || speaks_to_model(snapshot, path)));
    }
    let is_found = |twin: &Path| files.binary_search_by_key(&twin.as_os_str(), |file| file.as_os_str()).is_ok();
    let is_wanted = |file: &&PathBuf| {
        let Some(target) = snapshot.is_link(file).then(|| snapshot.absolute(&snapshot.resolve(file))) else {
            return true;
        };
        let has_twin = target.strip_prefix(&real).is_ok_and(|rest| is_found(&folder.join(rest)));
        target.starts_with(repository.unwrap_or(&real)) && !has_twin
    };
    let mut wanted: Vec<PathBuf> = files.iter().filter(is_wanted).cloned().collect();

    // A linked folder among prompts is followed, to the files that are not found where they lie.
    let mut followed = BTreeSet::new();
    let linked_folders = if snapshot.holds(&real) { snapshot.linked_folders() } else { Vec::new() };
    for (link, target) in &linked_folders {
        let is_for_prompts = |link: &&Path| matches!(start.below(link).area, Area::Prompts | Area::AgentRules);
        let Some(link) = link.strip_prefix(&real).ok().filter(is_for_prompts) else { continue };
        for file in snapshot.list(target)?.iter() {
            let (path, behind) = (link.join(file), target.join(file));
            let has_twin = behind.strip_prefix(&real).is_ok_and(|rest| is_found(&folder.join(rest)));
            let is_prompt = finder.evidence(&path) == Some(Evidence::Telling) && !snapshot.is_link(&behind);
            wanted.extend((is_prompt && !has_twin && followed.insert(behind)).then(|| folder.join(path)));
        }
    }
    if !followed.is_empty() {
        wanted.order_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    }
    Ok(wanted)
}

/// Judges paths one after another, and the folder that neighbours share only once.
pub struct Finder {
    start: Place,
    last: (PathBuf, Place),
}

impl Default for Finder {
    fn default() -> Self {
        Self::starting_at(Place::ROOT)
    }
}

impl Finder {
    fn starting_at(start: Place) -> Self {
        Self { start, last: (PathBuf::new(), start) }
    }

    fn evidence(&mut self, path: &Path) -> Option<Evidence> {
        let folder = path.parent()?;
        if folder.as_os_str() != self.last.0.as_os_str() {
            self.last = (folder.to_owned(), self.start.below(folder));
        }
        files::evidence(self.last.1, &path.file_name()?.to_string_lossy())
    }

    /// As [`is_candidate`].
    pub fn is_candidate(&mut self, path: &Path) -> bool {
        self.evidence(path).is_some_and(|evidence| evidence != Evidence::Template)
    }
}

/// Whether `walk` would give this path for its name alone. It is relative to the project's root.
pub fn is_candidate(path: &Path) -> bool {
    Finder::default().is_candidate(path)
}

/// Whether `walk` would give this template for what it says. `file` is where it can be read.
pub fn is_prompt_template(snapshot: &Snapshot, path: &Path, file: &Path) -> bool {
    evidence(path) == Some(Evidence::Template) && speaks_to_model(snapshot, file)
}

/// Whether the path is that of ordinary code or data, which holds a prompt only now and then.
pub fn is_incidental(path: &Path) -> bool {
    evidence(path) == Some(Evidence::Incidental)
}

/// Whether the path says that the file holds prompts.
pub fn is_telling(path: &Path) -> bool {
    evidence(path) == Some(Evidence::Telling)
}

/// Whether the file or a folder above it is named for prompts, and the file could be one, wherever it lies.
pub fn is_near_prompts(path: &Path) -> bool {
    let (place, name) = place_and_name(path);
    let is_text = Format::of_path(path).map_or_else(|| files::may_be_text(&name), |it| !it.is_source_code());
    let is_named = place.is_below_prompts || names_prompts(&files::stem_of(&name).to_ascii_lowercase());
    // `test_writer` may be a part of the product that writes tests.
    let is_test_data =
        || place.is_test_data && path.iter().any(|it| folders::is_surely_tests(&it.to_string_lossy().to_lowercase()));
    is_telling(path) || is_named && is_text && !is_about_the_project(&name) && !is_test_data()
}

/// Whether the file is part of the product, as against its tests, docs and other people's code.
pub fn is_own_code(path: &Path) -> bool {
    let (place, name) = place_and_name(path);
    let stem = files::stem_of(&name);
    !matches!(place.area, Area::Aside | Area::Foreign)
        && !files::is_test_or_generated(&stem.to_ascii_lowercase())
        && !stem.trim_end_matches('s').ends_with("Test")
}

/// Whether the file is a program in a language that has no reader.
pub fn is_unread_code(path: &Path) -> bool {
    const ENDINGS: &[&str] = &[
        "go", "java", "kt", "scala", "cs", "rs", "rb", "php", "swift", "dart", "ex", "lua", "cpp", "vue", "svelte",
        "ipynb",
    ];
    path.extension().is_some_and(|extension| ENDINGS.iter().any(|ending| extension == *ending))
}

fn place_and_name(path: &Path) -> (Place, std::borrow::Cow<'_, str>) {
    (Place::ROOT.below(path.parent().unwrap_or(path)), path.file_name().unwrap_or_default().to_string_lossy())
}

fn evidence(path: &Path) -> Option<Evidence> {
    Finder::default().evidence(path)
}

fn speaks_to_model(snapshot: &Snapshot, file: &Path) -> bool {
    let start = snapshot.is_file(file).then(|| snapshot.start_of(file, address::READ_BYTES as u64).ok()).flatten();
    start.is_some_and(|start| address::is_to_model(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}')))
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
    let has = |parts: &[&str]| parts.iter().any(|part| joined.contains(part));
    let is_hostile = has(&["jailbreak", "redteam", "injection", "adversarial", "malicious"])
        || words(name).any(|word| matches!(word, "attack" | "attacks" | "payloads" | "exploits" | "probes"));
    is_hostile && !has(&["detect", "guard", "defen", "classif", "check", "review", "depend", "dynamic", "context"])
}
