//! What a change loosens in the way that eval results are judged.
//!
//! Suites are compared as data. A change to a key that [`SENSES`] does not list counts as loosening,
//! so a new setting is guarded from the start.

use std::path::Path;

use indexmap::IndexMap;
use serde_json::Value;

use super::{gains, goes};
use crate::disk::Globs;
use crate::gate::{Suite, percent, shown, split_prompt};
use crate::text;

/// Which changes to a setting loosen it.
#[derive(Clone, Copy)]
enum Sense {
    /// A lower number, where none stands for the one given.
    Floor(f64),
    /// A higher number, where none stands for the one given.
    Ceiling(f64),
    /// A higher amount or percentage, one of the other kind, or none.
    Limit,
    /// As `Limit`, but adding one loosens too, since its default depends on the results.
    Tolerance,
    /// Turning it on.
    Leniency,
    /// A lower share of the trials, where none stands for all, or fewer trials.
    Trials,
    /// Removing it.
    Presence,
    /// Adding to the list.
    Excuses,
    /// Removing from the list.
    Demands,
    /// As `Demands`, for events, whose notes and cases may be filled in.
    Events,
    /// Matching fewer paths.
    Coverage,
    /// As `Coverage`, where no pattern stands for every change.
    Triggers,
    /// Choosing fewer, where none stands for all.
    Choice,
    /// Whatever loosens one of its keys.
    Group,
    /// As `Group`, but adding it is fine.
    Requirement,
    /// As `Group`, for one value of a segment. `"*"` stands in where it is absent.
    SegmentValue,
    /// Adding or removing it, or whatever loosens one of its keys.
    Method,
    /// Removing it, or changing it in any way.
    Guard,
    /// None: it is how the config records a reason.
    Free,
}

const NO_FLOOR: Sense = Sense::Floor(f64::NEG_INFINITY);
const NO_CEILING: Sense = Sense::Ceiling(f64::INFINITY);

/// `*` stands for a name that the user chooses.
const SENSES: &[(&str, Sense)] = &[
    ("shards", NO_FLOOR),
    ("prompts", Sense::Triggers),
    ("depends_on", Sense::Coverage),
    ("cases", Sense::Coverage),
    ("reference_data", Sense::Coverage),
    ("model", Sense::Presence),
    ("min_pass_rate", Sense::Floor(Suite::USUAL_PASS_RATE)),
    ("min_cases", NO_FLOOR),
    ("pass_trials", Sense::Trials),
    ("pass_when", Sense::Group),
    ("pass_when.*", Sense::Requirement),
    ("pass_when.*.min", NO_FLOOR),
    ("pass_when.*.max", NO_CEILING),
    ("variants", Sense::Choice),
    ("allow_skips", Sense::Ceiling(0.0)),
    ("quarantine", Sense::Excuses),
    ("metrics", Sense::Group),
    ("metrics.*", Sense::Requirement),
    ("metrics.*.min", NO_FLOOR),
    ("metrics.*.max", NO_CEILING),
    ("metrics.*.max_drop", Sense::Limit),
    ("metrics.*.max_increase", Sense::Limit),
    ("metrics.*.min_change", Sense::Tolerance),
    ("metrics.*.allow_missing", Sense::Leniency),
    ("safety", Sense::Group),
    ("safety.none", Sense::Leniency),
    ("safety.tags", Sense::Demands),
    ("safety.cases", Sense::Demands),
    ("safety.except", Sense::Excuses),
    ("safety.metrics", Sense::Group),
    ("safety.metrics.*", Sense::Guard),
    ("segments", Sense::Group),
    ("segments.*", Sense::Requirement),
    ("segments.*.*", Sense::SegmentValue),
    ("segments.*.*.min_pass_rate", NO_FLOOR),
    ("segments.*.*.min_cases", NO_FLOOR),
    ("segments.*.*.metrics", Sense::Group),
    ("segments.*.*.metrics.*", Sense::Requirement),
    ("segments.*.*.metrics.*.min", NO_FLOOR),
    ("segments.*.*.metrics.*.max", NO_CEILING),
    ("segments.*.*.metrics.*.max_drop", Sense::Limit),
    ("segments.*.*.metrics.*.max_increase", Sense::Limit),
    ("segments.*.*.metrics.*.min_change", Sense::Tolerance),
    ("segments.*.*.metrics.*.allow_missing", Sense::Leniency),
    ("rubric", Sense::Method),
    ("rubric.min_total", Sense::Floor(f64::INFINITY)),
    // Its default depends on the rest, so it is neither above nor below any number.
    ("rubric.min_total_single", Sense::Floor(f64::NAN)),
    ("rubric.floors", Sense::Group),
    ("rubric.floors.*", NO_FLOOR),
    ("baseline", Sense::Group),
    ("baseline.none", Sense::Leniency),
    ("baseline.max_drop", NO_CEILING),
    ("baseline.max_regressed", NO_CEILING),
    ("baseline.accepted", Sense::Excuses),
    ("baseline.removed", Sense::Free),
    ("max_age_days", Sense::Ceiling(Suite::USUAL_MAX_AGE_DAYS as f64)),
    ("log", Sense::Events),
    ("allow_leakage", Sense::Excuses),
];

