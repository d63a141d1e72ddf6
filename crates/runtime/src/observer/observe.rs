//! `observe`, `set` and `delete`: making whole objects reactive, and changing their keys.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use smallvec::SmallVec;
use vuelet_engine::js;

use super::{Change, Dep, Guard, Reactive, array, define_reactive, views};
use crate::composition::{is_readonly, is_ref};
use crate::cx::Cx;
use crate::util::{Js, call_global, def, is_plain_object, is_primitive, k, lacks, own_keys, text_of, undefined, warn};
use crate::value::Fields;
use crate::vdom::View;

/// What `__ob__` holds.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Observer(pub(super) JsObject<ObserverState>);

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct ObserverState {
    pub(super) value: JsObject,
    dep: Dep,
    pub(super) shallow: bool,
    /// How many instances have the value as their `$data`.
    pub(super) vm_count: i32,
}

impl Observer {
    pub(super) fn from_value(value: &JsValue) -> Option<Self> {
        value.as_object()?.downcast().ok().map(Self)
    }

    /// `value.__ob__`.
    #[inline]
    pub(crate) fn seen_on(value: &JsValue, cx: &mut Context) -> JsResult<Option<Self>> {
        value.as_object().map_or(Ok(None), |object| Ok(Self::from_value(&object.at(k!("__ob__"), cx)?)))
    }

    pub(crate) fn dep(&self) -> Dep {
        self.0.borrow().data().dep.clone()
    }

    pub(crate) fn is_shallow(&self) -> bool {
        self.0.borrow().data().shallow
    }

    pub(crate) fn count_vm(&self, change: i32) {
        self.0.borrow_mut().data_mut().vm_count += change;
    }

    fn is_root_data(&self) -> bool {
        self.0.borrow().data().vm_count != 0
    }

    /// An observer that `value` does not carry yet.
    pub(crate) fn new(value: &JsObject, shallow: bool, cx: &mut Cx) -> JsResult<Self> {
        let prototype = cx.singleton(views::observer_prototype)?;
        let state = ObserverState { value: value.clone(), dep: Dep::default(), shallow, vm_count: 0 };
        Ok(Self(JsObject::new(cx.root_shape(), prototype, state)))
    }

    /// Makes `object` reactive, whatever kind of object it is.
    pub(super) fn observing(object: &JsObject, shallow: bool, cx: &mut Cx) -> JsResult<Self> {
        let observer = Self::new(object, shallow, cx)?;
        if !js::is_array(&object.clone().into(), cx) {
            return walk(object, &observer, shallow, cx).map(|()| observer);
        }
        observer.attach(object, cx)?;
        array::intercept_mutators(object, cx)?;
        if !shallow {
            js::elements(object, cx)?.iter().try_for_each(|item| observe(item, false, cx).map(drop))?;
        }
        Ok(observer)
    }

    pub(crate) fn attach(&self, value: &JsObject, cx: &mut Context) -> JsResult<()> {
        let observer = self.0.clone().upcast();
        if value.is_ordinary() || value.is_array() {
            js::hidden(value, k!("__ob__"), observer);
            return Ok(());
        }
        def(value, k!("__ob__"), observer, cx)
    }
}

/// Makes `value` reactive, deeply unless `shallow`, if it is the kind of value that can be.
pub(crate) fn observe(value: &JsValue, shallow: bool, cx: &mut Cx) -> JsResult<Option<Observer>> {
    let Some(object) = value.as_object() else { return Ok(None) };
    // Most new data has none of the marks that are asked for below.
    if cx.rt.should_observe.get()
        && lacks(&object, Fields::OBSERVER | Fields::SKIP | Fields::IS_REF | Fields::SYMBOL, cx)
    {
        let _level = js::descend()?;
        return object.is_extensible(cx)?.then(|| Observer::observing(&object, shallow, cx)).transpose();
    }
    if object.owns(k!("__ob__"), cx)?
        && let Some(observer) = Observer::seen_on(value, cx)?
    {
        return Ok(Some(observer));
    }

    let observable = cx.rt.should_observe.get()
        && (js::is_array(value, cx) || is_plain_object(value, cx)?)
        && object.is_extensible(cx)?
        && !object.flag(k!("__v_skip"), cx)?
        && !is_ref(value, cx)?
        && View::vnode(value).is_none();
    let _level = js::descend()?;
    observable.then(|| Observer::observing(&object, shallow, cx)).transpose()
}

