//! Source text, changes to it, and the way back from changed text to what the user wrote.

mod edits;
mod lines;
mod map;

pub(crate) use edits::Edits;
pub use lines::{Location, code_frame};
pub(crate) use lines::{line_starts, offset_at};
pub(crate) use map::{Map, Writer};

/// `text` as a JavaScript string literal.
pub(crate) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether `byte` can be part of an identifier or a number.
pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}
