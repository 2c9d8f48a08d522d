//! Traces what a program's prompts are made of through conditions, imports and the files that it reads.
//!
//! It gives only what the shaping code and the imported constants leave out, so that the stored hash of a program with
//! nothing more stays as it is. What cannot be followed by name is taken in whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::evidence::program::{Code, Program, Shaping};
use crate::link::{Imports, Links};
use crate::prompt::formats::source::names::{Hint, hint};
use crate::prompt::{Format, Medium, is_file_name};
use crate::run::sent::SentFile;
use crate::snapshot::Snapshot;

/// Words of code that takes whatever a folder holds.
const LISTINGS: [&str; 6] = ["listdir", "iterdir", "scandir", "readdir", "readdirSync", "glob"];

const WRITERS: [&str; 4] = ["write", "write_text", "writeFile", "writeFileSync"];
/// A name that fits more files of data than this stands for a data set, and not for a part of a prompt.
const MAX_DATA_FILES: usize = 30;
/// Stands for every name of a file.
const WHOLE: &str = "*";

/// How much is taken in of what a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Depth {
    /// It goes into the text: everything.
    All,
    /// A function of another file uses it: everything in that file, and text beyond it.
    File,
    /// It stands near the prompt, as a client does: text alone.
    Text,
    /// Another file sends it with the prompt: what the covered file holds of it.
    Caller,
}

pub struct Source<'a> {
    pub program: Program,
    imports: Imports<'a>,
}

pub struct Tracer<'a> {
    links: &'a Links,
    snapshot: &'a Snapshot,
    sources: FxHashMap<&'a Path, Option<Rc<Source<'a>>>>,
    covered: FxHashSet<&'a Path>,
    /// The files of text or data that the prompts may be made of.
    pub files: BTreeSet<PathBuf>,
}

impl<'a> Tracer<'a> {
    pub fn new(links: &'a Links, snapshot: &'a Snapshot) -> Self {
        Self { links, snapshot, sources: FxHashMap::default(), covered: FxHashSet::default(), files: BTreeSet::new() }
    }

    pub fn covered(&mut self, file: &'a SentFile) -> Rc<Source<'a>> {
        let imports = self.links.program(&file.path, self.snapshot).map(|it| it.2).unwrap_or_default();
        let source = Rc::new(Source { program: Program::new(&file.text, &file.parsed.comments), imports });
        self.covered.insert(&file.path);
        self.sources.insert(&file.path, Some(Rc::clone(&source)));
        source
    }

    /// Those that were looked at, less the covered ones.
    pub fn programs(&self) -> impl Iterator<Item = &'a Path> {
        self.sources.keys().copied().filter(|path| !self.covered.contains(path))
    }

    fn source(&mut self, path: &'a Path) -> Option<Rc<Source<'a>>> {
        let read = || {
            let (text, comments, imports) = self.links.program(path, self.snapshot)?;
            Some(Rc::new(Source { program: Program::new(text, comments), imports }))
        };
        self.sources.entry(path).or_insert_with(read).clone()
    }

    /// The further code of some prompts of a covered file. With `is_whole`, short texts count as its prompts too.
    pub fn further_code(&mut self, home: &'a Path, shaping: &Shaping, holes: &[&'a str], is_whole: bool) -> String {
        let Some(source) = self.source(home) else { return String::new() };
        let mut known = FxHashMap::from_iter([(home, shaping.all().collect::<BTreeSet<_>>())]);
        for (path, values) in self.links.imported_constants(home, self.snapshot, holes) {
            let Some(other) = self.source(path) else { continue };
            known.entry(path).or_default().extend(values.iter().map(|&(_, at)| other.program.statement_at(at)));
        }
        // A program without a known prompt has the hash of its bytes.
        if shaping.holding.is_empty() && holes.is_empty() {
            known.insert(home, (0..source.program.count()).collect());
        }
        let (waiting, seen, visited, taken, guarded, strings) = Default::default();
        let mut trace = Trace { tracer: self, home, known, waiting, seen, visited, taken, guarded, strings };
        trace.start(&source.program, shaping, holes, is_whole);
        while let Some((path, name, depth, must_exist)) = trace.waiting.pop() {
            trace.look_up(path, &name, depth, must_exist);
        }
        trace.find_files();
        trace.code()
    }
}

