//! `JSON.parse`, with V8's messages.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsStr, JsString, JsValue, js_string};

use crate::js::{self, StringBuilder};
use crate::mends::limits::MAX_NESTING;

/// How many characters a message shows on each side of a bad one.
const SHOWN: usize = 10;

pub(super) fn parse(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let source = js::arg(args, 0).to_string(cx)?;
    let mut parser = Parser { text: &source.to_vec(), at: 0 };
    let value = parser.value(0, cx)?;
    if parser.next_token().is_some() {
        return Err(js::syntax_error(format!(
            "Unexpected non-whitespace character after JSON at position {}",
            parser.at
        )));
    }
    let Some(reviver) = js::arg(args, 1).as_callable() else { return Ok(value) };
    revive(&js::object_from([("", value)], cx), &js_string!().into(), &reviver, 0, cx)
}

fn revive(
    holder: &JsObject,
    key: &PropertyKey,
    reviver: &JsObject,
    depth: usize,
    cx: &mut Context,
) -> JsResult<JsValue> {
    if depth > MAX_NESTING {
        return Err(js::stack_overflow());
    }
    let value = js::get(holder, key, cx)?;
    if let Some(object) = value.as_object() {
        let keys = match js::is_array(&value, cx) {
            true => (0..js::length(&object, cx)?).map(PropertyKey::from).collect(),
            false => js::keys(&object, cx)?,
        };
        for key in keys {
            match revive(&object, &key, reviver, depth + 1, cx)? {
                dropped if dropped.is_undefined() => object.delete_property_or_throw(key, cx)?,
                revived => object.create_data_property(key, revived, cx)?,
            };
        }
    }
    reviver.call(&holder.clone().into(), &[js::key_string(key).into(), value], cx)
}

struct Parser<'a> {
    text: &'a [u16],
    at: usize,
}

