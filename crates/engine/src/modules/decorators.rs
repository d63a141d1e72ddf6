//! Applies legacy decorators as TypeScript does.

use boa_engine::{Context, JsResult, JsValue};

use crate::js;

/// `(decorators, class)`, or `(decorators, target, key, descriptor)` where a `null` descriptor is to be looked up.
pub(super) fn decorate(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (target, key) = (js::arg(args, 1), js::arg(args, 2));
    let is_class = args.len() < 3;
    let object = JsValue::from(cx.intrinsics().constructors().object().constructor());
    let mut result = match js::arg(args, 3) {
        _ if is_class => target.clone(),
        given if given.is_null() => js::call_method(&object, "getOwnPropertyDescriptor", &args[1..3], cx)?,
        given => given.clone(),
    };
    for decorator in js::elements(&js::arg(args, 0).to_object(cx)?, cx)?.iter().rev().filter(|it| it.to_boolean()) {
        let passed = if is_class { vec![result.clone()] } else { vec![target.clone(), key.clone(), result.clone()] };
        let returned = js::call(decorator, &JsValue::undefined(), &passed, cx)?;
        if returned.to_boolean() {
            result = returned;
        }
    }
    if !is_class && result.to_boolean() {
        js::call_method(&object, "defineProperty", &[target.clone(), key.clone(), result.clone()], cx)?;
    }
    Ok(result)
}

/// `(index, decorator)`: a member's decorator that hands `decorator` the parameter's index.
pub(super) fn decorate_parameter(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let body = |_: &JsValue, args: &[JsValue], (index, decorator): &(JsValue, JsValue), cx: &mut Context| {
        let passed = [js::arg(args, 0).clone(), js::arg(args, 1).clone(), index.clone()];
        js::call(decorator, &JsValue::undefined(), &passed, cx).map(|_| JsValue::undefined())
    };
    Ok(js::closure("", 2, (js::arg(args, 0).clone(), js::arg(args, 1).clone()), body, cx).into())
}