struct Trace<'t, 'a> {
    tracer: &'t mut Tracer<'a>,
    home: &'a Path,
    /// The statements that are hashed already.
    known: FxHashMap<&'a Path, BTreeSet<usize>>,
    waiting: Vec<(&'a Path, String, Depth, bool)>,
    seen: FxHashSet<(&'a Path, String, Depth, bool)>,
    visited: FxHashSet<(&'a Path, usize, Depth)>,
    taken: BTreeMap<&'a Path, BTreeSet<usize>>,
    /// The statements that each condition decides on.
    guarded: FxHashMap<(&'a Path, usize), BTreeSet<usize>>,
    /// The strings that may name a file: where each stands, and whether the file may be one of data.
    strings: BTreeSet<(&'a Path, String, bool)>,
}

impl<'a> Trace<'_, 'a> {
    fn start(&mut self, program: &Program, shaping: &Shaping, holes: &[&str], is_whole: bool) {
        holes.iter().for_each(|hole| self.follow(self.home, &Code::of(hole), Depth::All));
        for at in shaping.all() {
            let name = program.name(at).unwrap_or_default();
            let is_own = shaping.holding.contains(&at) || shaping.names.contains(name);
            let builds_text = is_own && (hint(name) >= Hint::Weak || !program.code(at).bare.contains('('));
            self.take(self.home, program, at, if builds_text { Depth::All } else { Depth::Text });
        }
        if !is_whole {
            return;
        }
        for at in program.outermost() {
            let (hint, code) = (hint(program.name(at).unwrap_or_default()), program.code(at));
            if !code.is_block() && (hint > Hint::Weak || hint == Hint::Weak && code.has_text()) {
                self.take(self.home, program, at, Depth::All);
            }
        }
        for user in self.tracer.links.users_of(self.home, self.tracer.snapshot) {
            let Some(source) = self.tracer.source(user) else { continue };
            for at in shaping.names.iter().flat_map(|name| source.program.uses(name)) {
                self.take(user, &source.program, at, Depth::Caller);
            }
        }
    }

    fn want(&mut self, path: &'a Path, name: &str, depth: Depth, must_exist: bool) {
        let step = (path, name.to_owned(), depth, must_exist);
        if self.seen.insert(step.clone()) {
            self.waiting.push(step);
        }
    }

    /// The depth at which an import is followed into a file, if it is.
    fn across(&self, path: &Path, name: &str, depth: Depth) -> Option<Depth> {
        match depth {
            Depth::Caller => (path == self.home).then_some(Depth::Text),
            _ if depth == Depth::All || hint(name) > Hint::Weak => Some(Depth::All),
            _ => Some(Depth::Text),
        }
    }

    fn look_up(&mut self, path: &'a Path, name: &str, depth: Depth, must_exist: bool) {
        let Some(source) = self.tracer.source(path).filter(|_| name != WHOLE) else {
            return self.take_file(path, depth);
        };
        let Source { program, imports } = &*source;
        let definitions = program.definitions(name, path == self.home || depth == Depth::Caller);
        for &start in &definitions {
            let is_block = path != self.home && program.code(start).is_block();
            let depth = match depth {
                Depth::Text if is_block => continue,
                Depth::All if is_block => Depth::File,
                _ => depth,
            };
            program.with_body(start).for_each(|at| self.take(path, program, at, depth));
        }
        let bound = imports.by_name.get(name);
        for &(file, inner) in bound.into_iter().flatten() {
            match (inner, self.across(file, name, depth)) {
                (Some(inner), Some(depth)) => self.want(file, inner, depth, bound.is_some_and(|it| it.len() == 1)),
                (None, Some(depth)) if must_exist => self.take_file(file, depth),
                _ => {}
            }
        }
        if bound.is_some() {
            return;
        }
        for &file in &imports.wildcards {
            let Some(depth) = self.across(file, name, depth) else { continue };
            self.want(file, name, depth, false);
        }
        let is_lost = definitions.is_empty() && imports.wildcards.is_empty() && !self.known.contains_key(path);
        if must_exist && is_lost && !program.declares_type(name) {
            self.take_file(path, depth);
        }
    }

    fn take_file(&mut self, path: &'a Path, depth: Depth) {
        match self.tracer.source(path) {
            Some(source) if depth == Depth::All && self.visited.insert((path, usize::MAX, depth)) => {
                (0..source.program.count()).for_each(|at| self.take(path, &source.program, at, Depth::File));
            }
            None if depth == Depth::All || is_text(path) => drop(self.tracer.files.insert(path.to_owned())),
            _ => {}
        }
    }

    /// Takes in a statement, and the conditions under which it runs.
    fn take(&mut self, path: &'a Path, program: &Program, at: usize, depth: Depth) {
        if !self.take_alone(path, program, at, depth) || depth == Depth::Caller {
            return;
        }
        for guard in program.guards(at, depth != Depth::Text) {
            self.guarded.entry((path, guard)).or_default().insert(at);
            self.take_alone(
                path,
                program,
                guard,
                if path != self.home && depth == Depth::Text { Depth::File } else { depth },
            );
        }
    }

    /// Whether it counts, and was not taken before.
    fn take_alone(&mut self, path: &'a Path, program: &Program, at: usize, depth: Depth) -> bool {
        if program.is_inert(at) || !self.visited.insert((path, at, depth)) {
            return false;
        }
        let code = program.code(at);
        let is_near = depth == Depth::Text && path != self.home;
        // A map or a call with keywords holds settings or tools.
        if is_near && code.bare.contains('{') {
            return false;
        }
        self.follow(path, &code, depth);
        let counts = depth != Depth::Caller && (!is_near || code.has_text() && code.bare.matches('=').count() < 2);
        if counts {
            self.taken.entry(path).or_default().insert(at);
        }
        counts
    }

    fn follow(&mut self, path: &'a Path, code: &Code, depth: Depth) {
        let Some(source) = self.tracer.source(path) else { return };
        let names = code.names();
        // `self.rules` can be defined anywhere in the covered file.
        let is_home = path == self.home;
        for &(name, _) in names.iter().filter(|(_, owner)| owner.is_none() || is_home) {
            self.want(path, name, depth, false);
        }
        let owners: BTreeSet<&str> = names.iter().filter_map(|(_, owner)| *owner).collect();
        for &(name, owner) in &names {
            let modules = source.imports.by_name.get(owner.unwrap_or(name)).into_iter().flatten();
            for &(file, _) in modules.filter(|(_, inner)| inner.is_none()) {
                match self.across(file, name, depth) {
                    Some(depth) if owner.is_some() => self.want(file, name, depth, false),
                    Some(depth) if !owners.contains(name) => self.want(file, WHOLE, depth, true),
                    _ => {}
                }
            }
        }
        if depth != Depth::Caller && !writes(code) {
            let lists = names.iter().any(|(name, _)| LISTINGS.contains(name));
            let strings = code.strings.iter().copied().chain(lists.then_some("*"));
            self.strings.extend(strings.filter_map(as_pattern).map(|it| (path, it, depth != Depth::Text)));
        }
    }

    /// A computed name stands for the files in a folder, or with a stem, that the code names too.
    fn find_files(&mut self) {
        let (snapshot, written) = (self.tracer.snapshot, self.written());
        let named: FxHashSet<&str> = self.strings.iter().flat_map(|(_, it, _)| it.split('/')).collect();
        let is_named = |file: &&Path| {
            let parts = [file.file_stem(), file.parent().and_then(Path::file_name)];
            parts.into_iter().flatten().any(|part| part.to_str().is_some_and(|part| named.contains(part)))
        };
        let is_read = |pattern: &String| pattern == "*" || is_file_name(pattern) && !written.contains(pattern);
        for (owner, pattern, is_deep) in self.strings.iter().filter(|(_, it, _)| is_read(it)) {
            let (mut files, is_any) = (snapshot.files_like(pattern), pattern.starts_with('*'));
            let may_be_data = *is_deep && pattern != "*";
            files.retain(|it| is_text(it) || may_be_data && !Format::of_path(it).is_some_and(Format::is_source_code));
            if is_any && (!may_be_data || files.iter().any(|it| is_named(it) || !is_text(it))) {
                files.retain(is_named);
            } else {
                files = snapshot.meant_by(owner, pattern, files);
            }
            if files.len() > MAX_DATA_FILES {
                files.retain(|it| is_text(it));
            }
            self.tracer.files.extend(files.into_iter().map(Path::to_owned));
        }
    }

    /// The names of the files that the programs write, such as a cache. A run changes those, so they cannot count.
    fn written(&mut self) -> FxHashSet<String> {
        let owners: BTreeSet<&Path> = self.strings.iter().filter(|it| is_file_name(&it.1)).map(|it| it.0).collect();
        let mut written = FxHashSet::default();
        for source in owners.into_iter().filter_map(|path| self.tracer.source(path)) {
            let program = &source.program;
            let codes = WRITERS.iter().chain(&["open"]).flat_map(|word| program.uses(word)).map(|at| program.code(at));
            for code in codes.filter(writes) {
                // The path can be a constant.
                let is_open = |(name, _): &(&str, _)| *name == "open";
                let names = Some(code.names()).filter(|names| names.iter().any(is_open)).unwrap_or_default();
                let constants = names.into_iter().flat_map(|(name, _)| program.definitions(name, false));
                let strings = constants.flat_map(|at| program.code(at).strings).chain(code.strings.iter().copied());
                written.extend(strings.filter_map(as_pattern).filter(|it| !is_text(Path::new(it))));
            }
        }
        written
    }

    /// The same wherever the files lie.
    fn code(mut self) -> String {
        let mut codes = BTreeSet::new();
        for (path, taken) in std::mem::take(&mut self.taken) {
            let Some(source) = self.tracer.source(path) else { continue };
            let new = taken.into_iter().filter(|at| self.known.get(path).is_none_or(|known| !known.contains(at)));
            let written = |at| {
                let decided = self.guarded.get(&(path, at)).map_or(0, BTreeSet::len);
                format!("{}{decided}\n", source.program.code(at).plain)
            };
            codes.insert(new.map(written).collect::<String>());
        }
        codes.into_iter().collect()
    }
}

fn writes(code: &Code) -> bool {
    let opens_to_write = code.strings.iter().any(|mode| ["w", "a", "wb"].contains(mode));
    code.names().iter().any(|(name, _)| WRITERS.contains(name) || *name == "open" && opens_to_write)
}

fn is_text(path: &Path) -> bool {
    Format::of_path(path).is_some_and(|format| format.medium() == Medium::Text)
}

/// A string that may be a path or a part of one, with `*` for what is filled in.
fn as_pattern(string: &str) -> Option<String> {
    const MAX_PATH_BYTES: usize = 300;
    let string = Some(string).filter(|it| it.len() <= MAX_PATH_BYTES)?.replace("${", "{").replace("%s", "*");
    let pattern = string.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    let pattern = pattern.collect::<Vec<_>>().join("*");
    let is_ending = pattern.starts_with('.') && !pattern.contains('/');
    (!pattern.contains(char::is_whitespace) && pattern != "*" || string == "*")
        .then(|| if is_ending { format!("*{pattern}") } else { pattern })
}
