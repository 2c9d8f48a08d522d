//! What the rules that compare two instructions share.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::said::Said;
use crate::lexicon::lists::wording;
use crate::prompt::Message;
use crate::prompt::document::asks::{Ask, Term, Weight};
use crate::prompt::document::layout::SectionKind;

/// How many earlier instructions with the same key a new one is compared with. This keeps the work linear.
const MOST_CANDIDATES: usize = 8;

/// A prompt gets no more findings than this from one rule: its score is at its lowest well before.
pub const MOST_FINDINGS: usize = 40;

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub said: Said<'a>,
    pub ask: &'a Ask,
    pub terms: &'a [Term],
}

impl<'a> Instruction<'a> {
    pub fn all_of(message: &'a Message) -> impl Iterator<Item = Self> {
        let asks = message.document.asks(message.as_str());
        asks.all.iter().filter_map(move |ask| {
            Some(Self { said: Said::at(message, ask.sentence)?, ask, terms: asks.terms_of(ask) })
        })
    }

    pub fn full_terms(self) -> impl Iterator<Item = &'a Term> + Clone {
        self.terms.iter().filter(|term| term.weight == Weight::Full)
    }

    /// Whether the two do not point in opposite directions, as "A into B" and "B into A" do.
    pub fn points_like(self, other: Self) -> bool {
        self.ask.target == other.ask.target || self.ask.target == 0 || other.ask.target == 0
    }

    pub fn has_term(self, key: u64) -> bool {
        self.terms.iter().any(|term| term.key == key)
    }

    /// Whether the two also agree in their light terms.
    pub fn is_worded_like(self, other: Self) -> bool {
        Term::sum(self.terms) == Term::sum(other.terms)
    }

    /// "The user" is a light term, but a rule for customers is not one for guests.
    pub fn is_for_same_party(self, other: Self) -> bool {
        let party = |it: Self| {
            let word = it.said.clause().first(wording::PARTY)?.words().start;
            it.terms.iter().find(|term| term.word == word).map(|term| term.key)
        };
        party(self).zip(party(other)).is_none_or(|(own, others)| own == others)
    }

    /// Whether both apply to the same cases. A short prompt is about one thing, so there a general section also
    /// covers a particular one.
    pub fn shares_scope(self, other: Self, is_short: bool) -> bool {
        let (own, others) = (self.ask.scope, other.ask.scope);
        if !std::ptr::eq(self.said.message, other.said.message) {
            return [own, others].iter().all(|scope| scope.section.is_none() && scope.lead.is_none());
        }
        let has_title =
            self.said.message.document.layout.sections.first().is_some_and(|first| first.kind != SectionKind::Element);
        let is_opening = |section: Option<usize>| section.is_none_or(|start| start == 0 && has_title);
        let are_both_general = is_opening(own.section)
            && is_opening(others.section)
            && (own.section.is_none() || others.section.is_none());
        own.lead == others.lead && (own.section == others.section || is_short && are_both_general)
    }
}

/// The latest items under each key.
pub struct Recent<T>(FxHashMap<u64, SmallVec<[T; 1]>>);

impl<T> Recent<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    pub fn under(&self, key: u64) -> &[T] {
        self.0.get(&key).map_or(&[], |items| items)
    }

    pub fn add(&mut self, key: u64, item: T) {
        let items = self.0.entry(key).or_default();
        if items.len() == MOST_CANDIDATES {
            items.remove(0);
        }
        items.push(item);
    }
}
