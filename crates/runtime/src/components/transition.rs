//! `<transition>`: gives its one child a transition, and orders entering and leaving by `mode`.

use boa_engine::{JsObject, JsResult, JsValue, js_str, js_string};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{default_slot, first_component, nodes, options_of, props};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, Slot, is_primitive, k, text_of, to_string, undefined, warn_js};
use crate::value::{Builtin, Fields, Record, Value, arg};
use crate::vdom::{Node, VNode, merge_hook};

const TEXT: &[&str] = &["String"];

pub(super) const PROPS: [(&str, &[&str]); 15] = [
    ("name", TEXT),
    ("appear", &["Boolean"]),
    ("css", &["Boolean"]),
    ("mode", TEXT),
    ("type", TEXT),
    ("enterClass", TEXT),
    ("leaveClass", TEXT),
    ("enterToClass", TEXT),
    ("leaveToClass", TEXT),
    ("enterActiveClass", TEXT),
    ("leaveActiveClass", TEXT),
    ("appearClass", TEXT),
    ("appearActiveClass", TEXT),
    ("appearToClass", TEXT),
    ("duration", &["Number", "String", "Object"]),
];

pub(super) fn options(cx: &mut Cx) -> JsObject {
    let props = props(PROPS, cx).into();
    let options =
        js::object_from([("name", js::string("transition")), ("props", props), ("abstract", true.into())], cx);
    RENDER.install(&options, cx);
    options
}

/// What becomes `data.transition`: the props that were given, and the listeners.
pub(super) fn transition_data(vm: &Vm, cx: &mut Cx) -> JsResult<Value> {
    let mut data = Value::from(Record::default());
    for key in vm.props_data.get().keys(cx)? {
        data.set(&key, vm.object.at(&key, cx)?, cx)?;
    }
    vm.parent_listeners
        .get()
        .for_each(cx, |key, listener, cx| data.set(cx.rt.names.of_key(key).camel(), listener, cx))?;
    Ok(data)
}

/// The node inside any abstract components, such as `<keep-alive>`.
fn real_child(vnode: Option<VNode>, cx: &mut Cx) -> JsResult<Option<VNode>> {
    let _level = js::descend()?;
    match vnode {
        Some(vnode) if options_of(&vnode, cx)?.flag(k!("abstract"), cx)? => {
            let children = nodes(&vnode.component_options().field(Fields::CHILDREN, cx)?, cx)?;
            real_child(first_component(&children).cloned(), cx)
        }
        other => Ok(other),
    }
}

/// What is rendered between one child and the next. A `<keep-alive>` stays, or it would lose its cache.
fn placeholder(h: &Value, child: &VNode, cx: &mut Cx) -> JsResult<Value> {
    if !child.tag().is_some_and(|tag| tag.ends_with(js_str!("-keep-alive"))) {
        return Ok(Value::UNDEFINED);
    }
    let data = Record::of([(k!("props"), child.component_options().field(Fields::PROPS_DATA, cx)?)]);
    h.call(&undefined(), &[js_string!("keep-alive").into(), data.into()], cx)
}

