//! The one pass over the lines, which finds blocks, lists and tags.

use super::line::{self, Line, ListMarker, Style};
use super::sections::Heading;
use super::{Block, BlockKind, Item, Layout, List, MAX_DEPTH, Placement, code, fences, tags};
use crate::prompt::template::{Marker, MarkerKind};
use crate::text::{Span, find_rare};

struct Scanner<'a> {
    text: &'a str,
    lines: &'a [Line],
    /// Template syntax that prints nothing.
    statements: Vec<Span>,
    layout: Layout,
    headings: Vec<Heading>,
    open_lists: Vec<OpenList>,
    /// Whether the next line can go on with the last block.
    joinable: bool,
    /// Where the last `-->` is, so that no search for one is in vain.
    last_comment_end: Option<usize>,
    /// No `<` stands between the lines read so far and this offset.
    next_angle: usize,
}

#[derive(Clone, Copy)]
struct OpenList {
    index: usize,
    indent: usize,
    style: Style,
}

pub fn scan(text: &str, markers: &[Marker]) -> (Layout, Vec<Heading>) {
    let lines = line::split(text);
    let is_silent = |marker: &&Marker| !matches!(marker.kind, MarkerKind::Value | MarkerKind::Include);
    let mut scanner = Scanner {
        text,
        lines: &lines,
        statements: markers.iter().filter(is_silent).map(|marker| marker.span).collect(),
        layout: Layout { blocks: Vec::with_capacity(lines.len() * 2 / 3), ..Layout::default() },
        headings: Vec::new(),
        open_lists: Vec::new(),
        joinable: false,
        last_comment_end: find_rare(text, ">").rfind(|&at| text[..at].ends_with("--")).map(|at| at - 2),
        next_angle: 0,
    };
    let mut next = 0;
    for found in fences::find(text, &lines) {
        scanner.read_lines(next, found.first);
        scanner.read_fence(&found);
        next = found.last + 1;
    }
    scanner.read_lines(next, lines.len());
    (scanner.layout, scanner.headings)
}

