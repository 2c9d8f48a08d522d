use super::{defect_of, quote_file};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::text::count;

/// One finding for the prompt, since a moved folder breaks all of its links at once.
pub fn check(context: &Context) -> Vec<Defect> {
    let missing = &context.prompt.missing_files;
    let Some(first) = missing.first() else { return Vec::new() };
    let quote = quote_file(context.file, first.span);
    let defect = match missing.len() - 1 {
        0 => defect_of(first, &quote),
        more => Defect::new(format!("`{quote}` and {} lead to no file", count(more, "other reference"))),
    };
    vec![missing.iter().fold(defect.subject(""), |defect, problem| defect.at(problem.span, "no such file"))]
}
