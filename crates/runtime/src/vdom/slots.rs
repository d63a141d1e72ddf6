//! `$slots` and `$scopedSlots`.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use smallvec::SmallVec;
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{Node, Normalizer, RenderContext, VNode, View};
use crate::cx::Cx;
use crate::instance::{Vm, with_instance};
use crate::render::Previous;
use crate::util::{Js, Slot, Traced, k, same_key, undefined};
use crate::value::{Fields, List, Record, Value, values};

/// The plain slots: lists of nodes by name. Most instances have none.
#[derive(Clone, Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Slots(Option<Shared<SlotsState>>);

#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct SlotsState {
    nodes: Slot<Value>,
    /// `v-slot`s without props, which `$slots` shows through getters. These have not been put on it yet.
    proxied: Slot<Vec<(Traced, ScopedSlot)>>,
}

impl Slots {
    fn of(nodes: Value) -> Self {
        Self(Some(Shared::new(SlotsState { nodes: Slot::new(nodes), proxied: Slot::default() })))
    }

    pub(crate) fn from_js(slots: &JsValue) -> Self {
        Self::of(slots.clone().into())
    }

    /// Another handle to the same slots.
    pub(crate) fn share(&mut self) -> Self {
        Self(Some(self.0.get_or_insert_default().clone()))
    }

    /// Sorts a component's children by their `slot`. A name counts only for a node that `context` rendered.
    pub(crate) fn resolve(children: &Value, context: Option<&RenderContext>, cx: &mut Cx) -> JsResult<Self> {
        if !children.is_def() {
            return Ok(Self::default());
        }
        let mut slots = SmallVec::<[(PropertyKey, Vec<VNode>); 2]>::new();
        for child in children.items(cx)? {
            let Some(child) = View::adopt(&child, cx)? else { continue };
            let name = slot_name(&child, context, cx)?;
            let is_wrapper = name.is_some() && child.tag() == Some(js_string!("template"));
            let name = name.unwrap_or(k!("default"));
            let index = slots.iter().position(|(key, _)| *key == name).unwrap_or_else(|| {
                slots.push((name, Vec::new()));
                slots.len() - 1
            });
            if is_wrapper { slots[index].1.extend(child.children(cx)?) } else { slots[index].1.push(child) }
        }
        let mut nodes = Value::UNDEFINED;
        for (name, slot) in slots.into_iter().filter(|(_, slot)| !slot.iter().all(is_whitespace)) {
            nodes.set(&name, List::from_iter(slot), cx)?;
        }
        Ok(if nodes.is_def() { Self::of(nodes) } else { Self::default() })
    }

    fn nodes(&self) -> Value {
        self.0.as_ref().map(|state| state.nodes.get()).unwrap_or_default()
    }

    /// `$slots[name]`.
    pub(crate) fn get(&self, name: &PropertyKey, cx: &mut Cx) -> JsResult<Value> {
        if self.0.as_ref().is_some_and(|state| !state.proxied.borrow().is_empty()) {
            self.to_js(cx)?;
        }
        self.nodes().get(name, cx)
    }

    fn names(&self, cx: &mut Cx) -> JsResult<Vec<PropertyKey>> {
        let mut names = self.nodes().keys(cx)?;
        names.extend(self.0.iter().flat_map(|state| state.proxied.get()).map(|(Traced(name), _)| name));
        Ok(names)
    }

    fn is_empty(&self, cx: &mut Cx) -> JsResult<bool> {
        let Some(state) = &self.0 else { return Ok(true) };
        Ok(state.proxied.borrow().is_empty() && state.nodes.get().is_empty(cx)?)
    }

    pub(crate) fn to_js(&self, cx: &mut Cx) -> JsResult<JsValue> {
        let Some(state) = &self.0 else { return Ok(js::object(cx).into()) };
        let slots = crate::instance::record_in(&state.nodes).to_js(cx)?;
        for (Traced(name), slot) in state.proxied.take() {
            js::define_accessor(&slots.to_object(cx)?, name, Some(slot.to_function(cx)), None, js::PLAIN);
        }
        state.nodes.set(slots.clone().into());
        Ok(slots)
    }

