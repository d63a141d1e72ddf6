//! Errors and tips, and their places.

use serde::Serialize;

use crate::ast::Span;

/// An error or a tip, in Vue's words. Vue gives some of them only a start, and some no place at all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Message {
    /// The text.
    pub msg: String,
    /// The byte offset where the fault starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    /// The byte offset where it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
}

impl Message {
    pub(crate) fn new(msg: impl Into<String>, span: Option<Span>) -> Self {
        Self { msg: msg.into(), start: span.map(|span| span.start), end: span.map(|span| span.end) }
    }

    pub(crate) fn at(msg: impl Into<String>, start: impl Into<Option<usize>>) -> Self {
        Self { msg: msg.into(), start: start.into(), end: None }
    }

    /// The same message with its offsets in UTF-16 code units of `source`, as JavaScript counts them.
    pub fn in_utf16(&self, source: &str) -> Self {
        let convert = |offset| crate::utf16_offset(source, offset);
        Self { msg: self.msg.clone(), start: self.start.map(convert), end: self.end.map(convert) }
    }

    /// The lines of `source` around the fault, with the fault underlined.
    pub fn code_frame(&self, source: &str) -> String {
        crate::code_frame(source, self.start.unwrap_or(0), self.end.unwrap_or(source.len()))
    }
}

/// The messages of one compilation.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) errors: Vec<Message>,
    pub(crate) tips: Vec<Message>,
    pub(crate) warnings: Vec<Message>,
}

impl Report {
    #[cold]
    pub(crate) fn error(&mut self, msg: impl Into<String>, span: Option<Span>) {
        self.errors.push(Message::new(msg, span));
    }

    #[cold]
    pub(crate) fn tip(&mut self, msg: impl Into<String>, span: Option<Span>) {
        self.tips.push(Message::new(msg, span));
    }
}
