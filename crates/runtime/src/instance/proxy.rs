//! `_renderProxy`: the `this` of render functions, which warns of names that the instance lacks.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;
use vuelet_loader::render::is_allowed_global;

use super::Vm;
use crate::cx::Cx;
use crate::util::{Js, k, known, warn_js};

pub(super) fn create(vm: &Vm, cx: &mut Cx) -> JsResult<JsObject> {
    let stripped = vm.render_option(known!("render"), cx)?.flag(k!("_withStripped"), cx)?;
    js::proxy(&vm.object, &cx.singleton(if stripped { get_handler } else { has_handler })?, cx)
}

/// For `with(this)`, which asks whether a name is there.
fn has_handler(cx: &mut Cx) -> JsResult<JsObject> {
    let handler = js::object(cx);
    cx.methods(
        &handler,
        &[("has", 2, |_, args, cx| {
            let (target, key) = (js::arg(args, 0), js::arg(args, 1).to_property_key(cx)?);
            if target.has(&key, cx)? {
                return Ok(true.into());
            }
            let name = key.to_string();
            let is_outer = is_allowed_global(&name) || (name.starts_with('_') && !in_data(target, &key, cx)?);
            if !is_outer {
                warn_of_missing(target, &key, cx)?;
            }
            Ok((!is_outer).into())
        })],
    );
    Ok(handler)
}

/// For a template from a `.vue` file, which reads names as properties.
fn get_handler(cx: &mut Cx) -> JsResult<JsObject> {
    let handler = js::object(cx);
    cx.methods(
        &handler,
        &[("get", 2, |_, args, cx| {
            let (target, key) = (js::arg(args, 0), js::arg(args, 1).to_property_key(cx)?);
            let value = target.at(&key, cx)?;
            if value.is_undefined() && !matches!(key, PropertyKey::Symbol(_)) && !target.has(&key, cx)? {
                warn_of_missing(target, &key, cx)?;
            }
            Ok(value)
        })],
    );
    Ok(handler)
}

fn in_data(vm: &JsValue, key: &PropertyKey, cx: &mut Cx) -> JsResult<bool> {
    vm.at(k!("_data"), cx)?.has(key, cx)
}

pub(crate) fn warn_of_missing(vm: &JsValue, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
    let message = if in_data(vm, key, cx)? {
        format!(
            "Property \"{key}\" must be accessed with \"$data.{key}\" because properties starting with \"$\" or \"_\" are \
             not proxied in the Vue instance to prevent conflicts with Vue internals. See: \
             https://v2.vuejs.org/v2/api/#data"
        )
    } else {
        format!(
            "Property or method \"{key}\" is not defined on the instance but referenced during render. Make sure that \
             this property is reactive, either in the data option, or for class-based components, by initializing the \
             property. See: https://v2.vuejs.org/v2/guide/reactivity.html#Declaring-Reactive-Properties."
        )
    };
    warn_js(&message, vm, cx)
}
