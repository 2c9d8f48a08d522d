//! The sentences of a whole prompt, as the wording rules walk them.

use crate::lexicon::{Class, Clause, Cue, Lists, Word};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::layout::{Block, BlockKind};
use crate::prompt::document::prose::{Language, Prose, Sentence, Voice};
use crate::prompt::template::MarkerKind;
use crate::prompt::{Message, Prompt};
use crate::text::Span;

/// In a prompt of this many sentences or fewer, each one carries weight, and what a sentence leaves open stays open.
/// In a longer one some other passage usually settles it, in words that no rule can link to it.
const SHORT_SENTENCES: usize = 12;
const SHORT_WORDS: usize = 130;

/// A prompt this small is one request, so that a rule can see all that it says and all that it leaves out.
const TERSE_SENTENCES: usize = 8;
const TERSE_WORDS: usize = 80;

/// How many places one finding shows.
const MOST_PLACES: usize = 10;

/// A sentence in its message.
#[derive(Clone, Copy)]
pub struct Said<'a> {
    pub message: &'a Message,
    pub sentence: &'a Sentence,
    index: usize,
}

impl<'a> Said<'a> {
    pub fn at(message: &'a Message, index: usize) -> Option<Self> {
        Some(Self { message, sentence: message.document.prose.sentences.get(index)?, index })
    }

    pub fn prose(self) -> &'a Prose {
        &self.message.document.prose
    }

    pub fn clause(self) -> Clause<'a> {
        self.prose().clause(self.sentence)
    }

    pub fn block(self) -> &'a Block {
        &self.message.document.layout.blocks[self.sentence.block]
    }

    pub fn text(self) -> &'a str {
        self.sentence.span.of(self.message.as_str())
    }

    pub fn next(self) -> Option<Self> {
        Self::at(self.message, self.index + 1)
    }

    pub fn previous(self) -> Option<Self> {
        Self::at(self.message, self.index.checked_sub(1)?)
    }

    /// Where the sentence lies in the file.
    pub fn place(self) -> Span {
        self.message.locate(self.sentence.span)
    }

    pub fn quote(self, context: &Context) -> String {
        context.quote(self.message, self.sentence.span)
    }

    pub fn phrase(self, cue: Cue) -> Phrase<'a> {
        Phrase { message: self.message, span: self.prose().span_of(cue) }
    }

    pub fn whole(self) -> Phrase<'a> {
        Phrase { message: self.message, span: self.sentence.span }
    }

    fn is_authored(self) -> bool {
        self.sentence.voice == Voice::Author && matches!(self.block().kind, BlockKind::Paragraph | BlockKind::Quotation)
    }

    /// Whether it holds nothing but variables, tags and quotes.
    pub fn is_only_values(self) -> bool {
        self.clause().position(|_| true).is_none()
    }

    /// Whether it leads into a list, a table or a fence.
    pub fn introduces(self) -> bool {
        let clause = self.clause();
        let is_last = self.next().is_none_or(|next| next.sentence.block != self.sentence.block);
        let below = self.message.document.layout.blocks.get(self.sentence.block + 1).filter(|_| is_last);
        clause.ends_with(':')
            || below.is_some_and(|below| {
                let opens_list = below.item.is_some_and(|(_, item)| item == 0) && below.item != self.block().item;
                opens_list || matches!(below.kind, BlockKind::TableRow | BlockKind::Fence(_))
            })
    }
}

/// Some words of a message.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    pub message: &'a Message,
    pub span: Span,
}

/// Every sentence, in any voice.
pub fn all(prompt: &Prompt) -> impl Iterator<Item = Said<'_>> {
    prompt.messages.iter().flat_map(|message| {
        let sentences = message.document.prose.sentences.iter().enumerate();
        sentences.map(move |(index, sentence)| Said { message, sentence, index })
    })
}

/// The author's running text: no examples, data, headings, tables or comments.
pub fn authored(prompt: &Prompt) -> impl Iterator<Item = Said<'_>> {
    all(prompt).filter(|said| said.is_authored())
}

/// As `authored`, but only where a phrase of one of the lists may stand.
pub fn authored_with<'a>(prompt: &'a Prompt, lists: &'a Lists) -> impl Iterator<Item = Said<'a>> {
    let in_message = |message: &'a Message| {
        message.document.prose.sentences_with(lists).map(move |(index, sentence)| Said { message, sentence, index })
    };
    prompt.messages.iter().flat_map(in_message).filter(|said| said.is_authored())
}

pub fn is_short(prompt: &Prompt) -> bool {
    fits(prompt, SHORT_SENTENCES, SHORT_WORDS)
}

pub fn is_terse(prompt: &Prompt) -> bool {
    fits(prompt, TERSE_SENTENCES, TERSE_WORDS)
}

fn fits(prompt: &Prompt, sentences: usize, words: usize) -> bool {
    let own =
        || all(prompt).filter(|said| said.sentence.voice == Voice::Author && said.block().kind != BlockKind::Comment);
    let is_counted = |said: &Said| said.block().kind != BlockKind::Heading && !said.is_only_values();
    own().filter(is_counted).nth(sentences).is_none() && own().map(|said| length(said.clause())).sum::<usize>() <= words
}

/// In English words, or in as much Japanese as says the same.
pub fn length(clause: Clause) -> usize {
    let quarters = |word: &Word| match word.class {
        Class::Mark => 0,
        Class::Hiragana | Class::Katakana => 1,
        Class::Kanji => 2,
        Class::Latin | Class::Number | Class::Foreign => 4,
    };
    clause.words().iter().map(quarters).sum::<usize>() / 4
}

/// Whether a rule can tell that something is absent: it reads the language, and no text is brought in from elsewhere.
pub fn is_all_readable(prompt: &Prompt) -> bool {
    let longest = prompt.messages.iter().map(|message| &message.document.prose).max_by_key(|prose| prose.words.len());
    let mut markers = prompt.messages.iter().flat_map(|message| &message.template.markers);
    longest.is_some_and(|prose| prose.language != Language::Other)
        && markers.all(|marker| marker.kind != MarkerKind::Include)
}

/// The prompt's one finding for a rule, at each of the phrases. `describe` gets the first of them as quoted.
pub fn one_finding(context: &Context, found: &[Phrase], label: &str, describe: impl Fn(&str) -> String) -> Vec<Defect> {
    let Some(first) = found.first() else { return Vec::new() };
    let defect = Defect::new(describe(&context.quote(first.message, first.span))).subject("");
    let places = found.iter().take(MOST_PLACES);
    vec![places.fold(defect, |defect, phrase| defect.at(phrase.message.locate(phrase.span), label))]
}
