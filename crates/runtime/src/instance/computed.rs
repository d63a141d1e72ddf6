//! Computed properties.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::Vm;
use super::members::{Member, null_object};
use super::vm::Keyed;
use crate::cx::Cx;
use crate::observer::{Flush, Getter, Watcher, WatcherOptions};
use crate::util::{Direct, Js, Traced, for_in, k, known, undefined, warn, warn_js};

pub(super) fn init_computed(vm: &Vm, computed: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let keys = for_in(computed, cx)?;
    vm.computed.set(Keyed { keys: Some(keys.clone()), items: Vec::with_capacity(keys.len()) });
    Member::ComputedWatchers.define(&vm.object, cx);
    for (index, name) in keys.names(cx).iter().enumerate() {
        let key = &name.key;
        let definition = computed.at(key, cx)?;
        let mut getter =
            if definition.is_callable() { definition.clone() } else { js::get_value(&definition, k!("get"), cx)? };
        if getter.is_null_or_undefined() {
            warn(&format!("Getter is missing for computed property \"{key}\"."), Some(vm), cx)?;
            getter = cx.function("noop", 0, |_, _, _| Ok(undefined())).into();
        }
        let options = WatcherOptions { flush: Flush::Lazy, ..WatcherOptions::default() };
        let watcher = Watcher::new(Some(vm), Getter::of(&getter, Some(vm), cx)?, options, cx);
        vm.computed.borrow_mut().items.push(watcher);
        if cx.has_member(vm, name)? {
            warn_of_conflict(vm, key, cx)?;
        } else {
            define_computed(&vm.object, key, index, &definition, cx)?;
        }
    }
    Ok(())
}

fn warn_of_conflict(vm: &Vm, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
    let owners = [
        ("in data", vm.data.get()),
        ("as a prop", vm.option(known!("props"), cx)?),
        ("as a method", vm.option(known!("methods"), cx)?),
    ];
    for (place, owner) in owners {
        if owner.has(key, cx)? {
            return warn(&format!("The computed property \"{key}\" is already defined {place}."), Some(vm), cx);
        }
    }
    Ok(())
}

/// Defines the accessor of the computed value that is `index`th in its options.
pub(crate) fn define_computed(
    target: &JsObject,
    key: &PropertyKey,
    index: usize,
    definition: &JsValue,
    cx: &mut Cx,
) -> JsResult<()> {
    let (mut uncached, mut setter) = (undefined(), None);
    if !definition.is_callable() {
        setter = js::get_value(definition, k!("set"), cx)?.as_callable();
        if definition.at(k!("cache"), cx)?.as_boolean() == Some(false) {
            uncached = definition.at(k!("get"), cx)?;
        }
    }
    let captures = (Traced(key.clone()), uncached);
    let access = move |this: &JsValue, args: &[JsValue], (Traced(key), uncached): &(Traced, JsValue), cx: &mut Cx| {
        if !args.is_empty() {
            warn_js(&format!("Computed property \"{key}\" was assigned to but it has no setter."), this, cx)?;
            return Ok(undefined());
        }
        if uncached.to_boolean() {
            return js::call(uncached, this, std::slice::from_ref(this), cx);
        }
        Vm::of(this, cx)?.map_or(Ok(undefined()), |vm| vm.read_computed(key, index, cx))
    };
    let is_cached = !captures.1.to_boolean();
    let getter = if is_cached {
        cx.getter(Direct::Computed(key.clone(), index), captures, access)
    } else {
        cx.closure(0, captures, access)
    };
    js::define_accessor(target, key, Some(getter.clone()), setter.or(Some(getter)), js::PLAIN);
    Ok(())
}

impl Vm {
    pub(crate) fn read_computed(&self, key: &PropertyKey, index: usize, cx: &mut Cx) -> JsResult<JsValue> {
        let watcher = self.computed.borrow().find(key, index);
        watcher.map_or(Ok(undefined()), |watcher| watcher.computed_value(&self.object, key, cx))
    }
}

/// `_computedWatchers`.
pub(super) fn to_object(vm: &Vm, cx: &mut Cx) -> JsResult<JsObject> {
    let (watchers, entries) = (null_object(cx), vm.computed.borrow().entries());
    for (key, watcher) in entries {
        js::put(&watchers, key, watcher.to_object(cx)?);
    }
    Ok(watchers)
}
