//! Counters in render code. An element is a statement and a listener is a function. Each arm of a `v-if`, a `v-for`'s
//! body and a slot's fallback is a branch of its own, so that it is reported on its own line.
//!
//! ```js
//! a ? _c('p') : _e()
//! a ? (count(1), (count(0), _c('p'))) : (count(2), _e())
//! ```

use oxc::span::Span;
use vuelet_compiler::{Block, Mark, MarkKind};

use super::{BranchKind, Coverage};
use crate::{
    helper,
    text::{Edits, Map},
};

/// `code` with a counter at each of its `marks`, which come inner parts first.
pub(crate) fn instrument_render<'m>(
    code: &str,
    marks: impl Iterator<Item = &'m Mark>,
    block: &Block<'_>,
    coverage: &mut Coverage,
) -> (String, Map) {
    let mut openings = Vec::new();
    let mut last_branch = 0;
    for mark in marks {
        let [start, end] = [mark.template.start, mark.template.end].map(|offset| block.source_offset(offset) as u32);
        let span = Span::new(start, end);
        let mut branch = |kind| {
            last_branch = coverage.branch(kind, span);
            coverage.path(last_branch, Some(span))
        };
        let counter = match mark.kind {
            MarkKind::Expression => continue,
            MarkKind::Handler => {
                openings.push((mark.code, format!("{}({},", helper::COUNT, coverage.function(None, span, span))));
                continue;
            }
            MarkKind::Branch => branch(BranchKind::VIf),
            MarkKind::ForBody => branch(BranchKind::VFor),
            MarkKind::SlotFallback => branch(BranchKind::SlotFallback),
            MarkKind::NoBranch => coverage.path(last_branch, None),
            MarkKind::Element | MarkKind::FallbackText => coverage.statement(coverage.trimmed(span)),
        };
        openings.push((mark.code, format!("({counter},")));
    }
    let mut edits = Edits::default();
    for (span, opening) in openings.into_iter().rev() {
        edits.open(span.start as u32, opening);
        edits.close(span.end as u32, ")");
    }
    edits.apply(code)
}
