//! The `check` section of the config, and the policy that it gives for one file.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Severity;
use crate::disk::Globs;
use crate::prompt::template::Engine;
use crate::prompt::{Format, Kind};
use crate::tokens::Tokenizer;

const DEFAULT_MIN_SCORE: u8 = 70;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "CheckSettings")]
pub struct Settings {
    /// The prompt files. Without it, they are found by convention.
    pub include: Globs,
    /// Files that are never checked, unless named on the command line.
    pub exclude: Globs,
    /// A prompt that scores less fails. 70 by default.
    #[schemars(range(max = 100))]
    pub min_score: Option<u8>,
    /// A prompt with more tokens fails.
    pub max_tokens: Option<usize>,
    pub tokenizer: Tokenizer,
    /// Against a base, a prompt that loses more points fails.
    pub max_score_drop: Option<u8>,
    /// Against a base, a prompt whose tokens grow by more than this percentage fails.
    pub max_token_growth: Option<f64>,
    /// The price of a million input tokens, for showing what a change costs.
    pub price_per_million_tokens: Option<f64>,
    /// A severity, or "off", for each rule named.
    pub rules: BTreeMap<String, Level>,
    /// Settings for some paths. Later entries win.
    pub overrides: Vec<Override>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub paths: Globs,
    #[schemars(range(max = 100))]
    pub min_score: Option<u8>,
    pub max_tokens: Option<usize>,
    #[serde(default)]
    pub rules: BTreeMap<String, Level>,
    /// How to read these files, where their names do not tell.
    pub format: Option<Format>,
    /// The template engine that renders them.
    pub engine: Option<Engine>,
    /// What they are for.
    pub kind: Option<Kind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Off,
    Info,
    Warning,
    Critical,
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        [None, Some(Severity::Info), Some(Severity::Warning), Some(Severity::Critical)][self as usize]
    }
}

/// The settings as they apply to one file.
#[derive(Debug, Clone)]
pub struct Policy {
    pub min_score: u8,
    pub max_tokens: Option<usize>,
    pub tokenizer: Tokenizer,
    pub rules: BTreeMap<String, Level>,
    pub format: Option<Format>,
    pub engine: Option<Engine>,
    pub kind: Option<Kind>,
}

impl Settings {
    /// `path` is relative to the config's folder.
    pub fn policy_for(&self, path: &Path) -> Policy {
        let mut policy = Policy {
            min_score: self.min_score.unwrap_or(DEFAULT_MIN_SCORE),
            max_tokens: self.max_tokens,
            tokenizer: self.tokenizer,
            rules: self.rules.clone(),
            format: None,
            engine: None,
            kind: None,
        };
        for entry in self.overrides.iter().filter(|entry| entry.paths.matches(path)) {
            policy.min_score = entry.min_score.unwrap_or(policy.min_score);
            policy.max_tokens = entry.max_tokens.or(policy.max_tokens);
            policy.rules.extend(entry.rules.clone());
            policy.format = entry.format.or(policy.format);
            policy.engine = entry.engine.or(policy.engine);
            policy.kind = entry.kind.or(policy.kind);
        }
        policy
    }
}
