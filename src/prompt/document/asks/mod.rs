//! What each instruction asks for and where it applies, in a form that can be compared whatever its wording.

mod scope;
mod terms;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use self::scope::Scope;
pub use self::terms::{Term, Weight};
use super::layout::{BlockKind, Layout};
use super::prose::{Mood, Prose, Sentence, Voice};
use crate::lexicon::Lists;
use crate::lexicon::lists::{grammar, languages, sizes, styles, wording};

/// A longer sentence holds more than one thing to compare.
const MOST_WORDS: usize = 90;
/// Among more instructions than this, two are compared only if they have the same terms or each name a value.
const MOST_KEPT_WHOLE: usize = 12;
const VALUES: Lists = styles::ALL.and(&languages::ALL).and(&Lists::of(&[grammar::NUMERAL, grammar::DIGITS]));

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
        let mut scopes = scope::Reader::new(text, layout, prose);
        let ask = |(index, sentence): (usize, &Sentence)| {
            let scope = scopes.next(sentence);
            let is_plain =
                layout.blocks[sentence.block].kind == BlockKind::Paragraph && sentence.words.len() <= MOST_WORDS;
            let negative = is_plain.then(|| polarity(prose, sentence))??;
            Some(Ask { sentence: index, negative, scope, gist: 0, target: 0, terms: 0..0 })
        };
        let mut all = Vec::with_capacity(prose.sentences.len() / 2);
        all.extend(prose.sentences.iter().enumerate().filter_map(ask));
        if all.len() > MOST_KEPT_WHOLE {
            keep_comparable(&mut all, text, prose);
        }
        let mut terms = Vec::with_capacity(all.len() * 8);
        for ask in &mut all {
            let (sentence, first) = (&prose.sentences[ask.sentence], terms.len());
            ask.target = terms::read(prose.clause(sentence), sentence, text, &mut terms);
            ask.gist = Term::sum(terms[first..].iter().filter(|term| term.weight != Weight::Light));
            ask.terms = first..terms.len();
        }
        Self { all, terms }
    }

    /// In the order of their words, each once.
    pub fn terms_of(&self, ask: &Ask) -> &[Term] {
        &self.terms[ask.terms.clone()]
    }
}

/// Drops each instruction that no other can equal or oppose: one that names no value, and whose words no other has.
/// One that holds everywhere stays, since its partner can be in another message.
fn keep_comparable(all: &mut Vec<Ask>, text: &str, prose: &Prose) {
    let sketch = |ask: &Ask| {
        let sentence = &prose.sentences[ask.sentence];
        terms::sketch(prose.clause(sentence), sentence, text)
    };
    let sketches: Vec<u64> = all.iter().map(sketch).collect();
    let mut is_shared = FxHashMap::with_capacity_and_hasher(all.len(), Default::default());
    for &sketch in &sketches {
        is_shared.entry(sketch).and_modify(|is_shared| *is_shared = true).or_insert(false);
    }
    let mut sketches = sketches.iter();
    all.retain(|ask| {
        let clause = prose.clause(&prose.sentences[ask.sentence]);
        sketches.next().is_some_and(|sketch| is_shared[sketch])
            || ask.scope == Scope::default()
            || clause.may_have(&VALUES)
    });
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
