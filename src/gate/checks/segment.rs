use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{NAMES_SHOWN, metric, pass_rate};
use crate::gate::measures::{Measure, mean_score, spelled_out};
use crate::gate::tally::folded;
use crate::gate::{Check, MetricPolicy, Ruling, Rulings, SegmentPolicy, Share, listed, shown};
use crate::text;
use crate::text::grouped;

/// The value of the cases that have none.
const UNSET: &str = "(none)";
/// Stands for each value in the config.
const EACH: &str = "*";

type Members<'r, 'a> = BTreeMap<&'r str, Vec<&'r Ruling<'a>>>;

/// The cases under each value of a key. Empty where no case has that key.
fn members<'r, 'a>(run: &'r Rulings<'a>, key: &str) -> Members<'r, 'a> {
    let mut members = Members::new();
    for ruling in run.counted() {
        let mut values = run.results.labels_of(ruling.case).filter(|pair| pair.0 == key).map(|pair| pair.1.as_str());
        let first = values.next().unwrap_or(UNSET);
        values.chain([first]).for_each(|value| members.entry(value).or_default().push(ruling));
    }
    if members.keys().all(|value| *value == UNSET) { Members::new() } else { members }
}

fn share(cases: &[&Ruling]) -> Share {
    cases.iter().map(|ruling| ruling.passed()).collect()
}

/// The suite's segments in its order, and then the usual ones.
pub fn shares(run: &Rulings) -> IndexMap<String, BTreeMap<String, Share>> {
    let mut found: Vec<&String> = run.results.segments.iter().map(|(key, _)| key).collect();
    found.sort_unstable();
    found.dedup();
    let shares = |key: &String| {
        let values = members(run, key).into_iter().map(|(value, cases)| (value.to_owned(), share(&cases)));
        (key.clone(), values.collect::<BTreeMap<_, _>>())
    };
    let unasked = found.into_iter().filter(|key| !run.suite.segments.contains_key(*key));
    run.suite.segments.keys().chain(unasked).map(shares).filter(|(_, values)| !values.is_empty()).collect()
}

fn is_meant(wanted: &str, value: &str) -> bool {
    wanted == EACH || folded(value) == folded(wanted)
}

/// A segment's name, its cases and the metrics that it bounds.
type Bounded<'r, 'a> = (String, Vec<&'r Ruling<'a>>, &'a IndexMap<String, MetricPolicy>);

pub fn metrics<'r, 'a>(run: &'r Rulings<'a>) -> Vec<Bounded<'r, 'a>> {
    let mut found = Vec::new();
    for (key, policies) in &run.suite.segments {
        for (wanted, policy) in policies.iter().filter(|(_, policy)| !policy.metrics.is_empty()) {
            let meant = members(run, key).into_iter().filter(|(value, _)| is_meant(wanted, value));
            found.extend(meant.map(|(value, cases)| (format!("{key} {value}"), cases, &policy.metrics)));
        }
    }
    found
}

pub fn check(run: &Rulings) -> Vec<Check> {
    if run.suite.segments.is_empty() {
        return Vec::new();
    }
    let variants: Vec<usize> = run.by_gated_variant().into_iter().map(|(variant, _)| variant).collect();
    let mut checks = Vec::new();
    let unmatched = |message| Check::failed("segment", message, text!("gate-segment-unmatched-help"));
    for (key, policies) in &run.suite.segments {
        let members = members(run, key);
        if members.is_empty() {
            let keys = shown(&listed(run.results.tags.keys(), NAMES_SHOWN), usize::MAX);
            checks.push(unmatched(text!("gate-segment-no-key", key, keys)));
            continue;
        }
        for (wanted, policy) in policies {
            let mut matches = members.iter().filter(|(value, _)| is_meant(wanted, value)).peekable();
            if matches.peek().is_none() {
                let values = listed(members.keys(), NAMES_SHOWN);
                checks.push(unmatched(text!("gate-segment-no-value", key, wanted, values)));
            }
            checks.extend(
                matches.flat_map(|(value, cases)| hold(run, &variants, &format!("{key} {value}"), cases, policy)),
            );
        }
    }
    checks
}

/// Holds one segment to its thresholds, in each variant.
fn hold(run: &Rulings, variants: &[usize], segment: &str, cases: &[&Ruling], policy: &SegmentPolicy) -> Vec<Check> {
    let mut checks = Vec::new();
    let size = cases.iter().filter(|ruling| run.gated[ruling.case.variant()]).count();
    if let Some(least) = policy.min_cases.filter(|&least| size < least) {
        let message = text!("gate-segment-small", segment, size, least = grouped(least));
        checks.push(Check::failed("segment", message, text!("gate-segment-small-help")));
    }
    let mut by_variant = BTreeMap::<usize, Vec<&Ruling>>::new();
    cases.iter().for_each(|ruling| by_variant.entry(ruling.case.variant()).or_default().push(ruling));
    for &variant in variants {
        let cases = by_variant.remove(&variant).unwrap_or_default();
        let about = format!("{}{segment}: ", run.about(variant));
        checks.extend(policy.min_pass_rate.map(|line| match pass_rate::compare(share(&cases), line.0) {
            _ if run.scores_only => Check::failed(
                "segment",
                text!("gate-segment-no-verdicts", about = about.as_str()),
                pass_rate::no_verdicts_help(),
            ),
            (true, message) => Check::passed("segment", format!("{about}{message}")),
            (false, message) => Check::failed("segment", format!("{about}{message}"), text!("gate-segment-low-help")),
        }));
        checks.extend(policy.metrics.iter().map(|(name, &bound)| match run.results.metric(name) {
            Some(score) => {
                metric::judge("segment", format!("{about}{name}"), mean_score(score, cases.iter().copied()), bound)
            }
            None if Measure::named(spelled_out(name)).is_some() => {
                Check::failed("segment", text!("gate-segment-measure", name), text!("gate-segment-measure-help"))
            }
            None => metric::unknown(run, "segment", name),
        }));
    }
    checks
}
