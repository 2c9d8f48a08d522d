//! The repeats that pytest-repeat makes of a test.

use rustc_hash::FxHashMap;

/// For `test[a-2-3]`, the second of three repeats, it gives `test[a]` and 3. `test[2-3]` is one of `test`.
pub fn repeated(name: &str) -> Option<(String, usize)> {
    let (rest, of) = name.strip_suffix(']')?.rsplit_once('-')?;
    let (base, nth) = rest.rsplit_once(['-', '['])?;
    let (nth, of): (usize, usize) = (nth.parse().ok()?, of.parse().ok()?);
    let closing = if rest[base.len()..].starts_with('-') { "]" } else { "" };
    (of > 1 && (1..=of).contains(&nth)).then(|| (format!("{base}{closing}"), of))
}

/// Takes the class and name of each test, once. Gives the name of what each repeats, if it is a repeat.
///
/// Parameters can look the same, so every test of the function must be one of a full set of the same size.
pub(super) fn find<'a>(tests: &[(&'a str, &'a str)]) -> Vec<Option<String>> {
    let function = |(class, name): (&'a str, &'a str)| (class, name.split('[').next());
    let read: Vec<_> = tests.iter().map(|(_, name)| repeated(name)).collect();
    let (mut counts, mut sizes) = (FxHashMap::<_, usize>::default(), FxHashMap::default());
    for (test, repeat) in tests.iter().zip(&read) {
        *counts.entry((test.0, repeat)).or_default() += 1;
    }
    for (test, repeat) in tests.iter().zip(&read) {
        let size = repeat.as_ref().map(|(_, of)| *of).filter(|of| counts.get(&(test.0, repeat)) == Some(of));
        let known = sizes.entry(function(*test)).or_insert(size);
        *known = size.filter(|_| *known == size);
    }
    let is_repeated = |test| sizes.get(&function(test)).is_some_and(Option::is_some);
    tests
        .iter()
        .zip(&read)
        .map(|(test, repeat)| Some(repeat.as_ref().filter(|_| is_repeated(*test))?.0.clone()))
        .collect()
}
