//! Compiles every `phrases:` list into the table that `src/lexicon` searches.
//!
//! A slot holds 48 bits of a phrase's key, 15 bits that index its set of lists, and one bit that says
//! whether a longer phrase begins with it.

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

    let mut slots = vec![0u64; (nodes.len() * 2).next_power_of_two().max(2)];
    let mut set_indices = BTreeMap::new();
    let (mut sets, mut members) = (Vec::new(), Vec::<u16>::new());
    for (phrase, node) in &nodes {
        let set = *set_indices.entry(&node.lists).or_insert_with(|| {
            sets.push((members.len(), members.len() + node.lists.len()));
            members.extend(&node.lists);
            sets.len() as u64 - 1
        });
        let mut index = (phrase >> (64 - slots.len().ilog2())) as usize;
        while slots[index] != 0 {
            index = (index + 1) % slots.len();
        }
        slots[index] = (phrase >> 16 | 1) << 16 | set << 1 | u64::from(node.continues);
    }
    assert!(sets.len() < 1 << 15, "too many sets of lists for a slot");
    writeln!(code, "pub(super) static SETS: &[(u32, u32)] = &{sets:?};")?;
    writeln!(code, "pub(super) static MEMBERS: &[u16] = &{members:?};")?;
    fs::write(out.join("lists.rs"), code)?;
    Ok(fs::write(out.join("phrases.bin"), slots.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())?)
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
