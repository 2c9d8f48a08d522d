use indexmap::IndexMap;

use super::names::Name;
use super::{Use, defect_of, look_alikes, one_per_name, variables};
use crate::lint::Severity;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::template::{Engine, Variable};
use crate::prompt::{Message, Problem};

pub fn check(context: &Context) -> Vec<Defect> {
    let mut defects = errors(context);
    defects.extend(never_filled(context));
    defects.extend(stray_dollars(context));
    defects
}

/// Errors of one kind are one finding: a JSON example can have many braces to escape.
fn errors(context: &Context) -> Vec<Defect> {
    let mut by_kind = IndexMap::<(&str, bool), Vec<(&Message, &Problem)>>::new();
    for message in &context.prompt.messages {
        let template = &message.template;
        let errors = template.errors.iter().map(|error| (error, !template.guessed));
        for (problem, is_sure) in errors.chain(template.doubts.iter().map(|doubt| (doubt, false))) {
            by_kind.entry((&problem.message, is_sure)).or_default().push((message, problem));
        }
    }
    let defects = by_kind.into_iter().filter_map(|((_, is_sure), problems)| {
        let (message, first) = problems.first()?;
        let quote = context.quote(message, first.span);
        let defect = defect_of(first, if quote.is_empty() { "the role's marker" } else { &quote });
        let defect = problems.iter().fold(defect, |defect, (message, it)| defect.at(message.locate(it.span), ""));
        Some(defect.severity(severity(is_sure)))
    });
    defects.collect()
}

fn never_filled(context: &Context) -> Vec<Defect> {
    let uses = look_alikes::find(context).into_iter().map(|it| (it.name, it.place, it.is_sure));
    one_per_name(uses, "no value goes here", |name, first, is_sure| {
        let template = &first.message.template;
        let help = format!("Here a variable is written `{}`.", template.engine.spell(name));
        let defect = Defect::new(format!("`{}` is never filled in with a value", first.quote(context)));
        defect.help(help).severity(severity(is_sure && !template.guessed))
    })
}

/// `${document}` where Python fills in `{document}`. Before an amount, the sign is meant.
fn stray_dollars(context: &Context) -> Vec<Defect> {
    let is_stray = |(message, variable): &(&Message, &Variable)| {
        let text = message.as_str();
        matches!(message.template.engine, Engine::FormatString | Engine::Interpolation)
            && !message.template.guessed
            && text[..variable.span.start].ends_with('$')
            && !text[variable.span.end..].starts_with('$')
            && Name::of(&variable.path).content().is_some()
    };
    let uses =
        variables(context.prompt).filter(is_stray).map(|(message, it)| (&*it.path, Use { message, span: it.span }, ()));
    one_per_name(uses, "after a `$`", |_, first, ()| {
        let defect =
            Defect::new(format!("The `$` before `{}` is no syntax here, so it is sent too", first.quote(context)));
        defect.help("Remove the `$`.").severity(Severity::Warning)
    })
}

fn severity(is_sure: bool) -> Severity {
    if is_sure { Severity::Critical } else { Severity::Warning }
}
