//! One reader for each format.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::template::{Engine, Template};
use super::{Kind, Message, Neighbours, Prompt, PromptFile, Role};
use crate::text::{MappedText, Span};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Markdown,
    #[default]
    Text,
    Python,
    Typescript,
}

impl Format {
    /// Whether the file is a program, in which only the prompts are promptflow's business.
    pub fn is_source_code(self) -> bool {
        matches!(self, Self::Python | Self::Typescript)
    }
}

#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub format: Option<Format>,
    pub engine: Option<Engine>,
    pub kind: Option<Kind>,
    /// Whether the user named the file. One that was only found may turn out to hold no prompt.
    pub named: bool,
    pub neighbours: &'a dyn Neighbours,
}

pub fn read(_path: &Path, text: &str, _options: ReadOptions) -> PromptFile {
    let body = MappedText::verbatim(text, Span::new(0, text.len()));
    let messages = vec![Message::new(Role::Unstated, body, Template::default())];
    PromptFile { prompts: vec![Prompt { messages, ..Prompt::default() }], ..PromptFile::default() }
}
