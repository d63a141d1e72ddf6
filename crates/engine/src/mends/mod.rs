//! Built-ins that replace Boa's, where those answer differently from V8, crash, or are far too slow.
//!
//! Each fault has a script in `tests/cases/engine`, and a test fails once plain Boa passes one of them.
//! Faults of Boa's compiler are mended by the loader.

mod array;
pub(crate) mod date;
mod json;
pub(crate) mod limits;
mod math;
mod number;
mod object;
mod random;
pub(crate) mod regexp;
mod string;
mod structured_clone;

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, js_string};

use crate::js::{self, Key};
pub use random::reseed_random;

/// A replacement that is handed Boa's own function: `(this, arguments, original, context)`.
pub(crate) type Wrapper = fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue>;

pub(crate) fn install(cx: &mut Context) {
    array::install(cx);
    date::install(cx);
    json::install(cx);
    limits::install(cx);
    math::install(cx);
    number::install(cx);
    object::install(cx);
    random::install(cx);
    regexp::install(cx);
    string::install(cx);
    js::method(&cx.global_object(), "structuredClone", 1, structured_clone::structured_clone, js::PLAIN, cx);
    // Boa needs Temporal to build Intl. Node 20 has none, and libraries test for it.
    let date = cx.intrinsics().constructors().date().prototype();
    for (owner, name) in [(cx.global_object(), js_string!("Temporal")), (date, js_string!("toTemporalInstant"))] {
        owner.delete_property_or_throw(name, cx).expect("built-ins are configurable");
    }
}

/// The object that `owner` holds under `key`, or the getter if it is an accessor.
pub(crate) fn builtin(owner: &JsObject, key: impl Key) -> JsObject {
    let property = owner.borrow().properties().get(&key.into_key());
    property.and_then(|it| it.value().or(it.get())?.as_object()).expect("Boa has this built-in")
}

/// Puts `body` in place of the method `owner[key]`, under the same name and length.
pub(crate) fn replace(owner: &JsObject, key: impl Key, body: js::Native, cx: &Context) {
    let key = key.into_key();
    put_in_place(owner, &key, &builtin(owner, &key), NativeFunction::from_fn_ptr(body), cx);
}

/// Like [`replace`], for a `body` that leaves some of the work to the original.
pub(crate) fn wrap(owner: &JsObject, key: impl Key, body: Wrapper, cx: &Context) {
    let key = key.into_key();
    let original = builtin(owner, &key);
    let body = NativeFunction::from_copy_closure_with_captures(body, original.clone());
    put_in_place(owner, &key, &original, body, cx);
}

fn put_in_place(owner: &JsObject, key: &PropertyKey, original: &JsObject, body: NativeFunction, cx: &Context) {
    let read = |name| original.borrow().properties().get(&PropertyKey::String(name))?.value().cloned();
    let name = read(js_string!("name")).and_then(|it| it.as_string()).unwrap_or_default();
    let length = read(js_string!("length")).and_then(|it| it.as_i32()).unwrap_or_default();
    js::hidden(owner, key, js::native_function(name, length as usize, body, cx));
}
