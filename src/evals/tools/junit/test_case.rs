//! One `<testcase>` element.

use super::Element;
use crate::evals::tags::is_mark;
use crate::evals::values::{self, add_once, brief, is_missing, number_in};
use crate::evals::{Score, Trial, Verdict};

/// Maven's marks of an attempt that failed and was run again.
const ATTEMPTS: [&str; 4] = ["flakyFailure", "flakyError", "rerunFailure", "rerunError"];

/// How the names end of the exceptions that HTTP clients and providers' libraries raise when no answer came.
const OUTAGES: &str = "ConnectionError ConnectError ConnectionRefusedError ConnectionResetError ConnectException Timeout \
    TimeoutError TimeoutException RateLimitError ThrottlingException OverloadedError ResourceExhausted ServiceUnavailable \
    ServiceUnavailableError ServerError AuthenticationError HTTPError HTTPStatusError";

#[derive(Default)]
pub struct TestCase {
    pub class: String,
    pub trial: Trial,
    /// How many `<failure>` and `<error>` elements it has.
    pub faults: usize,
    pub took_no_time: bool,
}

pub fn is_outcome(element: &str) -> bool {
    ["failure", "error", "skipped"].contains(&element) || ATTEMPTS.contains(&element)
}

/// An exception in a test's body is written as a failure. Its class stands in `type`, or without one at the start of the message.
fn is_outage(kind: &str, message: &str) -> bool {
    let class = if kind.is_empty() { message.split(':').next().unwrap_or_default() } else { kind };
    !class.contains(' ') && OUTAGES.split(' ').any(|ending| class.ends_with(ending))
}

/// The worse of two outcomes stands, and a wrong answer is not excused by an error after it.
pub fn severity(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Failed => 3,
        Verdict::Errored => 2,
        Verdict::Skipped => 1,
        _ => 0,
    }
}

impl TestCase {
    pub fn new(element: &Element) -> Self {
        let verdict = match element.get("status") {
            "notrun" | "disabled" | "untested" | "undefined" | "pending" | "ignored" => Verdict::Skipped,
            status => values::verdict_in(status).unwrap_or(Verdict::Passed),
        };
        let latency_ms = number_in(element.get("time")).map(|seconds| seconds * 1000.0);
        let trial = Trial { name: element.get("name").to_owned(), verdict, latency_ms, ..Trial::default() };
        Self { class: element.get("classname").to_owned(), trial, faults: 0, took_no_time: latency_ms == Some(0.0) }
    }

    pub fn passed_in_no_time(&self) -> bool {
        self.trial.verdict == Verdict::Passed && self.took_no_time
    }

    pub fn add(&mut self, element: &Element, text: &str) {
        let or_text = |attribute| Some(element.get(attribute)).filter(|value| !value.is_empty()).unwrap_or(text.trim());
        let verdict = match &*element.name {
            "property" => return self.add_property(element.get("name"), or_text("value")),
            "failure" => Verdict::Failed,
            "error" => Verdict::Errored,
            "skipped" => Verdict::Skipped,
            _ => {
                return self.trial.hidden_failure =
                    Some(brief(&format!("an earlier attempt failed: {}", or_text("message"))));
            }
        };
        if verdict != Verdict::Skipped {
            self.faults += 1;
            // Some writers put a whole message there, which can quote the answer.
            let kind = Some(element.get("type")).filter(|kind| (1..80).contains(&kind.len()) && !kind.contains(' '));
            add_once(&mut self.trial.failed_assertions, kind.map(str::to_owned));
        }
        if verdict == Verdict::Failed {
            let is_first = self.trial.verdict != Verdict::Failed;
            self.trial.is_outage =
                (is_first || self.trial.is_outage) && is_outage(element.get("type"), or_text("message"));
        }
        if element.get("type") == "pytest.xfail" {
            self.trial.hidden_failure = Some("it failed, as was expected of it".into());
        }
        if severity(verdict) >= severity(self.trial.verdict)
            && (verdict != self.trial.verdict || self.trial.reason.is_none())
        {
            self.trial.verdict = verdict;
            self.trial.reason = Some(brief(or_text("message"))).filter(|reason| !reason.is_empty());
        }
    }

    fn add_property(&mut self, name: &str, value: &str) {
        let (trial, number) = (&mut self.trial, number_in(value));
        match name {
            "latency_ms" => trial.latency_ms = number,
            "tokens" => trial.tokens = number,
            "cost" => trial.cost = number,
            _ if is_mark(name) || number.is_none() && !is_missing(&value.into()) => trial.tag(name, &value.into()),
            // A rerun repeats the properties of the attempts before it.
            _ => match trial.scores.iter_mut().rev().take(64).find(|score| score.name == name) {
                Some(score) => score.value = number,
                None => trial.scores.push(Score::new(name, number)),
            },
        }
    }
}
