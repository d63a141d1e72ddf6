//! The largest templates that compile. Past a limit, the only error says which, and the code renders an empty `<div>`.

use crate::ast::Span;
use crate::js;
use crate::message::Message;

/// How deep elements can nest.
pub const MAX_ELEMENT_DEPTH: usize = 512;
/// How many attributes one element can have.
pub const MAX_ATTRIBUTES: usize = 1000;
/// How deep brackets can nest in one expression.
pub const MAX_EXPRESSION_DEPTH: usize = 256;
/// How many bytes one expression can have, apart from its strings and white space.
pub const MAX_EXPRESSION_SIZE: usize = 65_536;

pub(crate) fn check_element(depth: usize, attributes: usize, span: Span) -> Result<(), Message> {
    if depth > MAX_ELEMENT_DEPTH {
        Err(refusal(format!("elements nest more than {MAX_ELEMENT_DEPTH} deep"), span))
    } else if attributes > MAX_ATTRIBUTES {
        Err(refusal(format!("an element has more than {MAX_ATTRIBUTES} attributes"), span))
    } else {
        Ok(())
    }
}

pub(crate) fn check_expression(code: &str, span: Span) -> Result<(), Message> {
    if code.len() <= MAX_EXPRESSION_DEPTH {
        return Ok(());
    }
    let (mut depth, mut size) = (0_usize, 0);
    for byte in js::strip_strings(code).bytes().filter(|byte| !byte.is_ascii_whitespace()) {
        size += 1;
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_EXPRESSION_DEPTH {
            return Err(refusal(format!("brackets nest more than {MAX_EXPRESSION_DEPTH} deep in an expression"), span));
        }
        if size > MAX_EXPRESSION_SIZE {
            return Err(refusal(format!("an expression is longer than {MAX_EXPRESSION_SIZE} bytes"), span));
        }
    }
    Ok(())
}

fn refusal(cause: String, span: Span) -> Message {
    Message::at(format!("The template is too large to compile: {cause}."), span.start)
}

/// Runs one level of a walk down the tree, on a new stack if the caller's is nearly used up.
pub(crate) fn descend<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 * 1024, 1024 * 1024, walk)
}
