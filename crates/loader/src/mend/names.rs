//! Boa's parser takes two ordinary names for keywords: `async` before a `(`, and `using` anywhere in an expression
//! but as a shorthand property.
//!
//! ```js
//! async(using)
//! (async)((0,{using}["using"]))
//! ```

use oxc::{ast::ast::*, span::GetSpan};

use super::Mender;

pub(super) const USING: &str = "using";

impl Mender<'_, '_> {
    pub(super) fn mend_async_call(&mut self, it: &CallExpression<'_>) {
        if matches!(&it.callee, Expression::Identifier(name) if name.name == "async") {
            self.out.edits.replace(it.callee.span(), "(async)");
        }
    }

    pub(super) fn mend_read_name(&mut self, it: &IdentifierReference<'_>) {
        if it.name == USING && it.span != self.shorthand {
            self.out.edits.replace(it.span, r#"(0,{using}["using"])"#);
        }
    }

    pub(super) fn mend_written_name(&mut self, it: &IdentifierReference<'_>) {
        if it.name == USING {
            let place = r#"({get v(){return{using}["using"]},set v(v){({using}={using:v})}})["v"]"#;
            self.out.edits.replace(it.span, place);
        }
    }
}
