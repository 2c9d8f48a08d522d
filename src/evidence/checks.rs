//! Judges a run together with all that is known beside it.

use jiff::civil::Date;

use super::history::{History, Record};
use super::roster::{InputWatch, RollCall, Roster};
use super::staleness::{Origin, Staleness};
use super::standing::{Attempt, CommittedRun};
use super::{flaky, leakage, trend};
use crate::error::Result;
use crate::gate::{Baseline, Check, Leak, Rulings, SuiteReport, listed};
use crate::text;

const NAMED_FILES: usize = 3;

pub struct Evidence<'a> {
    pub attempt: Attempt<'a>,
    pub origins: &'a [Origin],
    pub history: &'a History,
    /// The record that is judged, where no results file is.
    pub stand_in: Option<&'a Record>,
    pub baseline: Option<Baseline<'a>>,
    /// The latest records before this run, which say what cases there were.
    pub latest_runs: Vec<Baseline<'a>>,
    /// Records of the suite that its history lacks.
    pub elsewhere: Vec<History>,
    pub committed: Vec<CommittedRun>,
    pub roster: &'a Roster,
    pub roll_call: &'a RollCall,
    /// `None` for a record, which keeps no inputs.
    pub inputs: Option<&'a InputWatch>,
    pub gaps: Gaps<'a>,
    /// `None` where cases and prompts could not be compared.
    pub leaks: Option<Vec<Leak>>,
    /// Whether `promptflow run` saw the results being made just now.
    pub is_witnessed: bool,
    pub is_scheduled: bool,
    /// The last date that is not in the future.
    pub latest_date: Date,
}

/// Where the suite's patterns and the files do not meet.
pub struct Gaps<'a> {
    /// Patterns of results that match no file.
    pub missing_shards: &'a [String],
    /// Files that look like results, and are not read.
    pub unread: &'a [String],
    /// The other files beside the results.
    pub others: &'a [String],
    pub idle_patterns: Vec<IdlePattern>,
    /// Covered prompts that changed, and that the eval does not load.
    pub untested: Vec<&'a str>,
    /// The test functions of the case files that the run lacks, in order.
    pub unrun_tests: &'a [String],
    /// Tabs of safety results that no suite reads.
    pub unread_tabs: Vec<&'a str>,
}

/// A pattern that stands for nothing, and so would never see a change.
#[derive(Debug, Clone)]
pub enum IdlePattern {
    NoFile {
        key: &'static str,
        pattern: String,
    },
    /// `PATH#NAME`, with the names that the file has.
    NoPrompt {
        prompt: String,
        names: Vec<String>,
    },
}

impl IdlePattern {
    pub fn check(&self) -> Check {
        let (message, help) = match self {
            Self::NoFile { key, pattern } => {
                (text!("evidence-idle-pattern", pattern, key), text!("evidence-idle-pattern-help"))
            }
            Self::NoPrompt { prompt, names } => (
                text!("evidence-unknown-prompt", prompt, names = listed(names, 12)),
                text!("evidence-unknown-prompt-help"),
            ),
        };
        Check::failed("stale", message, help)
    }
}

