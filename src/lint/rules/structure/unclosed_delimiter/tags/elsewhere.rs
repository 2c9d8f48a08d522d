//! Where else the partner of a lone tag can be.

use super::Tags;
use crate::lint::rules::structure::{MOST_DEFECTS, branch_at, markers_within};
use crate::prompt::Kind;
use crate::prompt::document::layout::{Placement, Tag};
use crate::text::Span;

impl Tags<'_> {
    /// Whether its partner can be in a fence, a branch, another message or another piece of the prompt.
    pub(super) fn is_matched_elsewhere(&self, tag: &Tag) -> bool {
        let name = tag.name.of(self.text);
        let is_namesake = |other: &&Tag| other.partner.is_some() && other.name.of(self.text) == name;
        let is_in_branch = |tag: &Tag| branch_at(self.message, tag.span.start).is_some();
        let is_alternative = |other: &Tag| {
            other.has_slash() == tag.has_slash()
                && other.partner.is_some_and(|partner| {
                    branch_at(self.message, other.span.start) != branch_at(self.message, self.all[partner].span.start)
                })
        };
        if is_in_branch(tag) && self.all.iter().filter(is_namesake).any(is_alternative) {
            return true;
        }
        self.has_partner_out_of_sight(tag) || self.is_closed_by_code(tag)
    }

    /// Whether a later value writes the end tag, as `${closeTag("notes")}` does.
    fn is_closed_by_code(&self, tag: &Tag) -> bool {
        let later = markers_within(self.message, Span::new(tag.span.end, self.text.len()));
        let mut values = later.iter().map(|marker| marker.span.of(self.text)).take(4 * MOST_DEFECTS);
        let closes = |value: &str| ["close", "Close", "endTag", "end_tag"].iter().any(|word| value.contains(word));
        !tag.has_slash() && values.any(|value| value.contains(tag.name.of(self.text)) && closes(value))
    }

    fn has_partner_out_of_sight(&self, tag: &Tag) -> bool {
        let name = tag.name.of(self.text);
        let (opening, closing) = (format!("<{name}"), format!("</{name}>"));
        let surplus = |text: &str| {
            let opens =
                text.match_indices(&opening).filter(|(at, _)| text[at + opening.len()..].starts_with(['>', ' ', '\n']));
            opens.count() as isize - text.matches(&closing).count() as isize
        };
        let is_partner = |surplus: isize| if tag.has_slash() { surplus > 0 } else { surplus < 0 };
        let layout = &self.message.document.layout;
        let mut code = layout.blocks.iter().filter(|block| block.is_code());
        let is_wrong_way_round = |other: &Tag| {
            other.partner.is_none()
                && other.placement != Placement::Quoted
                && other.has_slash() != tag.has_slash()
                && (other.span < tag.span) == tag.has_slash()
                && other.name.of(self.text) == name
                && other.placement != Placement::Within
        };
        code.any(|block| is_partner(surplus(block.span.of(self.text))))
            || self.all.iter().any(is_wrong_way_round)
            || self
                .context
                .file
                .parsed
                .prompts
                .iter()
                .flat_map(|prompt| &prompt.messages)
                .take(4 * MOST_DEFECTS)
                .any(|other| !std::ptr::eq(other, self.message) && is_partner(surplus(other.as_str())))
    }

    /// Whether another piece of the prompt can close what a fragment leaves open. In a program, that piece is in sight.
    pub(super) fn may_go_on(&self, tag: &Tag) -> bool {
        let file = self.context.file;
        let closing = format!("</{}", tag.name.of(self.text));
        let messages = file.parsed.prompts.iter().flat_map(|prompt| &prompt.messages);
        let has_closing_outside = || {
            let in_prompts: usize = messages.map(|message| message.as_str().matches(&closing).count()).sum();
            file.text.matches(&closing).count() > in_prompts
        };
        self.context.prompt.kind == Kind::Fragment
            && self.element_around(tag).is_none()
            && (!file.parsed.format.is_source_code()
                || !self.holds_value(tag) && self.paired.is_empty()
                || has_closing_outside())
    }
}
