//! Built-in objects: looking inside them, and making them.

use boa_engine::builtins::date::Date;
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::object::builtins::{JsArrayBuffer, JsDate};
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};

use super::{Key, to_text};

/// The entries of a `Map`.
pub fn map_entries(object: &JsObject) -> Option<Vec<(JsValue, JsValue)>> {
    let map = object.downcast_ref::<OrderedMap<JsValue>>()?;
    Some(map.iter().map(|(key, value)| (key.clone(), value.clone())).collect())
}

/// The items of a `Set`.
pub fn set_items(object: &JsObject) -> Option<Vec<JsValue>> {
    Some(object.downcast_ref::<OrderedSet>()?.iter().cloned().collect())
}

/// The primitive inside an object such as `new Number(1)`.
pub fn unboxed(object: &JsObject) -> Option<JsValue> {
    (object.downcast_ref::<f64>().map(|it| (*it).into()))
        .or_else(|| object.downcast_ref::<bool>().map(|it| (*it).into()))
        .or_else(|| object.downcast_ref::<JsString>().map(|it| it.clone().into()))
        .or_else(|| object.downcast_ref::<JsBigInt>().map(|it| it.clone().into()))
        .or_else(|| object.downcast_ref::<JsSymbol>().map(|it| it.clone().into()))
}

/// The time of a `Date`, which is NaN if it is invalid.
pub fn date_time(object: &JsObject, cx: &mut Context) -> Option<f64> {
    if !object.is::<Date>() {
        return None;
    }
    JsDate::from_object(object.clone()).ok()?.get_time(cx).ok()?.as_number()
}

/// The word that `Object.prototype.toString` gives for `value`, such as `Array`.
pub fn type_tag(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    let text = to_text(&OrdinaryObject::to_string(value, &[], cx)?, cx)?;
    Ok(text["[object ".len()..text.len() - 1].to_owned())
}

/// The name of the nearest named `constructor` that `object` inherits.
pub fn constructor_name(object: &JsObject, cx: &mut Context) -> Option<String> {
    std::iter::successors(object.prototype(), JsObject::prototype).find_map(|prototype| {
        let constructor = super::own_property(&prototype, "constructor", cx).ok()??.value()?.as_callable()?;
        let name = super::get(&constructor, "name", cx).ok()?.as_string()?;
        (!name.is_empty()).then(|| super::text(&name))
    })
}

/// `JSON[method](...args)`, even if a script has replaced the global `JSON`.
pub fn call_json(method: impl Key, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    super::call_method(&cx.intrinsics().objects().json().into(), method, args, cx)
}

/// `new Proxy(target, handler)`.
pub fn proxy(target: &JsObject, handler: &JsObject, cx: &mut Context) -> JsResult<JsObject> {
    let constructor = cx.intrinsics().constructors().proxy().constructor();
    constructor.construct(&[target.clone().into(), handler.clone().into()], None, cx)
}

/// The bytes of an `ArrayBuffer`, or those that a typed array or `DataView` covers.
pub fn bytes_of(object: &JsObject, cx: &mut Context) -> JsResult<Vec<u8>> {
    if let Ok(buffer) = JsArrayBuffer::from_object(object.clone()) {
        return Ok(buffer.data().map(|data| data.to_vec()).unwrap_or_default());
    }
    let buffer = JsArrayBuffer::from_object(super::get(object, js_string!("buffer"), cx)?.to_object(cx)?)?;
    let start = super::get(object, js_string!("byteOffset"), cx)?.to_length(cx)? as usize;
    let length = super::get(object, js_string!("byteLength"), cx)?.to_length(cx)? as usize;
    Ok(buffer.data().and_then(|data| Some(data.get(start..start + length)?.to_vec())).unwrap_or_default())
}
