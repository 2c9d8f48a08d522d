//! The files that a suite's results rest on, and their fingerprint: as they are now, or in a commit.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::past::HistoryPaths;
use super::sent_hash::{FileHasher, without_comments};
use super::trace::Tracer;
use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::Result;
use crate::evals::roster::{self, CaseList};
use crate::evidence::CoveredPrompt;
use crate::evidence::checks::IdlePattern;
use crate::evidence::fingerprint::{self, Basis, Changed, Fingerprint, Hashes, Sources, changed, hex};
use crate::evidence::roster::Roster;
use crate::evidence::templates;
use crate::gate::{Suite, split_prompt};
use crate::git::{Changes, Repository};
use crate::prompt::{Format, includes_of};
use crate::run::sent::{self, Sent, SentFile, SentPrompt};
use crate::snapshot::Snapshot;

/// The largest case file that is read for its cases, or searched for the line of a leak.
const MAX_CASE_FILE_BYTES: u64 = 64 << 20;
/// The largest earlier version of a file that is read from git.
const MAX_BLOB_BYTES: u64 = 1 << 30;

pub struct Covered<'a> {
    project: &'a Project,
    suite: &'a Suite,
    snapshot: Snapshot,
    patterns: Sources<Globs>,
    /// Files that the patterns may match and that a run itself writes. From the config's folder.
    outputs: Vec<PathBuf>,
    history: Arc<HistoryPaths<'a>>,
    pub fingerprint: Fingerprint,
    pub prompts: Vec<CoveredPrompt>,
    /// The files that they include, at any depth, and that no pattern names.
    pub partials: Vec<CoveredPrompt>,
    /// The other files that the prompts and the cases are made of, or that links lead to. From the config's folder.
    parts: BTreeSet<PathBuf>,
    pub roster: Roster,
    /// The cases' inputs and expected answers, by id.
    pub case_texts: Vec<crate::evals::Trial>,
    /// Each `PATH#NAME` that the file has no prompt for.
    unknown_prompts: Vec<IdlePattern>,
}

impl<'a> Covered<'a> {
    /// `outputs` are from the working directory.
    pub fn read(project: &'a Project, name: &str, suite: &'a Suite, outputs: &[PathBuf]) -> Result<Self> {
        let outputs = outputs.iter().map(|path| project.relative(path)).collect();
        let history = Arc::new(HistoryPaths::of(project, name, suite));
        Self::empty(project, suite, project.snapshot(), outputs, history).filled(None)
    }

    /// The same files before some changes.
    pub fn before(&self, repository: &Repository, changes: &Changes) -> Result<Self> {
        self.before_under(self.suite, repository, changes)
    }

    /// The files that another version of the suite covered before them.
    pub fn before_under(&self, suite: &'a Suite, repository: &Repository, changes: &Changes) -> Result<Self> {
        let snapshot = self.snapshot.before(changes, &Arc::new(repository.blobs()?));
        Self::empty(self.project, suite, snapshot, self.outputs.clone(), self.history.clone())
            .filled(Some((self, changes)))
    }

    fn empty(
        project: &'a Project,
        suite: &'a Suite,
        snapshot: Snapshot,
        outputs: Vec<PathBuf>,
        history: Arc<HistoryPaths<'a>>,
    ) -> Self {
        let Suite { prompts, reference_data, cases, depends_on, .. } = suite;
        let written = Sources { prompts, reference_data, cases, depends_on };
        Self {
            project,
            suite,
            snapshot,
            patterns: Sources { prompts: suite.prompt_files(), ..written.map(|patterns| (*patterns).clone()) },
            outputs,
            history,
            fingerprint: Fingerprint { covers: written.map(|it| it.patterns().to_vec()), ..Fingerprint::default() },
            prompts: Vec::new(),
            partials: Vec::new(),
            parts: BTreeSet::new(),
            roster: Roster::default(),
            case_texts: Vec::new(),
            unknown_prompts: Vec::new(),
        }
    }

    fn filled(mut self, later: Option<(&Self, &Changes)>) -> Result<Self> {
        let known = later.map_or_else(Sources::default, |(later, _)| later.fingerprint.files.clone());
        let Sources { prompts, reference_data, cases, depends_on } =
            self.patterns.zip(&known, |patterns, known| self.hash_files(patterns, known, later.map(|it| it.1)));
        let files =
            Sources { prompts: prompts?, reference_data: reference_data?, cases: cases?, depends_on: depends_on? };
        (self.fingerprint.sent, self.fingerprint.files) = (files.clone(), files);
        let kinds = self.fingerprint.files.kinds();
        let files = kinds.iter().flat_map(|(_, hashes)| hashes.keys()).map(|key| self.project.resolve(key));
        let targets = files.filter_map(|file| {
            Some(self.project.relative(&self.snapshot.resolve(&file))).filter(|it| *it != self.project.relative(&file))
        });
        self.parts.extend(targets);
        self.read_prompts()?;
        // A case file that was broken in the past must not keep out the change that mends it.
        self.read_cases().or_else(|error| if later.is_some() { Ok(()) } else { Err(error) })?;
        Ok(self)
    }

