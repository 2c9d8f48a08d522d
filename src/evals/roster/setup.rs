//! What promptfoo's config says besides its tests: the providers, the prompts, and the settings of the whole run.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::content_hash;
use super::references::{tags, words};
use crate::disk;
use crate::evals::identity;
use crate::evals::tools::promptfoo::plan::{Lineup, each, prompts_of};
use crate::evals::values::{members, owned_text, texts};

/// What else can change an answer.
const SETTINGS: [&str; 4] = ["extensions", "nunjucksFilters", "redteam", "env"];
const SCRIPTS: [&str; 10] = [".py", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".rb", ".go", ".sh"];
/// The files that give a prompt each, or more.
const TEMPLATES: [&str; 6] = ["txt", "md", "j2", "json", "yaml", "yml"];
const CHAT_ENDPOINTS: [&str; 2] = [":chat:", ":messages:"];
/// The tags by which a template takes text from elsewhere.
const INDIRECT: [&str; 3] = ["include", "extends", "import"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    Provider,
    Prompt,
    Settings,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SetupPart {
    pub kind: PartKind,
    /// Its label, and its id or path.
    pub names: Vec<String>,
    /// It is the same part while it keeps any one of these. Records store them.
    pub hashes: Vec<u32>,
}

#[derive(Default)]
pub struct Setup {
    pub parts: Vec<SetupPart>,
    /// The ids of those providers whose id names their model.
    pub models: Vec<String>,
    /// The files that it names as prompts, where results call them so.
    pub prompt_files: Vec<String>,
    pub lineup: Lineup,
    /// Whether it runs a program, which could load any prompt and read any variable.
    pub runs_code: bool,
    /// The words in the template tags of its prompts and providers. `None` where other variables may be sent too.
    pub tags: Option<BTreeSet<String>>,
}

impl Setup {
    /// The `providers` are as they are once their files are read.
    pub fn read(config: &Value, providers: &[Value], files: impl Fn(&str) -> Vec<(PathBuf, Vec<u8>)>) -> Self {
        let runs_code = SETTINGS.iter().any(|key| *key != "env" && !config[key].is_null());
        let mut setup = Self { runs_code, tags: Some(BTreeSet::new()), ..Self::default() };
        providers.iter().for_each(|provider| setup.add_provider(provider));
        let (mut paths, mut others) = (Vec::new(), Vec::new());
        for (written, prompt) in prompts_of(config) {
            let source = source_of(&prompt);
            let files = if source.contains(['\n', '{']) { Vec::new() } else { files(source) };
            setup.add_prompt(written, &prompt, &files);
            let is_template = |(path, bytes): &(PathBuf, Vec<u8>)| {
                let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
                TEMPLATES.contains(&&*super::extension(path)) && !is_hidden && !bytes.trim_ascii().is_empty()
            };
            others.extend((files.len() < 2).then(|| hash(&prompt)));
            paths.extend(files.iter().filter(|file| files.len() > 1 && is_template(file)).map(|it| it.0.clone()));
        }
        setup.lineup = Lineup::new(config, providers.iter(), distinct(paths) + distinct(others));
        let hashes = vec![hash(&SETTINGS.into_iter().map(|key| (key, config[key].clone())).collect())];
        setup.parts.push(SetupPart { kind: PartKind::Settings, names: Vec::new(), hashes });
        setup.tags = setup.tags.take().filter(|_| !setup.runs_code);
        setup
    }

    fn add_provider(&mut self, provider: &Value) {
        let (plain, label) = (unlabelled(provider), owned_text(&provider["label"]));
        let (model, text) = (model_id(&plain), plain.to_string());
        // A chat endpoint gets nothing but the messages, whatever its model is called.
        let is_direct = plain["id"].as_str().is_some_and(|id| id == "echo" || is_chat(id));
        self.runs_code |= model.is_none() && !is_direct || text.contains("file://");
        self.models.extend(model);
        self.add_tags(&text);
        let id = plain["id"].as_str().map(|id| without_endpoint(id).into_owned());
        let names = label.into_iter().chain(id).collect();
        self.parts.push(SetupPart { kind: PartKind::Provider, names, hashes: vec![provider_hash(provider)] });
    }

    /// A prompt stays the same under another label. One from a file does so when it is moved, and also when it is
    /// edited, since the suite's `prompts` tell of that.
    fn add_prompt(&mut self, written: &Value, prompt: &Value, files: &[(PathBuf, Vec<u8>)]) {
        let source = source_of(prompt);
        self.runs_code |= texts(prompt).iter().any(|text| is_program(text));
        self.add_tags(source);
        files.iter().for_each(|(_, bytes)| self.add_tags(&String::from_utf8_lossy(bytes)));
        let nests_files = files.iter().any(|(_, bytes)| bytes.windows(7).any(|text| text == b"file://"));
        if nests_files || files.is_empty() && source.starts_with("file://") {
            self.tags = None;
        }
        let with_config = |text: &str| match &prompt["config"] {
            Value::Null => hash(&text.into()),
            config => hash(&json!([text, config])),
        };
        let mut hashes = vec![with_config(source)];
        if let [(path, bytes)] = files {
            let function = source.trim_start_matches("file://").rsplit_once(':').map_or("", |(_, function)| function);
            hashes.extend(content_hash(path, bytes).map(|content| with_config(&format!("{content:x}{function}"))));
        }
        let names = owned_text(&prompt["label"]).into_iter().chain([source.to_owned()]).collect();
        self.parts.push(SetupPart { kind: PartKind::Prompt, names, hashes });
        // Results have other names for those that a pattern, a variable or a function gives, or whose path has a space.
        let is_plain =
            |path: &&str| !path.contains(['*', '{', ':', ' ']) && [".txt", ".md"].iter().any(|it| path.ends_with(it));
        let path = written.as_str().and_then(|text| text.strip_prefix("file://")).filter(is_plain);
        self.prompt_files
            .extend(path.map(|it| disk::slashed(&disk::normalize(Path::new(it.trim_start_matches("../"))))));
    }

    fn add_tags(&mut self, template: &str) {
        for word in tags(template).flat_map(words) {
            self.tags = self.tags.take().filter(|_| !INDIRECT.contains(&word));
            self.tags.iter_mut().for_each(|all| all.extend([word.to_owned()]));
        }
    }
}

fn hash(value: &Value) -> u32 {
    identity::of(&[value]) as u32
}

pub fn provider_hash(provider: &Value) -> u32 {
    let mut plain = unlabelled(provider);
    if let Some(id) = plain["id"].as_str().map(|id| without_endpoint(id).into_owned()) {
        plain["id"] = id.into();
    }
    hash(&plain)
}

fn distinct<T: Ord>(all: Vec<T>) -> usize {
    BTreeSet::from_iter(all).len()
}

/// Its text, or the reference to its file.
fn source_of(prompt: &Value) -> &str {
    [prompt, &prompt["raw"], &prompt["id"]].into_iter().find_map(Value::as_str).unwrap_or_default()
}

/// The providers as the config has them.
pub fn providers_of(config: &Value) -> impl Iterator<Item = &Value> {
    ["providers", "targets"].into_iter().flat_map(|key| each(&config[key]))
}

/// `file://PATH` or `file://PATH:FUNCTION` of a script, or a command.
pub fn is_program(reference: &str) -> bool {
    let is_script = |part: &str| SCRIPTS.iter().any(|ending| part.ends_with(ending));
    ["exec:", "package:"].iter().any(|start| reference.starts_with(start))
        || !reference.contains(char::is_whitespace) && reference.split(':').any(is_script)
}

/// `openai:chat:gpt-4o` is another way to write `openai:gpt-4o`.
pub fn without_endpoint(id: &str) -> Cow<'_, str> {
    let endpoint = CHAT_ENDPOINTS.into_iter().find(|endpoint| id.contains(endpoint));
    endpoint.map_or(id.into(), |endpoint| id.replacen(endpoint, ":", 1).into())
}

fn is_chat(id: &str) -> bool {
    CHAT_ENDPOINTS.iter().any(|endpoint| id.split(':').nth(1) == Some(endpoint.trim_matches(':')))
}

/// A provider in its long form, without what only names or paces it.
fn unlabelled(provider: &Value) -> Value {
    if !provider.is_object() {
        return json!({"id": provider});
    }
    without(provider, &["label", "delay"])
}

pub fn without(object: &Value, keys: &[&str]) -> Value {
    members(object).filter(|(key, _)| !keys.contains(key)).map(|(key, value)| (key, value.clone())).collect()
}

/// Results call scripts, addresses and aliases in ways of their own.
fn model_id(provider: &Value) -> Option<String> {
    let id = provider["id"].as_str().filter(|id| !id.contains([' ', '{']) && provider["config"]["model"].is_null())?;
    let (vendor, model) = id.split_once(':')?;
    let is_script = ["exec", "python", "golang", "ruby", "package", "promptfoo", "webhook"].contains(&vendor);
    (!is_script && !model.starts_with("//") && model.contains(|c: char| c.is_ascii_digit())).then(|| id.to_owned())
}
