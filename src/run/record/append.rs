//! Adds a record to the history, as a file of its own.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::Draft;
use crate::config::Project;
use crate::disk;
use crate::error::{Error, Result};
use crate::evidence::history::{MAX_BYTES, Review, Reviewed};
use crate::messages::{Language, Message};
use crate::run::gate::HistoryPaths;
use crate::{message, text};

impl Draft {
    pub fn append(self, project: &Project) -> Result<Review> {
        let Self { mut record, suite } = self;
        let paths = HistoryPaths::of(project, &record.suite, &suite);
        let folder = disk::slashed(&paths.folder);
        let failed =
            |cause: String, help: Message| Error::new(cause, text!("run-nothing-recorded", help)).in_file(&folder);
        let unwritable = |error: String| failed(text!("run-history-unwritable", error), message!("run-folder-help"));
        // The name would show in the folder's, and a record whose name is masked belongs to no suite.
        if crate::sensitive::mask(&record.suite) != record.suite {
            return Err(failed(text!("run-secret-name"), message!("run-secret-name-help")));
        }
        // Two writers must not both take one release name.
        let _lock = lock(&paths.folder).map_err(|error| unwritable(error.to_string()))?;

        let history = paths.read()?;
        let is_taken = |release| {
            history.records.iter().find(|old| old.release.as_ref() == Some(release) && old.hashes() != record.hashes())
        };
        if let Some(old) = record.release.as_ref().and_then(is_taken) {
            let cause = text!("run-release-taken", record = old.title());
            return Err(failed(cause, message!("run-release-taken-help")));
        }
        record.recorded_at = jiff::Timestamp::now();
        let differs = history.differences(&record);
        record.differs = differs.iter().map(|difference| difference.in_language(Language::En)).collect();

        let line = serde_json::to_string(&record).map_err(|error| unwritable(error.to_string()))? + "\n";
        let content = crate::sensitive::mask_document(&line);
        if content.len() as u64 > MAX_BYTES {
            let cause = text!("run-record-too-large", limit = MAX_BYTES);
            return Err(failed(cause, message!("run-record-too-large-help")));
        }
        let hash = crate::evals::case_id(&format!("{}{}", record.recorded_at, record.hashes().concat())) as u32;
        let file = paths.folder.join(format!("{}-{hash:08x}.json", record.recorded_at.strftime("%FT%H%M%SZ")));
        disk::write_atomically(&file, content.as_bytes())?;
        Ok(Review {
            suite: record.suite.clone(),
            notes: history.conflict_note().into_iter().collect(),
            runs: vec![Reviewed::of(&record, &differs)],
            file: disk::slashed(&file),
        })
    }
}

/// Windows cannot lock a folder.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = match cfg!(windows) {
        true => File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(std::env::temp_dir().join("promptflow-history.lock"))?,
        false => File::open(folder)?,
    };
    lock.lock().map(|()| lock)
}
