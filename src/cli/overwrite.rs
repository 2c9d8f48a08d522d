//! Keeps a slip such as `check -o prompts/*.md` from costing the user a file. An output replaces only an earlier one.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use crate::error::{Error, Result};
use crate::messages::{Language, Message};
use crate::report::xlsx::REPORT_MARK;
use crate::{disk, message};

/// How each of our reports for programs starts, and what else is near its start. White space is left out.
const REPORT_STARTS: [(&str, &str); 6] = [
    ("{\"$schema\":", "\"name\":\"promptflow\""),
    ("[{\"description\":", "\"check_name\":"),
    ("[{\"id\":", "\"dimension\":\"goal\",\"severity\":"),
    ("{\"schema\":1,\"histories\":", ""),
    ("<!doctypehtml>", "content=\"default-src'none';"),
    ("::", "title=promptflow"),
];
/// The members of our JSON reports.
const JSON_MEMBERS: [&str; 9] =
    ["schema", "passed", "alerts", "notices", "base", "prompts", "removed", "suites", "complete"];
/// As long as `{"promptflow":1,`.
const SAME_START_BYTES: usize = 16;
const MAX_BYTES: u64 = 256 << 20;

/// Refuses an output that is one of the command's inputs.
pub fn refuse_to_replace(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let real = |path: &Path| dunce::canonicalize(path).ok().filter(|path: &PathBuf| path.is_file());
    match real(output).is_some_and(|file| inputs.into_iter().any(|input| real(input.as_ref()).as_ref() == Some(&file)))
    {
        true => Err(refusal(output, message!("output-an-input"))),
        false => Ok(()),
    }
}

/// Refuses to put `content` in the place of a file that promptflow did not write, such as a prompt, cases or results.
pub fn spare_user_file(output: &Path, content: &[u8]) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    let old = disk::read_start(output, MAX_BYTES)?;
    let is_replaceable = match str::from_utf8(&old) {
        Ok(old) => {
            old.as_bytes() == content || is_placeholder(output, old) || is_report(old) || is_same_kind(old, content)
        }
        Err(_) => is_report_workbook(&old),
    };
    if is_replaceable { Ok(()) } else { Err(refusal(output, message!("output-not-a-report"))) }
}

/// One word can be a prompt, but not in a file of data or markup.
fn is_placeholder(path: &Path, text: &str) -> bool {
    let is_data =
        path.extension().is_some_and(|ending| ["json", "sarif", "xml", "html"].iter().any(|it| ending == *it));
    matches!(text.trim(), "" | "[]" | "{}") || is_data && text.trim().bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn is_report(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(1000).collect();
    let verdicts = [message!("check-passed"), message!("check-failed")];
    let is_verdict = |line: &str| {
        let mut words = verdicts.iter().flat_map(|word| [Language::En, Language::Ja].map(|it| word.in_language(it)));
        // A judge's prompt can end with such a line too, but ours counts what was judged.
        let counts = line.contains(char::is_numeric) || line.contains("prompt") || line.contains("プロンプト");
        counts && words.any(|word| line.starts_with(&word))
    };
    let is_heading = |line: &str| line.starts_with("## ✅ promptflow ") || line.starts_with("## ❌ promptflow ");
    REPORT_STARTS.iter().any(|(opening, mark)| start.starts_with(opening) && start.contains(mark))
        || start.starts_with("{\"schema\":1,\"passed\":") && has_only_our_members(text)
        || start.starts_with("<?xml") && has_only_our_suites(text)
        || text.lines().any(is_heading)
        || text.lines().next_back().is_some_and(is_verdict)
        || is_terminal_report(text)
}

fn has_only_our_members(json: &str) -> bool {
    let members = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(json);
    members.is_ok_and(|members| members.keys().all(|name| JSON_MEMBERS.contains(&name.as_str())))
}

/// A team's own tests may be named after us too.
fn has_only_our_suites(xml: &str) -> bool {
    let is_ours = |suite: &str| suite.starts_with("name=\"prompts\"") || suite.starts_with("name=\"evals.");
    xml.contains("<testsuites name=\"promptflow\"") && xml.split("<testsuite ").skip(1).all(is_ours)
}

/// That of `gate` or `audit`, which lists checks by name.
fn is_terminal_report(text: &str) -> bool {
    text.lines().any(|line| {
        let check = line.trim_start().strip_prefix(['✓', '✗', '?']).and_then(|rest| rest.split_once("  "));
        check.is_some_and(|(name, _)| ["safety", "pass_rate", "stale", "metric", "size"].contains(&name.trim()))
    })
}

/// Whether the same command wrote it, as with results or a list of rules: the two start alike. That says nothing of
/// JSON and markup, whose start every tool's files share.
fn is_same_kind(old: &str, new: &[u8]) -> bool {
    let is_list_of_names = |json: &[u8]| serde_json::from_slice::<Vec<String>>(json).is_ok();
    let is_telling = !old.starts_with(['[', '{', '<']) || old.starts_with("{\"promptflow\"");
    is_telling && old.as_bytes().first_chunk::<SAME_START_BYTES>().is_some_and(|start| new.starts_with(start))
        || old.starts_with("--- a/") && (new.is_empty() || new.starts_with(b"--- a/"))
        || is_list_of_names(new) && is_list_of_names(old.as_bytes())
}

/// A workbook of cases or grades must not be taken for the report to sign.
fn is_report_workbook(bytes: &[u8]) -> bool {
    let mut properties = String::new();
    let read = zip::ZipArchive::new(Cursor::new(bytes)).and_then(|mut archive| {
        Ok(archive.by_name("docProps/core.xml")?.take(1 << 16).read_to_string(&mut properties)?)
    });
    read.is_ok() && properties.contains(REPORT_MARK)
}

fn refusal(output: &Path, what: Message) -> Error {
    Error::new(message!("output-would-replace", what), message!("output-would-replace-help"))
        .in_file(disk::slashed(output))
}
