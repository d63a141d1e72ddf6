//! `jest.spyOn` and `jest.replaceProperty`, and undoing them.

use std::cell::RefCell;

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, arg};

use super::{function, is_mock};
use crate::value::{Inspect, callback, error};

/// How to put a property back.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Restore {
    object: JsObject,
    key: JsValue,
    undo: Undo,
}

#[derive(Clone, Trace, Finalize)]
enum Undo {
    Assign(JsValue),
    Delete,
    Define(PropertyDescriptor),
}

impl Restore {
    pub(super) fn run(&self, cx: &mut Context) -> JsResult<()> {
        let key = self.key.to_property_key(cx)?;
        match &self.undo {
            Undo::Assign(value) => js::set(&self.object, key, value.clone(), cx),
            Undo::Delete => delete(&self.object, key, cx),
            Undo::Define(descriptor) => self.object.define_property_or_throw(key, descriptor.clone(), cx).map(drop),
        }
    }
}

fn delete(object: &JsObject, key: PropertyKey, cx: &mut Context) -> JsResult<()> {
    object.delete_property_or_throw(key, cx).map(drop)
}

/// What `restoreAllMocks` has to undo, oldest first. A replaced property comes with its handle.
#[derive(Default)]
struct Changes(RefCell<Vec<(Restore, Option<JsValue>)>>);

pub(crate) fn restore_all(cx: &mut Context) -> JsResult<()> {
    js::state::<Changes>(cx).0.take().iter().try_for_each(|(restore, _)| restore.run(cx))
}

/// The property that is about to be changed.
struct Target {
    object: JsObject,
    key: PropertyKey,
    name: String,
}

impl Target {
    fn new(method: &str, args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let (object, key) = (arg(args, 0), arg(args, 1));
        let primitive = || error(format!("Cannot use {method} on a primitive value; {} given", type_of(object)));
        let object = object.as_object().ok_or_else(primitive)?;
        if key.is_null_or_undefined() {
            return Err(error("No property name supplied"));
        }
        Ok(Self { object, key: key.to_property_key(cx)?, name: key.text(cx)? })
    }

    fn missing<T>(&self) -> JsResult<T> {
        Err(error(format!("Property `{}` does not exist in the provided object", self.name)))
    }

    /// The object's own descriptor, or the one it inherits.
    fn descriptor(&self, cx: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
        let mut holder = Some(self.object.clone());
        while let Some(object) = holder {
            if let Some(descriptor) = js::own_property(&object, &self.key, cx)? {
                return Ok(Some(descriptor));
            }
            holder = JsValue::from(object).prototype(cx)?.as_object();
        }
        Ok(None)
    }

    fn configurable_descriptor(&self, cx: &mut Context) -> JsResult<PropertyDescriptor> {
        match self.descriptor(cx)? {
            None => self.missing(),
            Some(descriptor) if descriptor.configurable() == Some(true) => Ok(descriptor),
            Some(_) => Err(error(format!("Property `{}` is not declared configurable", self.name))),
        }
    }

    fn restore(&self, undo: Undo) -> Restore {
        Restore { object: self.object.clone(), key: self.key.clone().into(), undo }
    }

    fn undo_assignment(&self, original: JsValue, cx: &mut Context) -> JsResult<Undo> {
        Ok(if self.object.has_own_property(self.key.clone(), cx)? { Undo::Assign(original) } else { Undo::Delete })
    }

    fn spy(&self, original: &JsValue, undo: Undo, cx: &mut Context) -> JsResult<JsValue> {
        js::state::<Changes>(cx).0.borrow_mut().push((self.restore(undo.clone()), None));
        function::create_spy(original, self.restore(undo), cx)
    }

    /// Defines the accessor anew, with `function` as its getter or setter.
    fn redefine(
        &self,
        descriptor: &PropertyDescriptor,
        access: &str,
        function: JsValue,
        cx: &mut Context,
    ) -> JsResult<()> {
        let builder = PropertyDescriptor::builder()
            .maybe_get(descriptor.get().cloned())
            .maybe_set(descriptor.set().cloned())
            .maybe_enumerable(descriptor.enumerable())
            .maybe_configurable(descriptor.configurable());
        let changed = if access == "get" { builder.get(function) } else { builder.set(function) };
        let refused = |_| js::type_error(format!("Cannot redefine property: {}", self.name));
        self.object.define_property_or_throw(self.key.clone(), changed, cx).map(drop).map_err(refused)
    }
}

fn type_of(value: &JsValue) -> &'static str {
    if value.is_null() { "null" } else { value.type_of() }
}

