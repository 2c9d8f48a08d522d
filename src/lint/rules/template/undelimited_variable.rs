use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Content, Name};
use super::{Use, one_per_name};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::layout::{BlockKind, SectionKind};
use crate::prompt::document::prose::Voice;
use crate::prompt::template::Variable;
use crate::prompt::{Message, Role};
use crate::text::Span;

/// How many lines on each side of a variable are searched for a delimiter.
const NEARBY_LINES: usize = 8;
const NEARBY_BYTES: usize = 600;
/// Fewer words than this around the variables of a message are labels, and no instructions to mistake them for.
const MIN_OWN_WORDS: usize = 4;

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    let scalars: FxHashSet<&str> = prompt.inputs.declared.iter().filter(|it| it.scalar).map(|it| &*it.name).collect();
    let mut contents = FxHashMap::default();
    let mut bare = Vec::new();
    for message in prompt.messages.iter().filter(|it| !matches!(it.role, Role::Assistant | Role::Tool)) {
        let mut instructions = None;
        for variable in message.template.variables.iter().filter(|it| it.printed && !scalars.contains(&*it.path)) {
            let content = *contents.entry(&*variable.path).or_insert_with(|| Name::of(&variable.path).content());
            let Some(content) = content else { continue };
            let Some(last) = *instructions.get_or_insert_with(|| last_instruction(message)) else { break };
            let is_followed = variable.span.start < last.end;
            if (content != Content::Likely || is_followed) && is_bare(message, variable, content) {
                bare.push((&*variable.path, Use { message, span: variable.span }, ()));
            }
        }
    }
    one_per_name(bare.into_iter(), "nothing marks where it starts and ends", |path, first, ()| {
        let tag = path.rsplit('.').next().unwrap_or(path);
        let written = first.quote(context);
        Defect::new(format!("`{written}` pastes outside text among the instructions, with no delimiter"))
            .help(format!("Put it between tags, as in `<{tag}>{written}</{tag}>`, or in a message of its own."))
    })
}

/// The last sentence in which the author says something, if the message has any.
fn last_instruction(message: &Message) -> Option<Span> {
    let (prose, text) = (&message.document.prose, message.as_str());
    let says_something = |span: Span, words: usize| {
        let is_label = span.of(text).ends_with(['}', ':', '：']) && words < 2 * MIN_OWN_WORDS;
        words >= MIN_OWN_WORDS && !is_label
    };
    let found = prose.sentences.iter().rev().find(|sentence| {
        let own = prose.words_of(sentence).iter().filter(|word| !word.quoted).count();
        sentence.voice == Voice::Author && (sentence.is_instruction() && own > 1 || says_something(sentence.span, own))
    });
    found.map(|sentence| sentence.span)
}

fn is_bare(message: &Message, variable: &Variable, content: Content) -> bool {
    let (text, layout, span) = (message.as_str(), &message.document.layout, variable.span);
    let block = span.find_in(&layout.blocks, |block| block.span);
    let is_apart = block.is_some_and(|block| block.kind != BlockKind::Paragraph)
        || layout.sections_around(layout.section_at(span.start)).any(|it| is_own_element(message, it.span, it.kind));
    if is_apart || is_encoded(span.of(text)) {
        return false;
    }
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(NEARBY_BYTES))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + NEARBY_BYTES)];
    let (lead, tail) = (before.rsplit('\n').next().unwrap_or(before), after.split('\n').next().unwrap_or(after));
    // Within a sentence, a general name such as `answer` or `text` often holds a word or two.
    let is_inline = tail.trim().chars().count() > 1 || !lead.trim_end().ends_with([':', '：']) && lead.trim().len() > 2;
    let is_alone = !is_inline && lead.trim().is_empty();
    if is_quoted(lead, tail) || is_inline && content == Content::Likely || !is_alone && content == Content::WhenAlone {
        return false;
    }
    let above = || before.lines().rev().skip(usize::from(!lead.is_empty())).take(NEARBY_LINES).map(str::trim);
    let below = || after.lines().skip(1).take(NEARBY_LINES).map(str::trim);
    is_inline || !(is_ruled_off(above()) && (is_ruled_off(below()) || below().all(is_data)))
}

/// A tag around the whole prompt, or around its instructions, sets nothing apart.
fn is_own_element(message: &Message, span: Span, kind: SectionKind) -> bool {
    let prose = &message.document.prose;
    kind == SectionKind::Element
        && prose.sentences_within(span).iter().take(12).filter(|it| it.is_instruction()).count() < 3
}

fn is_encoded(marker: &str) -> bool {
    ["json", "JSON", "dump", "!r}", "repr(", "xml", "quote"].iter().any(|sign| marker.contains(sign))
}

fn is_quoted(lead: &str, tail: &str) -> bool {
    const PAIRS: [(char, char); 9] = [
        ('「', '」'),
        ('『', '』'),
        ('“', '”'),
        ('‘', '’'),
        ('«', '»'),
        ('[', ']'),
        ('<', '>'),
        ('【', '】'),
        ('(', ')'),
    ];
    let is_between = |&(open, close): &(char, char)| lead.rfind(open) > lead.rfind(close) && tail.contains(close);
    let is_around = |mark: char| lead.trim_end().ends_with(mark) && tail.trim_start().starts_with(mark);
    PAIRS.iter().any(is_between)
        || ['"', '`'].iter().any(|&mark| lead.matches(mark).count() % 2 == 1 && tail.contains(mark))
        || ['\'', '"', '`', '#', '*', '|', '=', '-'].into_iter().any(is_around)
        || lead.ends_with('>') && tail.starts_with('<')
}

/// Whether the first line in this direction that is no data is a delimiter.
fn is_ruled_off<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.find(|line| is_delimiter(line) || !is_data(line)).is_some_and(is_delimiter)
}

/// A rule, a heading, or a line such as `[END]` or `--- begin ---`.
fn is_delimiter(line: &str) -> bool {
    let is_run = |end: &[u8]| end.iter().all(|&byte| byte == end[0]) && b"-=+*\"'`~_#<>%$|@".contains(&end[0]);
    let bytes = line.as_bytes();
    let is_bracketed =
        |&(open, close): &(&str, &str)| line.starts_with(open) && line.trim_end_matches([':', '：']).ends_with(close);
    bytes.first_chunk::<3>().is_some_and(|start| is_run(start))
        || bytes.last_chunk::<3>().is_some_and(|end| is_run(end))
        || line.starts_with(['#', '■', '━', '─', '「', '」'])
        || matches!(line, "\"" | "{" | "}" | "[" | "]")
        || [("[", "]"), ("<", ">"), ("【", "】"), ("**", "**")].iter().any(is_bracketed)
        || ["BEGIN", "START", "END", "ここから", "ここまで"].iter().any(|word| line.contains(word)) && line.len() < 60
}

/// Blank, a template's statement, a variable, or a short label.
fn is_data(line: &str) -> bool {
    let label = line.split('{').next().unwrap_or(line).trim_end_matches('$').trim_end();
    label.len() < 3 || label.ends_with([':', '：']) && label.len() < 32
}
