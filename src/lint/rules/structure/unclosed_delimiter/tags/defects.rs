//! What is said of a tag without a partner, and how it is fixed.

use super::Tags;
use crate::lint::Severity;
use crate::lint::defect::{Defect, Edit, Fix, Safety};
use crate::lint::rules::structure::MOST_DEFECTS;
use crate::prompt::Kind;
use crate::prompt::document::layout::{Placement, Tag, TagKind};
use crate::text::{Span, line_after, line_before};
use crate::{message, text};

impl Tags<'_> {
    pub(super) fn left_open(&self, tag: &Tag) -> Defect {
        let name = self.name(tag);
        let defect = Defect::new(message!("structure-open-tag", name)).help(message!("structure-open-tag-help", name));
        let defect = defect.at(self.message.locate(tag.span), message!("structure-opened-here")).subject(&name);
        match (self.misspelled_end(tag), self.likely_end(tag)) {
            (Some(end), _) => defect.at(self.message.locate(end), message!("structure-expected-end", name)),
            (None, Some(end)) => defect.at(self.message.locate(end), message!("structure-still-open")),
            (None, None) => defect,
        }
    }

    /// The tag's name among the marks of an end tag gone wrong, such as `<\doc>`, `</doc` or `＜/doc＞`.
    pub(super) fn misspelled_end(&self, tag: &Tag) -> Option<Span> {
        self.places_of_name(tag, Span::new(tag.span.end, self.text.len())).find(|&span| {
            let (before, after) = (line_before(self.text, span.start), line_after(self.text, span.end));
            let marks = format!("{}{}", before.trim(), after.trim());
            let is_line_of_marks = marks.contains(['/', '\\', '／'])
                && marks.chars().count() <= 5
                && !marks.contains(char::is_alphanumeric);
            let is_sound = before.ends_with("</") && after.starts_with('>');
            let is_cut_short = before.ends_with("</") && after.trim().is_empty();
            let is_miswritten = ["<\\", "</ ", "< /", "<//", "＜/", "＜／"].iter().any(|marks| before.ends_with(marks))
                && after.starts_with(['>', '＞']);
            is_line_of_marks && !is_sound || is_cut_short || is_miswritten
        })
    }

    /// A line such as `<doc` or `doc>`, above the end tag.
    fn misspelled_start(&self, tag: &Tag) -> Option<Span> {
        self.places_of_name(tag, Span::new(0, tag.span.start)).find(|&span| {
            let marks = (line_before(self.text, span.start).trim(), line_after(self.text, span.end).trim());
            matches!(marks, ("<" | "＜", "" | "＞" | "/>") | ("" | "＜", ">"))
        })
    }

    /// Where the tag's name is written within the span.
    fn places_of_name(&self, tag: &Tag, within: Span) -> impl Iterator<Item = Span> {
        let name = tag.name.of(self.text);
        let found = memchr::memmem::find_iter(within.of(self.text).as_bytes(), name).take(MOST_DEFECTS);
        found.map(move |at| Span::new(at, at + name.len()).shifted(within.start))
    }

    /// The last line before the content has surely ended: at the next tag of its name, the end of its parent, the
    /// next part or the end of the text.
    fn likely_end(&self, tag: &Tag) -> Option<Span> {
        let later = self.all.iter().filter(|other| other.span > tag.span && other.kind != TagKind::Mention);
        let parent_end = self.element_around(tag).map(|parent| parent.end);
        let indent = |at: usize| line_before(self.text, at).len();
        let content = self.text.len() - self.text[tag.span.end..].trim_start().len();
        let holds_elements = self.text[content..].starts_with('<');
        let is_indented = indent(content) > indent(tag.span.start);
        let ends = |other: &&Tag| {
            let is_next_part = match is_indented {
                true => indent(other.span.start) <= indent(tag.span.start),
                false => !holds_elements && other.kind == TagKind::Open,
            };
            is_next_part || other.name.of(self.text) == tag.name.of(self.text) || Some(other.span.end) == parent_end
        };
        let starts_line = |other: &&Tag| line_before(self.text, other.span.start).trim().is_empty();
        let next = later.filter(starts_line).find(ends).map_or(self.text.len(), |other| other.span.start);
        let end = self.text[..next].trim_end().len();
        (end > tag.span.end).then(|| Span::new(end - line_before(self.text, end).trim_start().len(), end))
    }

    pub(super) fn never_opened(&self, tag: &Tag) -> Option<Defect> {
        let is_piece = self.context.prompt.kind == Kind::Fragment && !self.paired.contains(tag.name.of(self.text));
        // After a value that opens the message, the tag ends what an earlier turn began.
        let goes_on = self.text.starts_with("{{") && !self.text[..tag.span.start].contains(' ');
        let is_end_token = tag.name.of(self.text) == "s";
        let is_sure = tag.placement == Placement::Alone || line_before(self.text, tag.span.start).ends_with('}');
        let name = self.name(tag);
        let defect =
            Defect::new(message!("structure-unopened-tag", name)).help(message!("structure-unopened-tag-help", name));
        let defect = defect.at(self.message.locate(tag.span), message!("structure-nothing-to-close")).subject(&name);
        let previous = self.all.iter().rev().find(|other| other.span < tag.span);
        let closed = previous.filter(|it| it.kind == TagKind::Close && it.name.of(self.text) == tag.name.of(self.text));
        (is_sure && !is_piece && !goes_on && !is_end_token).then(|| match (self.misspelled_start(tag), closed) {
            (Some(start), _) => defect.at(self.message.locate(start), message!("structure-expected-start", name)),
            (None, Some(closed)) => defect.at(self.message.locate(closed.span), message!("structure-closed-already")),
            (None, None) => defect,
        })
    }

    pub(super) fn closed_wrongly(&self, open: &Tag, end: &Tag) -> Defect {
        let (name, end_name) = (self.name(open), self.name(end));
        let (summary, replacement) = if end.has_slash() {
            (message!("structure-other-end", name, end = end_name), open.name.of(self.text).to_owned())
        } else {
            (message!("structure-opened-again", name), format!("/{}", open.name.of(self.text)))
        };
        let span = self.message.locate(end.name);
        let fix = Fix {
            title: text!("structure-close-with", name),
            safety: if self.is_plain_slip(open, end) { Safety::Safe } else { Safety::Suggestion },
            edits: vec![Edit { span, text: replacement }],
        };
        let is_editable = span.of(self.context.file.text) == end.name.of(self.text) && name == open.name.of(self.text);
        let differ_in_case = end.has_slash() && name.eq_ignore_ascii_case(&end_name);
        Defect::new(summary)
            .at(self.message.locate(end.span), message!("structure-expected-end", name))
            .at(self.message.locate(open.span), message!("structure-opened-here"))
            .help(message!("structure-other-end-help"))
            .severity(if differ_in_case { Severity::Info } else { Severity::Warning })
            .fix(is_editable.then_some(fix))
            .subject(name)
    }

    /// Whether the second tag can only be a slip for the end of the first, and no sentence relies on its name.
    fn is_plain_slip(&self, open: &Tag, end: &Tag) -> bool {
        let (name, end_name) = (open.name.of(self.text), end.name.of(self.text));
        let others = || self.all.iter().filter(|tag| tag.span != open.span && tag.span != end.span);
        let has = |name: &str, mention: bool| {
            others().any(|tag| tag.name.of(self.text) == name && (tag.kind == TagKind::Mention) == mention)
        };
        let (between, after) = (Span::new(open.span.end, end.span.start).of(self.text), &self.text[end.span.end..]);
        let is_one_piece = !between.contains("\n\n") && !between.contains('<');
        // Under two names, more than one line or value may be two parts that have each lost a tag.
        let is_one_value = is_one_piece
            && !between.trim().contains('\n')
            && between.split('}').filter(|it| it.contains('{')).count() <= 1;
        match end.has_slash() {
            true => (is_one_value || is_misspelling(name, end_name)) && (has(name, true) || !has(end_name, true)),
            false => is_one_piece && !has(name, false) && (after.trim().is_empty() || after.starts_with("\n\n")),
        }
    }
}

/// Whether the two are one name, mistyped or in the plural. `doc_a` and `doc_b` are not, nor `user` and `user_question`.
fn is_misspelling(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.to_lowercase().replace(['_', '-'], ""));
    let is_sibling = one.len() == other.len() && one.bytes().last() != other.bytes().last();
    let slips = if one.is_ascii() && !is_sibling { (one.len() / 4).min(2) } else { 0 };
    one.trim_end_matches('s') == other.trim_end_matches('s') || strsim::osa_distance(&one, &other) <= slips
}
