//! Finds quoted text and inline code among the words of a block.

use crate::lexicon::{Class, Word};
use crate::text::Span;

const PAIRS: [(char, char); 8] =
    [('"', '"'), ('`', '`'), ('「', '」'), ('“', '”'), ('\'', '\''), ('『', '』'), ('‘', '\''), ('«', '»')];

/// Marks the quoted words, and appends each quote's span. `marks` has the indices of the marks.
pub fn mark(text: &str, words: &mut [Word], marks: &[usize], quotes: &mut Vec<Span>) {
    // A mark that finds no partner is not searched for again, which keeps the work linear.
    let mut exhausted = [false; PAIRS.len()];
    for &at in marks {
        let word = words[at];
        if word.quoted || !matches!(text.as_bytes()[word.start as usize], b'"' | b'`' | b'\'' | 0x80..) {
            continue;
        }
        let kind = PAIRS.iter().position(|pair| word.is(pair.0));
        let Some(kind) = kind.filter(|&kind| !exhausted[kind] && opens(words, at)) else { continue };
        match end_of_quote(words, at, PAIRS[kind]) {
            Some(end) => {
                quotes.push(word.span().cover(words[end - 1].span()));
                words[at..end].iter_mut().for_each(|word| word.quoted = true);
            }
            None => exhausted[kind] = true,
        }
    }
}

/// A straight mark right after a word or a number is an apostrophe or an inch sign.
fn opens(words: &[Word], at: usize) -> bool {
    let is_straight = words[at].is('"') || words[at].is('\'');
    !(is_straight && at > 0 && touches_word(&words[at - 1], &words[at]))
}

fn touches_word(word: &Word, mark: &Word) -> bool {
    matches!(word.class, Class::Latin | Class::Number) && (word.end == mark.start || mark.end == word.start)
}

fn end_of_quote(words: &[Word], start: usize, (open, close): (char, char)) -> Option<usize> {
    let run = |at: usize| {
        let joined = |pair: &&[Word]| pair[1].key == pair[0].key && pair[0].end == pair[1].start;
        1 + words[at..].windows(2).take_while(joined).count()
    };
    let width = if open == close { run(start) } else { 1 };
    if width == 2 && open != '`' {
        return Some(start + 2);
    }
    let (mut at, mut depth) = (start + width, 1);
    while let Some(word) = words.get(at) {
        if word.is(close) {
            let is_apostrophe = close == '\'' && words.get(at + 1).is_some_and(|next| touches_word(next, word));
            if !is_apostrophe && (width == 1 || run(at) >= width) {
                depth -= 1;
            }
            if depth == 0 {
                return Some(at + width);
            }
            at += if width == 1 { 0 } else { run(at) - 1 };
        } else if word.is(open) {
            depth += 1;
        }
        at += 1;
    }
    None
}
