//! The prompts of some files as they are sent to the model, and the files that they rest on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use crate::config::Project;
use crate::error::Result;
use crate::link::Links;
use crate::prompt::{Bearing, Prompt, PromptFile, ReadOptions, Role};
use crate::snapshot::{MAX_FILE_BYTES, Snapshot};
use crate::text::{Span, decode};

#[derive(Default)]
pub struct Sent {
    /// The text files among those that were asked for, in order, and then the partials that they include at any depth.
    pub files: Vec<SentFile>,
    /// The keys of the other files that bear on the prompts. One need not exist: its coming would be a change too.
    pub depends_on: BTreeSet<PathBuf>,
    /// The text of the settings files beside the prompts.
    settings_files: FxHashMap<PathBuf, String>,
    by_path: FxHashMap<PathBuf, usize>,
    pub links: Links,
}

pub struct SentFile {
    /// Its key in the snapshot.
    pub path: PathBuf,
    pub text: String,
    /// It can hold no prompt, or be invalid. Only the file's bytes then show a change.
    pub parsed: PromptFile,
    pub is_partial: bool,
    /// For each prompt, the code of the constants that it takes from other files.
    imported: Vec<String>,
}

/// It holds no position, and none of a program's other code or comments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SentPrompt {
    pub path: PathBuf,
    pub name: Option<String>,
    /// With variables unexpanded.
    pub messages: Vec<(Role, String)>,
    /// The text of each file that it includes, at any depth.
    pub partials: Vec<(PathBuf, String)>,
    /// What else the call is made with, by label: `model`, `schema`, `tools`, `imported`, `settings`,
    /// or a settings file's name.
    pub settings: BTreeMap<String, String>,
}

/// Reads each file as a prompt file. Those that the snapshot lacks, and those that are not text, are left out.
pub fn prompts(project: &Project, snapshot: &Snapshot, paths: &[PathBuf]) -> Result<Sent> {
    let is_linked = paths.iter().any(|path| Links::bear_on(path, snapshot));
    let mut sent = Sent { links: if is_linked { Links::of(snapshot) } else { Links::default() }, ..Sent::default() };
    for path in paths.iter().filter(|path| snapshot.is_file(path)) {
        let bytes = snapshot.bytes(path)?;
        if bytes.len() as u64 <= MAX_FILE_BYTES {
            let text = decode(&bytes).unwrap_or_else(|lossy| lossy).into_owned();
            sent.add(project, snapshot, snapshot.key(path), text, false);
        }
    }
    let mut next = 0;
    while let Some(file) = sent.files.get(next) {
        let needed = file.parsed.dependencies.iter().filter(|it| it.bearing != Bearing::Sought);
        let needed: Vec<_> = needed.map(|it| (it.path.clone(), it.bearing)).collect();
        // Git shows an edit under the path that a link leads to.
        sent.depends_on.insert(snapshot.resolve(&file.path));
        sent.depends_on.extend(sent.links.sources_of(&file.path, snapshot));
        for (path, bearing) in needed {
            sent.depends_on.extend([path.clone(), snapshot.resolve(&path)]);
            if bearing == Bearing::Included && sent.by_path.contains_key(&path) {
                continue;
            }
            match (snapshot.text(&path), bearing) {
                (Some(text), Bearing::Included) => sent.add(project, snapshot, path, text, true),
                (Some(text), _) => drop(sent.settings_files.insert(path, text)),
                (None, _) => {}
            }
        }
        next += 1;
    }
    for file in sent.files.iter().filter(|file| !file.is_partial) {
        sent.depends_on.remove(&file.path);
    }
    Ok(sent)
}

impl Sent {
    fn add(&mut self, project: &Project, snapshot: &Snapshot, path: PathBuf, text: String, is_partial: bool) {
        if text.contains('\0') || self.by_path.contains_key(&path) {
            return;
        }
        // A model can repeat a password of its prompt.
        crate::sensitive::remember_text(&text);
        self.by_path.insert(path.clone(), self.files.len());
        let parsed = self.parse(project, snapshot, &path, &text);
        let mut imported = Vec::new();
        for prompt in parsed.prompts.iter().filter(|_| parsed.format.is_source_code()) {
            let holes = prompt
                .messages
                .iter()
                .flat_map(|message| message.template.markers.iter().map(|marker| marker.span.of(message.as_str())));
            let constants = self.links.imported_constants(&path, snapshot, &holes.collect::<Vec<_>>());
            self.depends_on.extend(constants.keys().map(|file| file.to_path_buf()));
            imported.push(
                Vec::from_iter(constants.into_values().flatten().map(|(code, _)| code).collect::<BTreeSet<_>>())
                    .join("\n"),
            );
        }
        self.files.push(SentFile { path, text, parsed, is_partial, imported });
    }

