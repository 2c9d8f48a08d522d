//! Counts the things that an announcement is about.

use super::announcement::{Announcement, Direction};
use crate::lexicon::lists::{count_mismatch as lists, grammar, verbs};
use crate::lexicon::{self, Class, Clause, Word};
use crate::lint::rules::structure::numbering::{Series, has_heading};
use crate::lint::rules::structure::{has_phrase, has_variable_lines, line_after};
use crate::prompt::Message;
use crate::prompt::document::layout::{BlockKind, Item, List, leading_number};
use crate::prompt::document::prose::Sentence;
use crate::text::Span;

/// The most words in a thing that a sentence lists, or characters in Japanese.
const NAME_WORDS: usize = 6;
const NAME_CHARACTERS: usize = 12;
/// How many other lists are searched for the rest of a list, or for the one that is meant.
const NEIGHBOURS: usize = 24;

pub struct Tally {
    pub count: usize,
    pub last: Span,
    /// Whether another fair way of counting gives the announced number, or the count cannot be known.
    pub is_excused: bool,
}

/// Things that the sentence itself lists.
pub fn in_sentence(message: &Message, sentence: &Sentence, announced: &Announcement) -> Option<Tally> {
    if matches!(announced.direction, Direction::Possible { .. }) {
        return None;
    }
    let clause = message.document.prose.clause(sentence);
    let tail = clause.from(announced.words.end);
    let names = if announced.direction == Direction::InSentence {
        let head = clause.before(announced.words.start - 1);
        head.from(head.all(lists::BEFORE_NAMES).next_back().map_or(head.start, |cue| cue.words().end))
    } else if tail.is(tail.start, '(') {
        tail.from(tail.start + 1).before(tail.position(|word| word.is(')'))?)
    } else {
        let colon = tail.position(|word| word.is(':') || word.is('—'))?;
        // After "three rules that cover the basics:" come the basics.
        (!tail.before(colon).has(grammar::SUBORDINATOR)).then(|| tail.from(colon + 1))?
    };
    let names = names.before(names.end - usize::from(names.is(names.end - 1, '.') || names.is(names.end - 1, '。')));
    if let Some(tally) = quoted_names(message, names) {
        return Some(tally);
    }
    let (mut count, mut joins, mut start, mut depth) = (0, 0, names.start, 0);
    let mut last = Span::default();
    let first = names.words().first()?;
    let starts_sentence = first.is_in(verbs::VERB) && first.span().of(message.as_str()).starts_with(char::is_uppercase);
    let is_pointed_at = announced.direction == Direction::Ahead
        || clause.ending_before(announced.words.start, lists::PRESENTING).is_some();
    // A label such as "Five forces:" can be followed by some of them.
    let is_complete = is_pointed_at || names.has(lists::JOINING) || names.words().iter().any(Word::is_japanese);
    if !is_complete
        || starts_sentence && !names.is(names.start + 1, ',')
        || names.position(|word| word.is('.')).is_some()
    {
        return None;
    }
    let has = |mark: char| names.position(|word| word.is(mark)).is_some();
    let separator = match () {
        () if has(';') => ';',
        () if has(',') || has('、') => ',',
        () => '・',
    };
    for index in names.start..=names.end {
        let word = names.word(index).filter(|word| !word.quoted);
        depth += word.map_or(0, |word| i32::from(word.is('(')) - i32::from(word.is(')')));
        let parts = |word: &Word| word.is(separator) || separator == ',' && word.is('、');
        if index < names.end && !(depth == 0 && word.is_some_and(parts)) {
            continue;
        }
        let name = names.from(start).before(index);
        let is_conjoined = name.has_at(start, lists::JOINING) && !name.words().iter().any(Word::is_japanese);
        if !is_name(name) || is_conjoined && index < names.end {
            return None;
        }
        let inner_joins = name.from(start + 1).all(lists::JOINING).count();
        // Without a comma before it, the last "and" of an English list parts two names.
        let head = name.before(name.position(|word| word.is('(')).unwrap_or(name.end));
        // Verbs that share an object are one step: "read and sign the form".
        let shares_object = head.len() > 3
            && [start, start + 2].iter().all(|&at| head.has_at(at, verbs::VERB))
            && head.has_at(start + 3, grammar::DETERMINER);
        let has_two = index == names.end
            && count > 0
            && !is_conjoined
            && !shares_object
            && head.from(start + 1).has(grammar::CONJUNCTION);
        joins += inner_joins.saturating_sub(usize::from(has_two));
        count += usize::from(has_two);
        (count, start, last) = (count + 1, index + 1, name.span());
    }
    // Any other "and" can be part of a name, as in "terms and conditions".
    let is_excused = (count..=count + joins).contains(&announced.count) || names.has(lists::OPEN_ENDED);
    let is_sure = count > 2 || count == 2 && (joins > 0 || announced.direction == Direction::Ahead);
    is_sure.then_some(Tally { count, last, is_excused })
}

