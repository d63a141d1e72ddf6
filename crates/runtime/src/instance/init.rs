//! `_init`: from options to a created instance.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::members::{Member, null_object};
use super::{Hook, Vm, call_hook, events, inject, list_in, state};
use crate::composition::EffectScope;
use crate::cx::Cx;
use crate::options::{merge_options, resolve_constructor_options};
use crate::util::{Js, k, known, undefined};
use crate::value::{Builtin, Fields, Record, Value, arg};
use crate::vdom::{Class, Node, ScopedSlots, Slots, VNode, View};

pub(super) static INIT: Builtin = Builtin::new("_init", 1, |this, args, cx| {
    let (object, options) = (this.to_object(cx)?, arg(args, 0));
    let constructor = object.at(k!("constructor"), cx)?;
    let vm = start(object, cx)?;
    if options.get(&k!("_isComponent"), cx)?.is_truthy()
        && let Some(placeholder) = View::adopt(&options.get(&k!("_parentVnode"), cx)?, cx)?
    {
        let parent = options.get_js(&k!("parent"), cx)?;
        take_placeholder(&vm, &constructor, &placeholder, parent, &options, cx)?;
    } else {
        let options = options.truthy().unwrap_or_else(|| Record::default().into()).to_js(cx)?;
        let options = merge_options(&resolve_constructor_options(&constructor, cx)?, &options, this, cx)?;
        vm.options_parent.set(options.at(k!("parent"), cx)?);
        vm.placeholder.set(View::adopt(&options.at(k!("_parentVnode"), cx)?.into(), cx)?);
        vm.parent_listeners.set(options.at(k!("_parentListeners"), cx)?.into());
        vm.render_children.set(options.at(k!("_renderChildren"), cx)?.into());
        vm.set_options(options.into());
    }
    finish(&vm, cx).map(|()| Value::UNDEFINED)
});

/// Makes the instance that `placeholder` stands for, under the instance that is being patched.
pub(crate) fn create_child(placeholder: &VNode, cx: &mut Cx) -> JsResult<Vm> {
    let constructor = placeholder.component_options().field(Fields::CTOR, cx)?.into_js(cx)?;
    let parent = cx.rt.active_instance.get().map_or(JsValue::null(), |parent| parent.value());
    let inline = placeholder.data().field(Fields::INLINE_TEMPLATE, cx)?;
    let (class, prototype) = (constructor.to_object(cx)?, cx.stable(&constructor, known!("prototype"))?);
    if Class::of(&constructor, cx)?.is_some_and(|class| class.is_extended)
        && Value::Js(cx.stable(&prototype, known!("_init"))?).is_builtin(&INIT, cx)
    {
        let vm = start(js::object_with(prototype.as_object(), OrdinaryObject, cx), cx)?;
        take_placeholder(&vm, &constructor, placeholder, parent, &inline, cx)?;
        return finish(&vm, cx).map(|()| vm);
    }
    let mut options = Value::from(Record::of([
        (k!("_isComponent"), true.into()),
        (k!("_parentVnode"), placeholder.clone().into()),
        (k!("parent"), parent.into()),
    ]));
    options.extend(&inline, cx)?;
    Vm::this(&class.construct(&[options.to_js(cx)?], None, cx)?.into(), cx)
}

fn start(object: JsObject, cx: &mut Cx) -> JsResult<Vm> {
    let scope = EffectScope::of_instance(cx)?;
    js::put(&object, k!("_uid"), cx.rt.uids.next());
    js::put(&object, k!("_isVue"), true);
    js::put(&object, k!("__v_skip"), true);
    js::put(&object, k!("_scope"), scope.to_object());
    let vm = Vm::new(object, scope);
    cx.rt.last_receiver.set(None);
    Ok(vm)
}

