//! Mounting options: merged with `config`, and checked.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::Utils;
use super::component::{compile_if_needed, is_component, is_functional};
use super::find::is_css_selector;
use super::values::{entries, error, is_instance, is_plain_object, items, merged, one_or_many};

/// The advice that goes with the warnings about replacing methods; `what` names the feature.
pub(super) fn methods_advice(what: &str) -> String {
    format!(
        "There is no clear migration path for {what} - Vue does not support arbitrarily replacement of methods, nor \
         should VTU. To stub a complex method extract it from the component and test it in isolation. Otherwise, the \
         suggestion is to rethink those tests"
    )
}

pub(super) fn with_config(utils: &Utils, options: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let config = &utils.config;
    let mocks = over(get!(cx, options, "mocks"), &get!(cx, config, "mocks"), cx)?;
    let methods = over(get!(cx, options, "methods"), &get!(cx, config, "methods"), cx)?;
    if !entries(&methods, cx)?.is_empty() {
        let advice = methods_advice("the `methods` property");
        utils.warn_deprecated("overwriting methods via the `methods` property", &advice, cx)?;
    }
    let provide = over(get!(cx, options, "provide"), &get!(cx, config, "provide"), cx)?;
    let stubs = stubs_by_name(get!(cx, options, "stubs"), cx)?;
    let stubs = over(stubs, &stubs_by_name(get!(cx, config, "stubs"), cx)?, cx)?;
    merged(&[options, &object!(cx, "provide": provide, "stubs": stubs, "mocks": mocks, "methods": methods)], cx)
}

/// An option laid over its default. `false` turns the default off.
fn over(option: JsValue, default: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if option.as_boolean() == Some(false) || option.is_callable() {
        return Ok(option);
    }
    if !option.to_boolean() && entries(default, cx)?.is_empty() {
        return Ok(JsValue::undefined());
    }
    if default.is_callable() {
        return Err(js::error("Config can't be a Function."));
    }
    merged(&[default, &option], cx)
}

fn stubs_by_name(stubs: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if stubs.as_boolean() == Some(false) || is_plain_object(&stubs, cx)? {
        return Ok(stubs);
    }
    if !stubs.is_undefined() && !js::is_array(&stubs, cx) {
        return Err(error("options.stubs must be an object or an Array"));
    }
    let by_name = js::object(cx);
    for name in items(&stubs, cx)? {
        let name = name.as_string().ok_or_else(|| error("each item in an options.stubs array must be a string"))?;
        js::put(&by_name, name, true);
    }
    Ok(by_name.into())
}

pub(super) fn validate(utils: &Utils, options: &JsValue, component: &JsValue, cx: &mut Context) -> JsResult<()> {
    if let Some(target) = truthy!(cx, options, "attachTo")
        && !is_instance(&target, "HTMLElement", cx)?
        && !is_css_selector(&target, cx)?
    {
        return Err(error("options.attachTo should be a valid HTMLElement or CSS selector string"));
    }
    if options.to_object(cx)?.has_property(boa_engine::js_string!("attachToDocument"), cx)? {
        let what = "options.attachToDocument is deprecated in favor of options.attachTo and will be removed in a \
                    future release";
        utils.warn_deprecated(what, "", cx)?;
    }
    if let Some(parent) = truthy!(cx, options, "parentComponent")
        && !is_plain_object(&parent, cx)?
    {
        return Err(error("options.parentComponent should be a valid Vue component options object"));
    }
    if let Some(context) = truthy!(cx, options, "context") {
        if !is_functional(component, cx)? {
            return Err(error("mount.context can only be used when mounting a functional component"));
        }
        if !is_plain_object(&context, cx)? {
            return Err(error("mount.context must be an object"));
        }
    }
    for (_, slot) in entries(&get!(cx, options, "slots"), cx)? {
        for content in one_or_many(slot, cx)? {
            compile_if_needed(&content, cx)?;
            if !content.is_string() && !is_component(&content, cx)? {
                return Err(error("slots[key] must be a Component, string or an array of Components"));
            }
        }
    }
    Ok(())
}
