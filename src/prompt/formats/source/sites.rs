//! Picks out the strings that are prompts: by the call that they go to, and then by their names.

use rustc_hash::FxHashSet;

use super::names::{self, Hint};
use super::syntax::{Action, Call, Entries, MODULE, Node, Shape, Statement};
use super::uses::Uses;
use super::values::{Text, Values};
use crate::prompt::Role;
use crate::text::Span;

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

/// One prompt: its messages, and what to call it.
pub struct Site<'p> {
    pub scope: usize,
    pub name: Span,
    pub messages: Vec<(Role, Text<'p>)>,
    /// Whether other text, which cannot be seen from here, is sent with it.
    pub is_partial: bool,
    /// The function that gives it to an SDK as it stands.
    pub sent_from: Option<usize>,
}

pub struct Search<'p> {
    values: &'p Values<'p>,
    uses: &'p Uses<'p>,
    /// The strings that have been judged for good.
    taken: FxHashSet<Span>,
    sites: Vec<Site<'p>>,
}

type Turn<'p> = (Role, Option<&'p Node>);

/// `is_telling` is whether the file's path says that it holds prompts.
pub fn find<'p>(values: &'p Values<'p>, uses: &'p Uses<'p>, is_telling: bool) -> Vec<Site<'p>> {
    let mut search = Search { values, uses, taken: FxHashSet::default(), sites: Vec::new() };
    let statements = &values.program.statements;
    for statement in statements {
        statement.value.descendants().for_each(|node| search.by_call(node, statement));
    }
    for statement in statements {
        let hint = search.hint_of(statement, is_telling);
        search.by_name(&statement.value, statement, statement.name, hint);
    }
    let mut next = 0;
    while let Some(site) = search.sites.get(next) {
        let (name, texts) = (site.name, site.messages.clone());
        texts.into_iter().for_each(|(_, text)| search.pieces_of(text, name));
        next += 1;
    }
    search.sites
}

