//! Async components. As in Vue, the state of the load is kept on the factory, where routers look for it.

use std::cell::Cell;

use boa_engine::{JsObject, JsResult, JsSymbol, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::Cx;
use crate::util::{Js, Slot, call_global, is_object, is_promise, k, remove, text_of, undefined, warn};

#[derive(Trace, Finalize)]
struct Load {
    factory: JsValue,
    base: JsValue,
    /// The instances that are waiting.
    owners: JsValue,
    timers: Slot<Vec<JsValue>>,
    /// The factory has not returned yet.
    #[unsafe_ignore_trace]
    sync: Cell<bool>,
    #[unsafe_ignore_trace]
    resolved: Cell<bool>,
    #[unsafe_ignore_trace]
    rejected: Cell<bool>,
}

/// The constructor to render for `factory` now, or `undefined`.
pub(super) fn resolve_async_component(factory: &JsValue, base: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if factory.flag(k!("error"), cx)?
        && let Some(component) = factory.defined(k!("errorComp"), cx)?
    {
        return Ok(component);
    }
    if let Some(resolved) = factory.defined(k!("resolved"), cx)? {
        return Ok(resolved);
    }
    if let Some(vm) = cx.rt.rendering_instance.get() {
        let owner = [vm.value()];
        match factory.defined(k!("owners"), cx)? {
            Some(owners) if owners.invoke(k!("includes"), &owner, cx)?.to_boolean() => {}
            Some(owners) => drop(owners.invoke(k!("push"), &owner, cx)?),
            None => start(factory, base, &vm.value(), cx)?,
        }
    }
    factory.at(if factory.flag(k!("loading"), cx)? { k!("loadingComp") } else { k!("resolved") }, cx)
}

fn start(factory: &JsValue, base: &JsValue, owner: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let owners = JsValue::from(js::array([owner.clone()], cx));
    factory.assign(k!("owners"), owners.clone(), cx)?;
    let forget = cx.closure(0, (owners.clone(), owner.clone()), |_, _, (owners, owner), cx| {
        remove(owners, owner, cx).map(|()| undefined())
    });
    owner.invoke(k!("$on"), &[js_string!("hook:destroyed").into(), forget.into()], cx)?;
    let load = Shared::new(Load {
        factory: factory.clone(),
        base: base.clone(),
        owners,
        timers: Slot::default(),
        sync: Cell::new(true),
        resolved: Cell::new(false),
        rejected: Cell::new(false),
    });
    let callbacks = [Load::resolve, Load::reject].map(|step| callback(&load, step, cx).into());
    let result = js::call(factory, &undefined(), &callbacks, cx)?;
    if is_promise(&result, cx)? {
        if factory.defined(k!("resolved"), cx)?.is_none() {
            result.invoke(k!("then"), &callbacks, cx)?;
        }
    } else if is_object(&result) && is_promise(&result.at(k!("component"), cx)?, cx)? {
        result.at(k!("component"), cx)?.invoke(k!("then"), &callbacks, cx)?;
        apply_options(&load, &result, cx)?;
    }
    load.sync.set(false);
    Ok(())
}

fn callback(load: &Shared<Load>, step: fn(&Load, &JsValue, &mut Cx) -> JsResult<()>, cx: &Cx) -> JsObject {
    cx.closure(0, load.clone(), move |_, args, load, cx| step(load, js::arg(args, 0), cx).map(|()| undefined()))
}

/// The long form: `{ component, error, loading, delay, timeout }`.
fn apply_options(load: &Shared<Load>, options: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let after = |ms: JsValue, step, cx: &mut Cx| -> JsResult<()> {
        let timer = call_global(k!("setTimeout"), &[callback(load, step, cx).into(), ms.clone(), ms], cx)?;
        load.timers.borrow_mut().push(timer);
        Ok(())
    };
    if let Some(component) = options.defined(k!("error"), cx)? {
        load.factory.assign(k!("errorComp"), load.constructor(&component, cx)?, cx)?;
    }
    if let Some(component) = options.defined(k!("loading"), cx)? {
        load.factory.assign(k!("loadingComp"), load.constructor(&component, cx)?, cx)?;
        match options.at(k!("delay"), cx)? {
            delay if delay.as_number() == Some(0.0) => load.factory.assign(k!("loading"), true, cx)?,
            delay => after(if delay.to_boolean() { delay } else { 200.into() }, Load::show_loading, cx)?,
        }
    }
    options.defined(k!("timeout"), cx)?.map_or(Ok(()), |timeout| after(timeout, Load::time_out, cx))
}

/// What was loaded, or its default export if it is a module.
pub(crate) fn default_export(loaded: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let is_module = loaded.flag(k!("__esModule"), cx)?
        || loaded.at(JsSymbol::to_string_tag(), cx)?.as_string() == Some(js_string!("Module"));
    if is_module { loaded.at(k!("default"), cx) } else { Ok(loaded.clone()) }
}

impl Load {
    fn constructor(&self, loaded: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
        js::get_value(loaded, k!("__esModule"), cx)?;
        let component = default_export(loaded, cx)?;
        if is_object(&component) { self.base.invoke(k!("extend"), &[component], cx) } else { Ok(component) }
    }

    fn force_render(&self, cx: &mut Cx) -> JsResult<()> {
        let owners = js::elements(&self.owners.to_object(cx)?, cx)?;
        owners.iter().try_for_each(|owner| owner.invoke(k!("$forceUpdate"), &[], cx).map(drop))
    }

    fn complete(&self, cx: &mut Cx) -> JsResult<()> {
        self.owners.assign(k!("length"), 0, cx)?;
        self.timers.take().into_iter().try_for_each(|timer| call_global(k!("clearTimeout"), &[timer], cx).map(drop))
    }

    fn resolve(&self, loaded: &JsValue, cx: &mut Cx) -> JsResult<()> {
        if self.resolved.replace(true) {
            return Ok(());
        }
        self.factory.assign(k!("resolved"), self.constructor(loaded, cx)?, cx)?;
        if !self.sync.get() {
            self.force_render(cx)?;
        }
        self.complete(cx)
    }

    fn reject(&self, reason: &JsValue, cx: &mut Cx) -> JsResult<()> {
        if self.rejected.replace(true) {
            return Ok(());
        }
        let reason = if reason.to_boolean() { format!("\nReason: {}", text_of(reason, cx)?) } else { String::new() };
        warn(&format!("Failed to resolve async component: {}{reason}", text_of(&self.factory, cx)?), None, cx)?;
        if self.factory.defined(k!("errorComp"), cx)?.is_none() {
            return Ok(());
        }
        self.factory.assign(k!("error"), true, cx)?;
        self.force_render(cx)?;
        self.complete(cx)
    }

    fn show_loading(&self, _: &JsValue, cx: &mut Cx) -> JsResult<()> {
        if self.resolved.get() || self.factory.defined(k!("error"), cx)?.is_some() {
            return Ok(());
        }
        self.factory.assign(k!("loading"), true, cx)?;
        self.force_render(cx)
    }

    fn time_out(&self, ms: &JsValue, cx: &mut Cx) -> JsResult<()> {
        if self.resolved.get() {
            Ok(())
        } else {
            self.reject(&js::string(&format!("timeout ({}ms)", text_of(ms, cx)?)), cx)
        }
    }
}
