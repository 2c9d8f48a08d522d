//! Splits text into words. The build script splits the phrase lists with this same code.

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
    let (mut key, mut at) = (EMPTY_KEY, 0);
    while at < bytes.len() {
        key = extend(key, bytes[at].to_ascii_lowercase() as char);
        at += 1;
    }
    key
}

/// The key of a word of one character, such as a particle.
pub const fn char_key(c: char) -> u64 {
    extend(EMPTY_KEY, c)
}

const fn extend(key: u64, c: char) -> u64 {
    (key ^ c as u64).wrapping_mul(0x0000_0100_0000_01b3)
}

/// The key of a phrase, from that of its words so far (0 at the start). `#` stands for any number.
pub fn phrase_key(so_far: u64, word: &Word) -> u64 {
    let word_key = if word.class == Class::Number { char_key('#') } else { word.key };
    (so_far.rotate_left(23) ^ word_key ^ (word_key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Appends the words of `text`, which starts at `offset`. White space and emphasis marks are no words.
pub fn split(text: &str, offset: usize, words: &mut Vec<Word>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        let (class, key) = if byte == b' ' {
            at += 1;
            continue;
        } else if byte.is_ascii_alphabetic() {
            (Class::Latin, take_latin(text, &mut at))
        } else {
            let Some((c, width)) = folded_at(text, at) else { break };
            match class_of(c) {
                None => {
                    at += width;
                    continue;
                }
                Some(Class::Latin) => (Class::Latin, take_latin(text, &mut at)),
                Some(Class::Number) => (Class::Number, take_run(text, &mut at, EMPTY_KEY, Class::Number)),
                Some(Class::Foreign) => (Class::Foreign, take_run(text, &mut at, EMPTY_KEY, Class::Foreign)),
                Some(class) => {
                    at += width;
                    (class, char_key(c))
                }
            }
        };
        words.push(Word { start: (offset + start) as u32, end: (offset + at) as u32, key, class, quoted: false });
    }
}

#[inline]
fn take_latin(text: &str, at: &mut usize) -> u64 {
    let mut key = EMPTY_KEY;
    while let Some(&byte) = text.as_bytes().get(*at) {
        if !byte.is_ascii_alphabetic() {
            let may_go_on = matches!(byte, b'0'..=b'9' | b'_' | b'\'' | 0x80..);
            return if may_go_on { take_run(text, at, key, Class::Latin) } else { key };
        }
        key = extend(key, char::from(byte | 0x20));
        *at += 1;
    }
    key
}

fn take_run(text: &str, at: &mut usize, mut key: u64, class: Class) -> u64 {
    let continues = |c: char| class_of(c) == Some(class) || class == Class::Latin && c.is_ascii_digit();
    while let Some((c, width)) = folded_at(text, *at) {
        let joins = matches!((class, c), (Class::Latin, '\'' | '_') | (Class::Number, '.' | ','));
        if !(continues(c) || joins && folded_at(text, *at + width).is_some_and(|(next, _)| continues(next))) {
            break;
        }
        key = extend(key, c);
        *at += width;
    }
    key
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
        _ if c.is_alphabetic() => Class::Foreign,
        _ => Class::Mark,
    })
}
