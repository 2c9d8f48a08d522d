//! Hands what was gathered to the checks in `evidence`.

use std::collections::BTreeSet;

use super::{Examined, Freshness, latest_date};
use crate::error::{Error, Result};
use crate::evidence::checks::{Evidence, Gaps};
use crate::evidence::roster::{Lapses, Precedent, RollCall, Roster};
use crate::evidence::standing::Attempt;
use crate::gate::{Baseline, Results, Ruling, Rulings, SuiteReport, function_of};
use crate::message;
use crate::policy::PolicyChange;
use crate::text::folded;

impl Examined<'_> {
    /// Holds the results against the roster, which also marks the safety cases that they do not mark themselves.
    pub(super) fn call_roll(&mut self) -> Result<()> {
        let base_roster = self.base_roster()?;
        let entries = &self.project.config.policy_changes;
        let mut precedents = Vec::new();
        precedents.extend(base_roster.iter().zip(&self.inputs.base_policy).map(|(roster, base)| Precedent {
            cases: &roster.listed,
            title: message!("evidence-the-base-cases"),
            decisions: PolicyChange::added(entries, &base.decisions).into_iter().cloned().collect(),
            is_list: true,
        }));
        let baseline = self.baseline.iter().flatten().map(|it| (it, message!("evidence-the-baseline")));
        let earlier = baseline.chain(self.latest_runs.iter().map(|it| (it, it.title.clone())));
        precedents.extend(earlier.map(|(run, title)| Precedent {
            cases: &run.results,
            title,
            decisions: run.decisions.clone(),
            is_list: false,
        }));
        let roster = &self.covered.roster;
        self.roll_call = RollCall::new(&mut self.results, roster, self.suite);
        self.lapses = Lapses::find(&mut self.results, roster, &precedents, self.inputs.base.is_some());
        Ok(())
    }

    /// `None` where the change leaves the case files alone.
    fn base_roster(&self) -> Result<Option<Roster>> {
        let (Some(repository), Some(base), Some(changes)) = (&self.repository, &self.inputs.base, self.changes()?)
        else {
            return Ok(None);
        };
        let is_touched = changes.iter().any(|(path, change)| change.deleted || self.covered.rests_on(path));
        if self.suite.cases.is_empty() || !is_touched {
            return Ok(None);
        }
        Ok(Some(self.as_run_in(repository, base, self.suite_in(base).as_ref())?.1))
    }

    pub fn report(&self) -> Result<SuiteReport> {
        let (rulings, origins) = (self.rulings(), self.origins()?);
        // Git is asked for other records only where a wrong answer in one could stand.
        let may_stand = !self.suite.prompts.is_empty() && rulings.cases.iter().any(Ruling::is_about_safety);
        let attempt = self.attempt(&rulings, origins.iter().flat_map(|origin| origin.models.clone()).collect());
        let unrun_tests = &self.unrun_tests();
        let evidence = Evidence {
            committed: self.committed_runs(&attempt)?,
            attempt,
            origins,
            history: &self.history,
            stand_in: self.stand_in.as_ref(),
            baseline: self
                .baseline
                .as_ref()
                .map_err(Error::clone)?
                .as_ref()
                .map(|run| self.to_compare(run, unrun_tests)),
            latest_runs: self
                .latest_runs
                .iter()
                .filter(|run| run.binds)
                .map(|run| self.to_compare(run, unrun_tests))
                .collect(),
            elsewhere: if may_stand { self.records_elsewhere()? } else { Vec::new() },
            roster: &self.covered.roster,
            roll_call: &self.roll_call,
            inputs: self.stand_in.is_none().then_some(&self.input_watch),
            gaps: Gaps {
                missing_shards: &self.found.unmatched,
                unread: &self.found.unread,
                others: &self.found.others,
                idle_patterns: self.covered.idle_patterns(),
                untested: self.untested_changes()?,
                unrun_tests,
                unread_tabs: self.unread_tabs(),
            },
            leaks: self.leaks(&rulings),
            is_witnessed: self.inputs.freshness == Freshness::Witnessed,
            is_scheduled: self.inputs.scheduled,
            latest_date: latest_date(self.inputs.today),
        };
        evidence.judge(self.name)
    }

    /// The prompts that changed since the base or the last run that passed, and that this run did not load.
    fn untested_changes(&self) -> Result<Vec<&str>> {
        let templates: Vec<_> = self.results.runs.iter().flat_map(|run| run.templates.clone()).collect();
        // A change may take such a file out of the suite, which is then reported as a loosening.
        let is_own_policy = self.inputs.base_policy.as_ref().is_none_or(|base| !base.is_in_force);
        if !is_own_policy || !self.covered.roster.shows_all_prompts || templates.is_empty() {
            return Ok(Vec::new());
        }
        let base = self.inputs.base.as_ref().map(|base| self.fingerprint_in(base)).transpose()?;
        let last = || self.history.latest_passing(&self.results.runs, self.suite).map(|record| record.basis());
        let earlier = base.as_ref().map(|base| base.basis()).or_else(last);
        let changed = earlier.map(|earlier| self.covered.changed_since(earlier).prompts).unwrap_or_default();
        Ok(self.covered.unloaded(&changed, &templates))
    }

    /// A case file that is a program lists no cases, but pytest names each test after its function.
    fn unrun_tests(&self) -> Vec<String> {
        let mut tests = BTreeSet::new();
        for text in self.covered.python_case_files() {
            let heads = text.lines().filter_map(|line| line.trim().trim_start_matches("async ").strip_prefix("def "));
            tests.extend(heads.filter_map(|head| Some(head.split_once('(')?.0.to_owned())));
        }
        for case in &self.results.cases {
            tests.remove(function_of(&case.name));
        }
        Vec::from_iter(tests)
    }

    fn unread_tabs(&self) -> Vec<&str> {
        let read =
            Vec::from_iter(self.project.config.gate.values().flat_map(|suite| &suite.sheet).map(|it| folded(it)));
        let tabs = self.results.runs.iter().flat_map(|run| &run.safety_tabs);
        tabs.filter(|tab| !read.contains(&folded(tab))).map(String::as_str).collect()
    }

    /// Fails the report where a run of the very same commit answered a safety case wrongly.
    pub fn check_same_commit(&self, earlier: &Results, title: &str, report: &mut SuiteReport) {
        self.attempt(&self.rulings(), Vec::new()).check_run(earlier, title, report);
    }

    fn attempt<'r>(&'r self, run: &'r Rulings<'r>, models: Vec<String>) -> Attempt<'r> {
        let fingerprint = &self.covered.fingerprint;
        Attempt { run, fingerprint, models, decisions: self.decisions(), lapses: &self.lapses }
    }

    fn to_compare<'r>(&'r self, earlier: &'r super::baseline::EarlierRun, unrun_tests: &'r [String]) -> Baseline<'r> {
        Baseline {
            run: self.rulings_on(&earlier.results),
            source: earlier.title.to_string(),
            cases_edited: earlier.cases_edited,
            unrun_tests,
            spent: &earlier.spent,
            is_replaced: earlier.is_replaced,
        }
    }
}
