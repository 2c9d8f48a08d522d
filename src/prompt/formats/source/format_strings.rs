//! Python templates that another file formats, as is usual with a `prompts.py`. Their own file still shows its habits.

use super::sites::Site;
use super::syntax::{Language, Shape};
use super::uses::Uses;
use super::values::Values;
use crate::prompt::template::{Template, as_format_string};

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
    let templates: Vec<Template> = texts.iter().filter_map(|text| as_format_string(text)).collect();
    let failing = templates.iter().filter(|template| !template.errors.is_empty()).count();
    let may_format = || {
        texts.iter().any(|text| text.contains("{{"))
            || !LENIENT_LIBRARIES.iter().any(|library| source.contains(library))
    };
    !templates.is_empty() && uses.only_formats().unwrap_or_else(may_format) && failing <= 1.max(templates.len() / 3)
}
