//! Questions about a run of words and the phrases in it.

use std::ops::Range;

use super::{Class, Cue, List, Lists, Word};
use crate::text::Span;

/// Rules out most lists that have no cue in a sentence, without a search.
#[derive(Debug, Clone, Copy, Default)]
pub struct ListFilter([u64; 8]);

impl ListFilter {
    pub fn of(cues: &[Cue]) -> Self {
        let mut filter = Self::default();
        cues.iter().for_each(|cue| filter.0[usize::from(cue.list.0 >> 6 & 7)] |= 1 << (cue.list.0 & 63));
        filter
    }

    #[inline]
    pub fn may_hold(&self, list: List) -> bool {
        self.0[usize::from(list.0 >> 6 & 7)] >> (list.0 & 63) & 1 == 1
    }
}

/// A sentence or a part of one. Indices are those of the whole text's words, as in [`Cue::words`].
/// Quoted phrases are passed over, unless [`Clause::with_quoted`] asks for them.
#[derive(Debug, Clone, Copy)]
pub struct Clause<'a> {
    pub start: usize,
    pub end: usize,
    words: &'a [Word],
    cues: &'a [Cue],
    filter: &'a ListFilter,
    with_quoted: bool,
}

impl<'a> Clause<'a> {
    #[inline]
    pub fn new(words: &'a [Word], range: Range<usize>, cues: &'a [Cue], filter: &'a ListFilter) -> Self {
        Self { start: range.start, end: range.end, words, cues, filter, with_quoted: false }
    }

    #[must_use]
    pub fn with_quoted(self) -> Self {
        Self { with_quoted: true, ..self }
    }

    /// The part from this word on.
    #[must_use]
    pub fn from(self, index: usize) -> Self {
        let start = index.clamp(self.start, self.end);
        Self { start, cues: &self.cues[self.cue_index(start)..], ..self }
    }

    /// The part before this word.
    #[must_use]
    pub fn before(self, index: usize) -> Self {
        let end = index.clamp(self.start, self.end);
        Self { end, cues: &self.cues[..self.cue_index(end)], ..self }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn words(self) -> &'a [Word] {
        &self.words[self.start..self.end]
    }

    #[inline]
    pub fn word(self, index: usize) -> Option<&'a Word> {
        self.words[..self.end].get(index).filter(|_| index >= self.start)
    }

    /// Whether the word at `index` is this mark or Japanese character.
    #[inline]
    pub fn is(self, index: usize, c: char) -> bool {
        self.word(index).is_some_and(|word| word.is(c))
    }

    /// The index of the first unquoted word that passes the test.
    pub fn position(self, test: impl Fn(&Word) -> bool) -> Option<usize> {
        self.words().iter().position(|word| !word.quoted && test(word)).map(|index| self.start + index)
    }

    /// Whether its own words, as against quoted ones, include Japanese.
    pub fn is_japanese(self) -> bool {
        self.position(Word::is_japanese).is_some()
    }

    pub fn has_number(self) -> bool {
        self.position(|word| word.class == Class::Number).is_some()
    }

    pub fn ends_with(self, c: char) -> bool {
        self.words().last().is_some_and(|word| word.is(c))
    }

    /// Whether it ends with a full stop.
    pub fn is_closed(self) -> bool {
        self.ends_with('.') || self.ends_with('。')
    }

    pub fn span(self) -> Span {
        match self.words() {
            [first, .., last] => first.span().cover(last.span()),
            words => words.first().map(Word::span).unwrap_or_default(),
        }
    }

    /// The phrases of a list, by start and then by length.
    #[inline]
    pub fn all(self, list: List) -> impl DoubleEndedIterator<Item = Cue> + 'a {
        let cues = if self.filter.may_hold(list) { self.cues } else { &[] };
        cues.iter().copied().filter(move |&cue| cue.list == list && self.shows(cue))
    }

    /// The first phrase of a list, at its longest.
    #[inline]
    pub fn first(self, list: List) -> Option<Cue> {
        self.at(self.all(list).next()?.words().start, list)
    }

    #[inline]
    pub fn has(self, list: List) -> bool {
        self.all(list).next().is_some()
    }

    /// The longest phrase of a list that starts at this word.
    #[inline]
    pub fn at(self, index: usize, list: List) -> Option<Cue> {
        if !self.filter.may_hold(list) {
            return None;
        }
        self.starting_at(index).filter(|cue| cue.list == list).last()
    }

    /// False where none of the lists has a phrase here, quoted or not.
    pub fn may_have(self, lists: Lists) -> bool {
        self.cues.iter().any(|cue| lists.holds(cue.list))
    }

    pub fn has_any(self, lists: &[List]) -> bool {
        lists.iter().any(|&list| self.has(list))
    }

    /// The phrases of every list, by start and then by length.
    pub fn cues(self) -> impl Iterator<Item = Cue> + 'a {
        self.cues.iter().copied().filter(move |&cue| self.shows(cue))
    }

    pub fn has_at(self, index: usize, list: List) -> bool {
        self.at(index, list).is_some()
    }

    /// The phrases of every list that start at this word, shortest first.
    pub fn starting_at(self, index: usize) -> impl Iterator<Item = Cue> + 'a {
        let cues = self.cues[self.cue_index(index)..].iter().copied();
        cues.take_while(move |cue| cue.words().start == index).filter(move |&cue| self.shows(cue))
    }

    /// The longest phrase of a list that ends just before this word.
    pub fn ending_before(self, index: usize, list: List) -> Option<Cue> {
        self.near(index).all(list).find(|cue| cue.words().end == index)
    }

    /// Whether a phrase of the list shares a word with the cue.
    pub fn overlaps(self, cue: Cue, list: List) -> bool {
        let Range { start, end } = cue.words();
        self.near(start).all(list).any(|other| other.words().start < end && start < other.words().end)
    }

    /// The words that a phrase can reach from `index`, so that a very long sentence stays cheap to search.
    fn near(self, index: usize) -> Self {
        const LONGEST_PHRASE: usize = 24;
        if self.len() <= 2 * LONGEST_PHRASE {
            return self;
        }
        self.from(index.saturating_sub(LONGEST_PHRASE)).before(index + 2 * LONGEST_PHRASE)
    }

    fn cue_index(self, word: usize) -> usize {
        if word <= self.start { 0 } else { self.cues.partition_point(|cue| cue.words().start < word) }
    }

    #[inline]
    fn shows(self, cue: Cue) -> bool {
        cue.words().end <= self.end && (self.with_quoted || !self.words[cue.words().start].quoted)
    }
}
