//! Exact token counts: the text is split into pieces, and a piece that is no token is merged from its bytes.

mod ascii;
#[allow(dead_code, reason = "the build script uses the rest")]
mod layout;
mod merge;
mod pieces;
mod vocabulary;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::vocabulary::{CL100K_BASE, O200K_BASE, Vocabulary};
use crate::text::Span;
use crate::text::chunk::{self, Chunk};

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
            Self::O200kBase => count(text, &O200K_BASE, ascii::o200k_ends, pieces::o200k_end),
            Self::Cl100kBase => count(text, &CL100K_BASE, |_, _| (0, false), pieces::cl100k_end),
        }
    }
}

/// `ascii_ends` finds many pieces at once where it can, and says whether it could go on. `piece_end` finds any one.
fn count(
    text: &str,
    vocabulary: &Vocabulary,
    ascii_ends: impl Fn(&[u8], usize) -> (u64, bool),
    piece_end: impl Fn(&str, usize) -> usize,
) -> usize {
    const BATCH: usize = 256;
    let mut unknown = FxHashMap::with_capacity_and_hasher(text.len() / 48, Default::default());
    let (mut cuts, mut hashes, mut known) = ([0; BATCH], [0; BATCH], [0; BATCH]);
    let (mut tokens, mut start) = (0, 0);
    while start < text.len() {
        cuts[0] = start;
        let mut pieces = 0;
        while pieces + Chunk::LEN + 1 < BATCH && start < text.len() {
            let (ends, goes_on) = ascii_ends(text.as_bytes(), start);
            for end in chunk::places(ends) {
                pieces += 1;
                cuts[pieces % BATCH] = start + end;
            }
            if !goes_on {
                cuts[pieces + 1] = piece_end(text, cuts[pieces]);
                pieces += 1;
            }
            start = cuts[pieces];
        }
        for (hash, &[start, end]) in hashes.iter_mut().zip(cuts[..=pieces].array_windows()) {
            *hash = layout::piece_hash(&text.as_bytes()[start..], end - start);
        }
        vocabulary.pieces.get_all(&hashes[..pieces], &mut known);
        tokens += pieces;
        for (first, known) in (0..).step_by(Chunk::LEN).zip(known[..pieces].chunks(Chunk::LEN)) {
            let missed = known.iter().rev().fold(0, |missed, &known| missed << 1 | u64::from(known ^ 1));
            for piece in chunk::places(missed).map(|place| first + place) {
                unknown.entry(hashes[piece]).or_insert((Span::new(cuts[piece], cuts[piece + 1]), 0)).1 += 1;
                tokens -= 1;
            }
        }
    }
    tokens + merge::count(vocabulary, unknown.into_values().map(|(span, times)| (span.of(text), times)))
}
