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
        let head = head.source_text(self.source);
        self.out.edits.close(key.span().end, format!("),{FIELD})];static{{delete this[{FIELD}]}}{head}{SINK}"));
        self.visit_function(&it.value, ScopeFlags::Function);
    }
}
