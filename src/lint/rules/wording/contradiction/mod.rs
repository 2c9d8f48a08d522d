//! Two instructions in one scope that cannot both be met.

mod choices;
mod claim;
mod polarity;
mod sizes;

use rustc_hash::FxHashSet;

use super::pairs::{Instruction, MOST_FINDINGS};
use super::said;
use crate::lexicon::lists::contradiction as lists;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Role;

/// Two instructions, and what they disagree on.
struct Conflict<'a> {
    pair: [Instruction<'a>; 2],
    matter: &'static str,
}

pub fn check(context: &Context) -> Vec<Defect> {
    let messages = &context.prompt.messages;
    // After the model's first turn, a user may well ask for something else.
    let opening = messages.iter().take_while(|message| message.role != Role::Assistant);
    let instructions: Vec<_> = opening.flat_map(Instruction::all_of).filter(|&it| is_firm(it)).collect();
    if instructions.len() < 2 {
        return Vec::new();
    }
    let is_short = said::is_short(context.prompt);
    let mut conflicts = claim::conflicts(&instructions, is_short);
    conflicts.extend(polarity::conflicts(&instructions, is_short));
    let mut reported = FxHashSet::default();
    let describe = |Conflict { mut pair, matter }: Conflict| {
        pair.sort_by_key(|it| it.said.place());
        let [first, second] = pair.map(|it| it.said);
        reported.insert(second.place()).then(|| {
            Defect::new(format!("\"{}\" and \"{}\" {matter}", first.quote(context), second.quote(context)))
                .at(second.place(), "this")
                .at(first.place(), "cannot be met together with this")
        })
    };
    conflicts.into_iter().filter_map(describe).take(MOST_FINDINGS).collect()
}

/// A preference, a default or an exception gives way to another instruction.
fn is_firm(instruction: Instruction) -> bool {
    let next = instruction.said.next();
    !instruction.said.clause().has(lists::YIELDING) && !next.is_some_and(|next| next.clause().has(lists::OVERRIDING))
}
