//! Pairs the prompts and findings of two versions, and judges the change rather than the prompt.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Before, Change, FileReport, Finding, PromptReport, Settings, Severity};
use crate::lint::diff::PromptDiff;
use crate::prompt::Medium;
use crate::text;

/// One file, before and after a change. A side that does not exist has no prompts.
pub struct Versions {
    pub before: FileReport,
    pub after: FileReport,
    pub reach: Reach,
}

/// How the change bears on a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It is edited or moved. Where it has several prompts, or is a program, some may be as they were.
    Edited,
    /// All that it holds is affected, as when a partial that it includes is edited.
    Whole,
    /// It is as it was, but the settings or the files that it links to are not.
    Surroundings,
}

/// The files with only the prompts that the change bears on, judged, and the prompts that it removes.
pub fn judge(versions: Vec<Versions>, settings: &Settings) -> (Vec<FileReport>, Vec<PromptReport>) {
    let mut files = Vec::new();
    let mut leftovers = Vec::new();
    for Versions { before, after, reach } in versions {
        let (partners, unpaired) = pair_within_file(before.prompts, &after.prompts);
        leftovers.extend(unpaired);
        files.push((after, partners, reach));
    }
    let mut moved = Pool::of(leftovers, |prompt| prompt.digest);
    let judge_file = |(mut file, partners, reach): (FileReport, Vec<Option<PromptReport>>, Reach)| {
        let is_alone = matches!(&file.prompts[..], [only] if only.format.medium() != Medium::Program);
        let mut partners = partners.into_iter();
        file.prompts.retain_mut(|after| {
            let before = partners.next().flatten().or_else(|| moved.take(&after.digest));
            let is_rewritten = before.as_ref().is_none_or(|it| it.digest != after.digest || it.path != after.path);
            let is_touched = is_rewritten || reach == Reach::Whole || reach == Reach::Edited && is_alone;
            let matters = is_touched || before.as_ref().is_some_and(|before| !has_same_outcome(before, after));
            judge_prompt(before, after, is_touched, settings);
            // A program can change a prompt's model or tools, and leave its text alone.
            matters || after.change.as_ref().and_then(|change| change.diff.as_ref()).is_some_and(|it| !it.is_empty())
        });
        file
    };
    let files = files.into_iter().map(judge_file).collect();
    (files, moved.into_rest())
}

/// The earlier version of each of a file's prompts, and the earlier prompts that are left over.
fn pair_within_file(
    before: Vec<PromptReport>,
    after: &[PromptReport],
) -> (Vec<Option<PromptReport>>, Vec<PromptReport>) {
    // Text goes before name, as names that only count a file's prompts shift when one is inserted.
    let mut by_text = Pool::of(before, |prompt| prompt.digest);
    let mut partners: Vec<_> = after.iter().map(|prompt| by_text.take(&prompt.digest)).collect();
    let mut by_name = Pool::of(by_text.into_rest(), |prompt| prompt.name.clone());
    for (partner, prompt) in partners.iter_mut().zip(after).filter(|(partner, _)| partner.is_none()) {
        *partner = by_name.take(&prompt.name);
    }
    let mut rest = by_name.into_rest();
    let mut unpaired = partners.iter_mut().filter(|partner| partner.is_none());
    if let (Some(renamed), None, 1) = (unpaired.next(), unpaired.next(), rest.len()) {
        *renamed = rest.pop();
    }
    (partners, rest)
}

/// Earlier prompts that wait for a partner.
struct Pool<K> {
    prompts: Vec<Option<PromptReport>>,
    by_key: FxHashMap<K, VecDeque<usize>>,
}

impl<K: Eq + std::hash::Hash> Pool<K> {
    fn of(prompts: Vec<PromptReport>, key: impl Fn(&PromptReport) -> K) -> Self {
        let mut by_key = FxHashMap::<K, VecDeque<usize>>::default();
        prompts.iter().enumerate().for_each(|(index, prompt)| by_key.entry(key(prompt)).or_default().push_back(index));
        Self { prompts: prompts.into_iter().map(Some).collect(), by_key }
    }

    fn take(&mut self, key: &K) -> Option<PromptReport> {
        self.prompts[self.by_key.get_mut(key)?.pop_front()?].take()
    }

    fn into_rest(self) -> Vec<PromptReport> {
        self.prompts.into_iter().flatten().collect()
    }
}

fn has_same_outcome(before: &PromptReport, after: &PromptReport) -> bool {
    let outcome = |prompt: &PromptReport| {
        let findings = prompt.findings.iter().map(|finding| (finding.fingerprint.clone(), finding.severity));
        let suppressed: Vec<_> = prompt.suppressed.iter().map(|entry| entry.finding.fingerprint.clone()).collect();
        (prompt.passed, is_under_score(prompt), is_over_budget(prompt), findings.collect::<Vec<_>>(), suppressed)
    };
    outcome(before) == outcome(after)
}