impl Parser<'_> {
    /// The next character; all that are not ASCII read as 0xFF.
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).map(|&unit| u8::try_from(unit).unwrap_or(u8::MAX))
    }

    fn eat(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    fn next_token(&mut self) -> Option<u8> {
        while matches!(self.peek(), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.at += 1;
        }
        self.peek()
    }

    fn eat_token(&mut self, wanted: u8) -> bool {
        self.next_token();
        self.eat(wanted)
    }

    fn fail(&self, what: &str) -> JsError {
        js::syntax_error(format!("{what} in JSON at position {}", self.at))
    }

    fn unexpected(&self) -> JsError {
        let (at, length) = (self.at, self.text.len());
        let part = |start: usize, end: usize| String::from_utf16_lossy(&self.text[start..end]);
        let shown = match self.peek() {
            None => return js::syntax_error("Unexpected end of JSON input"),
            Some(b'"') => return self.fail("Unexpected string"),
            Some(b'-' | b'0'..=b'9') => return self.fail("Unexpected number"),
            Some(_) if length <= 2 * SHOWN => format!("\"{}\"", part(0, length)),
            Some(_) if at < SHOWN => format!("\"{}\"...", part(0, at + SHOWN)),
            Some(_) if at < length - SHOWN => format!("...\"{}\"...", part(at - SHOWN, at + SHOWN)),
            Some(_) => format!("...\"{}\"", part(at - SHOWN, length)),
        };
        js::syntax_error(match shown.trim_matches('"') {
            "undefined" | "NaN" | "Infinity" | "[object Object]" => format!("{shown} is not valid JSON"),
            _ => format!("Unexpected token '{}', {shown} is not valid JSON", part(at, at + 1)),
        })
    }

    fn value(&mut self, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
        if depth > MAX_NESTING {
            return Err(js::stack_overflow());
        }
        match self.next_token() {
            Some(b'{') => self.object(depth, cx),
            Some(b'[') => self.array(depth, cx),
            Some(b'"') => self.string().map(JsValue::from),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b't') => self.word("true", true.into()),
            Some(b'f') => self.word("false", false.into()),
            Some(b'n') => self.word("null", JsValue::null()),
            _ => Err(self.unexpected()),
        }
    }

    fn word(&mut self, word: &str, value: JsValue) -> JsResult<JsValue> {
        if word.bytes().all(|letter| self.eat(letter)) { Ok(value) } else { Err(self.unexpected()) }
    }

    fn object(&mut self, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
        self.at += 1;
        let object = js::object(cx);
        let mut first = true;
        while !self.eat_token(b'}') {
            if !first && !self.eat(b',') {
                return Err(self.fail("Expected ',' or '}' after property value"));
            }
            if self.next_token() != Some(b'"') {
                return Err(self.fail(if first {
                    "Expected property name or '}'"
                } else {
                    "Expected double-quoted property name"
                }));
            }
            let key = self.string()?;
            if !self.eat_token(b':') {
                return Err(if first { self.fail("Expected ':' after property name") } else { self.unexpected() });
            }
            js::put(&object, key, self.value(depth + 1, cx)?);
            first = false;
        }
        Ok(object.into())
    }

    fn array(&mut self, depth: usize, cx: &mut Context) -> JsResult<JsValue> {
        self.at += 1;
        let mut items = Vec::new();
        while !self.eat_token(b']') {
            if !items.is_empty() && !self.eat(b',') {
                return Err(self.fail("Expected ',' or ']' after array element"));
            }
            items.push(self.value(depth + 1, cx)?);
        }
        Ok(js::array(items, cx).into())
    }

    fn digits(&mut self, missing: &str) -> JsResult<()> {
        let start = self.at;
        while self.peek().is_some_and(|it| it.is_ascii_digit()) {
            self.at += 1;
        }
        if self.at > start { Ok(()) } else { Err(self.fail(missing)) }
    }

    fn number(&mut self) -> JsResult<JsValue> {
        let start = self.at;
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits("No number after minus sign")?;
        } else if self.peek().is_some_and(|it| it.is_ascii_digit()) {
            return Err(self.unexpected());
        }
        if self.eat(b'.') {
            self.digits("Unterminated fractional number")?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            let _ = self.eat(b'+') || self.eat(b'-');
            self.digits("Exponent part is missing a number")?;
        }
        let number = JsStr::utf16(&self.text[start..self.at]).to_number();
        let integer = number as i32;
        Ok(if f64::from(integer).to_bits() == number.to_bits() { integer.into() } else { number.into() })
    }

    fn string(&mut self) -> JsResult<JsString> {
        self.at += 1;
        let mut string = StringBuilder::default();
        loop {
            let start = self.at;
            while self.peek().is_some_and(|it| it >= b' ' && it != b'"' && it != b'\\') {
                self.at += 1;
            }
            string.push(JsStr::utf16(&self.text[start..self.at]));
            if self.eat(b'"') {
                return Ok(string.build());
            } else if self.eat(b'\\') {
                string.push(JsStr::utf16(&[self.escape()?]));
            } else if self.peek().is_some() {
                return Err(self.fail("Bad control character in string literal"));
            } else {
                return Err(self.fail("Unterminated string"));
            }
        }
    }

    fn escape(&mut self) -> JsResult<u16> {
        let unit = match self.peek() {
            Some(same @ (b'"' | b'\\' | b'/')) => same.into(),
            Some(b'b') => 8,
            Some(b't') => 9,
            Some(b'n') => 10,
            Some(b'f') => 12,
            Some(b'r') => 13,
            Some(b'u') => (0..4).try_fold(0, |unit, _| {
                self.at += 1;
                let digit = self.peek().and_then(|it| char::from(it).to_digit(16));
                digit.map(|digit| unit * 16 + digit as u16).ok_or_else(|| self.fail("Bad Unicode escape"))
            })?,
            Some(_) => return Err(self.fail("Bad escaped character")),
            None => return Err(self.unexpected()),
        };
        self.at += 1;
        Ok(unit)
    }
}
