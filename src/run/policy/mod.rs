//! Keeps a change from moving its own goalposts: one that loosens the policy is judged under the base's,
//! unless the config records who approved that, and why.

mod base;
mod check;
mod suites;

pub use base::{Base, Under, repository_of};

use crate::config::{Config, PolicyChange, Project};
use crate::error::{Error, Result};
use crate::evidence::history::{self, History};
use crate::git::Commit;
use crate::report::Report;
use crate::run::check::Flags;
use crate::run::gate::{self, history_file};
use crate::sensitive;
use crate::text::{count, excerpt};

/// How many loosened settings, or failures, an alert names.
const MAX_NAMED: usize = 12;

/// The stages that a command runs, and so the parts of the policy that concern it.
#[derive(Debug, Clone, Copy)]
pub struct Stages {
    pub check: bool,
    pub gate: bool,
}

/// Gives those who approved the pull request's latest commit, or why that is not known.
pub type Approvals<'a> = &'a dyn Fn() -> std::result::Result<Vec<String>, String>;

pub fn unknown_approvals() -> std::result::Result<Vec<String>, String> {
    Err("only `promptflow ci` can see reviews".into())
}

/// `gate --base`: `run` judges the suites of the project that it is given, against the commit that the change starts at.
pub fn judge_against(
    project: &Project,
    revision: &str,
    run: impl Fn(&Project, &Commit) -> Result<Report>,
) -> Result<Report> {
    let base = Base::of_revision(project, revision)?;
    let stages = Stages { check: false, gate: true };
    judge(&base, stages, &unknown_approvals, |under| run(base.project(under), &base.commit))
}

/// Runs a job under the change's policy and, where that is looser, under the base's as well.
pub fn judge(
    base: &Base,
    stages: Stages,
    approvals: Approvals,
    run: impl Fn(Under) -> Result<Report>,
) -> Result<Report> {
    let own = run(Under::Own)?;
    let (before, after) = (base.project(Under::Base), base.project(Under::Own));
    let mut loosened = Vec::from_iter(more_approvers(&before.config, &after.config));
    if stages.check {
        loosened.extend(check::loosened(base, &base.checker(Under::Base, &Flags::default())?)?);
    }
    let mut earlier = None;
    if stages.gate {
        loosened.extend(suites::loosened(before, after));
        loosened.extend(lost_records(base)?);
        // A first suite takes the place of the defaults, if results were held to those.
        let beyond_defaults = suites::beyond_defaults(&before.config, &after.config);
        if !beyond_defaults.is_empty() {
            earlier = run(Under::Base).ok().filter(|report| report.gate.iter().any(|gate| !gate.suites.is_empty()));
            loosened.extend(beyond_defaults.into_iter().filter(|_| earlier.is_some()));
        }
    }
    let mut report = if loosened.is_empty() {
        own
    } else {
        let earlier = earlier.map_or_else(|| run(Under::Base), Ok);
        decide(&loosened, own, earlier, authority(&before.config, &after.config, approvals))?
    };
    report.notices.extend(base.notices.iter().map(|notice| sensitive::mask(notice).into_owned()));
    Ok(report)
}

/// The base's records still count for this change, but once it is merged they are gone as a baseline and a trend.
fn lost_records(base: &Base) -> Result<Vec<String>> {
    let (project, mut found) = (base.project(Under::Base), Vec::new());
    for (name, suite) in &project.config.gate {
        let file = history_file(project, name, suite);
        let Some(change) = base.change_to(&file) else { continue };
        let before = History::parse("", &base.content(change, history::MAX_BYTES)?.unwrap_or_default(), name);
        let mut after = gate::history(project, name, suite, None)?;
        let kept = after.records.len();
        after.rest_on(before);
        let lost = after.records.len() - kept;
        found.extend((lost > 0).then(|| format!("the history of `{name}` loses {}", count(lost, "record"))));
    }
    Ok(found)
}

