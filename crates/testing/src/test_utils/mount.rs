//! `mount`: renders the component under test from a parent that is made for it, on a local Vue of its own.

use boa_engine::{Context, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::component::{compile_if_needed, options_of};
use super::stubs::Stubs;
use super::values::{closure, construct, entries, error, global, is_instance, items, merged, warn, without};
use super::{Utils, errors, local_vue, options, slots, wrapper};

/// The options that are for `mount` alone. All others extend the component.
const MOUNTING_OPTIONS: &[&str] = &[
    "attachToDocument",
    "attrs",
    "clone",
    "context",
    "listeners",
    "localVue",
    "mocks",
    "propsData",
    "shouldProxy",
    "slots",
    "stubs",
];

pub(super) fn mount(utils: &Utils, component: &JsValue, given: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if global("window", cx)?.is_undefined() {
        return Err(error(
            "window is undefined, vue-test-utils needs to be run in a browser environment. \nYou can run the tests in \
             node using jsdom \nSee https://vue-test-utils.vuejs.org/guides/#browser-environment for more details.",
        ));
    }
    let given = if given.is_undefined() { object!(cx) } else { given.clone() };
    errors::install_handler(utils, cx)?;
    let vue = match truthy!(cx, get!(cx, given, "localVue")) {
        Some(base) => local_vue::create(utils, &base, &get!(cx, base, "config"), cx)?,
        None => local_vue::create(utils, &utils.vue, &JsValue::undefined(), cx)?,
    };
    let options = options::with_config(utils, &given, cx)?;
    options::validate(utils, &options, component, cx)?;

    let parent = create_parent(utils, &vue, component, &options, cx)?;
    let target = target(&given, cx)?;
    call!(cx, parent, "$mount", target.clone());
    set!(cx, component, "_Ctor", object!(cx));
    errors::rethrow(&parent, cx)?;

    let root = match has!(cx, parent, "$options", "_isFunctionalContainer") {
        true => get!(cx, parent, "_vnode"),
        false => js::get_value(&get!(cx, parent, "$children"), 0, cx)?,
    };
    wrapper::create(utils, &root, &object!(cx, "attachedToDocument": target.to_boolean()), cx)
}

/// The element or selector that the component replaces. The body is never replaced: it gets a child for that.
fn target(options: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let target = get!(cx, options, "attachTo");
    let is_body = target.is_object() && is_instance(&target, "HTMLBodyElement", cx)?;
    if !is_body && !has!(cx, options, "attachToDocument") {
        return Ok(target);
    }
    let document = global("document", cx)?;
    let element = call!(cx, document, "createElement", js::string("div"));
    if let Some(body) = truthy!(cx, document, "body") {
        call!(cx, body, "appendChild", element.clone());
    }
    Ok(element)
}

/// What the parent's render function needs.
#[derive(Trace, Finalize)]
struct Child {
    constructor: JsValue,
    options: JsValue,
    scoped_slots: JsValue,
}

fn create_parent(
    utils: &Utils,
    vue: &JsValue,
    component: &JsValue,
    options: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let own = options_of(component, cx)?;
    let stubs = Stubs::new(utils, vue, &own, options, cx)?;
    let before_create = |vm: &JsValue, _: &[JsValue], stubs: &Stubs, cx: &mut Context| {
        record_events(vm, cx)?;
        stubs.apply(vm, cx)?;
        Ok(JsValue::undefined())
    };
    call!(cx, vue, "mixin", object!(cx, "beforeCreate": closure("beforeCreate", stubs, before_create, cx)));
    add_mocks(utils, vue, &get!(cx, options, "mocks"), cx)?;
    compile_if_needed(&own, cx)?;
    set!(cx, own, "$_vueTestUtils_original", component.clone());

    // Vue would run both watchers of a key, but the mounting option is meant to replace the component's.
    if let Some(watchers) = get!(cx, own, "watch").as_object() {
        for (key, watcher) in entries(&get!(cx, options, "watch"), cx)? {
            if watchers.has_own_property(key.clone(), cx)? {
                js::set(&watchers, key, watcher, cx)?;
            }
        }
    }
    let constructor = call!(cx, vue, "extend", own.clone());
    let constructor = call!(cx, constructor, "extend", without(options, MOUNTING_OPTIONS, cx)?);
    set!(cx, get!(cx, constructor, "options"), "_base", vue.clone());
    let scoped_slots = slots::scoped(&get!(cx, options, "scopedSlots"), vue, cx)?;

    let parent = truthy!(cx, options, "parentComponent").unwrap_or_else(|| js::object(cx).into());
    set!(cx, parent, "provide", closure("provide", (get!(cx, parent, "provide"), options.clone()), provide, cx));
    set!(cx, parent, "data", closure("data", (get!(cx, parent, "data"), options.clone()), data, cx));
    set!(cx, parent, "$_doNotStubChildren", true);
    set!(cx, parent, "$_isWrapperParent", true);
    set!(cx, parent, "_isFunctionalContainer", get!(cx, own, "functional"));
    set!(
        cx,
        parent,
        "render",
        closure("render", Child { constructor, options: options.clone(), scoped_slots }, render, cx)
    );
    let parent = merged(&[&without(options, &["propsData", "data"], cx)?, &parent], cx)?;
    construct(&call!(cx, vue, "extend", parent), &[], cx)
}

fn evaluate(option: &JsValue, vm: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if option.is_callable() { js::call(option, vm, &[], cx) } else { Ok(option.clone()) }
}

fn provide(vm: &JsValue, _: &[JsValue], (own, options): &(JsValue, JsValue), cx: &mut Context) -> JsResult<JsValue> {
    merged(&[&evaluate(own, vm, cx)?, &evaluate(&get!(cx, options, "provide"), vm, cx)?], cx)
}

fn data(vm: &JsValue, _: &[JsValue], (own, options): &(JsValue, JsValue), cx: &mut Context) -> JsResult<JsValue> {
    let props = merged(&[&get!(cx, options, "propsData")], cx)?;
    merged(&[&evaluate(own, vm, cx)?, &object!(cx, "vueTestUtils_childProps": props)], cx)
}

fn render(vm: &JsValue, args: &[JsValue], child: &Child, cx: &mut Context) -> JsResult<JsValue> {
    let (h, options) = (js::arg(args, 0), &child.options);
    let context = get!(cx, options, "context");
    let on = merged(&[&truthy!(cx, context, "on").unwrap_or_default(), &get!(cx, options, "listeners")], cx)?;
    // Props go as attributes, so that those the component does not declare follow `inheritAttrs`.
    let attrs = merged(&[&get!(cx, options, "attrs"), &get!(cx, vm, "vueTestUtils_childProps")], cx)?;
    let last = object!(cx, "on": on, "scopedSlots": child.scoped_slots.clone());
    let data = merged(&[&object!(cx, "attrs": attrs), &context, &last], cx)?;

    let mut children = match truthy!(cx, options, "slots") {
        Some(slots) => slots::vnodes(vm, &slots, cx)?,
        None => JsValue::undefined(),
    };
    if let Some(given) = truthy!(cx, context, "children") {
        let mut given = items(&given, cx)?;
        for node in given.iter_mut().filter(|node| node.is_callable()) {
            *node = js::call(node, &JsValue::undefined(), std::slice::from_ref(h), cx)?;
        }
        children = js::array(given, cx).into();
    }
    js::call(h, &JsValue::undefined(), &[child.constructor.clone(), data, children], cx)
}

fn add_mocks(utils: &Utils, vue: &JsValue, mocks: &JsValue, cx: &mut Context) -> JsResult<()> {
    for (key, mock) in entries(mocks, cx)? {
        let name = js::key_string(&key);
        if js::set(&get!(cx, vue, "prototype").to_object(cx)?, key, mock.clone(), cx).is_err() {
            let message = format!(
                "could not overwrite property {}, this is usually caused by a plugin that has added the property as a \
                 read-only value",
                js::text(&name)
            );
            warn(&message, cx)?;
        }
        call!(cx, get!(cx, utils.vue, "util"), "defineReactive", vue.clone(), name, mock);
    }
    Ok(())
}

#[derive(Trace, Finalize)]
struct Recorder {
    vm: JsValue,
    emit: JsValue,
    by_name: JsValue,
    in_order: JsValue,
}

/// Wraps `vm.$emit`, for `wrapper.emitted()`.
fn record_events(vm: &JsValue, cx: &mut Context) -> JsResult<()> {
    let by_name = JsValue::from(js::object_with(None, boa_engine::builtins::object::OrdinaryObject, cx));
    let in_order = JsValue::from(js::array::<JsValue>([], cx));
    set!(cx, vm, "__emitted", by_name.clone());
    set!(cx, vm, "__emittedByOrder", in_order.clone());
    let recorder = Recorder { vm: vm.clone(), emit: get!(cx, vm, "$emit"), by_name, in_order };
    set!(cx, vm, "$emit", closure("", recorder, emit, cx));
    Ok(())
}

fn emit(_: &JsValue, args: &[JsValue], recorder: &Recorder, cx: &mut Context) -> JsResult<JsValue> {
    let (name, payload) = (js::arg(args, 0), js::array(js::rest(args, 1).iter().cloned(), cx));
    let key = name.to_property_key(cx)?;
    match truthy!(cx, js::get_value(&recorder.by_name, &key, cx)?) {
        Some(calls) => drop(call!(cx, calls, "push", payload.clone())),
        None => js::set(&recorder.by_name.to_object(cx)?, key, js::array([payload.clone()], cx), cx)?,
    }
    call!(cx, recorder.in_order, "push", object!(cx, "name": name.clone(), "args": payload));
    js::call(&recorder.emit, &recorder.vm, args, cx)
}
