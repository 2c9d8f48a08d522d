//! A `<testsuite>`, whose elements mean something only together: a rerun looks like several tests.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxHashMap;

use super::test_case::{TestCase, severity};
use super::{Element, repeats};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::within_limit;
use crate::evals::safety::says_safety;
use crate::evals::{Trial, Verdict, identity};
use crate::message;

/// The properties that show that a file says what kind each case is.
const KINDS: [&str; 5] = ["category", "tag", "tags", "kind", "safety"];
const SCRIPTS: [&str; 8] = ["js", "ts", "mjs", "mts", "cjs", "cts", "jsx", "tsx"];
/// A suite's tags are copied to each of its cases.
const MAX_TAGS: usize = 100;

/// A longer suite is judged in parts of this many tests, so that it is never held whole.
const HELD_CASES: usize = 8192;
/// How many tests of a part wait for the next one, which may hold their reruns.
const WAITING_CASES: usize = 1024;

#[derive(Default)]
pub struct Suite {
    name: String,
    is_promptfoo: bool,
    is_pytest: bool,
    is_vitest: bool,
    is_jest: bool,
    /// Whether a test that took no time at all never ran. vitest marks it in no other way, after `--bail` or a crash.
    times_every_test: bool,
    /// Its name or that of a suite around it, if one says safety.
    safety_name: Option<String>,
    /// pytest counts each subtest that passed, and writes no element for it.
    counts_subtests: bool,
    stated_tests: Option<usize>,
    stated_failures: usize,
    stated_skips: usize,
    found: Found,
    /// Holds the tags of the whole suite, and its own error.
    own: TestCase,
    cases: Vec<TestCase>,
    trials: IndexMap<u128, Trial>,
    ties: identity::Ties,
    /// How many of its tests have left `cases`.
    judged: usize,
    /// Whether two tests of one name were taken for different tests.
    has_namesakes: bool,
}

/// What a suite holds, with the suites inside it.
#[derive(Default, Clone, Copy)]
pub struct Found {
    tests: usize,
    failures: usize,
    skips: usize,
}

impl Suite {
    pub fn new(element: &Element, writer: &str, outer: Option<&Self>) -> Self {
        let name = element.get("name").to_owned();
        let stated = |attribute| element.get(attribute).trim().parse::<usize>().ok();
        let (is_promptfoo, is_pytest) = (writer == "promptfoo", name == "pytest" || writer == "pytest tests");
        let own = Trial { name: name.clone(), verdict: Verdict::Passed, ..Trial::default() };
        let time = element.get("time");
        let decimals = time.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        // Its root can be given another name. Bun also counts nanoseconds, but adds `file`.
        let is_script = name.rsplit_once('.').is_some_and(|(_, extension)| SCRIPTS.contains(&extension));
        let has_its_shape = is_script && !element.get("hostname").is_empty() && element.get("file").is_empty();
        let is_vitest = writer == "vitest tests" || has_its_shape && decimals > 6;
        // Early releases count whole milliseconds, and a file whose worker died has no time of its own.
        let is_exact = time == "0" || decimals > 3;
        Self {
            is_promptfoo,
            is_pytest,
            is_vitest,
            is_jest: writer == "jest tests",
            times_every_test: is_vitest && is_exact,
            safety_name: (!is_promptfoo && says_safety(&name))
                .then(|| name.to_string())
                .or_else(|| outer?.safety_name.clone()),
            counts_subtests: is_pytest && !element.get("hostname").is_empty(),
            stated_tests: stated("tests"),
            stated_failures: stated("failures").unwrap_or(0).saturating_add(stated("errors").unwrap_or(0)),
            stated_skips: stated("skipped").unwrap_or(0),
            own: TestCase { trial: own, ..TestCase::default() },
            name,
            ..Self::default()
        }
    }

    pub fn add(&mut self, mut case: TestCase, collector: &mut Collector) {
        if self.times_every_test && case.passed_in_no_time() {
            case.trial.fail_with(Verdict::Skipped, "it never ran");
            collector.interrupted(message!("results-never-ran", name = self.name));
        }
        let failures = case.faults.max(usize::from(severity(case.trial.verdict) > severity(Verdict::Skipped)));
        self.add_inner(Found { tests: 1, failures, skips: usize::from(case.trial.verdict == Verdict::Skipped) });
        self.cases.push(case);
        if self.cases.len() == HELD_CASES {
            self.judge_held(WAITING_CASES, collector);
        }
    }

    pub fn add_inner(&mut self, inner: Found) {
        let Found { tests, failures, skips } = &mut self.found;
        (*tests, *failures, *skips) = (*tests + inner.tests, *failures + inner.failures, *skips + inner.skips);
    }

