//! `EventTarget`.

use std::cell::OnceCell;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsData, JsObject, JsSymbol, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::{Callback, EVENT, Event, ListenerOptions, Listeners, abort};
use crate::Node;
use crate::bindings::{Args, Builder, Error, Fallible, Interface, IntoJs, This, member};

/// Something that has listeners. Any object that inherits from `EventTarget` is one, whatever data it holds.
#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) enum Target {
    Node(Node),
    Object(JsObject),
}

/// The listeners of an object that is no node sit in a hidden property.
#[derive(Default, Trace, Finalize, JsData)]
struct Store(Listeners);

#[derive(Default)]
struct StoreKey(OnceCell<JsSymbol>);

fn store_key(cx: &mut Context) -> JsSymbol {
    let make = || JsSymbol::new(Some(js_string!("listeners"))).expect("symbols do not run out");
    js::state::<StoreKey>(cx).0.get_or_init(make).clone()
}

fn store(object: &JsObject, cx: &mut Context) -> Option<JsObject<Store>> {
    let key = store_key(cx).into();
    object.borrow().properties().get(&key)?.value()?.as_object()?.downcast().ok()
}

impl From<&Node> for Target {
    fn from(node: &Node) -> Self {
        Self::Node(node.clone())
    }
}

impl From<JsObject> for Target {
    fn from(object: JsObject) -> Self {
        Node::from_object(&object).map_or(Self::Object(object), Self::Node)
    }
}

impl IntoJs for Target {
    fn into_js(self, cx: &mut Context) -> JsValue {
        match self {
            Self::Node(node) => node.into_js(cx),
            Self::Object(object) => object.into(),
        }
    }
}

impl This for Target {
    fn from_this(this: &JsValue, _: &'static Interface, cx: &mut Context) -> Option<Self> {
        if this.is_null_or_undefined() {
            return Some(Self::window(cx));
        }
        let target = Self::from(this.as_object()?);
        let Self::Object(object) = &target else { return Some(target) };
        let prototype = EVENT_TARGET.class(cx).prototype;
        std::iter::successors(object.prototype(), JsObject::prototype).any(|it| it == prototype).then_some(target)
    }
}

impl Target {
    pub(crate) fn window(cx: &Context) -> Self {
        Self::Object(cx.global_object())
    }

    pub(crate) fn node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// `None` if it never had a listener.
    pub(crate) fn listeners<R>(&self, cx: &mut Context, read: impl FnOnce(&Listeners) -> R) -> Option<R> {
        match self {
            Self::Node(node) => node.attached(|attached| read(&attached.listeners)),
            Self::Object(object) => store(object, cx).map(|store| read(&store.borrow().data().0)),
        }
    }

    pub(crate) fn change_listeners(&self, cx: &mut Context, change: impl FnOnce(&mut Listeners)) {
        match self {
            Self::Node(node) => node.attach(|attached| change(&mut attached.listeners)),
            Self::Object(object) => {
                let store = store(object, cx).unwrap_or_else(|| {
                    let store = JsObject::new(cx.root_shape(), None, Store::default());
                    js::hidden(object, store_key(cx), store.clone().upcast());
                    store
                });
                change(&mut store.borrow_mut().data_mut().0);
            }
        }
    }
}

pub(crate) static EVENT_TARGET: Interface = Interface::new("EventTarget", None, members)
    .constructor(0, |new_target, _, cx| js::instance_for(new_target, OrdinaryObject, cx).map(Into::into));

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Target>();
    m.method("addEventListener", 2, add_event_listener);
    m.method("removeEventListener", 2, |target, args, cx| {
        let (kind, capture) = (args.string(0, cx)?, capture(args.at(2), cx)?);
        if let Some(callback) = callback(args)? {
            target.change_listeners(cx, |listeners| listeners.remove(&kind, &callback, capture));
        }
        Ok(())
    });
    m.method("dispatchEvent", 1, |target, args, cx| {
        let event: Event = args.instance(0, &EVENT, cx)?;
        if !event.state().initialized || !event.state().path.is_empty() {
            return Err(Error::dom("InvalidStateError", "Tried to dispatch an uninitialized event"));
        }
        event.state_mut().trusted = false;
        Ok(event.dispatch(target.clone(), cx)?)
    });
}

fn add_event_listener(target: &Target, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let (kind, callback, given) = (args.string(0, cx)?, callback(args)?, args.at(2));
    let options = ListenerOptions {
        capture: capture(given, cx)?,
        once: flag(given, "once", cx)?,
        passive: flag(given, "passive", cx)?,
    };
    let signal = member(given, "signal", cx)?;
    let Some(callback) = callback else { return Ok(()) };
    if let Some(signal) = signal {
        let signal = abort::Signal::from_this(&signal, &abort::ABORT_SIGNAL, cx).ok_or_else(|| {
            args.error("parameter 3 dictionary has member 'signal' that is not of type 'AbortSignal'.")
        })?;
        if !abort::remove_on_abort(&signal, (target.clone(), kind.clone(), callback.clone(), options.capture)) {
            return Ok(());
        }
    }
    target.change_listeners(cx, |listeners| listeners.add(&kind, callback, options));
    Ok(())
}

fn callback(args: Args<'_>) -> Fallible<Option<Callback>> {
    match args.at(1).as_object() {
        None if !args.at(1).is_null_or_undefined() => Err(args.error("parameter 2 is not of type 'Object'.").into()),
        object => Ok(object.map(Callback::from)),
    }
}

fn capture(options: &JsValue, cx: &mut Context) -> Fallible<bool> {
    if options.is_object() { flag(options, "capture", cx) } else { Ok(options.to_boolean()) }
}

fn flag(options: &JsValue, name: &str, cx: &mut Context) -> Fallible<bool> {
    Ok(member(options, name, cx)?.is_some_and(|value| value.to_boolean()))
}