fn accessor(descriptor: &PropertyDescriptor, access: &str) -> Option<JsValue> {
    let function = match access {
        "get" => descriptor.get(),
        "set" => descriptor.set(),
        _ => None,
    };
    function.filter(|function| function.is_callable()).cloned()
}

pub(crate) fn spy_on(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let target = Target::new("spyOn", args, cx)?;
    if arg(args, 2).to_boolean() {
        return spy_on_accessor(&target, &arg(args, 2).text(cx)?, cx);
    }
    let (original, name) = (js::get(&target.object, &target.key, cx)?, &target.name);
    if !original.to_boolean() {
        return target.missing();
    }
    if is_mock(&original, cx)? {
        return Ok(original);
    }
    if !original.is_callable() {
        let mut message = format!(
            "Cannot spy on the `{name}` property because it is not a function; {} given instead.",
            type_of(&original)
        );
        if !original.is_object() {
            message += &format!(
                " If you are trying to mock a property, use `jest.replaceProperty(object, '{name}', value)` instead."
            );
        }
        return Err(error(message));
    }
    if let Some(descriptor) = target.descriptor(cx)?.filter(|descriptor| accessor(descriptor, "get").is_some()) {
        let spy = target.spy(&original, Undo::Define(descriptor.clone()), cx)?;
        target.redefine(&descriptor, "get", callback(spy, |_, spy, _| Ok(spy.clone()), cx), cx)?;
    } else {
        let spy = target.spy(&original, target.undo_assignment(original.clone(), cx)?, cx)?;
        js::set(&target.object, &target.key, spy, cx)?;
    }
    js::get(&target.object, &target.key, cx)
}

fn spy_on_accessor(target: &Target, access: &str, cx: &mut Context) -> JsResult<JsValue> {
    let descriptor = target.configurable_descriptor(cx)?;
    let lacking = || error(format!("Property `{}` does not have access type {access}", target.name));
    let original = accessor(&descriptor, access).ok_or_else(lacking)?;
    let spy =
        if is_mock(&original, cx)? { original } else { target.spy(&original, Undo::Define(descriptor.clone()), cx)? };
    target.redefine(&descriptor, access, spy.clone(), cx)?;
    Ok(spy)
}

pub(crate) fn replace_property(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let target = Target::new("replaceProperty", args, cx)?;
    let (descriptor, name) = (target.configurable_descriptor(cx)?, &target.name);
    let refuse = |reason: &str, advice: &str| {
        Err(error(format!(
            "Cannot replace the `{name}` property because it {reason}. \
             Use `jest.spyOn(object, '{name}'{advice}` instead."
        )))
    };
    if let Some(access) = ["get", "set"].into_iter().find(|access| accessor(&descriptor, access).is_some()) {
        return refuse(&format!("has a {access}ter"), &format!(", '{access}').mockReturnValue(value)"));
    }
    let original = descriptor.value().cloned().unwrap_or_default();
    if original.is_callable() {
        return refuse("is a function", ")");
    }
    let (changes, restore) = (js::state::<Changes>(cx), target.restore(target.undo_assignment(original, cx)?));
    let same = |other: &Restore| other.object == restore.object && other.key == restore.key;
    let earlier = changes.0.borrow().iter().find_map(|(other, handle)| handle.clone().filter(|_| same(other)));
    let handle = earlier.unwrap_or_else(|| {
        let handle = replacement(&restore, cx);
        changes.0.borrow_mut().push((restore.clone(), Some(handle.clone())));
        handle
    });
    handle.invoke("replaceValue", std::slice::from_ref(arg(args, 2)), cx)
}

/// The `{ replaceValue, restore }` of a replaced property.
fn replacement(restore: &Restore, cx: &Context) -> JsValue {
    let handle = js::object(cx);
    let captures = (restore.clone(), JsValue::from(handle.clone()));
    let replace = |args: &[JsValue], (restore, handle): &(Restore, JsValue), cx: &mut Context| {
        Restore { undo: Undo::Assign(arg(args, 0).clone()), ..restore.clone() }.run(cx).map(|()| handle.clone())
    };
    let undo = |_: &[JsValue], (restore, handle): &(Restore, JsValue), cx: &mut Context| {
        js::state::<Changes>(cx).0.borrow_mut().retain(|(_, other)| other.as_ref() != Some(handle));
        restore.run(cx).map(|()| JsValue::undefined())
    };
    js::put(&handle, "replaceValue", callback(captures.clone(), replace, cx));
    js::put(&handle, "restore", callback(captures, undo, cx));
    handle.into()
}