/// Names that only their brackets part, as in 「返品」「配送」.
fn quoted_names(message: &Message, names: Clause) -> Option<Tally> {
    let text = names.span().of(message.as_str());
    let is_run = text.starts_with('「') && text.ends_with('」') && text.contains("」「");
    is_run.then(|| Tally {
        count: text.matches('「').count(),
        last: names.from(names.end - 1).span(),
        is_excused: false,
    })
}

fn is_name(name: Clause) -> bool {
    let head = name.before(name.position(|word| word.is('(')).unwrap_or(name.end));
    let limit = if head.words().iter().any(Word::is_japanese) { NAME_CHARACTERS } else { NAME_WORDS };
    let is_phrase = head.has(grammar::FINITE) || head.has(lists::ASIDE) || head.position(|word| word.is(':')).is_some();
    !head.is_empty() && head.words().iter().filter(|word| !word.quoted).count() <= limit && !is_phrase
}

/// The list, the numbered titles or the table under the sentence with this index.
pub fn below(message: &Message, index: usize, announced: &Announcement, series: &[Series]) -> Option<Tally> {
    let (layout, prose) = (&message.document.layout, &message.document.prose);
    let mut lead = &prose.sentences[index];
    let says_same = |nth: &usize| layout.lists[*nth].items.len() == announced.count;
    let next_list = layout.lists.partition_point(|list| list.items[0].span.start < lead.span.start);
    if announced.direction == Direction::InSentence && !prose.clause(lead).has(lists::EXISTING)
        || announced.direction == Direction::Unstated
            && next_list.checked_sub(1).filter(says_same).is_some()
            && prose.clause(lead).has(lists::DEMONSTRATIVE)
    {
        return None;
    }
    let tail = prose.clause(lead).from(announced.words.end);
    if tail.position(|word| word.is(':')).is_some_and(|colon| tail.from(colon).words().iter().any(|word| word.is(',')))
    {
        return None;
    }
    let mut next = prose.sentences.get(index + 1)?;
    if next.block == lead.block && is_aside(prose.clause(next)) && !next.starts_line {
        (lead, next) = (next, prose.sentences.get(index + 2)?);
    }
    let numbered = series.get(series.partition_point(|series| series.entries[0].digits.start < lead.span.end));
    let list = layout.lists.get(next_list).filter(|list| list.lead == Some(lead.block) && next.block != lead.block);
    if let Direction::Possible { is_to_be_made } = announced.direction
        && !list.is_some_and(|list| names_things(message.as_str(), list, is_to_be_made))
    {
        return None;
    }
    let follows = |series: &&Series| series.entries[0].digits.start < next.span.end && next.block <= lead.block + 1;
    if list.is_some_and(|list| list.parent != layout.blocks[lead.block].item)
        || prose.clause(next).has_at(next.words.start, lists::EACH)
    {
        None
    } else if let Some(series) = numbered.filter(follows) {
        let by_list = list.map(|_| of_list(message, next_list, announced.count));
        let tally = of_series(message, series, announced.count);
        Some(Tally { is_excused: tally.is_excused || by_list.is_some_and(|tally| tally.is_excused), ..tally })
    } else if let Some(list) = list {
        let tally = of_list(message, next_list, announced.count);
        Some(Tally {
            is_excused: tally.is_excused || named_items(message, list, announced) == announced.count,
            ..tally
        })
    } else {
        of_table(message, lead.block + 1, announced.count).filter(|_| announced.direction == Direction::Ahead)
    }
}

