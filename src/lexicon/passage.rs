//! A piece of text that is no sentence of a document, such as a name or a value.

use super::{Clause, Lists, Word, find_phrases, lists_in, split};

pub struct Passage {
    words: Vec<Word>,
    lists: Lists,
}

impl Passage {
    pub fn of(text: &str) -> Self {
        Self::of_parts([text])
    }

    /// Each word's span counts from the start of its own part.
    pub fn of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Vec::new();
        parts.into_iter().for_each(|part| split(part, 0..part.len(), &mut words));
        find_phrases(&mut words);
        Self { lists: lists_in(&words), words }
    }

    pub fn clause(&self) -> Clause<'_> {
        Clause::new(&self.words, 0..self.words.len(), &self.lists)
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }
}
