//! How a prompt differs from its base version.

use crate::lint::{Change, PromptReport};
use crate::report::words;

/// A label and a text for each line.
pub fn rows(prompt: &PromptReport, change: &Change) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    match &change.before {
        None => rows.push(("change", "a new prompt".to_owned())),
        Some(before) => {
            rows.push(("change", format!("score {}, tokens {}", words::score(prompt), words::tokens(prompt))));
            let pairs = before.dimensions.iter().zip(prompt.dimensions.iter()).filter(|(old, new)| old != new);
            let moved: Vec<String> =
                pairs.map(|((it, old), (_, new))| format!("{} {old} → {new}", it.name())).collect();
            rows.extend((!moved.is_empty()).then(|| ("", moved.join(", "))));
            rows.extend((before.path != prompt.path).then(|| ("was", before.path.clone())));
        }
    }
    rows.extend(words::cost(prompt).map(|cost| ("cost", format!("{cost} for 1,000 calls"))));
    rows.extend(change.resolved.iter().map(|finding| ("resolved", format!("{}: {}", finding.rule, finding.message))));
    for finding in prompt.findings.iter().filter(|finding| finding.introduced) {
        rows.push(("introduced", format!("{}, line {}", finding.rule, words::line_of(finding))));
    }
    rows.extend(change.tolerated.then(|| ("allowed", "it already failed, and got no worse".to_owned())));
    rows
}
