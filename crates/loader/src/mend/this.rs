//! Boa keeps a function's `this` only for the arrow functions directly inside it, so in `() => () => this` it is lost.
//! The function gets one such arrow, which is never made.

use std::mem;

use oxc::ast::ast::Function;

use super::Mender;

/// How the innermost function that is not an arrow has its `this` used.
#[derive(Default)]
pub(super) struct This {
    /// The arrow functions that the walk is in.
    arrows: u32,
    is_deep: bool,
}

impl<'a> Mender<'a, '_> {
    pub(super) fn note_this(&mut self) {
        self.this.is_deep |= self.this.arrows > 1;
    }

    pub(super) fn in_arrow(&mut self, walk: impl FnOnce(&mut Self)) {
        self.this.arrows += 1;
        walk(self);
        self.this.arrows -= 1;
    }

    pub(super) fn with_this(&mut self, function: &Function<'a>, walk: impl FnOnce(&mut Self)) {
        let outer = mem::take(&mut self.this);
        walk(self);
        if mem::replace(&mut self.this, outer).is_deep
            && let Some(body) = &function.body
        {
            self.out.edits.open(body.span.end - 1, ";if(0)()=>this;");
        }
    }
}
