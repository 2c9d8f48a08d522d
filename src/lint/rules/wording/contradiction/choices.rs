//! Properties of which an answer has one value: its language, format, register and so on.

use std::ops::Range;

use smallvec::SmallVec;

use super::claim::{Stated, Value};
use crate::lexicon::lists::{contradiction as lists, grammar, languages, styles};
use crate::lexicon::{Clause, Cue, List, Lists};
use crate::lint::rules::wording::pairs::Instruction;
use crate::prompt::document::prose::Mood;

const VALUES: Lists = styles::ALL.and(&languages::ALL);
/// An answer is in at most one of these.
const DATA_FORMATS: [List; 4] = [styles::JSON, styles::YAML, styles::XML, styles::CSV];
const TEXT_FORMATS: [List; 7] = [
    styles::HTML,
    styles::MARKDOWN,
    styles::PLAIN_TEXT,
    styles::PROSE,
    styles::BULLETS,
    styles::NUMBERED,
    styles::TABLE,
];
const EXCLUSIVE_FORMATS: [(List, List); 4] = [
    (styles::PLAIN_TEXT, styles::MARKDOWN),
    (styles::PLAIN_TEXT, styles::HTML),
    (styles::PROSE, styles::BULLETS),
    (styles::PROSE, styles::NUMBERED),
];
const OPPOSITES: [(List, List, &str); 9] = [
    (styles::POLITE_FORM, styles::PLAIN_FORM, "ask for different registers"),
    (styles::POLITE_FORM, styles::CASUAL, "ask for different registers"),
    (styles::FORMAL, styles::CASUAL, "ask for different registers"),
    (styles::FIRST_PERSON, styles::THIRD_PERSON, "ask for different persons"),
    (styles::PAST_TENSE, styles::PRESENT_TENSE, "ask for different tenses"),
    (styles::ASCENDING, styles::DESCENDING, "ask for opposite orders"),
    (styles::UPPER_CASE, styles::LOWER_CASE, "ask for different letter cases"),
    (styles::BRITISH, styles::AMERICAN, "ask for different spellings"),
    (styles::SHORTEST, styles::LONGEST, "ask for opposite lengths"),
];

#[derive(Clone, Copy)]
pub struct Choice {
    list: List,
    is_banned: bool,
    /// Whether it is to be the form of the whole answer, as against something that the answer holds.
    is_whole: bool,
}

impl Choice {
    pub fn clash(self, other: Self) -> Option<&'static str> {
        let (a, b) = (self.list, other.list);
        let is_pair = |x: List, y: List| (a, b) == (x, y) || (a, b) == (y, x);
        if self.is_banned || other.is_banned {
            return (a == b && self.is_banned != other.is_banned).then_some("require and forbid the same thing");
        }
        if a == b {
            return None;
        }
        if languages::ALL.holds(a) && languages::ALL.holds(b) {
            return Some("ask for different languages");
        }
        let is_format = |list| DATA_FORMATS.contains(&list) || TEXT_FORMATS.contains(&list);
        let are_whole = self.is_whole && other.is_whole && is_format(a) && is_format(b);
        let has_data = DATA_FORMATS.contains(&a) || DATA_FORMATS.contains(&b);
        let is_table_and_text = [styles::PROSE, styles::BULLETS].iter().any(|&text| is_pair(styles::TABLE, text));
        let is_wrapper = is_pair(styles::CSV, styles::PLAIN_TEXT);
        if are_whole && (has_data && !is_wrapper || is_table_and_text || is_pair(styles::HTML, styles::MARKDOWN))
            || EXCLUSIVE_FORMATS.iter().any(|&(x, y)| is_pair(x, y)) && (self.is_whole || other.is_whole)
        {
            return Some("ask for different formats");
        }
        OPPOSITES.iter().find(|&&(x, y, _)| is_pair(x, y)).map(|opposite| opposite.2)
    }
}

pub fn read(instruction: Instruction, stated: &mut Stated) {
    let clause = instruction.said.clause();
    if !clause.may_have(&VALUES) {
        return;
    }
    let has_size = !stated.values.is_empty();
    let mut wanted = SmallVec::<[List; 4]>::new();
    for cue in clause.with_quoted().among(&VALUES).filter(|&cue| names_value(clause, cue)) {
        let Range { start, end } = cue.words();
        let is_marked = clause.ending_before(start, lists::IN).is_some()
            || clause.has_at(end, lists::IN_AFTER)
            || clause.is_japanese() && clause.has_at(end - 1, lists::IN_AFTER);
        let is_banned = is_banned(instruction, clause, cue);
        let is_modifier = clause.among_at(end + usize::from(clause.is(end, 'の')), &styles::ALL).next().is_some();
        // "You write Markdown scripts" names a trade, and no form of the answer.
        let is_trade = instruction.said.sentence.mood == Mood::Practice && !clause.is_japanese();
        let is_source = clause.ending_before(start, lists::SOURCE).is_some() || clause.has_at(end, lists::SOURCE_AFTER);
        if !is_marked && (has_size || is_source || is_trade || languages::ALL.holds(cue.list))
            || is_banned && is_modifier
        {
            continue;
        }
        let is_whole =
            is_marked || clause.has(lists::ONLY) || DATA_FORMATS.contains(&cue.list) || cue.list == styles::PLAIN_TEXT;
        stated.values.push(Value::Choice(Choice { list: cue.list, is_banned, is_whole }));
        stated.words.push(start - usize::from(clause.is(start.wrapping_sub(1), '「'))..end);
        if !is_banned && !wanted.contains(&cue.list) {
            wanted.push(cue.list);
        }
    }
    let languages = clause.among(&languages::ALL).count();
    let offers_choice = wanted.len() > 1 && clause.has(lists::EITHER);
    let names_both = OPPOSITES.iter().any(|(one, other, _)| wanted.contains(one) && wanted.contains(other));
    let bans_the_rest = instruction.ask.negative && clause.has(lists::OTHER_THAN);
    if languages > 1 + usize::from(clause.has(lists::REJECTING) || clause.has(lists::REJECTED_AFTER))
        || offers_choice
        || names_both
        || bans_the_rest
    {
        stated.values.clear();
    }
}

/// Japanese writers put the name of a register in brackets, and mean it all the same.
fn names_value(clause: Clause, cue: Cue) -> bool {
    let is_quoted = clause.word(cue.words().start).is_some_and(|word| word.quoted);
    !is_quoted || [styles::POLITE_FORM, styles::PLAIN_FORM].contains(&cue.list)
}

fn is_banned(instruction: Instruction, clause: Clause, cue: Cue) -> bool {
    if clause.is_japanese() {
        let is_rejected = clause.from(cue.words().end).before(cue.words().end + 7).has(lists::REJECTED_AFTER);
        return is_rejected || instruction.ask.negative;
    }
    let after_verb = instruction.said.sentence.verb.map_or(clause.start + 1, |verb| verb + 1);
    let mut rejections = clause.from(after_verb).before(cue.words().start).all(lists::REJECTING);
    instruction.ask.negative || rejections.any(|it| clause.ending_before(it.words().start, grammar::FINITE).is_none())
}
