//! What `v-model` needs at run time: a `<select>`'s options, and input that is being composed.

use boa_engine::{JsObject, JsResult, JsValue, js_string};
use vuelet_engine::js;

use super::hook_args;
use crate::cx::Cx;
use crate::util::{Js, k, loose_equal, loose_index_of, text_of, undefined, warn};
use crate::value::{Builtin, Value, arg};
use crate::vdom::{Node, VNode, merge_vnode_hook};

pub(super) static INSERTED: Builtin = Builtin::new("inserted", 4, |_, args, cx| {
    let (el, binding, vnode) = hook_args(args, cx)?;
    if vnode.tag() == Some(js_string!("select")) {
        let old_el = arg(args, 3).as_vnode().and_then(|old| old.elm()).map(|elm| elm.wrapper(cx));
        // A `<select>` that has just gained `v-model` has its options patched after this.
        if old_el.map_or(Ok(false), |old| old.flag(k!("_vOptions"), cx).map(|known| !known))? {
            let later =
                cx.closure(0, args.to_vec(), |this, _, args, cx| (COMPONENT_UPDATED.body)(this, args, cx)?.into_js(cx));
            merge_vnode_hook(&vnode, &k!("postpatch"), later, cx)?;
        } else {
            set_selected(&el, &binding, &vnode, cx)?;
        }
        remember_options(&el, cx)?;
    } else if vnode.tag() == Some(js_string!("textarea")) || is_text_input(&el, cx)? {
        let modifiers = binding.get_js(&k!("modifiers"), cx)?;
        el.assign(k!("_vModifiers"), modifiers.clone(), cx)?;
        if !modifiers.flag(k!("lazy"), cx)? {
            let (start, end) = (cx.singleton(on_composition_start)?, cx.singleton(on_composition_end)?);
            for (event, listener) in [("compositionstart", &start), ("compositionend", &end), ("change", &end)] {
                el.invoke(k!("addEventListener"), &[js::string(event), listener.clone().into()], cx)?;
            }
        }
    }
    Ok(Value::UNDEFINED)
});

pub(super) static COMPONENT_UPDATED: Builtin = Builtin::new("componentUpdated", 3, |_, args, cx| {
    let (el, binding, vnode) = hook_args(args, cx)?;
    if vnode.tag() != Some(js_string!("select")) {
        return Ok(Value::UNDEFINED);
    }
    set_selected(&el, &binding, &vnode, cx)?;
    let (before, options) = (el.at(k!("_vOptions"), cx)?, remember_options(&el, cx)?);
    let mut changed = false;
    for (index, option) in js::elements(&options, cx)?.iter().enumerate() {
        changed = changed || !loose_equal(option, &before.at(index, cx)?, cx)?;
    }
    // Where new options leave a value without its own, `change` brings the model back in line.
    let value = binding.get(&k!("value"), cx)?;
    let values = match el.flag(k!("multiple"), cx)? {
        _ if !changed => Vec::new(),
        true => value.items(cx)?,
        false if value.same(&binding.get(&k!("oldValue"), cx)?) => Vec::new(),
        false => vec![value],
    };
    for value in values {
        if loose_index_of(&options.clone().into(), &value.to_js(cx)?, cx)?.is_none() {
            return trigger(&el.into(), "change", cx).map(Into::into);
        }
    }
    Ok(Value::UNDEFINED)
});

fn is_text_input(el: &JsObject, cx: &mut Cx) -> JsResult<bool> {
    Ok(vuelet_compiler::is_text_input_type(&text_of(&el.at(k!("type"), cx)?, cx)?))
}

fn value_of(option: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    option.at(if option.has(k!("_value"), cx)? { k!("_value") } else { k!("value") }, cx)
}

fn remember_options(el: &JsObject, cx: &mut Cx) -> JsResult<JsObject> {
    let values =
        el.items(k!("options"), cx)?.iter().map(|option| value_of(option, cx)).collect::<JsResult<Vec<_>>>()?;
    let values = js::array(values, cx);
    el.assign(k!("_vOptions"), values.clone(), cx).map(|()| values)
}

fn set_selected(el: &JsObject, binding: &Value, vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    let (value, options) = (binding.get_js(&k!("value"), cx)?, el.items(k!("options"), cx)?);
    if !el.flag(k!("multiple"), cx)? {
        for (index, option) in options.iter().enumerate() {
            if loose_equal(&value_of(option, cx)?, &value, cx)? {
                let is_selected = el.at(k!("selectedIndex"), cx)?.strict_equals(&index.into());
                return if is_selected { Ok(()) } else { el.assign(k!("selectedIndex"), index, cx) };
            }
        }
        return el.assign(k!("selectedIndex"), -1, cx);
    }
    if !js::is_array(&value, cx) {
        let (expression, got) = (text_of(&binding.get_js(&k!("expression"), cx)?, cx)?, js::type_tag(&value, cx)?);
        let message =
            format!("<select multiple v-model=\"{expression}\"> expects an Array value for its binding, but got {got}");
        return warn(&message, vnode.vm().as_ref(), cx);
    }
    for option in options {
        let selected = loose_index_of(&value, &value_of(&option, cx)?, cx)?.is_some();
        if option.flag(k!("selected"), cx)? != selected {
            option.assign(k!("selected"), selected, cx)?;
        }
    }
    Ok(())
}

fn on_composition_start(cx: &mut Cx) -> JsResult<JsObject> {
    Ok(cx.function("onCompositionStart", 1, |_, args, cx| {
        js::arg(args, 0).at(k!("target"), cx)?.assign(k!("composing"), true, cx).map(|()| undefined())
    }))
}

fn on_composition_end(cx: &mut Cx) -> JsResult<JsObject> {
    Ok(cx.function("onCompositionEnd", 1, |_, args, cx| {
        let target = js::arg(args, 0).at(k!("target"), cx)?;
        if !target.flag(k!("composing"), cx)? {
            return Ok(undefined());
        }
        target.assign(k!("composing"), false, cx)?;
        trigger(&target, "input", cx)
    }))
}

fn trigger(el: &JsValue, kind: &str, cx: &mut Cx) -> JsResult<JsValue> {
    let event = cx.rt.browser.document().wrapper(cx).invoke(k!("createEvent"), &[js::string("HTMLEvents")], cx)?;
    event.invoke(k!("initEvent"), &[js::string(kind), true.into(), true.into()], cx)?;
    el.invoke(k!("dispatchEvent"), &[event], cx).map(|_| undefined())
}
