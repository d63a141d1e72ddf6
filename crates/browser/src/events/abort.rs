//! `AbortController` and `AbortSignal`.

use boa_engine::{Context, JsData, JsError, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::{event_loop, js};

use super::{Callback, EVENT, EVENT_TARGET, Event, Target, handlers};
use crate::bindings::{Builder, Interface, Members};
use crate::{Browser, dom_exception};

/// A listener's target, kind, callback and capture flag.
type Registration = (Target, JsString, Callback, bool);

#[derive(Default, Trace, Finalize, JsData)]
pub(super) struct SignalState {
    reason: Option<JsValue>,
    registrations: Vec<Registration>,
}

pub(super) type Signal = JsObject<SignalState>;

#[derive(Trace, Finalize, JsData)]
struct Controller(Signal);

pub(super) static ABORT_SIGNAL: Interface = Interface::new("AbortSignal", Some(&EVENT_TARGET), signal_members);

pub(super) static ABORT_CONTROLLER: Interface = Interface::new("AbortController", None, |builder| {
    let m = builder.of::<JsObject<Controller>>();
    m.method("abort", 0, |this, args, cx| {
        let signal = this.borrow().data().0.clone();
        Ok(abort(&signal, args.given(0).cloned(), cx)?)
    });
    m.getter("signal", |this, _| Ok(this.borrow().data().0.clone().upcast()));
})
.constructor(0, |new_target, _, cx| js::instance_for(new_target, Controller(new_signal(cx)), cx).map(Into::into));

fn signal_members(builder: &Builder<'_>) {
    let m = builder.of::<Signal>();
    m.method("throwIfAborted", 0, |this, _, _| match this.borrow().data().reason.clone() {
        Some(reason) => Err(JsError::from_opaque(reason).into()),
        None => Ok(()),
    });
    m.getter("aborted", |this, _| Ok(this.borrow().data().reason.is_some()));
    m.getter("reason", |this, _| Ok(this.borrow().data().reason.clone().unwrap_or_default()));
    handlers::define(&builder.class.prototype, &["onabort"], builder.cx);

    let statics = Members::<Browser>::on(&builder.class.constructor, builder.interface, builder.cx);
    statics.method("abort", 0, |_, args, cx| {
        let signal = new_signal(cx);
        abort(&signal, args.given(0).cloned(), cx)?;
        Ok(signal.upcast())
    });
    statics.method("timeout", 1, |_, args, cx| {
        let (signal, ms) = (new_signal(cx), args.at(0).to_number(cx)?);
        let timed = signal.clone();
        event_loop::set_timeout(cx, ms.max(1.0), move |cx| {
            abort(&timed, Some(reason("TimeoutError", "The operation timed out.", cx)), cx)
        });
        Ok(signal.upcast())
    });
}

fn new_signal(cx: &mut Context) -> Signal {
    let prototype = ABORT_SIGNAL.class(cx).prototype;
    JsObject::new(cx.root_shape(), prototype, SignalState::default())
}

fn reason(name: &str, message: &str, cx: &mut Context) -> JsValue {
    js::error_value(dom_exception(name, message, cx), cx)
}

/// Returns false if the signal has already aborted.
pub(super) fn remove_on_abort(signal: &Signal, registration: Registration) -> bool {
    let is_live = signal.borrow().data().reason.is_none();
    signal.borrow_mut().data_mut().registrations.extend(is_live.then_some(registration));
    is_live
}

fn abort(signal: &Signal, given: Option<JsValue>, cx: &mut Context) -> JsResult<()> {
    if signal.borrow().data().reason.is_some() {
        return Ok(());
    }
    let reason = given.unwrap_or_else(|| reason("AbortError", "The operation was aborted.", cx));
    signal.borrow_mut().data_mut().reason = Some(reason);
    let registrations = std::mem::take(&mut signal.borrow_mut().data_mut().registrations);
    for (target, kind, callback, capture) in registrations {
        target.change_listeners(cx, |listeners| listeners.remove(&kind, &callback, capture));
    }
    Event::new(&EVENT, "abort", cx).dispatch(signal.clone().upcast(), cx).map(drop)
}
