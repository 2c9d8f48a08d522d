//! Turns the command line's paths, or the config's, into the files to check.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::patterns;
use crate::config::{self, Project};
use crate::disk;
use crate::error::{Error, Result};
use crate::message;
use crate::order::Order;
use crate::prompt::discover;
use crate::snapshot::Snapshot;

/// What a wide pattern such as `prompts/**` also matches, and no one means as a prompt.
const NOT_TEXT: &str = "7z avif bin bmp db docx ds_store gif gitignore gitkeep gz ico jpeg jpg mov mp3 mp4 parquet pdf pkl \
    png pptx pyc sqlite svg tar wav webm webp xlsx zip";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// As given, or relative to the working directory.
    pub path: PathBuf,
    /// Whether the user chose it, so that it is read as a prompt whatever it looks like.
    pub named: bool,
}

/// As [`super::Checker::targets`], on the disk, whatever the patterns of the config match.
pub fn targets(project: &Project, arguments: &[PathBuf]) -> Result<Vec<Target>> {
    among(project, &project.snapshot(), arguments, false)
}

/// With `refuses_idle`, a pattern of the config that matches nothing is an error.
pub fn among(project: &Project, snapshot: &Snapshot, arguments: &[PathBuf], refuses_idle: bool) -> Result<Vec<Target>> {
    if refuses_idle {
        patterns::refuse_misspelt(project, snapshot)?;
    }
    let mut found = if arguments.is_empty() { of_project(project, snapshot, refuses_idle)? } else { Vec::new() };
    for argument in arguments {
        found.extend(of_argument(project, snapshot, argument)?);
    }
    // Stable, and named first, so that of two mentions of a file the stronger stays.
    found.order_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()).then(b.named.cmp(&a.named)));
    if arguments.len() != 1 {
        let mut seen = FxHashSet::default();
        found.retain(|target| seen.insert(project.relative(&target.path)));
    }
    Ok(found)
}

pub fn select(project: &Project, snapshot: &Snapshot, path: &Path) -> Option<Target> {
    let (settings, relative) = (&project.config.check, project.relative(path));
    let target = |named| Target { path: path.to_owned(), named };
    if settings.exclude.matches(&relative) {
        None
    } else if settings.include.is_empty() {
        (discover::is_candidate(&relative) || discover::is_prompt_template(snapshot, &relative, path))
            .then(|| target(false))
    } else if settings.include.names(&relative) {
        Some(target(true))
    } else {
        (settings.include.matches(&relative) && is_text(path) && !is_readme(path)).then(|| target(!is_data(path)))
    }
}

fn of_project(project: &Project, snapshot: &Snapshot, refuses_idle: bool) -> Result<Vec<Target>> {
    let include = &project.config.check.include;
    let paths = match include.is_empty() {
        true => discover::walk(snapshot, Path::new(""), true)?,
        false => snapshot.matching(&project.root, include)?,
    };
    if refuses_idle {
        patterns::refuse_idle(project, snapshot, &paths)?;
    }
    let by_convention = |path: PathBuf| (!is_excluded(project, &path)).then_some(Target { path, named: false });
    let keep = |path: PathBuf| if include.is_empty() { by_convention(path) } else { select(project, snapshot, &path) };
    Ok(paths.into_iter().filter_map(keep).collect())
}

fn of_argument(project: &Project, snapshot: &Snapshot, argument: &Path) -> Result<Vec<Target>> {
    let (mut paths, named) = match argument.metadata() {
        Ok(metadata) if metadata.is_dir() => {
            // A whole project is full of prose and data that no one means as prompts.
            let is_project = argument.join(".git").exists() || argument.join(config::FILE_NAME).exists();
            (discover::walk(snapshot, argument, is_project)?, false)
        }
        Ok(_) => return Ok(vec![Target { path: argument.to_owned(), named: true }]),
        Err(_) if disk::is_glob(&argument.to_string_lossy()) => (disk::expand_glob(argument)?, true),
        Err(error) => return Err(disk::unreadable(argument, &error)),
    };
    paths.retain(|path| is_text(path) && !is_excluded(project, path));
    if paths.is_empty() {
        return Err(Error::new(message!("discover-matches-nothing"), message!("discover-matches-nothing-help"))
            .in_file(disk::slashed(argument)));
    }
    Ok(paths.into_iter().map(|path| Target { path, named }).collect())
}

pub fn is_excluded(project: &Project, path: &Path) -> bool {
    let exclude = &project.config.check.exclude;
    !exclude.is_empty() && exclude.matches(&project.relative(path))
}

fn ending(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase()
}

fn is_text(path: &Path) -> bool {
    let ending = ending(path);
    !NOT_TEXT.split(' ').any(|known| known == ending)
}

/// Whether a file of this type may as well be settings or test data, so that its content has to tell.
fn is_data(path: &Path) -> bool {
    matches!(&*ending(path), "json" | "jsonl" | "yaml" | "yml" | "toml" | "csv" | "tsv")
}

fn is_readme(path: &Path) -> bool {
    discover::is_about_the_project(&path.file_name().unwrap_or_default().to_string_lossy())
}
