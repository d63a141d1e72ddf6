//! `<transition-group>`: gives each keyed child a transition, and a move class to those that shift.

use boa_engine::{JsObject, JsResult, JsValue, js_str, js_string};
use rustc_hash::FxHashSet;
use vuelet_engine::js;

use super::transition::{PROPS, transition_data};
use super::{default_slot, name_of, nodes, props};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::modules::transition::css;
use crate::util::{Js, k, known, text_of, to_string, undefined, warn};
use crate::value::{Builtin, Fields, List, Value, arg, values};
use crate::vdom::{Node, VNode};

pub(super) fn options(cx: &mut Cx) -> JsObject {
    let own: [(&str, &[&str]); 2] = [("tag", &["String"]), ("moveClass", &["String"])];
    let props = props(own.into_iter().chain(PROPS).filter(|(name, _)| *name != "mode"), cx);
    let options = js::object_from([("props", props.into())], cx);
    cx.methods(&options, &[("beforeMount", 0, before_mount), ("updated", 0, updated)]);
    RENDER.install(&options, cx);
    options
}

/// The keyed diff does not keep removed nodes in place. So each update first only removes, and then does the rest.
fn before_mount(this: &JsValue, _: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let captures = (Vm::this(this, cx)?, Value::Js(this.at(k!("_update"), cx)?));
    let update = cx.closure(2, captures, |_, args, (vm, update), cx| {
        let kept = Value::Js(vm.object.at(k!("kept"), cx)?);
        let removal = [vm.vnode.get().into(), kept.clone(), false.into(), true.into()];
        cx.with(&cx.rt.active_instance, Some(vm.clone()), |cx| vm.call(known!("__patch__"), &removal, cx))?;
        vm.vnode.set(kept.as_vnode());
        update.call(&vm.value(), &values(args), cx)?.into_js(cx)
    });
    this.assign(k!("_update"), update, cx).map(|()| undefined())
}

static RENDER: Builtin = Builtin::new("render", 1, |this, args, cx| {
    let (vm, h) = (Vm::this(this, cx)?, arg(args, 0));
    let written = vm.placeholder.get().map(|it| it.data()).unwrap_or_default().field(Fields::TAG, cx)?;
    let tag =
        Value::from(vm.object.at(k!("tag"), cx)?).truthy().or(written.truthy()).unwrap_or(js_string!("span").into());
    let data = transition_data(&vm, cx)?;
    let (mut children, mut keys) = (Vec::new(), FxHashSet::default());
    for child in default_slot(&vm, cx)?.into_iter().filter(|child| child.tag().is_some()) {
        let key = child.key();
        if key.is_null_or_undefined() || to_string(&key, cx)?.starts_with(js_str!("__vlist")) {
            let name = if child.component_options().is_def() {
                name_of(&child, cx)?
            } else {
                Value::from(child.tag()).to_js(cx)?
            };
            let name = if name.to_boolean() { text_of(&name, cx)? } else { String::new() };
            warn(&format!("<transition-group> children must be keyed: <{name}>"), None, cx)?;
            continue;
        }
        child.data_mut().set(&k!("transition"), data.clone(), cx)?;
        keys.insert(key.to_property_key(cx)?);
        children.push(child);
    }

    let (previous, children) = (vm.object.at(k!("children"), cx)?, Value::from(List::from_iter(children)));
    vm.object.assign(k!("prevChildren"), previous.clone(), cx)?;
    vm.object.assign(k!("children"), children.to_js(cx)?, cx)?;
    if previous.to_boolean() {
        let mut kept = Vec::new();
        for child in nodes(&previous.into(), cx)? {
            child.data_mut().set(&k!("transition"), data.clone(), cx)?;
            child.data_mut().set(&k!("pos"), position(&child, cx)?, cx)?;
            kept.extend(keys.contains(&child.key().to_property_key(cx)?).then_some(child));
        }
        let kept = h.call(&undefined(), &[tag.clone(), Value::NULL, List::from_iter(kept).into()], cx)?;
        vm.object.assign(k!("kept"), kept.to_js(cx)?, cx)?;
    }
    h.call(&undefined(), &[tag, Value::NULL, children], cx)
});

