//! Insertions and replacements, gathered during a walk and applied in one go.

use std::borrow::Cow;

use oxc::span::Span;

use super::{Map, Writer};

/// The order of edits at one offset: what ends there, what starts there, then the text itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Close,
    Open,
    Replace,
}

struct Edit {
    span: Span,
    side: Side,
    origin: u32,
    text: Cow<'static, str>,
}

/// Edits that do not overlap. Wrappers nest when a walk opens on its way down and closes on its way up.
#[derive(Default)]
pub(crate) struct Edits {
    list: Vec<Edit>,
    statement: Option<u32>,
}

impl Edits {
    /// Notes that a statement of a list starts at `offset`, where a new `(` would continue the line before.
    pub(crate) fn statement_starts(&mut self, offset: u32) {
        self.statement = Some(offset);
    }

    /// Inserts text before the node that starts at `offset`.
    pub(crate) fn open(&mut self, offset: u32, text: impl Into<Cow<'static, str>>) {
        self.push(Span::empty(offset), Side::Open, text.into());
    }

    /// Inserts text after the node that ends at `offset`.
    pub(crate) fn close(&mut self, offset: u32, text: impl Into<Cow<'static, str>>) {
        self.list.push(Edit { span: Span::empty(offset), side: Side::Close, origin: offset, text: text.into() });
    }

    /// Inserts, ahead of all that starts at `offset`, text that stands for the input at `origin`.
    pub(crate) fn hoist(&mut self, offset: u32, origin: u32, text: String) {
        self.list.push(Edit { span: Span::empty(offset), side: Side::Close, origin, text: text.into() });
    }

    pub(crate) fn replace(&mut self, span: Span, text: impl Into<Cow<'static, str>>) {
        self.push(span, Side::Replace, text.into());
    }

    fn push(&mut self, span: Span, side: Side, mut text: Cow<'static, str>) {
        if self.statement.take_if(|start| *start == span.start).is_some() && text.starts_with('(') {
            text.to_mut().insert(0, ';');
        }
        self.list.push(Edit { span, side, origin: span.start, text });
    }

    pub(crate) fn apply(mut self, source: &str) -> (String, Map) {
        self.list.sort_by_key(|edit| (edit.span.start, edit.side));
        let mut writer = Writer::new(source);
        let mut cursor = 0;
        for edit in &self.list {
            if edit.span.start > cursor {
                writer.copy(Span::new(cursor, edit.span.start));
            }
            writer.write(edit.origin, &edit.text);
            cursor = cursor.max(edit.span.end);
        }
        writer.copy(Span::new(cursor, source.len() as u32));
        writer.finish()
    }
}
