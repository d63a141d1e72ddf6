//! Faults of operators:
//!
//! - `a + (a = 5)` reads a local `a` after the right side ran.
//! - Between integers, `0 / -1` is `+0` and `-2147483648 % -1` panics. Floats are right.
//! - `a++` on a local gives the old value as it was, not as a number.
//! - If `b ||= 1` does not assign, `a = (b ||= 1)` assigns to `b`. It becomes `b ? b : b = 1`.

use oxc::{
    ast::ast::*,
    ast_visit::Visit,
    span::{GetSpan, Span},
};

use super::{Mender, names::USING};
use crate::helper;

/// A variable on the left of an operator whose right side is being walked.
pub(super) struct Operand<'a> {
    name: &'a str,
    is_written: bool,
}

impl<'a> Mender<'a, '_> {
    pub(super) fn mend_binary(&mut self, it: &BinaryExpression<'a>) {
        self.visit_expression(&it.left);
        let Expression::Identifier(left) = it.left.without_parentheses() else {
            return self.mend_right_operand(Some(it.operator), &it.right);
        };
        self.frame.operands.push(Operand { name: left.name.as_str(), is_written: false });
        self.mend_right_operand(Some(it.operator), &it.right);
        if self.frame.operands.pop().is_some_and(|operand| operand.is_written) {
            self.out.edits.replace(left.span, format!("{}({})", helper::FIRST, left.name));
        }
    }

    pub(super) fn mend_logical_assignment(&mut self, it: &AssignmentExpression<'a>) {
        let AssignmentTarget::AssignmentTargetIdentifier(variable) = &it.left else { return };
        let name = variable.name;
        let keeps = match it.operator.to_logical_operator() {
            _ if name == USING => return,
            Some(LogicalOperator::Or) => format!("{name}"),
            Some(LogicalOperator::And) => format!("!{name}"),
            Some(LogicalOperator::Coalesce) => format!("{name}!=null"),
            None => return,
        };
        self.out.edits.replace(Span::new(it.span.start, variable.span.start), format!("{keeps}?{name}:"));
        self.out.edits.replace(Span::new(variable.span.end, it.right.span().start), "=");
    }

    pub(super) fn note_write(&mut self, name: &str) {
        for operand in &mut self.frame.operands {
            operand.is_written |= operand.name == name;
        }
    }

    pub(super) fn mend_right_operand(&mut self, operator: Option<BinaryOperator>, right: &Expression<'a>) {
        let divides = matches!(operator, Some(BinaryOperator::Division | BinaryOperator::Remainder));
        if !divides || matches!(right, Expression::NumericLiteral(_)) {
            return self.visit_expression(right);
        }
        self.out.edits.open(right.span().start, format!("{}(", helper::FLOAT));
        self.visit_expression(right);
        self.out.edits.close(right.span().end, ")");
    }

    pub(super) fn mend_update(&mut self, it: &UpdateExpression<'a>) {
        let is_variable = matches!(it.argument, SimpleAssignmentTarget::AssignmentTargetIdentifier(_));
        // Subtracting 0 would throw for a BigInt.
        if is_variable && !it.prefix && it.span != self.unused && !self.has_bigints {
            self.out.edits.open(it.span.start, "(");
            self.close_parenthesis(it.span.end, "-0");
        }
        self.visit_simple_assignment_target(&it.argument);
    }
}
