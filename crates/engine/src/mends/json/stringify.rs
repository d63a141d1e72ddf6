//! `JSON.stringify`, with V8's messages.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, js_string};

use crate::js::{self, StringBuilder};
use crate::mends::limits::MAX_NESTING;

#[derive(Default)]
struct Printer {
    out: StringBuilder,
    gap: JsString,
    replacer: Option<JsObject>,
    allowed: Option<Vec<PropertyKey>>,
    /// The objects that are being printed, each with the key that led to it.
    path: Vec<(PropertyKey, JsObject)>,
}

pub(super) fn stringify(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (value, replacer) = (js::arg(args, 0), js::arg(args, 1));
    let mut printer = Printer { replacer: replacer.as_callable(), ..Printer::default() };
    if js::is_array(replacer, cx) {
        let mut allowed = Vec::new();
        for item in js::elements(&replacer.to_object(cx)?, cx)? {
            let item = unbox(item, cx)?;
            if item.is_string() || item.is_number() {
                let key = item.to_property_key(cx)?;
                if !allowed.contains(&key) {
                    allowed.push(key);
                }
            }
        }
        printer.allowed = Some(allowed);
    }
    let space = unbox(js::arg(args, 2).clone(), cx)?;
    printer.gap = match space.as_number() {
        Some(count) => " ".repeat((count as usize).min(10)).into(),
        None => space.as_string().unwrap_or_default().slice(0, 10),
    };
    let key = js_string!().into();
    let Some(value) = printer.member(&js::object_from([(&key, value.clone())], cx), &key, cx)? else {
        return Ok(JsValue::undefined());
    };
    printer.print(&value, &key, cx)?;
    Ok(printer.out.build().into())
}

fn unbox(value: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    Ok(match value.as_object().filter(|it| !it.is_ordinary() && !it.is_array()).and_then(|it| js::unboxed(&it)) {
        Some(inner) if inner.is_number() => value.to_number(cx)?.into(),
        Some(inner) if inner.is_string() => value.to_string(cx)?.into(),
        Some(inner) if !inner.is_symbol() => inner,
        _ => value,
    })
}

impl Printer {
    /// What stands for `holder[key]`, if anything does.
    fn member(&self, holder: &JsObject, key: &PropertyKey, cx: &mut Context) -> JsResult<Option<JsValue>> {
        let mut value = js::get(holder, key, cx)?;
        if (value.is_object() || value.is_bigint())
            && let Some(to_json) = js::get_value(&value, js_string!("toJSON"), cx)?.as_callable()
        {
            value = to_json.call(&value, &[js::key_string(key).into()], cx)?;
        }
        if let Some(replacer) = &self.replacer {
            value = replacer.call(&holder.clone().into(), &[js::key_string(key).into(), value], cx)?;
        }
        let value = unbox(value, cx)?;
        Ok((!value.is_undefined() && !value.is_symbol() && !value.is_callable()).then_some(value))
    }

    fn print(&mut self, value: &JsValue, key: &PropertyKey, cx: &mut Context) -> JsResult<()> {
        if let Some(string) = value.as_string() {
            self.quote(&string);
        } else if let Some(object) = value.as_object() {
            self.print_object(&object, key, cx)?;
        } else if value.is_bigint() {
            return Err(js::type_error("Do not know how to serialize a BigInt"));
        } else if value.as_number().is_some_and(|number| !number.is_finite()) {
            self.out.push_ascii("null");
        } else {
            self.out.push(value.to_string(cx)?.as_str());
        }
        self.out.check_length()
    }

    fn print_object(&mut self, object: &JsObject, key: &PropertyKey, cx: &mut Context) -> JsResult<()> {
        if let Some(start) = self.path.iter().position(|(_, outer)| outer == object) {
            return Err(self.circular(start, key, cx));
        }
        if self.path.len() > MAX_NESTING {
            return Err(js::stack_overflow());
        }
        self.path.push((key.clone(), object.clone()));
        let is_array = js::is_array(&object.clone().into(), cx);
        self.out.push_ascii(if is_array { "[" } else { "{" });
        let mut empty = true;
        if is_array {
            for key in (0..js::length(object, cx)?).map(PropertyKey::from) {
                let item = self.member(object, &key, cx)?.unwrap_or(JsValue::null());
                self.separate(&mut empty);
                self.print(&item, &key, cx)?;
            }
        } else {
            for key in self.allowed.clone().map_or_else(|| js::keys(object, cx), Ok)? {
                let Some(value) = self.member(object, &key, cx)? else { continue };
                self.separate(&mut empty);
                self.quote(&js::key_string(&key));
                self.out.push_ascii(if self.gap.is_empty() { ":" } else { ": " });
                self.print(&value, &key, cx)?;
            }
        }
        self.path.pop();
        if !empty {
            self.new_line();
        }
        self.out.push_ascii(if is_array { "]" } else { "}" });
        Ok(())
    }

    fn separate(&mut self, empty: &mut bool) {
        if !std::mem::take(empty) {
            self.out.push_ascii(",");
        }
        self.new_line();
    }

    fn new_line(&mut self) {
        if !self.gap.is_empty() {
            self.out.push_ascii("\n");
            for _ in &self.path {
                self.out.push(self.gap.as_str());
            }
        }
    }

    fn quote(&mut self, string: &JsString) {
        let unit_at = |at: usize| string.code_unit_at(at).unwrap_or_default();
        self.out.push_ascii("\"");
        let mut copied = 0;
        for (at, unit) in string.iter().enumerate() {
            let escape = match unit {
                0x22 => "\\\"",
                0x5C => "\\\\",
                8 => "\\b",
                9 => "\\t",
                10 => "\\n",
                12 => "\\f",
                13 => "\\r",
                0xD800..0xDC00 if (0xDC00..0xE000).contains(&unit_at(at + 1)) => continue,
                0xDC00..0xE000 if at > 0 && (0xD800..0xDC00).contains(&unit_at(at - 1)) => continue,
                0..0x20 | 0xD800..0xE000 => &format!("\\u{unit:04x}"),
                _ => continue,
            };
            self.out.push_range(string, copied..at);
            self.out.push_ascii(escape);
            copied = at + 1;
        }
        self.out.push_range(string, copied..string.len());
        self.out.push_ascii("\"");
    }

    fn circular(&self, start: usize, closing: &PropertyKey, cx: &mut Context) -> JsError {
        let step = |key: &PropertyKey| match key {
            PropertyKey::Index(_) => format!("index {key}"),
            _ => format!("property '{key}'"),
        };
        let mut class = |object| js::constructor_name(object, cx).unwrap_or_else(|| "Object".to_owned());
        let circle = &self.path[start..];
        let mut message = format!(
            "Converting circular structure to JSON\n    --> starting at object with constructor '{}'",
            class(&circle[0].1)
        );
        for (at, (key, object)) in circle.iter().enumerate().skip(1) {
            if at <= 2 || at == circle.len() - 1 {
                message += &format!("\n    |     {} -> object with constructor '{}'", step(key), class(object));
            } else if at == 3 {
                message += "\n    |     ...";
            }
        }
        js::type_error(format!("{message}\n    --- {} closes the circle", step(closing)))
    }
}
