//! Searching and splitting strings. Boa's `split` copies the whole string for each piece, and its
//! `replaceAll` walks it from the start for each match.

use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};

use super::regexp::replace::expand;
use super::wrap;
use crate::js::{self, StringBuilder};

pub(super) fn install(cx: &mut Context) {
    let prototype = cx.intrinsics().constructors().string().prototype();
    wrap(&prototype, "split", split, cx);
    wrap(&prototype, "replaceAll", replace_all, cx);
    wrap(&prototype, "indexOf", |this, args, original, cx| search(this, args, original, |at| at.into(), cx), cx);
    wrap(
        &prototype,
        "includes",
        |this, args, original, cx| search(this, args, original, |at| (at >= 0).into(), cx),
        cx,
    );
}

fn find(text: &JsString, needle: &JsString, from: usize) -> Option<usize> {
    let offset = match (text.variant(), needle.variant()) {
        (JsStrVariant::Latin1(text), JsStrVariant::Latin1(needle)) => memchr::memmem::find(text.get(from..)?, needle),
        _ => text.as_str().get(from..text.len())?.index_of(needle.as_str(), 0),
    };
    offset.map(|offset| from + offset)
}

fn search(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    answer: fn(i64) -> JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let from = args.get(1).map_or(Some(0), JsValue::as_i32);
    let (Some(text), Some(needle), Some(from)) = (this.as_string(), js::arg(args, 0).as_string(), from) else {
        return original.call(this, args, cx);
    };
    Ok(answer(find(&text, &needle, text.len().min(from.max(0) as usize)).map_or(-1, |at| at as i64)))
}

fn replace_all(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let (Some(text), Some(needle)) = (this.as_string(), js::arg(args, 0).as_string()) else {
        return original.call(this, args, cx);
    };
    let function = js::arg(args, 1).as_callable();
    let template = if function.is_some() { JsString::default() } else { js::arg(args, 1).to_string(cx)? };
    let (mut out, mut copied) = (StringBuilder::default(), 0);
    for start in std::iter::successors(find(&text, &needle, 0), |at| find(&text, &needle, at + needle.len().max(1))) {
        out.push_range(&text, copied..start);
        copied = start + needle.len();
        if let Some(function) = &function {
            let passed = [needle.clone().into(), start.into(), this.clone()];
            out.push(function.call(&JsValue::undefined(), &passed, cx)?.to_string(cx)?.as_str());
        } else {
            expand(&template, &text, start..copied, None, &mut out);
        }
        out.check_length()?;
    }
    out.push_range(&text, copied..text.len());
    Ok(out.build().into())
}

fn split(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let (Some(text), Some(separator)) = (this.as_string(), js::arg(args, 0).as_string()) else {
        return original.call(this, args, cx);
    };
    let limit = if js::arg(args, 1).is_undefined() { u32::MAX } else { args[1].to_u32(cx)? } as usize;
    if separator.is_empty() {
        return Ok(js::array((0..text.len().min(limit)).map(|at| text.slice(at, at + 1)), cx).into());
    }
    let mut next = Some(0);
    let pieces = std::iter::from_fn(|| {
        let start = next?;
        let end = find(&text, &separator, start);
        next = end.map(|end| end + separator.len());
        Some(text.slice(start, end.unwrap_or(text.len())))
    });
    Ok(js::array(pieces.take(limit), cx).into())
}
