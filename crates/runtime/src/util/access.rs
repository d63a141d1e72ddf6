//! Reading and writing JavaScript values in few words.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, Key};

use crate::cx::Cx;

/// A property key that costs nothing to make.
macro_rules! k {
    ($name:literal) => {
        boa_engine::property::PropertyKey::String(boa_engine::js_string!($name))
    };
}
pub(crate) use k;

pub(crate) const fn undefined() -> JsValue {
    JsValue::undefined()
}

/// `a == b`, by [`js::same_text`].
#[inline]
pub(crate) fn same_key(a: &PropertyKey, b: &PropertyKey) -> bool {
    match (a, b) {
        (PropertyKey::String(a), PropertyKey::String(b)) => js::same_text(a, b),
        _ => a == b,
    }
}

/// Property access on objects and on any value.
pub(crate) trait Js {
    /// `self?.[key]`.
    fn at(&self, key: impl Key, cx: &mut Context) -> JsResult<JsValue>;
    /// `self[key] = value`, in strict code.
    fn assign(&self, key: impl Key, value: impl Into<JsValue>, cx: &mut Context) -> JsResult<()>;
    /// `self[key](...args)`.
    fn invoke(&self, key: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue>;
    /// `hasOwn(self, key)`; false for primitives.
    fn owns(&self, key: impl Key, cx: &mut Context) -> JsResult<bool>;
    /// `key in self`; false for primitives.
    fn has(&self, key: impl Key, cx: &mut Context) -> JsResult<bool>;

    /// `!!self?.[key]`.
    #[inline]
    fn flag(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        Ok(self.at(key, cx)?.to_boolean())
    }

    /// `self?.[key] || None`.
    #[inline]
    fn truthy(&self, key: impl Key, cx: &mut Context) -> JsResult<Option<JsValue>> {
        Ok(Some(self.at(key, cx)?).filter(JsValue::to_boolean))
    }

    /// `self?.[key] ?? None`.
    #[inline]
    fn defined(&self, key: impl Key, cx: &mut Context) -> JsResult<Option<JsValue>> {
        Ok(Some(self.at(key, cx)?).filter(|value| !value.is_null_or_undefined()))
    }

    /// The elements of the array at `key`, or none.
    fn items(&self, key: impl Key, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        self.at(key, cx)?.as_object().map_or(Ok(Vec::new()), |array| js::elements(&array, cx))
    }

    /// `self[key] ||= make()`.
    fn ensure(&self, key: PropertyKey, make: fn(&mut Context) -> JsObject, cx: &mut Context) -> JsResult<JsValue> {
        if let Some(value) = self.truthy(&key, cx)? {
            return Ok(value);
        }
        let value = make(cx);
        self.assign(key, value.clone(), cx)?;
        Ok(value.into())
    }
}

/// What a look along a prototype chain comes to.
pub(super) enum Found {
    Value(JsValue),
    Getter(JsObject),
    Nothing,
    /// An exotic object is in the way.
    Unknown,
}

/// Looks `key` up in the objects' own tables, which is several times quicker than Boa's `[[Get]]`.
pub(super) fn find(object: &JsObject, key: &PropertyKey) -> Found {
    if !object.is_ordinary() && !object.is_array() {
        return Found::Unknown;
    }
    let object = object.borrow();
    match object.properties().get(key) {
        Some(property) => match property.value() {
            Some(value) => Found::Value(value.clone()),
            None => property.get().and_then(JsValue::as_object).map_or(Found::Nothing, Found::Getter),
        },
        None => object.prototype().map_or(Found::Nothing, |prototype| find(&prototype, key)),
    }
}

/// Whether `key in object` is known to be false.
pub(crate) fn is_missing(object: &JsObject, key: &PropertyKey) -> bool {
    object.is_ordinary()
        && !object.borrow().properties().contains_key(key)
        && object.prototype().is_none_or(|prototype| is_missing(&prototype, key))
}

impl Js for JsObject {
    #[inline]
    fn at(&self, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
        let key = key.into_key();
        match find(self, &key) {
            Found::Value(value) => Ok(value),
            Found::Getter(getter) => getter.call(&self.clone().into(), &[], cx),
            Found::Nothing => Ok(undefined()),
            Found::Unknown => self.get(key, cx),
        }
    }

