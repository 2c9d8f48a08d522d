//! A sensitive value, and what it is.

use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A credential in a provider's format, with the format's name.
    Key(&'static str),
    PrivateKey,
    SecretKey,
    Password,
    UrlPassword,
    /// What may be a credential, and may be prose. It is masked, but is no finding.
    Guess,
    Card,
    Iban,
    BankAccount,
    SocialSecurity,
    MyNumber,
    Licence,
    Email,
    Phone,
    BirthDate,
    Address,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Credential,
    /// A card, bank or government number.
    Identifier,
    /// How to reach or recognise a private person.
    Contact,
}

impl Kind {
    pub(super) fn at(self, span: Span) -> Value {
        Value { span, kind: self }
    }

    pub fn category(self) -> Category {
        use Kind::*;
        match self {
            Key(_) | PrivateKey | SecretKey | Password | UrlPassword | Guess => Category::Credential,
            Card | Iban | BankAccount | SocialSecurity | MyNumber | Licence => Category::Identifier,
            Email | Phone | BirthDate | Address => Category::Contact,
        }
    }

    /// Hashed into fingerprints that users have stored, so it must never change.
    pub fn code(self) -> &'static str {
        match self {
            Self::Key(name) => name,
            Self::PrivateKey => "private key",
            Self::SecretKey => "secret key",
            Self::Password | Self::Guess => "password",
            Self::UrlPassword => "password in a URL",
            Self::Card => "card number",
            Self::Iban => "IBAN",
            Self::BankAccount => "bank account number",
            Self::SocialSecurity => "Social Security number",
            Self::MyNumber => "My Number",
            Self::Licence => "passport or licence number",
            Self::Email => "email address",
            Self::Phone => "phone number",
            Self::BirthDate => "date of birth",
            Self::Address => "home address",
        }
    }
}
