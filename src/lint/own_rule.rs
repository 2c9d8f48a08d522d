//! A team's own rule: data that forbids or requires phrases, patterns and sections. It runs no code.

use std::path::Path;

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Deserializer, de};

use super::context::Context;
use super::defect::Defect;
use super::{Class, Dimension, Rule, RuleText, Severity};
use crate::disk::Globs;
use crate::error::{Error, Result};
use crate::lexicon::{self, Word};
use crate::prompt::document::layout::SectionKind;
use crate::prompt::document::prose::Voice;
use crate::prompt::{Kind, Message};
use crate::text::{Span, check_version, from_yaml};
use crate::{message, text};

const MAX_COMPILED_PATTERN_BYTES: usize = 4 << 20;

#[derive(Debug, Clone)]
pub struct OwnRule {
    pub rule: Rule,
    pub paths: Globs,
    scope: Scope,
    under: Option<Phrase>,
    forbid: Needles,
    require: Needles,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DataFile {
    version: Option<u32>,
    id: String,
    #[serde(default)]
    class: Class,
    dimension: Dimension,
    severity: Severity,
    summary: String,
    #[serde(default)]
    explanation: String,
    help: String,
    #[serde(default)]
    ja: Translation,
    #[serde(default)]
    skip: Vec<Kind>,
    #[serde(default)]
    paths: Globs,
    #[serde(default)]
    scope: Scope,
    under: Option<Phrase>,
    #[serde(default)]
    forbid: Needles,
    #[serde(default)]
    require: Needles,
    #[serde(default)]
    examples: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Translation {
    summary: String,
    explanation: String,
    help: String,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scope {
    /// What the author tells the model, without quotes, examples, code and pasted data.
    #[default]
    Instructions,
    Examples,
    Everything,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Needles {
    phrases: Vec<Phrase>,
    patterns: Vec<Pattern>,
    sections: Vec<Phrase>,
}

#[derive(Debug, Clone)]
struct Phrase {
    text: String,
    words: Vec<Word>,
}

#[derive(Debug, Clone)]
struct Pattern(Regex);

/// A message, ready to be searched.
struct Haystack<'a> {
    message: &'a Message,
    words: Vec<Word>,
    /// The sections that the rule is confined to, if it is.
    under: Option<Vec<Span>>,
}

#[derive(Clone, Copy)]
enum Needle<'a> {
    Phrase(&'a Phrase),
    Pattern(&'a Regex),
    Section(&'a Phrase),
}

impl OwnRule {
    pub fn parse(text: &str) -> Result<Self> {
        let file: DataFile = from_yaml(text)?;
        check_version(file.version)?;
        if file.id.is_empty() || !file.id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return Err(Error::new(message!("lint-own-bad-id", id = file.id), message!("lint-own-bad-id-help")));
        }
        if file.forbid.iter().chain(file.require.iter()).next().is_none() {
            return Err(Error::new(message!("lint-own-empty"), message!("lint-own-empty-help")));
        }
        let both = |en: &String, ja: &String| RuleText { en: en.clone().into(), ja: ja.clone().into() };
        let summary = both(&file.summary, &file.ja.summary);
        let has_explanation = !file.explanation.is_empty();
        let rule = Rule {
            id: file.id.into(),
            class: file.class,
            dimension: file.dimension,
            severity: file.severity,
            explanation: if has_explanation { both(&file.explanation, &file.ja.explanation) } else { summary.clone() },
            summary,
            help: both(&file.help, &file.ja.help),
            skip: file.skip.into(),
            examples: file.examples.to_string().into(),
        };
        rule.examples()?;
        let DataFile { paths, scope, under, forbid, require, .. } = file;
        Ok(Self { rule, paths, scope, under, forbid, require })
    }

    /// `path` is relative to the config's folder.
    pub fn covers(&self, path: &Path) -> bool {
        self.paths.is_empty() || self.paths.matches(path)
    }

    /// At most one defect for what is forbidden, and one for what is missing.
    pub(super) fn check(&self, context: &Context) -> Vec<Defect> {
        let haystacks: Vec<Haystack> = context.prompt.messages.iter().map(|message| self.haystack(message)).collect();
        let mut found = Vec::new();
        for haystack in &haystacks {
            let spans = self.forbid.iter().flat_map(|needle| self.find(needle, haystack));
            found.extend(spans.map(|span| haystack.message.locate(span)));
        }
        found.sort_unstable();
        found.dedup();
        let is_missing = |needle: &Needle| haystacks.iter().all(|haystack| self.find(*needle, haystack).is_empty());
        let missing: Vec<Needle> = self.require.iter().filter(is_missing).collect();

        let mut defects = Vec::new();
        if !found.is_empty() {
            let defect = Defect::new(&*self.rule.summary).subject("");
            defects
                .push(found.into_iter().fold(defect, |defect, span| defect.at(span, message!("lint-own-not-allowed"))));
        }
        if !missing.is_empty() {
            let listed = |word: fn(Needle) -> String| missing.iter().copied().map(word).collect::<Vec<_>>().join(", ");
            let message =
                message!("lint-own-missing", summary = &*self.rule.summary, missing = listed(|it| it.describe()));
            defects.push(Defect::new(message).subject(listed(|it| it.code())));
        }
        defects
    }

    fn haystack<'a>(&self, message: &'a Message) -> Haystack<'a> {
        let under = self.under.as_ref().map(|title| sections_titled(message, title).map(|(span, _)| span).collect());
        Haystack { message, words: words_of(message.as_str()), under }
    }

    fn find(&self, needle: Needle, Haystack { message, words, under }: &Haystack) -> Vec<Span> {
        let mut spans: Vec<Span> = match needle {
            Needle::Phrase(phrase) => phrase.find_in(words).collect(),
            Needle::Pattern(regex) => regex.find_iter(message.as_str()).map(|hit| hit.range().into()).collect(),
            Needle::Section(title) => sections_titled(message, title).map(|(_, title)| title).collect(),
        };
        spans.retain(|&span| {
            !span.is_empty()
                && (matches!(needle, Needle::Section(_)) || self.scope.holds(message, span))
                && under.as_ref().is_none_or(|sections| sections.iter().any(|section| section.contains(span)))
        });
        spans
    }
}

impl Scope {
    fn holds(self, message: &Message, span: Span) -> bool {
        let (layout, prose) = (&message.document.layout, &message.document.prose);
        let start = Span::new(span.start, span.start + 1);
        let block = layout.blocks.partition_point(|block| block.span.end <= span.start);
        let in_block = layout.blocks.get(block).is_some_and(|block| block.span.overlaps(span));
        let block_voice = || prose.voices.get(block).copied().filter(|_| in_block);
        let voice = prose.sentence_at(start).map(|sentence| sentence.voice).or_else(block_voice);
        match self {
            Self::Instructions => voice.is_none_or(|voice| voice == Voice::Author) && !prose.is_quoted(span),
            Self::Examples => matches!(voice, Some(Voice::Example | Voice::BadExample)),
            Self::Everything => true,
        }
    }
}

impl Needles {
    fn iter(&self) -> impl Iterator<Item = Needle<'_>> {
        let patterns = self.patterns.iter().map(|pattern| Needle::Pattern(&pattern.0));
        self.phrases.iter().map(Needle::Phrase).chain(patterns).chain(self.sections.iter().map(Needle::Section))
    }
}

impl Needle<'_> {
    fn describe(self) -> String {
        match self {
            Self::Phrase(phrase) => text!("lint-own-phrase", phrase = phrase.text),
            Self::Pattern(regex) => text!("lint-own-pattern", pattern = regex.as_str()),
            Self::Section(title) => text!("lint-own-section", title = title.text),
        }
    }

