//! Filters: `price | round(2) | euro` becomes `_f("euro")(_f("round")(price,2))`.

use std::borrow::Cow;

use crate::js::{is_identifier_part, trim};

pub(crate) fn parse_filters(code: &str) -> Cow<'_, str> {
    let pipes = if code.contains('|') { find_pipes(code.as_bytes()) } else { Vec::new() };
    let Some(&first) = pipes.first() else { return trim(code).into() };
    let ends = pipes.iter().skip(1).copied().chain([code.len()]);
    let filters: Vec<&str> = pipes.iter().zip(ends).map(|(pipe, end)| trim(&code[pipe + 1..end])).collect();

    let mut calls = String::new();
    for filter in filters.iter().rev() {
        calls.extend(["_f(\"", filter.split_once('(').map_or(filter, |(name, _)| name), "\")("]);
    }
    calls.push_str(trim(&code[..first]));
    for filter in filters {
        match filter.split_once('(') {
            None | Some((_, ")")) => calls.push(')'),
            Some((_, arguments)) => calls.extend([",", arguments]),
        }
    }
    calls.into()
}

/// The lone `|` that are outside brackets, strings and regular expressions.
fn find_pipes(code: &[u8]) -> Vec<usize> {
    let mut pipes = Vec::new();
    let mut closing_quote = None;
    let (mut round, mut square, mut curly) = (0_isize, 0_isize, 0_isize);
    for (at, &byte) in code.iter().enumerate() {
        let previous = code[..at].last();
        if let Some(quote) = closing_quote {
            if byte == quote && previous != Some(&b'\\') {
                closing_quote = None;
            }
            continue;
        }
        match byte {
            b'|' if (round, square, curly) == (0, 0, 0)
                && previous != Some(&b'|')
                && code.get(at + 1) != Some(&b'|') =>
            {
                pipes.push(at);
            }
            b'"' | b'\'' | b'`' => closing_quote = Some(byte),
            b'/' if !ends_with_operand(&code[..at]) => closing_quote = Some(byte),
            b'(' => round += 1,
            b')' => round -= 1,
            b'[' => square += 1,
            b']' => square -= 1,
            b'{' => curly += 1,
            b'}' => curly -= 1,
            _ => {}
        }
    }
    pipes
}

fn ends_with_operand(code: &[u8]) -> bool {
    code.iter().rfind(|&&byte| byte != b' ').is_some_and(|&byte| is_identifier_part(byte) || b").+-]".contains(&byte))
}
