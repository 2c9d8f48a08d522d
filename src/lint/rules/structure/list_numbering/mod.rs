//! Numbers that skip or repeat.

mod fix;

use super::numbering::{self, Entry, Form, Numeral, Series, has_heading};
use super::{MOST_DEFECTS, branch_at, has_variable_lines};
use crate::lexicon::lists::{grammar, list_numbering as lists};
use crate::lexicon::{Class, List, Passage};
use crate::lint::context::Context;
use crate::lint::defect::{Defect, Fix};
use crate::prompt::Message;
use crate::prompt::document::layout::{Item, leading_number};
use crate::prompt::document::prose::{Sentence, Voice};
use crate::text;
use crate::text::{Span, line_after, line_before};

/// A longer jump is a code or a score, and no slip.
const LONGEST_SLIP: u32 = 4;
const MOST_SLIPS: usize = 3;

struct Slip {
    place: Span,
    summary: String,
    label: String,
}

impl Slip {
    fn between(place: Span, after: String, found: String) -> Self {
        let summary = if found == after {
            text!("structure-repeated-number", found)
        } else {
            text!("structure-skipped-number", after, found)
        };
        Self { place, summary, label: text!("structure-follows", after) }
    }
}

pub fn check(context: &Context) -> Vec<Defect> {
    let (mut slips, mut fixes) = (Vec::new(), Vec::new());
    for message in &context.prompt.messages {
        let all = numbering::series(message);
        for series in all.iter().filter(|series| is_counting(message, series, &all)).take(MOST_DEFECTS) {
            let known = slips.len();
            slips.extend(slips_of(message, series));
            if slips.len() > known && fixes.len() < MOST_DEFECTS {
                fixes.push(fix::renumber(context, message, series));
            }
        }
        slips.extend(all.iter().filter_map(|series| under_another_number(message, series, &all)));
        slips.extend(
            all.iter().filter(|series| series.form == Form::Items).flat_map(|series| stutters(message, series)),
        );
        slips.extend(message.document.layout.lists.iter().filter_map(|list| lettering_slip(message, &list.items)));
        slips.extend(all.first().and_then(|series| without_first(message, series)));
    }
    let Some(first) = slips.first() else { return Vec::new() };
    let joined = |all: Fix, next: Fix| Fix {
        safety: all.safety.max(next.safety),
        edits: [all.edits, next.edits].concat(),
        ..all
    };
    let fix = fixes.into_iter().flatten().reduce(joined);
    let place = |defect: Defect, slip: &Slip| defect.at(slip.place, slip.label.clone());
    vec![slips.iter().take(MOST_DEFECTS).fold(Defect::new(&first.summary).subject("").fix(fix), place)]
}

/// Whether the numbers count the entries, as against being all alike, a countdown or the points of a scale.
fn is_counting(message: &Message, series: &Series, all: &[Series]) -> bool {
    let entries = &series.entries;
    let strides = || entries.windows(2).map(|pair| i64::from(pair[1].number) - i64::from(pair[0].number));
    let Some(first) = strides().next().filter(|_| strides().any(|stride| stride != 1)) else { return false };
    let is_even = strides().all(|stride| stride == first) && (entries.len() > 2 || first <= 0);
    let is_recap = || {
        let is_original = |other: &Series| {
            other.label.eq_ignore_ascii_case(series.label) && other.entries[0].digits < entries[0].digits
        };
        series.form == Form::Lines
            && strides().all(|stride| stride > 0)
            && all
                .iter()
                .take(MOST_DEFECTS)
                .any(|other| !other.label.is_empty() && is_original(other) && other.entries.len() > entries.len())
    };
    // Bullets such as "- Rule 3: …" cite some of the things that are numbered elsewhere.
    let is_selection = series.form == Form::Lines
        && strides().all(|stride| stride > 0)
        && line_before(message.as_str(), entries[0].digits.start)
            .trim_start()
            .split_at_checked(2)
            .is_some_and(|(marker, _)| matches!(marker, "- " | "* "));
    let comes_in_pairs = entries.len() > 3 && strides().filter(|&stride| stride == 0).count() >= entries.len() / 2;
    // Numbers that are mostly out of order identify the entries.
    let are_ids = strides().filter(|&stride| stride != 1).count() > MOST_SLIPS.max(entries.len() / 2);
    let is_scale =
        series.form == Form::Items && strides().all(|stride| stride > 0) && is_led_by(message, series, lists::SCALE);
    let is_excerpt = entries[0].number > 1 && series.form != Form::Items && strides().all(|stride| stride != 0);
    let voice = sentence_from(message, entries[0].digits.start).map(|(_, sentence)| sentence.voice);
    !(is_even
        || is_recap()
        || is_selection
        || comes_in_pairs
        || are_ids
        || is_scale
        || is_excerpt
        || matches!(voice, Some(Voice::BadExample | Voice::Data)))
}

