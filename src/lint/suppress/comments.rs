//! Reads `promptflow-ignore` comments, in whatever comment syntax the file has.

use crate::text::{LineIndex, Span};

const MARKER: &str = "promptflow-ignore";

/// Past this many in a file, further comments are not obeyed: each is held against every finding.
const MAX_DIRECTIVES: usize = 1000;

/// One rule, silenced over one part of the file.
#[derive(Debug)]
pub struct Directive {
    pub comment: Span,
    /// Empty where the comment names none.
    pub rule: String,
    pub reason: Option<String>,
    pub covers: Span,
}

/// `messages` are the spans of the file's messages, in order.
pub fn directives(text: &str, lines: &LineIndex, comments: &[Span], messages: &[Span]) -> Vec<Directive> {
    let mut comments: Vec<Span> = comments.iter().copied().filter(|span| span.of(text).contains(MARKER)).collect();
    comments.sort_unstable();
    comments.dedup();
    let mut directives: Vec<Directive> = Vec::new();
    let mut open_blocks: Vec<std::ops::Range<usize>> = Vec::new();
    for &comment in comments.iter().take(MAX_DIRECTIVES) {
        let Some(rest) = without_delimiters(comment.of(text)).strip_prefix(MARKER) else { continue };
        let (form, rest) = rest.split_at(rest.find([' ', ':', '\t', '\r', '\n']).unwrap_or(rest.len()));
        let covers = match form {
            "" | "-next-line" | "-line" => line_covered(text, lines, comment, messages),
            "-file" => Span::new(0, text.len()),
            "-start" => Span::new(comment.start, text.len()),
            "-end" => {
                let block: &mut [Directive] =
                    open_blocks.pop().and_then(|block| directives.get_mut(block)).unwrap_or_default();
                block.iter_mut().for_each(|directive| directive.covers.end = comment.end);
                continue;
            }
            _ => continue,
        };
        let (rules, reason) = rest.split_once("--").unwrap_or((rest, ""));
        let reason = Some(reason.trim().to_owned()).filter(|reason| !reason.is_empty());
        let mut rules: Vec<&str> =
            rules.split([':', ',']).flat_map(str::split_whitespace).take(MAX_DIRECTIVES).collect();
        if rules.is_empty() {
            rules.push("");
        }
        if form == "-start" {
            open_blocks.push(directives.len()..directives.len() + rules.len());
        }
        let directive = |rule: &str| Directive { comment, rule: rule.to_owned(), reason: reason.clone(), covers };
        directives.extend(rules.into_iter().map(directive));
    }
    directives.truncate(MAX_DIRECTIVES);
    directives
}

fn without_delimiters(comment: &str) -> &str {
    let inner = comment.trim_start_matches(|c: char| !c.is_alphanumeric());
    // Liquid spells its delimiters as words.
    let inner = inner.strip_prefix("comment").map_or(inner, |rest| {
        rest.trim_start_matches(|c: char| !c.is_alphanumeric()).split("{%").next().unwrap_or_default()
    });
    inner.trim_end_matches(|c: char| c.is_whitespace() || "->}#%*/~".contains(c))
}

/// The comment's own line if it shares it, or else the next line with text.
fn line_covered(text: &str, lines: &LineIndex, comment: Span, messages: &[Span]) -> Span {
    let own = lines.line_span(lines.line_of(comment.start)).cover(lines.line_span(lines.line_of(comment.end - 1)));
    let stands_alone = own.trimmed(text) == comment.trimmed(text);
    let line = if stands_alone {
        let after = text.get(own.end..).unwrap_or_default();
        lines.line_span(lines.line_of(text.len() - after.trim_start().len()))
    } else {
        own
    };
    // No comment fits inside a string or a block scalar, so one at its edge covers all of it.
    if messages.iter().any(|message| message.contains(comment)) {
        return line;
    }
    let reach = line.cover(lines.line_span(lines.line_of(line.start) + 1));
    let adjoins =
        |message: &&Span| message.overlaps(line) || reach.contains(Span::new(message.start, message.start + 1));
    messages.iter().find(adjoins).map_or(line, |message| line.cover(*message))
}
