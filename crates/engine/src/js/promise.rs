//! Waiting for promises from Rust.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use crate::mends::builtin;

/// Boa's own `Promise.prototype.then`.
struct Then(JsObject);

pub(crate) fn install(cx: &mut Context) {
    cx.insert_data(Then(builtin(&cx.intrinsics().constructors().promise().prototype(), js_string!("then"))));
}

/// `Promise.resolve(value).then(...handlers)`, whatever scripts have done to `Promise`.
///
/// `JsPromise::then` will not do: it fails once a polyfill has made native promises derive promises of its own.
pub fn when_settled(value: JsValue, handlers: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let then = cx.get_data::<Then>().map(|Then(then)| then.clone()).expect("every context has it");
    then.call(&JsPromise::resolve(value, cx)?.into(), handlers, cx)
}
