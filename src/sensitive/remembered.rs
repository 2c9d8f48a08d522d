//! Values that only a label gives away, as in `{"api_key": "…"}`. Reports show a case's values without their labels,
//! and a model can repeat one, so each is remembered when it is read and masked wherever it turns up.

use std::collections::BTreeSet;
use std::sync::{LazyLock, RwLock};

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value as Json;

use super::find::{find, through_noise};
use super::value::{Category, Kind, Value};
use crate::text::Span;

/// No sensitive value is shorter.
const START_BYTES: usize = 7;
const LONGEST_VALUE: usize = 512;
const MOST_VALUES: usize = 100_000;
/// Of values that start alike, since each is held against every text that has their start.
const MOST_ALIKE: usize = 1000;
/// Every label that gives a value away has one of these in it.
const LABEL_PARTS: &[&str] = &[
    "pass",
    "pw",
    "key",
    "token",
    "secret",
    "auth",
    "credential",
    "login",
    "card",
    "ssn",
    "social",
    "account",
    "number",
    "licen",
    "birth",
    "dob",
    "phone",
    "mobile",
];

/// A text that labels a credential has one of these in it, in lower case or with capitals. A cue of under three
/// bytes would slow the search for all.
const CREDENTIAL_CUES: &str = "pass pwd pw: pw= key token secret auth bearer cookie credential login curl mysql :// パス キー 鍵 トークン シークレット ログイン 合言葉";

type Known = FxHashMap<[u8; START_BYTES], Vec<(Box<str>, Kind)>>;

/// By their first bytes.
static KNOWN: RwLock<Known> = RwLock::new(FxHashMap::with_hasher(FxBuildHasher));

/// Remembers the value if its label shows it to be sensitive.
pub fn remember(label: &str, value: &str) {
    if !(START_BYTES..=LONGEST_VALUE).contains(&value.len()) || !may_be_telling(label, value) {
        return;
    }
    let line = format!("{label}: \"{value}\"");
    keep(&line, find(&line).iter());
}

/// Remembers the credentials that the text labels.
pub fn remember_text(text: &str) {
    static CUES: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        let titled = |cue: &str| cue.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
        let spellings =
            CREDENTIAL_CUES.split(' ').map(|cue| [Some(cue.to_owned()), Some(cue.to_uppercase()), titled(cue)]);
        // Only this kind of search, with each spelling listed, looks at many bytes at once.
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(BTreeSet::from_iter(spellings.flatten().flatten()))
            .ok()
    });
    if CUES.as_ref().is_none_or(|cues| cues.is_match(text)) {
        remember_credentials(text, &find(text));
    }
}

/// As [`remember_text`], where the text's values are found already.
pub fn remember_credentials(text: &str, values: &[Value]) {
    keep(text, values.iter().filter(|value| value.kind.category() == Category::Credential));
}

fn keep<'a>(source: &str, values: impl Iterator<Item = &'a Value>) {
    // A provider's key is recognised without a label.
    for found in values.filter(|found| !matches!(found.kind, Kind::Key(_)) && found.span.len() <= LONGEST_VALUE) {
        let text = found.span.of(source);
        let (Some(&start), Ok(mut known)) = (text.as_bytes().first_chunk(), KNOWN.write()) else { continue };
        if known.len() < MOST_VALUES {
            let alike = known.entry(start).or_default();
            if alike.len() < MOST_ALIKE && alike.iter().all(|(other, _)| **other != *text) {
                alike.push((text.into(), found.kind));
            }
        }
    }
}

/// As [`remember`], for each member of the objects in a value.
pub fn remember_members(value: &Json) {
    match value {
        Json::Array(items) => items.iter().for_each(remember_members),
        Json::Object(members) => members.iter().for_each(|(label, member)| match member {
            Json::String(text) => remember(label, text),
            Json::Number(number) if may_be_telling(label, "") => remember(label, &number.to_string()),
            _ => remember_members(member),
        }),
        _ => {}
    }
}

/// A cheap test that spares most members a search.
fn may_be_telling(label: &str, value: &str) -> bool {
    let has = |part: &&str| label.as_bytes().windows(part.len()).any(|run| run.eq_ignore_ascii_case(part.as_bytes()));
    if label.is_ascii() { LABEL_PARTS.iter().any(has) } else { value.len() <= LONGEST_VALUE / 4 }
}

/// Where the text has a remembered value.
pub fn recognise(text: &str) -> Vec<Value> {
    let Some(known) = KNOWN.read().ok().filter(|known| !known.is_empty()) else { return Vec::new() };
    through_noise(text, |text| {
        let value_at = |at: usize| {
            let rest = &text.as_bytes()[at..];
            let alike = known.get(rest.first_chunk::<START_BYTES>()?)?.iter();
            let (value, kind) = alike.filter(|it| rest.starts_with(it.0.as_bytes())).max_by_key(|it| it.0.len())?;
            Some(kind.at(Span::new(at, at + value.len())))
        };
        (0..text.len()).filter_map(value_at).collect()
    })
}
