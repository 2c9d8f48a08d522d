//! Renumbers a series, unless its numbers mean something.

use rustc_hash::FxHashSet;

use super::{is_led_by, lead_of};
use crate::lexicon::lists::{grammar, list_numbering as lists};
use crate::lint::context::Context;
use crate::lint::defect::{Edit, Fix, Safety};
use crate::lint::rules::structure::numbering::{self, Entry, Form, Series};
use crate::lint::rules::structure::{branch_at, has_variable_lines};
use crate::prompt::Message;
use crate::prompt::document::layout::leading_number;
use crate::prompt::document::prose::Mood;
use crate::prompt::template::MarkerKind;
use crate::text;
use crate::text::Span;

/// Each list is held against every prompt of its file, so a file with more is not renumbered.
const MOST_PROMPTS: usize = 16;
/// The numbers from two to ten.
const SPELLINGS: [&str; 9] = [
    "two second ii",
    "three third iii",
    "four fourth iv",
    "five fifth v",
    "six sixth vi",
    "seven seventh vii",
    "eight eighth viii",
    "nine ninth ix",
    "ten tenth",
];

/// `None` where a number may be a code or is referred to, since the prompt would then say something else.
pub fn renumber(context: &Context, message: &Message, series: &Series) -> Option<Fix> {
    let moves: Vec<(&Entry, u32)> =
        series.entries.iter().zip(series.entries[0].number..).filter(|(entry, new)| entry.number != *new).collect();
    let moved: FxHashSet<u32> = moves.iter().flat_map(|&(entry, new)| [entry.number, new]).collect();
    if may_be_codes(message, series)
        || is_material(message, series)
        || is_referred_to(context, series, message, &|number| moved.contains(&number))
    {
        return None;
    }
    let edits = moves.iter().map(|&(entry, number)| edit(context, message, entry, number)).collect::<Option<_>>()?;
    // Other files link to headings, and a list that starts late or has items from the template may go on from elsewhere.
    let is_whole =
        series.form == Form::Items && series.entries[0].number <= 1 && !has_variable_lines(message, series.extent());
    Some(Fix {
        title: text!("structure-renumber"),
        safety: if is_whole { Safety::Safe } else { Safety::Suggestion },
        edits,
    })
}

/// Only things to do are surely numbered for their order. The numbers of categories, choices and grades are answers.
fn may_be_codes(message: &Message, series: &Series) -> bool {
    let is_step =
        |entry: &&Entry| message.document.prose.first_within(entry.extent).is_some_and(|it| it.is_instruction());
    let is_phrase = |entry: &&Entry| {
        entry.extent.of(message.as_str()).split_whitespace().nth(2).is_some()
            || !entry.extent.of(message.as_str()).is_ascii()
    };
    let are_steps = 2 * series.entries.iter().filter(is_step).filter(is_phrase).count() > series.entries.len();
    series.form == Form::Items && !are_steps
        || [lists::SCALE, lists::MENU].iter().any(|&list| is_led_by(message, series, list))
}

/// A lead that points at the list must tell the model to carry it out. Any other makes it material, or a choice.
fn is_material(message: &Message, series: &Series) -> bool {
    lead_of(message, series).is_some_and(|lead| {
        let clause = message.document.prose.clause(lead);
        let points_at_it = clause.has(grammar::FORWARD) || lead.mood == Mood::Question;
        let cites_source = lead.span.of(message.as_str()).contains(char::is_numeric);
        series.form == Form::Items && points_at_it && (cites_source || !clause.has(lists::PROCEDURE))
    })
}

/// Whether anything that may be sent with the series can mean an entry by its number, or cannot be seen from here.
fn is_referred_to(context: &Context, series: &Series, own: &Message, is_moved: &dyn Fn(u32) -> bool) -> bool {
    let (file, prompts) = (context.file.text, &context.file.parsed.prompts);
    let includes = |it: &Message| it.template.markers.iter().any(|marker| marker.kind == MarkerKind::Include);
    // Code may join any other string of the file to the prompt.
    let extent = own.text.extent();
    let mut rest = [Span::new(0, extent.start), Span::new(extent.end, file.len())].into_iter().map(|it| it.of(file));
    let starts_line = |before: &str| ["\n", "\\n"].iter().any(|it| before.trim_end_matches(' ').ends_with(it));
    prompts.len() > MOST_PROMPTS
        || context.prompt.messages.iter().any(includes)
        || prompts.iter().flat_map(|prompt| &prompt.messages).any(|message| {
            let within = if std::ptr::eq(message, own) { series.extent() } else { Span::default() };
            let is_apart = |it: &&Series| {
                it.entries[0].digits == series.entries[0].digits || !within.contains(it.entries[0].digits)
            };
            let (all, text) = (numbering::series(message), message.as_str());
            let listed = all.iter().filter(|it| it.entries.len() > 1).filter(is_apart).flat_map(|it| &it.entries);
            let entries: FxHashSet<usize> = listed.map(|entry| entry.digits.start).collect();
            message.document.prose.mentions(lists::REFERENCE)
                || series.form == Form::Items && speaks_of_a_step(text)
                || has_number(text, is_moved, &|at| entries.contains(&at))
        })
        || rest.any(|text| has_number(text, is_moved, &|at| starts_line(&text[..at])))
}

/// Whether the text has one of the numbers, in digits or in words, anywhere but on an entry.
fn has_number(text: &str, is_moved: &dyn Fn(u32) -> bool, is_entry: &dyn Fn(usize) -> bool) -> bool {
    let starts = text.char_indices().filter(|&(at, c)| c.is_numeric() && !text[..at].ends_with(char::is_numeric));
    let spellings = (2..).zip(SPELLINGS).filter(|&(number, _)| is_moved(number)).flat_map(|(_, it)| it.split(' '));
    let spellings: Vec<&str> = spellings.collect();
    starts.filter(|&(at, _)| !is_entry(at)).any(|(at, c)| {
        matches!(c, 'Ⅰ'..='ⅻ' | '①'..='⒛' | '❶'..='➓')
            || leading_number(&text[at..]).is_some_and(|(number, _)| is_moved(number))
    }) || words(text).any(|word| spellings.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// Whether one step is singled out, as in `failed_step` or "resume at step {{n}}".
fn speaks_of_a_step(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let words: Vec<&str> = [""].into_iter().chain(words(&lower)).chain([""]).collect();
    words.windows(3).any(|it| it[1] == "step" && !matches!(it[0], "each" | "every" | "by") && it[2] != "by")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// `None` for a number that cannot be rewritten in place.
fn edit(context: &Context, message: &Message, entry: &Entry, number: u32) -> Option<Edit> {
    let (span, old) = (message.locate(entry.digits), entry.digits.of(message.as_str()));
    let zero = if old.is_ascii() { '0' } else { old.starts_with(|c| ('０'..='９').contains(&c)).then_some('０')? };
    let text =
        number.to_string().bytes().filter_map(|digit| char::from_u32(zero as u32 + u32::from(digit - b'0'))).collect();
    let is_plain = !entry.is_variant && branch_at(message, entry.digits.start).is_none();
    (is_plain && span.of(context.file.text) == old).then_some(Edit { span, text })
}
