//! `reactive`, `readonly` and their kin.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::{Api, is_ref};
use crate::cx::Cx;
use crate::observer::{Observer, observe};
use crate::util::{Js, Traced, accessor, def, is_plain_object, is_primitive, k, own_keys, text_of, undefined, warn};

pub(super) const API: Api = &[
    ("reactive", 1, |_, args, cx| make_reactive(js::arg(args, 0), false, cx)),
    ("shallowReactive", 1, |_, args, cx| shallow_reactive(js::arg(args, 0), cx)),
    ("readonly", 1, |_, args, cx| readonly(js::arg(args, 0), false, cx)),
    ("shallowReadonly", 1, |_, args, cx| readonly(js::arg(args, 0), true, cx)),
    ("isReactive", 1, |_, args, cx| is_reactive(js::arg(args, 0), cx).map(Into::into)),
    ("isReadonly", 1, |_, args, cx| is_readonly(js::arg(args, 0), cx).map(Into::into)),
    ("isShallow", 1, |_, args, cx| is_shallow(js::arg(args, 0), cx).map(Into::into)),
    ("isProxy", 1, |_, args, cx| Ok((is_reactive(js::arg(args, 0), cx)? || is_readonly(js::arg(args, 0), cx)?).into())),
    ("toRaw", 1, |_, args, cx| {
        let mut value = js::arg(args, 0).clone();
        while let Some(raw) = value.truthy(k!("__v_raw"), cx)? {
            value = raw;
        }
        Ok(value)
    }),
    ("markRaw", 1, |_, args, cx| {
        if let Some(object) = js::arg(args, 0).as_object()
            && object.is_extensible(cx)?
        {
            def(&object, k!("__v_skip"), true, cx)?;
        }
        Ok(js::arg(args, 0).clone())
    }),
];

pub(crate) fn is_readonly(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    value.flag(k!("__v_isReadonly"), cx)
}

pub(super) fn is_shallow(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    value.flag(k!("__v_isShallow"), cx)
}

pub(super) fn is_reactive(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let _level = js::descend()?;
    if is_readonly(value, cx)? { is_reactive(&value.at(k!("__v_raw"), cx)?, cx) } else { value.flag(k!("__ob__"), cx) }
}

fn is_collection(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(matches!(&*js::type_tag(value, cx)?, "Map" | "WeakMap" | "Set" | "WeakSet"))
}

pub(super) fn shallow_reactive(target: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    make_reactive(target, true, cx)?;
    def(&target.to_object(cx)?, k!("__v_isShallow"), true, cx).map(|()| target.clone())
}

fn make_reactive(target: &JsValue, shallow: bool, cx: &mut Cx) -> JsResult<JsValue> {
    if is_readonly(target, cx)? {
        return Ok(target.clone());
    }
    if js::is_array(target, cx) {
        let (used, better) = if shallow { ("shallowReactive", "shallowRef") } else { ("reactive", "ref") };
        let message = format!(
            "Avoid using Array as root value for {used}() as it cannot be tracked in watch() or watchEffect(). Use \
             {better}() instead. This is a Vue-2-only limitation."
        );
        warn(&message, None, cx)?;
    }
    if Observer::seen_on(target, cx)?.is_some_and(|observer| observer.is_shallow() != shallow) {
        let (is, wanted) = if shallow { ("non-", "") } else { ("", "non-") };
        warn(
            &format!("Target is already a {is}shallow reactive object, and cannot be converted to {wanted}shallow."),
            None,
            cx,
        )?;
    }
    if observe(target, shallow, cx)?.is_none() {
        if target.is_null_or_undefined() || is_primitive(target) {
            warn(&format!("value cannot be made reactive: {}", text_of(target, cx)?), None, cx)?;
        } else if is_collection(target, cx)? {
            warn("Vue 2 does not support reactive collection types such as Map or Set.", None, cx)?;
        }
    }
    Ok(target.clone())
}

fn readonly(target: &JsValue, shallow: bool, cx: &mut Cx) -> JsResult<JsValue> {
    if !is_plain_object(target, cx)? {
        let message = if js::is_array(target, cx) {
            "Vue 2 does not support readonly arrays.".into()
        } else if is_collection(target, cx)? {
            "Vue 2 does not support readonly collection types such as Map or Set.".into()
        } else {
            format!("value cannot be made readonly: {}", target.type_of())
        };
        return warn(&message, None, cx).map(|()| target.clone());
    }
    let object = target.to_object(cx)?;
    if !object.is_extensible(cx)? {
        warn("Vue 2 does not support creating readonly proxy for non-extensible object.", None, cx)?;
    }
    if is_readonly(target, cx)? {
        return Ok(target.clone());
    }
    let link = if shallow { k!("__v_rawToShallowReadonly") } else { k!("__v_rawToReadonly") };
    if let Some(known) = target.truthy(&link, cx)? {
        return Ok(known);
    }
    let proxy = js::object_with(object.prototype(), OrdinaryObject, cx);
    def(&object, link, proxy.clone(), cx)?;
    js::hidden(&proxy, k!("__v_isReadonly"), true);
    js::hidden(&proxy, k!("__v_raw"), target.clone());
    if is_ref(target, cx)? {
        js::hidden(&proxy, k!("__v_isRef"), true);
    }
    if shallow || is_shallow(target, cx)? {
        js::hidden(&proxy, k!("__v_isShallow"), true);
    }
    for key in own_keys(&object, cx)?.iter() {
        let function =
            cx.closure(0, (object.clone(), Traced(key.clone())), move |_, args, (object, Traced(key)), cx| {
                if !args.is_empty() {
                    return warn(&format!("Set operation on key \"{key}\" failed: target is readonly."), None, cx)
                        .map(|()| undefined());
                }
                let value = object.at(key, cx)?;
                if !shallow && is_plain_object(&value, cx)? { readonly(&value, false, cx) } else { Ok(value) }
            });
        accessor(&proxy, key, function);
    }
    Ok(proxy.into())
}
