use super::{defect_of, quote_file};
use crate::lint::context::FileContext;
use crate::lint::defect::Defect;

pub fn check(file: &FileContext) -> Vec<Defect> {
    let problems = file.parsed.invalid.iter();
    problems.map(|it| defect_of(it, &quote_file(file, it.span)).at(it.span, "reading stops here").subject("")).collect()
}
