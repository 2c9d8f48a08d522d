//! Finds the figure that an output gives for a named item, such as this year's operating profit.

use std::ops::Range;

use super::figures::{Figure, Figures, Role};
use super::periods::Period;
use super::{ends_sentence, is_letter, is_noun_letter, just_after, just_before, normalised, pattern, periods};
use crate::order::Order;
use crate::text::numbers::{Number, Unit};

/// How far after an item's name its figure is looked for, and at how many places that name is read.
const REACH_BYTES: usize = 600;
const MAX_MENTIONS: usize = 200;
/// Each word for a profit, with the words that make a loss of it.
const PROFITS: [(&str, &[&str]); 7] = [
    ("利益", &["損失", "赤字"]),
    ("損益", &["損失", "赤字"]),
    ("黒字", &["赤字"]),
    ("profit", &["loss"]),
    ("income", &["loss"]),
    ("earnings", &["loss"]),
    ("surplus", &["deficit"]),
];
/// Nouns that may stand between an item and its figure without naming another item.
const NEUTRAL_NOUNS: &str = "額 金額 値 数値 実績 合計 総額 結果 連結 通期 全体 全社 当社 同社 約 \
    増 減 増益 減益 増収 減収 増加 減少 赤字 黒字 損失 過去最高 マイナス";
const LINKING_WORDS: &str = "a about an and approximately are around at be been but came company consolidated down fell for \
    had has in is it its just loss of our reached reaching reported rose s stood the their to total totaled totalled up was \
    were which with";

/// How an item is looked for in an output.
pub struct ItemSearch {
    /// Each way of naming it, and whether that name makes a loss of its figure.
    names: Vec<(String, bool)>,
    period: Period,
    /// Whether it is itself a change, such as 増収率.
    is_change: bool,
    /// Whether the case names a period, and no quarter or half of it.
    is_annual: bool,
    pub is_loss: bool,
}

/// A figure that the output gives for an item.
pub struct Given<'f> {
    pub figure: &'f Figure,
    pub number: Number,
    /// Where the item's name stands.
    pub at: usize,
    /// Whether the name is narrowed, as in 国内の営業利益.
    is_narrowed: bool,
    is_of_part: bool,
}

impl ItemSearch {
    pub fn new(labels: &[String], period: Option<&str>) -> Self {
        let part = pattern!(r"(?i)[qh][1-4]|[1-4][qh]|quarter|half|半期|[上下]期|中間");
        let names_part = labels.iter().map(String::as_str).chain(period).any(|it| part.is_match(&normalised(it)));
        let (mut names, mut period) = (Vec::new(), period.map(Period::of).unwrap_or_default());
        for label in labels {
            let mut label = normalised(label).replace('_', " ");
            if let Some(mention) = periods::mentions(&label).first().filter(|one| !one.period.is_unknown()) {
                let rest = [&label[..mention.span.start], &label[mention.span.end..]].concat();
                let rest = rest.trim_start_matches("'s").trim_matches([' ', 'の', '(', ')']);
                period = mention.period.with(period);
                label = if rest.is_empty() { label } else { rest.to_owned() };
            }
            names.extend(spellings(label));
        }
        let first = names.first().cloned().unwrap_or_default();
        let is_change = pattern!(r"増|減[少収益]|伸び|成長|比$|差|change|growth|increase|decrease").is_match(&first.0);
        Self { names, period, is_change, is_annual: !period.is_unknown() && !names_part, is_loss: first.1 }
    }

