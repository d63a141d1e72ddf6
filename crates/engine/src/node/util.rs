//! `util`.

use boa_engine::builtins::{date::Date, error::Error, promise::Promise, proxy::Proxy, regexp::RegExp};
use boa_engine::object::builtins::{JsArrayBuffer, JsDataView, JsPromise, JsTypedArray};
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::{encoding, equality, with_functions, with_values};
use crate::console::{self, InspectOptions};
use crate::js::{self, Native};

const FUNCTIONS: &[(&str, Native)] = &[
    ("format", |_, args, cx| Ok(js::string(&console::format(args, cx)?))),
    ("formatWithOptions", |_, args, cx| Ok(js::string(&console::format(js::rest(args, 1), cx)?))),
    ("inherits", inherits),
    ("deprecate", |_, args, _| Ok(js::arg(args, 0).clone())),
    ("debuglog", |_, _, cx| Ok(js::function("debug", 0, js::noop, cx).into())),
    ("isArray", |_, args, cx| Ok(js::is_array(js::arg(args, 0), cx).into())),
    ("isDeepStrictEqual", |_, args, cx| Ok(equality::deep_equal(js::arg(args, 0), js::arg(args, 1), true, cx)?.into())),
];

type Check = fn(&JsObject) -> bool;

const TYPES: &[(&str, Check)] = &[
    ("isDate", JsObject::is::<Date>),
    ("isRegExp", JsObject::is::<RegExp>),
    ("isNativeError", JsObject::is::<Error>),
    ("isPromise", JsObject::is::<Promise>),
    ("isProxy", JsObject::is::<Proxy>),
    ("isMap", |it| boa_engine::object::builtins::JsMap::from_object(it.clone()).is_ok()),
    ("isSet", |it| boa_engine::object::builtins::JsSet::from_object(it.clone()).is_ok()),
    ("isBoxedPrimitive", |it| js::unboxed(it).is_some()),
    ("isTypedArray", |it| JsTypedArray::from_object(it.clone()).is_ok()),
    ("isDataView", |it| JsDataView::from_object(it.clone()).is_ok()),
    ("isArrayBuffer", |it| JsArrayBuffer::from_object(it.clone()).is_ok()),
    ("isAnyArrayBuffer", |it| JsArrayBuffer::from_object(it.clone()).is_ok()),
];

/// The checks that go by `Symbol.toStringTag`.
const TAGGED_TYPES: &[&str] = &["WeakMap", "WeakSet", "Uint8Array", "AsyncFunction", "GeneratorFunction"];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let types = js::object(cx);
    for &(name, check) in TYPES {
        let body = move |_: &JsValue, args: &[JsValue], (): &(), _: &mut Context| {
            Ok(js::arg(args, 0).as_object().is_some_and(|it| check(&it)).into())
        };
        js::put(&types, name, js::closure(name, 1, (), body, cx));
    }
    for &tag in TAGGED_TYPES {
        let body = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
            Ok((js::type_tag(js::arg(args, 0), cx)? == tag).into())
        };
        js::put(&types, format!("is{tag}"), js::closure(tag, 1, (), body, cx));
    }
    let values = [
        ("types", types.into()),
        ("inspect", with_values(js::function("inspect", 2, inspect, cx), [("custom", custom("inspect", cx)?)]).into()),
        (
            "promisify",
            with_values(js::function("promisify", 1, promisify, cx), [("custom", custom("promisify", cx)?)]).into(),
        ),
        ("TextEncoder", encoding::encoder_class(cx).into()),
        ("TextDecoder", encoding::decoder_class(cx).into()),
    ];
    Ok(with_values(with_functions(js::object(cx), FUNCTIONS, cx), values))
}

fn custom(function: &str, cx: &mut Context) -> JsResult<JsValue> {
    let symbol = cx.intrinsics().constructors().symbol().constructor().into();
    js::call_method(&symbol, js_string!("for"), &[js::string(&format!("nodejs.util.{function}.custom"))], cx)
}

fn inspect(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let positional = [("showHidden", js::arg(args, 1).clone()), ("depth", js::arg(args, 2).clone())];
    let given = js::arg(args, 1).as_object().unwrap_or_else(|| js::object_from(positional, cx));
    let mut options = InspectOptions::default();
    for (key, value) in js::entries(&given, cx)?.into_iter().filter(|(_, value)| !value.is_undefined()) {
        let limit = value.as_number().map_or(usize::MAX, |number| number as usize);
        match key.to_string().as_str() {
            "depth" => options.depth = limit,
            "breakLength" => options.break_length = limit,
            "maxArrayLength" => options.max_array_length = limit,
            "maxStringLength" => options.max_string_length = limit,
            "compact" => options.compact = if value.to_boolean() { limit } else { 0 },
            "showHidden" => options.show_hidden = value.to_boolean(),
            "sorted" => options.sorted = value.to_boolean(),
            _ => {}
        }
    }
    Ok(js::string(&console::inspect(js::arg(args, 0), &options, cx)?))
}

fn inherits(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (class, parent) =
        (js::Class::of(js::callable_arg(args, 0)?, cx)?, js::Class::of(js::callable_arg(args, 1)?, cx)?);
    js::hidden(&class.constructor, js_string!("super_"), parent.constructor);
    let object = cx.intrinsics().constructors().object().constructor().into();
    js::call_method(&object, js_string!("setPrototypeOf"), &[class.prototype.into(), parent.prototype.into()], cx)?;
    Ok(JsValue::undefined())
}

fn promisify(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let original = js::callable_arg(args, 0)?;
    let key = custom("promisify", cx)?.to_property_key(cx)?;
    if let Some(own) = js::get(&original, key, cx)?.as_callable() {
        return Ok(own.into());
    }
    let body = |this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context| {
        let (promise, settle) = JsPromise::new_pending(cx);
        let done = |this: &JsValue, args: &[JsValue], (resolve, reject): &(JsObject, JsObject), cx: &mut Context| {
            if js::arg(args, 0).to_boolean() {
                reject.call(this, args, cx)
            } else {
                resolve.call(this, js::rest(args, 1), cx)
            }
        };
        let done = js::closure("", 2, (settle.resolve.clone().into(), settle.reject.clone().into()), done, cx);
        if let Err(error) = original.call(this, &[args, &[done.into()]].concat(), cx) {
            settle.reject.call(this, &[js::error_value(error, cx)], cx)?;
        }
        Ok(promise.into())
    };
    Ok(js::closure("promisified", 0, original, body, cx).into())
}