/// The first sentence that ends after the offset, and its index.
fn sentence_from(message: &Message, at: usize) -> Option<(usize, &Sentence)> {
    let sentences = &message.document.prose.sentences;
    let index = sentences.partition_point(|sentence| sentence.span.end <= at);
    Some((index, sentences.get(index)?))
}

fn is_led_by(message: &Message, series: &Series, list: List) -> bool {
    lead_of(message, series).is_some_and(|lead| message.document.prose.clause(lead).has(list))
}

/// The sentence before the first entry.
fn lead_of<'a>(message: &'a Message, series: &Series) -> Option<&'a Sentence> {
    let (first, _) = sentence_from(message, series.entries[0].digits.start)?;
    message.document.prose.sentences.get(first.checked_sub(1)?)
}

fn slips_of(message: &Message, series: &Series) -> Vec<Slip> {
    let entries = &series.entries;
    let mut slips = Vec::new();
    let mut follows_slip = false;
    for (nth, pair) in entries.windows(2).enumerate() {
        let (before, entry) = (&pair[0], &pair[1]);
        let is_back_on_track = follows_slip && entry.number == entries[nth - 1].number + 2;
        follows_slip = !is_back_on_track
            && is_slip(message, before, entry)
            && !follows_unread_entry(message, series.label, before, entry)
            && !has_unread_part(message, series.prefix, before, entry);
        if follows_slip {
            let written = |entry: &Entry| format!("{}{}", series.prefix, entry.number);
            slips.push(Slip::between(message.locate(entry.digits), written(before), written(entry)));
        }
    }
    slips
}

/// Items such as "4. 4. Label it".
fn stutters<'a>(message: &'a Message, series: &'a Series) -> impl Iterator<Item = Slip> + 'a {
    series.entries.iter().filter_map(|entry| {
        let (text, digits) = (message.as_str(), entry.digits);
        text[digits.end..].strip_prefix(". ")?.strip_prefix(digits.of(text))?.strip_prefix(". ")?;
        let summary = text!("structure-number-twice", number = entry.number);
        Some(Slip { place: message.locate(digits), summary, label: text!("structure-twice") })
    })
}

/// Items that run "a.", "b." and then skip or repeat a letter.
fn lettering_slip(message: &Message, items: &[Item]) -> Option<Slip> {
    let letter = |item: &Item| item.marker.of(message.as_str()).bytes().find(u8::is_ascii_alphabetic);
    let mut letters = items.iter().map_while(|item| Some((letter(item)?, item)));
    let (first, _) = letters.next().filter(|(first, _)| first.eq_ignore_ascii_case(&b'a'))?;
    let (expected, (found, item)) = (first + 1..=b'z').zip(letters).find(|(expected, (found, _))| expected != found)?;
    let before = items.get(usize::from(expected - first - 1))?;
    let is_author = sentence_from(message, item.marker.end).is_some_and(|(_, it)| it.voice == Voice::Author);
    let is_near = found != first && expected.abs_diff(found) == 1;
    (is_near && is_author && !has_variable_lines(message, before.span.cover(item.marker)))
        .then(|| Slip::between(message.locate(item.marker), char::from(expected - 1).into(), char::from(found).into()))
}

/// A list that starts at 2 straight under the line that introduces it.
fn without_first(message: &Message, series: &Series) -> Option<Slip> {
    let first = series.entries.first().filter(|first| first.number == 2 && series.entries.len() > 1)?;
    let before = message.as_str()[..first.digits.start].trim_end();
    let is_lost = series.form == Form::Items
        && before.ends_with([':', '：'])
        && !["1.", "1)", "1:", "１", "①"].iter().any(|one| before.contains(one))
        && !is_led_by(message, series, lists::SCALE)
        && sentence_from(message, first.digits.start).is_some_and(|(_, sentence)| sentence.voice == Voice::Author);
    let summary = text!("structure-starts-at-two");
    is_lost.then(|| Slip { place: message.locate(first.digits), summary, label: text!("structure-no-first") })
}

/// Headings such as "2.1" that stand under "3".
fn under_another_number(message: &Message, series: &Series, all: &[Series]) -> Option<Slip> {
    let Form::Headings { level } = series.form else { return None };
    let (own, _) = leading_number(series.prefix).filter(|(_, rest)| *rest == ".")?;
    let first = series.entries[0].digits;
    let earlier = &all[..all.partition_point(|other| other.entries[0].digits < first)];
    let is_outer = |other: &&Series| other.prefix.is_empty() && other.form == Form::Headings { level: level - 1 };
    let outer = earlier.iter().rev().take(MOST_DEFECTS).find(is_outer)?;
    let parent = first.find_in(&outer.entries, |entry| entry.extent).filter(|parent| parent.number != own)?;
    let found = format!("{}{}", series.prefix, series.entries[0].number);
    let has_own_parent =
        has_heading(Span::new(parent.digits.end, first.start - series.prefix.len()).of(message.as_str()), own);
    let is_numbered_apart =
        earlier.iter().rev().take(MOST_DEFECTS).any(|other| {
            other.form == series.form && other.entries[0].digits > parent.digits && !other.prefix.is_empty()
        });
    (own > 1 && !has_own_parent && !is_numbered_apart)
        .then(|| Slip::between(message.locate(first), parent.number.to_string(), found))
}

