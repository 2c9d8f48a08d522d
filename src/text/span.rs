use std::ops::Range;

/// A range of bytes in a text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub const fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    pub const fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The text under the span. Empty if the span does not fit, so that no input can panic.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    pub const fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that holds both.
    #[must_use]
    pub fn cover(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    #[must_use]
    pub const fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// The span without the white space at its ends.
    #[must_use]
    #[inline]
    pub fn trimmed(self, text: &str) -> Self {
        let rest = text.as_bytes().get(self.range()).unwrap_or_default().trim_ascii_start();
        match rest.trim_ascii_end() {
            core @ ([b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~']) => {
                Self::new(0, core.len()).shifted(self.end - rest.len())
            }
            [] if self.is_empty() => Self::new(self.start, self.start),
            _ => self.trimmed_in_any_script(text),
        }
    }

    fn trimmed_in_any_script(self, text: &str) -> Self {
        let whole = self.of(text);
        let rest = whole.trim_start();
        let start = self.start + whole.len() - rest.len();
        Self::new(start, start + rest.trim_end().len())
    }

    /// The item whose span holds this one, among items that are in order and do not overlap.
    pub fn find_in<T>(self, items: &[T], span_of: impl Fn(&T) -> Self) -> Option<&T> {
        let after = items.partition_point(|item| span_of(item).start <= self.start);
        items[..after].last().filter(|item| span_of(item).contains(self))
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}
