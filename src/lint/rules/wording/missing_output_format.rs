//! A one-shot task whose result is consumed, with no form given.

use super::is_in_full_view;
use super::said::{self, Said};
use crate::lexicon::lists::{grammar, missing_goal, missing_output_format as lists, wording};
use crate::lexicon::{Clause, Cue};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::layout::BlockKind;
use crate::prompt::document::prose::{Mood, Voice};
use crate::prompt::{Message, Prompt};
use crate::text::Span;

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    if !is_in_full_view(context)
        || prompt.output.declared
        || prompt.output.json_mode.is_some()
        || prompt.output.schema.is_some()
    {
        return Vec::new();
    }
    let is_consumed = said::authored(prompt).any(|said| names_consumer(said.clause()));
    let Some((task, verb)) = said::authored(prompt).find_map(|said| Some((said, data_verb(said, is_consumed)?))) else {
        return Vec::new();
    };
    if !said::is_all_readable(prompt)
        || !is_consumed && !has_material(prompt)
        || task.clause().has_at(task.clause().start, lists::CONTINUING)
        || names_choices(task, verb)
        || task.clause().from(verb.words().end).has(lists::HOW)
        || said::all(prompt).any(gives_form)
        || said::authored(prompt).any(|said| !std::ptr::eq(said.sentence, task.sentence) && may_shape_answer(said))
        || prompt.messages.iter().any(shows_form)
    {
        return Vec::new();
    }
    let message = format!("\"{}\" asks for data, and nothing says what form it should take", task.quote(context));
    vec![Defect::new(message).at(task.place(), "in what form?").subject("")]
}

/// The verb with which the sentence asks for data rather than for prose.
fn data_verb(said: Said, is_consumed: bool) -> Option<Cue> {
    let (sentence, clause) = (said.sentence, said.clause());
    let verb = sentence.verb.filter(|_| sentence.is_instruction() && !sentence.negative)?;
    let is_japanese = clause.word(verb)?.is_japanese();
    let find = |list| {
        if is_japanese {
            return clause.from(verb.saturating_sub(8)).all(list).next_back();
        }
        let second = || clause.all(list).find(|cue| clause.ending_before(cue.words().start, lists::AND).is_some());
        clause.at(verb, list).or_else(second)
    };
    let lists_fields = clause.words().iter().filter(|word| word.is(',') || word.is('、')).count()
        >= 2 - usize::from(clause.has(lists::AND));
    let is_sweep = clause.has(lists::EVERY) || lists_fields && clause.has(lists::FIELD);
    find(lists::DATA_VERB)
        .filter(|_| is_consumed || !clause.has(lists::PROSE))
        .or_else(|| find(lists::SEARCH_VERB).filter(|_| is_consumed || is_sweep && !clause.has(lists::PROSE)))
        .or_else(|| find(lists::ANY_VERB).filter(|_| is_consumed))
}

/// Whether the sentence says that a program takes the result.
fn names_consumer(clause: Clause) -> bool {
    clause.has(lists::CONSUMER) || clause.has(lists::MACHINE) && clause.has(lists::RESULT)
}

fn has_material(prompt: &Prompt) -> bool {
    let holds = |message: &Message| {
        !message.template.variables.is_empty() || message.document.prose.voices.contains(&Voice::Data)
    };
    prompt.messages.iter().any(holds)
}

/// Labels to choose from are a form: "as spam or not spam".
fn names_choices(task: Said, verb: Cue) -> bool {
    let clause = task.clause();
    let chooses = clause.overlaps(verb, lists::CHOOSING);
    let is_quoting = clause.words().iter().filter(|word| word.is('「') || word.is('"')).count() >= 2;
    let spells_out = clause.from(verb.words().end).position(|word| word.is(':') || word.is('(')).is_some();
    let is_enumerating = clause.position(|word| word.is(',') || word.is('、')).is_some()
        && clause.has(lists::AMONG)
        && !clause.has(lists::BY);
    chooses && (clause.has(lists::CHOICE) || is_enumerating || is_quoting || spells_out || task.introduces())
}

