//! `provide` and `inject`.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::Vm;
use super::members::null_object;
use crate::cx::Cx;
use crate::observer::{Guard, define_reactive};
use crate::util::{Js, is_object, k, known, own_keys, warn};

/// The object that `vm` provides from. It starts as its parent's, and is made its own on the first write.
pub(crate) fn resolve_provided(vm: &Vm, cx: &mut Cx) -> JsResult<JsObject> {
    let provided = vm.object.at(k!("_provided"), cx)?;
    if !provided.strict_equals(&vm.parent.get().at(k!("_provided"), cx)?) {
        return provided.to_object(cx);
    }
    let own = JsObject::from_proto_and_data(provided.as_object(), OrdinaryObject);
    vm.object.assign(k!("_provided"), own.clone(), cx).map(|()| own)
}

pub(super) fn init_provide(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let mut provided = vm.option(known!("provide"), cx)?;
    if provided.is_callable() {
        provided = js::call(&provided, &vm.value(), &[], cx)?;
    }
    let Some(provided) = provided.as_object().filter(|_| is_object(&provided)) else { return Ok(()) };
    let target = resolve_provided(vm, cx)?;
    for key in provided.own_property_keys(cx)? {
        if let Some(property) = js::own_property(&provided, &key, cx)? {
            target.define_property_or_throw(key, property, cx)?;
        }
    }
    Ok(())
}

pub(super) fn init_injections(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let Some(injected) = resolve_inject(&vm.option(known!("inject"), cx)?, vm, cx)? else { return Ok(()) };
    cx.observing(false, |cx| {
        own_keys(&injected, cx)?.iter().try_for_each(|key| {
            define_reactive(&vm.object, key, Some(injected.at(key, cx)?), Guard::Injection, false, cx).map(drop)
        })
    })
}

/// The values that the normalized option `inject` asks of `vm`'s ancestors.
pub(crate) fn resolve_inject(inject: &JsValue, vm: &Vm, cx: &mut Cx) -> JsResult<Option<JsObject>> {
    let Some(inject) = inject.as_object() else { return Ok(None) };
    let (injected, provided) = (null_object(cx), vm.object.at(k!("_provided"), cx)?);
    for key in inject.own_property_keys(cx)?.into_iter().filter(|key| *key != k!("__ob__")) {
        let definition = inject.at(&key, cx)?;
        let from = definition.at(k!("from"), cx)?.to_property_key(cx)?;
        if provided.has(&from, cx)? {
            js::put(&injected, key, provided.at(from, cx)?);
        } else if definition.has(k!("default"), cx)? {
            let default = definition.at(k!("default"), cx)?;
            js::put(
                &injected,
                key,
                if default.is_callable() { js::call(&default, &vm.value(), &[], cx)? } else { default },
            );
        } else {
            warn(&format!("Injection \"{key}\" not found"), Some(vm), cx)?;
        }
    }
    Ok(Some(injected))
}
