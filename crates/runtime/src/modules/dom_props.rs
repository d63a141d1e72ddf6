//! `data.domProps`.

use boa_engine::{JsObject, JsResult, JsString, JsValue, js_string};
use vuelet_engine::js;

use super::Step;
use crate::cx::Cx;
use crate::util::{Js, k, to_number, to_string};
use crate::value::Fields;

pub(super) fn update(step: &Step<'_>, cx: &mut Cx) -> JsResult<()> {
    let (props, old) = (step.snapshot(Fields::DOM_PROPS, cx)?, step.old.field(Fields::DOM_PROPS, cx)?);
    let el = step.elm.wrapper(cx);
    for key in old.keys(cx)? {
        if !props.has(&key, cx)? {
            el.assign(key, js_string!(), cx)?;
        }
    }
    props.for_each(cx, |key, value, cx| {
        let changed = !value.same(&old.get(key, cx)?);
        if *key == k!("textContent") || *key == k!("innerHTML") {
            drop_children(step, cx)?;
            // Setting the text of an element with one text node must still replace the node.
            let only =
                step.elm.related(|dom, id| dom.first_child(id).filter(|&first| dom.last_child(id) == Some(first)));
            if let Some(child) = only.filter(|_| changed) {
                cx.rt.browser.remove_child(&step.elm, &child, cx)?;
            }
        }
        if *key == k!("value") && cx.rt.browser.tag_name(&step.elm, cx)? != js_string!("PROGRESS") {
            return set_value(step, &el, value.to_js(cx)?, cx);
        }
        if changed {
            // Some properties are read-only or refuse a value, and Vue lets that pass.
            el.assign(key, value.to_js(cx)?, cx).ok();
        }
        Ok(())
    })
}

/// The property owns the content, so the node's own children are not patched.
fn drop_children(step: &Step<'_>, cx: &mut Cx) -> JsResult<()> {
    step.vnode.get_mut().children.iter_mut().for_each(Vec::clear);
    let lent = step.vnode.get().data.rare(|rare| rare.children.as_object());
    lent.map_or(Ok(()), |array| array.assign(k!("length"), 0, cx))
}

fn set_value(step: &Step<'_>, el: &JsObject, value: JsValue, cx: &mut Cx) -> JsResult<()> {
    let text = if value.is_null_or_undefined() { js_string!() } else { to_string(&value, cx)? };
    // `v-model` reads this for values that are not strings.
    el.assign(k!("_value"), value, cx)?;
    if !el.flag(k!("composing"), cx)? && is_stale(step, el, &text, cx)? {
        el.assign(k!("value"), text, cx)
    } else {
        Ok(())
    }
}

/// While the user is typing, a value that `.number` or `.trim` would make the same is left as typed.
fn is_stale(step: &Step<'_>, el: &JsObject, text: &JsString, cx: &mut Cx) -> JsResult<bool> {
    if cx.rt.browser.tag_name(&step.elm, cx)? == js_string!("OPTION") {
        return Ok(true);
    }
    let (current, wanted) = (el.at(k!("value"), cx)?, JsValue::from(text.clone()));
    if current.strict_equals(&wanted) {
        return Ok(false);
    }
    let active = js::get(&cx.rt.browser.document().wrapper(cx), k!("activeElement"), cx)?;
    let modifiers = el.at(k!("_vModifiers"), cx)?;
    Ok(if active.as_object().as_ref() != Some(el) {
        true
    } else if modifiers.flag(k!("number"), cx)? {
        !to_number(&current, cx)?.strict_equals(&to_number(&wanted, cx)?)
    } else {
        !modifiers.flag(k!("trim"), cx)? || current.to_string(cx)?.trim() != text.trim()
    })
}