    pub fn parse(&self, project: &Project, snapshot: &Snapshot, path: &Path, text: &str) -> PromptFile {
        let policy = project.config.check.policy_for(&project.relative(path));
        let options =
            ReadOptions { format: policy.format, engine: policy.engine, kind: policy.kind, named: true, snapshot };
        self.links.read(path, text, options)
    }

    /// The prompts of the files that were asked for, in order.
    pub fn prompts(&self) -> Vec<SentPrompt> {
        let mut prompts = Vec::new();
        for file in self.files.iter().filter(|file| !file.is_partial) {
            let (partials, shared) = (self.partials_of(file), self.settings_of(file));
            prompts.extend(file.parsed.prompts.iter().enumerate().map(|(index, prompt)| SentPrompt {
                path: file.path.clone(),
                name: prompt.name.clone(),
                messages: prompt.messages.iter().map(|it| (it.role, it.as_str().to_owned())).collect(),
                partials: partials.clone(),
                settings: shared.clone().into_iter().chain(call_settings(prompt, file.imported.get(index))).collect(),
            }));
        }
        prompts
    }

    pub fn file(&self, key: &Path) -> Option<&SentFile> {
        self.files.get(*self.by_path.get(key)?)
    }

    pub fn partials_of(&self, file: &SentFile) -> Vec<(PathBuf, String)> {
        let (mut partials, mut waiting) = (BTreeMap::new(), vec![file]);
        while let Some(file) = waiting.pop() {
            let included = file.parsed.dependencies.iter().filter(|it| it.bearing == Bearing::Included);
            for partial in included.filter_map(|it| self.file(&it.path)) {
                if partials.insert(partial.path.clone(), with_lf(&partial.text)).is_none() {
                    waiting.push(partial);
                }
            }
        }
        partials.into_iter().collect()
    }

    fn settings_of(&self, file: &SentFile) -> BTreeMap<String, String> {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let beside = file.parsed.dependencies.iter().filter(|it| it.bearing == Bearing::Read);
        let beside = beside.filter_map(|it| Some((name(&it.path), with_lf(self.settings_files.get(&it.path)?))));
        let own = (!file.parsed.format.is_source_code()).then(|| outside_messages(file));
        beside.chain(own.filter(|text| !text.is_empty()).map(|text| ("settings".to_owned(), text))).collect()
    }
}

impl SentPrompt {
    /// The same for the same call, wherever the files lie. It is stored, so it must not change between releases.
    pub fn digest(&self) -> u128 {
        let mut hash = Xxh3Default::new();
        let messages = self.messages.iter().map(|(role, text)| (role.name(), text));
        let partials = self.partials.iter().map(|(_, text)| ("partial", text));
        for (label, text) in messages.chain(partials).chain(self.settings.iter().map(|(key, text)| (&**key, text))) {
            [label.as_bytes(), &[0], text.as_bytes(), &[0]].into_iter().for_each(|bytes| hash.update(bytes));
        }
        hash.digest128()
    }
}

fn call_settings(prompt: &Prompt, imported: Option<&String>) -> impl Iterator<Item = (String, String)> {
    let schema = prompt.schema().map(ToString::to_string);
    let tools = serde_json::to_string(&prompt.tools).ok().filter(|_| !prompt.tools.is_empty());
    let imported = imported.filter(|code| !code.is_empty()).cloned();
    let settings = [("model", prompt.model.clone()), ("schema", schema), ("tools", tools), ("imported", imported)];
    settings.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)))
}

/// What a file of text or data says besides its messages and comments, such as a temperature or a list of tools.
fn outside_messages(SentFile { text, parsed, .. }: &SentFile) -> String {
    let messages = parsed.prompts.iter().flat_map(|prompt| &prompt.messages).map(|message| message.text.extent());
    let mut taken: Vec<Span> = messages.chain(parsed.comments.iter().copied()).collect();
    taken.sort_unstable();
    let (mut rest, mut done) = (String::new(), 0);
    for span in taken.into_iter().chain([Span::new(text.len(), text.len())]) {
        rest.push_str(text.get(done..span.start).unwrap_or_default());
        done = done.max(span.end);
    }
    rest.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}