    #[inline]
    fn assign(&self, key: impl Key, value: impl Into<JsValue>, cx: &mut Context) -> JsResult<()> {
        js::set(self, key, value, cx)
    }

    fn invoke(&self, key: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        js::call_method(&self.clone().into(), key, args, cx)
    }

    #[inline]
    fn owns(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        let key = key.into_key();
        if self.is_ordinary() {
            Ok(self.borrow().properties().contains_key(&key))
        } else {
            self.has_own_property(key, cx)
        }
    }

    #[inline]
    fn has(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        self.has_property(key.into_key(), cx)
    }
}

impl Js for JsValue {
    #[inline]
    fn at(&self, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
        match self.as_object() {
            Some(object) => object.at(key, cx),
            None if self.is_null_or_undefined() => Ok(undefined()),
            None => js::get_value(self, key, cx),
        }
    }

    fn assign(&self, key: impl Key, value: impl Into<JsValue>, cx: &mut Context) -> JsResult<()> {
        let key = key.into_key();
        match self.as_object() {
            Some(object) => object.assign(key, value, cx),
            None if self.is_null_or_undefined() => {
                Err(js::type_error(format!("Cannot set properties of {} (setting '{key}')", self.display())))
            }
            None => {
                let (kind, shown) = (self.type_of(), super::text_of(self, cx)?);
                Err(js::type_error(format!("Cannot create property '{key}' on {kind} '{shown}'")))
            }
        }
    }

    fn invoke(&self, key: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        js::call_method(self, key, args, cx)
    }

    #[inline]
    fn owns(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        self.as_object().map_or(Ok(false), |object| object.owns(key, cx))
    }

    #[inline]
    fn has(&self, key: impl Key, cx: &mut Context) -> JsResult<bool> {
        self.as_object().map_or(Ok(false), |object| object.has(key, cx))
    }
}

/// The value of an own data property, read without running any script.
#[inline]
fn own_value(object: &JsObject, key: &PropertyKey) -> Option<JsValue> {
    object.borrow().properties().get(key)?.value().cloned()
}

/// Defines an enumerable accessor whose one function gets without an argument and sets with one.
#[inline]
pub(crate) fn accessor(object: &JsObject, key: impl Key, function: JsObject) {
    js::define_accessor(object, key, Some(function.clone()), Some(function), js::PLAIN);
}

/// Calls a global function as the page has it now, so that fake timers and spies apply.
pub(crate) fn call_global(name: PropertyKey, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    cx.global_object().invoke(name, args, cx)
}

#[derive(Trace, Finalize, JsData)]
struct Mark<T: Trace + 'static> {
    /// A copy of the function's properties must not pass for the function.
    owner: JsObject,
    data: T,
}

/// Hides `data` on a function, since Boa does not show what a native function has captured.
pub(crate) fn mark<T: Trace + 'static>(function: &JsObject, data: T, cx: &Cx) {
    js::hidden(function, &cx.rt.mark, js::object_with(None, Mark { owner: function.clone(), data }, cx));
}

/// What [`mark`] hid on `function`.
#[inline]
pub(crate) fn marked<T: Trace + Clone + 'static>(function: &JsObject, cx: &Cx) -> Option<T> {
    let holder = own_value(function, &cx.rt.mark.clone().into())?.as_object()?;
    let mark = holder.downcast_ref::<Mark<T>>()?;
    (mark.owner == *function).then(|| mark.data.clone())
}

/// Defines a property that is not enumerable, on any object of the user's.
pub(crate) fn def(object: &JsObject, key: PropertyKey, value: impl Into<JsValue>, cx: &mut Context) -> JsResult<()> {
    let descriptor = PropertyDescriptor::builder().value(value).writable(true).enumerable(false).configurable(true);
    object.define_property_or_throw(key, descriptor, cx).map(drop)
}
