//! Runs a job under the change's policy and, where that is looser, under the base's as well.

use std::path::PathBuf;

use indexmap::IndexMap;

use super::{Base, Under};
use crate::config::Project;
use crate::disk::Globs;
use crate::error::Result;
use crate::evidence::decisions::BasePolicy;
use crate::gate::Suite;
use crate::policy::{self, Approvals, Outcome, PolicyChange, prompts, suites, unknown_approvals};
use crate::report::Report;
use crate::run::gate::{self, HistoryPaths, Inputs};
use crate::{sensitive, text};

/// The stages that a command runs, and so the parts of the policy that concern it.
#[derive(Debug, Clone, Copy)]
pub struct Stages {
    pub check: bool,
    pub gate: bool,
}

/// `gate --base`: `run` judges the suites of the project that it is given, against the commit that the change starts at.
pub fn judge_against(
    project: &Project,
    revision: &str,
    inputs: &Inputs,
    run: impl Fn(&Project, &Inputs) -> Result<Report>,
) -> Result<Report> {
    let mut base = Base::of_revision(project, revision)?;
    base.today = inputs.today;
    let stages = Stages { check: false, gate: true };
    base.judge(stages, &unknown_approvals, |under| run(base.project(under), &base.inputs(under, inputs)))
}

impl Base<'_> {
    /// The inputs for judging a suite against this base.
    pub fn inputs(&self, under: Under, inputs: &Inputs) -> Inputs {
        let decisions = self.project(Under::Base).config.policy_changes.clone();
        let base_policy = Some(BasePolicy { decisions, is_in_force: under == Under::Base });
        Inputs { base: Some(self.commit.clone()), base_policy, ..inputs.clone() }
    }

    pub fn judge(&self, stages: Stages, approvals: Approvals, run: impl Fn(Under) -> Result<Report>) -> Result<Report> {
        let (before, after) = (self.project(Under::Base), self.project(Under::Own));
        gate::ensure_decisions_are_past(after, gate::latest_date(self.today))?;
        let mut report = run(Under::Own)?;
        let run_under_base = || -> Result<Report> {
            let mut report = run(Under::Base)?;
            report.check.iter_mut().for_each(prompts::disregard_new_comments);
            Ok(report)
        };
        let mut loosened = Vec::from_iter(policy::more_approvers(&before.config.approvers, &after.config.approvers));
        if stages.check {
            loosened.extend(self.loosened_for_prompts()?);
            loosened.extend(report.check.iter().flat_map(prompts::silenced_by_comments));
        }
        let (mut earlier, mut is_about_cases) = (None, loosened.is_empty());
        if stages.gate {
            let (old, new) = (&before.config.gate, &after.config.gate);
            let (followed, is_moved) = (self.suites_after_moves(), before.root != after.root);
            is_about_cases &= !suites::loosen_beyond_cases(&followed, new, is_moved);
            loosened.extend(report.gate.iter().flat_map(|gate| &gate.suites).flat_map(|suite| suite.loosened.clone()));
            loosened.extend(suites::loosened(&followed, new, is_moved));
            loosened.extend(self.lost_records()?);
            // A first suite takes the place of the defaults, if results were held to those.
            let beyond_defaults = suites::beyond_defaults(old, new);
            if !beyond_defaults.is_empty() {
                earlier = run_under_base().ok().filter(|report| report.gate.iter().any(|gate| !gate.suites.is_empty()));
                loosened.extend(beyond_defaults.into_iter().filter(|_| earlier.is_some()));
            }
        }
        if !loosened.is_empty() {
            let added = PolicyChange::added(&after.config.policy_changes, &before.config.policy_changes);
            let authority = policy::authority(&before.config.approvers, &added, is_about_cases, approvals);
            let earlier = earlier.map_or_else(run_under_base, Ok);
            let (holds, alerts) = policy::rule(&loosened, &outcome(&report), earlier.as_ref().map(outcome), authority)?;
            if holds == Under::Base {
                report = earlier?;
            }
            report.alerts.splice(..0, alerts.map(|alert| sensitive::mask(&alert).into_owned()));
        }
        report.notices.extend(self.notices.iter().map(|notice| sensitive::mask(notice).into_owned()));
        Ok(report)
    }

    /// The base's suites, in which a pattern whose files only moved gives way to the patterns that follow them.
    fn suites_after_moves(&self) -> IndexMap<String, Suite> {
        let (project, mut suites) = (self.project(Under::Own), self.project(Under::Base).config.gate.clone());
        let moves: Vec<_> = self.moves().map(|(from, to)| (project.relative(from), project.relative(to))).collect();
        let is_followed = |pattern: &String, now: &Globs| {
            let Ok(then) = Globs::new([pattern]) else { return false };
            let mut moved = moves.iter().filter(|(from, _)| then.matches(from)).peekable();
            let are_covered = |left: Vec<PathBuf>| left.iter().all(|file| now.matches(&project.relative(file)));
            moved.peek().is_some()
                && moved.all(|(_, to)| now.matches(to))
                && project.snapshot().matching(&project.root, &then).is_ok_and(are_covered)
        };
        for (name, old) in &mut suites {
            let Some(new) = project.config.gate.get(name) else { continue };
            let kinds = [
                (&mut old.prompts, &new.prompts),
                (&mut old.cases, &new.cases),
                (&mut old.depends_on, &new.depends_on),
                (&mut old.reference_data, &new.reference_data),
            ];
            for (then, now) in kinds {
                let kept: Vec<_> = then.patterns().iter().filter(|pattern| !is_followed(pattern, now)).collect();
                if kept.len() < then.patterns().len()
                    && let Ok(followed) = Globs::new(kept.into_iter().chain(now.patterns()))
                {
                    *then = followed;
                }
            }
        }
        suites
    }

    /// The base's records still count for this change, but once it is merged they are gone, with any failure in them.
    fn lost_records(&self) -> Result<Vec<String>> {
        let (project, mut found) = (self.project(Under::Base), Vec::new());
        for (name, suite) in &project.config.gate {
            let paths = HistoryPaths::of(project, name, suite);
            if self.changes.iter().any(|(path, change)| change.old_blob.is_some() && paths.holds(&self.shown(path))) {
                let lost = paths.read_at(&self.repository, &self.commit)?.lost_in(&paths.read()?);
                found.extend((lost > 0).then(|| text!("policy-records-lost", name, lost)));
            }
        }
        Ok(found)
    }
}

fn outcome(report: &Report) -> Outcome<'_> {
    Outcome { passed: report.passed(), check: report.check.as_ref(), gate: report.gate.as_ref() }
}
