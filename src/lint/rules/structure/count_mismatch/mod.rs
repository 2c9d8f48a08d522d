//! A sentence that announces a number of things, and another number of them.

mod announcement;
mod tally;

use std::cell::LazyCell;

use self::announcement::Direction;
use super::{MOST_DEFECTS, numbering};
use crate::lexicon::lists;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::lint::rules::is_plain;
use crate::prompt::document::layout::BlockKind;
use crate::prompt::document::prose::Voice;
use crate::prompt::{Message, Role};

/// A list that is further off than this is about something else.
const WIDEST_MISS: usize = 3;

pub fn check(context: &Context) -> Vec<Defect> {
    let authored = context.prompt.messages.iter().filter(|message| message.role != Role::Assistant);
    authored.flat_map(|message| mismatches(context, message)).collect()
}

fn mismatches(context: &Context, message: &Message) -> Vec<Defect> {
    let document = &message.document;
    let series = LazyCell::new(|| numbering::series(message));
    let sentences = document.prose.sentences_with(&announcement::SIGNS).filter(|(_, sentence)| {
        matches!(sentence.voice, Voice::Author | Voice::Example)
            && matches!(document.layout.blocks[sentence.block].kind, BlockKind::Paragraph | BlockKind::Heading)
    });
    let mismatch = |(index, sentence)| {
        let announced = announcement::read(message, sentence)?;
        let rest = document.prose.clause(sentence).from(announced.words.end);
        let lists_them_itself = rest.is(rest.start, ':') && rest.position(|word| word.is(',')).is_some();
        let before = document.prose.clause(sentence).before(announced.words.start);
        let is_aside = rest.is(rest.start, ')') && before.has(lists::grammar::CONDITION);
        let tally = match announced.direction {
            Direction::Back => tally::above(message, sentence, announced.count)?,
            _ => tally::in_sentence(message, sentence, &announced).or_else(|| {
                (!lists_them_itself && !is_aside).then(|| tally::below(message, index, &announced, &series))?
            })?,
        };
        let found = tally.count;
        // Lists drift by one item at a time, so in a long text a wider miss needs words that point at the list.
        let is_surely_meant = announced.direction == Direction::Ahead || is_plain(context, message);
        let widest = if is_surely_meant { WIDEST_MISS.min(announced.count) } else { 1 };
        let is_off = found != announced.count && found.abs_diff(announced.count) <= widest && found > 1;
        (is_off && !tally.is_excused).then(|| {
            let words = context.quote(message, announced.span);
            Defect::new(format!("The prompt says “{words}”, but lists {found}"))
                .at(message.locate(announced.span), format!("says {}", announced.count))
                .at(message.locate(tally.last), format!("the last of {found}"))
                .subject(words)
        })
    };
    sentences.filter_map(mismatch).take(MOST_DEFECTS).collect()
}
