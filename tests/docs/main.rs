//! Holds the README and the docs against the binary.

#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use support::{Outcome, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)));
    let read = |path: PathBuf| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(read).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// The arguments of each line that starts with `program`, up to a comment, a pipe or a redirection.
fn commands<'a>(page: &'a str, program: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let lines = blocks(page, "sh").into_iter().flat_map(str::lines).filter_map(move |line| line.strip_prefix(program));
    lines.map(|line| {
        let parts = line.split(['"', '\'']).enumerate();
        let words =
            parts.flat_map(|(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        words.take_while(|word| !["#", "|", ">", "\\"].contains(word)).collect()
    })
}

#[test]
fn the_first_commands_of_the_readme_pass() {
    let readme = include_str!("../../README.md").replace("\r\n", "\n");
    let commands: Vec<_> = commands(&readme, "cargo run -- ").collect();
    assert_eq!(commands.len(), 2);
    for arguments in commands {
        let outcome = Outcome::of(Sandbox::new().command(&arguments).current_dir(ROOT));
        assert_eq!(outcome.code, 0, "{arguments:?}: {outcome}");
    }
}

#[test]
fn every_command_has_the_flags_that_the_docs_give_it() {
    for (path, page) in pages() {
        for arguments in commands(&page, "promptflow ") {
            // The arguments before `--help` are parsed first.
            let outcome = Sandbox::new().run(&[&arguments[..], &["--help"]].concat());
            assert_eq!(outcome.code, 0, "{}: {arguments:?}: {outcome}", path.display());
        }
    }
}

#[test]
fn every_config_loads() {
    for (path, page) in pages() {
        let is_config = |block: &&str| block.lines().any(|line| ["check:", "gate:", "policy_changes:"].contains(&line));
        for block in blocks(&page, "yaml").into_iter().filter(is_config) {
            assert_eq!(promptflow::config::Config::parse(block).err(), None, "{}:\n{block}", path.display());
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|it| !it.contains(':'))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}
