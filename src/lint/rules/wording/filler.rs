//! Padding that buys nothing.

use super::said::{self, Phrase};
use crate::lexicon::Lists;
use crate::lexicon::lists::filler as lists;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::text::count;

/// One courtesy is a matter of taste. Padding is worth an edit from this many tokens on, if they are also one in
/// `PADDED_SHARE` of the prompt's.
const FEWEST_TOKENS: usize = 8;
const PADDED_SHARE: usize = 50;

pub fn check(context: &Context) -> Vec<Defect> {
    let mut padding = Vec::<Phrase>::new();
    for said in said::authored_with(context.prompt, &const { Lists::of(&[lists::PADDING]) }) {
        let mut rest = said.clause();
        if rest.has(lists::REPORTED) {
            continue;
        }
        while let Some(cue) = rest.first(lists::PADDING) {
            padding.push(said.phrase(cue));
            rest = rest.from(cue.words().end);
        }
    }
    let tokenizer = &context.file.policy.tokenizer;
    let tokens: usize = padding.iter().map(|phrase| tokenizer.count(phrase.span.of(phrase.message.as_str()))).sum();
    if tokens < FEWEST_TOKENS || tokens * PADDED_SHARE < context.tokens {
        return Vec::new();
    }
    said::one_finding(context, &padding, "padding", |phrase| {
        format!("Padding such as \"{phrase}\" costs {} on every call", count(tokens, "token"))
    })
}
