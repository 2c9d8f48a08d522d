//! The six ways in which results stop counting.

use jiff::civil::Date;

use super::fingerprint::Changed;
use crate::gate::{
    Check, Event, EventKind, Results, Suite, SuiteReport, Trigger, TriggerNote, is_version_of, listed, shown,
};
use crate::messages::Message;
use crate::{message, text};

const REFERENCE_GRACE_DAYS: i32 = 30;
const FAILURE_GRACE_DAYS: i32 = 14;
/// How long before results grow too old the report says so.
const AGE_NOTICE_DAYS: i64 = 14;
const NAMED_PATHS: usize = 5;
const NOTE_CHARS: usize = 120;

/// What ties a run to a fingerprint.
#[derive(Debug, Clone, PartialEq)]
pub enum Tie {
    /// `promptflow run` saw it being made.
    Witnessed,
    /// With the record's title.
    Record(Message),
    /// With the commit that brought the run.
    Git(String),
    /// The prompt templates that the file holds.
    Templates,
    /// This CI job, `--fresh`, or the word of whoever records it.
    Fresh,
}

/// What some results were made from, as far as that is known.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    pub tie: Option<Tie>,
    /// Why what would have tied them does not.
    pub refuted: Option<Message>,
    /// Whether they were committed before a shallow checkout's history starts.
    pub is_cut_off: bool,
    pub made: Option<Date>,
    pub models: Vec<String>,
    /// The suite's `model` at the time.
    pub configured_model: Option<String>,
    /// The keys of the changes that the suite's log had at the time, where that is known.
    pub logged: Option<Vec<String>>,
    /// What has changed since.
    pub changed: Changed,
    /// When the reference data first changed, where that can be told.
    pub reference_changed_on: Option<Date>,
}

pub struct Staleness<'a> {
    pub suite: &'a Suite,
    pub today: Date,
}

fn days(from: Date, to: Date) -> i32 {
    (to - from).get_days()
}

fn after(date: Date, days: i32) -> Date {
    date.saturating_add(jiff::SignedDuration::from_hours(i64::from(days) * 24))
}

fn due(trigger: Trigger, message: String) -> TriggerNote {
    TriggerNote { trigger, due: true, message }
}

fn notice(trigger: Trigger, message: String) -> TriggerNote {
    TriggerNote { trigger, due: false, message }
}

/// The keys of the entries that make earlier results stale.
pub fn logged_changes(suite: &Suite) -> Vec<String> {
    let is_change = |event: &&Event| matches!(event.kind, EventKind::ModelChange | EventKind::RequirementsChange);
    suite.log.iter().filter(is_change).map(key_of).collect()
}

fn key_of(event: &Event) -> String {
    format!("{} {:08x}", event.date, crate::evals::case_id(&event.note) as u32)
}