fn walk(object: &JsObject, observer: &Observer, shallow: bool, cx: &mut Cx) -> JsResult<()> {
    let keys = own_keys(object, cx)?;
    // Turning a key into an accessor in place rebuilds the shape from that key on, which is quadratic.
    // Plain values are therefore taken off, last to first, and put back as accessors.
    let plain_value = |key| {
        let property = object.borrow().properties().get(key)?;
        property.value().filter(|_| property.configurable() == Some(true)).cloned()
    };
    let values: Option<SmallVec<[_; 8]>> =
        object.is_ordinary().then(|| keys.iter().map(plain_value).collect()).flatten();
    let Some(values) = values else {
        observer.attach(object, cx)?;
        return keys.iter().try_for_each(|key| define_reactive(object, key, None, Guard::None, shallow, cx).map(drop));
    };
    keys.iter().rev().try_for_each(|key| object.delete_property_or_throw(key.clone(), cx).map(drop))?;
    // All keys are back before any value is observed, since observing can run getters that look at this object.
    let mut nested = SmallVec::<[Reactive; 4]>::new();
    for (key, value) in keys.iter().zip(values) {
        let is_object = value.is_object();
        let reactive = Reactive::unobserved(object, key, value, shallow);
        reactive.attach(object, cx);
        nested.extend(is_object.then_some(reactive));
    }
    observer.attach(object, cx)?;
    nested.iter().try_for_each(|reactive| reactive.observe_value(cx))
}

fn check_target(verb: &str, target: &JsValue, cx: &mut Cx) -> JsResult<()> {
    if target.is_null_or_undefined() || is_primitive(target) {
        let shown = text_of(target, cx)?;
        warn(&format!("Cannot {verb} reactive property on undefined, null, or primitive value: {shown}"), None, cx)?;
    }
    js::get_value(target, k!("__ob__"), cx).map(drop)
}

fn array_index(target: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<Option<f64>> {
    if !js::is_array(target, cx) || key.is_symbol() {
        return Ok(None);
    }
    let index = match key.as_number() {
        Some(index) => index,
        None => call_global(k!("parseFloat"), std::slice::from_ref(key), cx)?.to_number(cx)?,
    };
    Ok((index >= 0.0 && index.fract() == 0.0 && key.to_number(cx)?.is_finite()).then_some(index))
}

fn refuses(verb: &str, target: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    let readonly = is_readonly(target, cx)?;
    if readonly {
        let key = text_of(key, cx)?;
        warn(&format!("{verb} operation on key \"{key}\" failed: target is readonly."), None, cx)?;
    }
    Ok(readonly)
}

fn is_root(target: &JsValue, observer: Option<&Observer>, cx: &mut Cx) -> JsResult<bool> {
    Ok(target.flag(k!("_isVue"), cx)? || observer.is_some_and(Observer::is_root_data))
}

/// `Vue.set`.
pub(crate) fn set(target: &JsValue, key: &JsValue, value: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    check_target("set", target, cx)?;
    if refuses("Set", target, key, cx)? {
        return Ok(undefined());
    }
    if let Some(index) = array_index(target, key, cx)? {
        if index > target.at(k!("length"), cx)?.to_number(cx)? {
            target.assign(k!("length"), index, cx)?;
        }
        target.invoke(k!("splice"), &[key.clone(), 1.into(), value.clone()], cx)?;
        return Ok(value.clone());
    }
    let key: PropertyKey = key.to_property_key(cx)?;
    let Some(object) = target.as_object() else {
        let shown = text_of(target, cx)?;
        return Err(js::type_error(format!("Cannot use 'in' operator to search for '{key}' in {shown}")));
    };
    let observer = Observer::seen_on(target, cx)?;
    let exists = object.has(&key, cx)? && !cx.intrinsics().constructors().object().prototype().has(&key, cx)?;
    if !exists && is_root(target, observer.as_ref(), cx)? {
        let message = "Avoid adding reactive properties to a Vue instance or its root $data at runtime - declare it \
                       upfront in the data option.";
        warn(message, None, cx)?;
    } else if let Some(observer) = observer.filter(|_| !exists) {
        let owner = observer.0.borrow().data().value.clone();
        define_reactive(&owner, &key, Some(value.clone()), Guard::None, observer.is_shallow(), cx)?;
        let change = Change { kind: "add", target: &object, key: &key, values: Some((value, &undefined())) };
        observer.dep().notify(Some(&change), cx)?;
    } else {
        object.assign(key, value.clone(), cx)?;
    }
    Ok(value.clone())
}

/// `Vue.delete`.
pub(crate) fn delete(target: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<()> {
    check_target("delete", target, cx)?;
    if array_index(target, key, cx)?.is_some() {
        return target.invoke(k!("splice"), &[key.clone(), 1.into()], cx).map(drop);
    }
    let observer = Observer::seen_on(target, cx)?;
    if is_root(target, observer.as_ref(), cx)? {
        return warn("Avoid deleting properties on a Vue instance or its root $data - just set it to null.", None, cx);
    }
    if refuses("Delete", target, key, cx)? {
        return Ok(());
    }
    let (object, key) = (target.to_object(cx)?, key.to_property_key(cx)?);
    if !object.owns(&key, cx)? {
        return Ok(());
    }
    object.delete_property_or_throw(key.clone(), cx)?;
    cx.rt.getters.forget_recent();
    let change = Change { kind: "delete", target: &object, key: &key, values: None };
    observer.map_or(Ok(()), |observer| observer.dep().notify(Some(&change), cx))
}
