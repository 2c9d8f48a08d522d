//! Traces what a program's prompts are made of through conditions, imports and the files that it reads.
//!
//! It gives only what the shaping code and the imported constants leave out, so that the stored hash of a program with
//! nothing more stays as it is. The functions of other files and computed file names are left to `depends_on`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::evidence::program::{Code, Program, Shaping};
use crate::link::{Imports, Links};
use crate::prompt::formats::source::names::{Hint, hint};
use crate::prompt::{Format, Medium};
use crate::run::sent::SentFile;
use crate::snapshot::Snapshot;

/// How a name bears on the prompt.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    /// It goes into the text or decides it. Constants and the files that are read count.
    Inside,
    /// It stands near the prompt, as a client does. Of other files, plain text alone counts.
    Near,
    /// Another file sends it with the prompt. What the covered file holds of it counts.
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
        let mut trace = Trace { tracer: self, home, found: Found::default() };
        trace.start(&source.program, shaping, holes, is_whole);
        while let Some((path, name, reach)) = trace.found.waiting.pop() {
            trace.look_up(path, &name, reach);
        }
        trace.code(&known)
    }
}

struct Trace<'t, 'a> {
    tracer: &'t mut Tracer<'a>,
    home: &'a Path,
    found: Found<'a>,
}

#[derive(Default)]
struct Found<'a> {
    waiting: Vec<(&'a Path, String, Reach)>,
    seen: FxHashSet<(&'a Path, String, Reach)>,
    visited: FxHashSet<(&'a Path, usize, Reach)>,
    taken: BTreeMap<&'a Path, BTreeSet<usize>>,
    /// The statements that each condition decides on.
    guarded: FxHashMap<(&'a Path, usize), BTreeSet<usize>>,
    /// The classes of other files, and the names after a dot, which can be their fields.
    classes: FxHashSet<(&'a Path, usize)>,
    members: FxHashSet<String>,
}

impl<'a> Trace<'_, 'a> {
    fn start(&mut self, program: &Program, shaping: &Shaping, holes: &[&str], is_whole: bool) {
        holes.iter().for_each(|hole| self.follow(self.home, &Code::of(hole), Reach::Inside));
        let mut texts = BTreeSet::new();
        for at in shaping.all() {
            let name = program.name(at).unwrap_or_default();
            let is_own = shaping.holding.contains(&at) || shaping.names.contains(name);
            let builds_text = is_own && (hint(name) >= Hint::Weak || !program.code(at).calls());
            texts.extend(builds_text.then_some(name));
            self.take(self.home, program, at, if builds_text { Reach::Inside } else { Reach::Near });
        }
        for expression in shaping.all().flat_map(|at| program.expressions_with(at, &texts)) {
            self.follow(self.home, &Code::of(expression), Reach::Inside);
        }
        if !is_whole {
            return;
        }
        let is_prompt = |&at: &usize| program.name(at).map(hint) > Some(Hint::Weak) && program.code(at).may_be_text();
        program.outermost().filter(is_prompt).for_each(|at| self.take(self.home, program, at, Reach::Inside));
        for user in self.tracer.links.users_of(self.home, self.tracer.snapshot) {
            let Some(source) = self.tracer.source(user) else { continue };
            for at in shaping.names.iter().flat_map(|name| source.program.uses(name)) {
                self.take(user, &source.program, at, Reach::Caller);
            }
        }
    }

    fn want(&mut self, from: &Path, path: &'a Path, name: &str, reach: Reach) {
        let reach = match reach {
            _ if path == from => reach,
            Reach::Caller if path == self.home => Reach::Near,
            Reach::Caller => return,
            _ if hint(name) > Hint::Weak => Reach::Inside,
            _ => reach,
        };
        if self.found.seen.insert((path, name.to_owned(), reach)) {
            self.found.waiting.push((path, name.to_owned(), reach));
        }
    }

    fn look_up(&mut self, path: &'a Path, name: &str, reach: Reach) {
        let Some(source) = self.tracer.source(path) else {
            let is_text = Format::of_path(path).is_some_and(|format| format.medium() == Medium::Text);
            return self.tracer.files.extend((is_text || reach == Reach::Inside).then(|| path.to_owned()));
        };
        let (Source { program, imports }, is_other) = (&*source, path != self.home && reach != Reach::Caller);
        for start in program.definitions(name, !is_other) {
            if !is_other || !program.code(start).is_block() {
                program.with_body(start).for_each(|at| self.take(path, program, at, reach));
            } else if reach == Reach::Inside {
                self.found.classes.insert((path, start));
            }
        }
        match imports.by_name.get(name) {
            Some(bound) => bound.iter().for_each(|it| self.want(path, it.0, it.1.unwrap_or("default"), reach)),
            None => imports.wildcards.iter().for_each(|file| self.want(path, file, name, reach)),
        }
    }

    /// Takes in a statement, and the conditions under which it runs.
    fn take(&mut self, path: &'a Path, program: &Program, at: usize, reach: Reach) {
        if self.take_alone(path, program, at, reach) {
            for guard in program.guards(at, reach == Reach::Inside) {
                self.found.guarded.entry((path, guard)).or_default().insert(at);
                self.found.taken.entry(path).or_default().insert(guard);
                self.take_alone(path, program, guard, if path == self.home { reach } else { Reach::Inside });
            }
        }
    }

    /// Whether its conditions count too.
    fn take_alone(&mut self, path: &'a Path, program: &Program, at: usize, reach: Reach) -> bool {
        if program.is_inert(at) || !self.found.visited.insert((path, at, reach)) {
            return false;
        }
        let (code, is_home) = (program.code(at), path == self.home);
        let counts = match reach {
            Reach::Inside => is_home || !code.calls() || code.has_text() || !code.files_read().is_empty(),
            // A map or a call holds settings or tools.
            Reach::Near if !is_home && (code.calls() || code.bare.contains('{')) => return false,
            Reach::Near => is_home || code.has_text(),
            Reach::Caller => false,
        };
        self.follow(path, &code, reach);
        self.found.taken.entry(path).or_default().extend(counts.then_some(at));
        counts || reach == Reach::Inside
    }

    fn follow(&mut self, path: &'a Path, code: &Code, reach: Reach) {
        let (Some(source), snapshot) = (self.tracer.source(path), self.tracer.snapshot) else { return };
        for (name, owner) in code.names() {
            // `self.rules` can be defined anywhere in the covered file.
            if owner.is_none() || path == self.home {
                self.want(path, path, name, reach);
            }
            let modules = owner.and_then(|owner| source.imports.by_name.get(owner)).into_iter().flatten();
            modules.filter(|(_, inner)| inner.is_none()).for_each(|(file, _)| self.want(path, file, name, reach));
            self.found.members.extend((owner.is_some() && reach == Reach::Inside).then(|| name.to_owned()));
        }
        for names in code.files_read().into_iter().filter(|_| reach == Reach::Inside) {
            let mut meant = names.iter().map(|name| snapshot.meant_by(path, name, snapshot.files_like(name)));
            self.tracer.files.extend(meant.find(|it| !it.is_empty()).into_iter().flatten().map(Path::to_owned));
        }
    }

    /// Without the statements that are hashed already, and the same wherever the files lie.
    fn code(self, known: &FxHashMap<&Path, BTreeSet<usize>>) -> String {
        let (Found { mut taken, guarded, classes, members, .. }, mut codes) = (self.found, BTreeSet::new());
        for (path, class) in classes {
            let Some(source) = self.tracer.source(path) else { continue };
            let is_named = |&at: &usize| source.program.name(at).is_some_and(|name| members.contains(name));
            taken.entry(path).or_default().extend(source.program.text_fields(class).filter(is_named));
        }
        for (path, taken) in taken {
            let Some(source) = self.tracer.source(path) else { continue };
            let new = taken.into_iter().filter(|at| known.get(path).is_none_or(|known| !known.contains(at)));
            let decided = |at| guarded.get(&(path, at)).map_or(0, BTreeSet::len);
            codes.insert(
                new.map(|at| format!("{}{}\n", source.program.code(at).plain, decided(at))).collect::<String>(),
            );
        }
        codes.into_iter().collect()
    }
}
