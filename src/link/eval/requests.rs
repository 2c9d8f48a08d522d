//! Calls of a model: which texts they send, and with what model, tools and schema.

use std::sync::Arc;

use super::Evaluator;
use super::fills::{distinct, is_joined};
use crate::link::files::Place;
use crate::link::text::{Content, Piece, State, Text};
use crate::link::value::{Arguments, Entry, Lazy, Map, Value};
use crate::link::words;
use crate::prompt::formats::source::sdk;
use crate::prompt::{Request, Role, Use};

const SCHEMA_KEYS: &[&str] = &[
    "response_format",
    "responseFormat",
    "response_model",
    "response_schema",
    "responseSchema",
    "output_type",
    "outputType",
    "result_type",
    "text_format",
    "output_schema",
    "outputSchema",
    "output_pydantic",
    "schema",
];
/// These hold a schema only in a call that is known to be a model's.
const LOOSE_SCHEMA_KEYS: &[&str] = &["json_schema", "output", "experimental_output", "output_format", "format"];
/// The methods that give a model object a schema, and tools.
const STRUCTURING: &[&str] = &["with_structured_output", "withStructuredOutput"];
const BINDING_TOOLS: &[&str] = &["bind_tools", "bindTools"];
const TOOL_KEYS: &[&str] = &["tools", "functions"];
/// Settings that hold more settings.
const NESTED_KEYS: &[&str] = &["config", "generation_config", "generationConfig", "model_kwargs"];
const MAX_MESSAGES: usize = 200;

type Turn<'a> = (Role, Text<'a>);

impl<'a> Evaluator<'a> {
    /// Notes a call that is a model's, or that is given a prompt together with a schema or tools, as a wrapper is.
    pub(super) fn note_request(
        &mut self,
        name: &'a str,
        receiver: &Value<'a>,
        arguments: &Arguments<'a>,
        is_library: bool,
    ) {
        let (frame, keywords) = (&arguments.frame, &arguments.keywords);
        let before = &frame.module.program.text[..arguments.at.span.start];
        let owner = before.strip_suffix('.').map_or("", |it| sdk::last_word(it));
        let is_configured = matches!(receiver, Value::Object(object) if STRUCTURING.contains(&object.name) || BINDING_TOOLS.contains(&object.name));
        let runs_model = sdk::runs_model(name, owner) || is_configured && sdk::RUN_MODEL.contains(&name);
        let is_sdk = is_library
            && (runs_model
                || sdk::takes_keywords(name, owner)
                || keywords.get(&["messages"]).is_some() && keywords.get(&["model"]).is_some());
        if STRUCTURING.contains(&name) {
            let schema = arguments.get(0, &["schema"]).and_then(|schema| self.schema_at(schema));
            return self.found.schemas.extend(schema.map(|schema| (frame.file, schema)));
        }
        let is_setting = |lazy: &Lazy| words::says_schema(lazy.written());
        let has_settings = keywords.get(SCHEMA_KEYS).or(keywords.get(TOOL_KEYS)).is_some()
            || arguments.positional.iter().skip(1).any(is_setting);
        if !is_sdk && (!has_settings || frame.depth > 0) || is_library && name.ends_with("Template") {
            return;
        }
        let mut turns = Vec::new();
        for entry in &keywords.entries {
            if sdk::SYSTEM_KEYS.contains(&entry.key) {
                turns.push((Role::System, self.content_for(Role::System, &entry.value)));
            } else if sdk::USER_KEYS.contains(&entry.key) || words::says_prompt(entry.key) {
                self.add_turns(&entry.value, &mut turns);
            }
        }
        let is_sent = |(index, lazy): &(usize, &Lazy)| {
            let written = lazy.written();
            !written.is_empty()
                && (runs_model && *index == 0
                    || written.starts_with('[')
                    || words::says_prompt(written)
                    || written.contains("essages"))
        };
        for (_, given) in arguments.positional.iter().enumerate().filter(is_sent) {
            self.add_turns(given, &mut turns);
        }
        self.send(&turns, receiver, keywords, &arguments.positional, arguments.at, is_sdk);
    }

