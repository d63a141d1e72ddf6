//! `updateListeners`, for elements and components alike.
//!
//! What is registered is an invoker, which calls whatever the latest render gave. So an update swaps the invoker's
//! handlers and leaves the target alone.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, Slot, invoke_with_error_handling, k, same_key, text_of, undefined, warn};
use crate::value::{Value, values};

#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Invoker(Shared<InvokerState>);

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct InvokerState {
    /// A handler or a list of them. Once there is a function, its `fns` property is the truth.
    fns: Slot<Value>,
    vm: Option<Vm>,
    #[unsafe_ignore_trace]
    role: Role,
    function: Slot<Option<JsObject>>,
}

#[derive(PartialEq)]
enum Role {
    Listener,
    /// It holds hooks.
    Merged,
    /// It passes on no arguments, so nodes need no views for it.
    Callback,
}

impl Invoker {
    fn new(fns: Value, vm: Option<Vm>, role: Role) -> Self {
        Self(Shared::new(InvokerState { fns: Slot::new(fns), vm, role, function: Slot::default() }))
    }

    pub(super) fn merged(fns: Value) -> Self {
        Self::new(fns, None, Role::Merged)
    }

    pub(super) fn callback(function: JsObject) -> Self {
        Self::new(function.into(), None, Role::Callback)
    }

