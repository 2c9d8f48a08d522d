//! Links each prompt to the code that fills and sends it, and to that call's tools and schema.
//!
//! A byte search picks the programs that can matter. Each of those is evaluated by itself, and other files are parsed
//! only when an import or a path leads there. What one program shows depends only on the files that it consulted, so
//! after an edit only the programs that consulted the edited file are evaluated again.

mod bound;
mod constants;
mod eval;
mod files;
mod found;
mod imports;
mod index;
mod module;
mod names;
mod promptfoo;
mod scan;
mod text;
mod value;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::bound::Imports;
use self::files::{FileId, Files, Project};
use self::index::Index;
use self::scan::Scanned;
use crate::disk;
use crate::prompt::formats::source;
use crate::prompt::{self, Format, Kind, Linked, Prompt, PromptFile, ReadOptions, Usage};
use crate::snapshot::Snapshot;

#[derive(Default, Clone)]
pub struct Links {
    files: Files,
    /// What each file that was searched has to say.
    scanned: scan::All,
    index: Arc<Index>,
    /// Folders that are checked as projects of their own, even among tests or fixtures.
    tops: Vec<PathBuf>,
}

impl Links {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self::with_folders(snapshot, &[])
    }

    /// As `of`, where the user names these folders, whose programs count wherever they lie. So do those in the
    /// working directory.
    pub fn with_folders(snapshot: &Snapshot, folders: &[PathBuf]) -> Self {
        let tops: Vec<PathBuf> = folders.iter().map(|folder| snapshot.key(folder)).chain([PathBuf::new()]).collect();
        let mut links = Self { files: Files::of(snapshot, &tops), tops, ..Self::default() };
        links.scan(snapshot, &(0..links.files.all.len()).collect::<Vec<_>>());
        links
    }

    /// Brings the links up to date with a snapshot in which these files have changed, come or gone. No other file is
    /// parsed again.
    pub fn update_all(&mut self, snapshot: &Snapshot, paths: &[impl AsRef<Path>]) {
        let ids: Vec<Option<FileId>> = paths.iter().map(|path| self.id_of(snapshot, path.as_ref())).collect();
        let changed: BTreeSet<FileId> = ids.iter().flatten().copied().collect();
        changed.iter().for_each(|&id| self.files.forget(id));
        changed.iter().for_each(|id| drop(self.scanned.remove(id)));
        if paths.iter().zip(ids).any(|(path, id)| id.is_some() != snapshot.is_file(path.as_ref())) {
            return self.renumber(snapshot);
        }
        let is_stale = |scanned: &Scanned| changed.iter().any(|id| scanned.found.consulted.contains(id));
        let stale = self.scanned.iter().filter(|(_, it)| is_stale(it)).map(|(&id, _)| id);
        self.scan(snapshot, &Vec::from_iter(stale.chain(changed.iter().copied())));
    }

    /// A file that comes or goes can change where any import or path leads, so every program is evaluated again.
    fn renumber(&mut self, snapshot: &Snapshot) {
        let old = std::mem::replace(&mut self.files, Files::of(snapshot, &self.tops));
        let (mut scanned, mut stale) = (std::mem::take(&mut self.scanned), Vec::new());
        for (id, file) in self.files.all.iter_mut().enumerate() {
            let former = old.find(&file.name).inspect(|&former| *file = Arc::clone(&old.all[former]));
            match former.and_then(|former| scanned.remove(&former)).filter(|it| it.found.consulted.is_empty()) {
                Some(unlinked) => drop(self.scanned.insert(id, unlinked)),
                None => stale.push(id),
            }
        }
        self.scan(snapshot, &stale);
    }

    fn scan(&mut self, snapshot: &Snapshot, files: &[FileId]) {
        let scanned = scan::all(Project { files: &self.files, snapshot }, files, &self.tops, &self.scanned);
        self.scanned.extend(scanned.into_iter().map(|(id, scanned)| (id, Arc::new(scanned))));
        self.index = Arc::new(Index::of(&self.files, &self.scanned));
    }

    fn id_of(&self, snapshot: &Snapshot, path: &Path) -> Option<FileId> {
        self.files.find(&disk::slashed(&snapshot.key(path)))
    }

    /// Whether reading a file can need links at all. An agent's own files are filled in by no code of the project.
    pub fn bear_on(path: &Path, snapshot: &Snapshot) -> bool {
        use Format::*;
        let is_agents =
            matches!(Format::of_path(path), Some(AgentInstructions | Skill | Subagent | SlashCommand | CursorRule));
        !is_agents && snapshot.holds(path)
    }

    /// Whether the file is a program that has been searched, and holds no prompt.
    pub fn is_silent(&self, path: &Path, snapshot: &Snapshot) -> bool {
        let is_silent = |id| self.scanned.get(&id).is_some_and(|it| it.traits.is_silent) && !self.index.is_used(id);
        self.id_of(snapshot, path).is_some_and(is_silent)
    }

    /// Reads a file with all that is known of its use. The text may be another than the snapshot's.
    pub fn read(&self, path: &Path, text: &str, options: ReadOptions) -> PromptFile {
        let (snapshot, format) =
            (options.snapshot, options.format.or_else(|| Format::of_path(path)).unwrap_or_default());
        let id = self
            .id_of(snapshot, path)
            .filter(|_| Format::of_path(path).is_none_or(|own| own.is_source_code() == format.is_source_code()));
        let is_searched = id.is_some_and(|id| self.scanned.contains_key(&id));
        let may_link = format.is_source_code() && source::signs::may_hold_prompts(path, text);
        let is_stale = match id.and_then(|id| self.files.all[id].kept()) {
            Some(kept) => {
                (format.is_source_code() || format.is_structured()) && **kept != *source::with_line_feeds(text)
            }
            None => may_link,
        };
        let buffer = || [(path.to_owned(), Arc::from(text.as_bytes()))];
        if may_link && !is_searched {
            return Self::read_alone(path, text, options);
        }
        if is_stale {
            let mut links = self.clone();
            links.update_all(&snapshot.with_buffers(buffer()), &[path]);
            return links.read_as_linked(id, path, text, options);
        }
        self.read_as_linked(id, path, text, options)
    }

    /// A program that is no part of the project's own code, such as a test or one from standard input.
    fn read_alone(path: &Path, text: &str, options: ReadOptions) -> PromptFile {
        let name = if options.format == Some(Format::Typescript) { "prompts.ts" } else { "prompts.py" };
        let is_program = Format::of_path(path).is_some_and(Format::is_source_code);
        let name = path
            .extension()
            .filter(|_| is_program)
            .map_or_else(|| name.into(), |it| Path::new(name).with_extension(it));
        let links = Self::of(&Snapshot::in_memory([(name, Arc::from(text.as_bytes()))]));
        let mut file = links.read_as_linked(links.files.all.first().map(|_| 0), path, text, options);
        file.prompts.iter_mut().for_each(|prompt| prompt.usage.project = None);
        file
    }

    fn read_as_linked(&self, id: Option<FileId>, path: &Path, text: &str, options: ReadOptions) -> PromptFile {
        let uses = id.map(|id| self.index.uses_of(id, &self.scanned)).unwrap_or_default();
        let program = id.and_then(|id| self.files.all[id].parsed()).map(|module| &module.program);
        let mut file = prompt::read_linked(path, text, options, Linked { program, uses: &uses });
        let is_code = file.format.is_source_code();
        for prompt in file.prompts.iter_mut().filter(|it| it.kind != Kind::Standing && (is_code || !uses.is_empty())) {
            prompt.usage.project = Some(Arc::clone(&self.index.names));
        }
        let absent = id.map(|id| self.index.absent_in(id)).unwrap_or_default();
        if !absent.is_empty() {
            let usage = Usage { absent, ..Usage::default() };
            file.prompts.push(Prompt {
                name: Some("templates".to_owned()),
                kind: Kind::Fragment,
                usage,
                ..Prompt::default()
            });
        }
        file
    }

    /// The files that code loads as prompts, and the programs that hold a prompt of another's.
    pub fn loaded_files(&self) -> impl Iterator<Item = &Path> {
        self.index.loaded.iter().map(|&id| self.files.all[id].path())
    }

    pub fn is_loaded(&self, path: &Path, snapshot: &Snapshot) -> bool {
        self.id_of(snapshot, path).is_some_and(|id| self.index.loaded.contains(&id))
    }

    /// The other files that bear on how a file's prompts are filled and sent.
    pub fn sources_of(&self, path: &Path, snapshot: &Snapshot) -> BTreeSet<PathBuf> {
        let Some(id) = self.id_of(snapshot, path) else { return BTreeSet::new() };
        let users = self.index.users_of(id).chain([id]).filter_map(|user| self.scanned.get(&user));
        let consulted = users.flat_map(|user| &user.found.consulted).filter(|&&source| source != id);
        consulted.map(|&source| self.files.all[source].path().to_owned()).collect()
    }

    /// The other files whose prompts this program fills or sends.
    pub fn used_by(&self, path: &Path, snapshot: &Snapshot) -> Vec<&Path> {
        let Some((id, scanned)) = self.id_of(snapshot, path).and_then(|id| self.scanned.get_key_value(&id)) else {
            return Vec::new();
        };
        let is_used = |file: &&FileId| *file != id && self.index.users_of(**file).any(|user| user == *id);
        scanned.found.consulted.iter().filter(is_used).map(|&file| self.files.all[file].path()).collect()
    }

    /// The files that define tools.
    pub fn tool_files(&self) -> impl Iterator<Item = &Path> {
        let with_tools = self.scanned.iter().filter(|(_, it)| !it.found.tools.is_empty());
        with_tools.map(|(&id, _)| self.files.all[id].path())
    }

    /// Whether a file's prompts are checked against the names of the project's tools.
    pub fn may_name_tools(&self, path: &Path, snapshot: &Snapshot) -> bool {
        let is_linked =
            |id| self.index.is_used(id) || self.scanned.get(&id).is_some_and(|it| it.found.consulted.contains(&id));
        self.id_of(snapshot, path).is_some_and(is_linked)
    }
}
