//! JavaScript's rules for text, where Rust's differ.

use std::borrow::Cow;
use std::fmt::Write;

/// `\s`.
pub(crate) fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c != '\u{85}' && c.is_whitespace())
}

/// What `.` does not match.
pub(crate) fn is_line_terminator(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// `\w`.
pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// `[\w$]`.
pub(crate) fn is_identifier_part(byte: u8) -> bool {
    is_word(byte) || byte == b'$'
}

/// Splits off the longest prefix of ASCII bytes that pass `test`.
#[inline]
pub(crate) fn split_while(text: &str, test: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !test(byte)).unwrap_or(text.len()))
}

#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    let rest = split_while(text, |byte| matches!(byte, b' ' | b'\t'..=b'\r')).1;
    if rest.as_bytes().first().is_none_or(u8::is_ascii) { rest } else { rest.trim_start_matches(is_space) }
}

pub(crate) fn trim(text: &str) -> &str {
    trim_start(text).trim_end_matches(is_space)
}

/// Applies `change` to text that may be borrowed, copying only if either of them has to.
pub(crate) fn map_cow<'a>(text: &Cow<'a, str>, change: impl FnOnce(&str) -> Cow<'_, str>) -> Cow<'a, str> {
    match text {
        Cow::Borrowed(text) => change(text),
        Cow::Owned(text) => change(text).into_owned().into(),
    }
}

/// Replaces each run of characters that pass `test` with one space.
pub(crate) fn condense(text: &str, test: impl Fn(char) -> bool) -> Cow<'_, str> {
    let mut in_run = false;
    let is_condensed = text.chars().all(|c| {
        let follows_space = std::mem::replace(&mut in_run, test(c));
        !in_run || (c == ' ' && !follows_space)
    });
    if is_condensed {
        return text.into();
    }
    let mut condensed = String::with_capacity(text.len());
    for c in text.chars() {
        if !test(c) {
            condensed.push(c);
        } else if !condensed.ends_with(' ') {
            condensed.push(' ');
        }
    }
    condensed.into()
}

/// Appends `JSON.stringify(text)`.
pub(crate) fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        out.push_str(&rest[..at]);
        match rest.as_bytes()[at] {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            0x08 => out.push_str("\\b"),
            0x0c => out.push_str("\\f"),
            byte => _ = write!(out, "\\u{byte:04x}"),
        }
        rest = &rest[at + 1..];
    }
    out.push_str(rest);
    out.push('"');
}

/// `JSON.stringify(text)`.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_quoted(&mut quoted, text);
    quoted
}

/// Sorts an object's keys, stably, into the order in which it lists them: array indices first.
pub(crate) fn key_rank(key: &str) -> u32 {
    let is_canonical = key == "0" || key.starts_with(|c| matches!(c, '1'..='9'));
    if is_canonical { key.parse().unwrap_or(u32::MAX) } else { u32::MAX }
}

/// Removes string literals and the text parts of template literals, as roughly as Vue's error detector does.
pub(crate) fn strip_strings(code: &str) -> String {
    let mut stripped = String::new();
    let (mut copied, mut at) = (0, 0);
    // A scan that found no closing quote would fail again from anywhere before the place where it stopped.
    let mut hopeless_before = [0; 4];
    while let Some(&open) = code.as_bytes().get(at) {
        let kind = b"'\"`}".iter().position(|&byte| byte == open);
        let literal = kind
            .filter(|&kind| at >= hopeless_before[kind])
            .and_then(|kind| literal_end(code, at).inspect_err(|&stop| hopeless_before[kind] = stop).ok());
        match literal {
            Some(end) => {
                stripped.push_str(&code[copied..at]);
                (copied, at) = (end, end);
            }
            None => at += 1,
        }
    }
    stripped + &code[copied..]
}

/// Where the literal that opens at `start` ends, or else where the search stopped.
fn literal_end(code: &str, start: usize) -> Result<usize, usize> {
    let bytes = code.as_bytes();
    let open = bytes[start];
    let close = if open == b'}' { b'`' } else { open };
    let mut last_substitution = None;
    let mut at = start + 1;
    loop {
        match bytes.get(at) {
            Some(&byte) if byte == close => return Ok(last_substitution.unwrap_or(at + 1)),
            Some(b'\\') if code[at + 1..].starts_with(|c| !is_line_terminator(c)) => at += 1,
            None | Some(b'\\') => return last_substitution.ok_or(at),
            Some(b'$') if open == b'`' && bytes.get(at + 1) == Some(&b'{') => last_substitution = Some(at + 2),
            Some(_) => {}
        }
        at += 1;
    }
}
