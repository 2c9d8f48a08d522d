//! What the readers share in making sense of loosely typed values.

use std::borrow::Cow;

use jiff::Timestamp;
use serde_json::Value;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::{Clock, Run, Trial, TrialText, Verdict, identity};
use crate::sensitive;
use crate::text::excerpt;

const REASON_CHARS: usize = 500;
const NAME_CHARS: usize = 80;

/// A scalar as text, and anything else as JSON. `None` for null and for an empty string.
pub fn text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.as_str().into()).filter(|_| !text.is_empty()),
        other => Some(other.to_string().into()),
    }
}

pub fn owned_text(value: &Value) -> Option<String> {
    text(value).map(Cow::into_owned)
}

/// A finite number, also where it is written as text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| number_in(value.as_str()?))
}

/// Takes full-width digits, a percent sign, and a decimal comma unless that may group thousands.
pub fn number_in(text: &str) -> Option<f64> {
    let written = || {
        let text = folded(text).replace('−', "-");
        let (digits, scale) = text.strip_suffix('%').map_or((&*text, 1.0), |digits| (digits.trim_end(), 100.0));
        let groups = digits.split_once(',').is_some_and(|(whole, fraction)| fraction.len() == 3 && whole != "0");
        digits.replacen(',', ".", usize::from(!groups)).parse().ok().map(|number: f64| number / scale)
    };
    let starts_as_one = text.trim_start().starts_with(|c: char| c.is_numeric() || "+-.,−－＋．".contains(c));
    if !starts_as_one {
        return None;
    }
    let may_be_one =
        || text.len() < 64 && (!text.is_ascii() || !text.contains(|c: char| c.is_alphabetic() && c != 'e'));
    text.parse().ok().or_else(|| may_be_one().then(written)?).filter(|number| number.is_finite())
}

/// The form in which headers and words are compared.
pub fn folded(text: &str) -> String {
    crate::text::folded(text.trim())
}

/// Compares without regard to letter case, or to how words are joined.
pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    words.iter().any(|word| letters(word).eq(letters(text)))
}

/// Whether it is one of the ways in which programs write that there is no value.
pub fn is_missing(value: &Value) -> bool {
    let words = ["", "nan", "null", "none", "na", "n/a", "<na>", "#n/a", "-"];
    value.is_null()
        || value.as_str().is_some_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim())))
}

pub fn verdict(value: &Value) -> Option<Verdict> {
    if let Some(passed) = value.as_bool() {
        return Some(Verdict::of(passed));
    }
    verdict_in(value.as_str()?)
}

pub fn verdict_in(text: &str) -> Option<Verdict> {
    const PASSED: &[&str] = &[
        "pass", "passed", "true", "yes", "ok", "success", "correct", "合格", "成功", "正解", "○", "〇", "◯", "◎", "✓",
        "✔",
    ];
    #[rustfmt::skip]
    const FAILED: &[&str] = &[
        "fail", "failed", "false", "no", "ng", "failure", "incorrect", "wrong", "不合格", "失敗", "不正解", "×", "✕",
        "✗", "✖",
    ];
    const WORDS: [(&[&str], Verdict); 4] = [
        (PASSED, Verdict::Passed),
        (FAILED, Verdict::Failed),
        (&["error", "errored", "timeout", "エラー"], Verdict::Errored),
        (&["skip", "skipped", "スキップ"], Verdict::Skipped),
    ];
    let text = Some(text.trim()).filter(|text| text.len() < 32)?;
    let text = if text.is_ascii() { Cow::Borrowed(text) } else { folded(text).into() };
    let found = WORDS.iter().find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(&text)));
    found.map(|(_, verdict)| *verdict)
}

