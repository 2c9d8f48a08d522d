//! Which characters hide, and where a script or an emoji needs them.

use crate::text::Span;

/// How far around a character its script is looked for.
const REACH: usize = 80;
const CONFUSABLE: &str = "аеорсухіјѕԁһАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
const LATIN: &str = "aeopcyxijsdhABEKMHOPCTXIJSoABEZHIKMNOPTYX";

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Tag characters or variation selectors, which spell out text.
    Smuggled,
    Reordering,
    /// With the Latin letter that it passes for.
    LookAlike(char),
    Stray,
    /// A stray that may be meant: beside punctuation, which could become syntax without it, or in a quote or a sample.
    Parting,
    /// It may be a separator, part of a colour code, or a lost backslash and letter, as in JSON's `\boxed`.
    Control,
    /// What a failed conversion between encodings leaves behind.
    Garbled,
}

/// A run of characters of one kind.
pub struct Hidden {
    pub span: Span,
    pub first: char,
    pub kind: Kind,
}

pub fn find(text: &str) -> Vec<Hidden> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = next_suspect(text.as_bytes(), at) {
        let Some(first) = text[start..].chars().next() else { break };
        let family = family_of(first);
        let run = text[start..].chars().take_while(|&c| family.is_some() && family_of(c) == family);
        let span = Span::new(start, start + run.map(char::len_utf8).sum::<usize>().max(first.len_utf8()));
        let site = Site { before: &text[..start], run: span.of(text), after: &text[span.end..] };
        let kind = family.map_or_else(|| look_alike(first, &site), |family| judge(family, &site));
        found.extend(kind.map(|kind| Hidden { span, first, kind }));
        at = span.end;
    }
    found
}

/// Passes over ASCII and Japanese, which their first two bytes tell from the rest.
fn next_suspect(bytes: &[u8], from: usize) -> Option<usize> {
    const BLOCK: usize = 64;
    let is_control = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r');
    let is_suspect = |&at: &usize| match bytes[at] {
        0xc2..=0xe2 | 0xf0.. => true,
        0xe3 => bytes.get(at + 1) == Some(&0x85),
        0xef => bytes.get(at + 1) != Some(&0xbc),
        byte => is_control(byte),
    };
    // Without branches, the compiler tests a whole block at once.
    let is_unusual = |byte: u8| is_control(byte) | (0xc2..=0xe2).contains(&byte) | (byte >= 0xef) | (byte == 0x85);
    let blocks = (from..).step_by(BLOCK).zip(bytes.get(from..)?.chunks(BLOCK));
    let mut unusual = blocks.filter(|(_, block)| block.iter().fold(false, |any, &byte| any | is_unusual(byte)));
    unusual.find_map(|(start, block)| (start.saturating_sub(1).max(from)..start + block.len()).find(is_suspect))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Tag,
    Selector,
    Direction,
    DirectionMark,
    ZeroWidth,
    Replacement,
}

fn family_of(c: char) -> Option<Family> {
    Some(match c {
        '\u{e0000}'..='\u{e007f}' => Family::Tag,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => Family::Selector,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Family::Direction,
        '\u{200e}' | '\u{200f}' | '\u{61c}' => Family::DirectionMark,
        '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{ad}' | '\u{34f}' | '\u{180e}' => {
            Family::ZeroWidth
        }
        '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{206a}'..='\u{206f}' => Family::ZeroWidth,
        '\0'..='\x08' | '\x0e'..='\x1b' => Family::ZeroWidth,
        char::REPLACEMENT_CHARACTER => Family::Replacement,
        _ => return None,
    })
}

struct Site<'a> {
    before: &'a str,
    run: &'a str,
    after: &'a str,
}

impl Site<'_> {
    fn neighbours(&self) -> [Option<char>; 2] {
        [self.before.chars().next_back(), self.after.chars().next()]
    }

    fn is_in_right_to_left_text(&self) -> bool {
        let before = self.before.chars().rev().take(REACH).take_while(|&c| c != '\n');
        let after = self.after.chars().take(REACH).take_while(|&c| c != '\n');
        before.chain(after).any(|c| c.is_alphabetic() && matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}'))
    }
}

