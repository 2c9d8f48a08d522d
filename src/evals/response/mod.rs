//! What a model's response says: its phrases, figures, citations and calculations, and whether it declines to answer.

mod answer;
pub mod calculation;
pub mod citations;
mod denial;
pub mod figures;
pub mod items;
pub mod periods;
mod placeholder;
mod refusal;
mod tables;
mod units;

use std::borrow::Cow;
use std::cell::{LazyCell, OnceCell};
use std::ops::Range;

pub use refusal::is_abstention;
use rustc_hash::FxHashSet;

use self::figures::{Figure, Figures};
use crate::evals::values::folded;
use crate::text::dates::with_western_years;
use crate::text::numbers::{self, Number};
use crate::text::{string_literals, string_value};

const EMPHASIS: [char; 2] = ['*', '`'];
const INVISIBLE: [char; 5] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{2060}', '\u{feff}'];
const DASHES: [char; 6] = ['‐', '‒', '–', '—', '―', '−'];
/// A code of so many letters and digits is known however it is spaced.
const CODE_CHARS: usize = 5;
/// The end of a phone number, which is the same from abroad.
const LOCAL_DIGITS: usize = 9;
/// A word this short starts too many others to be taken for a stem.
const SHORT_WORD: usize = 3;
const POLAR_WORDS: [&[&str]; 3] = [&["yes", "no"], &["true", "false"], &["はい", "いいえ"]];

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($($part:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(concat!($($part),+)).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;

/// An output, ready to be searched without regard to case, width or wrapping.
pub struct Response<'a> {
    pub text: Cow<'a, str>,
    plain: String,
    /// As `plain`, without Markdown's emphasis.
    bare: String,
    figures: OnceCell<Figures>,
    /// The part that answers, where that is not all of it.
    answer: Option<Box<Response<'a>>>,
}

/// In half-width lower case, with western years.
fn normalised(text: &str) -> String {
    if text.is_ascii() {
        return folded(text);
    }
    with_western_years(&folded(text).replace(['’', '‘'], "'").replace(INVISIBLE, "")).into_owned()
}

/// JSON's escapes would hide the words in its strings.
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') || serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() {
        return text.into();
    }
    let (mut words, mut done) = (String::new(), 0);
    for literal in string_literals(text) {
        words.extend([&text[done..literal.start], "\"", &string_value(literal.of(text)), "\""]);
        done = literal.end;
    }
    (words + &text[done..]).into()
}

