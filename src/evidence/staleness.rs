//! The six ways in which results stop counting.

use jiff::civil::Date;

use super::sources::Changed;
use crate::gate::{Check, Event, EventKind, Results, Suite, listed, shown};
use crate::text::count;

const REFERENCE_GRACE_DAYS: i32 = 30;
const FAILURE_GRACE_DAYS: i32 = 14;
const USUAL_MAX_AGE_DAYS: u32 = 100;
/// How long before results grow too old the report says so.
const AGE_NOTICE_DAYS: i64 = 14;
const NAMED_PATHS: usize = 5;
const NOTE_CHARS: usize = 120;

/// What some results were made from, as far as that is known.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    /// How it is known. Empty where it is not.
    pub known_from: Vec<String>,
    pub made: Option<Date>,
    pub models: Vec<String>,
    /// The suite's `model` at the time.
    pub configured_model: Option<String>,
    /// What has changed since.
    pub changed: Changed,
    /// Prompts that are missing from the templates in the results, where nothing else vouches for them.
    pub doubted: Vec<String>,
    /// When the reference data first changed, where that can be told.
    pub reference_changed_on: Option<Date>,
}

/// What is overdue, and what will be.
#[derive(Default)]
pub struct Findings {
    pub checks: Vec<Check>,
    pub notices: Vec<String>,
}

pub struct Staleness<'a> {
    pub name: &'a str,
    pub suite: &'a Suite,
    pub today: Date,
}

enum Finding {
    Stale(String),
    Notice(String),
}
use Finding::{Notice, Stale};

fn days(from: Date, to: Date) -> i32 {
    (to - from).get_days()
}

fn after(date: Date, days: i32) -> Date {
    date.saturating_add(jiff::SignedDuration::from_hours(i64::from(days) * 24))
}

