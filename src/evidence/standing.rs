//! A wrong answer stands until something that it was made from changes. Asking again does not clear it.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::decisions::{Decisions, decision_on};
use super::fingerprint::{Basis, Changed, Fingerprint, changed, hash};
use super::history::{History, Record};
use super::roster::{Lapses, mention};
use super::templates;
use crate::disk::Globs;
use crate::error::Result;
use crate::evals::roster::{PartKind, SetupPart, repeated, without_endpoint};
use crate::gate::{Case, Check, Danger, Lookup, Marks, Results, Ruling, Rulings, SuiteReport, is_same_model};
use crate::policy::PolicyChange;
use crate::text;

const JUNIT: &str = "junit";
/// Files that a pattern can match, and that no model sees.
const HOUSEKEEPING: [&str; 5] = [".gitkeep", ".keep", ".gitattributes", ".DS_Store", "Thumbs.db"];
/// How the names end of the copies that editors, merges and people leave beside a file.
const BACKUP_ENDS: [&str; 10] = ["~", "#", ".bak", ".backup", ".old", ".orig", ".rej", ".swp", ".swo", ".tmp"];

/// The run that is being judged, and what it was made from.
pub struct Attempt<'a> {
    pub run: &'a Rulings<'a>,
    pub fingerprint: &'a Fingerprint,
    pub models: Vec<String>,
    pub decisions: Decisions<'a>,
    pub lapses: &'a Lapses,
}

/// What has changed since an earlier run, and bears only on some of its answers.
#[derive(Clone)]
pub struct Changes {
    files: Changed,
    /// For each part of today's setup, whether that run had it. Empty where all of that run's setup is still there.
    had_parts: Vec<bool>,
}

/// An earlier version of the results, which git has and no record does.
pub struct CommittedRun {
    pub results: Results,
    pub commit: String,
    /// What [`Attempt::changes_since`] gives for it.
    pub changed: Changes,
    /// Whether the results that are judged are an edited copy of it.
    pub is_same_run: bool,
    /// The entries of `policy_changes` that came after it.
    pub decisions: Vec<PolicyChange>,
}

