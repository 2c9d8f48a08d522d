//! Where an instruction applies: everywhere, or under a heading, a lead or an earlier sentence that narrows it.

use crate::lexicon::lists::{grammar, voices, wording};
use crate::lexicon::{Class, Clause, Passage};
use crate::prompt::document::layout::{BlockKind, Layout, SectionKind};
use crate::prompt::document::prose::{Prose, Sentence, label_of};

/// Each field is the offset of the nearest thing of its kind that narrows the instruction, if there is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Scope {
    /// A section about one case or part, such as "Damaged item" or "SMS", as against "Rules" or "Style".
    pub section: Option<usize>,
    /// A list's lead, a label, a template branch or an earlier sentence with a condition.
    pub lead: Option<usize>,
}

/// Follows the sentences of one text in order.
pub struct Reader<'a> {
    layout: &'a Layout,
    prose: &'a Prose,
    sections: Vec<Scope>,
    /// The lead that each block so far passes on to a list after it.
    leads: Vec<Option<usize>>,
    block: Option<usize>,
    /// What narrows the rest of the section, of the block and of the line.
    in_section: Option<usize>,
    in_block: Option<usize>,
    in_line: Option<usize>,
    /// The sentences that have asked for a new piece of writing: how many, and the last, which "it" then means.
    pieces: (usize, Option<usize>),
}

impl<'a> Reader<'a> {
    pub fn new(text: &str, layout: &'a Layout, prose: &'a Prose) -> Self {
        let mut sections: Vec<Scope> = Vec::with_capacity(layout.sections.len());
        for section in &layout.sections {
            let outer = section.parent.and_then(|parent| sections.get(parent).copied()).unwrap_or_default();
            let is_general = match section.kind {
                SectionKind::Branch => false,
                SectionKind::Heading { .. } => {
                    prose.first_within(section.title).is_none_or(|title| is_general(prose.clause(title)))
                }
                SectionKind::Element => {
                    let name = Passage::of_parts(section.title.of(text).split(['_', '-']));
                    name.words().iter().all(|word| word.is_in(wording::GENERAL))
                }
            };
            let start = Some(section.span.start);
            sections.push(match section.kind {
                SectionKind::Branch => Scope { lead: start, ..outer },
                _ if is_general || section.span.start == 0 && section.span.end + 2 >= text.len() => outer,
                _ => Scope { section: start, ..outer },
            });
        }
        let leads = vec![None; layout.blocks.len()];
        Self {
            layout,
            prose,
            sections,
            leads,
            block: None,
            in_section: None,
            in_block: None,
            in_line: None,
            pieces: (0, None),
        }
    }

    pub fn next(&mut self, sentence: &Sentence) -> Scope {
        let block = &self.layout.blocks[sentence.block];
        if self.block != Some(sentence.block) {
            if self.block.is_some_and(|last| self.layout.blocks[last].section != block.section) {
                self.in_section = None;
            }
            self.block = Some(sentence.block);
            let list = block.item.and_then(|(list, _)| self.layout.lists.get(list));
            let parent = list.and_then(|list| list.parent.and(list.items.first())).map(|item| item.span.start);
            self.in_block = parent.or_else(|| self.leads.get(list?.lead?).copied()?);
        }
        if sentence.starts_line && block.item.is_none() || sentence.span.start <= block.span.start + 2 {
            self.in_line = None;
        }
        let around = block.section.and_then(|section| self.sections.get(section).copied()).unwrap_or_default();
        let clause = self.prose.clause(sentence);
        if clause.has_at(sentence.main, wording::NEW_PIECE) {
            self.pieces = (self.pieces.0 + 1, Some(sentence.span.start));
        }
        let inherited = sentence.condition.map(|it| it.start).filter(|&start| start < sentence.span.start);
        let piece = self.pieces.1.filter(|_| self.pieces.0 > 1 && clause.has(wording::IT));
        let lead = self.in_line.max(self.in_block).max(self.in_section).max(around.lead).max(piece).max(inherited);
        if block.kind != BlockKind::Heading {
            self.note(sentence, block.item.is_some());
        }
        Scope { section: around.section, lead }
    }

    /// Takes in how the sentence narrows those after it.
    fn note(&mut self, sentence: &Sentence, in_item: bool) {
        let clause = self.prose.clause(sentence);
        let here = Some(sentence.span.start);
        let has_colon = clause.ends_with(':');
        let is_title = !in_item
            && sentence.starts_line
            && clause.len() <= 6
            && !sentence.is_instruction()
            && clause
                .word(clause.end - 1)
                .is_some_and(|last| !last.is('.') && !last.is('。') && !last.quoted && !last.is('>'));
        let is_narrow = sentence.condition.is_some()
            || clause.has_at(clause.start, wording::NARROWING)
            || label_of(clause).is_some_and(|label| !is_general(label));
        self.leads[sentence.block] = None;
        if has_colon || is_title {
            let is_plain = sentence.condition.is_none()
                && (is_general(clause) || clause.has(voices::OWN_TITLE) && clause.has(grammar::FORWARD));
            let lead = here.filter(|_| !is_plain);
            self.leads[sentence.block] = lead;
            *(if in_item { &mut self.in_block } else { &mut self.in_section }) = lead.or(self.in_block);
        } else if clause.has(wording::NEXT_PART) {
            self.in_section = here;
        } else if is_narrow || in_item {
            self.in_line = self.in_line.or(here);
        }
    }
}

/// Whether a title says only what sort of instructions follow.
fn is_general(title: Clause) -> bool {
    let mut at = title.start;
    while let Some(word) = title.word(at) {
        at = match title.at(at, wording::GENERAL) {
            Some(cue) => cue.words().end,
            None if matches!(word.class, Class::Mark | Class::Number | Class::Hiragana) && !word.quoted => at + 1,
            None => return false,
        };
    }
    true
}