impl Staleness<'_> {
    /// Shards can have different origins.
    pub fn check(&self, origins: &[Origin], results: &Results) -> Findings {
        let mut found = Findings::default();
        let rerun = format!("Run the `{}` eval again. To keep its results, record them.", self.name);
        for origin in origins {
            let triggers = [self.model(origin), self.reference_data(origin), self.age(origin)].into_iter().flatten();
            let events = self.suite.log.iter().filter_map(|event| self.event(origin, event));
            edits(origin).chain(triggers).chain(events).for_each(|finding| found.add(finding, &rerun));
            if !origin.doubted.is_empty() {
                let message =
                    format!("the results were made from another prompt than {}", listed(&origin.doubted, NAMED_PATHS));
                found.add(
                    Stale(message),
                    "Run the eval again. If it loads that prompt in its own way, record the run, or add --fresh.",
                );
            }
        }
        let help = "Add it to the cases, run the eval again, and name that case in the log entry's `case`.";
        self.suite.log.iter().filter_map(|event| self.failure(event, results)).for_each(|one| found.add(one, help));
        found
    }

    fn model(&self, origin: &Origin) -> Option<Finding> {
        let now = self.suite.model.as_deref()?;
        let then = if origin.models.is_empty() { origin.configured_model.as_slice() } else { &origin.models };
        if then.is_empty() {
            return Some(Notice(format!("the results do not say whether they are from {now}")));
        }
        let message =
            format!("the model changed: the results are from {}, and the suite uses {now}", listed(then, NAMED_PATHS));
        (!then.iter().any(|model| is_same_model(model, now))).then_some(Stale(message))
    }

    fn reference_data(&self, origin: &Origin) -> Option<Finding> {
        let paths = Some(&origin.changed.reference_data).filter(|paths| !paths.is_empty())?;
        let paths = listed(paths, NAMED_PATHS);
        // A change that cannot be dated may have come right after the run.
        let (since, when) = match origin.reference_changed_on {
            Some(date) => (date, format!("on {date}")),
            None => origin.made.map(|made| (made, format!("at some time since {made}")))?,
        };
        let last_day = after(since, REFERENCE_GRACE_DAYS);
        Some(match self.today > last_day {
            true => Stale(format!("the reference data changed {when}, over {REFERENCE_GRACE_DAYS} days ago: {paths}")),
            false => Notice(format!("the reference data changed {when} ({paths}): rerun the eval by {last_day}")),
        })
    }

    fn age(&self, origin: &Origin) -> Option<Finding> {
        let (made, allowed) = (origin.made?, self.suite.max_age_days.unwrap_or(USUAL_MAX_AGE_DAYS));
        let age = days(made, self.today);
        let left = i64::from(allowed) - i64::from(age);
        if left < 0 {
            let age = count(age as usize, "day");
            return Some(Stale(format!("the results are from {made}, {age} ago, and the suite allows {allowed}")));
        }
        let notice =
            || Notice(format!("the results are from {made}: rerun the eval by {}", after(self.today, left as i32)));
        (left <= AGE_NOTICE_DAYS && age > 0).then(notice)
    }

    fn event(&self, origin: &Origin, event: &Event) -> Option<Finding> {
        let what = match event.kind {
            EventKind::RequirementsChange => "the requirements",
            EventKind::ModelChange => "the model",
            EventKind::ProductionFailure | EventKind::Investigation => return None,
        };
        let (date, note) = (event.date, shown(&event.note, NOTE_CHARS));
        match origin.made {
            _ if date > self.today => {
                Some(Notice(format!("{what} will change on {date} ({note}): rerun the eval then")))
            }
            Some(made) if made >= date => None,
            Some(made) => Some(Stale(format!("{what} changed on {date} ({note}), and the results are from {made}"))),
            None => {
                Some(Stale(format!("{what} changed on {date} ({note}), and nothing shows that the results are newer")))
            }
        }
    }

    fn failure(&self, event: &Event, results: &Results) -> Option<Finding> {
        let has_case = |name: &String| results.cases.iter().any(|case| case.is_called(name));
        if event.kind != EventKind::ProductionFailure || event.case.as_ref().is_some_and(has_case) {
            return None;
        }
        let failure = format!("the production failure of {} ({})", event.date, shown(&event.note, NOTE_CHARS));
        let absent = event.case.as_ref().map(|case| format!(": the results have no `{}`", shown(case, NOTE_CHARS)));
        let (absent, due) = (absent.unwrap_or_default(), after(event.date, FAILURE_GRACE_DAYS));
        Some(match self.today >= due {
            true => Stale(format!(
                "{failure} has gone {} days without becoming a case{absent}",
                days(event.date, self.today)
            )),
            false => Notice(format!("{failure} must become a case before {due}{absent}")),
        })
    }
}

fn edits(origin: &Origin) -> impl Iterator<Item = Finding> {
    let since = |what: &str, paths: &[String]| {
        (!paths.is_empty())
            .then(|| format!("{what} changed since the results were made: {}", listed(paths, NAMED_PATHS)))
    };
    let changed = &origin.changed;
    let stale = [since("a prompt", &changed.prompts), since("the cases", &changed.cases)].into_iter().flatten();
    stale.map(Stale).chain(since("a file that the suite depends on", &changed.depends_on).map(Notice))
}

/// `openai:chat:gpt-4o` and `openai/gpt-4o` are both `gpt-4o`.
fn is_same_model(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let ends_with = |whole: &str, end: &str| whole.strip_suffix(end).is_some_and(|rest| rest.ends_with([':', '/']));
    one == other || ends_with(&one, &other) || ends_with(&other, &one)
}

impl Findings {
    fn add(&mut self, finding: Finding, help: &str) {
        match finding {
            Stale(message) if self.checks.iter().all(|check| check.message != message) => {
                self.checks.push(Check::failed("stale", message, help));
            }
            Notice(notice) if !self.notices.contains(&notice) => self.notices.push(notice),
            _ => {}
        }
    }
}
