//! `Event`, and the state that all events share.

use std::cell::OnceCell;

use boa_engine::property::Attribute;
use boa_engine::{Context, JsData, JsObject, JsString, JsValue, js_string};
use boa_gc::{Finalize, GcRef, GcRefMut, Trace};
use vuelet_engine::{event_loop, js};

use super::dispatch::Step;
use super::{EVENT, Target};
use crate::Browser;
use crate::bindings::{Args, Builder, Fallible, Interface, This};

/// An event object.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub struct Event(JsObject<State>);

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct State {
    pub(super) interface: &'static Interface,
    pub(super) kind: JsString,
    pub(super) bubbles: bool,
    pub(super) cancelable: bool,
    pub(super) composed: bool,
    pub(super) initialized: bool,
    pub(super) trusted: bool,
    pub(super) canceled: bool,
    pub(super) stopped: bool,
    pub(super) stopped_at_once: bool,
    pub(super) in_passive_listener: bool,
    pub(super) phase: u8,
    pub(super) target: Option<Target>,
    pub(super) current_target: Option<Target>,
    /// Empty unless it is being dispatched.
    pub(super) path: Vec<Step>,
    /// The members of derived interfaces that do not have their default.
    fields: Vec<(&'static str, JsValue)>,
    time: f64,
    stamp: u64,
}

#[derive(Default)]
struct IsTrusted(OnceCell<JsObject>);

impl Event {
    /// The event that `value` is.
    pub fn from_value(value: &JsValue) -> Option<Self> {
        value.as_object()?.downcast().ok().map(Self)
    }

    /// The object that scripts see.
    pub fn object(&self) -> JsObject {
        self.0.clone().upcast()
    }

    /// The [`Browser::stamp`] of its creation: a listener with a higher one was attached later.
    pub fn stamp(&self) -> u64 {
        self.state().stamp
    }

    /// Whether `target` is `currentTarget`.
    pub fn is_at_target(&self) -> bool {
        self.state().target == self.state().current_target
    }

    /// A trusted event that does not bubble and cannot be cancelled.
    pub(crate) fn new(interface: &'static Interface, kind: impl Into<JsString>, cx: &mut Context) -> Self {
        let event = Self::with_prototype(interface, interface.class(cx).prototype, kind.into(), cx);
        event.state_mut().trusted = true;
        event
    }

    pub(super) fn with_prototype(
        interface: &'static Interface,
        prototype: JsObject,
        kind: JsString,
        cx: &mut Context,
    ) -> Self {
        let state = State {
            interface,
            kind,
            bubbles: false,
            cancelable: false,
            composed: false,
            initialized: true,
            trusted: false,
            canceled: false,
            stopped: false,
            stopped_at_once: false,
            in_passive_listener: false,
            phase: 0,
            target: None,
            current_target: None,
            path: Vec::new(),
            fields: Vec::new(),
            time: (event_loop::time_origin(cx) + event_loop::now(cx)).floor(),
            stamp: Browser::of(cx).stamp(),
        };
        let event = Self(JsObject::new(cx.root_shape(), prototype, state));
        let is_trusted: js::Native = |this, _, _| Ok(js::this_data::<State>(this)?.borrow().data().trusted.into());
        let getter = js::state::<IsTrusted>(cx).0.get_or_init(|| js::function("isTrusted", 0, is_trusted, cx)).clone();
        js::define_accessor(&event.object(), js_string!("isTrusted"), Some(getter), None, Attribute::ENUMERABLE);
        event
    }

    pub(crate) fn bubbles(self) -> Self {
        self.state_mut().bubbles = true;
        self
    }

    pub(crate) fn composed(self) -> Self {
        self.state_mut().composed = true;
        self
    }

    pub(crate) fn untrusted(self) -> Self {
        self.state_mut().trusted = false;
        self
    }

    pub(crate) fn target_node(&self) -> Option<crate::Node> {
        self.state().target.as_ref()?.node().cloned()
    }

    pub(crate) fn cancelable(self) -> Self {
        self.state_mut().cancelable = true;
        self
    }

    /// Sets a member of a derived interface, such as `relatedTarget`.
    pub(crate) fn with(self, name: &'static str, value: impl Into<JsValue>) -> Self {
        self.set_field(name, value.into());
        self
    }

    pub(super) fn set_field(&self, name: &'static str, value: JsValue) {
        let mut state = self.state_mut();
        state.fields.retain(|field| field.0 != name);
        state.fields.push((name, value));
    }

    /// A member of a derived interface, unless it has its default.
    pub(crate) fn field(&self, name: &str) -> Option<JsValue> {
        self.state().fields.iter().find(|field| field.0 == name).map(|field| field.1.clone())
    }

    pub(super) fn state(&self) -> GcRef<'_, State> {
        GcRef::map(self.0.borrow(), |object| object.data())
    }

    pub(super) fn state_mut(&self) -> GcRefMut<'_, State> {
        GcRefMut::map(self.0.borrow_mut(), |object| object.data_mut())
    }

    /// `initEvent`; false if the event is being dispatched, and so stays as it is.
    pub(super) fn initialize(&self, args: Args<'_>, cx: &mut Context) -> Fallible<bool> {
        let kind = args.string(0, cx)?;
        let mut state = self.state_mut();
        if state.path.is_empty() {
            (state.kind, state.bubbles, state.cancelable) = (kind, args.at(1).to_boolean(), args.at(2).to_boolean());
            (state.stopped, state.stopped_at_once, state.canceled, state.trusted) = Default::default();
            (state.initialized, state.target) = (true, None);
        }
        Ok(state.path.is_empty())
    }

    fn prevent_default(&self) {
        let mut state = self.state_mut();
        state.canceled |= state.cancelable && !state.in_passive_listener;
    }
}

