//! Faults of operators:
//!
//! - `a + (a = 5)` reads a local `a` after the right side ran.
//! - Between integers, `0 / -1` is `+0` and `-2147483648 % -1` panics. Floats are right.
//! - `a++` on a local gives the old value as it was, not as a number.

use oxc::{
    ast::ast::{BinaryExpression, BinaryOperator, Expression, SimpleAssignmentTarget, UpdateExpression},
    ast_visit::Visit,
    span::GetSpan,
};

use super::Mender;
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
            let next_line_joins = self.source[it.span.end as usize..].trim_start().starts_with(['(', '[', '`']);
            self.out.edits.close(it.span.end, if next_line_joins { "-0);" } else { "-0)" });
        }
        self.visit_simple_assignment_target(&it.argument);
    }
}
