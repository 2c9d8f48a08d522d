use super::names::{Content, Name};
use super::variables;
use crate::lexicon::lists::cache_breaking_prefix::CHANGING;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Message;
use crate::prompt::template::MarkerKind;
use crate::text::{Span, grouped};

/// The shortest prefix that the large providers cache.
const MIN_CACHED_TOKENS: usize = 1024;
/// Input further in than this has a place in a layout: after the role, and before the rules that refer to it.
const OPENING_BYTES: usize = 160;

pub fn check(context: &Context) -> Vec<Defect> {
    if context.tokens < MIN_CACHED_TOKENS {
        return Vec::new();
    }
    let messages = &context.prompt.messages;
    let mut printed = variables(context.prompt).filter(|(_, variable)| variable.printed);
    let changing = printed.find(|(message, variable)| {
        let name = Name::of(&variable.path);
        let opens = std::ptr::eq(*message, &messages[0]) && variable.span.start < OPENING_BYTES;
        name.ends_in(CHANGING) || opens && name.content().is_some_and(|it| it != Content::Likely)
    });
    let Some((message, variable)) = changing else { return Vec::new() };
    let later = messages.iter().skip_while(|other| !std::ptr::eq(*other, message)).skip(1);
    let stretches = static_text(message, variable.span.end).chain(later.flat_map(|later| static_text(later, 0)));
    let longest = stretches.max_by_key(|text| text.len()).unwrap_or_default();
    // No token is shorter than a byte.
    let tokens = if longest.len() < MIN_CACHED_TOKENS { 0 } else { context.file.policy.tokenizer.count(longest) };
    if tokens < MIN_CACHED_TOKENS || tokens * 2 < context.tokens {
        return Vec::new();
    }
    let quote = context.quote(message, variable.span);
    let text = format!(
        "`{quote}` changes between requests, so the {} fixed tokens after it cannot be cached",
        grouped(tokens)
    );
    vec![Defect::new(text).at(message.locate(variable.span), "the cached prefix ends here").subject("")]
}

/// The stretches from an offset on in which nothing is filled in.
fn static_text(message: &Message, from: usize) -> impl Iterator<Item = &str> {
    let text = message.as_str();
    let markers =
        message.template.markers.iter().filter(move |it| it.span.start >= from && it.kind != MarkerKind::Comment);
    let holes = markers.map(|marker| marker.span).chain([Span::new(text.len(), text.len())]);
    holes.scan(from, |start, hole| Some(Span::new(std::mem::replace(start, hole.end), hole.start).of(text)))
}
