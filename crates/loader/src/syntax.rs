//! Parsing, within limits that keep every later step's recursion on the stack.

use oxc::{
    allocator::Allocator,
    ast::ast::Program,
    diagnostics::Diagnostics,
    parser::{ParseOptions, Parser, ParserReturn},
    semantic::{Scoping, SemanticBuilder},
    span::SourceType,
};

use crate::{error::Fault, text::is_word_byte};

/// How deep brackets may nest.
const MAX_BRACKETS: usize = 2_500;
/// How many tokens may follow each other with no `,` or `;`: operators nest without brackets.
const MAX_CHAIN: usize = 200_000;

pub(crate) fn parse<'a>(allocator: &'a Allocator, text: &'a str, kind: SourceType) -> Result<ParserReturn<'a>, Fault> {
    if text.len() > MAX_BRACKETS {
        check_nesting(text.as_bytes())?;
    }
    parse_again(allocator, text, kind)
}

/// [`parse`], for text that was made from text that has passed it.
pub(crate) fn parse_again<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    kind: SourceType,
) -> Result<ParserReturn<'a>, Fault> {
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, text, kind).with_options(options).parse();
    first_fault(&parsed.diagnostics).map(|()| parsed)
}

/// Binds the names of `program`, and finds the errors that need scopes. Boa misses some, such as `let a; let a`.
pub(crate) fn scopes<'a>(program: &'a Program<'a>) -> Result<Scoping, Fault> {
    let built = SemanticBuilder::new().with_check_syntax_error(true).with_enum_eval(true).build(program);
    first_fault(&built.diagnostics).map(|()| built.semantic.into_scoping())
}

pub(crate) fn first_fault(diagnostics: &Diagnostics) -> Result<(), Fault> {
    let Some(error) = diagnostics.errors().next() else { return Ok(()) };
    Err(Fault::new(error.labels.last().map_or(0, |label| label.offset()), error.message.as_ref()))
}

pub(crate) fn too_deep(offset: u32) -> Fault {
    Fault::new(offset, format!("The code is nested too deeply (the limit is {MAX_BRACKETS} levels)"))
}

/// A rough scan ahead of the parser, which would overflow the stack before it could refuse.
fn check_nesting(bytes: &[u8]) -> Result<(), Fault> {
    // For each open bracket: the bracket, and the length of the chain when it opened.
    let mut open: Vec<(u8, usize)> = Vec::new();
    let (mut at, mut chain, mut after_value) = (0, 0, false);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let mut is_value = true;
        match byte {
            b' ' | b'\n' | b'\t' | b'\r' => continue,
            b'/' if matches!(bytes.get(at), Some(b'/' | b'*')) => {
                let end: &[u8] = if bytes[at] == b'/' { b"\n" } else { b"*/" };
                at = memchr::memmem::find(&bytes[at + 1..], end).map_or(bytes.len(), |gap| at + 1 + gap + end.len());
                continue;
            }
            b'/' if after_value => is_value = false,
            b'/' | b'"' | b'\'' => at = skip_literal(bytes, at, byte),
            b'(' | b'[' | b'{' => {
                open.push((byte, chain));
                is_value = false;
            }
            b')' | b']' | b'}' | b'`' => {
                let closed = if byte == b'`' { Some((byte, chain)) } else { open.pop() };
                chain = closed.map_or(0, |(_, chain)| chain);
                if let Some((b'`', _)) = closed {
                    at = skip_literal(bytes, at, b'`');
                    if bytes.get(at - 1) == Some(&b'{') {
                        open.push((b'`', chain));
                        is_value = false;
                    }
                }
            }
            b',' | b';' => {
                chain = open.last().map_or(0, |(_, chain)| *chain);
                is_value = false;
            }
            _ if is_word_byte(byte) => {
                at += bytes[at..].iter().take_while(|byte| is_word_byte(**byte)).count();
                is_value = !matches!(&bytes[start..at], b"return" | b"case" | b"typeof" | b"else");
            }
            // `</` closes a JSX element more often than it compares with a pattern.
            _ => is_value = byte == b'<',
        }
        after_value = is_value;
        chain += 1;
        if open.len() > MAX_BRACKETS || chain > MAX_CHAIN {
            return Err(too_deep(start as u32));
        }
    }
    Ok(())
}

/// The offset after a string, a regular expression, or a template's text up to its end or next `${`.
fn skip_literal(bytes: &[u8], mut at: usize, delimiter: u8) -> usize {
    let mut in_class = false;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'\\' => at += 1,
            b'[' | b']' if delimiter == b'/' => in_class = byte == b'[',
            b'$' if delimiter == b'`' && bytes.get(at) == Some(&b'{') => return at + 1,
            b'\n' if delimiter != b'`' => break,
            _ if byte == delimiter && !in_class => break,
            _ => {}
        }
    }
    at
}
