//! promptfoo's tests: in its config, or in a file of their own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::references::{Inliner, used_vars};
use super::setup::{Setup, is_program, providers_of, without};
use super::{CaseList, Definition, Demand, ListedCase, ReadFile, document};
use crate::disk;
use crate::evals::tools::promptfoo::plan::{Lineup, each, expand, is_limited, scenario_tests};
use crate::evals::values::{items, members, texts};
use crate::evals::{TrialText, case_id, identity, promptfoo_test};

/// How deep files of tests may refer to others.
const MAX_DEPTH: usize = 4;
/// What a test says that cannot change how an answer is judged.
const NOT_ASSERTED: [&str; 3] = ["description", "vars", "metadata"];
/// Marks of text that promptfoo replaces before it writes results.
const RESOLVED: [&str; 4] = ["file://", "package:", "{{", "#/"];

struct Loader<'a> {
    folder: &'a Path,
    read: ReadFile<'a>,
    parts: Vec<PathBuf>,
    /// Whether a `$ref` was followed. Results may or may not hold its target.
    has_references: bool,
    /// A hash of the files whose references were too many to follow.
    unfollowed: u64,
    /// The names that the templates read, where those are all the variables that are sent.
    sent: Option<BTreeSet<String>>,
}

pub fn list(path: &Path, file: &Value, read: ReadFile) -> Option<CaseList> {
    let has = |keys: &[&str]| keys.iter().any(|key| !file[key].is_null());
    let is_config = has(&["tests", "scenarios"]) && has(&["prompts", "providers", "targets"]);
    let tests = if file.is_array() { file } else { &file["tests"] };
    if !is_config && !items(tests).iter().any(is_test) {
        return None;
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut loader = Loader { folder, read, parts: Vec::new(), has_references: false, unfollowed: 0, sent: None };
    let (hash, file) = (identity::of(&[file]), &loader.inlined(file));
    let tests = if file.is_array() { file } else { &file["tests"] };
    let defaults = match &file["defaultTest"] {
        Value::String(reference) => {
            let defaults = loader.document(reference).unwrap_or_default();
            loader.inlined(&defaults)
        }
        defaults => defaults.clone(),
    };
    let providers: Vec<Value> = providers_of(file).flat_map(|it| loader.loaded(it)).collect();
    let mut setup = Setup::read(file, &providers, |reference| loader.found(reference));
    loader.sent = setup.tags.take();

    let mut cases = Vec::new();
    for mut test in loader.tests(tests, 0).into_iter().chain(loader.scenario_tests(&file["scenarios"])) {
        loader.load_vars(&mut test);
        for test in expand(test, &defaults) {
            setup.runs_code |= runs_code(&test);
            cases.extend(loader.listed(&test, cases.len() as u64));
        }
    }
    for case in &mut cases {
        // A hook can rewrite any test.
        case.trial.assertions.take_if(|_| loader.has_references || !file["extensions"].is_null());
        case.trial.tag_run(&file["tags"]);
    }
    let is_open = cases.iter().any(|case| case.definition.demand != Demand::SomeVariant);
    Some(CaseList {
        hash,
        setup: setup.parts,
        providers: is_config.then_some(setup.models),
        prompts: setup.prompt_files,
        lineup: if is_open { setup.lineup } else { Lineup::default() },
        shows_all_prompts: is_config && !setup.runs_code && !cases.is_empty(),
        parts: loader.parts,
        cases,
        is_guessed: false,
    })
}

fn runs_code(test: &Value) -> bool {
    !test["provider"].is_null() || texts(&test["vars"]).iter().any(|text| is_program(text))
}

fn is_test(test: &Value) -> bool {
    let has_typed_assertion = items(&test["assert"]).iter().any(|assertion| assertion["type"].is_string());
    test["id"].is_null() && (test["vars"].is_object() || has_typed_assertion) || is_row(test)
}

fn is_row(test: &Value) -> bool {
    members(test).any(|(key, _)| key.starts_with("__"))
}

impl Loader<'_> {
    /// The files that `file://PATH`, a glob or `file://PATH:FUNCTION` stands for.
    fn found(&self, reference: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let name = reference.trim_start_matches("file://");
        let name = name.rsplit_once(':').filter(|(file, _)| file.contains('.')).map_or(name, |(file, _)| file);
        let path = disk::normalize(&self.folder.join(name));
        let paths = if disk::is_glob(name) { disk::expand_glob(&path).unwrap_or_default() } else { vec![path] };
        paths.into_iter().filter_map(|path| (self.read)(&path).map(|bytes| (path, bytes))).collect()
    }

    /// The same, for files that the cases are made of.
    fn files(&mut self, reference: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let files = self.found(reference);
        self.parts.extend(files.iter().map(|(path, _)| disk::normalize(path)));
        files
    }

    fn document(&mut self, reference: &str) -> Option<Value> {
        let (path, bytes) = self.files(reference).pop()?;
        document(&path, &bytes).ok()?
    }

    fn inlined(&mut self, file: &Value) -> Value {
        let (inlined, unfollowed) = Inliner::inline(file, &mut |path| self.document(path));
        self.has_references |= inlined != *file;
        self.unfollowed = self.unfollowed.wrapping_add(unfollowed.unwrap_or(0) as u64);
        inlined
    }

    /// What the files of data hold that a `file://` stands for. Any other value stands for itself.
    fn loaded(&mut self, value: &Value) -> Vec<Value> {
        let reference = value.as_str().filter(|text| text.starts_with("file://") && !is_program(text));
        let files = reference.map(|reference| self.documents(reference)).unwrap_or_default();
        if files.is_empty() { vec![value.clone()] } else { files.iter().flat_map(each).cloned().collect() }
    }

    fn documents(&mut self, reference: &str) -> Vec<Value> {
        let files = self.files(reference).into_iter().filter_map(|(path, bytes)| document(&path, &bytes).ok()?);
        files.map(|file| self.inlined(&file)).collect()
    }

    fn scenario_tests(&mut self, scenarios: &Value) -> Vec<Value> {
        let mut scenarios: Vec<Value> = each(scenarios).iter().flat_map(|it| self.loaded(it)).collect();
        for scenario in scenarios.iter_mut().filter(|it| it.is_object()) {
            scenario["config"] = each(&scenario["config"]).iter().flat_map(|it| self.loaded(it)).collect();
            if !scenario["tests"].is_null() {
                scenario["tests"] = self.tests(&scenario["tests"], 0).into();
            }
        }
        scenario_tests(&scenarios)
    }

    /// A test can name files that hold its variables.
    fn load_vars(&mut self, test: &mut Value) {
        let Some(names) = test.get_mut("vars").filter(|vars| !vars.is_object()) else { return };
        let files: Vec<Value> = texts(names).iter().flat_map(|name| self.documents(name)).collect();
        let vars: Map<_, _> = files.iter().flat_map(members).map(|(name, it)| (name.to_owned(), it.clone())).collect();
        if !vars.is_empty() {
            *names = vars.into();
        }
    }

    /// A hash of the variables that reach the model, where that is known.
    fn hash_of_sent_vars(&mut self, test: &Value) -> Option<u64> {
        let is_plain = !runs_code(test) && test["options"]["transformVars"].is_null();
        let (names, vars) = (self.sent.as_ref().filter(|_| is_plain)?, &test["vars"]);
        let named = members(vars).filter(|(name, _)| names.contains(*name)).map(|(name, _)| format!("{{{{{name}}}}}"));
        let sent = used_vars(named.chain(texts(&test["options"])).collect(), vars);
        members(&sent).next().map(|_| self.hash(&sent))
    }

    /// A program that generates tests is a part, and its tests are not known.
    fn tests(&mut self, tests: &Value, depth: usize) -> Vec<Value> {
        match tests {
            _ if depth > MAX_DEPTH * 2 => Vec::new(),
            Value::Array(tests) => tests.iter().flat_map(|test| self.tests(test, depth + 1)).collect(),
            Value::String(reference) => {
                let files: Vec<Value> = self.documents(reference).iter().map(as_tests).collect();
                files.iter().flat_map(|file| self.tests(file, depth + 1)).collect()
            }
            Value::Object(test) if test.contains_key("path") => self.tests(&test["path"], depth + 1),
            Value::Object(_) if is_row(tests) => vec![of_row(tests)],
            Value::Object(_) => vec![tests.clone()],
            _ => Vec::new(),
        }
    }

    fn listed(&mut self, test: &Value, position: u64) -> Option<ListedCase> {
        let mut trial = promptfoo_test(test, position)?;
        // Where the variables are in a file that was not found, its name is no input.
        let inputs = if test["vars"].is_object() { texts(&test["vars"]) } else { Vec::new() };
        let is_computed = inputs.iter().any(|text| text.starts_with("file://") || text.contains("{{"));
        let is_unnamed = test["description"].is_null();
        let demand = if is_unnamed && (is_computed || inputs.is_empty()) {
            Demand::Untraceable
        } else if is_limited(test) {
            Demand::SomeVariant
        } else {
            Demand::EveryVariant
        };
        trial.text = Some(Box::new(TrialText { inputs, ..TrialText::default() }));
        let asserted = members(test).filter(|(key, _)| !NOT_ASSERTED.contains(key));
        let asserted: Value = asserted.map(|(key, value)| (key, in_any_order(value))).collect();
        let written = test["assert"].to_string();
        let is_column = members(test).any(|(key, _)| key.starts_with("column "));
        if is_column || RESOLVED.iter().any(|mark| written.contains(mark)) {
            trial.assertions = None;
        }
        let assertions = self.hash(&asserted).wrapping_add(self.hash_of_used_vars(&asserted, &test["vars"]));
        let assertions = assertions.wrapping_add(self.unfollowed);
        let each = self.hash_each_assertion(&asserted, &test["vars"]);
        let (input, sent) = (self.hash(&test["vars"]), self.hash_of_sent_vars(test).map(|hash| hash as u32));
        Some(ListedCase { trial, definition: Definition { assertions, each, input, sent, demand } })
    }

    /// The test's other settings, such as a threshold or a transform, count together as one more.
    fn hash_each_assertion(&mut self, asserted: &Value, vars: &Value) -> Vec<u32> {
        let keys = members(asserted).map(|(key, _)| key).filter(|key| key.starts_with("column expected"));
        let keys: Vec<&str> = keys.collect();
        let (columns, rest) =
            (keys.iter().map(|key| &asserted[key]), without(asserted, &[&keys[..], &["assert"]].concat()));
        let parts = items(&asserted["assert"])
            .iter()
            .map(|one| without(one, &["metric"]))
            .chain(columns.cloned())
            .chain([rest]);
        parts.map(|part| (self.hash(&part) ^ self.hash_of_used_vars(&part, vars) ^ self.unfollowed) as u32).collect()
    }

    /// A variable that an assertion reads is part of that assertion. It is 0 where there is none.
    fn hash_of_used_vars(&mut self, asserted: &Value, vars: &Value) -> u64 {
        let mut written = texts(asserted);
        let scripts = written.iter().filter(|text| text.starts_with("file://")).flat_map(|text| self.files(text));
        let scripts: Vec<String> = scripts.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()).collect();
        written.extend(scripts);
        let used = used_vars(written, vars);
        if members(&used).next().is_none() { 0 } else { self.hash(&used) }
    }

    /// With the content of each file that the value refers to, such as a grader's script.
    fn hash(&mut self, value: &Value) -> u64 {
        let mut hash = identity::of(&[value]);
        for reference in texts(value).iter().filter(|text| text.starts_with("file://")) {
            for (_, bytes) in self.files(reference) {
                hash = hash.wrapping_add(case_id(&String::from_utf8_lossy(&bytes).replace('\r', "")));
            }
        }
        hash as u64
    }
}

