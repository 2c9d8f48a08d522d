//! The numbers of an output, each with its unit, its period and its part in the sentence.

use std::ops::Range;

use super::citations::{self, Citation};
use super::periods::{self, Mention, Period};
use super::{denial, ends_sentence, just_after, just_before, normalised, pattern, tables, units};
use crate::text::numbers::{self, Number};

pub struct Figures {
    /// The output in half-width lower case, with its lines.
    pub(super) text: String,
    /// The same with dates and citations blanked, which leaves the words that say what a figure is.
    pub(super) words: String,
    pub(super) citations: Vec<Citation>,
    figures: Vec<Figure>,
}

#[derive(Debug, Clone)]
pub struct Figure {
    pub(super) span: Range<usize>,
    pub written: Number,
    /// The unit that its table or a note gives to a bare number.
    pub(super) unit: Option<Number>,
    pub counter: Option<usize>,
    pub(super) period: Period,
    pub(super) role: Role,
    /// Whether it is called a loss, or stands in an accountant's brackets.
    pub(super) is_loss: bool,
    pub is_denied: bool,
    /// For a cell of a table, the headings of its row and its column.
    pub(super) headings: Option<[Range<usize>; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Level,
    Rise,
    Fall,
    /// What something has moved from, or is compared with.
    Start,
    Operand,
    /// A part of a date, a page, or a list's numbering.
    Reference,
}

impl Figure {
    /// With its table's unit.
    pub(super) fn number(&self) -> Number {
        self.unit.filter(|_| self.written.is_bare()).map_or(self.written, |unit| self.written.counted_in(&unit))
    }

    /// With its table's unit, and negative where it is a loss or a fall.
    pub fn signed(&self) -> Number {
        let number = self.number();
        if self.is_loss || self.role == Role::Fall { Number { value: -number.value.abs(), ..number } } else { number }
    }

    /// As it is written, with its table's unit, and with its sign.
    pub(super) fn forms(&self) -> impl Iterator<Item = Number> {
        [self.written, self.number(), self.signed()].into_iter()
    }

    pub(super) fn may_be(&self, number: &Number) -> bool {
        self.forms().any(|form| form.is_within(number, 0.0))
    }
}

impl Figures {
    pub(super) fn of(output: &str) -> Self {
        let text = match output.contains(['*', '`', '_']) {
            true => normalised(&output.replace("**", "").replace('`', "").replace('_', " ")),
            false => normalised(output),
        };
        let located = numbers::locate(&text);
        if located.is_empty() {
            return Self { words: text.clone(), text, citations: Vec::new(), figures: Vec::new() };
        }
        let (mentions, citations) = (periods::mentions(&text), citations::find(&text));
        let mut words = text.clone().into_bytes();
        let references = mentions.iter().map(|one| &one.span).chain(citations.iter().map(|one| &one.span));
        references.for_each(|span| words[span.clone()].fill(b' '));
        let words = String::from_utf8(words).unwrap_or_else(|_| text.clone());
        let mut figures: Vec<_> = located.into_iter().map(|(span, number)| read(&text, &words, span, number)).collect();
        date(&text, &mentions, &mut figures);
        tables::read(&text, &mut figures);
        Self { text, words, citations, figures }
    }

    pub fn all(&self) -> std::slice::Iter<'_, Figure> {
        self.figures.iter()
    }

    /// Without dates, pages and the numbering of lists.
    pub fn amounts(&self) -> impl Iterator<Item = &Figure> {
        self.all().filter(|figure| figure.role != Role::Reference)
    }

    pub(super) fn amounts_in(&self, span: Range<usize>) -> impl Iterator<Item = &Figure> {
        let later = &self.figures[self.figures.partition_point(|figure| figure.span.start < span.start)..];
        later
            .iter()
            .take_while(move |figure| figure.span.start < span.end)
            .filter(|figure| figure.role != Role::Reference)
    }

    pub fn written(&self, figure: &Figure) -> &str {
        &self.text[figure.span.clone()]
    }

    /// The numbers that two answers must share to agree, each with the name that stands right before it.
    pub fn named_numbers(&self) -> impl Iterator<Item = (Option<(&str, Period)>, Number)> {
        // Dates and pages are the answer only where it has no other number.
        let has_amounts = self.amounts().next().is_some();
        let counts = move |figure: &&Figure| {
            figure.role != Role::Reference || !has_amounts && !is_numbering(&self.text, &figure.span)
        };
        self.all().filter(counts).map(|figure| {
            let name = pattern!(r"([一-鿿ァ-ヺー]{2,}|[a-z]{3,}) ?(?:は|が|:| was| is| were)[、 約]*$");
            let found = name.captures(just_before(&self.words, figure.span.start)).and_then(|found| found.get(1));
            let name = found.filter(|_| figure.role == Role::Level).map(|name| (name.as_str(), figure.period));
            (name, figure.signed())
        })
    }
}

fn is_numbering(text: &str, span: &Range<usize>) -> bool {
    let starts_line =
        just_before(text, span.start).trim_end_matches([' ', '(']).chars().next_back().is_none_or(|c| c == '\n');
    let after = &text[span.end..];
    starts_line && span.len() <= 2 && (after.starts_with(". ") || after.starts_with(')') && after.len() > 1)
}

