//! What a rule reports. Spans point into the file.

use super::Severity;
use crate::text::Span;

/// One defect, with every place that shows it.
#[derive(Debug, Clone)]
pub struct Defect {
    pub(super) message: String,
    pub(super) places: Vec<(Span, String)>,
    pub(super) help: Option<String>,
    pub(super) severity: Option<Severity>,
    pub(super) subject: Option<String>,
    pub(super) fix: Option<Fix>,
}

impl Defect {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), places: Vec::new(), help: None, severity: None, subject: None, fix: None }
    }

    /// Adds a place. The first is the main one.
    #[must_use]
    pub fn at(mut self, span: Span, label: impl Into<String>) -> Self {
        self.places.push((span, label.into()));
        self
    }

    /// Advice that fits this defect better than the rule's own.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[must_use]
    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = Some(severity);
        self
    }

    /// What makes it the same defect in another version of the prompt, such as a variable's name.
    /// Without one, that is the text of its places. A rule with one finding per prompt gives "".
    #[must_use]
    pub fn subject(mut self, subject: impl Into<String>) -> Self {
        self.subject = Some(subject.into());
        self
    }

    #[must_use]
    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into();
        self
    }
}

#[derive(Debug, Clone)]
pub struct Fix {
    /// An imperative, such as "Remove the repeated line".
    pub title: String,
    pub safety: Safety,
    pub edits: Vec<Edit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// Cannot change what the prompt means.
    Safe,
    /// Applied only on request.
    Suggestion,
}

/// Replaces a span of the file. The text is written as it is, so it holds no line break, quote,
/// backslash or brace, which the file around the prompt might need escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}
