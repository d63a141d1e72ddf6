//! `data.attrs`.

use boa_engine::{JsResult, JsString, JsValue, js_string};
use vuelet_browser::Node as Elm;
use vuelet_compiler::{is_boolean_attr, is_enumerated_attr};
use vuelet_engine::js;

use super::Step;
use crate::cx::Cx;
use crate::util::{Name, known};
use crate::value::Fields;
use crate::vdom::Node;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AttributeKind {
    Plain,
    /// Present or absent.
    Boolean,
    /// `"true"` or `"false"`.
    Enumerated,
    Xlink,
}

fn kind_of(name: &Name) -> AttributeKind {
    *name.attribute.get_or_init(|| match &*name.text {
        name if is_boolean_attr(name) => AttributeKind::Boolean,
        name if is_enumerated_attr(name) => AttributeKind::Enumerated,
        name if name.starts_with("xlink:") => AttributeKind::Xlink,
        _ => AttributeKind::Plain,
    })
}

fn xlink() -> JsString {
    js_string!("http://www.w3.org/1999/xlink")
}

pub(super) fn update(step: &Step<'_>, cx: &mut Cx) -> JsResult<()> {
    let component = step.vnode.component_options();
    if component.is_def() {
        let constructor = component.field(Fields::CTOR, cx)?.into_js(cx)?;
        let options = cx.stable(&constructor, known!("options"))?;
        if cx.stable(&options, known!("inheritAttrs"))?.as_boolean() == Some(false) {
            return Ok(());
        }
    }
    let (attrs, old) = (step.snapshot(Fields::ATTRS, cx)?, step.old.field(Fields::ATTRS, cx)?);
    attrs.for_each(cx, |key, value, cx| {
        if value.same(&old.get(key, cx)?) {
            return Ok(());
        }
        set_attribute(step, &cx.rt.names.of_key(key), &value.to_js(cx)?, cx)
    })?;
    old.for_each(cx, |key, _, cx| {
        if attrs.get(key, cx)?.is_def() {
            return Ok(());
        }
        let name = cx.rt.names.of_key(key);
        remove_attribute(&step.elm, &name, kind_of(&name), cx)
    })
}

fn remove_attribute(elm: &Elm, name: &Name, kind: AttributeKind, cx: &mut Cx) -> JsResult<()> {
    match kind {
        AttributeKind::Enumerated => Ok(()),
        AttributeKind::Xlink => {
            cx.rt.browser.remove_attribute_ns(elm, &xlink(), &name.text["xlink:".len()..].into(), cx)
        }
        _ => cx.rt.browser.remove_attribute(elm, &name.string, cx),
    }
}

fn set_attribute(step: &Step<'_>, name: &Name, value: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let (browser, elm, mut kind) = (&cx.rt.browser, &step.elm, kind_of(name));
    let mut tag = js_string!();
    if kind != AttributeKind::Plain {
        tag = browser.tag_name(elm, cx)?;
        // A custom element's attributes mean what it says they mean.
        if tag.contains(b'-') || step.data.field(Fields::PRE, cx)?.is_truthy() {
            kind = AttributeKind::Plain;
        }
    }
    let is_off = value.is_null_or_undefined() || value.as_boolean() == Some(false);
    let text = match kind {
        AttributeKind::Enumerated => match value.as_string().as_ref().map(js::text).as_deref() {
            _ if is_off => js_string!("false"),
            Some("false") => js_string!("false"),
            Some("events" | "caret" | "typing" | "plaintext-only") if name.text == "contenteditable" => {
                value.to_string(cx)?
            }
            _ => js_string!("true"),
        },
        _ if is_off => return remove_attribute(elm, name, kind, cx),
        AttributeKind::Boolean if name.text == "allowfullscreen" && tag == js_string!("EMBED") => js_string!("true"),
        AttributeKind::Boolean => name.string.clone(),
        AttributeKind::Xlink => {
            return browser.set_attribute_ns(elm, &xlink(), &name.string, &value.to_string(cx)?, cx);
        }
        AttributeKind::Plain => value.to_string(cx)?,
    };
    browser.set_attribute(elm, &name.string, &text, cx)
}
