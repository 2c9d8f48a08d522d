//! One reader for each format.

mod format;
mod source;

use std::path::Path;

pub use format::Format;

use super::template::{Engine, Template};
use super::{Kind, Message, Neighbours, Prompt, PromptFile, Role};
use crate::text::{MappedText, Span};

#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub format: Option<Format>,
    pub engine: Option<Engine>,
    pub kind: Option<Kind>,
    /// Whether the user named the file. One that was only found may turn out to hold no prompt.
    pub named: bool,
    pub neighbours: &'a dyn Neighbours,
}

/// What a reader is given.
pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub options: ReadOptions<'a>,
}

pub fn read(path: &Path, text: &str, options: ReadOptions) -> PromptFile {
    let source = Source { path, text, options };
    let format = options.format.or_else(|| Format::of_path(path)).unwrap_or_default();
    let file = match format {
        Format::Python => source::python::read(&source),
        Format::Typescript => source::typescript::read(&source),
        _ if format.is_structured() => PromptFile::default(),
        _ => plain(&source, format),
    };
    PromptFile { format, ..file }
}

fn plain(source: &Source, format: Format) -> PromptFile {
    use Format::*;
    let close = source.text.starts_with("---").then(|| source.text.find("\n---")).flatten();
    let body = MappedText::verbatim(source.text, Span::new(close.map_or(0, |at| at + 4), source.text.len()));
    let (engine, kind) = match format {
        Jinja | Prompty => (Some(Engine::Jinja), Kind::Task),
        Handlebars | Dotprompt => (Some(Engine::Handlebars), Kind::Task),
        Liquid => (Some(Engine::Liquid), Kind::Task),
        Markdown | Text | Mustache | Rubberduck | Skprompt => (None, Kind::Task),
        _ => (Some(Engine::None), Kind::Standing),
    };
    let template = Template::of(body.as_str(), source.options.engine.or(engine));
    let messages = vec![Message::new(Role::Unstated, body, template)];
    let kind = source.options.kind.unwrap_or(kind);
    PromptFile { prompts: vec![Prompt { messages, kind, ..Prompt::default() }], ..PromptFile::default() }
}