    fn hash_files(&self, patterns: &Globs, known: &Hashes, changes: Option<&Changes>) -> Result<Hashes> {
        let (mut hashes, boundary) = (Hashes::new(), self.project.boundary());
        for file in self.snapshot.matching(&self.project.root, patterns)? {
            let path = self.project.relative(&file);
            if !self.includes(patterns, &path) {
                continue;
            }
            let key = disk::slashed(&path);
            let is_changed = |changes: &Changes| {
                [file.clone(), self.snapshot.resolve(&file)]
                    .iter()
                    .any(|it| changes.get(&self.snapshot.absolute(it)).is_some())
            };
            let hash = match known.get(&key) {
                _ if changes.is_some_and(is_changed) => {
                    fingerprint::hash(&self.snapshot.start_of(&file, MAX_BLOB_BYTES)?[..])
                }
                Some(hash) => Ok(hash.clone()),
                None => {
                    disk::refuse_link_out_of(&boundary, &file)?;
                    File::open(&file).and_then(|content| fingerprint::hash(BufReader::new(content)))
                }
            };
            hashes.insert(key, hash.map_err(|error| disk::unreadable(&file, &error))?);
        }
        Ok(hashes)
    }

    /// `path` is from the config's folder.
    fn includes(&self, patterns: &Globs, path: &Path) -> bool {
        patterns.matches(path) && !self.is_output(path)
    }

    fn is_output(&self, path: &Path) -> bool {
        self.outputs.iter().any(|it| it == path) || self.history.holds(&self.project.resolve(path))
    }

    fn key(&self, path: &Path) -> String {
        disk::slashed(&self.project.relative(path))
    }

    /// A file in which no prompt is found keeps the hash of its bytes.
    fn read_prompts(&mut self) -> Result<()> {
        let project = self.project;
        let paths: Vec<PathBuf> = self.fingerprint.files.prompts.keys().map(|key| project.resolve(key)).collect();
        let sent = sent::prompts(project, &self.snapshot, &paths)?;
        let mut by_file = BTreeMap::<String, Vec<SentPrompt>>::new();
        sent.prompts().into_iter().for_each(|prompt| by_file.entry(self.key(&prompt.path)).or_default().push(prompt));
        self.parts.extend(sent.depends_on.iter().map(|path| project.relative(path)));
        let snapshot = self.snapshot.clone();
        let mut tracer = Tracer::new(&sent.links, &snapshot);
        for file in &sent.files {
            let key = self.key(&file.path);
            if file.is_partial {
                self.fingerprint.files.prompts.insert(key.clone(), hash(&file.text));
                let text = without_comments(&file.text, &file.text, &file.parsed);
                self.fingerprint.sent.prompts.insert(key, hash(text.trim()));
            } else {
                self.hash_sent(&key, file, by_file.get(&key).map_or(&[], |it| it), &mut tracer);
            }
        }
        self.parts.extend(tracer.programs().map(|path| project.relative(path)));
        self.hash_possible_parts(&sent, Vec::from_iter(std::mem::take(&mut tracer.files)));
        drop(tracer);
        for SentFile { path, text, parsed, is_partial, .. } in sent.files {
            if !text.is_empty() {
                let prompt = CoveredPrompt { key: self.key(&path), path: disk::slashed(&path), text, parsed };
                if is_partial { &mut self.partials } else { &mut self.prompts }.push(prompt);
            }
        }
        Ok(())
    }

