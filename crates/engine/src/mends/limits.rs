//! V8's limits on sizes and nesting, where Boa would exhaust memory or the native stack.

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, js_string};

use super::{builtin, replace, wrap};
use crate::js::{self, stack_overflow};

/// V8's longest string.
const MAX_STRING_LENGTH: usize = (1 << 29) - 24;

/// The most elements that a built-in creates or copies in one call.
pub(crate) const MAX_ELEMENTS: usize = 1 << 27;

/// The most arguments of one call. V8 runs out of stack at about an eighth of this.
const MAX_ARGUMENTS: usize = 1 << 20;

/// How deep Rust follows nested data.
pub(crate) const MAX_NESTING: usize = 10_000;

pub(crate) fn check_string_length(length: usize) -> JsResult<()> {
    if length > MAX_STRING_LENGTH { Err(js::range_error("Invalid string length")) } else { Ok(()) }
}

pub(super) fn install(cx: &mut Context) {
    let constructors = cx.intrinsics().constructors();
    let (string, array) = (constructors.string().prototype(), constructors.array());
    replace(&string, "repeat", repeat, cx);
    wrap(&string, "padStart", pad, cx);
    wrap(&string, "padEnd", pad, cx);
    wrap(&array.prototype(), "flat", flat, cx);
    wrap(&array.prototype(), "fill", |this, args, original, cx| bounded(this, this, args, original, cx), cx);
    wrap(
        &array.constructor(),
        "from",
        |this, args, original, cx| bounded(js::arg(args, 0), this, args, original, cx),
        cx,
    );
    replace(&constructors.function().prototype(), "apply", apply, cx);
    let reflect = builtin(&cx.global_object(), "Reflect");
    wrap(&reflect, "apply", |this, args, original, cx| spreading(2, this, args, original, cx), cx);
    wrap(&reflect, "construct", |this, args, original, cx| spreading(1, this, args, original, cx), cx);
}

/// The own `length` of `value`, read without running any script.
fn stored_length(value: &JsValue) -> usize {
    let length =
        |object: JsObject| object.borrow().properties().get(&js_string!("length").into())?.value()?.as_number();
    value.as_object().and_then(length).unwrap_or_default() as usize
}

fn bounded(
    list: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    cx: &mut Context,
) -> JsResult<JsValue> {
    if stored_length(list) > MAX_ELEMENTS {
        return Err(js::range_error("Invalid array length"));
    }
    original.call(this, args, cx)
}

fn spreading(
    list: usize,
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    cx: &mut Context,
) -> JsResult<JsValue> {
    if stored_length(js::arg(args, list)) > MAX_ARGUMENTS {
        return Err(stack_overflow());
    }
    original.call(this, args, cx)
}

fn apply(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let list = js::arg(args, 1);
    let passed = match list.as_object() {
        Some(_) if stored_length(list) > MAX_ARGUMENTS => return Err(stack_overflow()),
        Some(list) => js::elements(&list, cx)?,
        None if list.is_null_or_undefined() => Vec::new(),
        None => return Err(js::type_error("CreateListFromArrayLike called on non-object")),
    };
    js::call(this, js::arg(args, 0), &passed, cx)
}

fn repeat(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let string = this.require_object_coercible()?.to_string(cx)?;
    let count = js::arg(args, 0).to_number(cx)?;
    if count <= -1.0 || count == f64::INFINITY {
        return Err(js::range_error(format!("Invalid count value: {}", JsString::from(count).display_lossy())));
    }
    let count = count as usize;
    check_string_length(string.len().saturating_mul(count))?;
    Ok(match string.as_str().as_latin1() {
        Some(bytes) => JsString::from(boa_engine::JsStr::latin1(&bytes.repeat(count))),
        None => JsString::from(&string.to_vec().repeat(count)[..]),
    }
    .into())
}

fn pad(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let length = js::arg(args, 0).to_length(cx)?;
    check_string_length(length as usize)?;
    original.call(this, &[length.into(), js::arg(args, 1).clone()], cx)
}

fn flat(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    fn check_nesting(value: &JsValue, depth: usize) -> JsResult<()> {
        let Some(array) = value.as_object().filter(JsObject::is_array) else { return Ok(()) };
        if depth > MAX_NESTING {
            return Err(stack_overflow());
        }
        let array = array.borrow();
        let mut items = array.properties().index_property_values();
        items.try_for_each(|item| item.value().map_or(Ok(()), |item| check_nesting(item, depth + 1)))
    }

    if js::arg(args, 0).as_number().is_some_and(|depth| depth > MAX_NESTING as f64) {
        check_nesting(this, 0)?;
    }
    original.call(this, args, cx)
}
