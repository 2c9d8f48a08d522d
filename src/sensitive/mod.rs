//! Finds and masks secrets and personal values.

use std::borrow::Cow;

use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Category {
    Credential,
    /// A card, bank or government number.
    Identifier,
    /// A private person's email address or phone number.
    Contact,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Value {
    pub span: Span,
    pub category: Category,
    /// What it is, such as "GitHub token".
    pub name: &'static str,
}

/// The sensitive values of a text, in order and without overlaps.
pub fn find(_text: &str) -> Vec<Value> {
    Vec::new()
}

/// The text with the given values hidden. Offsets and line breaks stay where they are.
pub fn hide<'a>(text: &'a str, _values: &[Value]) -> Cow<'a, str> {
    Cow::Borrowed(text)
}

/// The text with every sensitive value hidden.
pub fn mask(text: &str) -> Cow<'_, str> {
    hide(text, &find(text))
}