    /// Adds the files that programs read, and those that a template may include, unless the suite has another use for them.
    fn hash_possible_parts(&mut self, sent: &Sent, mut waiting: Vec<PathBuf>) {
        let (project, snapshot) = (self.project, &self.snapshot);
        let included =
            |path: &Path, parsed: &_| includes_of(path, parsed, snapshot).into_values().flat_map(|it| it.files);
        waiting.extend(sent.files.iter().flat_map(|file| included(&file.path, &file.parsed)));
        while let Some(path) = waiting.pop() {
            let (key, relative) = (self.key(&path), project.relative(&path));
            let is_taken = self.fingerprint.sent.kinds().iter().any(|(_, hashes)| hashes.contains_key(&key))
                || self.is_output(&relative)
                || path.file_stem().is_some_and(|stem| stem == "promptflow")
                || relative.starts_with(".promptflow");
            let Some(text) = (!is_taken).then(|| snapshot.text(&path)).flatten() else { continue };
            let parsed = sent.parse(project, snapshot, &path, &text);
            waiting.extend(included(&path, &parsed));
            let is_data = Format::of_path(&path).is_some_and(Format::is_structured);
            let of_data = is_data.then(|| roster::content_hash(&path, text.as_bytes())).flatten().map(hex);
            let own = of_data.unwrap_or_else(|| hash(without_comments(&text, &text, &parsed).trim()));
            self.fingerprint.sent.prompts.insert(key, own);
            self.parts.extend([relative, project.relative(&snapshot.resolve(&path))]);
        }
    }

