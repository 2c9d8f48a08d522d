//! What a program does with each of its strings: how it fills them in, and where they end up.

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::{Call, Entries, Language, MODULE, Node, Shape};
use super::values::Values;
use crate::prompt::template::Engine;
use crate::text::Span;

/// Calls whose strings are for people, or for a database.
const NOT_TO_MODELS: &[&str] = &[
    "input",
    "raw_input",
    "getpass",
    "print",
    "echo",
    "secho",
    "confirm",
    "question",
    "alert",
    "option",
    "add_argument",
    "Option",
    "Argument",
    "showInputBox",
    "showQuickPick",
    "log",
    "debug",
    "info",
    "warn",
    "warning",
    "error",
    "exception",
    "execute",
    "executemany",
    "sql",
    "gql",
    "html",
    "css",
    "Error",
    "ValueError",
    "text_input",
    "chat_input",
];
const TERMINAL_LIBRARIES: &[&str] =
    &["click", "typer", "inquirer", "questionary", "Prompt", "Confirm", "window", "readline", "rl", "clack"];

#[derive(Default)]
pub struct Use {
    pub engine: Option<Engine>,
    /// Whether something fills it in, by whatever means.
    pub is_filled: bool,
    /// The keywords of each `.format(…)` that surely formats this string with nothing else.
    pub formats: Vec<Vec<Span>>,
    /// Whether one of those calls passes a value by position.
    has_positional: bool,
    /// Whether it is a piece of a string that is formatted with keywords alone.
    is_in_keyword_template: bool,
    /// A LangChain template's `input_variables` and `partial_variables`.
    pub declared: Option<Vec<Span>>,
    /// Whether it is joined to more text.
    pub is_piece: bool,
    pub is_for_people: bool,
}

impl Use {
    /// Whether it is surely formatted with no value for a `{}`.
    pub fn has_only_keywords(&self) -> bool {
        !self.formats.is_empty() && !self.has_positional || self.is_in_keyword_template
    }
}

#[derive(Default)]
pub struct Uses<'p> {
    by_text: FxHashMap<Span, Use>,
    /// The keys and keywords that each function writes, with which it may fill a template.
    keys: FxHashSet<(usize, &'p str)>,
    /// The strings that some call replaces, such as `{name}`.
    replaced: FxHashSet<&'p str>,
    imports_jinja: bool,
    imports_langchain: bool,
    imports_llama_index: bool,
}

impl<'p> Uses<'p> {
    pub fn find(values: &Values<'p>) -> Self {
        let source = values.program.text;
        let mut uses = Self {
            imports_jinja: source.contains("jinja2"),
            imports_langchain: source.contains("langchain"),
            imports_llama_index: source.contains("llama_index"),
            ..Self::default()
        };
        let nodes = values.program.statements.iter().flat_map(|s| s.value.descendants().map(|node| (node, s.scope)));
        for (node, scope) in nodes {
            let entries = match &node.shape {
                Shape::Call(call) => {
                    uses.note_call(values, call, scope);
                    &call.keywords
                }
                Shape::Map(entries) => entries,
                _ => continue,
            };
            if entries.get(source, &["role"]).is_none() {
                let scopes =
                    || values.scopes_around(scope).filter(|&around| around != MODULE || scope == MODULE).take(3);
                uses.keys
                    .extend(entries.items.iter().flat_map(|(key, _)| scopes().map(|scope| (scope, key.of(source)))));
            }
        }
        // A piece is defined before the whole, and takes after it.
        for statement in values.program.statements.iter().rev() {
            statement.value.descendants().for_each(|node| uses.note_pieces(values, node, statement.scope));
        }
        uses
    }

    pub fn of(&self, text: &Node) -> Option<&Use> {
        self.by_text.get(&text.span)
    }

    /// Whether every string that the program fills in is a format string. `None` if it fills in none.
    pub fn only_formats(&self) -> Option<bool> {
        let mut filled = self.by_text.values().filter(|used| used.is_filled).peekable();
        filled.peek().is_some().then(|| filled.all(|used| used.engine == Some(Engine::FormatString)))
    }

