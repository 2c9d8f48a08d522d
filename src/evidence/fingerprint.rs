//! What a run was made from, as hashes. Histories store them, so they must not change between releases.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use crate::evals::content_hash;
use crate::evals::roster::SetupPart;

/// Stands for the hash of a file that had already changed when the run was recorded.
pub const EARLIER: &str = "an earlier version";

/// A hash for each path, from the config's folder. One prompt of a file is `PATH#NAME`.
pub type Hashes = BTreeMap<String, String>;

/// The paths that differ, of each kind.
pub type Changed = Sources<Vec<String>>;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fingerprint {
    /// Of the prompts as they are sent and the cases as they are asked, so that a comment changes nothing.
    pub sent: Sources,
    /// Of the files' bytes, which is all that a record of version 1 has.
    pub files: Sources,
    /// Of each thing that the case files say besides their cases, such as a provider of promptfoo's.
    pub setup: Vec<u32>,
    /// Those things.
    pub setup_parts: Vec<SetupPart>,
    /// The suite's patterns.
    pub covers: Sources<Vec<String>>,
    /// Of the outputs that the case files hold. They are what is graded, and no part of what is sent.
    pub saved_outputs: Option<String>,
}

/// The fingerprint of an earlier run, as far as it is known. A record of version 1 has only `files`.
#[derive(Clone, Copy)]
pub struct Basis<'a> {
    pub files: &'a Sources,
    pub sent: Option<&'a Sources>,
    pub setup: &'a [u32],
    pub covers: Option<&'a Sources<Vec<String>>>,
}

impl Fingerprint {
    pub fn basis(&self) -> Basis<'_> {
        Basis { files: &self.files, sent: Some(&self.sent), setup: &self.setup, covers: Some(&self.covers) }
    }
}

impl<'a> Basis<'a> {
    /// Its hashes, and those of the same kind in today's fingerprint.
    pub fn comparable(self, now: &'a Fingerprint) -> (&'a Sources, &'a Sources) {
        self.sent.map_or((self.files, &now.files), |sent| (sent, &now.sent))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources<T = Hashes> {
    pub prompts: T,
    pub reference_data: T,
    pub cases: T,
    pub depends_on: T,
}

impl<T> Sources<T> {
    /// Each kind, with its key in the config.
    pub fn kinds(&self) -> [(&'static str, &T); 4] {
        let Self { prompts, reference_data, cases, depends_on } = self;
        [("prompts", prompts), ("reference_data", reference_data), ("cases", cases), ("depends_on", depends_on)]
    }

    pub fn zip<'a, U, V>(&'a self, other: &'a Sources<U>, mut join: impl FnMut(&'a T, &'a U) -> V) -> Sources<V> {
        Sources {
            prompts: join(&self.prompts, &other.prompts),
            reference_data: join(&self.reference_data, &other.reference_data),
            cases: join(&self.cases, &other.cases),
            depends_on: join(&self.depends_on, &other.depends_on),
        }
    }

    pub fn map<V>(&self, mut map: impl FnMut(&T) -> V) -> Sources<V> {
        self.zip(self, |one, _| map(one))
    }
}

impl Changed {
    /// The paths whose change makes results stale at once. Reference data has a deadline.
    pub fn decisive(&self) -> impl Iterator<Item = &String> {
        self.prompts.iter().chain(&self.cases).chain(&self.depends_on)
    }

    pub fn is_decisive(&self) -> bool {
        self.decisive().next().is_some()
    }
}

/// The paths that were edited, added or deleted. A file that only moved has not changed.
pub fn changed(then: &Hashes, now: &Hashes) -> Vec<String> {
    let only_in = |one: &Hashes, other: &Hashes| -> BTreeSet<String> {
        one.iter().filter(|(path, _)| !other.contains_key(*path)).map(|(_, hash)| hash.clone()).collect()
    };
    let moved = &only_in(then, now) & &only_in(now, then);
    let differs = |path: &&String| match (then.get(*path), now.get(*path)) {
        (Some(then), Some(now)) => then != now,
        (then, now) => then.or(now).is_some_and(|hash| !moved.contains(hash)),
    };
    then.keys().chain(now.keys()).filter(differs).cloned().collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn hash(content: impl BufRead) -> io::Result<String> {
    content_hash(content).map(hex)
}

pub fn hex(hash: u128) -> String {
    format!("{hash:032x}")
}
