//! Native functions, their arguments, and calls.

use std::cell::OnceCell;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction, Source, js_string};
use boa_gc::Trace;

use super::{Key, define, elements, get_value, key_string, state, text, to_text, type_error};

/// A native function without captures: `(this, arguments, context)`.
pub type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

/// A function object for `body`.
pub fn function(name: &str, length: usize, body: Native, cx: &Context) -> JsObject {
    native_function(name, length, NativeFunction::from_fn_ptr(body), cx)
}

/// A function object whose `body` is handed `captures`, which the collector traces.
pub fn closure<T: Trace + 'static>(
    name: &str,
    length: usize,
    captures: T,
    body: impl Fn(&JsValue, &[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    cx: &Context,
) -> JsObject {
    native_function(name, length, NativeFunction::from_copy_closure_with_captures(body, captures), cx)
}

/// A function object for any of Boa's native functions.
pub fn native_function(name: impl Into<JsString>, length: usize, body: NativeFunction, cx: &Context) -> JsObject {
    FunctionObjectBuilder::new(cx.realm(), body).name(name).length(length).build().into()
}

#[derive(Default)]
struct Trampoline(OnceCell<JsObject>);

/// Like [`closure`], but it acts as one written with `function`: it has a `prototype`, and `body` is handed
/// `(this, new.target, arguments, captures)` under both `new F()` and `F.call(this)`.
pub fn constructible<T: Trace + 'static>(
    name: &str,
    length: usize,
    captures: T,
    body: impl Fn(&JsValue, &JsValue, &[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    cx: &mut Context,
) -> JsResult<JsObject> {
    // Boa never shows `this` to a native constructor, so an ordinary function has to pass it on.
    const SOURCE: &str = "'use strict';f=>function(...a){return f(this,new.target,a)}";
    let trampoline = state::<Trampoline>(cx);
    let factory = match trampoline.0.get() {
        Some(factory) => factory,
        None => {
            let factory = cx.eval(Source::from_bytes(SOURCE))?.to_object(cx)?;
            trampoline.0.get_or_init(|| factory)
        }
    };
    let inner = closure(
        name,
        length,
        captures,
        move |_, passed, captures, cx| {
            let args = elements(&passed[2].to_object(cx)?, cx)?;
            body(&passed[0], &passed[1], &args, captures, cx)
        },
        cx,
    );
    let outer = factory.call(&JsValue::undefined(), &[inner.into()], cx)?.to_object(cx)?;
    define(&outer, js_string!("length"), length, Attribute::CONFIGURABLE);
    define(&outer, js_string!("name"), JsString::from(name), Attribute::CONFIGURABLE);
    Ok(outer)
}

/// The argument at `index`, or `undefined`.
pub fn arg(args: &[JsValue], index: usize) -> &JsValue {
    boa_engine::JsArgs::get_or_undefined(args, index)
}

/// The arguments from `index` on.
pub fn rest(args: &[JsValue], index: usize) -> &[JsValue] {
    args.get(index..).unwrap_or_default()
}

/// The argument at `index`, converted to a string.
pub fn string_arg(args: &[JsValue], index: usize, cx: &mut Context) -> JsResult<String> {
    to_text(arg(args, index), cx)
}

/// The argument at `index`, which must be a function.
pub fn callable_arg(args: &[JsValue], index: usize) -> JsResult<JsObject> {
    let value = arg(args, index);
    value.as_callable().ok_or_else(|| not_a_function(value))
}

/// `function.call(this, ...args)`.
pub fn call(function: &JsValue, this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    function.as_callable().ok_or_else(|| not_a_function(function))?.call(this, args, cx)
}

/// `target[name](...args)`.
pub fn call_method(target: &JsValue, name: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let key = name.into_key();
    match get_value(target, &key, cx)?.as_callable() {
        Some(method) => method.call(target, args, cx),
        None => Err(type_error(format!("{} is not a function", text(&key_string(&key))))),
    }
}

fn not_a_function(value: &JsValue) -> boa_engine::JsError {
    let shown = if value.is_object() { "#<Object>".to_owned() } else { value.display().to_string() };
    type_error(format!("{shown} is not a function"))
}

/// The body of a function that does nothing.
pub fn noop(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(JsValue::undefined())
}
