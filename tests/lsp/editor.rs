//! Plays an editor's part.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::support::Sandbox;

pub struct Editor<'a> {
    sandbox: &'a Sandbox,
    server: Child,
    output: BufReader<ChildStdout>,
    pub capabilities: Value,
    /// The method and parameters of all that the server has sent unasked.
    pub heard: Vec<(String, Value)>,
}

impl<'a> Editor<'a> {
    pub fn start(sandbox: &'a Sandbox, capabilities: Value) -> Self {
        let mut command = sandbox.command(&["lsp", "--stdio"]);
        // Editors start a server anywhere.
        command.current_dir(std::env::temp_dir()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { sandbox, server, output, capabilities: Value::Null, heard: Vec::new() };
        let params = json!({"capabilities": capabilities, "rootUri": editor.uri("")});
        editor.capabilities = editor.ask("initialize", params).unwrap()["capabilities"].take();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn uri(&self, path: &str) -> String {
        reqwest::Url::from_file_path(self.sandbox.path().join(path)).unwrap().into()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// The result, or the error's code.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, i32> {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server has ended") {
                Message::Response(Response { response_result, .. }) => return response_result.map_err(|e| e.code),
                Message::Notification(Notification { method, params })
                | Message::Request(Request { method, params, .. }) => self.heard.push((method, params)),
            }
        }
    }

    pub fn ask_about(&mut self, path: &str, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(path)});
        self.ask(&format!("textDocument/{method}"), params).unwrap()
    }

    pub fn open(&mut self, path: &str, text: &str) -> Value {
        let document = json!({"uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics(path)
    }

    pub fn change(&mut self, path: &str, text: &str) -> Value {
        let document = json!({"uri": self.uri(path), "version": 2});
        self.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
        self.diagnostics(path)
    }

    /// The server publishes what it has before it answers a request, so no test has to wait.
    pub fn diagnostics(&mut self, path: &str) -> Value {
        self.ask_about(path, "codeLens", json!({}));
        let uri = self.uri(path).replace('[', "%5B").replace(']', "%5D");
        let published = self.all_heard("textDocument/publishDiagnostics");
        published.into_iter().rfind(|params| params["uri"] == uri).unwrap()["diagnostics"].clone()
    }

    pub fn all_heard(&self, method: &str) -> Vec<&Value> {
        self.heard.iter().filter(|(heard, _)| heard == method).map(|(_, params)| params).collect()
    }

    pub fn exit_code(&mut self) -> i32 {
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Editor<'_> {
    /// Waiting closes the server's input, which ends it.
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

/// Applies an action's edits, whose columns count UTF-16 units, to a text whose lines end in `\n` or `\r\n`.
pub fn apply(text: &str, action: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.flat_map(str::encode_utf16).count() + at["character"].as_u64().unwrap() as usize
    };
    let edits = action["edit"]["changes"].as_object().unwrap().values().next().unwrap().as_array().unwrap();
    for edit in edits.iter().rev() {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}
