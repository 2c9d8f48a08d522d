//! What the editor can do, and what the server offers it in return.

use std::path::PathBuf;

use lsp_types::{
    CodeActionKind, CodeActionOptions, CodeLensOptions, OneOf, ServerCapabilities, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

use super::actions::FIX_ALL;
use super::positions::Unit;

#[derive(Debug, Default)]
pub struct Client {
    pub unit: Unit,
    /// The workspace's folders.
    pub folders: Vec<PathBuf>,
    pub shows_markdown: bool,
    pub watches_files: bool,
    /// The request that makes it ask for the scores again, if it knows one.
    pub refresh_scores: Option<&'static str>,
    shows_lenses: bool,
}

impl Client {
    /// Picks out single values, so that a capability which lsp-types does not know is no fault.
    pub fn new(initialize: &Value) -> Self {
        let capability = |path: &str| initialize["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let words = |path| capability(path).as_array().into_iter().flatten().filter_map(Value::as_str);
        let folders = initialize["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let shows_lenses = capability("/textDocument/codeLens").is_object();
        let (refresh, request) = match shows_lenses {
            true => ("/workspace/codeLens/refreshSupport", "workspace/codeLens/refresh"),
            false => ("/workspace/inlayHint/refreshSupport", "workspace/inlayHint/refresh"),
        };
        Self {
            unit: words("/general/positionEncodings").find_map(Unit::named).unwrap_or_default(),
            folders: folders.chain([&initialize["rootUri"]]).filter_map(Value::as_str).filter_map(path_of).collect(),
            shows_markdown: words("/textDocument/hover/contentFormat").any(|format| format == "markdown"),
            watches_files: *capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            refresh_scores: (*capability(refresh) == true).then_some(request),
            shows_lenses,
        }
    }

    pub fn server_capabilities(&self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            save: Some(true.into()),
            ..TextDocumentSyncOptions::default()
        };
        let kinds = Some(vec![CodeActionKind::QUICKFIX, FIX_ALL]);
        ServerCapabilities {
            position_encoding: Some(self.unit.kind()),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            code_action_provider: Some(CodeActionOptions { code_action_kinds: kinds, ..Default::default() }.into()),
            // The score is shown one way or the other, never twice.
            code_lens_provider: self.shows_lenses.then_some(CodeLensOptions { resolve_provider: None }),
            inlay_hint_provider: (!self.shows_lenses).then_some(OneOf::Left(true)),
            ..ServerCapabilities::default()
        }
    }
}

/// Some editors leave characters in a URI that lsp-types refuses, such as the brackets of `app/[id]/prompt.ts`.
pub fn strict(uri: &str) -> String {
    const REFUSED: &AsciiSet = &CONTROLS.add(b' ').add(b'[').add(b']').add(b'{').add(b'}').add(b'|').add(b'^');
    utf8_percent_encode(uri, REFUSED).to_string()
}

/// The path of a `file:` URI, through whatever links its folders are.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let path = reqwest::Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
    let folder = if path.is_dir() { &path } else { path.parent()? };
    Some(
        dunce::canonicalize(folder)
            .ok()
            .zip(path.strip_prefix(folder).ok())
            .map_or(path.clone(), |(real, rest)| real.join(rest)),
    )
}
