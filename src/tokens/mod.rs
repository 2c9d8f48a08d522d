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

/// Pieces are looked up a batch at a time and with no branch on the answer, so that the cache misses overlap.
fn count(text: &str, vocabulary: &Vocabulary, piece_end: impl Fn(&str, usize) -> usize) -> usize {
    const BATCH: usize = 64;
    let (mut tokens, mut start, mut merged) = (0, 0, merge::Merged::new());
    let mut pieces = [Span::default(); BATCH];
    while start < text.len() {
        let mut filled = 0;
        while filled < BATCH && start < text.len() {
            pieces[filled] = Span::new(start, piece_end(text, start));
            start = pieces[filled].end;
            filled += 1;
        }
        let mut unknown = 0u64;
        for (index, &piece) in pieces[..filled].iter().enumerate() {
            unknown |= u64::from(vocabulary.rank(text.as_bytes(), piece) == layout::NO_RANK) << index;
        }
        tokens += filled - unknown.count_ones() as usize;
        while unknown != 0 {
            tokens += merged.count(vocabulary, text, pieces[unknown.trailing_zeros() as usize]);
            unknown &= unknown - 1;
        }
    }
    tokens
}
