//! Runs the rules over one file, and scores each of its prompts.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::context::{Check, Context, FileContext};
use super::defect::Defect;
use super::suppress::Suppressions;
use super::{Detail, Dimensions, FileReport, Policy, PromptReport, Rule, Severity, Tally, budget, finding, rules};
use crate::lint::diff::Outline;
use crate::prompt::Inventory;
use crate::prompt::{Bearing, Prompt, PromptFile};
use crate::text::{LineIndex, Span};
use crate::{disk, sensitive, text};

pub struct ParsedFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub parsed: PromptFile,
    pub policy: Policy<'a>,
}

/// Takes each step for all the files before the next, which keeps that step's code and tables in the processor's cache.
pub fn lint(mut sources: Vec<ParsedFile>, inventory: &Inventory) -> Vec<FileReport> {
    for ParsedFile { parsed, .. } in sources.iter_mut().filter(|it| it.parsed.prompts.is_empty()) {
        parsed.prompts.extend(parsed.invalid.is_some().then(Prompt::default));
    }
    let find_values = |it: &ParsedFile| if it.parsed.prompts.is_empty() { Vec::new() } else { sensitive_values(it) };
    let values: Vec<_> = sources.iter().map(find_values).collect();
    let tokens: Vec<_> = sources.iter().map(count_tokens).collect();
    let files = sources.into_iter().zip(values).zip(tokens);
    files.map(|((source, values), tokens)| judge_file(&source, &values, tokens, inventory)).collect()
}

/// Those in the file's text, and those that are whole only in a message, such as a key in two string literals.
fn sensitive_values(ParsedFile { text, parsed, .. }: &ParsedFile) -> Vec<sensitive::Value> {
    let mut values = sensitive::find(text);
    let messages = parsed.prompts.iter().flat_map(|prompt| &prompt.messages);
    for message in messages.filter(|message| message.text.origins().nth(1).is_some()) {
        let found = sensitive::find(message.as_str());
        values.extend(found.into_iter().map(|value| sensitive::Value { span: message.locate(value.span), ..value }));
    }
    let values = sensitive::merged(values);
    sensitive::remember_credentials(text, &values);
    values
}

/// Those of each prompt.
fn count_tokens(ParsedFile { parsed, policy, .. }: &ParsedFile) -> Vec<usize> {
    let of_prompt = |prompt: &Prompt| prompt.messages.iter().map(|it| policy.tokenizer.count(it.as_str())).sum();
    parsed.prompts.iter().map(of_prompt).collect()
}

fn judge_file(
    source: &ParsedFile,
    values: &[sensitive::Value],
    tokens: Vec<usize>,
    inventory: &Inventory,
) -> FileReport {
    let ParsedFile { path, text, parsed, policy } = source;
    let includes = parsed.dependencies.iter().filter(|it| it.bearing == Bearing::Included).map(|it| it.path.clone());
    let mut report = FileReport { path: disk::slashed(path), includes: includes.collect(), ..FileReport::default() };
    if !parsed.prompts.is_empty() {
        let masked = sensitive::hide(text, values);
        let file = FileContext { path, inventory, text, masked: &masked, sensitive: values, parsed, policy };
        report.prompts = judge_prompts(&file, &report.path, tokens);
        let points_into_text =
            |p: &PromptReport| p.findings.len() + p.suppressed.len() + p.unused_suppressions.len() > 0;
        if policy.detail >= Detail::Sections
            || policy.detail == Detail::Excerpts && report.prompts.iter().any(points_into_text)
        {
            report.source = masked.into_owned();
        }
    }
    report
}