    /// The figures given for the right period, all of which must be right. Failing any, those for other periods.
    pub fn find<'f>(&self, figures: &'f Figures, truth: &Number) -> Result<Vec<Given<'f>>, Vec<Given<'f>>> {
        let mut all = Vec::new();
        for (name, is_loss) in &self.names {
            let places = figures.words.match_indices(name.as_str()).map(|(at, name)| at..at + name.len());
            for place in places.filter(|place| is_whole_name(&figures.words, place)).take(MAX_MENTIONS) {
                let is_narrowed = is_narrowed(just_before(&figures.words, place.start));
                all.extend(self.figures_of(figures, &place, truth).into_iter().map(|figure| {
                    let number =
                        if truth.is_bare() && figure.written.agrees(truth) { figure.written } else { figure.number() };
                    let is_negative = *is_loss || figure.is_loss || figure.role == Role::Fall && !name.contains("減少");
                    let value = if is_negative { -number.value.abs() } else { number.value };
                    let is_of_part = self.is_annual && is_of_part(&figures.text, &place, figure);
                    Given { figure, number: Number { value, ..number }, at: place.start, is_narrowed, is_of_part }
                }));
            }
        }
        all.order_by_key(|given| given.figure.span.start);
        let (mut given, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|one| one.figure.period.fits(self.period) && !one.is_of_part);
        let rank = |one: &Given| one.figure.period.rank(self.period);
        let best = given.iter().filter_map(rank).max();
        given.retain(|one| rank(one).is_none() || rank(one) == best);
        if given.iter().all(|one| one.is_narrowed) {
            given.truncate(1);
        } else {
            given.retain(|one| !one.is_narrowed);
        }
        if given.is_empty() { Err(others) } else { Ok(given) }
    }

    fn figures_of<'f>(&self, figures: &'f Figures, name: &Range<usize>, truth: &Number) -> Vec<&'f Figure> {
        let may_be = |figure: &&Figure| {
            let is_percent = |number: Number| number.unit == Some(Unit::Percent);
            let is_change = matches!(figure.role, Role::Rise | Role::Fall);
            (self.is_change || !is_change)
                && !figure.is_denied
                && (truth.is_bare() || figure.number().is_bare() || is_percent(figure.number()) == is_percent(*truth))
        };
        let reach = name.end..figures.words.floor_char_boundary(name.end + REACH_BYTES);
        let heads = |figure: &&Figure| figure.headings.iter().flatten().any(|heading| heading.contains(&name.start));
        let cells: Vec<_> =
            figures.amounts_in(name.end..reach.end + 8 * REACH_BYTES).filter(heads).filter(may_be).collect();
        if !cells.is_empty() {
            let is_total = |figure: &&Figure| {
                let mut headings = figure.headings.iter().flatten().filter(|heading| !heading.contains(&name.start));
                headings.any(|heading| pattern!(r"合計|連結|全社|total").is_match(&figures.text[heading.clone()]))
            };
            return if cells.iter().any(is_total) { cells.into_iter().filter(is_total).collect() } else { cells };
        }
        let earlier = figures.amounts_in(name.start.saturating_sub(64)..name.start).last().filter(|figure| {
            let gap = figures.words.get(figure.span.end..name.start).unwrap_or_default();
            ["の", " in ", " of "].contains(&gap) || gap.trim() == "(" && figures.words[name.end..].starts_with(')')
        });
        if let Some(figure) = earlier.filter(may_be) {
            return vec![figure];
        }
        let sentence = name.end..sentence_end(figures, reach);
        let candidates: Vec<_> = figures.amounts_in(sentence).collect();
        match in_list(figures, name, &candidates) {
            Some(figure) => Vec::from_iter(Some(figure).filter(may_be)),
            None => in_sentence(figures, name.end, &candidates, &may_be),
        }
    }
}

/// Whether the very words that give the figure name a quarter or a half: "Q4 revenue was 16". One that is named
/// elsewhere in the sentence may only be a cause or a source.
fn is_of_part(text: &str, name: &Range<usize>, figure: &Figure) -> bool {
    let leading = pattern!(
        r"(?:^|[,.\n] ?|[0-9]{2} )(?:q[1-4]|h[12])(?: fy ?[0-9]{2,4})? $|(?:^|[期度、。])の?(?:[上下]半?期|第[1-3]四半期)の$"
    );
    let link = pattern!(
        r"^(?<part> (?:in|for) (?:q[1-4]|h[12]|the (?:first|second|third|fourth) (?:quarter|half))(?: of)?(?: (?:fy ?)?[0-9]{2,4})?)?",
        r"(?: was | is |: |は、?)[$¥€£]?$",
    );
    let found = text.get(name.end..figure.span.start).and_then(|between| link.captures(between));
    found.is_some_and(|found| found.name("part").is_some() || leading.is_match(just_before(text, name.start)))
}

