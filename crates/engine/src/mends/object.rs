//! Reflection: lazy properties look ordinary, and changed attributes stay changed.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};

use super::{builtin, replace, wrap};
use crate::{errors, js};

pub(super) fn install(cx: &mut Context) {
    let object = cx.intrinsics().constructors().object();
    let (constructor, prototype) = (object.constructor(), object.prototype());
    let reflect = builtin(&cx.global_object(), "Reflect");
    replace(&constructor, "defineProperty", define_property, cx);
    replace(&constructor, "defineProperties", define_properties, cx);
    wrap(
        &reflect,
        "defineProperty",
        |this, args, original, cx| redefine(args, cx, |args, cx| original.call(this, args, cx)),
        cx,
    );
    for owner in [&constructor, &reflect] {
        wrap(owner, "getOwnPropertyDescriptor", with_settled_key, cx);
    }
    wrap(&constructor, "hasOwn", with_settled_stack, cx);
    wrap(&constructor, "getOwnPropertyNames", with_settled_stack, cx);
    wrap(&constructor, "getOwnPropertyDescriptors", with_all_settled, cx);
    wrap(&reflect, "ownKeys", with_settled_stack, cx);
    replace(&prototype, "hasOwnProperty", has_own_property, cx);
}

fn has_own_property(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    errors::settle_stack(this, cx)?;
    OrdinaryObject::has_own_property(this, args, cx)
}

fn with_settled_stack(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    errors::settle_stack(js::arg(args, 0), cx)?;
    original.call(this, args, cx)
}

fn with_settled_key(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let (Some(object), Some(name)) = (js::arg(args, 0).as_object(), js::arg(args, 1).as_string()) {
        js::settle_lazy_global(&object, &name.into(), cx)?;
    }
    with_settled_stack(this, args, original, cx)
}

fn with_all_settled(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let Some(global) = js::arg(args, 0).as_object().filter(|object| *object == cx.global_object()) {
        for key in global.own_property_keys(cx)? {
            js::settle_lazy_global(&global, &key, cx)?;
        }
    }
    with_settled_stack(this, args, original, cx)
}

fn define_property(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    redefine(args, cx, |args, cx| OrdinaryObject::define_property(this, args, cx)).map_err(|error| {
        match (js::arg(args, 0).as_object(), js::arg(args, 1).as_string()) {
            (Some(object), Some(name)) => refusal(&object, &name.into(), &error, cx).unwrap_or(error),
            (None, _) => js::type_error("Object.defineProperty called on non-object"),
            _ => error,
        }
    })
}

/// V8's words for why `object[key]` cannot be defined.
fn refusal(object: &JsObject, key: &PropertyKey, error: &JsError, cx: &mut Context) -> Option<JsError> {
    error.as_native().filter(|error| error.is_type())?;
    let existing = object.borrow().properties().get(key);
    let message = match existing {
        Some(property) if property.configurable() == Some(false) => format!("Cannot redefine property: {key}"),
        None if !object.is_extensible(cx).ok()? => format!("Cannot define property {key}, object is not extensible"),
        _ => return None,
    };
    Some(js::type_error(message))
}

fn define_properties(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (Some(object), Some(properties)) = (js::arg(args, 0).as_object(), js::arg(args, 1).as_object()) else {
        return OrdinaryObject::define_properties(this, args, cx);
    };
    let mut changes = Vec::new();
    for key in properties.own_property_keys(cx)? {
        if js::own_property(&properties, &key, cx)?.is_some_and(|it| it.enumerable() == Some(true)) {
            let descriptor = js::get(&properties, &key, cx)?.to_property_descriptor(cx)?;
            changes.push((key, descriptor));
        }
    }
    for (key, descriptor) in changes {
        js::settle_lazy_global(&object, &key, cx)?;
        let before = stored(&object, &key);
        let defined = object.define_property_or_throw(key.clone(), descriptor, cx);
        defined.map_err(|error| refusal(&object, &key, &error, cx).unwrap_or(error))?;
        if let Some(before) = before {
            pin_attributes(&object, &key, &before);
        }
    }
    Ok(object.into())
}

fn redefine(
    args: &[JsValue],
    cx: &mut Context,
    define: impl FnOnce(&[JsValue], &mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    let (Some(object), false) = (js::arg(args, 0).as_object(), js::arg(args, 1).is_object()) else {
        return define(args, cx);
    };
    let key = js::arg(args, 1).to_property_key(cx)?;
    js::settle_lazy_global(&object, &key, cx)?;
    let before = stored(&object, &key);
    let result = define(args, cx);
    if let Some(before) = before {
        pin_attributes(&object, &key, &before);
    }
    result
}

fn stored(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

/// Boa forgets a change of attributes when it later replays the shape, as `delete` does. It remembers a change
/// between data and accessor, which replays the shape at once, so the property is taken there and back.
fn pin_attributes(object: &JsObject, key: &PropertyKey, before: &PropertyDescriptor) {
    if matches!(key, PropertyKey::Index(_)) || !object.borrow().shape().is_shared() {
        return;
    }
    let Some(after) = stored(object, key) else { return };
    let attributes = |it: &PropertyDescriptor| (it.writable(), it.enumerable(), it.configurable());
    if before.is_accessor_descriptor() != after.is_accessor_descriptor() || attributes(before) == attributes(&after) {
        return;
    }
    if after.is_accessor_descriptor() {
        js::put(object, key, JsValue::undefined());
    } else {
        js::define_accessor(object, key, None, None, js::PLAIN);
    }
    object.insert_property(key.clone(), after);
}
