//! What a variable's name says about its value.

use crate::lexicon::{self, Class, Cue, List, lists};

const MAX_NAME_BYTES: usize = 120;

/// The words of a name such as `ticket.bodyText`, and the phrases among them.
pub struct Name {
    words: usize,
    cues: Vec<Cue>,
}

/// How surely a value is free-form text from outside the prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// A document, or what a user wrote.
    Sure,
    /// Such as a question, which is often one line.
    Likely,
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
        let (mut words, mut cues) = (Vec::new(), Vec::new());
        lexicon::split(&spaced, 0, &mut words);
        // The letter in `response_a` numbers it.
        words.pop_if(|word| word.class == Class::Latin && word.span().len() == 1);
        lexicon::find_cues(&words, 0..words.len(), &mut cues);
        Self { words: words.len(), cues }
    }

    /// The last word says what a thing is: `document_id` is an id.
    pub fn ends_in(&self, list: List) -> bool {
        self.ending(list).is_some()
    }

    fn ending(&self, list: List) -> Option<usize> {
        self.cues.iter().find(|cue| cue.list == list && cue.words().end == self.words).map(|cue| cue.words().start)
    }

    fn has_before(&self, end: usize, list: List) -> bool {
        self.cues.iter().any(|cue| cue.list == list && cue.words().end <= end)
    }

    pub fn content(&self) -> Option<Content> {
        use lists::undelimited_variable::{CONTENT, GENERAL, NOT_CONTENT, OUTSIDE};
        // A wrapper such as `_str` says nothing about the value.
        let wrapper = self.ending(lists::undelimited_variable::WRAPPER).filter(|&start| start > 0);
        if let Some(words) = wrapper {
            return Self { words, cues: self.cues.clone() }.content();
        }
        if let Some(start) = self.ending(lists::undelimited_variable::CONTENT_OR_ADDRESS) {
            return (!self.has_before(start, NOT_CONTENT)).then_some(Content::WhenAlone);
        }
        let (start, is_sure) = match (self.ending(CONTENT), self.ending(GENERAL)) {
            (Some(start), _) => (start, true),
            (None, Some(start)) => (start, self.has_before(start, OUTSIDE) || self.has_before(start, CONTENT)),
            (None, None) => return None,
        };
        (!self.has_before(start, NOT_CONTENT)).then_some(if is_sure { Content::Sure } else { Content::Likely })
    }
}
