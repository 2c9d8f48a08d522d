//! Reads messages from stdin. lsp-server's own reader stops for good at the first bad message, and
//! allocates whatever length a header claims.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

/// Room for the largest prompt file with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: u64 = 4 << 10;
/// How many messages may wait before the editor has to.
const MAX_WAITING: usize = 64;

/// Each message, or why it could not be read. It ends when stdin does.
pub fn listen() -> Receiver<Result<Message, String>> {
    let (sender, receiver) = mpsc::sync_channel(MAX_WAITING);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(length) = content_length(&mut input) {
            if sender.send(body(&mut input, length)).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Reads to the end of the next header that gives a length, passing over anything before it.
fn content_length(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, digits)) => length = digits.trim().parse().ok(),
            None if line.trim().is_empty() && length.is_some() => return length,
            None => {}
        }
    }
}

fn body(input: &mut impl BufRead, length: u64) -> Result<Message, String> {
    if length > MAX_MESSAGE_BYTES {
        return Err(format!("a message of {length} bytes is over the limit of {MAX_MESSAGE_BYTES}"));
    }
    let mut bytes = Vec::new();
    input.take(length).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    serde_json::from_slice(&bytes).map_err(|error| format!("a message is not JSON-RPC: {error}"))
}
