//! Boa keeps no position for the look-up in `a.b.c()`, so when `a.b` is undefined the error points at the start of
//! the function. An assignment has a position and costs one move, so such calls are wrapped in one.
//!
//! Nor has it one for iterating or destructuring, so a helper checks the value first.

use oxc::{
    ast::ast::{BindingPattern, CallExpression, CatchClause, Expression, VariableDeclarator},
    ast_visit::{Visit, walk},
    span::GetSpan,
};

use super::Mender;
use crate::{helper, text::quote};

const LOCAL_SINK: &str = "__at";

impl<'a> Mender<'a, '_> {
    /// Boa's own messages name nothing, and a `catch` is the first to see them.
    pub(super) fn reword_caught(&mut self, it: &CatchClause<'a>) {
        let name = it.param.as_ref().and_then(|param| param.pattern.get_identifier_name());
        if let Some(name) = name.filter(|_| !it.body.body.is_empty()) {
            self.out.edits.close(it.body.span.start + 1, format!("{}({name});", helper::CAUGHT));
        }
    }

    /// Walks `value`, which is about to be iterated.
    pub(super) fn mark_iteration(&mut self, value: &Expression<'a>) {
        self.check(helper::ITERABLE, value, |name| name);
    }

    pub(super) fn mark_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.visit_binding_pattern(&it.id);
        match (&it.id, &it.init) {
            (BindingPattern::ObjectPattern(pattern), Some(value)) => {
                let key = pattern.properties.first().and_then(|it| it.key.static_name());
                let property = key.map(|key| format!("property '{key}' of ")).unwrap_or_default();
                self.check(helper::PRESENT, value, |name| format!("{property}'{name}'"));
            }
            (BindingPattern::ArrayPattern(_), Some(value)) => self.mark_iteration(value),
            (_, Some(value)) => self.visit_expression(value),
            (_, None) => {}
        }
    }

    fn check(&mut self, helper: &str, value: &Expression<'a>, describe: impl FnOnce(String) -> String) {
        if !self.marks_calls || matches!(value, Expression::ArrayExpression(_) | Expression::ThisExpression(_)) {
            return self.visit_expression(value);
        }
        self.out.edits.open(value.span().start, format!("{helper}("));
        self.visit_expression(value);
        self.out.edits.close(value.span().end, format!(",{})", quote(&describe(name_of(value)))));
    }

    pub(super) fn mark_call(&mut self, it: &CallExpression<'a>) {
        let object = it.callee.as_member_expression().map(|member| member.object());
        let may_fail = object.is_some_and(|it| !matches!(it, Expression::ThisExpression(_) | Expression::Super(_)));
        let marks = self.marks_calls && may_fail && it.span != self.link;
        self.link = it.callee.span();
        if !marks {
            return walk::walk_call_expression(self, it);
        }
        let sink = if self.frame.has_body { self.temporary(LOCAL_SINK) } else { helper::SINK };
        let stands_alone = it.span == self.unused;
        self.out.edits.open(it.span.start, format!("{}{sink}=", if stands_alone { "" } else { "(" }));
        self.visit_expression(&it.callee);
        self.visit_arguments(&it.arguments);
        if !stands_alone {
            self.out.edits.close(it.span.end, ")");
        }
    }
}

/// What V8 calls an expression in a message.
fn name_of(it: &Expression<'_>) -> String {
    match it.without_parentheses() {
        Expression::Identifier(it) => it.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::StaticMemberExpression(it) => match name_of(&it.object).as_str() {
            // The scope pass's stand-in for `with`.
            "$$scope(...)" => it.property.name.to_string(),
            object => format!("{object}.{}", it.property.name),
        },
        Expression::CallExpression(it) => name_of(&it.callee) + "(...)",
        _ => "(intermediate value)".to_owned(),
    }
}
