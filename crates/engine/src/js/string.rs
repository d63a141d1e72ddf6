//! Between Rust's strings and JavaScript's.

use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsResult, JsString, JsValue};

/// `text` as a JavaScript value.
pub fn string(text: &str) -> JsValue {
    JsString::from(text).into()
}

/// `string` as UTF-8. A lone surrogate becomes U+FFFD.
pub fn text(string: &JsString) -> String {
    match string.variant() {
        JsStrVariant::Latin1(bytes) => match std::str::from_utf8(bytes) {
            Ok(ascii) if bytes.is_ascii() => ascii.to_owned(),
            _ => bytes.iter().copied().map(char::from).collect(),
        },
        JsStrVariant::Utf16(units) => String::from_utf16_lossy(units),
    }
}

/// `` `${value}` `` as UTF-8.
pub fn to_text(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    Ok(text(&value.to_string(cx)?))
}

/// Whether both hold the same text. Boa's own `JsString == str` accepts a prefix of a UTF-16 string.
pub fn eq(string: &JsString, text: &str) -> bool {
    match string.variant() {
        JsStrVariant::Latin1(bytes) if text.is_ascii() => bytes == text.as_bytes(),
        _ => string.iter().eq(text.encode_utf16()),
    }
}

/// `a == b`. Boa takes two indirect calls to compare texts, where the address or the length mostly decides.
#[inline]
pub fn same_text(a: &JsString, b: &JsString) -> bool {
    // SAFETY: `into_raw` forgets the copy, so the count of references is not touched.
    let address = |string: &JsString| unsafe { std::ptr::read(string) }.into_raw();
    address(a) == address(b) || (a.len() == b.len() && a == b)
}

/// `String(value)`, which unlike `` `${value}` `` takes a symbol.
#[inline]
pub fn to_string(value: &JsValue, cx: &mut Context) -> JsResult<JsString> {
    match value.as_symbol() {
        Some(symbol) => Ok(symbol.descriptive_string()),
        None => value.to_string(cx),
    }
}

/// Whether `value` is the string `text`.
pub fn is_text(value: &JsValue, text: &str) -> bool {
    value.as_string().is_some_and(|string| eq(&string, text))
}
