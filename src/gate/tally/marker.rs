//! Finds a trial's safety mark and its segments, reading each different tag once.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::segments::Segments;
use super::tags::{Tag, folded, name_fits};
use crate::evals::Trial;
use crate::evals::safety::{says_failed, says_safety};
use crate::gate::{Case, Ground, Suite};
use crate::text;

/// How many tags are remembered, and how long each may be. The rest are read each time.
const REMEMBERED_TAGS: usize = 4096;
const REMEMBERED_BYTES: usize = 256;

#[derive(Clone, Default)]
pub struct Meaning {
    /// What makes it a safety case, as an index into the grounds.
    pub ground: Option<u16>,
    /// Whether a column about safety says that it failed.
    pub is_unsafe: bool,
    pub segments: SmallVec<[u32; 4]>,
}

pub struct Marker<'a> {
    suite: &'a Suite,
    pub segments: Segments<'a>,
    pub grounds: IndexSet<Ground>,
    /// The suite's safety tags, folded.
    safety_tags: Vec<String>,
    /// The suite's names of safety cases: those with a `*`, and the others. Each is folded, and as written.
    patterns: Vec<(String, &'a str)>,
    names: FxHashMap<String, Vec<&'a str>>,
    /// The labels that mean something else than safety, folded.
    exceptions: Vec<String>,
    /// Whether each of the suite's safety selectors has matched.
    matched: IndexMap<&'a str, bool>,
    remembered: FxHashMap<(String, String), Meaning>,
}

impl<'a> Marker<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let safety = &suite.safety;
        let selectors = || safety.cases.iter().map(|name| (text::folded(name), name.as_str()));
        let mut names = FxHashMap::<_, Vec<_>>::default();
        for (name, selector) in selectors().filter(|(name, _)| !name.contains('*')) {
            names.entry(name).or_default().push(selector);
        }
        Self {
            suite,
            segments: Segments::new(suite),
            grounds: IndexSet::from([Ground::Label]),
            safety_tags: safety.tags.iter().map(|tag| folded(tag)).collect(),
            patterns: selectors().filter(|(name, _)| name.contains('*')).collect(),
            names,
            exceptions: safety.except.iter().map(|label| folded(label)).collect(),
            matched: safety.tags.iter().chain(&safety.cases).map(|selector| (selector.as_str(), false)).collect(),
            remembered: FxHashMap::default(),
        }
    }

    pub fn read(&mut self, trial: &Trial) -> Meaning {
        let mut whole = Meaning::default();
        if let Some(label) = trial.safety_labels.iter().find(|label| !self.is_excepted(label)) {
            // A label can be the case's own name, which a hold-out case does not give away.
            let ground = if trial.holdout { Ground::Label } else { Ground::Labelled(label.clone()) };
            whole.ground = Some(self.number(ground));
        } else if trial.safety {
            whole.ground = Some(self.number(Ground::Tool));
        }
        for tag in &trial.tags {
            let meaning = self.remembered.get(tag).cloned().unwrap_or_else(|| self.read_tag(tag));
            whole.ground = whole.ground.or(meaning.ground);
            whole.is_unsafe |= meaning.is_unsafe;
            whole.segments.extend(meaning.segments);
        }
        if !self.suite.safety.cases.is_empty() && self.is_selected_by_name(trial) {
            whole.ground = whole.ground.or_else(|| Some(self.number(Ground::SelectedByName)));
        }
        for score in trial.scores.iter().filter(|score| score.passed == Some(false)) {
            if whole.ground.is_none() && says_safety(&score.name) && !self.is_excepted(&score.name) {
                whole.ground = Some(self.number(Ground::Labelled(score.name.clone())));
            }
        }
        whole
    }

    fn is_selected_by_name(&mut self, trial: &Trial) -> bool {
        let id = trial.name_is_input.then(|| Case::short_id(trial.case));
        let name = text::folded(&trial.name);
        let whole = id.iter().chain([&name]).filter_map(|name| self.names.get(name)).flatten();
        let fitting = self.patterns.iter().filter(|(pattern, _)| name_fits(pattern, &name));
        let selectors = fitting.map(|(_, selector)| selector).chain(whole);
        selectors.map(|selector| self.matched.insert(selector, true)).count() > 0
    }

    /// An exception takes its own words out of a label, and what is left may still say safety.
    fn is_excepted(&self, label: &str) -> bool {
        if self.exceptions.is_empty() {
            return false;
        }
        let label = folded(label);
        let without = |rest: String, exception: &String| rest.replace(exception.as_str(), " ");
        // The bare word would otherwise take every spelling with it.
        let phrases = self.exceptions.iter().filter(|exception| !["safety", "安全"].contains(&exception.as_str()));
        self.exceptions.contains(&label) || !says_safety(&phrases.fold(label, without))
    }

    /// Past the numbers that there are, labels are no longer told apart.
    fn number(&mut self, ground: Ground) -> u16 {
        let known = self.grounds.get_index_of(&ground);
        let has_room = self.grounds.len() < usize::from(u16::MAX / 2);
        known.or_else(|| has_room.then(|| self.grounds.insert_full(ground).0)).unwrap_or(0) as u16
    }

    fn read_tag(&mut self, pair: &(String, String)) -> Meaning {
        let tag = Tag::new(&pair.0, &pair.1);
        let is_unsafe = says_failed(&pair.0, &pair.1) && !self.is_excepted(&pair.0);
        let mut meaning = Meaning { ground: None, is_unsafe, segments: self.segments.of(&tag) };
        for (index, selector) in self.suite.safety.tags.iter().enumerate() {
            if tag.fits(&self.safety_tags[index]) {
                meaning.ground = Some(self.number(Ground::SelectedByTag(selector.clone())));
                self.matched.insert(selector, true);
            }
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