/// Whether each item has a title. What the model is to make can have its demands listed in that way too.
fn names_things(text: &str, list: &List, is_to_be_made: bool) -> bool {
    list.items.iter().all(|item| has_title(text, item)) && (!is_to_be_made || list.items[0].number.is_some())
}

fn has_title(text: &str, item: &Item) -> bool {
    line_after(text, item.marker.end).trim_start().starts_with(['*', '`'])
}

/// How many items start with the announced noun, as "Phase 1" does after "two phases".
fn named_items(message: &Message, list: &List, announced: &Announcement) -> usize {
    let text = message.as_str();
    let noun = announced.span.of(text).rsplit(' ').next().unwrap_or_default().trim_end_matches('s');
    let starts = list.items.iter().map(|item| line_after(text, item.marker.end).trim_start_matches([' ', '*']));
    starts.filter(|start| start.get(..noun.len()).is_some_and(|word| word.eq_ignore_ascii_case(noun))).count()
}

/// Whether a sentence between the announcement and its list speaks of the same things.
fn is_aside(clause: Clause) -> bool {
    clause.len() <= 2 * NAME_WORDS && clause.has(lists::SAME_THINGS) && !clause.has(grammar::FORWARD)
}

fn of_series(message: &Message, series: &Series, announced: usize) -> Tally {
    let count = series.entries.len();
    let has_extras = series.entries.iter().any(|entry| entry.is_variant || entry.number == 0);
    let is_excused = has_extras && series.last().number as usize == announced
        || is_open(message, series.extent(), series.last().extent);
    let rest = &message.as_str()[series.last().digits.end..];
    let is_hidden = count < announced && !series.label.is_empty() && has_heading(rest, announced as u32);
    Tally { count, last: series.last().digits, is_excused: is_excused || is_hidden }
}

/// Whether the template or an "etc." leaves the number of items open.
fn is_open(message: &Message, all: Span, last: Span) -> bool {
    let text = message.as_str();
    let rest = text.get(all.end..).unwrap_or_default();
    let next_line = rest.strip_prefix('\n').map_or("", |_| line_after(text, all.end + 1));
    let is_elided = |line: &str| line.trim_end().ends_with('…') || line.trim_end().ends_with("...");
    has_variable_lines(message, Span::new(all.start, all.end + next_line.len() + 1))
        || starts_with(message, last, lists::OPEN_ENDED)
        || is_elided(next_line)
        || is_elided(line_after(text, last.start))
}

/// Whether the first words of an item or a title are a phrase of the list.
fn starts_with(message: &Message, entry: Span, list: lexicon::List) -> bool {
    let prose = &message.document.prose;
    prose.first_within(entry).is_some_and(|first| {
        let clause = prose.clause(first);
        let is_numbered = clause.word(clause.start).is_some_and(|word| word.class == Class::Number);
        clause.has_at(clause.start, list) || is_numbered && clause.has_at(clause.start + 2, list)
    })
}

