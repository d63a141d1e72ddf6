//! The own properties of an instance that show its state in Rust. All instances share their accessors.

use std::cell::Cell;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::property::PropertyKey;
use boa_engine::{JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::vm::{Inherited, Rare};
use super::{Vm, computed, list_in, props, proxy, record_in, render};
use crate::cx::Cx;
use crate::observer::{Dep, Observer};
use crate::util::{Js, Slot, accessor, k, undefined, warn};
use crate::value::Value;
use crate::vdom::{Normalization, ScopedSlots, Slots, VNode, View};

/// Writes the member if it is given a value, and reads it otherwise.
type Access = fn(&Vm, Option<&JsValue>, &mut Cx) -> JsResult<JsValue>;

macro_rules! members {
    ($($variant:ident $name:tt $access:expr,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Member {
            $($variant,)*
        }

        const ACCESSES: &[Access] = &[$($access,)*];

        impl Member {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            fn key(self) -> PropertyKey {
                match self {
                    $(Self::$variant => k!($name),)*
                }
            }
        }
    };
}

members! {
    Options "$options" |vm, new, cx| match new {
        Some(options) => {
            vm.set_options(options.clone());
            Ok(undefined())
        }
        None => vm.own_options(cx),
    },
    RenderProxy "_renderProxy" |vm, new, cx| {
        new.inspect(|_| vm.has_custom_helpers.set(true));
        made(vm, |rare| &mut rare.render_proxy, new, proxy::create, cx)
    },
    Parent "$parent" |vm, new, cx| {
        let parent = new.map_or(Ok(None), |parent| Vm::of(parent, cx))?;
        // Every walk up from here would never end.
        if std::iter::successors(parent, |it| it.parent_vm.get()).any(|ancestor| ancestor == *vm) {
            return Err(js::range_error("An instance cannot be its own ancestor"));
        }
        new.map_or(Ok(()), |parent| vm.set_parent(parent.clone(), cx)).map(|()| vm.parent.get())
    },
    Children "$children" |vm, new, cx| lazy(&vm.children, list_in, new, cx),
    Refs "$refs" |vm, new, cx| lazy(&vm.refs, record_in, new, cx),
    Watcher "_watcher" |vm, _, cx| vm.watcher.get().map_or(Ok(JsValue::null()), |it| Ok(it.to_object(cx)?.into())),
    Inactive "_inactive" |vm, new, _| {
        new.inspect(|value| vm.inactive.set((!value.is_null()).then(|| value.to_boolean())));
        Ok(vm.inactive.get().map_or(JsValue::null(), Into::into))
    },
    DirectInactive "_directInactive" |vm, new, _| flag(&vm.direct_inactive, new),
    IsMounted "_isMounted" |vm, new, _| flag(&vm.is_mounted, new),
    IsDestroyed "_isDestroyed" |vm, new, _| flag(&vm.is_destroyed, new),
    IsBeingDestroyed "_isBeingDestroyed" |vm, new, _| flag(&vm.is_being_destroyed, new),
    Events "_events" |vm, new, cx| lazy(&vm.events, record_in, new, cx),
    HasHookEvent "_hasHookEvent" |vm, new, _| flag(&vm.has_hook_event, new),
    Root "_vnode" |vm, new, cx| vnode(&vm.vnode, JsValue::null(), new, cx),
    StaticTrees "_staticTrees" |vm, new, cx| lazy(&vm.static_trees, Slot::get, new, cx),
    Placeholder "$vnode" |vm, new, cx| vnode(&vm.placeholder, undefined(), new, cx),
    Slots "$slots" |vm, new, cx| {
        new.inspect(|&slots| vm.slots.set(Slots::from_js(slots)));
        vm.own_slots().to_js(cx)
    },
    ScopedSlots "$scopedSlots" |vm, new, cx| {
        if let Some(slots) = new {
            vm.scoped_slots.set(ScopedSlots::from_js(slots, cx)?);
        }
        Ok(vm.scoped_slots.get().map_or(Ok(cx.rt.empty.clone()), |slots| slots.to_object(cx))?.into())
    },
    CreateCompiled "_c" |vm, new, cx| {
        new.inspect(|_| vm.has_custom_helpers.set(true));
        made(vm, |rare| &mut rare.create_compiled, new, |vm, cx| render::creator(vm, Normalization::None, cx), cx)
    },
    CreateElement "$createElement" |vm, new, cx| {
        made(vm, |rare| &mut rare.create_element, new, |vm, cx| render::creator(vm, Normalization::Always, cx), cx)
    },
    Attrs "$attrs" |vm, new, cx| inherited(vm, &vm.attrs, Member::Attrs, new, cx),
    Listeners "$listeners" |vm, new, cx| inherited(vm, &vm.listeners, Member::Listeners, new, cx),
    Props "_props" |vm, new, cx| {
        new.inspect(|_| vm.rare_mut(|rare| rare.props_replaced = true));
        made(vm, |rare| &mut rare.props, new, props::to_object, cx)
    },
    Data "_data" |vm, new, _| {
        new.inspect(|&data| vm.data.set(data.clone()));
        Ok(vm.data.get())
    },
    ComputedWatchers "_computedWatchers" |vm, new, cx| {
        made(vm, |rare| &mut rare.computed_watchers, new, computed::to_object, cx)
    },
    El "$el" |vm, new, cx| lazy(&vm.el, Slot::get, new, cx),

    // These belong to a child's `$options`.
    ParentVnode "_parentVnode" |vm, new, cx| vnode(&vm.placeholder, undefined(), new, cx),
    PropsData "propsData" |vm, new, cx| lazy(&vm.props_data, Slot::get, new, cx),
    ParentListeners "_parentListeners" |vm, new, cx| lazy(&vm.parent_listeners, Slot::get, new, cx),
    RenderChildren "_renderChildren" |vm, new, cx| lazy(&vm.render_children, Slot::get, new, cx),
}

/// The data of a child's `$options`, by which its accessors find the instance.
#[derive(Trace, Finalize, JsData)]
struct OptionsOwner(Vm);

impl Member {
    #[inline]
    pub(super) fn define(self, object: &JsObject, cx: &Cx) {
        let make = |&member: &Self| {
            cx.closure(0, (), move |this, args, (), cx| {
                let Some(vm) = owner(this, cx)? else { return Ok(undefined()) };
                vm.has_seen_placeholder.update(|seen| seen || member.shows_placeholder());
                ACCESSES[member as usize](&vm, args.first(), cx)
            })
        };
        let functions = cx.rt.members.get_or_init(|| Self::ALL.iter().map(make).collect());
        accessor(object, self.key(), functions[self as usize].clone());
    }

    fn shows_placeholder(self) -> bool {
        use Member::*;
        matches!(self, Placeholder | Slots | ScopedSlots | Attrs | Listeners)
            || matches!(self, ParentVnode | PropsData | ParentListeners | RenderChildren)
    }

    pub(super) fn get(self, vm: &Vm, cx: &mut Cx) -> JsResult<JsValue> {
        ACCESSES[self as usize](vm, None, cx)
    }
}

fn owner(this: &JsValue, cx: &mut Cx) -> JsResult<Option<Vm>> {
    if let Some(vm) = Vm::of(this, cx)? {
        return Ok(Some(vm));
    }
    let mut chain = std::iter::successors(this.as_object(), JsObject::prototype);
    Ok(chain.find_map(|object| Some(object.downcast_ref::<OptionsOwner>()?.0.clone())))
}

fn flag(cell: &Cell<bool>, new: Option<&JsValue>) -> JsResult<JsValue> {
    new.inspect(|value| cell.set(value.to_boolean()));
    Ok(cell.get().into())
}

fn lazy(slot: &Slot<Value>, read: fn(&Slot<Value>) -> Value, new: Option<&JsValue>, cx: &mut Cx) -> JsResult<JsValue> {
    let value = new.cloned().map_or_else(|| read(slot).to_js(cx), Ok)?;
    slot.set(value.clone().into());
    Ok(value)
}

fn vnode(slot: &Slot<Option<VNode>>, none: JsValue, new: Option<&JsValue>, cx: &mut Cx) -> JsResult<JsValue> {
    if let Some(value) = new {
        slot.set(View::adopt(&value.clone().into(), cx)?);
    }
    slot.get().map_or(Ok(none), |vnode| View::of(&vnode, cx).map(Into::into))
}

fn made(
    vm: &Vm,
    place: fn(&mut Rare) -> &mut Option<JsValue>,
    new: Option<&JsValue>,
    make: fn(&Vm, &mut Cx) -> JsResult<JsObject>,
    cx: &mut Cx,
) -> JsResult<JsValue> {
    let value = match new.cloned().or_else(|| vm.rare_mut(|rare| place(rare).clone())) {
        Some(value) => value,
        None => make(vm, cx)?.into(),
    };
    vm.rare_mut(|rare| *place(rare) = Some(value.clone()));
    Ok(value)
}

fn inherited(vm: &Vm, it: &Inherited, member: Member, new: Option<&JsValue>, cx: &mut Cx) -> JsResult<JsValue> {
    if let Some(value) = new {
        if !cx.rt.is_updating_child.get() && !it.value.get().same(&value.clone().into()) {
            warn(&format!("{} is readonly.", member.key()), Some(vm), cx)?;
        }
        return it.set(value.clone().into(), cx).map(|()| undefined());
    }
    let value = lazy(&it.value, Slot::get, None, cx)?;
    if cx.rt.target.borrow().is_some() {
        it.dep.or_init(Dep::default).track(&vm.object, &member.key(), cx)?;
        Observer::seen_on(&value, cx)?.inspect(|observer| observer.dep().depend(cx));
    }
    Ok(value)
}

impl Inherited {
    pub(super) fn set(&self, value: Value, cx: &mut Cx) -> JsResult<()> {
        let value = value.truthy().unwrap_or_else(|| cx.rt.empty.clone().into());
        let changed = !self.value.replace(value.clone()).same(&value);
        self.dep.get().filter(|_| changed).map_or(Ok(()), |dep| dep.notify(None, cx))
    }
}

impl Vm {
    pub(super) fn set_options(&self, options: JsValue) {
        self.options.set(options);
        self.has_own_options.set(true);
        self.compiled.set(None);
    }

    /// `$options`. A child has none of its own until a script asks.
    pub(crate) fn own_options(&self, cx: &mut Cx) -> JsResult<JsValue> {
        if self.has_own_options.get() || self.options.borrow().is_undefined() {
            return Ok(self.options.get());
        }
        let options = js::object_with(self.options.get().as_object(), OptionsOwner(self.clone()), cx);
        js::put(&options, k!("parent"), self.options_parent.get());
        for member in [Member::ParentVnode, Member::PropsData, Member::ParentListeners, Member::RenderChildren] {
            member.define(&options, cx);
        }
        js::put(&options, k!("_componentTag"), self.component_tag.get().to_js(cx)?);
        if let Some(compiled) = self.compiled.get() {
            for key in [k!("render"), k!("staticRenderFns")] {
                js::put(&options, &key, compiled.at(&key, cx)?);
            }
        }
        self.set_options(options.into());
        props::publish_keys(self, cx)?;
        Ok(self.options.get())
    }

    /// `$slots`, which an instance without slots has none of until it is asked.
    pub(crate) fn own_slots(&self) -> Slots {
        self.slots.borrow_mut().share()
    }

    pub(crate) fn render_proxy(&self, cx: &mut Cx) -> JsResult<JsValue> {
        Member::RenderProxy.get(self, cx)
    }
}

pub(super) fn null_object(cx: &Cx) -> JsObject {
    js::object_with(None, OrdinaryObject, cx)
}