    pub fn is_replaced(&self, written: &str) -> bool {
        self.replaced.contains(written)
    }

    pub fn has_key(&self, scope: usize, key: &str) -> bool {
        self.keys.contains(&(scope, key))
    }

    /// LlamaIndex names its templates as LangChain does, but leaves braces that it does not know alone.
    fn template_format(&self, call: &Call, source: &str) -> Engine {
        if self.imports_llama_index { Engine::SingleBrace } else { langchain_format(call, source) }
    }

    fn note_pieces(&mut self, values: &Values<'p>, node: &'p Node, scope: usize) {
        let parts = match &node.shape {
            Shape::Concat(parts) if parts.len() > 1 => parts,
            _ => values.joined(node).map_or(&[][..], |(lines, _)| lines),
        };
        let whole = self.of(node);
        let is_filled = whole.is_some_and(|whole| whole.is_filled);
        let is_formatted = whole.is_some_and(|whole| whole.engine == Some(Engine::FormatString));
        let has_only_keywords = whole.is_some_and(Use::has_only_keywords);
        for part in parts.iter().filter(|part| !matches!(part.shape, Shape::Literal(_))) {
            let is_read = is_formatted && matches!(part.shape, Shape::Name) && reads_directly(values, part, scope);
            for text in values.choices(part, scope) {
                let piece = self.by_text.entry(text.node.span).or_default();
                piece.is_piece = true;
                piece.is_filled |= is_filled;
                if is_read && text.is_certain {
                    piece.engine = piece.engine.or(Some(Engine::FormatString));
                    piece.is_in_keyword_template |= has_only_keywords;
                }
            }
        }
    }

    fn note_call(&mut self, values: &Values<'p>, call: &'p Call, scope: usize) {
        let (source, name) = (values.program.text, values.name_of(call));
        let receiver = call.receiver.as_ref().map_or("", |receiver| receiver.span.of(source));
        if NOT_TO_MODELS.contains(&name)
            || TERMINAL_LIBRARIES.contains(&receiver)
            || name == "prompt" && receiver.is_empty()
        {
            // A prompt is often logged as well as sent; only a question ends at the terminal.
            let asks = matches!(name, "input" | "getpass" | "confirm" | "question" | "ask" | "prompt");
            let given = call.arguments.iter().chain(call.keywords.items.iter().map(|(_, value)| value));
            for text in
                given.filter_map(|node| values.text_of(node, scope)).filter(|text| asks || text.binding.is_none())
            {
                self.by_text.entry(text.node.span).or_default().is_for_people = true;
            }
        }
        if matches!(name, "replace" | "replaceAll") {
            self.replaced.extend(call.arguments.first().and_then(|old| old.as_string(source)));
        }
        if is_chat_template(name) {
            return self.note_chat_template(values, call, scope);
        }
        let engine = match name {
            "format" | "format_map" if values.program.language == Language::Python => Some(Engine::FormatString),
            "from_template" | "fromTemplate" => Some(self.template_format(call, source)),
            "PromptTemplate" => self.imports_langchain.then(|| self.template_format(call, source)),
            "Template" | "from_string" if self.imports_jinja => Some(Engine::Jinja),
            "substitute" | "safe_substitute" => Some(Engine::Dollar),
            "compile" if receiver.eq_ignore_ascii_case("handlebars") => Some(Engine::Handlebars),
            "" | "format" | "replace" | "replaceAll" | "render" | "Template" | "from_string" | "compile" => None,
            _ => return,
        };
        let Some(given) = values.wrapped(call) else { return };
        for text in values.choices(given, scope) {
            let text_use = self.by_text.entry(text.node.span).or_default();
            // The call nearest to the string comes last, and is the one that reads it as it is written.
            let is_first_reader = reads_directly(values, given, scope);
            text_use.is_filled = true;
            if !is_first_reader {
                continue;
            }
            text_use.engine = engine.or(text_use.engine);
            let is_whole = text.is_certain && !matches!(given.shape, Shape::Choice(_));
            if name == "format" && engine.is_some() && is_whole && !call.keywords.is_open() {
                text_use.formats.push(call.keywords.items.iter().map(|(key, _)| *key).collect());
                text_use.has_positional |= !call.arguments.is_empty();
            } else if name == "PromptTemplate" && is_whole {
                text_use.declared = declared_variables(&call.keywords, source);
            }
        }
    }