    fn proxy(&self, name: &PropertyKey, slot: ScopedSlot, cx: &mut Cx) -> JsResult<()> {
        let Some(state) = &self.0 else { return Ok(()) };
        state.proxied.borrow_mut().retain(|(Traced(other), _)| other != name);
        state.proxied.borrow_mut().push((Traced(name.clone()), slot));
        if state.nodes.get().as_js().is_some_and(JsValue::is_object) { self.to_js(cx).map(drop) } else { Ok(()) }
    }
}

fn slot_name(child: &VNode, context: Option<&RenderContext>, cx: &mut Cx) -> JsResult<Option<PropertyKey>> {
    let fields = child.data().fields(cx)?;
    if fields.has(Fields::ATTRS) && child.field(Fields::ATTRS, cx)?.field(Fields::SLOT, cx)?.is_truthy() {
        child.data_mut().child_mut(&k!("attrs"), cx)?.delete(&k!("slot"), cx)?;
    }
    let is_ours =
        || child.context().as_ref() == context || child.get().data.rare(|it| it.fn_context.clone()).as_ref() == context;
    if !fields.has(Fields::SLOT) || !is_ours() {
        return Ok(None);
    }
    let name = child.field(Fields::SLOT, cx)?;
    name.is_def().then(|| name.to_js(cx)?.to_property_key(cx)).transpose()
}

fn is_whitespace(vnode: &VNode) -> bool {
    let fields = vnode.get();
    (fields.is_comment && !vnode.is_async_placeholder()) || fields.text == Some(js_string!(" "))
}

/// A slot function, with the instance whose template it is from.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct ScopedSlot {
    owner: Option<Vm>,
    function: Value,
}

impl ScopedSlot {
    /// Gives a list of nodes, or `undefined` where the slot rendered nothing.
    fn call(&self, args: &[Value], previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Value> {
        let args = if args.is_empty() { &[Record::default().into()] } else { args };
        let render = |cx: &mut Cx| self.function.render(&JsValue::null(), args, previous, cx);
        let mut result = with_instance(self.owner.as_ref(), cx, render)?;
        if result.is_object() && !result.is_array(cx) {
            result = List::new(vec![result]).into();
        }
        let nodes = Normalizer::all(&result, super::Normalization::Always, cx)?.unwrap_or_default();
        Ok(match nodes.as_slice() {
            [] => Value::UNDEFINED,
            [only] if only.get().is_comment && !only.is_async_placeholder() => Value::UNDEFINED,
            _ => List::from_iter(nodes).into(),
        })
    }

    fn to_function(&self, cx: &Cx) -> JsObject {
        cx.named_closure(js_string!("normalized"), 0, self.clone(), |_, args, slot, cx| {
            slot.call(&values(args), &mut Previous::default(), cx)?.into_js(cx)
        })
    }
}

/// Every slot, plain ones too, as a function.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct ScopedSlots(Shared<ScopedState>);

#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct ScopedState {
    /// `data.scopedSlots`.
    given: Value,
    scoped: Vec<(Traced, ScopedSlot)>,
    normal: Slots,
    stable: bool,
    key: JsValue,
    has_normal: bool,
    object: Slot<Option<JsObject>>,
}

