//! Cuts the blocks into words and sentences.

use std::ops::Range;

use super::{Mood, Prose, Sentence, Voice, conditions, mood, quotes};
use crate::lexicon::lists::{grammar, verbs};
use crate::lexicon::{self, Class, Clause, ListFilter, Word};
use crate::prompt::document::layout::{BlockKind, Layout, Tag, TagKind};
use crate::prompt::template::{Marker, MarkerKind, Template};
use crate::text::Span;

/// No one wraps a paragraph at fewer bytes than this.
const NARROWEST_WRAP: u32 = 36;
/// A line of this many bytes may well have been wrapped, even where a capital follows.
const USUAL_WRAP: u32 = 64;

pub fn read(text: &str, template: &Template, layout: &Layout) -> Prose {
    let mut reader =
        Reader { text, prose: Prose::default(), block: 0, is_row: false, branch: None, tags: &layout.tags };
    reader.prose.words.reserve(text.len() / 4);
    reader.prose.cues.reserve(text.len() / 2);
    reader.prose.sentences.reserve(layout.blocks.len() * 3 / 2);
    let mut markers = template.markers.as_slice();
    for (index, block) in layout.blocks.iter().enumerate() {
        reader.prose.first_sentences.push(reader.prose.sentences.len());
        if matches!(block.kind, BlockKind::Fence(_) | BlockKind::Code) {
            continue;
        }
        markers = &markers[markers.partition_point(|marker| marker.span.end <= block.span.start)..];
        let inside = markers.iter().take_while(|marker| marker.span.start < block.span.end).count();
        (reader.block, reader.is_row, reader.branch) = (index, block.kind == BlockKind::TableRow, None);
        reader.read_block(block.span, &markers[..inside]);
    }
    reader.prose.first_sentences.push(reader.prose.sentences.len());
    reader.prose
}

struct Reader<'a> {
    text: &'a str,
    prose: Prose,
    block: usize,
    is_row: bool,
    /// The template statement that opened a branch within the block.
    branch: Option<Span>,
    /// The tags that are still ahead.
    tags: &'a [Tag],
}

impl Reader<'_> {
    /// A template's statements and comments are no words, and a branch starts a new sentence.
    fn read_block(&mut self, block: Span, markers: &[Marker]) {
        let (mut at, mut first) = (block.start, self.prose.words.len());
        for marker in markers {
            let span = Span::new(marker.span.start.max(at), marker.span.end.min(block.end));
            self.split(Span::new(at, span.start));
            at = span.end.max(at);
            match marker.kind {
                MarkerKind::Value | MarkerKind::Include => {
                    let start = self.prose.words.len();
                    self.split(span);
                    self.prose.words[start..].iter_mut().for_each(|word| word.quoted = true);
                }
                MarkerKind::Comment | MarkerKind::Other => {}
                MarkerKind::If | MarkerKind::Else | MarkerKind::Loop | MarkerKind::End => {
                    self.cut(first);
                    first = self.prose.words.len();
                    self.branch = (marker.kind != MarkerKind::End).then_some(marker.span);
                }
            }
        }
        self.split(Span::new(at, block.end));
        self.cut(first);
    }

    fn split(&mut self, span: Span) {
        lexicon::split_within(self.text, span.range(), &mut self.prose.words);
    }

    /// Makes sentences of the words from `first` on.
    fn cut(&mut self, first: usize) {
        let end = self.prose.words.len();
        if first == end {
            return;
        }
        self.mark_tags(first);
        quotes::mark(&mut self.prose.words[first..], &mut self.prose.quotes);
        let (text, limit) = (self.text.as_bytes(), self.prose.words[end - 1].end as usize);
        let next_break = |from: u32| {
            memchr::memchr(b'\n', &text[from as usize..limit]).map_or(u32::MAX, |offset| from + offset as u32)
        };
        let mut line_start = self.prose.words[first].start;
        let mut line_end = next_break(line_start);
        let (mut start, mut starts_line, mut brackets) = (first, true, 0u32);
        for next in first + 1..end {
            let words = &self.prose.words[first..];
            let (at, word) = (next - 1 - first, &words[next - 1 - first]);
            let at_line_end = words[at + 1].start > line_end;
            if word.class != Class::Mark && !at_line_end {
                continue;
            }
            if !word.quoted {
                brackets = (brackets + u32::from(word.is('('))).saturating_sub(u32::from(word.is(')')));
            }
            let mut ends = (brackets == 0 || at_line_end) && !self.is_row && ends_sentence(self.text, words, at);
            if at_line_end {
                ends |= !is_wrapped(self.text, words, at, line_end.saturating_sub(line_start));
                line_start = words[at + 1].start;
                line_end = next_break(line_start);
            }
            if ends && !self.is_inside_quote(next) {
                self.push(start..next, starts_line);
                (start, starts_line, brackets) = (next, at_line_end, 0);
            }
        }
        self.push(start..end, starts_line);
    }

    /// A tag's name is no word of the sentence around it.
    fn mark_tags(&mut self, first: usize) {
        let words = &mut self.prose.words[first..];
        let end = words.last().map_or(0, |word| word.end as usize);
        let (passed, ahead) = self.tags.split_at(self.tags.partition_point(|tag| tag.span.start < end));
        for tag in passed.iter().filter(|tag| tag.kind != TagKind::Mention) {
            let start = words.partition_point(|word| (word.start as usize) < tag.span.start);
            words[start..]
                .iter_mut()
                .take_while(|word| word.end as usize <= tag.span.end)
                .for_each(|word| word.quoted = true);
        }
        self.tags = ahead;
    }

    fn is_inside_quote(&self, next: usize) -> bool {
        let (word, next) = (&self.prose.words[next - 1], &self.prose.words[next]);
        word.quoted && next.quoted && (word.end == next.start || self.prose.is_quoted(word.span().cover(next.span())))
    }

    fn push(&mut self, words: Range<usize>, starts_line: bool) {
        let prose = &mut self.prose;
        let first_cue = prose.cues.len();
        lexicon::find_cues(&prose.words, words.clone(), &mut prose.cues);
        let filter = ListFilter::of(&prose.cues[first_cue..]);
        let clause = Clause::new(&prose.words, words.clone(), &prose.cues[first_cue..], &filter);
        let reading = if self.is_row { None } else { mood::read(clause, self.text) };
        prose.sentences.push(Sentence {
            span: clause.span(),
            block: self.block,
            voice: Voice::Author,
            condition: conditions::own(clause).or(self.branch),
            mood: reading.map_or(Mood::Statement, |reading| reading.mood),
            negative: reading.is_some_and(|reading| reading.negative),
            main: reading.map_or(words.start, |reading| reading.main),
            verb: reading.and_then(|reading| reading.verb),
            words,
            cues: first_cue..prose.cues.len(),
            starts_line,
            filter,
        });
    }
}

