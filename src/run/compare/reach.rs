//! Tells whether a change reaches a prompt through the files that it reads, includes or links to.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lint::Policy;
use crate::lint::change::Reach;
use crate::prompt::{self, Neighbours, ReadOptions};
use crate::run::check::{Checker, Target};
use crate::run::policy::Base;
use crate::text::decode;

pub struct Watcher<'a> {
    base: &'a Base<'a>,
    checker: &'a Checker<'a>,
    /// What each partial includes in turn.
    partials: Mutex<FxHashMap<PathBuf, Vec<PathBuf>>>,
}

/// The files on disk, with a note of what one prompt file asks about them.
struct Watch<'a> {
    watcher: &'a Watcher<'a>,
    asked: Mutex<Asked>,
}

#[derive(Default)]
struct Asked {
    read_changed: bool,
    sought_changed: bool,
    included: Vec<PathBuf>,
}

impl<'a> Watcher<'a> {
    pub fn new(base: &'a Base<'a>, checker: &'a Checker<'a>) -> Self {
        Self { base, checker, partials: Mutex::default() }
    }

    /// How far the changes to other files bear on this one.
    pub fn reach(&self, target: &Target, bytes: &[u8]) -> Option<Reach> {
        let asked = self.watch(target, &decode(bytes).unwrap_or_else(|lossy| lossy));
        let is_rewritten = asked.read_changed || self.leads_to_change(asked.included);
        is_rewritten.then_some(Reach::Whole).or(asked.sought_changed.then_some(Reach::Surroundings))
    }

    /// Only readers ask for other files, so no rule has to run.
    fn watch(&self, target: &Target, text: &str) -> Asked {
        let project = self.checker.project;
        let Policy { format, engine, kind, .. } = project.config.check.policy_for(&project.relative(&target.path));
        let watch = Watch { watcher: self, asked: Mutex::default() };
        prompt::read(&target.path, text, ReadOptions { format, engine, kind, named: target.named, neighbours: &watch });
        watch.asked.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn leads_to_change(&self, mut partials: Vec<PathBuf>) -> bool {
        let mut seen = FxHashSet::default();
        while let Some(path) = partials.pop() {
            if self.base.change_to(&path).is_some() {
                return true;
            }
            if seen.insert(self.base.absolute(&path)) {
                partials.extend(self.included_by(path));
            }
        }
        false
    }

    fn included_by(&self, path: PathBuf) -> Vec<PathBuf> {
        if let Some(known) = lock(&self.partials).get(&path) {
            return known.clone();
        }
        let target = Target { path, named: true };
        let text = self.checker.disk().read(&target.path);
        let included = text.map(|text| self.watch(&target, &text).included).unwrap_or_default();
        lock(&self.partials).insert(target.path, included.clone());
        included
    }
}

impl Neighbours for Watch<'_> {
    fn read(&self, path: &Path) -> Option<String> {
        lock(&self.asked).read_changed |= self.watcher.base.change_to(path).is_some();
        self.watcher.checker.disk().read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        let exists = self.watcher.checker.disk().exists(path);
        lock(&self.asked).sought_changed |= exists != self.watcher.base.exists(path);
        exists
    }

    fn includes(&self, path: &Path) -> bool {
        lock(&self.asked).included.push(path.to_owned());
        self.exists(path)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
