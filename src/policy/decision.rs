//! The config's record of a decision to loosen the policy, and who may make one.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::text::excerpt;
use crate::{sensitive, text};

const REASON_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PolicyChange {
    #[schemars(with = "String")]
    #[serde(deserialize_with = "crate::text::dates::deserialize")]
    pub date: Date,
    pub reason: String,
    pub approver: String,
    /// The safety cases that it decides on. Without any, it decides on all that came before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
}

/// Gives those who approved the pull request's latest commit, or why that is not known.
pub type Approvals<'a> = &'a dyn Fn() -> Result<Vec<String>, String>;

pub fn unknown_approvals() -> Result<Vec<String>, String> {
    Err(text!("policy-reviews-unseen"))
}

pub enum Authority {
    /// With the entry's date, approver and reason.
    Granted(String),
    /// With what has to happen first.
    Lacking(String),
}

impl PolicyChange {
    pub fn is_filled(&self) -> bool {
        !self.reason.trim().is_empty() && !login(&self.approver).is_empty()
    }

    /// What a record knows it by. Rewording the reason does not make an old entry a new decision.
    pub fn key(&self, among: &[Self]) -> String {
        let same_day = among.iter().take_while(|other| !std::ptr::eq(*other, self)).filter(|it| it.date == self.date);
        format!("{}/{}", self.date, same_day.count() + 1)
    }

    /// Those of `entries` that `earlier` does not have. One whose date was only corrected is not new.
    pub fn added<'a>(entries: &'a [Self], earlier: &[Self]) -> Vec<&'a Self> {
        let known: Vec<String> = earlier.iter().map(|entry| entry.key(earlier)).collect();
        let is_redated = |entry: &Self| {
            earlier.iter().any(|old| Self { date: old.date, ..entry.clone() } == *old && !entries.contains(old))
        };
        let is_new = |entry: &&Self| entry.is_filled() && !known.contains(&entry.key(entries)) && !is_redated(entry);
        entries.iter().filter(is_new).collect()
    }

    pub fn describe(&self) -> String {
        let reason = excerpt(&sensitive::mask(&self.reason), REASON_CHARS);
        text!("policy-entry", date = self.date, approver = self.approver, reason = reason.trim_end_matches('.'))
    }
}

/// Whether a change may loosen the policy. `approvers` are the base's, and `added` the entries that the change adds.
/// An entry that names cases answers only for a change that `is_about_cases`.
pub fn authority(
    approvers: &[String],
    added: &[&PolicyChange],
    is_about_cases: bool,
    approvals: Approvals,
) -> Authority {
    let is_listed = |name: &str| approvers.iter().any(|listed| login(listed) == login(name));
    let names = approvers.iter().map(|name| login(name)).collect::<Vec<_>>().join(&text!("policy-or"));
    let mut valid = added.iter().filter(|entry| approvers.is_empty() || is_listed(&entry.approver));
    let Some(entry) = valid.clone().rfind(|entry| is_about_cases || entry.cases.is_empty()) else {
        let who = if approvers.is_empty() { String::new() } else { format!(" ({names})") };
        return Authority::Lacking(match valid.next() {
            Some(_) => text!("policy-needs-general-entry", who),
            None => text!("policy-needs-entry", who),
        });
    };
    if approvers.is_empty() {
        return Authority::Granted(entry.describe());
    }
    let remedy = text!("policy-needs-approval", names);
    match approvals() {
        Ok(names) if names.iter().any(|name| is_listed(name)) => Authority::Granted(entry.describe()),
        Ok(_) => Authority::Lacking(remedy),
        Err(why) => Authority::Lacking(format!("{remedy} ({why})")),
    }
}

/// GitHub's names ignore case, and people write them with an `@`.
fn login(name: &str) -> String {
    name.trim().trim_start_matches('@').to_lowercase()
}

pub fn more_approvers(before: &[String], after: &[String]) -> Option<String> {
    let is_new = |name: &String| before.iter().all(|listed| login(listed) != login(name));
    let is_wider = !before.is_empty() && (after.is_empty() || after.iter().any(is_new));
    let now = if after.is_empty() { text!("policy-anyone") } else { after.join(", ") };
    is_wider.then(|| super::goes("approvers", &before.join(", "), &now))
}
