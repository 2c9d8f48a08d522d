use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a file's text was stored, so that an edit can store it the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        Self(encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.0 {
            None => text.into(),
            Some(encoding) if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
            Some(_) => format!("\u{feff}{text}").into(),
        }
    }
}

/// Reads UTF-8, or UTF-16 with a BOM. `Err` holds the text with U+FFFD for each bad sequence.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cow<'_, str>> {
    let (text, _, malformed) = UTF_8.decode(bytes);
    if malformed { Err(text) } else { Ok(text) }
}
