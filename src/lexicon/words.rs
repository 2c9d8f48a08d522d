//! Splits text into words. The build script splits the phrase lists with this same code.

use std::hint::select_unpredictable;
use std::ops::Range;

/// What a word is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A run of Latin letters, with any digits, underscores and apostrophes inside it.
    Latin,
    /// A run of digits, with any `.` and `,` inside it.
    Number,
    Kanji,
    Hiragana,
    Katakana,
    /// A run of letters of another script.
    Foreign,
    /// One punctuation mark or symbol.
    Mark,
}

/// A word of English, one character of Japanese, or one mark.
#[derive(Debug, Clone, Copy)]
pub struct Word {
    pub start: u32,
    pub end: u32,
    /// Equal for words that differ only in letter case or width. See [`key`].
    pub key: u64,
    pub class: Class,
    /// Whether it stands in quotes, inline code, a tag or a template marker. The document model sets this.
    pub quoted: bool,
}

const EMPTY_KEY: u64 = 0xcbf2_9ce4_8422_2325;

/// The key of an ASCII word or mark, for comparing with [`Word::key`].
pub const fn key(word: &str) -> u64 {
    ascii_key(word.as_bytes())
}

pub const fn ascii_key(bytes: &[u8]) -> u64 {
    let (mut key, mut at) = (Key::EMPTY, 0);
    while at < bytes.len() {
        key.push(bytes[at].to_ascii_lowercase() as char);
        at += 1;
    }
    key.finish()
}

/// The key of a word of one character, such as a particle.
pub const fn char_key(c: char) -> u64 {
    mix(EMPTY_KEY, c as u64)
}

const fn mix(key: u64, chunk: u64) -> u64 {
    let product = (key ^ chunk) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A key in the making. It takes ASCII eight bytes at a time, so that a plain word needs no loop.
struct Key {
    mixed: u64,
    chunk: u64,
    filled: u32,
}

impl Key {
    const EMPTY: Self = Self { mixed: EMPTY_KEY, chunk: 0, filled: 0 };

    const fn push(&mut self, c: char) {
        if self.filled == u64::BITS || !c.is_ascii() && self.filled > 0 {
            *self = Self { mixed: self.finish(), ..Self::EMPTY };
        }
        self.chunk |= (c as u64) << self.filled;
        self.filled += if c.is_ascii() { 8 } else { u64::BITS };
    }

    const fn finish(&self) -> u64 {
        mix(self.mixed, self.chunk)
    }
}

/// The key of a phrase, from that of its words so far (0 at the start). `#` stands for any number.
pub fn phrase_key(so_far: u64, word: &Word) -> u64 {
    let word_key = if word.class == Class::Number { char_key('#') } else { word.key };
    (so_far.rotate_left(23) ^ word_key ^ (word_key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Appends the words of `text`, which starts at `offset`. White space and emphasis marks are no words.
pub fn split(text: &str, offset: usize, words: &mut Vec<Word>) {
    let first = words.len();
    split_within(text, 0..text.len(), words);
    for word in &mut words[first..] {
        (word.start, word.end) = (word.start + offset as u32, word.end + offset as u32);
    }
}

/// As `split`, for a part of a longer text.
pub fn split_within(whole: &str, Range { start: mut at, end }: Range<usize>, words: &mut Vec<Word>) {
    let text = whole.get(..end).unwrap_or_default();
    while at < text.len() {
        let start = at;
        let (class, key) = if let Some((length, key)) = plain_word(&whole.as_bytes()[at..], end - at) {
            at += length;
            (Class::Latin, key)
        } else {
            let Some((c, width)) = folded_at(text, at) else { break };
            match class_of(c) {
                None => {
                    at += width;
                    continue;
                }
                Some(class @ (Class::Latin | Class::Number | Class::Foreign)) => {
                    (class, take_run(text, &mut at, class))
                }
                Some(class) => {
                    at += width;
                    (class, char_key(c))
                }
            }
        };
        words.push(Word { start: start as u32, end: at as u32, key, class, quoted: false });
        at += usize::from(text.as_bytes().get(at) == Some(&b' '));
    }
}

/// The length and key of a short word of ASCII letters alone, found without a branch for each letter.
#[inline(always)]
fn plain_word(rest: &[u8], most: usize) -> Option<(usize, u64)> {
    const EACH: u128 = u128::MAX / 255;
    let window: &[u8; 16] = rest.first_chunk().filter(|window| window[0].is_ascii_alphabetic())?;
    let lower = u128::from_le_bytes(*window) | (EACH * 0x20);
    let ascii = lower & (EACH * 0x7f);
    let letters = (ascii + EACH * (0x80 - b'a' as u128)) & !(ascii + EACH * (0x7f - b'z' as u128)) & !lower;
    let others = !letters & (EACH * 0x80);
    let length = others.trailing_zeros() as usize / 8;
    if length > most || matches!(window.get(length)?, b'0'..=b'9' | b'_' | b'\'' | 0x80..) {
        return None;
    }
    let word = lower & (others ^ (others - 1)) >> 8;
    let short = mix(EMPTY_KEY, word as u64);
    Some((length, select_unpredictable(length > 8, mix(short, (word >> 64) as u64), short)))
}

fn take_run(text: &str, at: &mut usize, class: Class) -> u64 {
    let continues = |c: char| class_of(c) == Some(class) || class == Class::Latin && c.is_ascii_digit();
    let mut key = Key::EMPTY;
    while let Some((c, width)) = folded_at(text, *at) {
        let joins = matches!((class, c), (Class::Latin, '\'' | '_') | (Class::Number, '.' | ','));
        if !(continues(c) || joins && folded_at(text, *at + width).is_some_and(|(next, _)| continues(next))) {
            break;
        }
        key.push(c);
        *at += width;
    }
    key.finish()
}

/// The character at `at` in lower case and half width, and its length in the text.
#[inline]
fn folded_at(text: &str, at: usize) -> Option<(char, usize)> {
    let c = text.get(at..)?.chars().next()?;
    let folded = match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '’' => '\'',
        _ => c,
    };
    Some((folded.to_ascii_lowercase(), c.len_utf8()))
}

#[inline]
fn class_of(c: char) -> Option<Class> {
    Some(match c {
        'a'..='z' => Class::Latin,
        '0'..='9' => Class::Number,
        '\0'..=' ' | '*' | '_' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' => return None,
        '!'..='\x7f' | '×' | '÷' | '・' => Class::Mark,
        'ぁ'..='ゟ' => Class::Hiragana,
        'ァ'..='ヿ' | 'ｦ'..='ﾟ' => Class::Katakana,
        '一'..='鿿' | '々' | '〇' => Class::Kanji,
        'À'..='ɏ' => Class::Latin,
        _ if c.is_whitespace() => return None,
        // Punctuation, arrows, box drawing and emoji, for which the Unicode tables are slow to say so.
        '‐'..='⁞' | '←'..='⏿' | '─'..='⯿' | '、'..='〄' | '〈'..='〠' | '🌀'..='🫿' => Class::Mark,
        _ if c.is_alphabetic() => Class::Foreign,
        _ => Class::Mark,
    })
}
