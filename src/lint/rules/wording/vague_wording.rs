//! An instruction that hinges on a word with nothing to act on.

use super::is_in_full_view;
use super::said::{self, Said};
use crate::lexicon::lists::{grammar, vague_wording as lists, wording};
use crate::lexicon::{Class, Clause, Cue, Lists, Word};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Kind;

/// How many other words a main clause can have and still hinge on the vague phrase. A hedge such as "as needed" is
/// the weakest sign, so it must be nearly all that the clause says.
const MOST_WORDS: usize = 9;
const MOST_WORDS_BESIDE_HEDGE: usize = 5;
const MOST_WORDS_IN_LONG_PROMPT: usize = 4;
const SIGNS: Lists = Lists::of(&[lists::EMPTY, lists::MANNER, lists::QUALITY, lists::OCCASION]);

pub fn check(context: &Context) -> Vec<Defect> {
    let is_terse = context.prompt.kind == Kind::Task && is_in_full_view(context);
    let instructions = said::authored_with(context.prompt, &SIGNS).filter(|said| said.sentence.is_instruction());
    let vague = instructions.filter_map(|said| {
        let cue = hinge(said, is_terse)?;
        (!is_explained(said, cue)).then(|| said.phrase(cue))
    });
    said::one_finding(context, &vague.collect::<Vec<_>>(), "by what measure?", |phrase| {
        format!("\"{phrase}\" leaves the model to guess what is wanted")
    })
}

/// The vague phrase that the instruction depends on.
fn hinge(said: Said, is_terse: bool) -> Option<Cue> {
    let clause = said.clause();
    let first = |list| {
        let cue = clause.all(list).take(4).find(|&cue| !clause.overlaps(cue, lists::FIXED_TERM))?;
        clause.at(cue.words().start, list)
    };
    let empty = first(lists::EMPTY).filter(|_| !said.sentence.negative);
    if !is_terse {
        // In a checklist, "Escalate if needed" names a duty that the other items fill in.
        let is_duty = |cue| said.block().item.is_some() && clause.overlaps(cue, lists::OCCASION);
        return empty.filter(|&cue| other_words(said, cue) <= MOST_WORDS_IN_LONG_PROMPT && !is_duty(cue));
    }
    let is_judged = clause.has(lists::CHECKING);
    let manner = || first(lists::MANNER).filter(|_| !said.sentence.negative);
    let quality = || first(lists::QUALITY).filter(|&cue| !is_matched_to_input(clause, cue));
    let measure = || manner().or_else(quality).filter(|&cue| !is_judged && other_words(said, cue) <= MOST_WORDS);
    let hedge = || first(lists::OCCASION).filter(|&cue| other_words(said, cue) <= MOST_WORDS_BESIDE_HEDGE);
    empty.or_else(|| measure().or_else(hedge).filter(|_| !clause.has(lists::HARMLESS)))
}

/// "Pick a suitable title for the story" is the task itself, and the input is its measure.
fn is_matched_to_input(clause: Clause, cue: Cue) -> bool {
    clause.has(lists::CHOOSING) && clause.overlaps(cue, lists::FITTING)
}

fn other_words(said: Said, cue: Cue) -> usize {
    let main = said.clause().from(said.sentence.main.min(cue.words().start));
    said::length(main.before(cue.words().start)) + said::length(main.from(cue.words().end))
}

/// Whether the sentence, or one beside it, says what the phrase means.
fn is_explained(said: Said, cue: Cue) -> bool {
    let clause = said.clause();
    let main = clause.from(said.sentence.main.min(cue.words().start));
    let after = clause.from(cue.words().end);
    let spells_out = after.position(|word| [':', '(', '—', '–', ';'].iter().any(|&mark| word.is(mark))).is_some();
    let defines = |other: Said| {
        let clause = other.clause();
        clause.has(lists::DEFINING) || repeats(clause.with_quoted(), said, cue) && !other.sentence.is_instruction()
    };
    let gives_cases = |next: Said| {
        let clause = next.clause();
        let has_case = is_case(next) || clause.has(lists::THRESHOLD);
        has_case && !clause.has_any(&[lists::EMPTY, lists::MANNER, lists::OCCASION]) && shares_subject(said, next)
    };
    spells_out
        || clause.has_any(&[lists::STANDARD, lists::DEFINING, lists::ABOUT_WORDS])
        || main.has_number()
        || after.has(lists::THRESHOLD)
        || after.has(grammar::CONDITION) && !clause.overlaps(cue, grammar::CONDITION) && cue.list == lists::OCCASION
        || said.introduces()
        || std::iter::successors(said.next(), |next| next.next()).take(3).any(defines)
        || said.previous().is_some_and(|previous| defines(previous) || maps_cases(previous, said, cue))
        || said.next().is_some_and(gives_cases)
}

/// Whether the other sentence has the vague word too, as a definition of it would.
fn repeats(other: Clause, said: Said, cue: Cue) -> bool {
    let own = &said.prose().words[cue.words()];
    other.words().windows(own.len()).any(|run| run.iter().zip(own).all(|(a, b)| a.key == b.key))
}

/// "Accordingly" is clear after a sentence or a list that says what follows from what.
fn maps_cases(previous: Said, said: Said, cue: Cue) -> bool {
    let is_list = previous.sentence.block != said.sentence.block
        && previous.block().item.is_some()
        && said.block().item.is_none();
    said.clause().overlaps(cue, lists::BACKWARD)
        && (is_list || previous.sentence.condition.is_some() || previous.clause().has_number())
}

fn is_case(said: Said) -> bool {
    let clause = said.clause();
    said.sentence.condition.is_some() || clause.has_at(clause.start, wording::NARROWING)
}

/// Whether the next sentence goes on about the same matter, or is one of several cases.
fn shares_subject(said: Said, next: Said) -> bool {
    let is_telling = |word: &&Word| word.class == Class::Kanji || word.class == Class::Latin && word.span().len() > 4;
    let (own, others) = (said.clause(), next.clause());
    let mut telling = own.from(said.sentence.main).words().iter().take(4 * MOST_WORDS).filter(is_telling);
    telling.any(|word| others.words().iter().any(|other| other.key == word.key))
        || next.next().is_some_and(is_case)
        || others.has(lists::THRESHOLD)
        || others.position(|word| word.is(';')).is_some()
}
