//! The methods of a wrapper that work on its component.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::element::member_or_all;
use super::values::{deeper, entries, error, is_plain_object, items};
use super::wrapper::Wrapper;
use super::{errors, options};

fn instance<'a>(wrapper: &'a Wrapper, method: &str) -> JsResult<&'a JsValue> {
    wrapper.vm().ok_or_else(|| error(&format!("wrapper.{method}() can only be called on a Vue instance")))
}

fn stateful<'a>(wrapper: &'a Wrapper, method: &str, cx: &mut Context) -> JsResult<&'a JsValue> {
    if wrapper.is_functional(cx)? {
        return Err(error(&format!("wrapper.{method}() cannot be called on a functional component")));
    }
    instance(wrapper, method)
}

pub(super) fn destroy(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if wrapper.vm().is_none() && !wrapper.is_functional(cx)? {
        return Err(error("wrapper.destroy() can only be called on a Vue instance or functional component."));
    }
    let element = wrapper.element(cx)?;
    if let Some(parent) = truthy!(cx, get!(cx, element, "parentNode")) {
        call!(cx, parent, "removeChild", element);
    }
    if let Some(vm) = wrapper.vm() {
        call!(cx, vm, "$destroy");
        errors::rethrow(vm, cx)?;
    }
    Ok(JsValue::undefined())
}

pub(super) fn emitted(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    instance(wrapper, "emitted")?;
    member_or_all(get!(cx, wrapper.this, "_emitted"), js::arg(args, 0), cx)
}

pub(super) fn emitted_by_order(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated("emittedByOrder", "Use `wrapper.emitted` instead", cx)?;
    instance(wrapper, "emittedByOrder")?;
    Ok(get!(cx, wrapper.this, "_emittedByOrder"))
}

pub(super) fn is_vue_instance(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated("isVueInstance", "", cx)?;
    wrapper.warn_if_destroyed(cx)?;
    Ok(wrapper.vm().is_some().into())
}

pub(super) fn name(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated("name", "", cx)?;
    wrapper.warn_if_destroyed(cx)?;
    Ok(match (wrapper.vm(), truthy!(cx, wrapper.vnode(cx)?)) {
        (Some(vm), _) => truthy!(cx, vm, "$options", "name").unwrap_or_default(),
        (None, Some(vnode)) => get!(cx, vnode, "tag"),
        (None, None) => get!(cx, wrapper.element(cx)?, "tagName"),
    })
}

pub(super) fn props(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if wrapper.is_functional(cx)? {
        return Err(error("wrapper.props() cannot be called on a mounted functional component."));
    }
    let vm = wrapper.vm().ok_or_else(|| error("wrapper.props() must be called on a Vue instance"))?;
    wrapper.warn_if_destroyed(cx)?;
    let props = js::object(cx);
    for key in items(&get!(cx, vm, "$options", "_propKeys"), cx)? {
        let key = key.to_property_key(cx)?;
        js::put(&props, &key, js::get_value(vm, &key, cx)?);
    }
    member_or_all(props.into(), js::arg(args, 0), cx)
}

pub(super) fn set_data(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let vm = stateful(wrapper, "setData", cx)?;
    wrapper.warn_if_destroyed(cx)?;
    merge_data(vm, vm, &js::arg(args, 0).to_object(cx)?.into(), 0, cx)?;
    wrapper.utils().next_tick(cx)
}

/// Objects are merged into those that are there; anything else, an empty object included, replaces what is there.
fn merge_data(vm: &JsValue, target: &JsValue, data: &JsValue, depth: usize, cx: &mut Context) -> JsResult<()> {
    for (key, value) in entries(data, cx)? {
        let present = js::get_value(target, &key, cx)?;
        if is_plain_object(&value, cx)?
            && is_plain_object(&present, cx)?
            && (super::is_before([1, 1, 1], cx) || !entries(&value, cx)?.is_empty())
        {
            merge_data(vm, &present, &value, deeper(depth)?, cx)?;
        } else {
            call!(cx, vm, "$set", target.clone(), js::key_string(&key), value);
        }
    }
    Ok(())
}

pub(super) fn set_methods(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated("setMethods", &options::methods_advice("setMethods"), cx)?;
    let vm = instance(wrapper, "setMethods")?;
    wrapper.warn_if_destroyed(cx)?;
    for (key, method) in js::entries(&js::arg(args, 0).to_object(cx)?, cx)? {
        js::set(&vm.to_object(cx)?, &key, method.clone(), cx)?;
        js::set(&get!(cx, vm, "$options", "methods").to_object(cx)?, key, method, cx)?;
    }
    if let Some(vnode) = truthy!(cx, wrapper.vnode(cx)?) {
        let owner = get!(cx, vnode, "context");
        if get!(cx, owner, "$options", "render").to_boolean() {
            call!(cx, owner, "_update", call!(cx, owner, "_render"));
        }
    }
    Ok(JsValue::undefined())
}

pub(super) fn set_props(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let vm = stateful(wrapper, "setProps", cx)?;
    let parent = get!(cx, vm, "$parent");
    if !get!(cx, parent, "$options", "$_isWrapperParent").to_boolean() {
        return Err(error("wrapper.setProps() can only be called for top-level component"));
    }
    wrapper.warn_if_destroyed(cx)?;
    for (key, value) in js::entries(&js::arg(args, 0).to_object(cx)?, cx)? {
        let key = js::key_string(&key);
        if is_plain_object(&value, cx)? && value.strict_equals(&js::get_value(vm, &key, cx)?) {
            return Err(error(&format!(
                "wrapper.setProps() called with the same object of the existing {} property. You must call \
                 wrapper.setProps() with a new object to trigger reactivity",
                js::text(&key)
            )));
        }
        call!(cx, parent, "$set", get!(cx, parent, "vueTestUtils_childProps"), key, value);
    }
    wrapper.utils().next_tick(cx)
}