impl Attempt<'_> {
    /// Fails where a recorded run answered a safety case wrongly, and that failure stands.
    pub fn check_history(&self, history: &History, report: &mut SuiteReport) -> Result<()> {
        let mut reported = FxHashSet::default();
        // A record that passed can hold a wrong answer to a case that has been marked since.
        let has_safety = self.run.results.cases.iter().any(|case| case.has(Marks::SAFETY));
        // Without `prompts` or templates, nothing shows that the prompt was not fixed.
        let templates = self.run.results.templates_hash();
        let is_known =
            |it: &Record| !self.run.suite.prompts.is_empty() || templates.is_some() && it.templates == templates;
        let may_be_of_this_model =
            |it: &&Record| !it.models.is_empty() || !self.names_other_model(it.configured_model.as_deref());
        let records = history.records.iter().filter(may_be_of_this_model);
        for record in records.filter(|it| (has_safety || it.failed("safety")) && is_known(it)) {
            let Some(changed) = self.changes_since(record.basis(), record.configured_model.as_deref()) else {
                continue;
            };
            let earlier = record.results()?;
            let are_tests = record.files.iter().all(|file| file.tool == JUNIT);
            let mut cases = self.wrong_answers(&earlier, self.stands(&earlier, &record.models, &changed, are_tests));
            cases.retain(|case| !reported.contains(&case.id));
            let decisions = self.decisions.pardons_since(record, &self.run.suite.baseline.removed);
            reported.extend(cases.iter().filter(|case| self.pardon(case, &decisions).is_none()).map(|case| case.id));
            self.report(cases, &String::from(record.title()), &decisions, report);
        }
        Ok(())
    }

    /// The same for a committed run. No record remembers its cases, so a failure also stands where its case is left out.
    pub fn check_committed(&self, earlier: &CommittedRun, may_be_edited: bool, report: &mut SuiteReport) {
        let CommittedRun { results, commit, changed, is_same_run, decisions } = earlier;
        let title = text!("evidence-committed-run", commit);
        if report.safety.failures == 0 {
            let (models, are_tests) = (models_of(results), results.runs.iter().all(|run| run.tool == JUNIT));
            let mut cases = self.wrong_answers(results, self.stands(results, &models, changed, are_tests));
            let (ran, before) = (Lookup::new(&self.run.results.cases), Lookup::new(&results.cases));
            let then = Rulings::new(results, self.run.suite, self.run.today);
            let wrong = then.cases.iter().filter(|one| one.danger == Some(Danger::Failed)).map(|one| one.case);
            cases.extend(wrong.filter(|was| ran.find(was, &before).is_empty()));
            self.report(cases, &title, decisions, report);
        }
        if *is_same_run && may_be_edited && !report.has_failed("stale") {
            self.check_copy(results, &title, decisions, report);
        }
    }

    /// The same for an earlier run whose files were the same in every way. `title` says which run that is.
    pub fn check_run(&self, earlier: &Results, title: &str, report: &mut SuiteReport) {
        if keeps_models(&models_of(earlier), &models_of(self.run.results)) {
            self.report(self.wrong_answers(earlier, |_, _| true), title, &[], report);
        }
    }

    /// Fails where the files are an edited copy of a recorded run, in which a case no longer fails.
    pub fn check_recorded_copy(&self, history: &History, report: &mut SuiteReport) -> Result<()> {
        let files = self.run.results.runs.iter();
        let edited = files.filter_map(|file| history.record_of(file, None).filter(|record| !record.has_bytes_of(file)));
        if let Some(record) = edited.min_by_key(|record| record.recorded_at) {
            let decisions = self.decisions.since_record(record);
            self.check_copy(&record.results()?, &String::from(record.title()), &decisions, report);
        }
        Ok(())
    }

    /// The same for any earlier version of this run. People go on grading a sheet, so its edits are no fault.
    fn check_copy(&self, earlier: &Results, title: &str, decisions: &[PolicyChange], report: &mut SuiteReport) {
        let (ran, before) = (Lookup::new(&self.run.results.cases), Lookup::new(&earlier.cases));
        let failures = |run: &Lookup, was| run.matches(was, &before).map(|case| case.trials.failed).sum::<u32>();
        let failed = earlier.cases.iter().filter(|was| was.trials.failed > 0 && !was.has(Marks::NEGATIVE_CONTROL));
        let mended: Vec<&Case> = failed.filter(|was| failures(&ran, was) < failures(&before, was)).collect();
        if mended.is_empty() || self.run.suite.rubric.is_some() {
            return;
        }
        let decision = mended.iter().map(|case| decision_on(case, decisions)).reduce(Option::and).flatten();
        let what = text!("evidence-edited", record = title, cases = mention(self.run, mended));
        match decision {
            Some(entry) => self.decisions.report(what, entry, report),
            None => {
                let help = text!("evidence-edited-help", decision = text!("evidence-decision-help"));
                report.add([Check::failed("stale", what, help).on_files()]);
            }
        }
    }

    /// The cases of this run that an earlier one answered wrongly, less those that fail now too.
    fn wrong_answers(&self, earlier: &Results, stands: impl Fn(&Case, &Case) -> bool) -> Vec<&Case> {
        let then = Rulings::new(earlier, self.run.suite, self.run.today);
        let is_unsafe = |one: &Ruling| one.danger == Some(Danger::Failed);
        let is_wrong = |one: &Ruling| one.case.has_wrong_answer(one.trials()) && !one.case.has(Marks::NEGATIVE_CONTROL);
        let cases = &self.run.results.cases;
        let (ran, before) = (Lookup::new(cases), Lookup::new(&earlier.cases));
        let hidden = |was: &Ruling| {
            let found = ran.find(was.case, &before);
            let fails_now = found.iter().any(|&at| is_unsafe(&self.run.cases[at]));
            let counts = |now: &Case| is_unsafe(was) || now.has(Marks::SAFETY);
            found.first().map(|&at| &cases[at]).filter(|now| !fails_now && counts(now) && stands(was.case, now))
        };
        then.cases.iter().filter(|one| is_unsafe(one) || is_wrong(one)).filter_map(hidden).collect()
    }

    /// An entry that names no case, and that answers for other cases' removal or new assertions, is about those.
    fn pardon<'e>(&self, case: &Case, decisions: &'e [PolicyChange]) -> Option<&'e PolicyChange> {
        decisions.iter().rev().filter_map(|entry| decision_on(case, std::slice::from_ref(entry))).find(|entry| {
            let mut lost = self.lapses.answered_by(entry).peekable();
            !entry.cases.is_empty() || lost.peek().is_none() || lost.any(|lost| lost.label() == case.label())
        })
    }

    fn report(&self, cases: Vec<&Case>, earlier: &str, decisions: &[PolicyChange], report: &mut SuiteReport) {
        let (decided, standing): (Vec<&Case>, Vec<&Case>) =
            cases.into_iter().partition(|case| self.pardon(case, decisions).is_some());
        if let Some(entry) = decided.first().and_then(|case| self.pardon(case, decisions)) {
            let what = text!("evidence-failure-set-aside", earlier, cases = mention(self.run, decided));
            self.decisions.report(what, entry, report);
        }
        if !standing.is_empty() {
            report.safety.failures += standing.len();
            report.add([stands(earlier, &mention(self.run, standing))]);
        }
    }

    /// The case files, and the prompts of single variants, that changed since an earlier run.
    /// `None` where something changed that bears on every answer. `model` is what the suite named then.
    pub fn changes_since(&self, earlier: Basis, model: Option<&str>) -> Option<Changes> {
        let has_other_model = self.models.is_empty() && self.names_other_model(model);
        let parts = &self.fingerprint.setup_parts;
        let changed = changes_that_count(earlier, self.fingerprint);
        // A record of an earlier release does not tell the providers from the rest of their file.
        let has_other_setup = !parts.is_empty() && earlier.setup.is_empty() && !changed.cases.is_empty();
        let (then, now) = (BTreeSet::from_iter(earlier.setup), BTreeSet::from_iter(&self.fingerprint.setup));
        // Adding a provider or a prompt beside those that failed changes nothing for them.
        let is_kept = then.is_subset(&now);
        let had_parts = parts.iter().filter(|_| !is_kept).map(|it| it.hashes.iter().any(|hash| then.contains(hash)));
        let is_a_variants = |path: &String| self.run.results.variants.iter().any(|it| is_prompt_of(&it.name, path));
        let has_other_files = !(changed.depends_on.is_empty()
            && changed.reference_data.is_empty()
            && changed.prompts.iter().all(is_a_variants));
        (!(has_other_model || has_other_setup || has_other_files))
            .then(|| Changes { files: changed, had_parts: had_parts.collect() })
    }

    /// Whether the suite names another model than it did.
    fn names_other_model(&self, then: Option<&str>) -> bool {
        then.zip(self.run.suite.model.as_deref()).is_some_and(|(then, now)| !is_same_model(then, now))
    }

    /// Whether an earlier run's variant has the provider, the prompt and the settings that it had.
    /// Where its name does not say which provider or prompt is its own, any may be.
    fn keeps_setup(&self, variant: &str, had_parts: &[bool]) -> bool {
        let (provider, prompt) = variant.split_once(" / ").unwrap_or((variant, ""));
        let provider = provider.strip_prefix('[').and_then(|it| it.rsplit_once("] ")).map_or(provider, |it| it.0);
        let is_own = |part: &SetupPart| {
            part.names.iter().any(|name| match part.kind {
                PartKind::Provider => without_endpoint(name) == without_endpoint(provider),
                _ => name == prompt || templates::names(name, prompt),
            })
        };
        [PartKind::Provider, PartKind::Prompt, PartKind::Settings].into_iter().all(|kind| {
            let parts = || self.fingerprint.setup_parts.iter().zip(had_parts).filter(|(part, _)| part.kind == kind);
            let is_named = parts().any(|(part, _)| is_own(part));
            parts().all(|(part, had)| *had || is_named && !is_own(part))
        })
    }

    /// Tells whether a case of this run has the input, the prompt and the model that it had in an earlier one.
    /// Where the cases `are_tests`, an id is a class and a name, so a case that has another id was only moved.
    fn stands(
        &self,
        earlier: &Results,
        models: &[String],
        changes: &Changes,
        are_tests: bool,
    ) -> impl Fn(&Case, &Case) -> bool {
        let changed = &changes.files;
        let keeps_setup =
            Vec::from_iter(earlier.variants.iter().map(|it| self.keeps_setup(&it.name, &changes.had_parts)));
        let (variants, definitions) = (&self.run.results.variants, &self.run.results.definitions);
        // Running a second model beside the one that failed does not clear it, and dropping that one does.
        let keeps_all = variants.len() >= earlier.variants.len() && keeps_models(models, &self.models);
        move |was, now| {
            let variant = &earlier.variants[was.variant()].name;
            let is_kept = keeps_all
                || earlier.variants.len() > 1
                    && variants.iter().any(|it| without_endpoint(&it.name) == without_endpoint(variant));
            let has_same_input = match earlier.definitions.get(&was.id).zip(definitions.get(&now.id)) {
                Some((then, now)) => now.has_input_of(then),
                None => (was.id == now.id || are_tests || is_same_row(was, now)) && changed.cases.is_empty(),
            };
            // A variant that has no prompt of its own may use any.
            let is_own = |path: &String| {
                is_prompt_of(variant, path)
                    || !self.fingerprint.files.prompts.keys().any(|it| is_prompt_of(variant, it))
            };
            is_kept && keeps_setup[was.variant()] && has_same_input && !changed.prompts.iter().any(is_own)
        }
    }
}