fn in_any_order(value: &Value) -> Value {
    let Some(mut list) = value.as_array().cloned() else { return value.clone() };
    list.sort_by_cached_key(|item| identity::of(&[item]));
    list.into()
}

/// In a table, a row without any of promptfoo's own columns is a test too.
fn as_tests(file: &Value) -> Value {
    let is_plain_row = |test: &Value| test.is_object() && !is_test(test) && test["description"].is_null();
    match file.as_array() {
        Some(tests) => tests.iter().map(|test| if is_plain_row(test) { of_row(test) } else { test.clone() }).collect(),
        None => file.clone(),
    }
}

/// A row of a CSV file. Its assertions are kept as they are written, since only a change to them matters.
fn of_row(row: &Value) -> Value {
    let (mut vars, mut metadata, mut test) = (Map::new(), Map::new(), Map::new());
    for (key, value) in members(row) {
        match (key.strip_prefix("__metadata:"), key) {
            (None, key) if !key.starts_with("__") => vars.insert(key.to_owned(), value.clone()),
            _ if value == "" => None,
            (Some(key), _) => metadata.insert(key.trim_end_matches("[]").to_owned(), value.clone()),
            (None, "__description") => test.insert("description".to_owned(), value.clone()),
            (None, key) => test.insert(key.replacen("__", "column ", 1), value.clone()),
        };
    }
    test.extend([("vars".to_owned(), vars.into()), ("metadata".to_owned(), metadata.into())]);
    test.into()
}
