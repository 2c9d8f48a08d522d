//! What a message says and how it is laid out. Spans point into the message's text.

pub mod layout;
pub mod prose;

use self::layout::Layout;
use self::prose::Prose;
use super::Role;
use super::template::Template;

#[derive(Debug, Default)]
pub struct Document {
    pub layout: Layout,
    pub prose: Prose,
}

impl Document {
    pub fn parse(text: &str, role: Role, template: &Template) -> Self {
        let layout = Layout::parse(text, template);
        let prose = Prose::parse(text, role, template, &layout);
        Self { layout, prose }
    }
}
