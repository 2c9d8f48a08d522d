//! References by number: to a step that is not there or has another title, or from a step to itself.

use super::titles::stems;
use super::{Dangling, MOST_DEFECTS, MOST_REFERENCES};
use crate::lexicon::lists::{dangling_reference as lists, grammar, list_numbering, verbs};
use crate::lexicon::{Class, Clause, Cue, Lists, Word};
use crate::lint::context::Context;
use crate::lint::rules::structure::numbering::{self, Entry, Form, Numeral, Series};
use crate::lint::rules::structure::{has_variable_lines, line_after, line_before};
use crate::prompt::Message;
use crate::prompt::document::layout::BlockKind;
use crate::prompt::document::prose::Voice;
use crate::text::Span;

const HIGHEST_STEP: u32 = 30;

pub fn check(context: &Context, message: &Message, is_complete: bool) -> Vec<Dangling> {
    let (text, layout, prose) = (message.as_str(), &message.document.layout, &message.document.prose);
    let series = std::cell::LazyCell::new(|| numbering::series(message));
    let names_other_files = std::cell::LazyCell::new(|| text.contains(".md"));
    let sentences = prose
        .sentences_with(&const { Lists::of(&[list_numbering::NUMBERED]) })
        .map(|(_, sentence)| sentence)
        .filter(|s| s.voice == Voice::Author && layout.blocks[s.block].kind != BlockKind::Heading);
    let references = sentences.flat_map(|sentence| {
        let clause = prose.clause(sentence);
        clause
            .all(list_numbering::NUMBERED)
            .filter(move |&cue| is_own_reference(clause, cue))
            .map(move |cue| (clause, cue))
    });
    let dangling = |(clause, cue): (Clause, Cue)| {
        let start = prose.span_of(cue).start;
        let numeral = Numeral::at(text, start)?;
        let span = Span::new(start, numeral.digits.end);
        let is_title = !line_before(text, start).contains(char::is_alphabetic)
            && !numeral.rest.starts_with(['の', 'で', 'に', 'へ', 'を']);
        let is_sub_step = numeral.rest.starts_with(", item")
            || numeral.rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphanumeric());
        let is_cell = line_before(text, start).ends_with(" - ");
        let is_count = numeral.rest.starts_with(" times");
        if is_title || is_sub_step || is_cell || is_count || numeral.number > HIGHEST_STEP {
            return None;
        }
        let name = context.quote(message, span);
        let summary = if leads_on(clause, cue) && is_inside_itself(&series, &numeral, is_surely_own(clause, cue)) {
            format!("“{name}” is the step that this sentence is in")
        } else if let Some(number) = titled_otherwise(text, &series, &numeral) {
            format!("The prompt refers to “{name}”, but the title given with it is that of number {number}")
        } else if is_complete
            && (is_jump(clause, cue) || !*names_other_files)
            && is_absent(context, message, &series, &numeral, is_surely_own(clause, cue))
        {
            format!("The prompt refers to “{name}”, but has nothing with that number")
        } else {
            return None;
        };
        Some(Dangling { span, summary, help: Some("Check the number: the steps may have been renumbered.".into()) })
    };
    references.take(MOST_REFERENCES).filter_map(dangling).take(MOST_DEFECTS).collect()
}

/// Whether the number is one of this prompt's, as against one of a document or of the answer.
fn is_own_reference(clause: Clause, cue: Cue) -> bool {
    let tail = clause.from(cue.words().end).before(cue.words().end + 6);
    let is_foreign = tail.has_at(tail.start, lists::OF_ANOTHER) && !tail.has(lists::THIS_PROMPT);
    // "Protocol rule 4" and "`/plan` step 4" belong to what is named before them.
    let leads_in = [
        grammar::PREPOSITION,
        grammar::CONJUNCTION,
        grammar::CONDITION,
        grammar::DETERMINER,
        grammar::OPENER,
        verbs::VERB,
    ];
    let is_name =
        |word: &Word| word.quoted || word.class == Class::Latin && !leads_in.iter().any(|&list| word.is_in(list));
    let previous = cue.words().start.wrapping_sub(1);
    let is_owned = clause.word(previous.wrapping_sub(usize::from(clause.is(previous, '(')))).is_some_and(is_name)
        && !is_jump(clause, cue);
    !is_foreign
        && !is_owned
        && !clause.with_quoted().has(lists::ANOTHER_DOCUMENT)
        && !clause.before(cue.words().start).has(lists::INSTANCE)
}

fn is_surely_own(clause: Clause, cue: Cue) -> bool {
    clause.has_at(cue.words().start, lists::STEP) || clause.has_at(cue.words().end, lists::PLACE_AFTER)
}

fn is_jump(clause: Clause, cue: Cue) -> bool {
    let words = cue.words();
    leads_on(clause, cue)
        || clause.ending_before(words.start, lists::BACKWARD).is_some()
        || clause.has_at(words.end, lists::BACKWARD)
}

fn leads_on(clause: Clause, cue: Cue) -> bool {
    clause.ending_before(cue.words().start, lists::ONWARD).is_some() || clause.has_at(cue.words().end, lists::ONWARD)
}

