//! Boa keeps no position for the look-up in `a.b.c()`, so when `a.b` is undefined the error points at the start of
//! the function. An assignment has a position and costs one move, so such calls are wrapped in one.

use oxc::{
    ast::ast::{CallExpression, Expression},
    ast_visit::{Visit, walk},
    span::GetSpan,
};

use super::Mender;
use crate::helper;

const LOCAL_SINK: &str = "__at";

impl<'a> Mender<'a, '_> {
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
