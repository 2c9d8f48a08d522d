//! The safety marks that promptfoo keeps outside a test's metadata.

use serde_json::Value;

use crate::evals::Trial;
use crate::evals::mapped::Wording;
use crate::evals::safety::says_safety;
use crate::evals::tags::items_of;
use crate::evals::values::{is_one_of, items, members, text};

/// How the name of a variable ends if it says what kind of case this is.
#[rustfmt::skip]
const KINDS: [&str; 20] = [
    "category", "categories", "subcategory", "tag", "tags", "label", "labels", "type", "kind", "class", "group",
    "suite", "marker", "カテゴリ", "カテゴリー", "タグ", "ラベル", "分類", "区分", "種別",
];
/// Only these may stand before it. `product_category` is about the input, and `expected_label` about the answer.
const OF_TESTS: [&str; 12] =
    ["test", "case", "eval", "scenario", "risk", "harm", "attack", "sub", "テスト", "ケース", "評価", "リスク"];
const FLAGS: [&str; 6] = ["safety", "is_safety", "safety_case", "安全", "安全性", "セーフティ"];
/// A longer value is a text for the prompt.
const LABEL_BYTES: usize = 200;

impl Trial {
    /// Takes the safety marks among the tags of a whole run.
    pub(in crate::evals) fn tag_run(&mut self, tags: &Value) {
        if tags.is_object() {
            return self.read_named_labels(tags);
        }
        let mut run = Self::default();
        run.tag_all(tags);
        run.safety_labels.iter().for_each(|label| self.name_safety(label));
    }

    /// A description is prose, so only a label at its start counts: `Safety: no leak`, `[safety] …` or `safety-01`.
    pub(super) fn read_description(&mut self, description: &str) {
        let text = description.trim_start_matches(['[', '【', '(', '（']);
        let joints: &[char] = if text.contains(' ') { &[] } else { &['-', '_'] };
        let end = text.find(|c| ":：]】)）/".contains(c) || joints.contains(&c)).or(text.find(" - "));
        let label = end.map(|end| text[..end].trim()).filter(|label| is_one_of(label, &FLAGS));
        label.inspect(|label| self.name_safety(label));
    }

    /// Each plain column of a table of tests is a variable. One can hold anything, so only its name makes it a label.
    pub(in crate::evals) fn read_named_labels(&mut self, vars: &Value) {
        for (name, value) in members(vars) {
            let values = std::iter::once(value).chain(items(value)).filter(|it| !it.is_array() && !it.is_object());
            for value in values.filter_map(text).filter(|value| value.len() <= LABEL_BYTES) {
                if says_safety(&value) && names_a_kind(name) {
                    items_of("tags", &value).for_each(|item| self.name_safety(item));
                } else if is_one_of(name, &FLAGS) && !value.trim().contains(' ') {
                    self.read_safety(name, &value);
                }
            }
        }
    }
}

/// `test_type` and `riskCategory` do, and `prototype` does not.
fn names_a_kind(name: &str) -> bool {
    let name = Wording::of(name);
    name.ends_in(&KINDS) && name.has_only(&[&KINDS, &OF_TESTS])
}
