//! While Boa converts an object to a primitive, converting it again gives `0` or `""`. So `toString() { return +this }`
//! is wrong, and endless recursion is not noticed. In functions named `toString` or `valueOf`, a helper converts instead.

use oxc::{
    ast::ast::{BinaryOperator, Expression, UnaryOperator},
    span::{GetSpan, Span},
};

use super::Mender;
use crate::helper;

#[derive(Default)]
pub(super) struct Coercion {
    /// The function that was last given one of the two names.
    pub(super) converter: Span,
    /// Operands that the walk has yet to reach, each with its hint.
    operands: Vec<(Span, &'static str)>,
}

impl<'a> Mender<'a, '_> {
    pub(super) fn note_member_name(&mut self, is_named: impl Fn(&str) -> bool, value: Span) {
        if is_named("toString") || is_named("valueOf") {
            self.coercion.converter = value;
        }
    }

    /// Walks an expression of a converter.
    pub(super) fn mend_coercion(&mut self, it: &Expression<'a>, walk: impl FnOnce(&mut Self)) {
        let place = self.coercion.operands.iter().position(|(span, _)| *span == it.span());
        let Some((span, hint)) = place.map(|place| self.coercion.operands.swap_remove(place)) else {
            self.note_operands(it);
            return walk(self);
        };
        self.out.edits.open(span.start, format!("{}(", helper::PRIMITIVE));
        walk(self);
        self.out.edits.close(span.end, format!(",'{hint}')"));
    }

    fn note_operands(&mut self, it: &Expression<'a>) {
        let mut note = |operand: &Expression<'a>, hint| {
            if matches!(operand, Expression::ThisExpression(_) | Expression::Identifier(_)) {
                self.coercion.operands.push((operand.span(), hint));
            }
        };
        match it {
            Expression::BinaryExpression(binary) => {
                let hint = match binary.operator {
                    BinaryOperator::Addition => "default",
                    operator if operator.is_numeric_or_string_binary_operator() || operator.is_compare() => "number",
                    _ => return,
                };
                note(&binary.left, hint);
                note(&binary.right, hint);
            }
            Expression::UnaryExpression(unary)
                if unary.operator.is_arithmetic() || unary.operator == UnaryOperator::BitwiseNot =>
            {
                note(&unary.argument, "number");
            }
            Expression::TemplateLiteral(template) => template.expressions.iter().for_each(|part| note(part, "string")),
            Expression::CallExpression(call) => {
                let Some(this @ Expression::ThisExpression(_)) =
                    call.arguments.first().and_then(|it| it.as_expression())
                else {
                    return;
                };
                if call.callee.is_specific_id("Number") {
                    note(this, "number");
                } else if call.callee.is_specific_id("String") {
                    note(this, "string");
                }
            }
            _ => {}
        }
    }
}
