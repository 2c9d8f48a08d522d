use super::Span;

/// Text taken out of a file, with the way back to each of its bytes through escapes and indentation.
#[derive(Debug, Clone, Default)]
pub struct MappedText {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone, Copy)]
struct Piece {
    /// Where the piece starts in the text. It ends where the next one starts.
    start: usize,
    origin: Span,
    /// Whether the bytes are the file's own, so that offsets inside the piece carry over.
    verbatim: bool,
}

impl MappedText {
    /// A part of the file as it stands, but for CRLF, which becomes LF.
    pub fn verbatim(file: &str, span: Span) -> Self {
        let mut mapped = Self::default();
        mapped.push_verbatim(file, span);
        mapped
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push_verbatim(&mut self, file: &str, span: Span) {
        let bytes = span.of(file).as_bytes();
        let mut start = span.start;
        for at in memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) == Some(&b'\n')) {
            let (line, line_break) = (Span::new(start, span.start + at), Span::new(at, at + 2).shifted(span.start));
            self.push(line.of(file), line, true);
            self.push("\n", line_break, false);
            start = line_break.end;
        }
        let rest = Span::new(start, span.end);
        self.push(rest.of(file), rest, true);
    }

    /// Adds text that the file spells another way, such as an escape or a folded line break.
    pub fn push_decoded(&mut self, text: &str, origin: Span) {
        self.push(text, origin, false);
    }

    /// Adds a part of another text from the same file.
    pub fn push_part(&mut self, other: &Self, span: Span) {
        for (index, piece) in other.pieces.iter().enumerate().skip(other.piece_index(span.start)) {
            if piece.start >= span.end {
                break;
            }
            let end = other.pieces.get(index + 1).map_or(other.text.len(), |next| next.start);
            let part = Span::new(piece.start.max(span.start), end.min(span.end));
            self.push(part.of(&other.text), other.locate(part), piece.verbatim);
        }
    }

    #[must_use]
    pub fn slice(&self, span: Span) -> Self {
        let mut part = Self::default();
        part.push_part(self, span);
        part
    }

    /// Where a span of the text lies in the file.
    pub fn locate(&self, span: Span) -> Span {
        let Some(first) = self.pieces.get(self.piece_index(span.start)) else {
            return Span::default();
        };
        let inside = |piece: &Piece, offset: usize| (piece.origin.start + offset - piece.start).min(piece.origin.end);
        let start = if first.verbatim { inside(first, span.start) } else { first.origin.start };
        if span.is_empty() {
            return Span::new(start, start);
        }
        let last = &self.pieces[self.piece_index(span.end - 1)];
        let end = if last.verbatim { inside(last, span.end) } else { last.origin.end };
        // Concatenated constants can stand in the file in another order.
        Span::new(start, if end < start { first.origin.end } else { end })
    }

    /// The parts of the file that the text is made of.
    pub fn origins(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().map(|piece| piece.origin)
    }

    /// Where the whole text lies in the file.
    pub fn extent(&self) -> Span {
        self.origins().reduce(Span::cover).unwrap_or_default()
    }

    fn piece_index(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset).saturating_sub(1)
    }

    fn push(&mut self, text: &str, origin: Span, verbatim: bool) {
        if text.is_empty() {
            return;
        }
        match self.pieces.last_mut() {
            Some(last) if verbatim && last.verbatim && last.origin.end == origin.start => last.origin.end = origin.end,
            _ => self.pieces.push(Piece { start: self.text.len(), origin, verbatim }),
        }
        self.text.push_str(text);
    }
}
