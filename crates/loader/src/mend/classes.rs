//! Boa's analysis of scopes passes over the computed key of a class's method, so the variables in it can be missed.
//! It does see the key of a field. The key is therefore worked out for a static field, which is then deleted.
//!
//! ```js
//! class { get [key]() {} }
//! class { static [(__vuelet_sink = key, "__vuelet_key")]; static { delete this["__vuelet_key"] } get [__vuelet_sink]() {} }
//! ```

use oxc::{
    ast::ast::MethodDefinition,
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
    syntax::scope::ScopeFlags,
};

use super::Mender;
use crate::helper::SINK;

const FIELD: &str = "\"__vuelet_key\"";

impl<'a> Mender<'a, '_> {
    pub(super) fn mend_method(&mut self, it: &MethodDefinition<'a>) {
        let Some(key) = it.key.as_expression().filter(|key| it.computed && !key.is_literal()) else {
            return walk::walk_method_definition(self, it);
        };
        let head = Span::new(it.span.start, key.span().start);
        self.out.edits.replace(head, format!(";static[({SINK}=("));
        self.visit_expression(key);
        // The method's own text starts after `static`.
        let written = head.source_text(self.source);
        let own = if it.r#static { written.trim_start_matches("static").trim_start() } else { written };
        let modifier = if it.r#static { "static " } else { "" };
        self.out.edits.close(key.span().end, format!("),{FIELD})];static{{delete this[{FIELD}]}}{modifier}"));
        self.out.edits.hoist(key.span().end, head.end - own.len() as u32, format!("{own}{SINK}"));
        self.visit_function(&it.value, ScopeFlags::Function);
    }
}