impl<'p> Search<'p> {
    fn source(&self) -> &'p str {
        self.values.program.text
    }

    fn by_call(&mut self, node: &'p Node, statement: &'p Statement) {
        let turns = match &node.shape {
            Shape::List(items) if items.iter().any(|item| self.turn(item).is_some()) => self.turns(items),
            Shape::Call(call) if self.turn(node).is_none() => self.turns_of_call(call, statement.scope),
            // A message on its own is added to a list elsewhere.
            Shape::Map(_) | Shape::Call(_) => {
                self.turn(node).into_iter().flat_map(|turn| [turn, (Role::Unstated, None)]).collect()
            }
            _ => return,
        };
        if !turns.is_empty() {
            self.conversation(&turns, statement);
        }
    }

    fn turns(&self, items: &'p [Node]) -> Vec<Turn<'p>> {
        items.iter().map(|item| self.turn(item).unwrap_or((Role::Unstated, None))).collect()
    }

    /// `{"role": "user", "content": …}`, `("user", …)` or `HumanMessage(…)`.
    fn turn(&self, node: &'p Node) -> Option<Turn<'p>> {
        let source = self.source();
        let of_entries = |entries: &'p Entries| {
            let stated = entries.get(source, &["role"]).filter(|_| entries.get(source, RECORD_KEYS).is_none())?;
            let role = role(stated.as_string(source).or_else(|| stated.span.of(source).rsplit('.').next())?)?;
            Some((role, Some(self.first_text_part(entries.get(source, &["content", "parts", "text"])?))))
        };
        match &node.shape {
            Shape::Map(entries) => of_entries(entries),
            Shape::List(pair) if let [stated, content] = &pair[..] => {
                let is_content =
                    content.as_string(source).is_none_or(|content| content.contains([' ', '{']) || !content.is_ascii());
                Some((role(stated.as_string(source)?)?, Some(content))).filter(|_| is_content)
            }
            Shape::Call(call) => of_entries(&call.keywords).or_else(|| {
                let name = self.values.name_of(call);
                let class = call
                    .receiver
                    .as_ref()
                    .filter(|_| name.starts_with("from"))
                    .map_or(name, |class| class.span.of(source));
                let speaker = class.strip_suffix("Message").or_else(|| class.strip_suffix("MessagePromptTemplate"))?;
                let content = call.arguments.first().or_else(|| call.keywords.get(source, &["content", "template"]))?;
                Some((
                    role(speaker).filter(|_| class.starts_with(char::is_uppercase))?,
                    Some(self.first_text_part(content)),
                ))
            }),
            _ => None,
        }
    }

    /// The text in `[{"type": "text", "text": …}, image]`.
    fn first_text_part(&self, content: &'p Node) -> &'p Node {
        let Shape::List(parts) = &content.shape else { return content };
        let text_in = |part: &'p Node| match &part.shape {
            Shape::Map(entries) => entries.get(self.source(), &["text"]),
            Shape::Concat(_) | Shape::Name => Some(part),
            _ => None,
        };
        parts.iter().find_map(text_in).unwrap_or(content)
    }

    fn turns_of_call(&self, call: &'p Call, scope: usize) -> Vec<Turn<'p>> {
        let (source, name) = (self.source(), self.values.name_of(call));
        let receiver = call.receiver.as_ref().map_or("", |receiver| receiver.span.of(source));
        let owner = receiver[receiver.ceil_char_boundary(receiver.len().saturating_sub(40))..]
            .rsplit('.')
            .next()
            .unwrap_or_default();
        let runs_model =
            RUN_MODEL.contains(&name) && names::has_word(owner, &["llm", "model", "gpt", "claude", "gemini"]);
        let is_sdk = TAKE_KEYWORDS.contains(&name)
            || SDK_RESOURCES.contains(&owner) && matches!(name, "create" | "parse" | "stream" | "chat" | "generate");
        let first = call.arguments.first().or_else(|| call.keywords.get(source, &["template"]));
        let mut turns = Vec::new();
        if is_sdk || runs_model {
            turns.extend(
                call.keywords.get(source, SYSTEM_KEYS).map(|system| (Role::System, Some(self.first_text_part(system)))),
            );
        }
        let user = call.keywords.get(source, USER_KEYS).filter(|_| is_sdk || runs_model);
        let Some(user) = user.or(first.filter(|_| runs_model || TAKE_PROMPT.contains(&name))) else { return turns };
        let bound = self.values.binding_of(user, scope).filter(|(binding, _)| binding.scope == scope);
        match &bound.map_or(user, |(binding, _)| &binding.value).shape {
            Shape::List(items) if bound.is_none() && items.iter().any(|item| self.turn(item).is_some()) => {
                turns.extend(self.turns(items))
            }
            _ => turns.push((Role::Unstated, Some(self.first_text_part(user)))),
        }
        turns
    }

    fn conversation(&mut self, turns: &[Turn<'p>], statement: &'p Statement) {
        let scope = statement.scope;
        let text_of = |&(role, node): &Turn<'p>| Some((role, self.values.text_of(node?, scope)?));
        let mut fresh = FxHashSet::default();
        let is_new = |(_, text): &(Role, Text)| !self.taken.contains(&text.node.span) && fresh.insert(text.node.span);
        let messages: Vec<_> = turns.iter().filter_map(text_of).filter(is_new).collect();
        let instructs = |&(role, text): &(Role, Text<'p>)| {
            !matches!(role, Role::Assistant | Role::Tool) && self.is_prompt(text, Hint::Sent)
        };
        if messages.iter().any(instructs) {
            self.taken.extend(fresh);
            let (scope, name) =
                messages[0].1.binding.map_or((scope, statement.name), |binding| (binding.scope, binding.name));
            // A system prompt is whole without the user's turns.
            let is_partial = messages.len() < turns.len() && messages[0].0 != Role::System;
            self.sites.push(Site { scope, name, messages, is_partial, sent_from: Some(statement.scope) });
        }
        for node in
            turns.iter().filter(|(role, _)| !matches!(role, Role::Assistant | Role::Tool)).filter_map(|turn| turn.1)
        {
            for text in self.values.choices(node, scope) {
                self.add(text, statement.name, Hint::Sent, true);
            }
        }
    }

    fn hint_of(&self, statement: &Statement, is_telling: bool) -> Hint {
        let name = statement.name.of(self.source());
        let function = self.values.program.scopes[statement.scope].name.of(self.source());
        // `promptForName` and `prompt_user` ask a person.
        let asks = |function: &str| matches!(&names::words(function)[..], [verb, next, ..] if verb == "prompt" && !matches!(&**next, "template" | "text" | "builder"));
        match names::hint(name) {
            _ if asks(function) => Hint::None,
            Hint::None | Hint::Weak
                if is_telling && statement.scope == MODULE && statement.action != Action::Evaluate =>
            {
                Hint::Strong
            }
            Hint::None if is_telling && statement.action == Action::Return && statement.value.span.len() >= 150 => {
                Hint::Strong
            }
            Hint::Weak if is_telling || names::hint(function) == Hint::Strong => Hint::Strong,
            Hint::None if statement.action != Action::Evaluate && names::hint(function) == Hint::Strong => Hint::Weak,
            hint => hint,
        }
    }

    /// Goes down through maps, lists and calls, where a key can say more than the statement's name.
    fn by_name(&mut self, node: &'p Node, statement: &'p Statement, name: Span, hint: Hint) {
        let texts = self.values.choices(node, statement.scope);
        for &text in texts.iter().filter(|text| text.binding.is_none() || hint == Hint::Strong) {
            let is_partial = self.values.is_extended(statement) && !matches!(statement.value.shape, Shape::Map(_));
            self.add(
                Text { binding: text.binding.or(Some(statement).filter(|_| name == statement.name)), ..text },
                name,
                hint,
                is_partial,
            );
        }
        let (entries, inherited) = match &node.shape {
            Shape::Map(entries) => (entries, hint),
            Shape::Call(call) => {
                let receiver =
                    call.receiver.as_ref().filter(|receiver| matches!(receiver.shape, Shape::Name | Shape::Member(_)));
                let list = receiver.filter(|_| matches!(self.values.name_of(call), "append" | "push" | "extend"));
                for argument in &call.arguments {
                    match list.map(|list| (list.span, names::hint(list.span.of(self.source())))) {
                        Some((list, Hint::Strong)) => self.add_all(argument, statement.scope, list),
                        _ => self.by_name(argument, statement, name, hint.min(Hint::Weak)),
                    }
                }
                call.receiver
                    .iter()
                    .filter(|_| texts.is_empty())
                    .for_each(|receiver| self.by_name(receiver, statement, name, hint.min(Hint::None)));
                (&call.keywords, hint.min(Hint::Weak))
            }
            Shape::List(items) => {
                return items.iter().for_each(|item| self.by_name(item, statement, name, hint.min(Hint::Weak)));
            }
            Shape::Other(inner) | Shape::Choice(inner) if texts.is_empty() => {
                return inner.iter().for_each(|node| self.by_name(node, statement, name, hint.min(Hint::None)));
            }
            _ => return,
        };
        for (key, value) in &entries.items {
            let hint = match names::hint(key.of(self.source())) {
                // Dialogs, buttons and image generators have a `prompt` too.
                Hint::Strong if key.of(self.source()) == "prompt" && value.span.len() < 300 => Hint::Weak,
                Hint::None | Hint::Weak if inherited == Hint::Strong && value.span.len() < 100 => Hint::Weak,
                Hint::None => inherited,
                Hint::Weak => inherited.max(Hint::Weak),
                own => own,
            };
            self.by_name(value, statement, if key.is_empty() { name } else { *key }, hint);
        }
    }

    fn pieces_of(&mut self, whole: Text<'p>, name: Span) {
        for part in self.values.parts(whole.node).into_iter().filter(|part| !matches!(part.shape, Shape::Literal(_))) {
            self.add_all(part, whole.scope, name);
        }
    }

    /// Adds the strings that the expression can stand for, as pieces of a prompt.
    fn add_all(&mut self, node: &'p Node, scope: usize, name: Span) {
        for text in self.values.choices(node, scope) {
            let own = text.binding.map_or(Hint::None, |binding| names::hint(binding.name.of(self.source())));
            // A short value that is filled in, such as a sample question, is data.
            if own != Hint::Against && (own > Hint::None || text.binding.is_none() || text.node.span.len() >= 200) {
                self.add(text, name, Hint::Strong, true);
            }
        }
    }

    fn add(&mut self, text: Text<'p>, name: Span, hint: Hint, is_partial: bool) {
        if !self.taken.contains(&text.node.span) && self.is_prompt(text, hint) {
            self.taken.insert(text.node.span);
            let name = text.binding.map_or(name, |binding| binding.name);
            let is_system = names::has_word(name.of(self.source()), &["system", "sys"]);
            let messages = vec![(if is_system { Role::System } else { Role::Unstated }, text)];
            self.sites.push(Site { scope: text.scope, name, messages, is_partial, sent_from: None });
        }
    }

    fn is_prompt(&self, text: Text<'p>, hint: Hint) -> bool {
        const SAMPLE_PARTS: usize = 64;
        if hint == Hint::Against || hint == Hint::None && text.node.span.len() < 80 {
            return false;
        }
        let is_for_people = hint < Hint::Sent && self.uses.of(text.node).is_some_and(|used| used.is_for_people);
        let written =
            |part: &Node| if matches!(part.shape, Shape::Literal(_)) { part.span.of(self.source()) } else { "{}" };
        let sample: String = self
            .values
            .parts(text.node)
            .into_iter()
            .take(SAMPLE_PARTS)
            .map(written)
            .map(|part| &part[..part.floor_char_boundary(2000)])
            .collect();
        !is_for_people && names::is_prompt(sample.replace("\\n", "\n").trim_start_matches('\\'), hint)
    }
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
