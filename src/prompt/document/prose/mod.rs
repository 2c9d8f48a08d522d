//! The sentences of a text, and which of them instruct the model.

use std::ops::Range;

use super::layout::Layout;
use crate::lexicon::{Cue, Word};
use crate::prompt::Role;
use crate::prompt::template::Template;
use crate::text::Span;

#[derive(Debug, Default)]
pub struct Prose {
    pub words: Vec<Word>,
    pub cues: Vec<Cue>,
    /// In order. Headings and table rows are sentences too; code has none.
    pub sentences: Vec<Sentence>,
    /// Quoted text and inline code within sentences, with their marks, in order and without overlaps.
    pub quotes: Vec<Span>,
    /// The voice of each of the layout's blocks, fences included.
    pub voices: Vec<Voice>,
    pub language: Language,
}

#[derive(Debug, Clone)]
pub struct Sentence {
    pub span: Span,
    pub block: usize,
    pub voice: Voice,
    /// The clause that limits when it applies: its own, or that of a list's lead or a heading above it.
    pub condition: Option<Span>,
    pub words: Range<usize>,
    pub cues: Range<usize>,
}

/// Who speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// The author, to the model.
    Author,
    /// A sample, or a template of the output.
    Example,
    /// A sample that is marked as wrong.
    BadExample,
    /// Pasted material: a document, a transcript, code.
    Data,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Language {
    English,
    Japanese,
    #[default]
    Other,
}

impl Prose {
    pub fn parse(_text: &str, _role: Role, _template: &Template, _layout: &Layout) -> Self {
        Self::default()
    }

    pub fn words_of(&self, sentence: &Sentence) -> &[Word] {
        &self.words[sentence.words.clone()]
    }

    pub fn cues_of(&self, sentence: &Sentence) -> &[Cue] {
        &self.cues[sentence.cues.clone()]
    }

    pub fn span_of(&self, cue: Cue) -> Span {
        self.words[cue.words().start].span().cover(self.words[cue.words().end - 1].span())
    }

    pub fn is_quoted(&self, span: Span) -> bool {
        span.find_in(&self.quotes, |quote| *quote).is_some()
    }

    pub fn sentence_at(&self, span: Span) -> Option<&Sentence> {
        span.find_in(&self.sentences, |sentence| sentence.span)
    }
}
