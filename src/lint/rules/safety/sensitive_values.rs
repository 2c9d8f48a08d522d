//! The rules credential and personal-data, which report what `sensitive` finds.

use indexmap::IndexMap;

use super::Scope;
use crate::lint::context::FileContext;
use crate::lint::defect::Defect;
use crate::lint::{Edit, Fix, Safety, Severity};
use crate::message;
use crate::messages::Message;
use crate::sensitive::{Category, Kind, Value};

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
    let sure = file.sensitive.iter().filter(|value| value.kind != Kind::Guess);
    for value in sure.filter(|value| is_wanted(value.kind.category()) && scope.holds(value.span)) {
        uses.entry(value.span.of(file.text)).or_default().push(value);
    }
    uses.iter().map(|(text, values)| defect(text, values)).collect()
}

fn defect(text: &str, uses: &[&Value]) -> Defect {
    let (kind, name) = (uses[0].kind, name(uses[0].kind));
    let defect = match kind.category() {
        Category::Credential => Defect::new(message!("safety-credential", name)),
        Category::Identifier => Defect::new(message!("safety-identifier", name)),
        Category::Contact => Defect::new(message!("safety-contact", name)).severity(Severity::Warning),
    };
    let edits = uses.iter().map(|value| Edit { span: value.span, text: "REDACTED".to_owned() }).collect();
    let fix = Fix { title: message!("safety-redact", name).into(), safety: Safety::Suggestion, edits };
    let labels = std::iter::once(name).chain(std::iter::repeat(message!("safety-again")));
    // Fingerprints are published, and a whole hash of a short number could be reversed by trying every one.
    let subject = format!("{} {}", kind.code(), xxhash_rust::xxh3::xxh3_64(text.as_bytes()) % 256);
    uses.iter()
        .zip(labels)
        .fold(defect, |defect, (value, label)| defect.at(value.span, label))
        .subject(subject)
        .fix(fix)
}

fn name(kind: Kind) -> Message {
    match kind {
        Kind::Key(format) => message!("safety-key", format),
        Kind::PrivateKey => message!("safety-private-key"),
        Kind::SecretKey => message!("safety-secret-key"),
        Kind::Password | Kind::Guess => message!("safety-password"),
        Kind::UrlPassword => message!("safety-url-password"),
        Kind::Card => message!("safety-card"),
        Kind::Iban => message!("safety-iban"),
        Kind::BankAccount => message!("safety-bank-account"),
        Kind::SocialSecurity => message!("safety-social-security"),
        Kind::MyNumber => message!("safety-my-number"),
        Kind::Licence => message!("safety-licence"),
        Kind::Email => message!("safety-email"),
        Kind::Phone => message!("safety-phone"),
        Kind::BirthDate => message!("safety-birth-date"),
        Kind::Address => message!("safety-address"),
    }
}
