//! Reads JSON as prompts write it: with ellipses, comments, type names and variables in place of values.
//! A library's parser stops at the first of those, so it cannot tell a sketch from a slip.

use crate::lexicon::lists::invalid_example as lists;
use crate::lint::rules::structure::{has_phrase, line_after, line_before};
use crate::prompt::Message;
use crate::prompt::document::layout::{MAX_DEPTH, leading_number};
use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FlawKind {
    MissingComma,
    TrailingComma,
    ExtraComma,
    MissingColon,
    MissingValue,
    OpenString,
    Unclosed(char),
    Unopened(char),
    Typographic(char),
    SingleQuotes,
    ForeignLiteral,
    BareKey,
    InnerQuote,
    BareValue,
    GroupedNumber,
    BadEscape,
}

impl FlawKind {
    pub fn cause(self) -> String {
        match self {
            Self::MissingComma => "a comma is missing after this value".into(),
            Self::TrailingComma => "a comma follows the last item".into(),
            Self::ExtraComma => "a comma is doubled".into(),
            Self::MissingColon => "a colon is missing after this key".into(),
            Self::MissingValue => "this key has no value".into(),
            Self::OpenString => "a string lacks one of its quotation marks".into(),
            Self::Unclosed(mark) => format!("a `{mark}` is missing"),
            Self::Unopened(mark) => format!("this `{mark}` closes nothing"),
            Self::Typographic(mark) => format!("`{mark}` is not JSON's punctuation"),
            Self::SingleQuotes => "strings need double quotation marks".into(),
            Self::ForeignLiteral => "its literals are true, false and null".into(),
            Self::BareValue => "this string has no quotation marks".into(),
            Self::GroupedNumber => "a number cannot hold a comma".into(),
            Self::BadEscape => "a backslash in a string must be doubled".into(),
            Self::BareKey => "keys need double quotation marks".into(),
            Self::InnerQuote => "a quotation mark inside a string is not escaped".into(),
        }
    }