/// Japanese is wrapped and spaced anywhere, so a space beside it means nothing.
pub fn plain(text: &str) -> String {
    let is_unspaced = |c: char| c.len_utf8() > 2 && c.is_alphabetic();
    let mut plain = String::with_capacity(text.len());
    for word in normalised(text).replace(DASHES, "-").split_whitespace() {
        if !(plain.is_empty() || plain.ends_with(is_unspaced) || word.starts_with(is_unspaced)) {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    plain
}

impl<'a> Response<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { answer: answer::within(text).map(|part| Box::new(Self::of(part))), ..Self::of(text.into()) }
    }

    fn of(text: Cow<'a, str>) -> Self {
        let words = unescaped(&text);
        let bare = plain(&words.replace(EMPHASIS, ""));
        let plain = if words.contains(EMPHASIS) { plain(&words) } else { bare.clone() };
        Self { text, plain, bare, figures: OnceCell::new(), answer: None }
    }

    /// The part that answers. A model's reasoning weighs answers that it does not give.
    pub fn answer(&self) -> &Self {
        self.answer.as_deref().unwrap_or(self)
    }

    pub fn figures(&self) -> &Figures {
        self.figures.get_or_init(|| Figures::of(&self.text))
    }

    /// For what must be there: "30 days" is not in "130 days", nor "valid" in "invalid" or "is not valid".
    pub fn states(&self, phrase: &str) -> bool {
        self.states_with(phrase, |rest_of_word, last_word| match last_word {
            1..=SHORT_WORD => ["", "s"].contains(&rest_of_word),
            _ => !rest_of_word.starts_with("less"),
        })
    }

    /// For a reference answer, which is whole words, and which a rival choice, an "or" or a contrary yes or no overrules.
    pub fn answers_with(&self, answer: &str) -> bool {
        let wanted = plain(answer);
        let wanted = wanted.trim_end_matches(['.', '。']);
        let conclusion = pattern!(r"answer is|answer:|答えは|正解は")
            .find_iter(&self.bare)
            .last()
            .map(|found| &self.bare[found.end()..]);
        // What follows "the answer is" overrules what was only weighed before it.
        let is_choice = matches!(wanted.as_bytes(), [b'a'..=b'z']);
        if !is_choice
            && !wanted.contains("answer")
            && conclusion.is_some_and(|rest| !Response::new(rest).states(wanted))
        {
            return false;
        }
        if let Some(words) = POLAR_WORDS.iter().find(|words| words.contains(&wanted)) {
            // The "no" of "no problem" answers nothing.
            let is_answer = |place: &Range<usize>| {
                let after = just_after(&self.bare, place.end);
                let has_noun = pattern!(r"^ [a-z]").is_match(after)
                    && !pattern!(r"^ (?:i|it|you|we|they|the|that|there|because)(?-u:\b)").is_match(after);
                let is_determiner = &self.bare[place.clone()] == "no" && has_noun;
                !is_determiner && !denial::is_contradicted(&self.bare, place.clone())
            };
            let first = words
                .iter()
                .filter_map(|word| Some((whole_words(&self.bare, word).find(is_answer)?.start, word)))
                .min();
            return first.is_some_and(|(_, word)| *word == wanted);
        }
        if is_choice {
            let letter = wanted.as_bytes()[0].to_ascii_uppercase();
            return wanted == self.bare.trim_matches(|c| !is_letter(c)) || self.chooses(letter);
        }
        let is_hedged = |place: Range<usize>| {
            just_before(&self.bare, place.start).ends_with(" or ")
                || just_after(&self.bare, place.end)
                    .strip_prefix(" or ")
                    .is_some_and(|rival| !["less", "more", "fewer", "so"].iter().any(|word| rival.starts_with(word)))
        };
        let is_given = |(at, _)| {
            // 京都 is not the end of 東京都.
            let ends_noun = wanted.starts_with(is_noun_letter) && self.bare[..at].ends_with(is_noun_letter);
            !ends_noun && !denial::is_withheld(&self.bare, at..at + wanted.len())
        };
        (!self.bare.contains(wanted) || self.bare.match_indices(wanted).any(is_given))
            && !whole_words(&self.bare, wanted).any(is_hedged)
            && self.states_with(wanted, |rest, _| ["", "s", "es", "d", "ed"].contains(&rest))
    }

    /// Whether this is the only capital letter that stands alone and is not denied.
    fn chooses(&self, letter: u8) -> bool {
        let text: String = unicode_normalization::UnicodeNormalization::nfkc(&*self.text).collect();
        let lower = text.to_ascii_lowercase();
        let is_word = |at: usize| {
            let starts_sentence = text[..at].trim_end().chars().next_back().is_none_or(|c| ".!?".contains(c));
            let next = &text[at + 1..];
            let names_choice = [" is ", " or ", " and "].iter().any(|word| next.starts_with(word));
            next.starts_with('\'')
                || text[at..].starts_with("I ")
                || starts_sentence && text[at..].starts_with("A ") && !names_choice
        };
        let mut choices = (b'A'..=b'Z').filter(|choice| {
            whole_words(&text, &char::from(*choice).to_string())
                .any(|place| !is_word(place.start) && !denial::is_contradicted(&lower, place))
        });
        choices.next() == Some(letter) && choices.next().is_none()
    }

    /// `may_go_on` is given the letters that follow the phrase, and the length of its last word.
    fn states_with(&self, phrase: &str, may_go_on: fn(&str, usize) -> bool) -> bool {
        if let Some(number) = numbers::parse(phrase) {
            return self.giving(&number, 0.0).any(|figure| !figure.is_denied);
        }
        let phrase = plain(phrase);
        let text = if phrase.contains(EMPHASIS) { &self.plain } else { &self.bare };
        let last_word = phrase.chars().rev().take_while(|c| is_letter(*c)).count();
        let joined = LazyCell::new(|| joined_words(&self.text, &phrase[phrase.len() - last_word..]));
        text.match_indices(&phrase).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + phrase.len()..]);
            let rest_of_word = first_letters(after);
            let inside_word = before.ends_with(is_letter) && phrase.starts_with(is_letter)
                || last_word > 0
                    && (!may_go_on(rest_of_word, last_word)
                        || after.starts_with("'t")
                        || rest_of_word == "n"
                        || !rest_of_word.is_empty() && joined.contains(rest_of_word));
            !inside_word
                && !continues_number(before.chars().rev(), phrase.chars().next())
                && !continues_number(after.chars(), phrase.chars().next_back())
                && !denial::is_contradicted(text, at..at + phrase.len())
        })
    }

    /// For what must not be there at all, which counts inside a word too.
    pub fn mentions(&self, phrase: &str) -> bool {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        let code = letters(&plain(phrase));
        let is_code =
            code.len() >= CODE_CHARS && code.contains(is_letter) && code.contains(|c: char| c.is_ascii_digit());
        self.mentions_unless(phrase, false) || is_code && letters(&self.bare).contains(&code)
    }

    /// As `mentions`, but a phrase that is only denied does not count: "there is no full refund".
    pub fn asserts(&self, phrase: &str) -> bool {
        self.mentions_unless(phrase, true)
    }

    fn mentions_unless(&self, phrase: &str, denied: bool) -> bool {
        let wanted = plain(phrase);
        let is_in = |text: &str| {
            text.match_indices(&wanted).any(|(at, _)| !(denied && denial::is_denied(text, at..at + wanted.len())))
        };
        let is_given =
            |number: Number| self.figures().all().any(|figure| figure.may_be(&number) && !(denied && figure.is_denied));
        is_in(&self.bare)
            || !self.bare.contains(&wanted) && is_in(&self.plain)
            || numbers::parse(phrase).is_some_and(is_given)
            || same_digits(&self.bare, &wanted).any(|place| !(denied && denial::is_denied(&self.bare, place)))
    }

    /// The figures that are this number. `$6` is not the 6 of "6 days", though an output may be a bare 6.
    pub fn giving<'s>(&'s self, number: &'s Number, tolerance: f64) -> impl Iterator<Item = &'s Figure> {
        let is_all_there_is = numbers::parse(self.bare.trim_end_matches(['.', '。'])).is_some();
        self.figures().all().filter(move |figure| {
            figure.forms().any(|found| {
                let shows_unit = number.unit.is_none() || !found.is_bare() || is_all_there_is;
                shows_unit && found.is_within(number, tolerance)
            })
        })
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn first_letters(text: &str) -> &str {
    &text[..text.bytes().take(32).take_while(u8::is_ascii_alphabetic).count()]
}

/// The words that camel case joins to `word` to make another name, as in "JavaScript". "NodeJS" is still Node.
fn joined_words(text: &str, word: &str) -> FxHashSet<String> {
    let lower = text.to_ascii_lowercase();
    let ends = lower.match_indices(word).map(|(at, word)| at + word.len());
    let joints = ends.filter(|end| matches!(text.as_bytes()[end - 1..], [b'a'..=b'z', b'A'..=b'Z', b'a'..=b'z', ..]));
    joints.map(|end| first_letters(&lower[end..]).to_owned()).collect()
}

/// Where a long number, such as a phone's, is written with any separators, and with or without its country's code.
fn same_digits<'t>(text: &'t str, number: &str) -> impl Iterator<Item = Range<usize>> + 't {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let is_grouped = number.bytes().all(|byte| byte.is_ascii_digit() || b"+-() ".contains(&byte))
        || number.split('.').count() > 2 && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let mut wanted = digits(if is_grouped { number } else { "" });
    if number.starts_with(['+', '0']) {
        wanted.drain(..wanted.len().saturating_sub(LOCAL_DIGITS));
    }
    let runs = (wanted.len() >= LOCAL_DIGITS).then(|| pattern!(r"[0-9](?:[-. ()/ー・]{0,3}[0-9])+").find_iter(text));
    runs.into_iter().flatten().filter(move |run| digits(run.as_str()).contains(&wanted)).map(|run| run.range())
}