/// The series that the numeral can mean: those with its label or, where there is none, those without any.
fn candidates<'a>(all: &'a [Series], numeral: &Numeral) -> Vec<&'a Series<'a>> {
    let is_named = |series: &Series| series.label.eq_ignore_ascii_case(numeral.label);
    let has_named = all.iter().any(is_named);
    let is_around = |series: &Series| series.extent().contains(numeral.digits);
    all.iter().filter(|series| is_named(series) || !has_named || series.label.is_empty() && is_around(series)).collect()
}

fn is_inside_itself(all: &[Series], numeral: &Numeral, is_own: bool) -> bool {
    let mut around = candidates(all, numeral);
    let is_elsewhere = |series: &&Series| {
        let mut namesakes = series.entries.iter().filter(|entry| entry.number == numeral.number);
        !series.label.is_empty() && namesakes.any(|entry| !entry.extent.contains(numeral.digits))
    };
    if around.iter().any(is_elsewhere) {
        return false;
    }
    around.retain(|series| is_own || series.label.eq_ignore_ascii_case(numeral.label));
    let around =
        around.iter().filter(|series| series.prefix == numeral.prefix && series.extent().contains(numeral.digits));
    let mut namesakes =
        around.flat_map(|series| &series.entries).filter(|entry| entry.number == numeral.number).peekable();
    let Some(first) = namesakes.peek().copied() else { return false };
    let next = all.iter().find(|series| series.entries[0].digits > numeral.digits);
    let has_inner_namesake = next.is_some_and(|next| first.extent.contains(next.extent()) && next.has(numeral.number));
    !has_inner_namesake && namesakes.all(|entry| entry.extent.contains(numeral.digits) && !entry.is_variant)
}

/// The number of the entry whose title follows the numeral, as in "Step 3 (Deploy)", if that is another entry.
fn titled_otherwise(text: &str, all: &[Series], numeral: &Numeral) -> Option<u32> {
    let rest = numeral.rest.trim_start_matches(['*', ' ']);
    let (given, _) = rest.strip_prefix(['(', '（', '「'])?.split_once([')', '）', '」'])?;
    let given = stems(given);
    let title = |entry: &Entry| stems(line_after(text, entry.digits.end));
    let is_named =
        |series: &&Series| series.label.eq_ignore_ascii_case(numeral.label) && series.prefix == numeral.prefix;
    let entries = || all.iter().filter(is_named).flat_map(|series| &series.entries).take(MOST_REFERENCES);
    let mut own = entries().filter(|entry| entry.number == numeral.number);
    if given.is_empty() || own.any(|entry| title(entry).iter().any(|word| given.contains(word))) {
        return None;
    }
    entries().find(|entry| title(entry) == given).map(|entry| entry.number)
}

fn is_absent(context: &Context, message: &Message, all: &[Series], numeral: &Numeral, is_own: bool) -> bool {
    let candidates = candidates(all, numeral);
    let is_named = |series: &&Series| series.label.eq_ignore_ascii_case(numeral.label);
    let is_numbered_here = candidates.iter().any(|series| is_named(series) && series.entries.len() > 1)
        || is_own && candidates.iter().any(|series| series.entries.len() > 1)
        || !numeral.prefix.is_empty()
            && candidates.iter().any(|series| !series.prefix.is_empty() && series.form != Form::Lines);
    let has = |series: &Series| series.prefix == numeral.prefix && series.has(numeral.number);
    let parent: Option<u32> =
        numeral.prefix.trim_end_matches('.').split('.').next().and_then(|parent| parent.parse().ok());
    let is_sub_item = parent.is_some_and(|parent| {
        let is_outlined = all.iter().any(|series| series.prefix == numeral.prefix);
        !is_outlined && all.iter().any(|series| series.has(parent))
    });
    let is_lazy = |series: &&Series| series.entries.len() > 1 && series.last().number == 1;
    is_numbered_here
        && !is_sub_item
        && !candidates.iter().any(|series| has(series) || is_lazy(series))
        && !candidates.iter().any(|series| series.form == Form::Items && has_variable_lines(message, series.extent()))
        && !message.as_str().contains(&format!("=\"{}\"", numeral.number))
        && !is_defined_otherwise(context, numeral)
}

/// Whether a line starts with the number in a way that makes no series: in a fence, a table or another message.
fn is_defined_otherwise(context: &Context, numeral: &Numeral) -> bool {
    let defines = |line: &str, is_code: bool| {
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        Numeral::at(line, 0).is_some_and(|other| {
            let is_labelled = other.label.eq_ignore_ascii_case(numeral.label)
                && !other.rest.starts_with(['の', 'で', 'に', 'へ', 'を']);
            let is_outer = numeral.prefix.is_empty()
                && other.prefix.split('.').next().and_then(|n| n.parse().ok()) == Some(numeral.number);
            let is_same = other.prefix == numeral.prefix && other.number == numeral.number;
            (is_same || is_outer)
                && (is_labelled || other.label.is_empty() && (is_code || is_outer || !other.prefix.is_empty()))
        })
    };
    let has_several = context.prompt.messages.len() > 1;
    context.prompt.messages.iter().any(|message| {
        let (text, layout) = (message.as_str(), &message.document.layout);
        let is_unread = |kind| !matches!(kind, BlockKind::Paragraph | BlockKind::Heading);
        layout.blocks.iter().any(|block| block.span.of(text).lines().any(|line| defines(line, is_unread(block.kind))))
            || has_several
                && layout.lists.iter().flat_map(|list| &list.items).any(|item| item.number == Some(numeral.number))
    })
}