impl ScopedSlots {
    /// `normalizeScopedSlots`. `previous` is kept where nothing can have changed.
    pub(crate) fn normalize(
        owner: Option<Vm>,
        given: Value,
        normal: Slots,
        previous: Option<Self>,
        cx: &mut Cx,
    ) -> JsResult<Self> {
        // Vue keeps the result on the object, which shows when a script passes one object to several components.
        let seen = if given.is_lazy() { None } else { given.to_js(cx)?.as_object() };
        if let Some(seen) = &seen
            && let Some(known) = seen.truthy(k!("_normalized"), cx)?
            && let Some(known) = Self::from_js(&known, cx)?
        {
            return Ok(known);
        }
        let has_normal = !normal.is_empty(cx)?;
        let mut state = ScopedState { normal, has_normal, stable: !has_normal, ..ScopedState::default() };
        if given.is_truthy() {
            state.stable = given.field(Fields::STABLE, cx)?.is_truthy();
            state.key = given.field(Fields::CONTENT_HASH, cx)?.into_js(cx)?;
            let unchanged =
                |old: &ScopedState| state.stable && !has_normal && !old.has_normal && old.key.strict_equals(&state.key);
            if let Some(previous) =
                previous.filter(|it| (given.as_js().is_none() && it.0.given.same(&given)) || unchanged(&it.0))
            {
                return Ok(previous);
            }
            given.for_each(cx, |name, function, cx| {
                if !function.is_truthy()
                    || matches!(name, PropertyKey::String(it) if it.code_unit_at(0) == Some(b'$'.into()))
                {
                    return Ok(());
                }
                let is_proxy = match &function {
                    Value::Closure(closure) if closure.made().is_none() => closure.is_proxy,
                    _ => function.get(&k!("proxy"), cx)?.is_truthy(),
                };
                let slot = ScopedSlot { owner: owner.clone(), function };
                state.scoped.push((Traced(name.clone()), slot.clone()));
                if is_proxy { state.normal.proxy(name, slot, cx) } else { Ok(()) }
            })?;
        }
        let slots = Self(Shared::new(ScopedState { given, ..state }));
        if let Some(seen) = seen
            && seen.is_extensible(cx)?
        {
            seen.assign(k!("_normalized"), slots.to_object(cx)?, cx)?;
        }
        Ok(slots)
    }

    pub(crate) fn from_js(slots: &JsValue, cx: &mut Cx) -> JsResult<Option<Self>> {
        let (stable, key) = (slots.flag(k!("$stable"), cx)?, slots.at(k!("$key"), cx)?);
        let (has_normal, object) = (slots.flag(k!("$hasNormal"), cx)?, Slot::new(slots.as_object()));
        Ok(slots
            .is_object()
            .then(|| Self(Shared::new(ScopedState { stable, key, has_normal, object, ..ScopedState::default() }))))
    }

    pub(crate) fn is_stable(&self) -> bool {
        self.0.stable
    }

    pub(crate) fn key(&self) -> JsValue {
        self.0.key.clone()
    }

    /// Renders the slot `name` if it is a function. `props` is asked for only then.
    pub(crate) fn call(
        &self,
        name: &PropertyKey,
        props: impl FnOnce(&mut Cx) -> JsResult<Value>,
        previous: &mut Previous<'_>,
        cx: &mut Cx,
    ) -> JsResult<Option<Value>> {
        if let Some(object) = self.0.object.get() {
            return object
                .truthy(name, cx)?
                .map(|slot| Value::Js(slot).call(&undefined(), &[props(cx)?], cx))
                .transpose();
        }
        let slot = self.0.scoped.iter().find(|(Traced(key), _)| same_key(key, name));
        if slot.is_none() && self.0.normal.nodes().owns(name, cx)? {
            // Vue calls a plain slot as a function too, and so depends on what its `v-bind` reads.
            return props(cx).map(|_| None);
        }
        slot.map(|(_, slot)| slot.call(&[props(cx)?], previous, cx)).transpose()
    }

    pub(crate) fn to_object(&self, cx: &mut Cx) -> JsResult<JsObject> {
        let state = &*self.0;
        state.object.or_make(|| {
            let object = js::object(cx);
            state.scoped.iter().for_each(|(Traced(name), slot)| js::put(&object, name, slot.to_function(cx)));
            for name in state.normal.names(cx)? {
                if !object.has(&name, cx)? {
                    let captures = (state.normal.clone(), Traced(name.clone()));
                    let slot =
                        cx.closure(0, captures, |_, _, (slots, Traced(name)), cx| slots.get(name, cx)?.into_js(cx));
                    js::put(&object, name, slot);
                }
            }
            js::hidden(&object, k!("$stable"), state.stable);
            js::hidden(&object, k!("$key"), state.key.clone());
            js::hidden(&object, k!("$hasNormal"), state.has_normal);
            Ok(object)
        })
    }
}
