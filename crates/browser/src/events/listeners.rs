//! The listeners of one target.

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, Gc, GcErased, Trace};
use smallvec::SmallVec;
use vuelet_engine::js;

use super::Event;

/// A listener written in Rust, which needs no function object until a spy must see one.
pub trait NativeListener: Trace + Sized + 'static {
    /// Handles `event`; `current_target` is what a function would get as `this`.
    fn call(this: &Gc<Self>, current_target: &JsValue, event: &Event, cx: &mut Context) -> JsResult<()>;

    /// A function that does the same. Every call must give the same one.
    fn to_function(this: &Gc<Self>, cx: &mut Context) -> JsObject;

    /// What [`NativeListener::to_function`] has made, if anything.
    fn existing_function(&self) -> Option<JsObject>;
}

struct NativeTable {
    call: fn(&GcErased, &JsValue, &Event, &mut Context) -> JsResult<()>,
    to_function: fn(&GcErased, &mut Context) -> JsObject,
    existing_function: fn(&GcErased) -> Option<JsObject>,
}

/// What a listener calls. Callbacks are compared by identity, and a native one equals its own function.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub struct Callback(Kind);

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
enum Kind {
    Object(JsObject),
    Native(GcErased, &'static NativeTable),
}

impl From<JsObject> for Callback {
    /// A function, or an object with `handleEvent`.
    fn from(object: JsObject) -> Self {
        Self(Kind::Object(object))
    }
}

impl<T: NativeListener> From<Gc<T>> for Callback {
    fn from(listener: Gc<T>) -> Self {
        fn typed<T: NativeListener>(erased: &GcErased) -> Gc<T> {
            erased.clone().downcast().expect("a table is only paired with its own type")
        }
        let table = &NativeTable {
            call: |this, current_target, event, cx| T::call(&typed(this), current_target, event, cx),
            to_function: |this, cx| T::to_function(&typed(this), cx),
            existing_function: |this| typed::<T>(this).existing_function(),
        };
        Self(Kind::Native(GcErased::new(listener), table))
    }
}

impl PartialEq for Callback {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Kind::Object(a), Kind::Object(b)) => a == b,
            (Kind::Native(a, _), Kind::Native(b, _)) => GcErased::ptr_eq(a, b),
            (Kind::Object(object), Kind::Native(native, table))
            | (Kind::Native(native, table), Kind::Object(object)) => {
                (table.existing_function)(native).as_ref() == Some(object)
            }
        }
    }
}

impl Callback {
    pub(crate) fn to_object(&self, cx: &mut Context) -> JsObject {
        match &self.0 {
            Kind::Object(object) => object.clone(),
            Kind::Native(native, table) => (table.to_function)(native, cx),
        }
    }

    pub(super) fn call(&self, current_target: &JsValue, event: &Event, cx: &mut Context) -> JsResult<()> {
        let args = [event.object().into()];
        match &self.0 {
            Kind::Native(native, table) => (table.call)(native, current_target, event, cx),
            Kind::Object(function) if function.is_callable() => function.call(current_target, &args, cx).map(drop),
            Kind::Object(object) => {
                js::call_method(&object.clone().into(), js_string!("handleEvent"), &args, cx).map(drop)
            }
        }
    }
}

/// The options of `addEventListener`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListenerOptions {
    /// Listens on the way down to the target.
    pub capture: bool,
    /// Is removed before its first call.
    pub once: bool,
    /// Cannot cancel the event.
    pub passive: bool,
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Listener {
    /// Tells a listener from a later one with the same callback.
    pub(super) number: u32,
    pub(super) kind: JsString,
    pub(super) action: Action,
    #[unsafe_ignore_trace]
    pub(super) options: ListenerOptions,
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) enum Action {
    Call(Callback),
    /// An `on…` handler, with the attribute's value at the time it was set.
    Handler(Option<JsObject>, Option<JsString>),
}

/// In the order in which they were added.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Listeners {
    list: Vec<Listener>,
    added: u32,
}

impl Listeners {
    #[inline]
    pub(crate) fn add(&mut self, kind: &JsString, callback: Callback, options: ListenerOptions) {
        if self.position(kind, &callback, options.capture).is_none() {
            self.insert(self.list.len(), kind, Action::Call(callback), options);
        }
    }

    pub(crate) fn remove(&mut self, kind: &JsString, callback: &Callback, capture: bool) {
        if let Some(index) = self.position(kind, callback, capture) {
            self.list.remove(index);
        }
    }

    /// Whether `addEventListener` has added one of this kind.
    pub(crate) fn has_callback(&self, kind: &JsString) -> bool {
        self.list.iter().any(|it| it.kind == *kind && matches!(it.action, Action::Call(_)))
    }

    pub(super) fn remove_numbered(&mut self, number: u32) {
        self.list.retain(|listener| listener.number != number);
    }

    pub(super) fn numbered(&self, number: u32) -> Option<Listener> {
        self.list.iter().find(|listener| listener.number == number).cloned()
    }

    pub(super) fn numbers(&self, kind: &JsString, capture: bool) -> SmallVec<[u32; 4]> {
        self.list.iter().filter(|it| it.options.capture == capture && it.kind == *kind).map(|it| it.number).collect()
    }

    pub(super) fn handler(&self, kind: &JsString) -> Option<Action> {
        self.handler_position(kind).map(|index| self.list[index].action.clone())
    }

    /// A handler keeps its place among the listeners. A new one goes last, or else `first`.
    pub(super) fn set_handler(&mut self, kind: &JsString, handler: Action, first: bool) {
        match self.handler_position(kind) {
            Some(index) => self.list[index].action = handler,
            None => self.insert(if first { 0 } else { self.list.len() }, kind, handler, ListenerOptions::default()),
        }
    }

    fn handler_position(&self, kind: &JsString) -> Option<usize> {
        self.list.iter().position(|it| matches!(it.action, Action::Handler(..)) && it.kind == *kind)
    }

    #[inline]
    fn position(&self, kind: &JsString, callback: &Callback, capture: bool) -> Option<usize> {
        self.list.iter().position(|it| {
            matches!(&it.action, Action::Call(other) if other == callback)
                && it.options.capture == capture
                && it.kind == *kind
        })
    }

    #[inline]
    fn insert(&mut self, index: usize, kind: &JsString, action: Action, options: ListenerOptions) {
        if self.list.is_empty() {
            // Most targets have a single listener.
            self.list.reserve_exact(1);
        }
        self.added = self.added.wrapping_add(1);
        self.list.insert(index, Listener { number: self.added, kind: kind.clone(), action, options });
    }
}
