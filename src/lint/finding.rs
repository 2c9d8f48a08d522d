//! Turns what rules report into findings: placed, masked, and with an identity.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::context::FileContext;
use super::defect::Defect;
use super::suppress::Candidate;
use super::{Finding, Place, Rule, Severity};
use crate::order::Order;
use crate::sensitive;
use crate::text::{LineIndex, Span};

/// Places past this many are left out of a finding, unless it is critical.
const MAX_PLACES: usize = 1000;

/// `start` is where a defect without a place is shown.
pub fn findings(
    file: &FileContext,
    lines: &LineIndex,
    start: Span,
    mut defects: Vec<(&Rule, Defect)>,
) -> Vec<Candidate> {
    for (_, defect) in defects.iter_mut().filter(|(_, defect)| defect.places.is_empty()) {
        defect.places.push((start, String::new()));
    }
    defects.order_by_key(|(rule, defect)| (defect.places[0].0.start, &rule.id));
    let mask = |text: String| if file.sensitive.is_empty() { text } else { masked(file, text) };
    let (mut fingerprints, mut earlier) = (Fingerprints::default(), Fingerprints::default());
    let candidate = |(rule, defect): (&Rule, Defect)| {
        let subject = defect.subject.map(mask);
        let identity = |subject: Option<&str>| identity(rule, subject, &defect.places, file.masked);
        let fingerprint = fingerprints.next(identity(subject.as_deref()));
        let former_subjects = defect.former_subjects.into_iter().filter(|_| !file.policy.accepted.is_empty());
        let former_fingerprints = former_subjects.map(|it| earlier.next(identity(Some(&mask(it))))).collect();
        let configured = file.policy.rules.get(&*rule.id).and_then(|level| level.severity());
        let severity = configured.or(defect.severity).unwrap_or(rule.severity);
        let is_critical = severity == Severity::Critical;
        let place = |(span, label)| Place { path: None, location: lines.locate(span), label: mask(label), span };
        let most_places = if is_critical { usize::MAX } else { MAX_PLACES };
        let finding = Finding {
            rule: rule.id.clone(),
            class: rule.class,
            severity,
            dimension: rule.dimension,
            message: mask(defect.message),
            help: defect.help.map_or_else(|| rule.help.current().clone(), |help| Cow::Owned(mask(help))),
            locations: defect.places.into_iter().take(most_places).map(place).collect(),
            elsewhere: defect.elsewhere.into_iter().take(MAX_PLACES).collect(),
            fingerprint,
            introduced: false,
            fix: defect.fix,
        };
        Candidate { finding, former_fingerprints, separable: is_critical || subject.as_deref() == Some("") }
    };
    defects.into_iter().map(candidate).collect()
}

/// Counts the findings of each identity in a prompt, so that no two share a fingerprint.
#[derive(Default)]
struct Fingerprints(FxHashMap<u64, u64>);

impl Fingerprints {
    fn next(&mut self, identity: u64) -> String {
        let occurrence = self.0.entry(identity).and_modify(|count| *count += 1).or_default();
        format!("{:016x}", xxh3_64_with_seed(&identity.to_le_bytes(), *occurrence))
    }
}

/// Hides the file's sensitive values in a text that may quote them without the context that gave them away.
pub fn masked(file: &FileContext, mut text: String) -> String {
    /// Past this many, looking for each value in each message would be slow, and `mask` has to do alone.
    const MAX_VALUES: usize = 1000;
    for value in file.sensitive.iter().take(MAX_VALUES) {
        if text.contains(value.span.of(file.text)) {
            text = text.replace(value.span.of(file.text), value.span.of(file.masked));
        }
    }
    // What other files label is hidden when the report is written.
    sensitive::mask_alone(&text).into_owned()
}

/// Stored in users' lists of accepted findings, so it must stay the same from release to release.
fn identity(rule: &Rule, subject: Option<&str>, places: &[(Span, String)], masked: &str) -> u64 {
    let shown = places.iter().filter(|_| subject.is_none()).map(|(span, _)| span.of(masked));
    let mut hash = Xxh3Default::new();
    for word in [&*rule.id].into_iter().chain(subject).chain(shown).flat_map(str::split_whitespace) {
        hash.update(word.as_bytes());
        hash.update(b" ");
    }
    hash.digest()
}
