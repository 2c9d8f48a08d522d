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
        use lists::undelimited_variable::{CONTENT, CONTENT_OR_ADDRESS, GENERAL, NOT_CONTENT, OUTSIDE, SHORT};
        // A wrapper such as `_str` says nothing about the value.
        let wrapper = self.ending(lists::undelimited_variable::WRAPPER).filter(|&start| start > 0);
        if let Some(words) = wrapper {
            return Self { words, cues: self.cues.clone() }.content();
        }

        let kinds = [
            (CONTENT, Content::Sure),
            (CONTENT_OR_ADDRESS, Content::WhenAlone),
            (GENERAL, Content::Likely),
            (SHORT, Content::Short),
        ];
        let (start, content) = kinds.into_iter().find_map(|(list, content)| Some((self.ending(list)?, content)))?;
        let is_qualified = [OUTSIDE, CONTENT, CONTENT_OR_ADDRESS].into_iter().any(|list| self.has_before(start, list));
        // `signature_context` is a section that the program has written.
        if start > 0 && !is_qualified && self.ends_in(lists::undelimited_variable::SECTION) {
            return None;
        }
        let content = if is_qualified && content != Content::WhenAlone { Content::Sure } else { content };
        (!self.has_before(start, NOT_CONTENT)).then_some(content)
    }
}