fn judge_prompt(before: Option<PromptReport>, after: &mut PromptReport, is_touched: bool, settings: &Settings) {
    let resolved = match_findings(before.as_ref(), after);
    let tolerated = before.as_ref().is_some_and(|before| is_tolerable(before, after, is_touched));
    if tolerated {
        after.failures.clear();
    }
    if let Some(before) = &before {
        let beyond_limits = [score_drop(before, after, settings), token_growth(before, after, settings)];
        after.failures.extend(beyond_limits.into_iter().flatten());
    }
    after.passed = after.failures.is_empty();
    let added_tokens = after.tokens as f64 - before.as_ref().map_or(0.0, |before| before.tokens as f64);
    let outlines = before.as_ref().and_then(|before| before.outline.as_deref()).zip(after.outline.take());
    after.change = Some(Change {
        diff: outlines.map(|(before, after)| PromptDiff::between(before, &after)),
        before: before.map(|it| Before {
            path: it.path,
            score: it.score,
            tokens: it.tokens,
            dimensions: it.dimensions,
        }),
        resolved,
        cost_per_thousand_calls: settings.price_per_million_tokens.map(|price| added_tokens * price / 1000.0),
        tolerated: tolerated && after.passed,
    });
}

/// Marks what is new, and gives what is gone. A finding that is only silenced is not resolved.
fn match_findings(before: Option<&PromptReport>, after: &mut PromptReport) -> Vec<Finding> {
    fn silenced(prompt: &PromptReport) -> impl Iterator<Item = &Finding> {
        prompt.suppressed.iter().map(|entry| &entry.finding)
    }
    fn prints<'a>(findings: impl Iterator<Item = &'a Finding>) -> FxHashSet<&'a str> {
        findings.map(|finding| &*finding.fingerprint).collect()
    }
    let was_found = prints(before.iter().flat_map(|before| &before.findings));
    let silenced_places: FxHashMap<&str, usize> =
        before.into_iter().flat_map(silenced).map(|finding| (&*finding.fingerprint, finding.locations.len())).collect();
    let is_new = |finding: &Finding| {
        !was_found.contains(&*finding.fingerprint) && !silenced_places.contains_key(&*finding.fingerprint)
    };
    for finding in &mut after.findings {
        finding.introduced = is_new(finding);
    }
    for entry in &mut after.suppressed {
        entry.finding.introduced = is_new(&entry.finding);
        // One finding can stand for several places, and a comment for one of them does not answer for another.
        let places = silenced_places.get(&*entry.finding.fingerprint);
        entry.newly_suppressed = places.is_none_or(|&places| places < entry.finding.locations.len());
    }
    let remaining = prints(after.findings.iter().chain(silenced(after)));
    let earlier = before.iter().flat_map(|before| &before.findings);
    earlier.filter(|finding| !remaining.contains(&*finding.fingerprint)).cloned().collect()
}

/// Whether a prompt fails only for what it failed for before, and by no more.
fn is_tolerable(before: &PromptReport, after: &PromptReport, is_touched: bool) -> bool {
    // At 0 the score no longer shows what is added.
    let lost = |prompt: &PromptReport| prompt.findings.iter().map(|it| it.severity.penalty()).sum::<usize>();
    let is_blocking = |finding: &Finding| finding.severity == Severity::Critical && (is_touched || finding.introduced);
    !after.passed
        && !before.passed
        && !after.findings.iter().any(is_blocking)
        && after.score >= before.score
        && (after.score > before.score || lost(after) <= lost(before))
        && (!is_under_score(after) || is_under_score(before))
        && (!is_over_budget(after) || is_over_budget(before) && after.tokens <= before.tokens)
}

fn is_under_score(prompt: &PromptReport) -> bool {
    prompt.score < prompt.min_score
}

fn is_over_budget(prompt: &PromptReport) -> bool {
    prompt.max_tokens.is_some_and(|most| prompt.tokens > most)
}

fn score_drop(before: &PromptReport, after: &PromptReport, settings: &Settings) -> Option<String> {
    let most = settings.max_score_drop.filter(|&most| before.score.saturating_sub(after.score) > most)?;
    Some(text!("lint-fails-score-drop", before = before.score, after = after.score, most))
}

fn token_growth(before: &PromptReport, after: &PromptReport, settings: &Settings) -> Option<String> {
    let added = after.tokens.saturating_sub(before.tokens) as f64;
    let most = settings.max_token_growth.filter(|most| added * 100.0 > most * before.tokens as f64)?;
    Some(text!("lint-fails-token-growth", before = before.tokens, after = after.tokens, most))
}