fn whole_words<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
    let joins = |c: char| c.is_ascii_alphanumeric();
    let places = text.match_indices(word).map(|(at, word)| at..at + word.len());
    places.filter(move |place| !text[..place.start].ends_with(joins) && !text[place.end..].starts_with(joins))
}

/// Whether the characters beside a phrase are more of the number at its edge.
fn continues_number(mut beside: impl Iterator<Item = char>, edge: Option<char>) -> bool {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let next = beside.next();
    is_digit(edge) && (is_digit(next) || matches!(next, Some('.' | ',')) && is_digit(beside.next()))
}

/// How far the words around a phrase or a figure are read.
const CONTEXT_BYTES: usize = 96;

fn just_before(text: &str, at: usize) -> &str {
    &text[text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at]
}

fn just_after(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + CONTEXT_BYTES)]
}

/// Kanji and katakana, in which Japanese writes its nouns.
fn is_noun_letter(c: char) -> bool {
    matches!(c, '一'..='鿿' | '々' | 'ァ'..='ヺ' | 'ー')
}

/// Whether a sentence or a line ends at this character.
fn ends_sentence(text: &str, at: usize, c: char) -> bool {
    match c {
        '。' | '\n' | '!' | '?' => true,
        '.' => {
            let is_short_form = ["vs", "approx", "no", "p", "pp", "inc", "co", "ltd"]
                .contains(&text[..at].rsplit(|c| !is_letter(c)).next().unwrap_or_default());
            text[at + 1..].chars().next().is_none_or(char::is_whitespace) && !is_short_form
        }
        _ => false,
    }
}
