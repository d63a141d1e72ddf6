//! Code as it is written, with its marks.

use crate::ast::{Expr, Span};
use crate::js;

/// A range of generated code, and the part of the template that it stands for.
///
/// The code is one JavaScript expression, so it can be wrapped in another. Marks nest and never overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    /// What the part is.
    pub kind: MarkKind,
    /// Which of the static render functions holds the code, or `None` for the render function.
    pub function: Option<usize>,
    /// The range in that function's text.
    pub code: Span,
    /// The range in the template.
    pub template: Span,
}

/// What a [`Mark`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    /// An element, a `<slot>` or a `<template>`, inside any `v-for` and `v-if` of its own.
    Element,
    /// An interpolation, or a directive's value.
    Expression,
    /// What one `v-if`, `v-else-if` or `v-else` renders.
    Branch,
    /// What is rendered when no branch is. It comes right after the last branch, and has its place.
    NoBranch,
    /// What a `v-for` renders for each item.
    ForBody,
    /// What a `<slot>` renders when it is not filled.
    SlotFallback,
    /// The same, at its own place, if it is text alone.
    FallbackText,
    /// A listener: a function literal, or a method's path.
    Handler,
}

pub(super) struct Output {
    pub(super) code: String,
    /// `None` unless marks are wanted.
    pub(super) marks: Option<Vec<Mark>>,
}

impl Output {
    pub(super) fn new(wants_marks: bool, capacity: usize) -> Self {
        Self { code: String::with_capacity(capacity), marks: wants_marks.then(Vec::new) }
    }

    #[inline]
    pub(super) fn push(&mut self, code: &str) {
        self.code.push_str(code);
    }

    #[inline]
    pub(super) fn extend<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.push(part);
        }
    }

    pub(super) fn push_number(&mut self, number: impl Into<f64>) {
        self.push(ryu_js::Buffer::new().format(number.into()));
    }

    pub(super) fn push_quoted(&mut self, text: &str) {
        js::push_quoted(&mut self.code, text);
    }

    pub(super) fn push_expr(&mut self, expr: &Expr) {
        let start = self.code.len();
        self.push(&expr.code);
        if !expr.code.is_empty() {
            self.mark(MarkKind::Expression, start, expr.span);
        }
    }

    /// Writes `before`, the expression and `after`.
    #[inline]
    pub(super) fn wrap(&mut self, before: &str, expr: &Expr, after: &str) {
        self.push(before);
        self.push_expr(expr);
        self.push(after);
    }

    /// Ends a list whose items each end with a comma.
    pub(super) fn close_list(&mut self, bracket: &str) {
        if self.code.ends_with(',') {
            self.code.pop();
        }
        self.push(bracket);
    }

    /// Escapes the line separators that were written since `start`, which old engines refuse in strings.
    pub(super) fn escape_separators(&mut self, start: usize) {
        if self.code.as_bytes()[start..].contains(&0xe2) {
            let written = self.code.split_off(start);
            self.push(&written.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029"));
        }
    }

    /// Marks the code written since `start`.
    #[inline]
    pub(super) fn mark(&mut self, kind: MarkKind, start: usize, template: Span) {
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { kind, function: None, code: Span::new(start, self.code.len()), template });
        }
    }

    /// Appends code that had to be made ahead of its place.
    pub(super) fn append(&mut self, other: Output) {
        let shift = self.code.len();
        self.push(&other.code);
        if let (Some(marks), Some(others)) = (&mut self.marks, other.marks) {
            let moved = |mark: Mark| Mark { code: Span::new(mark.code.start + shift, mark.code.end + shift), ..mark };
            marks.extend(others.into_iter().map(moved));
        }
    }
}
