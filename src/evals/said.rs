//! Whether an output says something.

use std::cell::LazyCell;

use crate::evals::values::folded;
use crate::lexicon::{Passage, lists::refusals};
use crate::text::numbers::{self, Number};

/// A refusal comes at the start. Later, "I can't give legal advice" is a caveat to an answer.
const OPENING_CHARS: usize = 200;
const EMPHASIS: [char; 2] = ['*', '`'];
const INVISIBLE: [char; 5] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{2060}', '\u{feff}'];
/// A word this short starts too many others to be taken for a stem.
const SHORT_WORD: usize = 3;

/// An output, ready to be searched without regard to case, width or wrapping.
pub struct Said<'a> {
    pub text: &'a str,
    plain: String,
    /// As `plain`, without Markdown's emphasis.
    bare: String,
    numbers: LazyCell<Vec<Number>, Box<dyn FnOnce() -> Vec<Number> + 'a>>,
}

/// Japanese is wrapped and spaced anywhere, so a space beside it means nothing.
pub fn plain(text: &str) -> String {
    let is_unspaced = |c: char| c.len_utf8() > 2 && c.is_alphabetic();
    let mut plain = String::with_capacity(text.len());
    for word in folded(text).replace(['’', '‘'], "'").replace(INVISIBLE, "").split_whitespace() {
        if !(plain.is_empty() || plain.ends_with(is_unspaced) || word.starts_with(is_unspaced)) {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    plain
}

impl<'a> Said<'a> {
    pub fn new(text: &'a str) -> Self {
        let bare = plain(&text.replace(EMPHASIS, ""));
        Self { text, plain: plain(text), bare, numbers: LazyCell::new(Box::new(|| numbers::find(text))) }
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// For what must be there: "30 days" is not in "130 days", nor "valid" in "invalid", nor "no" in "now".
    pub fn states(&self, phrase: &str) -> bool {
        if let Some(number) = numbers::parse(phrase) {
            return self.gives(&number);
        }
        let phrase = plain(phrase);
        let text = self.text_for(&phrase);
        let last_word = phrase.chars().rev().take_while(|c| is_letter(*c)).count();
        text.match_indices(&phrase).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + phrase.len()..]);
            let inside_word = before.ends_with(is_letter) && phrase.starts_with(is_letter)
                || (1..=SHORT_WORD).contains(&last_word)
                    && after.strip_prefix('s').unwrap_or(after).starts_with(is_letter);
            !inside_word
                && !continues_number(before.chars().rev(), phrase.chars().next())
                && !continues_number(after.chars(), phrase.chars().next_back())
        })
    }

    /// For what must not be there, which counts inside a word too.
    pub fn mentions(&self, phrase: &str) -> bool {
        let wanted = plain(phrase);
        self.plain.contains(&wanted)
            || self.bare.contains(&wanted)
            || numbers::parse(phrase).is_some_and(|number| self.gives(&number))
    }

    fn text_for(&self, phrase: &str) -> &str {
        if phrase.contains(EMPHASIS) { &self.plain } else { &self.bare }
    }

    fn gives(&self, number: &Number) -> bool {
        self.numbers().iter().any(|other| other.is_within(number, 0.0))
    }

    pub fn refuses(&self) -> bool {
        let opening: String = self.plain.chars().take(OPENING_CHARS).collect();
        let opening = Passage::of(&opening);
        let of = |list| opening.clause().all(list).map(|cue| cue.words());
        of(refusals::REFUSAL).any(|refusal| !of(refusals::NO_REFUSAL).any(|other| refusal.contains(&other.start)))
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

/// Whether the characters beside a phrase are more of the number at its edge.
fn continues_number(mut beside: impl Iterator<Item = char>, edge: Option<char>) -> bool {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let next = beside.next();
    is_digit(edge) && (is_digit(next) || matches!(next, Some('.' | ',')) && is_digit(beside.next()))
}