    /// The list of hooks in `value`, if it was made by [`Self::merged`].
    pub(crate) fn merged_fns(value: &Value, cx: &mut Cx) -> JsResult<Option<Value>> {
        match value {
            Value::Invoker(invoker) => (invoker.0.role == Role::Merged).then(|| invoker.fns(cx)).transpose(),
            Value::Js(function) if function.flag(k!("merged"), cx)? => {
                Ok(function.defined(k!("fns"), cx)?.map(Into::into))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn fns(&self, cx: &mut Cx) -> JsResult<Value> {
        self.made().map_or_else(|| Ok(self.0.fns.get()), |function| function.at(k!("fns"), cx).map(Into::into))
    }

    #[inline]
    fn set_fns(&self, fns: Value, cx: &mut Cx) -> JsResult<()> {
        match self.made() {
            Some(function) => js::put(&function, k!("fns"), fns.to_js(cx)?),
            None => self.0.fns.set(fns),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn made(&self) -> Option<JsObject> {
        self.0.function.get()
    }

    pub(crate) fn to_function(&self, cx: &mut Cx) -> JsResult<JsObject> {
        self.0.function.or_make(|| {
            let name = boa_engine::js_string!("invoker");
            let function =
                cx.named_closure(name, 0, self.clone(), |_, args, it, cx| it.call(&values(args), cx)?.into_js(cx));
            js::put(&function, k!("fns"), self.0.fns.take().to_js(cx)?);
            if self.0.role == Role::Merged {
                js::put(&function, k!("merged"), true);
            }
            Ok(function)
        })
    }

    pub(crate) fn call(&self, args: &[Value], cx: &mut Cx) -> JsResult<Value> {
        let (fns, vm) = (self.fns(cx)?, self.0.vm.as_ref().map_or(undefined(), Vm::value));
        let args = if self.0.role == Role::Callback { &[] } else { args };
        let invoke = |handler: &Value, cx: &mut Cx| {
            invoke_with_error_handling(handler, &JsValue::null(), args, &vm, |_| Ok("v-on handler".into()), cx)
        };
        if !fns.is_array(cx) {
            return invoke(&fns, cx).map(Into::into);
        }
        fns.items(cx)?.iter().try_for_each(|handler| invoke(handler, cx).map(drop)).map(|()| Value::UNDEFINED)
    }
}

/// A key of `on`, whose prefixes stand for modifiers: `&~!click` is `@click.passive.once.capture`.
pub(crate) struct EventName {
    pub(crate) name: JsString,
    pub(crate) passive: bool,
    pub(crate) once: bool,
    pub(crate) capture: bool,
}

impl EventName {
    fn parse(key: &PropertyKey) -> Self {
        let (key, mut start) = (js::key_string(key), 0);
        let [passive, once, capture] = [b'&', b'~', b'!'].map(|prefix| {
            let present = key.code_unit_at(start) == Some(prefix.into());
            start += usize::from(present);
            present
        });
        Self { name: if start == 0 { key } else { key.slice(start, key.len()) }, passive, once, capture }
    }
}

/// What listeners are added to.
pub(crate) trait Target {
    /// What it takes to remove one.
    type Registration: Clone + Trace + 'static;
    /// Whether a template's `on` is left as it is until a script looks: see [`reveal_invokers`].
    const LEAVES_ON: bool;

    fn add(&self, event: &EventName, invoker: &Invoker, cx: &mut Cx) -> JsResult<Self::Registration>;
    /// Removes the handler that was `missing`, which is `undefined` or `null`.
    fn remove_missing(&self, event: &EventName, missing: &Value, cx: &mut Cx) -> JsResult<()>;
    fn remove(&self, event: &EventName, registration: &Self::Registration, cx: &mut Cx) -> JsResult<()>;
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Bound<R: Trace + 'static> {
    #[unsafe_ignore_trace]
    key: PropertyKey,
    invoker: Invoker,
    /// A `.once` listener keeps its first handler, as in Vue.
    once: bool,
    /// `None` for a handler that is missing, which Vue still tries to remove later.
    registration: Option<R>,
    /// The mount or flush that added it.
    flush: u64,
    /// It can never be removed: see [`overshadow`].
    is_lost: bool,
}

/// The listeners on one target.
pub(crate) type Listeners<R> = Shared<Slot<Vec<Bound<R>>>>;

/// Puts the invokers into an `on` that was left as it was.
pub(super) fn reveal_invokers<R: Clone + Trace>(on: &mut Value, bound: &Listeners<R>, cx: &mut Cx) -> JsResult<()> {
    for Bound { key, invoker, .. } in bound.get() {
        let handler = on.get(&key, cx)?;
        if handler.is_def() && handler.same(&invoker.fns(cx)?) && !is_invoker(&handler, cx)? {
            on.set(&key, invoker, cx)?;
        }
    }
    Ok(())
}

/// Takes the invokers out of an `on` that no script has seen, which leaves it as its template made it.
pub(crate) fn hide_invokers(on: &Value, cx: &mut Cx) -> JsResult<()> {
    on.for_each(cx, |key, handler, cx| match handler {
        Value::Invoker(invoker) => on.clone().set(key, invoker.fns(cx)?, cx),
        _ => Ok(()),
    })
}

/// Where a node is rendered twice, Vue has one invoker for both elements, and can remove only the listener that it
/// added last. `later` are the listeners of the clone.
pub(crate) fn overshadow<R: Trace>(earlier: &Listeners<R>, later: &Listeners<R>, cx: &Cx) {
    let is_new = |it: &Bound<R>| it.flush == cx.rt.flushes.count();
    if earlier != later {
        for it in earlier.borrow_mut().iter_mut().filter(|it| is_new(it)) {
            it.is_lost |= later.borrow().iter().any(|other| is_new(other) && other.key == it.key);
        }
    }
}

/// Registers each listener once more, for good.
pub(crate) fn add_again<T: Target>(target: &T, bound: &Listeners<T::Registration>, cx: &mut Cx) -> JsResult<()> {
    bound
        .get()
        .iter()
        .filter(|it| it.registration.is_some())
        .try_for_each(|it| target.add(&EventName::parse(&it.key), &it.invoker, cx).map(drop))
}

fn is_invoker(handler: &Value, cx: &mut Cx) -> JsResult<bool> {
    match handler {
        Value::Js(function) => Ok(function.defined(k!("fns"), cx)?.is_some()),
        _ => Ok(matches!(handler, Value::Invoker(_))),
    }
}

/// Makes the listeners on `target`, which are `bound`, match `on`.
pub(crate) fn update_listeners<T: Target>(
    target: &T,
    on: Value,
    mut bound: Option<Listeners<T::Registration>>,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<Option<Listeners<T::Registration>>> {
    let (mut live, mut missing) = (0, Vec::new());
    let old_count = bound.as_ref().map_or(0, |bound| bound.borrow().len());
    on.for_each(cx, |key, handler, cx| {
        if !handler.is_def() {
            let (event, got) = (js::text(&EventName::parse(key).name), text_of(&handler.to_js(cx)?, cx)?);
            missing.push(Bound {
                key: key.clone(),
                invoker: Invoker::new(handler, None, Role::Listener),
                once: false,
                registration: None,
                flush: cx.rt.flushes.count(),
                is_lost: false,
            });
            return warn(&format!("Invalid handler for event \"{event}\": got {got}"), vm, cx);
        }
        live += 1;
        let bound = bound.get_or_insert_with(|| Shared::new(Slot::new(Vec::with_capacity(1))));
        // Events mostly come in the order that they had, so the search starts at this one's place.
        let known = (live - 1..old_count).chain(0..old_count.min(live - 1)).find_map(|index| {
            let bound = bound.borrow();
            let it = bound.get(index).filter(|it| same_key(&it.key, key) && it.registration.is_some())?;
            Some((it.invoker.clone(), it.once))
        });
        let invoker = match known {
            Some((invoker, _)) if handler.same(&invoker.clone().into()) => return Ok(()),
            Some((invoker, true)) => invoker,
            Some((invoker, false)) => invoker.set_fns(handler.clone(), cx).map(|()| invoker)?,
            None => {
                let (event, invoker) =
                    (EventName::parse(key), Invoker::new(handler.clone(), vm.cloned(), Role::Listener));
                let registration = Some(target.add(&event, &invoker, cx)?);
                bound.borrow_mut().push(Bound {
                    key: key.clone(),
                    invoker: invoker.clone(),
                    once: event.once,
                    registration,
                    flush: cx.rt.flushes.count(),
                    is_lost: false,
                });
                invoker
            }
        };
        // Scripts find the invoker in `on`. One that a parent has put there stays, since the parent updates it.
        if (T::LEAVES_ON && on.is_lazy()) || is_invoker(&handler, cx)? {
            Ok(())
        } else {
            on.clone().set(key, invoker, cx)
        }
    })?;
    let Some(bound) = bound.or_else(|| (!missing.is_empty()).then(Shared::default)) else { return Ok(None) };
    if bound.borrow().len() > live {
        for listener in bound.take() {
            let event = EventName::parse(&listener.key);
            match (on.get(&listener.key, cx)?.is_def(), &listener.registration) {
                (true, Some(_)) => bound.borrow_mut().push(listener),
                (true, None) => {}
                (false, _) if listener.is_lost => {}
                (false, Some(registration)) => target.remove(&event, registration, cx)?,
                (false, None) => target.remove_missing(&event, &listener.invoker.fns(cx)?, cx)?,
            }
        }
    }
    bound.borrow_mut().append(&mut missing);
    Ok(Some(bound))
}
