//! Boa's inline caches go stale: after a change to a prototype, a lazy getter or a write to an array's `length`, a
//! warm `o.k` reads the wrong slot. Computed keys are never cached, so every access and pattern gets one.
//!
//! That also mends `{ n: { m }, ...rest }`, which leaves `n` in `rest` only where the key is a plain name.

use oxc::{
    ast::ast::{PropertyKey, StaticMemberExpression},
    span::{GetSpan, Span},
};

use super::Mender;

impl Mender<'_, '_> {
    pub(super) fn mend_member(&mut self, it: &StaticMemberExpression<'_>) {
        let dot = Span::new(it.object.span().end, it.property.span.start);
        self.out.edits.replace(dot, if it.optional { "?.[\"" } else { "[\"" });
        self.out.edits.close(it.property.span.end, "\"]");
    }

    pub(super) fn mend_pattern_key(&mut self, key: &PropertyKey<'_>, computed: bool, shorthand: bool) {
        if shorthand {
            self.mend_shorthand(key.span());
        } else if !computed {
            let is_name = matches!(key, PropertyKey::StaticIdentifier(_));
            self.out.edits.open(key.span().start, if is_name { "[\"" } else { "[" });
            self.out.edits.close(key.span().end, if is_name { "\"]" } else { "]" });
        }
    }

    pub(super) fn mend_shorthand(&mut self, name: Span) {
        self.out.edits.open(name.start, format!("[\"{}\"]:", name.source_text(self.source)));
    }
}
