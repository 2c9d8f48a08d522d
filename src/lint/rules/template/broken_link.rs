use super::{defect_of, quote_file};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::text::{Span, count};

/// How far before its target a link's sentence is read.
const LEAD_BYTES: usize = 200;

/// One finding for the prompt, since a moved folder breaks all of its links at once.
pub fn check(context: &Context) -> Vec<Defect> {
    let missing = &context.prompt.missing_files;
    if missing.iter().any(|problem| is_sample(context.file.text, problem.span)) {
        return Vec::new();
    }
    let Some(first) = missing.first() else { return Vec::new() };
    let quote = quote_file(context.file, first.span);
    let defect = match missing.len() - 1 {
        0 => defect_of(first, &quote),
        more => Defect::new(format!("`{quote}` and {} lead to no file", count(more, "other reference"))),
    };
    vec![missing.iter().fold(defect.subject(""), |defect, problem| defect.at(problem.span, "no such file"))]
}

/// An image, or a quoted or escaped link, belongs to a sample of a page, and so do the prompt's other dead links.
fn is_sample(file: &str, target: Span) -> bool {
    let before = Span::new(file.ceil_char_boundary(target.start.saturating_sub(LEAD_BYTES)), target.start).of(file);
    let line = before.rsplit('\n').next().unwrap_or(before);
    let lead = line.strip_suffix("](").and_then(|link| link.rsplit_once('[')).map(|(lead, _)| lead);
    lead.is_some_and(|lead| lead.ends_with(['!', '\\']) || lead.matches('"').count() % 2 == 1)
}