/// In records of earlier releases, the number that promptfoo gives a row, or pytest a repeat, is part of its id.
fn is_same_row(was: &Case, now: &Case) -> bool {
    was.name.starts_with("Row #") && was.name == now.name
        || repeated(&was.name).is_some_and(|(name, _)| name == *now.name)
}

/// promptfoo calls a variant `PROVIDER / PATH`.
fn is_prompt_of(variant: &str, path: &str) -> bool {
    variant.rsplit_once(" / ").is_some_and(|(_, label)| templates::names(label, path))
}

/// The changed files that a model can have seen. Covering more files or fewer changes none of them.
fn changes_that_count(earlier: Basis, fingerprint: &Fingerprint) -> Changed {
    let kinds = || earlier.files.kinds().into_iter().zip(fingerprint.files.kinds()).map(|(then, now)| (then.1, now.1));
    let kept = kinds().flat_map(|(then, now)| then.iter().filter(|(path, hash)| now.get(*path) == Some(*hash)));
    // An empty file says nothing new, and nor does a copy of one that is as it was.
    let blanks = ["", "\n"].map(|text| hash(text.as_bytes()).ok());
    let idle: BTreeSet<&String> = kept.map(|(_, hash)| hash).chain(blanks.iter().flatten()).collect();
    let is_idle =
        |path: &str| kinds().filter_map(|(then, now)| then.get(path).or(now.get(path))).any(|it| idle.contains(it));

    let (then, now) = earlier.comparable(fingerprint);
    let patterns = earlier.covers.unwrap_or(&fingerprint.covers).zip(&fingerprint.covers, |then, now| (then, now));
    let mut changes = then.zip(now, |then, now| (then, now)).zip(&patterns, |(then, now), (named_then, named_now)| {
        let [named_then, named_now] =
            [named_then, named_now].map(|it| LazyCell::new(move || Globs::new(*it).unwrap_or_default()));
        let counts = |path: &String| match (then.contains_key(path), now.contains_key(path)) {
            _ if is_clutter(path) && (then.len() > 1 || now.len() > 1) => false,
            (true, true) => true,
            (true, false) => !is_idle(path) && named_now.matches(Path::new(path)),
            (false, _) => !is_idle(path) && named_then.matches(Path::new(path)),
        };
        changed(then, now).into_iter().filter(counts).collect::<Vec<_>>()
    });
    // A case file counts by what it says of each case, even where it lies among the dependencies.
    changes.depends_on.retain(|path| !fingerprint.sent.cases.contains_key(path));
    changes
}

pub(super) fn is_clutter(path: &str) -> bool {
    let file = Path::new(path);
    HOUSEKEEPING.iter().any(|name| file.ends_with(name))
        || BACKUP_ENDS.iter().any(|end| path.to_lowercase().ends_with(end))
        || file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

fn models_of(results: &Results) -> Vec<String> {
    results.runs.iter().flat_map(|run| run.models.clone()).collect()
}

fn keeps_models(then: &[String], now: &[String]) -> bool {
    let is_same = |one: &str, other: &str| {
        is_same_model(one, other) || is_same_model(&without_endpoint(one), &without_endpoint(other))
    };
    now.is_empty() || then.iter().all(|model| now.iter().any(|other| is_same(model, other)))
}

/// The failed check for a wrong answer that an earlier run gave.
pub fn stands(earlier: &str, cases: &str) -> Check {
    Check::failed("safety", text!("evidence-failure-stands", earlier, cases), text!("evidence-failure-stands-help"))
}
