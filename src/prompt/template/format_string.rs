//! Python's format strings: `{field!conversion:spec}`, with literal braces doubled.

use super::MarkerKind;
use super::builder::Builder;
use super::substitution::balanced_end;
use crate::text::Span;

pub fn scan(builder: &mut Builder) {
    let (text, bytes) = (builder.text, builder.text.as_bytes());
    let mut at = 0;
    while let Some(start) = memchr::memchr2(b'{', b'}', &bytes[at..]).map(|found| at + found) {
        if builder.gave_up() {
            return;
        }
        if bytes.get(start + 1) == Some(&bytes[start]) {
            at = start + 2;
            continue;
        }
        let end = (bytes[start] == b'{').then(|| balanced_end(bytes, start)).flatten();
        at = end.unwrap_or(start + 1);
        let span = Span::new(start, at);
        if let Some(name) = end.and_then(|end| field_name(&text[start + 1..end - 1])) {
            builder.mark(span, MarkerKind::Value);
            let variable = builder.variable(name, span);
            variable.printed = true;
            variable.local = variable.root().bytes().all(|byte| byte.is_ascii_digit());
        } else {
            let message = match end {
                Some(_) => "`%s` is read as a field of the format string, so formatting fails",
                None => "a single `%s` has no partner, so formatting fails",
            };
            builder.error(span, message, "Double each brace that is meant as text: `{{` and `}}`.");
        }
    }
}

/// `None` where the braces hold data or code, such as `"score": 1` or `name: string`.
fn field_name(field: &str) -> Option<&str> {
    let (name, spec) = field.split_once(':').unwrap_or((field, ""));
    let name = name.split('!').next().unwrap_or(name);
    let root = name.split(['.', '[']).next().unwrap_or(name);
    let is_name = root.trim() == root && !root.contains(['"', '\'', ',', '\n', '{', '\\']) && !name.starts_with("..");
    let is_spec = !(spec.starts_with([' ', '"', '\'']) && spec.len() > 3 && !spec.contains(['<', '>', '^', '%', '.']));
    (is_name && is_spec).then_some(name)
}
