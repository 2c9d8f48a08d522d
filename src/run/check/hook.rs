//! What a commit hook checks beside the files that it is given.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Checker, Target};
use crate::error::Result;
use crate::git::Repository;
use crate::lint::change::Reach;
use crate::lint::{FileReport, Finding};

impl Checker<'_> {
    /// The other prompt files that an edit of these harms, such as one whose variable the code no longer supplies.
    /// One that is no worse than at the last commit is left out, so that its old faults block nobody.
    pub fn harmed_by(&self, edited: &[PathBuf]) -> Result<Vec<FileReport>> {
        let edited: Vec<PathBuf> = edited.iter().map(|path| self.snapshot.key(path)).collect();
        let is_edited: FxHashSet<&Path> = edited.iter().map(PathBuf::as_path).collect();
        let mut others = self.targets(&[])?;
        others.retain(|target| !is_edited.contains(&*target.path));
        let touched = self.touched_by(&edited, true, &others);
        others.retain(|target| touched.contains_key(&target.path));

        let points_at_edit = |finding: &Finding| {
            finding
                .elsewhere
                .iter()
                .filter_map(|place| place.path.as_ref())
                .any(|path| is_edited.contains(Path::new(path)))
        };
        let is_plainly_touched = |file: &FileReport| {
            let path = Path::new(&file.path);
            is_edited.contains(path) || touched.get(path) == Some(&Reach::Whole) || file.findings().any(points_at_edit)
        };
        let (mut harmed, mut rest): (Vec<_>, Vec<_>) =
            self.check(&others)?.files.into_iter().partition(is_plainly_touched);
        rest.retain(|file| file.findings().next().is_some());
        if let Some(earlier) = (!rest.is_empty()).then(|| self.at_last_commit()).flatten() {
            harmed.extend(rest.into_iter().filter(|file| {
                let target = Target { path: file.path.clone().into(), named: false };
                let Ok(bytes) = self.snapshot.bytes(&target.path) else { return false };
                let before = earlier.check_bytes(&target, &bytes);
                file.findings().any(|now| !before.findings().any(|then| then.fingerprint == now.fingerprint))
            }));
        }
        Ok(harmed)
    }

    fn at_last_commit(&self) -> Option<Self> {
        let repository = Repository::around(&self.project.working_directory)?;
        let changes = repository.changes_since(&repository.resolve("HEAD").ok()??).ok()?;
        let snapshot = self.snapshot.before(&changes, &repository.blobs().ok()?.into());
        let changed: Vec<PathBuf> = changes.iter().map(|(path, _)| self.snapshot.key(path)).collect();
        Some(Self::new(self.project, self.flags.clone()).ok()?.on(self.facts_before(snapshot, &changed)))
    }
}