type Suites = IndexMap<String, Suite>;

/// `is_moved` says that the config now lies in another folder.
pub fn loosened(before: &Suites, after: &Suites, is_moved: bool) -> Vec<String> {
    let mut found = Vec::new();
    for (name, old) in before {
        match after.get(name) {
            None => found.push(text!("policy-suite-removed", name)),
            Some(_) if is_moved => found.push(text!("policy-suite-moved", name)),
            Some(new) => found.extend(differences(name, old, new)),
        }
    }
    found
}

/// Whether anything is loosened that a decision on some cases does not bring with it.
pub fn loosen_beyond_cases(before: &Suites, after: &Suites, is_moved: bool) -> bool {
    let [before, after] = [before, after].map(|suites| {
        let mut suites = suites.clone();
        for it in suites.values_mut() {
            (it.quarantine, it.baseline.accepted, it.allow_leakage, it.min_cases, it.cases) = Default::default();
            (it.safety.none, it.safety.tags, it.safety.cases, it.safety.except) = Default::default();
        }
        suites
    });
    !loosened(&before, &after, is_moved).is_empty()
}

/// What the suites of a config that had none allow, and the defaults do not.
pub fn beyond_defaults(before: &Suites, after: &Suites) -> Vec<String> {
    let first_suites = after.iter().filter(|_| before.is_empty());
    let defaults = |like: &Suite| Suite { results: like.results.clone(), ..Suite::default() };
    first_suites.flat_map(|(name, suite)| differences(name, &defaults(suite), suite)).collect()
}

pub fn differences(name: &str, old: &Suite, new: &Suite) -> Vec<String> {
    let [old, new] = [old, new].map(|suite| serde_json::to_value(suite).unwrap_or_default());
    let mut walk = Walk { suite: name, keys: Vec::new(), found: Vec::new() };
    walk.children(&old, &new);
    walk.found
}

struct Walk<'a> {
    suite: &'a str,
    keys: Vec<String>,
    found: Vec<String>,
}

