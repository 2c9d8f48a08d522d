//! Finds the files of imports and partials, and those that are absent.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Format, SourceFile};
use crate::prompt::template::{Code, Engine, MarkerKind};
use crate::prompt::{Bearing, Message, MissingFile, Prompt, PromptFile};
use crate::snapshot::Snapshot;
use crate::text::Span;

/// The search for absent files stops after this many look-ups for one file.
const MAX_LOOKUPS: usize = 2000;
const MAX_PATH_BYTES: usize = 300;
/// A loader often searches one of these as well.
const SHARED_FOLDERS: &[&str] = &["common", "shared", "partials", "includes", "components", "base"];
/// Parts of names that stand for any file.
const STAND_INS: &[&str] = &["path/to", "...", "xxx", "XXX", "YYYY", "NNN", "your-", "your_", "example.", ".local."];

impl SourceFile<'_> {
    /// Looks for a file whose text becomes a part of the prompt, beside this one and in each folder above it, since
    /// tools start from either.
    pub(super) fn missing(&self, name: &str, span: Span) -> Option<MissingFile> {
        self.lookups.update(|count| count + 1);
        if !is_literal_path(name) || self.lookups.get() > MAX_LOOKUPS {
            return None;
        }
        let snapshot = self.options.snapshot;
        let is_found =
            snapshot.folders_above(self.path).iter().any(|it| self.exists(&it.join(name), Bearing::Included));
        (!is_found && snapshot.surrounds(self.path)).then(|| MissingFile { name: name.to_owned(), span })
    }
}

/// Whether it is a relative path, with no variable or pattern in it.
pub fn is_literal_path(name: &str) -> bool {
    (1..=MAX_PATH_BYTES).contains(&name.len())
        && !name.contains(['{', '$', '*', '<', '[', ':', '|', '\\', '…'])
        && !name.starts_with(['/', '~'])
}

pub fn find_missing(source: &SourceFile, format: Format, prompt: &mut Prompt) {
    for message in &prompt.messages {
        let missing = &mut prompt.missing_files;
        for marker in message.template.markers.iter().filter(|marker| marker.kind == MarkerKind::Include) {
            let Some((name, must_exist)) = included(source.path, format, message, marker.span) else { continue };
            for folder in SHARED_FOLDERS.iter().filter(|_| !must_exist && is_literal_path(&name)) {
                source.depend_on(&source.folder().join(folder).join(&name), Bearing::Sought);
            }
            // One that need not exist is looked up too, so that a change to it counts as a change to the prompt.
            let problem = source.missing(&name, message.locate(marker.span)).filter(|_| must_exist);
            let is_shared = |folder| source.missing(&format!("{folder}/{name}"), marker.span).is_none();
            missing.extend(problem.filter(|_| !SHARED_FOLDERS.iter().any(is_shared)));
        }
        if format == Format::AgentInstructions {
            missing
                .extend(imports(message).iter().filter_map(|(name, span)| source.missing(name, message.locate(*span))));
        }
    }
}

/// What a template's tag brings in.
pub struct Include {
    /// The file that it names, or else all that it may mean.
    pub files: Vec<PathBuf>,
    /// Whether the template fails to render without a file.
    pub is_needed: bool,
    /// Whether the name can only mean one file, and that is absent.
    pub is_missing: bool,
}

/// Each include of a file of text or data, by its name. A computed part of a name is `*`.
pub fn includes_of(path: &Path, file: &PromptFile, snapshot: &Snapshot) -> BTreeMap<String, Include> {
    let mut found = BTreeMap::new();
    for message in file.prompts.iter().flat_map(|it| &it.messages).filter(|_| !file.format.is_source_code()) {
        for marker in &message.template.markers {
            let tag = marker.span.of(message.as_str());
            let is_block = tag.trim_start_matches(['{', '~']).starts_with("#>");
            if marker.kind != MarkerKind::Include && !is_block {
                continue;
            }
            let exact = included(path, file.format, message, marker.span);
            let names = names_in(tag, message.template.engine);
            let is_needed = !is_block && !tag.contains("ignore missing") && names.len() == 1;
            for name in names {
                if found.len() < MAX_LOOKUPS && !found.contains_key(&name) {
                    let exact = exact.as_ref().filter(|_| !name.contains('*'));
                    let named = exact.map(|(name, _)| named_files(path, name, snapshot)).unwrap_or_default();
                    let is_missing = named.is_empty() && exact.is_some_and(|(_, must_exist)| *must_exist);
                    let files = if named.is_empty() { possible_files(path, &name, snapshot) } else { named };
                    let is_needed = is_needed && !message.as_str().contains(&format!("*inline \"{name}\""));
                    found.insert(name, Include { files, is_needed, is_missing });
                }
            }
        }
    }
    found
}

fn named_files(path: &Path, name: &str, snapshot: &Snapshot) -> Vec<PathBuf> {
    let above = snapshot.folders_above(path);
    let under = |shared: &&str| {
        let paths = above.iter().map(|folder| snapshot.key(&folder.join(shared).join(name)));
        Some(paths.filter(|it| snapshot.is_file(it)).collect::<Vec<_>>()).filter(|files| !files.is_empty())
    };
    [""].iter().chain(SHARED_FOLDERS).find_map(under).unwrap_or_default()
}

