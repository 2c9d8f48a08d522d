//! Tells whether a change reaches a prompt through the files that it reads, includes or links to.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lint::FileReport;
use crate::lint::change::Reach;
use crate::prompt::Neighbours;
use crate::run::check::{Checker, Target};
use crate::run::policy::Base;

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

    /// Checks a file, and says how far the changes to other files bear on it.
    pub fn check(&self, target: &Target, bytes: &[u8]) -> (FileReport, Option<Reach>) {
        let (report, asked) = self.watch(target, bytes);
        let is_rewritten = asked.read_changed || self.leads_to_change(asked.included);
        (report, is_rewritten.then_some(Reach::Whole).or(asked.sought_changed.then_some(Reach::Surroundings)))
    }

    fn watch(&self, target: &Target, bytes: &[u8]) -> (FileReport, Asked) {
        let watch = Watch { watcher: self, asked: Mutex::default() };
        let report = self.checker.check_bytes(target, bytes, &watch);
        (report, std::mem::take(&mut lock(&watch.asked)))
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
        let included = text.map(|text| self.watch(&target, text.as_bytes()).1.included).unwrap_or_default();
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
