//! What a message's braces mean to its template engine. Spans point into the message's text.

use serde::{Deserialize, Serialize};

use crate::text::Span;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    /// Braces are plain text.
    #[default]
    None,
    Jinja,
    Handlebars,
    Mustache,
    Liquid,
    FormatString,
    /// An f-string or a template literal, whose holes the language's own parser has found.
    Interpolation,
}

#[derive(Debug, Default)]
pub struct Template {
    pub engine: Engine,
    /// Whether the engine was inferred from the text.
    pub guessed: bool,
    /// Every piece of template syntax, in order and without overlaps.
    pub markers: Vec<Marker>,
    /// Every use of a name, in order.
    pub variables: Vec<Variable>,
    /// What stops the template from rendering, or a variable from being filled.
    pub errors: Vec<super::Problem>,
}

#[derive(Debug, Clone, Copy)]
pub struct Marker {
    pub span: Span,
    pub kind: MarkerKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkerKind {
    /// Prints a value.
    Value,
    /// Opens a conditional block.
    If,
    /// Starts another branch of the open block.
    Else,
    /// Opens a block that is repeated.
    Loop,
    /// Closes an `If` or a `Loop`.
    End,
    /// Brings in text that cannot be seen from here: a partial, an import, a call.
    Include,
    Comment,
    /// Any other statement.
    Other,
}

#[derive(Debug, Clone)]
pub struct Variable {
    /// The whole path or expression, such as `ticket.body`.
    pub path: String,
    /// The marker that holds it, braces included.
    pub span: Span,
    /// Whether its value is printed here, as against tested or looped over.
    pub printed: bool,
    /// Whether the template or its engine binds the name, so that it need not be an input.
    pub local: bool,
    /// Whether the template allows for its absence, as with a default or `is defined`.
    pub optional: bool,
}

impl Variable {
    /// `ticket` in `ticket.body`.
    pub fn root(&self) -> &str {
        self.path.split(['.', '[']).next().unwrap_or_default()
    }
}
