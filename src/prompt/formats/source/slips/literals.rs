//! Slips of the pen in a literal, which send the model something other than what its author sees.

use crate::prompt::Problem;
use crate::prompt::formats::source::literal::Body;
use crate::prompt::formats::source::syntax::{Node, Shape};
use crate::text::Span;

pub fn find(body: &Body, source: &str) -> Vec<Problem> {
    let single = [brace_after_hole(body), swallowed_backslash(body, source), fourth_quote(body, source)];
    single.into_iter().flatten().chain(glued_words(body, source)).collect()
}

/// `${name}}`, in a string that opens no brace of its own.
fn brace_after_hole(body: &Body) -> Option<Problem> {
    let text = body.text.as_str();
    let is_stray =
        |(span, part): &(Span, &Node)| matches!(part.shape, Shape::Hole { .. }) && text[span.end..].starts_with('}');
    let (span, _) = body.holes().find(is_stray).filter(|_| !body.without_holes().contains('{'))?;
    Some(Problem::new(
        Span::new(span.start, span.end + 1),
        "`%s` sends a stray brace after the value",
        "Remove the last brace.",
    ))
}

/// LaTeX such as `\boxed` or `\frac`, whose first letter the language takes for a control character.
fn swallowed_backslash(body: &Body, source: &str) -> Option<Problem> {
    let text = body.text.as_str();
    let word_after = |at: usize| text[at + 1..].bytes().take_while(u8::is_ascii_lowercase).count();
    let is_slip = |&(at, control): &(usize, &str)| {
        let is_command =
            control != "\t" || ["imes", "ext{", "heta"].iter().any(|rest| text[at + 1..].starts_with(rest));
        is_command && word_after(at) >= 2 && body.text.locate(Span::new(at, at + 1)).of(source).starts_with('\\')
    };
    let (at, _) = text.match_indices(['\x07', '\x08', '\t', '\x0b', '\x0c']).find(is_slip)?;
    let message = "The backslash here starts an escape, so the model gets a control character and half a word";
    Some(Problem::new(Span::new(at, at + 1 + word_after(at)), message, "Double the backslash, or use a raw string."))
}

/// A string that opens with `""""`, and has no use for the last of them.
fn fourth_quote(body: &Body, source: &str) -> Option<Problem> {
    let text = body.text.as_str();
    let start = body.text.locate(Span::new(0, usize::from(text.starts_with('"'))));
    let is_stray = !start.is_empty()
        && source[..start.end].ends_with("\"\"\"\"")
        && (text[1..].starts_with('\n') || text.matches('"').count() == 1);
    let message = "The string opens with four quotation marks, so the prompt starts with a stray one";
    is_stray.then(|| Problem::new(Span::new(0, 1), message, "Remove one of them."))
}

/// Literals on two lines of the program, of which the first ends in a word and the second starts with one.
fn glued_words<'a>(body: &'a Body, source: &'a str) -> impl Iterator<Item = Problem> + 'a {
    let text = body.text.as_str();
    body.parts.windows(2).filter_map(move |pair| {
        let [(left, first), (right, second)] = pair else { return None };
        let are_literals = [first, second].iter().all(|part| matches!(part.shape, Shape::Literal(_)));
        if !are_literals || !source.get(first.span.end..second.span.start)?.contains('\n') {
            return None;
        }
        let (_, last) = left.of(text).rsplit_once(' ')?;
        let (next, _) = right.of(text).split_once(' ')?;
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let span = Span::new(left.end - last.len(), right.start + next.len());
        let message = "Two strings are joined without a space, so the model reads `%s`";
        (is_word(last) && is_word(next)).then(|| Problem::new(span, message, "End the first string with a space."))
    })
}
