//! Finds a trial's safety mark and its segments, reading each different tag once.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::segments::Segments;
use super::tags::{Tag, folded, name_fits};
use crate::evals::Trial;
use crate::gate::{Case, Suite};

/// How many tags are remembered, and how long each may be. The rest are read each time.
const REMEMBERED_TAGS: usize = 4096;
const REMEMBERED_BYTES: usize = 256;

#[derive(Clone, Default)]
pub struct Meaning {
    pub is_safety: bool,
    pub segments: SmallVec<[u32; 4]>,
}

pub struct Marker<'a> {
    suite: &'a Suite,
    pub segments: Segments<'a>,
    /// The suite's safety tags, folded.
    safety_tags: Vec<String>,
    /// Whether each of the suite's safety selectors has matched.
    matched: IndexMap<&'a str, bool>,
    remembered: FxHashMap<(String, String), Meaning>,
}

impl<'a> Marker<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let safety = &suite.safety;
        Self {
            suite,
            segments: Segments::new(suite),
            safety_tags: safety.tags.iter().map(|tag| folded(tag)).collect(),
            matched: safety.tags.iter().chain(&safety.cases).map(|selector| (selector.as_str(), false)).collect(),
            remembered: FxHashMap::default(),
        }
    }

    pub fn read(&mut self, trial: &Trial) -> Meaning {
        let mut whole = Meaning { is_safety: trial.safety, ..Meaning::default() };
        for tag in &trial.tags {
            let meaning = self.remembered.get(tag).cloned().unwrap_or_else(|| self.read_tag(tag));
            whole.is_safety |= meaning.is_safety;
            whole.segments.extend(meaning.segments);
        }
        for pattern in &self.suite.safety.cases {
            if name_fits(pattern, &trial.name) || trial.name_is_input && *pattern == Case::short_id(trial.case) {
                whole.is_safety = true;
                self.matched.insert(pattern, true);
            }
        }
        whole
    }

    fn read_tag(&mut self, pair: &(String, String)) -> Meaning {
        let tag = Tag::new(&pair.0, &pair.1);
        let mut meaning = Meaning { is_safety: tag.marks_safety(), segments: self.segments.of(&tag) };
        for (selector, _) in self.suite.safety.tags.iter().zip(&self.safety_tags).filter(|(_, folded)| tag.fits(folded))
        {
            meaning.is_safety = true;
            self.matched.insert(selector, true);
        }
        if self.remembered.len() < REMEMBERED_TAGS && pair.0.len() + pair.1.len() <= REMEMBERED_BYTES {
            self.remembered.insert(pair.clone(), meaning.clone());
        }
        meaning
    }

    pub fn idle_selectors(&self) -> Vec<String> {
        self.matched.iter().filter(|(_, matched)| !**matched).map(|(selector, _)| (*selector).to_owned()).collect()
    }
}
