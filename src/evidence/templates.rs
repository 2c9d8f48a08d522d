//! Holds the prompt templates that a results file carries against the prompts as they are now.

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
    pub same: Vec<String>,
    pub changed: Vec<String>,
}

/// Each template is its label or path, and its text.
pub fn compare(templates: &[(String, String)], prompts: &[CoveredPrompt]) -> Verdicts {
    let mut verdicts = Verdicts::default();
    let mut shingles: Option<Vec<Shingles>> = None;
    for (label, text) in templates {
        let named = prompts.iter().filter(|prompt| names(label, &prompt.key)).collect::<Vec<_>>();
        let candidates = if named.is_empty() { prompts.iter().collect() } else { named.clone() };
        let same: Vec<_> = candidates.into_iter().filter(|prompt| holds(prompt, text)).collect();
        if !same.is_empty() {
            verdicts.same.extend(same.into_iter().map(|prompt| prompt.key.clone()));
        } else if let [prompt] = named[..] {
            verdicts.changed.push(prompt.key.clone());
        } else {
            let shingles = shingles.get_or_insert_with(|| prompts.iter().map(|one| Shingles::of(&one.text)).collect());
            let template = Shingles::of(text);
            let likeness = shingles.iter().map(|prompt| template.similarity(prompt)).zip(prompts);
            let closest = likeness.max_by(|a, b| a.0.total_cmp(&b.0));
            let earlier = closest.filter(|(likeness, _)| *likeness >= ALIKE && template.len() >= FEWEST_SHINGLES);
            verdicts.changed.extend(earlier.map(|(_, prompt)| prompt.key.clone()));
        }
    }
    // A run that tried the old prompt beside the new one is evidence for the new one.
    verdicts.changed.retain(|key| !verdicts.same.contains(key));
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
fn holds(prompt: &CoveredPrompt, template: &str) -> bool {
    let same = |a: &str, b: &str| a.trim().lines().map(str::trim_end).eq(b.trim().lines().map(str::trim_end));
    let text = prompt.text.replace('\r', "");
    let parsed: Option<Vec<Value>> = serde_json::from_str(template).ok();
    let turns: Vec<&str> = match &parsed {
        Some(turns) => turns.iter().filter_map(|turn| turn["content"].as_str()).collect(),
        None => vec![template],
    };
    let mut conversations =
        prompt.parsed.prompts.iter().map(|one| &one.messages).filter(|all| all.len() == turns.len());
    same(&text, template)
        || text.split("\n---\n").any(|part| same(part, template))
        || conversations.any(|messages| messages.iter().zip(&turns).all(|(one, turn)| same(one.as_str(), turn)))
}
