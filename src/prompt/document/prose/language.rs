//! Tells English and Japanese from the languages that the rules cannot read.

use super::{Language, Prose};
use crate::lexicon::lists::{grammar, verbs};
use crate::lexicon::{Class, Word};

/// The opening words settle it.
const SAMPLE_WORDS: usize = 600;

pub fn of(prose: &Prose) -> Language {
    let mut counts = [0; Class::Mark as usize + 1];
    prose.words.iter().take(SAMPLE_WORDS).for_each(|word| counts[word.class as usize] += usize::from(!word.quoted));
    let count = |class: Class| counts[class as usize];
    let (latin, kanji, foreign) = (count(Class::Latin), count(Class::Kanji), count(Class::Foreign));
    let kana = count(Class::Hiragana) + count(Class::Katakana);
    if (kana + kanji) * 2 > latin + foreign * 2 {
        return if kana * 8 > kanji { Language::Japanese } else { Language::Other };
    }
    let (mut english, mut other) = (0, foreign);
    for lists in prose.words.iter().take(SAMPLE_WORDS).map(Word::lists) {
        english += usize::from(lists.holds(grammar::ENGLISH)) + usize::from(lists.holds(verbs::VERB));
        other += usize::from(lists.holds(grammar::NOT_ENGLISH));
    }
    if english * 16 >= latin && english > other * 2 { Language::English } else { Language::Other }
}
