//! Prompts inside programs.
//!
//! A language's parser gives a [`Program`]. `values` follows names and wrappers to the strings in it, `uses` notes how
//! each is formatted, `sites` picks those that are prompts, and `assemble` gives them their text, template and slips.

mod assemble;
mod content;
mod format_strings;
mod literal;
mod names;
pub mod python;
mod retries;
mod sites;
mod slips;
mod syntax;
pub mod typescript;
mod uses;
mod values;

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use self::syntax::Program;
use super::Source;
use crate::prompt::{Problem, PromptFile};
use crate::text::{Span, grouped};

const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_NESTING: usize = 1000;
/// Of bytes to a line, on average. Above it, a large file is a bundle.
const MINIFIED_LINE: usize = 1000;

/// A program without any of these is not parsed.
const SIGNS: &[&str] = &[
    "rompt",
    "ROMPT",
    "nstruction",
    "NSTRUCTION",
    "You are ",
    "あなたは",
    "你是",
    "Your task",
    "backstory",
    "system\"",
    "system'",
    "user\"",
    "user'",
    "system_m",
    "SYSTEM_M",
    "systemM",
    "SystemM",
    "HumanM",
    "UserM",
    "generate_content",
    "generateContent",
    "generateText",
    "streamText",
    "openai",
    "anthropic",
    "langchain",
    "ollama",
];

fn read<'a>(source: &Source<'a>, parse: impl FnOnce() -> Result<Program<'a>, Problem> + Send) -> PromptFile {
    static SEARCHER: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| AhoCorasick::new(SIGNS).ok());
    let (text, named) = (source.text, source.options.named);
    let is_telling =
        source.path.iter().rev().take(3).any(|name| name.to_string_lossy().to_lowercase().contains("prompt"));
    let is_bundle = || text.len() > MINIFIED_LINE * (20 + memchr::memchr_iter(b'\n', text.as_bytes()).count());
    if !is_telling && !SEARCHER.as_ref().is_some_and(|searcher| searcher.is_match(text)) || !named && is_bundle() {
        return PromptFile::default();
    }
    let engine = source.options.engine;
    let file = with_stack_for(text, move || {
        let program = parse()?;
        let prompts = assemble::prompts(&program, is_telling, engine);
        // Python's parser carries on after an error, so one elsewhere in the file need not stop the check.
        let is_in_prompt = |at: Span| prompts.iter().flat_map(|p| &p.messages).any(|m| m.text.extent().contains(at));
        let error = program.error.filter(|(at, _)| prompts.is_empty() || is_in_prompt(Span::new(at.start, at.start)));
        // Broken code that shows no sign of being a prompt's home is its compiler's business.
        let error = error.filter(|_| named || is_telling || !prompts.is_empty());
        let invalid = error.map(|(at, cause)| Problem::new(at, cause, "Correct the program's syntax at this place."));
        Ok(PromptFile { prompts, invalid, comments: program.comments, ..PromptFile::default() })
    });
    // A program that was refused may be sound, and hold prompts.
    file.flatten().unwrap_or_else(|problem| PromptFile { invalid: Some(problem), ..PromptFile::default() })
}

fn refusal(at: usize, cause: impl Into<String>) -> Problem {
    let help = "Move the prompts to a smaller file, or if it has none, list it in `check.exclude`.";
    Problem::new(Span::new(at, at), cause.into(), help)
}

/// The parsers recurse without a limit of their own, by brackets, operators and keywords alike. Only a parser can tell
/// which of those are inside strings, so they get a stack on which every one of them could nest. What is not used of it
/// costs no memory.
fn with_stack_for<T: Send>(text: &str, work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    const FRAME: usize = if cfg!(debug_assertions) { 2048 } else { 512 };
    const BASE: usize = 8 << 20;
    if text.len() > MAX_SOURCE_BYTES {
        return Err(refusal(0, format!("the program is over the limit of {} bytes", grouped(MAX_SOURCE_BYTES))));
    }
    let (mut depth, mut frames, mut previous) = (0usize, 0, b' ');
    for (at, byte) in text.bytes().enumerate() {
        let opens = matches!(byte, b'(' | b'[' | b'{');
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
        let ends_word = previous.is_ascii_lowercase() && !byte.is_ascii_alphanumeric();
        frames += 4 * usize::from(opens || byte == b'<') + usize::from(byte.is_ascii_punctuation() || ends_word);
        previous = byte;
        if depth > MAX_NESTING {
            return Err(refusal(at, format!("brackets are nested more than {} deep", grouped(MAX_NESTING))));
        }
    }
    super::on_stack(BASE + frames * FRAME, work)
        .ok_or_else(|| refusal(0, "the program is too large to parse in the memory at hand"))
}
