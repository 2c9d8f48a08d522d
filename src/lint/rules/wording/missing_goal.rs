//! No task is stated.

use super::is_in_full_view;
use super::said::{self, Said};
use crate::lexicon::lists::{grammar, missing_goal as lists, verbs};
use crate::lexicon::{Class, Clause, Passage};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::layout::{BlockKind, SectionKind};
use crate::prompt::document::prose::{Mood, Voice};
use crate::prompt::{Message, Prompt, Role};
use crate::text::Span;

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    if context.file.text.trim().is_empty() {
        return vec![Defect::new("The prompt is empty").at(Span::default(), "no task").subject("")];
    }
    if !is_in_full_view(context) || prompt.output.declared || !said::is_all_readable(prompt) {
        return Vec::new();
    }
    if said::all(prompt).any(sets_task)
        || prompt.messages.iter().any(leaves_task_open)
        || !is_a_brief(prompt)
        || is_a_piece(prompt)
    {
        return Vec::new();
    }
    let Some(first) = said::authored(prompt).next() else { return Vec::new() };
    let defect = Defect::new("The prompt never says what the model is to do");
    vec![defect.at(first.place(), "no task follows").subject("")]
}

/// Whether the text reads as a whole prompt. A line or two of persona is a system line that waits for a user's task.
fn is_a_brief(prompt: &Prompt) -> bool {
    let is_full = |said: &Said| {
        let is_rule = said.block().item.is_some() && (said.sentence.is_instruction() || said.clause().is_japanese());
        let is_jotted = said.text().starts_with(|c: char| c.is_ascii_lowercase());
        said.clause().len() > 2 && (said.clause().is_closed() || is_rule) && !is_jotted
    };
    let has_data =
        |message: &Message| !message.document.layout.tags.is_empty() && !message.template.variables.is_empty();
    let fewest = match &prompt.messages {
        messages if messages.iter().any(has_data) => 1,
        messages if messages.iter().all(|message| message.role == Role::System) => 4,
        _ if said::all(prompt)
            .any(|said| said.block().kind == BlockKind::Heading && said.clause().has(lists::BACKGROUND)) =>
        {
            2
        }
        _ => 3,
    };
    let is_picture = |said: Said| said.clause().has(lists::PICTURE) && !said.clause().has(lists::PERSONA);
    let has_verb = |said: Said| {
        said.sentence.mood != Mood::Statement
            || said.clause().has_any(&[grammar::FINITE, grammar::STATING_ENDING, lists::PERSONA, lists::BACKGROUND])
    };
    said::authored(prompt).filter(is_full).count() >= fewest
        && said::authored(prompt).any(has_verb)
        && !said::authored(prompt).any(is_picture)
}

/// A scene for an image model opens with "A …". One of a file's many strings, or a reference card with labels in bold,
/// is seldom a prompt unless it gives the model a role.
fn is_a_piece(prompt: &Prompt) -> bool {
    let has_role = said::all(prompt).any(|said| said.clause().has_any(&[lists::PERSONA, lists::BACKGROUND]));
    let opens_scene = said::all(prompt)
        .next()
        .is_some_and(|first| first.clause().has_at(first.sentence.words.start, lists::INDEFINITE));
    let is_card = said::all(prompt).filter(|said| said.text().contains(":**")).count() > 1;
    !has_role && (opens_scene || is_card || prompt.name.is_some())
}

fn sets_task(said: Said) -> bool {
    let (sentence, clause) = (said.sentence, said.clause());
    match sentence.voice {
        Voice::Example | Voice::BadExample => return true,
        Voice::Data if is_in_tags(said.message, sentence.span.start) => return false,
        Voice::Data | Voice::Author => {}
    }
    if said.block().kind == BlockKind::Heading {
        return clause.has(lists::TASK_TITLE)
            || sentence.mood == Mood::Question
            || sentence.mood == Mood::Command && clause.len() > 2;
    }
    if !sentence.negative && (clause.has(lists::WISH) || clause.has(lists::PERSONA) && clause.has(lists::DUTY)) {
        return true;
    }
    let is_cue = said.next().is_none() && clause.ends_with(':');
    match sentence.mood {
        Mood::Question => true,
        Mood::Statement if clause.has_at(clause.start, lists::YOUR) => !clause.has(lists::TRAIT),
        Mood::Statement => is_cue || said.is_only_values() && said.text().starts_with(['"', '「', '“']),
        _ if sentence.negative => clause.has(lists::BUT),
        _ if clause.is_japanese() => {
            let is_manner = clause.has(lists::MANNER) && !clause.has(lists::WORK);
            let has_subject = clause.position(|word| word.is('は') || word.is('が')).is_some();
            let is_own_work = (clause.has(lists::WORK) || !has_subject) && !clause.has(lists::OTHERS);
            !is_manner && (sentence.mood != Mood::Practice || is_own_work)
        }
        Mood::Requirement => clause.has(lists::WORK) && !clause.has(lists::OTHERS),
        Mood::Command | Mood::Practice => sentence.verb.is_none_or(|verb| !is_only_manner(clause, verb)),
    }
}

/// "Be formal" and "Answer in English" say how, and not what.
fn is_only_manner(clause: Clause, verb: usize) -> bool {
    let rest = clause.from(verb + 1);
    let starts_act =
        |at: usize| rest.has_at(at, verbs::VERB) && rest.word(at + 1).is_some_and(|next| next.class != Class::Mark);
    clause.has_at(verb, lists::HOW) && !rest.all(lists::PURPOSE).any(|to| starts_act(to.words().end))
}

fn is_in_tags(message: &Message, offset: usize) -> bool {
    let layout = &message.document.layout;
    layout.sections_around(layout.section_at(offset)).any(|section| section.kind == SectionKind::Element)
}

/// Whether the task may arrive at run time, or stand in a fence.
fn leaves_task_open(message: &Message) -> bool {
    let mut printed = message.template.variables.iter().filter(|variable| variable.printed);
    let is_open = printed.any(|variable| {
        let name = Passage::of_parts(variable.path.split(['_', '.']));
        let words = name.words();
        let sentence = message.document.prose.sentence_at(variable.span);
        let stands_alone = sentence.is_none_or(|sentence| sentence.span == variable.span);
        let is_data = words.last().is_some_and(|word| word.is_in(lists::DATA));
        words.iter().any(|word| word.is_in(lists::REQUEST))
            || !is_in_tags(message, variable.span.start) && !is_data && (stands_alone || message.role == Role::User)
    });
    let blocks = &message.document.layout.blocks;
    is_open
        || message.role == Role::Assistant
        || blocks.iter().any(|block| matches!(block.kind, BlockKind::Code | BlockKind::Fence(_)))
}
