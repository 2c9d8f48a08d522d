//! A list of `{role, content}`, at the top of a file or under `messages`.

use super::prompt_of;
use crate::prompt::formats::roles::role_named;
use crate::prompt::formats::tree::Node;
use crate::prompt::formats::{Source, declarations};
use crate::prompt::template::Engine;
use crate::prompt::{Kind, Message, Prompt, Role};

pub fn recognises(source: &Source, root: &Node) -> bool {
    // A saved conversation has the same shape, and seldom a system message.
    let list = root.get("messages").unwrap_or(root);
    let is_meant = source.options.named || source.is_kept_with_prompts() || root.has("system");
    is_conversation(list) && (is_meant || list.items().iter().any(|item| role_of(item) == Some(Role::System)))
}

pub fn read(source: &Source, root: &Node) -> Vec<Prompt> {
    conversation(source, root, root.get("messages").unwrap_or(root), None).into_iter().collect()
}

pub fn is_conversation(list: &Node) -> bool {
    list.items().first().is_some_and(|first| role_of(first).is_some() && content_of(first).is_some())
}

/// The messages of `list`, with the settings that stand beside it in `parent`.
pub fn conversation(source: &Source, parent: &Node, list: &Node, engine: Option<Engine>) -> Option<Prompt> {
    let system = parent.get("system").map(|system| parts(source, system, Role::System, engine)).unwrap_or_default();
    let prompt = prompt_of(None, system.into_iter().chain(messages(source, list, engine)))?;
    // Turns that nothing instructs, and that end in an answer or show calls, are examples for another prompt.
    let has = |role| prompt.messages.iter().any(|message| message.role == role);
    let ends_in_answer = list.items().last().is_some_and(|last| role_of(last) != Some(Role::User));
    let kind = if !has(Role::System) && ends_in_answer && list.items().len() > 2 { Kind::Fragment } else { Kind::Task };
    Some(Prompt { kind, model: declarations::model(parent), output: declarations::response_format(parent), ..prompt })
}

pub fn messages(source: &Source, list: &Node, engine: Option<Engine>) -> Vec<Message> {
    let of_item = |item| Some(parts(source, content_of(item)?, role_of(item).unwrap_or_default(), engine));
    list.items().iter().filter_map(of_item).flatten().collect()
}

fn role_of(item: &Node) -> Option<Role> {
    role_named(item.str_at("role")?)
}

fn content_of(item: &Node) -> Option<&Node> {
    item.any(&["content", "text", "parts"])
}

/// A string, or a list of parts of which some are text.
fn parts(source: &Source, content: &Node, role: Role, engine: Option<Engine>) -> Vec<Message> {
    let texts = content.items().iter().map(|part| part.get("text").unwrap_or(part)).chain([content]);
    texts.filter_map(|text| source.message_in(Some(text), role, engine)).collect()
}