impl Evidence<'_> {
    pub fn judge(self, name: &str) -> Result<SuiteReport> {
        let run = self.attempt.run;
        let mut report = run.judge(name)?;
        self.gaps.report(&mut report);
        self.roll_call.report(run, &mut report);
        self.attempt.lapses.report(run, self.attempt.decisions, &mut report);
        self.compare_with_earlier_runs(&mut report)?;
        self.check_earlier_answers(&mut report)?;
        self.check_staleness(&mut report);
        match self.leaks {
            Some(leaks) => {
                report.add([leakage::check(&leaks)]);
                report.leaks = leaks;
            }
            None if self.attempt.fingerprint.files.prompts.is_empty() || self.stand_in.is_some() => {}
            None => report.notes.push(text!("evidence-leakage-unchecked")),
        }
        report.add(trend::check(self.history, run)?);
        if let Some(record) = self.stand_in {
            record.complete(run.suite, self.attempt.decisions.are_as_in(record), &mut report);
        }
        report.trend = trend::points(self.history, run, &report);
        Ok(report)
    }

    fn compare_with_earlier_runs(&self, report: &mut SuiteReport) -> Result<()> {
        let run = self.attempt.run;
        report.flaky = flaky::cases(self.history, run)?;
        match &self.baseline {
            Some(baseline) => baseline.compare(run, report),
            None => Baseline::absent(run, report),
        }
        // Where results are committed and not recorded, their last version stands for the latest record.
        let latest = self.committed.iter().take_while(|earlier| earlier.commit == self.committed[0].commit);
        let mut committed = latest.map(|CommittedRun { results, commit, .. }| Baseline {
            run: Rulings { show_hold_out: run.show_hold_out, ..Rulings::new(results, run.suite, run.today) },
            source: text!("evidence-committed-run", commit),
            cases_edited: true,
            unrun_tests: self.gaps.unrun_tests,
            spent: &[],
            is_replaced: true,
        });
        if !report.has_failed("baseline") {
            let dropped = self.latest_runs.iter().find_map(|earlier| earlier.dropped_from(run));
            report.add(dropped.or_else(|| committed.find_map(|earlier| earlier.dropped_from(run))));
        }
        Ok(())
    }

    fn check_earlier_answers(&self, report: &mut SuiteReport) -> Result<()> {
        self.attempt.check_history(self.history, report)?;
        for history in &self.elsewhere {
            if report.safety.failures == 0 {
                self.attempt.check_history(history, report)?;
            }
        }
        let may_be_edited = self.stand_in.is_none() && !self.is_witnessed;
        if may_be_edited {
            self.attempt.check_recorded_copy(self.history, report)?;
        }
        self.committed.iter().for_each(|earlier| self.attempt.check_committed(earlier, may_be_edited, report));
        Ok(())
    }

    fn check_staleness(&self, report: &mut SuiteReport) {
        let run = self.attempt.run;
        let staleness = Staleness { suite: run.suite, today: run.today };
        staleness.report(self.origins, run.results, report);
        if self.is_scheduled {
            report.add(staleness.on_schedule(self.origins, run.results));
        }
        report.add(self.gaps.idle_patterns.iter().map(IdlePattern::check));
        report.add(self.history.checks(self.latest_date));
        report.notes.extend(self.history.conflict_note());
        // Stale results differ from the case files as a matter of course.
        if !report.has_failed("stale") {
            let is_seen = self.is_witnessed || self.history.latest_of(&run.results.runs).is_some_and(|it| it.witnessed);
            report.add(self.roll_call.check_outdated(run, is_seen));
            report.add(self.roster.check_providers(run.results).filter(|_| run.suite.model.is_none()));
            report.add(self.roster.check_prompts(run.results));
            if !report.has_failed("complete") {
                report.add(self.roster.check_variants(run.results, run.suite));
            }
            report.add(self.gaps.check_untested());
            let (runs, saved) = (&run.results.runs, self.attempt.fingerprint.saved_outputs.as_ref());
            let quoted = self.inputs.and_then(|inputs| inputs.check(self.roster, run));
            report.add(quoted.or_else(|| self.history.check_saved_outputs(runs, saved.filter(|_| !self.is_witnessed))));
            let old_grades = self.history.old_grades(runs);
            report.add(old_grades.map(|it| Check::failed("stale", it.cause(), it.help()).on_files()));
        }
    }
}

impl Gaps<'_> {
    fn check_untested(&self) -> Option<Check> {
        let message = || text!("evidence-prompt-untested", paths = listed(&self.untested, NAMED_FILES));
        (!self.untested.is_empty())
            .then(|| Check::failed("complete", message(), text!("evidence-prompt-untested-help")))
    }

    fn report(&self, report: &mut SuiteReport) {
        let Self { missing_shards, unread, others, .. } = *self;
        report.add(missing_shards.iter().map(|pattern| Check::missing_shard(text!("evidence-shard-missing", pattern))));
        if !unread.is_empty() {
            let message = text!("evidence-unread", files = listed(unread, NAMED_FILES));
            report.add([Check::failed("complete", message, text!("evidence-unread-help"))]);
        }
        report.add(self.unread_tabs.iter().map(|tab| {
            Check::failed("complete", text!("evidence-tab-unread", tab), text!("evidence-tab-unread-help", tab))
        }));
        if !others.is_empty() {
            report.notes.push(text!("evidence-not-results", files = listed(others, NAMED_FILES)));
        }
    }
}
