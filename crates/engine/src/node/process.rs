//! `process`.

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::with_functions;
use crate::{js, modules};

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let variables = modules::loader(cx)?.env();
    let env = js::object_from(variables.iter().map(|(name, value)| (name, js::string(value))), cx);
    Ok(with_functions(js::object_from([("env", JsValue::from(env))], cx), &[], cx))
}

/// `process.env`.
pub(crate) fn env(cx: &mut Context) -> JsResult<JsObject> {
    js::get_value(&super::module("process", cx)?, js_string!("env"), cx)?.to_object(cx)
}
