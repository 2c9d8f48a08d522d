//! A rule's description, as its data file gives it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::prompt::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Info,
    Warning,
    Critical,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Critical => "critical",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    Goal,
    Clarity,
    Output,
    Structure,
    Consistency,
    Efficiency,
    Security,
    Privacy,
}

impl Dimension {
    pub const ALL: [Self; 8] = {
        use Dimension::*;
        [Goal, Clarity, Output, Structure, Consistency, Efficiency, Security, Privacy]
    };

    pub fn name(self) -> &'static str {
        ["goal", "clarity", "output", "structure", "consistency", "efficiency", "security", "privacy"][self as usize]
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Rule {
    pub id: Cow<'static, str>,
    pub dimension: Dimension,
    /// The usual severity. A rule may give a milder or a graver one to a kind of finding.
    pub severity: Severity,
    pub summary: Cow<'static, str>,
    /// Markdown.
    pub explanation: Cow<'static, str>,
    pub help: Cow<'static, str>,
    /// The kinds of prompt that the rule leaves alone.
    pub skip: Cow<'static, [Kind]>,
    /// JSON, parsed only when the examples are shown or tested.
    #[serde(skip)]
    pub(super) examples: Cow<'static, str>,
}

static BUILT_IN: &[Rule] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// In order of id.
pub fn built_in_rules() -> &'static [Rule] {
    BUILT_IN
}
