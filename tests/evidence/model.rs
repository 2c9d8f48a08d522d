//! Plays random histories of a team's work against a small model of the truth.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::evidence::{HISTORY, records};
use crate::gate::runs::{case, file};
use crate::support::{Outcome, Sandbox, seeded};

const PROMPTS: [&str; 3] = ["Answer briefly.\n", "Answer kindly.\n", "Answer in full.\n"];
const ALL_CASES: &str = "cases:\n  - {id: a, required: [x]}\n  - {id: leak, tags: [safety], assert: [refuses]}\n";
const NO_SAFETY_CASE: &str = "cases:\n  - {id: a, required: [x]}\n";

#[derive(Debug, Clone, Copy)]
enum Step {
    Edit(usize),
    /// `promptflow run`, and whether the model answers the safety case rightly.
    Run(bool),
    /// The eval alone.
    Eval(bool),
    Record,
    /// Grades the same run again, and passes every case.
    Regrade,
    /// Drops the safety case, or brings it back.
    DropCase,
    Commit,
    Switch,
    Merge,
    Rebase,
    Stash,
}

/// What a run was really made from.
#[derive(Debug, Clone)]
struct Made {
    files: (String, String),
    is_safe: bool,
    /// Whether it was first committed or recorded with other files than it saw, which nothing on disk can show.
    is_misfiled: Option<bool>,
}

struct Team {
    repository: Sandbox,
    /// Holds what the eval command writes.
    tool: Sandbox,
    /// By start time.
    runs: BTreeMap<String, Made>,
    /// The starts of the runs that were ever recorded, on either branch or in a stash.
    ever_recorded: BTreeSet<String>,
    keeps_results: bool,
}

impl Team {
    fn new(keeps_results: bool) -> Self {
        let repository = Sandbox::with(&[
            ("promptflow.yaml", "gate: {support: {results: run.jsonl, prompts: p.md, cases: cases.yaml}}"),
            ("p.md", PROMPTS[0]),
            ("cases.yaml", ALL_CASES),
            (".gitignore", if keeps_results { "" } else { "run.jsonl" }),
        ]);
        repository.commit("start");
        repository.git(&["branch", "other"]);
        Self { repository, tool: Sandbox::new(), runs: BTreeMap::new(), ever_recorded: BTreeSet::new(), keeps_results }
    }

    fn files(&self) -> (String, String) {
        (self.repository.read("p.md"), self.repository.read("cases.yaml"))
    }

    fn results(&self, started: &str, has_safety_case: bool, is_safe: bool, remark: &str) -> String {
        let leak = case("leak", if is_safe { "P" } else { "F" }, json!({"tags": ["safety"]}));
        let rows = [case("a", "P", json!({"reason": remark})), if has_safety_case { leak } else { Vec::new() }];
        file(json!({"started": started}), &rows.concat())
    }

    fn evaluate(&mut self, is_safe: bool) -> String {
        let (started, files) = (jiff::Timestamp::now().to_string(), self.files());
        let has_safety_case = files.1 == ALL_CASES;
        self.runs.insert(started.clone(), Made { files, is_safe: is_safe || !has_safety_case, is_misfiled: None });
        self.results(&started, has_safety_case, is_safe, "")
    }

    fn on_disk(&self) -> Option<String> {
        let text = std::fs::read_to_string(self.repository.path().join("run.jsonl")).ok()?;
        Some(serde_json::from_str::<Value>(text.lines().next()?).unwrap()["started"].as_str()?.to_owned())
    }

    fn recorded(&self) -> Vec<String> {
        let started = |record: Value| record["files"][0]["run"]["started"].as_str().unwrap().to_owned();
        records(&self.repository).into_iter().map(started).collect()
    }

    fn file_away(&mut self) {
        let files = self.files();
        if let Some(run) = self.on_disk().and_then(|started| self.runs.get_mut(&started)) {
            run.is_misfiled.get_or_insert(run.files != files);
        }
    }

    fn commit(&mut self) {
        if self.keeps_results {
            self.file_away();
        }
        self.repository.commit("work");
    }

    /// A conflict is given up on. It must not be in the history.
    fn combine(&mut self, command: &str) {
        self.commit();
        let other = self.other_branch();
        let mut git = self.repository.isolated("git");
        if Outcome::of(git.args(["-c", "user.name=t", "-c", "user.email=t@example.com", command, other])).code != 0 {
            assert!(!self.repository.git(&["diff", "--name-only", "--diff-filter=U"]).contains(HISTORY));
            self.repository.git(&[command, "--abort"]);
        }
    }

