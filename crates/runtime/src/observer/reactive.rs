//! `defineReactive`: one property that tracks its readers.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::{Shared, WeakShared};

use super::{Change, Dep, Observer, Watcher, array, observe};
use crate::composition::is_ref;
use crate::cx::Cx;
use crate::util::{Direct, Js, Slot, accessor, has_changed, k, undefined, warn_js};

/// What happens before a write.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) enum Guard {
    #[default]
    None,
    /// The owner is an instance, and only its parent should write this prop.
    Prop,
    Injection,
    Custom(JsValue),
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Reactive(Shared<State>);

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct State {
    value: Slot<JsValue>,
    /// Made by the first watcher to read the property; most are never read by one.
    dep: Slot<Option<Dep>>,
    /// The dep of the value's observer.
    child: Slot<Option<Dep>>,
    shallow: bool,
    owner: JsObject,
    #[unsafe_ignore_trace]
    key: PropertyKey,
    guard: Guard,
    /// The getter and setter that the property had before.
    wrapped: Option<Box<(JsValue, JsValue)>>,
}

#[derive(Clone)]
pub(crate) struct WeakReactive(WeakShared<State>);

impl WeakReactive {
    pub(crate) fn upgrade(&self) -> Option<Reactive> {
        self.0.upgrade().map(Reactive)
    }
}

impl State {
    fn new(owner: &JsObject, key: &PropertyKey, value: JsValue, shallow: bool) -> Self {
        let (owner, key, value) = (owner.clone(), key.clone(), Slot::new(value));
        Self {
            value,
            dep: Slot::default(),
            child: Slot::default(),
            shallow,
            owner,
            key,
            guard: Guard::None,
            wrapped: None,
        }
    }
}

impl Reactive {
    /// A prop's value, which is not a property of anything yet.
    pub(crate) fn shallow(
        owner: &JsObject,
        key: &PropertyKey,
        value: JsValue,
        guard: Guard,
        cx: &mut Cx,
    ) -> JsResult<Self> {
        let reactive = Self(Shared::new(State { guard, ..State::new(owner, key, value, true) }));
        reactive.observe_value(cx)?;
        Ok(reactive)
    }

    /// Call [`Self::observe_value`] next.
    pub(super) fn unobserved(owner: &JsObject, key: &PropertyKey, value: JsValue, shallow: bool) -> Self {
        Self(Shared::new(State::new(owner, key, value, shallow)))
    }

    pub(super) fn observe_value(&self, cx: &mut Cx) -> JsResult<()> {
        self.0.child.set(child_dep(&self.0.value.get(), self.0.shallow, cx)?);
        Ok(())
    }

    pub(crate) fn dep(&self) -> Dep {
        self.0.dep.or_init(Dep::default)
    }

