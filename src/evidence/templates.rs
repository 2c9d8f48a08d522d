//! Holds the prompt templates that a results file carries against the prompts as they are now.

use std::cell::LazyCell;

use serde_json::Value;

use super::CoveredPrompt;
use super::standing::is_clutter;
use crate::prompt::discover::is_about_the_project;
use crate::text::similarity::Shingles;

/// A template that is this much like a prompt, and equals none, is an earlier version of it.
const ALIKE: f64 = 0.5;
/// A template with less text than this, such as `{{input}}`, is like too much to tell.
const FEWEST_SHINGLES: usize = 12;

/// The keys of the prompts that the templates speak of.
#[derive(Debug, Default)]
pub struct Held {
    /// Those that the templates hold all of.
    pub same: Vec<String>,
    pub changed: Vec<String>,
}

#[derive(PartialEq)]
enum Likeness {
    Whole,
    /// One of so many conversations, or parts between `---` lines.
    Part {
        index: usize,
        of: usize,
    },
}

/// Each template is its label or path, and its text.
pub fn compare(templates: &[(String, String)], prompts: &[CoveredPrompt]) -> Held {
    let (mut found, mut parts) = (Held::default(), std::collections::BTreeSet::new());
    let shingles = LazyCell::new(|| prompts.iter().map(|prompt| Shingles::of(&prompt.text)).collect::<Vec<_>>());
    for (label, text) in templates.iter().filter(|_| !prompts.is_empty()) {
        let named: Vec<_> = prompts.iter().filter(|prompt| names(label, &prompt.key)).collect();
        let candidates = if named.is_empty() { prompts.iter().collect() } else { named.clone() };
        let held: Vec<_> =
            candidates.into_iter().filter_map(|prompt| Some((holds(prompt, text)?, &prompt.key))).collect();
        if !held.is_empty() {
            for (likeness, key) in held {
                let is_whole = match likeness {
                    Likeness::Whole => true,
                    Likeness::Part { index, of } => {
                        parts.insert((key, index));
                        (0..of).all(|index| parts.contains(&(key, index)))
                    }
                };
                found.same.extend(is_whole.then(|| key.clone()));
            }
        } else if let [prompt] = named[..] {
            found.changed.push(prompt.key.clone());
        } else if let Some(template) = Some(Shingles::of(text)).filter(|template| template.len() >= FEWEST_SHINGLES) {
            let likeness = shingles.iter().map(|prompt| template.similarity(prompt)).zip(prompts);
            if let Some((ALIKE.., prompt)) = likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
                found.changed.push(prompt.key.clone());
            }
        }
    }
    // A run that tried the old prompt beside the new one is evidence for the new one.
    found.changed.retain(|key| !found.same.contains(key));
    found
}

/// Whether some template is the prompt or a part of it, or one of the `covered` files may include it.
/// A file that is no prompt needs none.
pub fn may_load<'c>(
    templates: &[(String, String)],
    prompt: &CoveredPrompt,
    mut covered: impl Iterator<Item = &'c CoveredPrompt>,
) -> bool {
    let file = prompt.key.rsplit('/').next().unwrap_or_default();
    let is_used = |(label, text): &(String, String)| {
        names(label, &prompt.key) || text.contains(file) || holds(prompt, text).is_some()
    };
    prompt.parsed.prompts.is_empty()
        || prompt.parsed.format.is_source_code()
        || is_clutter(&prompt.key)
        || is_about_the_project(file)
        || templates.iter().any(is_used)
        || covered.any(|other| other.key != prompt.key && other.text.contains(file))
}

/// promptfoo labels a prompt from a file `PATH` or `PATH: TEXT`, with the path from its own config.
pub(super) fn names(label: &str, key: &str) -> bool {
    let path = label.trim_start_matches("file://").split(": ").next().unwrap_or(label).replace('\\', "/");
    let path = path.trim_start_matches("../").trim_start_matches("./");
    let ends_with = |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|rest| rest.ends_with('/'));
    path == key || ends_with(key, path) || ends_with(path, key)
}

/// Whether the template is the file, one of its parts between `---` lines, or one of its conversations.
fn holds(prompt: &CoveredPrompt, template: &str) -> Option<Likeness> {
    let same = |a: &str, b: &str| a.trim().lines().map(str::trim_end).eq(b.trim().lines().map(str::trim_end));
    let text = prompt.text.replace('\r', "");
    let parsed: Option<Vec<Value>> = serde_json::from_str(template).ok();
    let turns: Vec<&str> = match &parsed {
        Some(turns) => turns.iter().filter_map(|turn| turn["content"].as_str()).collect(),
        None => vec![template],
    };
    let conversations = &prompt.parsed.prompts;
    let sent = conversations.iter().position(|one| {
        one.messages.len() == turns.len() && one.messages.iter().zip(&turns).all(|(one, turn)| same(one.as_str(), turn))
    });
    if same(&text, template) {
        return Some(Likeness::Whole);
    }
    let parts: Vec<&str> = text.split("\n---\n").collect();
    let part = || Some(Likeness::Part { index: parts.iter().position(|part| same(part, template))?, of: parts.len() });
    sent.map(|index| Likeness::Part { index, of: conversations.len() }).or_else(part)
}