    /// Whether Python or JavaScript would accept it, or a sketch would not care.
    fn is_dialect(self) -> bool {
        matches!(
            self,
            Self::SingleQuotes
                | Self::ForeignLiteral
                | Self::BareKey
                | Self::InnerQuote
                | Self::BareValue
                | Self::BadEscape
        )
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Flaw {
    pub span: Span,
    pub kind: FlawKind,
}

impl Flaw {
    /// `is_strict`: the prompt is about JSON. `is_called_json`: this example is said to be JSON.
    pub fn counts(&self, is_strict: bool, is_called_json: bool) -> bool {
        match self.kind {
            FlawKind::TrailingComma | FlawKind::ForeignLiteral => is_strict,
            kind => !kind.is_dialect() || is_called_json,
        }
    }
}

pub struct Reading {
    /// Where the next example can start.
    pub end: usize,
    pub flaw: Option<Flaw>,
    /// Whether it is written as Python or JavaScript is.
    pub is_foreign: bool,
}

/// Where objects and arrays start in the span, those inside others too.
pub fn starts(text: &str, span: Span, is_labelled: bool) -> impl Iterator<Item = usize> {
    let brackets = memchr::memchr2_iter(b'{', b'[', span.of(text).as_bytes()).map(move |at| at + span.start);
    brackets.filter(move |&at| {
        let before = text[span.start..at].trim_end();
        if before.ends_with(['{', '[', '(', '=', '$', '\\']) || before.ends_with("\":") || before.ends_with("},") {
            return false;
        }
        let line = line_before(text, at);
        if line.matches('(').count() > line.matches(')').count() && line.contains('=') {
            return false;
        }
        let head = &text[at..text.floor_char_boundary(at + 200)];
        let inside = head.trim_start_matches(['{', '[', ' ', '\n', '\t']);
        let key = inside.strip_prefix(['"', '\'', '“']).and_then(|key| key.split_once(['"', '\'', '”']));
        let is_object = head[..head.len() - inside.len()].contains('{');
        let has_key = is_object && key.is_some_and(|(_, rest)| rest.trim_start().starts_with([':', '：']));
        let is_first =
            before.is_empty() && (key.is_some() || is_labelled && head.starts_with(['{', '[']) && inside.contains(':'));
        has_key || is_first && (is_labelled || is_object || key.is_some_and(|(_, rest)| rest.starts_with(", \"")))
    })
}

/// The flaw of an object that does not start with `{`, as against a few members that are shown on their own.
pub fn flawed_start(text: &str, body: Span) -> Option<Flaw> {
    let body = body.trimmed(text);
    let json = body.of(text);
    let first = json.chars().next()?;
    let lacks_brace =
        || json.ends_with('}') && json.matches('}').count() == json.matches('{').count() + 1 && !json.contains("...");
    let kind = match first {
        '｛' | '［' => FlawKind::Typographic(first),
        '"' if lacks_brace() => FlawKind::Unclosed('{'),
        _ => return None,
    };
    Some(Flaw { span: Span::new(body.start, body.start + first.len_utf8()), kind })
}

pub fn read(message: &Message, span: Span) -> Reading {
    let text = &message.as_str()[..span.end];
    let first_object = span.of(text).trim_start_matches(['[', ' ', '\n']);
    let is_doubled = first_object.starts_with("{{") && !first_object.starts_with("{{{");
    let mut reader =
        Reader { message, text, at: span.start, is_doubled, is_sketch: false, has_literal: false, dialect: None };
    let is_inside_brackets = line_before(text, span.start).contains(['[', '{']);
    let outcome = reader.value(0).and_then(|_| if is_inside_brackets { Ok(()) } else { reader.nothing_more() });
    let is_foreign = reader.dialect.is_some_and(|flaw| matches!(flaw.kind, FlawKind::SingleQuotes | FlawKind::BareKey));
    let stands = |flaw: &Flaw| match flaw.kind {
        FlawKind::ForeignLiteral => true,
        FlawKind::BareValue => !reader.is_sketch && reader.has_literal,
        _ => !reader.is_sketch,
    };
    match outcome {
        Ok(()) => Reading { end: reader.at, flaw: reader.dialect.filter(stands), is_foreign },
        Err(flaw) => {
            let end = text[reader.at..].find("\n\n").map_or(text.len(), |gap| reader.at + gap);
            Reading { end: end.max(span.start + 1), flaw, is_foreign }
        }
    }
}

/// The length of a comment that closing brackets follow on its line, as in `[1, // and so on]`.
fn comment_length(line: &str) -> Option<usize> {
    let comment = line.trim_end_matches([' ', ',', '}', ']']);
    let is_balanced = comment.matches(['{', '[']).count() == comment.matches(['}', ']']).count();
    let end = line
        .find(['}', ']'])
        .filter(|&end| is_balanced && end >= comment.len() || !line[..end].contains(['{', '[']))?;
    Some(end)
}

/// An error without a flaw means that the text is too free to be judged.
type Outcome<T> = Result<T, Option<Flaw>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Literal,
    /// Stands for a value, or for any number of them.
    Sketch,
}

struct Reader<'a> {
    message: &'a Message,
    text: &'a str,
    at: usize,
    /// Whether braces are doubled, as in a format string.
    is_doubled: bool,
    is_sketch: bool,
    /// Whether a number or a boolean shows that the values are real ones.
    has_literal: bool,
    dialect: Option<Flaw>,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// A flaw in the character that ends at the offset.
    fn flaw_before(&self, end: usize, kind: FlawKind) -> Option<Flaw> {
        Some(Flaw { span: Span::new(self.text.floor_char_boundary(end.saturating_sub(1)), end), kind })
    }

    fn flaw_here(&self, kind: FlawKind) -> Option<Flaw> {
        self.flaw_before(self.at + self.peek().map_or(0, char::len_utf8), kind)
    }

    fn note(&mut self, kind: FlawKind) {
        self.dialect = self.dialect.or(self.flaw_here(kind));
    }

