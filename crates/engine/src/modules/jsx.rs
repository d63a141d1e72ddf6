//! Merges the data objects of a JSX element with spreads, as @vue/babel-helper-vue-jsx-merge-props does.

use boa_engine::{Context, JsResult, JsValue, js_string};

use crate::js;

pub(super) fn merge_props(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let merged = js::object(cx);
    for data in js::elements(&js::arg(args, 0).to_object(cx)?, cx)?.iter().filter_map(JsValue::as_object) {
        for key in js::for_in_keys(&data, cx)? {
            let (old, new) = (js::get(&merged, &key, cx)?, js::get(&data, &key, cx)?);
            let value = match js::text(&js::key_string(&key)).as_str() {
                _ if !old.to_boolean() => new,
                "attrs" | "props" | "domProps" => merge_members(&old, &new, |_, new, _| Ok(new), cx)?,
                "class" | "style" | "directives" => concat(old, new, cx)?,
                "on" | "nativeOn" => merge_members(&old, &new, concat, cx)?,
                "hook" => merge_members(&old, &new, chain, cx)?,
                _ => new,
            };
            js::put(&merged, key, value);
        }
    }
    Ok(merged.into())
}

type Combine = fn(JsValue, JsValue, &mut Context) -> JsResult<JsValue>;

fn merge_members(old: &JsValue, new: &JsValue, combine: Combine, cx: &mut Context) -> JsResult<JsValue> {
    let merged = js::object(cx);
    for members in [old, new].into_iter().filter_map(JsValue::as_object) {
        for (key, value) in js::entries(&members, cx)? {
            let known =
                js::own_property(&merged, &key, cx)?.and_then(|it| it.value().cloned()).filter(JsValue::to_boolean);
            js::put(&merged, key, known.map_or(Ok(value.clone()), |known| combine(known, value, cx))?);
        }
    }
    Ok(merged.into())
}

fn concat(old: JsValue, new: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    js::call_method(&js::array::<JsValue>([], cx).into(), js_string!("concat"), &[old, new], cx)
}

fn chain(old: JsValue, new: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let both = |this: &JsValue, args: &[JsValue], hooks: &Vec<JsValue>, cx: &mut Context| {
        hooks.iter().filter_map(JsValue::as_callable).try_for_each(|hook| hook.call(this, args, cx).map(drop))?;
        Ok(JsValue::undefined())
    };
    Ok(js::closure("", 0, vec![old, new], both, cx).into())
}
