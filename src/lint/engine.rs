//! Runs the rules over one file, and scores each of its prompts.

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::context::{Check, Context, FileContext};
use super::defect::Defect;
use super::{Dimensions, FileReport, Finding, Level, Place, Policy, PromptReport, Rule, Severity, Tally, rules};
use crate::prompt::{Neighbours, Prompt, PromptFile};
use crate::text::{LineIndex, Span};
use crate::{disk, sensitive};

pub struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub parsed: PromptFile,
    pub neighbours: &'a dyn Neighbours,
}

pub fn lint(Source { path, text, mut parsed, neighbours }: Source, policy: &Policy) -> FileReport {
    if parsed.prompts.is_empty() && parsed.invalid.is_some() {
        parsed.prompts.push(Prompt::default());
    }
    let shown_path = disk::slashed(path);
    let values = sensitive::find(text);
    let masked = sensitive::hide(text, &values);
    let file = FileContext { path, text, masked: &masked, sensitive: &values, parsed: &parsed, neighbours, policy };
    let lines = LineIndex::new(text);
    let extents: Vec<Span> = parsed
        .prompts
        .iter()
        .map(|p| p.messages.iter().map(|m| m.text.extent()).reduce(Span::cover).unwrap_or_default())
        .collect();
    let enabled = || rules::all().filter(|(rule, _)| policy.rules.get(&*rule.id) != Some(&Level::Off));
    let mut defects: Vec<Vec<(&Rule, Defect)>> = vec![Vec::new(); extents.len()];
    for (rule, check) in enabled() {
        let Check::File(check) = check else { continue };
        for defect in check(&file) {
            let at = defect.places.first().map_or(0, |place| place.0.start);
            if let Some(list) = defects.get_mut(extents.iter().rposition(|extent| extent.start <= at).unwrap_or(0)) {
                list.push((rule, defect));
            }
        }
    }
    let mut prompts = Vec::new();
    for ((prompt, mut defects), extent) in parsed.prompts.iter().zip(defects).zip(extents) {
        let tokens = prompt.messages.iter().map(|message| policy.tokenizer.count(message.as_str())).sum();
        let context = Context { file: &file, prompt, tokens };
        for (rule, check) in enabled().filter(|(rule, _)| !rule.skip.contains(&prompt.kind) && parsed.invalid.is_none())
        {
            if let Check::Prompt(check) = check {
                defects.extend(check(&context).into_iter().map(|defect| (rule, defect)));
            }
        }
        let mut seen = FxHashMap::<String, usize>::default();
        let mut findings = Vec::new();
        for (rule, mut defect) in defects {
            if defect.places.is_empty() {
                defect.places.push((Span::new(extent.start, extent.start), String::new()));
            }
            let subject = defect.subject.unwrap_or_else(|| defect.places.iter().map(|p| p.0.of(&masked)).collect());
            let identity = format!("{} {subject}", rule.id);
            let nth = seen.entry(identity.clone()).and_modify(|n| *n += 1).or_default();
            let level = policy.rules.get(&*rule.id).and_then(|level| level.severity());
            findings.push(Finding {
                rule: rule.id.clone(),
                severity: level.or(defect.severity).unwrap_or(rule.severity),
                dimension: rule.dimension,
                message: defect.message,
                help: defect.help.map_or_else(|| rule.help.clone(), Cow::Owned),
                locations: defect
                    .places
                    .into_iter()
                    .map(|(span, label)| Place { location: lines.locate(span), label, span })
                    .collect(),
                fingerprint: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(format!("{identity} {nth}").as_bytes())),
                introduced: false,
                fix: defect.fix,
            });
        }
        findings.sort_by_key(|finding| finding.locations[0].span);
        let tally = Tally::of(&findings);
        let passed = tally.score() >= policy.min_score
            && tally.count(Severity::Critical) == 0
            && policy.max_tokens.is_none_or(|most| tokens <= most);
        prompts.push(PromptReport {
            path: shown_path.clone(),
            name: prompt.name.clone(),
            format: parsed.format,
            line: lines.line_of(extent.start),
            passed,
            failures: Vec::new(),
            score: tally.score(),
            min_score: policy.min_score,
            tokens,
            max_tokens: policy.max_tokens,
            dimensions: Dimensions::of(&findings),
            findings,
            suppressed: Vec::new(),
            unused_suppressions: Vec::new(),
            sections: Vec::new(),
            change: None,
        });
    }
    FileReport { path: shown_path, source: masked.to_string(), prompts, depends_on: parsed.depends_on }
}
