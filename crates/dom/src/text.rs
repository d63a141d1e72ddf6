//! Comparing, splitting and building [`JsString`]s without a detour through UTF-8.

use std::borrow::Cow;

use boa_string::{JsStr, JsStrVariant, JsString};

/// Comparisons of a JavaScript string with ASCII text.
///
/// Use these in place of `string == "text"`: Boa's own operator compares only the common prefix when the string is
/// stored as UTF-16.
pub trait JsText {
    /// Whether the string is exactly the ASCII text `other`.
    fn is(&self, other: &str) -> bool;
    /// Whether the string is the ASCII text `other` in any case.
    fn is_ignore_case(&self, other: &str) -> bool;
    /// The string as UTF-8, borrowed if it is ASCII. Lone surrogates become U+FFFD.
    fn utf8(&self) -> Cow<'_, str>;
}

impl JsText for JsString {
    #[inline]
    fn is(&self, other: &str) -> bool {
        self.len() == other.len() && self.as_str() == JsStr::latin1(other.as_bytes())
    }

    fn is_ignore_case(&self, other: &str) -> bool {
        self.len() == other.len() && self.utf8().eq_ignore_ascii_case(other)
    }

    #[inline]
    fn utf8(&self) -> Cow<'_, str> {
        if let JsStrVariant::Latin1(bytes) = self.variant()
            && bytes.is_ascii()
            && let Ok(text) = std::str::from_utf8(bytes)
        {
            return Cow::Borrowed(text);
        }
        Cow::Owned(self.to_std_string_lossy())
    }
}

/// The string with A-Z lower-cased; the same allocation if it has none.
#[inline]
pub fn ascii_lowercase(string: JsString) -> JsString {
    let has_upper = match string.variant() {
        JsStrVariant::Latin1(bytes) => bytes.iter().any(u8::is_ascii_uppercase),
        JsStrVariant::Utf16(_) => true,
    };
    if has_upper { map_ascii(&string, u8::to_ascii_lowercase) } else { string }
}

/// The string with a-z upper-cased.
pub(crate) fn ascii_uppercase(string: &JsString) -> JsString {
    map_ascii(string, u8::to_ascii_uppercase)
}

fn map_ascii(string: &JsString, map: fn(&u8) -> u8) -> JsString {
    let mut out = TextBuilder::default();
    for unit in string.iter() {
        out.push_unit(u8::try_from(unit).map_or(unit, |byte| map(&byte).into()));
    }
    out.finish()
}

/// Runs of ASCII whitespace become one space, and none is left at either end.
pub fn collapse_whitespace(string: &JsString) -> JsString {
    let mut out = TextBuilder::default();
    let mut gap = false;
    for unit in string.iter() {
        if u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_whitespace()) {
            gap = !out.is_empty();
        } else {
            if std::mem::take(&mut gap) {
                out.push_ascii(" ");
            }
            out.push_unit(unit);
        }
    }
    out.finish()
}

/// The decimal number at the start of the text, and what follows it.
pub(crate) fn split_number(text: &str) -> Option<(f64, &str)> {
    let bytes = text.as_bytes();
    let after_sign = |at: usize| at + usize::from(matches!(bytes.get(at), Some(b'+' | b'-')));
    let after_digits = |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = after_digits(after_sign(0));
    if bytes.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) && bytes.get(after_sign(end + 1)).is_some_and(u8::is_ascii_digit) {
        end = after_digits(after_sign(end + 1));
    }
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// Builds a string at one byte per character until a wider one arrives.
#[derive(Default)]
pub struct TextBuilder {
    narrow: Vec<u8>,
    wide: Option<Vec<u16>>,
}

impl TextBuilder {
    /// Whether nothing has been pushed.
    pub fn is_empty(&self) -> bool {
        self.narrow.is_empty() && self.wide.is_none()
    }

    /// Appends text that the caller knows to be ASCII.
    #[inline]
    pub fn push_ascii(&mut self, text: &str) {
        self.push_latin1(text.as_bytes());
    }

    /// Appends Latin-1 characters.
    #[inline]
    fn push_latin1(&mut self, bytes: &[u8]) {
        match &mut self.wide {
            None => self.narrow.extend_from_slice(bytes),
            Some(wide) => wide.extend(bytes.iter().map(|&byte| u16::from(byte))),
        }
    }

    /// Appends one UTF-16 code unit.
    #[inline]
    fn push_unit(&mut self, unit: u16) {
        match (&mut self.wide, u8::try_from(unit)) {
            (Some(wide), _) => wide.push(unit),
            (None, Ok(byte)) => self.narrow.push(byte),
            (None, Err(_)) => self.wide = Some(self.narrow.drain(..).map(u16::from).chain([unit]).collect()),
        }
    }

    /// Appends a JavaScript string.
    #[inline]
    pub fn push(&mut self, string: &JsString) {
        match string.variant() {
            JsStrVariant::Latin1(bytes) => self.push_latin1(bytes),
            JsStrVariant::Utf16(units) => units.iter().for_each(|&unit| self.push_unit(unit)),
        }
    }

    /// Appends a string, with each character for which `escape` has a replacement replaced.
    #[inline]
    pub(crate) fn push_escaped(&mut self, string: &JsString, escape: impl Fn(u8) -> Option<&'static str>) {
        match string.variant() {
            JsStrVariant::Latin1(bytes) => {
                let mut start = 0;
                for (index, &byte) in bytes.iter().enumerate() {
                    if let Some(replacement) = escape(byte) {
                        self.push_latin1(&bytes[start..index]);
                        self.push_ascii(replacement);
                        start = index + 1;
                    }
                }
                self.push_latin1(&bytes[start..]);
            }
            JsStrVariant::Utf16(units) => {
                for &unit in units {
                    match u8::try_from(unit).ok().and_then(&escape) {
                        Some(replacement) => self.push_ascii(replacement),
                        None => self.push_unit(unit),
                    }
                }
            }
        }
    }

    /// The finished string.
    pub fn finish(self) -> JsString {
        JsString::from(self.wide.as_deref().map_or(JsStr::latin1(&self.narrow), JsStr::utf16))
    }
}
