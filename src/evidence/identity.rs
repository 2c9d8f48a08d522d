//! What a run is known by. Editing, regrading or moving its file never makes it a new one.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::fingerprint::hex;
use crate::evals::{Clock, Run, case_id};

/// How far two machines' clocks may disagree.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_secs(45);
/// How much later a run can have started than a time without a zone, or a date, says.
const UNKNOWN_ZONE: SignedDuration = SignedDuration::from_hours(12);
const UNKNOWN_HOUR: SignedDuration = SignedDuration::from_hours(36);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// A hash of the tool's own id for the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    /// Whether the start is only a day, or a file's time, and so cannot tell two runs apart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    undated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<String>,
}

fn is_midnight(time: Timestamp) -> bool {
    time.as_second() % (24 * 60 * 60) == 0 && time.subsec_nanosecond() == 0
}

impl Identity {
    pub fn of(run: &Run) -> Self {
        Self {
            id: run.id.as_deref().map(|id| hex(case_id(id))),
            started: run.started,
            undated: run.clock == Clock::FileTime || run.started.is_some_and(is_midnight),
            outputs: run.outputs.map(hex),
        }
    }

    /// A model can give the same answers twice, so outputs decide only where no clock or id does.
    pub fn is_same_run(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> Option<bool> {
            one.as_ref().zip(other.as_ref()).map(|(one, other)| one == other)
        }
        let (ids, outputs) = (agree(&self.id, &other.id), agree(&self.outputs, &other.outputs));
        let starts = match agree(&self.started, &other.started) {
            Some(true) if self.started.is_some_and(is_midnight) => None,
            Some(false) if self.undated || other.undated => None,
            starts => starts,
        };
        match (ids, starts, outputs) {
            (Some(true), Some(false), outputs) => outputs == Some(true),
            (Some(false), starts, outputs) => starts == Some(true) && outputs == Some(true),
            (Some(true), ..) | (None, Some(true), _) => true,
            (None, starts, outputs) => starts.is_none() && outputs == Some(true),
        }
    }
}

/// The latest moment at which the run can have started, by what its file says.
pub fn latest_start(run: &Run) -> Option<Timestamp> {
    let started = run.started?;
    let doubt = match run.clock {
        _ if is_midnight(started) => UNKNOWN_HOUR,
        Clock::Local => UNKNOWN_ZONE,
        Clock::Exact | Clock::FileTime => CLOCK_SKEW,
    };
    started.checked_add(doubt).ok()
}
