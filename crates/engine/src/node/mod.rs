//! The small part of Node that libraries and tests reach for. Each module is built on first use.

mod process;

use std::cell::RefCell;

use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, js_string};
use rustc_hash::FxHashMap;

use crate::js::{self, Native};

pub(crate) use process::env;

type Build = fn(&mut Context) -> JsResult<JsObject>;

const MODULES: &[(&str, Build)] = &[("process", process::build)];

#[derive(Default)]
struct Built(RefCell<FxHashMap<&'static str, JsObject>>);

pub(crate) fn install(cx: &mut Context) {
    js::global("global", cx.global_object(), cx);
    js::lazy_global("process", |cx| module("process", cx), cx);
}

pub(crate) fn has_module(name: &str) -> bool {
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