fn read(text: &str, words: &str, span: Range<usize>, written: Number) -> Figure {
    let (before, after) = (just_before(text, span.start), just_after(text, span.end));
    let is_blanked = words.as_bytes()[span.end - 1] == b' ' || after.starts_with("株当たり");
    // In （単位：百万円） no million is meant.
    let is_unit = ["百万", "千円", "十億"].iter().any(|unit| text[span.clone()].starts_with(unit))
        && !before.ends_with(['は', 'が', 'を', '約']);
    let counter = units::counter(after);
    let operator = pattern!(r"^[)人件株 ]*(?:[+×÷*/−]|- |x )[^=≒≈。\n]*[=≒≈]|^[)人件株 ]*[=≒≈] ?[^=]");
    let change = pattern!(
        r"^(?:人|件|名|ポイント|pt)? ?の?(?:(?<rise>増|上昇|改善|上回|プラス|多|increase|rise|gain|higher|more|growth)|",
        r"(?<fall>減|低下|悪化|下回|マイナス|少な|decrease|decline|drop|fall|lower|less))",
    );
    let moved = pattern!(
        r"(?-u:\b)(?:(?<rise>up|rose|grew|increased?|improved)|(?<fall>down|fell|dropped|declined?|decreased?))",
        r"(?: by| of)? (?:about )?$|比(?:で|は)?[ +]*$|\+$",
    );
    let change = change.captures(after).or_else(|| moved.captures(before));
    let starts = pattern!(r"^(?:人|件|名)?(?:から|に対し|に比|と比|より)").is_match(after)
        || pattern!(r"(?-u:\b)(?:from|versus|vs\.?|against|compared (?:with|to)) (?:[a-z' ]*year's )?$")
            .is_match(before);
    let role = match change {
        _ if is_blanked || is_unit || is_numbering(text, &span) => Role::Reference,
        _ if after.contains(['=', '≒', '≈']) && operator.is_match(after) => Role::Operand,
        Some(change) if change.name("fall").is_some() => Role::Fall,
        Some(_) => Role::Rise,
        None if starts => Role::Start,
        None => Role::Level,
    };
    let is_bracketed = pattern!(r"(?:[は:|$¥\t]|was|is) ?\($").is_match(before) && after.starts_with(')');
    let is_loss = is_bracketed
        || pattern!(r"^ ?(?:の[一-鿿]{0,4}(?:赤字|損失)|\(?(?:赤字|損失)(?:\)|です|で|$)|\(?(?:net |operating )?(?:loss|deficit))").is_match(after)
        || pattern!(r"(?:(?:赤字|損失)額?(?:は|が|で|の|:)?、?約?|(?:loss|deficit)(?: of| was| is|:) (?:about )?) ?$")
            .is_match(before);
    let is_denied = denial::is_contradicted(text, span.clone());
    Figure { span, written, unit: None, counter, period: Period::default(), role, is_loss, is_denied, headings: None }
}

/// The period that the text speaks of, at one depth of brackets.
#[derive(Clone, Copy, Default)]
struct Scope {
    period: Period,
    /// What has been said of the period since the last figure.
    news: Period,
    has_figure: bool,
    /// The figure that these brackets directly follow.
    follows: Option<usize>,
}

/// Gives each figure the period that was last named in its sentence, or else at the start of its line or in a heading.
fn date(text: &str, mentions: &[Mention], figures: &mut [Figure]) {
    let (mut mentions, mut next) = (mentions.iter().peekable(), 0);
    let (mut heading, mut of_line, mut last) = (Period::default(), None, None::<usize>);
    let (mut scope, mut outer) = (Scope::default(), Vec::<Scope>::new());
    for (at, c) in text.char_indices() {
        let gap = last.map(|index| &text[figures[index].span.end.min(at)..at]).filter(|gap| gap.len() < 16);
        if let Some(mention) = mentions.next_if(|mention| mention.span.start <= at) {
            let trails = text[mention.span.clone()].is_ascii()
                && gap.is_some_and(|gap| [" ", " in ", " for ", " in the ", " for the "].contains(&gap));
            match last.filter(|_| trails) {
                Some(index) => figures[index].period = figures[index].period.then(mention.period),
                None => scope.news = scope.news.with(mention.period),
            }
        }
        while let Some(figure) = figures.get_mut(next).filter(|figure| figure.span.start <= at) {
            if figure.role != Role::Reference {
                figure.period = scope.period.then(std::mem::take(&mut scope.news));
                if figure.role != Role::Start {
                    scope.period = figure.period;
                    of_line = of_line.or(Some(figure.period).filter(|_| outer.is_empty()));
                }
                if pattern!(r"^(?:を|の|と|となる)(?:見込|見通|予想|計画)").is_match(just_after(text, figure.span.end))
                {
                    figure.period = figure.period.forecast();
                }
                (scope.has_figure, last) = (true, Some(next));
            }
            next += 1;
        }
        if c == '(' {
            let follows = last.filter(|_| gap.is_some_and(|gap| gap.trim().is_empty()));
            let inner = Scope { period: scope.period.then(scope.news), follows, ..Scope::default() };
            outer.push(std::mem::replace(&mut scope, inner));
        } else if let Some(around) = outer.pop_if(|_| c == ')') {
            let inner = std::mem::replace(&mut scope, around);
            match inner.follows {
                _ if inner.has_figure => {}
                Some(index) => figures[index].period = figures[index].period.then(inner.news),
                None => scope.news = scope.news.with(inner.news),
            }
        } else if ends_sentence(text, at, c) {
            scope = outer.drain(..).next().unwrap_or(scope);
            if !scope.has_figure && of_line.is_none() {
                heading = heading.then(scope.news);
            }
            of_line = of_line.filter(|_| c != '\n');
            (scope, last) = (Scope { period: of_line.unwrap_or(heading), ..Scope::default() }, None);
        }
    }
}
