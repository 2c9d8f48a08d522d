//! What each instruction asks for and where it applies, in a form that can be compared whatever its wording.

mod scope;
mod terms;

use std::ops::Range;

pub use self::scope::Scope;
pub use self::terms::{Term, Weight};
use super::layout::{BlockKind, Layout};
use super::prose::{Mood, Prose, Sentence, Voice};
use crate::lexicon::lists::{sizes, wording};

/// A longer sentence holds more than one thing to compare.
const MOST_WORDS: usize = 90;

#[derive(Debug, Default)]
pub struct Asks {
    pub all: Vec<Ask>,
    terms: Vec<Term>,
}

#[derive(Debug)]
pub struct Ask {
    /// An index into the prose's sentences.
    pub sentence: usize,
    pub negative: bool,
    pub scope: Scope,
    /// Equal for instructions with the same terms, in any order.
    pub gist: u64,
    /// The term that "into", "before" or "に" points at, which tells A to B from B to A. Zero where there is none.
    pub target: u64,
    terms: Range<usize>,
}

impl Asks {
    pub(super) fn read(text: &str, layout: &Layout, prose: &Prose) -> Self {
        let (all, terms) = (Vec::with_capacity(prose.sentences.len()), Vec::with_capacity(prose.words.len() / 2));
        let mut asks = Self { all, terms };
        let mut scopes = scope::Reader::new(text, layout, prose);
        for (index, sentence) in prose.sentences.iter().enumerate() {
            let scope = scopes.next(sentence);
            if layout.blocks[sentence.block].kind != BlockKind::Paragraph || sentence.words.len() > MOST_WORDS {
                continue;
            }
            let Some(negative) = polarity(prose, sentence) else { continue };
            let first = asks.terms.len();
            let target = terms::read(prose.clause(sentence), sentence, text, &mut asks.terms);
            let gist = Term::sum(asks.terms[first..].iter().filter(|term| term.weight != Weight::Light));
            asks.all.push(Ask { sentence: index, negative, scope, gist, target, terms: first..asks.terms.len() });
        }
        asks
    }

    /// In the order of their words, each once.
    pub fn terms_of(&self, ask: &Ask) -> &[Term] {
        &self.terms[ask.terms.clone()]
    }
}

/// Whether the sentence forbids, or `None` if it asks for nothing. Clipped rules count: "No emoji", "Max 50 words".
fn polarity(prose: &Prose, sentence: &Sentence) -> Option<bool> {
    let clause = prose.clause(sentence);
    let is_limit = |at: usize| clause.has_at(at, sizes::AT_MOST) || clause.has_at(at, sizes::AT_LEAST);
    if sentence.is_instruction() {
        let bans_object =
            sentence.verb.is_some_and(|verb| clause.has_at(verb + 1, wording::CLIPPED_BAN) && !is_limit(verb + 1));
        let leaves_out = sentence.verb.is_some_and(|verb| clause.has_at(verb, wording::LEAVE_OUT));
        return Some(sentence.negative ^ (bans_object || leaves_out || terms::sets_ceiling(clause, sentence)));
    }
    if sentence.voice != Voice::Author || sentence.mood != Mood::Statement || clause.has(wording::INPUT) {
        return None;
    }
    if is_limit(clause.start)
        || clause.len() <= 4 && clause.has(wording::CLIPPED_ONLY)
        || clause.has(wording::SETTING) && clause.words().iter().all(|word| !word.quoted)
    {
        return Some(false);
    }
    let is_ban = clause.has_at(clause.start, wording::CLIPPED_BAN) && clause.len() <= 6 && !clause.has(wording::REPORT);
    is_ban.then_some(true)
}
