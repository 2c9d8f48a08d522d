//! What a run was made from, as hashes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};

use crate::evals::content_hash;

/// Stands for the hash of a file that had already changed when the run was recorded.
pub const EARLIER: &str = "an earlier version";

/// A hash for each path, from the config's folder.
pub type Hashes = BTreeMap<String, String>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources<T = Hashes> {
    pub prompts: T,
    pub reference_data: T,
    pub cases: T,
    pub depends_on: T,
}

/// The paths that differ, of each kind.
pub type Changed = Sources<Vec<String>>;

impl<T> Sources<T> {
    /// Each kind, with what messages call it.
    pub fn kinds(&self) -> [(&'static str, &T); 4] {
        let Self { prompts, reference_data, cases, depends_on } = self;
        [("prompts", prompts), ("reference data", reference_data), ("cases", cases), ("dependencies", depends_on)]
    }

    pub fn zip<U, V>(&self, other: &Sources<U>, mut join: impl FnMut(&T, &U) -> V) -> Sources<V> {
        Sources {
            prompts: join(&self.prompts, &other.prompts),
            reference_data: join(&self.reference_data, &other.reference_data),
            cases: join(&self.cases, &other.cases),
            depends_on: join(&self.depends_on, &other.depends_on),
        }
    }

    pub fn try_map<V, E>(&self, mut map: impl FnMut(&T) -> Result<V, E>) -> Result<Sources<V>, E> {
        Ok(Sources {
            prompts: map(&self.prompts)?,
            reference_data: map(&self.reference_data)?,
            cases: map(&self.cases)?,
            depends_on: map(&self.depends_on)?,
        })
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
