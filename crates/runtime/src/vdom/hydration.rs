//! Mounting on markup that a server rendered.

use boa_engine::{JsResult, JsValue, js_str, js_string};
use vuelet_browser::Node as Elm;
use vuelet_engine::js;
use vuelet_vnode::Content;

use super::backend::{empty_node_at, is_unknown_element};
use super::{Node, VNode, View};
use crate::cx::Cx;
use crate::observer::traverse;
use crate::util::{Js, k, text_of, warn};
use crate::value::Fields;

/// Removes the mark of a server's markup from `elm`, and tells whether it had one.
pub(crate) fn take_server_mark(elm: &Elm, cx: &mut Cx) -> JsResult<bool> {
    let (browser, mark) = (&cx.rt.browser, js_string!("data-server-rendered"));
    let is_marked = browser.get_attribute(elm, &mark, cx)?.is_some();
    if is_marked { browser.remove_attribute(elm, &mark, cx).map(|()| true) } else { Ok(false) }
}

/// Gives up on hydrating `elm`, and gives the node that stands for it.
pub(crate) fn bail_out(elm: Elm, cx: &mut Cx) -> JsResult<VNode> {
    let message = "The client-side rendered virtual DOM tree is not matching server-rendered content. This is likely \
                   caused by incorrect HTML markup, for example nesting block-level elements inside <p>, or missing \
                   <tbody>. Bailing hydration and performing full client-side render.";
    warn(message, None, cx)?;
    empty_node_at(elm, cx)
}

pub(super) fn claim(elm: &Elm, vnode: &VNode, in_pre: bool, cx: &mut Cx) -> JsResult<bool> {
    let el = elm.wrapper(cx);
    let Some(tag) = vnode.tag() else {
        let (kind, text) =
            (if vnode.get().is_comment { 8.0 } else { 3.0 }, vnode.get().text.clone().unwrap_or_default());
        let matches = el.at(k!("nodeType"), cx)?.as_number() == Some(kind);
        if matches && el.at(k!("data"), cx)?.as_string().as_ref() != Some(&text) {
            el.assign(k!("data"), text, cx)?;
        }
        return Ok(matches);
    };
    if tag.starts_with(js_str!("vue-component")) {
        return Ok(true);
    }
    let is_unknown = !in_pre && vnode.get().data.ns.is_none() && is_unknown_element(&tag, cx)?;
    Ok(!is_unknown && text_of(&el.at(k!("tagName"), cx)?, cx)?.to_lowercase() == js::text(&tag).to_lowercase())
}

pub(super) fn content(elm: &Elm, vnode: &VNode, cx: &mut Cx) -> JsResult<Content> {
    let given = vnode.field(Fields::DOM_PROPS, cx)?.get_js(&k!("innerHTML"), cx)?;
    if given.is_null_or_undefined() {
        return Ok(Content::Children);
    }
    let found = elm.wrapper(cx).at(k!("innerHTML"), cx)?;
    let matches = given.strict_equals(&found);
    if !matches {
        explain(elm, &[&[js::string("server innerHTML: "), given], &[js::string("client innerHTML: "), found]], cx)?;
    }
    Ok(Content::Markup { matches })
}

pub(super) fn mismatched_children(elm: &Elm, vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    let (found, wanted) = (elm.wrapper(cx).at(k!("childNodes"), cx)?, View::of(vnode, cx)?.at(k!("children"), cx)?);
    explain(elm, &[&[js::string("Mismatching childNodes vs. VNodes: "), found, wanted]], cx)
}

/// Only the first mismatch is explained.
fn explain(parent: &Elm, lines: &[&[JsValue]], cx: &mut Cx) -> JsResult<()> {
    if cx.rt.hydration_bailed.replace(true) {
        return Ok(());
    }
    let console = cx.global_object().at(k!("console"), cx)?;
    console.invoke(k!("warn"), &[js_string!("Parent: ").into(), parent.wrapper(cx).into()], cx)?;
    lines.iter().try_for_each(|line| console.invoke(k!("warn"), line, cx).map(drop))
}

/// Whether the data has more than what the markup shows already.
pub(super) fn needs_create(vnode: &VNode, cx: &mut Cx) -> JsResult<bool> {
    let rendered = Fields::ATTRS | Fields::CLASS | Fields::STATIC_CLASS | Fields::STATIC_STYLE | Fields::KEY;
    if vnode.data().keys(cx)?.iter().any(|key| !rendered.has(Fields::of(key))) {
        return Ok(true);
    }
    traverse(&vnode.field(Fields::CLASS, cx)?.into_js(cx)?, cx).map(|()| false)
}