fn judge(family: Family, site: &Site) -> Option<Kind> {
    match family {
        Family::Tag => (!is_flag(site)).then_some(Kind::Smuggled),
        // Editors double an emoji's selector by mistake.
        Family::Selector => (site.run.chars().filter(|&c| c != '\u{fe0f}').count() > 2).then_some(Kind::Smuggled),
        Family::Direction if site.run.contains(['\u{202d}', '\u{202e}']) => Some(Kind::Reordering),
        Family::Direction | Family::DirectionMark if site.is_in_right_to_left_text() => None,
        Family::Direction => Some(Kind::Reordering),
        Family::DirectionMark | Family::ZeroWidth => stray(site),
        Family::Replacement => (!is_named(site)).then_some(Kind::Garbled),
    }
}

/// Whether the text shows the character, to speak of it.
fn is_named(site: &Site) -> bool {
    matches!(site.neighbours(), [Some('`' | '(' | '「' | '（'), Some('`' | ')' | '」' | '）')])
}

/// The flags of England, Scotland and Wales are a black flag and a region's code in tag characters.
fn is_flag(site: &Site) -> bool {
    let code = site.run.strip_suffix('\u{e007f}').unwrap_or_default();
    site.before.ends_with('🏴')
        && (3..=6).contains(&code.chars().count())
        && code.chars().all(|c| matches!(c, '\u{e0030}'..='\u{e0039}' | '\u{e0061}'..='\u{e007a}'))
}

fn stray(site: &Site) -> Option<Kind> {
    if site.run.contains(|c: char| c.is_ascii_control()) {
        return Some(Kind::Control);
    }
    let neighbours = site.neighbours();
    let is_emoji = |c: char| matches!(c, '\u{2190}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}');
    // From Hebrew and Arabic through the scripts of South and South-East Asia to Mongolian.
    let is_shaped = |c: char| matches!(c, '\u{590}'..='\u{11ff}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fefc}');
    let is_needed = match site.run {
        "\u{200d}" if neighbours.iter().all(|c| c.is_some_and(is_emoji)) => true,
        "\u{feff}" => site.before.is_empty() || is_named(site),
        // People part backticks with one, to show a fence inside a fence.
        "\u{200b}" | "\u{200d}" | "\u{2060}" if site.after.starts_with("``") || neighbours == [Some('`'); 2] => true,
        run => run.len() == 3 && neighbours.into_iter().flatten().any(is_shaped),
    };
    let is_before_syntax = neighbours[1].is_some_and(|c| c.is_ascii_punctuation() && !matches!(c, '.' | ','));
    let parts_syntax = is_before_syntax && neighbours[0].is_some_and(|c| c.is_ascii_punctuation())
        || matches!(neighbours[0], Some('\\' | '@' | '$' | '<'));
    (!is_needed).then_some(if parts_syntax { Kind::Parting } else { Kind::Stray })
}

/// A Cyrillic or Greek letter in a word that is otherwise Latin.
fn look_alike(letter: char, site: &Site) -> Option<Kind> {
    if letter.len_utf8() != 2 {
        return None;
    }
    let (_, latin) = CONFUSABLE.chars().zip(LATIN.chars()).find(|&(confusable, _)| confusable == letter)?;
    let in_word = |c: &char| c.is_alphabetic() && c.len_utf8() <= 2;
    let before = site.before.chars().rev().take(REACH).take_while(in_word);
    let mut others = before.chain(site.after.chars().take(REACH).take_while(in_word));
    let ascii = others
        .try_fold(0, |ascii, c| (c.is_ascii() || CONFUSABLE.contains(c)).then(|| ascii + u32::from(c.is_ascii())))?;
    (ascii >= 2).then_some(Kind::LookAlike(latin))
}