fn is_stop(word: &Word) -> bool {
    word.is('.') || word.is('。') || word.is('!') || word.is('?')
}

fn first_byte(text: &str, word: &Word) -> u8 {
    text.as_bytes()[word.start as usize]
}

/// Whether the sentence ends with the mark at `at`, which is not the last word.
fn ends_sentence(text: &str, words: &[Word], at: usize) -> bool {
    let (mark, next) = (&words[at], &words[at + 1]);
    let previous = at.checked_sub(1).map(|index| &words[index]);
    if mark.quoted || mark.is(')') {
        return previous.is_some_and(is_stop) && mark.end < next.start && first_byte(text, next).is_ascii_uppercase();
    }
    if !is_stop(mark) || is_stop(next) || next.is(')') {
        return false;
    }
    if !first_byte(text, mark).is_ascii() {
        return !(mark.is('.') && previous.is_some_and(|word| word.class == Class::Number));
    }
    if mark.end == next.start {
        return next.is_japanese() && previous.is_some_and(Word::is_japanese);
    }
    let Some(previous) = previous.filter(|word| mark.is('.') && word.end == mark.start) else { return true };
    let is_initial = previous.end - previous.start == 1 && at >= 2 && words[at - 2].is('.');
    let is_numbering = at == 1 && (previous.class == Class::Number || previous.end - previous.start == 1);
    let trails_off = previous.is('.') || previous.key == lexicon::key("etc");
    !(is_initial
        || is_numbering
        || previous.is_in(grammar::ABBREVIATION)
        || trails_off && !first_byte(text, next).is_ascii_uppercase())
}

/// Whether the line that ends with the word at `at`, and is `width` bytes long, goes on in the next.
fn is_wrapped(text: &str, words: &[Word], at: usize, width: u32) -> bool {
    let (last, next) = (&words[at], &words[at + 1]);
    let starts_with_label = words[at + 1..].iter().skip(1).take(2).any(|word| word.is(':'));
    if last.is(':') || last.is('>') || next.is('<') || next.is('・') || starts_with_label && width < USUAL_WRAP {
        return false;
    }
    if last.is(',') || last.is('、') || last.is('(') {
        return true;
    }
    if last.is_japanese() {
        let cannot_start = next.class == Class::Hiragana && next.is_in(grammar::PARTICLE);
        let is_unfinished = last.class != Class::Hiragana && next.class == Class::Hiragana && width >= USUAL_WRAP;
        return last.is_in(grammar::PARTICLE) && width >= NARROWEST_WRAP || cannot_start || is_unfinished;
    }
    let is_lower_case = first_byte(text, next).is_ascii_lowercase();
    let is_unfinished = [grammar::ARTICLE, grammar::PREPOSITION, grammar::CONJUNCTION].iter().any(|&l| last.is_in(l));
    if is_lower_case {
        return width >= NARROWEST_WRAP || is_unfinished || !next.is_in(verbs::VERB) && !next.is_in(grammar::OPENER);
    }
    let could_start = [verbs::VERB, grammar::OPENER, grammar::NEGATOR, grammar::DETERMINER, grammar::CONDITION];
    width >= NARROWEST_WRAP && is_unfinished
        || width >= USUAL_WRAP && last.class == Class::Latin && !could_start.iter().any(|&list| next.is_in(list))
}
