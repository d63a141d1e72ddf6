//! The `setup` option, and the context that it is given.

use std::cell::Cell;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::Api;
use super::reactive::shallow_reactive;
use super::refs::proxy_with_ref_unwrap;
use crate::cx::Cx;
use crate::instance::{Vm, set_current_instance};
use crate::util::{
    Js, Traced, extend, for_in, invoke_with_error_handling, is_object, is_reserved, k, known, own_keys, undefined, warn,
};
use crate::value::Value;
use crate::vdom::View;

pub(super) const API: Api = &[
    ("useSlots", 0, |_, _, cx| current_context(cx)?.at(k!("slots"), cx)),
    ("useAttrs", 0, |_, _, cx| current_context(cx)?.at(k!("attrs"), cx)),
    ("useListeners", 0, |_, _, cx| current_context(cx)?.at(k!("listeners"), cx)),
    ("mergeDefaults", 2, merge_defaults),
    ("defineComponent", 1, |_, args, _| Ok(js::arg(args, 0).clone())),
];

pub(crate) fn init_setup(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let Some(setup) = Value::Js(vm.option(known!("setup"), cx)?).truthy() else { return Ok(()) };
    let context = context_of(vm, cx)?;
    let props = vm.object.truthy(k!("_props"), cx)?.map_or_else(|| shallow_reactive(&js::object(cx).into(), cx), Ok)?;
    set_current_instance(Some(vm.clone()), cx);
    let (args, info) = ([props.into(), context.into()], |_: &mut Cx| Ok("setup".into()));
    let state = cx.untracked(|cx| invoke_with_error_handling(&setup, &JsValue::null(), &args, &vm.value(), info, cx));
    set_current_instance(None, cx);

    let state = state?;
    if state.is_callable() {
        return vm.own_options(cx)?.assign(k!("render"), state, cx);
    }
    if !is_object(&state) {
        let got = if state.is_null() { "null" } else { state.type_of() };
        return if state.is_undefined() {
            Ok(())
        } else {
            warn(&format!("setup() should return an object. Received: {got}"), None, cx)
        };
    }
    if View::vnode(&state).is_some() {
        warn("setup() should not return VNodes directly - return a render function instead.", None, cx)?;
    }
    vm.object.assign(k!("_setupState"), state.clone(), cx)?;
    // What `<script setup>` binds is for its template alone.
    let private = state.flag(k!("__sfc"), cx)?.then(|| js::object(cx));
    for key in for_in(&state, cx)?.iter() {
        match &private {
            Some(_) if *key == k!("__sfc") => {}
            Some(proxy) => proxy_with_ref_unwrap(proxy, &state, key, cx),
            None if is_reserved(key) => warn("Avoid using variables that start with _ or $ in setup().", None, cx)?,
            None => proxy_with_ref_unwrap(&vm.object, &state, key, cx),
        }
    }
    private.map_or(Ok(()), |proxy| vm.object.assign(k!("_setupProxy"), proxy, cx))
}

fn current_context(cx: &mut Cx) -> JsResult<JsValue> {
    let Some(vm) = cx.rt.current_instance.get() else {
        warn("useContext() called without active instance.", None, cx)?;
        return js::get_value(&JsValue::null(), k!("_setupContext"), cx);
    };
    context_of(&vm, cx)
}

type ContextGetter = fn(&Vm, &mut Cx) -> JsResult<JsValue>;

fn context_of(vm: &Vm, cx: &mut Cx) -> JsResult<JsValue> {
    if vm.has_setup.replace(true) {
        return vm.object.at(k!("_setupContext"), cx);
    }
    let context = js::object(cx);
    let getters: [(_, ContextGetter); 3] = [
        (k!("attrs"), |vm, cx| inherited_proxy(vm, k!("_attrsProxy"), k!("$attrs"), cx)),
        (k!("listeners"), |vm, cx| inherited_proxy(vm, k!("_listenersProxy"), k!("$listeners"), cx)),
        (k!("slots"), |vm, cx| {
            if let Some(proxy) = vm.object.truthy(k!("_slotsProxy"), cx)? {
                return Ok(proxy);
            }
            let proxy = js::object(cx);
            vm.object.assign(k!("_slotsProxy"), proxy.clone(), cx)?;
            sync_setup_slots(vm, cx).map(|()| proxy.into())
        }),
    ];
    for (key, get) in getters {
        js::define_accessor(
            &context,
            key,
            Some(cx.closure(0, vm.clone(), move |_, _, vm, cx| get(vm, cx))),
            None,
            js::PLAIN,
        );
    }
    js::put(&context, k!("emit"), vm.object.at(k!("$emit"), cx)?.invoke(k!("bind"), &[vm.value()], cx)?);
    let expose = cx.closure(1, (vm.clone(), Shared::new(Cell::new(false))), |_, args, (vm, called), cx| {
        if called.replace(true) {
            warn("expose() should be called only once per setup().", Some(vm), cx)?;
        }
        if let Some(exposed) = js::arg(args, 0).as_object() {
            own_keys(&exposed, cx)?.iter().for_each(|key| proxy_with_ref_unwrap(&vm.object, js::arg(args, 0), key, cx));
        }
        Ok(undefined())
    });
    js::put(&context, k!("expose"), expose);
    if cx.rt.has_setup_plugin.get() {
        super::plugin::widen_context(&context, vm, cx);
    }
    vm.object.assign(k!("_setupContext"), context.clone(), cx).map(|()| context.into())
}

