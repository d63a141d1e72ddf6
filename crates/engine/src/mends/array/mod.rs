//! Arrays: V8's sort, a `join` that survives cycles, and quick paths for arrays without holes.

mod timsort;

use std::cell::RefCell;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::IndexPropertyValues;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};

use super::limits::{MAX_NESTING, check_string_length};
use super::{replace, wrap};
use crate::js::{self, StringBuilder};

/// Up to this many elements, Boa moves them one by one about as fast as they can be copied.
const FEW: usize = 8;

pub(super) fn install(cx: &mut Context) {
    let prototype = cx.intrinsics().constructors().array().prototype();
    replace(&prototype, "sort", sort, cx);
    replace(&prototype, "toSorted", to_sorted, cx);
    replace(&prototype, "join", join, cx);
    wrap(&prototype, "pop", pop, cx);
    wrap(&prototype, "splice", splice, cx);
    wrap(&prototype, "unshift", unshift, cx);
    wrap(&prototype, "slice", slice, cx);
    wrap(&prototype, "concat", concat, cx);
    wrap(&prototype, "map", map, cx);
    wrap(&prototype, "filter", filter, cx);
    wrap(&prototype, "indexOf", index_of, cx);
    wrap(&prototype, "includes", includes, cx);
    let typed = cx.intrinsics().constructors().typed_array().prototype();
    wrap(&typed, "sort", sort_typed, cx);
}

/// `this` and its length, if it is an array of plain elements with no holes.
fn dense(this: &JsValue, cx: &mut Context) -> Option<(JsObject, usize)> {
    let array = this.as_object().filter(JsObject::is_array)?;
    let stored = match array.borrow().properties().index_property_values() {
        IndexPropertyValues::DenseElement(items) => items.len(),
        IndexPropertyValues::DenseI32(items) => items.len(),
        IndexPropertyValues::DenseF64(items) => items.len(),
        _ => return None,
    };
    (js::length(&array, cx).ok()? == stored).then_some((array, stored))
}

/// Whether methods that return a new array make an ordinary one from `array`.
fn makes_plain_arrays(array: &JsObject, cx: &mut Context) -> JsResult<bool> {
    let constructor = array.get(js_string!("constructor"), cx)?.as_object();
    Ok(constructor == Some(cx.intrinsics().constructors().array().constructor()))
}

fn can_resize(array: &JsObject, cx: &mut Context) -> JsResult<bool> {
    let length = array.borrow().properties().get(&js_string!("length").into());
    Ok(length.is_some_and(|it| it.writable() == Some(true)) && array.is_extensible(cx)?)
}

/// Replaces all the elements of `array`. Boa offers no way to write them in bulk, so a new array is built
/// and the two trade their insides.
fn refill(array: &JsObject, items: Vec<JsValue>, cx: &mut Context) {
    let fresh = js::array(items, cx);
    if array.prototype() != fresh.prototype() {
        fresh.set_prototype(array.prototype());
    }
    // The first key is `length`.
    for key in array.borrow().shape().keys().into_iter().skip(1) {
        if let Some(property) = array.borrow().properties().get(&key) {
            fresh.insert_property(key, property);
        }
    }
    std::mem::swap(&mut *array.borrow_mut(), &mut *fresh.borrow_mut());
}

/// An index argument that counts from the end if negative; `None` if converting it could run a script.
fn relative(index: &JsValue, default: usize, length: usize) -> Option<usize> {
    if index.is_undefined() {
        return Some(default);
    }
    let index = index.as_i32()?;
    let distance = index.unsigned_abs() as usize;
    Some(if index < 0 { length.saturating_sub(distance) } else { distance.min(length) })
}

/// Boa lists every index to shorten an array that has other properties, as an observed one does.
fn pop(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let Some((array, length @ 1..)) = dense(this, cx)
        && can_resize(&array, cx)?
    {
        let last = array.get(length - 1, cx)?;
        array.delete_property_or_throw(length - 1, cx)?;
        js::define(&array, js_string!("length"), length - 1, Attribute::WRITABLE);
        return Ok(last);
    }
    original.call(this, args, cx)
}

fn splice(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let Some((array, length)) = dense(this, cx)
        && let [start, count, added @ ..] = args
        && let (Some(start), Some(count)) = (relative(start, 0, length), count.as_i32())
        && let end = length.min(start + count.max(0) as usize)
        && added.len() != end - start
        && length - start > FEW.max(length / 16)
        && can_resize(&array, cx)?
        && makes_plain_arrays(&array, cx)?
    {
        let mut items = js::elements(&array, cx)?;
        let removed = js::array(items.splice(start..end, added.iter().cloned()), cx);
        refill(&array, items, cx);
        return Ok(removed.into());
    }
    original.call(this, args, cx)
}

