//! `updateListeners`, for elements and components alike.
//!
//! What is registered is an [`Invoker`], so an update swaps the invoker's handlers and leaves the target alone.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::Invoker;
use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Slot, same_key, text_of, undefined, warn};
use crate::value::Value;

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
pub(crate) trait Target: Clone + Trace + 'static {
    /// What it takes to remove one.
    type Registration: Clone + Trace + 'static;
    /// An element leaves a template's `on` as it is until a script looks: see [`reveal_invokers`].
    const IS_ELEMENT: bool;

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
    /// The invoker that Vue has here. Where `on` was bound before, that is the earlier target's.
    shared: Invoker,
    /// Which of the additions of `shared` this was. Vue can remove only the last from its element.
    addition: u64,
}

/// The listeners on one target.
pub(crate) type Listeners<R> = Shared<Slot<Vec<Bound<R>>>>;

/// Puts the invokers into an `on` that was left as it was.
pub(super) fn reveal_invokers<R: Clone + Trace>(on: &mut Value, bound: &Listeners<R>, cx: &mut Cx) -> JsResult<()> {
    for Bound { key, invoker, .. } in bound.get() {
        let handler = on.get(&key, cx)?;
        if handler.is_def() && handler.same(&invoker.fns(cx)?) && Invoker::of(&handler, cx).is_none() {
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

/// Registers each listener once more, for good.
pub(crate) fn add_again<T: Target>(target: &T, bound: &Listeners<T::Registration>, cx: &mut Cx) -> JsResult<()> {
    bound
        .get()
        .iter()
        .filter(|it| it.registration.is_some())
        .try_for_each(|it| target.add(&EventName::parse(&it.key), &it.invoker, cx).map(drop))
}

/// Adds a listener to `target`. `earlier` is the invoker that the same `on` has for another target.
fn bind<T: Target>(
    target: &T,
    key: &PropertyKey,
    handler: Value,
    earlier: Option<Invoker>,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<Bound<T::Registration>> {
    let event = EventName::parse(key);
    // A `.once` listener calls the earlier one, and so uses that up too.
    let (handler, earlier) = match earlier {
        Some(earlier) if event.once => (earlier.into(), None),
        earlier => (handler, earlier),
    };
    let invoker = Invoker::listener(handler, vm);
    let registration = target.add(&event, &invoker, cx)?;
    if event.once {
        let captures = (target.clone(), js::key_string(key), registration.clone());
        invoker.make_once(cx.closure(0, captures, |_, _, (target, key, registration), cx| {
            target.remove(&EventName::parse(&key.clone().into()), registration, cx).map(|()| undefined())
        }));
    }
    let shared = earlier.filter(|_| T::IS_ELEMENT).unwrap_or_else(|| invoker.clone());
    let addition = if T::IS_ELEMENT { shared.additions().next() } else { 0 };
    Ok(Bound { key: key.clone(), invoker, once: event.once, registration: Some(registration), shared, addition })
}

/// Makes the listeners on `target`, which are `bound`, match `on`. `twin` are those of the node that was cloned for it.
pub(crate) fn update_listeners<T: Target>(
    target: &T,
    on: Value,
    mut bound: Option<Listeners<T::Registration>>,
    twin: Option<&Listeners<T::Registration>>,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<Option<Listeners<T::Registration>>> {
    let (mut live, mut missing) = (0, Vec::new());
    let old_count = bound.as_ref().map_or(0, |bound| bound.borrow().len());
    on.for_each(cx, |key, handler, cx| {
        if !handler.is_def() {
            let (event, got) = (js::text(&EventName::parse(key).name), text_of(&handler.to_js(cx)?, cx)?);
            let invoker = Invoker::listener(handler, None);
            let (key, shared) = (key.clone(), invoker.clone());
            missing.push(Bound { key, invoker, once: false, registration: None, shared, addition: 0 });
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
        let given = Invoker::of(&handler, cx);
        let invoker = match known {
            Some((invoker, _)) if given.as_ref() == Some(&invoker) => return Ok(()),
            Some((invoker, true)) => invoker,
            Some((invoker, false)) => invoker.set_fns(handler, cx).map(|()| invoker)?,
            None => {
                let of_twin = || Some(twin?.borrow().iter().find(|it| same_key(&it.key, key))?.shared.clone());
                let earlier = given.clone().or_else(|| of_twin().filter(|_| on.is_lazy()));
                let is_shared = earlier.is_some();
                let added = bind(target, key, handler, earlier, vm, cx)?;
                let (invoker, is_chained) = (added.invoker.clone(), added.once && is_shared);
                bound.borrow_mut().push(added);
                if is_chained {
                    return on.clone().set(key, invoker, cx);
                }
                invoker
            }
        };
        // Scripts find the invoker in `on`. One that a parent has put there stays, since the parent updates it.
        if (T::IS_ELEMENT && on.is_lazy()) || given.is_some() { Ok(()) } else { on.clone().set(key, invoker, cx) }
    })?;
    let Some(bound) = bound.or_else(|| (!missing.is_empty()).then(Shared::default)) else { return Ok(None) };
    if bound.borrow().len() > live {
        for listener in bound.take() {
            let event = EventName::parse(&listener.key);
            match (on.get(&listener.key, cx)?.is_def(), &listener.registration) {
                (true, Some(_)) => bound.borrow_mut().push(listener),
                (true, None) => {}
                (false, _) if T::IS_ELEMENT && listener.addition + 1 < listener.shared.additions().count() => {}
                (false, Some(registration)) => target.remove(&event, registration, cx)?,
                (false, None) => target.remove_missing(&event, &listener.invoker.fns(cx)?, cx)?,
            }
        }
    }
    bound.borrow_mut().append(&mut missing);
    Ok(Some(bound))
}