/// An object that stays the same while `vm[source]` is replaced on each update.
fn inherited_proxy(vm: &Vm, place: PropertyKey, source: PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
    if let Some(proxy) = vm.object.truthy(&place, cx)? {
        return Ok(proxy);
    }
    let proxy = js::object(cx);
    if source == k!("$attrs") {
        js::hidden(&proxy, k!("_v_attr_proxy"), true);
    }
    vm.object.assign(&place, proxy.clone(), cx)?;
    let current = vm.object.at(&source, cx)?.into();
    sync_setup_proxy(vm, place, source, &current, &Value::UNDEFINED, cx).map(|_| proxy.into())
}

/// Gives the proxy at `vm[place]`, if there is one, the keys of `new`. Tells whether anything differs from `old`.
pub(crate) fn sync_setup_proxy(
    vm: &Vm,
    place: PropertyKey,
    source: PropertyKey,
    new: &Value,
    old: &Value,
    cx: &mut Cx,
) -> JsResult<bool> {
    let Some(proxy) = vm.object.at(place, cx)?.as_object() else { return Ok(false) };
    let mut changed = false;
    new.for_each(cx, |key, value, cx| {
        if proxy.has(key, cx)? {
            changed |= !value.same(&old.get(key, cx)?);
            return Ok(());
        }
        let captures = (vm.clone(), Traced(source.clone()), Traced(key.clone()));
        let getter = cx
            .closure(0, captures, |_, _, (vm, Traced(source), Traced(key)), cx| vm.object.at(source, cx)?.at(key, cx));
        js::define_accessor(&proxy, key, Some(getter), None, js::PLAIN);
        changed = true;
        Ok(())
    })?;
    Ok(drop_missing(&proxy, new, cx)? || changed)
}

pub(crate) fn sync_setup_slots(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let proxy = if vm.has_setup.get() { vm.object.at(k!("_slotsProxy"), cx)?.as_object() } else { None };
    let Some(proxy) = proxy else { return Ok(()) };
    let slots = vm.object.at(k!("$scopedSlots"), cx)?;
    extend(&proxy.clone().into(), &slots, cx)?;
    drop_missing(&proxy, &slots.into(), cx).map(drop)
}

/// Deletes the keys that `source` lacks, and tells whether there were any.
fn drop_missing(proxy: &JsObject, source: &Value, cx: &mut Cx) -> JsResult<bool> {
    let mut dropped = false;
    for key in own_keys(proxy, cx)?.iter() {
        if !source.has(key, cx)? {
            dropped |= proxy.delete_property_or_throw(key.clone(), cx)?;
        }
    }
    Ok(dropped)
}

/// What `withDefaults` compiles to, where the defaults are not a literal.
fn merge_defaults(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let (mut props, defaults) = (js::arg(args, 0).clone(), js::arg(args, 1));
    if js::is_array(&props, cx) {
        let names = js::elements(&std::mem::replace(&mut props, js::object(cx).into()).to_object(cx)?, cx)?;
        names.iter().try_for_each(|name| props.assign(name.to_property_key(cx)?, js::object(cx), cx))?;
    }
    for key in for_in(defaults, cx)?.iter() {
        let (prop, default) = (props.at(key, cx)?, defaults.at(key, cx)?);
        if prop.is_null() {
            props.assign(key, js::object_from([(k!("default"), default)], cx), cx)?;
        } else if js::is_array(&prop, cx) || prop.is_callable() {
            props.assign(key, js::object_from([(k!("type"), prop), (k!("default"), default)], cx), cx)?;
        } else if prop.to_boolean() {
            prop.assign(k!("default"), default, cx)?;
        } else {
            warn(&format!("props default key \"{key}\" has no corresponding declaration."), None, cx)?;
        }
    }
    Ok(props)
}
