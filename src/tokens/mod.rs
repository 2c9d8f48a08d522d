//! Exact token counts: the text is split into pieces, and a piece that is no token is merged from its bytes.

#[allow(dead_code, reason = "the build script uses the rest")]
mod layout;
mod merge;
mod pieces;
mod vocabulary;

use serde::{Deserialize, Serialize};

use self::vocabulary::{CL100K_BASE, O200K_BASE, Vocabulary};
use crate::text::Span;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Tokenizer {
    #[default]
    O200kBase,
    Cl100kBase,
}

impl Tokenizer {
    /// Special tokens, such as `<|endoftext|>`, count as ordinary text.
    pub fn count(self, text: &str) -> usize {
        match self {
            Self::O200kBase => count(text, &O200K_BASE, pieces::o200k_end),
            Self::Cl100kBase => count(text, &CL100K_BASE, pieces::cl100k_end),
        }
    }
}

fn count(text: &str, vocabulary: &Vocabulary, piece_end: impl Fn(&str, usize) -> usize) -> usize {
    let (mut tokens, mut start, mut merged) = (0, 0, merge::Merged::new());
    while start < text.len() {
        let piece = Span::new(start, piece_end(text, start));
        let is_token = vocabulary.rank(text.as_bytes(), piece) != layout::NO_RANK;
        tokens += if is_token { 1 } else { merged.count(vocabulary, text, piece) };
        start = piece.end;
    }
    tokens
}
