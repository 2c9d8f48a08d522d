//! Finds each case of one run in another.

use std::hash::Hash;
use std::num::NonZeroU32;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gate::{Case, Marks, Ruling, Rulings};

/// With more renamed variants than this, none is paired.
const MAX_RENAMED: usize = 64;

/// 0 for the earlier run, and 1 for the later.
type Side = usize;

pub struct Pairing<'r, 'a> {
    /// Each case before, and after.
    pub common: Vec<(&'r Ruling<'a>, &'r Ruling<'a>)>,
    pub added: Vec<&'r Ruling<'a>>,
    pub removed: Vec<&'r Ruling<'a>>,
    /// The variants that were paired under different names.
    pub renamed: Vec<(&'r str, &'r str)>,
}

pub fn pair<'r, 'a>(before: &'r Rulings<'a>, after: &'r Rulings<'a>) -> Pairing<'r, 'a> {
    let names = |run: &'r Rulings| run.results.variants.iter().map(|variant| variant.name.as_str()).collect::<Vec<_>>();
    let (old, new) = (names(before), names(after));
    let mut earlier = earlier_variants(&old, &new);
    favour_gated(&mut earlier, &after.gated, &new);
    let key = |ruling: &Ruling, variant| (ruling.case.id, variant, ruling.case.has(Marks::NEGATIVE_CONTROL));
    let mut unpaired: FxHashMap<_, _> = before.cases.iter().map(|one| (key(one, one.case.variant()), one)).collect();
    let (mut common, mut added) = (Vec::new(), Vec::new());
    for ruling in &after.cases {
        match earlier[ruling.case.variant()].and_then(|variant| unpaired.remove(&key(ruling, variant))) {
            Some(was) => common.push((was, ruling)),
            None => added.push(ruling),
        }
    }
    let mut removed: Vec<_> = unpaired.into_values().collect();
    // A case keeps its identity when its input is edited, and when it is renamed.
    common.extend(pair_by(&mut removed, &mut added, &earlier, |_, case| name_of(case)));
    common.extend(pair_by(&mut removed, &mut added, &earlier, |side, case| input_of([before, after][side], case)));
    let paired = earlier.iter().zip(&new).filter_map(|(variant, name)| Some((old[(*variant)?], *name)));
    let renamed = paired.filter(|(old, new)| old != new).collect();
    Pairing { common, added, removed, renamed }
}

fn name_of(case: &Case) -> Option<String> {
    // A record holds a hold-out case under its recorded name already.
    let name = || if case.name.starts_with("hold-out ") { case.name.to_string() } else { case.recorded_name() };
    (!case.name.is_empty() && !case.has(Marks::NAMED_BY_INPUT)).then(name)
}

fn input_of(run: &Rulings, case: &Case) -> Option<NonZeroU32> {
    run.results.input_of(run.results.cases.element_offset(case)?)
}

/// Takes out the cases that have the same key on both sides, where no other that is left over has it.
fn pair_by<'r, 'a, K: Hash + Eq>(
    removed: &mut Vec<&'r Ruling<'a>>,
    added: &mut Vec<&'r Ruling<'a>>,
    earlier: &[Option<usize>],
    key_of: impl Fn(Side, &Case) -> Option<K>,
) -> Vec<(&'r Ruling<'a>, &'r Ruling<'a>)> {
    if removed.is_empty() || added.is_empty() {
        return Vec::new();
    }
    let mut by_key = IndexMap::<_, [Vec<&Ruling>; 2]>::new();
    let old = removed.iter().map(|one| (0, Some(one.case.variant()), *one));
    for (side, variant, ruling) in old.chain(added.iter().map(|one| (1, earlier[one.case.variant()], *one))) {
        if let Some(key) = key_of(side, ruling.case) {
            by_key.entry((key, variant, ruling.case.has(Marks::NEGATIVE_CONTROL))).or_default()[side].push(ruling);
        }
    }
    let unique = by_key.into_values().filter(|[old, new]| old.len() == 1 && new.len() == 1);
    let pairs: Vec<_> = unique.map(|[old, new]| (old[0], new[0])).collect();
    let paired: FxHashSet<_> = pairs.iter().flat_map(|&(was, now)| [was, now]).map(std::ptr::from_ref).collect();
    removed.retain(|&one| !paired.contains(&std::ptr::from_ref(one)));
    added.retain(|&one| !paired.contains(&std::ptr::from_ref(one)));
    pairs
}

/// For each new variant, the old one that it continues. A new model or an edit to an unlabelled prompt renames a
/// variant, and is just what a baseline is for, so those that are left over are paired by likeness.
fn earlier_variants(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let mut unpaired: FxHashMap<&str, usize> = old.iter().copied().zip(0..).collect();
    let mut earlier: Vec<Option<usize>> = new.iter().map(|name| unpaired.remove(name)).collect();
    let left_over: Vec<usize> = (0..new.len()).filter(|&variant| earlier[variant].is_none()).collect();
    if left_over.len().max(unpaired.len()) > MAX_RENAMED {
        return earlier;
    }
    let likeness = |variant: usize| {
        unpaired.keys().map(move |&name| (strsim::levenshtein(name, new[variant]), name, new[variant], variant))
    };
    let mut candidates: Vec<_> = left_over.into_iter().flat_map(likeness).collect();
    candidates.sort_unstable();
    for (_, name, _, variant) in candidates {
        if earlier[variant].is_none() {
            earlier[variant] = unpaired.remove(name);
        }
    }
    earlier
}

/// A new variant that is gated takes the place of the most alike one that is not, or it would be compared with nothing.
fn favour_gated(earlier: &mut [Option<usize>], gated: &[bool], names: &[&str]) {
    for variant in (0..names.len().min(MAX_RENAMED)).filter(|&variant| gated[variant]) {
        let others = (0..names.len()).filter(|&other| earlier[variant].is_none() && !gated[other]);
        let paired = others.filter(|&other| earlier[other].is_some());
        if let Some(other) = paired.min_by_key(|&other| strsim::levenshtein(names[other], names[variant])) {
            earlier.swap(variant, other);
        }
    }
}
