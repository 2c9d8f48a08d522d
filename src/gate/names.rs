//! Finds cases by the names that the config gives them, and by those of another run.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::results::hidden;
use super::{Case, Marks};
use crate::evals::roster::repeated;

type Positions = SmallVec<[u32; 2]>;

/// Entries of the config that each name a case. Looking one up does not depend on how many there are.
pub struct Entries {
    by_name: FxHashMap<String, Positions>,
    /// Whether some name can only be a label, which is slow to work out.
    has_labels: bool,
}

impl Entries {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut entries = Self { by_name: FxHashMap::default(), has_labels: false };
        for (position, name) in (0..).zip(names) {
            entries.has_labels |= name.contains(['…', '*', '＊']) || name.starts_with("case ");
            // A record knows a hold-out case only by a hash of its name.
            for name in [name.to_owned(), hidden(name)] {
                entries.by_name.entry(name).or_default().push(position);
            }
        }
        entries
    }

    pub fn names(&self, case: &Case) -> bool {
        self.naming(case).next().is_some()
    }

    /// The positions of the entries that mean this case.
    pub fn naming(&self, case: &Case) -> impl Iterator<Item = usize> {
        let mut found = Positions::new();
        if !self.by_name.is_empty() {
            let is_respaced = case.name.contains(char::is_whitespace);
            let respaced = is_respaced.then(|| case.name.split_whitespace().collect::<Vec<_>>().join(" "));
            let label = self.has_labels.then(|| case.label());
            let names = [Some(&*case.name), respaced.as_deref(), label.as_deref()];
            found.extend(names.into_iter().flatten().filter_map(|name| self.by_name.get(name)).flatten().copied());
            found.sort_unstable();
            found.dedup();
        }
        found.into_iter().map(|position| position as usize)
    }
}

/// A run's cases, by id and by name. Each index is built when it is first needed.
pub struct Lookup<'a> {
    cases: &'a [Case],
    by_id: OnceCell<FxHashMap<(u128, bool), Positions>>,
    by_name: OnceCell<FxHashMap<(Cow<'a, str>, bool), Positions>>,
}

/// A test that is run for each case is called `test[ID]`.
pub fn parameter_of(name: &str) -> Option<&str> {
    Some(name.strip_suffix(']')?.split_once('[')?.1)
}

pub fn function_of(name: &str) -> &str {
    name.split('[').next().unwrap_or(name)
}

fn is_named(case: &Case) -> bool {
    !case.has(Marks::NAMED_BY_INPUT) && !case.name.is_empty()
}

/// A negative control is apart from the case that it breaks.
fn id_of(case: &Case) -> (u128, bool) {
    (case.id, case.has(Marks::NEGATIVE_CONTROL))
}

impl<'a> Lookup<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Self { cases, by_id: OnceCell::new(), by_name: OnceCell::new() }
    }

    /// How many different cases there are, whatever their variants.
    pub fn distinct(&self) -> usize {
        self.by_id().len()
    }

    /// Where a case of another run is, once for each variant. `among` holds that run's cases.
    ///
    /// A case keeps its identity when its input is edited, if it has a name. The cases that still have their own
    /// ids are taken, so that a namesake cannot stand in for one that is gone.
    pub fn find(&self, wanted: &Case, among: &Lookup) -> Vec<usize> {
        if let Some(found) = self.by_id().get(&id_of(wanted)) {
            return found.iter().map(|&at| at as usize).collect();
        }
        let name = (Cow::Owned(wanted.name.to_string()), wanted.has(Marks::NEGATIVE_CONTROL));
        let namesakes = is_named(wanted).then(|| self.by_name().get(&name)).flatten();
        // Records of earlier releases have each repeat of a pytest test as a case.
        let namesakes = namesakes.or_else(|| self.by_name().get(&(Cow::Owned(repeated(&wanted.name)?.0), name.1)));
        let is_free = |at: &usize| !among.by_id().contains_key(&id_of(&self.cases[*at]));
        namesakes.into_iter().flatten().map(|&at| at as usize).filter(is_free).collect()
    }

    /// The cases that [`Self::find`] finds.
    pub fn matches(&self, wanted: &Case, among: &Lookup) -> impl Iterator<Item = &'a Case> {
        self.find(wanted, among).into_iter().map(|at| &self.cases[at])
    }

    fn by_id(&self) -> &FxHashMap<(u128, bool), Positions> {
        self.by_id.get_or_init(|| index(self.cases, |case| [id_of(case)]))
    }

    fn by_name(&self) -> &FxHashMap<(Cow<'a, str>, bool), Positions> {
        let names = |case: &'a Case| {
            let parameter = parameter_of(&case.name).map(Cow::from);
            // A record hides a hold-out case's name.
            let hidden = case.has(Marks::HOLD_OUT).then(|| case.recorded_name().into());
            let names = [Some(Cow::from(&*case.name)), parameter, hidden].into_iter().flatten();
            names.filter(|_| is_named(case)).map(|name| (name, case.has(Marks::NEGATIVE_CONTROL)))
        };
        self.by_name.get_or_init(|| index(self.cases, names))
    }
}

fn index<'a, K: Hash + Eq, I: IntoIterator<Item = K>>(
    cases: &'a [Case],
    keys: impl Fn(&'a Case) -> I,
) -> FxHashMap<K, Positions> {
    let mut index = FxHashMap::<K, Positions>::default();
    for (position, case) in (0..).zip(cases) {
        keys(case).into_iter().for_each(|key| index.entry(key).or_default().push(position));
    }
    index
}