    /// In `from_messages([("system", …)])`, each message that is not an object already is a template.
    fn note_chat_template(&mut self, values: &Values<'p>, call: &'p Call, scope: usize) {
        let source = values.program.text;
        let Some(list) = call.arguments.first().or_else(|| call.keywords.get(source, &["messages"])) else { return };
        let engine = self.template_format(call, source);
        let list = values.binding_of(list, scope).map_or(list, |(binding, _)| &binding.value);
        for message in list.children().take(MAX_MESSAGES) {
            let content = match &message.shape {
                Shape::List(pair) => pair.get(1),
                Shape::Map(entries) => entries.get(source, &["content"]),
                _ => None,
            };
            if let Some(content) = content
                && let Some(text) = values.text_of(content, scope)
            {
                let text_use = self.by_text.entry(text.node.span).or_default();
                text_use.is_filled = true;
                if reads_directly(values, content, scope) {
                    text_use.engine = Some(engine);
                }
            }
        }
    }
}

const MAX_MESSAGES: usize = 200;

fn is_chat_template(name: &str) -> bool {
    matches!(name, "from_messages" | "fromMessages" | "ChatPromptTemplate")
}

/// Whether the string arrives as it is written, with nothing filled in or replaced on the way.
fn reads_directly<'p>(values: &Values<'p>, mut node: &'p Node, mut scope: usize) -> bool {
    for _ in 0..16 {
        match &node.shape {
            Shape::Call(call) if !values.is_written_out(node) => {
                let name = values.name_of(call);
                let keeps = ["strip", "trim", "dent", "cleandoc", "raw"].iter().any(|part| name.contains(part));
                let Some(inner) = values.wrapped(call).filter(|_| keeps) else { return false };
                node = inner;
            }
            _ => match values.binding_of(node, scope) {
                Some((binding, _)) => (node, scope) = (&binding.value, binding.scope),
                None => return true,
            },
        }
    }
    false
}

fn langchain_format(call: &Call, source: &str) -> Engine {
    let options = call.arguments.iter().filter_map(|argument| match &argument.shape {
        Shape::Map(entries) => Some(entries),
        _ => None,
    });
    let stated =
        options.chain([&call.keywords]).find_map(|entries| entries.get(source, &["template_format", "templateFormat"]));
    let is_named = |argument: &&Node| matches!(argument.as_string(source), Some("jinja2" | "mustache"));
    match stated.or_else(|| call.arguments.iter().skip(1).find(is_named)).map(|format| format.as_string(source)) {
        None | Some(Some("f-string")) => Engine::FormatString,
        Some(Some("jinja2")) => Engine::Jinja,
        Some(Some("mustache")) => Engine::Mustache,
        _ => Engine::DoubleBrace,
    }
}

fn declared_variables(keywords: &Entries, source: &str) -> Option<Vec<Span>> {
    let Shape::List(names) = &keywords.get(source, &["input_variables", "inputVariables"])?.shape else { return None };
    let name = |node: &Node| node.as_string(source).and(node.children().next()).map(|literal| literal.span);
    let mut declared: Vec<Span> = names.iter().map(name).collect::<Option<_>>()?;
    match keywords.get(source, &["partial_variables", "partialVariables"]).map(|partial| &partial.shape) {
        Some(Shape::Map(partial)) if !partial.is_open() => declared.extend(partial.items.iter().map(|(key, _)| *key)),
        Some(_) => return None,
        None => {}
    }
    Some(declared).filter(|declared| !declared.is_empty())
}
