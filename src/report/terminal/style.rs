use crate::text::printable;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub colour: bool,
    pub width: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Warning,
    Bad,
}

impl Style {
    /// For a pipe or a file.
    pub const PLAIN: Self = Self { colour: false, width: 100 };

    /// The way for any text to reach a terminal: control characters in it are spelled out.
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let code = match tone {
            Tone::Strong if self.colour => "1",
            Tone::Faint if self.colour => "2",
            Tone::Good if self.colour => "1;32",
            Tone::Warning if self.colour => "1;33",
            Tone::Bad if self.colour => "1;31",
            _ => return printable(text).into_owned(),
        };
        format!("\x1b[{code}m{}\x1b[0m", printable(text))
    }
}
