//! Tells English and Japanese from the languages that the rules cannot read.

use super::{Language, Prose};
use crate::lexicon::Class;
use crate::lexicon::lists::{grammar, verbs};

/// The opening words settle it.
const SAMPLE_WORDS: usize = 1500;

pub fn of(prose: &Prose) -> Language {
    let (mut latin, mut kana, mut kanji, mut foreign) = (0, 0, 0, 0);
    for word in prose.words.iter().take(SAMPLE_WORDS).filter(|word| !word.quoted) {
        match word.class {
            Class::Latin => latin += 1,
            Class::Hiragana | Class::Katakana => kana += 1,
            Class::Kanji => kanji += 1,
            Class::Foreign => foreign += 1,
            Class::Number | Class::Mark => {}
        }
    }
    if (kana + kanji) * 2 > latin + foreign * 2 {
        return if kana * 8 > kanji { Language::Japanese } else { Language::Other };
    }
    let (mut english, mut other) = (0, foreign);
    for cue in prose.cues.iter().take_while(|cue| cue.words().start < SAMPLE_WORDS) {
        english += usize::from(cue.list == grammar::ENGLISH || cue.list == verbs::VERB);
        other += usize::from(cue.list == grammar::NOT_ENGLISH);
    }
    if english * 16 >= latin && english > other * 2 { Language::English } else { Language::Other }
}
