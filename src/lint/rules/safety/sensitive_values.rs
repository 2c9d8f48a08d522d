//! The rules credential and personal-data, which report what `sensitive` finds.

use indexmap::IndexMap;

use super::Scope;
use crate::lint::context::FileContext;
use crate::lint::defect::Defect;
use crate::lint::{Edit, Fix, Safety, Severity};
use crate::sensitive::{Category, Value};

pub fn credentials(file: &FileContext) -> Vec<Defect> {
    defects(file, |category| category == Category::Credential)
}

pub fn personal_data(file: &FileContext) -> Vec<Defect> {
    defects(file, |category| category != Category::Credential)
}

/// One for each distinct value.
fn defects(file: &FileContext, is_wanted: fn(Category) -> bool) -> Vec<Defect> {
    if file.sensitive.is_empty() {
        return Vec::new();
    }
    let scope = Scope::of(file);
    let mut uses = IndexMap::<&str, Vec<&Value>>::new();
    for value in file.sensitive.iter().filter(|value| is_wanted(value.category) && scope.holds(value.span)) {
        uses.entry(value.span.of(file.text)).or_default().push(value);
    }
    uses.iter().map(|(text, values)| defect(text, values)).collect()
}

fn defect(text: &str, uses: &[&Value]) -> Defect {
    let Value { name, category, .. } = *uses[0];
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'a', 'e']) || name.starts_with("npm") { "an" } else { "a" };
    let defect = match category {
        Category::Contact => {
            Defect::new(format!("The prompt holds a private person's {name}")).severity(Severity::Warning)
        }
        _ => Defect::new(format!("The prompt holds {article} {name}")),
    };
    let edits = uses.iter().map(|value| Edit { span: value.span, text: "REDACTED".to_owned() }).collect();
    let labels = std::iter::once(name).chain(std::iter::repeat("again"));
    // Fingerprints are published, and a whole hash of a short number could be reversed by trying every one.
    let subject = format!("{name} {}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) % 256);
    uses.iter()
        .zip(labels)
        .fold(defect, |defect, (value, label)| defect.at(value.span, label))
        .subject(subject)
        .fix(Fix { title: format!("Redact the {name}"), safety: Safety::Suggestion, edits })
}
