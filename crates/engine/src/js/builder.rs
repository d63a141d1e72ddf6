//! Building long JavaScript strings.

use std::ops::Range;

use boa_engine::string::JsStrVariant;
use boa_engine::{JsResult, JsStr, JsString};

use crate::mends::limits::check_string_length;

/// A growing string that keeps lone surrogates, and takes one byte a character while it can.
#[derive(Debug, Default)]
pub(crate) struct StringBuilder {
    narrow: Vec<u8>,
    /// Holds all of the text, once there is a character that `narrow` cannot.
    wide: Vec<u16>,
}

impl StringBuilder {
    /// Appends `text`.
    pub(crate) fn push(&mut self, text: JsStr<'_>) {
        match text.variant() {
            JsStrVariant::Latin1(bytes) if self.wide.is_empty() => self.narrow.extend_from_slice(bytes),
            JsStrVariant::Latin1(bytes) => self.wide.extend(bytes.iter().copied().map(u16::from)),
            JsStrVariant::Utf16(units) if self.wide.is_empty() && units.iter().all(|&unit| unit < 256) => {
                self.narrow.extend(units.iter().map(|&unit| unit as u8));
            }
            JsStrVariant::Utf16(units) => {
                self.wide.extend(self.narrow.drain(..).map(u16::from));
                self.wide.extend_from_slice(units);
            }
        }
    }

    /// Appends part of `text`; a range that is backwards or outside it adds nothing.
    pub(crate) fn push_range(&mut self, text: &JsString, range: Range<usize>) {
        if let Some(part) = text.as_str().get(range) {
            self.push(part);
        }
    }

    /// Appends ASCII text.
    pub(crate) fn push_ascii(&mut self, text: &str) {
        self.push(JsStr::latin1(text.as_bytes()));
    }

    /// Fails once the string is longer than V8 allows.
    pub(crate) fn check_length(&self) -> JsResult<()> {
        check_string_length(self.narrow.len() + self.wide.len())
    }

    /// The finished string.
    pub(crate) fn build(&self) -> JsString {
        if self.wide.is_empty() { JsStr::latin1(&self.narrow).into() } else { JsStr::utf16(&self.wide).into() }
    }
}
