//! What a file's name says about it.

use std::path::Path;

use super::folders::{Area, Parent, Place};
use super::{names_attacks, names_prompts, words};
use crate::prompt::Format;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The path says that the file holds prompts.
    Telling,
    /// Code or data, whose content has to tell.
    Incidental,
    /// A template among others, such as those of emails. It is a prompt if it speaks to a model.
    Template,
}

pub fn evidence(place: Place, name: &str) -> Option<Evidence> {
    let format = Format::of_path(Path::new(name)).filter(|_| !place.is_foreign())?;
    let stem = name.rsplit_once('.')?.0;
    // Their tools match these names by case, and `agents.md` is usually a page of the docs.
    let is_spelled_for_agents = !stem.bytes().take(2).any(|byte| byte.is_ascii_lowercase()) || stem.contains('-');
    let is_agent_file = matches!(format, Format::AgentInstructions | Format::Skill);
    if is_agent_file && is_spelled_for_agents {
        return Some(Evidence::Telling);
    }
    if place.area == Area::Aside {
        return None;
    }
    let stem = stem.to_ascii_lowercase();
    let in_prompt_folder = place.area != Area::Ordinary;
    let evidence = match format {
        _ if format.is_only_for_prompts() && !is_agent_file => Evidence::Telling,
        _ if format.is_source_code() => (!is_test_or_generated(&stem)).then_some(Evidence::Incidental)?,
        _ if format.is_structured() => data_evidence(place, name, &stem)?,
        _ if is_about_the_project(name) || renders_code(&stem) => return None,
        _ if in_prompt_folder || is_named_as_prompt(place, &stem, format) => Evidence::Telling,
        Format::Jinja | Format::Handlebars | Format::Mustache | Format::Liquid => Evidence::Template,
        Format::Text if place.parent == Parent::Templates => Evidence::Template,
        _ => return None,
    };
    (place.area == Area::AgentRules || !names_attacks(&stem)).then_some(evidence)
}

fn data_evidence(place: Place, name: &str, stem: &str) -> Option<Evidence> {
    let holds_records = place.holds_records && place.area == Area::Ordinary || name.ends_with(".jsonl");
    if holds_records || is_tooling(stem) || is_test_or_generated(stem) {
        return None;
    }
    Some(if names_prompts(stem) { Evidence::Telling } else { Evidence::Incidental })
}

fn is_named_as_prompt(place: Place, stem: &str, format: Format) -> bool {
    if matches!(format, Format::Markdown | Format::AgentInstructions | Format::Skill) {
        // `prompts.md` is a page about them.
        return names_prompts(stem) && !stem.ends_with("prompts")
            || place.parent == Parent::Commands
            || stem == "system"
            || stem == "guidelines" && place.parent == Parent::AgentHome;
    }
    let name: Vec<&str> = words(stem).collect();
    names_prompts(stem)
        || matches!(name[..], ["prompt", ..] | ["system"] | [.., "system", "message" | "instruction" | "instructions"])
}

/// Whether the name is that of a README or the like. In small letters, `changelog.md` is a prompt that writes one.
pub fn is_about_the_project(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_ascii_lowercase();
    let first = words(&stem).next().unwrap_or_default();
    let is_alone = name.starts_with(char::is_uppercase) && words(&stem).skip(1).all(|word| word.len() <= 3);
    first == "readme" && !name.to_ascii_lowercase().contains("prompt")
        || is_alone && matches!(first, "license" | "licence" | "copying" | "notice" | "changelog" | "contributing")
        || matches!(&*stem, "code_of_conduct" | "cmakelists" | "requirements-dev" | "robots" | "_index")
}

/// Whether a template's name, such as `nginx.conf.j2`, shows that it makes something other than text.
fn renders_code(stem: &str) -> bool {
    let inner = stem.rsplit_once('.').map_or("", |(_, inner)| inner);
    matches!(inner, "html" | "css" | "conf" | "cfg" | "ini" | "service" | "sh" | "py" | "ts" | "js" | "sql" | "tf")
        || stem.starts_with("dockerfile")
}

fn is_test_or_generated(stem: &str) -> bool {
    let suffix = stem.rsplit_once(['.', '_', '-']).map_or("", |(_, suffix)| suffix);
    matches!(suffix, "test" | "tests" | "spec" | "e2e" | "stories" | "mock" | "mocks" | "fixture" | "fixtures")
        || matches!(suffix, "d" | "min" | "bundle" | "generated" | "gen" | "pb2") && !stem.ends_with("_gen")
        || matches!(stem, "test" | "tests" | "conftest" | "fixtures" | "mocks")
        || stem.starts_with("test_")
        || stem.starts_with("test-")
}

fn is_tooling(stem: &str) -> bool {
    matches!(words(stem).next_back(), Some("lock" | "schema" | "openapi" | "swagger" | "results" | "dataset"))
        || matches!(words(stem).next(), Some("package" | "tsconfig" | "pyproject" | "cargo" | "composer" | "mkdocs"))
        || matches!(stem, "promptflow" | "action" | "docker-compose" | "evals")
}