    fn hash_sent<'s>(&mut self, key: &str, file: &'s SentFile, prompts: &'s [SentPrompt], tracer: &mut Tracer<'s>) {
        let hasher = FileHasher::new(file, prompts, tracer);
        let (hashes, patterns) = (&mut self.fingerprint.sent.prompts, self.suite.prompts.patterns());
        if self.suite.prompts.matches(Path::new(key)) {
            let hash = hasher.hash(None, tracer).or_else(|| hasher.hash_with(hashes.get(key)?, tracer));
            hashes.extend(hash.map(|hash| (key.to_owned(), hash)));
        } else {
            hashes.remove(key);
        }
        let is_this_file = |pattern: &str| Globs::new([pattern]).is_ok_and(|it| it.matches(Path::new(key)));
        for (_, name) in patterns.iter().filter_map(|it| split_prompt(it)).filter(|(path, _)| is_this_file(path)) {
            let named = format!("{key}#{name}");
            match hasher.hash(Some(name), tracer) {
                Some(hash) => drop(hashes.insert(named, hash)),
                None => {
                    let names = prompts.iter().filter_map(|it| it.name.clone()).collect();
                    self.unknown_prompts.push(IdlePattern::NoPrompt { prompt: named, names });
                }
            }
        }
    }

    fn read_cases(&mut self) -> Result<()> {
        let (project, snapshot) = (self.project, &self.snapshot);
        let read = |path: &Path| {
            let bytes = snapshot.holds(path).then(|| snapshot.start_of(path, MAX_CASE_FILE_BYTES + 1).ok())??;
            (bytes.len() as u64 <= MAX_CASE_FILE_BYTES).then_some(bytes)
        };
        let mut lists = BTreeMap::<String, CaseList>::new();
        for key in self.fingerprint.files.cases.keys() {
            let path = project.resolve(key);
            let list =
                read(&path).map(|bytes| roster::list(&path, &bytes, self.suite.encoding.as_deref(), &read)).transpose();
            lists.extend(
                list.map_err(|error| error.in_file(disk::slashed(&path)))?.flatten().map(|it| (key.clone(), it)),
            );
        }
        let parts: BTreeSet<PathBuf> = lists.values().flat_map(|list| list.parts.iter().cloned()).collect();
        let hashes = &mut self.fingerprint.sent.cases;
        for part in &parts {
            let hash = read(part).and_then(|bytes| roster::content_hash(part, &bytes));
            hashes.extend(hash.map(|hash| (disk::slashed(&project.relative(part)), hex(hash))));
        }
        // A file of tests that a config refers to has its defaults, so it is listed through that config only.
        lists.retain(|key, _| !parts.contains(&project.resolve(key)));
        hashes.extend(lists.iter().map(|(key, list)| (key.clone(), hex(list.hash))));
        self.parts.extend(parts.iter().map(|part| project.relative(part)));
        self.fingerprint.setup_parts = lists.values().flat_map(|list| list.setup.clone()).collect();
        self.fingerprint.setup = self.fingerprint.setup_parts.iter().flat_map(|part| part.hashes.clone()).collect();
        self.fingerprint.saved_outputs =
            lists.values().filter_map(CaseList::hash_of_outputs).reduce(u128::wrapping_add).map(hex);
        let lineups = lists.values().map(|list| list.lineup).collect();
        let are_compared = !self.prompts.is_empty() || self.suite.rubric.is_some();
        let cases = lists.values().flat_map(|list| &list.cases).filter(|_| are_compared);
        self.case_texts = cases.map(|case| case.trial.clone()).collect();
        let providers: Option<Vec<_>> = lists.values().map(|list| list.providers.clone()).collect();
        let prompts = lists.values().flat_map(|list| list.prompts.clone()).collect();
        let shows_all_prompts = !lists.is_empty() && lists.values().all(|list| list.shows_all_prompts);
        let cases =
            lists.into_values().flat_map(|list| list.cases.into_iter().map(move |case| (case, list.is_guessed)));
        self.roster = Roster::new(self.suite, cases);
        (self.roster.providers, self.roster.prompts) = (providers.map(|lists| lists.concat()), prompts);
        (self.roster.shows_all_prompts, self.roster.lineups) = (shows_all_prompts, lineups);
        Ok(())
    }

    pub fn names_nothing(&self) -> bool {
        self.patterns.kinds().iter().all(|(_, patterns)| patterns.is_empty())
    }

    /// Whether a file bears on the fingerprint. `path` is absolute.
    pub fn rests_on(&self, path: &Path) -> bool {
        let path = self.project.relative(path);
        self.parts.contains(&path) || self.patterns.kinds().iter().any(|(_, it)| self.includes(it, &path))
    }

    /// Every file that the prompts, the cases and the dependencies are made of. Absolute.
    pub fn decisive_files(&self) -> Vec<PathBuf> {
        let Sources { prompts, cases, depends_on, .. } = &self.fingerprint.files;
        let named = prompts.keys().chain(cases.keys()).chain(depends_on.keys()).map(Path::new);
        let paths: BTreeSet<&Path> = named.chain(self.parts.iter().map(PathBuf::as_path)).collect();
        paths.into_iter().map(|path| disk::normalize(&self.project.root.join(path))).collect()
    }

    /// What differs from an earlier fingerprint of the same suite.
    pub fn changed_from(&self, then: &Fingerprint) -> Changed {
        then.sent.zip(&self.fingerprint.sent, changed)
    }

    /// What differs from an earlier run's files. One that the suite no longer names has not changed by that.
    pub fn changed_since(&self, earlier: Basis) -> Changed {
        let (then, now) = earlier.comparable(&self.fingerprint);
        let is_alike = earlier.covers == Some(&self.fingerprint.covers);
        // Version 1 hashed each settings file beside the prompts by itself.
        let is_edited_part = |path: &str, then: Option<&String>| {
            let text = || self.snapshot.text(&self.project.resolve(path));
            let hash = || fingerprint::hash(text()?.as_bytes()).ok();
            self.parts.contains(Path::new(path)) && hash().as_ref() != then
        };
        then.zip(now, |then, now| (then, now)).zip(&self.patterns, |(then, now), patterns| {
            let is_covered = |path: &String| {
                now.contains_key(path)
                    || self.includes(patterns, Path::new(path))
                    || is_edited_part(path, then.get(path))
            };
            changed(then, now).into_iter().filter(|path| is_alike || is_covered(path)).collect()
        })
    }

    /// Those of some covered prompts that a run cannot have sent, where its templates are all that it did send.
    pub fn unloaded(&self, keys: &[String], templates: &[(String, String)]) -> Vec<&str> {
        let whole = self.prompts.iter().filter(|it| keys.contains(&it.key) && !self.parts.contains(Path::new(&it.key)));
        whole
            .filter(|prompt| !templates::may_load(templates, prompt, self.prompts.iter().chain(&self.partials)))
            .map(|prompt| &*prompt.key)
            .collect()
    }

    pub fn python_case_files(&self) -> impl Iterator<Item = String> {
        let programs = self.fingerprint.files.cases.keys().filter(|key| key.ends_with(".py"));
        programs.filter_map(|key| self.snapshot.text(&self.project.resolve(key)))
    }

    /// Each case file's path and text.
    pub fn case_files(&self) -> Vec<(String, String)> {
        let paths = self.fingerprint.sent.cases.keys().map(|key| self.project.resolve(key));
        paths
            .filter_map(|path| Some((disk::slashed(&path), disk::read_text(&path, MAX_CASE_FILE_BYTES).ok()?)))
            .collect()
    }

    pub fn idle_patterns(&self) -> Vec<IdlePattern> {
        let mut idle = Vec::new();
        for ((key, patterns), (_, hashes)) in self.patterns.kinds().into_iter().zip(self.fingerprint.files.kinds()) {
            let files = || hashes.keys().map(Path::new).chain(self.outputs.iter().map(PathBuf::as_path));
            let is_idle = |pattern: &&String| Globs::new([pattern]).is_ok_and(|one| !files().any(|it| one.matches(it)));
            let unmatched = patterns.patterns().iter().filter(is_idle).cloned();
            idle.extend(unmatched.map(|pattern| IdlePattern::NoFile { key, pattern }));
        }
        [idle, self.unknown_prompts.clone()].concat()
    }
}

fn hash(text: &str) -> String {
    fingerprint::hash(text.as_bytes()).unwrap_or_default()
}