static RENDER: Builtin = Builtin::new("render", 1, |this, args, cx| {
    let vm = Vm::this(this, cx)?;
    let mut children = default_slot(&vm, cx)?;
    children.retain(|child| child.tag().is_some() || child.is_async_placeholder());
    let Some(raw) = children.first().cloned() else { return Ok(Value::UNDEFINED) };
    if children.len() > 1 {
        let message = "<transition> can only be used on a single element. Use <transition-group> for lists.";
        warn_js(message, &vm.parent.get(), cx)?;
    }
    let mode = vm.object.truthy(k!("mode"), cx)?.map(|mode| text_of(&mode, cx)).transpose()?;
    if let Some(mode) = mode.as_ref().filter(|mode| !matches!(mode.as_str(), "in-out" | "out-in")) {
        warn_js(&format!("invalid <transition> mode: {mode}"), &vm.parent.get(), cx)?;
    }
    for outer in std::iter::successors(vm.placeholder.get(), VNode::parent).skip(1) {
        if outer.field(Fields::TRANSITION, cx)?.is_truthy() {
            return Ok(raw.into());
        }
    }
    let Some(child) = real_child(Some(raw.clone()), cx)? else { return Ok(raw.into()) };
    if vm.object.flag(k!("_leaving"), cx)? {
        return placeholder(&arg(args, 0), &raw, cx);
    }

    give_key(&vm, &child, cx)?;
    let mut data = transition_data(&vm, cx)?;
    child.data_mut().set(&k!("transition"), data.clone(), cx)?;
    for directive in child.field(Fields::DIRECTIVES, cx)?.items(cx)? {
        if directive.get(&k!("name"), cx)?.as_string() == Some(js_string!("show")) {
            child.data_mut().set(&k!("show"), true, cx)?;
        }
    }
    let Some(old) = real_child(vm.vnode.get(), cx)?.filter(|old| is_replaced(old, &child)) else {
        return Ok(raw.into());
    };
    // The old child leaves by the new options, since they may be dynamic.
    let mut old_data = data.copy(cx)?;
    old.data_mut().set(&k!("transition"), old_data.clone(), cx)?;
    match mode.as_deref() {
        Some("out-in") => {
            enter_after_leave(&vm, &mut old_data, cx)?;
            placeholder(&arg(args, 0), &raw, cx)
        }
        Some("in-out") if child.is_async_placeholder() => Ok(vm.vnode.get().into()),
        Some("in-out") => leave_after_enter(&mut data, &mut old_data, cx).map(|()| raw.into()),
        _ => Ok(raw.into()),
    }
});

/// Gives the child a key that belongs to this transition alone.
fn give_key(vm: &Vm, child: &VNode, cx: &mut Cx) -> JsResult<()> {
    let prefix =
        js_string!(&js_string!("__transition-"), &vm.object.at(k!("_uid"), cx)?.to_string(cx)?, &js_string!("-"));
    let own = match child.key() {
        key if key.is_null_or_undefined() => child.tag().unwrap_or(js_string!("comment")),
        key if is_primitive(&key) && !to_string(&key, cx)?.starts_with(prefix.as_str()) => key.to_string(cx)?,
        _ => return Ok(()),
    };
    child.get_mut().data.key = js_string!(&prefix, &own).into();
    Ok(())
}

fn is_replaced(old: &VNode, child: &VNode) -> bool {
    let is_same = old.key().strict_equals(&child.key()) && old.tag() == child.tag();
    old.data().is_truthy()
        && !is_same
        && !old.is_async_placeholder()
        && !old.component_root().is_some_and(|root| root.get().is_comment)
}

fn enter_after_leave(vm: &Vm, old_data: &mut Value, cx: &mut Cx) -> JsResult<()> {
    vm.object.assign(k!("_leaving"), true, cx)?;
    let resume = cx.closure(0, vm.clone(), |_, _, vm, cx| {
        vm.object.assign(k!("_leaving"), false, cx)?;
        vm.object.invoke(k!("$forceUpdate"), &[], cx)
    });
    merge_hook(old_data, &k!("afterLeave"), resume, cx)
}

fn leave_after_enter(data: &mut Value, old_data: &mut Value, cx: &mut Cx) -> JsResult<()> {
    let delayed = Shared::new(Slot::<JsValue>::default());
    let perform = cx.closure(0, delayed.clone(), |_, _, delayed, cx| js::call(&delayed.get(), &undefined(), &[], cx));
    merge_hook(data, &k!("afterEnter"), perform.clone(), cx)?;
    merge_hook(data, &k!("enterCancelled"), perform, cx)?;
    let delay = cx.closure(1, delayed, |_, args, delayed, _| Ok(delayed.replace(js::arg(args, 0).clone())));
    merge_hook(old_data, &k!("delayLeave"), delay, cx)
}
