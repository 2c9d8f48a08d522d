//! What the lines around a variable look like.

use crate::text::Span;

/// How many lines on each side of a variable are searched for a delimiter.
const NEARBY_LINES: usize = 8;
pub const NEARBY_BYTES: usize = 600;
const LABEL_BYTES: usize = 40;

pub struct Around<'a> {
    before: &'a str,
    after: &'a str,
    /// The two parts of the variable's own line.
    lead: &'a str,
    tail: &'a str,
}

impl<'a> Around<'a> {
    pub fn of(text: &'a str, span: Span) -> Self {
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(NEARBY_BYTES))..span.start];
        let after = &text[span.end..text.floor_char_boundary(span.end + NEARBY_BYTES)];
        let (lead, tail) = (before.rsplit('\n').next().unwrap_or(before), after.split('\n').next().unwrap_or(after));
        Self { before, after, lead, tail }
    }

    fn above(&self) -> impl Iterator<Item = &'a str> {
        self.before.lines().rev().skip(usize::from(!self.lead.is_empty())).take(NEARBY_LINES).map(str::trim)
    }

    fn below(&self) -> impl Iterator<Item = &'a str> {
        self.after.lines().skip(1).take(NEARBY_LINES).map(str::trim)
    }

    /// The last words before the variable, on its line or above it.
    pub fn label(&self) -> &'a str {
        let words = self.before.trim_end().trim_end_matches('{').trim_end();
        let line = words.rsplit('\n').next().unwrap_or(words);
        &line[line.ceil_char_boundary(line.len().saturating_sub(LABEL_BYTES))..]
    }

    fn is_labelled(&self) -> bool {
        self.lead.trim_end_matches([' ', '\t', '*', '>']).ends_with([':', '：'])
    }

    pub fn is_inline(&self) -> bool {
        self.tail.trim().chars().count() > 1 || !self.is_labelled() && self.lead.trim().len() > 2
    }

    pub fn is_alone(&self) -> bool {
        !self.is_inline() && self.lead.trim().is_empty()
    }

    /// Whether it stands in the middle of a sentence.
    pub fn is_wedged(&self) -> bool {
        !self.is_labelled() && self.tail.split_whitespace().nth(2).is_some() || self.tail.contains('。')
    }

    /// Whether prose follows on the very next line, or stands on both sides with no label.
    pub fn meets_prose(&self) -> bool {
        let is_prose = |line: &str| !is_data(line) && !is_delimiter(line);
        let is_unannounced = self.is_alone() && self.label().ends_with(['.', '。']);
        let next = self.below().find(|line| !is_unannounced || !line.is_empty());
        !self.tail.contains('{') && next.is_some_and(is_prose)
    }

    /// Whether the author goes on after the value, with more than labels and further values.
    pub fn is_prose_next(&self) -> bool {
        self.below().any(|line| !is_data(line)) && !self.is_ruled_off_below()
    }

    pub fn is_ruled_off_below(&self) -> bool {
        is_ruled_off(self.below())
    }

    pub fn is_under_delimiter(&self) -> bool {
        self.above().next().is_some_and(is_delimiter)
    }

    pub fn is_delimited(&self) -> bool {
        let is_open = |mark: &&str| self.before.matches(mark).count() % 2 == 1 && self.after.contains(mark);
        let is_enclosed = || is_ruled_off(self.above()) && (self.is_ruled_off_below() || self.below().all(is_data));
        is_quoted(self.lead, self.tail) || ["\"\"\"", "'''"].iter().any(is_open) || !self.is_inline() && is_enclosed()
    }
}

fn is_quoted(lead: &str, tail: &str) -> bool {
    const PAIRS: [(char, char); 9] = [
        ('「', '」'),
        ('『', '』'),
        ('“', '”'),
        ('‘', '’'),
        ('«', '»'),
        ('[', ']'),
        ('<', '>'),
        ('【', '】'),
        ('(', ')'),
    ];
    let is_between = |&(open, close): &(char, char)| lead.rfind(open) > lead.rfind(close) && tail.contains(close);
    let is_around = |mark: char| lead.trim_end().ends_with(mark) && tail.trim_start().starts_with(mark);
    PAIRS.iter().any(is_between)
        || ['"', '`'].iter().any(|&mark| lead.matches(mark).count() % 2 == 1 && tail.contains(mark))
        || ['\'', '"', '`', '#', '*', '|', '=', '-'].into_iter().any(is_around)
        || lead.ends_with('>') && tail.starts_with('<')
}

/// Whether the first line in this direction that is no data is a delimiter.
fn is_ruled_off<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.find(|line| is_delimiter(line) || !is_data(line)).is_some_and(is_delimiter)
}

/// A rule, a heading, or a line such as `[END]` or `--- begin ---`.
fn is_delimiter(line: &str) -> bool {
    let is_run = |end: &[u8]| end.iter().all(|&byte| byte == end[0]) && b"-=+*\"'`~_#<>%$|@".contains(&end[0]);
    let bytes = line.as_bytes();
    let is_bracketed =
        |&(open, close): &(&str, &str)| line.starts_with(open) && line.trim_end_matches([':', '：']).ends_with(close);
    bytes.first_chunk::<3>().is_some_and(|start| is_run(start))
        || bytes.last_chunk::<3>().is_some_and(|end| is_run(end))
        || line.starts_with(['#', '■', '━', '─', '「', '」'])
        || (4..48).contains(&line.len()) && bytes.iter().all(|byte| byte.is_ascii_uppercase() || b" ',-".contains(byte))
        || matches!(line, "\"" | "{" | "}" | "[" | "]")
        || [("[", "]"), ("<", ">"), ("【", "】"), ("**", "**"), ("--", "--"), ("==", "==")].iter().any(is_bracketed)
        || ["BEGIN", "START", "END", "ここから", "ここまで"].iter().any(|word| line.contains(word)) && line.len() < 60
}

/// Blank, a template's statement, a variable, or a short label.
pub fn is_data(line: &str) -> bool {
    let label = line.split('{').next().unwrap_or(line).trim_end_matches('$').trim_end();
    label.len() < 3
        || label.ends_with([':', '：'])
            && (label.len() < 32 || label.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase()))
}
