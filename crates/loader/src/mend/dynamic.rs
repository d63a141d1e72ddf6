//! Code that is compiled or loaded while the program runs: `eval`, `import()`, `require` and regular expressions.

use oxc::{
    ast::ast::{Argument, CallExpression, Expression, ImportExpression, RegExpLiteral},
    ast_visit::{Visit, walk},
    span::{GetSpan, Span},
};

use super::Mender;
use crate::{Dependency, When, helper, text::quote};

impl<'a> Mender<'a, '_> {
    /// Boa compiles a literal once to check it and again each time that it is evaluated.
    pub(super) fn mend_regexp(&mut self, it: &RegExpLiteral<'a>) {
        let call = format!("{}({},\"{}\")", helper::REGEXP, quote(&it.regex.pattern.text), it.regex.flags);
        self.out.edits.replace(it.span, call);
    }

    /// The global `eval` mends its source, but only Boa's own can see the caller's variables.
    pub(super) fn mend_direct_eval(&mut self, it: &CallExpression<'a>) -> bool {
        let source = it.arguments.first().and_then(Argument::as_expression);
        let Some(source) = source.filter(|_| !it.optional && it.callee.is_specific_id("eval")) else { return false };
        let (eval, mend) = (helper::EVAL, helper::MEND);
        self.out.edits.open(it.span.start, format!("({eval}(true),"));
        self.out.edits.open(source.span().start, format!("{mend}({eval}(false),"));
        self.visit_expression(source);
        self.out.edits.close(source.span().end, ")");
        it.arguments[1..].iter().for_each(|argument| self.visit_argument(argument));
        self.out.edits.close(it.span.end, ")");
        true
    }

    pub(super) fn mend_import(&mut self, it: &ImportExpression<'a>) {
        self.note_dependency(&it.source, false);
        let head = Span::new(it.span.start, it.source.span().start);
        self.out.edits.replace(head, format!("{}({},", helper::IMPORT, quote(self.file)));
        walk::walk_import_expression(self, it);
    }

    pub(super) fn note_require(&mut self, it: &CallExpression<'a>) {
        let Some(specifier) = it.arguments.first().and_then(Argument::as_expression) else { return };
        if it.callee.is_specific_id("require") {
            self.note_dependency(specifier, self.functions == 0);
        } else if ["jest", "vi"].iter().any(|object| {
            ["requireActual", "importActual"].iter().any(|method| it.callee.is_specific_member_access(object, method))
        }) {
            self.note_dependency(specifier, false);
        }
    }

    fn note_dependency(&mut self, specifier: &Expression<'a>, eager: bool) {
        if let Expression::StringLiteral(literal) = specifier {
            let when = if eager { When::Loading } else { When::Later };
            self.out.dependencies.push(Dependency { specifier: literal.value.to_string(), when });
        }
    }
}