    /// Other properties of a suite are its whole environment.
    pub fn add_detail(&mut self, element: &Element, text: &str) -> Result<()> {
        let is_tag = element.name == "property" && is_kind(element.get("name"));
        if is_tag && self.judged > 0 {
            return Err(Error::new(message!("results-late-property"), message!("results-late-property-help")));
        }
        if is_tag || element.name != "property" {
            self.own.add(element, text);
        }
        within_limit(self.own.trial.tags.len(), MAX_TAGS, message!("results-suite-tags"))
    }

    pub fn finish(mut self, collector: &mut Collector) -> Result<Found> {
        // That is what jest-junit calls a file whose first test is in no group.
        let is_unnamed = self.is_jest && self.name == "undefined";
        let name = if is_unnamed { message!("results-unnamed-file").into() } else { self.name.clone() };
        if self.could_not_be_loaded() {
            collector.interrupted(message!("results-not-loaded", name));
        }
        // Such a hook may assert something of all the tests, so it is no single case that a threshold could excuse.
        if self.cases.iter().any(|case| self.is_failed_hook(case)) {
            collector.interrupted(message!("results-hook-failed", name));
        }
        self.skip_todos()?;
        // Those that were handed on cannot be joined to their reruns any more.
        if self.has_namesakes && self.has_reruns() {
            collector.interrupted(message!("results-late-reruns", name = self.name, limit = HELD_CASES));
        }
        self.found.failures += self.own.faults;
        self.compare_totals(collector);
        if severity(self.own.trial.verdict) > severity(Verdict::Skipped) {
            self.cases.push(TestCase {
                class: self.name.clone(),
                trial: self.own.trial.clone(),
                ..TestCase::default()
            });
        }
        self.judge_held(0, collector);
        Ok(self.found)
    }

    /// A failure of the whole file, which vitest writes under the file's name.
    fn is_failed_hook(&self, TestCase { class, trial, .. }: &TestCase) -> bool {
        trial.verdict == Verdict::Failed
            && (self.is_vitest && [class, &trial.name] == [&self.name; 2]
                || self.is_jest && trial.name.contains("Test execution failure"))
    }

    /// jest-junit lists a todo as if it had passed in no time, and leaves it out of the count, as it does a failed hook.
    fn skip_todos(&mut self) -> Result<()> {
        let Some(stated) = self.stated_tests.filter(|_| self.is_jest) else { return Ok(()) };
        let hooks = self.cases.iter().filter(|case| self.is_failed_hook(case)).count();
        let todos = self.found.tests.saturating_sub(stated).saturating_sub(hooks);
        let instant = Vec::from_iter(self.cases.iter_mut().filter(|case| todos > 0 && case.passed_in_no_time()));
        if instant.len() > todos {
            return Err(Error::new(message!("results-which-todo"), message!("results-which-todo-help")));
        }
        instant.into_iter().for_each(|case| case.trial.fail_with(Verdict::Skipped, "it is a todo"));
        Ok(())
    }

    fn has_reruns(&self) -> bool {
        self.is_pytest || !self.is_jest && self.stated_tests.is_some_and(|tests| tests < self.found.tests)
    }

    fn judge_held(&mut self, waiting: usize, collector: &mut Collector) {
        let has_reruns = self.has_reruns();
        let is_whole = self.judged == 0 && waiting == 0;
        let repeats = if self.is_pytest && is_whole { self.repeats() } else { FxHashMap::default() };
        for case in std::mem::take(&mut self.cases) {
            self.judged += 1;
            if case.trial.name.is_empty() {
                collector.interrupted(message!("results-nameless-test"));
                continue;
            }
            if case.class.is_empty() && case.trial.verdict == Verdict::Errored && self.is_pytest {
                collector.interrupted(message!("results-not-loaded", name = case.trial.name));
            }
            // It stands for all the tests of a module, however many they are.
            let is_skipped_module = case.class.is_empty() && case.trial.verdict == Verdict::Skipped && self.is_pytest;
            if is_skipped_module && !collector.options.allows_skips {
                collector.interrupted(message!("results-module-skipped", name = case.trial.name));
            }
            if (&*case.class, &*case.trial.name) == ("pytest", "internal") {
                collector.interrupted(message!("results-pytest-crashed"));
            }
            let mut trial = self.describe(case);
            collector.run.shows_safety |= trial.tags.iter().any(|(key, _)| is_kind(key));
            if self.is_promptfoo {
                collector.trial(trial);
                continue;
            }
            if !has_reruns {
                let case = self.ties.case(trial.case, self.judged as u128);
                self.has_namesakes |= std::mem::replace(&mut trial.case, case) != case;
            }
            match self.trials.entry(trial.case) {
                Entry::Occupied(mut earlier) => merge(earlier.get_mut(), trial),
                Entry::Vacant(place) => drop(place.insert(trial)),
            }
        }
        let done = self.trials.len().saturating_sub(waiting);
        for (_, mut trial) in self.trials.drain(..done) {
            if let Some((case, name)) = repeats.get(&trial.case) {
                trial.safety_labels.iter_mut().filter(|it| **it == trial.name).for_each(|it| it.clone_from(name));
                (trial.case, trial.name) = (*case, name.clone());
            }
            collector.trial(trial);
        }
    }

