//! Checks JavaScript with oxc.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, LogicalExpression, Statement};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

use super::v8::{FUNCTION_HEAD, INVALID_TARGET, place, v8_message};

/// oxc recurses, at worst once for each byte of its input.
const STACK_PER_BYTE: usize = 2048;
const MAX_STACK: usize = STACK_PER_BYTE * crate::limits::MAX_EXPRESSION_SIZE;
/// Each call that is assigned to costs another parse.
const MAX_ASSIGNED_CALLS: usize = 4;

#[derive(Default)]
pub(super) struct Checker {
    allocator: Allocator,
}

impl Checker {
    /// The message of the error that `new Function(parameters, body)` throws.
    pub(super) fn function_error(&mut self, parameters: &str, body: &str) -> Option<String> {
        let source = [FUNCTION_HEAD, parameters, "\n) {\n", body, "\n})"].concat();
        let stack = (source.len() * STACK_PER_BYTE).min(MAX_STACK);
        self.allocator.reset();
        stacker::maybe_grow(stack, stack, || self.first_error(&source, MAX_ASSIGNED_CALLS))
    }

    fn first_error(&self, source: &str, retries: usize) -> Option<String> {
        let options = ParseOptions { parse_regular_expression: true, ..ParseOptions::default() };
        let parsed = Parser::new(&self.allocator, source, SourceType::script()).with_options(options).parse();
        if let Some(error) = parsed.diagnostics.errors().min_by_key(|error| place(error).start) {
            let target = place(error);
            // Engines accept `a() = 1`, and throw when it runs.
            if retries > 0 && error.message == INVALID_TARGET && self.is_call(&source[target.range()]) {
                return self.first_error(&[&source[..target.end], ".x ", &source[target.end..]].concat(), retries - 1);
            }
            return Some(v8_message(source, error));
        }
        let is_one_function = matches!(&parsed.program.body[..], [Statement::ExpressionStatement(statement)]
            if matches!(statement.expression.without_parentheses(), Expression::FunctionExpression(_)));
        if !is_one_function {
            return Some("Single function literal required.".into());
        }
        let mut mixing = MixedCoalescing(None);
        mixing.visit_program(&parsed.program);
        if let Some(operator) = mixing.0 {
            return Some(format!("Unexpected token '{operator}'"));
        }
        let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        checked.diagnostics.errors().next().map(|error| v8_message(source, error))
    }

    fn is_call(&self, code: &str) -> bool {
        let parsed = Parser::new(&self.allocator, code, SourceType::script()).parse_expression();
        matches!(parsed, Ok(Expression::CallExpression(_)))
    }
}

/// Finds the `&&` in `a ?? (b) && c`, which oxc lets pass.
struct MixedCoalescing(Option<&'static str>);

impl<'a> Visit<'a> for MixedCoalescing {
    fn visit_logical_expression(&mut self, outer: &LogicalExpression<'a>) {
        for (operand, is_left) in [(&outer.left, true), (&outer.right, false)] {
            if let Expression::LogicalExpression(inner) = operand
                && inner.operator.is_coalesce() != outer.operator.is_coalesce()
            {
                self.0.get_or_insert(if is_left { outer.operator } else { inner.operator }.as_str());
            }
        }
        walk::walk_logical_expression(self, outer);
    }
}
