//! Mends what Python and JavaScript write and strict JSON parsers refuse.

const NOT_NUMBERS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

/// The text with `null` for each bare `NaN` or infinity, and U+FFFD for each half of a surrogate pair.
/// It starts outside a string and may end anywhere. `None` where there is nothing to mend.
pub fn mend(text: &[u8]) -> Option<Vec<u8>> {
    let (mut mended, mut copied) = (Vec::new(), 0);
    let (mut at, mut in_string) = (0, false);
    while let Some(rest @ [first, ..]) = text.get(at..) {
        let (length, replacement) = match (first, in_string) {
            (b'"', _) => {
                in_string = !in_string;
                (1, None)
            }
            (b'\\', true) => escape(rest),
            (_, true) => (memchr::memchr2(b'"', b'\\', rest).unwrap_or(rest.len()), None),
            (b'N' | b'I' | b'-', false) => NOT_NUMBERS
                .iter()
                .find(|word| rest.starts_with(word))
                .map_or((1, None), |word| (word.len(), Some("null"))),
            _ => (1, None),
        };
        if let Some(replacement) = replacement {
            mended.extend_from_slice(&text[copied..at]);
            mended.extend_from_slice(replacement.as_bytes());
            copied = at + length;
        }
        at += length;
    }
    (copied > 0).then(|| [&mended, &text[copied..]].concat())
}

/// The length of the escape that the text starts with, and what to put in its place.
fn escape(text: &[u8]) -> (usize, Option<&'static str>) {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    match (unit(0), unit(6)) {
        (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, None),
        // The other half may be in the text that is still to come.
        (Some(0xd800..=0xdbff), _) if text.len() < 12 && b"\\u".starts_with(&text[6..text.len().min(8)]) => (6, None),
        (Some(0xd800..=0xdfff), _) => (6, Some("\\ufffd")),
        _ => (2, None),
    }
}