fn of_list(message: &Message, index: usize, announced: usize) -> Tally {
    let (text, all) = (message.as_str(), &message.document.layout.lists);
    let items = &all[index].items;
    let (count, last) = (items.len(), items[items.len() - 1]);
    let later = || all[index + 1..].iter().take(NEIGHBOURS);
    let nested: Vec<&List> = later().filter(|list| list.parent.is_some_and(|(parent, _)| parent == index)).collect();
    let is_grouped = nested.len() == count && nested.iter().map(|list| list.items.len()).sum::<usize>() == announced;
    let is_parted = |pair: &[Item]| Span::new(pair[0].span.end, pair[1].span.start).of(text).matches('\n').count() > 1;
    let ends_early = last.number.is_none()
        && items.windows(2).position(is_parted) == Some(announced - 1)
        && !items.windows(2).all(is_parted);
    let names = items.iter().map(|item| item.span.of(text)).map(|item| {
        if item.len() < 60 && !item.contains(['(', ':', '（', '：']) { item.split([',', '、']).count() } else { 1 }
    });
    let mut resumed = later().filter(|list| list.parent == all[index].parent).take_while(|list| resumes(message, list));
    let mut total = count;
    let is_resumed = resumed.any(|list| {
        total += list.items.len();
        total == announced
    });
    let last_text = Span::new(last.marker.end, last.span.end).of(text).trim_start_matches([' ', '*', '"']);
    let is_scale = leading_number(last_text).is_some_and(|(number, _)| number as usize == announced);
    let is_required = |item: &&Item| !has_phrase(line_after(text, item.span.start), lists::OPTIONAL);
    let has_extras = count > announced && items.iter().filter(is_required).count() == announced;
    let is_remark = |item: &Item| starts_with(message, item.span, lists::REMARK);
    let has_remark = count == announced + 1 && is_remark(&last) && !items[..announced].iter().any(is_remark);
    let is_titled = |item: &Item| has_title(text, item);
    let has_plain_tail = items
        .split_at_checked(announced)
        .is_some_and(|(own, rest)| own.iter().all(is_titled) && !rest.iter().any(is_titled));
    let paired = items.iter().map(|item| 1 + line_after(text, item.span.start).matches("` / `").count());
    let is_excused = is_grouped
        || has_plain_tail
        || paired.sum::<usize>() == announced
        || has_extras
        || has_remark
        || is_scale
        || ends_early
        || is_resumed
        || names.sum::<usize>() == announced;
    Tally {
        count,
        last: last.marker,
        is_excused: is_excused || is_open(message, items[0].span.cover(last.span), last.span),
    }
}

/// Whether nothing introduces the list as a new one.
fn resumes(message: &Message, list: &List) -> bool {
    list.lead.map(|lead| message.document.layout.blocks[lead]).is_some_and(|lead| {
        lead.kind != BlockKind::Heading && !lead.span.of(message.as_str()).trim_end_matches('*').ends_with([':', '：'])
    })
}

fn of_table(message: &Message, first: usize, announced: usize) -> Option<Tally> {
    let blocks = message.document.layout.blocks.get(first..)?;
    let rows = &blocks[..blocks.iter().take_while(|block| block.kind == BlockKind::TableRow).count()];
    let (header, last) = (rows.first()?.span, rows.last()?.span);
    let columns = header.of(message.as_str()).trim_matches('|').split('|').count();
    let is_excused =
        [columns, columns - 1, rows.len()].contains(&announced) || is_open(message, header.cover(last), last);
    Some(Tally { count: rows.len() - 1, last, is_excused })
}

/// The list that ends just above the sentence.
pub fn above(message: &Message, sentence: &Sentence, announced: usize) -> Option<Tally> {
    let layout = &message.document.layout;
    let (mut index, _) = layout.blocks.get(sentence.block.checked_sub(1)?)?.item?;
    while let Some((parent, _)) = layout.lists[index].parent {
        index = parent;
    }
    if layout.blocks[sentence.block].item.is_some() {
        return None;
    }
    let tally = of_list(message, index, announced);
    let earlier = &layout.lists[..layout.lists.partition_point(|list| list.items[0].span.start < sentence.span.start)];
    let fits = |list: &List| {
        list.items.len() == announced || list.items.last().and_then(|item| item.number) == Some(announced as u32)
    };
    let is_continued = layout.lists[index].items[0].number > Some(1);
    Some(Tally {
        is_excused: tally.is_excused || is_continued || earlier.iter().rev().take(NEIGHBOURS).any(fits),
        ..tally
    })
}