/// The report that holds, led by the change of policy and the result under both.
fn decide(loosened: &[String], own: Report, earlier: Result<Report>, authority: Authority) -> Result<Report> {
    let change = format!("This change loosens the policy: {}.", joined(loosened));
    let under_base = earlier.as_ref().map_or_else(|error| format!("cannot be judged ({error})"), result_of);
    let results = format!("Under the base's policy it {under_base}. Under the new one it {}.", result_of(&own));
    let (mut report, ruling) = match (authority, earlier) {
        (Authority::Granted(record), _) => (own, format!("The new policy holds, as recorded {record}.")),
        (Authority::Lacking(remedy), Ok(earlier)) => {
            // What the same change tightens or adds holds at once.
            let report = if earlier.passed() { own } else { earlier };
            (report, format!("It must pass under the base's policy too, until {remedy}."))
        }
        (Authority::Lacking(remedy), Err(error)) => {
            let cause = format!("{change} Under the base's policy it cannot be judged: {error}");
            return Err(Error::new(cause, format!("That policy holds until {remedy}.")));
        }
    };
    report.alerts.splice(..0, [change, results, ruling].map(|alert| sensitive::mask(&alert).into_owned()));
    Ok(report)
}

enum Authority {
    /// With the record's date, approver and reason.
    Granted(String),
    /// With what has to happen first.
    Lacking(String),
}

fn authority(before: &Config, after: &Config, approvals: Approvals) -> Authority {
    let is_filled = |entry: &&PolicyChange| !entry.reason.trim().is_empty() && !login(&entry.approver).is_empty();
    let mut added =
        after.policy_changes.iter().filter(|entry| !before.policy_changes.contains(entry)).filter(is_filled);
    let is_listed = |name: &str| before.approvers.iter().any(|listed| login(listed) == login(name));
    let approvers = before.approvers.iter().map(|name| login(name)).collect::<Vec<_>>().join(" or ");
    let Some(entry) = added.rfind(|entry| before.approvers.is_empty() || is_listed(&entry.approver)) else {
        let who = if approvers.is_empty() { String::new() } else { format!(" ({approvers})") };
        let remedy =
            format!("a new entry in the config's `policy_changes` gives the `date`, `reason` and `approver`{who}");
        return Authority::Lacking(remedy);
    };
    let reason = excerpt(&sensitive::mask(&entry.reason), 300);
    let record = format!("on {} and approved by {}: {}", entry.date, entry.approver, reason.trim_end_matches('.'));
    if before.approvers.is_empty() {
        return Authority::Granted(record);
    }
    let remedy = format!("{approvers} approves the pull request's latest commit and the check runs again");
    match approvals() {
        Ok(names) if names.iter().any(|name| is_listed(name)) => Authority::Granted(record),
        Ok(_) => Authority::Lacking(remedy),
        Err(why) => Authority::Lacking(format!("{remedy} ({why})")),
    }
}

/// GitHub's names ignore case, and people write them with an `@`.
fn login(name: &str) -> String {
    name.trim().trim_start_matches('@').to_lowercase()
}

fn more_approvers(before: &Config, after: &Config) -> Option<String> {
    let is_new = |name: &String| before.approvers.iter().all(|listed| login(listed) != login(name));
    let is_wider = !before.approvers.is_empty() && (after.approvers.is_empty() || after.approvers.iter().any(is_new));
    let now = if after.approvers.is_empty() { "anyone".to_owned() } else { after.approvers.join(", ") };
    is_wider.then(|| format!("`approvers` goes from {} to {now}", before.approvers.join(", ")))
}

fn result_of(report: &Report) -> String {
    let prompts = report.check.iter().flat_map(|check| check.prompts()).filter(|prompt| !prompt.passed);
    let suites = report.gate.iter().flat_map(|gate| &gate.suites);
    let failed_checks =
        suites.flat_map(|suite| suite.failed_checks().map(|it| format!("{}: {}", suite.name, it.message)));
    let failures: Vec<String> = prompts
        .map(|prompt| format!("{}: {}", prompt.title(), prompt.failures.join(", ")))
        .chain(failed_checks)
        .collect();
    if report.passed() { "passes".into() } else { format!("fails ({})", joined(&failures)) }
}

/// The first few clauses, which may hold commas themselves, and how many more there are.
fn joined(clauses: &[String]) -> String {
    let (named, rest) = clauses.split_at(clauses.len().min(MAX_NAMED));
    named.join("; ") + &if rest.is_empty() { String::new() } else { format!("; and {}", count(rest.len(), "other")) }
}
