//! Hashes what one file sends to the model.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::trace::{Source, Tracer};
use crate::evals::case_id;
use crate::evidence::fingerprint::hex;
use crate::evidence::program::Shaping;
use crate::prompt::{Prompt, PromptFile};
use crate::run::sent::{SentFile, SentPrompt};
use crate::text::Span;

/// Past this many in a file, comments count as text.
const MAX_COMMENTS: usize = 200;

pub struct FileHasher<'a> {
    file: &'a SentFile,
    prompts: &'a [SentPrompt],
    source: Option<Rc<Source<'a>>>,
}

impl<'a> FileHasher<'a> {
    pub fn new(file: &'a SentFile, prompts: &'a [SentPrompt], tracer: &mut Tracer<'a>) -> Self {
        Self { file, prompts, source: file.parsed.format.is_source_code().then(|| tracer.covered(file)) }
    }

    /// For a file in which no prompt is found. A program can still take one from elsewhere.
    pub fn hash_with(&self, of_bytes: &str, tracer: &mut Tracer<'a>) -> Option<String> {
        self.source.as_ref()?;
        let code = tracer.further_code(&self.file.path, &Shaping::default(), &[], true);
        (!code.is_empty()).then(|| hex(case_id(&format!("{of_bytes}{code}"))))
    }

    /// Of the prompt with this name, or of all. `None` where there is none, or the file does not parse.
    pub fn hash(&self, name: Option<&str>, tracer: &mut Tracer<'a>) -> Option<String> {
        let is_meant = |own: &Option<String>| name.is_none() || own.as_deref() == name;
        let digests: BTreeSet<String> =
            self.prompts.iter().filter(|it| is_meant(&it.name)).map(|it| self.digest(it)).collect();
        if digests.is_empty() || self.file.parsed.invalid.is_some() {
            return None;
        }
        let code = self.source.as_ref().map(|source| {
            let file = self.file;
            let all = || file.parsed.prompts.iter();
            let own = || all().filter(|prompt| is_meant(&prompt.name));
            let messages = own().flat_map(|prompt| &prompt.messages);
            let filled = messages.flat_map(|it| it.template.markers.iter().map(|marker| marker.span.of(it.as_str())));
            let holes: Vec<&str> = filled.collect();
            let shaping = source.program.shaping(&self.literals(own()), &self.literals(all()), &holes);
            let further = tracer.further_code(&file.path, &shaping, &holes, name.is_none());
            shaping.code + &further
        });
        Some(hex(case_id(&digests.into_iter().chain(code).collect::<String>())))
    }

    /// Each partial has a hash of its own, so that a report can name it.
    fn digest(&self, prompt: &SentPrompt) -> String {
        let messages = prompt
            .messages
            .iter()
            .map(|(role, text)| (*role, without_comments(text, &self.file.text, &self.file.parsed).trim().to_owned()));
        let own = SentPrompt { messages: messages.collect(), partials: Vec::new(), ..prompt.clone() };
        format!("{}={:x};", prompt.name.as_deref().unwrap_or_default(), own.digest())
    }

    /// Where the prompts' words stand in the program. Code can stand between the pieces of one message.
    fn literals<'p>(&self, prompts: impl Iterator<Item = &'p Prompt>) -> Vec<Span> {
        let mut spans = Vec::new();
        for message in prompts.flat_map(|prompt| &prompt.messages) {
            let text = message.as_str();
            for word in text.split_whitespace() {
                let start = word.as_ptr() as usize - text.as_ptr() as usize;
                let span = message.locate(Span::new(start, start + word.len()));
                spans.extend(Some(span).filter(|span| self.file.text.get(span.range()) == Some(word)));
            }
        }
        spans
    }
}

/// A template engine leaves its own comments out of what is sent.
pub fn without_comments(text: &str, file: &str, parsed: &PromptFile) -> String {
    let comments = parsed.comments.iter().map(|span| span.of(file)).filter(|it| it.starts_with('{'));
    let without = |text: String, comment: &str| text.replace(&format!("{comment}\n"), "").replace(comment, "");
    comments.take(MAX_COMMENTS).fold(text.replace("\r\n", "\n"), without)
}
