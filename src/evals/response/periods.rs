//! Which period a figure is for: 2025年3月期, FY2025, 前期, "last year".

use std::ops::Range;

use super::{just_after, just_before, normalised, pattern};

/// As much of a period as the text tells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Period {
    year: Option<Year>,
    relative: Option<Relative>,
    quarter: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Year {
    Plain(i16),
    /// 2024年度, which is named after the year in which it starts.
    Starting(i16),
    /// 2025年3月期.
    Ending(i16, u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Relative {
    Current,
    Previous,
    Forecast,
}

/// Words that name a period or a date.
pub(super) struct Mention {
    pub span: Range<usize>,
    /// Nothing where it is only compared with, as in 前期比.
    pub period: Period,
}

impl Year {
    fn number(self) -> i16 {
        let (Self::Plain(year) | Self::Starting(year) | Self::Ending(year, _)) = self;
        year
    }

    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Ending(..), Self::Ending(..)) => self == other,
            (Self::Starting(start), Self::Ending(end, month)) | (Self::Ending(end, month), Self::Starting(start)) => {
                start == end - i16::from(month <= 3)
            }
            _ => self.number() == other.number(),
        }
    }
}

impl Period {
    /// All that a heading or a case's `period` says.
    pub fn of(text: &str) -> Self {
        let text = normalised(text);
        let bare = text.parse().ok().filter(|year| (1900..2200).contains(year));
        let start = Self { year: bare.map(Year::Plain), ..Self::default() };
        mentions(&text).into_iter().fold(start, |period, mention| period.with(mention.period))
    }

    pub fn is_unknown(self) -> bool {
        self == Self::default()
    }

    /// Both together. Where they differ, `more` holds.
    pub(super) fn with(self, more: Self) -> Self {
        Self {
            year: more.year.or(self.year),
            relative: more.relative.or(self.relative),
            quarter: more.quarter.or(self.quarter),
        }
    }

    /// The period after the text has moved on to `next`. A quarter alone is of the same year.
    pub(super) fn then(self, next: Self) -> Self {
        if next.year.is_none() && next.relative.is_none() { self.with(next) } else { next }
    }

    /// Whether a figure for this period may be the one that is wanted. With nothing said, the current one is.
    pub(super) fn fits(self, wanted: Self) -> bool {
        let relative = |period: Self| period.relative.unwrap_or(Relative::Current);
        let same_quarter = self.quarter.zip(wanted.quarter).is_none_or(|(ours, theirs)| ours == theirs);
        same_quarter
            && match (self.year, wanted.year) {
                (Some(ours), Some(theirs)) => ours.is(theirs),
                (Some(_), None) if self.relative.is_none() => true,
                _ => relative(self) == relative(wanted),
            }
    }

    /// Orders the periods that fit, so that the likeliest is greatest: a whole year, and the latest one.
    pub(super) fn rank(self, wanted: Self) -> Option<(bool, i16)> {
        let year = self.year?.number();
        let year = if wanted.relative == Some(Relative::Previous) { -year } else { year };
        Some((self.quarter == wanted.quarter, if wanted.year.is_some() { 0 } else { year }))
    }

    pub(super) fn forecast(self) -> Self {
        Self { relative: Some(Relative::Forecast), ..self }
    }
}

pub(super) fn mentions(text: &str) -> Vec<Mention> {
    let any = pattern!(
        r"(?:fy ?'?|fiscal (?:year )?)(?<fiscal>[0-9]{4}|[0-9]{2})",
        r"|(?<year>(?:19|20|21)[0-9]{2})(?: ?(?<starting>年度)末?| ?[年/.-] ?(?<month>1[0-2]|0?[1-9])",
        r"(?: ?月(?:期末?|末| ?[0-9]{1,2}日)?|期|[/-][0-9]{1,2})| ?年末?|(?<bare>))",
        r"|第(?<quarter>[1-4])四半期|q(?<q>[1-4])|第[0-9]+期|[0-9]{1,2}月(?:期|末|[0-9]{1,2}日)",
        r"|(?:jan|febr)uary [0-9]{1,2},|(?:march|april|may|june|july|august|september|october|(?:nov|dec)ember) [0-9]{1,2},",
        r"|(?<previous>前々?(?:連結会計|事業)?(?:年度|年同期|年|期)末?|昨年度?|去年|(?:last|prior|previous) (?:fiscal )?year|a year (?:earlier|ago|before))",
        r"|(?<current>[当今本](?:連結会計|事業)?(?:年度|期)末?|今年|(?:this|current) (?:fiscal )?year)",
        r"|(?<forecast>[来次翌](?:年度|期)|来年|予想|next (?:fiscal )?year|forecast|guidance)",
    );
    let mention = |found: regex::Captures| {
        let span = found.get_match().range();
        let (before, after) = (just_before(text, span.start), just_after(text, span.end));
        let has = |name| found.name(name).is_some();
        let number = |name| found.name(name)?.as_str().parse::<i16>().ok();
        let is_inside = before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && text[span.clone()].starts_with(|c: char| c.is_ascii_alphanumeric());
        // 当期純利益 is the name of an item, in any year.
        let is_name = has("current") && ["純", "利益", "損失"].iter().any(|word| after.starts_with(word));
        if is_inside || is_name || has("bare") && !is_bare_year(before, after) {
            return None;
        }
        let year = match (number("fiscal"), number("year"), number("month")) {
            (Some(year), ..) => Some(Year::Plain(if year < 100 { 2000 + year } else { year })),
            (_, Some(year), Some(month)) => Some(Year::Ending(year, month as u8)),
            (_, year, _) => year.map(if has("starting") { Year::Starting } else { Year::Plain }),
        };
        let relatives =
            [("previous", Relative::Previous), ("current", Relative::Current), ("forecast", Relative::Forecast)];
        let relative = relatives.into_iter().find(|(name, _)| has(name)).map(|(_, relative)| relative);
        let quarter = number("quarter").or(number("q")).map(|quarter| quarter as u8);
        let period =
            if is_compared_with(before, after) { Period::default() } else { Period { year, relative, quarter } };
        Some(Mention { span, period })
    };
    any.captures_iter(text).filter_map(mention).collect()
}

/// Four digits are a year after such words as "in", unless a unit follows.
fn is_bare_year(before: &str, after: &str) -> bool {
    let goes_on = pattern!(r"^(?:[0-9]|[,.][0-9]| ?(?:[%百千万億円人件]|million|billion|thousand|yen|dollars))");
    let leads = pattern!(
        r"(?:^|[(\n]|(?-u:\b)(?:in|for|during|the|from|over|than|versus|vs\.?|q[1-4]|[0-9],|march|june|december) )$"
    );
    leads.is_match(before) && !goes_on.is_match(after) && !(before.is_empty() && after.is_empty())
}

fn is_compared_with(before: &str, after: &str) -> bool {
    let japanese = pattern!(
        r"^(?:同期|実績)?(?:比|対比|から|より|に比|と比|に対し|を上回|を下回|並み|と同|の[一-鿿]{1,4}(?:から|に対し|と比))"
    );
    let english = pattern!(r"(?:対|(?:^|[^a-z])(?:from|over|than|on|against|compared (?:with|to)) (?:the )?)$");
    let has_own_figure = pattern!(r"^(?:'s)? [$¥€£]?[0-9]");
    japanese.is_match(after) || english.is_match(before) && !has_own_figure.is_match(after)
}
