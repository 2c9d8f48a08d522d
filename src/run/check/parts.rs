//! Checks text that is no prompt of the project's, and may reach a model all the same.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Checker, Content, Target};
use crate::link::Links;
use crate::lint::{self, FileReport, Level, Policy, built_in_rules};
use crate::prompt::template::Engine;
use crate::prompt::{Format, Kind, Medium};
use crate::{disk, parallel};

impl Checker<'_> {
    /// The reports on the other files that these include, at any depth and wherever they lie. Such a file can be a
    /// README or a list of settings, so only its critical findings mean anything.
    pub fn check_parts(&self, files: &[&FileReport]) -> Vec<FileReport> {
        let included = |file: &FileReport| file.includes.clone();
        let mut waiting: Vec<PathBuf> = files.iter().copied().flat_map(included).collect();
        if waiting.is_empty() {
            return Vec::new();
        }
        let checked = files.iter().filter(|file| !file.prompts.is_empty());
        let mut seen: FxHashSet<PathBuf> = checked.map(|file| self.snapshot.key(Path::new(&file.path))).collect();
        let mut parts = Vec::new();
        while !waiting.is_empty() {
            waiting.retain(|path| seen.insert(path.clone()) && self.snapshot.is_file(path) && !self.excludes(path));
            waiting.retain(|path| {
                let real = self.snapshot.resolve(path);
                self.snapshot.holds(&real) && (real == *path || seen.insert(real))
            });
            let round: Vec<_> = parallel::map(&waiting, |path| self.check_part(path)).into_iter().flatten().collect();
            waiting = round.iter().flat_map(included).collect();
            parts.extend(round);
        }
        parts
    }

    fn check_part(&self, path: &Path) -> Option<FileReport> {
        let (target, bytes) = (Target { path: path.to_owned(), named: true }, self.snapshot.bytes(path).ok()?);
        let is_text = Format::of_path(path).is_none_or(|format| format.medium() == Medium::Text);
        Some(if is_text { self.check_bytes(&target, &bytes) } else { self.check_for_secrets(path, &bytes) })
    }

    /// For code or data in which no reader finds a prompt. A secret is one in any syntax.
    pub fn check_for_secrets(&self, path: &Path, bytes: &[u8]) -> FileReport {
        let (target, usual) = (Target { path: path.to_owned(), named: true }, self.policy_for(path));
        let others = built_in_rules().iter().filter(|rule| rule.id != "credential");
        let policy = Policy {
            rules: usual.rules.clone().into_iter().chain(others.map(|it| (it.id.to_string(), Level::Off))).collect(),
            own_rules: Vec::new(),
            max_tokens: None,
            format: Some(Format::Text),
            engine: Some(Engine::None),
            kind: Some(Kind::Fragment),
            ..usual
        };
        let content = Content::decode(&target, bytes);
        let report = lint::lint(vec![content.parse(policy, &self.snapshot, &Links::default())], &self.inventory).pop();
        report.unwrap_or_else(|| FileReport { path: disk::slashed(path), ..FileReport::default() })
    }
}
