//! The history of a suite: a file for each recorded run, so that two branches' records merge without a conflict.

mod grades;
mod record;
mod review;
mod stand_in;
mod stored;

pub use record::{File, People, Record, VERSION, thresholds};
pub use review::{Review, Reviewed, Verdict};
use rustc_hash::FxHashSet;
use serde::Deserialize;
pub use stored::store;

use crate::error::Error;
use crate::evals::Run;
use crate::gate::{Suite, listed};
use crate::messages::Message;
use crate::order::Order;
use crate::{message, text};

/// The largest file of a history that is read.
pub const MAX_BYTES: u64 = 512 << 20;
const CONFLICT_MARKS: [&[u8]; 4] = [b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>"];

#[derive(Debug, Clone, Default)]
pub struct History {
    /// Its folder, from the working directory.
    pub path: String,
    /// Oldest first.
    pub records: Vec<Record>,
    /// What cannot be read.
    pub damage: Vec<Error>,
    /// The first place with the mark of a merge conflict. Both sides of it are read.
    conflict: Option<String>,
}

impl History {
    pub fn new(path: String) -> Self {
        Self { path, ..Self::default() }
    }

    /// Takes one suite's records from a file.
    pub fn add_file(&mut self, suite: &str, path: &str, content: &[u8]) {
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        // A formatter may spread a record's own file over many lines.
        let is_one_record = path.ends_with(".json");
        let texts = content.splitn(if is_one_record { 1 } else { usize::MAX }, |&byte| byte == b'\n');
        for (line, text) in (1..).zip(texts.map(<[u8]>::trim_ascii)) {
            if !is_one_record && CONFLICT_MARKS.iter().any(|mark| text.starts_with(mark)) {
                self.conflict.get_or_insert_with(|| format!("{path}:{line}"));
            } else if is_one_record || !text.is_empty() {
                match read_record(text) {
                    Ok(record) if record.suite != suite => {}
                    Ok(record) => self.records.push(Record { place: (path.to_owned(), line), ..record }),
                    Err(error) => self.damage.push(error.in_file(path).at_line(line)),
                }
            }
        }
    }

    /// Adds the records of the base branch, which a change can neither delete nor rewrite.
    pub fn resting_on(mut self, base: Self) -> Self {
        self.records.splice(..0, base.records.into_iter().map(|record| Record { on_base: true, ..record }));
        self.sorted()
    }

    /// A merge can repeat records, and put them out of order.
    pub fn sorted(mut self) -> Self {
        let mut seen = FxHashSet::default();
        self.records.retain(|record| seen.insert((record.recorded_at, record.hashes().join(""))));
        self.records.order_by_key(|record| (record.date, record.recorded_at));
        self
    }

    /// How many of its records a later version of the history lacks, or has rewritten.
    pub fn lost_in(&self, later: &Self) -> usize {
        let as_stored = |record| serde_json::to_string(record).unwrap_or_default();
        let kept: FxHashSet<String> = later.records.iter().map(as_stored).collect();
        self.records.iter().filter(|record| !kept.contains(&as_stored(record))).count()
    }

    /// The latest record of just these files.
    pub fn latest_of(&self, runs: &[Run]) -> Option<&Record> {
        self.records.iter().rfind(|record| record.is_of(runs))
    }

    /// The latest record of another run that passed. A change cannot bring its own, where the base branch has one.
    ///
    /// One that was judged under looser flags than today's may have failed without them, and so comes last.
    pub fn latest_passing(&self, runs: &[Run], suite: &Suite) -> Option<&Record> {
        let now = thresholds(suite);
        let passing = self.records.iter().filter(|record| record.passed && !record.is_of(runs));
        passing.max_by_key(|record| (record.on_base, !record.loosened_by_flags || record.thresholds == now))
    }

    /// A release's name stays with the first run that was given it, on the base branch if there.
    pub fn pinned(&self, release: &str) -> Result<&Record, Error> {
        let named = self.records.iter().filter(|record| record.release.as_deref() == Some(release));
        named.min_by_key(|record| (!record.on_base, record.recorded_at)).ok_or_else(|| {
            let known = listed(self.records.iter().rev().filter_map(|record| record.release.as_ref()), 10);
            let cause = text!("baseline-unknown-release", release, known);
            Error::new(cause, text!("baseline-unknown-release-help")).in_file(&self.path)
        })
    }

    /// The record that says what a file was made from: its run's first.
    ///
    /// A tool can write the same bytes in two runs. So where `promptflow run` saw that happen for what `is_current`,
    /// that record counts.
    pub fn record_of(&self, run: &Run, is_current: Option<&dyn Fn(&Record) -> bool>) -> Option<&Record> {
        let holding = || self.records.iter().filter(|record| record.holds(run));
        let is_seen =
            |record: &&Record| record.witnessed && record.has_bytes_of(run) && is_current.is_none_or(|it| it(record));
        holding().rfind(is_seen).or_else(|| holding().min_by_key(|record| (!record.on_base, record.recorded_at)))
    }

    /// The first record of each different run, oldest first, with its last.
    pub fn runs(&self) -> Vec<(&Record, &Record)> {
        let mut runs = indexmap::IndexMap::new();
        for record in &self.records {
            runs.entry(record.hashes()).or_insert((record, record)).1 = record;
        }
        runs.into_values().collect()
    }

    /// The records that say what the safety cases are: the latest, whatever its verdict, and those before it back to
    /// one that passed, and so had answered for all before it. A change cannot end that search with a record of its own.
    pub fn precedents(&self) -> Vec<&Record> {
        let mut latest: Vec<&Record> = self.records.iter().collect();
        latest.order_by_key(|record| std::cmp::Reverse(record.recorded_at));
        let chain = |on_base: bool| {
            let records: Vec<&Record> = latest.iter().copied().filter(|record| record.on_base == on_base).collect();
            let end = records.iter().position(|record| record.passed).map_or(records.len(), |at| at + 1);
            records.into_iter().take(end)
        };
        chain(true).chain(chain(false)).collect()
    }

    /// What differs between a record and the history before it.
    pub fn differences(&self, record: &Record) -> Vec<Message> {
        let is_earlier = |other: &&Record| (other.date, other.recorded_at) < (record.date, record.recorded_at);
        let earlier = || self.records.iter().take_while(is_earlier);
        let first = earlier().find(|old| !record.witnessed && old.hashes() == record.hashes());
        match (first, earlier().last()) {
            (Some(first), _) => vec![message!("evidence-differs-repeat", first = first.title())],
            (None, Some(last)) => record.differences_from(last),
            (None, None) => vec![message!("evidence-differs-first")],
        }
    }

    pub fn conflict_note(&self) -> Option<String> {
        let place = self.conflict.as_ref()?;
        Some(text!("evidence-conflict", place))
    }
}

fn read_record(text: &[u8]) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let is_known = |version: u32| (1..=VERSION).contains(&version);
    let fault = match serde_json::from_slice::<Record>(text) {
        Ok(record) if is_known(record.version) => return Ok(record),
        read => read.err(),
    };
    Err(match (serde_json::from_slice(text), fault) {
        (Ok(Versioned { version }), _) if !is_known(version) => {
            Error::new(message!("evidence-record-version", version), message!("evidence-record-version-help"))
        }
        (_, Some(fault)) if fault.is_eof() => damaged(message!("evidence-record-cut")),
        _ => damaged(message!("evidence-record-garbled")),
    })
}

fn damaged(how: Message) -> Error {
    Error::new(message!("evidence-record-damaged", how), message!("evidence-record-damaged-help"))
}
