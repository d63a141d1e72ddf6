//! Checks JavaScript with oxc, and words the fault as V8 does, since Vue's messages quote the engine's.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Statement};
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

use crate::js;

/// oxc recurses, at worst once for each byte of its input.
const STACK_PER_BYTE: usize = 2048;
const MAX_STACK: usize = STACK_PER_BYTE * crate::limits::MAX_EXPRESSION_SIZE;

#[derive(Default)]
pub(super) struct Checker {
    allocator: Allocator,
}

impl Checker {
    /// The message of the error that `new Function(parameters, body)` throws.
    pub(super) fn function_error(&mut self, parameters: &str, body: &str) -> Option<String> {
        let source = ["(function anonymous(", parameters, "\n) {\n", body, "\n})"].concat();
        let stack = (source.len() * STACK_PER_BYTE).min(MAX_STACK);
        self.allocator.reset();
        stacker::maybe_grow(stack, stack, || self.first_error(&source))
    }

    fn first_error(&self, source: &str) -> Option<String> {
        let options = ParseOptions { parse_regular_expression: true, ..ParseOptions::default() };
        let parsed = Parser::new(&self.allocator, source, SourceType::script()).with_options(options).parse();
        if let Some(error) = parsed.diagnostics.errors().min_by_key(|error| place(error).0) {
            return Some(v8_message(source, error));
        }
        let is_one_function = matches!(&parsed.program.body[..], [Statement::ExpressionStatement(statement)]
            if matches!(statement.expression.without_parentheses(), Expression::FunctionExpression(_)));
        if !is_one_function {
            return Some("Single function literal required.".into());
        }
        let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
        checked.diagnostics.errors().next().map(|error| v8_message(source, error))
    }
}

fn place(error: &OxcDiagnostic) -> (usize, usize) {
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    label.map_or((0, 0), |label| (label.offset() as usize, label.len() as usize))
}

fn v8_message(source: &str, error: &OxcDiagnostic) -> String {
    let (start, length) = place(error);
    let message = &*error.message;
    let rest = js::trim_start(source.get(start..).unwrap_or_default());
    if message.starts_with("Expected `,` or `)`") {
        return "missing ) after argument list".into();
    }
    if message.starts_with("Unexpected token") || message.starts_with("Expected") {
        return unexpected(rest, length);
    }
    message.into()
}

fn unexpected(rest: &str, length: usize) -> String {
    format!("Unexpected token '{}'", rest.get(..length).unwrap_or_default())
}
