//! Rubberduck keeps Handlebars templates inside a Markdown file's `template-NAME` fences.

use super::front_matter::lines;
use crate::prompt::formats::Source;
use crate::prompt::template::Engine;
use crate::prompt::{Prompt, Role};
use crate::text::{MappedText, Span};

pub fn read(source: &Source) -> Vec<Prompt> {
    let text = source.text;
    let mut prompts = Vec::new();
    let mut lines = lines(text, Span::new(0, text.len()));
    while let Some(opening) = lines.next() {
        let Some((fence, name)) = opening.of(text).split_once("template-") else { continue };
        if fence.len() < 3 || fence.contains(|c| c != '`') {
            continue;
        }
        let end = lines.find(|line| line.of(text).trim_end() == fence).map_or(text.len(), |closing| closing.start);
        let messages =
            vec![source.message(Role::Unstated, unescaped(text, opening.end, end), Some(Engine::Handlebars))];
        prompts.push(Prompt { name: Some(name.trim().to_owned()), messages, ..Prompt::default() });
    }
    prompts
}

/// A fence inside the template is written with a backslash before each backtick.
fn unescaped(text: &str, mut start: usize, end: usize) -> MappedText {
    let mut body = MappedText::default();
    while let Some(escape) = text[start..end].find("\\`").map(|at| start + at) {
        body.push_verbatim(text, Span::new(start, escape));
        body.push_decoded("`", Span::new(escape, escape + 2));
        start = escape + 2;
    }
    body.push_verbatim(text, Span::new(start, end));
    body
}
