//! Finds what limits a sentence: a clause of its own, a list's lead, a heading or a template branch.

use super::{Mood, Prose, Sentence};
use crate::lexicon::lists::grammar;
use crate::lexicon::{Class, Clause};
use crate::prompt::document::layout::{BlockKind, Layout, List, SectionKind};
use crate::text::Span;

pub fn own(clause: Clause) -> Option<Span> {
    let cue = clause.all(grammar::CONDITION).find(|&cue| !clause.overlaps(cue, grammar::NOT_CONDITION))?;
    let first = cue.words().start;
    if clause.word(first)?.class != Class::Latin {
        return Some(clause.before(cue.words().end).span());
    }
    let rest = clause.from(first);
    Some(rest.before(rest.position(|word| word.is(',') || word.is(':')).unwrap_or(rest.end)).span())
}

/// What a lead or a heading passes on to the sentences below it.
#[derive(Clone, Copy, Default)]
struct Frame {
    condition: Option<Span>,
    forbids: bool,
}

impl Frame {
    fn under(self, prose: &Prose, lead: Option<&Sentence>) -> Self {
        let Some(lead) = lead else { return self };
        let clause = prose.clause(lead);
        let is_open_ban = lead.negative && lead.mood == Mood::Command && clause.len() <= 6;
        let is_unfinished = !clause.is_closed();
        let forbids = clause.has(grammar::BANS) || is_open_ban && is_unfinished && clause.has(grammar::OPEN_BAN);
        Self { condition: lead.condition.or(self.condition), forbids }
    }
}

pub fn inherit(prose: &mut Prose, layout: &Layout) {
    let mut sections: Vec<Frame> = Vec::with_capacity(layout.sections.len());
    for section in &layout.sections {
        let outer = section.parent.and_then(|parent| sections.get(parent)).copied().unwrap_or_default();
        sections.push(match section.kind {
            SectionKind::Branch => Frame { condition: Some(section.title), ..outer },
            SectionKind::Element => outer,
            SectionKind::Heading { .. } => outer.under(prose, prose.first_within(section.title)),
        });
    }
    let lists: Vec<Frame> = layout.lists.iter().map(|list| of_list(prose, layout, list)).collect();
    for (index, block) in layout.blocks.iter().enumerate() {
        let section = block.section.and_then(|section| sections.get(section)).copied().unwrap_or_default();
        let list = block.item.and_then(|(list, _)| lists.get(list));
        let range = prose.sentence_range(index);
        for sentence in &mut prose.sentences[range] {
            sentence.condition = sentence.condition.or(list.and_then(|list| list.condition)).or(section.condition);
            sentence.negative |= list.is_some_and(|list| list.forbids || section.forbids);
        }
    }
}

fn of_list(prose: &Prose, layout: &Layout, list: &List) -> Frame {
    let lead = list.lead.filter(|&lead| layout.blocks[lead].kind != BlockKind::Heading);
    let introduces = |lead: &&Sentence| {
        let clause = prose.clause(lead);
        list.parent.is_some() || !clause.is_closed() || clause.ends_with('。') && clause.has(grammar::FORWARD)
    };
    Frame::default().under(prose, lead.and_then(|lead| prose.sentences_of(lead).last()).filter(introduces))
}
