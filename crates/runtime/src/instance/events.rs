//! `$on`, `$once`, `$off` and `$emit`, and the listeners that a parent's template binds.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, js_str};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{Vm, record_in};
use crate::cx::Cx;
use crate::util::{Js, Slot, format_component_name, invoke_with_error_handling, k, known, tip, undefined};
use crate::value::{Builtin, List, Value, arg, js_args, values};
use crate::vdom::{EventName, Invoker, Target, update_listeners};

fn event_key(event: &Value, cx: &mut Cx) -> JsResult<PropertyKey> {
    event.to_js(cx)?.to_property_key(cx)
}

pub(super) static ON: Builtin = Builtin::new("$on", 2, |this, args, cx| {
    let (vm, event, handler) = (Vm::this(this, cx)?, arg(args, 0), arg(args, 1));
    if event.is_array(cx) {
        for event in event.items(cx)? {
            vm.call(known!("$on"), &[event, handler.clone()], cx)?;
        }
        return Ok(this.clone().into());
    }
    let (mut events, key) = (record_in(&vm.events), event_key(&event, cx)?);
    match events.get(&key, cx)? {
        handlers if handlers.is_array(cx) => handlers.push(handler, cx)?,
        _ => events.set(&key, List::new(vec![handler]), cx)?,
    }
    if event.as_string().is_some_and(|name| name.starts_with(js_str!("hook:"))) {
        vm.has_hook_event.set(true);
    }
    Ok(this.clone().into())
});

pub(super) static ONCE: Builtin = Builtin::new("$once", 2, |this, args, cx| {
    let (vm, [event, handler]) = (Vm::this(this, cx)?, js_args(args, cx)?);
    let itself = Shared::new(Slot::new(undefined()));
    let captures = (vm.clone(), event.clone(), Value::from(handler.clone()), itself.clone());
    let wrapper = cx.closure(0, captures, |_, args, (vm, event, handler, itself), cx| {
        vm.call(known!("$off"), &[event.clone().into(), itself.get().into()], cx)?;
        handler.call(&vm.value(), &values(args), cx).map(|_| undefined())
    });
    itself.set(wrapper.clone().into());
    wrapper.assign(k!("fn"), handler, cx)?;
    vm.call(known!("$on"), &[event.into(), wrapper.into()], cx).map(|_| this.clone().into())
});

pub(super) static OFF: Builtin = Builtin::new("$off", 2, |this, args, cx| {
    let (vm, event, handler) = (Vm::this(this, cx)?, arg(args, 0), arg(args, 1));
    if args.is_empty() {
        vm.events.take();
    } else if event.is_array(cx) {
        for event in event.items(cx)? {
            vm.call(known!("$off"), &[event, handler.clone()], cx)?;
        }
    } else {
        off(&vm, &event_key(&event, cx)?, &handler, cx)?;
    }
    Ok(this.clone().into())
});

fn off(vm: &Vm, event: &PropertyKey, handler: &Value, cx: &mut Cx) -> JsResult<()> {
    let mut events = vm.events.get();
    let Some(handlers) = events.get(event, cx)?.truthy() else { return Ok(()) };
    if !handler.is_truthy() {
        return events.set(event, Value::NULL, cx);
    }
    for (index, other) in handlers.items(cx)?.iter().enumerate().rev() {
        if other.same(handler) || (other.as_js().is_some() && other.get(&k!("fn"), cx)?.same(handler)) {
            return handlers.remove_at(index, cx);
        }
    }
    Ok(())
}

pub(super) static EMIT: Builtin = Builtin::new("$emit", 1, |this, args, cx| {
    let (vm, [event]) = (Vm::this(this, cx)?, js_args(args, cx)?);
    let Some(event) = event.as_string() else {
        js::get_value(&event, k!("toLowerCase"), cx)?;
        return Err(js::type_error("event.toLowerCase is not a function"));
    };
    let (event, events) = (cx.rt.names.get(&event), vm.events.get());
    if let Some(lower) = event.lower()
        && events.get(lower, cx)?.is_truthy()
    {
        let (name, component) = (&event.text, format_component_name(this, cx)?);
        let message = format!(
            "Event \"{lower}\" is emitted in component {component} but the handler is registered for \"{name}\". Note \
             that HTML attributes are case-insensitive and you cannot use v-on to listen to camelCase events when using \
             in-DOM templates. You should probably use \"{}\" instead of \"{name}\".",
            event.hyphenated()
        );
        tip(&message, None, cx)?;
    }
    for handler in events.get(&event.key, cx)?.items(cx)? {
        let info = |_: &mut Cx| Ok(format!("event handler for \"{}\"", event.text));
        invoke_with_error_handling(&handler, this, &args[1..], this, info, cx)?;
    }
    Ok(this.clone().into())
});

impl Target for Vm {
    type Registration = Value;
    const IS_ELEMENT: bool = false;

    fn add(&self, event: &EventName, invoker: &Invoker, cx: &mut Cx) -> JsResult<Value> {
        let handler = Value::from(invoker.clone());
        self.call(known!("$on"), &[event.name.clone().into(), handler.clone()], cx).map(|_| handler)
    }

    fn remove_missing(&self, event: &EventName, missing: &Value, cx: &mut Cx) -> JsResult<()> {
        self.remove(event, missing, cx)
    }

    fn remove(&self, event: &EventName, handler: &Value, cx: &mut Cx) -> JsResult<()> {
        self.call(known!("$off"), &[event.name.clone().into(), handler.clone()], cx).map(drop)
    }
}

/// Makes the instance's handlers match what its parent listens to now.
pub(super) fn update_parent_listeners(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let bound = update_listeners(vm, vm.parent_listeners.get(), vm.bound_listeners.get(), None, Some(vm), cx)?;
    vm.bound_listeners.set(bound);
    Ok(())
}
