//! Tells whether a text that names no engine reads as a Python format string.

use super::{Code, Engine, Style, Template, Variable, placeholders};
use crate::prompt::Problem;
use crate::text::Span;

/// How far back on its line the start of a statement is looked for.
const LEAD_BYTES: usize = 200;

/// The text as a format string, if it has no Jinja tag, and a field that stands as an input does.
pub fn as_format_string(text: &str) -> Option<Template> {
    if !text.contains('{') || text.contains("{%") {
        return None;
    }
    let mut template = Template { guessed: true, ..Template::parse(text, Engine::FormatString) };
    let inputs = template.variables.iter().filter(|field| is_input(field, text)).count();
    let doubled = || placeholders(text).iter().filter(|it| it.style == Style::Double).count();
    if inputs == 0 || !template.errors.is_empty() && doubled() > template.variables.len() {
        return None;
    }
    // Whoever pastes a program in fills the text in by other means.
    if template.errors.iter().any(|error| is_in_statement(error.span, text)) {
        return None;
    }
    let message = "`%s` is read as a field of the format string, so formatting fails";
    let help = "Double each brace that is meant as text: `{{` and `}}`.";
    let unmeant = template.variables.extract_if(.., |field| is_text(field, text));
    template.errors.extend(unmeant.map(|field| Problem::new(field.span, message, help)));
    Some(template)
}

/// The LaTeX that `str.format` would fail on, in a text whose inputs are written `{name}`. JSON counts in a whole file,
/// but not in a string among settings, which a program's own loader often fills in by replacement.
pub fn raw_braces(text: &str, is_whole_file: bool) -> Vec<Problem> {
    let is_data = |span: Span| {
        let key = span.of(text)[1..].trim_start().strip_prefix('"').and_then(|key| key.split_once('"'));
        is_whole_file && key.is_some_and(|(_, rest)| rest.starts_with(':')) || text[..span.start].ends_with("\\boxed")
    };
    if !text.contains("\":") && !text.contains("\\boxed") {
        return Vec::new();
    }
    let Some(Template { variables, errors, .. }) = as_format_string(text) else { return Vec::new() };
    let code = Code::find(text);
    let is_input = |field: &Variable| {
        field.root().starts_with(|c: char| c.is_ascii_lowercase())
            && stands_apart(field.span, text)
            && code.around(field.span).is_none_or(|code| Code::holds_only(code, field.span, text))
    };
    if !variables.iter().any(is_input) || !errors.iter().all(|error| is_data(error.span)) {
        return Vec::new();
    }
    let message = "`%s` has single braces, as the variables do, so `str.format` fails on it";
    let help = "Double its braces. If your code fills the variables in by replacement, set `engine: single-brace`.";
    errors.iter().map(|error| Problem::new(error.span, message, help)).collect()
}

/// On a line such as `name = …`.
fn is_in_statement(span: Span, text: &str) -> bool {
    let lead = text[text.floor_char_boundary(span.start.saturating_sub(LEAD_BYTES))..span.start].rsplit('\n').next();
    lead.and_then(|lead| lead.trim_start().split_once(" = ")).is_some_and(|(name, _)| !name.contains(' '))
}

/// It stands apart, or is named as only a program would name it.
fn is_input(field: &Variable, text: &str) -> bool {
    let is_identifier = field.root().contains('_') && text[..field.span.start].ends_with([' ', '\n']);
    !field.local && !is_text(field, text) && (stands_apart(field.span, text) || is_identifier)
}

/// Alone on its line, after a label or between tags.
pub fn stands_apart(span: Span, text: &str) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    (before.is_empty() || before.trim_end_matches([' ', '"']).ends_with(['\n', ':', '>', '：']))
        && (after.is_empty() || after.starts_with(['\n', '"', '<']))
}

/// A phrase, empty braces among named fields, or the argument of a LaTeX command.
fn is_text(field: &Variable, text: &str) -> bool {
    let command = text[..field.span.start].trim_end_matches(|c: char| c.is_ascii_lowercase());
    let is_argument = command.ends_with('\\') && field.span.start - command.len() > 2;
    field.root().contains(' ') || field.span.len() == 2 || is_argument
}
