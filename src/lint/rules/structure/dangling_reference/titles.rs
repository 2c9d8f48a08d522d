//! Whatever a reference can mean by a name: the headings, labels, tags and variables of a file's prompts.

use std::cell::OnceCell;

use super::MOST_REFERENCES;
use crate::lint::context::Context;

/// A longer line is a sentence, of which only the start can be a title.
const TITLE_BYTES: usize = 100;

/// Most names are found among the marked lines, so the others are read only for one that is not.
pub struct Titles<'a> {
    context: &'a Context<'a>,
    marked: OnceCell<Vec<Title<'a>>>,
    plain: OnceCell<Vec<Title<'a>>>,
}

struct Title<'a> {
    line: &'a str,
    stems: Vec<String>,
    joined: String,
}

impl<'a> Titles<'a> {
    pub fn of(context: &'a Context<'a>) -> Self {
        Self { context, marked: OnceCell::new(), plain: OnceCell::new() }
    }

    /// `name` is a part of a message's text, whose own line does not count.
    pub fn has(&self, name: &str) -> bool {
        let wanted = Title::of(name, name);
        let fits =
            |title: &Title| !title.line.as_bytes().as_ptr_range().contains(&name.as_ptr()) && title.fits(&wanted);
        let mut variables = self.context.prompt.messages.iter().flat_map(|message| &message.template.variables);
        wanted.stems.is_empty()
            || self.marked.get_or_init(|| self.read(true)).iter().any(fits)
            || self.plain.get_or_init(|| self.read(false)).iter().any(fits)
            || variables.any(|variable| stems(&variable.path).concat() == wanted.joined)
    }

    fn read(&self, marked: bool) -> Vec<Title<'a>> {
        let messages = self.context.file.parsed.prompts.iter().flat_map(|prompt| &prompt.messages);
        let own = self.context.prompt.messages.iter();
        let lines =
            own.chain(messages.take(MOST_REFERENCES)).flat_map(|message| message.as_str().lines()).map(str::trim);
        let lines = lines.filter(|line| !line.is_empty() && is_marked(line) == marked);
        lines.map(|line| Title::of(line, if marked { line } else { label(line) })).collect()
    }
}

impl<'a> Title<'a> {
    fn of(line: &'a str, title: &str) -> Self {
        let stems = stems(title);
        Self { line, joined: stems.concat(), stems }
    }

    fn fits(&self, wanted: &Title) -> bool {
        let (is_marked, label) = (is_marked(self.line), label(self.line));
        if !is_marked && (label.len() > TITLE_BYTES || label.ends_with(['.', '。'])) {
            return self.joined.trim_start_matches(char::is_numeric).starts_with(&wanted.joined);
        }
        let is_within = |inner: &Title, outer: &Title| inner.stems.iter().all(|stem| outer.joined.contains(stem));
        let is_half = self.joined.chars().count() * 2 >= wanted.joined.chars().count();
        self.joined.contains(&wanted.joined)
            || is_marked && is_half && is_within(self, wanted)
            || wanted.stems.iter().all(|stem| stem.len() > 2) && is_within(wanted, self)
            || is_marked && self.starts_like(wanted)
    }

    /// "Server tools QR" and "Server tools (quick reference)" differ only in a remark.
    fn starts_like(&self, wanted: &Title) -> bool {
        let shared = self.stems.iter().zip(&wanted.stems).take_while(|(own, other)| own == other).count();
        shared >= 2 && shared + 1 >= wanted.stems.len()
    }
}

fn is_marked(line: &str) -> bool {
    line.starts_with(['#', '<', '【', '■', '[', '＜', '=']) || line.starts_with("**")
}

fn label(line: &str) -> &str {
    line.split([':', '：']).next().unwrap_or_default()
}

/// The words of a title in lower case, without the plural's `s`.
pub fn stems(title: &str) -> Vec<String> {
    let title = &title[..title.floor_char_boundary(2 * TITLE_BYTES)];
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().trim_end_matches('s').to_owned()).collect()
}
