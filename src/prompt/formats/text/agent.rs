//! Standing instructions for coding agents: AGENTS.md, skills, rules, slash commands and Copilot's files.

use super::front_matter::FrontMatter;
use crate::prompt::formats::{Format, Source};
use crate::prompt::template::Engine;
use crate::prompt::{Kind, Prompt, Role};

pub fn read(source: &Source, format: Format, front: &FrontMatter) -> Prompt {
    let engine = match format {
        Format::CopilotPrompt => Engine::Copilot,
        Format::SlashCommand | Format::Skill => Engine::SlashCommand,
        _ => Engine::None,
    };
    let messages = vec![source.message(Role::Unstated, front.body(source), Some(engine))];
    Prompt { kind: Kind::Standing, messages, ..Prompt::default() }
}

/// What a Markdown file outside the tools' own folders is, as plugins and kits lay them out.
pub fn format_of_markdown(source: &Source, front: &FrontMatter) -> Option<Format> {
    let is_in = |name: &str| source.near_folders().any(|folder| folder == name);
    let is_in_prompts =
        source.near_folders().take_while(|folder| *folder != "agents").any(|folder| folder == "prompts");
    if is_in("commands") && !is_in_prompts || front.root.any(&["argument-hint", "allowed-tools"]).is_some() {
        Some(Format::SlashCommand)
    } else if is_in("skills") || is_in("agents") && front.root.has("description") || front.root.has("alwaysApply") {
        Some(Format::AgentInstructions)
    } else {
        None
    }
}