impl Scanner<'_> {
    fn read_lines(&mut self, mut index: usize, end: usize) {
        while index < end {
            index += self.read(&self.lines[index..end]) + 1;
        }
    }

    /// Reads what starts on the first of these lines, and says how many more of them it took.
    fn read(&mut self, lines: &[Line]) -> usize {
        let line = lines[0];
        let content = line.content.of(self.text);
        if content.is_empty() || !self.statements.is_empty() && self.is_silent(line.content) {
            self.joinable = false;
        } else if line::is_rule(content) {
            self.read_rule(line);
        } else if let Some((kind, last)) = self.verbatim_block(lines) {
            self.leave_lists(line.indent);
            self.push_block(line.content.cover(lines[last].content), kind);
            self.read_closing_tags(lines[last].content);
            return last;
        } else {
            self.read_text(line, lines.get(1));
        }
        0
    }

    fn verbatim_block(&self, lines: &[Line]) -> Option<(BlockKind, usize)> {
        let content = lines[0].content;
        if content.of(self.text).starts_with("<!--") && self.last_comment_end > Some(content.start) {
            let last = lines.iter().position(|line| line.content.of(self.text).contains("-->"));
            let last = last.unwrap_or(lines.len() - 1);
            let is_whole_line = last > 0 || content.of(self.text).ends_with("-->");
            return is_whole_line.then_some((BlockKind::Comment, last));
        }
        code::extent(self.text, lines).map(|last| (BlockKind::Code, last))
    }

    fn read_text(&mut self, line: Line, next: Option<&Line>) {
        let content = line.content.of(self.text);
        if self.read_tags(line.content) {
            self.leave_lists(line.indent);
            self.joinable = false;
        } else if let Some((level, title)) = self.heading(line, next) {
            self.open_lists.clear();
            self.headings.push(Heading { start: line.content.start, level, title });
            self.push_block(title, BlockKind::Heading);
        } else if let Some(marker) = line::list_marker(content) {
            self.read_item(line, marker);
        } else {
            let kind = match content.as_bytes()[0] {
                b'>' => BlockKind::Quotation,
                b'|' => BlockKind::TableRow,
                _ => BlockKind::Paragraph,
            };
            let is_wrapped = self.joinable && content.starts_with(|c: char| c.is_ascii_lowercase());
            if !is_wrapped {
                self.leave_lists(line.indent);
            }
            self.join_or_push(line.content, kind);
        }
    }

    fn heading(&self, line: Line, next: Option<&Line>) -> Option<(u8, Span)> {
        let content = line.content.of(self.text);
        if content.starts_with(|c: char| c.is_ascii_alphanumeric())
            || self.open_lists.first().is_some_and(|list| line.indent > list.indent + 1)
        {
            return None;
        }
        line::marked_heading(self.text, line.content).or_else(|| {
            let heading = line::decorated_heading(self.text, line.content)?;
            let Some(marker) = line::list_marker(content) else { return Some(heading) };
            let next = next.and_then(|next| line::list_marker(next.content.of(self.text)));
            let mut neighbours = self.open_lists.iter().map(|list| list.style).chain(next.map(|next| next.style));
            (marker.number.is_none() && !neighbours.any(|style| style == marker.style)).then_some(heading)
        })
    }

    /// A rule directly under one short line makes that line a heading.
    fn read_rule(&mut self, line: Line) {
        let rule = line.content.of(self.text);
        let level = ['=', '-'].iter().position(|&mark| rule.chars().all(|c| c == mark));
        if let (Some(level), Some(block), true) = (level, self.layout.blocks.last_mut(), self.joinable) {
            let title = block.span.of(self.text);
            let is_plain = !title.contains(['\n', '{', ':', '：', '<']) && line::is_title(title);
            if block.kind == BlockKind::Paragraph && block.item.is_none() && is_plain {
                block.kind = BlockKind::Heading;
                self.headings.push(Heading { start: block.span.start, level: level as u8 + 1, title: block.span });
            }
        }
        self.leave_lists(line.indent);
        self.joinable = false;
    }

    fn read_fence(&mut self, found: &fences::Found) {
        let line = self.lines[found.first];
        let before = Span::new(line.content.start, found.fence.open.start).trimmed(self.text);
        if before.is_empty() {
            self.leave_lists(line.indent);
        } else {
            self.read_text(Line { content: before, ..line }, None);
        }
        self.push_block(found.fence.body, BlockKind::Fence(self.layout.fences.len()));
        self.layout.fences.push(found.fence);
        if let Some(close) = found.fence.close {
            self.extend_items(close.end);
            self.read_tags(Span::new(close.end, self.lines[found.last].content.end));
        }
    }

    fn read_item(&mut self, line: Line, ListMarker { len, style, number }: ListMarker) {
        let is_sibling = |list: &OpenList| list.style == style && list.indent.abs_diff(line.indent) <= 1;
        if let Some(depth) = self.open_lists.iter().rposition(is_sibling) {
            self.open_lists.truncate(depth + 1);
        } else {
            // Prompts often put bullets under a numbered item without indenting them.
            let is_introduced = self.layout.blocks.last().is_some_and(|b| b.span.of(self.text).ends_with([':', '：']));
            self.leave_lists(line.indent + usize::from(self.joinable || is_introduced));
            self.open_lists.truncate(MAX_DEPTH - 1);
            let (lead, parent) = (self.layout.blocks.len().checked_sub(1), self.current_item());
            self.open_lists.push(OpenList { index: self.layout.lists.len(), indent: line.indent, style });
            self.layout.lists.push(List { items: Vec::new(), lead, parent });
        }
        let marker = Span::new(line.content.start, line.content.start + len);
        if let Some(list) = self.open_lists.last() {
            self.layout.lists[list.index].items.push(Item { span: line.content, marker, number });
        }
        self.push_block(Span::new(marker.end, line.content.end).trimmed(self.text), BlockKind::Paragraph);
    }

    /// Ends the lists that text at this indentation is outside of.
    fn leave_lists(&mut self, indent: usize) {
        while self.open_lists.pop_if(|list| list.indent >= indent).is_some() {}
    }

    fn current_item(&self) -> Option<(usize, usize)> {
        self.open_lists.last().map(|list| (list.index, self.layout.lists[list.index].items.len().saturating_sub(1)))
    }

    fn extend_items(&mut self, end: usize) {
        for list in &self.open_lists {
            if let Some(item) = self.layout.lists[list.index].items.last_mut() {
                item.span.end = end;
            }
        }
    }

    fn join_or_push(&mut self, span: Span, kind: BlockKind) {
        let item = self.current_item();
        match self.layout.blocks.last_mut() {
            Some(last) if self.joinable && last.kind == kind && last.item == item => {
                (last.span.end, last.may_wrap) = (span.end, true);
                self.extend_items(span.end);
            }
            _ => self.push_block(span, kind),
        }
    }

    fn push_block(&mut self, span: Span, kind: BlockKind) {
        self.joinable = matches!(kind, BlockKind::Paragraph | BlockKind::Quotation) && !span.is_empty();
        self.extend_items(span.end);
        if !span.is_empty() || matches!(kind, BlockKind::Fence(_)) {
            let may_wrap = matches!(kind, BlockKind::Fence(_) | BlockKind::Code | BlockKind::Comment);
            self.layout.blocks.push(Block { span, kind, may_wrap, section: None, item: self.current_item() });
        }
    }

    /// Whether the span holds nothing but white space and template statements.
    fn is_silent(&self, span: Span) -> bool {
        let mut rest = span.trimmed(self.text);
        while !rest.is_empty() {
            let first_byte = Span::new(rest.start, rest.start + 1);
            let Some(statement) = first_byte.find_in(&self.statements, |statement| *statement) else { return false };
            rest = Span::new(statement.end.min(rest.end), rest.end).trimmed(self.text);
        }
        true
    }

    /// Collects a line's tags, and says whether it holds nothing else.
    fn read_tags(&mut self, line: Span) -> bool {
        let known = self.layout.tags.len();
        let line = Span::new(line.start.max(self.layout.tags.last().map_or(0, |tag| tag.span.end)), line.end);
        if line.is_empty() {
            return true;
        }
        if self.next_angle < line.start {
            let rest = &self.text.as_bytes()[line.start..];
            self.next_angle = line.start + memchr::memchr(b'<', rest).unwrap_or(rest.len());
        }
        if self.next_angle >= line.end {
            return false;
        }
        tags::collect(self.text, line, &mut self.layout.tags);
        let found = &self.layout.tags[known..];
        if found.is_empty() {
            return false;
        }
        let is_gap_silent = |&gap: &usize| {
            let start = gap.checked_sub(1).map_or(line.start, |before| found[before].span.end);
            self.is_silent(Span::new(start, found.get(gap).map_or(line.end, |tag| tag.span.start).max(start)))
        };
        let leading = (0..=found.len()).take_while(is_gap_silent).count();
        let trailing = (0..=found.len()).rev().take_while(is_gap_silent).count();
        let (count, has_slot) = (found.len(), found.iter().any(|tag| !tag.has_slash() && tag.is_phrase(self.text)));
        for (nth, tag) in self.layout.tags[known..].iter_mut().enumerate() {
            tag.placement = match (nth < leading, nth + trailing >= count) {
                _ if tag.placement == Placement::Quoted => Placement::Quoted,
                (true, true) => Placement::Alone,
                (true, false) => Placement::First,
                (false, true) => Placement::Last,
                (false, false) => Placement::Within,
            };
        }
        leading > count && !has_slot
    }

    /// Takes the tag that ends a last line of code, since it can close an element around the code.
    fn read_closing_tags(&mut self, line: Span) {
        let content = line.of(self.text);
        if let Some(at) = content.rfind("</").filter(|_| content.ends_with('>') && !content.ends_with("-->")) {
            let known = self.layout.tags.len();
            self.read_tags(Span::new(line.start + at, line.end));
            self.layout.tags[known..].iter_mut().for_each(|tag| tag.placement = Placement::Last);
        }
    }
}
