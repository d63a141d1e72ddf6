//! Checks a prop against its `type`, `required` and `validator`.

use std::borrow::Cow;

use boa_engine::{JsResult, JsValue};
use smallvec::{SmallVec, smallvec};
use vuelet_engine::js;

use super::Vm;
use crate::cx::Cx;
use crate::util::{Js, Name, is_object, is_plain_object, k, text_of, undefined, warn};

/// A type's name, which Vue reads from its source: a `class` has none.
pub(super) fn name_of(kind: &JsValue, cx: &mut Cx) -> JsResult<Cow<'static, str>> {
    if let Some(kind) = kind.as_object() {
        let all = cx.intrinsics().constructors();
        let known = [
            (all.string(), "String"),
            (all.boolean(), "Boolean"),
            (all.number(), "Number"),
            (all.object(), "Object"),
            (all.array(), "Array"),
            (all.function(), "Function"),
        ];
        if let Some((_, name)) = known.iter().find(|(standard, _)| standard.constructor() == kind) {
            return Ok(Cow::Borrowed(name));
        }
        // An array prints as its elements.
        if kind.is_array() {
            return name_of(&kind.at(0, cx)?, cx);
        }
    }
    if !kind.to_boolean() {
        return Ok("".into());
    }
    let source = js::to_text(&kind.invoke(k!("toString"), &[], cx)?, cx)?;
    let rest = source.trim_start().strip_prefix("function ").unwrap_or_default();
    Ok(rest.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect())
}

fn list(types: &JsValue, cx: &mut Cx) -> JsResult<SmallVec<[JsValue; 2]>> {
    match types.as_object().filter(|types| types.is_array()) {
        Some(types) => Ok(js::elements(&types, cx)?.into()),
        None => Ok(smallvec![types.clone()]),
    }
}

/// Where the type called `name` stands among `types`.
pub(super) fn position(types: &JsValue, name: &str, cx: &mut Cx) -> JsResult<Option<usize>> {
    for (index, kind) in list(types, cx)?.iter().enumerate() {
        if name_of(kind, cx)? == name {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub(super) fn assert_prop(
    name: &Name,
    definition: &JsValue,
    types: &JsValue,
    value: &JsValue,
    absent: bool,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<()> {
    let name = &name.text;
    if absent || value.is_null_or_undefined() {
        let required = cx.stable(definition, &k!("required"))?.to_boolean();
        if required && absent {
            return warn(&format!("Missing required prop: \"{name}\""), vm, cx);
        }
        if !required && value.is_null_or_undefined() {
            return Ok(());
        }
    }
    if types.to_boolean() && !types.is_boolean() {
        let mut expected = SmallVec::<[_; 2]>::new();
        for kind in list(types, cx)? {
            let kind_name = name_of(&kind, cx)?;
            if has_type(value, &kind, &kind_name, vm, cx)? {
                expected.clear();
                break;
            }
            expected.push(kind_name);
        }
        if expected.iter().any(|name| !name.is_empty()) {
            return warn(&mismatch(name, value, &expected, cx)?, vm, cx);
        }
    }
    if let Some(validator) = Some(cx.stable(definition, &k!("validator"))?).filter(JsValue::to_boolean)
        && !js::call(&validator, &undefined(), std::slice::from_ref(value), cx)?.to_boolean()
    {
        return warn(&format!("Invalid prop: custom validator check failed for prop \"{name}\"."), vm, cx);
    }
    Ok(())
}

fn has_type(value: &JsValue, kind: &JsValue, name: &str, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<bool> {
    match name {
        "String" | "Number" | "Boolean" | "Function" | "Symbol" | "BigInt" => {
            Ok(value.type_of().eq_ignore_ascii_case(name) || (is_object(value) && value.instance_of(kind, cx)?))
        }
        "Object" => is_plain_object(value, cx),
        "Array" => Ok(js::is_array(value, cx)),
        _ => value.instance_of(kind, cx).or_else(|_| {
            warn(&format!("Invalid prop type: \"{}\" is not a constructor", text_of(kind, cx)?), vm, cx).map(|()| false)
        }),
    }
}

fn mismatch(name: &str, value: &JsValue, expected: &[Cow<'_, str>], cx: &mut Cx) -> JsResult<String> {
    let is = |kind: &str, names: &[&str]| names.iter().any(|name| kind.eq_ignore_ascii_case(name));
    let shown = |kind: &str, cx: &mut Cx| -> JsResult<String> {
        Ok(match kind {
            "String" => format!("\"{}\"", text_of(value, cx)?),
            "Number" => text_of(&value.to_number(cx)?.into(), cx)?,
            _ => text_of(value, cx)?,
        })
    };
    let names: Vec<_> = expected.iter().map(|name| vuelet_compiler::capitalize(name)).collect();
    let mut message = format!("Invalid prop: type check failed for prop \"{name}\". Expected {}", names.join(", "));
    if let [only] = expected
        && [only, value.type_of()].iter().all(|kind| is(kind, &["string", "number"]))
    {
        message += &format!(" with value {}", shown(only, cx)?);
    }
    let received = js::type_tag(value, cx)?;
    message += &format!(", got {received} ");
    if is(&received, &["string", "number", "boolean"]) {
        message += &format!("with value {}.", shown(&received, cx)?);
    }
    Ok(message)
}
