//! What a promptfoo test takes from elsewhere: the targets of `$ref`, and the variables that its assertions read.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::evals::identity;
use crate::evals::values::{members, texts};

/// The most values that references may add to one file, and how deep they may lie.
const MAX_VALUES: usize = 1_000_000;
const MAX_DEPTH: usize = 200;

/// Puts the target of each `$ref` in its place.
pub struct Inliner<'a> {
    /// Reads another file that a reference names.
    load: &'a mut dyn FnMut(&str) -> Option<Value>,
    /// The references that are being followed. A schema may refer to itself.
    open: Vec<String>,
    added: usize,
    is_cut_short: bool,
}

impl<'a> Inliner<'a> {
    /// Past the limits it also gives the whole file's hash, for each test to take, so that no edit goes unseen.
    pub fn inline(file: &Value, load: &'a mut dyn FnMut(&str) -> Option<Value>) -> (Value, Option<u128>) {
        let mut inliner = Self { load, open: Vec::new(), added: 0, is_cut_short: false };
        let inlined = inliner.value(file, file, 0);
        (inlined, inliner.is_cut_short.then(|| identity::of(&[file])))
    }

    fn value(&mut self, value: &Value, file: &Value, depth: usize) -> Value {
        self.added += usize::from(!self.open.is_empty());
        match value {
            Value::Array(items) => items.iter().map(|item| self.value(item, file, depth + 1)).collect(),
            Value::Object(fields) => {
                let target = value["$ref"].as_str().and_then(|reference| self.target(reference, file, depth));
                let own = fields.iter().filter(|(key, _)| target.is_none() || *key != "$ref");
                let own = own.map(|(key, it)| (key.clone(), self.value(it, file, depth + 1))).collect::<Vec<_>>();
                match target {
                    Some(Value::Object(target)) => target.into_iter().chain(own).collect(),
                    Some(target) => target,
                    None => own.into_iter().collect(),
                }
            }
            _ => value.clone(),
        }
    }

    fn target(&mut self, reference: &str, file: &Value, depth: usize) -> Option<Value> {
        self.is_cut_short |= self.added > MAX_VALUES || depth > MAX_DEPTH;
        if self.is_cut_short || self.open.iter().any(|open| open == reference) {
            return None;
        }
        let (path, pointer) = reference.split_once('#').unwrap_or((reference, ""));
        let other = if path.is_empty() { None } else { Some((self.load)(path)?) };
        let file = other.as_ref().unwrap_or(file);
        let target = file.pointer(pointer).or_else(|| file.pointer(&pointer.replace("%20", " ")))?;
        self.open.push(reference.to_owned());
        let target = self.value(target, file, depth + 1);
        self.open.pop();
        Some(target)
    }
}

/// The variables that some assertions' texts read, as `{{name}}` or from a script's `vars`, directly or through others.
pub fn used_vars(mut pending: Vec<String>, vars: &Value) -> Value {
    let mut used = BTreeSet::new();
    while let Some(text) = pending.pop() {
        let script = words(&text).any(|word| word == "vars").then_some(text.as_str());
        for (name, value) in tags(&text).chain(script).flat_map(words).filter_map(|word| Some((word, vars.get(word)?)))
        {
            if used.insert(name.to_owned()) {
                pending.extend(texts(value));
            }
        }
    }
    members(vars).filter(|(name, _)| used.contains(*name)).map(|(name, value)| (name, value.clone())).collect()
}

/// What stands inside each `{{ }}` and `{% %}`.
pub fn tags(text: &str) -> impl Iterator<Item = &str> {
    [("{{", "}}"), ("{%", "%}")]
        .into_iter()
        .flat_map(move |(open, close)| text.split(open).skip(1).filter_map(move |rest| rest.split(close).next()))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
