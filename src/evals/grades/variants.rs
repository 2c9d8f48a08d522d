//! A tool's tables have no variants, so those of two models look like repeats once they are joined.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::identity::{self, Ties};
use crate::evals::input::no_column;
use crate::evals::mapped::VARIANTS;
use crate::evals::values::{is_one_of, members, shell_word, text};
use crate::message;

#[derive(Default)]
pub struct VariantColumns {
    /// Those of the first row.
    names: Option<Vec<String>>,
    ties: Ties,
}

pub fn names_a_variant(column: &str) -> bool {
    let own = ["inputs.", "metadata."].iter().find_map(|start| column.strip_prefix(start));
    is_one_of(own.unwrap_or(column), VARIANTS)
}

impl Collector<'_> {
    /// The row's variant, if the suite names that column. Without it, no case may have run under two models.
    ///
    /// A column alone shows no variants, since `model` may be that of the product that a case asks about.
    pub fn variant_of(&mut self, row: &Value, case: impl FnOnce() -> u128) -> Result<String> {
        let (columns, VariantColumns { names, ties }) = (self.options.columns.as_ref(), &mut self.variant_columns);
        let named = columns.and_then(|columns| columns.variant.as_ref());
        let all = || members(row).map(|(name, _)| name);
        if let Some(name) = named.filter(|name| row.get(name).is_none()) {
            return Err(no_column(name, &Vec::from_iter(all().map(str::to_owned))));
        }
        let names = names.get_or_insert_with(|| {
            let is_tag = |name: &str| columns.is_some_and(|columns| columns.tags.iter().any(|tag| tag == name));
            let is_variant = |name: &&str| named.is_some_and(|named| named == name) || names_a_variant(name);
            all().filter(is_variant).filter(|name| !is_tag(name)).map(str::to_owned).collect()
        });
        let values = || names.iter().map(|name| &row[name]);
        let Some(first) = names.first() else { return Ok(String::new()) };
        if named.is_some() {
            return Ok(Vec::from_iter(values().filter_map(text)).join(" / "));
        }
        if ties.rank(case(), identity::of(&Vec::from_iter(values()))) == 0 {
            return Ok(String::new());
        }
        let help = message!("results-pooled-help", name = shell_word(first));
        Err(Error::new(message!("results-pooled", names = names.join(", ")), help))
    }
}
