//! Finds prompts by where they go: into a message, or to a model's SDK.

use rustc_hash::FxHashSet;

use super::{Search, Site};
use crate::prompt::Role;
use crate::prompt::formats::source::names::{self, Hint};
use crate::prompt::formats::source::syntax::{Call, Entries, Node, Shape, Statement};
use crate::prompt::formats::source::values::Text;

/// Calls that take a prompt as their first argument.
const TAKE_PROMPT: &[&str] = &[
    "generate_content",
    "generate_content_async",
    "generateContent",
    "generateContentStream",
    "from_template",
    "fromTemplate",
    "PromptTemplate",
];
/// The same, on something that is named as a model.
const RUN_MODEL: &[&str] =
    &["invoke", "ainvoke", "predict", "complete", "acomplete", "generate", "stream", "chat", "ask", "run"];
/// Calls whose keywords say which string is which.
const TAKE_KEYWORDS: &[&str] = &[
    "generateText",
    "streamText",
    "generateObject",
    "streamObject",
    "generate_content",
    "generateContent",
    "GenerativeModel",
    "getGenerativeModel",
    "GenerateContentConfig",
    "Agent",
    "LlmAgent",
    "AssistantAgent",
    "create_agent",
    "create_react_agent",
    "createReactAgent",
    "completion",
    "acompletion",
    "converse",
    "definePrompt",
];
const SDK_RESOURCES: &[&str] = &["completions", "messages", "responses", "assistants", "ollama", "ai"];
const SDK_METHODS: &[&str] = &["create", "parse", "stream", "chat", "generate"];
const MODEL_WORDS: &[&str] = &["llm", "model", "gpt", "claude", "gemini"];
const LONGEST_OWNER: usize = 40;
const SYSTEM_KEYS: &[&str] = &[
    "system",
    "instructions",
    "instruction",
    "system_instruction",
    "systemInstruction",
    "system_prompt",
    "systemPrompt",
    "system_message",
    "backstory",
];
const USER_KEYS: &[&str] = &["prompt", "input", "contents", "messages"];
/// A message with one of these is a record of a chat, not a part of a prompt.
const RECORD_KEYS: &[&str] = &["id", "timestamp", "createdAt", "created_at"];

/// One message of a conversation. It has no content where that cannot be seen from here.
#[derive(Clone, Copy)]
struct Turn<'p> {
    role: Role,
    content: Option<&'p Node>,
}

const UNSEEN: Turn = Turn { role: Role::Unstated, content: None };

impl<'p> Search<'p> {
    pub(super) fn by_call(&mut self, node: &'p Node, statement: &'p Statement) {
        let turns = match &node.shape {
            Shape::List(items) => self.turns_of_list(items).unwrap_or_default(),
            // A message on its own is added to a list elsewhere.
            _ if let Some(turn) = self.turn(node) => vec![turn, UNSEEN],
            Shape::Call(call) => self.turns_of_call(call),
            _ => return,
        };
        if !turns.is_empty() {
            self.add_conversation(&turns, statement);
            self.add_alternatives(&turns, statement);
        }
    }

