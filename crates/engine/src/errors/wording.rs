//! V8's messages for the errors that the engine itself throws, since tests match on them.

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::stack::{RawFrame, raw_stack};
use crate::{js, mends, modules};

/// Boa's messages that V8 words with the expression that failed.
const POSITIONAL: [&str; 5] = [
    "cannot convert 'null' or 'undefined' to object",
    "not a callable function",
    "not a constructor",
    "value with type `",
    "access of uninitialized binding",
];

pub(super) fn install(cx: &Context) {
    mends::wrap(&cx.intrinsics().constructors().promise().prototype(), js_string!("then"), then, cx);
}

/// A rejection's handler is the first to see the error, as a `catch` block is.
fn then(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some(handler) = js::arg(args, 1).as_callable() else { return original.call(this, args, cx) };
    let rewording = |this: &JsValue, args: &[JsValue], handler: &JsObject, cx: &mut Context| {
        reword(js::arg(args, 0), cx);
        handler.call(this, args, cx)
    };
    original.call(this, &[args[0].clone(), js::closure("", 1, handler, rewording, cx).into()], cx)
}

/// If `error` has one of Boa's own messages, puts V8's in its place.
pub(crate) fn reword(error: &JsValue, cx: &mut Context) {
    let Some(object) = error.as_object().filter(JsObject::is::<Error>) else { return };
    let message = object.borrow().properties().get(&js_string!("message").into());
    let Some(message) = message.and_then(|it| it.value()?.as_string()).map(|it| js::text(&it)) else { return };
    let positional = POSITIONAL.iter().any(|start| message.starts_with(start));
    if let Some(better) = positional.then(|| explain(error, &message, cx)).flatten().or_else(|| translate(&message)) {
        // A frozen error keeps its message.
        let _ = object.set(js_string!("message"), js::string(&better), false, cx);
    }
}

fn explain(error: &JsValue, message: &str, cx: &mut Context) -> Option<String> {
    let trace = raw_stack(error, cx);
    let frame = trace.lines().find_map(RawFrame::parse)?;
    modules::explain(cx, frame.path, frame.line, frame.column, message)
}

fn translate(message: &str) -> Option<String> {
    let between = |start: &str, end: &str| message.strip_prefix(start)?.strip_suffix(end);
    Some(if let Some(key) = between("cannot set non-writable property: ", "") {
        format!("Cannot assign to read only property '{key}' of object '#<Object>'")
    } else if let Some(name) = between("cannot assign to uninitialized binding `", "`") {
        format!("Cannot access '{name}' before initialization")
    } else if let Some(kind) = between("value with type `", "` is not iterable") {
        format!("{kind} is not iterable (cannot read property Symbol(Symbol.iterator))")
    } else if message.starts_with("cannot mutate an immutable binding") {
        "Assignment to constant variable.".to_owned()
    } else {
        match message {
            "cannot convert 'null' or 'undefined' to object" => "Cannot convert undefined or null to object",
            "cannot convert object to primitive value" => "Cannot convert object to primitive value",
            "can't convert symbol to string" => "Cannot convert a Symbol value to a string",
            "argument must not be a symbol" => "Cannot convert a Symbol value to a number",
            "escape characters must be preceded with a % sign"
            | "invalid UTF-8 encoding found"
            | "invalid escape character found"
            | "invalid escaped character found"
            | "invalid hexadecimal digit found"
            | "non-terminated escape character found"
            | "trying to encode an invalid string" => "URI malformed",
            "invalid array length" | "bad length for array" => "Invalid array length",
            _ if message.contains("called on an empty array and with no initial value") => {
                "Reduce of empty array with no initial value"
            }
            _ if message.starts_with("cannot mix BigInt") => {
                "Cannot mix BigInt and other types, use explicit conversions"
            }
            _ => return None,
        }
        .to_owned()
    })
}
