//! Text as such: decoding, spans, positions, similarity and numbers.

pub mod chunk;
pub mod dates;
mod decode;
mod fences;
mod json;
mod letters;
mod lines;
mod mapped;
pub mod numbers;
mod phrasing;
mod search;
pub mod similarity;
mod span;
mod spelling;
mod word_diff;
mod yaml;

pub use decode::{Encoding, decode};
pub use fences::{code_fences, lines_with};
pub use json::{string_literals, string_value};
pub use letters::{KANJI_DIGITS, code_at, folded, is_digit, is_letter, is_letter_or_digit};
pub use lines::{LineIndex, Location, line_after, line_before};
pub use mapped::MappedText;
pub use phrasing::{excerpt, grouped, nearest, printable, without_position};
pub use search::find_rare;
pub use span::Span;
pub use spelling::{edits_within, name_parts};
pub use word_diff::{Piece, word_diff, words};
pub use yaml::{check_version, from_yaml};