impl This for Event {
    fn from_this(this: &JsValue, interface: &'static Interface, _: &mut Context) -> Option<Self> {
        Self::from_value(this).filter(|event| event.state().interface.inherits(interface))
    }
}

pub(super) fn members(builder: &Builder<'_>) {
    debug_assert!(std::ptr::eq(builder.interface, &EVENT));
    let m = builder.of::<Event>();
    m.method("composedPath", 0, |event, _, _| Ok(event.composed_path()));
    m.method("stopPropagation", 0, |event, _, _| {
        event.state_mut().stopped = true;
        Ok(())
    });
    m.method("stopImmediatePropagation", 0, |event, _, _| {
        let mut state = event.state_mut();
        (state.stopped, state.stopped_at_once) = (true, true);
        Ok(())
    });
    m.method("preventDefault", 0, |event, _, _| {
        event.prevent_default();
        Ok(())
    });
    m.method("initEvent", 1, |event, args, cx| event.initialize(args, cx).map(drop));
    m.getter("type", |event, _| Ok(event.state().kind.clone()));
    for name in ["target", "srcElement"] {
        m.getter(name, |event, _| Ok(event.state().target.clone()));
    }
    m.getter("currentTarget", |event, _| Ok(event.state().current_target.clone()));
    m.getter("eventPhase", |event, _| Ok(event.state().phase));
    m.accessor(
        "cancelBubble",
        |event, _| Ok(event.state().stopped),
        |event, value, _| {
            event.state_mut().stopped |= value.to_boolean();
            Ok(())
        },
    );
    m.getter("bubbles", |event, _| Ok(event.state().bubbles));
    m.getter("cancelable", |event, _| Ok(event.state().cancelable));
    m.accessor(
        "returnValue",
        |event, _| Ok(!event.state().canceled),
        |event, value, _| {
            if !value.to_boolean() {
                event.prevent_default();
            }
            Ok(())
        },
    );
    m.getter("defaultPrevented", |event, _| Ok(event.state().canceled));
    m.getter("composed", |event, _| Ok(event.state().composed));
    m.getter("timeStamp", |event, _| Ok(event.state().time));
    builder.constants(["NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"].into_iter().zip(0..));
}
