use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::position::Quoting;
use super::{Node, Tree, Value, invalid};
use crate::prompt::Problem;
use crate::text::Span;

/// The parser has a limit on nesting of its own, below ours.
pub fn parse(text: &str, offset: usize) -> Result<Tree, Problem> {
    let table = DeTable::parse(text).map_err(|error| {
        invalid("TOML", Span::from(error.span().unwrap_or_default()).shifted(offset), error.message())
    })?;
    let mut reader = Reader { text, offset, strings: Vec::new() };
    let root = Node { span: Span::new(offset, offset + text.len()), value: reader.table(table.get_ref()) };
    Ok(Tree { root, comments: reader.comments() })
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    /// Strings and keys, in which `#` starts no comment.
    strings: Vec<Span>,
}

impl Reader<'_> {
    fn table(&mut self, table: &DeTable) -> Value {
        let entry = |(key, value): (&Spanned<std::borrow::Cow<str>>, _)| {
            (self.string(key.get_ref(), key.span().into()), self.node(value))
        };
        let mut entries: Vec<(Node, Node)> = table.iter().map(entry).collect();
        entries.sort_by_key(|(key, _)| key.span);
        Value::Map(entries.into())
    }

    fn node(&mut self, spanned: &Spanned<DeValue>) -> Node {
        let span = Span::from(spanned.span());
        let value = match spanned.get_ref() {
            DeValue::String(text) => return self.string(text, span),
            DeValue::Boolean(value) => Value::Bool(*value),
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.node(item)).collect()),
            DeValue::Table(table) => self.table(table),
            _ => Value::Number(span.of(self.text).into()),
        };
        Node { span: span.shifted(self.offset), value }
    }

    fn string(&mut self, value: &str, span: Span) -> Node {
        self.strings.push(span);
        let raw = span.of(self.text);
        let mark = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        let quoting = Quoting { mark, escapes: raw.starts_with('"') };
        Node { span: span.shifted(self.offset), value: Value::Text(value.into(), quoting) }
    }

    fn comments(mut self) -> Vec<Span> {
        self.strings.sort_unstable();
        let (mut comments, mut done) = (Vec::new(), 0);
        for start in memchr::memchr_iter(b'#', self.text.as_bytes()) {
            if start >= done && Span::new(start, start + 1).find_in(&self.strings, |string| *string).is_none() {
                done = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |length| start + length);
                comments.push(Span::new(start, done).shifted(self.offset));
            }
        }
        comments
    }
}
