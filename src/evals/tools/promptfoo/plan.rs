//! The tests that promptfoo was to run. Its results hold them all, whatever filter the run had.

use rustc_hash::FxHashSet;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::prepared::test_case;
use crate::error::Result;
use crate::evals::input::json::Json;
use crate::evals::roster::provider_hash;
use crate::evals::values::{items, members};
use crate::evals::{Trial, identity};

/// The most cases that one test's lists of variables are expanded to.
const MAX_COMBINATIONS: usize = 10_000;

/// The most tests that scenarios are expanded to.
const MAX_SCENARIO_TESTS: usize = 100_000;
const KEYS: [&str; 8] =
    ["defaultTest", "extensions", "scenarios", "tags", "prompts", "providers", "targets", "providerPromptMap"];

/// The fewest variants that a config gives. Results have many ways to name them, so they are only counted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Lineup {
    /// The providers that run every prompt.
    pub providers: usize,
    /// Those that may choose their own.
    pub limited: usize,
    pub prompts: usize,
}

impl Lineup {
    pub fn new<'v>(config: &Value, providers: impl Iterator<Item = &'v Value>, prompts: usize) -> Self {
        // A hook can take any provider or prompt out.
        if !each(&config["extensions"]).is_empty() || !config["providerPromptMap"].is_null() || prompts == 0 {
            return Self::default();
        }
        let providers: FxHashSet<String> = providers.map(Value::to_string).collect();
        let is_data = |text: &str| ["yaml\"", ".yml\"", "json\""].iter().any(|ending| text.ends_with(ending));
        let limited = providers.iter().filter(|text| text.contains("\"prompts\":[\"") || is_data(text)).count();
        let open = providers.iter().filter(|text| !text.contains("\"prompts\":[") && !is_data(text)).count();
        Self { providers: open, limited, prompts }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub cases: Vec<Trial>,
    pub lineup: Lineup,
    pub providers: Vec<u32>,
    /// Whether the whole run is tagged as safety, and has cases that are not known from its config.
    pub hides_safety: bool,
}

/// Reads the `config` of a results file.
pub(super) fn read(json: &mut Json) -> Result<Plan> {
    let (mut tests, mut config) = (Vec::<Box<RawValue>>::new(), json!({}));
    json.members(|json, key| match key {
        "tests" if json.peek()? == Some(b'[') => json.elements(|json| json.value().map(|test| tests.push(test))),
        _ if KEYS.contains(&key) => json.value().map(|value| config[key] = value),
        _ => json.skip(),
    })?;
    let mut run = Trial::default();
    run.tag_run(&config["tags"]);
    // A hook can take any test out.
    if !items(&config["extensions"]).is_empty() {
        return Ok(Plan { hides_safety: run.is_safety(), ..Plan::default() });
    }
    let tests = tests.iter().filter_map(|test| serde_json::from_str::<Value>(test.get()).ok());
    // Older releases name a file of tests, or a program that makes them, in their place.
    let tests = tests.filter(|test| test.is_object() && test["path"].is_null());
    let tests = tests.chain(scenario_tests(items(&config["scenarios"])));
    let (mut plan, mut has_limited) = (Plan::default(), false);
    for (test, position) in tests.flat_map(|test| expand(test, &config["defaultTest"])).zip(0..) {
        has_limited |= is_limited(&test);
        if let Some(mut case) = test_case(&test, position).filter(|_| !is_limited(&test)) {
            run.safety_labels.iter().for_each(|label| case.name_safety(label));
            plan.cases.push(case);
        }
    }
    plan.hides_safety = run.is_safety() && (has_limited || plan.cases.is_empty());
    plan.providers = each(&config["providers"]).iter().map(provider_hash).collect();
    if !plan.cases.is_empty() {
        let prompts: FxHashSet<u128> = prompts_of(&config).iter().map(|(_, prompt)| identity::of(&[prompt])).collect();
        plan.lineup = Lineup::new(&config, each(&config["providers"]).iter(), prompts.len());
    }
    Ok(plan)
}

/// The items of a list, or the one value that stands for it.
pub fn each(value: &Value) -> &[Value] {
    if value.is_array() || value.is_null() { items(value) } else { std::slice::from_ref(value) }
}

/// Each prompt, after the value that it is written in. Prompts can also be a map from file to label.
pub fn prompts_of(config: &Value) -> Vec<(&Value, Value)> {
    let prompts = &config["prompts"];
    let labelled = members(prompts).map(|(raw, label)| (prompts, json!({"raw": raw, "label": label})));
    labelled.chain(each(prompts).iter().filter(|_| !prompts.is_object()).map(|it| (it, it.clone()))).collect()
}

/// Each test of each scenario, once for each entry of its `config`.
pub fn scenario_tests(scenarios: &[Value]) -> Vec<Value> {
    let bare = [json!({})];
    let pairs = scenarios.iter().flat_map(|scenario| {
        let tests = if scenario["tests"].is_null() { &bare[..] } else { items(&scenario["tests"]) };
        items(&scenario["config"]).iter().flat_map(move |shared| tests.iter().map(move |test| (shared, test)))
    });
    let merged = |(shared, test): (&Value, &Value)| {
        let mut test = test.clone();
        inherit(&mut test, members(shared));
        test
    };
    pairs.take(MAX_SCENARIO_TESTS).filter(|(shared, test)| shared.is_object() && test.is_object()).map(merged).collect()
}

/// Whether a test is only for some providers or prompts.
pub fn is_limited(test: &Value) -> bool {
    ["providers", "prompts", "provider"].iter().any(|key| !test[key].is_null())
}

/// The tests that promptfoo makes of one in its config.
pub fn expand(test: Value, defaults: &Value) -> Vec<Value> {
    for_each_value(with_defaults(test, defaults))
}

fn with_defaults(mut test: Value, defaults: &Value) -> Value {
    let is_opted_out = test["options"]["disableDefaultAsserts"] == true;
    inherit(
        &mut test,
        members(defaults).filter(|(key, _)| *key != "description" && !(*key == "assert" && is_opted_out)),
    );
    test
}

fn inherit<'v>(test: &mut Value, defaults: impl Iterator<Item = (&'v str, &'v Value)>) {
    for (key, default) in defaults {
        match (default, &mut test[key]) {
            (Value::Object(default), Value::Object(own)) => {
                for (key, value) in default {
                    own.entry(key).or_insert_with(|| value.clone());
                }
            }
            (Value::Array(default), Value::Array(own)) if key == "assert" => drop(own.splice(..0, default.clone())),
            (_, own @ Value::Null) => *own = default.clone(),
            _ => {}
        }
    }
}

/// A variable that is a list of texts gives a case for each.
fn for_each_value(mut test: Value) -> Vec<Value> {
    let is_expanded = test["options"]["disableVarExpansion"] != true;
    // The lists are taken out first, so that no case copies them.
    let vars = test.get_mut("vars").and_then(Value::as_object_mut).filter(|_| is_expanded).into_iter().flatten();
    let lists = vars.filter(|(_, value)| items(value).first().is_some_and(Value::is_string));
    let lists: Vec<(String, Value)> = lists.map(|(name, values)| (name.clone(), values.take())).collect();
    let mut tests = vec![test];
    for (name, values) in &lists {
        let with = |test: &Value, value: &Value| {
            let mut test = test.clone();
            test["vars"][name] = value.clone();
            test
        };
        let each = tests.iter().flat_map(|test| items(values).iter().map(|value| with(test, value)));
        tests = each.take(MAX_COMBINATIONS).collect();
    }
    tests
}
