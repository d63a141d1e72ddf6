//! `data.ref`.

use boa_engine::{JsResult, JsValue};

use crate::composition::is_ref;
use crate::cx::Cx;
use crate::instance::{Vm, record_in};
use crate::util::{Js, invoke_with_error_handling, k};
use crate::value::{Fields, List, Value};
use crate::vdom::{Node, VNode};

pub(super) fn update(old: Option<&VNode>, vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    if let Some(old) = old {
        if old.field(Fields::REF, cx)?.same(&vnode.field(Fields::REF, cx)?) {
            return Ok(());
        }
        register_ref(old, true, cx)?;
    }
    register_ref(vnode, false, cx)
}

pub(crate) fn register_ref(vnode: &VNode, removal: bool, cx: &mut Cx) -> JsResult<()> {
    let reference = vnode.field(Fields::REF, cx)?;
    let Some(vm) = vnode.vm().filter(|_| reference.is_def()) else { return Ok(()) };
    let target = vnode.instance().map_or_else(|| vnode.elm().into(), |instance| Value::from(instance.value()));
    let value = if removal { Value::NULL } else { target.clone() };
    if reference.is_function() {
        let info = |_: &mut Cx| Ok("template ref function".into());
        return invoke_with_error_handling(&reference, &vm.value(), &[value], &vm.value(), info, cx).map(drop);
    }
    let reference = reference.to_js(cx)?;
    let is_name = reference.is_string() || reference.is_number();
    let (mut holder, key) = if is_name {
        (record_in(&vm.refs), reference.to_property_key(cx)?)
    } else if is_ref(&reference, cx)? {
        (reference.clone().into(), k!("value"))
    } else {
        return Ok(());
    };
    let existing = holder.get(&key, cx)?;
    let stored = if !vnode.data().get(&k!("refInFor"), cx)?.is_truthy() {
        if removal && !existing.same(&target) {
            return Ok(());
        }
        value
    } else if existing.is_array(cx) {
        return match removal {
            true => existing.remove(&target, cx),
            false if existing.includes(&target, cx)? => Ok(()),
            false => existing.push(target, cx),
        };
    } else if removal {
        return Ok(());
    } else {
        List::new(vec![target]).into()
    };
    holder.set(&key, if removal && is_name { Value::UNDEFINED } else { stored.clone() }, cx)?;
    if is_name && vm.has_setup.get() { set_setup_ref(&vm, &reference, &stored, cx) } else { Ok(()) }
}

/// A name that `setup` returned gets the value too.
fn set_setup_ref(vm: &Vm, name: &JsValue, value: &Value, cx: &mut Cx) -> JsResult<()> {
    let (state, key) = (vm.object.at(k!("_setupState"), cx)?, name.to_property_key(cx)?);
    if !state.owns(&key, cx)? {
        return Ok(());
    }
    let (binding, value) = (state.at(&key, cx)?, value.to_js(cx)?);
    if is_ref(&binding, cx)? { binding.assign(k!("value"), value, cx) } else { state.assign(key, value, cx) }
}
