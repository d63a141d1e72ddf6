//! `data.on`, as listeners on the element.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};
use vuelet_browser::{Callback, Event, ListenerOptions, NativeListener, Node as Elm};
use vuelet_engine::js;

use crate::cx::{Cx, Handle};
use crate::util::{Slot, k, undefined};
use crate::value::{Fields, List, Value};
use crate::vdom::{EventName, Invoker, Listeners, Node, Target, VNode, update_listeners};

pub(crate) type DomListeners = Listeners<Callback>;

pub(super) fn update(vnode: &VNode, elm: &Elm, mut on: Value, cx: &mut Cx) -> JsResult<()> {
    if on.fields(cx)?.has(Fields::RANGE_EVENT | Fields::CHECKBOX_EVENT) {
        normalize_events(&mut on, cx)?;
    }
    let bound = vnode.get().data.listeners.clone();
    if bound.is_none() && !on.is_def() {
        return Ok(());
    }
    let twin = vnode.get_mut().data.rare.as_mut().and_then(|rare| rare.twin_listeners.take());
    // A kept node stands for a fresh one, which would share nothing.
    let twin = twin.filter(|_| !vnode.get().is_kept);
    let bound = update_listeners(elm, on, bound, twin.as_ref(), vnode.vm().as_ref(), cx)?;
    vnode.get_mut().data.listeners = bound;
    Ok(())
}

/// The compiler leaves the event of a range input's `v-model` to the runtime, as it did a checkbox's before 2.5.
#[cold]
fn normalize_events(on: &mut Value, cx: &mut Cx) -> JsResult<()> {
    for (token, event) in [(Fields::RANGE_EVENT, k!("input")), (Fields::CHECKBOX_EVENT, k!("change"))] {
        let Some(handler) = Some(on.field(token, cx)?).filter(Value::is_def) else { continue };
        let others = on.get(&event, cx)?.truthy().map_or(Ok(Vec::new()), |others| others.spread(cx))?;
        on.set(&event, List::from_iter(handler.spread(cx)?.into_iter().chain(others)), cx)?;
        on.delete(&token.key(), cx)?;
    }
    Ok(())
}

#[derive(Trace, Finalize)]
struct Listener {
    runtime: Handle,
    invoker: Invoker,
    /// When the flush that added it began.
    attached: u64,
    function: Slot<Option<JsObject>>,
}

impl Listener {
    fn handle(&self, event: &JsValue, js: &mut Context) -> JsResult<()> {
        // An event that caused an update must not also reach the listeners that the update added on its way up.
        if Event::from_value(event).is_some_and(|event| !event.is_at_target() && event.stamp() < self.attached) {
            return Ok(());
        }
        self.runtime.enter(js, |cx| self.invoker.call(&[event.clone().into()], cx).map(drop))
    }
}

impl NativeListener for Listener {
    fn call(this: &Gc<Self>, _: &JsValue, event: &Event, cx: &mut Context) -> JsResult<()> {
        this.handle(&event.object().into(), cx)
    }

    fn to_function(this: &Gc<Self>, cx: &mut Context) -> JsObject {
        let call = |_: &JsValue, args: &[JsValue], this: &Gc<Self>, cx: &mut Context| {
            this.handle(js::arg(args, 0), cx).map(|()| undefined())
        };
        this.function.or_init(|| js::closure("", 1, this.clone(), call, cx))
    }

    fn existing_function(&self) -> Option<JsObject> {
        self.function.get()
    }
}

impl Target for Elm {
    type Registration = Callback;
    const IS_ELEMENT: bool = true;

    fn add(&self, event: &EventName, invoker: &Invoker, cx: &mut Cx) -> JsResult<Callback> {
        let callback = Callback::from(Gc::new(Listener {
            runtime: cx.rt.handle(),
            invoker: invoker.clone(),
            attached: cx.rt.scheduler.stamp(),
            function: Slot::default(),
        }));
        let options = ListenerOptions { capture: event.capture, passive: event.passive, once: false };
        cx.rt.browser.add_listener(self, &event.name, callback.clone(), options, cx).map(|()| callback)
    }

    fn remove_missing(&self, _: &EventName, missing: &Value, _: &mut Cx) -> JsResult<()> {
        let missing = if missing.is_undefined() { "undefined" } else { "null" };
        Err(js::type_error(format!("Cannot read properties of {missing} (reading '_wrapper')")))
    }

    fn remove(&self, event: &EventName, callback: &Callback, cx: &mut Cx) -> JsResult<()> {
        cx.rt.browser.remove_listener(self, &event.name, callback, event.capture, cx)
    }
}