/// A child needs no merge: its options are its constructor's, and what its placeholder holds.
fn take_placeholder(
    vm: &Vm,
    constructor: &JsValue,
    placeholder: &VNode,
    parent: JsValue,
    inline: &Value,
    cx: &mut Cx,
) -> JsResult<()> {
    let component = placeholder.component_options();
    vm.options.set(cx.stable(constructor, known!("options"))?);
    vm.options_parent.set(parent);
    vm.placeholder.set(Some(placeholder.clone()));
    vm.props_data.set(component.field(Fields::PROPS_DATA, cx)?);
    vm.parent_listeners.set(component.field(Fields::LISTENERS, cx)?);
    vm.render_children.set(component.field(Fields::CHILDREN, cx)?);
    vm.component_tag.set(component.field(Fields::TAG, cx)?);
    if inline.get(&k!("render"), cx)?.is_truthy() {
        vm.compiled.set(inline.to_js(cx)?.as_object());
    }
    Ok(())
}

fn finish(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    link_to_parent(vm, cx)?;
    define_members(vm, cx)?;
    events::update_parent_listeners(vm, cx)?;
    init_render(vm, cx)?;
    call_hook(vm, Hook::BeforeCreate, cx)?;
    vm.scope_id.set(vm.option(known!("_scopeId"), cx)?.as_string());
    cx.rt.has_scope_ids.update(|any| any || vm.scope_id.borrow().is_some());
    inject::init_injections(vm, cx)?;
    state::init_state(vm, cx)?;
    inject::init_provide(vm, cx)?;
    call_hook(vm, Hook::Created, cx)?;
    match Some(vm.option(known!("el"), cx)?).filter(JsValue::to_boolean) {
        Some(el) => vm.call(known!("$mount"), &[el.into()], cx).map(drop),
        None => Ok(()),
    }
}

fn link_to_parent(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    cx.rt.active_instance.borrow().as_ref().inspect(|likely| likely.expect_calls(cx));
    vm.set_parent(vm.options_parent.get(), cx)?;
    if !vm.parent.get().to_boolean() || vm.option(known!("abstract"), cx)?.to_boolean() {
        return Ok(());
    }
    while let Some(parent) = vm.parent_vm.get()
        && parent.option(known!("abstract"), cx)?.to_boolean()
        && parent.parent.get().to_boolean()
    {
        vm.set_parent(parent.parent.get(), cx)?;
    }
    match vm.parent_vm.get() {
        Some(parent) => list_in(&parent.children),
        None => vm.parent.get().at(k!("$children"), cx)?.into(),
    }
    .push(vm.value().into(), cx)
}

/// Adds the own properties that Vue's instances have, in Vue's order.
fn define_members(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    use Member::*;
    let (object, parent) = (&vm.object, vm.parent.get());
    let (root, provided) = if parent.to_boolean() {
        (parent.at(k!("$root"), cx)?, parent.at(k!("_provided"), cx)?)
    } else {
        (vm.value(), null_object(cx).into())
    };
    let define = |members: &[Member]| members.iter().for_each(|member| member.define(object, cx));
    define(&[Options, RenderProxy]);
    js::put(object, k!("_self"), object.clone());
    define(&[Parent]);
    js::put(object, k!("$root"), root);
    define(&[Children, Refs]);
    js::put(object, k!("_provided"), provided);
    define(&[Watcher, Inactive, DirectInactive, IsMounted, IsDestroyed, IsBeingDestroyed, Events, HasHookEvent, Root]);
    define(&[StaticTrees, Placeholder, Slots, ScopedSlots, CreateCompiled, CreateElement, Attrs, Listeners]);
    Ok(())
}

fn init_render(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let placeholder = vm.placeholder.get();
    let context = placeholder.as_ref().and_then(Node::context);
    vm.slots.set(Slots::resolve(&vm.render_children.get(), context.as_ref(), cx)?);
    let mut attrs = Value::Js(undefined());
    if let Some(placeholder) = placeholder {
        let data = placeholder.data();
        let given = data.field(Fields::SCOPED_SLOTS, cx)?;
        vm.scoped_slots.set(Some(ScopedSlots::normalize(vm.parent_vm.get(), given, vm.own_slots(), None, cx)?));
        attrs = data.field(Fields::ATTRS, cx)?;
    }
    vm.attrs.set(attrs, cx)?;
    vm.listeners.set(vm.parent_listeners.get(), cx)
}
