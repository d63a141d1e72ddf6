//! Props: their values, defaults and accessors.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::members::Member;
use super::vm::Keyed;
use super::{Prop, Vm};
use crate::cx::Cx;
use crate::observer::{Guard, Observer, Reactive, observe};
use crate::util::{Direct, Js, Traced, accessor, for_in, is_object, k, known, undefined, warn};
use crate::value::Value;

pub(super) fn init_props(vm: &Vm, definitions: &JsValue, cx: &mut Cx) -> JsResult<()> {
    if vm.has_own_options.get() {
        vm.props_data.set(vm.option(known!("propsData"), cx)?.into());
    }
    let (given, keys) = (vm.props_data.get(), for_in(definitions, cx)?);
    vm.props.set(Keyed { items: Vec::with_capacity(keys.len()), keys: Some(keys) });
    Member::Props.define(&vm.object, cx);
    publish_keys(vm, cx)?;
    let is_root = !vm.parent.get().to_boolean();
    for (index, prop) in Prop::all(definitions, cx)?.iter().enumerate() {
        let (name, value) = (&prop.name, validate_prop(prop, index, &given, Some(vm), cx)?);
        if name.is_reserved_attribute() {
            let attribute = name.hyphenated();
            warn(
                &format!("\"{attribute}\" is a reserved attribute and cannot be used as component prop."),
                Some(vm),
                cx,
            )?;
        }
        let guard = if is_root { Guard::None } else { Guard::Prop };
        let prop = Reactive::shallow(&vm.object, &name.key, value, guard, cx)?;
        // A default may already have asked for `$props`.
        if let Some(object) = vm.rare(|rare| rare.props.as_ref()?.as_object()) {
            prop.attach(&object, cx);
        }
        vm.props.borrow_mut().items.push(prop);
        if !cx.has_member(vm, name)? {
            define_prop(&vm.object, &name.key, index, cx);
        }
    }
    Ok(())
}

/// Sets `$options._propKeys`, once there are both options and keys.
pub(super) fn publish_keys(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let Some(keys) = vm.props.borrow().keys.clone().filter(|_| vm.has_own_options.get()) else { return Ok(()) };
    let keys = js::array(keys.iter(), cx);
    vm.options.get().assign(k!("_propKeys"), keys, cx)
}

/// `_props`.
pub(super) fn to_object(vm: &Vm, cx: &mut Cx) -> JsResult<JsObject> {
    let (object, props) = (js::object(cx), vm.props.borrow().items.clone());
    Observer::new(&object, true, cx)?.attach(&object, cx)?;
    js::hidden(&object, k!("__v_isShallow"), true);
    props.iter().for_each(|prop| prop.attach(&object, cx));
    Ok(object)
}

impl Vm {
    /// The prop `key`, unless a script has put another object in the place of `_props`.
    #[inline]
    pub(crate) fn prop(&self, key: &PropertyKey, hint: usize) -> Option<Reactive> {
        self.rare(|rare| rare.props_replaced.then_some(()))
            .map_or_else(|| self.props.borrow().find(key, hint), |()| None)
    }

    /// Reads `_props[key]`, or writes it.
    fn access_prop(&self, key: &PropertyKey, hint: usize, new: Option<&JsValue>, cx: &mut Cx) -> JsResult<JsValue> {
        match (self.prop(key, hint), new) {
            (Some(prop), None) => prop.get(cx),
            (Some(prop), Some(value)) => prop.set(value, cx).map(|()| undefined()),
            (None, _) => access_through_object(&self.value(), key, new, cx),
        }
    }
}

fn access_through_object(this: &JsValue, key: &PropertyKey, new: Option<&JsValue>, cx: &mut Cx) -> JsResult<JsValue> {
    let props = this.at(k!("_props"), cx)?;
    match new {
        None => js::get_value(&props, key, cx),
        Some(value) => props.assign(key, value.clone(), cx).map(|()| undefined()),
    }
}

/// Defines the accessor of the prop that is `index`th in its options.
pub(crate) fn define_prop(target: &JsObject, key: &PropertyKey, index: usize, cx: &Cx) {
    let function =
        cx.getter(Direct::Prop(key.clone(), index), Traced(key.clone()), move |this, args, Traced(key), cx| {
            match Vm::of(this, cx)? {
                Some(vm) => vm.access_prop(key, index, args.first(), cx),
                None => access_through_object(this, key, args.first(), cx),
            }
        });
    accessor(target, key, function);
}

/// Gives a child the props that its parent has just rendered.
pub(super) fn update_props(vm: &Vm, given: Value, cx: &mut Cx) -> JsResult<()> {
    if !given.is_truthy() || vm.props.borrow().keys.is_none() {
        return Ok(());
    }
    for (index, prop) in Prop::all(&vm.option(known!("props"), cx)?, cx)?.iter().enumerate() {
        let value = validate_prop(prop, index, &given, Some(vm), cx)?;
        vm.access_prop(&prop.name.key, index, Some(&value), cx)?;
    }
    vm.props_data.set(given);
    Ok(())
}

/// The value of the `index`th prop: what was given, cast to a boolean or defaulted, and checked.
pub(crate) fn validate_prop(
    prop: &Prop,
    index: usize,
    given: &Value,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<JsValue> {
    let name = &prop.name;
    let (mut value, absent) = match given.own(&name.key, cx)? {
        Some(value) => (value.into_js(cx)?, false),
        None => (given.get_js(&name.key, cx)?, true),
    };
    if absent && prop.default.is_none() {
        if prop.position("Boolean").is_some() {
            value = false.into();
        }
    } else if value.is_string()
        && let Some(boolean) = prop.position("Boolean")
        && value.as_string().is_some_and(|text| text.is_empty() || PropertyKey::from(text) == *name.hyphenated())
        && prop.position("String").is_none_or(|string| boolean < string)
    {
        value = true.into();
    }
    if let Some(default) = prop.default.as_ref().filter(|_| value.is_undefined()) {
        value = default_value(prop, default, index, vm, cx)?;
        cx.observing(true, |cx| observe(&value, false, cx))?;
    }
    prop.assert(&value, absent, vm, cx).map(|()| value)
}

fn default_value(prop: &Prop, default: &JsValue, index: usize, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<JsValue> {
    let name = &prop.name;
    if is_object(default) {
        let message = format!(
            "Invalid default value for prop \"{}\": Props with type Object/Array must use a factory function to return \
             the default value.",
            name.text
        );
        warn(&message, vm, cx)?;
    }
    // The last render had the default too. A new one would wake the watchers for nothing.
    if let Some(vm) = vm
        && let Some(prop) = vm.prop(&name.key, index)
        && let Some(last) = vm.props_data.get().truthy()
        && last.get(&name.key, cx)?.is_undefined()
        && let Some(value) = Some(prop.get(cx)?).filter(|value| !value.is_undefined())
    {
        return Ok(value);
    }
    if default.is_callable() && prop.position("Function") != Some(0) {
        return js::call(default, &vm.map_or(undefined(), Vm::value), &[], cx);
    }
    Ok(default.clone())
}
