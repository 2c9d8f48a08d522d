//! The shape of a text: blocks, sections, lists, fences and tags. It knows no words.

use crate::prompt::template::Template;
use crate::text::Span;

#[derive(Debug, Default)]
pub struct Layout {
    /// In order and without overlaps. Blank lines, rules and lines of only tags or template statements are in none.
    pub blocks: Vec<Block>,
    /// In order of their start, so that a parent comes before its children.
    pub sections: Vec<Section>,
    pub lists: Vec<List>,
    pub fences: Vec<Fence>,
    /// Every `<name>`, `</name>` and `<name/>` outside fences and code blocks, in order.
    pub tags: Vec<Tag>,
}

#[derive(Debug, Clone, Copy)]
pub struct Block {
    /// Without indentation, a list marker or a heading's marks. It can hold several lines.
    pub span: Span,
    pub kind: BlockKind,
    /// The innermost section around it.
    pub section: Option<usize>,
    /// The innermost list around it, and which of its items.
    pub item: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading,
    /// Lines that start with `>`.
    Quotation,
    TableRow,
    /// The body of the fence with this index.
    Fence(usize),
    /// Code or data that stands without a fence.
    Code,
    /// An HTML comment.
    Comment,
}

/// What stands under a heading, inside a pair of tags, or in one branch of a template block.
#[derive(Debug, Clone, Copy)]
pub struct Section {
    pub span: Span,
    /// The heading's text, the tag's name or the template marker.
    pub title: Span,
    pub kind: SectionKind,
    pub parent: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SectionKind {
    Heading { level: u8 },
    Element,
    Branch,
}

#[derive(Debug, Default)]
pub struct List {
    pub items: Vec<Item>,
    /// The block just before the list, which usually introduces it.
    pub lead: Option<usize>,
    /// The list and item that it is nested in.
    pub parent: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Item {
    /// From the marker to the end of all that is nested in it.
    pub span: Span,
    pub marker: Span,
    pub number: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct Fence {
    pub open: Span,
    pub language: Span,
    pub body: Span,
    pub close: Option<Span>,
}

#[derive(Debug, Clone, Copy)]
pub struct Tag {
    pub span: Span,
    pub name: Span,
    pub kind: TagKind,
    /// The tag that closes or opens this one.
    pub partner: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TagKind {
    Open,
    Close,
    Empty,
    /// Named in a sentence or in backticks, without delimiting anything.
    Mention,
}

impl Layout {
    pub fn parse(_text: &str, _template: &Template) -> Self {
        Self::default()
    }
}
