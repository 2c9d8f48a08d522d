//! References by name to a part of the prompt that is not there.

use std::cell::LazyCell;

use super::titles::{Titles, stems};
use super::{Dangling, MOST_DEFECTS, MOST_REFERENCES};
use crate::lexicon::lists::{dangling_reference as lists, grammar};
use crate::lexicon::{Class, Clause, Cue, Lists, Word};
use crate::lint::context::Context;
use crate::lint::rules::structure::{has_variable_lines, line_after, line_before};
use crate::prompt::Message;
use crate::prompt::document::layout::{BlockKind, SectionKind};
use crate::prompt::document::prose::{Sentence, Voice};
use crate::text::{Span, find_rare};

/// The most words in a name, or characters in Japanese.
const NAME_WORDS: usize = 16;

/// How far from the end a reference can stand for it to be plain that nothing follows.
const CLOSING_SENTENCES: usize = 6;
const ENCLOSURES: [(char, char); 7] =
    [('"', '"'), ('“', '”'), ('`', '`'), ('「', '」'), ('『', '』'), ('【', '】'), ('[', ']')];
/// Every reference by name has a phrase of one of these.
const SIGNS: Lists = Lists::of(&[lists::SECTION, lists::HERE, lists::APPENDIX, lists::UNDER]);

pub fn check(context: &Context, message: &Message) -> Vec<Dangling> {
    let (text, layout, prose) = (message.as_str(), &message.document.layout, &message.document.prose);
    let titles = || layout.sections.iter().filter(|section| section.kind != SectionKind::Branch).count();
    // Without a "below", a section can be one of any document that the prompt names.
    let has_titles = LazyCell::new(|| titles() > 1 && !text.contains(".md"));
    // A text without titles can only be showing a link.
    let has_any_title = LazyCell::new(|| titles() > 0);
    let sentences = prose
        .sentences_with(&SIGNS)
        .map(|(_, sentence)| sentence)
        .filter(|s| s.voice == Voice::Author && layout.blocks[s.block].kind != BlockKind::Heading);
    let names = sentences.filter_map(|sentence| referred_name(message, sentence, || *has_titles));
    let titles = Titles::of(context);
    let absent = names.chain(anchors(message).take_while(|_| *has_any_title)).take(MOST_REFERENCES).filter(|&name| {
        !name.of(text).contains(['{', '<', '$', ',']) && !is_key(text, name) && !titles.has(name.of(text))
    });
    let dangling = |name| Dangling {
        span: name,
        summary: format!("The prompt refers to “{}”, but has no part of that name", context.quote(message, name)),
        help: None,
    };
    absent.take(MOST_DEFECTS).map(dangling).chain(missing_exhibit(context, message)).collect()
}

/// A name such as `open_jobs` is that of a field in some data.
fn is_key(text: &str, name: Span) -> bool {
    text[..name.start].ends_with('`') && name.of(text).contains('_') && !name.of(text).contains(char::is_uppercase)
}

/// The targets of links such as `[Refunds](#refunds)`.
fn anchors(message: &Message) -> impl Iterator<Item = Span> {
    let (text, prose) = (message.as_str(), &message.document.prose);
    find_rare(text, "](#").filter_map(move |at| {
        let span = Span::new(at + 3, at + 3 + line_after(text, at + 3).find(')')?);
        let is_spoken =
            prose.sentence_at(span).is_some_and(|sentence| sentence.voice == Voice::Author) && !prose.is_quoted(span);
        let name = span.of(text).trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        let name = Span::new(span.start, span.start + name.len());
        // `[@agent:Billing](#mention)` is markup of a product's own, and a link after "Example" is a sample.
        let lead = line_before(text, at);
        let is_markup = lead.rsplit('[').next().is_some_and(|label| label.starts_with('@'))
            || ["xample", "e.g.", "例"].iter().any(|word| lead.rsplit_once('[').is_some_and(|it| it.0.contains(word)));
        (is_spoken && !is_markup && !name.of(text).contains('%') && name.of(text) != "top").then_some(name)
    })
}

/// "The table below", where only more instructions follow.
fn missing_exhibit(context: &Context, message: &Message) -> Option<Dangling> {
    let (text, layout, prose) = (message.as_str(), &message.document.layout, &message.document.prose);
    let last = prose.sentences.iter().rev().take(CLOSING_SENTENCES);
    let (sentence, cue) =
        last.filter(|s| s.voice == Voice::Author).find_map(|s| Some((s, prose.clause(s).first(lists::EXHIBIT)?)))?;
    let rest = Span::new(sentence.span.end, text.len());
    let later = prose.sentences_within(rest);
    let is_plain =
        layout.blocks[sentence.block..].iter().all(|block| block.kind == BlockKind::Paragraph && block.item.is_none());
    let has_material = rest.of(text).contains([':', '：', '<', '|', '"', '「', '→', '='])
        || has_variable_lines(message, rest)
        || sentence.span.of(text).ends_with([':', '：']);
    let is_last_message = context.prompt.messages.last().is_some_and(|last| std::ptr::eq(last, message))
        && context.file.parsed.prompts.len() == 1
        && !context.file.parsed.format.is_source_code();
    let noun = stems(prose.span_of(cue).of(text)).into_iter().next()?;
    let has_variable = message.template.variables.iter().any(|variable| variable.path.to_lowercase().contains(&noun));
    let goes_on = !later.is_empty() && later.iter().all(Sentence::is_instruction);
    (is_plain && goes_on && is_last_message && !has_material && !has_variable).then(|| {
        let span = prose.span_of(cue);
        Dangling {
            span,
            summary: format!("The prompt refers to “{}”, but none follows", context.quote(message, span)),
            help: None,
        }
    })
}

