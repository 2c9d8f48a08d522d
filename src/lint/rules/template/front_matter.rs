use super::{defect_of, quote_file};
use crate::lint::context::Context;
use crate::lint::defect::Defect;

pub fn check(context: &Context) -> Vec<Defect> {
    let defects = context.prompt.front_matter_problems.iter().map(|problem| {
        let quote = quote_file(context.file, problem.span);
        defect_of(problem, quote.trim_matches(['"', '\''])).at(problem.span, "")
    });
    defects.collect()
}