/// Whether a run that starts again has its earlier entry in the middle of a line.
fn follows_unread_entry(message: &Message, label: &str, before: &Entry, entry: &Entry) -> bool {
    let between = Span::new(before.digits.end, entry.digits.start).of(message.as_str());
    let is_previous = |(at, _)| {
        Numeral::at(between, at).is_some_and(|numeral| {
            numeral.number + 1 == entry.number && numeral.rest.trim_start().starts_with([':', '：', '—', '-'])
        })
    };
    !label.is_empty() && between.match_indices(label).any(is_previous)
}

/// Whether a number such as "3.2" that seems to be skipped starts a title that was read as something else.
fn has_unread_part(message: &Message, prefix: &str, before: &Entry, entry: &Entry) -> bool {
    let (between, missing) =
        (Span::new(before.digits.end, entry.digits.start), format!("{prefix}{} ", before.number + 1));
    let is_title = |line: &str| line.trim_start_matches(['#', '*', ' ']).starts_with(&missing);
    !prefix.is_empty() && entry.number > before.number && between.of(message.as_str()).lines().any(is_title)
}

fn is_slip(message: &Message, before: &Entry, entry: &Entry) -> bool {
    if entry.number == before.number + 1 || entry.number.abs_diff(before.number) > LONGEST_SLIP {
        return false;
    }
    let between = Span::new(before.digits.end, entry.digits.start);
    let text = between.of(message.as_str());
    if entry.number <= before.number {
        let are_alternatives = branch_at(message, before.digits.start).is_some_and(|branch| branch.end <= between.end);
        let is_choice = text.lines().any(|line| matches!(line.trim_matches([' ', '*', '-']), "or" | "OR" | "または"));
        // The heading before this one can be hidden by a fence that ends in the wrong place.
        let is_continued = entry.number < before.number && has_heading(text, entry.number.saturating_sub(1));
        // "Step 2 (audit only)" and "Step 2 (draft only)", or "2. If it is new" and "2. If it is known".
        let title = |entry: &Entry| line_after(message.as_str(), entry.digits.end);
        let are_cases = entry.number == before.number && names_case(title(before)) && names_case(title(entry));
        return !(is_continued || are_cases || before.is_variant || entry.is_variant || are_alternatives || is_choice);
    }
    let is_elided = |line: &str| line.trim_end().ends_with(['…', '⋮']) || line.trim_end().ends_with("...");
    // "Phase 1-3" covers several numbers, and "5.5" is put between 5 and 6.
    let is_inserted = entry.number == 5 && message.as_str()[..entry.digits.start].ends_with('.');
    !(before.is_variant && text.starts_with('-')
        || is_inserted
        || has_variable_lines(message, between)
        || text.lines().rev().skip(1).find(|line| !line.trim().is_empty()).is_some_and(is_elided)
        || holds_number(text, before.number + 1))
}

/// Whether what follows an entry's number opens with a condition, or says which case it is for.
fn names_case(title: &str) -> bool {
    let words = Passage::of(title);
    let first = words.clause().position(|word| word.class != Class::Mark);
    title.trim_start_matches(['*', ' ']).starts_with(['(', '（', '['])
        || first.is_some_and(|first| words.clause().has_at(first, grammar::CONDITION))
        || words.clause().has(lists::CASE)
}

/// Whether the missing number is there after all, in a form or at a depth of its own.
fn holds_number(text: &str, number: u32) -> bool {
    let digits = number.to_string();
    text.match_indices(&digits).any(|(at, _)| {
        let (before, after) = (line_before(text, at), &text[at + digits.len()..]);
        let lead = before.trim_matches(|c: char| !c.is_alphanumeric());
        let is_lettered = after.starts_with("a ") || after.starts_with("a:") || after.starts_with("a.");
        let is_title = !lead.contains(' ') && (is_lettered || !lead.is_empty() && after.starts_with([':', '：']));
        let is_joined = at <= 5 && !before.contains(char::is_alphabetic) || at == " and ".len();
        let is_in_heading = before.starts_with('#') && (lead.is_empty() || before.ends_with(' '));
        let is_run_on = before.ends_with(' ')
            && after.starts_with(". ")
            && (before.ends_with("  ") && !before.trim().is_empty() || before.trim_end().ends_with([',', ';', '.']));
        let is_outline =
            before.trim().is_empty() && after.strip_prefix('.').is_some_and(|part| leading_number(part).is_some());
        is_title
            || is_outline
            || is_joined
            || is_run_on
            || is_in_heading
            || before.ends_with('(') && after.starts_with(") ")
    })
}
