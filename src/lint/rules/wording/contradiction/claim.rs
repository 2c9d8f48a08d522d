//! What an instruction fixes about the answer, and which two of those clash.

use std::ops::Range;

use smallvec::SmallVec;

use super::Conflict;
use super::choices::{self, Choice};
use super::sizes::{self, Size};
use crate::lexicon::lists::{contradiction as lists, grammar, wording};
use crate::lint::rules::wording::pairs::{Instruction, Recent};
use crate::prompt::document::asks::Term;

/// The key of every claim about the whole answer.
const WHOLE: u64 = 0;

#[derive(Clone, Copy)]
pub enum Value {
    Choice(Choice),
    Size(Size),
}

/// The values that one instruction fixes, and the words that state them.
#[derive(Default)]
pub struct Stated {
    pub values: SmallVec<[Value; 2]>,
    pub words: SmallVec<[Range<usize>; 4]>,
}

struct Claim<'a> {
    instruction: Instruction<'a>,
    value: Value,
    /// What it is about, within the whole answer: "summary" in "The summary must be in French".
    subject: SmallVec<[u64; 4]>,
}

pub fn conflicts<'a>(instructions: &[Instruction<'a>], is_short: bool) -> Vec<Conflict<'a>> {
    let task = instructions.iter().find(|it| !it.ask.negative).map_or(&[][..], |task| task.terms);
    let (mut earlier, mut conflicts) = (Recent::<Claim>::with_capacity(0), Vec::new());
    for &instruction in instructions.iter().filter(|it| it.said.sentence.condition.is_none()) {
        let clause = instruction.said.clause();
        let mut stated = Stated::default();
        sizes::read(instruction, &mut stated);
        choices::read(instruction, &mut stated);
        if stated.values.is_empty() || clause.has(lists::STAGED) {
            continue;
        }
        let subject = subject_of(instruction, &stated, is_short);
        let names_task = |term: &&Term| task.iter().any(|other| other.key == term.key);
        let is_part = |term: &&Term| clause.has_at(term.word, wording::PART);
        let is_whole = subject.is_empty() || is_short && subject.iter().all(names_task) && !subject.iter().any(is_part);
        let about = if is_whole { WHOLE } else { Term::sum(subject.iter().copied()) };
        let subject: SmallVec<_> = subject.iter().map(|term| term.key).collect();
        for value in stated.values {
            let claim = Claim { instruction, value, subject: subject.clone() };
            let key = about.wrapping_add(u64::from(matches!(value, Value::Size(_))));
            conflicts.extend(earlier.under(key).iter().find_map(|other| clash(other, &claim, is_short)));
            earlier.add(key, claim);
        }
    }
    conflicts
}

/// The terms that are left once the values and the words around them are taken out.
fn subject_of<'a>(instruction: Instruction<'a>, stated: &Stated, is_short: bool) -> SmallVec<[&'a Term; 4]> {
    let clause = instruction.said.clause();
    let last = stated.words.iter().map(|words| words.end).max().unwrap_or(clause.end);
    // In a short English prompt, what follows the value after a comma or an "and" adds to it and does not narrow it.

    let tail = clause
        .from(last)
        .first(lists::TAIL)
        .filter(|_| is_short && !clause.is_japanese())
        .map_or(clause.end, |cue| cue.words().start);
    let is_left = |term: &&Term| {
        let is_auxiliary =
            instruction.said.sentence.verb == Some(term.word) && clause.has_at(term.word, grammar::FINITE);
        term.word < tail
            && !stated.words.iter().any(|words| words.contains(&term.word))
            && !clause.all(lists::NEUTRAL).any(|cue| cue.words().contains(&term.word))
            && !is_auxiliary
    };
    instruction.full_terms().filter(is_left).collect()
}

fn clash<'a>(first: &Claim<'a>, second: &Claim<'a>, is_short: bool) -> Option<Conflict<'a>> {
    let pair = [first.instruction, second.instruction];
    let is_within = |a: &Claim, b: &Claim| a.subject.iter().all(|key| b.subject.contains(key));
    let is_comparable = !std::ptr::eq(pair[0].ask, pair[1].ask)
        && pair[0].shares_scope(pair[1], is_short)
        && (is_within(first, second) || is_within(second, first))
        && (is_short || pair.iter().all(|it| speaks_of_the_answer(*it)));
    let matter = match (first.value, second.value) {
        (Value::Choice(a), Value::Choice(b)) => a.clash(b),
        (Value::Size(a), Value::Size(b)) => a.clash(b),
        _ => None,
    };
    matter.filter(|_| is_comparable).map(|matter| Conflict { pair, matter })
}

/// A long prompt asks for many things, so there "it" or a bare "use" may be about any of them.
fn speaks_of_the_answer(instruction: Instruction) -> bool {
    let clause = instruction.said.clause();
    !clause.has(lists::POINTING) && clause.has_any(&[lists::ANSWER, lists::UNIVERSAL])
}
