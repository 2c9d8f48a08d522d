//! What each name that a program imports stands for.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::files::{FileId, Project, join};
use super::{Links, imports};
use crate::prompt::formats::source::syntax::{Import, Imported, Language, Node, Program, Shape};
use crate::snapshot::Snapshot;
use crate::text::Span;

#[derive(Default)]
pub struct Imports<'a> {
    /// In any scope.
    pub by_name: FxHashMap<&'a str, Vec<Bound<'a>>>,
    /// The files of `from x import *` and `export * from "x"`.
    pub wildcards: Vec<&'a Path>,
}

/// A file, and the name in it. Without a name, it is the file itself.
pub type Bound<'a> = (&'a Path, Option<&'a str>);

impl Links {
    /// A program's text, comments and imports. `None` for any other file, and for one that does not parse.
    pub fn program<'a>(&'a self, path: &Path, snapshot: &'a Snapshot) -> Option<(&'a str, &'a [Span], Imports<'a>)> {
        let (project, id) = (Project { files: &self.files, snapshot }, self.id_of(snapshot, path)?);
        let (program, mut found) = (&*project.module(id)?.program, Imports::default());
        for statement in program.statements.iter().filter(|it| !it.name.is_empty()) {
            if let Some(import) = import_in(&statement.value, program) {
                let bound = bound_by(project, id, program, &import);
                found.by_name.entry(program.at(statement.name)).or_default().extend(bound);
            }
        }
        let wildcards = program.wildcards.iter().flat_map(|import| bound_by(project, id, program, import));
        found.wildcards = wildcards.map(|(file, _)| file).collect();
        Some((&program.text, &program.comments, found))
    }

    /// The other programs that fill or send a file's prompts.
    pub fn users_of(&self, path: &Path, snapshot: &Snapshot) -> Vec<&Path> {
        let Some(id) = self.id_of(snapshot, path) else { return Vec::new() };
        self.index.users_of(id).filter(|&user| user != id).map(|user| self.files.all[user].path()).collect()
    }
}

/// An import, a `require`, or a member of what that gives.
fn import_in(value: &Node, program: &Program) -> Option<Import> {
    let (value, part) = match &value.shape {
        Shape::Import(import) => return Some(**import),
        Shape::Member(owner, name) => (&**owner, Imported::Name(*name)),
        _ => (value, Imported::Module),
    };
    let Shape::Call(call) = &value.shape else { return None };
    let argument = call.arguments.first().filter(|_| program.at(call.name) == "require")?;
    let module = argument.descendants().find(|it| matches!(it.shape, Shape::Literal(_)))?.span;
    Some(Import { module, dots: 0, part })
}

/// In Python, `from a import b` can name a member of `a` or a module below it.
pub(super) fn bound_by<'a>(
    project: Project<'a>,
    from: FileId,
    program: &'a Program,
    import: &Import,
) -> Vec<Bound<'a>> {
    let name = match import.part {
        Imported::Module => None,
        Imported::Default => Some("default"),
        Imported::Name(name) => Some(program.at(name)),
    };
    let (specifier, mut files) = (program.at(import.module), Vec::new());
    if program.language == Language::Python {
        let package = |specifier| imports::python(project.files, from, import.dots, specifier);
        let own = package(specifier);
        let below = match name {
            Some(name) => own.as_ref().map(|own| join(own, name)),
            // `import a.b` binds `a`.
            None => {
                let rest = program.text.get(import.module.start..).filter(|_| !specifier.is_empty());
                let dotted = rest.and_then(|it| it.split(|c: char| c.is_whitespace() || ",;#".contains(c)).next());
                dotted.filter(|it| *it != specifier).and_then(package)
            }
        };
        let file = |(module, name): (Option<String>, _)| Some((imports::python_file(project.files, &module?)?, name));
        files.extend([(below, None), (own, name)].into_iter().filter_map(file));
    } else {
        files.extend(imports::script(project, from, specifier, &mut Vec::new()).map(|file| (file, name)));
    }
    files.into_iter().map(|(file, name)| (project.file(file).path(), name)).collect()
}