    /// The value, with nothing tracked or unwrapped.
    #[inline]
    fn peek(&self, cx: &mut Cx) -> JsResult<JsValue> {
        match self.0.wrapped.as_deref() {
            Some((getter, _)) if !getter.is_undefined() => js::call(getter, &self.0.owner.clone().into(), &[], cx),
            _ => Ok(self.0.value.get()),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cx: &mut Cx) -> JsResult<JsValue> {
        let value = self.peek(cx)?;
        if cx.rt.target.borrow().is_some() {
            self.0.dep.borrow_mut().get_or_insert_default().depend(cx);
            Watcher::on_track("get", &self.0.owner, &self.0.key, cx)?;
            if self.0.child.borrow().is_some() {
                self.depend_on_child(&value, cx)?;
            }
        }
        // A ref is never observed.
        let may_be_ref = value.is_object() && (self.0.wrapped.is_some() || self.0.child.borrow().is_none());
        if !self.0.shallow && may_be_ref && is_ref(&value, cx)? { value.at(k!("value"), cx) } else { Ok(value) }
    }

    fn depend_on_child(&self, value: &JsValue, cx: &mut Cx) -> JsResult<()> {
        let Some(child) = self.0.child.get() else { return Ok(()) };
        child.depend(cx);
        match value.as_object().filter(JsObject::is_array) {
            Some(array) if child.first_deep_visit(cx) => array::depend_on_elements(&array, cx),
            _ => Ok(()),
        }
    }

    pub(crate) fn set(&self, new: &JsValue, cx: &mut Cx) -> JsResult<()> {
        let State { owner, key, shallow, .. } = &*self.0;
        let old = self.peek(cx)?;
        if !has_changed(&old, new) {
            return Ok(());
        }
        self.guard(cx)?;
        match self.0.wrapped.as_deref() {
            Some((_, setter)) if setter.is_undefined() => return Ok(()),
            Some((_, setter)) => drop(js::call(setter, &owner.clone().into(), std::slice::from_ref(new), cx)?),
            None if !shallow && is_ref(&old, cx)? && !is_ref(new, cx)? => {
                return old.assign(k!("value"), new.clone(), cx);
            }
            None => self.0.value.set(new.clone()),
        }
        self.0.child.set(child_dep(new, *shallow, cx)?);
        let change = Change { kind: "set", target: owner, key, values: Some((new, &old)) };
        self.0.dep.get().map_or(Ok(()), |dep| dep.notify(Some(&change), cx))
    }

    fn guard(&self, cx: &mut Cx) -> JsResult<()> {
        let key = &self.0.key;
        let message = match &self.0.guard {
            Guard::Prop if !cx.rt.is_updating_child.get() => format!(
                "Avoid mutating a prop directly since the value will be overwritten whenever the parent component \
                 re-renders. Instead, use a data or computed property based on the prop's value. Prop being mutated: \
                 \"{key}\""
            ),
            Guard::Injection => format!(
                "Avoid mutating an injected value directly since the changes will be overwritten whenever the provided \
                 component re-renders. injection being mutated: \"{key}\""
            ),
            Guard::Custom(callback) => return js::call(callback, &undefined(), &[], cx).map(drop),
            Guard::Prop | Guard::None => return Ok(()),
        };
        warn_js(&message, &self.0.owner.clone().into(), cx)
    }

    /// One function that is both the getter and the setter, which halves what each property costs.
    pub(crate) fn to_accessor(&self, cx: &Cx) -> JsObject {
        cx.getter(Direct::Reactive(WeakReactive(self.0.downgrade())), self.clone(), |_, args, reactive, cx| match args
            .first()
        {
            None => reactive.get(cx),
            Some(value) => reactive.set(value, cx).map(|()| undefined()),
        })
    }

    /// Adds the property to an ordinary object that does not have it.
    pub(crate) fn attach(&self, object: &JsObject, cx: &Cx) {
        accessor(object, &self.0.key, self.to_accessor(cx));
    }
}

#[inline]
fn child_dep(value: &JsValue, shallow: bool, cx: &mut Cx) -> JsResult<Option<Dep>> {
    if !value.is_object() {
        return Ok(None);
    }
    let observer = if shallow { Observer::seen_on(value, cx)? } else { observe(value, false, cx)? };
    Ok(observer.map(|observer| observer.dep()))
}

/// Makes `object[key]` reactive, starting from `value` or else from what it holds. A locked property is left alone.
pub(crate) fn define_reactive(
    object: &JsObject,
    key: &PropertyKey,
    value: Option<JsValue>,
    guard: Guard,
    shallow: bool,
    cx: &mut Cx,
) -> JsResult<Option<Reactive>> {
    let property = js::own_property(object, key, cx)?;
    if property.as_ref().is_some_and(|property| property.configurable() == Some(false)) {
        return Ok(None);
    }
    let half = |function: Option<&JsValue>| function.cloned().unwrap_or_default();
    let wrapped = property.map(|property| (half(property.get()), half(property.set())));
    let wrapped = wrapped.filter(|(getter, setter)| !(getter.is_undefined() && setter.is_undefined()));
    let value = match value {
        Some(value) => value,
        None if wrapped.as_ref().is_some_and(|(_, setter)| setter.is_undefined()) => undefined(),
        None => object.at(key, cx)?,
    };
    let state = State { guard, wrapped: wrapped.map(Box::new), ..State::new(object, key, value, shallow) };
    let reactive = Reactive(Shared::new(state));
    reactive.observe_value(cx)?;
    cx.rt.getters.forget_recent();
    let function = reactive.to_accessor(cx);
    let descriptor = PropertyDescriptor::builder().get(function.clone()).set(function);
    object.define_property_or_throw(key.clone(), descriptor.enumerable(true).configurable(true), cx)?;
    Ok(Some(reactive))
}