fn judge_prompts(file: &FileContext, path: &str, tokens: Vec<usize>) -> Vec<PromptReport> {
    let lines = LineIndex::new(file.text);
    let owners = Owners::of(&file.parsed.prompts);
    let mut defects = vec![Vec::new(); file.parsed.prompts.len()];
    for (rule, check) in rules::all().filter(|(rule, _)| file.policy.is_on(rule)) {
        let Check::File(check) = check else { continue };
        // Garbled text is full of odd characters, but a secret in it is a secret still.
        if file.parsed.invalid.is_some() && rule.id == "hidden-characters" {
            continue;
        }
        for defect in check(file) {
            let place = defect.places.first().map(|(span, _)| *span).unwrap_or_default();
            defects[owners.nearest(place)].push((rule, defect));
        }
    }

    let mut suppressions = Suppressions::new(file, &lines);
    let judge = |((prompt, mut defects), tokens): ((&Prompt, Vec<_>), usize)| {
        let context = Context { file, prompt, tokens };
        if file.parsed.invalid.is_none() {
            run_prompt_rules(&context, &mut defects);
        }
        let start = first_line(prompt);
        let name = prompt.name.clone().map(|name| finding::masked(file, name));
        let (findings, suppressed) =
            suppressions.apply(name.as_deref(), finding::findings(file, &lines, start, defects));
        let tally = Tally::of(&findings);
        let failures = failures(tally, tokens, file.policy);
        let parts = if file.policy.detail >= Detail::Sections { budget::parts(&context) } else { Vec::new() };
        PromptReport {
            path: path.to_owned(),
            name,
            format: file.parsed.format,
            line: lines.line_of(start.start),
            digest: prompt.messages.iter().fold(0, |so_far, it| xxh3_64_with_seed(it.as_str().as_bytes(), so_far)),
            passed: failures.is_empty(),
            failures,
            score: tally.score(),
            min_score: file.policy.min_score,
            tokens,
            max_tokens: file.policy.max_tokens,
            dimensions: Dimensions::of(&findings),
            findings,
            suppressed,
            unused_suppressions: Vec::new(),
            sections: parts.into_iter().map(|part| (part.title, part.tokens)).collect(),
            outline: (file.policy.detail == Detail::Outlines)
                .then(|| Box::new(Outline::of(prompt, &|text| finding::masked(file, text.to_owned())))),
            change: None,
            shows_advice: false,
        }
    };
    let mut reports: Vec<PromptReport> = file.parsed.prompts.iter().zip(defects).zip(tokens).map(judge).collect();
    suppressions.report_unused(&mut reports, |span| owners.nearest(span));
    reports
}

fn run_prompt_rules<'a>(context: &Context<'a>, defects: &mut Vec<(&'a Rule, Defect)>) {
    let policy = context.file.policy;
    let applies = |rule: &Rule| policy.is_on(rule) && !rule.skip.contains(&context.prompt.kind);
    for (rule, check) in rules::all().filter(|(rule, _)| applies(rule)) {
        if let Check::Prompt(check) = check {
            defects.extend(check(context).into_iter().map(|defect| (rule, defect)));
        }
    }
    for own in policy.own_rules.iter().filter(|own| applies(&own.rule)) {
        defects.extend(own.check(context).into_iter().map(|defect| (&own.rule, defect)));
    }
}

fn failures(tally: Tally, tokens: usize, policy: &Policy) -> Vec<String> {
    let criticals = Some(tally.count(Severity::Critical)).filter(|&criticals| criticals > 0);
    let reasons = [
        criticals.map(|count| text!("lint-fails-critical", count)),
        (tally.score() < policy.min_score)
            .then(|| text!("lint-fails-score", score = tally.score(), least = policy.min_score)),
        (policy.max_tokens.filter(|&most| tokens > most)).map(|most| text!("lint-fails-tokens", tokens, most)),
    ];
    reasons.into_iter().flatten().collect()
}

/// Where the prompt's first line of text stands in the file.
fn first_line(prompt: &Prompt) -> Span {
    let lines = prompt.messages.iter().filter_map(|message| {
        let text = message.as_str();
        let rest = text.trim_start();
        let line = Span::new(0, rest.lines().next()?.trim_end().len()).shifted(text.len() - rest.len());
        Some(message.locate(line))
    });
    lines.min().unwrap_or_default()
}

/// Where each of a file's messages starts, in order, with the index of its prompt.
struct Owners(Vec<(Span, usize)>);

impl Owners {
    fn of(prompts: &[Prompt]) -> Self {
        let messages = prompts.iter().enumerate().flat_map(|(index, it)| it.messages.iter().map(move |m| (m, index)));
        let mut extents: Vec<_> = messages.map(|(message, index)| (message.text.extent(), index)).collect();
        extents.sort_unstable();
        Self(extents)
    }

    fn nearest(&self, span: Span) -> usize {
        let after = self.0.partition_point(|(extent, _)| extent.start <= span.start);
        let around = self.0.iter().skip(after.saturating_sub(1)).take(2);
        let distance = |extent: &Span| extent.start.saturating_sub(span.start) + span.start.saturating_sub(extent.end);
        around.min_by_key(|(extent, _)| distance(extent)).map_or(0, |&(_, index)| index)
    }
}