/// A name, and its forms for a profit and a loss: 営業利益, 営業損益, 営業損失, 営業赤字.
fn spellings(name: String) -> Vec<(String, bool)> {
    let mut names = Vec::new();
    let as_loss = PROFITS.iter().flat_map(|(_, losses)| *losses).find(|loss| name.contains(**loss));
    let is_loss = as_loss.is_some();
    for (profit, losses) in PROFITS {
        if let Some(loss) = as_loss.filter(|loss| losses.contains(loss)) {
            names.push((name.replace(loss, profit), false));
            names.extend(losses.iter().map(|other| (name.replace(loss, other), true)));
        } else if name.contains(profit) {
            names.extend(losses.iter().map(|loss| (name.replace(profit, loss), true)));
            names.extend(
                ["利益", "損益"]
                    .iter()
                    .filter(|_| losses.contains(&"損失"))
                    .map(|other| (name.replace(profit, other), false)),
            );
        }
    }
    names.insert(0, (name, is_loss));
    indexmap::IndexSet::<_>::from_iter(names).into_iter().filter(|(name, _)| !name.is_empty()).collect()
}

/// 営業利益率 and "adjusted operating profit" are other items than 営業利益 and "operating profit".
fn is_whole_name(text: &str, name: &Range<usize>) -> bool {
    let (before, after) = (just_before(text, name.start), just_after(text, name.end));
    let suffix = &after[..after.find(|c| !is_noun_letter(c)).unwrap_or(after.len())];
    let is_inside_word = text[name.clone()].is_ascii()
        && (before.ends_with(is_letter) || after.strip_prefix('s').unwrap_or(after).starts_with(is_letter));
    !is_inside_word
        && (suffix.is_empty() || suffix == "高" || is_neutral(suffix))
        && !pattern!(r"^(?:s? (?:margin|growth|rate|ratio|per |before |tax))").is_match(after)
        && !pattern!(r"(?:調整後|当たりの?|税引前|adjusted |non-|cost of |deferred )$").is_match(before)
}

fn is_narrowed(before: &str) -> bool {
    let noun = last_noun(before.strip_suffix('の').unwrap_or(before));
    let word = before.strip_suffix(' ').and_then(|before| before.rsplit(|c| !is_letter(c)).next()).unwrap_or_default();
    !noun.is_empty() && !is_neutral(noun) && !noun.ends_with('円') || !word.is_empty() && !is_linking(word)
}

fn last_noun(text: &str) -> &str {
    &text[text.trim_end_matches(is_noun_letter).len()..]
}

fn is_neutral(noun: &str) -> bool {
    NEUTRAL_NOUNS.split(' ').any(|neutral| neutral == noun)
}

fn is_linking(word: &str) -> bool {
    LINKING_WORDS.split(' ').any(|linking| linking == word)
}

/// A heading, or a line that ends in a colon, goes on in the lines below it.
fn sentence_end(figures: &Figures, reach: Range<usize>) -> usize {
    let text = &figures.words;
    let lead = pattern!(r"^[^\n0-9]{0,12}(?:[:】\]]|です。?)? *\n+(?:[-*・ ].*(?:\n|$))*").find(&text[reach.clone()]);
    let lead = lead.filter(|lead| {
        let line = lead.as_str().lines().next().unwrap_or_default();
        !line.trim_matches(['は', 'が', '、', ' ']).contains(char::is_alphabetic)
            || line.contains("とおり")
            || line.contains("通り")
            || line.trim_end().ends_with(':')
    });
    let from = reach.start + lead.map_or(0, |lead| lead.end());
    if lead.is_some() && figures.amounts_in(reach.start..from).next().is_some() {
        return from;
    }
    let mut ends = text[from..reach.end].char_indices().filter(|(at, c)| ends_sentence(text, from + at, *c));
    ends.next().map_or(reach.end, |(at, _)| from + at)
}