fn unshift(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let Some((array, length)) = dense(this, cx)
        && can_resize(&array, cx)?
        // Boa fills from the far end, which leaves the array sparse for good if more than one item is added.
        && (length > FEW || args.len() > 1)
    {
        let mut items = js::elements(&array, cx)?;
        items.splice(0..0, args.iter().cloned());
        refill(&array, items, cx);
        return Ok((length + args.len()).into());
    }
    original.call(this, args, cx)
}

/// Hands `read` the elements of a dense array from `start` on.
fn scan<T>(array: &JsObject, start: usize, read: impl FnOnce(&mut dyn Iterator<Item = JsValue>) -> T) -> T {
    match array.borrow().properties().index_property_values() {
        IndexPropertyValues::DenseElement(items) => read(&mut items.skip(start).cloned()),
        IndexPropertyValues::DenseI32(items) => read(&mut items.skip(start).map(|&item| item.into())),
        IndexPropertyValues::DenseF64(items) => read(&mut items.skip(start).map(|&item| item.into())),
        _ => read(&mut std::iter::empty()),
    }
}

fn slice(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if let Some((array, length)) = dense(this, cx)
        && let Some(start) = relative(js::arg(args, 0), 0, length)
        && let Some(end) = relative(js::arg(args, 1), length, length)
        && makes_plain_arrays(&array, cx)?
    {
        let items: Vec<JsValue> = scan(&array, start, |items| items.take(end.saturating_sub(start)).collect());
        return Ok(js::array(items, cx).into());
    }
    original.call(this, args, cx)
}

fn concat(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some((first, _)) = dense(this, cx) else { return original.call(this, args, cx) };
    let mut is_plain = makes_plain_arrays(&first, cx)?;
    let mut items = Vec::new();
    for part in [this].into_iter().chain(args) {
        if let Some(object) = part.as_object() {
            is_plain =
                is_plain && !object.is::<Proxy>() && !object.has_property(JsSymbol::is_concat_spreadable(), cx)?;
        }
        match dense(part, cx) {
            Some((array, _)) => scan(&array, 0, |elements| items.extend(elements)),
            None if part.as_object().is_some_and(|object| object.is_array()) => is_plain = false,
            None => items.push(part.clone()),
        }
    }
    if is_plain { Ok(js::array(items, cx).into()) } else { original.call(this, args, cx) }
}

/// Calls the first argument on each element of a dense array, and hands `collect` the index, the element and the
/// result. Gives the array's length, or `None` if the quick path does not apply.
fn visit(
    this: &JsValue,
    args: &[JsValue],
    cx: &mut Context,
    mut collect: impl FnMut(usize, JsValue, JsValue),
) -> JsResult<Option<usize>> {
    let (Some((array, length)), Some(callback)) = (dense(this, cx), js::arg(args, 0).as_callable()) else {
        return Ok(None);
    };
    if !makes_plain_arrays(&array, cx)? {
        return Ok(None);
    }
    for index in 0..length {
        // The callback may have changed the array.
        let item = match scan(&array, index, |items| items.next()) {
            Some(item) => item,
            None if array.has_property(index, cx)? => array.get(index, cx)?,
            None => continue,
        };
        let result = callback.call(js::arg(args, 1), &[item.clone(), index.into(), this.clone()], cx)?;
        collect(index, item, result);
    }
    Ok(Some(length))
}

fn map(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let mut results = Vec::new();
    let Some(length) = visit(this, args, cx, |index, _, result| results.push((index, result)))? else {
        return original.call(this, args, cx);
    };
    if results.len() == length {
        return Ok(js::array(results.into_iter().map(|(_, result)| result), cx).into());
    }
    let with_holes = cx.intrinsics().constructors().array().constructor().construct(&[length.into()], None, cx)?;
    results.into_iter().try_for_each(|(index, result)| js::set(&with_holes, index, result, cx))?;
    Ok(with_holes.into())
}

fn filter(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let mut kept = Vec::new();
    match visit(this, args, cx, |_, item, result| kept.extend(result.to_boolean().then_some(item)))? {
        Some(_) => Ok(js::array(kept, cx).into()),
        None => original.call(this, args, cx),
    }
}

