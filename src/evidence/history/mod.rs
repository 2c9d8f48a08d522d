//! The history of a suite: one line of JSON for each recorded run, so that damage to one leaves the others whole.

mod record;
mod review;
mod stored;

pub use record::{File, People, Record, VERSION};
pub use review::{Review, Reviewed, Verdict};
use rustc_hash::FxHashSet;
use serde::Deserialize;
pub use stored::store;

use crate::error::Error;
use crate::evals::Run;

/// The largest history that is read.
pub const MAX_BYTES: u64 = 512 << 20;
const CONFLICT_MARKS: [&[u8]; 4] = [b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>"];

#[derive(Debug, Default)]
pub struct History {
    /// From the working directory.
    pub path: String,
    /// Oldest first.
    pub records: Vec<Record>,
    /// The lines that cannot be read.
    pub damage: Vec<Error>,
    /// The first line with the mark of a merge conflict. Both sides of it are read.
    pub conflict: Option<usize>,
}

impl History {
    /// Keeps the records of one suite.
    pub fn parse(path: &str, content: &[u8], suite: &str) -> Self {
        let mut history = Self { path: path.to_owned(), ..Self::default() };
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        for (line, text) in (1..).zip(content.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii)) {
            if CONFLICT_MARKS.iter().any(|mark| text.starts_with(mark)) {
                history.conflict.get_or_insert(line);
            } else if !text.is_empty() {
                match read_line(text) {
                    Ok(record) if record.suite != suite => {}
                    Ok(record) => history.records.push(Record { line, ..record }),
                    Err(error) => history.damage.push(error.in_file(path).at_line(line)),
                }
            }
        }
        history.tidy();
        history
    }

    /// Adds the records of the base branch, which a change can neither delete nor rewrite.
    pub fn rest_on(&mut self, base: Self) {
        let own = std::mem::take(&mut self.records);
        self.records = base.records.into_iter().map(|record| Record { on_base: true, ..record }).chain(own).collect();
        self.tidy();
    }

    /// A merge can repeat records, and put them out of order.
    fn tidy(&mut self) {
        let mut seen = FxHashSet::default();
        self.records.retain(|record| seen.insert((record.recorded_at, record.hashes().join(""))));
        self.records.sort_by_key(|record| (record.date, record.recorded_at));
    }

    /// The record that says what a file was made from: its first.
    pub fn first_record_of(&self, run: &Run) -> Option<&Record> {
        let holding = self.records.iter().filter(|record| record.holds(run));
        holding.min_by_key(|record| (!record.on_base, record.recorded_at))
    }

    /// The first record of each different run, oldest first, with its last.
    pub fn runs(&self) -> Vec<(&Record, &Record)> {
        let mut runs = indexmap::IndexMap::new();
        for record in &self.records {
            runs.entry(record.hashes()).or_insert((record, record)).1 = record;
        }
        runs.into_values().collect()
    }

    pub fn conflict_note(&self) -> Option<String> {
        let line = self.conflict?;
        Some(format!(
            "{}:{line}: a merge conflict. Both sides were read: delete the marker lines, and keep the rest",
            self.path
        ))
    }
}

fn read_line(text: &[u8]) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let fault = match serde_json::from_slice::<Record>(text) {
        Ok(record) if record.version == VERSION => return Ok(record),
        read => read.err(),
    };
    Err(match (serde_json::from_slice(text), fault) {
        (Ok(Versioned { version }), _) if version != VERSION => {
            Error::new(format!("this record has version {version}, which is not known"), "Upgrade promptflow.")
        }
        (_, Some(fault)) if fault.is_eof() => damaged("it is cut short"),
        _ => damaged("it is not one whole record"),
    })
}

fn damaged(how: &str) -> Error {
    let help = "Restore the line from version control, or delete it. The other records are whole.";
    Error::new(format!("this line of the history is damaged: {how}"), help)
}
