//! Tells whether two names are of one model.

use jiff::civil::Date;

/// `openai:chat:gpt-4o` and `openai/gpt-4o` are both `gpt-4o`.
pub fn is_same_model(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let ends_with = |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|rest| rest.ends_with([':', '/']));
    one == other || ends_with(&one, &other) || ends_with(&other, &one)
}

/// Whether a model is the one that a suite names, or the dated snapshot that a provider answers with for that name.
/// Where the suite named another at the time of the run, as a snapshot that it no longer pins, only the same will do.
pub fn is_version_of(model: &str, named: &str, named_then: Option<&str>) -> bool {
    if named_then.is_some_and(|then| !is_same_model(then, named)) {
        return is_same_model(model, named);
    }
    let undated = |length: usize| {
        let (name, date) = model.split_at_checked(model.len().checked_sub(length)?)?;
        date.strip_prefix(['-', '@'])?.parse::<Date>().ok().map(|_| name)
    };
    ["-2025-01-01", "-20250101"]
        .iter()
        .filter_map(|it| undated(it.len()))
        .chain([model])
        .any(|it| is_same_model(it, named))
}
