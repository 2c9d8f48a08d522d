//! What the folders on a file's path say about it.

use std::path::{Component, Path};

use super::{names_attacks, names_prompts, words};
use crate::disk::is_installed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub area: Area,
    pub parent: Parent,
    /// Whether YAML and JSON here are records or settings.
    pub holds_records: bool,
    /// Whether a folder on the way is named for prompts, whatever lies below it.
    pub is_below_prompts: bool,
    /// Whether it is among a program's tests, as against a prompt folder's `tests`, where prompts write tests.
    pub is_test_data: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Ordinary,
    /// A prompt folder, or one that the user named.
    Prompts,
    /// An agent's commands or rules, whose subfolders can have any name.
    AgentRules,
    /// Docs, tests and translations, where only what is plainly a prompt counts.
    Aside,
    /// Other people's code, generated files, fixtures and attack samples.
    Foreign,
}

/// What the innermost folder is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parent {
    Other,
    /// `.claude`, `.cursor` and the like.
    AgentHome,
    GitHub,
    /// `skills` or `patterns`, in which each folder is named after its prompt.
    Collection,
    /// A plugin's `commands` or `agents`.
    Commands,
    Templates,
}

impl Place {
    pub const ROOT: Self = Self {
        area: Area::Ordinary,
        parent: Parent::Other,
        holds_records: false,
        is_below_prompts: false,
        is_test_data: false,
    };
    pub const CHOSEN: Self = Self { area: Area::Prompts, ..Self::ROOT };

    /// The place of a folder that the user is in. Whoever runs a check among fixtures means them.
    pub fn starting_in(folder: &Path) -> Self {
        Some(Self::ROOT.below(folder))
            .filter(|place| !matches!(place.area, Area::Aside | Area::Foreign))
            .unwrap_or(Self::ROOT)
    }

    pub fn is_foreign(self) -> bool {
        self.area == Area::Foreign
    }

    pub fn below(self, folders: &Path) -> Self {
        folders.components().fold(self, |place, component| match component {
            Component::Normal(name) => place.enter(&name.to_string_lossy()),
            _ => place,
        })
    }

    pub fn enter(self, folder: &str) -> Self {
        let name = folder.to_ascii_lowercase();
        let parent = match name.as_str() {
            name if is_agent_home(name) => Parent::AgentHome,
            ".github" => Parent::GitHub,
            "skills" | "patterns" => Parent::Collection,
            "commands" | "agents" => Parent::Commands,
            "templates" | "template" => Parent::Templates,
            _ => Parent::Other,
        };
        let area = self.area_of(&name);
        Self {
            area,
            parent,
            holds_records: self.holds_records || holds_records(&name),
            is_below_prompts: self.is_below_prompts || names_prompts(&name),
            is_test_data: self.is_test_data || area == Area::Aside && is_tests(&name) && !self.is_below_prompts,
        }
    }

    fn area_of(self, name: &str) -> Area {
        match self.area {
            // A scaffold's folders are named for its variables, and hold programs that do not parse yet.
            _ if is_installed(name) || name.contains("{{") => Area::Foreign,
            _ if words(name).eq(["test", "examples"]) || words(name).eq(["test", "samples"]) => Area::Foreign,
            Area::Foreign | Area::AgentRules => self.area,
            _ if self.parent == Parent::Collection => self.area,
            _ if is_fixtures(name) || names_attacks(name) => Area::Foreign,
            _ if self.parent == Parent::GitHub && name == "workflows" => Area::Aside,
            Area::Aside => Area::Aside,
            _ if is_tests(name) => Area::Aside,
            _ if name == ".clinerules" || self.parent == Parent::AgentHome && is_agent_rules(name) => Area::AgentRules,
            Area::Prompts => Area::Prompts,
            _ if is_built(name) => Area::Foreign,
            _ if is_docs(name) || matches!(name, "locale" | "locales" | "i18n" | "l10n" | "translations") => {
                Area::Aside
            }
            _ if names_prompts(name) || matches!(name, "personas" | "microagents") => Area::Prompts,
            Area::Ordinary => Area::Ordinary,
        }
    }
}

fn is_built(name: &str) -> bool {
    matches!(name, "dist" | "build" | "target" | "out" | "coverage" | "generated" | "__generated__" | "_site")
        || matches!(name, "vendor" | "vendored" | "_vendor" | "third_party" | "third-party" | "thirdparty" | "3rdparty")
}

fn is_fixtures(name: &str) -> bool {
    let joined: String = words(name).collect();
    ["fixture", "fixtures", "snapshots", "cassettes", "mocks"].iter().any(|ending| joined.ends_with(ending))
        || matches!(joined.as_str(), "testdata" | "testfiles" | "testcases" | "golden" | "goldens" | "recordings")
}

fn is_tests(name: &str) -> bool {
    is_surely_tests(name) || matches!(words(name).next(), Some("test" | "tests"))
}

pub fn is_surely_tests(name: &str) -> bool {
    name.ends_with("tests") && !name.ends_with("contests")
        || matches!(words(name).next_back(), Some("test" | "e2e"))
        || matches!(name, "spec" | "testing" | "cypress")
}

fn is_docs(name: &str) -> bool {
    matches!(words(name).next_back(), Some("docs" | "documentation"))
        || matches!(name, "doc" | "website" | "wiki" | "man" | "blog" | "_posts" | ".changeset" | "issue_template")
}

fn is_agent_home(name: &str) -> bool {
    matches!(name, ".claude" | ".cursor" | ".gemini" | ".codex" | ".windsurf" | ".roo" | ".kilocode" | ".kiro")
        || matches!(
            name,
            ".continue" | ".opencode" | ".amazonq" | ".augment" | ".junie" | ".trae" | ".agent" | ".agents"
        )
}

fn is_agent_rules(name: &str) -> bool {
    matches!(name, "prompts" | "workflows" | "steering" | "output-styles")
        || matches!(words(name).next(), Some("rules" | "commands" | "command" | "agents" | "agent"))
}

fn holds_records(name: &str) -> bool {
    matches!(words(name).next_back(), Some("dataset" | "datasets" | "results" | "outputs" | "logs" | "runs" | "traces"))
        || matches!(name, "data" | "output" | "lang" | "messages")
        || matches!(name, ".vscode" | ".idea" | ".devcontainer" | "schemas" | "openapi" | "migrations")
}