/// There is no end to the ways of describing a form, so a further sentence counts as one unless it is plainly about
/// something else: the role, the input, the reader of the result, or how to go about the work.
fn may_shape_answer(said: Said) -> bool {
    let (sentence, clause) = (said.sentence, said.clause());
    if clause.ends_with(':') && said.message.as_str()[sentence.span.end..].trim_start().starts_with('_') {
        return true;
    }
    if names_consumer(clause)
        || clause.has(lists::CONDUCT)
        || clause.has_at(clause.start, missing_goal::PERSONA)
        || sentence.negative
    {
        return false;
    }
    match sentence.mood {
        Mood::Command => {
            data_verb(said, false).is_none() && !sentence.verb.is_some_and(|verb| clause.has_at(verb, lists::READING))
        }
        Mood::Requirement => true,
        Mood::Practice => clause.is_japanese() && clause.has(lists::WRITING) && !clause.has(wording::INPUT),
        Mood::Statement | Mood::Question => {
            let is_pattern = clause.position(|word| word.is('=') || word.is('|') || word.is('→')).is_some();
            let is_clipped = match clause.is_japanese() {
                true => !clause.has(grammar::STATING_ENDING) && !clause.has(lists::PAST),
                false => !clause.has_at(clause.start, lists::SUBJECT) && !clause.has(grammar::FINITE),
            };
            let is_label = clause.ends_with(':') || clause.words().iter().any(|word| word.quoted && word.is('{'));
            !clause.has(wording::INPUT)
                && (is_pattern || is_clipped && !is_label && !said.is_only_values() || clause.has(lists::OUTPUT))
        }
    }
}

fn gives_form(said: Said) -> bool {
    let (sentence, clause) = (said.sentence, said.clause());
    match sentence.voice {
        Voice::Example | Voice::BadExample => true,
        Voice::Data => said.next().is_none() && clause.ends_with(':'),
        Voice::Author => {
            let is_about_input =
                sentence.mood != Mood::Command && clause.has(wording::INPUT) && !clause.has(lists::OUTPUT)
                    || sentence.mood == Mood::Statement
                        && clause.has(lists::STORED)
                        && !clause.has_any(&[lists::OUTPUT, lists::CONSUMER]);
            let names_form = clause.with_quoted().all(lists::FORM).any(|cue| {
                let is_variable = cue
                    .words()
                    .start
                    .checked_sub(1)
                    .is_some_and(|before| ['{', '<', '/'].iter().any(|&c| clause.is(before, c)));
                !is_variable && !clause.overlaps(cue, lists::NOT_FORM) && !is_source(said, cue)
            });
            let is_cue = said.next().is_none() && clause.ends_with(':') && !sentence.is_instruction();
            let dictates = sentence.is_instruction() && clause.has(lists::ANSWERING);
            names_form && !is_about_input
                || is_cue
                || dictates
                || clause.has(lists::CONVERSATION)
                || said.block().kind == BlockKind::TableRow
        }
    }
}

/// "From the CSV" and "JSONから" name the input's form.
fn is_source(said: Said, form: Cue) -> bool {
    let clause = said.clause();
    clause.ending_before(form.words().start, lists::SOURCE).is_some()
        || clause.has_at(form.words().end, lists::SOURCE_AFTER)
}

/// Whether a sample of the answer, or a variable that describes it, stands in the message.
fn shows_form(message: &Message) -> bool {
    let (layout, text) = (&message.document.layout, message.as_str());
    let holds_variable = |span: Span| {
        let variables = &message.template.variables;
        let next = variables.get(variables.partition_point(|variable| variable.span.start < span.start));
        next.is_some_and(|variable| span.contains(variable.span))
    };
    let mut samples = layout.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Code | BlockKind::Fence(_)));
    let mut names = message.template.variables.iter().map(|variable| variable.span.of(text));
    samples.any(|block| !holds_variable(block.span))
        || names.any(|name| {
            ["format", "schema", "example", "instruction", "categor", "label"].iter().any(|part| name.contains(part))
        })
}