/// Where the first argument is in a dense array; `None` if the quick path does not apply.
fn find(this: &JsValue, args: &[JsValue], same: fn(&JsValue, &JsValue) -> bool, cx: &mut Context) -> Option<i64> {
    let (array, length) = dense(this, cx)?;
    let (wanted, start) = (js::arg(args, 0), relative(js::arg(args, 1), 0, length)?);
    // Comparing two objects through Boa copies both first.
    if let (Some(wanted), IndexPropertyValues::DenseElement(items)) =
        (wanted.as_object(), array.borrow().properties().index_property_values())
    {
        let found = items.skip(start).position(|item| item.as_object().as_ref() == Some(&wanted));
        return Some(found.map_or(-1, |offset| (start + offset) as i64));
    }
    let found = scan(&array, start, |items| items.enumerate().find(|(_, item)| same(item, wanted)));
    Some(found.map_or(-1, |(offset, _)| (start + offset) as i64))
}

fn index_of(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    find(this, args, JsValue::strict_equals, cx).map_or_else(|| original.call(this, args, cx), |at| Ok(at.into()))
}

fn includes(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    find(this, args, JsValue::same_value_zero, cx)
        .map_or_else(|| original.call(this, args, cx), |at| Ok((at >= 0).into()))
}

/// The arrays that are being joined.
#[derive(Default)]
struct Joining(RefCell<Vec<JsObject>>);

fn join(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let array = this.to_object(cx)?;
    let length = js::length(&array, cx)?;
    let separator = js::arg(args, 0);
    let separator = if separator.is_undefined() { js_string!(",") } else { separator.to_string(cx)? };
    check_string_length(length.saturating_sub(1).saturating_mul(separator.len()))?;
    let joining = js::state::<Joining>(cx);
    if joining.0.borrow().contains(&array) {
        return Ok(js_string!().into());
    }
    if joining.0.borrow().len() > MAX_NESTING {
        return Err(js::stack_overflow());
    }
    joining.0.borrow_mut().push(array.clone());
    let mut text = StringBuilder::default();
    let result = (0..length).try_for_each(|index| {
        if index > 0 {
            text.push(separator.as_str());
        }
        let item = array.get(index, cx)?;
        if !item.is_null_or_undefined() {
            text.push(item.to_string(cx)?.as_str());
        }
        text.check_length()
    });
    joining.0.borrow_mut().pop();
    result.map(|()| text.build().into())
}

fn comparator(args: &[JsValue]) -> JsResult<Option<JsObject>> {
    match js::arg(args, 0) {
        none if none.is_undefined() => Ok(None),
        given => given
            .as_callable()
            .map(Some)
            .ok_or_else(|| js::type_error("The comparison function must be either a function or undefined")),
    }
}

fn sorted(mut items: Vec<JsValue>, compare: Option<JsObject>, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let length = items.len();
    items.retain(|item| !item.is_undefined());
    let mut order: Vec<usize> = (0..items.len()).collect();
    if let Some(compare) = compare {
        timsort::sort(&mut order, |a, b| {
            let result = compare.call(&JsValue::undefined(), &[items[a].clone(), items[b].clone()], cx)?;
            JsResult::Ok(result.to_number(cx)? < 0.0)
        })?;
    } else if items.len() > 1 {
        let keys = items.iter().map(|item| item.to_string(cx)).collect::<JsResult<Vec<JsString>>>()?;
        order.sort_by_key(|&index| &keys[index]);
    }
    let mut items: Vec<JsValue> = order.into_iter().map(|index| std::mem::take(&mut items[index])).collect();
    items.resize(length, JsValue::undefined());
    Ok(items)
}

fn sort(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let compare = comparator(args)?;
    let array = this.to_object(cx)?;
    let length = js::length(&array, cx)?;
    if length < 2 {
        return Ok(array.into());
    }
    let mut items = Vec::new();
    for index in 0..length {
        if array.has_property(index, cx)? {
            items.push(array.get(index, cx)?);
        }
    }
    let present = items.len();
    for (index, item) in sorted(items, compare, cx)?.into_iter().enumerate() {
        js::set(&array, index, item, cx)?;
    }
    for hole in present..length {
        array.delete_property_or_throw(hole, cx)?;
    }
    Ok(array.into())
}

fn to_sorted(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let compare = comparator(args)?;
    let items = sorted(js::elements(&this.to_object(cx)?, cx)?, compare, cx)?;
    Ok(js::array(items, cx).into())
}

fn sort_typed(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if js::arg(args, 0).is_callable() { sort(this, args, cx) } else { original.call(this, args, cx) }
}
