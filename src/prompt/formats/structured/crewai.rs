//! CrewAI's `agents.yaml` and `tasks.yaml`.

use super::prompt_of;
use crate::prompt::formats::Source;
use crate::prompt::formats::tree::Node;
use crate::prompt::template::Engine;
use crate::prompt::{Kind, Prompt, Role};

pub fn recognises(_: &Source, root: &Node) -> bool {
    let known = root.entries().iter().filter(|(_, entry)| is_agent(entry) || is_task(entry));
    known.count() * 2 > root.entries().len()
}

pub fn read(source: &Source, root: &Node) -> Vec<Prompt> {
    root.entries().iter().filter_map(|(name, entry)| prompt(source, name.name(), entry)).collect()
}

/// Whether a file that does not parse was meant for CrewAI.
pub fn is_named_so(source: &Source) -> bool {
    [("agents.yaml", "backstory:"), ("tasks.yaml", "expected_output:")]
        .iter()
        .any(|(name, key)| source.file_name().ends_with(name) && source.text.contains(key))
}

fn is_agent(entry: &Node) -> bool {
    entry.has("role") && entry.has("goal")
}

fn is_task(entry: &Node) -> bool {
    entry.has("description") && entry.any(&["expected_output", "agent"]).is_some()
}

/// CrewAI joins an agent to each of its tasks, so the agent alone is a fragment.
fn prompt(source: &Source, name: &str, entry: &Node) -> Option<Prompt> {
    let (keys, role, kind): (&[&str], _, _) = match is_agent(entry) {
        true => (&["role", "goal", "backstory"], Role::System, Kind::Fragment),
        false => (&["description", "expected_output"], Role::User, Kind::Task),
    };
    let messages = keys.iter().filter_map(|key| source.message_in(entry.get(key), role, Some(Engine::SingleBrace)));
    let mut prompt = prompt_of(Some(name), messages)?;
    prompt.output.declared = entry.has("expected_output");
    Some(Prompt { kind, model: entry.str_at("llm").map(str::to_owned), ..prompt })
}
