//! What a variable's name says about its value.

use crate::lexicon::{Class, Clause, List, Passage, lists};

const MAX_NAME_BYTES: usize = 120;

/// The words of a name such as `ticket.bodyText`, and the phrases among them.
pub struct Name {
    passage: Passage,
    /// How many of the words count.
    words: usize,
}

/// How surely a value is free-form text from outside the prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// A document, or what a user wrote.
    Sure,
    /// Such as `text` or `context`, which can be the author's own.
    Likely,
    /// Such as a question, which is often one line.
    Short,
    /// Such as `email`, which is a message on a line of its own, and an address elsewhere.
    WhenAlone,
}

impl Name {
    pub fn of(path: &str) -> Self {
        let mut spaced = String::new();
        for c in path[..path.floor_char_boundary(MAX_NAME_BYTES)].chars() {
            if c.is_ascii_uppercase() && spaced.ends_with(|c: char| c.is_ascii_lowercase()) {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphabetic() { c } else { ' ' });
        }
        let passage = Passage::of(&spaced);
        // The letter in `response_a` numbers it.
        let is_lettered =
            passage.words().last().is_some_and(|word| word.class == Class::Latin && word.span().len() == 1);
        Self { words: passage.words().len() - usize::from(is_lettered), passage }
    }

    /// The last word says what a thing is: `document_id` is an id.
    pub fn ends_in(&self, list: List) -> bool {
        self.clause().ending_before(self.words, list).is_some()
    }

    fn clause(&self) -> Clause<'_> {
        self.passage.clause().before(self.words)
    }

    pub fn content(&self) -> Option<Content> {
        content_of(self.clause())
    }
}

fn content_of(name: Clause) -> Option<Content> {
    use lists::undelimited_variable::{
        CONTENT, CONTENT_OR_ADDRESS, GENERAL, NOT_CONTENT, OUTSIDE, SECTION, SHORT, WRAPPER,
    };
    let ending = |list| name.ending_before(name.end, list).map(|cue| cue.words().start);
    // A wrapper such as `_str` says nothing about the value.
    if let Some(wrapper) = ending(WRAPPER).filter(|&start| start > 0) {
        return content_of(name.before(wrapper));
    }

    let kinds = [
        (CONTENT, Content::Sure),
        (CONTENT_OR_ADDRESS, Content::WhenAlone),
        (GENERAL, Content::Likely),
        (SHORT, Content::Short),
    ];
    let (start, content) = kinds.into_iter().find_map(|(list, content)| Some((ending(list)?, content)))?;
    let is_qualified = name.before(start).has_any(&[OUTSIDE, CONTENT, CONTENT_OR_ADDRESS]);
    // `signature_context` is a section that the program has written.
    if start > 0 && !is_qualified && ending(SECTION).is_some() {
        return None;
    }
    let content = if is_qualified && content != Content::WhenAlone { Content::Sure } else { content };
    (!name.before(start).has(NOT_CONTENT)).then_some(content)
}
