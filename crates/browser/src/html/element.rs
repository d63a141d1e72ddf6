//! `HTMLElement`, and the members that SVG elements share with it.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, NodeId, Tag, parse_integer};
use vuelet_engine::js;

use super::reflect::{attr, set_attr};
use super::{dataset, focus};
use crate::bindings::{Builder, Interface, Members};
use crate::events::{Event, MOUSE_EVENT, handlers};
use crate::{Node, css, custom_elements, nodes};

pub(crate) static HTML_ELEMENT: Interface =
    Interface::new("HTMLElement", Some(&nodes::ELEMENT), members).constructor(0, custom_elements::construct);

fn members(builder: &Builder<'_>) {
    let members = builder.of::<Node>();
    members.strings("title lang accessKey").flags("hidden").keywords("dir", &["", "ltr", "rtl", "auto"]);
    members.accessor(
        "translate",
        |node, _| Ok(translates(&node.dom(), node.id())),
        |node, value, cx| set_attr(node, "translate", &js::string(if value.to_boolean() { "yes" } else { "no" }), cx),
    );
    members.accessor(
        "draggable",
        |node, _| {
            let (dom, id) = (node.dom(), node.id());
            let by_default = dom.tag(id) == Tag::Img || dom.tag(id) == Tag::A && dom.has_attr(id, "href");
            Ok(switch(&dom, id, "draggable", "true", "false").unwrap_or(by_default))
        },
        |node, value, cx| set_attr(node, "draggable", &value.to_boolean().into(), cx),
    );
    members.fixed(&["offsetParent"], None::<bool>);
    members.fixed(&["offsetTop", "offsetLeft", "offsetWidth", "offsetHeight"], 0);
    members.method("click", 0, |node, _, cx| Ok(click(node, cx)?));
    define_shared(&members);
}

pub(super) fn define_shared(members: &Members<'_, Node>) {
    members.strings("nonce");
    members.accessor(
        "tabIndex",
        |node, _| {
            let given = attr(node, "tabindex").map(|index| parse_integer(&index.utf8()).unwrap_or(0) as i32);
            Ok(given.unwrap_or_else(|| if is_tab_stop(&node.dom(), node.id()) { 0 } else { -1 }))
        },
        |node, value, cx| set_attr(node, "tabindex", &value.to_i32(cx)?.into(), cx),
    );
    members.getter("dataset", |node, cx| Ok(dataset::of(node, cx)?));
    members.method("focus", 0, |node, _, cx| Ok(focus::focus(node, cx)?));
    members.method("blur", 0, |node, _, cx| Ok(focus::blur(node, cx)?));
    css::define_style(members);
    handlers::define_global(members.holder, members.cx);
}

fn is_tab_stop(dom: &Dom, id: NodeId) -> bool {
    use Tag::*;
    match dom.tag(id) {
        Summary => dom.summarized_details(id).is_some(),
        Foreign => dom.element(id).is_some_and(|element| element.local_name().is("a")),
        tag => matches!(tag, A | Area | Button | Frame | Iframe | Input | Object | Select | Textarea),
    }
}

/// What an attribute with two keywords says, if it holds either.
fn switch(dom: &Dom, id: NodeId, name: &str, on: &str, off: &str) -> Option<bool> {
    let value = dom.attr(id, name)?;
    (value.is_ignore_case(on) || value.is_ignore_case(off)).then(|| value.is_ignore_case(on))
}

/// `null` in a detached tree that says nothing, as in jsdom.
fn translates(dom: &Dom, id: NodeId) -> Option<bool> {
    dom.inclusive_ancestors(id)
        .find_map(|id| switch(dom, id, "translate", "yes", "no"))
        .or(dom.is_connected(id).then_some(true))
}

/// A click as a script or label makes it.
pub(super) fn click_event(cx: &mut Context) -> Event {
    Event::new(&MOUSE_EVENT, "click", cx).bubbles().cancelable().with("view", cx.global_object())
}

fn click(element: &Node, cx: &mut Context) -> JsResult<()> {
    if element.dom().is_disabled(element.id()) || element.slot("clicking").is_some_and(|clicking| clicking.to_boolean())
    {
        return Ok(());
    }
    element.set_slot("clicking", true.into());
    let result = click_event(cx).composed().untrusted().dispatch(element, cx);
    element.set_slot("clicking", JsValue::undefined());
    result.map(drop)
}