    /// Passes white space, comments and ellipses, and says whether there was more than white space.
    fn skip(&mut self) -> bool {
        let mut has_remark = false;
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            let rest = self.rest();
            let length = if rest.starts_with("//") || rest.starts_with(['#', '←', '※']) || rest.starts_with("<-") {
                comment_length(line_after(rest, 0)).unwrap_or_else(|| rest.find('\n').unwrap_or(rest.len()))
            } else if rest.starts_with("/*") {
                rest.find("*/").map_or(rest.len(), |end| end + 2)
            } else if rest.starts_with("..") || rest.starts_with(['…', '⋮']) {
                rest.find(['\n', ',', ']', '}', '{', '[', '"']).unwrap_or(rest.len())
            } else {
                return has_remark;
            };
            self.at += length;
            (has_remark, self.is_sketch) = (true, true);
        }
    }

    fn take_bracket(&mut self, bracket: char) {
        self.at += 1;
        if self.is_doubled && matches!(bracket, '{' | '}') && self.peek() == Some(bracket) {
            self.at += 1;
        }
    }

    /// The length of the variable or slot that starts here.
    fn variable(&self) -> Option<usize> {
        if let Some(marker) = self.message.template.marker_at(Span::new(self.at, self.at + 1)) {
            return Some(marker.span.end.min(self.text.len()) - self.at);
        }
        let line = line_after(self.text, self.at);
        let inside = line.trim_start_matches(['$', '{']);
        let depth = line[..line.len() - inside.len()].matches('{').count();
        let name = inside.split_once('}').map(|(name, _)| name).filter(|name| depth > 0 && !name.trim().is_empty())?;
        let closing = inside[name.len()..].bytes().take(depth).take_while(|&byte| byte == b'}').count();
        (!name.contains([':', '"', '\'', '：', '{']) || line.starts_with('$'))
            .then_some(line.len() - inside.len() + name.len() + closing)
    }

    fn value(&mut self, depth: usize) -> Outcome<Value> {
        if let Some(length) = self.variable() {
            self.at += length;
            return Ok(Value::Sketch);
        }
        match self.peek() {
            _ if depth > MAX_DEPTH => Err(None),
            Some('{') => self.container('{', '}', depth),
            Some('[') => self.container('[', ']', depth),
            Some(quote @ ('"' | '\'')) => self.string(quote),
            Some(mark @ ('“' | '”' | '｛' | '＂' | '「' | '‘')) => {
                Err(self.flaw_here(FlawKind::Typographic(mark)))
            }
            _ => self.bare(),
        }
    }

    fn container(&mut self, open: char, close: char, depth: usize) -> Outcome<Value> {
        self.take_bracket(open);
        let mut comma = None;
        loop {
            let is_elided = self.skip();
            match self.peek() {
                Some(mark) if mark == close => {
                    self.take_bracket(close);
                    let trailing =
                        comma.filter(|_| !is_elided).and_then(|end| self.flaw_before(end, FlawKind::TrailingComma));
                    return trailing.map_or(Ok(Value::Literal), |flaw| Err(Some(flaw)));
                }
                Some('}' | ']') => return Err(self.flaw_here(FlawKind::Unclosed(close))),
                Some(',') if is_elided => self.at += 1,
                Some(',') => return Err(self.flaw_here(FlawKind::ExtraComma)),
                // A prompt can end by starting the answer.
                None => return Err(None),
                Some(_) => {
                    let value = if open == '{' { self.member(depth)? } else { self.value(depth + 1)? };
                    comma = self.separator(value, close, comma.is_some() && open == '{')?;
                    continue;
                }
            }
            comma = None;
        }
    }

    /// Reads what follows a value, and gives the end of its comma.
    fn separator(&mut self, mut value: Value, close: char, follows_comma: bool) -> Outcome<Option<usize>> {
        let mut end = self.at;
        loop {
            let has_remark = self.skip();
            let gap = &self.text[end..self.at];
            let is_elided = has_remark && (gap.contains("..") || gap.contains('…'));
            match self.peek() {
                Some(',') => {
                    self.at += 1;
                    return Ok(Some(self.at).filter(|_| !is_elided));
                }
                Some('}' | ']') => return Ok(None),
                Some(mark @ ('，' | '、' | '｝' | '］' | ';')) if value == Value::Literal => {
                    return Err(self.flaw_here(FlawKind::Typographic(mark)));
                }
                None if is_elided => return Err(None),
                None => return Err(self.flaw_before(end, FlawKind::Unclosed(close))),
                Some(':') if close == ']' && value == Value::Literal => {
                    return Err(self.flaw_here(FlawKind::Unclosed(close)).filter(|_| !self.is_sketch));
                }
                Some(_) if gap.contains('\n') && self.variable().is_some() => return Ok(None),
                Some('"' | '\'' | '{' | '[')
                    if gap.contains('\n') || value == Value::Literal && self.variable().is_none() =>
                {
                    let is_between_members = follows_comma
                        && !gap.contains(',')
                        && self.is_key()
                        && line_before(self.text, end).contains("\":");
                    let is_missing = (value == Value::Literal || is_between_members) && !is_elided;
                    return if is_missing { Err(self.flaw_before(end, FlawKind::MissingComma)) } else { Ok(None) };
                }
                Some(_) if gap.contains('\n') => {
                    let is_over = !is_elided && value == Value::Literal && !self.is_closed_later(close);
                    return Err(self.flaw_before(end, FlawKind::Unclosed(close)).filter(|_| is_over));
                }
                Some('`') => return Err(self.flaw_before(end, FlawKind::Unclosed(close)).filter(|_| !is_elided)),
                Some(_) => {
                    // An alternative or a remark, as in `"low" | "high"` or `5 (at most)`.
                    self.at += self.free_text().max(self.peek().map_or(0, char::len_utf8));
                    (value, end, self.is_sketch) = (Value::Sketch, self.at, true);
                }
            }
        }
    }

    fn is_key(&self) -> bool {
        let key = line_after(self.text, self.at).strip_prefix('"').and_then(|key| key.split_once('"'));
        key.is_some_and(|(_, rest)| rest.starts_with(':'))
    }

    /// Whether a closing bracket comes before any opening one, so that the words here are inside the example.
    fn is_closed_later(&self, close: char) -> bool {
        let paragraph = self.rest().split("\n\n").next().unwrap_or_default();
        let open = if close == '}' { '{' } else { '[' };
        paragraph.find(close).is_some_and(|at| !paragraph[..at].contains(open))
    }

    fn member(&mut self, depth: usize) -> Outcome<Value> {
        if let Some(length) = self.variable() {
            self.at += length;
            if !self.rest().trim_start().starts_with(':') {
                return Ok(Value::Sketch);
            }
        } else {
            self.key()?;
        }
        let key_end = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches([' ', '?']).len();
        match self.peek() {
            Some(':') => self.at += 1,
            Some('：') => return Err(self.flaw_here(FlawKind::Typographic('：'))),
            Some(',' | '}' | '(' | '|' | '\n') | None => return Err(None),
            Some(next) if self.at == key_end && next.is_alphanumeric() => {
                return Err(self.flaw_before(key_end, FlawKind::OpenString));
            }
            Some(_) => return Err(self.flaw_before(key_end, FlawKind::MissingColon)),
        }
        let is_elided = self.skip();
        match self.peek() {
            Some(',' | '}') | None if is_elided => Ok(Value::Sketch),
            Some('"') if is_elided => Err(None),
            Some(',' | '}') => Err(self.flaw_before(key_end, FlawKind::MissingValue).filter(|_| !self.is_sketch)),
            None => Err(None),
            Some(_) => self.value(depth + 1),
        }
    }

    fn key(&mut self) -> Outcome<()> {
        let rest = self.rest();
        match self.peek() {
            Some(quote @ ('"' | '\'')) => {
                let line = line_after(self.text, self.at + 1);
                let key = line.split(quote).next().unwrap_or_default();
                if key.ends_with(": ") && !line[key.len()..].starts_with("\":")
                    || key.len() == line.len() && key.contains(':')
                {
                    return Err(self.flaw_here(FlawKind::OpenString));
                }
                self.string(quote).map(|_| ())
            }
            Some(mark @ ('“' | '”' | '＂')) => Err(self.flaw_here(FlawKind::Typographic(mark))),
            _ => {
                let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
                if after.len() < rest.len() && after.starts_with("\":") {
                    return Err(self.flaw_here(FlawKind::OpenString));
                }
                if rest.len() - after.len() == 3
                    && leading_number(rest).is_some()
                    && self.text[..self.at].ends_with(',')
                {
                    return Err(self.flaw_before(self.at, FlawKind::GroupedNumber));
                }
                if after.len() == rest.len() || !after.starts_with([':', '?']) {
                    return Err(None);
                }
                self.note(FlawKind::BareKey);
                self.at += rest.len() - after.len();
                Ok(())
            }
        }
    }

    fn string(&mut self, quote: char) -> Outcome<Value> {
        if self.rest().starts_with("'''") || self.rest().starts_with("\"\"\"") {
            return Err(None);
        }
        if quote == '\'' {
            self.note(FlawKind::SingleQuotes);
        }
        let start = self.at;
        self.at += 1;
        loop {
            let Some(stop) = self.rest().find([quote, '\\', '\n', '{', '$']) else {
                return Err(self
                    .flaw_before(start + 1, FlawKind::OpenString)
                    .filter(|_| self.rest().ends_with(['}', ']'])));
            };
            self.at += stop;
            let (mark, after) = self.rest().split_at(1);
            match mark {
                "\\" => {
                    if after.starts_with(|c: char| c.is_ascii_alphabetic() && !"bfnrtu".contains(c)) {
                        self.note(FlawKind::BadEscape);
                    }
                    self.at += after.chars().next().map_or(0, char::len_utf8);
                }
                "{" | "$" => {
                    let marker = self.message.template.marker_at(Span::new(self.at, self.at + 1));
                    self.at = marker.map_or(self.at, |marker| marker.span.end.min(self.text.len()) - 1);
                }
                "\n" if self.is_structure(after, quote) && !self.is_wrapped(start) => {
                    return Err(self.flaw_before(start + 1, FlawKind::OpenString));
                }
                "\n" => self.is_sketch = true,
                _ if self.is_inner_quote(start, after)? => self.note(FlawKind::InnerQuote),
                _ => break,
            }
            self.at = self.text.ceil_char_boundary(self.at + 1);
        }
        self.at += 1;
        Ok(Value::Literal)
    }

    /// Whether the string that starts here has already gone over a line end.
    fn is_wrapped(&self, start: usize) -> bool {
        self.text[start..self.at].contains('\n')
    }

    /// Whether the next line holds a key or a closing bracket, and not more of a string.
    fn is_structure(&self, next_line: &str, quote: char) -> bool {
        let line = line_after(next_line, 0).trim();
        let key = line.strip_prefix(quote).and_then(|key| key.split_once(quote));
        let is_item = key.is_some() && self.text[..self.at].ends_with(',');
        is_item
            || key.is_some_and(|(_, rest)| rest.starts_with(':'))
            || !line.is_empty() && line.chars().all(|c| matches!(c, '}' | ']' | ','))
    }

    /// Whether the quotation mark here belongs to the text of the string, as in `"say "hi" first"`.
    fn is_inner_quote(&mut self, start: usize, after: &str) -> Outcome<bool> {
        let (content, line) = (&self.text[start + 1..self.at], line_after(after, 0));
        let is_reopened = content.trim_end().ends_with(',')
            && line
                .split_once('"')
                .is_some_and(|(key, rest)| !key.contains(' ') && !key.is_empty() && rest.starts_with(':'));
        if is_reopened {
            return Err(self.flaw_before(start + 1, FlawKind::OpenString));
        }
        if !line.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '<' | '[' | '.' | '$' | '{'))
            || !line.contains(&self.text[start..=start])
        {
            return Ok(false);
        }
        // Past such a mark, nothing says where the string ends.
        let is_description = self.is_sketch || content.starts_with(['<', '[']) || self.text[start..].starts_with('\'');
        Err(self.flaw_here(FlawKind::InnerQuote).filter(|_| !is_description))
    }

    /// A number, a literal, or words that describe a value.
    fn bare(&mut self) -> Outcome<Value> {
        let rest = self.rest();
        let length = self.free_text();
        let word = rest[..length].trim_end();
        let token = word.split([' ', '，', '、', ';']).next().unwrap_or_default();
        let is_literal = matches!(token, "true" | "false" | "null")
            || token.parse::<f64>().is_ok() && !token.starts_with(char::is_alphabetic);
        let is_before_key = rest[token.len()..].trim_start_matches([' ', '，', '、', ';']).starts_with('"')
            || word.ends_with(['，', '、']);
        if is_literal && (token == word || is_before_key) {
            self.at += token.len();
            self.has_literal = true;
            return Ok(Value::Literal);
        }
        if matches!(word, "True" | "False" | "None" | "TRUE" | "FALSE" | "NULL" | "Null" | "NaN") {
            self.note(FlawKind::ForeignLiteral);
            self.at += word.len();
            return Ok(Value::Literal);
        }
        let line = line_after(rest, 0).trim_end().trim_end_matches(',');
        if line.ends_with('"') && line.matches('"').count() == 1 && !line.starts_with('<') {
            return Err(self.flaw_here(FlawKind::OpenString));
        }
        if self.is_bare_string(word) {
            self.note(FlawKind::BareValue);
        } else {
            self.is_sketch = true;
        }
        self.at += word.len();
        if word.is_empty() { Err(None) } else { Ok(Value::Sketch) }
    }

    /// Whether the word is a value that lost its quotation marks, and no name for one.
    fn is_bare_string(&self, word: &str) -> bool {
        let key = line_before(self.text, self.at).trim_end().strip_suffix("\":").and_then(|key| key.rsplit('"').next());
        let is_word = word.chars().count() > 1
            && word.chars().all(char::is_alphabetic)
            && !word.chars().skip(1).any(char::is_uppercase);
        is_word && key.is_some_and(|key| !key.contains(word) && !word.contains(key)) && !has_phrase(word, lists::TYPE)
    }

    /// The length of the words from here to the end of the value. Commas and brackets can be part of them.
    fn free_text(&self) -> usize {
        let (rest, mut depth, mut in_string) = (self.rest(), 0usize, false);
        for (at, c) in rest.char_indices() {
            let after = &rest[at + c.len_utf8()..];
            match c {
                '\n' if depth == 0 || in_string => return at,
                '"' => in_string = !in_string,
                _ if in_string => {}
                '<' if line_after(after, 0).contains('>') => depth += 1,
                '(' | '[' | '{' | '（' => depth += 1,
                ')' | ']' | '}' | '>' | '）' if depth > 0 => depth -= 1,
                ']' | '}' => return at,
                '/' if depth == 0 && after.starts_with('/') && rest[..at].ends_with(' ') => return at,
                ',' if depth == 0
                    && (at == 0
                        || !after.trim_start_matches(' ').starts_with(char::is_alphabetic)
                        || !rest[..at].contains(' ')) =>
                {
                    return at;
                }
                _ => {}
            }
        }
        rest.len()
    }

    /// A closing bracket directly after the whole value has nothing to close.
    fn nothing_more(&mut self) -> Outcome<()> {
        let after = self.rest().trim_start();
        match after.chars().next() {
            Some(mark @ ('}' | ']')) if !self.is_sketch => {
                self.at = self.text.len() - after.len();
                Err(self.flaw_here(FlawKind::Unopened(mark)))
            }
            _ => Ok(()),
        }
    }
}
