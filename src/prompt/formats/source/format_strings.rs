//! Python templates that another file formats, as is usual with a `prompts.py`. Their own file still shows its habits.

use super::sites::Site;
use super::syntax::{Language, Shape};
use super::uses::Uses;
use super::values::Values;
use crate::prompt::Problem;
use crate::prompt::template::{Engine, Template, Variable};

/// Whether the file formats its other strings or doubles their braces, so that one which would fail is the odd one out.
pub fn are_usual<'p>(values: &Values<'p>, uses: &Uses, sites: &[Site<'p>]) -> bool {
    if values.program.language != Language::Python {
        return false;
    }
    let parts = sites.iter().flat_map(|site| &site.messages).flat_map(|(_, string)| values.parts(string.node));
    let plain = parts.filter(|part| matches!(part.shape, Shape::Literal(quoting) if !quoting.interpolates));
    let texts: Vec<&str> = plain.map(|part| part.span.of(values.program.text)).collect();
    let doubled = texts.iter().filter(|text| text.contains("{{")).count();
    let failing = texts.iter().filter(|text| guess(text).is_some_and(|template| !template.errors.is_empty())).count();
    uses.only_formats().unwrap_or(doubled > 0) && failing <= 1.max(doubled / 3)
}

/// The text as a format string, if it has no Jinja tag, and a field that stands as an input does.
pub fn guess(text: &str) -> Option<Template> {
    if text.contains("{%") {
        return None;
    }
    let mut template = Template { guessed: true, ..Template::parse(text, Engine::FormatString) };
    let is_phrase = |field: &Variable| field.root().contains(' ');
    let is_input = |field: &Variable| {
        let (before, after) = (&text[..field.span.start], &text[field.span.end..]);
        !field.local
            && !is_phrase(field)
            && (before.is_empty() || before.trim_end_matches([' ', '"']).ends_with(['\n', ':', '>', '：']))
            && (after.is_empty() || after.starts_with(['\n', '"', '<']))
    };
    template.variables.iter().find(|field| is_input(field))?;
    let message = "`%s` is read as a field of the format string, so formatting fails";
    let help = "Double each brace that is meant as text: `{{` and `}}`.";
    let phrases = template.variables.extract_if(.., |field| is_phrase(field));
    template.errors.extend(phrases.map(|field| Problem::new(field.span, message, help)));
    Some(template)
}