/// In "A and B were 1 and 2", the figure that stands where the name does.
fn in_list<'f>(figures: &Figures, name: &Range<usize>, candidates: &[&'f Figure]) -> Option<&'f Figure> {
    let text = &figures.words;
    let joins = |pair: &&[&Figure]| {
        pattern!(r"^(?:、|と|・|および|及び|,? and |, )$").is_match(&text[pair[0].span.end..pair[1].span.start])
    };
    let length = 1 + candidates.windows(2).take_while(joins).count();
    let lead = &text[name.end..candidates.first()?.span.start];
    let subjects = lead.split(['は', 'が']).next()?.split(" were ").next()?;
    let separator = pattern!(r"、|と|・|および|及び|,? and |, ");
    let later_names = separator.find_iter(subjects).count();
    let is_last_name = pattern!(r"(?:[一-鿿ァ-ヺー](?:、|と|・|および|及び)| and )$")
        .is_match(just_before(text, name.start))
        && !last_noun(just_before(text, name.start).trim_end_matches(['、', 'と'])).ends_with('円');
    (length > 1 && (later_names > 0 || is_last_name))
        .then(|| length.checked_sub(later_names + 1))?
        .map(|at| candidates[at])
}

/// The first figure for each period, up to where the sentence turns to another item.
fn in_sentence<'f>(
    figures: &Figures,
    start: usize,
    candidates: &[&'f Figure],
    may_be: &dyn Fn(&&Figure) -> bool,
) -> Vec<&'f Figure> {
    let (mut found, mut from, mut is_others) = (Vec::<&Figure>::new(), start, false);
    for &figure in candidates {
        let is_first = from == start;
        let gap = &figures.words[std::mem::replace(&mut from, figure.span.end)..figure.span.start];
        let is_aside = gap.rfind('(') > gap.rfind(')');
        if figure.role == Role::Operand && !(is_first && gap.trim_matches([' ', '(']).is_empty()) {
            continue;
        }
        if turns_to_another(gap) && !is_aside {
            break;
        }
        // After "売上高が5%増の", the next figure is still that other item's.
        let belongs_elsewhere = is_others || names_another(gap) || turns_to_another(gap);
        is_others =
            belongs_elsewhere && matches!(figure.role, Role::Rise | Role::Fall | Role::Start) && gap.contains('が');
        let is_hedge = pattern!(r"^[、, ]*(?:または|又は|もしくは|あるいは|ないし|か|or|to|[~〜–-])[、 ]*$")
            .is_match(gap)
            && !is_first;
        let is_new = is_hedge || found.iter().all(|other| other.period != figure.period);
        if !belongs_elsewhere
            && is_new
            && may_be(&figure)
            && (figure.role != Role::Start || !figure.period.is_unknown())
        {
            found.push(figure);
        }
    }
    // "From 4,320 to 4,820" in one year gives the latter.
    let levels: Vec<_> = candidates.iter().filter(|one| one.role == Role::Level && may_be(one)).collect();
    for figure in found.iter_mut().filter(|figure| figure.role == Role::Start) {
        let later = levels.iter().find(|one| one.span.start > figure.span.start && one.period == figure.period);
        *figure = later.map_or(*figure, |later| **later);
    }
    found
}

/// Whether a new topic starts: "…、売上高は" or "…, while revenue was".
fn turns_to_another(gap: &str) -> bool {
    let is_topic = |(at, _): (usize, &str)| {
        let noun = last_noun(&gap[..at]);
        !noun.is_empty() && !is_neutral(noun)
    };
    let clause =
        pattern!(r"[,;\n]| (?:and|but|while|whereas|with) ").find_iter(gap).last().map(|turn| &gap[turn.end()..]);
    let words = clause.into_iter().flat_map(|clause| clause.split(|c| !is_letter(c))).filter(|word| !word.is_empty());
    gap.match_indices(['は', 'も']).any(is_topic) || !words.into_iter().all(is_linking)
}

/// Whether the figure is another item's within the same topic: "売上高60,000百万円から", "on revenue of".
fn names_another(gap: &str) -> bool {
    let lead = gap.trim_end_matches([' ', '約', '"', '|']);
    let noun = last_noun(lead.trim_end_matches(['が', ':', '=', '(', ' ', '"']));
    let owner = lead
        .strip_suffix('の')
        .map(last_noun)
        .filter(|noun| noun.ends_with(['高', '益', '費', '金', '産', '債', '価']));
    let english = lead.strip_suffix(" of").and_then(|lead| lead.rsplit(' ').next()).filter(|word| !word.is_empty());
    let is_other =
        |noun: &str| !noun.is_empty() && !is_neutral(noun) && !is_neutral(noun.trim_start_matches(['比', '同']));
    is_other(noun) && noun != "比" || owner.is_some_and(is_other) || english.is_some_and(|word| !is_linking(word))
}
