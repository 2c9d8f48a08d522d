//! What fixes would change, as a unified diff.

use std::io::{self, Write};

use super::{Style, Tone};
use crate::sensitive::mask;

pub fn render(path: &str, before: &str, after: &str, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let (before, after) = (mask(before), mask(after));
    let diff = similar::TextDiff::from_lines(&*before, &*after);
    let header = (format!("a/{path}"), format!("b/{path}"));
    for line in diff.unified_diff().header(&header.0, &header.1).to_string().lines() {
        let tone = match line.as_bytes().first() {
            Some(b'+') => Tone::Good,
            Some(b'-') => Tone::Bad,
            Some(b'@') => Tone::Faint,
            _ => Tone::Plain,
        };
        writeln!(out, "{}", style.paint(tone, line))?;
    }
    Ok(())
}
