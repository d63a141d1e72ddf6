//! Vue's tests and conversions of JavaScript values.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};
use vuelet_engine::js;

use super::{Js, call_global, for_in, k, own_keys};
use crate::cx::Cx;

/// `typeof value === "object"`, but not `null`.
#[inline]
pub(crate) fn is_object(value: &JsValue) -> bool {
    value.as_object().is_some_and(|object| !object.is_callable())
}

/// A string, number, symbol or boolean.
#[inline]
pub(crate) fn is_primitive(value: &JsValue) -> bool {
    value.is_string() || value.is_number() || value.is_boolean() || value.is_symbol()
}

pub(crate) fn is_plain_object(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    match value.as_object() {
        Some(object) if object.is_ordinary() => {
            Ok(object.at(JsSymbol::to_string_tag(), cx)?.as_string().is_none_or(|tag| tag == js_string!("Object")))
        }
        Some(object) if !object.is_array() && !object.is_callable() => Ok(js::type_tag(value, cx)? == "Object"),
        _ => Ok(false),
    }
}

pub(crate) fn is_promise(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && value.at(k!("then"), cx)?.is_callable() && value.at(k!("catch"), cx)?.is_callable())
}

/// Whether the key starts with `$` or `_`.
pub(crate) fn is_reserved(key: &PropertyKey) -> bool {
    matches!(key, PropertyKey::String(name) if matches!(name.code_unit_at(0), Some(0x24 | 0x5f)))
}

#[inline]
pub(crate) fn is_nan(value: &JsValue) -> bool {
    value.as_number().is_some_and(f64::is_nan)
}

/// `!Object.is(a, b)`.
#[inline]
pub(crate) fn has_changed(a: &JsValue, b: &JsValue) -> bool {
    // SAFETY: a value is one NaN-boxed word, or this would not compile. The copies are not dropped.
    let bits = |value: &JsValue| unsafe { std::mem::transmute::<JsValue, u64>(std::ptr::read(value)) };
    // Boa takes a hundred instructions to find that a value is itself.
    bits(a) != bits(b) && !JsValue::same_value(a, b)
}

/// `String(value)`, for a message.
pub(crate) fn text_of(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    Ok(js::text(&js::to_string(value, cx)?))
}

/// `JSON.stringify(...args)`.
pub(crate) fn stringify(args: &[JsValue], cx: &mut Context) -> JsResult<JsString> {
    js::call_json(k!("stringify"), args, cx)?.to_string(cx)
}

/// What `{{ value }}` shows.
#[inline]
pub(crate) fn to_display_string(value: &JsValue, cx: &mut Cx) -> JsResult<JsString> {
    if let Some(string) = value.as_string() {
        return Ok(string);
    }
    if value.is_null_or_undefined() {
        return Ok(js_string!());
    }
    if value.is_object() && shows_as_json(value, cx)? {
        let replacer = cx.singleton(|cx| {
            Ok(cx.function("replacer", 2, |_, args, cx| {
                let value = js::arg(args, 1);
                if value.flag(k!("__v_isRef"), cx)? { value.at(k!("value"), cx) } else { Ok(value.clone()) }
            }))
        })?;
        return stringify(&[value.clone(), replacer.into(), 2.into()], cx);
    }
    js::to_string(value, cx)
}

fn shows_as_json(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let inherited = cx.intrinsics().constructors().object().prototype().at(k!("toString"), cx)?;
    Ok(js::is_array(value, cx) || (is_plain_object(value, cx)? && value.at(k!("toString"), cx)? == inherited))
}

/// The number that `value` starts with, or else `value`.
pub(crate) fn to_number(value: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let number = call_global(k!("parseFloat"), std::slice::from_ref(value), cx)?;
    Ok(if is_nan(&number) { value.clone() } else { number })
}

/// Copies every enumerable property, inherited ones too.
pub(crate) fn extend(to: &JsValue, from: &JsValue, cx: &mut Cx) -> JsResult<()> {
    for_in(from, cx)?.iter().try_for_each(|key| {
        let value = from.at(key, cx)?;
        to.assign(key, value, cx)
    })
}

/// Takes `item` out of a JavaScript array.
pub(crate) fn remove(array: &JsValue, item: &JsValue, cx: &mut Context) -> JsResult<()> {
    let index = array.invoke(k!("indexOf"), std::slice::from_ref(item), cx)?;
    let is_plain = |it: &JsObject| it.prototype() == Some(cx.intrinsics().constructors().array().prototype());
    match index.as_number() {
        // Lists are mostly emptied from the front, where Boa's `shift` is far quicker.
        Some(0.0) if array.as_object().is_some_and(|it| is_plain(&it)) => array.invoke(k!("shift"), &[], cx).map(drop),
        Some(0.0..) => array.invoke(k!("splice"), &[index, 1.into()], cx).map(drop),
        _ => Ok(()),
    }
}

/// Whether two values have the same shape and print the same.
pub(crate) fn loose_equal(a: &JsValue, b: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    loose_equal_within(a, b, MAX_COMPARISON_DEPTH, cx)
}

/// Vue overflows its stack on cyclic values, and calls them unequal.
const MAX_COMPARISON_DEPTH: usize = 2000;

fn loose_equal_within(a: &JsValue, b: &JsValue, depth: usize, cx: &mut Cx) -> JsResult<bool> {
    match (is_object(a), is_object(b)) {
        _ if a.strict_equals(b) => Ok(true),
        (false, false) => Ok(js::to_string(a, cx)? == js::to_string(b, cx)?),
        (true, true) if depth > 0 => Ok(same_members(a, b, depth - 1, cx).unwrap_or(false)),
        _ => Ok(false),
    }
}

fn same_members(a: &JsValue, b: &JsValue, depth: usize, cx: &mut Cx) -> JsResult<bool> {
    let date = cx.global_object().at(k!("Date"), cx)?;
    let (left, right) = (a.to_object(cx)?, b.to_object(cx)?);
    let keys = match (js::is_array(a, cx), js::is_array(b, cx)) {
        (true, true) if js::length(&left, cx)? == js::length(&right, cx)? => own_keys(&left, cx)?,
        (false, false) if a.instance_of(&date, cx)? && b.instance_of(&date, cx)? => {
            return Ok(a.invoke(k!("getTime"), &[], cx)?.strict_equals(&b.invoke(k!("getTime"), &[], cx)?));
        }
        (false, false) if own_keys(&left, cx)?.len() == own_keys(&right, cx)?.len() => own_keys(&left, cx)?,
        _ => return Ok(false),
    };
    for key in keys.iter() {
        if !loose_equal_within(&a.at(key, cx)?, &b.at(key, cx)?, depth, cx)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(crate) fn loose_index_of(array: &JsValue, value: &JsValue, cx: &mut Cx) -> JsResult<Option<usize>> {
    for (index, item) in js::elements(&array.to_object(cx)?, cx)?.iter().enumerate() {
        if loose_equal(item, value, cx)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
