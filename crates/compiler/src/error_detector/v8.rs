//! Words oxc's syntax errors as V8 does, since Vue's messages quote the engine's. Rare ones keep oxc's words.

use oxc::diagnostics::OxcDiagnostic;
use oxc::syntax::identifier::{is_identifier_part, is_identifier_start};
use oxc::syntax::keyword::is_reserved_keyword;

use crate::ast::Span;
use crate::js;

/// What V8 puts before the parameters of a `new Function`.
pub(super) const FUNCTION_HEAD: &str = "(function anonymous(";
pub(super) const INVALID_TARGET: &str = "Cannot assign to this expression";
const EARLY_END_OF_PARAMETERS: &str = "Arg string terminates parameters early";
const ILLEGAL_TOKEN: &str = "Invalid or unexpected token";

/// oxc's messages by how they start, and V8's for the same fault.
const WORDINGS: &[(&str, &str)] = &[
    ("Empty parenthesized expression", "Unexpected token ')'"),
    ("Parenthesized expressions may not have a trailing comma", "Unexpected token ')'"),
    ("Invalid Character", ILLEGAL_TOKEN),
    ("Invalid characters after number", ILLEGAL_TOKEN),
    ("Invalid Unicode escape sequence", ILLEGAL_TOKEN),
    ("Unterminated string", ILLEGAL_TOKEN),
    ("Unterminated multiline comment", ILLEGAL_TOKEN),
    ("Unterminated regular expression", "Invalid regular expression: missing /"),
    ("Unexpected flag", "Invalid regular expression flags"),
    ("Flag ", "Invalid regular expression flags"),
    ("Invalid assignment in object literal", "Invalid shorthand property initializer"),
];

const LONG_PUNCTUATORS: &str =
    ">>>= === !== **= <<= >>= >>> ... &&= ||= ??= => == != <= >= && || ?? ?. ++ -- += -= *= /= %= &= |= ^= << >> **";

pub(super) fn place(error: &OxcDiagnostic) -> Span {
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    label.map_or(Span::default(), |label| Span::new(label.offset() as usize, (label.offset() + label.len()) as usize))
}

pub(super) fn v8_message(source: &str, error: &OxcDiagnostic) -> String {
    let (span, message) = (place(error), &*error.message);
    let (rest, after) = (skip_trivia(&source[span.start..]), skip_trivia(&source[span.end..]));
    let is = |start: &str| message.starts_with(start);
    if rest.starts_with("=>") && ends_with_operand(&source[..span.start]) {
        return "Malformed arrow function parameter list".into();
    } else if is("Expected `,` or `)`") {
        let opening = error.labels.last().map_or(0, |label| label.offset() as usize);
        if opening + 1 == FUNCTION_HEAD.len() {
            return EARLY_END_OF_PARAMETERS.into();
        } else if ends_with_operand(&source[..opening]) {
            return "missing ) after argument list".into();
        }
    }
    if is("Unterminated string") && rest.starts_with(['`', '}']) {
        "Unexpected end of input".into()
    } else if let Some((_, wording)) = WORDINGS.iter().find(|(start, _)| is(start)) {
        (*wording).into()
    } else if is(INVALID_TARGET) {
        invalid_target(&source[..span.start], after).into()
    } else if is("Unexpected") || is("Expected") || is("Identifier expected") {
        unexpected(rest)
    } else {
        message.into()
    }
}

fn invalid_target(before: &str, after: &str) -> &'static str {
    let is_update = |text: &str| matches!(text, "++" | "--");
    if after.get(..2).is_some_and(is_update) {
        "Invalid left-hand side expression in postfix operation"
    } else if before.trim_end().ends_with("++") || before.trim_end().ends_with("--") {
        "Invalid left-hand side expression in prefix operation"
    } else {
        "Invalid left-hand side in assignment"
    }
}

/// V8's complaint about the token that `text` starts with.
fn unexpected(text: &str) -> String {
    let word = &text[..text.find(|c| !is_identifier_part(c)).unwrap_or(text.len())];
    match text.as_bytes() {
        [] => "Unexpected end of input".into(),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => "Unexpected number".into(),
        [b'"' | b'\'', ..] => "Unexpected string".into(),
        [b'`', ..] => "Unexpected template string".into(),
        [b'@', ..] => ILLEGAL_TOKEN.into(),
        _ if is_keyword(word) => format!("Unexpected token '{word}'"),
        _ if word.starts_with(is_identifier_start) => format!("Unexpected identifier '{word}'"),
        _ => {
            let long = LONG_PUNCTUATORS.split(' ').find(|punctuator| text.starts_with(punctuator));
            format!("Unexpected token '{}'", long.unwrap_or(&text[..text.ceil_char_boundary(1)]))
        }
    }
}

/// Whether the word is reserved even outside strict mode.
fn is_keyword(word: &str) -> bool {
    let is_contextual = "await implements interface let package private protected public static yield";
    is_reserved_keyword(word) && !is_contextual.split(' ').any(|contextual| contextual == word)
}

/// Whether a parenthesis after `text` opens arguments.
fn ends_with_operand(text: &str) -> bool {
    let text = text.trim_end_matches(js::is_space);
    let before_word = text.trim_end_matches(is_identifier_part);
    match &text[before_word.len()..] {
        "" => text.ends_with([')', ']', '}', '"', '\'', '`', '.']),
        word => !is_keyword(word) || before_word.ends_with('.') || matches!(word, "this" | "null" | "true" | "false"),
    }
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = js::trim_start(text);
        text = match text.as_bytes() {
            [b'/', b'*', ..] => text[2..].split_once("*/").map_or("", |(_, rest)| rest),
            [b'/', b'/', ..] | [b'<', b'!', b'-', b'-', ..] => text.trim_start_matches(|c| !js::is_line_terminator(c)),
            _ => return text,
        };
    }
}
