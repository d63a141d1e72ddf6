//! Objects, arrays and their properties.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::JsArray;
use boa_engine::object::{IndexPropertyValues, NativeObject};
use boa_engine::property::{Attribute, PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string};
use rustc_hash::FxHashSet;

use super::{Native, native_function, range_error, settle_lazy_global, text, type_error};
use crate::mends::limits::MAX_ELEMENTS;

/// The attributes that assignment gives: writable, enumerable and configurable.
pub const PLAIN: Attribute = Attribute::all();

/// The attributes of a built-in method: writable and configurable, but not enumerable.
pub const HIDDEN: Attribute = Attribute::WRITABLE.union(Attribute::CONFIGURABLE);

/// Something that names a property.
pub trait Key {
    /// The name as Boa holds it.
    fn into_key(self) -> PropertyKey;
}

macro_rules! keys {
    ($($type:ty => |$it:ident| $key:expr;)*) => {$(
        impl Key for $type {
            #[inline]
            fn into_key(self) -> PropertyKey {
                let $it = self;
                PropertyKey::from($key)
            }
        }
    )*};
}

keys! {
    &str => |it| JsString::from(it);
    &String => |it| JsString::from(it.as_str());
    String => |it| JsString::from(it);
    JsString => |it| it;
    &JsString => |it| it.clone();
    JsSymbol => |it| it;
    &JsSymbol => |it| it.clone();
    &PropertyKey => |it| it.clone();
    u32 => |it| it;
    i32 => |it| it;
    u64 => |it| it;
    usize => |it| it;
}

impl Key for PropertyKey {
    #[inline]
    fn into_key(self) -> PropertyKey {
        self
    }
}

/// A key as a string; a symbol reads `Symbol(description)`.
pub fn key_string(key: &PropertyKey) -> JsString {
    match key {
        PropertyKey::String(name) => name.clone(),
        PropertyKey::Index(index) => index.get().into(),
        PropertyKey::Symbol(symbol) => symbol.descriptive_string(),
    }
}

/// `{}`, with a shared shape.
pub fn object(cx: &Context) -> JsObject {
    object_with(cx.intrinsics().constructors().object().prototype(), OrdinaryObject, cx)
}

/// An object with a shared shape that inherits from `prototype` and holds `data`.
pub fn object_with<T: NativeObject>(prototype: impl Into<Option<JsObject>>, data: T, cx: &Context) -> JsObject {
    JsObject::new(cx.root_shape(), prototype, data).upcast()
}

/// An object literal.
pub fn object_from<K: Key>(entries: impl IntoIterator<Item = (K, JsValue)>, cx: &Context) -> JsObject {
    let object = object(cx);
    for (key, value) in entries {
        put(&object, key, value);
    }
    object
}

/// An array literal.
pub fn array<V: Into<JsValue>>(items: impl IntoIterator<Item = V>, cx: &mut Context) -> JsObject {
    JsArray::from_iter(items.into_iter().map(Into::into), cx).into()
}

/// `Array.isArray(value)`, which sees through proxies.
pub fn is_array(value: &JsValue, cx: &mut Context) -> bool {
    let Some(object) = value.as_object() else { return false };
    object.is_array() || (object.is::<Proxy>() && is_array_proxy(value, cx))
}

fn is_array_proxy(value: &JsValue, cx: &mut Context) -> bool {
    let array = cx.intrinsics().constructors().array().constructor().into();
    super::call_method(&array, js_string!("isArray"), std::slice::from_ref(value), cx).is_ok_and(|it| it.to_boolean())
}

/// `object[key]`.
#[inline]
pub fn get(object: &JsObject, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
    object.get(key.into_key(), cx)
}

/// `value[key]`, for primitives too.
pub fn get_value(value: &JsValue, key: impl Key, cx: &mut Context) -> JsResult<JsValue> {
    let key = key.into_key();
    if value.is_null_or_undefined() {
        let (value, key) = (value.display(), text(&key_string(&key)));
        return Err(type_error(format!("Cannot read properties of {value} (reading '{key}')")));
    }
    value.to_object(cx)?.get(key, cx)
}

/// `object[key] = value` in strict code: setters run, and a refusal throws.
#[inline]
pub fn set(object: &JsObject, key: impl Key, value: impl Into<JsValue>, cx: &mut Context) -> JsResult<()> {
    object.set(key.into_key(), value, true, cx).map(drop)
}

/// Stores an own data property with no checks. Only for ordinary objects: not proxies, nor an array's elements.
#[inline]
pub fn define(object: &JsObject, key: impl Key, value: impl Into<JsValue>, attributes: Attribute) {
    let descriptor = PropertyDescriptor::builder()
        .value(value)
        .writable(attributes.writable())
        .enumerable(attributes.enumerable())
        .configurable(attributes.configurable());
    object.insert_property(key.into_key(), descriptor);
}

/// [`define`]s a property as an object literal would.
#[inline]
pub fn put(object: &JsObject, key: impl Key, value: impl Into<JsValue>) {
    define(object, key, value, PLAIN);
}

/// [`define`]s a property that is not enumerable.
#[inline]
pub fn hidden(object: &JsObject, key: impl Key, value: impl Into<JsValue>) {
    define(object, key, value, HIDDEN);
}

/// Defines a global that is writable and configurable, but not enumerable.
pub fn global(name: &str, value: impl Into<JsValue>, cx: &Context) {
    hidden(&cx.global_object(), name, value);
}

