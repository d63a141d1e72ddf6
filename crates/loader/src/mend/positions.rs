//! Boa keeps no position for the look-up in `a.b.c()`, so when `a.b` is undefined the error points at the start of
//! the function. An assignment has a position and costs one move, so such calls are wrapped in one.

use oxc::{
    ast::ast::{CallExpression, CatchClause, Expression},
    ast_visit::{Visit, walk},
    span::GetSpan,
};

use super::Mender;
use crate::helper;

const LOCAL_SINK: &str = "__at";

impl<'a> Mender<'a, '_> {
    /// Boa's own messages name nothing, and a `catch` is the first to see them.
    pub(super) fn reword_caught(&mut self, it: &CatchClause<'a>) {
        let name = it.param.as_ref().and_then(|param| param.pattern.get_identifier_name());
        if let Some(name) = name.filter(|_| !it.body.body.is_empty()) {
            self.out.edits.close(it.body.span.start + 1, format!("{}({name});", helper::CAUGHT));
        }
    }

    pub(super) fn mark_call(&mut self, it: &CallExpression<'a>) {
        let object = it.callee.as_member_expression().map(|member| member.object());
        let may_fail = object.is_some_and(|it| !matches!(it, Expression::ThisExpression(_) | Expression::Super(_)));
        let marks = self.marks_calls && may_fail && it.span != self.link;
        self.link = it.callee.span();
        if !marks {
            return walk::walk_call_expression(self, it);
        }
        let sink = if self.frame.has_body { LOCAL_SINK } else { helper::SINK };
        if self.frame.has_body && !self.frame.variables.contains(&sink) {
            self.frame.variables.push(sink);
        }
        let stands_alone = it.span == self.unused;
        self.out.edits.open(it.span.start, format!("{}{sink}=", if stands_alone { "" } else { "(" }));
        self.visit_expression(&it.callee);
        self.visit_arguments(&it.arguments);
        if !stands_alone {
            self.out.edits.close(it.span.end, ")");
        }
    }
}
