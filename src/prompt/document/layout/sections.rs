//! Nests what stands under headings, inside tags and in template branches.

use super::{Layout, MAX_DEPTH, Section, SectionKind, TagKind};
use crate::prompt::template::{Marker, MarkerKind};
use crate::text::Span;

pub struct Heading {
    pub start: usize,
    pub level: u8,
    pub title: Span,
}

enum Event {
    Open(SectionKind, Span),
    /// Ends the element with this title.
    CloseElement(Span),
    CloseBranch,
}

pub fn build(text: &str, markers: &[Marker], headings: &[Heading], layout: &mut Layout) {
    let mut sections: Vec<Section> = Vec::with_capacity(headings.len());
    let mut open: Vec<usize> = Vec::new();
    for (at, event) in events(markers, headings, layout) {
        let mut innermost = open.iter().map(|&index| &sections[index]).enumerate().rev();
        let ended = match event {
            Event::CloseElement(name) => innermost.find(|(_, section)| section.title == name),
            Event::CloseBranch => innermost.find(|(_, section)| section.kind == SectionKind::Branch),
            Event::Open(SectionKind::Heading { level }, _) => innermost
                .take_while(
                    |(_, section)| matches!(section.kind, SectionKind::Heading { level: inner } if inner >= level),
                )
                .last(),
            Event::Open(..) => None,
        };
        for index in open.drain(ended.map_or(open.len(), |(depth, _)| depth)..) {
            sections[index].span.end = at;
        }
        if let Event::Open(kind, title) = event
            && open.len() < MAX_DEPTH
        {
            sections.push(Section { span: Span::new(at, text.len()), title, kind, parent: open.last().copied() });
            open.push(sections.len() - 1);
        }
    }
    // Both are in order, so the last section to start before a block is found by walking on.
    let mut started = 0;
    for block in &mut layout.blocks {
        started += sections[started..].iter().take_while(|section| section.span.start <= block.span.start).count();
        let holds_block = |&index: &usize| sections[index].span.end >= block.span.end.max(block.span.start + 1);
        block.section =
            std::iter::successors(started.checked_sub(1), |&index| sections[index].parent).find(holds_block);
    }
    layout.sections = sections;
}

fn events(markers: &[Marker], headings: &[Heading], layout: &Layout) -> Vec<(usize, Event)> {
    let opening = |&Heading { start, level, title }| (start, Event::Open(SectionKind::Heading { level }, title));
    let mut events: Vec<_> = headings.iter().map(opening).collect();
    for tag in &layout.tags {
        match (tag.kind, tag.partner) {
            (TagKind::Open, Some(_)) => events.push((tag.span.start, Event::Open(SectionKind::Element, tag.name))),
            (TagKind::Close, Some(open)) => {
                events.push((tag.span.end, Event::CloseElement(layout.tags[open].name)));
            }
            _ => {}
        }
    }
    for &Marker { span, kind } in markers {
        match kind {
            MarkerKind::Else => events.push((span.start, Event::CloseBranch)),
            MarkerKind::End => events.push((span.end, Event::CloseBranch)),
            _ => {}
        }
        if matches!(kind, MarkerKind::If | MarkerKind::Else | MarkerKind::Loop) {
            events.push((span.start, Event::Open(SectionKind::Branch, span)));
        }
    }
    events.sort_by_key(|(at, event)| (*at, matches!(event, Event::Open(..))));
    events
}
