//! The result of a check, as the renderers get it. Every text in it is already masked.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Class, Dimension, Dimensions, Fix, Rule, Severity};
use crate::lint::diff::{Outline, PromptDiff};
use crate::prompt::Format;
use crate::text::{Location, Span};

#[derive(Debug, Default)]
pub struct CheckReport {
    /// In order of path.
    pub files: Vec<FileReport>,
    /// What the prompts were compared with: a git revision, or the old file of `compare`.
    pub base: Option<String>,
    /// Prompts that the base had and the change deletes.
    pub removed: Vec<PromptReport>,
    /// The team's own rules that were in force.
    pub own_rules: Vec<Rule>,
}

impl CheckReport {
    pub fn prompts(&self) -> impl Iterator<Item = &PromptReport> {
        self.files.iter().flat_map(|file| &file.prompts)
    }

    pub fn passed(&self) -> bool {
        self.prompts().all(|prompt| prompt.passed)
    }

    /// Has all their advice shown for the files that pass the test.
    pub fn show_advice_for(&mut self, is_chosen: impl Fn(&str) -> bool) {
        let chosen = self.files.iter_mut().filter(|file| is_chosen(&file.path));
        chosen.flat_map(|file| &mut file.prompts).for_each(|prompt| prompt.shows_advice = true);
    }

    /// The built-in rules, then the team's own.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        super::built_in_rules().iter().chain(&self.own_rules)
    }
}

#[derive(Debug, Default)]
pub struct FileReport {
    pub path: String,
    /// The masked text that the findings' spans point into. Empty where there is nothing to show.
    pub source: String,
    pub prompts: Vec<PromptReport>,
    /// The places where its partials and imports were looked for.
    pub includes: Vec<PathBuf>,
}

impl FileReport {
    /// The critical findings, less that the file does not read as a prompt, which is no fault if it is none.
    pub fn critical_in_text(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|it| it.severity == Severity::Critical && it.rule != "invalid-file")
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.prompts.iter().flat_map(|prompt| &prompt.findings)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct PromptReport {
    pub path: String,
    pub name: Option<String>,
    pub format: Format,
    /// The line that the prompt starts on.
    pub line: usize,
    /// A hash of the text that is sent.
    #[serde(skip)]
    pub digest: u64,
    pub passed: bool,
    /// Why it fails, one short clause for each reason.
    pub failures: Vec<String>,
    pub score: u8,
    pub min_score: u8,
    pub tokens: usize,
    pub max_tokens: Option<usize>,
    pub dimensions: Dimensions,
    pub findings: Vec<Finding>,
    /// Findings that were silenced, and cost nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suppressed: Vec<Suppressed>,
    /// Suppressions that silence nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused_suppressions: Vec<Place>,
    /// Tokens by top-level section, where the renderer asked for them.
    #[serde(skip)]
    pub sections: Vec<(String, usize)>,
    /// Its content, until it has been compared with another version.
    #[serde(skip)]
    pub outline: Option<Box<Outline>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Whether the user asked about this very prompt, and so wants all its advice.
    #[serde(skip)]
    pub shows_advice: bool,
}

impl PromptReport {
    /// `path`, or `path (name)` for one of a file's several prompts.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or_else(|| self.path.clone(), |name| format!("{} ({name})", self.path))
    }

    /// Whether a report for people gives the finding in full. Other advice is only counted, so that it is not
    /// repeated on every run.
    pub fn shows(&self, finding: &Finding) -> bool {
        finding.class == Class::Defect || finding.introduced || !self.passed || self.shows_advice
    }

    pub fn shown_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.shows(finding))
    }

    pub fn unshown_advice(&self) -> usize {
        self.findings.len() - self.shown_findings().count()
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub rule: Cow<'static, str>,
    pub class: Class,
    pub severity: Severity,
    pub dimension: Dimension,
    pub message: String,
    pub help: Cow<'static, str>,
    /// In the prompt's own file. Never empty, and the first is the main one.
    pub locations: Vec<Place>,
    /// In other files. Each has a path, and no span.
    pub elsewhere: Vec<Place>,
    /// The same for the same defect in every version of the prompt, whatever its path, its line and the language of
    /// the report. Two findings of one prompt never share one.
    pub fingerprint: String,
    /// Whether the base lacks it. Always false without a base.
    pub introduced: bool,
    pub fix: Option<Fix>,
}

impl Finding {
    /// Those in the prompt's own file, then the others.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.locations.iter().chain(&self.elsewhere)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rule", &self.rule)?;
        map.serialize_entry("class", &self.class)?;
        map.serialize_entry("severity", &self.severity)?;
        map.serialize_entry("dimension", &self.dimension)?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("help", &self.help)?;
        map.serialize_entry("locations", &self.places().collect::<Vec<_>>())?;
        map.serialize_entry("fingerprint", &self.fingerprint)?;
        if self.introduced {
            map.serialize_entry("introduced", &true)?;
        }
        map.end()
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Place {
    /// Only for a place outside the prompt's own file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(flatten)]
    pub location: Location,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    #[serde(skip)]
    pub span: Span,
}

impl Place {
    /// `app.py:12:5: the call`, for a place that is named and not drawn.
    pub fn describe(&self) -> String {
        let (path, Location { line, column, .. }) = (self.path.as_deref().unwrap_or_default(), self.location);
        let separator = if self.label.is_empty() { "" } else { ": " };
        format!("{path}:{line}:{column}{separator}{}", self.label)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Suppressed {
    #[serde(flatten)]
    pub finding: Finding,
    pub by: Suppressor,
    pub reason: Option<String>,
    /// Whether the base did not suppress it, so that a reviewer should look.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub newly_suppressed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Suppressor {
    Comment,
    Config,
    /// The stored list of accepted findings.
    Accepted,
}

/// How a prompt differs from its version in the base.
#[derive(Debug, Clone, Serialize)]
pub struct Change {
    /// `None` for a new prompt.
    pub before: Option<Before>,
    /// What it says differently. `None` for a new prompt.
    pub diff: Option<PromptDiff>,
    pub resolved: Vec<Finding>,
    /// The change in the cost of a thousand calls, where a price is set.
    pub cost_per_thousand_calls: Option<f64>,
    /// Whether it passes only because it already failed and got no worse.
    pub tolerated: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Before {
    pub path: String,
    pub score: u8,
    pub tokens: usize,
    pub dimensions: Dimensions,
}
