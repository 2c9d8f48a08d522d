//! Adds a record to the history, safely under a crash or a second writer.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::Draft;
use crate::disk;
use crate::error::{Error, Result};
use crate::evidence::history::{History, MAX_BYTES, Review, Reviewed};
use crate::run::gate::history_bytes;

impl Draft {
    /// Every byte that the file has is kept, whatever it is.
    pub fn append(self) -> Result<Review> {
        let Self { mut record, file } = self;
        let path = disk::slashed(&file);
        let failed =
            |cause: String, help: &str| Error::new(cause, format!("Nothing was recorded. {help}")).in_file(&path);
        let _lock = lock(&file)
            .map_err(|error| failed(format!("cannot be written: {error}"), "Check its folder's permissions."))?;

        let mut content = history_bytes(&file)?;
        let history = History::parse(&path, &content, &record.suite);
        let is_taken = |release| {
            history.records.iter().find(|old| old.release.as_ref() == Some(release) && old.hashes() != record.hashes())
        };
        if let Some(old) = record.release.as_ref().and_then(is_taken) {
            return Err(failed(format!("{} already has that release name", old.title()), "Give this run another."));
        }
        record.recorded_at = jiff::Timestamp::now();
        let first = history.records.iter().find(|old| old.hashes() == record.hashes());
        record.differs = match (first, history.records.last()) {
            (Some(first), _) => vec![format!("these are the results of {}, which stands", first.title())],
            (None, Some(last)) => record.differences_from(last),
            (None, None) => vec!["the first record".to_owned()],
        };

        if content.last().is_some_and(|&byte| byte != b'\n') {
            content.push(b'\n');
        }
        serde_json::to_writer(&mut content, &record).map_err(|error| failed(error.to_string(), ""))?;
        content.push(b'\n');
        if content.len() as u64 > MAX_BYTES {
            return Err(failed("the history is full".to_owned(), "Move its oldest lines to another file."));
        }
        disk::write_atomically(&file, &content)?;
        Ok(Review {
            suite: record.suite.clone(),
            notes: history.conflict_note().into_iter().collect(),
            runs: vec![Reviewed::of(&record)],
            file: path,
        })
    }
}

/// The history itself is replaced on each write, so its folder is locked. Windows cannot lock a folder.
fn lock(file: &Path) -> io::Result<File> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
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