    /// Hashed into fingerprints that users have stored, so it must never change.
    fn code(self) -> String {
        match self {
            Self::Phrase(phrase) => format!("the phrase \"{}\"", phrase.text),
            Self::Pattern(regex) => format!("a match of `{regex}`"),
            Self::Section(title) => format!("a section \"{}\"", title.text),
        }
    }
}

impl Phrase {
    fn find_in<'a>(&'a self, words: &'a [Word]) -> impl Iterator<Item = Span> + 'a {
        let matches = |window: &&[Word]| window.iter().zip(&self.words).all(|(a, b)| a.key == b.key);
        words.windows(self.words.len()).filter(matches).map(|hit| hit[0].span().cover(hit[hit.len() - 1].span()))
    }
}

/// The whole span and the title of each heading or element whose title holds the phrase.
fn sections_titled<'a>(message: &'a Message, title: &'a Phrase) -> impl Iterator<Item = (Span, Span)> + 'a {
    let named = message.document.layout.sections.iter().filter(|section| section.kind != SectionKind::Branch);
    named
        .filter(|section| title.find_in(&words_of(section.title.of(message.as_str()))).next().is_some())
        .map(|section| (section.span, section.title))
}

fn words_of(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    lexicon::split(text, 0..text.len(), &mut words);
    words
}

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let words = words_of(&text);
        if words.is_empty() { Err(de::Error::custom(message!("lint-own-no-word"))) } else { Ok(Self { text, words }) }
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let compiled = RegexBuilder::new(&text).multi_line(true).size_limit(MAX_COMPILED_PATTERN_BYTES).build();
        compiled.map(Self).map_err(|error| {
            let reason = error.to_string();
            let reason = reason.lines().last().unwrap_or_default().trim_start_matches("error: ");
            de::Error::custom(message!("lint-own-bad-pattern", pattern = text, reason))
        })
    }
}