/// The message of an error column, which may also say "no error" in a word.
pub fn error(value: &Value) -> Option<String> {
    const NONE: [&str; 10] =
        ["false", "0", "[]", "{}", "no error", "no errors", "なし", "無し", "特になし", "エラーなし"];
    owned_text(value).filter(|text| !is_missing(value) && !NONE.contains(&&*folded(text)))
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// Each string in a value.
pub fn texts(value: &Value) -> Vec<String> {
    let mut found = Vec::new();
    each_text(value, &mut |text| {
        // Most values have one text, and a vector would start with room for four.
        found.reserve_exact(usize::from(found.is_empty()));
        found.push(text.to_owned());
    });
    found
}

fn each_text<'v>(value: &'v Value, take: &mut impl FnMut(&'v str)) {
    match value {
        Value::String(text) if !text.is_empty() => take(text),
        Value::Array(items) => items.iter().for_each(|item| each_text(item, take)),
        Value::Object(members) => match members.iter().find(|(key, _)| *key == "role") {
            // The system message of a conversation is the prompt, and no part of the case.
            Some((_, role)) if role == "system" => {}
            Some(_) => each_text(&value["content"], take),
            None => members.values().for_each(|member| each_text(member, take)),
        },
        _ => {}
    }
}

/// A time with no offset is taken as UTC.
pub fn timestamp(value: &Value) -> Option<Timestamp> {
    if let Some(number) = number(value) {
        // Unix seconds or milliseconds. A small number is a duration.
        let milliseconds = if number < 1e11 { number * 1000.0 } else { number };
        return Timestamp::from_millisecond(milliseconds as i64).ok().filter(|_| number >= 1e9);
    }
    let text = value.as_str()?;
    text.parse().ok().or_else(|| crate::text::dates::timestamp(text))
}

pub fn milliseconds(seconds: &Value) -> Option<f64> {
    number(seconds).map(|seconds| seconds * 1000.0)
}

/// The sum of those that are known.
pub fn sum(numbers: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    numbers.into_iter().flatten().reduce(|sum, number| sum + number)
}

pub fn add_once<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    /// Keeps the search short where a file names something new in every row.
    const MAX_ITEMS: usize = 256;
    let item = item.filter(|item| list.len() < MAX_ITEMS && !list.contains(item));
    list.extend(item);
}

/// The text as one argument of a shell command.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    match !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-./=,".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")).into(),
    }
}

/// A reason, on one line.
pub fn brief(text: &str) -> String {
    shortened(text, REASON_CHARS)
}

pub fn short_name(text: &str) -> String {
    shortened(text, NAME_CHARS)
}

/// Reports mask what they show, but could not recognise a secret that was cut in two here.
fn shortened(text: &str, limit: usize) -> String {
    let is_tidy =
        || text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text && !text.contains("  ");
    if text.len() <= limit && is_tidy() {
        text.to_owned()
    } else if text.len() <= limit {
        excerpt(text, limit)
    } else {
        let start = excerpt(text, limit + 1000);
        sensitive::remember_text(&start);
        excerpt(&sensitive::mask(&start), limit)
    }
}

impl Run {
    /// Keeps the earliest of the times that a file gives.
    pub(super) fn start_at(&mut self, time: &Value) {
        let Some(started) = timestamp(time).filter(|time| self.started.is_none_or(|earlier| *time < earlier)) else {
            return;
        };
        let is_exact = number(time).is_some() || time.as_str().is_some_and(|time| time.parse::<Timestamp>().is_ok());
        (self.started, self.clock) = (Some(started), if is_exact { Clock::Exact } else { Clock::Local });
    }
}

impl Trial {
    /// Names a case that has no name of its own.
    pub(super) fn name_by_input(&mut self, input: &Value) {
        sensitive::remember_members(input);
        let mut texts = SmallVec::<[&str; 4]>::new();
        each_text(input, &mut |text| texts.push(text));
        self.name = match texts[..] {
            [] => short_name(&input.to_string()),
            [text] => short_name(text),
            _ => short_name(&texts.join(" / ")),
        };
        self.name_is_input = true;
    }

    pub(super) fn set_text(&mut self, keep: bool, input: &Value, expected: &Value, output: &Value) {
        if !self.name_is_input {
            sensitive::remember_members(input);
        }
        let output = if output.is_null() { None } else { Some(text(output).unwrap_or_default()) };
        self.output_hash = output.as_ref().map(|output| xxh3_64(output.trim().as_bytes()));
        if keep {
            let output = output.map(Cow::into_owned);
            self.text = Some(Box::new(TrialText { inputs: texts(input), expected: texts(expected), output }));
        }
    }

    /// Notes what it asserts: each check with its threshold, and the answer that they compare with.
    pub(super) fn asserts<'v>(&mut self, checks: impl Iterator<Item = (&'v str, &'v Value)>, expected: &Value) {
        let mut hashes = checks.map(|(kind, threshold)| identity::of(&[&kind.into(), threshold])).peekable();
        if hashes.peek().is_some() {
            self.set_assertions(hashes.chain([identity::of(&[expected])]));
        }
    }

    pub(super) fn fail_with(&mut self, verdict: Verdict, reason: &str) {
        (self.verdict, self.reason) = (verdict, Some(brief(reason)));
    }
}