/// A loader can start from any folder, and a partial's name can lack its ending.
fn possible_files(path: &Path, name: &str, snapshot: &Snapshot) -> Vec<PathBuf> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let patterns = [format!("{name}.{ending}"), name.to_owned(), format!("_{name}.*"), format!("{name}.*")];
    let like = |pattern: &String| {
        let mut files = snapshot.files_like(pattern);
        files.retain(|file| !Format::of_path(file).is_some_and(Format::is_source_code));
        Some(snapshot.meant_by(path, pattern, files)).filter(|files| !files.is_empty())
    };
    let patterns = &patterns[..if name == "*" { 1 } else { patterns.len() }];
    patterns.iter().find_map(like).into_iter().flatten().map(Path::to_owned).collect()
}

/// The names that a tag may bring in.
fn names_in(tag: &str, engine: Engine) -> Vec<String> {
    match engine {
        Engine::Handlebars | Engine::Mustache => {
            let name =
                tag.trim_matches(['{', '}', '~', '#']).strip_prefix('>').and_then(|it| it.split_whitespace().next());
            let name = name.filter(|it| !it.starts_with('@'));
            Vec::from_iter(
                name.map(|it| if it.starts_with(['(', '*']) { "*" } else { it.trim_matches(['"', '\'']) }.to_owned()),
            )
        }
        Engine::Jinja | Engine::Nunjucks | Engine::Liquid => {
            let body = tag.trim_matches(['{', '}', '%', '-', '+']).trim().split_once(' ').unwrap_or_default().1;
            let options = [" ignore ", " with ", " without ", " import ", " as ", " for "];
            let body = options.iter().fold(body, |body, option| body.split(option).next().unwrap_or_default());
            let choices = body.split(',').take(if engine == Engine::Liquid { 1 } else { MAX_LOOKUPS });
            choices
                .flat_map(|it| it.split(" else "))
                .filter_map(|it| it.split(" if ").next())
                .filter_map(computed_name)
                .collect()
        }
        Engine::GeminiCommand => Vec::from_iter(tag.strip_prefix("@{").map(|it| it.trim_end_matches('}').to_owned())),
        _ => Vec::new(),
    }
}

/// `tone/*.j2` for `"tone/" ~ tone ~ ".j2"`.
fn computed_name(expression: &str) -> Option<String> {
    let part = |(nth, part): (usize, &str)| match nth % 2 {
        1 => part.replace("%s", "*").replace("{}", "*"),
        _ if part.contains(char::is_alphabetic) && !part.trim().starts_with(['%', '|', '.']) => "*".to_owned(),
        _ => String::new(),
    };
    Some(expression.split(['"', '\'']).enumerate().map(part).collect::<String>()).filter(|name| !name.is_empty())
}

/// The file that a tag brings in, and whether the name can only mean that file.
fn included(path: &Path, format: Format, message: &Message, tag: Span) -> Option<(String, bool)> {
    let (written, template) = (tag.of(message.as_str()), &message.template);
    match template.engine {
        Engine::Jinja | Engine::Nunjucks => {
            Some((quoted_name(written)?.to_owned(), !template.guessed && !written.contains("ignore missing")))
        }
        Engine::Liquid => Some((format!("{}.liquid", quoted_name(written)?.trim_end_matches(".liquid")), false)),
        Engine::Handlebars if format == Format::Dotprompt => {
            let name = partial_name(written)?;
            let (folder, name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            Some((format!("{folder}_{name}.prompt"), true))
        }
        Engine::Handlebars | Engine::Mustache => {
            Some((format!("{}.{}", partial_name(written)?, path.extension()?.to_str()?), false))
        }
        Engine::GeminiCommand => Some((written.strip_prefix("@{")?.strip_suffix('}')?.to_owned(), true)),
        _ => None,
    }
}

/// The one literal name in `{% include "name" %}`.
fn quoted_name(tag: &str) -> Option<&str> {
    let [before, name, after] = tag.split(['"', '\'']).collect::<Vec<_>>()[..] else { return None };
    (!before.contains(['~', '+', '[']) && !after.contains(['~', '+'])).then_some(name)
}

fn partial_name(tag: &str) -> Option<&str> {
    let name = tag.trim_matches(['{', '}', '~']).strip_prefix('>')?.split_whitespace().next()?;
    (!name.starts_with(['(', '@', '"'])).then_some(name)
}

/// `@docs/style.md`, as against a person or a package.
fn imports(message: &Message) -> Vec<(String, Span)> {
    let text = message.as_str();
    let (mut imports, mut code) = (Vec::new(), None);
    for at in memchr::memchr_iter(b'@', text.as_bytes()) {
        if !text[..at].chars().next_back().is_none_or(char::is_whitespace) {
            continue;
        }
        let word = text[at + 1..].split(|c: char| c.is_whitespace() || "、。".contains(c)).next().unwrap_or_default();
        let name = word.trim_end_matches(['.', ',', ';', ')']);
        let span = Span::new(at + 1, at + 1 + name.len());
        let is_path = name.starts_with("./") || name.starts_with("../") || name.ends_with(".md");
        if is_path && is_file_name(name) && !code.get_or_insert_with(|| Code::find(text)).holds(span) {
            imports.push((name.to_owned(), span));
        }
    }
    imports
}

/// Without an extension, a target is a site's page or a stand-in such as `url`.
pub fn is_file_name(target: &str) -> bool {
    let extension = Path::new(target).extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_extension = (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_extension
        && !matches!(extension, "com" | "org" | "net" | "io" | "dev" | "jp")
        && !target.contains([' ', '\n', '(', ':'])
        && !target.starts_with("www.")
        && !STAND_INS.iter().any(|stand_in| target.contains(stand_in))
}
