//! Reading Vue's objects as a script would.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use vuelet_engine::js;
pub(super) use vuelet_engine::js::is_text;

use crate::value::check_depth;

/// `value.a.b`, which returns from the caller if it throws.
macro_rules! get {
    ($cx:ident, $value:expr, $first:literal $(, $rest:literal)*) => {{
        let value = vuelet_engine::js::get_value(&$value, boa_engine::js_string!($first), $cx)?;
        $(let value = vuelet_engine::js::get_value(&value, boa_engine::js_string!($rest), $cx)?;)*
        value
    }};
}

/// `value?.a?.b`, or `None` where that is falsy.
macro_rules! truthy {
    ($cx:ident, $value:expr $(, $key:literal)*) => {{
        let value = Some(boa_engine::JsValue::clone(&$value));
        $(let value = match value.as_ref().and_then(boa_engine::JsValue::as_object) {
            Some(object) => Some(object.get(boa_engine::js_string!($key), $cx)?),
            None => None,
        };)*
        value.filter(boa_engine::JsValue::to_boolean)
    }};
}

/// `!!value?.a?.b`.
macro_rules! has {
    ($($path:tt)*) => {
        truthy!($($path)*).is_some()
    };
}

/// `target.key = value`.
macro_rules! set {
    ($cx:ident, $target:expr, $key:literal, $value:expr) => {{
        let (target, value) = ($target.to_object($cx)?, $value);
        vuelet_engine::js::set(&target, boa_engine::js_string!($key), value, $cx)?
    }};
}

/// `target.name(...arguments)`.
macro_rules! call {
    ($cx:ident, $target:expr, $name:literal $(, $argument:expr)*) => {{
        let arguments: &[boa_engine::JsValue] = &[$($argument.into()),*];
        vuelet_engine::js::call_method(&$target, boa_engine::js_string!($name), arguments, $cx)?
    }};
}

/// An object literal.
macro_rules! object {
    ($cx:ident $(, $key:literal: $value:expr)* $(,)?) => {{
        let object = vuelet_engine::js::object($cx);
        $(vuelet_engine::js::put(&object, boa_engine::js_string!($key), $value);)*
        boa_engine::JsValue::from(object)
    }};
}

/// One level below `depth`, or the error that endless recursion gives in a script.
pub(super) fn deeper(depth: usize) -> JsResult<usize> {
    check_depth(depth + 1).map(|()| depth + 1)
}

/// An error of the test utils.
pub(super) fn error(message: &str) -> JsError {
    js::error(format!("[vue-test-utils]: {message}"))
}

/// A warning of the test utils, which spies on `console.error` see.
pub(super) fn warn(message: &str, cx: &mut Context) -> JsResult<()> {
    let message = js::string(&format!("[vue-test-utils]: {message}"));
    vuelet_engine::console::call(cx, vuelet_engine::console::Level::Error, &[message])
}

pub(super) fn global(name: &str, cx: &mut Context) -> JsResult<JsValue> {
    js::get(&cx.global_object(), name, cx)
}

/// `value instanceof Class`, for a global class that may not exist.
pub(super) fn is_instance(value: &JsValue, class: &str, cx: &mut Context) -> JsResult<bool> {
    let class = global(class, cx)?;
    Ok(class.is_object() && value.instance_of(&class, cx)?)
}

pub(super) fn is_plain_object(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && is_text(&OrdinaryObject::to_string(value, &[], cx)?, "[object Object]"))
}

/// `Object.assign(target, ...sources)`.
pub(super) fn assign(target_and_sources: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    OrdinaryObject::assign(&JsValue::undefined(), target_and_sources, cx)
}

/// `{ ...a, ...b }`.
pub(super) fn merged(sources: &[&JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let all: Vec<JsValue> = std::iter::once(object!(cx)).chain(sources.iter().copied().cloned()).collect();
    assign(&all, cx)
}

/// A copy of `source` without some keys.
pub(super) fn without(source: &JsValue, keys: &[&str], cx: &mut Context) -> JsResult<JsValue> {
    let left_out = |key: &PropertyKey| matches!(key, PropertyKey::String(key) if keys.iter().any(|it| js::eq(key, it)));
    let kept = entries(source, cx)?.into_iter().filter(|(key, _)| !left_out(key));
    Ok(js::object_from(kept, cx).into())
}

/// `Object.entries(value || {})`.
pub(super) fn entries(value: &JsValue, cx: &mut Context) -> JsResult<Vec<(PropertyKey, JsValue)>> {
    value.as_object().map_or(Ok(Vec::new()), |object| js::entries(&object, cx))
}

/// `[...(value || [])]`.
pub(super) fn items(value: &JsValue, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    value.as_object().map_or(Ok(Vec::new()), |object| js::elements(&object, cx))
}

/// `[].concat(value)`.
pub(super) fn one_or_many(value: JsValue, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    if js::is_array(&value, cx) { items(&value, cx) } else { Ok(vec![value]) }
}

/// `new constructor(...arguments)`.
pub(super) fn construct(constructor: &JsValue, arguments: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let constructor = constructor.as_constructor().ok_or_else(|| js::type_error("not a constructor"))?;
    Ok(constructor.construct(arguments, None, cx)?.into())
}

/// A function whose `body` gets `this`, the arguments and `captures`.
pub(super) fn closure<T: boa_gc::Trace + 'static>(
    name: &str,
    captures: T,
    body: fn(&JsValue, &[JsValue], &T, &mut Context) -> JsResult<JsValue>,
    cx: &Context,
) -> JsObject {
    js::closure(name, 0, captures, body, cx)
}
