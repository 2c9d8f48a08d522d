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
    /// A template among others, such as those of emails, or a text in an unusual place. It is a prompt if it speaks to a model.
    Template,
}

pub fn evidence(place: Place, name: &str) -> Option<Evidence> {
    if place.is_foreign() {
        return None;
    }
    let Some(format) = Format::of_path(Path::new(name)) else {
        let is_in_prompt_folder = place.area == Area::Prompts && !name.starts_with('.');
        let is_named_so = || place.area == Area::Ordinary && names_prompts(&stem_of(name).to_ascii_lowercase());
        return (may_be_text(name) && (is_in_prompt_folder || is_named_so())).then_some(Evidence::Template);
    };
    let stem = name.rsplit_once('.')?.0;
    // Their tools match these names by case, and `agents.md` is usually a page of the docs.
    let is_spelled_for_agents = !stem.bytes().take(2).any(|byte| byte.is_ascii_lowercase()) || stem.contains('-');
    let is_agent_file = matches!(format, Format::AgentInstructions | Format::Skill);
    if is_agent_file && is_spelled_for_agents {
        return Some(Evidence::Telling);
    }
    let stem = stem.to_ascii_lowercase();
    if place.area == Area::Aside {
        let is_text = !format.is_source_code() && !format.is_structured() && !is_about_the_project(name);
        return match format {
            _ if place.is_test_data || is_agent_file || names_attacks(&stem) => None,
            _ if format.is_only_for_prompts() => Some(Evidence::Telling),
            _ => (place.is_below_prompts && is_text).then_some(Evidence::Template),
        };
    }
    let in_prompt_folder = place.area != Area::Ordinary;
    let evidence = match format {
        _ if format.is_only_for_prompts() && !is_agent_file => Evidence::Telling,
        _ if format.is_source_code() => (!is_test_or_generated(&stem)).then_some(Evidence::Incidental)?,
        _ if format.is_structured() => data_evidence(place, name, &stem)?,
        _ if is_about_the_project(name) || renders_code(&stem) => return None,
        _ if in_prompt_folder || is_named_as_prompt(place, &stem, format) => Evidence::Telling,
        Format::Jinja | Format::Handlebars | Format::Mustache | Format::Liquid => Evidence::Template,
        Format::Text if place.parent == Parent::Templates || name.ends_with(".st") => Evidence::Template,
        _ => return None,
    };
    (place.area == Area::AgentRules || !names_attacks(&stem)).then_some(evidence)
}

/// Whether a file of no known type can be a prompt: it has no extension, or that of markup or of another engine.
pub fn may_be_text(name: &str) -> bool {
    const ENDINGS: &[&str] =
        &["xml", "poml", "text", "rst", "org", "template", "gotmpl", "stg", "ejs", "erb", "ftl", "vm", "twig", "tera"];
    name.rsplit_once('.').is_none_or(|(_, ending)| ENDINGS.contains(&ending))
}

pub fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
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
    let is_page = || matches!(Format::of_path(Path::new(name)), None | Some(Format::Markdown | Format::Text));
    let stem = stem_of(name).to_ascii_lowercase();
    let first = words(&stem).next().unwrap_or_default();
    let has_only_locale = words(&stem).skip(1).all(|word| word.len() <= 3);
    let is_alone = name.starts_with(char::is_uppercase) && has_only_locale;
    let is_named_so = first == "readme" && (has_only_locale || name.starts_with("README")) && !stem.contains("prompt")
        || is_alone && matches!(first, "license" | "licence" | "copying" | "notice" | "changelog" | "contributing")
        || matches!(&*stem, "code_of_conduct" | "cmakelists" | "requirements-dev" | "robots" | "_index");
    is_named_so && (is_page() || name.starts_with("README"))
}

/// Whether a template's name, such as `nginx.conf.j2`, shows that it makes something other than text.
fn renders_code(stem: &str) -> bool {
    let inner = stem.rsplit_once('.').map_or("", |(_, inner)| inner);
    matches!(inner, "html" | "css" | "conf" | "cfg" | "ini" | "service" | "sh" | "py" | "ts" | "js" | "sql" | "tf")
        || stem.starts_with("dockerfile")
}

pub fn is_test_or_generated(stem: &str) -> bool {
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
