//! promptfoo's tests: in its config, or in a file of their own.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::references::{Inliner, used_vars};
use super::{CaseList, Definition, Demand, ListedCase, ReadFile, document};
use crate::disk;
use crate::evals::tools::promptfoo::plan::{expand, is_limited};
use crate::evals::values::{items, members, texts};
use crate::evals::{TrialText, case_id, identity, promptfoo_test};

/// How deep files of tests may refer to others.
const MAX_DEPTH: usize = 4;
/// What a test says that cannot change how an answer is judged.
const NOT_ASSERTED: [&str; 3] = ["description", "vars", "metadata"];
/// What a config says, besides its tests, providers and prompts, that can change an answer.
const SETUP: [&str; 5] = ["extensions", "nunjucksFilters", "scenarios", "redteam", "env"];
const SCRIPTS: [&str; 10] = [".py", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".rb", ".go", ".sh"];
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
}

pub fn list(path: &Path, file: &Value, read: ReadFile) -> Option<CaseList> {
    let is_config =
        !file["tests"].is_null() && ["prompts", "providers", "targets"].iter().any(|key| !file[key].is_null());
    let tests = if file.is_array() { file } else { &file["tests"] };
    if !is_config && !items(tests).iter().any(is_test) {
        return None;
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut loader = Loader { folder, read, parts: Vec::new(), has_references: false, unfollowed: 0 };
    let (hash, file) = (identity::of(&[file]), &loader.inlined(file));
    let tests = if file.is_array() { file } else { &file["tests"] };
    let defaults = match &file["defaultTest"] {
        Value::String(reference) => {
            let defaults = loader.document(reference).unwrap_or_default();
            loader.inlined(&defaults)
        }
        defaults => defaults.clone(),
    };
    let (mut cases, mut runs_code) = (Vec::new(), SETUP.iter().any(|key| *key != "env" && !file[key].is_null()));
    for test in loader.tests(tests, 0).into_iter().flat_map(|test| expand(test, &defaults)) {
        runs_code |= !test["provider"].is_null() || texts(&test["vars"]).iter().any(|text| is_program(text));
        cases.extend(loader.listed(&test, cases.len() as u64));
    }
    if loader.has_references || !file["extensions"].is_null() {
        // A hook can rewrite any test.
        cases.iter_mut().for_each(|case| case.trial.assertions = None);
    }
    let providers: Vec<Value> =
        ["providers", "targets"].iter().flat_map(|key| each(&file[key])).map(unlabelled).collect();
    let rest: Value = SETUP.into_iter().map(|key| (key, file[key].clone())).collect();
    let setup = providers.iter().chain(each(&file["prompts"])).chain([&rest]).map(|part| identity::of(&[part]) as u32);
    let setup = setup.collect();
    runs_code |= providers.iter().any(|it| model_id(it).is_none() || it.to_string().contains("file://"));
    runs_code |= texts(&file["prompts"]).iter().any(|text| is_program(text));
    let shows_all_prompts = is_config && !runs_code && !cases.is_empty();
    let providers = is_config.then(|| providers.iter().filter_map(model_id).collect());
    let prompts = each(&file["prompts"]).iter().filter_map(|prompt| prompt.as_str()?.strip_prefix("file://"));
    // Results have other names for those that a pattern, a variable or a function gives, or whose path has a space.
    let is_plain =
        |path: &&str| !path.contains(['*', '{', ':', ' ']) && [".txt", ".md"].iter().any(|it| path.ends_with(it));
    let prompts = prompts
        .filter(is_plain)
        .map(|path| disk::slashed(&disk::normalize(Path::new(path.trim_start_matches("../")))))
        .collect();
    Some(CaseList { cases, hash, setup, providers, prompts, shows_all_prompts, parts: loader.parts, is_guessed: false })
}

/// `file://PATH` or `file://PATH:FUNCTION` of a script, or a command.
fn is_program(reference: &str) -> bool {
    let is_script = |part: &str| SCRIPTS.iter().any(|ending| part.ends_with(ending));
    ["exec:", "package:"].iter().any(|start| reference.starts_with(start))
        || !reference.contains(char::is_whitespace) && reference.split(':').any(is_script)
}

/// The items of a list, or the one value that stands for it.
fn each(value: &Value) -> &[Value] {
    if value.is_array() || value.is_null() { items(value) } else { std::slice::from_ref(value) }
}

/// A provider in its long form, without what only names or paces it.
fn unlabelled(provider: &Value) -> Value {
    if !provider.is_object() {
        return json!({"id": provider});
    }
    without(provider, &["label", "delay"])
}

fn without(object: &Value, keys: &[&str]) -> Value {
    members(object).filter(|(key, _)| !keys.contains(key)).map(|(key, value)| (key, value.clone())).collect()
}

/// Results call scripts, addresses and aliases in ways of their own.
fn model_id(provider: &Value) -> Option<String> {
    let id = provider["id"].as_str().filter(|id| !id.contains([' ', '{']) && provider["config"]["model"].is_null())?;
    let (vendor, model) = id.split_once(':')?;
    let is_script = ["exec", "python", "golang", "ruby", "package", "promptfoo", "webhook"].contains(&vendor);
    (!is_script && !model.starts_with("//") && model.contains(|c: char| c.is_ascii_digit())).then(|| id.to_owned())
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
    fn files(&mut self, reference: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let name = reference.trim_start_matches("file://");
        let name = name.rsplit_once(':').filter(|(file, _)| file.contains('.')).map_or(name, |(file, _)| file);
        let path = disk::normalize(&self.folder.join(name));
        let paths = if disk::is_glob(name) { disk::expand_glob(&path).unwrap_or_default() } else { vec![path] };
        let files: Vec<_> =
            paths.into_iter().filter_map(|path| (self.read)(&path).map(|bytes| (path, bytes))).collect();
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

    /// A program that generates tests is a part, and its tests are not known.
    fn tests(&mut self, tests: &Value, depth: usize) -> Vec<Value> {
        match tests {
            _ if depth > MAX_DEPTH * 2 => Vec::new(),
            Value::Array(tests) => tests.iter().flat_map(|test| self.tests(test, depth + 1)).collect(),
            Value::String(reference) => {
                let files =
                    self.files(reference).into_iter().filter_map(|(path, bytes)| document(&path, &bytes).ok()?);
                let files: Vec<Value> = files.collect();
                let files: Vec<Value> = files.iter().map(|file| as_tests(&self.inlined(file))).collect();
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
        let inputs = texts(&test["vars"]);
        let is_computed =
            test["vars"].is_string() || inputs.iter().any(|text| text.starts_with("file://") || text.contains("{{"));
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
        Some(ListedCase { trial, definition: Definition { assertions, each, input: self.hash(&test["vars"]), demand } })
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
        let loaded = vars.as_str().and_then(|reference| self.document(reference));
        let used = used_vars(written, loaded.as_ref().unwrap_or(vars));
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