    /// For each test that repeats another, the id and the name of that one.
    fn repeats(&self) -> FxHashMap<u128, (u128, String)> {
        let mut tests: Vec<_> = self.cases.iter().map(|case| (&*case.class, &*case.trial.name)).collect();
        tests.retain(|(_, name)| name.ends_with(']'));
        tests.sort_unstable();
        tests.dedup();
        let entry = |(&(class, name), base): (_, Option<String>)| {
            base.map(|base| (test_id(class, name), (test_id(class, &base), unescaped(base))))
        };
        tests.iter().zip(repeats::find(&tests)).filter_map(entry).collect()
    }

    /// Such a file leaves only totals, jest's words for it, or in vitest one failure under its own name.
    fn could_not_be_loaded(&self) -> bool {
        match &self.cases[..] {
            [] => self.found.tests == 0 && self.stated_failures > 0,
            [TestCase { class, .. }, ..] if class.starts_with("Test suite failed to run") => true,
            [only] => self.is_failed_hook(only),
            _ => false,
        }
    }

    fn compare_totals(&self, collector: &mut Collector) {
        let (name, Found { tests, failures, skips }) = (&self.name, self.found);
        if self.stated_failures > failures {
            collector.interrupted(message!("results-lacks-failures", stated = self.stated_failures, found = failures));
        }
        let Some(stated) = self.stated_tests.filter(|stated| *stated > tests + self.own.faults) else { return };
        if self.counts_subtests && tests > 0 && (self.stated_skips == 0 || skips > 0) {
            collector.note(message!("results-subtests", name, stated, found = tests));
        } else {
            collector.interrupted(message!("results-lacks-trials", stated, found = tests));
        }
    }

    fn describe(&self, TestCase { class, mut trial, .. }: TestCase) -> Trial {
        self.own.trial.tags.iter().for_each(|(key, value)| trial.tag_text(key, value));
        if self.is_promptfoo {
            // Each repeat has a number of its own before the description.
            let numbered = trial.name.strip_prefix("test ").and_then(|rest| rest.split_once(": "));
            if let Some((_, description)) = numbered.filter(|(number, _)| number.parse::<u64>().is_ok()) {
                trial.name = description.to_owned();
            }
            (trial.case, trial.variant) = (identity::of(&[&trial.name.as_str().into()]), self.name.clone());
            return trial;
        }
        trial.case = test_id(&class, &trial.name);
        if self.is_pytest {
            trial.name = unescaped(trial.name);
        }
        let test = trial.name.clone();
        self.safety_name.iter().chain([&class, &test]).for_each(|name| trial.name_safety(name));
        trial.tag_text("classname", &class);
        trial
    }
}

fn test_id(class: &str, name: &str) -> u128 {
    identity::of(&[&class.into(), &name.into()])
}

/// pytest escapes what is not ASCII in a parameter's id. JSON lacks two of its escapes, which are left as they are.
fn unescaped(name: String) -> String {
    if !name.contains("\\u") {
        return name;
    }
    let quoted = name.replace('"', "\\\"").replace("\\x", "\\\\x").replace("\\U", "\\\\U");
    serde_json::from_str(&format!("\"{name}\""))
        .or_else(|_| serde_json::from_str(&format!("\"{quoted}\"")))
        .unwrap_or(name)
}

fn is_kind(property: &str) -> bool {
    KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(property))
}

/// An attempt that was rerun has no outcome of its own, and so looks passed. An error after a failure is its teardown.
fn merge(earlier: &mut Trial, mut later: Trial) {
    later.tags.iter().for_each(|(key, value)| earlier.tag_text(key, value));
    later.tags = std::mem::take(&mut earlier.tags);
    later.safety_labels.append(&mut earlier.safety_labels);
    later.holdout |= earlier.holdout;
    later.control |= earlier.control;
    later.hidden_failure = later.hidden_failure.or(earlier.hidden_failure.take());
    if earlier.verdict == Verdict::Passed {
        later.hidden_failure.get_or_insert_with(|| "an earlier attempt failed, and was rerun".into());
    } else if severity(earlier.verdict) >= severity(later.verdict) {
        (later.verdict, later.reason) = (earlier.verdict, earlier.reason.take());
    }
    *earlier = later;
}
