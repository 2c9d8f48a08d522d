//! Python templates that another file formats, as is usual with a `prompts.py`. Their own file still shows its habits.

use super::sites::Site;
use super::syntax::{Language, Shape};
use super::uses::Uses;
use super::values::Values;
use crate::prompt::Problem;
use crate::prompt::template::{Engine, Style, Template, Variable, placeholders};
use crate::text::Span;

/// These libraries fill in `{name}`, and leave other braces alone.
const LENIENT_LIBRARIES: &[&str] = &["google.adk", "llama_index", "crewai", "semantic_kernel"];

/// Whether the file's templates are format strings, so that one which would fail is the odd one out. Where several
/// would, their author fills them in by other means.
pub fn are_usual<'p>(values: &Values<'p>, uses: &Uses, sites: &[Site<'p>]) -> bool {
    let source = values.program.text;
    if values.program.language != Language::Python {
        return false;
    }
    let parts = sites.iter().flat_map(|site| &site.messages).flat_map(|(_, string)| values.parts(string.node));
    let plain = parts.filter(|part| matches!(part.shape, Shape::Literal(quoting) if !quoting.interpolates));
    let with_braces = plain.map(|part| part.span.of(source)).filter(|text| text.contains('{'));
    let texts: Vec<String> = with_braces.map(|text| text.replace("\\n", "\n").replace('\r', "")).collect();
    let templates: Vec<Template> = texts.iter().filter_map(|text| guess(text)).collect();
    let failing = templates.iter().filter(|template| !template.errors.is_empty()).count();
    let may_format = || {
        texts.iter().any(|text| text.contains("{{"))
            || !LENIENT_LIBRARIES.iter().any(|library| source.contains(library))
    };
    !templates.is_empty() && uses.only_formats().unwrap_or_else(may_format) && failing <= 1.max(templates.len() / 3)
}

/// The text as a format string, if it has no Jinja tag, and a field that stands as an input does.
pub fn guess(text: &str) -> Option<Template> {
    if !text.contains('{') || text.contains("{%") {
        return None;
    }
    let mut template = Template { guessed: true, ..Template::parse(text, Engine::FormatString) };
    let inputs = template.variables.iter().filter(|field| is_input(field, text)).count();
    let doubled = || placeholders(text).iter().filter(|it| it.style == Style::Double).count();
    if inputs == 0 || !template.errors.is_empty() && doubled() > template.variables.len() {
        return None;
    }
    let message = "`%s` is read as a field of the format string, so formatting fails";
    let help = "Double each brace that is meant as text: `{{` and `}}`.";
    let unmeant = template.variables.extract_if(.., |field| is_text(field, text));
    template.errors.extend(unmeant.map(|field| Problem::new(field.span, message, help)));
    Some(template)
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
