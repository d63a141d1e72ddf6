//! Counters in render code. An element is a statement and a listener is a function. A `v-if`, a `v-for`'s body and a
//! slot's fallback are each a branch with one path.

use oxc::span::Span;
use vuelet_compiler::{Block, Mark, MarkKind};

use super::Coverage;
use crate::{helper, text::Edits};

/// `code` with a counter at each of its `marks`, which come inner parts first.
pub(crate) fn instrument_render<'m>(
    code: &str,
    marks: impl DoubleEndedIterator<Item = &'m Mark>,
    block: &Block<'_>,
    coverage: &mut Coverage,
) -> String {
    let mut edits = Edits::default();
    for mark in marks.rev().filter(|mark| mark.kind != MarkKind::Expression) {
        let span =
            Span::new(block.source_offset(mark.template.start) as u32, block.source_offset(mark.template.end) as u32);
        let open = match mark.kind {
            MarkKind::Element => format!("({},", coverage.statement(span)),
            MarkKind::Handler => format!("{}({},", helper::COUNT, coverage.function(None, span, span)),
            _ => {
                let branch = coverage.branch("cond-expr", span);
                format!("({},", coverage.path(branch, Some(span)))
            }
        };
        edits.open(mark.code.start as u32, open);
        edits.close(mark.code.end as u32, ")");
    }
    edits.apply(code).0
}