/// Stores an own accessor with no checks, as [`define`] does.
pub fn define_accessor(
    object: &JsObject,
    key: impl Key,
    get: Option<JsObject>,
    set: Option<JsObject>,
    attributes: Attribute,
) {
    let descriptor = PropertyDescriptor::builder()
        .get(get.map(JsValue::from).unwrap_or_default())
        .set(set.map(JsValue::from).unwrap_or_default())
        .enumerable(attributes.enumerable())
        .configurable(attributes.configurable());
    object.insert_property(key.into_key(), descriptor);
}

fn function_name(key: &PropertyKey) -> JsString {
    match key {
        PropertyKey::Symbol(symbol) => symbol.fn_name(),
        _ => key_string(key),
    }
}

/// Defines a native method. `attributes` is [`PLAIN`] as on `Vue.prototype` and in the DOM, or [`HIDDEN`] as in a class.
pub fn method(object: &JsObject, key: impl Key, length: usize, body: Native, attributes: Attribute, cx: &Context) {
    let key = key.into_key();
    let function = native_function(function_name(&key), length, NativeFunction::from_fn_ptr(body), cx);
    define(object, key, function, attributes);
}

/// Defines a native getter, and a setter if there is one.
pub fn accessor(
    object: &JsObject,
    key: impl Key,
    get: Native,
    set: Option<Native>,
    attributes: Attribute,
    cx: &Context,
) {
    let key = key.into_key();
    let name = function_name(&key);
    let make = |prefix: JsString, length, body| {
        native_function(js_string!(&prefix, &name), length, NativeFunction::from_fn_ptr(body), cx)
    };
    let (get, set) = (make(js_string!("get "), 0, get), set.map(|set| make(js_string!("set "), 1, set)));
    define_accessor(object, key, Some(get), set, attributes);
}

/// `Object.getOwnPropertyDescriptor(object, key)`.
pub fn own_property(object: &JsObject, key: impl Key, cx: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let key = key.into_key();
    settle_lazy_global(object, &key, cx)?;
    stored_property(object, &key, cx)
}

fn stored_property(object: &JsObject, key: &PropertyKey, cx: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let stored = object.borrow().properties().get(key);
    if object.is_ordinary() || object.is_array() || (stored.is_some() && matches!(key, PropertyKey::String(_))) {
        return Ok(stored);
    }
    let found =
        OrdinaryObject::get_own_property_descriptor(&JsValue::undefined(), &[object.clone().into(), key.into()], cx)?;
    found.as_object().map(|found| found.to_property_descriptor(cx)).transpose()
}

/// `Object.keys(object)`.
pub fn keys(object: &JsObject, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let all = object.own_property_keys(cx)?;
    let mut keys = Vec::with_capacity(all.len());
    for key in all {
        if !matches!(key, PropertyKey::Symbol(_)) && is_enumerable(object, &key, cx)? {
            keys.push(key);
        }
    }
    Ok(keys)
}

fn is_enumerable(object: &JsObject, key: &PropertyKey, cx: &mut Context) -> JsResult<bool> {
    Ok(stored_property(object, key, cx)?.is_some_and(|it| it.enumerable() == Some(true)))
}

/// `Object.entries(object)`.
pub fn entries(object: &JsObject, cx: &mut Context) -> JsResult<Vec<(PropertyKey, JsValue)>> {
    keys(object, cx)?.into_iter().map(|key| Ok((key.clone(), object.get(key, cx)?))).collect()
}

/// The keys that `for (key in object)` visits.
pub fn for_in_keys(object: &JsObject, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let mut found = keys(object, cx)?;
    let root = cx.intrinsics().constructors().object().prototype();
    let mut nearer = vec![object.clone()];
    let mut seen = FxHashSet::default();
    // Listing `Object.prototype` would cost more than the usual call does in all, so additions to it are not seen.
    while let Some(parent) = prototype_of(&nearer[nearer.len() - 1], cx)?.filter(|parent| *parent != root) {
        if !seen.insert(parent.clone()) {
            break;
        }
        'keys: for key in keys(&parent, cx)? {
            for object in &nearer {
                if object.has_own_property(key.clone(), cx)? {
                    continue 'keys;
                }
            }
            found.push(key);
        }
        nearer.push(parent);
    }
    Ok(found)
}

fn prototype_of(object: &JsObject, cx: &mut Context) -> JsResult<Option<JsObject>> {
    if !object.is::<Proxy>() {
        return Ok(object.prototype());
    }
    Ok(OrdinaryObject::get_prototype_of(&JsValue::undefined(), &[object.clone().into()], cx)?.as_object())
}

/// The `length` of an array or array-like object.
pub fn length(object: &JsObject, cx: &mut Context) -> JsResult<usize> {
    Ok(object.get(js_string!("length"), cx)?.to_length(cx)? as usize)
}

/// `object[index]`.
#[inline]
pub fn element(object: &JsObject, index: usize, cx: &mut Context) -> JsResult<JsValue> {
    if object.is_array()
        && let IndexPropertyValues::DenseElement(items) = object.borrow().properties().index_property_values()
        && let Some(item) = items.as_slice().get(index)
    {
        return Ok(item.clone());
    }
    object.get(index, cx)
}

/// The elements of an array or array-like object; a hole reads as `undefined`.
pub fn elements(object: &JsObject, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    use IndexPropertyValues::{DenseElement, DenseF64, DenseI32};

    let length = length(object, cx)?;
    if object.is_array() {
        match object.borrow().properties().index_property_values() {
            DenseElement(items) if items.len() == length => return Ok(items.cloned().collect()),
            DenseI32(items) if items.len() == length => return Ok(items.map(|&item| item.into()).collect()),
            DenseF64(items) if items.len() == length => return Ok(items.map(|&item| item.into()).collect()),
            _ => {}
        }
    }
    if length > MAX_ELEMENTS {
        return Err(range_error("Invalid array length"));
    }
    (0..length).map(|index| object.get(index, cx)).collect()
}
