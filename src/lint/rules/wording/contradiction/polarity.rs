//! One instruction requires what another forbids.

use smallvec::SmallVec;

use super::Conflict;
use crate::lexicon::Class;
use crate::lexicon::lists::{contradiction as lists, grammar, synonyms};
use crate::lint::rules::wording::pairs::{Instruction, Recent};
use crate::prompt::document::asks::Term;
use crate::prompt::document::prose::Mood;

const MATTER: &str = "require and forbid the same thing";

/// How many English words, or twice as many Japanese characters, an instruction may add to what another forbids.
const MOST_EXTRA_TERMS: usize = 4;

pub fn conflicts<'a>(instructions: &[Instruction<'a>], is_short: bool) -> Vec<Conflict<'a>> {
    let mut bans = Recent::with_capacity(0);
    for &ban in instructions.iter().filter(|it| it.ask.negative && it.ask.gist != 0) {
        bans.add(ban.ask.gist, ban);
    }
    let mut conflicts = Vec::new();
    for &demand in instructions.iter().filter(|it| !it.ask.negative) {
        let same = bans.under(demand.ask.gist).iter().find(|&&ban| is_opposite(ban, demand, is_short));
        // A short prompt has few enough pairs to look at each more closely.
        let wider =
            || instructions.iter().find(|&&ban| banned_from(ban).is_some_and(|start| covers(ban, start, demand)));
        let ban = same.or_else(|| if is_short { wider() } else { None });
        conflicts.extend(ban.map(|&ban| Conflict { pair: [ban, demand], matter: MATTER }));
    }
    conflicts
}

fn is_opposite(ban: Instruction, demand: Instruction, is_short: bool) -> bool {
    let banning = ban.said.clause();
    let is_plain = || {
        let is_labelled = banning.position(|word| word.is(':')).is_some();
        ban.is_worded_like(demand) && !is_labelled && !banning.has(lists::POINTING) && says_no(ban)
    };
    are_comparable(ban, demand, is_short) && ban.points_like(demand) && (is_short || is_plain())
}

fn are_comparable(ban: Instruction, demand: Instruction, is_short: bool) -> bool {
    ban.shares_scope(demand, is_short)
        && ban.is_for_same_party(demand)
        && !(ban.ask.negative && ban.said.clause().has_any(&[lists::ONLY, lists::OTHER_THAN]))
        && !ban.said.clause().ends_with(':')
}

/// Whether the sentence forbids in its own words, and not by the list that it stands in.
fn says_no(ban: Instruction) -> bool {
    ban.said.clause().has_any(&[grammar::NEGATOR, grammar::DENIAL, grammar::NEGATING, grammar::FORBIDDING_ENDING])
}

/// The word from which an instruction names what it forbids: all of a ban, or the end of "Give the label, with no
/// explanation".
fn banned_from(it: Instruction) -> Option<usize> {
    let clause = it.said.clause();
    if it.ask.negative {
        return Some(clause.start);
    }
    let start = clause.first(lists::WITHOUT)?.words().end;
    let is_whole_answer = clause.before(start).has_any(&[lists::ONLY, lists::ANSWER]);
    (is_whole_answer && it.full_terms().filter(|term| term.word < start).count() <= 3).then_some(start)
}

/// Whether the ban is on a whole kind of thing, and the demand is for one of that kind: "Never ask questions" and
/// "End every message with a follow-up question".
fn covers(ban: Instruction, start: usize, demand: Instruction) -> bool {
    let is_plain = |it: Instruction| {
        let clause = it.said.clause();
        it.said.sentence.condition.is_none() && !clause.has_at(clause.start, lists::FOR_SOME)
    };
    if !is_plain(ban)
        || !is_plain(demand)
        || ban.said.clause().has(lists::STAGED)
        || !are_comparable(ban, demand, true)
        || demand.has_term(synonyms::NOT.key())
    {
        return false;
    }
    let banning = ban.said.clause();
    let is_framing = |term: &&Term| {
        banning.has_at(term.word, lists::VOICING)
            || banning.all(lists::NEUTRAL_IN_BAN).any(|cue| cue.words().contains(&term.word))
    };
    let banned: SmallVec<[&Term; 4]> =
        ban.full_terms().filter(|term| term.word >= start && !is_framing(term)).collect();
    // Keeping a thing from the reader does not forbid doing it.
    let voices_it = || demand.said.clause().has(lists::VOICING) || demand.has_term(synonyms::EXPLAIN.key());
    if ban.has_term(synonyms::REVEAL.key()) && !voices_it() {
        return false;
    }
    let is_wanted = |group: &[&Term]| {
        let wanted = |banned: &&Term| demand.full_terms().find(|term| term.key == banned.key);
        group.iter().map(wanted).collect::<Option<SmallVec<[_; 4]>>>().is_some_and(|found| is_object(demand, &found))
    };
    if banned.first().is_some_and(|term| ban.said.sentence.verb == Some(term.word)) {
        return is_wanted(&banned);
    }
    banned.chunk_by(|a, b| !banning.from(a.word + 1).before(b.word).has(lists::OR)).any(is_wanted)
}

/// Whether these terms are what the instruction has the model do or produce, and not a mere mention.
fn is_object(demand: Instruction, found: &[&Term]) -> bool {
    let (clause, sentence) = (demand.said.clause(), demand.said.sentence);
    let words = || found.iter().map(|term| term.word);
    let (Some(first), Some(last)) = (words().min(), words().max()) else { return false };
    let is_term = |word: usize| demand.full_terms().any(|term| term.word == word);
    let is_unbroken = demand.full_terms().filter(|term| (first..=last).contains(&term.word)).count() == found.len();
    let extra = demand.full_terms().count().saturating_sub(found.len());
    if clause.is_japanese() {
        let is_compound = is_term(last + 1) && clause.word(last + 1).is_some_and(|word| word.class == Class::Kanji);
        let is_produced =
            clause.from(last + 1).has(lists::VOICING) || demand.full_terms().all(|term| term.word <= last);
        return extra <= 2 * MOST_EXTRA_TERMS
            && is_unbroken
            && is_produced
            && !is_compound
            && !clause.has(lists::NARROWED);
    }
    let is_general = clause.has(lists::UNIVERSAL) || sentence.mood != Mood::Practice && sentence.main == clause.start;
    let is_head = !is_term(last + 1)
        || clause.has_at(last + 1, lists::SAME_KIND)
        || clause.has_at(last + 1, grammar::PREPOSITION);
    let Some(verb) = sentence.verb else {
        return extra <= 1 && clause.has_at(last + 1, grammar::VERDICT);
    };
    let is_reached = clause.has_at(verb, lists::VOICING) && !clause.from(verb + 1).before(first).has(lists::ASIDE_FROM);
    extra <= MOST_EXTRA_TERMS && is_general && (verb == first || is_unbroken && is_head && is_reached)
}