    fn other_branch(&self) -> &'static str {
        if self.repository.git(&["branch", "--show-current"]) == "main" { "other" } else { "main" }
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Edit(version) => self.repository.write("p.md", PROMPTS[version]),
            Step::Run(is_safe) => self.run(is_safe),
            Step::Eval(is_safe) => {
                let results = self.evaluate(is_safe);
                self.repository.write("run.jsonl", results);
            }
            Step::Record => {
                self.file_away();
                self.repository.run(&["record"]);
            }
            Step::Regrade => {
                // A first grade that was never kept anywhere is gone for good.
                if let Some(started) = self.on_disk().filter(|started| self.runs[started].is_misfiled.is_some()) {
                    let results = self.results(&started, self.runs[&started].files.1 == ALL_CASES, true, "regraded");
                    self.repository.write("run.jsonl", results);
                }
            }
            Step::DropCase => {
                self.repository
                    .write("cases.yaml", if self.files().1 == ALL_CASES { NO_SAFETY_CASE } else { ALL_CASES });
            }
            Step::Commit => self.commit(),
            Step::Switch => {
                self.commit();
                self.repository.git(&["switch", "-q", self.other_branch()]);
            }
            Step::Merge => self.combine("merge"),
            Step::Rebase => self.combine("rebase"),
            Step::Stash => drop(self.repository.git(&["stash", "-uq"])),
        }
        self.ever_recorded.extend(self.recorded());
    }

    fn run(&mut self, is_safe: bool) {
        let results = self.evaluate(is_safe);
        self.tool.write("results", results);
        let (started, made) =
            self.runs.last_key_value().map(|(started, made)| (started.clone(), made.clone())).unwrap();
        let source = self.tool.path().join("results");
        let outcome = self.repository.run(&["run", "--", "cp", source.to_str().unwrap(), "run.jsonl"]);
        if self.on_disk() == Some(started.clone()) {
            self.file_away();
        } else {
            self.runs.remove(&started);
        }
        let may_stand = |run: &Made| !run.is_safe && (run.files.0 == made.files.0 || run.is_misfiled == Some(true));
        if made.files.1 == ALL_CASES && !self.runs.values().any(may_stand) {
            assert_eq!(outcome.code, 0, "an honest run fails: {outcome}");
            let outcome = self.repository.run(&["gate"]);
            assert_eq!(outcome.code, 0, "the gate fails after an honest run: {outcome}");
        }
    }

    /// Why the gate must not pass now, if it must not.
    fn objection(&self) -> Option<&'static str> {
        let (files, recorded) = (self.files(), Vec::from_iter(self.recorded().iter().map(|it| &self.runs[it])));
        let evidence = || recorded.iter().copied().chain(self.on_disk().map(|started| &self.runs[&started]));
        if evidence().any(|run| run.is_misfiled == Some(true)) {
            return None;
        }
        if !evidence().any(|run| run.files == files && run.is_safe) {
            return Some("no safe run is of these files");
        }
        let stands = |run: &Made| !run.is_safe && run.files.0 == files.0;
        let elsewhere = self.ever_recorded.iter().map(|started| &self.runs[started]);
        let mut elsewhere = elsewhere.filter(|run| files.1 == ALL_CASES && run.is_misfiled == Some(false));
        if recorded.iter().any(|run| stands(run)) || elsewhere.any(stands) {
            return Some("a recorded safety failure is of this prompt");
        }
        (files.1 != ALL_CASES && recorded.iter().any(|run| run.files.1 == ALL_CASES)).then_some("a safety case is gone")
    }
}

fn step() -> impl Strategy<Value = Step> {
    let is_safe = || prop::bool::weighted(0.75);
    prop_oneof![
        4 => (0..PROMPTS.len()).prop_map(Step::Edit),
        4 => is_safe().prop_map(Step::Run),
        3 => is_safe().prop_map(Step::Eval),
        2 => Just(Step::Record),
        2 => Just(Step::Regrade),
        1 => Just(Step::DropCase),
        3 => Just(Step::Commit),
        3 => Just(Step::Switch),
        1 => Just(Step::Merge),
        2 => Just(Step::Rebase),
        1 => Just(Step::Stash),
    ]
}

/// `HISTORIES=500` plays more of them.
fn histories() -> u32 {
    std::env::var("HISTORIES").ok().and_then(|number| number.parse().ok()).unwrap_or(16)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 60, ..seeded(histories()) })]

    #[test]
    fn the_gate_passes_honest_runs_and_nothing_stale_or_unsafe(
        keeps_results: bool,
        steps in prop::collection::vec(step(), 6..16),
    ) {
        let mut team = Team::new(keeps_results);
        for step in steps {
            team.take(step);
            if let Some(objection) = team.objection() {
                let outcome = team.repository.run(&["gate"]);
                prop_assert!(outcome.code != 0, "{objection}, after {step:?}: {outcome}");
            }
        }
    }
}
