//! `updateChildComponent`: hands a child what its parent has just rendered for it.

use boa_engine::JsResult;

use super::{Vm, events, props};
use crate::composition::sync_setup_proxy;
use crate::cx::Cx;
use crate::util::{k, known};
use crate::value::{Fields, Value};
use crate::vdom::{Node, Slots, VNode};

pub(crate) fn update_child_component(vm: &Vm, placeholder: &VNode, cx: &mut Cx) -> JsResult<()> {
    cx.rt.is_updating_child.set(true);
    let result = update(vm, placeholder, cx);
    cx.rt.is_updating_child.set(false);
    result
}

fn update(vm: &Vm, placeholder: &VNode, cx: &mut Cx) -> JsResult<()> {
    let (component, data) = (placeholder.component_options(), placeholder.data());
    let children = component.field(Fields::CHILDREN, cx)?;
    let old_children = vm.render_children.replace(children.clone());
    // Plain slots are rendered by the parent, so the child cannot tell that they changed.
    let mut force = children.is_truthy()
        || old_children.is_truthy()
        || has_dynamic_scoped_slot(vm, &data.field(Fields::SCOPED_SLOTS, cx)?, cx)?;

    let old_placeholder = vm.placeholder.replace(Some(placeholder.clone()));
    if let Some(root) = vm.vnode.get() {
        root.get_mut().parent = Some(placeholder.clone()).into();
    }
    let attrs = data.field(Fields::ATTRS, cx)?;
    let listeners = component.field(Fields::LISTENERS, cx)?.truthy().unwrap_or_else(|| cx.rt.empty.clone().into());
    let old_listeners = vm.parent_listeners.replace(listeners.clone());
    if vm.has_setup.get() {
        let old_attrs = old_placeholder.map_or(Ok(Value::UNDEFINED), |old| old.data().field(Fields::ATTRS, cx))?;
        force |= sync_setup_proxy(vm, k!("_attrsProxy"), k!("$attrs"), &attrs, &old_attrs, cx)?;
        sync_setup_proxy(vm, k!("_listenersProxy"), k!("$listeners"), &listeners, &old_listeners, cx)?;
    }
    vm.attrs.set(attrs, cx)?;
    vm.listeners.set(listeners, cx)?;
    events::update_parent_listeners(vm, cx)?;
    let props = component.field(Fields::PROPS_DATA, cx)?;
    cx.observing(false, |cx| props::update_props(vm, props, cx))?;
    if force {
        vm.slots.set(Slots::resolve(&children, placeholder.context().as_ref(), cx)?);
        vm.call(known!("$forceUpdate"), &[], cx)?;
    }
    Ok(())
}

/// Whether the scoped slots may differ in more than what they depend on.
fn has_dynamic_scoped_slot(vm: &Vm, given: &Value, cx: &mut Cx) -> JsResult<bool> {
    let old = vm.scoped_slots.get();
    let old_key = Value::from(old.as_ref().map(|old| old.key()));
    if old.is_some_and(|old| !old.is_stable()) {
        return Ok(true);
    }
    if !given.is_truthy() {
        return Ok(old_key.is_truthy());
    }
    Ok(!given.field(Fields::STABLE, cx)?.is_truthy() || !given.field(Fields::CONTENT_HASH, cx)?.same(&old_key))
}
