//! Which entries of `policy_changes` answer a safety failure, or the loss of a safety case.

use jiff::civil::Date;

use super::history::{History, Record};
use crate::gate::{Case, Excuse, SuiteReport, parameter_of};
use crate::policy::PolicyChange;
use crate::text;

/// What the base branch has decided, where a change is judged.
#[derive(Debug, Clone, Default)]
pub struct BasePolicy {
    /// The base's `policy_changes`.
    pub decisions: Vec<PolicyChange>,
    /// Whether the suite is judged under the base's policy, and not under the change's own.
    pub is_in_force: bool,
}

/// An entry answers only what came before it.
///
/// One that names no cases is taken to be about whatever else changed in the config, such as a threshold. It answers
/// for a case only where nothing did.
#[derive(Clone, Copy)]
pub struct Decisions<'a> {
    pub entries: &'a [PolicyChange],
    /// A hash of the rest of the config.
    pub config: &'a str,
    pub base: Option<&'a BasePolicy>,
    pub history: &'a History,
}

impl Decisions<'_> {
    /// The entries that are not older than a run. A day's allowance is for time zones.
    pub fn since_day(self, made: Option<Date>) -> Vec<PolicyChange> {
        self.not_before(made).cloned().collect()
    }

    fn not_before(&self, made: Option<Date>) -> impl Iterator<Item = &PolicyChange> {
        let earliest = made.and_then(|made| made.yesterday().ok()).unwrap_or(Date::MIN);
        self.entries.iter().filter(move |entry| entry.is_filled() && entry.date >= earliest)
    }

    pub fn since_record(self, record: &Record) -> Vec<PolicyChange> {
        let answers = |entry: &&PolicyChange| {
            // The base cannot have decided on a record that it has never had.
            let is_anothers = !record.on_base && self.base.is_some_and(|base| base.decisions.contains(entry));
            !record.decisions.contains(&entry.key(self.entries))
                && (!entry.cases.is_empty() || !is_anothers && self.came_alone(entry, record.config.as_deref()))
        };
        self.not_before(Some(record.made)).filter(answers).cloned().collect()
    }

    /// Whether the config is what it was for a record, with no entry added since.
    pub fn are_as_in(self, record: &Record) -> bool {
        record.config.as_deref() == Some(self.config)
            && self.entries.iter().all(|entry| record.decisions.contains(&entry.key(self.entries)))
    }

    /// Since an earlier config, which had these entries and this hash.
    pub fn since_config(self, entries: &[PolicyChange], config: &str) -> Vec<PolicyChange> {
        let added = PolicyChange::added(self.entries, entries).into_iter();
        added.filter(|entry| !entry.cases.is_empty() || self.came_alone(entry, Some(config))).cloned().collect()
    }

    /// Whether the rest of the config was as `before` from the run before the entry's day until the entry was first
    /// recorded, or else until now.
    /// Records of earlier releases do not say, and their decisions keep holding.
    fn came_alone(self, entry: &PolicyChange, before: Option<&str>) -> bool {
        let (records, first) = (&self.history.records, self.first_recorded(entry));
        let until = &records[..first.map_or(records.len(), |at| at + 1)];
        let from = until.iter().rposition(|record| record.date < entry.date).unwrap_or(0);
        let recorded = until[from..].iter().filter_map(|record| record.config.as_deref());
        let mut configs = recorded.chain(first.is_none().then_some(self.config));
        before.is_none_or(|before| configs.all(|config| config == before))
    }

    /// The place in the history of the first record that had an entry.
    fn first_recorded(self, entry: &PolicyChange) -> Option<usize> {
        let key = entry.key(self.entries);
        self.history.records.iter().position(|record| record.decisions.contains(&key))
    }

    /// Those since a record that can set its wrong answers aside. An entry that names no case may have come for a new
    /// one of `baseline.removed`, which the config's hash leaves out.
    pub fn pardons_since(self, record: &Record, removed: &[Excuse]) -> Vec<PolicyChange> {
        let before = record.excuses("removed");
        let is_for_removal = |entry: &&PolicyChange| {
            let first = self.first_recorded(entry).map(|at| &self.history.records[at]);
            let after = first.map_or_else(|| removed.to_vec(), |record| record.excuses("removed"));
            entry.cases.is_empty() && after.iter().any(|new| before.iter().all(|old| old.case != new.case))
        };
        let for_removals = Vec::from_iter(self.entries.iter().filter(is_for_removal));
        self.since_record(record).into_iter().filter(|entry| !for_removals.contains(&entry)).collect()
    }

    /// Notes what an entry has set aside. One that the change itself brings is a loosening, which may need approval.
    pub(super) fn report(self, what: String, entry: &PolicyChange, report: &mut SuiteReport) {
        report.notes.push(text!("evidence-decided", what, entry = entry.describe()));
        report.loosened.extend(self.base.is_some_and(|base| !base.decisions.contains(entry)).then_some(what));
    }
}

pub(super) fn decision_on<'a>(case: &Case, entries: &'a [PolicyChange]) -> Option<&'a PolicyChange> {
    // The case file and the results can call one case `ID` and `test[ID]`.
    let means = |name: &String| {
        case.is_called(name)
            || parameter_of(&case.name) == Some(name)
            || parameter_of(name).is_some_and(|id| case.is_called(id))
    };
    entries.iter().rfind(|entry| entry.cases.is_empty() || entry.cases.iter().any(means))
}
