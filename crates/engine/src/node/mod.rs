//! The small part of Node that libraries and tests reach for. Each module is built on first use.

mod assert;
mod buffer;
mod encoding;
mod equality;
mod events;
mod fs;
mod inert;
mod path;
mod process;
mod querystring;
mod system;
mod url;
mod util;

use std::cell::RefCell;

use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, js_string};
use rustc_hash::FxHashMap;

use crate::js::{self, Native};

pub use inert::register_inert_modules;
pub(crate) use process::env;

type Build = fn(&mut Context) -> JsResult<JsObject>;

const MODULES: &[(&str, Build)] = &[
    ("assert", assert::build),
    ("assert/strict", |cx| member("assert", "strict", cx)),
    ("buffer", buffer::build),
    ("events", events::build),
    ("fs", fs::build),
    ("fs/promises", |cx| member("fs", "promises", cx)),
    ("os", system::os),
    ("path", path::build),
    ("path/posix", |cx| member("path", "posix", cx)),
    ("perf_hooks", system::perf_hooks),
    ("process", process::build),
    ("querystring", querystring::build),
    ("timers", system::timers),
    ("tty", system::tty),
    ("url", url::build),
    ("util", util::build),
    ("util/types", |cx| member("util", "types", cx)),
];

#[derive(Default)]
struct Built(RefCell<FxHashMap<&'static str, JsObject>>);

pub(crate) fn install(cx: &mut Context) {
    js::global("global", cx.global_object(), cx);
    js::lazy_global("process", |cx| module("process", cx), cx);
    js::lazy_global("Buffer", |cx| member("buffer", "Buffer", cx).map(JsValue::from), cx);
}

/// Whether `name` is one of the Node modules that exist here.
pub fn has_module(name: &str) -> bool {
    MODULES.iter().any(|(known, _)| *known == name)
}

/// The exports of one of Node's modules. They outlive a reset of the registry, as they do in Jest.
pub(crate) fn module(name: &str, cx: &mut Context) -> JsResult<JsValue> {
    let built = js::state::<Built>(cx);
    if let Some(exports) = built.0.borrow().get(name) {
        return Ok(exports.clone().into());
    }
    let found = MODULES.iter().find(|(known, _)| *known == name);
    let (name, build) = found.ok_or_else(|| js::error(format!("The module '{name}' is not available here")))?;
    let exports = build(cx)?;
    built.0.borrow_mut().insert(name, exports.clone());
    Ok(exports.into())
}

fn member(name: &str, key: &str, cx: &mut Context) -> JsResult<JsObject> {
    js::get_value(&module(name, cx)?, key, cx)?.to_object(cx)
}

/// `error` with one of Node's error codes.
pub(crate) fn coded(error: JsError, code: &str, cx: &mut Context) -> JsError {
    let value = js::error_value(error, cx);
    if let Some(object) = value.as_object() {
        js::put(&object, js_string!("code"), js::string(code));
    }
    JsError::from_opaque(value)
}

/// Adds functions to `object`, and gives it back.
fn with_functions(object: JsObject, functions: &[(&str, Native)], cx: &Context) -> JsObject {
    for (name, body) in functions {
        js::method(&object, *name, 0, *body, js::PLAIN, cx);
    }
    object
}

/// Adds values to `object`, and gives it back.
fn with_values<const N: usize>(object: JsObject, values: [(&str, JsValue); N]) -> JsObject {
    for (name, value) in values {
        js::put(&object, name, value);
    }
    object
}

/// Adds globals that the page supplies to `object`, each looked up when it is read.
fn with_globals(object: JsObject, names: &[&'static str], cx: &Context) -> JsObject {
    for &name in names {
        let get = js::closure(name, 0, (), move |_, _, (), cx| js::intrinsic(name, cx).map(JsValue::from), cx);
        js::define_accessor(&object, name, Some(get), None, js::PLAIN);
    }
    object
}

/// The argument at `index`, which must be a string.
fn strict_string(args: &[JsValue], index: usize, name: &str, cx: &mut Context) -> JsResult<String> {
    let value = js::arg(args, index);
    value.as_string().map(|text| js::text(&text)).ok_or_else(|| {
        let message = format!("The \"{name}\" argument must be of type string. Received {}", value.type_of());
        coded(js::type_error(message), "ERR_INVALID_ARG_TYPE", cx)
    })
}

/// `object[key]` as text, unless it is missing or empty.
fn text_of(object: &JsValue, key: &str, cx: &mut Context) -> JsResult<Option<String>> {
    let value = js::get_value(object, key, cx)?;
    value.to_boolean().then(|| js::to_text(&value, cx)).transpose()
}