fn element(vnode: &VNode, cx: &mut Cx) -> JsResult<JsObject> {
    Value::from(vnode.elm()).to_js(cx)?.to_object(cx)
}

fn position(vnode: &VNode, cx: &mut Cx) -> JsResult<JsValue> {
    element(vnode, cx)?.invoke(k!("getBoundingClientRect"), &[], cx)
}

/// Nothing is laid out, so children move only where a test has mocked their positions.
fn updated(this: &JsValue, _: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let children = nodes(&this.at(k!("prevChildren"), cx)?.into(), cx)?;
    let name = this.truthy(k!("name"), cx)?.map_or(Ok("v".into()), |name| text_of(&name, cx))?;
    let class = this.truthy(k!("moveClass"), cx)?.unwrap_or_else(|| js::string(&format!("{name}-move")));
    if children.is_empty() || !has_move(this, &element(&children[0], cx)?, &class, cx)? {
        return Ok(undefined());
    }
    for child in &children {
        let el = element(child, cx)?;
        for pending in [k!("_moveCb"), k!("_enterCb")] {
            if el.flag(&pending, cx)? {
                el.invoke(pending, &[], cx)?;
            }
        }
    }
    children.iter().try_for_each(|child| child.data_mut().set(&k!("newPos"), position(child, cx)?, cx))?;
    for child in &children {
        let (before, after) = (child.data().get_js(&k!("pos"), cx)?, child.data().get_js(&k!("newPos"), cx)?);
        let mut differs = |side: &str| JsResult::Ok(before.at(side, cx)?.sub(&after.at(side, cx)?, cx)?.to_boolean());
        if differs("left")? || differs("top")? {
            start_move(&element(child, cx)?, &class, cx)?;
        }
    }
    Ok(undefined())
}

/// Whether the move class gives a child a transition of its transform.
fn has_move(this: &JsValue, el: &JsObject, class: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    if this.flag(k!("_hasMove"), cx)? {
        return Ok(true);
    }
    let (probe, parent) = (el.invoke(k!("cloneNode"), &[], cx)?.to_object(cx)?, this.at(k!("$el"), cx)?);
    el.items(k!("_transitionClasses"), cx)?.iter().try_for_each(|it| css::change_class(&probe, "remove", it, cx))?;
    css::change_class(&probe, "add", class, cx)?;
    probe.at(k!("style"), cx)?.assign(k!("display"), js_string!("none"), cx)?;
    parent.invoke(k!("appendChild"), &[probe.clone().into()], cx)?;
    let moves = css::timing(&probe, &undefined(), cx)?.is_some_and(|timing| timing.has_transform);
    parent.invoke(k!("removeChild"), &[probe.into()], cx)?;
    this.assign(k!("_hasMove"), moves, cx).map(|()| moves)
}

fn start_move(el: &JsObject, class: &JsValue, cx: &mut Cx) -> JsResult<()> {
    css::add_transition_class(el, class, cx)?;
    // Vue sets a transform and clears it at once, which leaves the attribute behind.
    let style = el.at(k!("style"), cx)?;
    for (name, value) in [("transitionDuration", "0s"), ("transitionDuration", ""), ("transform", "")] {
        style.assign(name, js::string(value), cx)?;
    }
    let end = cx.closure(1, (el.clone(), class.clone()), |_, args, (el, class), cx| {
        let event = js::arg(args, 0);
        let is_ours = event.at(k!("target"), cx)?.as_object().as_ref() == Some(el);
        if !event.to_boolean() || (is_ours && text_of(&event.at(k!("propertyName"), cx)?, cx)?.ends_with("transform")) {
            el.invoke(k!("removeEventListener"), &[css::transition_end_event(cx)?, el.at(k!("_moveCb"), cx)?], cx)?;
            el.assign(k!("_moveCb"), JsValue::null(), cx)?;
            css::remove_transition_class(el, class, cx)?;
        }
        Ok(undefined())
    });
    el.assign(k!("_moveCb"), end.clone(), cx)?;
    el.invoke(k!("addEventListener"), &[css::transition_end_event(cx)?, end.into()], cx).map(drop)
}
