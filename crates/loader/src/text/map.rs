//! Writes new text out of pieces of old text, and remembers where each piece came from.

use oxc::span::Span;

use super::is_word_byte;

#[derive(Clone, Copy, Debug)]
struct Piece {
    start: u32,
    origin: u32,
    copied: bool,
}

/// Byte offsets in a step's output, back to offsets in its input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    pieces: Vec<Piece>,
}

impl Map {
    /// The map of printed code, from the offsets of its tokens in the output and the input.
    pub(crate) fn of_tokens(tokens: impl Iterator<Item = (u32, u32)>) -> Self {
        Self { pieces: tokens.map(|(start, origin)| Piece { start, origin, copied: true }).collect() }
    }

    fn index(&self, offset: u32) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset).saturating_sub(1)
    }

    /// Where the byte at `offset` came from.
    pub(crate) fn origin(&self, offset: u32) -> u32 {
        match self.pieces.get(self.index(offset)) {
            Some(piece) if piece.copied => piece.origin + offset.saturating_sub(piece.start),
            Some(piece) => piece.origin,
            None => offset,
        }
    }

    /// Whether the byte at `offset` is a copy of one in the input.
    pub(crate) fn is_copied(&self, offset: u32) -> bool {
        self.pieces.get(self.index(offset)).is_none_or(|piece| piece.copied)
    }

    /// The input that became `span`, for a step that keeps its pieces in order.
    pub(crate) fn origin_of(&self, span: Span) -> Span {
        let last = self.index(span.end - 1);
        let end = match self.pieces.get(last + 1) {
            Some(next) if !self.pieces[last].copied => next.origin,
            _ => self.origin(span.end - 1) + 1,
        };
        Span::new(self.origin(span.start), end)
    }
}

/// The output of a step, being written.
pub(crate) struct Writer<'s> {
    source: &'s str,
    text: String,
    map: Map,
    /// How far a step that goes through the input in order has come.
    pub(crate) cursor: u32,
}

impl<'s> Writer<'s> {
    pub(crate) fn new(source: &'s str) -> Self {
        Self::with_capacity(source, source.len() + source.len() / 4)
    }

    pub(crate) fn with_capacity(source: &'s str, capacity: usize) -> Self {
        Self { source, text: String::with_capacity(capacity), map: Map::default(), cursor: 0 }
    }

    /// Appends a part of the input.
    pub(crate) fn copy(&mut self, span: Span) {
        self.map.pieces.push(Piece { start: self.text.len() as u32, origin: span.start, copied: true });
        self.text.push_str(span.source_text(self.source));
    }

    /// Appends the input from the cursor up to `offset`.
    pub(crate) fn copy_to(&mut self, offset: u32) {
        self.copy(Span::new(self.cursor, offset));
        self.cursor = offset;
    }

    /// Goes on through the input, with `text` in place of `span`.
    pub(crate) fn replace(&mut self, span: Span, text: &str) {
        self.copy_to(span.start);
        self.write(span.start, text);
        self.cursor = span.end;
    }

    pub(crate) fn written(&self) -> u32 {
        self.text.len() as u32
    }

    /// Appends new text that stands for the input at `origin`. It never joins the word before it.
    pub(crate) fn write(&mut self, origin: u32, text: &str) {
        self.map.pieces.push(Piece { start: self.text.len() as u32, origin, copied: false });
        if self.text.bytes().next_back().is_some_and(is_word_byte) && text.bytes().next().is_some_and(is_word_byte) {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    pub(crate) fn finish(self) -> (String, Map) {
        (self.text, self.map)
    }
}