    /// A message that is written out, wherever it goes.
    pub(super) fn note_message(&mut self, message: &Lazy<'a>) {
        let value = self.with_shallow(false, |it| it.force(message));
        if let Some(turn) = self.turn_of(&value) {
            self.note_sent(&[turn], None, true);
        }
    }

    fn add_turns(&mut self, given: &Lazy<'a>, turns: &mut Vec<Turn<'a>>) {
        let value = self.force_shallow(given);
        for option in value.alternatives() {
            let Value::List(items) = option else {
                let text = if let Value::Template(template) = option {
                    template.text.clone()
                } else {
                    option.to_text(given.written())
                };
                turns.push(self.turn_of(option).unwrap_or((Role::Unstated, text)));
                continue;
            };
            for item in items.iter().take(MAX_MESSAGES) {
                let message = self.force_shallow(item);
                for message in message.alternatives() {
                    turns.push(self.turn_of(message).unwrap_or_else(|| (Role::Unstated, message.to_text("messages"))));
                }
            }
        }
    }

    fn turn_of(&mut self, message: &Value<'a>) -> Option<Turn<'a>> {
        let (speaker, content) = match message {
            Value::Map(map) => (self.speaker(map.get(&["role"])?), map.get(&["content", "parts", "text"])?),
            Value::List(pair) if let [speaker, content] = &**pair => (self.speaker(speaker), content),
            Value::Object(object) => (object.name.strip_suffix("Message")?, object.arguments.get(0, &["content"])?),
            _ => return None,
        };
        let role = Role::named(speaker)?;
        Some((role, self.content_for(role, content)))
    }

    /// A system message is the author's text whatever the code calls it, so it is followed to a file that it is read from.
    fn content_for(&mut self, role: Role, content: &Lazy<'a>) -> Text<'a> {
        let text = self.content_of(content);
        if role != Role::System || !text.0.iter().all(Piece::is_gap) {
            return text;
        }
        let followed = self.step(|it| it.with_shallow(false, |it| it.force(content)).to_text(content.written()));
        if matches!(&followed.0[..], [Piece { content: Content::File(_), .. }]) { followed } else { text }
    }

    fn speaker(&self, role: &Lazy<'a>) -> &'a str {
        sdk::last_word(role.written().trim_end_matches(" as const").trim_end_matches(['"', '\'']))
    }

    /// A message's text, which may come in blocks.
    pub(super) fn content_of(&mut self, content: &Lazy<'a>) -> Text<'a> {
        self.step(|it| match it.force_shallow(content) {
            Value::List(blocks) => {
                Text::joined(blocks.iter().take(MAX_MESSAGES).map(|block| it.content_of(block)).collect::<Vec<_>>())
            }
            Value::Map(block) => block.get(&["text"]).map(|text| it.content_of(text)).unwrap_or_default(),
            Value::Function(frame, scope, _) if frame.module.program.scopes[scope].name.is_empty() => {
                Text::gap("prompt")
            }
            value => value.to_text(content.written()),
        })
    }

    /// `is_sure` is whether the call is known to be a model's.
    pub(super) fn send(
        &mut self,
        turns: &[Turn<'a>],
        model: &Value<'a>,
        keywords: &Map<'a>,
        positional: &[Lazy<'a>],
        at: Place,
        is_sure: bool,
    ) {
        if turns.iter().all(|(_, text)| distinct(text).is_empty()) {
            return;
        }
        let mut settings = Map::default();
        self.add_settings(model, &mut settings);
        settings.add(keywords);
        if let Some(nested) = settings.get(NESTED_KEYS).cloned() {
            let nested = self.force(&nested);
            self.add_settings(&nested, &mut settings);
        }
        let keyed = SCHEMA_KEYS.iter().chain(LOOSE_SCHEMA_KEYS).filter_map(|key| settings.get(&[key]));
        let formats: Vec<Lazy> =
            keyed.chain(positional.iter().skip(1).filter(|it| words::says_schema(it.written()))).cloned().collect();
        let is_json_mode = |lazy: &&Lazy| {
            lazy.written().contains("json_object") && lazy.written().starts_with('{') && lazy.written().len() < 40
        };
        let json_mode = formats.iter().find(is_json_mode).and_then(Lazy::place);
        let (tools, has_all_tools) = settings.get(TOOL_KEYS).map(|tools| self.tools_of(tools)).unwrap_or_default();
        let request = Request {
            at: self.project.origin(at),
            model: self.force_some(settings.get(&["model", "model_name", "modelName"])).known(),
            schema: formats.iter().find_map(|format| self.schema_at(format)),
            json_mode_unsaid: json_mode.filter(|_| !self.may_say_json(turns)).map(|at| self.project.origin(at)),
            fixes_output: !formats.is_empty() || settings.get(TOOL_KEYS).is_some(),
            has_all_tools: has_all_tools
                && settings.get(&["mcp_servers", "mcpServers", "toolsets", "handoffs", "sub_agents"]).is_none(),
            tools,
        };
        self.note_sent(turns, Some(Arc::new(request)), is_sure);
    }

    /// What the calls that made a model object were given, as in `ChatOpenAI(model=…).bind_tools(…)`.
    fn add_settings(&mut self, model: &Value<'a>, settings: &mut Map<'a>) {
        let object = match model {
            Value::Map(map) => return settings.add(map),
            Value::Object(object) => object,
            _ => return,
        };
        self.step(|it| it.add_settings(&object.receiver, settings));
        let key = match object.name {
            name if STRUCTURING.contains(&name) => "schema",
            name if BINDING_TOOLS.contains(&name) => "tools",
            _ => return settings.add(&object.arguments.keywords),
        };
        let (at, given) = (object.arguments.at, object.arguments.get(0, &[key]).cloned());
        settings.entries.extend(given.map(|value| Entry { key, at, value, is_own: false }));
    }

    /// A user's own words are not counted on to hold the word, but text of the author's that cannot be seen is.
    fn may_say_json(&mut self, turns: &[Turn<'a>]) -> bool {
        let says = |text: &str| text.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"json"));
        let in_piece = |role: Role, piece: &Piece| match &piece.content {
            Content::Gap(name) => says(name) || words::says_authored(name) || role != Role::User && !piece.is_value,
            Content::File(file) => self.project.text(*file).is_none_or(|text| says(text) || text.contains("include")),
            _ => piece.state == State::Altered || piece.known().is_none_or(says),
        };
        turns.iter().any(|(role, text)| text.0.iter().any(|piece| in_piece(*role, piece)))
    }

    fn note_sent(&mut self, turns: &[Turn<'a>], request: Option<Arc<Request>>, is_sure: bool) {
        const SHORTEST_FILLED_IN: usize = 200;
        let has_system = turns.iter().any(|(role, _)| *role == Role::System);
        for (role, text) in turns.iter().filter(|(role, _)| !matches!(role, Role::Assistant | Role::Tool)) {
            let pieces = distinct(text);
            for piece in &pieces {
                // A file that is passed on as it is, or filled into a prompt, is as likely to be the material.
                let is_authored = match piece.content {
                    Content::Written { name, .. } => {
                        !piece.is_value
                            || words::says_template(name)
                            || piece.known().is_some_and(|it| it.len() >= SHORTEST_FILLED_IN)
                                && words::says_authored(name)
                    }
                    _ => !piece.is_value && (*role == Role::System || piece.state != State::Raw),
                };
                self.note(piece, |part| Use {
                    part,
                    fill: None,
                    request: request.clone().filter(|_| is_authored || !piece.is_value),
                    is_prompt: is_sure && is_authored,
                    is_joined: is_joined(piece, &pieces) || has_system && *role != Role::System,
                });
            }
        }
    }
}
