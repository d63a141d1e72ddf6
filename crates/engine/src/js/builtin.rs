//! Looking inside built-in objects, without running scripts.

use boa_engine::builtins::date::Date;
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsBigInt, JsObject, JsResult, JsString, JsSymbol, JsValue};

use super::to_text;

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

/// The word that `Object.prototype.toString` gives for `object`, such as `Array`.
pub fn to_string_tag(object: &JsObject, cx: &mut Context) -> JsResult<String> {
    let text = to_text(&OrdinaryObject::to_string(&object.clone().into(), &[], cx)?, cx)?;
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
