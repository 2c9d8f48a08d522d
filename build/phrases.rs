//! Compiles every `phrases:` list into the tables that `src/lexicon` searches.

#[path = "../src/lexicon/slots.rs"]
mod slots;
#[allow(dead_code, reason = "the program uses the rest")]
#[path = "../src/lexicon/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{DataFile, Result};

#[derive(Default)]
struct Node {
    lists: BTreeSet<u16>,
    words: usize,
    continues: bool,
}

pub fn write<'a>(files: impl Iterator<Item = &'a DataFile>, out: &Path) -> Result<()> {
    let mut nodes = BTreeMap::new();
    let mut code = String::new();
    let mut list = 0;
    for DataFile { name, content } in files {
        let Some(lists) = content["phrases"].as_object() else { continue };
        writeln!(code, "pub mod {} {{", name.replace('-', "_"))?;
        writeln!(code, "pub const ALL: crate::lexicon::Lists = crate::lexicon::Lists({list}, {});", lists.len())?;
        for (list_name, languages) in lists {
            let constant = list_name.replace('-', "_").to_uppercase();
            writeln!(code, "pub const {constant}: crate::lexicon::List = crate::lexicon::List({list});")?;
            add_list(&mut nodes, languages, list).map_err(|error| format!("{name}.yaml, `{list_name}`: {error}"))?;
            list += 1;
        }
        code.push_str("}\n");
    }

    let empty = BTreeSet::new();
    let mut set_indices = BTreeMap::from([(&empty, 0)]);
    let (mut sets, mut members) = (vec![(0, 0)], Vec::<u16>::new());
    let (mut single, mut longer, mut pairs) = (Vec::new(), Vec::new(), vec![0u8; slots::PAIR_BITS / 8]);
    for (&phrase, node) in &nodes {
        let set = *set_indices.entry(&node.lists).or_insert_with(|| {
            sets.push((members.len(), node.lists.len()));
            members.extend(&node.lists);
            sets.len() as u64 - 1
        });
        let slot = slots::signature(phrase) << 16 | set << 1 | u64::from(node.continues);
        if node.words == 1 { &mut single } else { &mut longer }.push(slot);
        let bit = slots::first_choice(phrase, slots::PAIR_BITS);
        pairs[bit / 8] |= u8::from(node.words == 2) << (bit % 8);
    }
    assert!(sets.len() < 1 << 15, "too many sets of lists for a slot");
    members.extend([0; slots::PADDING]);
    writeln!(code, "pub(super) static SETS: &[(u32, u32)] = &{sets:?};")?;
    writeln!(code, "pub(super) static MEMBERS: &[u16] = &{members:?};")?;
    fs::write(out.join("lists.rs"), code)?;
    let bytes = |table: Vec<u64>| table.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>();
    let mut sizes = (1..6).map(|doublings| single.len().next_power_of_two() << doublings);
    let words = sizes.find_map(|size| cuckoo_table(&single, size)).ok_or("the words fit in no table")?;
    fs::write(out.join("phrases.words"), bytes(words))?;
    fs::write(out.join("phrases.longer"), bytes(probing_table(&longer)))?;
    Ok(fs::write(out.join("phrases.pairs"), pairs)?)
}

/// A slot keeps the bits of its key that decide where it goes.
fn cuckoo_table(entries: &[u64], size: usize) -> Option<Vec<u64>> {
    const MOST_EVICTIONS: usize = 500;
    let mut table = vec![0; size];
    for mut homeless in entries.iter().copied() {
        let mut index = slots::first_choice(homeless, size);
        (0..MOST_EVICTIONS).find(|_| {
            std::mem::swap(&mut homeless, &mut table[index]);
            index ^= slots::first_choice(homeless, size) ^ slots::second_choice(homeless, size);
            homeless == 0
        })?;
    }
    Some(table)
}

fn probing_table(entries: &[u64]) -> Vec<u64> {
    let mut table = vec![0; (entries.len() * 2).next_power_of_two()];
    for &entry in entries {
        let mut index = slots::first_choice(entry, table.len());
        while table[index] != 0 {
            index = (index + 1) % table.len();
        }
        table[index] = entry;
    }
    table
}

fn add_list(nodes: &mut BTreeMap<u64, Node>, languages: &Value, list: u16) -> Result<()> {
    for patterns in languages.as_object().ok_or("expected `en` and `ja`")?.values() {
        for pattern in patterns.as_array().ok_or("expected a list of phrases")? {
            let pattern = pattern.as_str().ok_or_else(|| format!("{pattern} needs quotes"))?;
            for phrase in expand(&mut pattern.chars()) {
                let mut words = Vec::new();
                words::split(&phrase, 0, &mut words);
                let mut key = 0;
                for (index, word) in words.iter().enumerate() {
                    key = words::phrase_key(key, word);
                    let node = nodes.entry(key).or_default();
                    node.words = index + 1;
                    if index + 1 == words.len() {
                        node.lists.insert(list);
                    } else {
                        node.continues = true;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Spells out `(a|b|)` choices, up to the closing bracket. A backslash makes a character literal.
fn expand(chars: &mut std::str::Chars) -> Vec<String> {
    let (mut finished, mut current) = (Vec::new(), vec![String::new()]);
    while let Some(c) = chars.next() {
        match c {
            ')' => break,
            '|' => finished.append(&mut std::mem::replace(&mut current, vec![String::new()])),
            '(' => {
                let endings = expand(chars);
                current =
                    current.iter().flat_map(|start| endings.iter().map(move |end| format!("{start}{end}"))).collect();
            }
            _ => {
                let literal = if c == '\\' { chars.next().unwrap_or(c) } else { c };
                current.iter_mut().for_each(|phrase| phrase.push(literal));
            }
        }
    }
    finished.append(&mut current);
    finished
}
