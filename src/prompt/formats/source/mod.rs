//! Prompts inside programs.
//!
//! `signs` and `skim` pass over the files and functions that cannot matter, and a language's parser makes a [`Program`]
//! of the rest. `values` follows names and wrappers to the strings in it, `uses` notes what the file does with each,
//! `sites` picks those that are prompts, and `assemble` gives them their text and template.

mod assemble;
mod builder;
mod content;
mod literal;
pub mod names;
mod python;
mod retries;
pub mod sdk;
pub mod signs;
mod sites;
mod skim;
pub mod syntax;
pub mod tools;
mod typescript;
mod uses;
mod values;
mod written;

use std::borrow::Cow;
use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

pub use values::DEDENTS;
pub use written::{Segment, Written};

use self::syntax::Program;
use super::{Format, SourceFile};
use crate::message;
use crate::prompt::{Problem, PromptFile, discover};
use crate::text::Span;

/// The stack of a thread that links. It is enough for most programs, which then need no thread of their own.
pub const LINKING_STACK_BYTES: usize = 256 << 20;
const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_NESTING: usize = 1000;
/// Of bytes to a line, on average. Above it, a large file is a bundle.
const MINIFIED_LINE: usize = 1000;

thread_local! {
    /// How much of this thread's stack a parser may use.
    static SPARE_STACK: Cell<usize> = const { Cell::new(0) };
}

/// Tells the parsers that this thread has a stack of [`LINKING_STACK_BYTES`].
pub fn note_linking_stack() {
    SPARE_STACK.set(LINKING_STACK_BYTES / 4 * 3);
}

/// Where every line ends in CR alone, LF takes its place, which moves no span.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if !text.contains('\n') && text.contains('\r') { text.replace('\r', "\n").into() } else { text.into() }
}

pub fn is_bundle(text: &str) -> bool {
    text.len() > MINIFIED_LINE * (20 + memchr::memchr_iter(b'\n', text.as_bytes()).count())
}

/// `Err` if the program is refused for its size or nesting.
pub fn parse(path: &Path, text: &Arc<str>, format: Format) -> Result<Program, Problem> {
    let parse = || if format == Format::Python { Ok(python::parse(path, text)) } else { typescript::parse(path, text) };
    with_stack_for(text, parse).flatten()
}

pub fn read(source: &SourceFile, format: Format) -> PromptFile {
    let (text, named, linked) = (source.text, source.options.named, source.linked);
    let is_wanted = linked.uses.iter().any(|it| it.is_prompt) || signs::may_hold_prompts(source.path, text);
    if !is_wanted || !named && is_bundle(text) {
        return PromptFile::default();
    }
    let program =
        match linked.program.cloned().map_or_else(|| parse(source.path, &text.into(), format).map(Arc::new), Ok) {
            Ok(program) => program,
            // A program that was refused may be sound, and hold prompts.
            Err(problem) => return PromptFile { invalid: Some(problem), ..PromptFile::default() },
        };
    let is_telling = signs::is_telling(source.path);
    let prompts = assemble::prompts(&program, linked, is_telling, source.options.engine);
    // Python's parser carries on after an error, so one elsewhere in the file need not stop the check.
    let is_in_prompt = |at: Span| prompts.iter().flat_map(|p| &p.messages).any(|m| m.text.extent().contains(at));
    let error =
        program.error.as_ref().filter(|(at, _)| prompts.is_empty() || is_in_prompt(Span::new(at.start, at.start)));
    // Broken code that shows no sign of being a prompt's home is its compiler's business.
    let error = error.filter(|_| named || is_telling || !prompts.is_empty() || discover::sets_a_prompt(text));
    let invalid =
        error.map(|(at, cause)| Problem::new(*at, message!("code-syntax", cause), message!("code-syntax-help")));
    PromptFile { prompts, invalid, comments: program.comments.clone(), ..PromptFile::default() }
}

fn refusal(at: usize, cause: crate::messages::Message) -> Problem {
    Problem::new(Span::new(at, at), cause, message!("code-refused-help"))
}

/// The parsers recurse without a limit of their own, by brackets, operators and keywords alike. Only a parser can tell
/// which of those are inside strings, so they get a stack on which every one of them could nest. What is not used of it
/// costs no memory.
fn with_stack_for<T: Send>(text: &str, work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    const FRAME: usize = if cfg!(debug_assertions) { 2048 } else { 512 };
    const BASE: usize = 8 << 20;
    if text.len() > MAX_SOURCE_BYTES {
        return Err(refusal(0, message!("code-too-large", limit = MAX_SOURCE_BYTES)));
    }
    // No byte takes more than five frames.
    if BASE + 5 * text.len() * FRAME <= SPARE_STACK.get() && is_shallow(text) {
        return Ok(work());
    }
    let (mut depth, mut frames, mut previous) = (0usize, 0, b' ');
    for (at, byte) in text.bytes().enumerate() {
        let opens = matches!(byte, b'(' | b'[' | b'{');
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
        let ends_word = previous.is_ascii_lowercase() && !byte.is_ascii_alphanumeric();
        frames += 4 * usize::from(opens || byte == b'<') + usize::from(byte.is_ascii_punctuation() || ends_word);
        previous = byte;
        if depth > MAX_NESTING {
            return Err(refusal(at, message!("code-too-deep", limit = MAX_NESTING)));
        }
    }
    if BASE + frames * FRAME <= SPARE_STACK.get() {
        return Ok(work());
    }
    super::on_stack(BASE + frames * FRAME, work).ok_or_else(|| refusal(0, message!("code-out-of-memory")))
}

/// Whether counting brackets block by block already shows that they nest within the limit.
fn is_shallow(text: &str) -> bool {
    let mut most = 0_usize;
    text.as_bytes().chunks(128).all(|block| {
        let count =
            |of: [u8; 3]| block.iter().map(|&it| u8::from((it == of[0]) | (it == of[1]) | (it == of[2]))).sum::<u8>();
        let (opened, closed) = (usize::from(count(*b"([{")), usize::from(count(*b")]}")));
        let is_within = most + opened <= MAX_NESTING;
        most = (most + opened).saturating_sub(closed).max(opened);
        is_within
    })
}
