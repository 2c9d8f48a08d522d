//! Finds and masks secrets and personal values.

mod ascii;
mod assigned;
mod contacts;
mod digits;
mod find;
mod identifiers;
mod lead;
mod mask;
mod noise;
mod providers;
mod records;
mod remembered;
mod scan;
mod shape;
mod value;

/// The lists of `rules/sensitive/`. Labels are written as `Lead` spells them: in lower case, with a space for each mark.
mod words {
    include!(concat!(env!("OUT_DIR"), "/sensitive.rs"));
}

pub use find::{find, merged};
pub use mask::{find_known, hide, mask, mask_alone, mask_document};
pub use remembered::{remember_credentials, remember_members, remember_text};
pub use value::{Category, Kind, Value};
