//! `data.staticStyle` and `data.style`, merged over every node that shares the element.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, JsValue, js_string};
use vuelet_browser::Node as Elm;
use vuelet_compiler::{capitalize, parse_style_text};
use vuelet_engine::js;

use super::Step;
use crate::cx::Cx;
use crate::observer::Observer;
use crate::util::{Name, k};
use crate::value::{Fields, Value};
use crate::vdom::Node;

pub(super) fn update(step: &Step<'_>, cx: &mut Cx) -> JsResult<()> {
    if !step.has_any([Fields::STYLE, Fields::STATIC_STYLE], cx)? {
        return Ok(());
    }
    let old_binding = step.old.field(Fields::NORMALIZED_STYLE, cx)?.truthy();
    let old_binding = old_binding.map_or_else(|| step.old.field(Fields::STYLE, cx), Ok)?;
    let mut old = step.old.field(Fields::STATIC_STYLE, cx)?.copy(cx)?;
    old.extend(&old_binding, cx)?;

    // The next update compares with this, so it must be an object that does not change under it.
    let binding = step.data.field(Fields::STYLE, cx)?;
    let normalized = normalize(&binding, cx)?;
    let is_observed = normalized.as_js().map(|style| Observer::seen_on(style, cx)).transpose()?.flatten().is_some();
    if is_observed || !normalized.same(&binding) {
        step.vnode.data_mut().set(&k!("normalizedStyle"), normalized.copy(cx)?, cx)?;
    }

    let mut style = Value::UNDEFINED;
    for vnode in merge_order(step) {
        style.extend(&vnode.field(Fields::STATIC_STYLE, cx)?, cx)?;
        style.extend(&normalize(&vnode.field(Fields::STYLE, cx)?, cx)?, cx)?;
    }
    for name in old.keys(cx)? {
        if !style.get(&name, cx)?.is_def() {
            set_property(&step.elm, &name, &js_string!().into(), cx)?;
        }
    }
    let skips_unchanged = crate::release::is_before([2, 7, 16], cx);
    style.for_each(cx, |name, value, cx| {
        if skips_unchanged && old.get(name, cx)?.same(&value) {
            return Ok(());
        }
        let value = if value.is_def() { value.to_js(cx)? } else { js_string!().into() };
        set_property(&step.elm, name, &value, cx)
    })
}

/// Unlike classes, the roots under a placeholder are taken from the outside in.
fn merge_order(step: &Step<'_>) -> impl Iterator<Item = crate::vdom::VNode> {
    let inner = std::iter::successors(step.vnode.component_root(), Node::component_root);
    inner.chain(std::iter::successors(Some(step.vnode.clone()), crate::vdom::VNode::parent))
}

/// An object, from an object, a list of them, or CSS text.
fn normalize(binding: &Value, cx: &mut Cx) -> JsResult<Value> {
    let mut style = Value::UNDEFINED;
    if let Some(text) = binding.as_string() {
        for (name, value) in parse_style_text(&js::text(&text)) {
            style.set(&JsString::from(name).into(), JsString::from(value), cx)?;
        }
    } else if binding.is_array(cx) {
        binding.items(cx)?.iter().try_for_each(|item| style.extend(item, cx))?;
    } else {
        return Ok(binding.clone());
    }
    Ok(style)
}

fn set_property(elm: &Elm, key: &PropertyKey, value: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let (browser, name) = (&cx.rt.browser, cx.rt.names.of_key(key));
    if name.text.starts_with("--") {
        return browser.set_style_property(elm, &name.string, value, false, cx);
    }
    if let Some(text) = value.as_string().filter(|text| text.ends_with(boa_engine::js_str!("!important"))) {
        let value = text.slice(0, text.len() - "!important".len()).trim_end();
        return browser.set_style_property(elm, &js::key_string(name.hyphenated()), &value.into(), true, cx);
    }
    let Some(property) = name.style.get_or_init(|| supported_name(&name, cx)) else { return Ok(()) };
    // Of several values, the last that the browser understands stays.
    for value in Value::Js(value.clone()).spread(cx)? {
        browser.set_style(elm, property, &value.to_js(cx)?, cx)?;
    }
    Ok(())
}

/// The name, with a vendor's prefix if it needs one.
fn supported_name(name: &Name, cx: &Cx) -> Option<JsString> {
    let name = name.camel().to_string();
    let prefixed = ["Webkit", "Moz", "ms"].map(|vendor| format!("{vendor}{}", capitalize(&name)));
    let plain = (name != "filter").then_some(name);
    plain.into_iter().chain(prefixed).find(|name| cx.rt.browser.has_style(name)).map(JsString::from)
}