impl Staleness<'_> {
    /// Shards can have different origins.
    pub fn report(&self, origins: &[Origin], results: &Results, report: &mut SuiteReport) {
        let mut found = indexmap::IndexSet::new();
        for origin in origins {
            let others = [self.model(origin), self.reference_data(origin), self.age(origin)].into_iter().flatten();
            let events = self.suite.log.iter().filter_map(|event| self.event(origin, event));
            found.extend(edits(origin).chain(others).chain(events));
        }
        found.extend(self.suite.log.iter().filter_map(|event| self.failure(event, results)));
        for TriggerNote { trigger, due, message } in &found {
            match (due, trigger) {
                (false, _) => report.notes.push(message.clone()),
                (true, Trigger::ProductionFailure) => {
                    let help = text!("evidence-production-failure-help");
                    report.add([Check::failed("stale", message, help)]);
                }
                (true, Trigger::Prompts) if origins.iter().all(|it| it.tie == Some(Tie::Witnessed)) => {
                    report.add([Check::failed("stale", message, text!("evidence-prompt-not-sent-help"))]);
                }
                (true, _) if self.suite.rubric.is_some() => {
                    report.add([Check::failed("stale", message, text!("evidence-regrade-help"))]);
                }
                (true, _) => report.add([Check::failed("stale", message, text!("evidence-rerun-help"))]),
            }
        }
        report.triggers.extend(found);
        if let Some(message) = origins.iter().find_map(|origin| self.untied(origin)) {
            let help = text!("evidence-untied-help");
            report.add([Check::failed("stale", &message, help)]);
            report.triggers.push(due(Trigger::Prompts, message));
        }
        let ties = origins.iter().filter_map(|origin| origin.tie.as_ref().map(Tie::words));
        let ties: indexmap::IndexSet<Message> = ties.collect();
        if origins.iter().all(|origin| origin.tie.is_some()) {
            report.origin = Some(text!("evidence-known-from", ties = listed(ties, 3)));
            report.add([Check::passed("stale", text!("evidence-still-counts"))]);
        }
    }

    /// A scheduled run is for seeing the provider drift, which old or cached responses cannot show.
    pub fn on_schedule(&self, origins: &[Origin], results: &Results) -> Vec<Check> {
        let cached = (results.cached > 0).then(|| {
            let message = text!("evidence-cached", count = results.cached);
            Check::failed("stale", message, text!("evidence-cached-help"))
        });
        // No job can grade a rubric's sheet, so a schedule only watches its deadlines.
        let made = origins.iter().filter_map(|origin| origin.made).min().filter(|_| self.suite.rubric.is_none());
        let old = made.filter(|made| days(*made, self.today) > 1).map(|made| {
            let message = text!("evidence-not-scheduled", made);
            Check::failed("stale", message, text!("evidence-not-scheduled-help"))
        });
        cached.into_iter().chain(old).collect()
    }

    fn untied(&self, origin: &Origin) -> Option<String> {
        let is_model_unknown = self.suite.model.is_some() && origin.models.is_empty();
        match &origin.refuted {
            _ if origin.tie.is_some() || origin.changed.is_decisive() => None,
            Some(why) if !self.suite.prompts.is_empty() => Some(text!("evidence-refuted", why)),
            _ if !self.suite.prompts.is_empty() => Some(text!("evidence-untied")),
            _ => is_model_unknown.then(|| text!("evidence-untied-model")),
        }
    }

    fn model(&self, origin: &Origin) -> Option<TriggerNote> {
        let now = self.suite.model.as_deref()?;
        let then = if origin.models.is_empty() { origin.configured_model.as_slice() } else { &origin.models };
        if then.is_empty() {
            let message = text!("evidence-model-unsaid", now);
            return origin.tie.is_some().then(|| notice(Trigger::Model, message));
        }
        let message = text!("evidence-model-changed", now, then = listed(then, NAMED_PATHS));
        (!then.iter().any(|model| is_version_of(model, now, origin.configured_model.as_deref())))
            .then(|| due(Trigger::Model, message))
    }

    fn reference_data(&self, origin: &Origin) -> Option<TriggerNote> {
        let paths = Some(&origin.changed.reference_data).filter(|paths| !paths.is_empty())?;
        let paths = listed(paths, NAMED_PATHS);
        // A change that cannot be dated may have come right after the run.
        let (since, when) = match origin.reference_changed_on {
            Some(date) => (date, message!("evidence-on", date)),
            None => origin.made.map(|made| (made, message!("evidence-since", made)))?,
        };
        let (last_day, grace) = (after(since, REFERENCE_GRACE_DAYS), REFERENCE_GRACE_DAYS);
        Some(match self.today > last_day {
            true => due(Trigger::ReferenceData, text!("evidence-data-overdue", when, grace, paths)),
            false => notice(Trigger::ReferenceData, text!("evidence-data-changed", when, paths, last_day)),
        })
    }

    fn age(&self, origin: &Origin) -> Option<TriggerNote> {
        let (made, allowed) = (origin.made?, self.suite.max_age());
        let age = days(made, self.today);
        let left = i64::from(allowed) - i64::from(age);
        if left < 0 {
            let message = text!("evidence-too-old", made, allowed, age = age as usize);
            return Some(due(Trigger::Age, message));
        }
        (left <= AGE_NOTICE_DAYS && age > 0).then(|| {
            notice(Trigger::Age, text!("evidence-growing-old", made, last_day = after(self.today, left as i32)))
        })
    }

    fn event(&self, origin: &Origin, event: &Event) -> Option<TriggerNote> {
        let (trigger, what) = match event.kind {
            EventKind::RequirementsChange => (Trigger::Cases, message!("evidence-the-requirements")),
            EventKind::ModelChange => (Trigger::Model, message!("evidence-the-model")),
            EventKind::ProductionFailure | EventKind::Investigation => return None,
        };
        let (date, note) = (event.date, shown(&event.note, NOTE_CHARS));
        Some(match origin.made {
            _ if date > self.today => notice(trigger, text!("evidence-event-ahead", what, date, note)),
            // A date cannot say which came first on the day itself, but an entry that the run did not have came after.
            Some(made) if made == date && origin.logged.as_ref().is_some_and(|keys| !keys.contains(&key_of(event))) => {
                due(trigger, text!("evidence-event-undated", what, date, note))
            }
            Some(made) if made >= date => return None,
            Some(made) => due(trigger, text!("evidence-event-since", what, date, note, made)),
            None => due(trigger, text!("evidence-event-undated", what, date, note)),
        })
    }

    fn failure(&self, event: &Event, results: &Results) -> Option<TriggerNote> {
        let has_case = |name: &String| results.cases.iter().any(|case| case.is_called(name));
        if event.kind != EventKind::ProductionFailure || event.case.as_ref().is_some_and(has_case) {
            return None;
        }
        let (date, note) = (event.date, shown(&event.note, NOTE_CHARS));
        let absent = event.case.as_ref().map(|case| text!("evidence-case-absent", case = shown(case, NOTE_CHARS)));
        let (absent, deadline) = (absent.unwrap_or_default(), after(date, FAILURE_GRACE_DAYS));
        Some(match self.today >= deadline {
            true => due(
                Trigger::ProductionFailure,
                text!("evidence-production-overdue", date, note, absent, days = days(date, self.today)),
            ),
            false => {
                notice(Trigger::ProductionFailure, text!("evidence-production-open", date, note, deadline, absent))
            }
        })
    }
}

fn edits(origin: &Origin) -> impl Iterator<Item = TriggerNote> {
    let named = |paths: &[String]| (!paths.is_empty()).then(|| listed(paths, NAMED_PATHS));
    let changed = &origin.changed;
    // Nothing can have changed since a run that was seen just now.
    let of_prompts = |paths| match origin.tie {
        Some(Tie::Witnessed) => text!("evidence-prompt-not-sent", paths),
        _ => text!("evidence-prompt-changed", paths),
    };
    let found = [
        named(&changed.prompts).map(|paths| due(Trigger::Prompts, of_prompts(paths))),
        named(&changed.cases).map(|paths| due(Trigger::Cases, text!("evidence-cases-changed", paths))),
        named(&changed.depends_on).map(|paths| due(Trigger::Prompts, text!("evidence-dependency-changed", paths))),
    ];
    found.into_iter().flatten()
}

impl Tie {
    fn words(&self) -> Message {
        match self {
            Self::Witnessed => message!("evidence-tie-run"),
            Self::Record(title) => title.clone(),
            Self::Git(commit) => message!("evidence-tie-git", commit),
            Self::Templates => message!("evidence-tie-templates"),
            Self::Fresh => message!("evidence-tie-fresh"),
        }
    }
}