fn referred_name(message: &Message, sentence: &Sentence, has_titles: impl Fn() -> bool) -> Option<Span> {
    let (text, clause) = (message.as_str(), message.document.prose.clause(sentence));
    if clause.among(&SIGNS).next().is_none()
        || clause.with_quoted().has(lists::ANOTHER_DOCUMENT)
        || clause.has(lists::ANOTHER_MESSAGE)
    {
        return None;
    }
    let is_placed = |name: Clause| {
        let end = clause.at(name.end, lists::SECTION).map_or(name.end, |cue| cue.words().end);
        let start = clause.ending_before(name.start, lists::SECTION).map_or(name.start, |cue| cue.words().start);
        let is_relative = |cue: Cue| {
            [grammar::DETERMINER, grammar::OBJECT_PRONOUN].iter().any(|&list| clause.has_at(cue.words().end, list))
        };
        clause.at(end, lists::PLACE_AFTER).is_some_and(|cue| !is_relative(cue))
            || clause.ending_before(start, lists::PLACE_BEFORE).is_some()
    };
    let is_consulted = |name: Clause| {
        let end = clause.at(name.end, lists::SECTION).map_or(name.end, |cue| cue.words().end);
        clause.ending_before(name.start, lists::CONSULTING).is_some() && !clause.has_at(end, lists::OF_ANOTHER)
            || clause.has_at(end, lists::CONSULTING)
                && (is_placed(name) || !clause.is(name.start.wrapping_sub(1), 'の'))
    };
    let is_written = |name: Clause| {
        clause.before(name.start).has(lists::CREATING) && !is_consulted(name)
            || clause.from(name.end).before(name.end + 10).has(lists::CREATING_AFTER)
    };
    let by_section = clause.all(lists::SECTION).take(4).filter_map(|cue| {
        let after = clause.at(cue.words().start, lists::SECTION)?.words().end;
        name_before(text, clause, cue.words().start).or_else(|| enclosed_from(clause, after))
    });
    let mut by_section =
        by_section.filter(|&name| !is_written(name) && (is_placed(name) || is_consulted(name) && has_titles()));
    let by_place = || {
        let before =
            clause.all(lists::PLACE_AFTER).take(4).filter_map(|cue| name_before(text, clause, cue.words().start));
        let after = clause
            .all(lists::PLACE_BEFORE)
            .take(4)
            .filter_map(|cue| enclosed_from(clause, cue.words().end).or_else(|| hashed_from(clause, cue.words().end)));
        before.chain(after).find(|&name| (is_consulted(name) || clause.is(name.start, '【')) && !is_written(name))
    };
    let appendix = || {
        let name = clause.first(lists::APPENDIX).map(|cue| clause.from(cue.words().start).before(cue.words().end))?;
        (is_placed(name) || clause.has(lists::APPENDIX_HERE)).then_some(name)
    };
    let under = || {
        enclosed_from(clause, clause.first(lists::UNDER)?.words().end)
            .filter(|&name| is_consulted(name) && has_titles())
    };
    let name = appendix().or_else(|| by_section.next()).or_else(by_place).or_else(under)?;
    name.words().iter().filter(|word| word.class != Class::Mark).map(Word::span).reduce(Span::cover)
}

/// The quoted, emphasised or capitalised words that end before this one.
fn name_before<'a>(text: &str, clause: Clause<'a>, end: usize) -> Option<Clause<'a>> {
    let head = clause.before(end).from(end.saturating_sub(NAME_WORDS));
    let last = head.words().last()?;
    if let Some(&(open, _)) = ENCLOSURES.iter().chain(&[('\'', '\'')]).find(|(_, close)| last.is(*close)) {
        return (head.start..end - 1).rev().find(|&index| head.is(index, open)).map(|start| head.from(start));
    }
    if clause.is(end, 'セ') && is_in_japanese_noun(last) && clause.ending_before(end + 5, lists::ANY_SECTION).is_none()
    {
        return Some(head.from(end - head.words().iter().rev().take_while(|word| is_in_japanese_noun(word)).count()));
    }
    let is_capital = |word: &Word| {
        word.class == Class::Latin && word.span().of(text).starts_with(char::is_uppercase) && !word.quoted
    };
    let is_part = |word: &&Word| is_capital(word) && !word.is_in(grammar::DETERMINER) || word.is('-') || word.is('&');
    let start = (end - head.words().iter().rev().take_while(is_part).count()).max(clause.start + 1);
    (start < end && is_capital(last) && clause.ending_before(start, lists::ANY_OF).is_none()).then(|| head.from(start))
}

fn is_in_japanese_noun(word: &Word) -> bool {
    matches!(word.class, Class::Kanji | Class::Katakana)
}

/// A Japanese heading that is named with its `#`.
fn hashed_from(clause: Clause<'_>, start: usize) -> Option<Clause<'_>> {
    let name = clause.from(start + 1);
    let length = name.words().iter().take_while(|word| is_in_japanese_noun(word)).count();
    (clause.is(start, '#') && length > 0).then(|| clause.from(start).before(start + 1 + length))
}

/// The quoted words that start at this one.
fn enclosed_from(clause: Clause<'_>, start: usize) -> Option<Clause<'_>> {
    let &(_, close) = ENCLOSURES.iter().find(|(open, _)| clause.is(start, *open))?;
    let end = (start + 1..start + NAME_WORDS).find(|&index| clause.is(index, close))?;
    Some(clause.from(start).before(end + 1))
}