    /// `None` unless some item is a message.
    fn turns_of_list(&self, items: &'p [Node]) -> Option<Vec<Turn<'p>>> {
        let has_turn = items.iter().any(|item| self.turn(item).is_some());
        has_turn.then(|| items.iter().map(|item| self.turn(item).unwrap_or(UNSEEN)).collect())
    }

    fn turn(&self, node: &'p Node) -> Option<Turn<'p>> {
        match &node.shape {
            Shape::Map(entries) => self.turn_of_entries(entries),
            Shape::List(pair) if let [speaker, content] = &pair[..] => self.turn_of_pair(speaker, content),
            Shape::Call(call) => self.turn_of_entries(&call.keywords).or_else(|| self.turn_of_class(call)),
            _ => None,
        }
    }

    /// `{"role": "user", "content": …}`
    fn turn_of_entries(&self, entries: &'p Entries) -> Option<Turn<'p>> {
        let source = self.source();
        let speaker = entries.get(source, &["role"]).filter(|_| entries.get(source, RECORD_KEYS).is_none())?;
        let role = role(speaker.as_string(source).or_else(|| speaker.span.of(source).rsplit('.').next())?)?;
        Some(self.turn_with(role, entries.get(source, &["content", "parts", "text"])?))
    }

    /// `("user", …)`, as against a list of two roles.
    fn turn_of_pair(&self, speaker: &Node, content: &'p Node) -> Option<Turn<'p>> {
        let role = role(speaker.as_string(self.source())?)?;
        let is_word = content.as_string(self.source()).is_some_and(|it| it.is_ascii() && !it.contains([' ', '{']));
        (!is_word).then_some(Turn { role, content: Some(content) })
    }

    /// `HumanMessage(…)` or `SystemMessagePromptTemplate.from_template(…)`
    fn turn_of_class(&self, call: &'p Call) -> Option<Turn<'p>> {
        let (source, name) = (self.source(), self.values.name_of(call));
        let class = match &call.receiver {
            Some(class) if name.starts_with("from") => class.span.of(source),
            _ => name,
        };
        let speaker = class.strip_suffix("Message").or_else(|| class.strip_suffix("MessagePromptTemplate"))?;
        let role = role(speaker).filter(|_| class.starts_with(char::is_uppercase))?;
        let content = call.arguments.first().or_else(|| call.keywords.get(source, &["content", "template"]))?;
        Some(self.turn_with(role, content))
    }

    /// Of content in parts, such as `[{"type": "text", "text": …}, image]`, it takes the first text.
    fn turn_with(&self, role: Role, content: &'p Node) -> Turn<'p> {
        let text_in = |part: &'p Node| match &part.shape {
            Shape::Map(entries) => entries.get(self.source(), &["text"]),
            Shape::Concat(_) | Shape::Name => Some(part),
            _ => None,
        };
        let text = if let Shape::List(parts) = &content.shape { parts.iter().find_map(text_in) } else { None };
        Turn { role, content: text.or(Some(content)) }
    }

    fn turns_of_call(&self, call: &'p Call) -> Vec<Turn<'p>> {
        let (source, name, owner) = (self.source(), self.values.name_of(call), self.owner_of(call));
        let runs_model = RUN_MODEL.contains(&name) && names::has_word(owner, MODEL_WORDS);
        let is_sdk = TAKE_KEYWORDS.contains(&name) || SDK_RESOURCES.contains(&owner) && SDK_METHODS.contains(&name);
        let keyword = |keys| (is_sdk || runs_model).then(|| call.keywords.get(source, keys)).flatten();
        let first = call.arguments.first().or_else(|| call.keywords.get(source, &["template"]));
        let user = keyword(USER_KEYS).or(first.filter(|_| runs_model || TAKE_PROMPT.contains(&name)));
        let system = keyword(SYSTEM_KEYS).map(|system| self.turn_with(Role::System, system));
        let rest = user.into_iter().flat_map(|user| {
            let listed = if let Shape::List(items) = &user.shape { self.turns_of_list(items) } else { None };
            listed.unwrap_or_else(|| vec![self.turn_with(Role::Unstated, user)])
        });
        system.into_iter().chain(rest).collect()
    }

    /// `completions` in `client.chat.completions.create(…)`.
    fn owner_of(&self, call: &Call) -> &'p str {
        let receiver = call.receiver.as_ref().map_or("", |receiver| receiver.span.of(self.source()));
        let end = &receiver[receiver.ceil_char_boundary(receiver.len().saturating_sub(LONGEST_OWNER))..];
        end.rsplit('.').next().unwrap_or_default()
    }

    fn add_conversation(&mut self, turns: &[Turn<'p>], statement: &'p Statement) {
        let text_of = |turn: &Turn<'p>| Some((turn.role, self.values.text_of(turn.content?, statement.scope)?));
        let mut fresh = FxHashSet::default();
        let is_new = |(_, text): &(Role, Text)| !self.taken.contains(&text.node.span) && fresh.insert(text.node.span);
        let messages: Vec<_> = turns.iter().filter_map(text_of).filter(is_new).collect();
        if !messages.iter().any(|&(role, text)| instructs(role) && self.is_prompt(text, Hint::Sent)) {
            return;
        }
        self.taken.extend(fresh);
        let (first_role, first) = messages[0];
        let home = first.binding.unwrap_or(statement);
        // A system prompt is whole without the user's turns.
        let is_partial = messages.len() < turns.len() && first_role != Role::System;
        let sent_from = Some(statement.scope);
        self.sites.push(Site { scope: home.scope, name: home.name, messages, is_partial, sent_from });
    }

    /// Adds each string that a conditional can give a turn.
    fn add_alternatives(&mut self, turns: &[Turn<'p>], statement: &'p Statement) {
        for content in turns.iter().filter(|turn| instructs(turn.role)).filter_map(|turn| turn.content) {
            for text in self.values.choices(content, statement.scope) {
                self.add_piece(text, statement.name, Hint::Sent);
            }
        }
    }
}

fn instructs(role: Role) -> bool {
    !matches!(role, Role::Assistant | Role::Tool)
}

fn role(name: &str) -> Option<Role> {
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    [
        (Role::System, &["system", "developer"][..]),
        (Role::User, &["user", "human"]),
        (Role::Assistant, &["assistant", "ai", "model"]),
        (Role::Tool, &["tool", "function"]),
    ]
    .into_iter()
    .find_map(|(role, names)| is(names).then_some(role))
}
