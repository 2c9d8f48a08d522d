//! Finds grades that were given to other outputs than today's.

use super::{History, Record};
use crate::error::Error;
use crate::evals::{Run, sheet};
use crate::evidence::fingerprint::hex;
use crate::gate::Check;
use crate::text;

impl History {
    /// Fails where the case files have had new outputs since these very results were recorded.
    pub fn check_saved_outputs(&self, runs: &[Run], saved: Option<&String>) -> Option<Check> {
        let records = || self.records.iter().filter(|record| record.is_of(runs) && !record.failed("stale"));
        // A tool can write the same bytes in two runs.
        let record = records().rfind(|record| record.witnessed).or_else(|| records().next())?;
        (record.saved_outputs.as_ref()? != saved?).then(|| {
            let message = text!("grade-new-outputs", record = record.title());
            Check::failed("stale", message, text!("grade-new-outputs-help")).on_files()
        })
    }

    /// A grader's sheet that quotes no outputs is of those that it was first recorded with.
    pub fn old_grades(&self, runs: &[Run]) -> Option<Error> {
        let now = Vec::from_iter(runs.iter().filter_map(|run| run.outputs.map(hex)));
        let had_other_outputs =
            |record: &&Record| record.files.iter().flat_map(|file| &file.run.outputs).any(|then| !now.contains(then));
        let mut sheets = runs.iter().filter(|run| run.tool == sheet::TOOL && run.outputs.is_none() && !now.is_empty());
        sheets.find_map(|run| {
            let record = self.record_of(run, None).filter(|it| it.has_bytes_of(run)).filter(had_other_outputs)?;
            let cause = text!("grade-old-grades", file = run.path, record = record.title());
            Some(Error::new(cause, text!("grade-old-grades-help")))
        })
    }
}
