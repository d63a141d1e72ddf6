//! Functional components, which render at once and leave no instance.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{Node, Normalization, Normalizer, RenderContext, ScopedSlots, Slots, VNode, View, create_from_args};
use crate::cx::{Cx, Native};
use crate::instance::{Prop, resolve_inject, validate_prop};
use crate::util::{Js, Slot, k, known, undefined};
use crate::value::{Fields, List, Value, values};

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct State {
    context: RenderContext,
    data: JsValue,
    children: Value,
    slots: Slot<Option<Slots>>,
    scoped_slots: Slot<Option<ScopedSlots>>,
}

impl State {
    fn parent(&self) -> RenderContext {
        RenderContext::of(&self.context.vm)
    }

    fn scoped_slots(&self, cx: &mut Cx) -> JsResult<ScopedSlots> {
        let slots =
            self.slots.or_make(|| Slots::resolve(&self.children, Some(&self.parent()), cx).map(|mut it| it.share()))?;
        let given = self.data.at(k!("scopedSlots"), cx)?.into();
        let scoped = ScopedSlots::normalize(Some(self.context.vm.clone()), given, slots, self.scoped_slots.get(), cx)?;
        self.scoped_slots.set(Some(scoped.clone()));
        Ok(scoped)
    }

    fn slots(&self, cx: &mut Cx) -> JsResult<JsValue> {
        if self.slots.borrow().is_none() {
            self.scoped_slots(cx)?;
        }
        self.slots.get().unwrap_or_default().to_js(cx)
    }
}

/// `Vue.FunctionalRenderContext`, whose prototype has the render helpers.
pub(crate) fn functional_context_class(cx: &mut Cx) -> JsResult<JsObject> {
    let construct: Native = |this, args, cx| {
        let [data, props, children, parent, constructor] = [0, 1, 2, 3, 4].map(|index| js::arg(args, index).clone());
        let parent = RenderContext::from_js(&parent, cx)?.ok_or_else(|| js::type_error("The parent is no instance"))?;
        let options = constructor.at(k!("options"), cx)?;
        fill_context(&this.to_object(cx)?, data, props, children.into(), &parent, &options, cx).map(|_| undefined())
    };
    let class = cx.constructor("FunctionalRenderContext", 5, construct)?;
    crate::render::install_helpers(&class.at(k!("prototype"), cx)?.to_object(cx)?, cx);
    Ok(class)
}

/// Sets the members of a render context, and gives its `h`.
fn fill_context(
    object: &JsObject,
    data: JsValue,
    props: JsValue,
    children: Value,
    parent: &RenderContext,
    options: &JsValue,
    cx: &mut Cx,
) -> JsResult<JsValue> {
    let (vm, context) = (&parent.vm, parent.for_functional());
    let state = Shared::new(State {
        context,
        data: data.clone(),
        children,
        slots: Slot::default(),
        scoped_slots: Slot::default(),
    });
    let listeners = data.truthy(k!("on"), cx)?.unwrap_or_else(|| cx.rt.empty.clone().into());
    let injections = resolve_inject(&cx.stable(options, known!("inject"))?, vm, cx)?;
    js::put(object, k!("data"), data);
    js::put(object, k!("props"), props);
    js::put(object, k!("children"), state.children.to_js(cx)?);
    js::put(object, k!("parent"), vm.value());
    js::put(object, k!("listeners"), listeners);
    js::put(object, k!("injections"), injections.map_or(undefined(), Into::into));
    js::put(object, k!("slots"), cx.closure(0, state.clone(), |_, _, state, cx| state.slots(cx)));
    let scoped_slots =
        cx.closure(0, state.clone(), |_, _, state, cx| Ok(state.scoped_slots(cx)?.to_object(cx)?.into()));
    js::define_accessor(
        object,
        k!("scopedSlots"),
        Some(scoped_slots),
        None,
        boa_engine::property::Attribute::ENUMERABLE,
    );

    let is_compiled = cx.stable(options, known!("_compiled"))?.as_boolean() == Some(true);
    if is_compiled {
        js::put(object, k!("$options"), options.clone());
        js::put(object, k!("$slots"), state.slots(cx)?);
        js::put(object, k!("$scopedSlots"), state.scoped_slots(cx)?.to_object(cx)?);
    }
    let normalization = if is_compiled { Normalization::None } else { Normalization::Always };
    let scope_id = cx.stable(options, known!("_scopeId"))?;
    cx.rt.has_scope_ids.update(|any| any || scope_id.to_boolean());
    let create = cx.closure(4, (state, scope_id), move |_, args, (state, scope_id), cx| {
        let created = create_from_args(&state.context, &values(args), normalization, cx)?;
        if let Some(vnode) = created.as_vnode().filter(|_| scope_id.to_boolean()) {
            let mut fields = vnode.get_mut();
            let rare = fields.data.rare_mut();
            (rare.fn_scope_id, rare.fn_context) = (scope_id.clone(), Some(state.parent()));
        }
        created.to_js(cx)
    });
    js::put(object, k!("_c"), create.clone());
    Ok(create.into())
}

pub(super) fn create_functional_component(
    options: &JsValue,
    given: &Value,
    data: Value,
    parent: &RenderContext,
    children: Value,
    cx: &mut Cx,
) -> JsResult<Value> {
    let props = js::object(cx);
    if let Some(declared) = Some(cx.stable(options, known!("props"))?).filter(|props| !props.is_null_or_undefined()) {
        for (index, prop) in Prop::all(&declared, cx)?.iter().enumerate() {
            js::put(&props, &prop.name.key, validate_prop(prop, index, given, None, cx)?);
        }
    } else {
        for field in [Fields::ATTRS, Fields::PROPS] {
            data.field(field, cx)?.for_each(cx, |key, value, cx| {
                value.to_js(cx).map(|value| js::put(&props, cx.rt.names.of_key(key).camel(), value))
            })?;
        }
    }
    let prototype =
        cx.singleton(|cx| cx.singleton(functional_context_class)?.at(k!("prototype"), cx)?.to_object(cx))?;
    let context = js::object_with(prototype, OrdinaryObject, cx);
    let create = fill_context(&context, data.to_js(cx)?, props.into(), children, parent, options, cx)?;
    let render = cx.stable(options, known!("render"))?;
    if !render.is_callable() {
        js::get_value(&render, k!("call"), cx)?;
    }
    let result = Value::Js(js::call(&render, &JsValue::null(), &[create, context.into()], cx)?);

    // The result is cloned, or a slot's node that is returned as it is would be marked for good.
    let mark = |vnode: &VNode, cx: &mut Cx| -> JsResult<VNode> {
        let clone = vnode.cloned(cx)?;
        {
            let mut fields = clone.get_mut();
            let rare = fields.data.rare_mut();
            (rare.fn_context, rare.fn_options) = (Some(RenderContext::of(&parent.vm)), options.clone());
        }
        if let Some(slot) = data.field(Fields::SLOT, cx)?.truthy() {
            clone.data_mut().set(&k!("slot"), slot, cx)?;
        }
        Ok(clone)
    };
    if !result.is_array(cx) {
        return View::instance(&result, cx)?.map(|vnode| mark(&vnode, cx)).transpose().map(Into::into);
    }
    let nodes = Normalizer::all(&result, Normalization::Always, cx)?.unwrap_or_default();
    nodes.iter().map(|vnode| mark(vnode, cx)).collect::<JsResult<List>>().map(Into::into)
}
