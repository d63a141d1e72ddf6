//! Differences between two values, as `jest-diff` shows them.

pub(crate) mod text;

use boa_engine::object::builtins::JsMap;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js;

pub(crate) use text::Layout;

use crate::expect::asymmetric;
use crate::expect::equality::is_asymmetric;
use crate::pretty::{self, Options};
use crate::value::{Inspect, array, check_depth};

const NO_DIFFERENCE: &str = "Compared values have no visual difference.";
const SAME_JSON: &str = "Compared values serialize to the same structure.\n\
                         Printing internal object structure without calling `toJSON` instead.";

/// The diff of two values, or a sentence on why there is none. `None` where a diff would tell nothing.
pub(crate) fn values(a: &JsValue, b: &JsValue, layout: &Layout, cx: &mut Context) -> JsResult<Option<String>> {
    let paint = layout.paint;
    let (own_type, b_type) = (a.type_name(cx)?, b.type_name(cx)?);
    if own_type == b_type && matches!(own_type, "number" | "bigint" | "boolean") {
        return Ok(None);
    }
    if JsValue::same_value(a, b) {
        return Ok(Some(paint.dim(NO_DIFFERENCE)));
    }
    let mut a_type = own_type.to_owned();
    if own_type == "object" && is_asymmetric(a, cx)? {
        if !asymmetric::is_branded(a, cx)? || !a.prop("getExpectedType", cx)?.is_callable() {
            return Ok(None);
        }
        a_type = a.invoke("getExpectedType", &[], cx)?.text(cx)?;
    }
    if a_type != b_type {
        let (a_type, b_type) = (paint.expected(&a_type), paint.received(b_type));
        return Ok(Some(format!(
            "  Comparing two different types of values. Expected {a_type} but received {b_type}."
        )));
    }
    if b_type == "string" {
        return Ok(a.as_text().zip(b.as_text()).map(|(a, b)| text::structures([&a, &b], [&a, &b], layout)));
    }
    let (a, b) = (sorted(a, cx)?, sorted(b, cx)?);
    let first = printed(&a, &b, Options::for_messages(), layout, cx);
    if let Ok(Some(diff)) = first {
        return Ok(Some(diff));
    }
    let raw = Options { call_to_json: false, ..Options::for_messages().with_depth(10) };
    Ok(Some(match printed(&a, &b, raw, layout, cx)? {
        Some(diff) if first.is_ok() => format!("{}\n\n{diff}", paint.dim(SAME_JSON)),
        Some(diff) => diff,
        None => paint.dim(NO_DIFFERENCE),
    }))
}

fn printed(a: &JsValue, b: &JsValue, options: Options, layout: &Layout, cx: &mut Context) -> JsResult<Option<String>> {
    let flat = Options { indent: String::new(), ..options.clone() };
    let (a_flat, b_flat) = (pretty::format(a, &flat, cx)?, pretty::format(b, &flat, cx)?);
    if a_flat == b_flat {
        return Ok(None);
    }
    let (a, b) = (pretty::format(a, &options, cx)?, pretty::format(b, &options, cx)?);
    Ok(Some(text::structures([&a, &b], [&a_flat, &b_flat], layout)))
}

/// A map or set in sorted order, since order does not count in equality.
fn sorted(value: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if !matches!(value.type_name(cx)?, "map" | "set") {
        return Ok(value.clone());
    }
    let items = array(value.iterate(cx)?, cx).invoke("sort", &[], cx)?;
    Ok(value.prop("constructor", cx)?.to_object(cx)?.construct(&[items], None, cx)?.into())
}

/// Copies of both values in which an asymmetric matcher stands for whatever it matched, so only mismatches differ.
pub(crate) fn hide_matches(a: &JsValue, b: &JsValue, cx: &mut Context) -> JsResult<[JsValue; 2]> {
    let mut path = Vec::new();
    Ok(rewrite(a, b, &mut path, cx)?.unwrap_or([a.clone(), b.clone()]))
}

/// `None` where nothing matched, and the values can stay as they are.
fn rewrite(a: &JsValue, b: &JsValue, seen: &mut Vec<JsObject>, cx: &mut Context) -> JsResult<Option<[JsValue; 2]>> {
    let kind = a.type_name(cx)?;
    let Some(object) = a.as_object().filter(|object| !seen.contains(object)) else { return Ok(None) };
    if kind != b.type_name(cx)? || !matches!(kind, "object" | "array" | "map") || pretty::is_dom_node(a, cx)? {
        return Ok(None);
    }
    seen.push(object);
    check_depth(seen.len())?;
    let keys = match kind {
        "map" => a.invoke("keys", &[], cx)?.iterate(cx)?,
        _ => a.keys_and_symbols(cx)?.into_iter().map(JsValue::from).collect(),
    };
    let mut copies = None;
    for key in keys {
        let mut read = |from: &JsValue| match kind {
            "map" => from.invoke("get", std::slice::from_ref(&key), cx),
            _ => from.prop(key.to_property_key(cx)?, cx),
        };
        let (a_item, b_item) = (read(a)?, read(b)?);
        let items = match matching(&a_item, &b_item, cx)?.or(matching(&b_item, &a_item, cx)?) {
            Some(matcher) => [matcher.clone(), matcher],
            None => match rewrite(&a_item, &b_item, seen, cx)? {
                Some(items) => items,
                None => continue,
            },
        };
        if copies.is_none() {
            copies = Some([copy(a, kind, cx)?, copy(b, kind, cx)?]);
        }
        for (copy, item) in copies.iter().flatten().zip(items) {
            match kind {
                "map" => drop(copy.invoke("set", &[key.clone(), item], cx)?),
                _ => drop(copy.to_object(cx)?.create_data_property(key.to_property_key(cx)?, item, cx)?),
            }
        }
    }
    Ok(copies)
}

fn matching(matcher: &JsValue, other: &JsValue, cx: &mut Context) -> JsResult<Option<JsValue>> {
    let matches =
        is_asymmetric(matcher, cx)? && matcher.invoke("asymmetricMatch", std::slice::from_ref(other), cx)?.to_boolean();
    Ok(matches.then(|| matcher.clone()))
}

fn copy(value: &JsValue, kind: &str, cx: &mut Context) -> JsResult<JsValue> {
    Ok(match kind {
        "map" => JsMap::from_js_iterable(value, cx)?.into(),
        "array" => array(value.items(cx)?, cx),
        _ => {
            let copy = js::object(cx);
            copy.copy_data_properties(value, Vec::<u32>::new(), cx)?;
            copy.set_prototype(value.prototype(cx)?.as_object());
            copy.into()
        }
    })
}
