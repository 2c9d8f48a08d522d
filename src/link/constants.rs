//! The constants of other files that a program puts into its prompts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Links;
use super::bound::bound_by;
use super::files::{FileId, Project};
use super::module::Home;
use crate::prompt::formats::source::syntax::{Imported, MODULE, Shape};
use crate::snapshot::Snapshot;

/// So that a constant built from very many others costs bounded work.
const MAX_NAMES: usize = 10_000;

impl Links {
    /// For each other file, the code of the values that these expressions of a program draw on at any depth, and
    /// where each starts.
    /// It goes by names, and so errs on the side of too much.
    pub fn imported_constants<'a>(
        &'a self,
        path: &Path,
        snapshot: &'a Snapshot,
        expressions: &[&'a str],
    ) -> BTreeMap<&'a Path, BTreeSet<(&'a str, usize)>> {
        let (project, mut found) = (Project { files: &self.files, snapshot }, BTreeMap::<_, BTreeSet<_>>::new());
        let Some(start) = self.id_of(snapshot, path) else { return found };
        let mut waiting: Vec<(FileId, &str)> = expressions.iter().map(|expression| (start, *expression)).collect();
        let mut seen = BTreeSet::new();
        while let Some((file, code)) = waiting.pop().filter(|_| seen.len() < MAX_NAMES) {
            let Some(module) = project.module(file).filter(|_| seen.insert((file, code))) else { continue };
            let (program, home) = (&*module.program, Home::Scope(MODULE));
            let names = code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty());
            let statements =
                names.flat_map(|name| module.bindings(home, name).iter().chain(module.changes(home, name)));
            for value in statements.map(|&index| &module.statement(index).value) {
                match &value.shape {
                    Shape::Function(_) | Shape::Class(_) => {}
                    Shape::Import(import) => {
                        let bound = bound_by(project, file, program, import);
                        for source in bound.into_iter().filter_map(|(path, _)| self.id_of(snapshot, path)) {
                            // A module's members are named by the code that uses it.
                            waiting.push((source, code));
                            if let Imported::Name(name) = import.part {
                                waiting.push((source, program.at(name)));
                            }
                        }
                    }
                    _ => {
                        waiting.push((file, program.at(value.span)));
                        if file != start {
                            found
                                .entry(project.file(file).path())
                                .or_default()
                                .insert((program.at(value.span), value.span.start));
                        }
                    }
                }
            }
        }
        found
    }
}
