use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast, parse_to_ast};

use super::position::Quoting;
use super::{MAX_DEPTH, Node, Tree, Value, invalid, too_deep};
use crate::prompt::Problem;
use crate::text::Span;

/// Comments and the rest of JSON5 are read, since many loaders allow them.
pub fn parse(text: &str, offset: usize) -> Result<Tree, Problem> {
    let may_have_comments = text.contains("/*") || text.match_indices("//").any(|(at, _)| !text[..at].ends_with(':'));
    let comments = if may_have_comments { CommentCollectionStrategy::Separate } else { CommentCollectionStrategy::Off };
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &CollectOptions { comments, tokens: false }, &options)
        .map_err(|error| invalid("JSON", place(error.range(), offset), error.kind()))?;
    let comments = parsed.comments.iter().flat_map(|map| map.iter()).flat_map(|(_, comments)| comments.iter());
    let comments = comments.map(|comment| place(comment.range(), offset)).collect();
    let root = parsed.value.map(|value| node(&value, offset, 0)).transpose()?.unwrap_or_default();
    Ok(Tree { root, comments })
}

pub fn parse_lines(text: &str, offset: usize) -> Result<Tree, Problem> {
    let (mut rows, mut start) = (Vec::new(), offset);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            rows.push(parse(line, start)?.root);
        }
        start += line.len();
    }
    Ok(Tree { root: Node { span: Span::new(offset, start), value: Value::List(rows.into()) }, comments: Vec::new() })
}

fn place(range: Range, offset: usize) -> Span {
    Span::new(range.start, range.end).shifted(offset)
}

fn node(value: &ast::Value, offset: usize, depth: usize) -> Result<Node, Problem> {
    let span = place(value.range(), offset);
    if depth > MAX_DEPTH {
        return Err(too_deep(span));
    }
    let child = |value| node(value, offset, depth + 1);
    let value = match value {
        ast::Value::StringLit(text) => Value::Text((*text.value).into(), Quoting::DOUBLE),
        ast::Value::NumberLit(number) => Value::Number(number.value.into()),
        ast::Value::BooleanLit(boolean) => Value::Bool(boolean.value),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::Array(array) => Value::List(array.elements.iter().map(child).collect::<Result<_, _>>()?),
        ast::Value::Object(object) => {
            let entries = object.properties.iter().map(|property| {
                let name = Value::Text(property.name.as_str().into(), Quoting::DOUBLE);
                Ok((Node { span: place(property.name.range(), offset), value: name }, child(&property.value)?))
            });
            Value::Map(entries.collect::<Result<_, Problem>>()?)
        }
    };
    Ok(Node { span, value })
}
