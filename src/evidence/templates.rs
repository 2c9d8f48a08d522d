//! Holds the prompt templates that a results file carries against the prompts as they are now.

use std::cell::LazyCell;

use serde_json::Value;

use super::CoveredPrompt;
use crate::text::similarity::Shingles;

/// A template that is this much like a prompt, and equals none, is an earlier version of it.
const ALIKE: f64 = 0.5;
/// A template with less text than this, such as `{{input}}`, is like too much to tell.
const FEWEST_SHINGLES: usize = 12;

/// The keys of the prompts that the templates speak of.
#[derive(Debug, Default)]
pub struct Verdicts {
    /// Those that a template is the whole of.
    pub same: Vec<String>,
    /// Those of several parts, where a template is one of them.
    pub same_in_part: Vec<String>,
    pub changed: Vec<String>,
    /// Where some template is like no prompt: those that no template speaks of, any of which it may once have been.
    pub doubted: Vec<String>,
}

#[derive(PartialEq)]
enum Likeness {
    Whole,
    Part,
}

/// Each template is its label or path, and its text.
pub fn compare(templates: &[(String, String)], prompts: &[CoveredPrompt]) -> Verdicts {
    let (mut verdicts, mut has_stranger) = (Verdicts::default(), false);
    let shingles = LazyCell::new(|| prompts.iter().map(|prompt| Shingles::of(&prompt.text)).collect::<Vec<_>>());
    for (label, text) in templates.iter().filter(|_| !prompts.is_empty()) {
        let named: Vec<_> = prompts.iter().filter(|prompt| names(label, &prompt.key)).collect();
        let candidates = if named.is_empty() { prompts.iter().collect() } else { named.clone() };
        let held: Vec<_> =
            candidates.into_iter().filter_map(|prompt| Some((holds(prompt, text)?, &prompt.key))).collect();
        if !held.is_empty() {
            for (likeness, key) in held {
                if likeness == Likeness::Whole { &mut verdicts.same } else { &mut verdicts.same_in_part }
                    .push(key.clone());
            }
        } else if let [prompt] = named[..] {
            verdicts.changed.push(prompt.key.clone());
        } else if let Some(template) = Some(Shingles::of(text)).filter(|template| template.len() >= FEWEST_SHINGLES) {
            let likeness = shingles.iter().map(|prompt| template.similarity(prompt)).zip(prompts);
            match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((ALIKE.., prompt)) => verdicts.changed.push(prompt.key.clone()),
                _ => has_stranger = true,
            }
        }
    }
    // A run that tried the old prompt beside the new one is evidence for the new one.
    verdicts.changed.retain(|key| !verdicts.same.contains(key));
    let is_unseen = |key: &&String| {
        ![&verdicts.same, &verdicts.same_in_part, &verdicts.changed].iter().any(|keys| keys.contains(key))
    };
    verdicts.doubted =
        prompts.iter().map(|prompt| &prompt.key).filter(|_| has_stranger).filter(is_unseen).cloned().collect();
    verdicts
}

/// promptfoo labels a prompt from a file `PATH` or `PATH: TEXT`, with the path from its own config.
fn names(label: &str, key: &str) -> bool {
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
    let mut conversations =
        prompt.parsed.prompts.iter().map(|one| &one.messages).filter(|all| all.len() == turns.len());
    let is_sent = conversations.any(|messages| messages.iter().zip(&turns).all(|(one, turn)| same(one.as_str(), turn)));
    if same(&text, template) || is_sent && prompt.parsed.prompts.len() == 1 {
        return Some(Likeness::Whole);
    }
    (is_sent || text.split("\n---\n").any(|part| same(part, template))).then_some(Likeness::Part)
}