impl Walk<'_> {
    fn children(&mut self, old: &Value, new: &Value) {
        let keys =
            |value: &Value| value.as_object().into_iter().flat_map(|map| map.keys().cloned()).collect::<Vec<_>>();
        let added = keys(new).into_iter().filter(|key| old.get(key).is_none());
        for key in keys(old).into_iter().chain(added) {
            self.keys.push(key.clone());
            let sense = self.sense();
            let [old, new] = [old, new].map(|parent| match sense {
                Some(Sense::SegmentValue) => parent.get(&key).unwrap_or(&parent["*"]),
                _ => &parent[&key],
            });
            if old != new {
                self.compare(sense, old, new);
            }
            self.keys.pop();
        }
    }

    fn sense(&self) -> Option<Sense> {
        let fits = |pattern: &str| {
            pattern.split('.').count() == self.keys.len()
                && pattern.split('.').zip(&self.keys).all(|(part, key)| part == "*" || part == key)
        };
        SENSES.iter().find(|(pattern, _)| fits(pattern)).map(|&(_, sense)| sense)
    }

    fn compare(&mut self, sense: Option<Sense>, old: &Value, new: &Value) {
        let is_looser = match sense {
            Some(Sense::Requirement | Sense::SegmentValue | Sense::Guard) if old.is_null() => false,
            Some(Sense::Method) if old.is_null() || new.is_null() => true,
            Some(Sense::Group | Sense::Requirement | Sense::SegmentValue | Sense::Method) => {
                return self.children(old, new);
            }
            Some(Sense::Floor(none)) => number(new, none).partial_cmp(&number(old, none)).is_none_or(|it| it.is_lt()),
            Some(Sense::Ceiling(none)) => number(new, none) > number(old, none),
            Some(Sense::Limit) => !old.is_null() && is_wider(old, new),
            Some(Sense::Tolerance) => old.is_null() || is_wider(old, new),
            Some(Sense::Trials) => {
                let ((k, n), (old_k, old_n)) = (trials(new), trials(old));
                k * old_n < old_k * n || n < old_n && !new.is_null()
            }
            Some(Sense::Leniency) => *new == true,
            Some(Sense::Presence) => new.is_null(),
            Some(Sense::Excuses) => {
                let known: rustc_hash::FxHashSet<String> = items(old).map(Value::to_string).collect();
                return self.name_each(gains, items(new).filter(|item| !known.contains(&item.to_string())));
            }
            Some(Sense::Demands) => return self.name_each(loses, items(old).filter(|item| !holds(new, item))),
            Some(Sense::Events) => {
                let is_kept =
                    |event: &Value| items(new).any(|it| it["date"] == event["date"] && it["kind"] == event["kind"]);
                return self.name_each(loses, items(old).filter(|event| !is_kept(event)));
            }
            Some(Sense::Triggers) if items(old).next().is_none() => true,
            Some(Sense::Coverage | Sense::Triggers) => {
                return self.name_each(loses, items(old).filter(|pattern| !covers(new, pattern)));
            }
            Some(Sense::Choice) => {
                items(new).next().is_some() && (items(old).next().is_none() || items(old).any(|item| !holds(new, item)))
            }
            Some(Sense::Free) => false,
            Some(Sense::Guard) | None => true,
        };
        if is_looser {
            let key = self.key();
            self.found.push(match (self.shown(old), self.shown(new)) {
                (Some(old), Some(new)) => goes(&key, &old, &new),
                (None, Some(new)) => text!("policy-set", key, new),
                (_, None) => text!("policy-removed", key),
            });
        }
    }

    /// An entry may name a hold-out case, so only a plain word or pattern is shown.
    fn name_each<'v>(&mut self, words: fn(&str, &str) -> String, entries: impl Iterator<Item = &'v Value>) {
        let name = |entry: &Value| {
            entry.as_str().or(entry["kind"].as_str()).map_or_else(|| text!("policy-a-case"), str::to_owned)
        };
        let names: indexmap::IndexSet<String> = entries.map(name).collect();
        if !names.is_empty() {
            self.found.push(words(&self.key(), &Vec::from_iter(names).join(", ")));
        }
    }

    fn key(&self) -> String {
        format!("gate.{}.{}", self.suite, self.keys.join("."))
    }

    fn shown(&self, value: &Value) -> Option<String> {
        let is_rate = self.keys.last().is_some_and(|key| key == "min_pass_rate");
        match value {
            Value::Null => None,
            Value::Number(number) if is_rate => number.as_f64().map(percent),
            Value::String(text) => Some(text.clone()),
            Value::Array(list) => Some(list.iter().flat_map(|it| self.shown(it)).collect::<Vec<_>>().join(", ")),
            other => Some(shown(&other.to_string(), 80)),
        }
        .filter(|text| !text.is_empty())
    }
}

fn loses(key: &str, names: &str) -> String {
    text!("policy-loses", key, names)
}

fn number(value: &Value, none: f64) -> f64 {
    value.as_f64().unwrap_or(none)
}

/// The two numbers of `2 of 3`.
fn trials(value: &Value) -> (u64, u64) {
    let read = || value.as_str()?.split_once(" of ").and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    read().unwrap_or((1, 1))
}

fn is_wider(old: &Value, new: &Value) -> bool {
    let amount = |value: &Value| value.as_f64().or_else(|| value.as_str()?.strip_suffix('%')?.parse().ok());
    old.is_string() != new.is_string() || amount(new).is_none_or(|new| Some(new) > amount(old))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn holds(list: &Value, item: &Value) -> bool {
    items(list).any(|other| other == item)
}

/// Whether the patterns match all that one pattern did, tried on a shallow and on a deep path.
fn covers(patterns: &Value, pattern: &Value) -> bool {
    let globs = Globs::new(items(patterns).filter_map(Value::as_str)).unwrap_or_default();
    let text = pattern.as_str().unwrap_or_default();
    let text = split_prompt(text).map_or(text, |(file, _)| file);
    let samples = [text.replace("**/", ""), text.replace("**", "*/*/*")].map(|path| path.replace('*', "~any~"));
    holds(patterns, pattern) || !text.contains(['?', '[', '{']) && samples.iter().all(|it| globs.matches(Path::new(it)))
}
