//! Splits a stretch of plain ASCII as `pieces::o200k_end` would, without a branch for each piece.

use crate::text::chunk::{self, Chunk};

/// Where pieces end, counted from the piece that starts at `start`, and whether only the chunk's end stopped the search.
#[inline(always)]
pub fn o200k_ends(text: &[u8], start: usize) -> (u64, bool) {
    if !text[start..].first_chunk::<4>().is_some_and(|first| first.is_ascii()) {
        return (0, false);
    }
    let chunk = Chunk::at(text, start);
    let (lower, upper, digits) = (chunk.within(b'a'..=b'z'), chunk.within(b'A'..=b'Z'), chunk.within(b'0'..=b'9'));
    let (spaces, breaks) = (chunk.any_of(b" "), chunk.any_of(b"\r\n"));
    let (letters, white) = (lower | upper, spaces | breaks);
    let symbols = !(letters | digits | white);
    let after = |mask: u64| mask << 1;

    // A run of symbols takes one space before it, and a word takes one space or one lone symbol.
    let symbol_starts = symbols & !after(symbols | spaces);
    let word_starts = letters & !after(letters | spaces | symbol_starts) | upper & after(lower);
    let space_starts = spaces & (!after(spaces) | !white >> 1);
    let break_starts = breaks & after(letters | digits);
    let starts = symbol_starts | word_starts | space_starts | break_starts | digits & !after(digits);

    let after_indent = spaces.wrapping_add(spaces & after(breaks)) & !spaces;
    let unusual = chunk.wide_or_below(b' ') & !breaks
        | chunk.any_of(b"'") & after(letters)
        | chunk.any_of(b"/") & after(breaks)
        | digits & digits << 1 & digits << 2 & digits << 3
        | breaks & after_indent;
    // How white space splits depends on what follows it.
    let settled = (chunk::before(unusual) & !white).checked_ilog2().map_or(0, |last| chunk::first(last as usize + 1));
    let ends = starts & settled & !1;
    (ends, unusual == 0 && ends != 0)
}
